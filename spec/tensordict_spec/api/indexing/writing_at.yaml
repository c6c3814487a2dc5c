name: TensorDictBase.set_at_
summary: Write a value into part of an existing entry.
usage: >-
  Use it to write some rows of one entry. On a `TensorDict` it does what `td[key][index] = value` does. Prefer it
  in code that may get a lazy stack or an HDF5 file, where `td[key]` is a fresh tensor and a write into that is
  lost. To write rows of all entries, assign to `td[index]`.
signature: (key, value, index, *, non_blocking=False)
params:
  key: {type: NestedKey, text: The entry.}
  value: {type: Any, text: What to write. It must broadcast to the part.}
  index: {type: IndexType, text: The part of the entry.}
  non_blocking: {type: bool, text: Whether a copy between devices may go on after the call returns.}
returns: {type: Self, text: The tensordict.}
see: [TensorDictBase.get_at, TensorDictBase.update_at_, TensorDictBase.__setitem__]
given: |
  td = make({"obs": zeros(2, 2), "next": {"obs": zeros(2)}}, [2])
clauses:
  writes:
    text: The effect is that of `entry[index] = value`, and the tensordict is returned.
    check: |
      >>> td.set_at_("obs", tensor([1.0, 2.0]), 1).set_at_(("next", "obs"), 5.0, [0], non_blocking=True) is td
      True
      >>> plain(td)
      {'next': {'obs': [5.0, 0.0]}, 'obs': [[0.0, 0.0], [1.0, 2.0]]}
  leaf-dims:
    text: The index reaches all dimensions of a leaf.
    check: |
      >>> td.set_at_("obs", 3.0, (1, 0)).get("obs").tolist()
      [[0.0, 0.0], [3.0, 0.0]]
  nested:
    text: A nested tensordict takes a tensordict.
    check: |
      >>> td.set_at_("next", dense({"obs": 4.0}, []), 1).get(("next", "obs"))
      tensor([0., 4.])
  nested-new-key:
    text: That tensordict may bring new keys, as in [[TensorDictBase.__setitem__::new-keys]].
    needs: [views]
    check: |
      >>> td.set_at_("next", dense({"done": True}, []), 1).get(("next", "done"))
      tensor([False,  True])
  in-place:
    text: The entry stays the same tensor, so a locked tensordict takes the write.
    needs: [stable-leaves]
    check: |
      >>> before = td.get(("next", "obs"))
      >>> td.lock_().set_at_(("next", "obs"), 1.0, 0).get(("next", "obs")) is before, before
      (True, tensor([1., 0.]))
  non-tensor:
    text: A non-tensor entry takes an object, and `NonTensorData` around a number keeps that number as it is.
    kinds: [dense]
    given: &sides |
      td = make({"side": tensordict.NonTensorStack("left", "left", "left")}, [3])
    check: |
      >>> _ = td.set_at_("side", "right", 0)
      >>> _ = td.set_at_("side", tensordict.NonTensorData(7), 1)
      >>> list(td["side"])
      ['right', 7, 'left']
  non-tensor-result:
    text: The tensordict is returned then too.
    kinds: [dense]
    given: *sides
    check: |
      >>> td.set_at_("side", "right", 0) is td
      True
  number-into-non-tensor:
    text: A bare number goes into a non-tensor entry as it is, or as a tensor.
    kinds: [dense]
    given: *sides
    check: |
      >>> list(td.set_at_("side", 7, 1)["side"]) == ["left", 7, "left"]
      True
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.set_at_("step", zeros(3), 0))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  number-warning:
    text: Numbers stay numbers there.
    profile: hardened
    kinds: [dense]
    given: *sides
    check: |
      >>> list(td.set_at_("side", 7, 0).set_at_("side", [8, 9], slice(1, None))["side"])
      [7, 8, 9]
  overlap:
    text: The value may share memory with the entry. It is read before anything is written.
    profile: hardened
    check: |
      >>> td = make({"obs": count(3)}, [3])
      >>> td.set_at_("obs", td.get("obs")[:2], slice(1, None)).get("obs")
      tensor([0., 0., 1.])
  unsigned:
    text: An entry of a wide unsigned dtype takes an index tensor or a mask, as every other entry does.
    profile: hardened
    kinds: [dense, lazy, memmap]
    check: |
      >>> td = make({"depth": zeros(3, dtype=torch.uint16)}, [3])
      >>> td = td.set_at_("depth", tensor([7, 65535]), tensor([2, 0])).set_at_("depth", 9, tensor([False, True, False]))
      >>> td.get("depth").tolist()
      [65535, 9, 7]
  mixed-dtypes:
    text: Each member of a lazy stack converts the value to its own dtype.
    profile: hardened
    given: |
      td = tensordict.lazy_stack([TensorDict(x=0), TensorDict(x=0.0)])
    check: |
      >>> td.set_at_("x", tensor([1.5, 2.5]), [0, 1])["x"]
      tensor([1.0000, 2.5000])
raises:
  missing:
    type: KeyError
    when: There is no entry with that key.
    call: td.set_at_(("next", "reward"), 1.0, 0)
    control: td.set_at_(("next", "obs"), 1.0, 0)
    mentions: reward
  shape:
    type: RuntimeError
    when: The value does not broadcast to the part.
    call: td.set_at_("obs", ones(3), 0)
    control: td.set_at_("obs", ones(2), 0)
  atomic-position:
    type: IndexError
    when: One of several positions is out of range. The others are not written.
    profile: hardened
    call: td.set_at_("obs", ones(2, 2), [0, 2])
    control: td.set_at_("obs", ones(2, 2), [0, 1])
    after: |
      >>> td.get("obs").any()
      tensor(False)
samples:
  index: {call: "td.set_at_(key, other[:2].get(key), index)", effect: writes}
  inner: {call: "td.set_at_(inner_key, other[:, 0].get(inner_key), (slice(None), 1))", effect: writes}
  position: {call: "td.set_at_(key, other[0].get(key), row)", effect: writes}
  mask: {call: "td.set_at_(key, other[:, 0].get(key), mask)", effect: writes, needs: [eager]}
  node: {call: 'td.set_at_("agent", other[0].get("agent"), row)', effect: writes}
  array: {call: 'td.set_at_("obs", passed(other.get("obs")[0]), row)', effect: writes}
examples:
  bonus:
    text: Give the last step a reward.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(reward=[0, 0, 0], batch_size=[3]).set_at_("reward", 10, -1)["reward"]
      tensor([ 0,  0, 10])
  reaches-the-members:
    text: On a lazy stack, only `set_at_` reaches the members.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> steps = lazy_stack([TensorDict(reward=0), TensorDict(reward=0)])
      >>> steps["reward"][1] = 5
      >>> steps["reward"]
      tensor([0, 0])
      >>> steps.set_at_("reward", torch.tensor(5), 1)["reward"]
      tensor([0, 5])
---
name: TensorDictBase.update_at_
summary: Write each entry of a mapping into part of the existing entry with its key.
signature: (input_dict_or_td, idx, clone=False, *, non_blocking=False, keys_to_update=None)
params:
  input_dict_or_td: {type: "TensorDictBase | dict[NestedKey, Any]", text: The values.}
  idx: {type: IndexType, text: The part of each entry.}
  clone: {type: bool, text: Whether to clone each value before it is written.}
  non_blocking: {type: bool, text: Whether a copy between devices may go on after the call returns.}
  keys_to_update: {type: "Sequence[NestedKey] | None", text: The only keys to write. By default all are.}
returns: {type: Self, text: The tensordict.}
see: [TensorDictBase.set_at_, TensorDictBase.copy_at_, TensorDictBase.__setitem__]
given: |
  td = make({"obs": zeros(3), "next": {"obs": zeros(3), "reward": zeros(3)}}, [3])
  step = dense({"obs": 1.0, "next": {"obs": 2.0, "reward": 3.0}}, [])
  untouched = plain(td)
clauses:
  writes:
    text: Each value is written as by [[TensorDictBase.set_at_]], and the tensordict is returned.
    check: |
      >>> td.update_at_(step, 1, non_blocking=True) is td
      True
      >>> plain(td)
      {'next': {'obs': [0.0, 2.0, 0.0], 'reward': [0.0, 3.0, 0.0]}, 'obs': [0.0, 1.0, 0.0]}
  dict:
    text: The values may be in a dict, and the entries that it lacks stay.
    check: |
      >>> plain(td.update_at_({"next": {"reward": tensor([4.0, 5.0])}}, tensor([2, 0])))
      {'next': {'obs': [0.0, 0.0, 0.0], 'reward': [5.0, 0.0, 4.0]}, 'obs': [0.0, 0.0, 0.0]}
  in-place:
    text: The entries stay the same tensors, so a locked tensordict takes the write.
    needs: [stable-leaves]
    check: |
      >>> before = td.get("obs")
      >>> td.lock_().update_at_(step, 0).get("obs") is before, before
      (True, tensor([1., 0., 0.]))
  clone:
    text: With `clone=True` the values may overlap the part that they go into.
    check: |
      >>> td = make({"obs": count(3)}, [3])
      >>> plain(td.update_at_({"obs": td.get("obs")[:2]}, slice(1, None), clone=True))
      {'obs': [0.0, 0.0, 1.0]}
  keys-to-update:
    text: Only the listed keys are written. The key of a nested tensordict stands for all in it.
    check: |
      >>> plain(td.update_at_(step, 0, keys_to_update=[("next", "reward")]).update_at_(step, 2, keys_to_update=["next"]))
      {'next': {'obs': [0.0, 0.0, 2.0], 'reward': [3.0, 0.0, 3.0]}, 'obs': [0.0, 0.0, 0.0]}
  key-and-parent:
    text: If a key is listed together with one above it, all below the upper one is written.
    deprecated: &parent {version: 0.15.0, text: From 0.17 on only the deeper key is written.}
    check: |
      >>> plain(td.update_at_(step, 0, keys_to_update=["next", ("next", "obs")]))["next"]
      {'obs': [2.0, 0.0, 0.0], 'reward': [3.0, 0.0, 0.0]}
  non-tensor:
    text: Non-tensor data is written too.
    kinds: [dense]
    check: |
      >>> td = make({"side": tensordict.NonTensorStack("left", "left")}, [2])
      >>> list(td.update_at_(dense({"side": "right"}, []), 1)["side"])
      ['left', 'right']
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.update_at_(marked()[1], 0))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  overlap:
    text: The values may overlap the part that they go into without `clone=True` too.
    profile: hardened
    check: |
      >>> td = make({"obs": count(3)}, [3])
      >>> plain(td.update_at_(td[:2], slice(1, None)))
      {'obs': [0.0, 0.0, 1.0]}
  ellipsis:
    text: An ellipsis stands for batch dimensions, as in [[indexing]], and not for those after them in a leaf.
    profile: hardened
    check: |
      >>> td = make({"obs": zeros(2, 2, 2)}, [2, 2])
      >>> _ = td.update_at_(dense({"obs": ones(2, 2)}, [2]), (..., 0))
      >>> td.update_at_({"obs": full((2, 2), 2.0)}, (..., 1)).get("obs")[0].tolist()
      [[1.0, 1.0], [2.0, 2.0]]
warns:
  key-and-parent-warning:
    type: FutureWarning
    when: "`keys_to_update` lists a key together with one above it."
    deprecated: *parent
    call: td.update_at_(step, 0, keys_to_update=["next", ("next", "obs")])
    control: td.update_at_(step, 0, keys_to_update=["obs", ("next", "obs")])
  index-keyword:
    type: DeprecationWarning
    when: The index is passed as `index=`.
    kinds: [dense]
    deprecated: &keywords {version: 0.15.0, text: This keyword goes in 0.17.}
    call: td.update_at_(step, index=0)
    control: td.update_at_(step, idx=0)
  input-keyword:
    type: DeprecationWarning
    when: The values are passed as `input_dict=`.
    kinds: [dense]
    deprecated: *keywords
    call: td.update_at_(input_dict=step, idx=0)
    control: td.update_at_(input_dict_or_td=step, idx=0)
raises:
  missing:
    type: KeyError
    when: The tensordict lacks a top-level key of the values.
    call: td.update_at_(step.set("done", True), 0)
    control: td.update_at_(step, 0)
    mentions: done
  shape:
    type: RuntimeError
    when: A value does not broadcast to its part.
    call: td.update_at_(step.set("obs", ones(2)), 0)
    control: td.update_at_(step, 0)
  atomic-key:
    type: KeyError
    when: A key is missing. The values before it are not written.
    profile: hardened
    call: td.update_at_(step.set("done", True), 0)
    control: td.update_at_(step, 0)
    after: &untouched |
      >>> plain(td) == untouched
      True
  atomic-shape:
    type: RuntimeError
    when: A value does not fit. The message names it, and the values before it are not written.
    profile: hardened
    call: 'td.update_at_({"obs": tensor(1.0), "next": {"reward": ones(2)}}, 0)'
    control: 'td.update_at_({"obs": tensor(1.0), "next": {"reward": ones(1)}}, 0)'
    mentions: reward
    after: *untouched
samples:
  index: {call: "td.update_at_(other[:2], index)", effect: writes}
  column: {call: "td.update_at_(other[:, 0], (slice(None), 1))", effect: writes}
  some-keys: {call: "td.update_at_(other[0], row, keys_to_update=listed(inner_key))", effect: writes}
  array: {call: 'td.update_at_({"obs": passed(other.get("obs")[0])}, row)', effect: writes, needs: [only-tensors]}
examples:
  reset:
    text: Reset the environments that are done.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(steps=[12, 40, 7], lives=[2, 0, 1], batch_size=[3])
      >>> _ = state.update_at_(TensorDict(steps=0, lives=3), state["lives"] == 0)
      >>> state["steps"], state["lives"]
      (tensor([12,  0,  7]), tensor([2, 3, 1]))
---
name: TensorDictBase.copy_at_
summary: Copy the entries of a tensordict into part of the existing entries.
description: It does less than [[TensorDictBase.update_at_]], for loops that write one step at a time.
signature: (tensordict, idx, non_blocking=False, *, fast=True)
params:
  tensordict: {type: TensorDictBase, text: "The values, with exactly the shapes of the parts."}
  idx: {type: IndexType, text: The part of the batch.}
  non_blocking: {type: bool, text: Whether a copy between devices may go on after the call returns.}
  fast:
    type: bool
    text: Whether to refuse all but plain copies between dense tensordicts.
    changed: [{version: 0.15.0, text: "`None` is no longer accepted."}]
returns: {type: Self, text: The tensordict.}
see: [TensorDictBase.update_at_]
given: |
  td = make({"obs": zeros(3), "next": {"obs": zeros(3)}}, [3])
  step = dense({"obs": 1.0, "next": {"obs": 2.0}}, [])
clauses:
  copies:
    text: Each tensor is copied into the part of the entry with its key, and the tensordict is returned.
    kinds: [dense]
    check: |
      >>> td.copy_at_(step, 0).copy_at_(dense({"obs": tensor([4.0, 5.0])}, [2]), slice(1, 3), non_blocking=True) is td
      True
      >>> plain(td)
      {'next': {'obs': [2.0, 0.0, 0.0]}, 'obs': [1.0, 4.0, 5.0]}
  in-place:
    text: The entries stay the same tensors, so a locked tensordict takes the write.
    kinds: [dense]
    check: |
      >>> before = td.get("obs")
      >>> td.lock_().copy_at_(step, 0).get("obs") is before, before
      (True, tensor([1., 0., 0.]))
  not-fast:
    text: With `fast=False` it does what [[TensorDictBase.update_at_]] does.
    check: |
      >>> td.copy_at_(dense({"obs": tensor([4.0, 5.0])}, [2]), [2, 0], fast=False).get("obs")
      tensor([5., 0., 4.])
  skips-non-tensor:
    text: Tensors are also copied when non-tensor data is beside them.
    kinds: [dense]
    check: |
      >>> _ = td.set("task", "reach").copy_at_(step.set("task", "push"), 0)
      >>> td["obs"], td[1]["task"]
      (tensor([1., 0., 0.]), 'reach')
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.copy_at_(marked()[1], 0))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  skipped-warning:
    text: Non-tensor data is written along with the tensors.
    profile: hardened
    kinds: [dense]
    check: |
      >>> list(td.set("task", "reach").copy_at_(step.set("task", "push"), 0)["task"])
      ['push', 'reach', 'reach']
  overlap:
    text: The values may share memory with the tensordict. They are read before anything is written.
    profile: hardened
    kinds: [dense]
    check: |
      >>> td = make({"obs": count(3)}, [3])
      >>> td.copy_at_(td[:2], slice(1, None))["obs"]
      tensor([0., 0., 1.])
raises:
  only-non-tensor:
    type: RuntimeError
    kinds: [dense]
    when: The values are all non-tensor data.
    call: 'td.set("task", "reach").copy_at_(dense({"task": "push"}, []), 0)'
    control: 'td.set("task", "reach").copy_at_(dense({"task": "push"}, []), 0, fast=False)'
  dict:
    type: RuntimeError
    kinds: [dense]
    when: The values are in a dict.
    call: td.copy_at_(tree(step), 0)
    control: td.copy_at_(tree(step), 0, fast=False)
  not-dense:
    type: RuntimeError
    when: One side is not a `TensorDict`.
    kinds: [lazy]
    call: td.copy_at_(step, 0)
    control: td.copy_at_(step, 0, fast=False)
  tensor-index:
    type: RuntimeError
    kinds: [dense]
    when: The index holds positions or a mask.
    call: td.copy_at_(step[None], tensor([0]))
    control: td.copy_at_(step[None], slice(1))
  broadcast:
    type: RuntimeError
    kinds: [dense]
    when: A value would have to broadcast.
    call: td.copy_at_(step.select("obs"), slice(2))
    control: td.copy_at_(step.select("obs"), slice(2), fast=False)
  missing:
    type: RuntimeError
    kinds: [dense]
    when: The tensordict lacks a key of the values. Nothing is written.
    call: td.copy_at_(step.set(("next", "done"), True), 0)
    control: td.copy_at_(step, 0)
    after: |
      >>> td["obs"]
      tensor([0., 0., 0.])
  fast-none:
    type: TypeError
    kinds: [dense]
    when: "`fast` is `None`."
    call: td.copy_at_(step, 0, fast=None)
    control: td.copy_at_(step, 0, fast=True)
samples:
  position: {call: "td.copy_at_(other[0], row, fast=False)", effect: writes}
  slice: {call: "td.copy_at_(other[:2], slice(1, 3), fast=False)", effect: writes, needs: [only-tensors]}
examples:
  rollout:
    text: Record steps in a buffer that was allocated once.
    code: |
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(reward=[0, 0, 0], batch_size=[3])
      >>> for time in range(3):
      ...     _ = rollout.copy_at_(TensorDict(reward=time**2), time)
      >>> rollout["reward"]
      tensor([0, 1, 4])
