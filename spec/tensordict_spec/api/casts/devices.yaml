name: TensorDictBase.cpu
summary: Return the tensordict on the CPU.
usage: >-
  Use it before you hand results to NumPy or a plot. It is short for `to("cpu")`: see [[TensorDictBase.to]].
  Tensors that are on the CPU already are not copied, so add [[TensorDictBase.clone]] if you need a snapshot.
signature: (**kwargs)
params:
  kwargs: {type: Any, text: "Keywords of [[TensorDictBase.to]]."}
returns: {type: Self, text: "A tensordict whose device is the CPU."}
see: [TensorDictBase.to, TensorDictBase.cuda]
clauses:
  device:
    text: The result has the CPU as its device. A tensordict that has it already is returned as it is.
    check: |
      >>> td = make({"pos": ones(2)}, [2]).cpu()
      >>> td.device, td.cpu() is td
      (device(type='cpu'), True)
  keywords:
    text: Keywords go to `to`.
    check: |
      >>> dtypes(make({"pos": ones(2)}, [2]).cpu(dtype=torch.float64))
      {'pos': torch.float64}
  from-cuda:
    text: Leaves on a CUDA device are copied.
    needs: [cuda]
    check: |
      >>> make({"pos": ones(2)}, [2], device="cuda").cpu().get("pos")
      tensor([1., 1.])
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.cpu())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  plain: {call: td.cpu(), effect: view}
examples:
  declare:
    text: The result declares its device.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(reward=1.0).cpu().device
      device(type='cpu')
---
name: TensorDictBase.cuda
summary: Return the tensordict on a CUDA device.
signature: (device=None, **kwargs)
params:
  device: {type: torch.device | str | int | None, text: A CUDA device or its index. By default the current one.}
  kwargs: {type: Any, text: "Keywords of [[TensorDictBase.to]]."}
returns: {type: Self, text: A tensordict on that device.}
see: [TensorDictBase.to, TensorDictBase.cpu]
given: |
  td = make({"pos": ones(2)}, [2])
clauses:
  device:
    text: The leaves move to the device, which may be named by an index or a string of digits. A tensordict that is there already is returned as it is.
    needs: [cuda]
    check: |
      >>> {td.cuda(device).get("pos").device for device in (None, 0, "0", "cuda:0")}
      {device(type='cuda', index=0)}
      >>> moved = td.cuda(0)
      >>> moved.device, moved.cuda(0) is moved
      (device(type='cuda', index=0), True)
  keywords:
    text: Keywords go to `to`.
    needs: [cuda]
    check: |
      >>> dtypes(td.cuda(dtype=torch.float64))
      {'pos': torch.float64}
raises:
  not-cuda:
    type: RuntimeError
    when: "`device` is not a CUDA device."
    call: td.cuda("cpu")
    control: td.to("cpu")
unsampled: It needs a CUDA device.
examples:
  move:
    text: Move a batch to the GPU.
    needs: [cuda, cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=[1.0, 2.0]).cuda()["obs"].is_cuda
      True
---
name: TensorDictBase.auto_device_
summary: Set the device to the one that all the leaves are on, or to None.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.clear_device_, TensorDictBase.to]
clauses:
  common:
    text: If the leaves share a device, the tensordict and those nested in it take it.
    check: |
      >>> td = make({"pos": ones(2), "arm": {"angle": ones(2)}}, [2])
      >>> td.auto_device_() is td, td.device, td.get("arm").device
      (True, device(type='cpu'), device(type='cpu'))
  mixed:
    text: If they do not, the device is None at every level, and no leaf moves.
    needs: [cpu]
    check: |
      >>> td = dense({"pos": ones(2), "arm": dense({"angle": ones(2)}, [2], device="meta")}, [2]).auto_device_()
      >>> td.device, td.get("arm").device, td.get("pos").device.type, td.get(("arm", "angle")).device.type
      (None, None, 'cpu', 'meta')
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.auto_device_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  plain: {call: td.auto_device_(), effect: changes}
examples:
  infer:
    text: Take the device from the data.
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=torch.empty(3, device="meta")).auto_device_().device
      device(type='meta')
---
name: TensorDictBase.clear_device_
summary: Set the device to None, here and in every nested tensordict.
usage: >-
  Call it before you store a tensor that must stay on another device, such as a CPU index beside GPU data. A
  tensordict that has a [[TensorDictBase.device]] would move that tensor.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.auto_device_]
given: |
  td = make({"pos": ones(2), "arm": {"angle": ones(2)}}, [2], device="cpu")
clauses:
  clears:
    text: The device is None at every level, and no leaf moves. The lock does not prevent it.
    check: |
      >>> td.lock_().clear_device_() is td, td.device, td.get("arm").device, td.get("pos").device
      (True, None, None, device(type='cpu'))
  later-writes:
    text: A tensor that is stored afterwards stays on its own device.
    needs: [stable-leaves, cpu]
    check: |
      >>> td.clear_device_().set("pos", ones(2, device="meta")).get("pos").device
      device(type='meta')
  aftermath:
    text: A `TensorDict` keeps its names and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.clear_device_())
      {'names': ['env', 'time'], 'device': 'None', 'locked': True, 'shares': True}
samples:
  plain: {call: td.clear_device_(), effect: changes}
examples:
  mix:
    text: Let one tensordict span two devices.
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=[1.0], device="cpu").clear_device_()
      >>> td["plan"] = torch.empty(3, device="meta")
      >>> td["obs"].device, td["plan"].device
      (device(type='cpu'), device(type='meta'))
