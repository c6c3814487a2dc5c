format: 1
deviations:
- reason: The docs give the entry the names of its tensordict, but on a lazy stack it lacks the name of
    the stack dimension.
  cases:
  - TensorDictBase.set_non_tensor::layout[lazy]
- reason: The docs say that the object is copied into every element, but all elements share it with the
    source.
  cases:
  - NonTensorStack.from_nontensordata::copies
