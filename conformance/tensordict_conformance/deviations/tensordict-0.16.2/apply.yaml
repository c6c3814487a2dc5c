format: 1
deviations:
- reason: On a lazy stack the results reach `out`, but a new stack is returned in its place.
  cases:
  - TensorDictBase.apply::out[lazy]
  - TensorDictBase.named_apply::out[lazy]
