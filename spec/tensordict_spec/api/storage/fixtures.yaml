fixture: saved-files
text: >-
  `files(folder)` lists the files under a folder, `contents(folder)` maps them to their bytes,
  `meta(folder)` reads its `meta.json`, and `edit(folder, change)` changes that.
  `load` is `tensordict.load_memmap`, and `Mapped` is `MemoryMappedTensor`.
needs: [cpu]
code: |
  import json, os, pickle, shutil, warnings, zipfile

  load = tensordict.load_memmap
  Mapped = tensordict.MemoryMappedTensor

  def files(folder):
      return sorted(p.relative_to(folder).as_posix() for p in Path(folder).rglob("*") if p.is_file())

  def contents(folder):
      return {name: Path(folder, name).read_bytes() for name in files(folder)}

  def meta(folder):
      return json.loads(Path(folder, "meta.json").read_text())

  def edit(folder, change):
      document = meta(folder)
      change(document)
      Path(folder, "meta.json").write_text(json.dumps(document))
---
fixture: saved-sample
text: >-
  `sample()` builds a `TensorDict` of two rows, with the entries `obs` and `("next", "done")`.
  `Step` is a tensorclass. A `Witness` makes the folder `ran` when it is unpickled.
code: |
  import os, uuid

  def sample():
      return TensorDict({"obs": count(2), "next": {"done": tensor([False, True])}}, [2])

  @tensordict.tensorclass
  class Step:
      # Metadata finds a class by its name, which the class of an earlier case must not have.
      __module__ = f"case_{uuid.uuid4().hex}"
      obs: torch.Tensor
      note: str = None

  class Witness:
      def __reduce__(self):
          return os.makedirs, ("ran", 0o777, True)
---
fixture: forked
text: "`in_child(function)` calls a function in a forked process, and waits for it."
code: |
  def in_child(function):
      child = torch.multiprocessing.get_context("fork").Process(target=function)
      child.start()
      child.join()
      return child.exitcode
