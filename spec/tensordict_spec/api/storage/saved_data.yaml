name: saved-data
type: chapter
title: What a save keeps
summary: What comes back from a directory or an archive.
see: [TensorDictBase.memmap, TensorDictBase.load_memmap, durability, directory-format]
uses: [saved-files, saved-sample]
given: |
  Data, Stack = tensordict.NonTensorData, tensordict.NonTensorStack

  def reloaded(td, **options):
      """The tensordict after a trip through a directory, and after one through an archive."""
      _ = td.save("saved"), td.save("saved.tdz")
      return [load(path, **options) for path in ("saved", "saved.tdz")]
clauses:
  every-kind:
    text: Any kind of container can be saved. Keys, values, dtypes, batch size and names come back.
    check: |
      >>> td = make({"obs": count(2, 3), "next": {"done": ones(2, 1).bool()}}, [2], names=["time"])
      >>> for path in ("saved", "saved.tdz"):
      ...     assert_same(td.save(path, copy_existing=True), td)
      ...     assert_same(load(path), td)
      ...     print(load(path).names)
      ['time']
      ['time']
  structure:
    text: So do the order of keys, empty nested tensordicts, and longer nested batch sizes.
    check: |
      >>> td = TensorDict({"z": ones(2), "empty": {}, "agents": TensorDict(obs=ones(2, 3), batch_size=[2, 3])}, [2])
      >>> [(list(back.keys()), batch(back["agents"])) for back in reloaded(td)]
      [(['z', 'empty', 'agents'], [2, 3]), (['z', 'empty', 'agents'], [2, 3])]
  classes:
    text: Lazy stacks, with members that differ, and tensorclasses come back as such, at any depth.
    check: |
      >>> team = tensordict.lazy_stack([TensorDict(obs=ones(1)), TensorDict(obs=ones(3), goal=ones(1))])
      >>> for back in reloaded(TensorDict(team=team, step=Step(obs=ones(1), note="first"))):
      ...     print(shapes(back["team"][1]), type(back["step"]).__name__, back["step"].note)
      {'goal': [1], 'obs': [3]} Step first
      {'goal': [1], 'obs': [3]} Step first
  objects:
    text: Non-tensor data comes back, with its class. A tuple may come back as a list, but see [[saved-data::exact-objects]].
    check: |
      >>> td = TensorDict(task=Stack("push", "pull"), size=Data((4, 3), batch_size=[2]), run=tensordict.MetaData("a", batch_size=[2]), batch_size=[2])
      >>> [(back[1]["task"], list(back["size"]), type(back.get("run")).__name__) for back in reloaded(td)]
      [('pull', [4, 3], 'MetaData'), ('pull', [4, 3], 'MetaData')]
  pytrees:
    text: The container classes that [[TensorDictBase.from_pytree]] records load without a pickle.
    check: |
      >>> for back in reloaded(TensorDict.from_pytree({"layers": [(ones(1),)]}), allow_pickle=False):
      ...     layers = back.to_pytree()["layers"]
      ...     print(type(layers).__name__, type(layers[0]).__name__)
      list tuple
      list tuple
  gradients:
    text: A leaf that requires gradients is saved without its history.
    check: |
      >>> [back["weight"].requires_grad for back in reloaded(TensorDict(weight=ones(1, requires_grad=True)))]
      [False, False]
  written-objects:
    text: In a memory-mapped tensordict, a write in place to non-tensor data reaches the directory.
    check: |
      >>> td = TensorDict(phase="train", task=Stack("push", "pull"), batch_size=[2]).memmap_("saved")
      >>> _ = td.update_(TensorDict(phase="eval", batch_size=[2]))
      >>> td[1] = TensorDict(task="lift")
      >>> plain(load("saved"))
      {'phase': 'eval', 'task': ['push', 'lift']}
  reserved-keys:
    text: >-
      The format uses the names `shape`, `device` and `_type`. An entry with such a key either comes
      back, as [[saved-data::any-key]] asks, or is lost after a `UserWarning` when it is saved.
    check: |
      >>> for key in ("shape", "device", "_type"):
      ...     with warnings.catch_warnings(record=True, action="always") as caught:
      ...         _ = TensorDict({key: ones(1)}).save(key)
      ...     print((key in load(key)) != any(warning.category is UserWarning for warning in caught), end=" ")
      True True True
  any-key:
    text: Any string is a key, for a tensor and for a nested tensordict, even one that the format or the file system cannot take.
    profile: hardened
    check: |
      >>> keys = ["shape", "device", "_type", "_class", "_names", "_format_version", "_tensordict", "type", "dtype", "size", "cls"]
      >>> keys += ["data", "stack_dim", "meta.json", "x", "x.memmap", "../up", "long" * 100, "\ud800"]
      >>> for flip in (0, 1):
      ...     td = TensorDict({key: {"x": full([1], n)} if n % 2 == flip else full([1], n) for n, key in enumerate(keys)}, [1], names=["row"])
      ...     for back in reloaded(td):
      ...         assert_same(back, td)
      ...         print(list(back.keys()) == keys and back.names, end=" ")
      ['row'] ['row'] ['row'] ['row']
  exact-objects:
    text: Tuples stay tuples, int keys stay ints, and a list in each row stays one value.
    profile: hardened
    check: |
      >>> td = TensorDict(size=Data({"frame": (4, [3])}, batch_size=[2]), labels=Data({1: "cat"}, batch_size=[2]), path=Stack([(0, 1)], [(2, 3)]), batch_size=[2])
      >>> [(back["size"], back["labels"], back[1]["path"], batch(back.get("path"))) for back in reloaded(td)]
      [({'frame': (4, [3])}, {1: 'cat'}, [(2, 3)], [2]), ({'frame': (4, [3])}, {1: 'cat'}, [(2, 3)], [2])]
  object-shapes:
    text: Non-tensor data keeps a batch size of its own, and a stack may be empty.
    profile: hardened
    check: |
      >>> td = TensorDict(agents=Data("robot", batch_size=[3]), log=Stack("a")[:0], team=tensordict.lazy_stack([sample()])[:0])
      >>> [[batch(back.get(key)) for key in td.keys()] for back in reloaded(td)]
      [[[3], [0], [0, 2]], [[3], [0], [0, 2]]]
  deep:
    text: A hundred levels of nesting come back.
    profile: hardened
    check: |
      >>> [back[("a",) * 100].item() for back in reloaded(TensorDict({("a",) * 100: tensor(7)}))]
      [7, 7]
  unbatched:
    text: An [[UnbatchedTensor]] either comes back, as [[saved-data::unbatched-kept]] asks, or is refused with a `NotImplementedError` that names it.
    check: |
      >>> try:
      ...     print(type(TensorDict(table=tensordict.UnbatchedTensor(ones(3))).save("saved")["table"]) is type(load("saved")["table"]) is tensordict.UnbatchedTensor)
      ... except NotImplementedError as error:
      ...     print("table" in str(error))
      True
  unbatched-kept:
    text: It comes back unbatched. It maps its file like other leaves, and stays as it is when rows are appended.
    profile: hardened
    check: |
      >>> td = TensorDict(obs=ones(2), table=tensordict.UnbatchedTensor(count(3)), batch_size=[2])
      >>> [(back[0]["table"].tolist(), batch(back["table"])) for back in reloaded(td)]
      [([0.0, 1.0, 2.0], [2]), ([0.0, 1.0, 2.0], [2])]
      >>> tensordict.append_memmap("saved", td)
      >>> old = load("saved")
      >>> _ = old["table"].add_(1)
      >>> batch(load("saved")), load("saved")["table"].tolist()
      ([4], [1.0, 2.0, 3.0])
      >>> _ = td.save("saved")
      >>> old["table"].add_(1)
      Traceback (most recent call last):
      RuntimeError: ...
  jagged:
    text: A jagged tensor either comes back, as [[jagged::saved]] asks, or is refused in the same way.
    check: |
      >>> words = torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)
      >>> try:
      ...     _ = TensorDict(words=words).save("saved")
      ...     print(load("saved")["words"].offsets().tolist() == [0, 1, 3])
      ... except NotImplementedError as error:
      ...     print("words" in str(error))
      True
  objects-in-one-file:
    text: >-
      Where writes to tensors reach an archive or a consolidated file, a write in place to non-tensor data either
      reaches it too, or raises `RuntimeError` and writes nothing. That holds in a worker, and for a view.
    profile: hardened
    check: |
      >>> td = TensorDict(obs=zeros(2), task=Stack("push", "pull"), phase="train", batch_size=[2])
      >>> here, there = torch.multiprocessing.Pipe()
      >>> files = {"td.tdz": lambda: load("td.tdz"), "td.bin": lambda: tensordict.from_consolidated("td.bin")}
      >>> _ = td.save("td.tdz")
      >>> for path, mapped in {"td.tdz": load("td.tdz", mode="r+"), "td.bin": td.consolidate("td.bin")}.items():
      ...     here.send(mapped[1:])
      ...     for target in (mapped, mapped[1:], there.recv()):
      ...         before = plain(files[path]()[1])
      ...         try:
      ...             target[-1] = TensorDict(obs=1.0, task="lift")
      ...             print(plain(files[path]()[1]) == {"obs": 1.0, "phase": "train", "task": "lift"}, end=" ")
      ...         except RuntimeError as error:
      ...             print(path in str(error) and plain(files[path]()[1]) == plain(mapped[1]) == before, end=" ")
      True True True True True True
  objects-unchanged:
    text: A write that leaves such data as it is goes through, and a clone takes any.
    profile: hardened
    check: |
      >>> mapped = TensorDict(obs=zeros(2), phase="train", batch_size=[2]).consolidate("td.bin")
      >>> mapped[1] = TensorDict(obs=1.0, phase="train")
      >>> plain(tensordict.from_consolidated("td.bin")), mapped.clone().update_(TensorDict(phase="eval", batch_size=[2]))["phase"]
      ({'obs': [0.0, 1.0], 'phase': 'train'}, 'eval')
  zstandard:
    text: From Python 3.14, an archive takes `compression="zstd"` or `zipfile.ZIP_ZSTANDARD`.
    profile: hardened
    needs: [python-314]
    check: |
      >>> for method in ("zstd", zipfile.ZIP_ZSTANDARD):
      ...     assert_same(sample().save("saved.tdz", compression=method), sample())
      ...     print(zipfile.ZipFile("saved.tdz").getinfo("obs.memmap").compress_type, end=" ")
      93 93
raises:
  rows-differ:
    type: RuntimeError
    when: A write would give differing rows to non-tensor data that was mapped as one value.
    call: TensorDict(task="push", batch_size=[2]).memmap_("saved")[1] = TensorDict(task="lift")
    control: TensorDict(task=Stack("push", "push"), batch_size=[2]).memmap_("saved")[1] = TensorDict(task="lift")
  sparse:
    type: NotImplementedError
    when: A leaf is sparse. Nothing is written, and the tensordict is not changed.
    profile: hardened
    call: td = TensorDict(obs=ones(2), graph=ones(2).to_sparse()); td.memmap_("saved")
    control: TensorDict(obs=ones(2), graph=ones(2)).memmap_("saved")
    mentions: [graph]
    after: |
      >>> os.listdir("."), type(td["obs"]) is Mapped, td.is_locked, td.device
      ([], False, False, None)
  unpicklable:
    type: TypeError
    when: Pickle refuses an object. The older save still loads.
    profile: hardened
    call: sample().save("saved"); TensorDict(obs=ones(2), stream=Data(n for n in [1])).save("saved")
    control: sample().save("saved"); TensorDict(obs=ones(2), stream=Data(range(1))).save("saved")
    mentions: [stream]
    after: |
      >>> assert_same(load("saved"), sample())
laws:
  round-trip:
    text: Tensors of any dtype, shape and strides come back, under any nesting.
    code: |
      dtypes_ = st.sampled_from([torch.bool, torch.uint8, torch.int64, torch.bfloat16, torch.float64, torch.complex64])
      leaves = st.builds(lambda dtype, size: count(size, 2).to(dtype).T, dtypes_, st.integers(0, 3))
      branch = lambda inner: st.dictionaries(st.text("ab /%", max_size=2), inner, max_size=2)

      @law(examples=10, data=branch(st.recursive(leaves, branch, max_leaves=3)))
      def round_trip(data):
          shutil.rmtree("saved", ignore_errors=True)
          for back in reloaded(dense(data, [2])):
              assert_same(back, data)
