family: loading-in-place
defaults: {old: "", signature: "(prefix, robust_key=True, *, allow_pickle=None, mode=None)", sample_light: "no"}
members:
  - {op: load_memmap_}
  - {op: load_, old: "yes", signature: "(prefix, *args, **kwargs)", sample_light: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: Replace the entries with those of a saved tensordict.
    signature: $signature
    deprecated: {if: $old, version: 0.15.0, text: "Use [[TensorDictBase.load_memmap_]]."}
    params:
      prefix: {type: str | Path, text: A directory or an archive.}
      args: {if: $old, type: Any, text: "`robust_key`."}
      kwargs: {if: $old, type: Any, text: The options below.}
      robust_key: {type: bool | None, text: Whether file names may be escaped.}
      allow_pickle: {type: bool | None, text: Whether pickled objects may load.}
      mode: {type: str | None, text: "`r` keeps writes in memory, and `r+` lets them reach the files."}
    returns: {type: Self, text: The tensordict.}
    see: [TensorDictBase.load_memmap, TensorDictBase.memmap_refresh_]
    uses: [saved-files, saved-sample]
    given: |
      sample().save("saved")
      td = TensorDict({"obs": zeros(2), "old": ones(2), "next": {}}, [2])
    clauses:
      replaces:
        text: Each leaf is replaced by its mapped file, and keys that were not saved go. Nested tensordicts stay the same objects.
        check: |
          >>> obs, nested = td["obs"], td["next"]
          >>> td.$op("saved") is td, td["next"] is nested, obs, type(td["obs"]) is Mapped, td.is_locked
          (True, True, tensor([0., 0.]), True, False)
          >>> assert_same(td, sample())
      tensorclass:
        text: A tensorclass loads into itself.
        check: |
          >>> _ = Step(obs=ones(2), note="new", batch_size=[2]).save("step")
          >>> step = Step(obs=zeros(2), note="old", batch_size=[2])
          >>> step.$op("step") is step, step.obs.tolist(), step.note
          (True, [1.0, 1.0], 'new')
      mapped:
        text: A memory-mapped tensordict ends up mapped in the new directory, whose other mappings stay connected.
        check: |
          >>> other = load("saved")
          >>> _ = td.memmap_("first").$op("saved").fill_("obs", 3)
          >>> td.is_memmap(), td.saved_path, plain(other)["obs"], sorted(load("first").keys())
          (True, PosixPath('saved'), [3.0, 3.0], ['next', 'obs', 'old'])
      no-directory:
        text: After an archive, or with `mode='r'`, it is unlocked and no longer memory-mapped.
        check: |
          >>> _ = sample().save("saved.tdz")
          >>> td.memmap().$op("saved.tdz").is_memmap(), td.memmap().$op("saved", mode="r").is_locked
          (False, False)
      robust-key:
        text: With `robust_key=False`, file names are read as they are.
        check: |
          >>> _ = TensorDict({"top speed": ones(1)}).save("plain", robust_key=False)
          >>> zeros(1).numpy(force=True).tofile("plain/top%20speed.memmap")
          >>> plain(TensorDict().$op("plain")), plain(TensorDict().$op("plain", False))
          ({'top speed': [0.0]}, {'top speed': [1.0]})
      aftermath:
        text: The names and the device are those of the saved tensordict.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> _ = marked().memmap("saved")
          >>> aftermath(lambda td: td.$op("saved"), "names", "device", locked=False)
          {'names': ['env', 'time'], 'device': 'cpu'}
      plain-pickles-by-default:
        text: By default, a pickle of a plain value such as a set loads, possibly with a `FutureWarning`.
        until_edition: "0.15"
        check: |
          >>> _ = TensorDict(tags=tensordict.NonTensorData({1, 2})).save("pickled")
          >>> TensorDict().$op("pickled")["tags"]
          {1, 2}
    warns:
      deprecated:
        if: $old
        type: DeprecationWarning
        when: It is called.
        call: td.load_("saved")
        control: td.load_memmap_("saved")
    raises:
      code-refused:
        type: RuntimeError
        when: Without `allow_pickle`, the data holds a pickle that names code.
        standard_from: "0.16"
        call: TensorDict(code=Witness()).save("pickled"); TensorDict().$op("pickled")
        control: TensorDict(code=Witness()).save("pickled"); TensorDict().$op("pickled", allow_pickle=True)
      pickle-refused:
        type: RuntimeError
        when: With `allow_pickle=False`, the data holds a pickle.
        call: TensorDict(code=Witness()).save("pickled"); TensorDict().$op("pickled", allow_pickle=False)
        control: TensorDict(code=Witness()).save("pickled"); TensorDict().$op("pickled", allow_pickle=True)
      locked:
        type: RuntimeError
        when: The tensordict is locked, and not memory-mapped.
        call: td.lock_().$op("saved")
        control: td.memmap_().$op("saved")
      damaged:
        type: FileNotFoundError
        when: A file is missing. The tensordict is not changed.
        profile: hardened
        call: os.remove("saved/next/done.memmap"); td.memmap_("first").$op("saved")
        control: td.memmap_("first").$op("saved")
        after: |
          >>> plain(td), td.saved_path
          ({'next': {}, 'obs': [0.0, 0.0], 'old': [1.0, 1.0]}, PosixPath('first'))
    samples:
      over:
        call: |
          other.memmap(path, copy_existing=True)
          td.$op(path, allow_pickle=True)
        effect: changes
        needs: [eager]
        ignores: [names, device, lock]
        light: $sample_light
    examples:
      restore:
        text: Go back to a checkpoint.
        needs: [cpu]
        code: |
          >>> import tempfile
          >>> from tensordict import TensorDict
          >>> state = TensorDict(step=10)
          >>> with tempfile.TemporaryDirectory() as folder:
          ...     _ = state.save(folder)
          ...     state["step"] = 11
          ...     print(state.$op(folder)["step"])
          MemoryMappedTensor(10)
---
name: TensorDictBase.memmap_refresh_
summary: Take up the changes that others have made to the directory.
signature: (*, allow_pickle=None)
params:
  allow_pickle: {type: bool | None, text: Whether pickled objects may load.}
returns: {type: Self, text: The tensordict.}
see: [TensorDictBase.make_memmap, TensorDictBase.load_memmap_]
uses: [saved-files, saved-sample]
given: |
  td = sample().set("phase", "train" if has("holds-objects") else ones(2)).memmap("saved")
clauses:
  takes-up:
    text: The tensordict gets the entries and the non-tensor values that are saved now, and stays memory-mapped.
    check: |
      >>> _ = TensorDict(obs=ones(2), gain=count(2), phase="eval", batch_size=[2]).save("saved")
      >>> td.memmap_refresh_() is td, plain(td), td.is_memmap(), td.is_locked
      (True, {'gain': [0.0, 1.0], 'obs': [1.0, 1.0], 'phase': 'eval'}, True, True)
  stays-connected:
    text: Other mappings of the files stay connected.
    check: |
      >>> other = load("saved")
      >>> _ = td.memmap_refresh_().fill_("obs", 3)
      >>> plain(other)["obs"]
      [3.0, 3.0]
  plain-pickles-by-default:
    text: By default, a pickle of a plain value such as a set loads, possibly with a `FutureWarning`.
    until_edition: "0.15"
    check: |
      >>> TensorDict(tags=tensordict.NonTensorData({1, 2})).memmap("pickled").memmap_refresh_()["tags"]
      {1, 2}
  appended:
    text: Rows that [[append_memmap]] has added appear.
    profile: hardened
    check: |
      >>> tensordict.append_memmap("saved", sample().set("phase", "train"))
      >>> batch(td.memmap_refresh_()), plain(td)["obs"]
      ([4], [0.0, 1.0, 0.0, 1.0])
raises:
  not-mapped:
    type: RuntimeError
    when: The tensordict is not memory-mapped, like one that has just been loaded.
    call: load("saved").memmap_refresh_()
    control: load("saved").memmap_().memmap_refresh_()
  anonymous:
    type: RuntimeError
    when: It has no directory.
    call: sample().memmap().memmap_refresh_()
    control: sample().memmap("other").memmap_refresh_()
  code-refused:
    type: RuntimeError
    when: Without `allow_pickle`, the data holds a pickle that names code.
    standard_from: "0.16"
    call: TensorDict(code=Witness()).memmap("pickled").memmap_refresh_()
    control: TensorDict(code=Witness()).memmap("pickled").memmap_refresh_(allow_pickle=True)
  pickle-refused:
    type: RuntimeError
    when: With `allow_pickle=False`, the data holds a pickle.
    call: TensorDict(code=Witness()).memmap("pickled").memmap_refresh_(allow_pickle=False)
    control: TensorDict(code=Witness()).memmap("pickled").memmap_refresh_(allow_pickle=True)
samples:
  after-write:
    call: |
      td.memmap_(path)
      tensordict.load_memmap(path, allow_pickle=True).update_(other)
      td.memmap_refresh_(allow_pickle=True)
    effect: changes
    needs: [eager, only-tensors]
    ignores: [names, device, lock]
examples:
  reader:
    text: A reader picks up a column that the writer has added.
    needs: [cpu]
    code: |
      >>> import tempfile, torch
      >>> from tensordict import TensorDict
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     writer = TensorDict(obs=torch.zeros(2)).memmap(folder)
      ...     reader = TensorDict.load(folder).memmap_()
      ...     _ = writer.make_memmap("value", [2])
      ...     print(sorted(reader.memmap_refresh_().keys()))
      ['obs', 'value']
