name: TensorDictBase.state_dict
summary: Return the leaves in an `OrderedDict`, as a module gives its parameters.
usage: >-
  Use it to put a tensordict into a checkpoint beside the state dicts of a model and an optimizer.
  [[TensorDictBase.load_state_dict]] reads it back into a tensordict with the same keys. To store a tensordict by
  itself, [[TensorDictBase.save]] is simpler, since loading needs no such tensordict.
signature: (destination=None, prefix='', keep_vars=False, flatten=True)
params:
  destination: {type: OrderedDict | None, text: Where to add the items. By default a new `OrderedDict`.}
  prefix: {type: str, text: What goes before every key.}
  keep_vars: {type: bool, text: Whether to give the tensors themselves instead of detached ones.}
  flatten: {type: bool, text: Whether to join nested keys with dots instead of nesting the result.}
returns: {type: "OrderedDict[str, Any]", text: The state dict.}
see: [TensorDictBase.load_state_dict, pickling]
given: |
  from collections import OrderedDict
  head = dense({"bias": ones(2, 3)}, [2, 3])
  td = make({"step": arange(2), "head": head}, [2], device="cpu")
clauses:
  flat:
    text: On every kind, the result is an `OrderedDict` with each leaf under its path, joined by dots.
    check: |
      >>> state = td.state_dict()
      >>> type(state) is OrderedDict, sorted(state), state["step"], state["head.bias"].shape
      (True, ['head.bias', 'step'], tensor([0, 1]), torch.Size([2, 3]))
  like-module:
    text: A module's parameters get the keys that the module's own `state_dict` gives them.
    given: |
      net = torch.nn.Sequential(torch.nn.Linear(1, 1))
      td = dense({"0": {"weight": ones(1, 1), "bias": zeros(1)}}, [])
    check: |
      >>> list(td.state_dict()) == list(net.state_dict())
      True
      >>> net.load_state_dict(td.state_dict())
      <All keys matched successfully>
  metadata:
    text: The attribute `_metadata` holds the batch size and device of each level, under its joined path. That of the root is `""`.
    check: |
      >>> levels = td.state_dict()._metadata
      >>> [(name, levels[name]["batch_size"], levels[name]["device"]) for name in sorted(levels)]
      [('', torch.Size([2]), device(type='cpu')), ('head', torch.Size([2, 3]), device(type='cpu'))]
  printed:
    text: For a `TensorDict` of tensors, the items and the metadata are in the order of the keys, and hold nothing else.
    needs: [cpu]
    given: |
      state = TensorDict({"2": 20, "1": {"3": 30}}, []).state_dict()
    check: |
      >>> dict(state)
      {'2': tensor(20), '1.3': tensor(30)}
      >>> dict(state._metadata)
      {'': {'batch_size': torch.Size([]), 'device': None}, '1': {'batch_size': torch.Size([]), 'device': None}}
  nested:
    text: With `flatten=False` each nested tensordict is an `OrderedDict` with a `_metadata` of its own.
    check: |
      >>> state = td.state_dict(flatten=False)
      >>> sorted(state), type(state["head"]) is OrderedDict, list(state["head"])
      (['head', 'step'], True, ['bias'])
      >>> list(state._metadata), state["head"]._metadata[""]["batch_size"]
      ([''], torch.Size([2, 3]))
  destination:
    text: The items are added to `destination`, which is returned.
    check: |
      >>> checkpoint = OrderedDict(epoch=3)
      >>> td.state_dict(destination=checkpoint) is checkpoint, sorted(checkpoint)
      (True, ['epoch', 'head.bias', 'step'])
  prefix:
    text: "`prefix` goes before every key. Without its last dot, it names the root in `_metadata`."
    check: |
      >>> state = td.state_dict(prefix="actor.")
      >>> sorted(state), sorted(state._metadata)
      (['actor.head.bias', 'actor.step'], ['actor', 'actor.head'])
  detached:
    text: The tensors are detached from autograd, unless `keep_vars=True`.
    needs: [tracks-gradients]
    given: |
      td = make({"head": {"bias": ones(2, requires_grad=True)}}, [2])
    check: |
      >>> [td.state_dict(keep_vars=keep)["head.bias"].requires_grad for keep in (False, True)]
      [False, True]
      >>> td.state_dict(keep_vars=True, flatten=False)["head"]["bias"].requires_grad
      True
  shares:
    text: The tensors use the storage of the leaves. With `keep_vars=True` they are the leaves.
    needs: [stable-leaves, cpu]
    check: |
      >>> shares(td.state_dict()["step"], td.get("step")), td.state_dict(keep_vars=True)["step"] is td.get("step")
      (True, True)
  non-tensor:
    text: Non-tensor data is no item of a flat state dict. It travels in `_metadata`.
    given: |
      td = dense({"step": arange(2), "task": "reach"}, [2])
    check: |
      >>> state = td.state_dict()
      >>> list(state), state._metadata["task"]["_non_tensor"]["data"]
      (['step'], 'reach')
  values-per-row:
    text: The values of a `NonTensorStack` either travel with the state dict, or are left out with a `FutureWarning`.
    standard_from: "0.16"
    given: |
      import warnings
      td, twin = (dense({"side": tensordict.NonTensorStack(*sides)}, [2]) for sides in ("lr", "ab"))
    check: |
      >>> with warnings.catch_warnings(record=True, action="always") as seen:
      ...     _ = twin.load_state_dict(td.state_dict())
      >>> list(twin["side"]) == ["l", "r"] or FutureWarning in [warning.category for warning in seen]
      True
  kept-apart:
    text: With `flatten=False`, a dotted key and a nested one stay apart.
    given: |
      td = dense({"arm.angle": 1, "arm": {"angle": 2}}, [])
    check: |
      >>> state = td.state_dict(flatten=False)
      >>> state["arm.angle"], state["arm"]["angle"]
      (tensor(1), tensor(2))
  weights-only:
    text: A state dict of tensors passes through `torch.save` and `torch.load(weights_only=True)` with its metadata.
    check: |
      >>> torch.save(td.state_dict(), "state.pt")
      >>> torch.load("state.pt", weights_only=True)._metadata["head"]["batch_size"]
      torch.Size([2, 3])
raises:
  collision:
    type: KeyError
    when: With `flatten=True`, two leaves get the same key.
    needs: [free-keys, literal-keys]
    given: |
      td = make({"arm.angle": zeros(2), "arm": {"angle": ones(2)}}, [2])
    call: td.state_dict()
    control: td.state_dict(flatten=False)
  level-collision:
    type: KeyError
    when: With `flatten=True`, two nested tensordicts get the same key in `_metadata`.
    needs: [free-keys, literal-keys]
    given: |
      td = make({"arm.hand": {"grip": zeros(2)}, "arm": {"hand": {"force": ones(2)}}}, [2])
    call: td.state_dict()
    control: td.state_dict(flatten=False)
  plain-dict:
    type: AttributeError
    when: "`destination` is a plain `dict`, which cannot hold `_metadata`."
    call: td.state_dict({})
    control: td.state_dict(OrderedDict())
  atomic:
    type: KeyError
    when: Two keys collide. `destination` is left as it was.
    profile: hardened
    given: |
      from collections import OrderedDict
      td, checkpoint = dense({"step": 1, "arm.angle": 1, "arm": {"angle": 2}}, []), OrderedDict()
    call: td.state_dict(checkpoint)
    control: td.state_dict(checkpoint, flatten=False)
    mentions: [arm.angle]
    after: |
      >>> list(checkpoint)
      []
samples:
  flat: {call: dict(td.state_dict()), effect: reads, values: described, needs: [eager]}
examples:
  checkpoint:
    text: Running statistics, ready for `torch.save`.
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict({"count": 12, "obs": {"mean": 0.5, "var": 2.0}})
      >>> dict(stats.state_dict())
      {'count': tensor(12), 'obs.mean': tensor(0.5000), 'obs.var': tensor(2.)}
  prefix-and-nesting:
    text: "`prefix` goes before each key, and `flatten=False` keeps the nesting."
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict(obs={"mean": 0.5})
      >>> list(stats.state_dict(prefix="normalizer."))
      ['normalizer.obs.mean']
      >>> stats.state_dict(flatten=False)["obs"]["mean"]
      tensor(0.5000)
