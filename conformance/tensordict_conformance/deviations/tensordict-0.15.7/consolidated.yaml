format: 1
deviations:
  - reason: The buffer of use_buffer=True is documented to be in shared memory, and is in private memory.
    cases: ["TensorDictBase.consolidate::buffer-is-shared"]
