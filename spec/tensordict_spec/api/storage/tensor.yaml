name: MemoryMappedTensor
type: class
summary: A CPU tensor whose memory is a file, or anonymous memory that processes can share.
description: The system reads only the pages that are used, so the tensor may be larger than memory. The class methods are the usual way to build one.
usage: >-
  You meet these as the tensors of a saved or loaded tensordict, and can use them like any CPU tensor. Build one
  yourself for a single large array, or to open a raw file that another program wrote. The file holds only the
  bytes, so you must remember the shape and dtype. [[TensorDictBase.save]] records those for you.
bases: [torch.Tensor]
imports: [tensordict.memmap.MemoryMappedTensor]
signature: (source, *, dtype=None, shape=None, index=None, device=None, handler=None, filename=None)
params:
  source: {type: torch.Tensor | torch.UntypedStorage | str, text: "A tensor, a storage, or the name of a file."}
  dtype: {type: torch.dtype | None, text: How to read a file or a storage.}
  shape: {type: torch.Size | None, text: The shape before `index`.}
  index: {type: Any, text: An index to apply to the result.}
  device: {type: torch.device | str | None, text: None or the CPU.}
  handler: {type: Any, text: Internal.}
  filename: {type: str | Path | None, text: A new file for a copy of the tensor.}
see: [MemoryMappedTensor.from_tensor, MemoryMappedTensor.from_filename, TensorDictBase.memmap]
needs: [cpu]
uses: [saved-files]
given: |
  grid = Mapped.from_tensor(count(2, 3), filename="grid.bin")
clauses:
  from-file:
    text: A string names a file, which is mapped with `dtype` and `shape`.
    check: |
      >>> tensordict.MemoryMappedTensor("grid.bin", dtype=torch.float32, shape=(3, 2), index=1)
      MemoryMappedTensor([2., 3.])
  from-storage:
    text: A storage is viewed with `dtype` and `shape`.
    check: |
      >>> tensordict.MemoryMappedTensor(count(4).untyped_storage(), dtype=torch.float32, shape=(2, 2), index=1)
      MemoryMappedTensor([2., 3.])
  to-file:
    text: A tensor is copied to `filename`.
    check: |
      >>> _ = tensordict.MemoryMappedTensor(count(2), filename="copy.bin")
      >>> np.fromfile("copy.bin", "float32").tolist()
      [0.0, 1.0]
  wraps:
    text: Without `filename`, the result shares the memory of the tensor.
    check: |
      >>> source = count(2)
      >>> shares(tensordict.MemoryMappedTensor(source, handler=None), source)
      True
  views:
    text: An index that gives a view gives a memory-mapped tensor on the same file.
    check: |
      >>> column = grid[:, 1].fill_(9)
      >>> column.filename == grid.filename, np.fromfile("grid.bin", "float32").tolist()
      (True, [0.0, 9.0, 2.0, 3.0, 9.0, 5.0])
  results:
    text: What has memory of its own is a plain tensor.
    check: |
      >>> {type(result) for result in (grid + 1, grid.clone(), grid[[0]], grid[grid > 1], torch.stack([grid, grid]))}
      {<class 'torch.Tensor'>}
  pickles-by-name:
    text: A pickle holds the name of the file and not the data, also for a view.
    check: |
      >>> len(pickle.dumps(Mapped.zeros(10_000, filename="large.bin"))) < 1000
      True
      >>> _ = pickle.loads(pickle.dumps(grid[1])).fill_(9)
      >>> grid.tolist()
      [[0.0, 1.0, 2.0], [9.0, 9.0, 9.0]]
  pickles-any-view:
    text: A view of a view unpickles to the same elements.
    profile: hardened
    check: |
      >>> pickle.loads(pickle.dumps(grid[1][1:])), pickle.loads(pickle.dumps(grid[:, 1:][1]))
      (MemoryMappedTensor([4., 5.]), MemoryMappedTensor([4., 5.]))
  pickles-replaced:
    text: Once its file has been removed or replaced, a pickle holds the data.
    profile: hardened
    check: |
      >>> os.remove("grid.bin"); _ = Mapped.zeros(2, 3, filename="grid.bin")
      >>> pickle.loads(pickle.dumps(grid[1])).tolist()
      [3.0, 4.0, 5.0]
  sent:
    text: Through `multiprocessing`, anonymous memory is shared and not copied.
    check: |
      >>> here, there = torch.multiprocessing.Pipe()
      >>> counts = Mapped.zeros(3)
      >>> here.send(counts[1:])
      >>> _ = there.recv().fill_(1)
      >>> counts
      MemoryMappedTensor([0., 1., 1.])
raises:
  device:
    type: ValueError
    when: "`device` is not the CPU."
    call: tensordict.MemoryMappedTensor(count(2), device="meta")
    control: tensordict.MemoryMappedTensor(count(2), device="cpu")
  no-layout:
    type: TypeError
    when: A file comes without `dtype` or `shape`.
    call: tensordict.MemoryMappedTensor("grid.bin", shape=(6,))
    control: tensordict.MemoryMappedTensor("grid.bin", shape=(6,), dtype=torch.float32)
  dtype-and-file:
    type: TypeError
    when: A tensor comes with both `dtype` and `filename`.
    call: tensordict.MemoryMappedTensor(count(2), dtype=torch.int64, filename="copy.bin")
    control: tensordict.MemoryMappedTensor(count(2), filename="copy.bin")
  pickle-wrapped:
    type: RuntimeError
    when: One that merely wraps a tensor is pickled.
    call: pickle.dumps(tensordict.MemoryMappedTensor(count(2)))
    control: pickle.dumps(tensordict.MemoryMappedTensor(count(2), filename="copy.bin"))
examples:
  raw-file:
    text: Read one frame of a raw video.
    code: |
      >>> import tempfile, pathlib, torch
      >>> from tensordict import MemoryMappedTensor
      >>> with tempfile.TemporaryDirectory() as folder:
      ...     _ = pathlib.Path(folder, "video").write_bytes(bytes(range(12)))
      ...     print(MemoryMappedTensor(f"{folder}/video", dtype=torch.uint8, shape=(3, 4))[2])
      MemoryMappedTensor([ 8,  9, 10, 11], dtype=torch.uint8)
  write-and-reopen:
    text: Put a tensor in a file, and open that file again.
    code: |
      >>> import torch
      >>> from tensordict import MemoryMappedTensor
      >>> _ = MemoryMappedTensor.from_tensor(torch.arange(6).view(2, 3), filename="grid.bin", existsok=True)
      >>> MemoryMappedTensor.from_filename("grid.bin", dtype=torch.int64, shape=(2, 3))[1].tolist()
      [3, 4, 5]
---
name: MemoryMappedTensor.filename
type: property
summary: The absolute path of the file.
returns: {type: str, text: The path.}
uses: [saved-files]
clauses:
  absolute:
    text: It is absolute, however it was given.
    check: |
      >>> Mapped.zeros(2, filename=Path("data.bin")).filename == os.path.abspath("data.bin")
      True
raises:
  anonymous:
    type: RuntimeError
    when: The memory is anonymous.
    call: Mapped.zeros(2).filename
    control: Mapped.zeros(2, filename="data.bin").filename
---
family: mapped-provenance
members:
  - {op: index, summary: The index that took this tensor from another., type: Any, whole: None, row: "1", text: It is None for a tensor that no index made.}
  - {op: parent_shape, summary: The shape of the tensor from which this one was taken., type: torch.Size, whole: "torch.Size([2, 3])", row: "torch.Size([2, 3])", text: A tensor that no index made gives its own shape.}
entries:
  - name: MemoryMappedTensor.$op
    type: property
    summary: $summary
    deprecated: {version: 0.15.0, text: Nothing replaces it.}
    returns: {type: $type, text: The value.}
    uses: [saved-files]
    given: |
      grid = Mapped.zeros(2, 3)
    clauses:
      value:
        text: $text
        check: |
          >>> grid.$op, grid[1].$op
          ($whole, $row)
    warns:
      deprecated: {type: DeprecationWarning, when: It is read., call: grid.$op, control: grid.shape}
---
family: mapped-pieces
defaults: {sized: "yes", default: "yes"}
members:
  - {op: chunk, summary: "Split the tensor into a number of views, which keep the file.", signature: "(chunks, dim=0)", size: chunks, meaning: How many views to make at most., along: "2, 1", first: "2", last: "[[3.0, 4.0], [8.0, 9.0]]"}
  - {op: split, summary: "Split the tensor into views of given sizes, which keep the file.", signature: "(split_size, dim=0)", size: split_size, meaning: "The size of each view, or a list of them.", along: "2, 1", first: "1", last: "[[4.0], [9.0]]"}
  - {op: unbind, summary: "Return the slices along a dimension, which keep the file.", signature: (dim), size: size, sized: "", meaning: "", along: "1", first: "0", last: "[4.0, 9.0]"}
entries:
  - name: MemoryMappedTensor.$op
    summary: $summary
    signature: $signature
    params:
      $size: {if: $sized, type: int, text: $meaning}
      dim: {type: int, text: The dimension to cut.}
    returns: {type: "tuple[MemoryMappedTensor, ...]", text: The views.}
    needs: [cpu]
    uses: [saved-files]
    given: |
      grid = Mapped.from_tensor(count(2, 5), filename="grid.bin")
    clauses:
      as-torch:
        text: The pieces are those that torch gives.
        check: |
          >>> grid.$op($along)[-1].tolist(), len(grid.$op($first))
          ($last, 2)
      keep-file:
        text: Each is a memory-mapped view on the same file, and can be pickled.
        check: |
          >>> piece = grid.$op($along)[-1]
          >>> piece.filename == grid.filename, shares(piece, grid), pickle.loads(pickle.dumps(piece)).tolist()
          (True, True, $last)
      compiled:
        text: "`torch.compile` traces the call in one graph. The pieces may then be plain tensors."
        check: |
          >>> piece = torch.compile(lambda x: x.$op($along)[-1], backend="eager", fullgraph=True)(grid)
          >>> shares(piece, grid), piece.tolist()
          (True, $last)
    examples:
      shards:
        text: One share of a buffer for each of two workers.
        code: |
          >>> from tensordict import MemoryMappedTensor
          >>> buffer = MemoryMappedTensor.zeros(2, 2)
          >>> _ = buffer.$op($first)[1].fill_(1)
          >>> buffer.tolist()
          [[0.0, 0.0], [1.0, 1.0]]
