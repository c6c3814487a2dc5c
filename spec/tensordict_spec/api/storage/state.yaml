name: TensorDictBase.is_memmap
summary: Tell whether the tensordict has been memory-mapped, and not unlocked since.
signature: ()
returns: {type: bool, text: The answer.}
see: [TensorDictBase.memmap, TensorDictBase.saved_path]
uses: [saved-files, saved-sample]
clauses:
  mapped:
    text: It holds for what the `memmap` methods give, at every depth, with a directory or without.
    check: |
      >>> td = make({"obs": ones(2), "next": {"obs": ones(2)}}, [2])
      >>> td.is_memmap(), td.memmap().is_memmap(), td.memmap_like("buffer").get("next").is_memmap()
      (False, True, True)
  unlocked:
    text: Unlocking ends it, though the leaves stay mapped.
    check: |
      >>> td = sample().memmap_().unlock_()
      >>> td.is_memmap(), td.lock_().is_memmap(), type(td["obs"]) is Mapped
      (False, False, True)
  leaves-alone:
    text: Mapped leaves alone do not make it hold.
    check: |
      >>> TensorDict(obs=Mapped.zeros(2)).is_memmap(), sample().memmap().clone().is_memmap()
      (False, False)
samples:
  plain: {call: td.is_memmap(), effect: reads, values: described, light: yes, needs: [eager]}
examples:
  before-after:
    text: Only the copy is mapped.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> stats = TensorDict(loss=0.5)
      >>> shared = stats.memmap()
      >>> shared.is_memmap(), stats.is_memmap()
      (True, False)
---
name: TensorDictBase.saved_path
type: property
summary: The directory of a memory-mapped tensordict.
returns: {type: Path | None, text: The directory.}
see: [TensorDictBase.is_memmap]
uses: [saved-sample]
needs: [cpu]
clauses:
  directory:
    text: It is the path that was given. A nested tensordict has its own folder.
    check: |
      >>> td = sample().memmap("saved")
      >>> td.saved_path == Path("saved"), td["next"].saved_path == Path("saved/next")
      (True, True)
  anonymous:
    text: It is None for anonymous memory.
    check: |
      >>> sample().memmap().saved_path is None
      True
raises:
  not-mapped:
    type: AttributeError
    when: The tensordict is not memory-mapped.
    call: sample().memmap("saved").unlock_().saved_path
    control: sample().memmap("saved").saved_path
---
name: TensorDictBase.as_tensor
summary: Return a tensordict in which leaves that have an `as_tensor` method are converted.
signature: ()
returns: {type: Self, text: The new tensordict.}
uses: [saved-sample]
clauses:
  same-leaves:
    text: Other leaves, memory-mapped ones too, are held as they are.
    needs: [cpu]
    check: |
      >>> td = sample().set("mapped", tensordict.MemoryMappedTensor.ones(2))
      >>> result = td.as_tensor()
      >>> result is td, result["obs"] is td["obs"], result["mapped"] is td["mapped"]
      (False, True, True)
  converts:
    text: A leaf that has the method is replaced by its result.
    check: |
      >>> class Scaled(torch.Tensor):
      ...     def as_tensor(self):
      ...         return self.as_subclass(torch.Tensor) * 10
      >>> TensorDict(gain=ones(2).as_subclass(Scaled)).as_tensor()["gain"]
      tensor([10., 10.])
  lock:
    text: The result is locked if the tensordict is.
    check: |
      >>> sample().as_tensor().is_locked, sample().lock_().as_tensor().is_locked
      (False, True)
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.as_tensor())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.as_tensor())
      True
warns:
  mapped:
    type: FutureWarning
    when: A leaf is memory-mapped. From 0.17 it is to become a plain tensor.
    needs: [cpu]
    call: sample().memmap().as_tensor()
    control: sample().as_tensor()
samples:
  plain: {call: td.as_tensor(), effect: view, needs: [eager]}
examples:
  plain:
    text: Plain tensors pass through.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(loss=0.5).as_tensor()["loss"]
      tensor(0.5000)
---
name: utils.TensorDictFuture
type: class
summary: A tensordict that threads are still writing.
description: Methods that take `return_early=True` give one.
signature: (futures, resulting_td)
params:
  futures: {type: "Sequence[concurrent.futures.Future]", text: The writes.}
  resulting_td: {type: TensorDictBase, text: What they produce.}
see: [TensorDictBase.memmap]
clauses:
  holds:
    text: It gives `resulting_td` once each of `futures` is done.
    check: |
      >>> import concurrent.futures, threading
      >>> write, td = concurrent.futures.Future(), TensorDict()
      >>> future = tensordict.utils.TensorDictFuture([write], td)
      >>> threading.Timer(0.01, write.set_result, [None]).start()
      >>> future.result() is td, write.done()
      (True, True)
examples:
  background:
    text: Go on while a checkpoint is written.
    needs: [cpu]
    code: |
      >>> import tempfile
      >>> from tensordict import TensorDict
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     saving = TensorDict(step=7).save(folder, num_threads=2, return_early=True)
      ...     print(type(saving).__name__, saving.result()["step"])
      TensorDictFuture MemoryMappedTensor(7)
---
name: utils.TensorDictFuture.result
summary: Wait for the writes, and return the tensordict.
signature: ()
returns: {type: TensorDictBase, text: What the call would have given without `return_early`.}
uses: [saved-files, saved-sample]
clauses:
  complete:
    text: When it returns, the files are complete. Each call gives the same tensordict.
    check: |
      >>> future = sample().memmap("saved", num_threads=2, return_early=True)
      >>> future.result() is future.result()
      True
      >>> assert_same(load("saved"), sample())
  layout:
    text: The result has all the entries of the saved tensordict, nested ones too, and its names and device.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> result = marked().memmap("saved", num_threads=2, return_early=True).result()
      >>> assert_same(result, marked())
      >>> result.names, result.device
      (['env', 'time'], device(type='cpu'))
raises:
  failed:
    type: OSError
    when: A write has raised it. Any other error of a write comes through in the same way.
    given: |
      import concurrent.futures
      write = concurrent.futures.Future()
      future = tensordict.utils.TensorDictFuture([write], TensorDict())
    call: write.set_exception(OSError("the disk is full")); future.result()
    control: write.set_result(None); future.result()
    mentions: [the disk is full]
samples:
  saved:
    call: "td.memmap(path, copy_existing=True, num_threads=2, return_early=True).result()"
    effect: reads
    light: yes
    needs: [eager]
    ignores: [order]
examples:
  wait:
    text: Wait until the data is there.
    needs: [cpu]
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(step=7).memmap(num_threads=2, return_early=True).result().is_memmap()
      True
---
name: utils.print_directory_tree
type: function
summary: Log the files under a path as an indented tree, and return the text.
signature: (path, indent='', display_metadata=True)
params:
  path: {type: str | Path, text: A folder or a file.}
  indent: {type: str, text: What starts each line of the tree.}
  display_metadata: {type: bool, text: Whether a first line gives the total size.}
returns: {type: str, text: The lines.}
given: |
  Path("run/next").mkdir(parents=True)
  Path("run/next/obs.bin").write_bytes(bytes(1536))
clauses:
  tree:
    text: Each level adds four spaces to `indent`, and a folder ends in `/`.
    check: |
      >>> tensordict.utils.print_directory_tree("run", "|", display_metadata=False) == "|run/\n|    next/\n|        obs.bin"
      True
  size:
    text: By default the first line gives the size of all files.
    check: |
      >>> tensordict.utils.print_directory_tree("run").splitlines()[:2]
      ['Directory size: 1.50 KB', 'run/']
  logs:
    text: Each line goes to the library's logger, at the level `INFO`.
    check: |
      >>> import unittest
      >>> with unittest.TestCase().assertLogs(tensordict.utils.logger) as logs:
      ...     _ = tensordict.utils.print_directory_tree("run/next/obs.bin", display_metadata=False)
      >>> [(record.levelname, record.getMessage()) for record in logs.records]
      [('INFO', 'obs.bin')]
examples:
  saved:
    text: See what a save has written.
    code: |
      >>> import tempfile
      >>> from tensordict import TensorDict, utils
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     _ = TensorDict().save(f"{folder}/empty")
      ...     print(utils.print_directory_tree(f"{folder}/empty", display_metadata=False))
      empty/
          meta.json
