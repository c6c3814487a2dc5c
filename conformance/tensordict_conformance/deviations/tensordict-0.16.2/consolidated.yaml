format: 1
deviations:
- reason: The buffer of use_buffer=True is documented to be in shared memory, and is in private memory.
  cases:
  - TensorDictBase.consolidate::buffer-is-shared
- reason: An unpickled copy and a loaded file are documented as not locked, and are locked if the source
    was.
  cases:
  - TensorDictBase.consolidate::copies-unlocked
