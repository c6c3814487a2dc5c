format: 1
deviations:
- reason: auto_device_ and clear_device_ change the nested tensordicts of a TypedTensorDict, and not its
    own device.
  cases:
  - TensorDictBase.auto_device_::common[typed]
  - TensorDictBase.clear_device_::clears[typed]
  - TensorDictBase.clear_device_::later-writes[typed]
- reason: bytes() ends in RecursionError on an UnbatchedTensor.
  cases:
  - TensorDictBase.bytes::unbatched
- reason: On a lazy stack, to(attrs) casts nothing.
  cases:
  - TensorDictBase.to::attrs[lazy]
- reason: to(dtype) is documented to keep the lock. A TensorDictParams drops it.
  cases:
  - TensorDictBase.to::metadata[params]
- reason: A `with` block on TensorDictParams.to does not write back.
  cases:
  - TensorDictBase.to::block[params]
  - TensorDictBase.to::block-locked[params]
