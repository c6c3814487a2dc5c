name: TensorDictBase.set
summary: Store a value under a key, and return the tensordict.
usage: |
  Use `set`, or `td[key] = value`, to add an entry or replace one. It stores your tensor without copying it, and
  the tensor that was there is left as it was. Unlike the assignment, `set` returns the tensordict, so calls
  chain.

  To write into the tensor that is already there, use [[TensorDictBase.set_]]. You need that when other code holds
  the tensor, or when the tensordict is locked, shared or memory-mapped. `inplace=True` does the same if the key
  exists, and adds the entry if not. For several entries at once, use [[TensorDictBase.update]].
signature: (key, item, inplace=False, *, non_blocking=False, **kwargs)
params:
  key: {type: NestedKey, text: Where the value goes.}
  item: {type: Any, text: The value.}
  inplace: {type: bool, text: "Whether to copy into the entry, if there is one, instead of replacing it."}
  non_blocking: {type: bool, text: Whether a copy between devices may still be running on return.}
  kwargs: {type: Any, text: Pass none.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.set_, TensorDictBase.update, keys, in-place]
given: |
  td = make({"pos": zeros(2, 3), "arm": {"angle": ones(2)}}, [2])
clauses:
  replaces:
    text: The value takes the place of the entry, with its own shape and dtype. The result is the tensordict.
    check: |
      >>> td.set("pos", tensor([4, 5])) is td
      True
      >>> td.get("pos")
      tensor([4, 5])
  adds:
    text: A new key adds an entry.
    needs: [free-keys]
    check: |
      >>> shapes(td.set("speed", ones(2, 4)))
      {'arm': {'angle': [2]}, 'pos': [2, 3], 'speed': [2, 4]}
  brackets:
    text: Assigning to `td[key]` does the same.
    needs: [key-indexing]
    check: |
      >>> other = td.clone()
      >>> other["arm", "speed"] = count(2)
      >>> assert_same(td.set(("arm", "speed"), count(2)), other)
  shares:
    text: The tensor is stored without a copy, and the one that it replaces is left as it was.
    needs: [stable-leaves]
    check: |
      >>> old, new = td.get("pos"), ones(2, 3)
      >>> shares(td.set("pos", new).get("pos"), new), old.sum()
      (True, tensor(0.))
  creates-path:
    text: Tensordicts that are missing along a nested key are created, with their parent's batch size, names and device.
    given: |
      td = make({"arm": {"angle": ones(2, 3)}}, [2, 3], names=["env", "time"], device="cpu")
    check: |
      >>> finger = td.set(("arm", "hand", "finger", "bend"), zeros(2, 3, 4)).get(("arm", "hand", "finger"))
      >>> shapes(finger), batch(finger), finger.names, finger.device
      ({'bend': [2, 3, 4]}, [2, 3], ['env', 'time'], device(type='cpu'))
  dict:
    text: A dict becomes a nested tensordict. It replaces the entry, and is not merged with it.
    needs: [plain-values]
    check: |
      >>> arm = td.set("arm", {"speed": count(2)}).get("arm")
      >>> plain(arm), batch(arm)
      ({'speed': [0.0, 1.0]}, [2])
  tensordict:
    text: A tensordict whose batch size starts with this one's is stored itself.
    kinds: [dense]
    check: |
      >>> joints = TensorDict(angle=ones(2, 7), batch_size=[2, 7])
      >>> td.set("arm", joints).get("arm") is joints
      True
  adapts:
    text: A tensordict with another batch size, or without the names or device, is stored as an adapted copy that shares its leaves.
    needs: [cpu]
    given: |
      td = TensorDict(batch_size=[2], names=["env"], device="cpu")
      joints = TensorDict(angle=ones(2, 7))
    check: |
      >>> arm = td.set("arm", joints).get("arm")
      >>> batch(arm), arm.names, arm.device, arm["angle"] is joints["angle"]
      ([2], ['env'], device(type='cpu'), True)
      >>> batch(joints), joints.device
      ([], None)
  takes-names:
    text: A tensordict without dimension names takes those of a tensordict that is stored in it.
    kinds: [dense]
    check: |
      >>> td.set("leg", TensorDict(batch_size=[2, 4], names=["env", "joint"])).names
      ['env']
  arrays:
    text: A NumPy array becomes a tensor of its dtype, and so does a list of numbers.
    check: |
      >>> td.set("pos", np.array([1, 2], dtype="int16")).get("pos")
      tensor([1, 2], dtype=torch.int16)
      >>> td.set("pos", [[0.5], [1.5]]).get("pos").tolist()
      [[0.5], [1.5]]
  records:
    text: A structured NumPy array becomes a nested tensordict, with an entry for each field.
    kinds: [dense]
    needs: [cpu]
    check: |
      >>> plain(td.set("arm", np.array([(1, 0.5), (2, 1.5)], dtype=[("id", "i8"), ("angle", "f4")])).get("arm"))
      {'angle': [0.5, 1.5], 'id': [1, 2]}
  numbers:
    text: A number becomes a tensor with no dimensions.
    needs: [cpu]
    given: ""
    check: |
      >>> [TensorDict().set("x", number).get("x") for number in (True, 2, 0.5, np.float64(0.5))]
      [tensor(True), tensor(2), tensor(0.5000), tensor(0.5000, dtype=torch.float64)]
  objects:
    text: A string, or any other object, becomes one `NonTensorData` with the tensordict's batch size.
    kinds: [dense]
    check: |
      >>> for item in ("reach", None, Path("runs")):
      ...     entry = td.set("note", item).get("note")
      ...     print(type(entry).__name__, batch(entry), entry.data is item)
      NonTensorData [2] True
      NonTensorData [2] True
      NonTensorData [2] True
  number-over-object:
    text: A number that replaces non-tensor data also becomes a tensor.
    needs: [cpu]
    given: ""
    check: |
      >>> [TensorDict(x="none").set("x", number).get("x") for number in (True, 2, np.float32(0.5))]
      [tensor(True), tensor(2), tensor(0.5000)]
  device:
    text: If the tensordict has a device, the value moves there.
    needs: [cpu]
    given: ""
    check: |
      >>> TensorDict(device="meta").set("pos", ones(2)).get("pos").device
      device(type='meta')
  inplace:
    text: With `inplace=True` the value is copied into the entry, which keeps its dtype.
    check: |
      >>> td.set(("arm", "angle"), tensor([4, 5]), inplace=True).get(("arm", "angle"))
      tensor([4., 5.])
  inplace-locked:
    text: A lock does not prevent that, except on a tensorclass.
    needs: [plain-values]
    check: |
      >>> td.lock_().set("pos", ones(2, 3), inplace=True).get("pos").sum()
      tensor(6.)
  inplace-storage:
    text: With `inplace=True` the tensor keeps its storage, so earlier references see the new values.
    needs: [stable-leaves]
    check: |
      >>> held = td.get("pos")
      >>> _ = td.set("pos", ones(2, 3), inplace=True)
      >>> held.sum()
      tensor(6.)
  inplace-new:
    text: With `inplace=True` a new key is still added.
    check: |
      >>> td.set(("arm", "speed"), count(2), inplace=True).get(("arm", "speed"))
      tensor([0., 1.])
  non-blocking:
    text: "`non_blocking` does not change what is stored."
    check: |
      >>> td.set("pos", count(2), non_blocking=True).get("pos")
      tensor([0., 1.])
  further-keywords:
    text: A further keyword either raises `TypeError` or has no effect.
    needs: [plain-values]
    check: |
      >>> try:
      ...     _ = td.set("pos", ones(2), unknown=1)
      ... except TypeError:
      ...     _ = td.set("pos", ones(2))
      >>> td.get("pos")
      tensor([1., 1.])
  mismatch-message:
    text: The error for a wrong shape gives both the batch size and the shape.
    needs: [torch-tensors]
    given: ""
    check: |
      >>> try:
      ...     TensorDict(batch_size=[2, 3]).set("pos", ones(7))
      ... except RuntimeError as error:
      ...     print(error)
      batch dimension mismatch, got self.batch_size=torch.Size([2, 3]) and value.shape=torch.Size([7]) ...
  aftermath:
    text: With `inplace=True`, a locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.set("step", zeros(2, 3), inplace=True))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  locked:
    type: RuntimeError
    when: The tensordict is locked, and the call would replace an entry.
    call: td.lock_().set("pos", ones(2, 3))
    control: td.set("pos", ones(2, 3))
    mentions: [locked]
  locked-new:
    type: RuntimeError
    when: The tensordict is locked, and the call would add an entry.
    call: td.lock_().set(("arm", "speed"), ones(2), inplace=True)
    control: td.set(("arm", "speed"), ones(2), inplace=True)
  batch-size:
    type: RuntimeError
    when: The shape of the value does not start with the batch size.
    call: td.set("pos", ones(3, 2))
    control: td.set("pos", ones(2, 3))
  number:
    type: RuntimeError
    when: The value is a number, and there are batch dimensions. It is not broadcast.
    kinds: [dense]
    call: td.set("pos", 1.0)
    control: td.set("pos", [1.0, 1.0])
  inplace-shape:
    type: [ValueError, RuntimeError]
    when: With `inplace=True`, the value does not broadcast to the entry's shape.
    call: td.set("pos", ones(2, 4), inplace=True)
    control: td.set("pos", ones(2, 1), inplace=True)
  through-leaf:
    type: KeyError
    when: The key leads through a tensor.
    needs: [key-indexing]
    call: td.set(("pos", "x"), ones(2))
    control: td.set(("arm", "x"), ones(2))
  no-trace:
    type: RuntimeError
    when: A value is refused under a nested key. No tensordict is left along its path.
    profile: hardened
    call: td.set(("arm", "hand", "grip"), ones(3))
    control: td.set(("arm", "hand", "grip"), ones(2))
    mentions: [grip]
    after: |
      >>> shapes(td)
      {'arm': {'angle': [2]}, 'pos': [2, 3]}
  unknown-keyword:
    type: TypeError
    when: A further keyword is passed. Nothing is stored.
    profile: hardened
    call: td.set("pos", ones(2), in_place=True)
    control: td.set("pos", ones(2), inplace=False)
    mentions: [in_place]
    after: |
      >>> shapes(td)["pos"]
      [2, 3]
warns:
  number-replaces-object:
    type: FutureWarning
    when: A number replaces a `NonTensorData`. From 0.17 it is to be stored as non-tensor data.
    given: ""
    call: TensorDict(x="none").set("x", 1)
    control: TensorDict(x="none").set("x", tensor(1))
samples:
  replace: {call: "td.set(key, other.get(key))", effect: changes}
  new: {call: 'td.set(("new", "deep"), other.get(key))', effect: changes, needs: [free-keys]}
  inner: {call: 'td.set(("agent", "new"), other.get(key))', effect: changes, needs: [free-inner-keys]}
  node: {call: 'td.set("agent", other.get("agent"))', effect: changes}
  dict: {call: 'td.set("new", {"deep": other.get("obs")})', effect: changes, needs: [free-keys, only-tensors]}
  text: {call: 'td.set("new", "text")', effect: changes, needs: [free-keys]}
  inplace: {call: "td.set(inner_key, other.get(inner_key), inplace=True)", effect: writes}
  array: {call: 'td.set(key, passed(other.get("obs")))', effect: changes}
examples:
  chain:
    text: Calls chain, and a nested key makes its own path.
    draw: {keys: step}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(batch_size=[2])
      >>> step = step.set("action", torch.tensor([0, 3])).set(("next", "reward"), [0.0, 1.5])
      >>> step["next"][1]["reward"]
      tensor(1.5000)
  replace-or-overwrite:
    text: "`set` replaces the tensor. With `inplace=True` it overwrites it, which other holders see."
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> first = torch.zeros(2)
      >>> td = TensorDict(reward=first, batch_size=[2])
      >>> _ = td.set("reward", torch.ones(2), inplace=True)
      >>> first
      tensor([1., 1.])
      >>> _ = td.set("reward", torch.full([2], 7.0))
      >>> first, td["reward"]
      (tensor([1., 1.]), tensor([7., 7.]))
