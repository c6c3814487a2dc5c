format: 1
deviations:
  - reason: A consolidated pipe cannot send a TypedTensorDict or a TensorDictParams. Their class goes into the metadata, which JSON then refuses.
    cases:
      - _ucxx.TensorDictPipe.asend::any-kind[typed]
      - _ucxx.TensorDictPipe.asend::any-kind[params]
      - TensorDictBase.asend::sends[typed]
      - TensorDictBase.asend::sends[params]
