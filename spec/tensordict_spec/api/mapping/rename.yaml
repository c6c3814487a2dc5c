name: TensorDictBase.rename_key_
summary: Move an entry to another key, and return the tensordict.
usage: >-
  Use it when a model expects an entry under another name, or at another depth. The tensor is not copied. An entry
  that already has the new name is replaced without notice, unless you pass `safe=True`. The similar name
  [[TensorDictBase.rename]] is for the names of batch dimensions.
signature: (old_key, new_key, safe=False)
params:
  old_key: {type: NestedKey, text: Where the entry is.}
  new_key: {type: NestedKey, text: Where it goes.}
  safe: {type: bool, text: Whether to refuse to overwrite an entry.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.rename_keys]
needs: [free-keys]
given: |
  td = make({"pos": count(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  moves:
    text: The entry may move up or down, and missing tensordicts are created. One that it leaves empty stays.
    check: |
      >>> td.rename_key_(("arm", "angle"), ("leg", "knee")) is td, plain(td)
      (True, {'arm': {}, 'leg': {'knee': [1.0, 1.0]}, 'pos': [0.0, 1.0]})
  shares:
    text: The entry is not copied.
    needs: [stable-leaves]
    check: |
      >>> shares(td.get("pos"), td.rename_key_("pos", "place").get("place"))
      True
  overwrites:
    text: An entry under `new_key` is replaced.
    check: |
      >>> plain(td.rename_key_("pos", ("arm", "angle")))
      {'arm': {'angle': [0.0, 1.0]}}
  inside-itself:
    text: "`new_key` may lie inside `old_key`, even with `safe=True`."
    check: |
      >>> shapes(td.rename_key_("arm", ("arm", "angle"), safe=True).rename_key_("pos", ("pos", "x")))
      {'arm': {'angle': {'angle': [2]}}, 'pos': {'x': [2]}}
  over-parent:
    text: An entry may take the place of the tensordict that holds it.
    check: |
      >>> plain(td.rename_key_(("arm", "angle"), "arm"))
      {'arm': [1.0, 1.0], 'pos': [0.0, 1.0]}
  same:
    text: Two spellings of one key change nothing.
    check: |
      >>> td.rename_key_("pos", ("pos",)).get("pos")
      tensor([0., 1.])
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.rename_key_("reward", "gain"), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  missing:
    type: KeyError
    when: "`old_key` is missing."
    call: td.rename_key_("speed", "pace")
    control: td.rename_key_("pos", "pace")
  empty:
    type: KeyError
    when: "`new_key` is the empty tuple."
    call: td.rename_key_("pos", ())
    control: td.rename_key_("pos", ("place",))
  exists:
    type: KeyError
    when: "`new_key` exists, and `safe=True`."
    call: td.rename_key_("pos", ("arm", "angle"), safe=True)
    control: td.rename_key_("pos", ("arm", "speed"), safe=True)
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: td.lock_().rename_key_("pos", "place")
    control: td.rename_key_("pos", "place")
  batch-size:
    type: RuntimeError
    when: The entry does not fit the longer batch size of the tensordict that it would move into. It stays where it was.
    profile: hardened
    given: |
      td = make({"pos": zeros(2), "grid": zeros(2, 3), "arm": dense({"angle": ones(2, 3)}, [2, 3])}, [2])
    call: td.rename_key_("pos", ("arm", "pos"))
    control: td.rename_key_("grid", ("arm", "pos"))
    after: |
      >>> shapes(td)
      {'arm': {'angle': [2, 3]}, 'grid': [2, 3], 'pos': [2]}
  locked-origin:
    type: RuntimeError
    when: The entry is inside a locked nested tensordict. The new key is not written.
    profile: hardened
    call: td.get("arm").lock_(), td.rename_key_(("arm", "angle"), "angle")
    control: td.rename_key_(("arm", "angle"), "angle")
    after: |
      >>> sorted(td.keys())
      ['arm', 'pos']
samples:
  leaf: {call: 'td.rename_key_(key, "new")', effect: changes}
  inward: {call: 'td.rename_key_(key, ("agent", "new"))', effect: changes, needs: [free-inner-keys]}
  outward: {call: 'td.rename_key_(inner_key, "new", safe=True)', effect: changes, needs: [free-inner-keys]}
  node: {call: 'td.rename_key_("agent", ("new", "deep"))', effect: changes}
  below-itself: {call: 'td.rename_key_("agent", ("agent", "deep"))', effect: changes}
  to-itself: {call: "td.rename_key_(key, key)", effect: changes}
  over-parent: {call: 'td.rename_key_(inner_key, "agent")', effect: changes, light: yes, needs: [free-inner-keys]}
  over-leaf: {call: 'td.rename_key_(key, "obs")', effect: changes, light: yes}
examples:
  into-a-group:
    text: Move an entry into a nested tensordict, which is created on the way.
    draw: {keys: sample}
    code: |
      >>> from tensordict import TensorDict
      >>> sample = TensorDict(img=[0.5], label=3)
      >>> _ = sample.rename_key_("img", ("camera", "left"))
      >>> sample["camera", "left"]
      tensor([0.5000])
  next-step:
    text: The next observation becomes the current one.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=0, next={"obs": 1})
      >>> step.rename_key_(("next", "obs"), "obs").to_dict()
      {'obs': tensor(1), 'next': {}}
  refuse-to-replace:
    text: "`safe=True` protects an entry that has the new name."
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=0, next_obs=1)
      >>> step.rename_key_("next_obs", "obs", safe=True)
      Traceback (most recent call last):
      KeyError: "The key 'obs' exists already."
---
name: TensorDictBase.rename_keys
summary: Return a tensordict in which several entries have moved to other keys at once.
signature: (mapping, *, strict=True)
params:
  mapping: {type: "Mapping[NestedKey, NestedKey]", text: The new key for each old one.}
  strict: {type: bool, text: Whether a missing old key is an error.}
returns: {type: Self, text: A new tensordict.}
see: [TensorDictBase.rename_key_]
needs: [selects-keys]
given: |
  td = make({"pos": count(2), "arm": {"angle": ones(2), "speed": zeros(2)}}, [2], names=["env"], device="cpu")
clauses:
  at-once:
    text: All entries are read before any is written, so keys can be swapped. The tensordict is not changed.
    needs: [cpu]
    check: |
      >>> plain(td.rename_keys({"pos": ("arm", "angle"), ("arm", "angle"): "pos"}))
      {'arm': {'angle': [0.0, 1.0], 'speed': [0.0, 0.0]}, 'pos': [1.0, 1.0]}
      >>> td.get("pos")
      tensor([0., 1.])
  chain:
    text: An entry may take a key that another one leaves, and a nested tensordict moves whole.
    needs: [free-keys, cpu]
    check: |
      >>> shapes(td.rename_keys({"pos": "arm", "arm": ("body", "arm")}))
      {'arm': [2], 'body': {'arm': {'angle': [2], 'speed': [2]}}}
  emptied:
    text: A nested tensordict that loses its last entry is removed. One that was empty before stays.
    needs: [free-keys, cpu]
    check: |
      >>> sorted(td.create_nested("spare").rename_keys({("arm", "angle"): "a", ("arm", "speed"): "s"}).keys())
      ['a', 'pos', 's', 'spare']
  shares:
    text: The leaves are shared, non-tensor data too. The nested tensordicts are new.
    kinds: [dense]
    needs: [cpu]
    check: |
      >>> moved = td.set("task", "reach").rename_keys({"pos": "place"})
      >>> moved["place"] is td["pos"], moved.get("task") is td.get("task"), moved["arm"] is td["arm"]
      (True, True, False)
  metadata:
    text: The result has the same batch size, names and device, and is not locked.
    needs: [cpu]
    check: |
      >>> moved = td.lock_().rename_keys({("arm", "angle"): ("arm", "bend")})
      >>> batch(moved), moved.names, moved.device, moved.is_locked
      ([2], ['env'], device(type='cpu'), False)
  class:
    text: The result has the same class, but a `TensorDictParams` gives a `TensorDict`.
    needs: [copies-in-kind, cpu]
    check: |
      >>> type(td.rename_keys({("arm", "angle"): ("arm", "bend")})) is (TensorDict if kind == "params" else type(td))
      True
  lazy-members:
    text: A lazy stack renames in each member, and keeps a nested tensordict in which any member has more.
    kinds: [lazy]
    needs: [cpu]
    check: |
      >>> td[0]["arm", "tool"] = ones(4)
      >>> moved = td.rename_keys({("arm", "angle"): "a", ("arm", "speed"): "s"})
      >>> shapes(moved[0]["arm"]), shapes(moved[1]["arm"])
      ({'tool': [4]}, {})
  lenient:
    text: With `strict=False` a missing old key is passed over.
    needs: [cpu]
    check: |
      >>> assert_same(td.rename_keys({("arm", "torque"): ("arm", "force")}, strict=False), td)
raises:
  missing:
    type: KeyError
    when: An old key is missing, and `strict` is true.
    needs: [cpu]
    call: 'td.rename_keys({("arm", "torque"): ("arm", "force")})'
    control: 'td.rename_keys({("arm", "speed"): ("arm", "force")})'
  empty:
    type: KeyError
    when: A key is the empty tuple.
    needs: [cpu]
    call: 'td.rename_keys({"pos": ()})'
    control: 'td.rename_keys({"pos": ("pos",)})'
  same-destination:
    type: ValueError
    when: Two entries would get the same key.
    needs: [cpu]
    call: 'td.rename_keys({("arm", "angle"): ("arm", "x"), ("arm", "speed"): ("arm", "x")})'
    control: 'td.rename_keys({("arm", "angle"): ("arm", "x"), ("arm", "speed"): ("arm", "y")})'
  nested-destinations:
    type: ValueError
    when: One new key lies inside another.
    needs: [cpu]
    call: 'td.rename_keys({("arm", "angle"): ("arm", "x"), ("arm", "speed"): ("arm", "x", "y")})'
    control: 'td.rename_keys({("arm", "angle"): ("arm", "x"), ("arm", "speed"): ("arm", "z", "y")})'
  nested-sources:
    type: ValueError
    when: One old key lies inside another.
    needs: [free-keys, cpu]
    call: 'td.rename_keys({"arm": "leg", ("arm", "speed"): "speed"})'
    control: 'td.rename_keys({"arm": "leg", "pos": "speed"})'
  occupied:
    type: ValueError
    when: A new key belongs to an entry that does not move.
    needs: [cpu]
    call: 'td.rename_keys({("arm", "angle"): "pos"})'
    control: 'td.rename_keys({("arm", "angle"): "pos", "pos": ("arm", "angle")})'
  no-field:
    type: AttributeError
    when: A new key is not a field of the tensorclass.
    kinds: [tensorclass]
    needs: [cpu]
    call: 'td.rename_keys({"pos": "place"})'
    control: 'td.rename_keys({"pos": ("arm", "place")})'
samples:
  swap: {call: 'td.rename_keys({"reward": "obs", "obs": "reward"})', effect: view, needs: [free-keys]}
  inner: {call: 'td.rename_keys({inner_key: "new"})', effect: view, needs: [free-keys, free-inner-keys]}
examples:
  dataset:
    text: Bring a data set's column names into the usual layout.
    code: |
      >>> from tensordict import TensorDict
      >>> row = TensorDict(s=0, s2=1, r=0.5)
      >>> row.rename_keys({"s": "obs", "s2": ("next", "obs"), "r": ("next", "reward")}).to_dict()
      {'obs': tensor(0), 'next': {'obs': tensor(1), 'reward': tensor(0.5000)}}
