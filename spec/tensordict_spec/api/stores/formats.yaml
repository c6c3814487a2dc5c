name: h5-format
type: chapter
title: Tensordicts in HDF5
summary: What a tensordict writes to an HDF5 file, so that other programs can read and write it.
see: [TensorDictBase.to_h5, from_h5]
needs: [cpu, h5py, holds-objects]
given: |
  import json, h5py
  td = dense({"obs": count(2, 3), "next": {"done": tensor([True, False])}, "task": "reach"}, [2], names=["env"])
  td.set("pet", tensordict.NonTensorStack("cat", "dog")).to_h5("run.h5").close()
clauses:
  tree:
    text: A nested tensordict is a group, and a tensor is a dataset of its shape and dtype, named by its key.
    check: |
      >>> file = h5py.File("run.h5")
      >>> file["obs"].dtype, file["obs"][1], file["next/done"][:]
      (dtype('<f4'), array([3., 4., 5.], dtype=float32), array([ True, False]))
  layout:
    text: The attribute `__tensordict__` of each group is JSON text, with `version` 1, the `batch_size` and any `names`.
    check: |
      >>> [sorted(json.loads(h5py.File("run.h5")[name].attrs["__tensordict__"]).items()) for name in ("/", "next")]
      [[('batch_size', [2]), ('names', ['env']), ('version', 1)], [('batch_size', [2]), ('names', ['env']), ('version', 1)]]
  strings:
    text: >-
      One string is a scalar dataset with the attribute `__tensordict_str__`. Values for each row are a
      dataset whose attribute `__tensordict_stack__` is their batch size.
    check: |
      >>> file = h5py.File("run.h5")
      >>> file["task"][()], bool(file["task"].attrs["__tensordict_str__"])
      (b'reach', True)
      >>> file["pet"][:].tolist(), file["pet"].attrs["__tensordict_stack__"].tolist()
      ([b'cat', b'dog'], [2])
  numbers:
    text: A dataset of numbers with `__tensordict_stack__` holds a Python number for each row.
    profile: hardened
    check: |
      >>> with h5py.File("run.h5", "r+") as file:
      ...     file["seed"] = [7, 8]
      ...     file["seed"].attrs["__tensordict_stack__"] = [2]
      >>> seeds = tensordict.from_h5("run.h5", batch_size=[2]).get("seed")
      >>> type(seeds).__name__, seeds.tolist()
      ('NonTensorStack', [7, 8])
  opaque:
    text: A dataset with h5py's opaque dtype is non-tensor data.
    check: |
      >>> with h5py.File("run.h5", "r+") as file:
      ...     file["seeds"] = np.arange(5).astype(h5py.opaque_dtype(np.int64))
      >>> tensordict.from_h5("run.h5")["seeds"]
      array([0, 1, 2, 3, 4])
raises:
  truncated:
    type: OSError
    when: The file is cut short. The message names it.
    profile: hardened
    call: Path("cut.h5").write_bytes(Path("run.h5").read_bytes()[:-9]) and tensordict.from_h5("cut.h5")
    control: Path("cut.h5").write_bytes(Path("run.h5").read_bytes()) and tensordict.from_h5("cut.h5")
    mentions: cut.h5
  contradiction:
    type: ValueError
    when: The stored batch size does not fit a leaf.
    profile: hardened
    given: |
      import h5py
      def load(size):
          with h5py.File("run.h5", "w") as file:
              file["obs"], file.attrs["__tensordict__"] = np.zeros(2), f'{{"version": 1, "batch_size": [{size}]}}'
          return tensordict.from_h5("run.h5")
    call: load(3)
    control: load(2)
    mentions: [run.h5, obs]
---
name: zarr-format
type: chapter
title: Tensordicts in zarr
summary: What a tensordict writes to a zarr store, so that other programs can read and write it.
description: >-
  zarr itself reads a chunk that is absent as the array's fill value, and keeps no list of a group's
  members. To tell that a file is lost, an implementation must record more in attributes of its own.
see: [TensorDictBase.to_zarr, from_zarr]
needs: [cpu, zarr, holds-objects]
given: |
  import datetime, json, pickle, zarr
  td = dense({"obs": count(2, 3), "next": {"task": "reach"}, "day": datetime.date(2024, 2, 29)}, [2], names=["env"])
  td.set("ids", tensordict.NonTensorStack(1, None)).to_zarr("run.zarr").close()
  group = zarr.open_group("run.zarr")
clauses:
  tree:
    text: The store has zarr's format 3. A nested tensordict is a group, and a tensor is an array, named by its key.
    check: |
      >>> group.metadata.zarr_format, type(group["next"]).__name__, group["obs"][1]
      (3, 'Group', array([3., 4., 5.], dtype=float32))
  layout:
    text: The attribute `__tensordict__` of each group holds `version` 1, the `batch_size` and any `names`.
    check: |
      >>> sorted(group.attrs["__tensordict__"].items()), group["next"].attrs["__tensordict__"]["batch_size"]
      ([('batch_size', [2]), ('names', ['env']), ('version', 1)], [2])
  strings:
    text: A string for each row is an array of strings, with their batch size in `__tensordict_stack__`.
    check: |
      >>> TensorDict(pet=tensordict.NonTensorStack("cat", "émeu"), batch_size=[2]).to_zarr("pets.zarr").close()
      >>> pets = zarr.open_group("pets.zarr")["pet"]
      >>> pets[:].tolist(), pets.attrs["__tensordict_stack__"]
      (['cat', 'émeu'], [2])
  objects:
    text: >-
      Other non-tensor data is an array of bytes, whose attribute `__tensordict_non_tensor__` gives the
      `encoding`, `json` or `pickle`. Values for each row also have their batch size in `__tensordict_stack__`.
    check: |
      >>> for name, decode in (("next/task", json.loads), ("day", pickle.loads), ("ids", json.loads)):
      ...     attrs = group[name].attrs
      ...     decode(group[name][:].tobytes()), attrs["__tensordict_non_tensor__"], attrs.get("__tensordict_stack__")
      ('reach', {'encoding': 'json'}, None)
      (datetime.date(2024, 2, 29), {'encoding': 'pickle'}, None)
      ([1, None], {'encoding': 'json'}, [2])
  plain-pickles:
    text: By default a pickle of plain values from the standard library is read.
    profile: hardened
    check: |
      >>> import warnings
      >>> with warnings.catch_warnings(action="error"):
      ...     tensordict.from_zarr("run.zarr")["day"]
      datetime.date(2024, 2, 29)
raises:
  runs-no-code:
    type: RuntimeError
    when: By default, a pickle names any other class or function. That is not called, and the other entries can be read.
    profile: hardened
    given: |
      import os
      class Marker:
          def __reduce__(self):
              return os.mkdir, ("ran",)
      dense({"hook": Marker(), "step": 7}, []).to_zarr("run.zarr", allow_pickle=False).close()
    call: tensordict.from_zarr("run.zarr")["hook"]
    control: tensordict.from_zarr("run.zarr", allow_pickle=True)["step"]
    mentions: [hook, allow_pickle=True]
    after: |
      >>> td = tensordict.from_zarr("run.zarr")
      >>> sorted(td.keys()), td["step"], Path("ran").exists()
      (['hook', 'step'], tensor(7), False)
  pickle-codec:
    type: RuntimeError
    when: By default, an array names zarr's own pickle codec.
    profile: hardened
    given: |
      import numcodecs, zarr
      group = zarr.open_group("old.zarr", mode="w", zarr_format=2)
      group.create_array("pet", shape=(1,), dtype=str, compressors=numcodecs.Pickle())[:] = ["cat"]
    call: tensordict.from_zarr("old.zarr")["pet"]
    control: tensordict.PersistentTensorDict(filename="old.zarr", backend="zarr", allow_pickle=True)
    mentions: [pet, allow_pickle=True]
  truncated:
    type: ValueError
    when: A chunk is cut short. The message names the store and the key.
    profile: hardened
    call: Path("run.zarr/obs/c/0/0").write_bytes(bytes(20)) and tensordict.from_zarr("run.zarr")["obs"]
    control: Path("run.zarr/obs/c/0/0").write_bytes(bytes(24)) and tensordict.from_zarr("run.zarr")["obs"]
    mentions: [run.zarr, obs]
  lost-chunk:
    type: ValueError
    when: A chunk that a tensordict wrote is missing. The message names its file.
    profile: hardened
    call: Path("run.zarr/obs/c/0/0").unlink() or tensordict.from_zarr("run.zarr")["obs"]
    control: group["obs"].set_basic_selection(..., 0) or tensordict.from_zarr("run.zarr")["obs"]
    mentions: run.zarr/obs/c/0/0
  lost-entry:
    type: ValueError
    when: The folder of an entry is missing. The message names it.
    profile: hardened
    given: |
      import shutil
      dense({"next": {"obs": ones(2)}}, [2]).to_zarr("run.zarr").close()
    call: shutil.rmtree("run.zarr/next/obs") or tensordict.from_zarr("run.zarr").to_tensordict()
    control: tensordict.from_zarr("run.zarr").to_tensordict()
    mentions: run.zarr/next/obs
---
name: redis-format
type: chapter
title: Tensordicts in Redis
summary: What a store keeps on its server, so that other programs can read and write it.
description: >-
  Every name on the server starts with `PREFIX:{TD_ID}:`, which the clauses leave out. Other
  programs must allow for white space in JSON. [[redis-sharing]] says which pickles are read.
see: [TensorDictStore, LazyStackedTensorDictStore]
needs: [cpu, redis]
uses: [redis-client]
clauses:
  header:
    text: "`__batch_size__` is a JSON list, `__device__` is a name or empty, and the set `__keys__` holds each leaf's path, joined by dots."
    check: |
      >>> td = dense({"obs": ones(2), "next": {"obs": ones(2)}}, [2]).to_store(td_id="run", **address)
      >>> client.mget("tensordict:{run}:__batch_size__", "tensordict:{run}:__device__"), sorted(client.smembers("tensordict:{run}:__keys__"))
      ([b'[2]', b''], [b'next.obs', b'obs'])
  tensors:
    text: "`d:PATH` holds a tensor's bytes in row-major order, and the hash `m:PATH` its `shape` and `dtype`."
    check: |
      >>> td = dense({"obs": count(2, 2).T.byte()}, [2]).to_store(td_id="run", **address)
      >>> client.get("tensordict:{run}:d:obs"), client.hmget("tensordict:{run}:m:obs", "shape", "dtype")
      (b'\x00\x02\x01\x03', [b'[2, 2]', b'torch.uint8'])
  objects:
    text: For non-tensor data the hash has `is_non_tensor` and the `encoding`, which is `json`, `pickle`, or `json_array` for a value in each row.
    check: |
      >>> td = dense({"a": "reach", "b": {1}, "c": tensordict.NonTensorStack("x", "y")}, [2]).to_store(td_id="run", **address)
      >>> [client.hmget(f"tensordict:{{run}}:m:{key}", "is_non_tensor", "encoding") for key in "abc"]
      [[b'1', b'json'], [b'1', b'pickle'], [b'1', b'json_array']]
      >>> client.mget("tensordict:{run}:d:a", "tensordict:{run}:d:c")
      [b'"reach"', b'["x", "y"]']
  stacks:
    text: >-
      A lazy stack has `__count__`, `__stack_dim__` and `__inner_batch_size__`. Each leaf holds member
      after member. If their shapes differ, `homogeneous` is 0, `shapes` lists them, and `d:PATH:idx`
      holds the byte offsets as 64-bit integers.
    check: |
      >>> members = [dense({"ids": full([1, n], n).byte()}, [1]) for n in (1, 2)]
      >>> td = tensordict.lazy_stack(members, 1).to_store(td_id="run", **address)
      >>> client.mget([f"tensordict:{{run}}:{name}" for name in ("__count__", "__stack_dim__", "__inner_batch_size__", "d:ids")])
      [b'2', b'1', b'[1]', b'\x01\x02\x02']
      >>> client.hmget("tensordict:{run}:m:ids", "homogeneous", "shapes"), np.frombuffer(client.get("tensordict:{run}:d:ids:idx"), "<i8")
      ([b'0', b'[[1, 1], [1, 2]]'], array([0, 1, 3]))
raises:
  evicted:
    type: RuntimeError
    when: A tensor's bytes are gone or cut short, and a row is read or written. The message names the key.
    profile: hardened
    given: |
      td = dense({"obs": ones(2)}, [2]).to_store(td_id="run", **address)
    call: client.delete("tensordict:{run}:d:obs") and td.set_at_("obs", 5.0, 1)
    control: td.set_at_("obs", 5.0, 1)
    mentions: [obs]
    after: |
      >>> td[0]
      Traceback (most recent call last):
      RuntimeError: ...
---
fixture: redis-client
text: "`address` holds the `host` and `port` of the suite's server, which is empty. `client` is a plain client of it."
code: |
  import redis
  address = redis_address()
  client = redis.Redis(**address)
  client.flushall()
