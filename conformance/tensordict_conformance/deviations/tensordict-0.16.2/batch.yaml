format: 1
deviations:
- reason: A lazy stack accepts a name twice if one use is for its stack dimension, though names are documented
    as unique.
  cases:
  - TensorDictBase.names::repeated[lazy]
