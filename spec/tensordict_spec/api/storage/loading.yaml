family: loading
defaults:
  type: function
  sample_call: "td.memmap(path, copy_existing=True)\nTensorDict.load_memmap(path, allow_pickle=True)"
  sample_light: "yes"
  sample_if: "no"
  sample_if2: "no"
  signature: (prefix, device=None, non_blocking=False, *, out=None, robust_key=True, subpath=None, mode=None, num_threads=0, allow_pickle=None)
  method: ""
  rest: ""
members:
  - {name: TensorDictBase.load_memmap, callee: TensorDict.load_memmap, type: method, method: load_memmap, sample_light: "no", sample_if: "yes", sample_if2: "yes"}
  - {name: TensorDictBase.load, callee: TensorDict.load, type: method, method: load, signature: "(prefix, *args, **kwargs)", rest: "yes", sample_call: "td.memmap(path, copy_existing=True)\nTensorDict.load(path, allow_pickle=True)"}
  - {name: load_memmap, callee: load_memmap, sample_call: "td.memmap(path, copy_existing=True)\ntensordict.load_memmap(path, allow_pickle=True)"}
  - {name: load, callee: load, sample_call: "td.memmap(path, copy_existing=True)\ntensordict.load(path, allow_pickle=True)"}
entries:
  - name: $name
    type: $type
    summary: Open a saved tensordict, whose leaves read their files on demand.
    signature: $signature
    params:
      prefix: {type: str | Path, text: A directory or an archive.}
      args: {if: $rest, type: Any, text: "`device` and `non_blocking`."}
      kwargs: {if: $rest, type: Any, text: The options below.}
      device: {type: torch.device | str | int | None, text: Where to copy the leaves.}
      non_blocking: {type: bool, text: Whether to return without waiting for those copies.}
      out: {type: TensorDictBase | None, text: A tensordict to load into.}
      robust_key: {type: bool | None, text: Whether file names may be escaped. None means True.}
      subpath: {type: NestedKey | None, text: "The nested tensordict to load, as a key or as a path with `/`."}
      mode: {type: str | None, text: "`r` keeps writes in memory, and `r+` lets them reach the files."}
      num_threads: {type: int, text: How many threads unpack a compressed archive.}
      allow_pickle: {type: bool | None, text: "Whether pickled objects may load. Pickles can run any code."}
    returns: {type: TensorCollection, text: "The saved tensordict, or `out`."}
    see: [TensorDictBase.memmap, TensorDictBase.load_memmap_, saved-data, durability]
    uses: [saved-files, saved-sample]
    given: |
      sample().refine_names("time").save("saved")
    clauses:
      maps:
        text: From a directory, each leaf maps its file, and a write into it reaches the file.
        check: |
          >>> td = tensordict.$callee("saved").fill_("obs", 3)
          >>> td["obs"].filename == os.path.abspath("saved/obs.memmap"), plain(tensordict.$callee(Path("saved")))
          (True, {'next': {'done': [False, True]}, 'obs': [3.0, 3.0]})
      metadata:
        text: The result has the saved batch size and names, and is on the CPU. It is not locked, and so does not count as memory-mapped.
        check: |
          >>> td = tensordict.$callee("saved")
          >>> batch(td), td.names, td.device, td.is_locked, td.is_memmap()
          ([2], ['time'], device(type='cpu'), False, False)
      archive:
        text: From an archive, writes stay in memory unless `mode='r+'`.
        check: |
          >>> _ = sample().save("saved.tdz")
          >>> _ = tensordict.$callee("saved.tdz").fill_("obs", 3), tensordict.$callee("saved.tdz", mode="r+").fill_("next", True)
          >>> plain(tensordict.$callee("saved.tdz"))
          {'next': {'done': [True, True]}, 'obs': [0.0, 1.0]}
      read-mode:
        text: With `mode='r'`, writes stay in memory. Neither writing to a pickle of the result nor mapping it anew changes the files.
        check: |
          >>> td = tensordict.$callee("saved", mode="r").fill_("obs", 3)
          >>> plain(pickle.loads(pickle.dumps(td)).fill_("next", True))["obs"] in ([0, 1], [3, 3]), plain(td.memmap_())["obs"]
          (True, [3.0, 3.0])
          >>> assert_same(tensordict.$callee("saved"), sample())
      read-mode-pickle:
        text: A pickle has those writes.
        profile: hardened
        check: |
          >>> plain(pickle.loads(pickle.dumps(tensordict.$callee("saved", mode="r").fill_("obs", 3))))["obs"]
          [3.0, 3.0]
      cpu:
        text: On the device `cpu` the leaves stay mapped. `non_blocking` does not change the values.
        check: |
          >>> tensordict.$callee("saved", "cpu", True)["obs"]
          MemoryMappedTensor([0., 1.])
      cuda:
        text: On another device the leaves are copies.
        needs: [cuda]
        check: |
          >>> td = tensordict.$callee("saved", "cuda")
          >>> td.device.type, td["next", "done"].is_cuda, plain(td)["obs"]
          ('cuda', True, [0.0, 1.0])
      meta:
        text: On the device `meta`, and under `FakeTensorMode`, the leaves have their shapes and dtypes and no data.
        check: |
          >>> td = tensordict.$callee("saved", device="meta")
          >>> td.device, td["next", "done"]
          (device(type='meta'), tensor(..., device='meta', size=(2,), dtype=torch.bool))
          >>> with torch._subclasses.FakeTensorMode():
          ...     type(tensordict.$callee("saved")["obs"]).__name__
          'FakeTensor'
      out:
        text: "`out` keeps its nested tensordicts. Its leaves are replaced, not written, and it loses the keys that were not saved."
        check: |
          >>> out = TensorDict({"obs": zeros(2), "old": ones(2), "next": {"old": ones(2)}}, [2])
          >>> obs, nested = out["obs"], out["next"]
          >>> tensordict.$callee("saved", out=out) is out, out["next"] is nested, obs, plain(out)
          (True, True, tensor([0., 0.]), {'next': {'done': [False, True]}, 'obs': [0.0, 1.0]})
      out-device:
        text: If `out` has a device, the data is loaded there.
        check: |
          >>> tensordict.$callee("saved", out=TensorDict(batch_size=[2], device="meta"))["obs"].is_meta
          True
      subpath:
        text: "`subpath` loads one nested tensordict and reads no other. It reaches the fields of a tensorclass."
        check: |
          >>> td = TensorDict({"a": {"b": {"c": ones(1)}}, "step": Step(obs=sample()), "code": Witness()})
          >>> _ = td.save("deep"), td.exclude("code").save("deep.tdz")
          >>> plain(tensordict.$callee("deep", subpath="a/b", allow_pickle=False)), plain(tensordict.$callee("deep.tdz", subpath=("a", "b")))
          ({'c': [1.0]}, {'c': [1.0]})
          >>> plain(tensordict.$callee("deep", subpath=("step", "obs", "next")))
          {'done': [False, True]}
      subpath-member:
        text: A number in `subpath` names a member of a lazy stack.
        check: |
          >>> members = [TensorDict(s={"x": full([1], n)}) for n in range(2)]
          >>> _ = tensordict.lazy_stack(members).save("stack"), TensorDict(team=tensordict.lazy_stack(members)).save("team.tdz")
          >>> plain(tensordict.$callee("stack", subpath="1/s")), plain(tensordict.$callee("team.tdz", subpath="team/0"))
          ({'x': [1]}, {'s': {'x': [0]}})
      subpath-objects:
        text: Non-tensor data at `subpath` has the batch size that it was saved with.
        profile: hardened
        check: |
          >>> _ = tensordict.lazy_stack([sample().set("s", task) for task in ("push", "pull")]).save("stack")
          >>> tensordict.$callee("stack", subpath="1/s").tolist()
          ['pull', 'pull']
      robust-key:
        text: Escaped file names are tried first, and then plain ones. With `robust_key=False`, only plain ones are.
        check: |
          >>> _ = TensorDict({"top speed": ones(1)}).save("plain", robust_key=False)
          >>> plain(tensordict.$callee("plain"))
          {'top speed': [1.0]}
          >>> zeros(1).numpy(force=True).tofile("plain/top%20speed.memmap")
          >>> plain(tensordict.$callee("plain", robust_key=None)), plain(tensordict.$callee("plain", robust_key=False))
          ({'top speed': [0.0]}, {'top speed': [1.0]})
      threads:
        text: Threads unpack the same data.
        check: |
          >>> _ = sample().save("saved.tdz", compression="deflate")
          >>> assert_same(tensordict.$callee("saved.tdz", num_threads=2), sample())
      pickles:
        text: With `allow_pickle=True`, pickled objects load. Data without pickles loads with any value.
        check: |
          >>> _ = TensorDict(code=Witness()).save("pickled")
          >>> _ = tensordict.$callee("pickled", allow_pickle=True), tensordict.$callee("saved", allow_pickle=False)
          >>> Path("ran").exists()
          True
      pickles-by-default:
        text: By default, a pickle that names code either loads with a `FutureWarning` or raises a `RuntimeError`. See [[durability::runs-no-code]].
        check: |
          >>> _ = TensorDict(code=Witness()).save("pickled")
          >>> with warnings.catch_warnings(action="error", category=FutureWarning):
          ...     try:
          ...         _ = tensordict.$callee("pickled")
          ...     except (FutureWarning, RuntimeError) as signal:
          ...         print("allow_pickle" in str(signal))
          True
      plain-pickles-by-default:
        text: By default, a pickle of a plain value such as a set loads, possibly with a `FutureWarning`. Later editions leave this to [[durability::plain-pickles]].
        until_edition: "0.15"
        check: |
          >>> _ = TensorDict(tags=tensordict.NonTensorData({1, 2})).save("pickled")
          >>> tensordict.$callee("pickled")["tags"]
          {1, 2}
      as-class:
        if: $method
        text: Called on a tensorclass, it stands in for a saved tensorclass that is not defined.
        check: |
          >>> _ = Step(obs=ones(2)).save("step")
          >>> edit("step", lambda document: document.update(_type="<class 'moved.Step'>"))
          >>> type(Step.$method("step")) is Step
          True
      read-only:
        text: A file that is not writable is mapped as with `r`, and with `mode='r+'` it is a `PermissionError`.
        untestable: A suite that runs as root, as in most containers, can write every file.
      key-order:
        text: The keys come in the order in which the saved tensordict had them.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> _ = marked().memmap("saved")
          >>> keeps_order(lambda td: tensordict.$callee("saved"))
          True
    raises:
      missing:
        type: FileNotFoundError
        when: The directory has no `meta.json`.
        call: os.remove("saved/meta.json"); tensordict.$callee("saved")
        control: tensordict.$callee("saved")
      no-archive:
        type: ValueError
        when: "`prefix` is a file, and no archive."
        call: tensordict.$callee("saved/meta.json")
        control: tensordict.$callee("saved")
      no-subpath:
        type: ValueError
        when: "`subpath` names no tensordict."
        call: tensordict.$callee("saved", subpath="obs")
        control: tensordict.$callee("saved", subpath="next")
      bad-mode:
        type: ValueError
        when: "`mode` is something else."
        call: tensordict.$callee("saved", mode="w")
        control: tensordict.$callee("saved", mode="r+")
      compressed-write:
        type: RuntimeError
        when: With `mode='r+'`, the archive is compressed.
        call: sample().save("saved.tdz", compression="deflate"); tensordict.$callee("saved.tdz", mode="r+")
        control: sample().save("saved.tdz", compression="deflate"); tensordict.$callee("saved.tdz", mode="r")
      out-other-device:
        type: ValueError
        when: "`out` has a device other than `device`."
        call: tensordict.$callee("saved", "meta", out=TensorDict(batch_size=[2], device="cpu"))
        control: tensordict.$callee("saved", "cpu", out=TensorDict(batch_size=[2], device="cpu"))
      code-refused:
        type: RuntimeError
        when: Without `allow_pickle`, the data holds a pickle that names code. Nothing runs.
        standard_from: "0.16"
        call: TensorDict(code=Witness()).save("pickled"); tensordict.$callee("pickled")
        control: TensorDict(code=Witness()).save("pickled"); tensordict.$callee("pickled", allow_pickle=True)
        mentions: allow_pickle=True
        after: |
          >>> Path("ran").exists()
          False
      pickle-refused:
        type: RuntimeError
        when: With `allow_pickle=False`, the data holds a pickle. Nothing runs.
        call: TensorDict(code=Witness()).save("pickled"); tensordict.$callee("pickled", allow_pickle=False)
        control: TensorDict(code="text").save("pickled"); tensordict.$callee("pickled", allow_pickle=False)
        after: |
          >>> Path("ran").exists()
          False
    samples:
      round-trip: {call: $sample_call, effect: reads, needs: [eager], ignores: [names, device, lock], light: $sample_light}
      subpath:
        if: $sample_if
        call: |
          td.memmap(path, copy_existing=True)
          TensorDict.load_memmap(path, subpath="agent", allow_pickle=True)
        effect: reads
        needs: [eager, stable-leaves]
        ignores: [names, device, lock]
      archive:
        if: $sample_if2
        call: |
          td.memmap(f"{path}.tdz", copy_existing=True, archive=True)
          TensorDict.load_memmap(f"{path}.tdz", num_threads=threads, allow_pickle=True)
        effect: reads
        needs: [eager]
        ignores: [names, device, lock]
    examples:
      one-part:
        text: Read the actor's weights from a checkpoint, and nothing else.
        needs: [cpu]
        code: |
          >>> import tempfile
          >>> import tensordict
          >>> with tempfile.TemporaryDirectory() as folder:
          ...     _ = tensordict.TensorDict(actor={"bias": [0.5]}, critic={"bias": [2.0]}).save(folder)
          ...     print(tensordict.$callee(folder, subpath="actor", mode="r")["bias"])
          MemoryMappedTensor([0.5000])
guides:
  TensorDictBase.load:
    usage: |
      Use `TensorDict.load(path)` to open what [[TensorDictBase.save]] or [[TensorDictBase.memmap]] wrote. It returns
      at once, whatever the size, because data is read only when you touch it. [[TensorDictBase.load_memmap]] is the
      same function.

      The tensors of a folder are its files, so a write into them changes what you saved. To prevent that, pass
      `mode="r"` or [[TensorDictBase.clone]] the result.
    examples:
      some-rows:
        text: Open a saved dataset, and read two of its rows.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> _ = TensorDict(label=torch.arange(1000), batch_size=[1000]).save("labels")
          >>> dataset = TensorDict.load("labels")
          >>> len(dataset), dataset[[7, 500]]["label"]
          (1000, tensor([  7, 500]))
      protect-the-files:
        text: A write reaches the file, unless `mode="r"`.
        code: |
          >>> from tensordict import TensorDict
          >>> _ = TensorDict(step=[1, 2]).save("progress")
          >>> _ = TensorDict.load("progress")["step"].add_(10)
          >>> _ = TensorDict.load("progress", mode="r")["step"].add_(500)
          >>> TensorDict.load("progress")["step"].tolist()
          [11, 12]
      shapes-only:
        text: On the device `meta` you get the shapes and dtypes, and no data is read.
        needs: [cpu]
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> _ = TensorDict(pixels=torch.zeros(100, 8, 8), batch_size=[100]).save("photos")
          >>> TensorDict.load("photos", device="meta")["pixels"]
          tensor(..., device='meta', size=(100, 8, 8))
  TensorDictBase.load_memmap:
    usage: >-
      This is [[TensorDictBase.load]] under its longer name, and that page says more. Call it on the class, as in
      `TensorDict.load_memmap(path)`. To load into a tensordict that you already have, use
      [[TensorDictBase.load_memmap_]].
