name: append_memmap
type: function
summary: Add rows to the end of a tensordict that is saved in a directory.
signature: (prefix, rows, *, allow_pickle=None)
params:
  prefix: {type: str | Path, text: The directory.}
  rows: {type: TensorCollection, text: "The new rows, in the form of the saved ones."}
  allow_pickle: {type: bool | None, text: "Whether saved pickles may load, to be compared."}
returns: {type: None, text: Nothing.}
see: [save, TensorDictBase.memmap_refresh_]
uses: [saved-files, saved-sample]
given: |
  sample().refine_names("time").save("saved")
  before = contents("saved")
clauses:
  grows:
    text: The rows join the first batch dimension, at every depth. The names stay.
    check: |
      >>> tensordict.append_memmap("saved", sample()[1:])
      >>> td = load("saved")
      >>> plain(td), batch(td["next"]), td.names
      ({'next': {'done': [False, True, True]}, 'obs': [0.0, 1.0, 1.0]}, [3], ['time'])
  earlier-readers:
    text: A tensordict that was loaded before keeps its rows, and stays connected to the files.
    check: |
      >>> old = load("saved")
      >>> tensordict.append_memmap("saved", sample())
      >>> batch(old.fill_("obs", 3)), plain(load("saved"))["obs"]
      ([2], [3.0, 3.0, 0.0, 1.0])
  from-empty:
    text: The save may have no rows yet.
    check: |
      >>> _ = sample()[:0].save("log")
      >>> tensordict.append_memmap("log", sample())
      >>> assert_same(load("log"), sample())
  objects:
    text: A tensorclass grows too. Non-tensor data stays as it is, and the new rows must all have that value.
    check: |
      >>> _ = Step(obs=zeros(1), note="push", batch_size=[1]).save("steps")
      >>> tensordict.append_memmap("steps", Step(obs=ones(2), note=tensordict.NonTensorStack("push", "push"), batch_size=[2]))
      >>> load("steps").obs.tolist(), load("steps").note
      ([0.0, 1.0, 1.0], 'push')
  finishes-killed:
    text: >-
      A killed append may leave new metadata in files named `.meta.json.append.tmp`. If the top
      `meta.json` was replaced already, the next append puts the others in place.
    check: |
      >>> tensordict.append_memmap("saved", sample())
      >>> os.replace("saved/next/meta.json", "saved/next/.meta.json.append.tmp")
      >>> _ = Path("saved/next/meta.json").write_bytes(before["next/meta.json"])
      >>> tensordict.append_memmap("saved", sample()[:1])
      >>> plain(load("saved"))["next"], files("saved") == list(before)
      ({'done': [False, True, False, True, False]}, True)
  discards-killed:
    text: Otherwise it removes those files, and writes over the rows that were not committed.
    check: |
      >>> tensordict.append_memmap("saved", sample())
      >>> for folder in ("", "next/"):
      ...     os.replace(f"saved/{folder}meta.json", f"saved/{folder}.meta.json.append.tmp")
      ...     _ = Path(f"saved/{folder}meta.json").write_bytes(before[f"{folder}meta.json"])
      >>> tensordict.append_memmap("saved", sample()[1:])
      >>> plain(load("saved"))["obs"], files("saved") == list(before)
      ([0.0, 1.0, 1.0], True)
raises:
  no-directory:
    type: ValueError
    when: "`prefix` is not a directory. An archive cannot grow."
    call: sample().save("saved.tdz"); tensordict.append_memmap("saved.tdz", sample())
    control: tensordict.append_memmap("saved", sample())
  keys:
    type: ValueError
    when: The keys differ. As after any error, no file has changed.
    call: tensordict.append_memmap("saved", sample().set(("next", "extra"), ones(2)))
    control: tensordict.append_memmap("saved", sample())
    after: |
      >>> contents("saved") == before
      True
  dtype:
    type: ValueError
    when: A dtype differs.
    call: tensordict.append_memmap("saved", sample().set(("next", "done"), ones(2)))
    control: tensordict.append_memmap("saved", sample().set(("next", "done"), ones(2).bool()))
    after: |
      >>> contents("saved") == before
      True
  shape:
    type: ValueError
    when: A shape differs beyond its first size.
    call: tensordict.append_memmap("saved", sample().set("obs", ones(2, 1)))
    control: tensordict.append_memmap("saved", sample().set("obs", ones(2)))
  batch-size:
    type: ValueError
    when: The batch sizes differ beyond their first size.
    call: TensorDict(obs=ones(2, 3), batch_size=[2]).save("grid"); tensordict.append_memmap("grid", TensorDict(obs=ones(1, 3), batch_size=[1, 3]))
    control: TensorDict(obs=ones(2, 3), batch_size=[2]).save("grid"); tensordict.append_memmap("grid", TensorDict(obs=ones(1, 3), batch_size=[1]))
  class:
    type: ValueError
    when: The classes differ.
    call: Step(obs=ones(1), batch_size=[1]).save("steps"); tensordict.append_memmap("steps", TensorDict(obs=ones(1), batch_size=[1]))
    control: Step(obs=ones(1), batch_size=[1]).save("steps"); tensordict.append_memmap("steps", Step(obs=ones(1), batch_size=[1]))
  other-object:
    type: ValueError
    when: A non-tensor value differs.
    call: sample().set("task", "push").save("tasks"); tensordict.append_memmap("tasks", sample().set("task", "pull"))
    control: sample().set("task", "push").save("tasks"); tensordict.append_memmap("tasks", sample().set("task", "push"))
  stack:
    type: ValueError
    when: The save holds a lazy stack, or a stack of objects.
    call: tensordict.lazy_stack(list(sample())).save("stack"); tensordict.append_memmap("stack", sample())
    control: tensordict.append_memmap("saved", tensordict.lazy_stack(list(sample())).contiguous())
  nested-tensor:
    type: ValueError
    when: The save holds a nested tensor.
    call: td = sample().set("words", torch.nested.nested_tensor([ones(1), ones(2)])); td.save("text"); tensordict.append_memmap("text", td)
    control: td = sample().set("words", ones(2, 2)); td.save("text"); tensordict.append_memmap("text", td)
  pickle-refused:
    type: RuntimeError
    when: With `allow_pickle=False`, the save holds a pickle.
    call: td = sample().set("tags", {1, 2}); td.save("tagged"); tensordict.append_memmap("tagged", td, allow_pickle=False)
    control: td = sample().set("tags", {1, 2}); td.save("tagged"); tensordict.append_memmap("tagged", td, allow_pickle=True)
samples:
  rows:
    call: |
      td.memmap(path, copy_existing=True)
      tensordict.append_memmap(path, other, allow_pickle=True)
      tensordict.load_memmap(path, allow_pickle=True)
    effect: reads
    light: yes
    needs: [eager, stable-leaves, only-tensors]
    ignores: [names, device, lock]
examples:
  log:
    text: Keep a log of losses on disk.
    needs: [cpu]
    code: |
      >>> import tempfile
      >>> from tensordict import TensorDict, append_memmap
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     _ = TensorDict(loss=[4.0], batch_size=[1]).save(folder)
      ...     append_memmap(folder, TensorDict(loss=[2.0, 1.0], batch_size=[2]))
      ...     print(TensorDict.load(folder)["loss"])
      MemoryMappedTensor([4., 2., 1.])
