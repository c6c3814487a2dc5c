name: TensorDictBase.del_
summary: Remove the entry under a key, and return the tensordict.
usage: >-
  Use `del_`, or `del td[key]`, to remove an entry that you no longer need. A missing key raises `KeyError`. Use
  [[TensorDictBase.pop]] to get the value too, and [[TensorDictBase.exclude]] for several keys or for keys that
  may be missing.
signature: (key)
params:
  key: {type: NestedKey, text: The entry to remove.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.pop, TensorDictBase.exclude]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  removes:
    text: The entry is gone, with all that is nested in it.
    needs: [free-keys]
    check: |
      >>> td.del_("arm") is td, plain(td)
      (True, {'pos': [0.0, 0.0]})
  nested:
    text: A nested tensordict stays when its last entry is removed.
    check: |
      >>> _ = td.del_(("arm", "angle"))
      >>> shapes(td)
      {'arm': {}, 'pos': [2]}
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.del_("reward"), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  missing:
    type: KeyError
    when: The key is missing.
    call: td.del_(("arm", "speed"))
    control: td.del_(("arm", "angle"))
  through-leaf:
    type: ValueError
    when: The key leads through a tensor.
    call: td.del_(("pos", "angle"))
    control: td.del_(("arm", "angle"))
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: td.lock_().del_(("arm", "angle"))
    control: td.del_(("arm", "angle"))
samples:
  leaf: {call: td.del_(key), effect: changes, needs: [free-keys]}
  inner: {call: td.del_(inner_key), effect: changes, needs: [free-inner-keys]}
examples:
  drop-pixels:
    text: Drop a large entry before storing a step.
    draw: {keys: step}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(next={"pixels": torch.zeros(64, 64), "reward": 1.0})
      >>> step.del_(("next", "pixels")).to_dict()
      {'next': {'reward': tensor(1.)}}
---
name: TensorDictBase.__delitem__
summary: Remove the entry under a key, as in `del td[key]`.
signature: (key, /)
params:
  key: {type: NestedKey, text: The entry to remove.}
returns: {type: Any, text: Python ignores it.}
see: [TensorDictBase.del_]
needs: [key-indexing]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  removes:
    text: The entry is removed as by [[TensorDictBase.del_]].
    check: |
      >>> del td["pos"], td["arm", "angle"]
      >>> plain(td)
      {'arm': {}}
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.__delitem__("reward"), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  missing:
    type: KeyError
    when: The key is missing.
    call: del td["speed"]
    control: del td["pos"]
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: del td.lock_()["pos"]
    control: del td["pos"]
samples:
  node: {call: 'del td["agent"]', effect: changes, needs: [free-keys]}
examples:
  statement:
    text: As on a dict.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=2, logits=[0.1, 0.2, 0.7])
      >>> del step["logits"]
      >>> list(step.keys())
      ['action']
---
name: TensorDictBase.pop
summary: Remove the entry under a key, and return its value.
usage: >-
  Use `pop` to take an entry out and go on using it, as with a dict. With a default, it also removes an entry that
  may not be there. [[TensorDictBase.del_]] returns the tensordict in place of the value, and
  [[TensorDictBase.exclude]] leaves the original as it is.
signature: (key, default=NO_DEFAULT)
params:
  key: {type: NestedKey, text: The entry to take out.}
  default: {type: Any, text: What a missing key gives.}
returns: {type: Any, text: "The entry, as [[TensorDictBase.get]] gives it, or `default`."}
see: [TensorDictBase.del_, TensorDictBase.separates]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  removes:
    text: The entry is returned and is gone. A nested tensordict that held it stays.
    check: |
      >>> td.pop(("arm", "angle")), shapes(td)
      (tensor([1., 1.]), {'arm': {}, 'pos': [2]})
  shares:
    text: The entry is not copied.
    needs: [stable-leaves]
    check: |
      >>> td.get(("arm", "angle")) is td.pop(("arm", "angle"))
      True
  default:
    text: A missing key, or one that leads through a tensor, gives `default`. This works under a lock.
    check: |
      >>> td.pop(("arm", "speed"), None), td.lock_().pop(("pos", "x"), default=7)
      (None, 7)
raises:
  missing:
    type: KeyError
    when: The key is missing, and there is no `default`.
    call: td.pop(("arm", "speed"))
    control: td.pop(("arm", "speed"), None)
  through-leaf:
    type: ValueError
    when: The key leads through a tensor, and there is no `default`.
    call: td.pop(("pos", "x"))
    control: td.pop(("pos", "x"), None)
  locked:
    type: RuntimeError
    when: The key is present, and the tensordict is locked.
    call: td.lock_().pop(("arm", "angle"), None)
    control: td.pop(("arm", "angle"), None)
samples:
  leaf: {call: td.pop(key), effect: changes, needs: [free-keys]}
  inner: {call: td.pop(inner_key), effect: changes, needs: [free-inner-keys]}
  default: {call: 'td.pop(("agent", "missing"), 7)', effect: changes}
examples:
  labels:
    text: Take the labels out of a batch.
    draw: {keys: sample}
    code: |
      >>> from tensordict import TensorDict
      >>> sample = TensorDict(text=[[4, 9], [7, 1]], label=[1, 0], batch_size=[2])
      >>> sample.pop("label"), list(sample.keys())
      (tensor([1, 0]), ['text'])
  maybe-there:
    text: With a default, a missing key is no error.
    code: |
      >>> from tensordict import TensorDict
      >>> print(TensorDict(reward=1.0).pop("mask", None))
      None
---
name: TensorDictBase.popitem
summary: Remove the last top-level entry, and return its key and value.
signature: ()
returns: {type: "tuple[str, Any]", text: The key and the value.}
see: [TensorDictBase.pop]
needs: [free-keys]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  last:
    text: The entry is the one that [[TensorDictBase.keys]] lists last. A nested tensordict comes whole.
    check: |
      >>> first, last = td.keys()
      >>> expected = plain(td.get(last))
      >>> key, value = td.popitem()
      >>> key == last, plain(value) == expected, list(td.keys()) == [first]
      (True, True, True)
  same-tensor:
    text: A `TensorDict` gives the tensor that it stores, not a copy.
    kinds: [dense]
    given: ""
    check: |
      >>> pos = zeros(2)
      >>> td = dense({"pos": pos}, [2])
      >>> td.popitem()[1] is pos
      True
  nested:
    text: A nested tensordict comes with its names and its device.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> _, arm = marked(locked=False).select("arm").popitem()
      >>> arm.names, arm.device
      (['env', 'time'], device(type='cpu'))
raises:
  empty:
    type: KeyError
    when: There is no entry.
    call: td.popitem(), td.popitem(), td.popitem()
    control: td.popitem(), td.popitem()
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: td.lock_().popitem()
    control: td.popitem()
samples:
  all: {call: "dict(sorted((td.popitem() for _ in list(td.keys())), key=lambda item: item[0]))", effect: changes}
examples:
  newest:
    text: In a `TensorDict` the newest entry goes first.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(step=1, score=7).popitem()
      ('score', tensor(7))
---
name: TensorDictBase.clear
summary: Remove every entry, and return the tensordict.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.del_]
needs: [free-keys]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2)}}, [2], names=["env"], device="cpu")
clauses:
  empties:
    text: No key is left. Batch size, names and device stay.
    check: |
      >>> td.clear() is td
      True
      >>> plain(td), batch(td), td.names, td.device
      ({}, [2], ['env'], device(type='cpu'))
  nested-kept:
    text: A nested tensordict is dropped, not emptied.
    needs: [stable-leaves, cpu]
    check: |
      >>> arm = td.get("arm")
      >>> _ = td.clear()
      >>> plain(arm)
      {'angle': [1.0, 1.0]}
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: td.lock_().clear()
    control: td.clear()
samples:
  plain: {call: td.clear(), effect: changes}
examples:
  reuse:
    text: Keep the batch size for the next round.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(reward=[1.0, 0.0], batch_size=[2]).clear()
      >>> list(td.keys()), td.batch_size
      ([], torch.Size([2]))
---
name: TensorDictBase.filter_empty_
summary: Remove the nested tensordicts that hold no data, and return the tensordict.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.is_empty]
given: |
  td = make({"arm": {"angle": ones(2), "hand": {"finger": {}}}}, [2])
clauses:
  removes:
    text: At any depth, a tensordict goes if it is empty or holds only empty ones.
    check: |
      >>> td.filter_empty_() is td, shapes(td)
      (True, {'arm': {'angle': [2]}})
  non-tensor:
    text: Non-tensor data is data.
    given: ""
    check: |
      >>> plain(TensorDict(info={"task": "reach"}, spare={}).filter_empty_())
      {'info': {'task': 'reach'}}
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: (td.filter_empty_(), td)[1])
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  locked:
    type: RuntimeError
    when: There is something to remove, and the tensordict is locked.
    call: td.lock_().filter_empty_()
    control: td.filter_empty_().lock_().filter_empty_()
  locked-part:
    type: RuntimeError
    when: One of the removals is inside a locked nested tensordict. None is made.
    profile: hardened
    given: |
      td = TensorDict(first={}, arm={"angle": 1, "hand": {}}, last={})
    call: td["arm"].lock_(), td.filter_empty_()
    control: td.filter_empty_()
    after: |
      >>> list(td.keys())
      ['first', 'arm', 'last']
samples:
  plain:
    call: 'td.set("hollow", dense({"inside": {}}, [3, 2])).filter_empty_()'
    effect: changes
    needs: [free-keys, only-tensors]
examples:
  tidy:
    text: Tidy up after a removal.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=1.0, debug={"timings": {"step": 0.2}})
      >>> del td["debug", "timings", "step"]
      >>> list(td.filter_empty_().keys())
      ['obs']
