name: keys
type: chapter
title: Keys
summary: A key is a string, or a tuple of strings that leads to a nested entry.
see: [NestedKey, unravel_key, TensorDictBase.keys]
given: |
  td = make({"pos": zeros(2), "arm": {"hand": {"grip": ones(2)}}}, [2])
clauses:
  nested:
    text: Each string of a tuple goes one level down.
    check: |
      >>> td.get(("arm", "hand", "grip")), td.get("arm").get("hand").get("grip")
      (tensor([1., 1.]), tensor([1., 1.]))
  unravelled:
    text: Tuples inside a key are flattened, and a tuple of one string means that string.
    check: |
      >>> td.get((("arm",), ("hand", ("grip",)))), td.get(("pos",))
      (tensor([1., 1.]), tensor([0., 0.]))
  any-string:
    text: Any string is a key. A dot or a slash in it has no meaning, and nor has the name of an attribute.
    check: |
      >>> td = TensorDict(batch_size=[2])
      >>> for key in ("a.b", "a/b", "", "batch_size", "ü"):
      ...     td[key] = ones(2)
      >>> list(td.keys(True)), batch(td)
      (['a.b', 'a/b', '', 'batch_size', 'ü'], [2])
    given: ""
  order:
    text: A `TensorDict` lists its keys in the order of their first writing.
    kinds: [dense]
    check: |
      >>> list(td.set("done", ones(2)).set("pos", ones(2)).keys())
      ['pos', 'arm', 'done']
  leaves:
    text: The leaves are the tensors. Non-tensor data counts only where `is_leaf` says so.
    given: |
      td = make({"pos": zeros(2), "arm": {"side": "left"}}, [2])
    check: |
      >>> list(td.keys(True, True))
      ['pos']
      >>> list(td.keys(True, True, is_leaf=tensordict.is_leaf_nontensor, sort=True))
      [('arm', 'side'), 'pos']
  shared-node:
    text: One tensordict may be nested under several keys. A write through one of them shows through all.
    given: ""
    check: |
      >>> arm = TensorDict(angle=0)
      >>> td = TensorDict(left=arm, right=arm)
      >>> td["left", "speed"] = 2
      >>> td["right", "speed"]
      tensor(2)
  deep:
    text: Entries can be nested 100 levels deep.
    profile: hardened
    given: |
      key = ("down",) * 100 + ("leaf",)
      td = make({key: ones(2)}, [2])
    check: |
      >>> td.depth, list(td.keys(True, True)) == [key]
      (100, True)
      >>> _ = td.lock_().unlock_().update(td.to_tensordict()).update_(td.to_dict())
      >>> td.select(key).get(key), td.exclude(key).is_empty()
      (tensor([1., 1.]), True)
      >>> td.to_tensordict().flatten_keys().unflatten_keys().get(key)
      tensor([1., 1.])
raises:
  not-a-key:
    type: KeyError
    when: A key holds something other than strings.
    call: td.get(("arm", 0))
    control: td.get(("arm", "hand"))
  empty:
    type: KeyError
    when: A key is the empty tuple.
    call: td.get(())
    control: td.get(("pos",))
  cycle:
    type: ValueError
    when: A write would put a tensordict inside itself, at any depth.
    profile: hardened
    kinds: [dense, typed, params, tensorclass]
    call: td.get(("arm", "hand")).set("owner", td)
    control: td.get(("arm", "hand")).set("owner", td.clone())
    mentions: [owner]
    after: |
      >>> shapes(td)
      {'arm': {'hand': {'grip': [2]}}, 'pos': [2]}
  cycle-in-dict:
    type: ValueError
    when: A dict that is written holds itself.
    profile: hardened
    given: |
      loop = {}
      loop["again"] = loop
    call: TensorDict(loop)
    control: 'TensorDict({"again": {}})'
  cycle-in-list:
    type: ValueError
    when: A list that is written holds itself.
    profile: hardened
    given: |
      loop = []
      loop.append(loop)
    call: TensorDict(steps=loop)
    control: TensorDict(steps=[[]])
  too-deep:
    type: ValueError
    when: A write would nest more than 128 levels below the tensordict on which it is made.
    profile: hardened
    call: td.set(("arm",) + ("down",) * 129, ones(2))
    control: td.set(("arm",) + ("down",) * 128, ones(2))
    mentions: ["128"]
    after: |
      >>> td.depth
      2
  wrapped-too-often:
    type: ValueError
    when: The same limit is passed by wrapping one tensordict in another.
    profile: hardened
    given: |
      def wrap(times):
          td = TensorDict(leaf=0)
          for _ in range(times):
              td = TensorDict(down=td)
    call: wrap(129)
    control: wrap(128)
    mentions: ["128"]
examples:
  spellings:
    text: Three ways to reach one entry.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict({("agents", "scout", "fuel"): 7})
      >>> scout = ("agents", "scout")
      >>> td["agents"]["scout"]["fuel"], td["agents", "scout", "fuel"], td[scout, "fuel"]
      (tensor(7), tensor(7), tensor(7))
---
name: NestedKey
type: class
summary: The type of a key, for annotations and `isinstance`.
usage: >-
  Use it to annotate an argument that names an entry, such as a module's `reward_key`. Callers can then pass
  `"reward"` or `("next", "reward")`. To compare such keys, pass them through [[unravel_key]] first.
imports: [tensordict.utils.NestedKey, tensordict.tensordict.NestedKey]
see: [keys, unravel_key]
clauses:
  accepts:
    text: A string is an instance, and so is a tuple of one or more keys.
    check: |
      >>> [isinstance(key, tensordict.NestedKey) for key in ("obs", ("obs",), ("next", ("obs",)))]
      [True, True, True]
  refuses:
    text: Nothing else is.
    check: |
      >>> [isinstance(key, tensordict.NestedKey) for key in ((), ("obs", 0), ("obs", ()), ["obs"], None)]
      [False, False, False, False, False]
  annotations:
    text: It combines with other types in an annotation.
    check: |
      >>> import typing
      >>> typing.get_args(tensordict.NestedKey | None)[-1]
      <class 'NoneType'>
examples:
  one-or-many:
    text: Accept one key or a list of keys.
    code: |
      >>> from tensordict import NestedKey
      >>> def as_list(keys):
      ...     return [keys] if isinstance(keys, NestedKey) else keys
      >>> as_list(("next", "obs")), as_list(["next", "obs"])
      ([('next', 'obs')], ['next', 'obs'])
---
name: KEY_SEPARATOR
type: value
summary: The string that joins the parts of a nested key by default.
imports: [tensordict.utils.KEY_SEPARATOR]
see: [TensorDictBase.flatten_keys]
clauses:
  dot:
    text: It is a dot.
    check: |
      >>> tensordict.KEY_SEPARATOR
      '.'
