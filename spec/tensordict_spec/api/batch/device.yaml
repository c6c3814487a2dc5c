name: TensorDictBase.device
type: property
summary: The device that holds every leaf, or `None` if the tensordict does not prescribe one.
usage: >-
  Give a tensordict a device when all its tensors belong there: whatever you store later is then moved for you.
  With `None`, each tensor stays where it is, so they may be on different devices. Set it in the constructor or
  with [[TensorDictBase.to]], and remove it with [[TensorDictBase.clear_device_]].
returns: {type: torch.device | None, text: The device.}
see: [batch-size::device-moves, batch-size::no-device]
needs: [cpu]
clauses:
  given:
    text: It is the device that the tensordict was built with, and nested tensordicts have it too.
    check: |
      >>> td = make({"next": {"obs": zeros(2)}}, [2], device="cpu")
      >>> td.device, td.get("next").device
      (device(type='cpu'), device(type='cpu'))
  not-inferred:
    text: It is `None` if none was given, even when all leaves are on one device.
    check: |
      >>> dense({"obs": zeros(2)}, [2]).device is None
      True
raises:
  read-only:
    type: RuntimeError
    when: It is assigned. `to` gives a tensordict on another device.
    given: |
      td = make({"obs": zeros(2)}, [2], device="cpu")
    call: td.device = "meta"
    control: td.device
examples:
  shapes-only:
    text: On the meta device a tensordict holds shapes and no data.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> plan = TensorDict(batch_size=[8], device="meta")
      >>> plan["pixels"] = torch.zeros(8, 3)
      >>> plan["pixels"].device
      device(type='meta')
  unset-by-default:
    text: The device is not inferred from the tensors.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(reward=torch.zeros(3))
      >>> print(step.device, step.to("cpu").device)
      None cpu
---
family: device-tests
defaults: {cuda: "no", anywhere: "yes"}
members:
  - {device: cpu, other: meta}
  - {device: meta, other: cpu}
  - {device: cuda, other: cpu, cuda: "yes", anywhere: "no"}
entries:
  - name: TensorDictBase.is_$device
    type: property
    summary: Whether the device of the tensordict is of type `$device`.
    returns: {type: bool, text: The answer.}
    see: [TensorDictBase.device]
    clauses:
      matches:
        if: $anywhere
        text: It is true on that device.
        needs: [cpu]
        check: |
          >>> dense({"obs": zeros(2)}, [2], device="$device").is_$device
          True
      matches-cuda:
        if: $cuda
        text: It is true on any CUDA device.
        needs: [cuda, cpu]
        check: |
          >>> dense({"obs": zeros(2)}, [2], device="cuda:0").is_cuda
          True
      other:
        text: It is false on another device.
        needs: [cpu]
        check: |
          >>> dense({"obs": zeros(2)}, [2], device="$other").is_$device
          False
      no-device:
        text: It is false without a device, wherever the leaves are.
        needs: [cpu]
        check: |
          >>> dense({"obs": zeros(2), "plan": zeros(2, device="meta")}, [2]).is_$device
          False
      every-kind:
        text: It agrees with `device` on every kind.
        needs: [cpu]
        check: |
          >>> td = make({"obs": zeros(2)}, [2], device="cpu")
          >>> td.is_$device is (td.device.type == "$device")
          True
