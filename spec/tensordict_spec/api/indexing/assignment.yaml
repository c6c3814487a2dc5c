name: TensorDictBase.__setitem__
summary: Store an entry under its key, or write along the batch dimensions.
usage: |
  With a key, assignment adds or replaces an entry, as [[TensorDictBase.set]] does. With an index, it copies
  values into those rows of the existing tensors, which is how you fill a buffer.

  Put the index last when you write to one entry: `td["reward"][mask] = 0`, or [[TensorDictBase.set_at_]]. The
  other order, `td[mask]["reward"] = ...`, changes a temporary tensordict and leaves `td` as it was.
signature: (index, value)
params:
  index: {type: NestedKey | IndexType, text: "A key, or an index by the rules of [[indexing]]."}
  value: {type: Any, text: "For a key, the entry. For an index, a tensordict, a dict, a tensor or a number."}
returns: {type: None, text: Nothing.}
see: [indexing, TensorDictBase.set, TensorDictBase.set_at_, TensorDictBase.update_at_]
given: |
  td = make({"obs": zeros(3), "next": {"obs": zeros(3)}}, [3])
  untouched = plain(td)
clauses:
  key:
    text: A key binds the value as [[TensorDictBase.set]] does. The tensor that was there is not written to.
    needs: [key-indexing, free-keys]
    check: |
      >>> before = td.get("obs")
      >>> td["obs"], td["info", "step"] = ones(3), [4, 5, 6]
      >>> plain(td), before
      ({'info': {'step': [4, 5, 6]}, 'next': {'obs': [0.0, 0.0, 0.0]}, 'obs': [1.0, 1.0, 1.0]}, tensor([0., 0., 0.]))
  tensordict:
    text: At an index, each entry of a tensordict goes into the entry with its key. Other entries stay.
    check: |
      >>> td[1:] = dense({"next": {"obs": tensor([4.0, 5.0])}}, [2])
      >>> plain(td)
      {'next': {'obs': [0.0, 4.0, 5.0]}, 'obs': [0.0, 0.0, 0.0]}
  same-kind:
    text: The value may be a container of the same kind.
    check: |
      >>> td[[2, 0]] = make({"obs": tensor([1.0, 2.0]), "next": {"obs": tensor([3.0, 4.0])}}, [2])
      >>> plain(td)
      {'next': {'obs': [4.0, 0.0, 3.0]}, 'obs': [2.0, 0.0, 1.0]}
  dict:
    text: A dict stands for a tensordict with the batch size that the index selects.
    needs: [key-indexing]
    check: |
      >>> td[0] = {"obs": 7.0, ("next", "obs"): tensor(8.0)}
      >>> plain(td)
      {'next': {'obs': [8.0, 0.0, 0.0]}, 'obs': [7.0, 0.0, 0.0]}
  number:
    text: A number goes into every leaf.
    check: |
      >>> td[tensor([True, False, True])] = 2
      >>> plain(td)
      {'next': {'obs': [2.0, 0.0, 2.0]}, 'obs': [2.0, 0.0, 2.0]}
  tensor:
    text: So does a tensor or a list of numbers, which broadcasts against each leaf as in torch.
    needs: [views, key-indexing]
    check: |
      >>> td[:2] = tensor([1.0, 2.0])
      >>> td[2:] = [3.0]
      >>> plain(td)
      {'next': {'obs': [1.0, 2.0, 3.0]}, 'obs': [1.0, 2.0, 3.0]}
  in-place:
    text: The values are copied into the stored tensors, which keep their dtype. So a locked tensordict takes the write.
    needs: [stable-leaves]
    check: |
      >>> before = td.get("obs")
      >>> td.lock_()[0] = dense({"obs": tensor(5)}, [])
      >>> td.get("obs") is before, before
      (True, tensor([5., 0., 0.]))
  casts:
    text: Values are cast to the dtype of the entry under an index tensor too.
    profile: hardened
    check: |
      >>> td[[2, 0]] = dense({"obs": tensor([1, 2])}, [2])
      >>> td.get("obs")
      tensor([2., 0., 1.])
  expands:
    text: A tensordict whose batch size is the end of the selected one is repeated along the dimensions in front.
    check: |
      >>> td = make({"obs": zeros(2, 3)}, [2, 3])
      >>> td[:] = dense({"obs": count(3)}, [3])
      >>> plain(td)
      {'obs': [[0.0, 1.0, 2.0], [0.0, 1.0, 2.0]]}
  shorter-batch:
    text: A shorter batch size also serves if each leaf starts with the selected one. The value does not change.
    check: |
      >>> value = dense({"obs": tensor([4.0, 5.0])}, [])
      >>> td[:2] = value
      >>> td.get("obs"), batch(value)
      (tensor([4., 5., 0.]), [])
  broadcasts:
    text: Otherwise a value of batch size `[]` is repeated for every selected element.
    from_edition: "0.16"
    check: |
      >>> td = make({"pos": zeros(3, 2), "next": {"reward": zeros(3)}}, [3])
      >>> td[:2] = dense({"pos": tensor([1.0, 2.0]), "next": {"reward": tensor(5.0)}}, [])
      >>> td[[0, 2]] = dense({"next": {"reward": tensor(7.0)}}, [])
      >>> plain(td)
      {'next': {'reward': [7.0, 5.0, 7.0]}, 'pos': [[1.0, 2.0], [1.0, 2.0], [0.0, 0.0]]}
  new-keys:
    text: A key that the tensordict lacks is added, with zeros where the index does not reach.
    needs: [free-keys, views]
    check: |
      >>> td[1] = dense({"done": True, "next": {"pos": ones(2)}, "info": {"step": 4}}, [])
      >>> td.get("done"), td.get(("next", "pos")).tolist(), td.get(("info", "step"))
      (tensor([False,  True, False]), [[0.0, 0.0], [1.0, 1.0], [0.0, 0.0]], tensor([0, 4, 0]))
  new-keys-lazy:
    text: A lazy stack adds it only to the members that the index selects.
    kinds: [lazy]
    check: |
      >>> td[1] = dense({"done": True, "task": "reach"}, [])
      >>> [sorted(member.keys()) for member in td.tensordicts]
      [['next', 'obs'], ['done', 'next', 'obs', 'task'], ['next', 'obs']]
  non-tensor:
    text: Non-tensor data is written for the selected elements. One value for the whole batch becomes one for each.
    kinds: [dense]
    check: |
      >>> td = make({"task": "reach", "side": tensordict.NonTensorStack("left", "left", "left")}, [3])
      >>> td[1] = dense({"task": "push", "side": "right"}, [])
      >>> list(td["task"]), list(td["side"])
      (['reach', 'push', 'reach'], ['left', 'right', 'left'])
  new-non-tensor:
    text: Under a new key, one non-tensor value fills every element, and a value for each element leaves `None` in the others.
    kinds: [dense]
    check: |
      >>> td[:2] = dense({"task": "reach", "side": tensordict.NonTensorStack("left", "right")}, [2])
      >>> td.get("task").tolist(), list(td["side"])
      (['reach', 'reach', 'reach'], ['left', 'right', None])
  number-into-non-tensor:
    text: A number or a list also goes into the leaves beside non-tensor entries. Writing into `td.exclude(...)` is sure to spare those entries.
    kinds: [dense]
    check: |
      >>> td = make({"obs": ones(2), "side": tensordict.NonTensorStack("left", "right")}, [2])
      >>> td[0] = 0
      >>> td.exclude("side")[1] = 0
      >>> td["obs"], td["side"][1]
      (tensor([0., 0.]), 'right')
  past-batch:
    text: An index that runs past the batch dimensions writes into those of the leaves.
    kinds: [dense]
    deprecated: &past {version: 0.15.0, text: From 0.17 on this raises an `IndexError`.}
    check: |
      >>> td = make({"arm": {"pos": zeros(2, 2)}}, [2])
      >>> td[:, 1] = 5
      >>> plain(td)
      {'arm': {'pos': [[0.0, 5.0], [0.0, 5.0]]}}
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.__setitem__(0, marked()[1]) or td)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  same-tensor:
    text: Under a new key, a `TensorDict` stores the tensor itself, not a copy.
    kinds: [dense]
    given: ""
    check: |
      >>> pos, td = zeros(2), dense({}, [2])
      >>> td["pos"] = pos
      >>> td["pos"] is pos
      True
  number-warning:
    text: A number, a list or a tensor leaves non-tensor entries as they are.
    profile: hardened
    kinds: [dense, lazy]
    check: |
      >>> td = make({"obs": ones(2), "info": {"side": tensordict.NonTensorStack("left", "right")}}, [2])
      >>> td[0] = 0
      >>> td[1:] = tensor([5.0])
      >>> plain(td)
      {'info': {'side': ['left', 'right']}, 'obs': [0.0, 5.0]}
  overlap:
    text: The value may share memory with the tensordict. It is read before anything is written.
    profile: hardened
    check: |
      >>> td = make({"obs": count(3), "next": {"obs": count(3) + 3}}, [3])
      >>> td[1:] = td[:2]
      >>> plain(td)
      {'next': {'obs': [3.0, 3.0, 4.0]}, 'obs': [0.0, 0.0, 1.0]}
      >>> td[2] = dense({"obs": td.get(("next", "obs"))[2], "next": {"obs": td.get("obs")[2]}}, [])
      >>> plain(td[2])
      {'next': {'obs': 1.0}, 'obs': 4.0}
  index-is-entry:
    text: So is an index that is one of the entries.
    profile: hardened
    check: |
      >>> td = make({"at": tensor([1, 1, 2]), "obs": ones(3)}, [3])
      >>> td[td.get("at")] = 0
      >>> plain(td)
      {'at': [1, 0, 0], 'obs': [1.0, 0.0, 0.0]}
warns:
  past-batch-warning:
    type: FutureWarning
    when: The index runs past the batch dimensions. Without any, `td[:]` does, and `td[...]` does not.
    kinds: [dense]
    deprecated: *past
    given: |
      td = make({"pos": zeros(2)}, [])
    call: td[:] = 1
    control: td[...] = 1
raises:
  batch-size:
    type: RuntimeError
    when: The batch size of the value does not fit the selected one.
    call: 'td[:2] = dense({"obs": ones(3)}, [3])'
    control: 'td[:3] = dense({"obs": ones(3)}, [3])'
  locked-key:
    type: RuntimeError
    when: A key is assigned in a locked tensordict.
    needs: [key-indexing]
    call: td.lock_()["obs"] = ones(3)
    control: td["obs"] = ones(3)
  locked-new-key:
    type: RuntimeError
    when: The value brings a new key, and the tensordict is locked.
    needs: [free-keys]
    call: 'td.lock_()[0] = dense({"done": True}, [])'
    control: 'td[0] = dense({"done": True}, [])'
  atomic-shape:
    type: RuntimeError
    when: One leaf does not fit. The message names it, and no other leaf is written.
    profile: hardened
    call: 'td[:2] = dense({"obs": ones(2), "next": {"obs": ones(2, 4)}}, [2])'
    control: 'td[:2] = dense({"obs": ones(2), "next": {"obs": ones(2)}}, [2])'
    mentions: "('next', 'obs')"
    after: &untouched |
      >>> plain(td) == untouched
      True
  atomic-new-key:
    type: RuntimeError
    when: The same holds for a new key that comes before the leaf. It is not added.
    profile: hardened
    needs: [free-keys]
    call: 'td[:] = dense({"done": ones(3), "obs": ones(3, 4)}, [3])'
    control: 'td[:] = dense({"done": ones(3), "obs": ones(3)}, [3])'
    after: *untouched
  atomic-lock:
    type: RuntimeError
    when: A new key meets a lock. The keys that exist are not written.
    profile: hardened
    needs: [free-keys]
    call: 'td.lock_()[0] = dense({"obs": 1.0, "next": {"done": True}}, [])'
    control: 'td.lock_()[0] = dense({"obs": 1.0}, [])'
    after: *untouched
  atomic-position:
    type: IndexError
    when: One of several positions is out of range. The others are not written.
    profile: hardened
    call: 'td[[0, 3]] = dense({"obs": ones(2)}, [2])'
    control: 'td[[0, 2]] = dense({"obs": ones(2)}, [2])'
    after: *untouched
  atomic-sort:
    type: TypeError
    when: Non-tensor data or a tensordict would go into a tensor. The message names it, and nothing is written.
    profile: hardened
    call: 'td[0] = dense({"obs": 1.0, "next": {"obs": "blurred"}}, [])'
    control: 'td[0] = dense({"obs": 1.0, "next": {"obs": 2.0}}, [])'
    mentions: "('next', 'obs')"
    after: *untouched
  object:
    type: TypeError
    when: An object that is no number, tensor or mapping would go into the leaves.
    profile: hardened
    call: td[0] = "blurred"
    control: td[0] = 1
    after: *untouched
  list-of-dicts:
    type: TypeError
    when: The value is a list of dicts.
    profile: hardened
    call: 'td[[0]] = [{"obs": 1.0}]'
    control: 'td[[0]] = dense({"obs": [1.0]}, [1])'
    after: *untouched
  some-members:
    type: KeyError
    when: The value is a lazy stack, and only some of its members have a key of this `TensorDict`. Nothing is written.
    profile: hardened
    kinds: [dense]
    call: td[:2] = tensordict.lazy_stack([TensorDict(obs=1.0), TensorDict()])
    control: td[:2] = tensordict.lazy_stack([TensorDict(obs=1.0), TensorDict(obs=2.0)])
    mentions: obs
    after: *untouched
samples:
  position: {call: "td[row] = other[0]", effect: writes, leaf: "x.index_put_((tensor(row),), y[0].to(x.dtype))"}
  element: {call: "td[row, -1] = other[0, 0]", effect: writes}
  slice: {call: "td[1:] = other[:2]", effect: writes}
  whole: {call: "td[:] = other", effect: writes, leaf: x.copy_(y)}
  ellipsis: {call: "td[...] = other", effect: writes}
  column: {call: "td[..., 0] = other[:, 1]", effect: writes}
  nothing: {call: "td[2:1] = other[:0]", effect: writes}
  new-dim: {call: "td[None, 1:] = other[None, :2]", effect: writes}
  broadcast: {call: "td[1:] = other[0]", effect: writes}
  index: {call: "td[index] = other[:2]", effect: writes}
  index-last: {call: "td[:, tensor([1, 0])] = other", effect: writes}
  pairs: {call: "td[index, tensor([0, 1])] = other[0]", effect: writes}
  grid: {call: "td[tensor([[2], [0]])] = other[:2, None]", effect: writes}
  rows: {call: "td[rows] = other[:2]", effect: writes, needs: [eager]}
  mask: {call: "td[mask] = other[:, 0]", effect: writes, needs: [eager]}
  number: {call: "td[index] = number", effect: writes, values: computed, needs: [only-tensors]}
  dict: {call: "td[row] = other[0].to_dict()", effect: writes, needs: [only-tensors, key-indexing]}
  new-key-at:
    call: 'td[index] = dense({"new": ones(2, 2)}, [2, 2])'
    effect: changes
    values: computed
    needs: [free-keys, only-tensors, stable-leaves]
  key: {call: "td[inner_key] = other.get(inner_key)", effect: changes, needs: [key-indexing]}
  node: {call: 'td["new", "deep"] = other.get("agent")', effect: changes, needs: [key-indexing, free-keys]}
  columns: {call: "td[:, tensor([False, True])] = other[:, :1]", effect: writes, needs: [eager]}
  position-and-index: {call: "td[row, tensor([1, 0])] = other[0]", effect: writes}
  outer: {call: "td[tensor([[2], [0]]), tensor([1, 0])] = other[:2]", effect: writes}
  through-slice: {call: "td[1:][0] = other[0]", effect: writes, needs: [shared-slices]}
  element-to-all: {call: "td[:] = other[0, 0]", effect: writes, light: yes}
  element-to-mask: {call: "td[mask] = other[0, 0]", effect: writes, light: yes, needs: [eager]}
  rows-and-position: {call: "td[rows, -1] = other[:2, 0]", effect: writes, light: yes, needs: [eager]}
  steps: {call: "td[::2] = other[:2]", effect: writes, light: yes}
  inner-list: {call: "td[listed(2, 0), :] = other[:2]", effect: writes, light: yes}
examples:
  buffer:
    text: Fill a buffer step by step. The first write allocates each entry.
    code: |
      >>> from tensordict import TensorDict
      >>> buffer = TensorDict(batch_size=[4])
      >>> for step in range(3):
      ...     buffer[step] = TensorDict(reward=10 * (step + 1))
      >>> buffer["reward"]
      tensor([10, 20, 30,  0])
  masked-rows:
    text: Reset some rows of every entry, with a number or with other rows.
    code: |
      >>> from tensordict import TensorDict
      >>> envs = TensorDict(steps=[9, 4, 7], score=[5, 1, 3], batch_size=[3])
      >>> envs[envs["steps"] > 8] = 0
      >>> envs[1] = envs[2]
      >>> envs.to_dict()
      {'steps': tensor([0, 7, 7]), 'score': tensor([0, 3, 3])}
  order-matters:
    text: Only the second assignment reaches `steps`.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> steps = TensorDict(reward=[1, 2, 3], batch_size=[3])
      >>> steps[:2]["reward"] = torch.tensor([0, 0])
      >>> steps["reward"]
      tensor([1, 2, 3])
      >>> steps["reward"][:2] = torch.tensor([0, 0])
      >>> steps["reward"]
      tensor([0, 0, 3])
