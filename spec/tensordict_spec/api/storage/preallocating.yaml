name: TensorDictBase.memmap_like
summary: Return a memory-mapped tensordict of the same form, without copying the values.
usage: >-
  Use it to build a dataset or a buffer that is larger than memory. Take one sample, [[TensorDictBase.expand]] it
  to the full length, which uses no memory, and call `memmap_like`. Then fill the files by assigning rows.
  [[TensorDictBase.memmap]] would write the sample's values into every row.
signature: (prefix=None, copy_existing=False, *, existsok=True, num_threads=0, return_early=False, share_non_tensor=False, robust_key=True, archive=None)
params:
  prefix: {type: str | Path | None, text: Where to make the files.}
  copy_existing: {type: bool, text: It has no effect.}
  existsok: {type: bool, text: Whether files that exist may be used.}
  num_threads: {type: int, text: How many threads make the files.}
  return_early: {type: bool, text: Whether to return while the threads still work.}
  share_non_tensor: {type: bool, text: Whether processes see each other's writes to non-tensor data.}
  robust_key: {type: bool | None, text: Whether to escape keys in file names. None means True.}
  archive: {type: bool | None, text: "Whether to make one file. By default, if `prefix` ends in `.tdz`."}
returns: {type: Self | TensorDictFuture, text: The buffer.}
see: [TensorDictBase.memmap, TensorDictBase.make_memmap]
uses: [saved-files, saved-sample]
given: |
  td = sample()
clauses:
  zeros:
    text: The result has the keys, shapes, dtypes and names of the tensordict, and new files hold zeros. The tensordict is not changed.
    check: |
      >>> model = make({"obs": ones(2), "next": {"done": ones(2, 1).bool()}}, [2], names=["env"])
      >>> buffer = model.memmap_like("buffer")
      >>> plain(buffer), buffer.names, plain(model)["obs"]
      ({'next': {'done': [[False], [False]]}, 'obs': [0.0, 0.0]}, ['env'], [1.0, 1.0])
  maps:
    text: The result is memory-mapped and locked, and rows that are written to it reach the files.
    check: |
      >>> buffer = td[0].expand(3).memmap_like("buffer")
      >>> buffer[1:] = td
      >>> buffer.is_memmap(), buffer.is_locked, plain(load("buffer"))["obs"]
      (True, True, [0.0, 0.0, 1.0])
  anonymous:
    text: With no `prefix` no file is used, even if the tensordict has some.
    check: |
      >>> plain(td.memmap("saved").memmap_like())["obs"], plain(load("saved"))["obs"]
      ([0.0, 0.0], [0.0, 1.0])
  reopens:
    text: The file of an older leaf with the same dtype and shape of a row keeps its content, and a smaller leaf maps its start.
    check: |
      >>> _ = TensorDict(obs=count(3) + 1).save("buffer")
      >>> [plain(TensorDict(obs=zeros(size)).memmap_like("buffer")) for size in (2, 3)]
      [{'obs': [1.0, 2.0]}, {'obs': [1.0, 2.0, 3.0]}]
  other-rows:
    text: If the dtype or the shape of a row differs, the leaf holds zeros, and not the older bytes.
    profile: hardened
    check: |
      >>> _ = TensorDict(step=ones(2), obs=ones(2, 2)).save("buffer")
      >>> plain(TensorDict(step=zeros(2).int(), obs=zeros(2, 1)).memmap_like("buffer"))
      {'obs': [[0.0], [0.0]], 'step': [0, 0]}
  copy-existing:
    text: Leaves may have files, whatever `copy_existing` is.
    check: |
      >>> mapped = td.memmap("saved")
      >>> [plain(mapped.memmap_like(str(copy), copy))["obs"] for copy in (False, True)]
      [[0.0, 0.0], [0.0, 0.0]]
  non-tensor:
    text: Non-tensor data keeps its value.
    check: |
      >>> TensorDict(task="push").memmap_like("buffer")["task"], load("buffer")["task"]
      ('push', 'push')
  threads:
    text: Threads give the same result. With `return_early=True` it comes in a [[utils.TensorDictFuture]].
    check: |
      >>> future = td.memmap_like("early", num_threads=2, return_early=True)
      >>> assert_same(future.result(), td.memmap_like("buffer", num_threads=2))
  share-non-tensor:
    text: With `share_non_tensor=True`, a process sees what another writes into non-tensor data.
    needs: [fork]
    uses: [forked]
    check: |
      >>> buffer = TensorDict(phase="train").memmap_like("buffer", share_non_tensor=True)
      >>> in_child(lambda: buffer.update_(TensorDict(phase="eval"))), buffer["phase"]
      (0, 'eval')
  robust-key:
    text: Keys are escaped in file names, unless `robust_key=False`.
    check: |
      >>> model = TensorDict({"top speed": ones(1)})
      >>> _ = model.memmap_like("on"), model.memmap_like("off", robust_key=False)
      >>> files("on")[1], files("off")[1]
      ('top%20speed.memmap', 'top speed.memmap')
  archive-class:
    text: For an archive, a `TypedTensorDict` gives a result of its own class.
    standard_from: "0.16"
    given: |
      class State(tensordict.TypedTensorDict):
          obs: torch.Tensor
      td = State(obs=ones(2), batch_size=[2])
    check: |
      >>> type(td.memmap_like("state.tdz")) is State
      True
  archive:
    text: An archive is always made anew, with zeros. The result is unlocked, and writes into it reach the file.
    check: |
      >>> _ = td.save("buffer.tdz")
      >>> buffer = td.memmap_like("buffer.tdz").fill_("next", True)
      >>> buffer.is_locked, plain(load("buffer.tdz"))
      (False, {'next': {'done': [True, True]}, 'obs': [0.0, 0.0]})
      >>> _ = td.memmap_like("buffer.bin", archive=True)
      >>> zipfile.is_zipfile("buffer.bin")
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.memmap_like("saved"))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
warns:
  grows:
    type: FutureWarning
    when: A file exists and is too small. It grows with zeros.
    call: td.save("buffer"); buffer = td[0].expand(3).memmap_like("buffer")
    control: td.save("buffer"); td.memmap_like("buffer")
    after: |
      >>> plain(buffer)["obs"]
      [0.0, 1.0, 0.0]
raises:
  exists:
    type: RuntimeError
    when: The file of a leaf exists, and `existsok=False`.
    call: td.save("buffer"); td.memmap_like("buffer", existsok=False)
    control: td.memmap_like("buffer", existsok=False)
  archive-exists:
    type: RuntimeError
    when: The archive exists, and `existsok=False`.
    call: td.save("buffer.tdz"); td.memmap_like("buffer.tdz", existsok=False)
    control: td.memmap_like("buffer.tdz", existsok=False)
  archive-early:
    type: NotImplementedError
    when: "`return_early=True` comes with an archive."
    call: td.memmap_like("buffer.tdz", num_threads=2, return_early=True)
    control: td.memmap_like("buffer.tdz", num_threads=2)
  archive-nested:
    type: NotImplementedError
    when: An archive would hold a nested tensor.
    call: TensorDict(words=torch.nested.nested_tensor([ones(1), ones(2)])).memmap_like("buffer.tdz")
    control: TensorDict(words=ones(2, 2)).memmap_like("buffer.tdz")
samples:
  filled:
    call: |
      td.memmap_like(path, copy_existing=True, num_threads=threads).update_(other)
      tensordict.load_memmap(path, allow_pickle=True)
    effect: reads
    needs: [eager, only-tensors]
    ignores: [names, device, lock]
  result:
    call: "td.memmap_like(path, copy_existing=True, num_threads=threads).zero_()"
    effect: reads
    values: computed
    light: yes
    needs: [only-tensors, eager]
examples:
  replay-buffer:
    text: Room for a million steps, of which one is filled.
    needs: [cpu]
    code: |
      >>> import tempfile, torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=torch.ones(4), reward=2.0)
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     buffer = step.expand(1_000_000).memmap_like(folder)
      ...     buffer[1] = step
      ...     print(buffer["reward"][:3])
      MemoryMappedTensor([0., 2., 0.])
