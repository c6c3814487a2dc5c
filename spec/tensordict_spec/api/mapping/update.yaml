name: TensorDictBase.update
summary: Store the entries of a mapping, merging nested ones, and return the tensordict.
signature: (input_dict_or_td=None, clone=False, inplace=False, *, non_blocking=False, keys_to_update=None, is_leaf=None, update_batch_size=False, ignore_lock=False, **kwargs)
description: |
  On upstream, a call that raises may already have stored some entries. On the reference it changes nothing.
usage: |
  Use `update` to merge a dict or another tensordict into this one. It adds new keys and replaces existing ones.
  Unlike `dict.update`, it merges nested tensordicts key by key, so their other entries stay. The tensors are
  shared with the source unless you pass `clone=True`.

  To copy values into the existing tensors, use [[TensorDictBase.update_]]. To leave this tensordict as it is and
  get a changed one, use [[TensorDictBase.replace]].
params:
  input_dict_or_td: {type: Mapping | TensorDictBase | None, text: The entries to store.}
  clone: {type: bool, text: Whether to store copies of the tensors.}
  inplace: {type: bool, text: Whether to copy into the entries that exist.}
  non_blocking: {type: bool, text: Whether a copy between devices may still be running on return.}
  keys_to_update: {type: "Sequence[NestedKey] | None", text: The only keys to store.}
  is_leaf:
    type: Callable[[type], bool] | None
    text: Tells from a value's class whether to store it whole instead of merging it.
  update_batch_size: {type: bool, text: Whether to take the batch size of the input.}
  ignore_lock:
    type: bool
    text: Does not lift a lock.
    deprecated: {version: 0.15.0, text: "Use `with td.unlock_():`."}
  kwargs: {type: Any, text: Further top-level entries.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.update_, TensorDictBase.replace, TensorDictBase.set, in-place]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": zeros(2)}}, [2])
  new = dense({"pos": tensor([1, 2]), "arm": {"angle": tensor([3, 4]), "speed": tensor([5, 6])}}, [2])
clauses:
  stores:
    text: Each entry of the input is stored as by [[TensorDictBase.set]]. The result is the tensordict.
    check: |
      >>> td.update(new) is td
      True
      >>> plain(td)
      {'arm': {'angle': [3, 4], 'speed': [5, 6]}, 'pos': [1, 2]}
  merges:
    text: A nested tensordict keeps the entries that the input lacks. A dict may be nested, or have nested keys.
    check: |
      >>> plain(td.update({"arm": {"speed": count(2)}, ("arm", "hand", "grip"): ones(2)}).get("arm"))
      {'angle': [0.0, 0.0], 'hand': {'grip': [1.0, 1.0]}, 'speed': [0.0, 1.0]}
  changes-sort:
    text: A tensor replaces a nested tensordict, and the other way round.
    kinds: [dense, lazy]
    check: |
      >>> shapes(td.update({"pos": {"x": ones(2)}, "arm": ones(2)}))
      {'arm': [2], 'pos': {'x': [2]}}
  keywords:
    text: Keyword arguments are entries too, and outrank those of the input, which is not changed.
    check: |
      >>> td.update(new, pos=tensor([8, 9])).get("pos"), new["pos"]
      (tensor([8, 9]), tensor([1, 2]))
      >>> td.update(pos=tensor([6, 7])).get("pos")
      tensor([6, 7])
  clone:
    text: The tensors are shared with the input, unless `clone=True`.
    needs: [stable-leaves]
    check: |
      >>> [shares(td.update(new, clone=flag).get(("arm", "angle")), new["arm", "angle"]) for flag in (False, True)]
      [True, False]
  inplace:
    text: With `inplace=True` the entries that exist take the values and keep their dtypes. New keys are added.
    check: |
      >>> plain(td.update(new, inplace=True, non_blocking=True))
      {'arm': {'angle': [3.0, 4.0], 'speed': [5, 6]}, 'pos': [1.0, 2.0]}
  inplace-locked:
    text: If no key is new, that works under a lock, and the entries keep their storage.
    needs: [stable-leaves]
    check: |
      >>> held = td.get("pos")
      >>> _ = td.lock_().update(new.select("pos"), inplace=True)
      >>> held
      tensor([1., 2.])
  keys-to-update:
    text: With `keys_to_update`, only those keys are stored. One that the input lacks is passed over.
    check: |
      >>> plain(td.update(new, keys_to_update=[("arm", "speed"), "absent"]))
      {'arm': {'angle': [0.0, 0.0], 'speed': [5, 6]}, 'pos': [0.0, 0.0]}
      >>> plain(td.update(new, keys_to_update=[])) == plain(td.update({}))
      True
  keys-under-new-entry:
    text: A listed key under an entry that the tensordict lacks is stored too.
    kinds: [dense]
    check: |
      >>> TensorDict(batch_size=[2]).update(new, keys_to_update=[("arm", "speed")])["arm", "speed"]
      tensor([5, 6])
  is-leaf:
    text: A nested tensordict whose class `is_leaf` accepts replaces the entry.
    kinds: [dense]
    check: |
      >>> plain(td.update(new.exclude(("arm", "angle")), is_leaf=lambda cls: True).get("arm"))
      {'speed': [5, 6]}
  batch-size-kept:
    text: The batch size stays if the input's is a prefix of it. Without `update_batch_size`, it also stays if it is a prefix of the input's.
    kinds: [dense]
    check: |
      >>> batch(td.update(TensorDict(pos=ones(2, 3), batch_size=[2, 3])))
      [2]
      >>> batch(td.update(TensorDict(pos=ones(2)), update_batch_size=True))
      [2]
  update-batch-size:
    text: With `update_batch_size=True` a batch size of other sizes is taken over.
    kinds: [dense, lazy]
    check: |
      >>> longer = make({"pos": count(3), "arm": {"angle": ones(3)}}, [3])
      >>> assert_same(td.update(longer, update_batch_size=True), longer)
  lazy-copies:
    text: A lazy stack then holds copies of the input's members.
    kinds: [lazy]
    check: |
      >>> longer = make({"pos": count(3), "arm": {"angle": ones(3)}}, [3])
      >>> td.update(longer, update_batch_size=True)[2] is longer[2]
      False
  lazy-extra:
    text: Without `update_batch_size`, a lazy stack either refuses a longer one or leaves out its extra members.
    kinds: [lazy]
    check: |
      >>> longer = make({"pos": count(3)}, [3])
      >>> try:
      ...     _ = td.update(longer)
      ... except RuntimeError:
      ...     _ = td.update(longer[:2])
      >>> td.get("pos")
      tensor([0., 1.])
  lazy-members:
    text: Between two lazy stacks each member is updated from its counterpart, whatever their keys and shapes.
    kinds: [lazy]
    check: |
      >>> _ = td.update(tensordict.lazy_stack([TensorDict(lidar=ones(4)), TensorDict(pos=ones(3))]))
      >>> shapes(td[0]), shapes(td[1])
      ({'arm': {'angle': []}, 'lidar': [4], 'pos': []}, {'arm': {'angle': []}, 'pos': [3]})
  listed-keys-of-a-stack:
    text: Nested entries that `keys_to_update` does not list keep their values, also when the input is a lazy stack.
    given: |
      td = dense({"arm": {"angle": zeros(2), "speed": zeros(2)}}, [2])
      rows = tensordict.lazy_stack([TensorDict(arm={"angle": 1.0, "speed": 1.0}) for _ in range(2)])
    check: |
      >>> plain(td.update(rows, keys_to_update=[("arm", "angle")]))
      {'arm': {'angle': [1.0, 1.0], 'speed': [0.0, 0.0]}}
  aftermath:
    text: With `inplace=True`, a locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.update(marked(), inplace=True))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  source-kept:
    text: The source is unchanged, also with `clone=True`.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> source = marked()
      >>> _ = TensorDict().update(source, clone=True)
      >>> assert_same(source, marked())
  whole-entry:
    text: A nested key in `keys_to_update` comes without the keys beside it, also where the tensordict lacks its parent.
    profile: hardened
    kinds: [dense]
    check: |
      >>> plain(TensorDict(batch_size=[2]).update(new, keys_to_update=[("arm", "speed")]))
      {'arm': {'speed': [5, 6]}}
  prefix-kept:
    text: With `update_batch_size=True` a batch size with further dimensions is taken over, provided that the entries which stay have them too.
    profile: hardened
    kinds: [dense]
    check: |
      >>> batch(TensorDict().update(new, update_batch_size=True)), batch(TensorDict(done=ones(2)).update(new, update_batch_size=True))
      ([2], [2])
      >>> TensorDict(done=ones(3)).update(new, update_batch_size=True)
      Traceback (most recent call last):
      RuntimeError: ...
  overlap:
    text: The input may hold members or nested tensordicts of this one. It is read before anything is stored.
    profile: hardened
    kinds: [dense, lazy]
    check: |
      >>> _ = td.update(new).set("leg", {"angle": tensor([7, 8])})
      >>> td.update(td[[1, 0]]).get("pos")
      tensor([2, 1])
      >>> _ = td.update({"arm": td.get("leg"), "leg": td.get("arm")})
      >>> td.get(("arm", "angle")), td.get(("leg", "angle"))
      (tensor([8, 7]), tensor([4, 3]))
  common-keys:
    text: A `TensorDict` takes from a lazy stack the keys that every member has. A lazy stack takes the others too.
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    check: |
      >>> list(dense({}, [2, 2]).update(team).keys()), "sonar" in team.empty().update(team)[0]
      (['energy'], True)
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked, and the call would add or replace an entry.
    call: td.lock_().update(new)
    control: td.update(new)
  lock-not-ignored:
    type: RuntimeError
    when: The same with `ignore_lock=True`.
    kinds: [dense]
    call: td.lock_().update(new, ignore_lock=True)
    control: td.update(new, ignore_lock=True)
  shape:
    type: RuntimeError
    when: The shape of a value does not start with the batch size.
    call: 'td.update({"pos": ones(3)})'
    control: 'td.update({"pos": ones(2, 3)})'
  batch-size:
    type: RuntimeError
    when: Neither batch size is a prefix of the other, and `update_batch_size` is false.
    kinds: [dense]
    call: td.update(new.expand(3, 2))
    control: td.update(new.expand(3, 2), update_batch_size=True)
  resize-loses-keys:
    type: RuntimeError
    when: The batch size is to change, and the input lacks a key of the tensordict.
    kinds: [dense]
    call: td.update(new.expand(3, 2).exclude("pos"), update_batch_size=True)
    control: td.update(new.expand(3, 2), update_batch_size=True)
  resize-inplace:
    type: RuntimeError
    when: The batch size is to change, and `inplace=True`.
    kinds: [dense]
    call: td.update(new.expand(3, 2), update_batch_size=True, inplace=True)
    control: td.update(new, update_batch_size=True, inplace=True)
  resize-some-keys:
    type: RuntimeError
    when: The batch size is to change, and `keys_to_update` is given.
    kinds: [dense]
    call: td.update(new.expand(3, 2), update_batch_size=True, keys_to_update=["pos"])
    control: td.update(new, update_batch_size=True, keys_to_update=["pos"])
  not-a-key:
    type: RuntimeError
    when: An item of `keys_to_update` is not a key.
    kinds: [dense]
    call: td.update(new, keys_to_update=[None])
    control: td.update(new, keys_to_update=["pos"])
  atomic:
    type: RuntimeError
    when: A later entry is refused. The earlier ones are not written.
    profile: hardened
    call: 'td.update({"pos": ones(2), "arm": {"hand": {}, "angle": ones(2), "speed": ones(3)}})'
    control: 'td.update({"pos": ones(2), "arm": {"hand": {}, "angle": ones(2), "speed": ones(2)}})'
    mentions: [speed]
    after: |
      >>> plain(td)
      {'arm': {'angle': [0.0, 0.0]}, 'pos': [0.0, 0.0]}
  atomic-inplace:
    type: RuntimeError
    when: With `inplace=True`, a new key meets a lock. The entries that exist are not written either.
    profile: hardened
    call: td.lock_().update(new, inplace=True)
    control: td.update(new, inplace=True)
    after: |
      >>> plain(td)
      {'arm': {'angle': [0.0, 0.0]}, 'pos': [0.0, 0.0]}
  cycle:
    type: ValueError
    when: Two entries of the input would together close a cycle.
    profile: hardened
    given: |
      td = TensorDict(left={}, right={})
    call: 'td.update({("left", "peer"): td["right"], ("right", "peer"): td["left"]})'
    control: 'td.update({("left", "peer"): td["right"]})'
    after: |
      >>> plain(td)
      {'left': {}, 'right': {}}
  nested-batch-size:
    type: RuntimeError
    when: The batch size of a nested tensordict is to change to one that does not fit its parent.
    profile: hardened
    kinds: [dense]
    call: 'td.update({"arm": new["arm"].expand(3, 2)}, update_batch_size=True)'
    control: 'td.update({"arm": new["arm"]}, update_batch_size=True)'
    after: |
      >>> batch(td["arm"])
      [2]
  lazy-longer:
    type: RuntimeError
    when: A lazy stack gets a longer one, without `update_batch_size`. Nothing is stored.
    profile: hardened
    kinds: [lazy]
    call: 'td.update(make({"pos": ones(3)}, [3]))'
    control: 'td.update(make({"pos": ones(2)}, [2]))'
    after: |
      >>> td.get("pos")
      tensor([0., 0.])
  some-members:
    type: RuntimeError
    when: A `TensorDict` has an entry for which only some members of the given lazy stack have new values.
    profile: hardened
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    call: 'dense({"sonar": zeros(2, 2)}, [2, 2]).update(team)'
    control: 'dense({"energy": zeros(2, 2)}, [2, 2]).update(team)'
    mentions: [sonar]
warns:
  ignore-lock:
    type: DeprecationWarning
    when: "`ignore_lock=True` is passed."
    kinds: [dense]
    call: td.update(new, ignore_lock=True)
    control: td.update(new, ignore_lock=False)
samples:
  replace: {call: td.update(other), effect: changes}
  cloned: {call: "td.update(other, clone=True)", effect: changes}
  inplace: {call: "td.update(other, inplace=True)", effect: writes}
  dict:
    call: 'td.update({"agent": {"new": other.get("obs")}, ("more", "deep"): other.get(key)})'
    effect: changes
    needs: [free-keys, free-inner-keys, only-tensors]
  new-keys:
    call: 'td.update(dense({"agent": {"new": other.get(key)}, "more": other.get(key)}, [3, 2]))'
    effect: changes
    needs: [free-keys, free-inner-keys]
  some-keys: {call: 'td.update(other, keys_to_update=listed(inner_key, "obs"))', effect: changes}
  keywords: {call: 'td.update(obs=other.get("obs"))', effect: changes}
  batch-size: {call: "td.update(other[:2], update_batch_size=True)", effect: changes, needs: [resizable]}
  array: {call: 'td.update({"agent": {"pos": passed(other.get("obs"))}})', effect: changes, needs: [only-tensors]}
  no-keys: {call: "td.update(other, keys_to_update=listed())", effect: changes, light: yes}
examples:
  step:
    text: Add what an environment returned to a step.
    draw: {keys: step}
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=1, next={"obs": 0.5})
      >>> step.update({"next": {"reward": 2.0}}, done=False).to_dict()
      {'action': tensor(1), 'next': {'obs': tensor(0.5000), 'reward': tensor(2.)}, 'done': tensor(False)}
  own-tensors:
    text: With `clone=True`, later writes to the source do not show.
    draw: {memory: [source, shared, cloned]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> source = TensorDict(obs=torch.zeros(2))
      >>> shared = TensorDict().update(source)
      >>> cloned = TensorDict().update(source, clone=True)
      >>> _ = source["obs"].add_(1)
      >>> shared["obs"], cloned["obs"]
      (tensor([1., 1.]), tensor([0., 0.]))
  only-listed-keys:
    text: "`keys_to_update` takes only part of the source."
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(obs=0, reward=0)
      >>> state.update(TensorDict(obs=5, reward=9), keys_to_update=["obs"]).to_dict()
      {'obs': tensor(5), 'reward': tensor(0)}
