format: 1
deviations:
- reason: Along the stack dimension, repeat copies each member once and holds that copy several times.
    Its docs and torch give each repetition its own data.
  cases:
  - stacking::repeat-apart
- reason: The docs say that names gives the dimension names of an empty stack, but the name of the stack
    dimension is dropped.
  cases:
  - LazyStackedTensorDict::no-members-names
- reason: The docs promise -1 for sizes that differ within a lazy stack, but a stack below a dense tensordict
    is read, which fails.
  cases:
  - TensorDictBase.get_item_shape::uneven-inside
- reason: The docs say that hook_in is applied to written values, but set ignores it.
  cases:
  - LazyStackedTensorDict.hook_in::writes
