name: TensorDictBase.contiguous
summary: Return a tensordict whose leaves are contiguous.
usage: >-
  Its main use is to turn a lazy stack into an ordinary `TensorDict`, so that reads no longer stack the members
  each time. It also lays tensors out in order after [[TensorDictBase.permute]], which [[TensorDictBase.view]]
  needs. It copies only what it must. For a result that never shares memory, use [[TensorDictBase.to_tensordict]].
signature: (*, canonical=False, inplace=False)
params:
  canonical: {type: bool, text: Whether the strides must also be row-major along dimensions of size 1.}
  inplace: {type: bool, text: Whether to replace the leaves of this tensordict.}
returns: {type: Self, text: The contiguous tensordict.}
see: [TensorDictBase.is_contiguous]
given: |
  td = make({"obs": ones(2, 3), "next": {"obs": count(3, 2).T}}, [2], device="cpu")
clauses:
  packs:
    text: The result is a new, unlocked tensordict with the same values, batch size and device.
    check: |
      >>> result = td.lock_().contiguous()
      >>> assert_same(result, td)
      >>> result.get(("next", "obs")).is_contiguous(), result is td, result.is_locked, result.device
      (True, False, False, device(type='cpu'))
  shares:
    text: A leaf that is contiguous already is shared.
    needs: [stable-leaves, cpu]
    check: |
      >>> td.contiguous().get("obs") is td.get("obs")
      True
  names:
    text: The names carry over.
    given: |
      td = make({"obs": ones(2, 3)}, [2, 3], names=["env", "time"])
    check: |
      >>> td.contiguous().names
      ['env', 'time']
  stack-name:
    text: A lazy stack whose members have no names loses the name of its stack dimension.
    kinds: [lazy]
    given: |
      td = make({"obs": ones(2, 3)}, [2, 3], names=["env", None])
    check: |
      >>> td.names, td.contiguous().names
      (['env', None], [None, None])
  dense:
    text: A kind that builds its leaves when they are read gives a `TensorDict`, also where it is nested.
    kinds: [lazy]
    needs: [cpu]
    check: |
      >>> type(td.contiguous()).__name__, type(dense({"steps": td}, [2]).contiguous()["steps"]).__name__
      ('TensorDict', 'TensorDict')
  canonical:
    text: With `canonical=True`, a leaf that torch calls contiguous is still copied if a stride is not row-major.
    given: |
      td = dense({"odd": count(3, 1).T, "even": count(1, 3)}, [])
    check: |
      >>> td.contiguous()["odd"].stride(), td.contiguous(canonical=True)["odd"].stride()
      ((1, 1), (3, 1))
      >>> shares(td.contiguous(canonical=True)["even"], td["even"])
      True
  inplace:
    text: With `inplace=True` the tensordict is returned, and only the leaves that were not contiguous are replaced.
    needs: [stable-leaves, cpu]
    check: |
      >>> obs = td.get("obs")
      >>> td.contiguous(inplace=True) is td, td.get("obs") is obs, td.get(("next", "obs")).stride()
      (True, True, (3, 1))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.contiguous())
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.contiguous())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
  common-keys:
    text: Of a lazy stack it holds the keys that every member has. To keep the others too, call [[TensorDictBase.densify]].
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    check: |
      >>> list(team.contiguous().keys())
      ['energy']
raises:
  locked:
    type: RuntimeError
    when: "`inplace=True` would replace a leaf of a locked tensordict."
    kinds: [dense, tensorclass, typed]
    needs: [cpu]
    call: td.lock_().contiguous(inplace=True)
    control: td.contiguous().lock_().contiguous(inplace=True)
  lazy-inplace:
    type: NotImplementedError
    when: "`inplace=True` is given to a lazy stack."
    kinds: [lazy]
    needs: [cpu]
    call: td.contiguous(inplace=True)
    control: td.contiguous()
  ragged:
    type: RuntimeError
    when: The members of a lazy stack differ in the shape of a leaf.
    given: |
      stack = lambda *sizes: tensordict.lazy_stack([dense({"obs": ones(n)}, []) for n in sizes])
    call: stack(2, 3).contiguous()
    control: stack(2, 2).contiguous()
samples:
  plain: {call: td.contiguous(), effect: view, leaf: x, ignores: [class]}
  canonical: {call: "td.contiguous(canonical=True)", effect: view, ignores: [class]}
examples:
  lazy-to-dense:
    text: Stack the members once.
    draw: {stack: [lazy, dense]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> lazy = lazy_stack([TensorDict(obs=torch.zeros(3)), TensorDict(obs=torch.ones(3))])
      >>> dense = lazy.contiguous()
      >>> type(dense).__name__, dense["obs"].shape
      ('TensorDict', torch.Size([2, 3]))
  time-major:
    text: Lay a rollout out in time-major order.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(reward=torch.zeros(8, 10), batch_size=[8, 10]).permute(1, 0)
      >>> rollout["reward"].stride(), rollout.contiguous()["reward"].stride()
      ((1, 10), (8, 1))
---
name: TensorDictBase.empty
summary: Return a tensordict like this one that has no tensors.
usage: >-
  Use `empty` to start an output that matches an input: it has the same batch size, device and names, and no
  entries. Unlike `torch.empty`, it allocates nothing. For the same keys with new tensors, use
  `torch.zeros_like(td)` or [[TensorDictBase.new_zeros]].
signature: (recurse=False, *, batch_size=None, device=..., names=None)
params:
  recurse: {type: bool, text: Whether to keep the nested tensordicts and the non-tensor data.}
  batch_size: {type: "Sequence[int] | None", text: Another batch size.}
  device: {type: DeviceType | None, text: "Another device, or `None` for none."}
  names: {type: "Sequence[str | None] | None", text: Other dimension names.}
returns: {type: Self, text: The empty tensordict.}
see: [TensorDictBase.clone]
given: |
  agents = dense({"pos": zeros(2, 3, 5)}, [2, 3, 5])
  td = make({"obs": zeros(2, 3), "agents": agents}, [2, 3], names=["env", "time"], device="cpu")
clauses:
  bare:
    text: The result has no entries, keeps the batch size, names and device, and is unlocked.
    check: |
      >>> result = td.lock_().empty()
      >>> plain(result), batch(result), result.names, result.device, result.is_locked
      ({}, [2, 3], ['env', 'time'], device(type='cpu'), False)
  class:
    text: A `TensorDict`, a lazy stack and a tensorclass give a result of their own class.
    kinds: [dense, lazy, tensorclass, typed]
    needs: [cpu]
    check: |
      >>> type(td.empty()) is type(td)
      True
  recurse:
    text: With `recurse=True` each nested tensordict is there too, new and without its tensors.
    check: |
      >>> result = td.empty(recurse=True)
      >>> plain(result), batch(result.get("agents")), shapes(td)["agents"]
      ({'agents': {}}, [2, 3, 5], {'pos': [2, 3, 5]})
  non-tensor:
    text: Non-tensor data is kept with `recurse=True`, and only then.
    given: |
      td = dense({"obs": zeros(2), "task": "reach"}, [2])
    check: |
      >>> plain(td.empty(recurse=True)), plain(td.empty())
      ({'task': 'reach'}, {})
  batch-size:
    text: With `batch_size`, the dimensions that remain keep their names.
    check: |
      >>> result = td.empty(batch_size=[2])
      >>> batch(result), result.names, batch(td.empty(batch_size=[7]))
      ([2], ['env'], [7])
  stays-lazy:
    text: A lazy stack stays one if `batch_size` keeps the size of its stack dimension.
    kinds: [lazy]
    needs: [cpu]
    check: |
      >>> [type(td.empty(batch_size=size)).__name__ for size in ([2, 7], [7, 3])]
      ['LazyStackedTensorDict', 'TensorDict']
  nested-batch-size:
    text: A nested tensordict ends with the longer of its own batch size and the new one.
    check: |
      >>> [batch(td.empty(True, batch_size=size).get("agents")) for size in ([2], [2, 3, 5, 7])]
      [[2, 3, 5], [2, 3, 5, 7]]
  device:
    text: "`device` replaces the device at every level, and `None` removes it."
    check: |
      >>> td.empty(True, device="meta").get("agents").device, td.empty(device=None).device
      (device(type='meta'), None)
  names:
    text: "`names` replace the names."
    check: |
      >>> td.empty(names=["worker", None]).names, td.names
      (['worker', None], ['env', 'time'])
  lazy-misfit:
    text: A lazy stack whose nested tensordict does not suit `batch_size` either raises `RuntimeError` or gives a `FutureWarning`.
    kinds: [lazy]
    needs: [cpu]
    check: |
      >>> import warnings
      >>> warnings.simplefilter("error", FutureWarning)
      >>> try:
      ...     td.empty(True, batch_size=[7, 3])
      ... except (RuntimeError, FutureWarning):
      ...     print("reported")
      reported
raises:
  nested-misfit:
    type: RuntimeError
    when: With `recurse=True`, neither of `batch_size` and a nested tensordict's batch size starts with the other.
    needs: [resizable]
    call: td.empty(True, batch_size=[2, 4])
    control: td.empty(False, batch_size=[2, 4])
  bad-names:
    type: ValueError
    when: "`names` has the wrong length."
    profile: hardened
    given: |
      td = dense({"obs": zeros(2, 3)}, [2, 3])
    call: td.empty(names=["env"])
    control: td.empty(names=["env", None])
  valid-names:
    type: ValueError
    when: "`names` repeats a name."
    profile: hardened
    call: td.empty(names=["env", "env"])
    control: td.empty(names=["env", "step"])
samples:
  top: {call: td.empty(), effect: view, values: computed}
  recurse: {call: "td.empty(recurse=True)", effect: view, values: computed}
  resized: {call: "td.empty(batch_size=listed(3))", effect: view, values: computed, ignores: [names]}
examples:
  next-step:
    text: Start an output that matches its input.
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=torch.zeros(8, 4), batch_size=[8], device="cpu")
      >>> step.empty().set("reward", torch.ones(8))
      TensorDict(batch_size=[8], device=cpu, fields={reward: f32[]})
  keep-the-branches:
    text: "`recurse=True` keeps the nested tensordicts, without their tensors."
    draw: {keys: [step, outline]}
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=1, next={"reward": 0.5})
      >>> outline = step.empty(recurse=True)
      >>> outline.to_dict()
      {'next': {}}
