name: TensorDictBase.select
summary: Return a tensordict that holds only the given keys.
usage: >-
  Use `select` to pass on only the entries that something needs, for instance before you save, send or stack. It
  copies no tensor, so it is cheap, and a write into a selected tensor shows in the original.
  [[TensorDictBase.exclude]] names what to drop instead, and [[TensorDictBase.split_keys]] returns both parts. To
  pick rows, index the tensordict.
signature: (*keys, inplace=False, strict=True, as_tensordict=False)
params:
  keys: {type: NestedKey, text: The keys to keep.}
  inplace: {type: bool, text: Whether to remove the other entries from this tensordict instead.}
  strict: {type: bool, text: Whether a missing key is an error.}
  as_tensordict: {type: bool, text: Whether a tensorclass gives a `TensorDict`.}
returns: {type: Self, text: The selection.}
see: [TensorDictBase.exclude, TensorDictBase.split_keys]
needs: [selects-keys]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2), "speed": count(2)}}, [2], names=["env"], device="cpu")
clauses:
  keeps:
    text: The key of a nested tensordict keeps all of it, and a nested key only that entry. The tensordict is not changed.
    needs: [cpu]
    check: |
      >>> sorted(td.select("arm").keys(True, True))
      [('arm', 'angle'), ('arm', 'speed')]
      >>> list(td.select(("arm", "speed")).keys(True, True)), len(td.keys(True, True))
      ([('arm', 'speed')], 3)
  deeper-wins:
    text: Given a nested tensordict and a key inside it, only that key is kept.
    needs: [cpu]
    check: |
      >>> plain(td.select("arm", ("arm", "speed")).get("arm"))
      {'speed': [0.0, 1.0]}
  order:
    text: A `TensorDict` result lists the keys in the order given.
    kinds: [dense]
    needs: [cpu]
    check: |
      >>> list(td.select("arm", "pos").keys()), list(td.select().keys())
      (['arm', 'pos'], [])
  shares:
    text: The tensors are shared.
    needs: [stable-leaves, cpu]
    check: |
      >>> td.select(("arm", "angle")).get(("arm", "angle")) is td.get(("arm", "angle"))
      True
  metadata:
    text: The result has the same batch size, names and device, and is not locked.
    needs: [cpu]
    check: |
      >>> part = td.lock_().select("pos")
      >>> batch(part), part.names, part.device, part.is_locked
      ([2], ['env'], device(type='cpu'), False)
  class:
    text: The result has the same class. The fields that a tensorclass loses are `None`.
    kinds: [dense, lazy, tensorclass]
    needs: [cpu]
    check: |
      >>> part = td.select("pos")
      >>> type(part) is type(td), part.get("arm")
      (True, None)
  as-tensordict:
    text: With `as_tensordict=True` a tensorclass gives a `TensorDict`. A lazy stack stays lazy.
    kinds: [dense, lazy, tensorclass]
    needs: [cpu]
    check: |
      >>> type(td.select("pos", as_tensordict=True)) is (TensorDict if kind == "tensorclass" else type(td))
      True
  lenient:
    text: With `strict=False` a missing key is passed over.
    needs: [cpu]
    check: |
      >>> list(td.select("pos", ("arm", "torque"), ("leg", "knee"), strict=False).keys(True, True))
      ['pos']
  inplace:
    text: With `inplace=True` the other entries are removed, and the result is the tensordict.
    needs: [free-keys, cpu]
    check: |
      >>> td.select(("arm", "angle"), inplace=True) is td, shapes(td)
      (True, {'arm': {'angle': [2]}})
raises:
  missing:
    type: KeyError
    when: A key is missing, and `strict` is true.
    needs: [cpu]
    call: td.select(("arm", "torque"))
    control: td.select(("arm", "torque"), strict=False)
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=True`.
    needs: [cpu]
    call: td.lock_().select("pos", inplace=True)
    control: td.lock_().select("pos")
  atomic:
    type: KeyError
    when: With `inplace=True`, one of the keys is missing. Nothing is removed.
    profile: hardened
    needs: [cpu]
    call: td.select(("arm", "angle"), ("pos", "x"), inplace=True)
    control: td.select(("arm", "angle"), "pos", inplace=True)
    after: |
      >>> len(td.keys(True, True))
      3
samples:
  two: {call: "td.select(inner_key, key)", effect: view, needs: [free-keys, free-inner-keys]}
  node-and-part: {call: 'td.select("agent", inner_key, "agent")', effect: view, needs: [free-keys]}
  lenient: {call: 'td.select(key, "missing", strict=False)', effect: view, needs: [free-keys]}
  none: {call: td.select(), effect: view, needs: [free-keys]}
  inplace: {call: "td.select(key, inner_key, inplace=True)", effect: changes, needs: [free-keys, free-inner-keys]}
  listed: {call: "td.select(*listed(key, inner_key))", effect: view, needs: [free-keys, free-inner-keys]}
  listed-inplace:
    call: "td.select(*listed(key, inner_key), inplace=True)"
    effect: changes
    needs: [free-keys, free-inner-keys]
  part-and-node: {call: 'td.select(inner_key, "agent")', effect: view, light: yes, needs: [free-keys]}
examples:
  some-entries:
    text: The result has fewer keys, and the same tensors.
    draw: {keys: [step, inputs], memory: [step, inputs]}
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=[0.5, 1.5], action=1, reward=2.0)
      >>> inputs = step.select("obs", "action")
      >>> list(inputs.keys()), inputs["obs"] is step["obs"]
      (['obs', 'action'], True)
  critic-input:
    text: Just what a critic needs.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=0.5, action=1, next={"obs": 0.7, "reward": 2.0})
      >>> step.select("obs", ("next", "reward")).to_dict()
      {'obs': tensor(0.5000), 'next': {'reward': tensor(2.)}}
  optional-keys:
    text: A missing key is an error, unless `strict=False`.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=0.5, action=1)
      >>> list(step.select("obs", "mask", strict=False).keys())
      ['obs']
  drop-the-rest:
    text: "`inplace=True` removes the other entries from the tensordict itself."
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=0.5, action=1)
      >>> _ = step.select("obs", inplace=True)
      >>> list(step.keys())
      ['obs']
---
name: TensorDictBase.exclude
summary: Return a tensordict that holds all but the given keys.
usage: >-
  Use `exclude` to leave out a few entries and keep whatever else there is. Missing keys are ignored, and no
  tensor is copied. Nested tensordicts that lose nothing are shared as well, so call [[TensorDictBase.copy]] on
  the result before you add keys to them. [[TensorDictBase.select]] names what to keep instead, and
  [[TensorDictBase.del_]] removes one entry from the tensordict itself.
signature: (*keys, inplace=False)
params:
  keys: {type: NestedKey, text: The keys to leave out.}
  inplace: {type: bool, text: Whether to remove them from this tensordict instead.}
returns: {type: Self, text: The remainder.}
see: [TensorDictBase.select, TensorDictBase.del_]
needs: [selects-keys]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2), "speed": count(2)}}, [2], names=["env"], device="cpu")
clauses:
  drops:
    text: The key of a nested tensordict drops all of it, and a nested key only that entry. The tensordict is not changed.
    needs: [cpu]
    check: |
      >>> list(td.exclude("arm").keys(True, True))
      ['pos']
      >>> list(td.exclude("pos", ("arm", "angle")).keys(True, True)), len(td.keys(True, True))
      ([('arm', 'speed')], 3)
  emptied:
    text: A nested tensordict stays when all its entries are left out.
    needs: [cpu]
    check: |
      >>> shapes(td.exclude(("arm", "angle"), ("arm", "speed")))
      {'arm': {}, 'pos': [2]}
  missing:
    text: A missing key is passed over.
    needs: [cpu]
    check: |
      >>> assert_same(td.exclude(("arm", "torque"), ("pos", "x")), td)
  shares:
    text: The tensors are shared.
    needs: [stable-leaves, cpu]
    check: |
      >>> td.exclude("arm").get("pos") is td.get("pos")
      True
  shares-branches:
    text: So is a nested tensordict that loses no entry. A key that is added to it later shows in both.
    kinds: [dense]
    needs: [cpu]
    check: |
      >>> whole, trimmed = td.exclude("pos"), td.exclude(("arm", "angle"))
      >>> td["arm", "torque"] = ones(2)
      >>> ("arm", "torque") in whole, ("arm", "torque") in trimmed
      (True, False)
  metadata:
    text: The result has the same batch size, names and device, and is not locked.
    needs: [cpu]
    check: |
      >>> part = td.lock_().exclude("arm")
      >>> batch(part), part.names, part.device, part.is_locked
      ([2], ['env'], device(type='cpu'), False)
  class:
    text: The result has the same class, but a `TensorDictParams` gives a `TensorDict`.
    kinds: [dense, lazy, tensorclass, params]
    needs: [cpu]
    check: |
      >>> type(td.exclude("arm")) is (TensorDict if kind == "params" else type(td))
      True
  inplace:
    text: With `inplace=True` the entries are removed, and the result is the tensordict.
    needs: [free-keys, cpu]
    check: |
      >>> td.exclude("pos", ("arm", "angle"), inplace=True) is td, shapes(td)
      (True, {'arm': {'speed': [2]}})
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.exclude("absent"))
      True
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=True` would remove an entry.
    needs: [cpu]
    call: td.lock_().exclude("pos", inplace=True)
    control: td.lock_().exclude("pos")
  atomic:
    type: RuntimeError
    when: With `inplace=True`, one of the keys is inside a locked nested tensordict. Nothing is removed.
    profile: hardened
    needs: [cpu]
    call: td.get("arm").lock_(), td.exclude("pos", ("arm", "angle"), inplace=True)
    control: td.get("arm").lock_(), td.exclude("pos", inplace=True)
    after: |
      >>> len(td.keys(True, True))
      3
samples:
  two: {call: "td.exclude(key, inner_key)", effect: view, needs: [free-keys, free-inner-keys]}
  node-and-part:
    call: 'td.exclude(inner_key, "agent", "missing", "agent")'
    effect: view
    needs: [free-keys, free-inner-keys]
  none: {call: td.exclude(), effect: view}
  inplace: {call: "td.exclude(key, inner_key, inplace=True)", effect: changes, needs: [free-keys, free-inner-keys]}
  listed: {call: "td.exclude(*listed(key, inner_key))", effect: view, needs: [free-keys, free-inner-keys]}
  listed-inplace:
    call: "td.exclude(*listed(key, inner_key), inplace=True)"
    effect: changes
    needs: [free-keys, free-inner-keys]
examples:
  all-but:
    text: The original keeps its entries.
    draw: {keys: [step, small]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(pixels=torch.zeros(8, 8), action=1, reward=2.0)
      >>> small = step.exclude("pixels", "depth")
      >>> list(small.keys()), "pixels" in step
      (['action', 'reward'], True)
  log:
    text: Leave the images out of a log.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(pixels=torch.zeros(8, 8), next={"pixels": torch.zeros(8, 8), "reward": 2.0})
      >>> step.exclude("pixels", ("next", "pixels")).to_dict()
      {'next': {'reward': tensor(2.)}}
  drop-for-good:
    text: "`inplace=True` removes them from the tensordict itself."
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(hidden=0.5, logits=0.1, action=1)
      >>> _ = step.exclude("hidden", "logits", inplace=True)
      >>> list(step.keys())
      ['action']
