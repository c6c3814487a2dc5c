name: PersistentTensorDict
type: class
summary: A tensordict that reads and writes its entries in an HDF5 file or a zarr store.
description: >-
  It serves data that other tools write or read. For a tensordict's own checkpoints,
  [[TensorDictBase.memmap]] is faster. Some methods of a tensordict in memory may be missing. To use one,
  call [[TensorDictBase.to_tensordict]] first.
usage: >-
  You usually get one from [[from_h5]] or [[TensorDictBase.to_h5]], or from their zarr twins. Each read fetches
  data from the file, so index the rows first and then take the key: `data[:64]["pixels"]` reads 64 rows, and
  `data["pixels"][:64]` reads them all. What you read is a copy, so assign to the tensordict to change the file.
signature: (*, batch_size=None, filename=None, group=None, mode='r', backend='h5', device=None, validate_batch_size=True, non_tensor_as_stack=False, allow_pickle=None, **kwargs)
imports: [tensordict.persistent.PersistentTensorDict]
bases: [TensorDictBase]
params:
  batch_size: {type: "Sequence[int] | None", text: "The batch size. By default it is empty."}
  filename: {type: str | Path | None, text: "The file or the folder, or for zarr a `zarr.abc.store.Store`."}
  group: {type: h5py.Group | zarr.Group | None, text: "An open group, in place of `filename`."}
  mode: {type: str, text: "`r` reads, `r+` also writes, and `a` also creates. `w` starts afresh, as do `w-` and `x` if there is no file."}
  backend: {type: str, text: "`h5`, which needs h5py, or `zarr`, which needs zarr 3.1.1 or later."}
  device: {type: torch.device | str | int | None, text: Where tensors go when they are read.}
  validate_batch_size: {type: bool, text: Whether to check the shape of every array now.}
  non_tensor_as_stack: {type: bool, text: Whether a column of strings from another tool is read row by row.}
  allow_pickle: {type: bool | None, text: "For zarr, whether pickled data may be read, as in [[from_zarr::pickles]]."}
  kwargs: {type: Any, text: Passed to h5py or zarr for each new array.}
see: [from_h5, from_zarr, TensorDictBase.to_h5, TensorDictBase.to_zarr, h5-format, zarr-format]
needs: [cpu, h5py]
given: |
  import h5py
  from tensordict import PersistentTensorDict
  with h5py.File("run.h5", "w") as file:
      file["obs"], file["next/pet"] = np.arange(3), ["cat", "dog", "eel"]
clauses:
  opens:
    text: Groups are nested tensordicts, and arrays of numbers are tensors. The batch size is the given one.
    check: |
      >>> td = PersistentTensorDict(filename="run.h5", batch_size=[3])
      >>> td["obs"], type(td["next"]).__name__, batch(td), batch(PersistentTensorDict(filename="run.h5"))
      (tensor([0, 1, 2]), 'PersistentTensorDict', [3], [])
  reads-anew:
    text: Each read gives a new tensor. Changing that does not change the file.
    kinds: [h5, zarr]
    given: &stored |
      td = make({"obs": count(3), "next": {"obs": zeros(3, 2)}}, [3])
    check: |
      >>> td["obs"] is td["obs"], td["obs"].zero_(), td["obs"]
      (False, tensor([0., 0., 0.]), tensor([0., 1., 2.]))
  writes-through:
    text: Assignments and in-place methods change the file, also those of a nested tensordict.
    kinds: [h5, zarr]
    given: *stored
    check: |
      >>> td["obs"] += 1
      >>> _ = td.mul_(2).get("next").update_({"obs": ones(3, 2)})
      >>> td["obs"], td["next", "obs"].sum()
      (tensor([2., 4., 6.]), tensor(6.))
  row-views:
    text: An int or a slice gives a view, through which entries can be written.
    kinds: [h5, zarr]
    given: *stored
    check: |
      >>> td[0]["obs"] = tensor(7.0)
      >>> _ = td[1:].set_(("next", "obs"), ones(2, 2))
      >>> plain(td)
      {'next': {'obs': [[0.0, 0.0], [1.0, 1.0], [1.0, 1.0]]}, 'obs': [7.0, 1.0, 2.0]}
  in-memory:
    text: "`to_tensordict()` gives an independent `TensorDict`."
    kinds: [h5, zarr]
    given: *stored
    check: |
      >>> loaded = td.to_tensordict().zero_()
      >>> type(loaded).__name__, type(loaded["next"]).__name__, td["obs"]
      ('TensorDict', 'TensorDict', tensor([0., 1., 2.]))
  modes:
    text: "`a` keeps what is there or creates the file, and `w` empties it."
    check: |
      >>> for name, mode in (("run.h5", "a"), ("new.h5", "a"), ("run.h5", "w")):
      ...     td = PersistentTensorDict(filename=name, mode=mode).set("step", 1)
      ...     sorted(td.keys()), td.close()
      (['next', 'obs', 'step'], None)
      (['step'], None)
      (['step'], None)
  group:
    text: With `group`, the tensordict is that part of an open file.
    check: |
      >>> file = h5py.File("run.h5", "r+")
      >>> sorted(PersistentTensorDict(group=file["next"], batch_size=[3]).set("age", arange(3)).keys())
      ['age', 'pet']
      >>> file["next/age"][2]
      np.int64(2)
  zarr:
    text: With `backend='zarr'` the entries are in a zarr store, or in an open group of one.
    needs: [zarr]
    check: |
      >>> import zarr
      >>> PersistentTensorDict(filename="run.zarr", mode="w", backend="zarr", batch_size=[2])["obs"] = ones(2)
      >>> PersistentTensorDict(group=zarr.open_group("run.zarr"), backend="zarr")["obs"]
      tensor([1., 1.])
  device:
    text: Tensors are moved to `device` when they are read. Without it they are on the CPU.
    check: |
      >>> [(td.device, td["obs"].device.type) for td in (PersistentTensorDict(filename="run.h5", device=d) for d in (None, "meta"))]
      [(None, 'cpu'), (device(type='meta'), 'meta')]
  string-column:
    text: Strings from another tool stay `bytes`. With `non_tensor_as_stack` there is one for each row.
    check: |
      >>> for by_row in (False, True):
      ...     pets = PersistentTensorDict(filename="run.h5", batch_size=[3], non_tensor_as_stack=by_row)["next"].get("pet")
      ...     type(pets).__name__, list(plain(pets))
      ('NonTensorData', [b'cat', b'dog', b'eel'])
      ('NonTensorStack', [b'cat', b'dog', b'eel'])
  own-strings:
    text: A string that a tensordict wrote to HDF5 is read as `str`, or as `bytes` with a `FutureWarning`. From 0.17 it is `str`.
    check: |
      >>> import warnings
      >>> td = PersistentTensorDict(filename="new.h5", mode="w").set("task", "reach")
      >>> with warnings.catch_warnings(record=True, action="always") as caught:
      ...     task = td["task"]
      >>> (task, FutureWarning in [w.category for w in caught]) in [("reach", False), (b"reach", True)]
      True
  options:
    text: Further keywords apply to each array that is created.
    check: |
      >>> PersistentTensorDict(filename="run.h5", mode="r+", compression="gzip").set("done", zeros(3)).close()
      >>> h5py.File("run.h5")["done"].compression
      'gzip'
  stays-open:
    text: A file that was passed in stays open when the tensordict is gone.
    check: |
      >>> file = h5py.File("run.h5")
      >>> td = PersistentTensorDict(group=file)
      >>> del td
      >>> bool(file)
      True
  from-dict:
    text: >-
      `PersistentTensorDict.from_dict(data, filename)` writes a new file and returns it, open for
      writing. A dict gets the longest batch size that fits, unless `batch_size` or `batch_dims` says
      otherwise, and a tensordict keeps its own.
    check: |
      >>> data = {"obs": zeros(2, 3)}
      >>> made = [PersistentTensorDict.from_dict(data, "a.h5"), PersistentTensorDict.from_dict(data, "b.h5", batch_dims=1)]
      >>> made += [PersistentTensorDict.from_dict(data, "c.h5", batch_size=[]), PersistentTensorDict.from_dict(dense(data, [2]), "d.h5")]
      >>> [batch(td.set("done", ones(2, 3))) for td in made]
      [[2, 3], [2], [], [2]]
  from-dict-sizes:
    text: "`from_dict` applies `auto_batch_size` and `batch_dims` to a tensordict too, and leaves that as it is."
    profile: hardened
    check: |
      >>> td = dense({"obs": zeros(2, 3, 4)}, [2])
      >>> batch(PersistentTensorDict.from_dict(td, "a.h5", auto_batch_size=True)), batch(PersistentTensorDict.from_dict(td, "b.h5", batch_dims=2)), batch(td)
      ([2, 3, 4], [2, 3], [2])
  from-any:
    text: "[[from_any]] takes an open HDF5 file, and reads nothing yet."
    check: |
      >>> file = h5py.File("run.h5", "r+")
      >>> td = tensordict.from_any(file)
      >>> file["obs"][0] = 9
      >>> td["obs"]
      tensor([9, 1, 2])
  row-objects:
    text: Non-tensor data can be written row by row.
    profile: hardened
    kinds: [h5, zarr, store]
    given: |
      td = make({"task": "reach"}, [3])
    check: |
      >>> td[1] = dense({"task": "push"}, [])
      >>> plain(td)
      {'task': ['reach', 'push', 'reach']}
  afresh-keeps-files:
    text: The mode `w` removes a zarr store's entries, and no other file in its folder.
    profile: hardened
    needs: [zarr]
    check: |
      >>> dense({"obs": ones(2)}, [2]).to_zarr("data").close()
      >>> _ = Path("data/notes.txt").write_text("seed 7")
      >>> list(PersistentTensorDict(filename="data", backend="zarr", mode="w").keys()), Path("data/notes.txt").exists()
      ([], True)
  other-handles:
    text: Two tensordicts on one zarr store see each other's changes.
    profile: hardened
    needs: [zarr]
    check: |
      >>> first = dense({"task": "reach"}, [3]).to_zarr("run.zarr")
      >>> second = tensordict.from_zarr("run.zarr", mode="r+")
      >>> first[0], second[2], first["obs"] = TensorDict(task="push"), TensorDict(task="pull"), arange(3)
      >>> plain(second)
      {'obs': [0, 1, 2], 'task': ['push', 'reach', 'pull']}
  parallel-rows:
    text: Processes that write different cells of a zarr store lose no write, and each reads a row whole.
    profile: hardened
    needs: [zarr]
    ranks: 2
    given: |
      import torch.distributed as dist
      names = [str(Path("rows.zarr").absolute())]
      if rank == 0:
          dense({"a": zeros(21), "n": {"b": zeros(21)}, "cells": zeros(21, 2), "task": "0"}, [21]).to_zarr(names[0]).close()
      dist.broadcast_object_list(names)
      td = tensordict.from_zarr(names[0], mode="r+")
    check: |
      >>> mixed = 0
      >>> for i in range(1 + rank, 21, 2):
      ...     td[i] = td[0] = TensorDict(a=i, n={"b": i}, task=str(i))
      ...     _ = td.set_at_("cells", 1.0, (slice((i - 1) // 2 * 2, (i + 1) // 2 * 2), rank))
      ...     row = td[0].to_tensordict()
      ...     mixed += len({int(row["a"]), int(row["n", "b"]), int(row["task"])}) > 1
      >>> _ = dist.barrier()
      >>> mixed, td["a"][1:].equal(arange(1.0, 21)), list(td["task"])[1:] == [str(i) for i in range(1, 21)], td["cells"].sum()
      (0, True, True, tensor(40.))
  replaced-branch:
    text: A nested tensordict that is replaced or popped keeps its contents for whoever holds it.
    profile: hardened
    kinds: [h5, zarr, store]
    given: |
      td = make({"left": {"x": zeros(1)}, "right": {"y": ones(1)}}, [1])
    check: |
      >>> td["left"], td["right"] = td["right"], td["left"]
      >>> plain(td.pop("left")), plain(td)
      ({'y': [1.0]}, {'right': {'x': [0.0]}})
raises:
  nothing:
    type: RuntimeError
    when: Neither `filename` nor `group` is given.
    call: PersistentTensorDict()
    control: PersistentTensorDict(filename="run.h5")
  both:
    type: RuntimeError
    when: "`filename` and `group` are both given."
    call: PersistentTensorDict(filename="run.h5", group=h5py.File("run.h5"))
    control: PersistentTensorDict(group=h5py.File("run.h5"))
  backend:
    type: NotImplementedError
    when: "`backend` is unknown."
    call: PersistentTensorDict(filename="run.h5", backend="netcdf")
    control: PersistentTensorDict(filename="run.h5", backend="h5")
    mentions: netcdf
  exists:
    type: FileExistsError
    when: The mode is `x` or `w-`, and the file exists.
    call: PersistentTensorDict(filename="run.h5", mode="x")
    control: PersistentTensorDict(filename="new.h5", mode="x")
  misfit:
    type: ValueError
    when: An array does not start with the batch size, unless `validate_batch_size=False`.
    call: PersistentTensorDict(filename="run.h5", batch_size=[4])
    control: PersistentTensorDict(filename="run.h5", batch_size=[4], validate_batch_size=False)
  no-pickle:
    type: RuntimeError
    when: Pickled data is read from zarr with `allow_pickle=False`.
    needs: [zarr]
    given: |
      dense({"ids": {1, 2}}, []).to_zarr("run.zarr").close()
      def read(allow):
          return tensordict.PersistentTensorDict(filename="run.zarr", backend="zarr", allow_pickle=allow)["ids"]
    call: read(False)
    control: read(True)
  refused-write:
    type: TypeError
    when: One value of an update cannot be stored. No entry changes.
    profile: hardened
    kinds: [h5, zarr]
    given: |
      td = make({"arm": {"angle": ones(1)}, "pos": zeros(1)}, [1])
    call: 'td.update({"arm": ones(1, 2), "new": ones(1), "pos": ones(1).bfloat16()})'
    control: 'td.update({"arm": ones(1, 2), "new": ones(1), "pos": ones(1).half()})'
    mentions: pos
    after: |
      >>> plain(td)
      {'arm': {'angle': [1.0]}, 'pos': [0.0]}
examples:
  recording:
    text: Record steps straight into a file.
    code: |
      >>> import torch
      >>> from tensordict import PersistentTensorDict, TensorDict
      >>> log = PersistentTensorDict(filename="log.h5", mode="w", batch_size=[3])
      >>> log["reward"] = torch.zeros(3)
      >>> for step in range(3):
      ...     log[step] = TensorDict(reward=step / 2)
      >>> log["reward"]
      tensor([0.0000, 0.5000, 1.0000])
      >>> log.close()
---
name: PersistentTensorDict.close
summary: Close the file.
signature: ()
returns: {type: None, text: Nothing.}
needs: [cpu, h5py]
clauses:
  releases:
    text: The data stays, and the file can be opened afresh.
    check: |
      >>> import h5py
      >>> dense({"obs": ones(2)}, [2]).to_h5("run.h5").close()
      >>> with h5py.File("run.h5") as file:
      ...     file.mode, file["obs"].shape
      ('r', (2,))
  nested:
    text: Closing a nested tensordict closes the whole file.
    standard_from: "0.16"
    check: |
      >>> td = dense({"obs": ones(2), "next": {"obs": ones(2)}}, [2]).to_h5("run.h5")
      >>> td["next"].close()
      >>> td["obs"]
      Traceback (most recent call last):
      KeyError: 'obs'
raises:
  read:
    type: KeyError
    when: An entry is read afterwards.
    kinds: [h5, zarr]
    given: |
      td = make({"obs": ones(2)}, [2])
    call: td.close() or td["obs"]
    control: td["obs"]
  write:
    type: ValueError
    when: An entry is written to a closed HDF5 file.
    given: |
      td = dense({"obs": ones(2)}, [2]).to_h5("run.h5")
    call: td.close() or td.set("done", ones(2))
    control: td.set("done", ones(2))
samples:
  nested:
    call: |
      td.to_h5(path).get("agent").close()
      tensordict.from_h5(path, batch_size=batch(td)).to_tensordict()
    effect: reads
    light: yes
    needs: [eager]
    ignores: [names, device, lock, class, order]
examples:
  closing:
    text: Close the file at the end of a block.
    code: |
      >>> from contextlib import closing
      >>> from tensordict import TensorDict
      >>> with closing(TensorDict(step=7).to_h5("state.h5")) as state:
      ...     state["step"]
      tensor(7)
---
name: PersistentTensorDict.LOCKING
type: value
summary: The `locking` option with which h5py opens a file.
needs: [cpu, h5py]
clauses:
  default:
    text: It is None, which leaves the choice to HDF5.
    check: |
      >>> tensordict.PersistentTensorDict.LOCKING is None
      True
  passed-on:
    text: A subclass that sets it to False opens files without a lock, as some network file systems need.
    check: |
      >>> import h5py
      >>> class Unlocked(tensordict.PersistentTensorDict):
      ...     LOCKING = False
      >>> td = Unlocked(filename="run.h5", mode="w")
      >>> h5py.File("run.h5", "r+", locking=False).mode
      'r+'
      >>> h5py.File("run.h5", "r+", locking=True)
      Traceback (most recent call last):
      OSError: ...
---
name: PersistentTensorDict.kwargs
type: property
summary: The options with which new arrays are created.
deprecated: {version: 0.15.0, text: Nothing replaces it.}
needs: [cpu, h5py]
given: |
  td = tensordict.PersistentTensorDict(filename="run.h5", mode="w", compression="gzip")
clauses:
  given:
    text: They are the further keywords of the constructor.
    check: |
      >>> td.kwargs
      {'compression': 'gzip'}
warns:
  deprecated:
    type: DeprecationWarning
    when: It is read.
    call: td.kwargs
    control: td.batch_size
