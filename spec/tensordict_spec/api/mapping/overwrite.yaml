name: TensorDictBase.update_
summary: Copy the entries of a mapping into the existing ones, and return the tensordict.
usage: >-
  Use `update_` to refresh tensors that must stay where they are, such as a target network's weights or a buffer
  that worker processes read. It copies values into the existing entries, and works under a lock. It adds no key:
  one that only the source has is passed over. [[TensorDictBase.update]] adds such keys, and replaces tensors in
  place of writing into them.
signature: (input_dict_or_td=None, clone=False, *, non_blocking=False, keys_to_update=None, **kwargs)
params:
  input_dict_or_td: {type: Mapping | TensorDictBase | None, text: The values to copy.}
  clone: {type: bool, text: Whether to clone each value before it is copied.}
  non_blocking: {type: bool, text: Whether a copy between devices may still be running on return.}
  keys_to_update: {type: "Sequence[NestedKey] | None", text: The only keys to copy.}
  kwargs: {type: Any, text: Further top-level values.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.update, TensorDictBase.set_, in-place]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": zeros(2), "speed": zeros(2)}}, [2])
  new = dense({"pos": tensor([1, 2]), "arm": {"angle": tensor([3, 4]), "speed": tensor([5, 6])}}, [2])
clauses:
  copies:
    text: Each entry takes the values under its key and keeps its dtype, also under a lock. The result is the tensordict.
    check: |
      >>> td.lock_().update_(new) is td, plain(td)
      (True, {'arm': {'angle': [3.0, 4.0], 'speed': [5.0, 6.0]}, 'pos': [1.0, 2.0]})
  storage:
    text: The entries keep their storage.
    needs: [stable-leaves]
    check: |
      >>> held = td.get(("arm", "angle"))
      >>> _ = td.update_(new)
      >>> held
      tensor([3., 4.])
  dict:
    text: A dict may be nested or have nested keys. Entries that it lacks stay as they are.
    check: |
      >>> plain(td.update_({("arm", "angle"): ones(2)}).update_({"arm": {"speed": count(2)}}))
      {'arm': {'angle': [1.0, 1.0], 'speed': [0.0, 1.0]}, 'pos': [0.0, 0.0]}
  broadcasts:
    text: A value is broadcast to its entry, across the batch dimensions too.
    kinds: [dense]
    check: |
      >>> td.update_({"pos": 7}).get("pos")
      tensor([7., 7.])
  keywords:
    text: Keyword arguments are values too, and outrank those of the input.
    check: |
      >>> td.update_(new, pos=tensor([8, 9])).get("pos")
      tensor([8., 9.])
      >>> td.update_(pos=ones(2)).get("pos")
      tensor([1., 1.])
  options:
    text: Neither `clone` nor `non_blocking` changes the values.
    check: |
      >>> td.update_(new, clone=True, non_blocking=True).get("pos")
      tensor([1., 2.])
  skips:
    text: A key that the tensordict lacks is passed over, provided that some tensor of the input has an entry.
    needs: [free-keys]
    check: |
      >>> sorted(td.update_(new.set("extra", ones(2))).keys()), td.get("pos")
      (['arm', 'pos'], tensor([1., 2.]))
  keys-to-update:
    text: With `keys_to_update`, only those keys are copied.
    check: |
      >>> plain(td.update_(new, keys_to_update=[("arm", "speed")]))
      {'arm': {'angle': [0.0, 0.0], 'speed': [5.0, 6.0]}, 'pos': [0.0, 0.0]}
  keys-overlap:
    text: If it lists a nested tensordict and a key inside it, all of that tensordict is copied.
    kinds: [dense]
    check: |
      >>> plain(td.update_(new, keys_to_update=["arm", ("arm", "speed")]).get("arm"))
      {'angle': [3.0, 4.0], 'speed': [5.0, 6.0]}
  keys-invalid:
    text: If it lists something that is not a key, the call either raises or copies everything.
    kinds: [dense]
    check: |
      >>> try:
      ...     _ = td.update_(new, keys_to_update=[None])
      ... except RuntimeError:
      ...     _ = td.update_(new)
      >>> td.get("pos")
      tensor([1., 2.])
  non-tensor:
    text: Non-tensor data takes the new object.
    given: ""
    check: |
      >>> TensorDict(step=0, task="reach").update_({"step": 1, "task": "push"})["task"]
      'push'
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.update_(marked()))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  overlap:
    text: The input may share memory with the tensordict. It is read before anything is written.
    profile: hardened
    check: |
      >>> _ = td.update_(new)
      >>> td.update_(td[[1, 0]]).get("pos")
      tensor([2., 1.])
      >>> plain(td.update_({"pos": td.get(("arm", "angle")), ("arm", "angle"): td.get("pos")}))
      {'arm': {'angle': [2.0, 1.0], 'speed': [6.0, 5.0]}, 'pos': [4.0, 3.0]}
  overlap-non-tensor:
    text: So may its non-tensor data.
    profile: hardened
    given: ""
    check: |
      >>> td = TensorDict(first="reach", second="push")
      >>> plain(td.update_({"first": td.get("second"), "second": td.get("first")}))
      {'first': 'push', 'second': 'reach'}
  some-members:
    text: A key that only some members of a lazy stack have is copied into their rows.
    profile: hardened
    kinds: [dense]
    check: |
      >>> rows = tensordict.lazy_stack([TensorDict(pos=1.0), TensorDict(pos=2.0, arm={"speed": 7.0})])
      >>> plain(td.update_(rows))
      {'arm': {'angle': [0.0, 0.0], 'speed': [0.0, 7.0]}, 'pos': [1.0, 2.0]}
raises:
  no-match:
    type: KeyError
    when: The input has a key that the tensordict lacks, and none of its tensors has an entry.
    needs: [free-keys]
    call: 'td.update_({"extra": ones(2)})'
    control: 'td.update_({"extra": ones(2), "pos": ones(2)})'
  listed-missing:
    type: KeyError
    when: A key of `keys_to_update` is in the input, but not in the tensordict.
    needs: [free-keys]
    call: td.update_(new.set("extra", ones(2)), keys_to_update=["pos", "extra"])
    control: td.update_(new, keys_to_update=["pos", "extra"])
  no-field:
    type: ValueError
    when: A key of the input is not a field of the tensorclass.
    kinds: [tensorclass]
    call: 'td.update_({"pos": ones(2), "extra": ones(2)})'
    control: 'td.update_({"pos": ones(2)})'
  shape:
    type: RuntimeError
    when: A value does not broadcast to its entry.
    call: 'td.update_({"pos": ones(2, 3)})'
    control: 'td.update_({"pos": ones(2)})'
  atomic:
    type: RuntimeError
    when: A later value does not fit. The earlier ones are not copied.
    profile: hardened
    call: td.update_(new.set(("arm", "speed"), ones(2, 3)))
    control: td.update_(new)
    mentions: [speed]
    after: |
      >>> plain(td)
      {'arm': {'angle': [0.0, 0.0], 'speed': [0.0, 0.0]}, 'pos': [0.0, 0.0]}
  invalid-keys:
    type: RuntimeError
    when: "`keys_to_update` lists something that is not a key. Nothing is copied."
    profile: hardened
    kinds: [dense]
    call: td.update_(new, keys_to_update=["pos", None])
    control: td.update_(new, keys_to_update=["pos"])
    after: |
      >>> td.get("pos")
      tensor([0., 0.])
warns:
  overlapping-keys:
    type: FutureWarning
    when: "`keys_to_update` lists a nested tensordict and a key inside it. From 0.17 only that key is to be copied."
    kinds: [dense]
    call: td.update_(new, keys_to_update=["arm", ("arm", "speed")])
    control: td.update_(new, keys_to_update=["arm"])
samples:
  all: {call: td.update_(other), effect: writes, leaf: x.copy_(y)}
  dict: {call: 'td.update_({"agent": {"angle": other.get("reward")}})', effect: writes, needs: [only-tensors]}
  some-keys: {call: 'td.update_(other, keys_to_update=listed(inner_key, "obs"))', effect: writes}
  node-key: {call: 'td.update_(other, keys_to_update=["agent"])', effect: writes}
  through-view:
    call: |
      td.transpose(0, 1).update_(other.transpose(0, 1))
      None
    effect: writes
    needs: [views]
  array: {call: 'td.update_({"obs": passed(other.get("obs"))})', effect: writes, needs: [only-tensors]}
  no-keys: {call: "td.update_(other, keys_to_update=listed())", effect: writes, light: yes}
examples:
  target-network:
    text: Refresh a target network's weights without replacing its tensors.
    draw: {memory: [weight, target]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> weight = torch.zeros(2)
      >>> target = TensorDict(head={"weight": weight}, lock=True)
      >>> _ = target.update_(TensorDict(head={"weight": [0.5, -1.0]}))
      >>> weight
      tensor([ 0.5000, -1.0000])
  only-listed-keys:
    text: "`keys_to_update` copies only those entries."
    code: |
      >>> from tensordict import TensorDict
      >>> target = TensorDict(weight=0.0, bias=0.0)
      >>> target.update_(TensorDict(weight=2.0, bias=3.0), keys_to_update=["bias"]).to_dict()
      {'weight': tensor(0.), 'bias': tensor(3.)}
---
name: TensorDictBase.copy_
summary: Copy the entries of a tensordict into the existing ones, as `update_` does.
usage: >-
  This is [[TensorDictBase.update_]] under the name that tensors use, so one function can write into either a
  tensor or a tensordict. Do not confuse it with [[TensorDictBase.copy]], which returns a new tensordict and
  writes nothing.
signature: (tensordict, non_blocking=False)
params:
  tensordict: {type: TensorDictBase | Mapping, text: The values to copy.}
  non_blocking: {type: bool, text: Whether a copy between devices may still be running on return.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.update_]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": zeros(2)}}, [2])
  new = make({"pos": tensor([1, 2]), "arm": {"angle": tensor([3, 4])}}, [2])
clauses:
  copies:
    text: Each entry takes the values under its key and keeps its dtype, also under a lock. The result is the tensordict.
    check: |
      >>> td.lock_().copy_(new, non_blocking=True) is td, plain(td)
      (True, {'arm': {'angle': [3.0, 4.0]}, 'pos': [1.0, 2.0]})
  storage:
    text: The entries keep their storage.
    needs: [stable-leaves]
    check: |
      >>> held = td.get("pos")
      >>> _ = td.copy_(new)
      >>> held
      tensor([1., 2.])
  skips:
    text: A key that the tensordict lacks is passed over, provided that some tensor of the input has an entry.
    needs: [free-keys]
    check: |
      >>> plain(td.copy_({"pos": ones(2), "extra": ones(2)}))
      {'arm': {'angle': [0.0, 0.0]}, 'pos': [1.0, 1.0]}
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.copy_(marked()))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  no-match:
    type: KeyError
    when: None of the input's tensors has an entry.
    needs: [free-keys]
    call: 'td.copy_(dense({"extra": ones(2)}, [2]))'
    control: 'td.copy_(dense({"pos": ones(2)}, [2]))'
  shape:
    type: RuntimeError
    when: A value does not broadcast to its entry.
    call: td.copy_(new.set("pos", ones(2, 3)))
    control: td.copy_(new)
samples:
  all: {call: td.copy_(other), effect: writes, leaf: x.copy_(y)}
examples:
  static-input:
    text: Refill a fixed input buffer.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> buffer = TensorDict(obs=torch.zeros(2), batch_size=[2])
      >>> buffer.copy_(TensorDict(obs=[3, 4], batch_size=[2]))["obs"]
      tensor([3., 4.])
---
name: TensorDictBase.replace
summary: Return a shallow copy in which some entries are replaced.
usage: >-
  Use `replace` to get a changed tensordict and keep the old one, as in a simulation step or a function that must
  not alter its argument. It is cheap, because the entries that you do not name are shared.
  [[TensorDictBase.update]] makes the same change in the tensordict itself.
signature: (*args, **kwargs)
params:
  args: {type: Mapping | TensorDictBase, text: At most one mapping of new entries.}
  kwargs: {type: Any, text: Further new entries.}
returns: {type: Self, text: The copy.}
see: [TensorDictBase.update]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": zeros(2), "speed": zeros(2)}}, [2])
clauses:
  replaces:
    text: The copy is updated as by [[TensorDictBase.update]]. The tensordict stays as it was, and may be locked.
    check: |
      >>> plain(td.lock_().replace({"arm": {"speed": count(2)}}))
      {'arm': {'angle': [0.0, 0.0], 'speed': [0.0, 1.0]}, 'pos': [0.0, 0.0]}
      >>> td.get(("arm", "speed"))
      tensor([0., 0.])
  shares:
    text: The other tensors are shared.
    needs: [stable-leaves]
    check: |
      >>> shares(td.replace(pos=ones(2)).get(("arm", "angle")), td.get(("arm", "angle")))
      True
  keywords:
    text: Keyword arguments outrank the mapping, which is not changed.
    check: |
      >>> new = dense({"pos": ones(2)}, [2])
      >>> td.replace(new, pos=count(2)).get("pos"), new["pos"]
      (tensor([0., 1.]), tensor([1., 1.]))
  nothing:
    text: With no new entry, the result is the tensordict itself.
    check: |
      >>> td.replace() is td
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.replace(step=zeros(2, 3)))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.replace(step=ones(2, 3)))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  two-mappings:
    type: RuntimeError
    when: There is more than one positional argument.
    call: 'td.replace({"pos": ones(2)}, {})'
    control: 'td.replace({"pos": ones(2)})'
  not-a-mapping:
    type: RuntimeError
    when: The positional argument is neither a dict nor a tensordict.
    call: td.replace([("pos", ones(2))])
    control: td.replace(dict([("pos", ones(2))]))
samples:
  leaf: {call: "td.replace({key: other.get(key)})", effect: view}
  inner: {call: 'td.replace({"agent": {"angle": other.get("reward")}})', effect: view}
examples:
  functional:
    text: Advance a state and keep the old one.
    draw: {memory: [state, later]}
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=1.0, speed=0.5)
      >>> later = state.replace(pos=state["pos"] + state["speed"])
      >>> state["pos"], later["pos"]
      (tensor(1.), tensor(1.5000))
  nested-change:
    text: Pass a dict to change a nested entry. Its siblings stay.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(arm={"angle": 0, "speed": 2})
      >>> state.replace({"arm": {"angle": 90}}).to_dict()
      {'arm': {'angle': tensor(90), 'speed': tensor(2)}}
---
name: merge_tensordicts
summary: Return a tensordict that holds the entries of all the given ones.
signature: (*tensordicts, callback_exist=None)
imports: [tensordict.functional.merge_tensordicts, tensordict.tensordict.merge_tensordicts]
params:
  tensordicts: {type: TensorDictBase, text: Two or more tensordicts.}
  callback_exist:
    type: Callable | dict[NestedKey, Callable] | None
    text: Combines the values of a leaf that all inputs hold.
returns: {type: TensorDictBase, text: A new tensordict.}
see: [TensorDictBase.update]
given: |
  first = TensorDict(loss=[1, 1], arm={"angle": [2, 2]}, task="reach" if has("holds-objects") else [0, 0], batch_size=[2])
  second = TensorDict(loss=[3, 3], arm={"angle": [4, 4], "speed": [5, 5]}, task="push" if has("holds-objects") else [1, 1])
clauses:
  union:
    text: Each key takes its value from the first input that holds it. The batch size is the first input's.
    check: |
      >>> merged = tensordict.merge_tensordicts(first, second)
      >>> plain(merged.exclude("task")), batch(merged)
      ({'arm': {'angle': [2, 2], 'speed': [5, 5]}, 'loss': [1, 1]}, [2])
  shares:
    text: The tensors are shared, and the inputs are not changed.
    check: |
      >>> tensordict.merge_tensordicts(first, second)["arm", "speed"] is second["arm", "speed"]
      True
      >>> list(first["arm"].keys())
      ['angle']
  callback:
    text: A function receives the tensors of each leaf that all inputs hold, in order. Non-tensor data takes the first value.
    check: |
      >>> merged = tensordict.merge_tensordicts(first, second, callback_exist=torch.sub)
      >>> merged["loss"], plain(merged["arm"]), merged["task"]
      (tensor([-2, -2]), {'angle': [-2, -2], 'speed': [5, 5]}, 'reach')
  some-inputs:
    text: It is not called for a leaf that one input lacks.
    check: |
      >>> tensordict.merge_tensordicts(first, second, TensorDict(), callback_exist=torch.sub)["loss"]
      tensor([1, 1])
  callback-by-key:
    text: A dict gives a function for each of its keys. Other keys take the first value.
    check: |
      >>> merged = tensordict.merge_tensordicts(first, second, callback_exist={("arm", "angle"): torch.mul})
      >>> merged["arm", "angle"], merged["loss"]
      (tensor([8, 8]), tensor([1, 1]))
  aftermath:
    text: "`TensorDict` inputs give a result with their names and device, and with leaves that share their memory. The result has no lock. They are themselves unchanged."
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.merge_tensordicts(td, dense({"done": ones(2, 3)}, [2, 3])))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  too-few:
    type: RuntimeError
    when: There are fewer than two inputs.
    call: tensordict.merge_tensordicts(first)
    control: tensordict.merge_tensordicts(first, first)
  some-members:
    type: RuntimeError
    when: A later input is a lazy stack, and only some of its members have a key that is new.
    profile: hardened
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    call: tensordict.merge_tensordicts(dense({}, [2, 2]), team)
    control: tensordict.merge_tensordicts(dense({}, [2, 2]), team.exclude("sonar"))
    mentions: [sonar]
samples:
  two: {call: "tensordict.merge_tensordicts(td, other)", effect: view}
examples:
  defaults:
    text: Fill in defaults.
    code: |
      >>> from tensordict import TensorDict, merge_tensordicts
      >>> merge_tensordicts(TensorDict(lr=0.5), TensorDict(lr=0.1, epochs=3)).to_dict()
      {'lr': tensor(0.5000), 'epochs': tensor(3)}
