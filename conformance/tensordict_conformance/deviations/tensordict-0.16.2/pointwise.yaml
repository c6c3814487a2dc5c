format: 1
deviations:
- reason: Arithmetic is documented to keep the lock, and drops it when the operand is a tensor with dimensions.
  cases:
  - arithmetic::lock-with-tensor[dense]
  - arithmetic::lock-with-tensor[memmap]
  - arithmetic::lock-with-tensor[tensorclass]
  - arithmetic::lock-with-tensor[typed]
  - arithmetic::lock-with-tensor[params]
- reason: On a lazy stack, a tensor `default` puts the other operand's leaves under the wrong keys or
    raises.
  cases:
  - arithmetic::default[lazy]
- reason: Batch sizes are documented to broadcast, and a lazy stack raises IndexError for a tensordict
    with no batch dimensions.
  cases:
  - arithmetic::broadcast[lazy]
- reason: torch.maximum raises TypeError for a tensorclass, although torch.minimum takes one.
  cases:
  - torch.maximum::method[tensorclass]
- reason: An operand of another type is documented to give a bool and a FutureWarning. A lazy stack raises
    ValueError.
  cases:
  - TensorDictBase.__lt__::foreign[lazy]
  - TensorDictBase.__le__::foreign[lazy]
  - TensorDictBase.__gt__::foreign[lazy]
  - TensorDictBase.__ge__::foreign[lazy]
  - TensorDictBase.__or__::foreign[lazy]
  - TensorDictBase.__xor__::foreign[lazy]
- reason: '`^` with an operand of another type is documented to give True. A tensorclass gives False.'
  cases:
  - TensorDictBase.__xor__::foreign[tensorclass]
- reason: smooth_l1_loss ignores `beta`, so its values differ from torch's on the same leaves.
  cases:
  - torch.nn.functional.smooth_l1_loss::beta[dense]
  - torch.nn.functional.smooth_l1_loss::beta[memmap]
  - torch.nn.functional.smooth_l1_loss::beta[lazy]
  - torch.nn.functional.smooth_l1_loss::beta[typed]
  - torch.nn.functional.smooth_l1_loss::beta[params]
- reason: Without `pad`, a key that only `other` has is documented to raise KeyError. A lazy stack drops
    it.
  cases:
  - TensorDictBase.where::keys[lazy]
- reason: One operand may be a tensordict and the other a tensor, by the docs. A lazy stack raises TypeError.
  cases:
  - TensorDictBase.addcmul::values[lazy]
  - TensorDictBase.addcmul_::values[lazy]
  - TensorDictBase.addcdiv::values[lazy]
  - TensorDictBase.addcdiv_::values[lazy]
