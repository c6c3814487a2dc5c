format: 1
deviations:
- reason: On a lazy stack, `out` must itself be a lazy stack, which cannot have the empty batch size that
    the docs ask for.
  cases:
  - TensorDictBase.norm::out[lazy]
- reason: A lazy stack with one batch dimension loses that dimension's name under keepdim=True. Other
    kinds keep it.
  cases:
  - reducing::leafwise[lazy]
