name: TensorDictBase.dtype
type: property
summary: The dtype that all tensor leaves have, or `None` if there is no such dtype.
returns: {type: torch.dtype | None, text: The dtype.}
samples:
  read: {call: td.dtype, effect: reads, needs: [only-floats]}
clauses:
  common:
    text: It is the one dtype of the leaves.
    check: |
      >>> make({"step": arange(2), "next": {"step": arange(2)}}, [2]).dtype
      torch.int64
  mixed:
    text: It is `None` if two leaves differ, at any depth.
    check: |
      >>> make({"obs": zeros(2), "next": {"step": arange(2)}}, [2]).dtype is None
      True
  no-tensors:
    text: It is `None` without tensor leaves. Non-tensor data does not count.
    check: |
      >>> dense({}, []).dtype, dense({"task": "reach"}, []).dtype
      (None, None)
      >>> dense({"task": "reach", "obs": zeros(2)}, []).dtype
      torch.float32
---
name: TensorDictBase.is_floating_point
summary: Return whether every tensor leaf has a floating-point dtype.
signature: ()
returns: {type: bool, text: The answer.}
see: [TensorDictBase.dtype]
clauses:
  all:
    text: The dtypes may differ, but one integer leaf at any depth makes it false.
    check: |
      >>> make({"obs": zeros(2), "next": {"obs": zeros(2).double()}}, [2]).is_floating_point()
      True
      >>> make({"obs": zeros(2), "next": {"step": arange(2)}}, [2]).is_floating_point()
      False
  no-tensors:
    text: It is true without tensor leaves. Non-tensor data does not count.
    check: |
      >>> dense({}, []).is_floating_point(), dense({"task": "reach"}, []).is_floating_point()
      (True, True)
samples:
  plain: {call: td.is_floating_point(), effect: reads, light: yes, needs: [only-floats]}
examples:
  before-averaging:
    text: Check that a mean makes sense.
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict(loss=0.5, steps=128)
      >>> stats.is_floating_point(), stats.exclude("steps").is_floating_point()
      (False, True)
---
name: TensorDictBase.is_contiguous
summary: Return whether every leaf is stored as one contiguous tensor.
signature: ()
returns: {type: bool, text: The answer.}
see: [TensorDictBase.contiguous]
clauses:
  all:
    text: One leaf that is not contiguous, at any depth, makes it false.
    needs: [stable-leaves]
    check: |
      >>> make({"next": {"obs": zeros(2, 3)}}, [2]).is_contiguous()
      True
      >>> dense({"reward": zeros(2), "next": {"obs": zeros(3, 2).T}}, [2]).is_contiguous()
      False
  built-on-read:
    text: It is false for a kind that builds its leaves when they are read, and for a tensordict that holds one.
    kinds: [lazy]
    check: |
      >>> td = make({"obs": zeros(2, 3)}, [2])
      >>> td.is_contiguous(), dense({"steps": td}, [2]).is_contiguous()
      (False, False)
samples:
  plain: {call: td.is_contiguous(), effect: reads, values: described, light: yes, needs: [eager]}
examples:
  strided:
    text: Every other row is not contiguous.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=torch.zeros(6, 4), batch_size=[6])
      >>> td[:3].is_contiguous(), td[::2].is_contiguous()
      (True, False)
