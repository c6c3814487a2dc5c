format: 1
deviations:
- reason: The values are loaded as plain attributes, so a reset_parameters that loops over parameters(),
    as those of recurrent layers do, resets nothing.
  cases:
  - nn.TensorDictModuleBase.reset_parameters_recursive::outside-registered
- reason: A named sequence refuses integers and slices, which its documentation allows.
  cases:
  - nn.TensorDictSequential::index-named
