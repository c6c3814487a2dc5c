name: durability
type: chapter
title: Overwrites, damage and untrusted files
summary: What is saved comes back whole, or is refused by name.
see: [saved-data, TensorDictBase.memmap, TensorDictBase.load_memmap]
profile: hardened
needs: [holds-objects]
uses: [saved-files, saved-sample]
given: |
  td = sample().set("task", "push")
  stack = tensordict.lazy_stack([sample(), sample(), sample()])
  _ = td.save("saved"), stack.save("stack")
clauses:
  overwrite:
    text: After a save over an older one, nothing of the older one loads, and its files are gone.
    check: |
      >>> _ = stack[:1].save("stack"), TensorDict(task=b"push").save("saved"), TensorDict(task="pull").save("saved")
      >>> batch(load("stack")), plain(load("saved")), files("saved")
      ([1, 2], {'task': 'pull'}, ['meta.json', 'task/meta.json'])
  overwrite-source:
    text: The source may be mapped from the place that is overwritten, even as a view or under other keys.
    check: |
      >>> for path in ("grid", "grid.tdz"):
      ...     _ = TensorDict(a=count(2, 2), b=-count(2, 2) - 1, batch_size=[2, 2]).save(path)
      ...     old = load(path).transpose(0, 1)
      ...     _ = TensorDict(a=old["b"], b=old["a"][1:]).save(path, copy_existing=True)
      ...     print(plain(load(path)))
      {'a': [[-1.0, -3.0], [-2.0, -4.0]], 'b': [[1.0, 3.0]]}
      {'a': [[-1.0, -3.0], [-2.0, -4.0]], 'b': [[1.0, 3.0]]}
  others-survive:
    text: Files that the older metadata does not name survive, at any depth.
    check: |
      >>> _ = Path("saved/notes.txt").touch(), Path("saved/next/mine.memmap").touch(), sample().save("saved/sampler")
      >>> _ = TensorDict().save("saved")
      >>> [name for name in files("saved") if "sampler" not in name], plain(load("saved"))
      (['meta.json', 'next/mine.memmap', 'notes.txt'], {})
      >>> assert_same(load("saved/sampler"), sample())
  overwrite-damaged:
    text: A damaged save can be overwritten.
    check: |
      >>> _ = Path("saved/meta.json").write_text("{"), Path("saved/task/meta.json").write_text("")
      >>> _ = td.save("saved")
      >>> assert_same(load("saved"), td)
  killed:
    text: >-
      A process that is killed while it overwrites a directory or an archive leaves the old data or the
      new, and the user's other files. The check kills one before every seventh operation on a file.
    needs: [fork, cpu]
    uses: [forked]
    check: |
      >>> import itertools, sys
      >>> new = TensorDict(obs=ones(3), next={"done": zeros(3)}, batch_size=[3])
      >>> def overwrite(path, last):
      ...     steps = itertools.count()
      ...     sys.addaudithook(lambda event, _: event.startswith(("open", "os.")) and next(steps) == last and os._exit(9))
      ...     new.save(path)
      >>> Path("saved/notes.txt").touch()
      >>> for path in ("saved", "saved.tdz"):
      ...     seen = set()
      ...     for last in itertools.count(0, 7):
      ...         _ = td.save(path)
      ...         status = in_child(lambda: overwrite(path, last))
      ...         seen.add([plain(td), plain(new)].index(plain(load(path))))
      ...         if status != 9:
      ...             break
      ...     print(seen, Path("saved/notes.txt").exists())
      {0, 1} True
      {0, 1} True
  disk-full:
    text: A write that finds no room is an `OSError` that names the file, and the older save still loads.
    needs: [fork, cpu]
    uses: [forked]
    check: |
      >>> import resource
      >>> def overfill(path):
      ...     resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))
      ...     try:
      ...         TensorDict(obs=ones(2), pixels=ones(2000)).save(path)
      ...     except OSError as error:
      ...         os._exit(7 if path in str(error) else 1)
      >>> _ = td.save("saved.tdz")
      >>> before = contents(".")
      >>> [in_child(lambda: overfill(path)) for path in ("saved", "saved.tdz")], contents(".") == before
      ([7, 7], True)
  stale-objects:
    text: A write to non-tensor data through a mapping of an older save raises, and does not reach the newer one.
    check: |
      >>> old = td.memmap("saved")
      >>> _ = td.clone().set("task", "pull").save("saved")
      >>> old.update_(TensorDict(task="lift", batch_size=[2]))
      Traceback (most recent call last):
      RuntimeError
      >>> load("saved")["task"]
      'pull'
  refused-objects:
    text: If one non-tensor entry refuses a write, the other entries keep their values, in memory and in their files.
    check: |
      >>> def labels(text, task):
      ...     rows = tensordict.NonTensorStack(text + "0", text + "1")
      ...     return TensorDict(before=rows, task=task, after=rows.clone(), batch_size=[2])
      >>> mapped = labels("old", "push").memmap("mixed")
      >>> new = labels("new", tensordict.NonTensorStack("pull", "lift"))
      >>> for write in (lambda: mapped.update_(new), lambda: mapped.__setitem__(0, new[0])):
      ...     try:
      ...         _ = write()
      ...     except RuntimeError:
      ...         print(plain(mapped) == plain(load("mixed")) == plain(labels("old", "push")))
      True
      True
  stale-writes:
    text: >-
      After a save over a directory, an archive or a consolidated file, each write through an earlier
      mapping, or through a view of one, either reaches the new data or raises a `RuntimeError`.
    needs: [cpu]
    check: |
      >>> model = TensorDict(obs=ones(2, 2), batch_size=[2, 2])
      >>> ways = {
      ...     load: lambda td: td.memmap("grid"),
      ...     (lambda _: load("grid.tdz")): lambda td: td.memmap_like("grid.tdz").update_(td),
      ...     tensordict.from_consolidated: lambda td: td.consolidate("grid.bin"),
      ... }
      >>> views = [lambda m: m, lambda m: m[:], lambda m: m.view(4), lambda m: m.transpose(0, 1), lambda m: m.split(2)[0]]
      >>> writes = [lambda m: m.fill_("obs", 7), lambda m: m.add_(6), lambda m: m["obs"].mul_(7), lambda m: m.update_(m * 7)]
      >>> outcomes = set()
      >>> for (read, write_file), path in zip(ways.items(), ("grid", None, "grid.bin")):
      ...     old = write_file(model)
      ...     _ = write_file(model)
      ...     for view in views:
      ...         for write in writes:
      ...             try:
      ...                 _ = write(view(old))
      ...                 outcomes.add(bool((read(path)["obs"] == old["obs"]).all()))
      ...             except RuntimeError:
      ...                 outcomes.add(bool((old["obs"] == 1).all()))
      >>> outcomes
      {True}
  moved:
    text: A mapping whose directory has been renamed still writes to it.
    check: |
      >>> mapped = load("saved")
      >>> os.rename("saved", "kept")
      >>> _ = mapped.fill_("obs", 3)
      >>> plain(load("kept"))["obs"]
      [3.0, 3.0]
  views-sent:
    text: Through `multiprocessing`, any view of a mapped tensordict arrives as a map of the same elements of the files.
    needs: [cpu]
    check: |
      >>> here, there = torch.multiprocessing.Pipe()
      >>> mapped = TensorDict(obs=zeros(2, 2), batch_size=[2, 2]).memmap("grid")
      >>> for view in (mapped.split(1)[1], mapped.view(4)[::3], mapped.transpose(0, 1)[0], mapped.unsqueeze(0).detach()):
      ...     here.send(view)
      ...     _ = there.recv().add_(1)
      >>> plain(load("grid"))
      {'obs': [[3.0, 1.0], [3.0, 3.0]]}
  rows-of-objects:
    text: Processes that write different rows of non-tensor data lose no write.
    needs: [fork, cpu]
    uses: [forked]
    check: |
      >>> mapped = TensorDict(task=tensordict.NonTensorStack("a", "b", "c"), batch_size=[3]).memmap("rows")
      >>> [in_child(lambda: mapped[row].update_(TensorDict(task=f"new {row}"))) for row in (0, 2)]
      [0, 0]
      >>> plain(load("rows"))
      {'task': ['new 0', 'b', 'new 2']}
  loaded-objects:
    text: A row that is written into a loaded directory reaches it whole, with its non-tensor data. One written into a clone does not.
    check: |
      >>> loaded = load("saved")
      >>> loaded[1] = TensorDict(obs=7.0, task="lift")
      >>> loaded[:1][0] = TensorDict(obs=5.0, task="pull")
      >>> loaded.clone()[0] = TensorDict(obs=9.0, task="drop")
      >>> plain(load("saved").exclude("next"))
      {'obs': [5.0, 7.0], 'task': ['pull', 'lift']}
  first-save-killed:
    text: A first save that is killed either does not open or opens whole, and can be repeated.
    needs: [fork, cpu]
    uses: [forked]
    check: |
      >>> import itertools, sys
      >>> def save(path, last):
      ...     steps = itertools.count()
      ...     sys.addaudithook(lambda event, _: event.startswith(("open", "os.")) and next(steps) == last and os._exit(9))
      ...     td.save(path)
      >>> for last in range(0, 45, 3):
      ...     for path in (f"new-{last}", f"new-{last}.tdz"):
      ...         _ = in_child(lambda: save(path, last))
      ...         try:
      ...             assert_same(load(path), td)
      ...         except FileNotFoundError:
      ...             pass
      ...         assert_same(td.save(path), td)
  unlisted-nodes:
    text: In a directory of tensordict 0.3, metadata lists only the tensors. Its nested tensordicts load too.
    check: |
      >>> def as_in_0_3(document):
      ...     tensors = {key: {field: r[field] for field in ("device", "shape", "dtype")} for key, r in document.items() if isinstance(r, dict) and "dtype" in r}
      ...     kept = {field: document[field] for field in ("shape", "device", "_type")}
      ...     document.clear()
      ...     document.update(tensors | kept)
      >>> edit("saved", as_in_0_3); edit("saved/next", as_in_0_3)
      >>> assert_same(load("saved"), td)
      >>> _ = load("saved").memmap_().make_memmap("value", [2])
      >>> sorted(load("saved").keys())
      ['next', 'obs', 'task', 'value']
  stays-inside:
    text: No key leads outside the folder, when saving or when loading.
    check: |
      >>> _ = TensorDict({"../up": ones(1), "..": {"x": ones(1)}, os.path.abspath("top"): ones(1)}).save("keys")
      >>> sorted(os.listdir("."))
      ['keys', 'saved', 'stack']
      >>> _ = TensorDict(x=ones(2)).save("secret"), TensorDict({"../secret/x": zeros(2)}).save("trap")
      >>> os.remove("trap/..%2Fsecret%2Fx.memmap")
      >>> load("trap")
      Traceback (most recent call last):
      FileNotFoundError
  plain-pickles:
    text: By default, pickled values of the standard library load, with no warning.
    check: |
      >>> import collections, datetime, decimal, fractions
      >>> value = [{1: b"raw"}, {2j}, datetime.date(2020, 1, 2), decimal.Decimal("0.1"), fractions.Fraction(1, 3), Path("a"), collections.OrderedDict(a=range(2))]
      >>> _ = TensorDict(value=tensordict.NonTensorData(value)).save("values")
      >>> with warnings.catch_warnings(action="error"):
      ...     load("values")["value"] == value
      True
  imports-nothing:
    text: A load imports no module that metadata names.
    check: |
      >>> import sys
      >>> _ = Path("planted.py").write_text("import os; os.mkdir('ran')"), sys.path.insert(0, os.getcwd())
      >>> edit("saved", lambda document: document.update(_type="<class 'planted.Batch'>", _class="planted:Batch"))
      >>> load("saved")
      Traceback (most recent call last):
      RuntimeError
      >>> Path(sys.path.pop(0), "ran").exists()
      False
raises:
  foreign-metadata:
    type: FileExistsError
    when: A save would overwrite a `meta.json` that is not a tensordict's. Nothing changes.
    call: os.mkdir("run"); Path("run/meta.json").write_text('{"shape":[2]}'); td.save("run")
    control: os.mkdir("run"); Path("run/info.json").write_text('{"shape":[2]}'); td.save("run")
    mentions: [run/meta.json]
    after: |
      >>> contents("run")
      {'meta.json': b'{"shape":[2]}'}
  foreign-file:
    type: FileExistsError
    when: A save, or a new entry, would overwrite any other file that no metadata names.
    call: Path("saved/next/mine.memmap").write_text("mine"); td.set(("next", "mine"), ones(2)).save("saved")
    control: Path("saved/next/mine.memmap").write_text("mine"); td.set(("next", "ours"), ones(2)).save("saved")
    mentions: [next/mine.memmap]
    after: |
      >>> Path("saved/next/mine.memmap").read_text(), list(load("saved")["next"].keys())
      ('mine', ['done'])
  foreign-archive:
    type: FileExistsError
    when: An archive would replace a file that is neither empty, an archive nor a consolidated file.
    call: Path("thesis.tdz").write_text("mine"); td.save("thesis.tdz")
    control: Path("thesis.tdz").touch(); td.save("thesis.tdz")
    mentions: [thesis.tdz]
    after: |
      >>> Path("thesis.tdz").read_text()
      'mine'
  foreign-consolidated:
    type: FileExistsError
    when: A consolidated file would replace such a file.
    needs: [cpu]
    call: Path("thesis.txt").write_text("mine"); td.consolidate("thesis.txt")
    control: Path("thesis.txt").touch(); td.consolidate("thesis.txt")
    mentions: [thesis.txt]
    after: |
      >>> Path("thesis.txt").read_text()
      'mine'
  runs-no-code:
    type: RuntimeError
    when: By default, a pickle in a directory names anything but a plain value of the standard library. Nothing runs.
    standard_from: "0.16"
    call: td.set("code", Witness()).save("saved"); load("saved")
    control: td.set("code", Witness()).save("saved"); load("saved", allow_pickle=True)
    mentions: [allow_pickle=True, other.pickle]
    after: |
      >>> Path("ran").exists()
      False
  runs-no-code-archive:
    type: RuntimeError
    when: The same holds for an archive, and for a stack of objects.
    call: TensorDict(code=tensordict.NonTensorStack(Witness())).save("rows"); load(tensordict.pack_memmap("rows", "rows.tdz"))
    control: TensorDict(code=tensordict.NonTensorStack(b"raw")).save("rows"); load(tensordict.pack_memmap("rows", "rows.tdz"))
    mentions: [allow_pickle=True, pickle.pkl]
    after: |
      >>> Path("ran").exists()
      False
  pickle-path:
    type: ValueError
    when: Metadata names a pickle outside its folder.
    given: |
      TensorDict(rows=tensordict.NonTensorStack(b"raw")).save("saved")
      shutil.copy("saved/rows/pickle.pkl", "outside.pkl")
    call: |
      edit("saved/rows", lambda document: document.update(data="../../outside.pkl")); load("saved", allow_pickle=True)
    control: load("saved", allow_pickle=True)
    mentions: [rows/meta.json]
  symlinked-folder:
    type: RuntimeError
    when: A save would write through a symlink to a folder.
    call: shutil.move("saved/next", "outside"); os.symlink("../outside", "saved/next"); td.clone().zero_().save("saved")
    control: td.clone().zero_().save("saved")
    mentions: [next]
    after: |
      >>> assert_same(load("saved"), td)
  truncated:
    type: ValueError
    when: The file of a tensor is too short. Loading never changes a file.
    call: os.truncate("saved/obs.memmap", 5); before = contents("."); load("saved")
    control: load("saved")
    mentions: [obs.memmap]
    after: |
      >>> contents(".") == before
      True
  missing-file:
    type: FileNotFoundError
    when: The file of a tensor is missing.
    call: os.remove("saved/next/done.memmap"); load("saved")
    control: load("saved")
    mentions: [next/done.memmap]
  missing-folder:
    type: FileNotFoundError
    when: The folder of a nested tensordict is missing.
    call: shutil.rmtree("saved/next"); load("saved")
    control: load("saved")
    mentions: [saved/next]
  missing-member:
    type: FileNotFoundError
    when: A member of a lazy stack is missing, even the last.
    call: shutil.rmtree("stack/2"); load("stack")
    control: load("stack")
    mentions: [stack/2]
  missing-pickle:
    type: FileNotFoundError
    when: The pickle of an object is missing.
    call: td.set("tags", {1}).save("saved"); os.remove("saved/tags/other.pickle"); load("saved")
    control: td.set("tags", {1}).save("saved"); load("saved")
    mentions: [tags/other.pickle]
  garbled:
    type: ValueError
    when: Metadata is not JSON.
    call: os.truncate("saved/next/meta.json", 20); load("saved")
    control: load("saved")
    mentions: [next/meta.json]
  contradiction:
    type: ValueError
    when: A shape in metadata does not start with the batch size.
    call: |
      edit("saved/next", lambda document: document.update(shape=[3])); load("saved")
    control: |
      edit("saved/next", lambda document: document.update(shape=[2])); load("saved")
    mentions: [next/meta.json]
  other-dtype:
    type: ValueError
    when: A dtype in metadata has another width than the one that was saved.
    call: |
      edit("saved", lambda document: document["obs"].update(dtype="torch.float16")); load("saved")
    control: |
      edit("saved", lambda document: document["obs"].update(dtype="torch.float32")); load("saved")
    mentions: [saved/meta.json, obs]
  truncated-archive:
    type: ValueError
    when: An archive is cut short.
    call: td.save("saved.tdz"); os.truncate("saved.tdz", os.path.getsize("saved.tdz") - 30); load("saved.tdz")
    control: td.save("saved.tdz"); load("saved.tdz")
    mentions: [saved.tdz]
  missing-entry:
    type: FileNotFoundError
    when: An archive lacks the entry of a tensor.
    call: os.remove("saved/obs.memmap"); load(shutil.make_archive("saved", "zip", "saved"))
    control: load(shutil.make_archive("saved", "zip", "saved"))
    mentions: [obs.memmap]
  short-entry:
    type: ValueError
    when: The entry of a tensor is too short.
    call: os.truncate("saved/obs.memmap", 4); load(shutil.make_archive("saved", "zip", "saved"))
    control: load(shutil.make_archive("saved", "zip", "saved"))
    mentions: [obs.memmap]
  endless:
    type: ValueError
    when: Folders nest beyond the backend's limit, which is at least 100 and below 300.
    given: |
      TensorDict(n={}).save("model")

      def nest(levels):
          for depth in range(levels + 1):
              folder = "deep" + "/n" * depth
              os.mkdir(folder)
              shutil.copy("model/meta.json" if depth < levels else "model/n/meta.json", folder)
    call: nest(300); load("deep")
    control: nest(3); load("deep")
    mentions: [meta.json]
  deep-json:
    type: ValueError
    when: The JSON of metadata nests too deep to be read.
    call: Path("saved/task/meta.json").write_text("[" * 100_000); load("saved")
    control: load("saved")
    mentions: [task/meta.json]
