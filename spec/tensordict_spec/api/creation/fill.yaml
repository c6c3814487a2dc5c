name: TensorDictBase.zero_
summary: Fill every tensor with zeros, in place.
usage: >-
  Use it to reset a buffer or running sums without allocating anything. On a slice, as in `td[:10].zero_()`, it
  resets those rows. With a mask it would zero a copy, so write `td[mask] = 0` instead. [[TensorDictBase.fill_]]
  fills a single entry, and `torch.zeros_like(td)` returns new tensors.
signature: ()
returns: {type: Self, text: The tensordict itself.}
see: [TensorDictBase.fill_, torch.zeros_like]
given: |
  td = make({"obs": ones(2), "next": {"done": ones(2).bool()}}, [2])
clauses:
  zeros:
    text: Every tensor, nested ones too, becomes zero, even if the tensordict is locked.
    check: |
      >>> td.lock_().zero_() is td, plain(td)
      (True, {'next': {'done': [False, False]}, 'obs': [0.0, 0.0]})
  in-place:
    text: The tensors stay the same objects.
    needs: [stable-leaves]
    check: |
      >>> obs = td.get("obs")
      >>> td.zero_().get("obs") is obs, obs
      (True, tensor([0., 0.]))
  non-tensor:
    text: Non-tensor data is left alone.
    given: ""
    check: |
      >>> dense({"task": "lift"}, [2]).zero_()["task"]
      'lift'
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.zero_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  plain: {call: td.zero_(), effect: writes, values: computed, leaf: x.zero_()}
examples:
  reset:
    text: Reset running sums.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(loss=4.5, steps=9).zero_().to_dict()
      {'loss': tensor(0.), 'steps': tensor(0)}
  some-rows:
    text: Reset the first two rows through a view.
    code: |
      >>> from tensordict import TensorDict
      >>> buffer = TensorDict(reward=[4, 5, 6], batch_size=[3])
      >>> _ = buffer[:2].zero_()
      >>> buffer["reward"]
      tensor([0, 0, 6])
---
name: TensorDictBase.fill_
summary: Fill one entry with a value, in place.
usage: >-
  Use it to set one entry, or all tensors under one branch, to a constant. Unlike a tensor's `fill_`, it takes a
  key first. To fill every entry, use [[TensorDictBase.zero_]] or `td[...] = value`.
signature: (key, value)
params:
  key: {type: NestedKey, text: The entry to fill.}
  value: {type: float | bool, text: The value of every element.}
returns: {type: Self, text: The tensordict itself.}
see: [TensorDictBase.zero_, TensorDictBase.set_]
given: |
  td = make({"obs": zeros(2), "next": {"obs": zeros(2), "step": arange(2)}}, [2])
clauses:
  fills:
    text: That entry alone is filled, even if the tensordict is locked.
    check: |
      >>> td.lock_().fill_(("next", "obs"), 1.5) is td, plain(td)
      (True, {'next': {'obs': [1.5, 1.5], 'step': [0, 1]}, 'obs': [0.0, 0.0]})
  nested:
    text: In a nested tensordict every tensor is filled, and keeps its dtype.
    check: |
      >>> plain(td.fill_("next", 3))
      {'next': {'obs': [3.0, 3.0], 'step': [3, 3]}, 'obs': [0.0, 0.0]}
  in-place:
    text: The tensor stays the same object.
    needs: [stable-leaves]
    check: |
      >>> obs = td.get("obs")
      >>> td.fill_("obs", 2).get("obs") is obs, obs
      (True, tensor([2., 2.]))
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.fill_("step", 4.0))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  missing:
    type: KeyError
    when: The key does not exist.
    call: td.fill_("goal", 1)
    control: td.fill_("obs", 1)
    mentions: goal
samples:
  leaf: {call: "td.fill_(key, number)", effect: writes, values: computed}
  node: {call: 'td.fill_("agent", 2)', effect: writes, values: computed, needs: [only-tensors]}
examples:
  truncate:
    text: End every episode.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(done=[False, True], batch_size=[2]).fill_("done", True)["done"]
      tensor([True, True])
  whole-branch:
    text: A nested tensordict is filled throughout.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(obs=[3, 4], memory={"h": [1, 2], "c": [5, 6]})
      >>> state.fill_("memory", 0).to_dict()
      {'obs': tensor([3, 4]), 'memory': {'h': tensor([0, 0]), 'c': tensor([0, 0])}}
---
name: TensorDictBase.from_schema
summary: Allocate a tensordict of zeros from the shape and dtype of each entry.
signature: (schema, *, batch_size=None, storage=None, device=None, **kwargs)
params:
  schema: {type: "dict[str, tuple[Sequence[int], torch.dtype]]", text: "For each key, the shape after the batch dimensions, and the dtype."}
  batch_size: {type: "Sequence[int] | None", text: The batch size of the result.}
  storage: {type: str | None, text: "Where the zeros lie: `None`, `'shared'`, `'memmap'`, `'h5'`, `'zarr'`, `'redis'` or `'dragonfly'`."}
  device: {type: DeviceType | None, text: The device of the result. Memory-mapped storage is on the CPU.}
  kwargs: {type: Any, text: "For the storage: `prefix` of a directory, `filename` of a file, or a server's `host` and `port`."}
returns: {type: TensorDictBase, text: The new tensordict.}
see: [TensorDictBase.new_zeros]
given: |
  schema = {"pixels": ([1, 2], torch.uint8), "reward": ([], torch.float32)}
  expected = {"pixels": zeros(3, 1, 2, dtype=torch.uint8), "reward": zeros(3)}
clauses:
  allocates:
    text: Each entry is zero, and has the batch size followed by its own shape.
    check: |
      >>> td = TensorDict.from_schema(schema, batch_size=[3])
      >>> assert_same(td, expected)
      >>> batch(td), batch(TensorDict.from_schema(schema))
      ([3], [])
  independent:
    text: Every element has memory of its own.
    check: |
      >>> td = TensorDict.from_schema(schema, batch_size=[3])
      >>> td["reward"][0] = 1
      >>> plain(td)["reward"]
      [1.0, 0.0, 0.0]
  device:
    text: The result is on `device`.
    needs: [cpu]
    check: |
      >>> td = TensorDict.from_schema(schema, device="meta")
      >>> td.device, td["pixels"].device
      (device(type='meta'), device(type='meta'))
  shared:
    text: With `storage='shared'` it is in shared memory.
    needs: [cpu]
    check: |
      >>> td = TensorDict.from_schema(schema, batch_size=[3], storage="shared")
      >>> td.is_shared(), td["reward"].is_shared()
      (True, True)
  memmap:
    text: With `storage='memmap'` it is mapped from the directory `prefix`.
    needs: [cpu]
    check: |
      >>> TensorDict.from_schema(schema, batch_size=[3], storage="memmap", prefix="buffer").is_memmap()
      True
      >>> assert_same(TensorDict.load_memmap("buffer"), expected)
  h5:
    text: With `storage='h5'` it lies in the HDF5 file `filename`.
    needs: [h5py]
    check: |
      >>> td = TensorDict.from_schema(schema, batch_size=[3], storage="h5", filename="buffer.h5")
      >>> assert_same(td, expected)
      >>> type(td).__name__, Path("buffer.h5").is_file()
      ('PersistentTensorDict', True)
  zarr:
    text: With `storage='zarr'` it lies in the zarr store `filename`.
    needs: [cpu, zarr]
    check: |
      >>> td = TensorDict.from_schema(schema, batch_size=[3], storage="zarr", filename="buffer.zarr")
      >>> assert_same(TensorDict.from_zarr("buffer.zarr"), expected)
      >>> type(td).__name__
      'PersistentTensorDict'
  redis:
    text: With `storage='redis'` or `'dragonfly'` it is a [[TensorDictStore]], and further keywords say where the server is.
    needs: [cpu, redis]
    check: |
      >>> for label in ("redis", "dragonfly"):
      ...     td = TensorDict.from_schema(schema, batch_size=[3], storage=label, **redis_address())
      ...     assert_same(td, expected)
      ...     type(td).__name__, label in repr(td)
      ('TensorDictStore', True)
      ('TensorDictStore', True)
raises:
  storage:
    type: ValueError
    when: "`storage` is unknown."
    call: TensorDict.from_schema(schema, storage="tape")
    control: TensorDict.from_schema(schema, storage=None)
    mentions: tape
  unused-option:
    type: TypeError
    when: A keyword is given that the storage does not take.
    profile: hardened
    needs: [cpu]
    call: TensorDict.from_schema(schema, prefix="data")
    control: TensorDict.from_schema(schema, storage="memmap", prefix="data")
    mentions: prefix
  mapped-device:
    type: ValueError
    when: Memory-mapped storage is asked for on another device than the CPU.
    profile: hardened
    needs: [cpu]
    call: TensorDict.from_schema(schema, storage="memmap", device="meta")
    control: TensorDict.from_schema(schema, storage="memmap", device="cpu")
samples:
  like-td:
    call: 'TensorDict.from_schema({"obs": ([4], td.get("obs").dtype)}, batch_size=td.batch_size)'
    effect: reads
    values: computed
    light: yes
    needs: [only-tensors, eager]
examples:
  buffer:
    text: A replay buffer, allocated before the first step.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict.from_schema({"action": ([2], torch.float32), "done": ([], torch.bool)}, batch_size=[64])
      TensorDict(batch_size=[64], fields={action: f32[2], done: bool[]})
