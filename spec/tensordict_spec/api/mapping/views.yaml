name: TensorDictBase.keys
summary: Return a view of the keys.
usage: >-
  Use `keys` to list what a tensordict holds. A loop over the tensordict itself gives its rows, not its keys as a
  dict would. By default you get the top level. For the path to every tensor, pass `include_nested=True` and
  `leaves_only=True`, often written `keys(True, True)`. That leaves out strings and other objects, unless you also
  pass `is_leaf`.
signature: (include_nested=False, leaves_only=False, is_leaf=None, *, sort=False)
params:
  include_nested: {type: bool, text: Whether to go into nested tensordicts.}
  leaves_only: {type: bool, text: Whether to list only the leaves.}
  is_leaf:
    type: Callable[[type], bool] | None
    text: "Tells from a value's class whether it is a leaf. It is [[default_is_leaf]] if left out."
  sort: {type: bool, text: Whether to sort by key.}
returns: {type: "Collection[NestedKey]", text: The keys.}
see: [TensorDictBase.items, TensorDictBase.sorted_keys, keys]
given: |
  td = make({"pos": count(2), "arm": {"side": "left" if has("holds-objects") else ones(2), "angle": ones(2, 3)}}, [2])
clauses:
  top-level:
    text: By default the view holds the top-level keys, as strings.
    check: |
      >>> sorted(td.keys()), len(td.keys())
      (['arm', 'pos'], 2)
  include-nested:
    text: With `include_nested=True` it also holds a flat tuple for each nested entry.
    check: |
      >>> sorted(td.keys(include_nested=True), key=str), len(td.keys(True))
      ([('arm', 'angle'), ('arm', 'side'), 'arm', 'pos'], 4)
  nested-order:
    text: The key of a nested tensordict comes after the keys inside it.
    kinds: [dense]
    check: |
      >>> list(td.keys(True))
      ['pos', ('arm', 'side'), ('arm', 'angle'), 'arm']
  leaves-only:
    text: With `leaves_only=True`, nested tensordicts and non-tensor data are left out.
    check: |
      >>> list(td.keys(leaves_only=True)), sorted(td.keys(True, True), key=str)
      (['pos'], [('arm', 'angle'), 'pos'])
  is-leaf:
    text: "`is_leaf` chooses what `leaves_only` keeps. It does not stop the descent, and has no effect without `leaves_only`."
    kinds: [dense]
    check: |
      >>> wanted = lambda cls: cls is not torch.Tensor
      >>> sorted(td.keys(True, True, is_leaf=wanted), key=str), len(td.keys(True, is_leaf=wanted))
      ([('arm', 'side'), 'arm'], 4)
  sort:
    text: With `sort=True` the keys come in the order of their parts joined by dots.
    given: |
      td = make({"b": {"z": ones(2), "a": ones(2)}, "bA": ones(2), "a": ones(2)}, [2])
    check: |
      >>> list(td.keys(True, sort=True)), list(td.keys(sort=True))
      (['a', 'b', ('b', 'a'), ('b', 'z'), 'bA'], ['a', 'b', 'bA'])
  live:
    text: The view follows later changes.
    kinds: [dense, lazy]
    check: |
      >>> top, leaves = td.keys(), td.keys(True, True)
      >>> _ = td.set("speed", ones(2)).del_("arm")
      >>> sorted(top), sorted(leaves)
      (['pos', 'speed'], ['pos', 'speed'])
  membership:
    text: "`in` takes a key in any spelling."
    check: |
      >>> ("pos",) in td.keys(), (("arm",), "angle") in td.keys(True), ("pos", "x") in td.keys(True)
      (True, True, False)
  membership-nested:
    text: A nested key is not in a view of the top level.
    kinds: [dense, tensorclass, typed, params]
    check: |
      >>> ("arm", "angle") in td.keys()
      False
  membership-lazy:
    text: On a lazy stack it still is.
    kinds: [lazy]
    check: |
      >>> ("arm", "angle") in td.keys()
      True
  membership-leaves:
    text: In a view of all leaves, `in` only asks whether the key exists.
    kinds: [dense]
    check: |
      >>> "arm" in td.keys(True, True), "arm" in list(td.keys(True, True))
      (True, False)
  set-like:
    text: A view of the top level compares and combines with sets.
    kinds: [dense]
    check: |
      >>> td.keys() == {"pos", "arm"}, td.keys() - {"arm"}, td.keys() & {"arm", "leg"}
      (True, {'pos'}, {'arm'})
raises:
  not-a-key:
    type: TypeError
    when: The left side of `in` is not a key, and the view is of a `TensorDict`.
    kinds: [dense]
    call: 0 in td.keys()
    control: '"0" in td.keys()'
warns:
  lazy-nested:
    type: FutureWarning
    when: A nested key is found in the top-level view of a lazy stack. From 0.17 it is not to be found.
    kinds: [lazy]
    call: ("arm", "angle") in td.keys()
    control: ("arm", "angle") in td.keys(True)
samples:
  top: {call: dict.fromkeys(td.keys()), effect: reads, ignores: [order]}
  nested: {call: dict.fromkeys(td.keys(True)), effect: reads, ignores: [order]}
  sorted-leaves: {call: "tuple(td.keys(True, True, sort=True))", effect: reads, needs: [only-tensors]}
  length: {call: "len(td.keys(True, True)), len(td.keys())", effect: reads, needs: [only-tensors]}
  contains:
    call: 'key in td.keys(), inner_key in td.keys(True), ("obs", "x") in td.keys(True)'
    effect: reads
examples:
  leaves:
    text: The top level, and then every tensor.
    draw: {keys: step}
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=1, next={"reward": 0.5, "done": False})
      >>> list(step.keys())
      ['action', 'next']
      >>> list(step.keys(include_nested=True, leaves_only=True))
      ['action', ('next', 'reward'), ('next', 'done')]
  with-text:
    text: "`is_leaf` brings in non-tensor data, and `sort` gives a fixed order."
    code: |
      >>> from tensordict import TensorDict, is_leaf_nontensor
      >>> step = TensorDict(reward=1.0, info={"task": "reach"})
      >>> list(step.keys(True, True))
      ['reward']
      >>> list(step.keys(True, True, is_leaf=is_leaf_nontensor, sort=True))
      [('info', 'task'), 'reward']
---
name: TensorDictBase.items
summary: Iterate over the keys together with their values.
usage: >-
  Use `items` to loop over keys and values together, for instance to log each one. `items(True, True)` reaches
  every tensor at any depth. To build a new tensordict from the results, [[TensorDictBase.apply]] or
  [[TensorDictBase.named_apply]] is shorter, and keeps the nesting.
signature: (include_nested=False, leaves_only=False, is_leaf=None, *, sort=False)
params:
  include_nested: {type: bool, text: Whether to go into nested tensordicts.}
  leaves_only: {type: bool, text: Whether to list only the leaves.}
  is_leaf:
    type: Callable[[type], bool] | None
    text: "Tells from a value's class whether it is a leaf. It is [[default_is_leaf]] if left out."
  sort: {type: bool, text: Whether to sort by key.}
returns: {type: "Iterable[tuple[NestedKey, Any]]", text: The pairs.}
see: [TensorDictBase.keys, TensorDictBase.values]
given: |
  td = make({"pos": count(2), "arm": {"side": "left" if has("holds-objects") else ones(2), "angle": ones(2, 3)}}, [2])
clauses:
  top-level:
    text: By default there is one pair for each top-level key, and a nested tensordict is one value.
    check: |
      >>> sorted((key, list(value.shape)) for key, value in td.items())
      [('arm', [2]), ('pos', [2])]
  as-keys:
    text: "`include_nested`, `leaves_only` and `is_leaf` choose the same keys as in [[TensorDictBase.keys]]."
    check: |
      >>> for options in ((True, False), (False, True), (True, True), (True, True, tensordict.is_leaf_nontensor)):
      ...     print([key for key, _ in td.items(*options, sort=True)])
      ['arm', ('arm', 'angle'), ('arm', 'side'), 'pos']
      ['pos']
      [('arm', 'angle'), 'pos']
      [('arm', 'angle'), ('arm', 'side'), 'pos']
  nested-order:
    text: Unless they are sorted, a nested tensordict comes before its entries.
    kinds: [dense]
    check: |
      >>> [key for key, _ in td.items(include_nested=True)]
      ['pos', 'arm', ('arm', 'side'), ('arm', 'angle')]
  shares:
    text: The values are the stored entries. Non-tensor data stays in its wrapper.
    needs: [stable-leaves]
    check: |
      >>> found = dict(td.items(True, leaves_only=True, is_leaf=tensordict.is_leaf_nontensor))
      >>> found["pos"] is td.get("pos"), type(found["arm", "side"]).__name__
      (True, 'NonTensorData')
  aftermath:
    text: A nested `TensorDict` comes with its names, device and lock, and with its own leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: dict(td.items())["arm"])
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  sorted-nested:
    text: With `sort=True` too, a nested `TensorDict` comes as it is.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td = marked()
      >>> arm = dict(td.items(sort=True))["arm"]
      >>> arm is td["arm"], arm.names, arm.device, arm.is_locked
      (True, ['env', 'time'], device(type='cpu'), True)
samples:
  top: {call: dict(td.items()), effect: reads}
  leaves: {call: "dict(td.items(True, True))", effect: reads, needs: [only-tensors]}
  all-leaves: {call: "dict(td.items(True, True, is_leaf=tensordict.is_leaf_nontensor))", effect: reads}
examples:
  shapes:
    text: The shape of every tensor.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=torch.zeros(8), next={"pixels": torch.zeros(8, 3, 4, 4)})
      >>> {key: tuple(leaf.shape) for key, leaf in step.items(True, True)}
      {'action': (8,), ('next', 'pixels'): (8, 3, 4, 4)}
  one-level:
    text: By default a nested tensordict is one value.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=1, next={"reward": 0.5})
      >>> for key, value in step.items():
      ...     print(key, type(value).__name__)
      action Tensor
      next TensorDict
---
name: TensorDictBase.values
summary: Iterate over the values.
usage: >-
  Use `values(True, True)` to hand every tensor to something that takes a flat list, such as an optimizer or
  `clip_grad_norm_`. Without the arguments you get the top level, with nested tensordicts whole. Use
  [[TensorDictBase.items]] if you also need the keys.
signature: (include_nested=False, leaves_only=False, is_leaf=None, *, sort=False)
params:
  include_nested: {type: bool, text: Whether to go into nested tensordicts.}
  leaves_only: {type: bool, text: Whether to list only the leaves.}
  is_leaf:
    type: Callable[[type], bool] | None
    text: "Tells from a value's class whether it is a leaf. It is [[default_is_leaf]] if left out."
  sort: {type: bool, text: Whether to sort by key.}
returns: {type: "Iterable[Any]", text: The entries.}
see: [TensorDictBase.items]
given: |
  td = make({"pos": count(2), "arm": {"side": "left" if has("holds-objects") else ones(2), "angle": ones(2, 3)}}, [2])
clauses:
  as-items:
    text: The values are those of [[TensorDictBase.items]] for the same arguments, in the same order.
    check: |
      >>> for options in ((), (True,), (False, True), (True, True), (True, True, tensordict.is_leaf_nontensor)):
      ...     described = [(type(value), value.shape) for value in td.values(*options)]
      ...     print(len(described), described == [(type(value), value.shape) for _, value in td.items(*options)])
      2 True
      4 True
      1 True
      2 True
      3 True
  sort:
    text: With `sort=True` they come in the order of their keys.
    check: |
      >>> [leaf.ndim for leaf in td.values(include_nested=True, leaves_only=True, is_leaf=None, sort=True)]
      [2, 1]
  stops-early:
    text: A nested lazy stack is listed before any error about leaves that it cannot join.
    kinds: [dense]
    profile: downstream
    given: |
      td = make({"agents": tensordict.lazy_stack([TensorDict(obs=zeros(3)), TensorDict(obs=zeros(4))])}, [2])
    check: |
      >>> values = iter(td.values(True))
      >>> type(next(values)).__name__
      'LazyStackedTensorDict'
      >>> next(values)
      Traceback (most recent call last):
      RuntimeError: ...
  shares:
    text: The values are the stored entries.
    needs: [stable-leaves]
    check: |
      >>> [leaf is td.get("pos") for leaf in td.values(leaves_only=True)]
      [True]
  aftermath:
    text: A nested `TensorDict` comes with its names, device and lock, and with its own leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: list(td.values())[1])
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  sorted-nested:
    text: With `sort=True` too, a nested `TensorDict` comes as it is.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td = marked()
      >>> arm = list(td.values(sort=True))[0]
      >>> arm is td["arm"], arm.names, arm.device, arm.is_locked
      (True, ['env', 'time'], device(type='cpu'), True)
samples:
  paired: {call: "dict(zip(td.keys(True, True), td.values(True, True)))", effect: reads, needs: [only-tensors]}
  sorted: {call: "list(td.values(True, True, sort=True))", effect: reads, needs: [only-tensors]}
examples:
  count:
    text: Count the numbers in a set of weights.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> weights = TensorDict(scale=1.0, head={"weight": torch.zeros(2, 4), "bias": torch.zeros(2)})
      >>> sum(leaf.numel() for leaf in weights.values(True, True))
      11
  to-an-optimizer:
    text: Train the tensors of a tensordict.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> params = TensorDict(head={"weight": 1.0, "bias": 0.0}).requires_grad_()
      >>> optimizer = torch.optim.SGD(params.values(include_nested=True, leaves_only=True), lr=0.25)
      >>> (params["head", "weight"] * 2 + params["head", "bias"]).backward()
      >>> optimizer.step()
      >>> params.detach().to_dict()
      {'head': {'weight': tensor(0.5000), 'bias': tensor(-0.2500)}}
---
name: TensorDictBase.sorted_keys
type: property
summary: The top-level keys, in a sorted list.
returns: {type: "list[str]", text: The keys.}
see: [TensorDictBase.keys]
given: |
  td = make({"pos": count(2), "arm": {"side": "left" if has("holds-objects") else ones(2), "angle": ones(2, 3)}}, [2])
clauses:
  sorted:
    text: The keys are sorted as strings, and nested keys are left out.
    check: |
      >>> td.sorted_keys
      ['arm', 'pos']
  current:
    text: The list reflects a change that was made between two locks.
    needs: [free-keys]
    check: |
      >>> td.lock_().sorted_keys
      ['arm', 'pos']
      >>> td.unlock_().set("done", ones(2)).lock_().sorted_keys
      ['arm', 'done', 'pos']
samples:
  read: {call: tuple(td.sorted_keys), effect: reads, light: yes}
examples:
  columns:
    text: Columns in a fixed order.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(reward=1.0, action=0, done=False).sorted_keys
      ['action', 'done', 'reward']
---
name: TensorDictBase.__contains__
summary: Return whether there is an entry under a key, as in `key in td`.
usage: >-
  Write `key in td` to test for an entry at any depth. It is safer than `key in td.keys()`, which by default looks
  only at the top level. If you go on to read the entry, [[TensorDictBase.get]] with a default does both in one
  step.
signature: (key, /)
params:
  key: {type: NestedKey, text: The key to look for.}
returns: {type: bool, text: The answer.}
see: [TensorDictBase.keys]
needs: [key-indexing]
given: |
  td = make({"pos": count(2), "arm": {"side": "left" if has("holds-objects") else ones(2), "angle": ones(2, 3)}}, [2])
clauses:
  present:
    text: Tensors, nested tensordicts and non-tensor data are all found, at any depth.
    check: |
      >>> "pos" in td, "arm" in td, ("arm", "angle") in td, ("arm", ("side",)) in td
      (True, True, True, True)
  absent:
    text: A missing key is not found, nor one that leads through a tensor.
    check: |
      >>> "angle" in td, ("leg", "angle") in td, ("pos", "x") in td
      (False, False, False)
raises:
  not-a-key:
    type: RuntimeError
    when: The left side is not a key.
    call: 0 in td
    control: '"0" in td'
samples:
  keys: {call: 'key in td, inner_key in td, ("agent", "missing") in td', effect: reads}
examples:
  nested:
    text: Look for a nested entry.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(next={"reward": 1.0})
      >>> ("next", "reward") in step, "reward" in step
      (True, False)
