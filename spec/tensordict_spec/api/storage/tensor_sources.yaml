name: MemoryMappedTensor.from_tensor
summary: Return a memory-mapped copy of a tensor.
signature: (input, *, filename=None, existsok=False, copy_existing=False, copy_data=True, shape=None)
params:
  input: {type: torch.Tensor, text: What to copy.}
  filename: {type: str | Path | None, text: The file. By default the memory is anonymous.}
  existsok: {type: bool, text: Whether a file that exists may be overwritten.}
  copy_existing: {type: bool, text: Whether a tensor that has a file may get a second one.}
  copy_data: {type: bool, text: "Whether to copy the elements, beside the shape and dtype."}
  shape: {type: torch.Size | torch.Tensor | None, text: A shape to broadcast to.}
returns: {type: MemoryMappedTensor, text: The copy.}
uses: [saved-files]
given: |
  source = tensor([[1, 2], [3, 4]], dtype=torch.int16)
clauses:
  copies:
    text: The file holds the elements in row-major order, and nothing else.
    check: |
      >>> mapped = Mapped.from_tensor(source.T, filename="data.bin")
      >>> np.fromfile("data.bin", "int16").tolist(), mapped.is_contiguous(), shares(mapped, source)
      ([1, 3, 2, 4], True, False)
  already-there:
    text: A memory-mapped tensor that is where it is asked to be is returned itself.
    check: |
      >>> anonymous, filed = Mapped.from_tensor(source), Mapped.from_tensor(source, filename="data.bin")
      >>> Mapped.from_tensor(anonymous) is anonymous, Mapped.from_tensor(filed, filename="data.bin") is filed
      (True, True)
  off-file:
    text: Without `filename`, a tensor that has a file is copied to anonymous memory.
    check: |
      >>> _ = Mapped.from_tensor(Mapped.from_tensor(source, filename="data.bin")).zero_()
      >>> np.fromfile("data.bin", "int16").tolist()
      [1, 2, 3, 4]
  overwrites:
    text: With `existsok=True` the file is overwritten, also from a mapping of it with `mode='r'`.
    check: |
      >>> _ = Mapped.from_tensor(source, filename="data.bin")
      >>> private = Mapped.from_filename("data.bin", torch.int16, (4,), mode="r").add_(1)
      >>> _ = Mapped.from_tensor(private, filename="data.bin", existsok=True)
      >>> np.fromfile("data.bin", "int16").tolist()
      [2, 3, 4, 5]
  no-data:
    text: With `copy_data=False` the result takes only the shape and dtype.
    check: |
      >>> blank = Mapped.from_tensor(source, filename="data.bin", copy_data=False)
      >>> blank.shape, blank.dtype, blank.tolist() == source.tolist()
      (torch.Size([2, 2]), torch.int16, False)
  shape:
    text: The input is broadcast to `shape`.
    check: |
      >>> Mapped.from_tensor(count(2), shape=torch.Size([2, 2])).tolist()
      [[0.0, 1.0], [0.0, 1.0]]
  nested:
    text: A nested tensor with the strided layout stays nested.
    check: |
      >>> words = Mapped.from_tensor(torch.nested.nested_tensor([count(1), count(2)]), filename="words.bin")
      >>> words.is_nested, words[1].tolist()
      (True, [0.0, 1.0])
raises:
  exists:
    type: RuntimeError
    when: The file exists, and `existsok=False`.
    call: Path("data.bin").touch(); Mapped.from_tensor(source, filename="data.bin")
    control: Path("data.bin").touch(); Mapped.from_tensor(source, filename="data.bin", existsok=True)
  has-file:
    type: RuntimeError
    when: The input has another file, and `copy_existing=False`.
    call: Mapped.from_tensor(Mapped.ones(2, filename="a.bin"), filename="b.bin")
    control: Mapped.from_tensor(Mapped.ones(2, filename="a.bin"), filename="b.bin", copy_existing=True)
  symlink:
    type: RuntimeError
    when: "`filename` is a symlink."
    call: os.symlink("other.bin", "data.bin"); Mapped.from_tensor(source, filename="data.bin", existsok=True)
    control: Mapped.from_tensor(source, filename="data.bin", existsok=True)
  gradient:
    type: RuntimeError
    when: The input requires gradients.
    call: Mapped.from_tensor(ones(2, requires_grad=True))
    control: Mapped.from_tensor(ones(2))
  array:
    type: TypeError
    when: The input is a NumPy array.
    call: Mapped.from_tensor(np.ones(2))
    control: Mapped.from_tensor(torch.from_numpy(np.ones(2)))
examples:
  share:
    text: Put scores where worker processes can see them.
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import MemoryMappedTensor
      >>> MemoryMappedTensor.from_tensor(torch.tensor([3, 1, 4]))
      MemoryMappedTensor([3, 1, 4])
---
name: MemoryMappedTensor.from_filename
summary: Map a file of raw elements.
signature: (filename, dtype, shape, index=None, mode=None)
params:
  filename: {type: str | Path, text: The file.}
  dtype: {type: torch.dtype, text: How to read it.}
  shape: {type: "Sequence[int] | torch.Tensor", text: "The sizes, or a row of sizes for each element of a nested tensor."}
  index: {type: Any, text: An index to apply to the result.}
  mode: {type: str | None, text: "`r` keeps writes in memory, and `r+` lets them reach the file."}
returns: {type: MemoryMappedTensor, text: The mapping.}
uses: [saved-files]
given: |
  np.arange(6, dtype="int16").tofile("data.bin")
clauses:
  reads:
    text: The file is read from its start, in row-major order. `index` applies after `shape`.
    check: |
      >>> Mapped.from_filename("data.bin", torch.int16, (2, 2)).tolist()
      [[0, 1], [2, 3]]
      >>> Mapped.from_filename(Path("data.bin"), torch.int16, (2, 3), 1).tolist()
      [3, 4, 5]
  nested:
    text: A table of sizes gives a nested tensor.
    check: |
      >>> [row.tolist() for row in Mapped.from_filename("data.bin", torch.int16, tensor([[2], [4]], device="cpu")).unbind(0)]
      [[0, 1], [2, 3, 4, 5]]
  modes:
    text: Writes reach the file, unless `mode='r'`.
    check: |
      >>> for position, mode in enumerate([None, "r+", "r"]):
      ...     Mapped.from_filename("data.bin", torch.int16, (6,), mode=mode)[position] = 9
      >>> np.fromfile("data.bin", "int16").tolist()
      [9, 9, 2, 3, 4, 5]
  private-pickle:
    text: With `mode='r'`, a pickle either has the writes or reads the file without them. Writes into it stay in memory too.
    check: |
      >>> twin = pickle.loads(pickle.dumps(Mapped.from_filename("data.bin", torch.int16, (2,), mode="r").fill_(9)))
      >>> twin.tolist() in ([9, 9], [0, 1]), twin.fill_(5).tolist(), np.fromfile("data.bin", "int16", 2).tolist()
      (True, [5, 5], [0, 1])
  private-writes-pickled:
    text: With `mode='r'`, a pickle has the writes.
    profile: hardened
    check: |
      >>> pickle.loads(pickle.dumps(Mapped.from_filename("data.bin", torch.int16, (2,), mode="r").fill_(9))).tolist()
      [9, 9]
raises:
  read-only:
    type: PermissionError
    when: With `mode='r+'`, the file is not writable. By default such a file is mapped as with `r`.
    untestable: A suite that runs as root, as in most containers, can write every file.
  bad-mode:
    type: ValueError
    when: "`mode` is something else."
    call: Mapped.from_filename("data.bin", torch.int16, (6,), mode="w")
    control: Mapped.from_filename("data.bin", torch.int16, (6,), mode="r")
  short:
    type: ValueError
    when: The file is too short. It is not changed.
    profile: hardened
    call: Mapped.from_filename("data.bin", torch.int16, (7,))
    control: Mapped.from_filename("data.bin", torch.int16, (6,))
    mentions: [data.bin]
    after: |
      >>> os.path.getsize("data.bin")
      12
  missing:
    type: FileNotFoundError
    when: There is no such file. None is made.
    profile: hardened
    call: Mapped.from_filename("other.bin", torch.int16, (6,))
    control: Mapped.from_filename("data.bin", torch.int16, (6,))
    after: |
      >>> files(".")
      ['data.bin']
examples:
  tokens:
    text: Open tokens that NumPy wrote.
    needs: [cpu]
    code: |
      >>> import tempfile, numpy, torch
      >>> from tensordict import MemoryMappedTensor
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     numpy.array([11, 7, 42, 5]).tofile(f"{folder}/tokens")
      ...     print(MemoryMappedTensor.from_filename(f"{folder}/tokens", torch.int64, (2, 2), index=1))
      MemoryMappedTensor([42,  5])
---
name: MemoryMappedTensor.from_storage
summary: Return a memory-mapped tensor on an existing storage.
signature: (storage, *, shape=None, dtype=None, device=None, index=None, filename=None, handler=None)
params:
  storage: {type: torch.UntypedStorage | torch.TypedStorage, text: The memory.}
  shape: {type: torch.Size | torch.Tensor | None, text: By default one dimension.}
  dtype: {type: torch.dtype | None, text: How to read the storage.}
  device: {type: torch.device | str | None, text: None or the CPU.}
  index: {type: Any, text: An index to apply to the result.}
  filename: {type: str | Path | None, text: The file of a storage that does not record it.}
  handler: {type: Any, text: Internal.}
returns: {type: MemoryMappedTensor, text: The view.}
needs: [cpu]
uses: [saved-files]
given: |
  np.arange(4).tofile("data.bin")
  storage = torch.UntypedStorage.from_file("data.bin", True, 32)
clauses:
  views:
    text: The result shares the storage. By default it is flat, and an untyped storage is read as `int64`.
    check: |
      >>> flat = Mapped.from_storage(storage, device="cpu", handler=None)
      >>> flat, flat.data_ptr() == storage.data_ptr()
      (MemoryMappedTensor([0, 1, 2, 3]), True)
  layout:
    text: "`dtype`, `shape` and `index` apply in that order."
    check: |
      >>> Mapped.from_storage(count(4).untyped_storage(), dtype=torch.float32, shape=(2, 2), index=1)
      MemoryMappedTensor([2., 3.])
  keeps-file:
    text: The result has the file of the storage, and so can be pickled.
    check: |
      >>> pickle.loads(pickle.dumps(Mapped.from_storage(storage))).filename == os.path.abspath("data.bin")
      True
  filename:
    text: "`filename` names the file of a storage that was mapped in another way."
    check: |
      >>> foreign = torch.from_numpy(np.memmap("data.bin", "int64")).untyped_storage()
      >>> Path(Mapped.from_storage(foreign, filename="data.bin").filename).name
      'data.bin'
raises:
  other-file:
    type: RuntimeError
    when: The storage has a file other than `filename`.
    call: Mapped.from_storage(storage, filename="other.bin")
    control: Mapped.from_storage(storage, filename="data.bin")
  typed:
    type: RuntimeError
    when: A typed storage has neither `dtype` nor, without it, torch's default dtype.
    call: Mapped.from_storage(arange(2).storage())
    control: Mapped.from_storage(arange(2).storage(), dtype=torch.int64); Mapped.from_storage(ones(2).storage())
  pickle-no-file:
    type: RuntimeError
    when: The result is pickled, and the storage has no file.
    call: pickle.dumps(Mapped.from_storage(arange(2).untyped_storage()))
    control: pickle.dumps(Mapped.from_storage(storage))
examples:
  reinterpret:
    text: See a storage as a grid.
    code: |
      >>> import torch
      >>> from tensordict import MemoryMappedTensor
      >>> MemoryMappedTensor.from_storage(torch.arange(4, device="cpu").untyped_storage(), shape=(2, 2)).tolist()
      [[0, 1], [2, 3]]
---
name: MemoryMappedTensor.from_handler
summary: Map the anonymous memory of another memory-mapped tensor.
signature: (handler, dtype, shape, index=None)
deprecated: {version: 0.15.0, text: "Handlers are private, and nothing replaces it."}
params:
  handler: {type: Any, text: The `_handler` of a tensor without a file.}
  dtype: {type: torch.dtype, text: How to read the memory.}
  shape: {type: torch.Size | torch.Tensor, text: The shape before `index`.}
  index: {type: Any, text: An index to apply to the result.}
returns: {type: MemoryMappedTensor, text: The mapping.}
uses: [saved-files]
given: |
  first = Mapped.zeros(4, dtype=torch.int32)
clauses:
  shares:
    text: The result is that memory, seen with `dtype`, `shape` and `index`.
    check: |
      >>> _ = Mapped.from_handler(first._handler, torch.int32, torch.Size([2, 2]), 1).fill_(7)
      >>> first.tolist()
      [0, 0, 7, 7]
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: Mapped.from_handler(first._handler, torch.int32, torch.Size([4]))
    control: Mapped.from_tensor(first)
examples:
  twin:
    text: A second tensor on the same memory.
    needs: [cpu]
    code: |
      >>> from tensordict import MemoryMappedTensor
      >>> flags = MemoryMappedTensor.ones(2)
      >>> MemoryMappedTensor.from_handler(flags._handler, flags.dtype, flags.shape)
      MemoryMappedTensor([1., 1.])
