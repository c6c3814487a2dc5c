family: write-file
defaults: {zarr: "no", h5: "no", pickle: "", sample_call: "td.to_h5(path).to_tensordict()"}
members:
  - {fmt: h5, h5: "yes", needs: h5py, what: HDF5 file, noun: file, creator: h5py.Group.create_dataset, options: 'compression="gzip"'}
  - {fmt: zarr, zarr: "yes", needs: zarr, what: zarr store, noun: store, creator: zarr.Group.create_array, options: "chunks=(100,)", pickle: "*, allow_pickle=None, ", sample_call: "td.to_zarr(path).to_tensordict()"}
entries:
  - name: TensorDictBase.to_$fmt
    summary: Write the tensordict to a new $what, and return that $noun as a tensordict.
    signature: (filename, $pickle**kwargs)
    params:
      filename: {type: str | Path, text: "Where to write. For zarr it may also be a `zarr.abc.store.Store`."}
      allow_pickle: {if: $zarr, type: bool | None, text: "`False` makes the result refuse to read pickled data."}
      kwargs: {type: Any, text: "Passed to `$creator` for each tensor."}
    returns: {type: PersistentTensorDict, text: "The $noun, open for reading and writing."}
    see: [TensorDictBase.from_$fmt, PersistentTensorDict, $fmt-format]
    needs: [cpu, $needs]
    given: |
      td = dense({"obs": count(2, 3), "next": {"done": tensor([True, False])}}, [2], names=["env"])
      load = TensorDict.from_$fmt
    clauses:
      writes:
        text: The result has the entries, batch size and names of the tensordict, and is not locked.
        given: |
          data = {"obs": count(2, 3), "next": {"done": tensor([True, False])}}
          td = make(data, [2], names=["env"]).lock_()
        check: |
          >>> stored = td.to_$fmt("run.$fmt")
          >>> assert_same(stored, td)
          >>> stored.names, stored.is_locked
          (['env'], False)
      copies:
        text: The two share nothing. Writes to the result go to the $noun.
        check: |
          >>> td.to_$fmt("run.$fmt").set("obs", -ones(2, 3)).close()
          >>> td["obs"].sum(), load("run.$fmt")["obs"].sum()
          (tensor(15.), tensor(-6.))
      tensorclass:
        text: A tensorclass gives an instance of its class, whose fields are in the $noun.
        check: |
          >>> @tensordict.tensorclass
          ... class Step:
          ...     obs: torch.Tensor
          >>> stored = Step(zeros(2), batch_size=[2]).to_$fmt("run.$fmt")
          >>> stored.obs = ones(2)
          >>> type(stored).__name__, load("run.$fmt", mode="r+")["obs"]
          ('Step', tensor([1., 1.]))
      overwrites:
        text: An older $noun of that name is replaced.
        check: |
          >>> td.to_$fmt("run.$fmt").close()
          >>> dense({"step": 7}, []).to_$fmt("run.$fmt").close()
          >>> plain(load("run.$fmt"))
          {'step': 7}
      lazy-stack:
        text: >-
          A lazy stack is written as one array for each key. A key that only some members have is left
          out, or is refused with a `RuntimeError`.
        check: |
          >>> plain(tensordict.lazy_stack([TensorDict(x=1), TensorDict(x=2)]).to_$fmt("run.$fmt"))
          {'x': [1, 2]}
          >>> try:
          ...     written = plain(tensordict.lazy_stack([TensorDict(x=1, y=5), TensorDict(x=2)]).to_$fmt("some.$fmt"))
          ... except RuntimeError:
          ...     written = None
          >>> written in (None, {"x": [1, 2]})
          True
      row-strings:
        text: A string for each row comes back so.
        check: |
          >>> td.set("pet", tensordict.NonTensorStack("cat", "émeu")).to_$fmt("run.$fmt").close()
          >>> plain(load("run.$fmt"))["pet"]
          ['cat', 'émeu']
      options:
        if: $h5
        text: Further keywords reach h5py.
        check: |
          >>> import h5py
          >>> td.to_h5("run.h5", compression="gzip").close()
          >>> h5py.File("run.h5")["next/done"].compression
          'gzip'
      one-chunk:
        if: $zarr
        text: By default each tensor is one chunk, without compression.
        check: |
          >>> import zarr
          >>> td.to_zarr("run.zarr").close()
          >>> array = zarr.open_group("run.zarr")["obs"]
          >>> array.chunks, array.compressors
          ((2, 3), ())
      chunks:
        if: $zarr
        text: Further keywords reach zarr. `chunks` is for the leading dimensions of each leaf, and the rest stay whole.
        check: |
          >>> import zarr
          >>> td.to_zarr("run.zarr", chunks=(1,), compressors=zarr.codecs.GzipCodec()).close()
          >>> group = zarr.open_group("run.zarr")
          >>> group["obs"].chunks, group["next/done"].chunks, type(group["obs"].compressors[0]).__name__
          ((1, 3), (1,), 'GzipCodec')
      own-pickles:
        if: $zarr
        text: The result reads what this call has pickled, without a warning.
        check: |
          >>> import argparse, warnings
          >>> with warnings.catch_warnings(action="error", category=FutureWarning):
          ...     td.set("args", argparse.Namespace(lr=0.1)).to_zarr("run.zarr")["args"]
          Namespace(lr=0.1)
      any-key:
        text: Any string is a key, also one that the format gives a meaning to. None leads out of the $noun.
        profile: hardened
        check: |
          >>> keys = ["a/b", "a", ".", "..", "../out", "", "zarr.json", "c\\d", "nul\0", "%key%a", "__tensordict__"]
          >>> odd = dense({key: {key: float(n)} for n, key in enumerate(keys)}, [])
          >>> odd.to_$fmt("run.$fmt").close()
          >>> assert_same(load("run.$fmt"), odd)
          >>> [file.name for file in Path().iterdir()]
          ['run.$fmt']
      python-values:
        text: Strings, numbers, None, and tuples, lists, sets and dicts of them come back as they were.
        profile: hardened
        check: |
          >>> values = {"a": "text", "b": (1, 2), "c": {1: [None, b"\0"]}, "d": 3, "e": [], "f": {0.5}, "g": None}
          >>> for key, value in values.items():
          ...     td[key] = tensordict.NonTensorData(value, batch_size=[2])
          >>> td.set("rows", tensordict.NonTensorStack((1,), "one")).to_$fmt("run.$fmt").close()
          >>> back = plain(load("run.$fmt"))
          >>> repr({key: back[key] for key in values}) == repr(values), back["rows"]
          (True, [(1,), 'one'])
      nested-layout:
        text: A nested tensordict keeps its batch size and names, also an empty one. An unbatched tensor stays one.
        profile: hardened
        check: |
          >>> td["agents"] = dense({}, [2, 5], names=["env", "agent"])
          >>> td.set("table", tensordict.UnbatchedTensor(ones(7))).to_$fmt("run.$fmt").close()
          >>> back = load("run.$fmt")
          >>> batch(back["agents"]), back["agents"].names, back[0].get("table").shape
          ([2, 5], ['env', 'agent'], torch.Size([7]))
      over-its-source:
        text: A tensordict can be written over the $noun that it reads from.
        profile: hardened
        check: |
          >>> td.to_$fmt("run.$fmt")["next"].to_$fmt("run.$fmt").close()
          >>> plain(load("run.$fmt"))
          {'done': [True, False]}
      other-files:
        if: $zarr
        text: Files in the folder that are no part of the older store survive.
        profile: hardened
        check: |
          >>> td.to_zarr("run.zarr").close()
          >>> _ = Path("run.zarr/notes.txt").write_text("seed 7")
          >>> td.exclude("next").to_zarr("run.zarr").close()
          >>> sorted(file.name for file in Path("run.zarr").iterdir())
          ['notes.txt', 'obs', 'zarr.json']
      other-stores:
        if: $zarr
        text: So do other stores and arrays in the folder, and files further down. None of them becomes an entry.
        profile: hardened
        check: |
          >>> import zarr
          >>> td.to_zarr("data/train.zarr").close()
          >>> td.to_zarr("data").close()
          >>> _ = zarr.create_array("data/mine", data=np.arange(5)), Path("data/next/notes.txt").write_text("seed 7")
          >>> dense({"step": 7}, []).to_zarr("data").close()
          >>> plain(load("data")), zarr.open_array("data/mine").shape, Path("data/next/notes.txt").read_text()
          ({'step': 7}, (5,), 'seed 7')
          >>> assert_same(load("data/train.zarr"), td)
      earlier-handle:
        text: After another save has replaced the $noun, a write through an earlier result reaches the new $noun or raises.
        profile: hardened
        check: |
          >>> earlier = td.to_$fmt("run.$fmt")
          >>> dense({"obs": zeros(2, 3)}, [2]).to_$fmt("run.$fmt").close()
          >>> try:
          ...     expected = earlier.set_("obs", ones(2, 3)) is earlier
          ... except (OSError, RuntimeError):
          ...     expected = 0
          >>> assert_same(load("run.$fmt", mode="r+"), {"obs": full([2, 3], float(expected))})
      copied-column:
        text: Strings from another tool are written as strings.
        profile: hardened
        uses: [other-tool-$fmt]
        check: |
          >>> load(other_tool({"pet": np.array(["cat", "dog"], "T")})).to_$fmt("run.$fmt").close()
          >>> load("run.$fmt")["pet"].tolist() in (["cat", "dog"], [b"cat", b"dog"])
          True
    raises:
      some-members:
        type: RuntimeError
        when: Only some members of a lazy stack have a key, at any depth. Nothing is written.
        profile: hardened
        given: |
          def stack(*keys):
              return tensordict.lazy_stack([TensorDict(next={"obs": 1, key: 2}) for key in keys])
        call: stack("goal", "obs").to_$fmt("run.$fmt")
        control: stack("goal", "goal").to_$fmt("run.$fmt")
        mentions: goal
        after: |
          >>> list(Path().iterdir())
          []
      not-a-tensordict:
        type: FileExistsError
        when: The $noun exists, and holds another tool's data. That stays as it is.
        profile: hardened
        uses: [other-tool-$fmt]
        call: 'td.to_$fmt(other_tool({"id": np.arange(3)}))'
        control: 'other_tool({"id": np.arange(3)}) and td.to_$fmt("run.$fmt")'
        mentions: other.$fmt
        after: |
          >>> plain(load("other.$fmt"))
          {'id': [0, 1, 2]}
      dtype:
        type: TypeError
        when: NumPy has no dtype for a leaf.
        call: td.set("weight", ones(2).bfloat16()).to_$fmt("run.$fmt")
        control: td.set("weight", ones(2).half()).to_$fmt("run.$fmt")
        mentions: weight
      ragged:
        type: RuntimeError
        when: A leaf is a nested tensor.
        given: |
          rows = torch.nested.nested_tensor([ones(1), ones(2)])
        call: 'dense({"ids": rows}, [2]).to_$fmt("run.$fmt")'
        control: 'dense({"ids": rows.to_padded_tensor(0)}, [2]).to_$fmt("run.$fmt")'
        mentions: ids
      object:
        if: $h5
        type: TypeError
        when: Non-tensor data is an object of a class that HDF5 cannot hold.
        call: td.set("hook", object()).to_h5("run.h5")
        control: td.set("hook", "none").to_h5("run.h5")
      no-pickle:
        if: $zarr
        type: RuntimeError
        when: Pickled data is read from a result made with `allow_pickle=False`.
        call: 'td.set("ids", {1, 2}).to_zarr("run.zarr", allow_pickle=False)["ids"]'
        control: 'td.set("ids", {1, 2}).to_zarr("run.zarr")["ids"]'
      older-survives:
        type: TypeError
        when: A write over an older $noun fails. The older one still loads, and nothing else is left.
        profile: hardened
        given: |
          dense({"step": 1}, []).to_$fmt("run.$fmt").close()
          td = dense({"step": 2, "weight": ones(2)}, [])
        call: td.set("weight", ones(2).bfloat16()).to_$fmt("run.$fmt")
        control: td.to_$fmt("run.$fmt")
        after: |
          >>> plain(TensorDict.from_$fmt("run.$fmt")), list(Path().rglob(".*"))
          ({'step': 1}, [])
    samples:
      written: {call: $sample_call, effect: reads, light: yes, needs: [eager], ignores: [names, device, lock, class, order]}
    examples:
      export:
        text: Write a dataset that other tools can read.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> steps = TensorDict(obs=torch.zeros(500, 4), done=torch.zeros(500).bool(), batch_size=[500])
          >>> stored = steps.to_$fmt("steps.$fmt", $options)
          >>> stored
          PersistentTensorDict(batch_size=[500], fields={done: bool[], obs: f32[4]})
          >>> stored.close()
