family: open-file
defaults: {zarr: "no", h5: "no", method: "no", pickle: "", sample_call: "td.to_h5(path).close()\nTensorDict.from_h5(path, batch_size=batch(td)).to_tensordict()"}
members:
  - {name: TensorDictBase.from_h5, open: TensorDict.from_h5, file: filename, fmt: h5, h5: "yes", method: "yes", needs: h5py, a: an, what: HDF5 file}
  - {name: from_h5, open: tensordict.from_h5, file: h5_file, fmt: h5, h5: "yes", needs: h5py, a: an, what: HDF5 file, sample_call: "td.to_h5(path).close()\ntensordict.from_h5(path, batch_size=batch(td)).to_tensordict()"}
  - {name: TensorDictBase.from_zarr, open: TensorDict.from_zarr, file: filename, fmt: zarr, zarr: "yes", method: "yes", needs: zarr, a: a, what: zarr store, pickle: ", allow_pickle=None", sample_call: "td.to_zarr(path)\nTensorDict.from_zarr(path, batch_size=batch(td)).to_tensordict()"}
  - {name: from_zarr, open: tensordict.from_zarr, file: zarr_file, fmt: zarr, zarr: "yes", needs: zarr, a: a, what: zarr store, pickle: ", allow_pickle=None", sample_call: "td.to_zarr(path)\ntensordict.from_zarr(path, batch_size=batch(td)).to_tensordict()"}
entries:
  - name: $name
    summary: Open $a $what as a tensordict, whose entries are read on demand.
    signature: ($file, *, mode='r', auto_batch_size=False, batch_dims=None, batch_size=None, non_tensor_as_stack=False$pickle)
    params:
      $file: {type: str | Path, text: "The $what. For zarr it may also be a `zarr.abc.store.Store`."}
      mode: {type: str, text: "How to open it, as for [[PersistentTensorDict]]."}
      auto_batch_size: {type: bool, text: Whether to take the longest batch size that fits.}
      batch_dims: {type: int | None, text: The most batch dimensions to take.}
      batch_size: {type: "Sequence[int] | None", text: The batch size of the result.}
      non_tensor_as_stack: {type: bool, text: Whether a column of strings from another tool is read row by row.}
      allow_pickle:
        if: $zarr
        type: bool | None
        text: Whether pickled non-tensor data may be read. A pickle can run any code.
    returns: {type: PersistentTensorDict, text: A tensordict on the open $what.}
    see: [PersistentTensorDict, TensorDictBase.to_$fmt, $fmt-format]
    needs: [cpu, $needs]
    uses: [other-tool-$fmt]
    given: |
      data = {"obs": count(2, 3), "next": {"obs": ones(2, 3, 4)}}
      dense(data, [2], names=["env"]).to_$fmt("run.$fmt").close()
    clauses:
      opens:
        text: The result has the stored entries, no device and no lock.
        check: |
          >>> td = $open(Path("run.$fmt"))
          >>> assert_same(td, data)
          >>> type(td).__name__, td.device, td.is_locked
          ('PersistentTensorDict', None, False)
      writes-back:
        text: With `mode='r+'`, writes go to the $what.
        check: |
          >>> $open("run.$fmt", mode="r+").zero_().close()
          >>> plain($open("run.$fmt"))["obs"]
          [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
      inferred:
        text: In data from another tool, each level gets the longest batch size that its entries share.
        check: |
          >>> td = $open(other_tool({"obs": np.zeros((2, 3)), "next/obs": np.zeros((2, 3, 4))}))
          >>> batch(td), batch(td["next"])
          ([2, 3], [2, 3, 4])
      stored-layout:
        if: $zarr
        text: Batch sizes and dimension names are those that were saved.
        check: |
          >>> td = $open("run.zarr")
          >>> batch(td), batch(td["next"]), td.names
          ([2], [2], ['env'])
      stored-or-inferred:
        if: $h5
        text: >-
          A saved tensordict gets its batch sizes and names back, or else inferred batch sizes and a
          `FutureWarning`. From 0.17 it gets them back.
        check: |
          >>> import warnings
          >>> with warnings.catch_warnings(record=True, action="always") as caught:
          ...     td = $open("run.h5")
          >>> found = batch(td), td.names, FutureWarning in [w.category for w in caught]
          >>> found in [([2], ["env"], False), ([2, 3], [None, None], True)]
          True
      restores:
        if: $h5
        text: Batch sizes and dimension names are those that were saved.
        profile: hardened
        check: |
          >>> td = $open("run.h5")
          >>> batch(td), batch(td["next"]), td.names
          ([2], [2], ['env'])
      batch-size:
        text: "`batch_size` is taken as given."
        check: |
          >>> td = $open("run.$fmt", batch_size=[2, 3])
          >>> batch(td), batch(td["next"])
          ([2, 3], [2, 3])
      auto:
        text: "`auto_batch_size` takes the longest batch size that fits, of at most `batch_dims` dimensions."
        check: |
          >>> [batch($open("run.$fmt", auto_batch_size=True, batch_dims=n)) for n in (None, 1, 0)]
          [[2, 3], [2], []]
      batch-dims-alone:
        text: "`batch_dims` without `auto_batch_size` is applied, or else gives a `FutureWarning`."
        check: |
          >>> import warnings
          >>> with warnings.catch_warnings(record=True, action="always") as caught:
          ...     td = $open(other_tool({"obs": np.zeros((2, 3))}), batch_dims=1)
          >>> batch(td) == [2] or FutureWarning in [w.category for w in caught]
          True
      batch-dims-applied:
        text: "`batch_dims` without `auto_batch_size` is applied."
        profile: hardened
        check: |
          >>> batch($open(other_tool({"obs": np.zeros((2, 3))}), batch_dims=1)), batch($open("run.$fmt", batch_dims=0))
          ([2], [])
      odd-names:
        text: An array from another tool is an entry, whatever characters its name has.
        profile: hardened
        check: |
          >>> td = $open(other_tool({"mass\xa0kg": np.arange(2), "a\tb": np.arange(2)}), mode="r+")
          >>> plain(td.set("a\tb", arange(4).view(2, 2)))
          {'a\tb': [[0, 1], [2, 3]], 'mass\xa0kg': [0, 1]}
      string-column:
        text: >-
          Strings from another tool are one object for the whole batch. With `non_tensor_as_stack` they
          are indexed with the rows.
        check: |
          >>> file = other_tool({"id": np.arange(3), "pet": np.array(["cat", "dog", "eel"], "T")})
          >>> $open(file, non_tensor_as_stack=True).to_tensordict()[1]["pet"] in ("dog", b"dog")
          True
          >>> $open(file).to_tensordict()[1]["pet"].shape
          (3,)
      string-cell:
        text: >-
          A string written to one row of another tool's strings changes that row, and they stay strings.
          A column of a fixed width grows to fit.
        profile: hardened
        check: |
          >>> import warnings
          >>> for dtype, by_row in (("T", False), ("T", True), ("S3", False), ("S3", True)):
          ...     with warnings.catch_warnings(action="ignore"):
          ...         file = other_tool({"id": np.arange(3), "pet": np.array(["cat", "dog", "eel"], dtype)})
          ...     td = $open(file, mode="r+", non_tensor_as_stack=by_row)
          ...     td.set_at_("pet", tensordict.NonTensorData("émeu"), 0).close()
          ...     td = $open(file)
          ...     [pet.decode() if isinstance(pet, bytes) else pet for pet in td["pet"].tolist()], td.close()
          (['émeu', 'dog', 'eel'], None)
          (['émeu', 'dog', 'eel'], None)
          (['émeu', 'dog', 'eel'], None)
          (['émeu', 'dog', 'eel'], None)
      tensorclass:
        if: $method
        text: Called on a tensorclass, it gives an instance of that class.
        check: |
          >>> @tensordict.tensorclass
          ... class Step:
          ...     obs: torch.Tensor
          ...     next: TensorDict
          >>> step = Step.from_$fmt("run.$fmt")
          >>> type(step).__name__, step.obs.shape
          ('Step', torch.Size([2, 3]))
      store-object:
        if: $zarr
        text: It takes a store of zarr's, such as a zip file.
        check: |
          >>> from zarr.storage import ZipStore
          >>> dense(data, [2]).to_zarr(ZipStore("run.zip", mode="w")).close()
          >>> assert_same($open(ZipStore("run.zip", mode="r")), data)
      pickles:
        if: $zarr
        text: >-
          `allow_pickle=True` reads pickled data. By default that is read with a `FutureWarning`, or is
          refused with a `RuntimeError`. Tensors and JSON are always read.
        given: |
          import argparse, warnings
          dense({"args": argparse.Namespace(lr=0.1), "task": "reach"}, [2]).to_zarr("run.zarr").close()
        check: |
          >>> $open("run.zarr", allow_pickle=True)["args"], $open("run.zarr", allow_pickle=False)["task"]
          (Namespace(lr=0.1), 'reach')
          >>> with warnings.catch_warnings(action="error", category=FutureWarning):
          ...     try:
          ...         $open("run.zarr")["args"]
          ...     except (FutureWarning, RuntimeError):
          ...         print("not silently")
          not silently
      unchanged:
        text: Opening changes no file, whatever the batch size.
        profile: hardened
        check: |
          >>> def content():
          ...     return {file: file.read_bytes() for file in Path().rglob("*") if file.is_file()}
          >>> before = content()
          >>> $open("run.$fmt", mode="r+", auto_batch_size=True).close()
          >>> content() == before
          True
    raises:
      missing:
        type: FileNotFoundError
        when: There is no such $what.
        call: $open("lost.$fmt")
        control: $open("run.$fmt")
        mentions: lost.$fmt
      read-only:
        type: ValueError
        when: An entry is added in the default mode.
        call: $open("run.$fmt").set("done", ones(2, 3))
        control: $open("run.$fmt", mode="r+").set("done", ones(2, 3))
      not-a-string:
        type: TypeError
        when: A row is written whose value for another tool's strings is no string. No entry changes.
        profile: hardened
        given: |
          td = $open(other_tool({"id": np.arange(2), "pet": np.array(["cat", "dog"], "T")}), mode="r+")
          def write(pet):
              td[0] = TensorDict(id=7, pet=tensordict.NonTensorData(pet))
        call: write(None)
        control: write("eel")
        mentions: pet
        after: |
          >>> td["id"], td["pet"][0] in ("cat", b"cat")
          (tensor([0, 1]), True)
      both-sizes:
        type: TypeError
        when: "`auto_batch_size` and `batch_size` are both given."
        call: $open("run.$fmt", auto_batch_size=True, batch_size=[2])
        control: $open("run.$fmt", batch_size=[2])
      misfit:
        type: ValueError
        when: A leaf does not start with `batch_size`.
        call: $open("run.$fmt", batch_size=[3])
        control: $open("run.$fmt", batch_size=[2])
      no-pickle:
        if: $zarr
        type: RuntimeError
        when: Pickled data is read with `allow_pickle=False`.
        given: |
          dense({"ids": {1, 2}}, [2]).to_zarr("run.zarr").close()
        call: $open("run.zarr", allow_pickle=False)["ids"]
        control: $open("run.zarr", allow_pickle=True)["ids"]
        mentions: allow_pickle=True
    samples:
      round-trip:
        call: $sample_call
        effect: reads
        light: yes
        needs: [eager]
        ignores: [names, device, lock, class, order]
    examples:
      rows:
        text: Read two rows of a dataset, and leave the rest on disk.
        code: |
          >>> import tensordict, torch
          >>> from tensordict import TensorDict
          >>> TensorDict(reward=torch.arange(1000), batch_size=[1000]).to_$fmt("steps.$fmt").close()
          >>> steps = $open("steps.$fmt")
          >>> steps[500:502]["reward"]
          tensor([500, 501])
          >>> steps.close()
---
fixture: other-tool-h5
text: "`other_tool(arrays)` writes an HDF5 file with h5py alone, and gives its name."
code: |
  import h5py

  def other_tool(arrays):
      with h5py.File("other.h5", "w") as file:
          for name, array in arrays.items():
              file[name] = array.tolist() if array.dtype.kind in "TU" else array
      return "other.h5"
---
fixture: other-tool-zarr
text: "`other_tool(arrays)` writes a zarr store with zarr alone, and gives its name."
code: |
  import zarr

  def other_tool(arrays):
      group = zarr.open_group("other.zarr", mode="w")
      for name, array in arrays.items():
          group.create_array(name, data=array)
      return "other.zarr"
