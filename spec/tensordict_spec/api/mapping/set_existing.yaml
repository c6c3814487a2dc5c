name: TensorDictBase.set_
summary: Copy a value into an existing entry, and return the tensordict.
usage: >-
  Use `set_` to refill a tensor that must stay where it is: one in shared memory or in a file, or one that other
  code holds. It copies the values in, so the entry keeps its shape and dtype, and a lock does not stop it.
  [[TensorDictBase.set]] would put a different tensor under the key. To write only some rows, use
  [[TensorDictBase.set_at_]], and for several entries, [[TensorDictBase.update_]].
signature: (key, item, *, non_blocking=False)
params:
  key: {type: NestedKey, text: The entry to fill.}
  item: {type: Any, text: The value to copy.}
  non_blocking: {type: bool, text: Whether a copy between devices may still be running on return.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.set, TensorDictBase.update_, in-place]
given: |
  td = make({"pos": zeros(2, 2), "arm": {"angle": ones(2), "speed": ones(2)}}, [2])
clauses:
  copies:
    text: The entry takes the values and keeps its dtype. The result is the tensordict.
    check: |
      >>> td.set_(("arm", "angle"), tensor([4, 5])) is td
      True
      >>> td.get(("arm", "angle"))
      tensor([4., 5.])
  storage:
    text: The entry stays the same tensor, and shares nothing with `item`.
    needs: [stable-leaves]
    check: |
      >>> held, item = td.get("pos"), ones(2, 2)
      >>> td.set_("pos", item).get("pos") is held, held.sum(), shares(held, item)
      (True, tensor(4.), False)
  broadcasts:
    text: Past the batch dimensions, the value is broadcast to the entry's shape.
    check: |
      >>> td.set_("pos", tensor([[1.0], [2.0]])).get("pos").tolist()
      [[1.0, 1.0], [2.0, 2.0]]
  nested:
    text: A tensordict or a dict is copied leaf by leaf into a nested tensordict, whose other entries stay.
    check: |
      >>> plain(td.set_("arm", dense({"angle": count(2)}, [2])).get("arm"))
      {'angle': [0.0, 1.0], 'speed': [1.0, 1.0]}
  non-tensor:
    text: Non-tensor data takes the new object.
    given: ""
    check: |
      >>> TensorDict(task="reach", lock=True).set_("task", "push")["task"]
      'push'
  locked:
    text: It works on a locked tensordict. `non_blocking` does not change the values.
    check: |
      >>> td.lock_().set_("pos", ones(2, 2), non_blocking=True).get("pos").sum()
      tensor(4.)
  missing-parent:
    text: If a tensordict along a nested key is missing, it is created along with the entry.
    kinds: [dense, lazy, tensorclass]
    check: |
      >>> td.set_(("arm", "hand", "grip"), count(2)).get(("arm", "hand", "grip"))
      tensor([0., 1.])
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.set_("step", zeros(2, 3)))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  overlap:
    text: The value may share memory with the entry. It is read before anything is written.
    profile: hardened
    check: |
      >>> held = td.set_("pos", count(2, 2)).get("pos")
      >>> td.set_("pos", held.t()).get("pos").tolist()
      [[0.0, 2.0], [1.0, 3.0]]
raises:
  missing:
    type: KeyError
    when: The last part of the key is missing.
    call: td.set_(("arm", "torque"), ones(2))
    control: td.set_(("arm", "angle"), ones(2))
  locked-missing-parent:
    type: KeyError
    when: A tensordict along the key is missing, and this one is locked.
    call: td.lock_().set_(("arm", "hand", "grip"), ones(2))
    control: td.lock_().set_(("arm", "angle"), ones(2))
  params-missing-parent:
    type: KeyError
    when: A tensordict along the key is missing from a `TensorDictParams`.
    kinds: [params]
    call: td.set_(("leg", "knee"), ones(2))
    control: td.set_(("arm", "angle"), ones(2))
  batch-size:
    type: RuntimeError
    when: The shape of the value does not start with the batch size, even if it would broadcast.
    call: td.set_("pos", ones(1, 2))
    control: td.set_("pos", ones(2, 1))
  shape:
    type: [ValueError, RuntimeError]
    when: The value does not broadcast to the entry's shape.
    call: td.set_("pos", ones(2, 3))
    control: td.set_("pos", ones(2, 2))
  partly-fits:
    type: RuntimeError
    when: One leaf of a nested value does not fit. None of the others is written.
    profile: hardened
    call: 'td.set_("arm", {"angle": zeros(2), "speed": zeros(2, 3)})'
    control: 'td.set_("arm", {"angle": zeros(2), "speed": zeros(2)})'
    mentions: [speed]
    after: |
      >>> td.get(("arm", "angle"))
      tensor([1., 1.])
warns:
  creates-parent:
    type: FutureWarning
    when: A missing tensordict is created. From 0.17 this is to be a `KeyError`.
    kinds: [dense, lazy, tensorclass]
    call: td.set_(("arm", "hand", "grip"), ones(2))
    control: td.set_(("arm", "angle"), ones(2))
samples:
  leaf: {call: "td.set_(key, other.get(key))", effect: writes}
  node: {call: 'td.set_("agent", other.get("agent"))', effect: writes}
  through-row:
    call: |
      td[row].set_(key, other[0].get(key))
      None
    effect: writes
    needs: [shared-slices]
  array: {call: 'td.set_("obs", passed(other.get("obs")))', effect: writes}
examples:
  buffer:
    text: Refill a buffer that other code also holds.
    draw: {memory: [buffer, td]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> buffer = torch.zeros(3)
      >>> td = TensorDict(reward=buffer, batch_size=[3])
      >>> _ = td.set_("reward", torch.tensor([1, 0, 2]))
      >>> buffer
      tensor([1., 0., 2.])
  needs-the-entry:
    text: The entry must exist, so a misspelt key is an error.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> td = TensorDict(reward=torch.zeros(3), batch_size=[3])
      >>> td.set_("rewrad", torch.ones(3))
      Traceback (most recent call last):
      KeyError: 'key "rewrad" not found ...
---
name: TensorDictBase.setdefault
summary: Return the value under a key, after storing a default there if there is none.
usage: >-
  Use it to fill in an entry that the caller may have left out, such as a mask or a first hidden state.
  [[TensorDictBase.get]] with a default returns the same value, but does not store it.
signature: (key, default, inplace=False)
params:
  key: {type: NestedKey, text: The key to read.}
  default: {type: Any, text: What to store if the key is missing.}
  inplace: {type: bool, text: "Goes to [[TensorDictBase.set]]."}
returns: {type: Any, text: "The entry, as [[TensorDictBase.get]] gives it."}
see: [TensorDictBase.get, TensorDictBase.set]
given: |
  td = make({"arm": {"angle": ones(2)}}, [2])
clauses:
  missing:
    text: For a missing key, `default` is converted, stored and returned.
    check: |
      >>> td.setdefault(("arm", "speed"), np.array([4, 5])), td.get(("arm", "speed"))
      (tensor([4, 5]), tensor([4, 5]))
  present:
    text: An existing entry is returned unchanged, even with `inplace=True` or under a lock.
    check: |
      >>> td.lock_().setdefault(("arm", "angle"), zeros(2), inplace=True)
      tensor([1., 1.])
  non-tensor:
    text: Non-tensor data comes back in its wrapper.
    given: ""
    check: |
      >>> type(TensorDict().setdefault("task", "reach")).__name__
      'NonTensorData'
  same-tensor:
    text: Under a new key, a `TensorDict` stores the tensor itself, not a copy.
    kinds: [dense]
    given: ""
    check: |
      >>> pos, td = zeros(2), dense({}, [2])
      >>> _ = td.setdefault("pos", pos)
      >>> td["pos"] is pos
      True
raises:
  locked:
    type: RuntimeError
    when: The key is missing, and the tensordict is locked.
    call: td.lock_().setdefault(("arm", "speed"), ones(2))
    control: td.setdefault(("arm", "speed"), ones(2))
  batch-size:
    type: RuntimeError
    when: The key is missing, and the shape of `default` does not start with the batch size.
    call: td.setdefault(("arm", "speed"), ones(3))
    control: td.setdefault(("arm", "angle"), ones(3))
samples:
  present: {call: "td.setdefault(inner_key, other.get(key))", effect: changes}
  missing: {call: 'td.setdefault("new", other.get(key))', effect: changes, needs: [free-keys]}
examples:
  counter:
    text: Start a counter on first use.
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict()
      >>> for _ in range(3):
      ...     _ = stats.setdefault("episodes", 0).add_(1)
      >>> stats["episodes"]
      tensor(3)
  keeps-what-is-there:
    text: An entry that exists wins over the default.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(discount=0.5)
      >>> step.setdefault("discount", 1.0), step.setdefault("weight", 1.0)
      (tensor(0.5000), tensor(1.))
      >>> list(step.keys())
      ['discount', 'weight']
---
name: TensorDictBase.create_nested
summary: Put an empty nested tensordict under a key, and return the tensordict.
signature: (key)
params:
  key: {type: NestedKey, text: Where the empty tensordict goes.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.set, TensorDictBase.filter_empty_]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2], names=["env"], device="cpu")
clauses:
  creates:
    text: The new tensordict has its parent's batch size, names and device.
    check: |
      >>> td.create_nested(("arm", "hand")) is td
      True
      >>> hand = td.get(("arm", "hand"))
      >>> plain(hand), batch(hand), hand.names, hand.device
      ({}, [2], ['env'], device(type='cpu'))
  replaces:
    text: Whatever was under the key is replaced.
    check: |
      >>> plain(td.create_nested("arm").create_nested("pos"))
      {'arm': {}, 'pos': {}}
  stack-of-params:
    text: A lazy stack of `TensorDictParams` gets every level of the key in each member.
    standard_from: "0.16"
    given: |
      td = tensordict.lazy_stack([tensordict.nn.TensorDictParams(TensorDict(pos=ones(2))) for _ in range(2)])
    check: |
      >>> [shapes(member) for member in td.create_nested(("arm", "hand")).tensordicts]
      [{'arm': {'hand': {}}, 'pos': [2]}, {'arm': {'hand': {}}, 'pos': [2]}]
  keeps-path:
    text: An unlocked `TensorDict` along the key keeps its entries.
    check: |
      >>> shapes(td.create_nested(("arm", "hand", "finger")).get("arm"))
      {'angle': [2], 'hand': {'finger': {}}}
  replaces-path:
    text: Anything else along the key is replaced, such as a tensor, a lazy stack or a locked tensordict.
    given: |
      row = TensorDict(angle=0)
      td = TensorDict(pos=0, stack=tensordict.lazy_stack([row, row]), frozen=TensorDict(angle=0, lock=True))
    check: |
      >>> for key in ("pos", "stack", "frozen"):
      ...     print(plain(td.create_nested((key, "new"))[key]))
      {'new': {}}
      {'new': {}}
      {'new': {}}
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: td.lock_().create_nested(("arm", "hand"))
    control: td.create_nested(("arm", "hand"))
samples:
  deep: {call: 'td.create_nested(("new", "deep"))', effect: changes, needs: [free-keys]}
examples:
  groups:
    text: Lay out the groups first, and fill them later.
    code: |
      >>> from tensordict import TensorDict
      >>> log = TensorDict().create_nested(("loss", "train")).create_nested(("loss", "test"))
      >>> log["loss", "train"]["mse"] = 0.25
      >>> log.to_dict()
      {'loss': {'train': {'mse': tensor(0.2500)}, 'test': {}}}
