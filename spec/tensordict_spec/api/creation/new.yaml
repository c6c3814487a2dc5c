family: new-filled
defaults: {signature: "*size, ", fill: "", full: "no", set: "yes", spread: "yes", sample_call: "td.new_zeros(listed(4, size))", sample_light: "yes"}
members:
  - {op: new_zeros, with: filled with zeros, value: "0", sample_light: "no"}
  - {op: new_ones, with: filled with ones, value: "1", sample_call: "td.new_ones(listed(4, size))"}
  - {op: new_empty, with: with unset values, set: "no", value: "", sample_call: "td.new_empty(listed(4, size)).zero_()"}
  - {op: new_full, with: filled with one value, value: "7", signature: "size, fill_value, *, ", fill: ", 7", full: "yes", spread: "no", sample_call: "td.new_full(listed(4, size), 3)"}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict of another batch size, $with.
    signature: (${signature}dtype=None, device=..., requires_grad=False, layout=torch.strided, pin_memory=None, empty_lazy=False)
    params:
      size: {type: "int | Sequence[int]", text: The batch size of the result.}
      fill_value: {if: $full, type: Number, text: The value of every element.}
      dtype: {type: torch.dtype | None, text: "The dtype of all leaves. By default, each keeps its own."}
      device: {type: DeviceType | None, text: "The device of the result. By default, the same."}
      requires_grad: {type: bool, text: Whether the new leaves require gradients.}
      layout: {type: torch.layout, text: The layout of the new leaves.}
      pin_memory: {type: bool | None, text: Whether the new leaves are in pinned memory.}
      empty_lazy: {type: bool, text: Whether lazy stacks come out lazy and without tensors.}
    returns: {type: Self, text: The new tensordict.}
    see: [TensorDictBase.new_tensor, TensorDictBase.from_schema]
    given: |
      td = make({"obs": count(2, 3) + 2, "agents": dense({"id": full((2, 4), 5)}, [2, 4])}, [2])
    clauses:
      resizes:
        text: "`size` takes the place of the batch size in every leaf and nested tensordict. Each leaf keeps its dtype."
        check: |
          >>> result = td.$op((5, 1)$fill)
          >>> batch(result), batch(result.get("agents")), shapes(result), dtypes(result)
          ([5, 1], [5, 1, 4], {'agents': {'id': [5, 1, 4]}, 'obs': [5, 1, 3]}, {'agents': {'id': torch.int64}, 'obs': torch.float32})
          >>> batch(td.$op(6$fill)), batch(td.$op(()$fill))
          ([6], [])
      spread:
        if: $spread
        text: The sizes may also be separate arguments.
        check: |
          >>> batch(td.$op(5, 1))
          [5, 1]
      values:
        if: $set
        text: The result is $with, and the tensordict is unchanged.
        check: |
          >>> assert_same(td.$op(2$fill), {"obs": full((2, 3), $value.0), "agents": {"id": full((2, 4), $value)}})
          >>> assert_same(td.get("obs"), count(2, 3) + 2)
      options:
        text: "`dtype`, `device` and `requires_grad` apply to every leaf."
        needs: [cpu]
        check: |
          >>> result = td.$op(1$fill, dtype=torch.float64, device="meta", requires_grad=True)
          >>> result.device, {(x.dtype, x.device.type, x.requires_grad) for x in result.values(True, True)}
          (device(type='meta'), {(torch.float64, 'meta', True)})
      layout:
        text: "`layout` reaches torch, which decides whether it can make such a leaf."
        given: |
          def outcome(create):
              try:
                  return create().layout
              except RuntimeError:
                  return "refused"
        check: |
          >>> ours = outcome(lambda: dense({"obs": ones(2)}, [2]).$op((3,)$fill, layout=torch.sparse_coo)["obs"])
          >>> ours == outcome(lambda: ones(2).$op((3,)$fill, layout=torch.sparse_coo)), ours == torch.strided
          (True, False)
      pinned:
        text: With `pin_memory=True` the leaves are pinned.
        needs: [cuda, cpu]
        given: ""
        check: |
          >>> dense({"obs": ones(2, device="cpu")}, [2], device="cpu").$op(3$fill, pin_memory=True)["obs"].is_pinned()
          True
      metadata:
        text: The names line up with the last dimensions of `size`. The device is kept, and the result is not locked.
        needs: [cpu]
        given: |
          td = make({"obs": zeros(1, 2)}, [1, 2], names=[None, "time"], device="cpu").lock_()
        check: |
          >>> result = td.$op((5, 3, 4)$fill)
          >>> result.names, result.device, result.is_locked
          ([None, None, 'time'], device(type='cpu'), False)
      carried:
        text: An object for the whole batch and an `UnbatchedTensor` are carried over.
        given: |
          td = dense({"task": "lift", "gain": tensordict.UnbatchedTensor(tensor([2.5]))}, [2])
        check: |
          >>> plain(td.$op(3$fill))
          {'gain': [2.5], 'task': 'lift'}
      empty-lazy:
        text: A lazy stack gives a `TensorDict`, or with `empty_lazy=True` a lazy stack that has no tensors.
        kinds: [lazy]
        check: |
          >>> emptied = td.$op(3$fill, empty_lazy=True)
          >>> type(td.$op(3$fill)).__name__, type(emptied).__name__, batch(emptied), plain(emptied)
          ('TensorDict', 'LazyStackedTensorDict', [3], {'agents': {}})
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op((2, 3)$fill))
          True
      new-leaves:
        text: The leaves are new, and by default require no gradient.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op((2, 3)$fill))["shares"], marked().$op((2, 3)$fill).get("step").requires_grad
          (False, False)
    samples:
      plain: {call: $sample_call, effect: copy, values: computed, light: $sample_light}
    examples:
      buffer:
        text: Room for 100 steps like this one.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(obs=[0.5, 1.5], done=False).$op(100$fill)
          TensorDict(batch_size=[100], fields={done: bool[], obs: f32[2]})
guides:
  TensorDictBase.new_zeros:
    usage: >-
      Use it to allocate a buffer from one sample: you get the same keys, dtypes and feature dimensions, with the
      batch size that you ask for. For the same batch size, write `torch.zeros_like(td)`. For a buffer on disk, use
      [[TensorDictBase.memmap_like]].
    examples:
      allocate-and-fill:
        text: The size replaces the batch size.
        draw: {batch: [step, buffer]}
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> step = TensorDict(obs=torch.ones(8, 3), reward=torch.ones(8), batch_size=[8])
          >>> buffer = step.new_zeros(100, 8)
          >>> buffer[0] = step
          >>> buffer["obs"].shape, buffer["reward"].sum()
          (torch.Size([100, 8, 3]), tensor(8.))
---
name: TensorDictBase.new_tensor
summary: Return a tensordict whose leaves are copies of `data`, each in the dtype of its model.
signature: (data, *, dtype=None, device=..., requires_grad=False, pin_memory=None)
params:
  data: {type: Tensor | TensorDictBase | ArrayLike, text: "The values, for all leaves or for each."}
  dtype: {type: torch.dtype | None, text: "The dtype of all leaves. By default, each keeps its own."}
  device: {type: DeviceType | None, text: "The device of the result. By default, that of `data`."}
  requires_grad: {type: bool, text: Whether the new leaves require gradients.}
  pin_memory: {type: bool | None, text: Whether the new leaves are in pinned memory.}
returns: {type: Self, text: The new tensordict.}
see: [TensorDictBase.new_full]
given: |
  td = make({"obs": zeros(2, 3), "next": {"step": arange(2)}}, [2])
clauses:
  broadcasts:
    text: Every leaf becomes a copy of `data`, whose shape is the batch size of the result.
    check: |
      >>> result = td.new_tensor([[1.5, 2.5]])
      >>> batch(result), plain(result), result.device
      ([1, 2], {'next': {'step': [[1, 2]]}, 'obs': [[1.5, 2.5]]}, device(type='cpu'))
  by-key:
    text: If `data` is a tensordict, each leaf is a copy of the one at its key.
    check: |
      >>> data = dense({"obs": tensor([[4, 5]]), "next": {"step": tensor([6.5])}}, [1])
      >>> result = td.new_tensor(data)
      >>> batch(result), plain(result)
      ([1], {'next': {'step': [6]}, 'obs': [[4.0, 5.0]]})
  copies:
    text: The result shares no memory with `data`.
    check: |
      >>> data = ones(2)
      >>> shares(td.new_tensor(data).get("obs"), data)
      False
  options:
    text: "`dtype`, `device` and `requires_grad` apply to every leaf."
    check: |
      >>> result = td.new_tensor([1], dtype=torch.float64, device="meta", requires_grad=True)
      >>> result.device, {(x.dtype, x.device.type, x.requires_grad) for x in result.values(True, True)}
      (device(type='meta'), {(torch.float64, 'meta', True)})
  pinned:
    text: With `pin_memory=True` the leaves are pinned.
    needs: [cuda, cpu]
    given: ""
    check: |
      >>> dense({"obs": ones(2)}, [2]).new_tensor([1], device="cpu", pin_memory=True)["obs"].is_pinned()
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.new_tensor([1]))
      True
  aftermath:
    text: A `TensorDict` gives a result with its device, and with new leaves. The result has no names and no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.new_tensor(td))
      {'names': [None, None], 'device': 'cpu', 'locked': False, 'shares': False}
raises:
  missing:
    type: KeyError
    when: "`data` is a tensordict that lacks one of the leaves."
    call: 'td.new_tensor(dense({"next": {"step": 1}}, []))'
    control: 'td.new_tensor(dense({"obs": 1, "next": {"step": 1}}, []))'
    mentions: obs
samples:
  plain: {call: td.new_tensor(other), effect: copy, values: computed, needs: [only-tensors, eager]}
examples:
  dtypes:
    text: Raw values take the dtypes of a template.
    code: |
      >>> from tensordict import TensorDict
      >>> template = TensorDict(reward=0.0, done=False)
      >>> template.new_tensor(TensorDict(reward=[3, 4], done=[0, 1], batch_size=[2])).to_dict()
      {'reward': tensor([3., 4.]), 'done': tensor([False,  True])}
