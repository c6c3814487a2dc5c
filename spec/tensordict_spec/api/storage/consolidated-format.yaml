name: consolidated-format
type: chapter
title: The consolidated block and its file
summary: How a consolidated tensordict lies in memory and on disk.
description: >-
  The reference adds two things where this format would lose data. A nested tensordict whose key is a
  field of the format, and a tensor whose key starts with `<NJT_`, get the prefix `<KEY>`. And the
  root object may open with a further member named `cls`, which JSON readers drop in favour of the
  last. It holds `format`, which is 1, and `exact`, a list of paths into the metadata with the values
  that belong there, such as tuples. The block has no checksum, since it is written through a map.
see: [TensorDictBase.consolidate, from_consolidated, wire-protocol]
needs: [cpu]
given: |
  import json

  def parts(td):
      """The block and the metadata of the file that `td` writes."""
      td.consolidate("td.bin")
      content = Path("td.bin").read_bytes()
      start = len(content) - 8 - int(np.frombuffer(content[-8:], "<i8")[0])
      return content[:start], json.loads(content[start:-8].decode("utf-8"))

  def load(block, metadata):
      text = json.dumps(metadata).encode()
      Path("own.bin").write_bytes(block + text + np.array(len(text), "<i8").tobytes())
      return tensordict.from_consolidated("own.bin")

  def node(batch_size, leaves={}, non_tensors={}, **nested):
      layout = {"device": None, "names": [None] * len(batch_size), "batch_size": batch_size, "is_locked": False}
      return {"cls": "TensorDict", "non_tensors": non_tensors, "leaves": leaves, "cls_metadata": layout, **nested}
clauses:
  file:
    text: A file is the block, then the metadata as a JSON object in UTF-8, then the length of that JSON as a little-endian 64-bit integer.
    check: |
      >>> block, metadata = parts(dense({"step": tensor([3, 4])}, [2]))
      >>> np.frombuffer(block, "<i8").tolist(), metadata["cls"]
      ([3, 4], 'TensorDict')
      >>> plain(load(np.array([5, 6], "<i8").tobytes(), metadata))
      {'step': [5, 6]}
  padded:
    text: Spaces at the end of the JSON, which count in its length, make the size of the file a multiple of 16 bytes.
    from_edition: "0.16"
    check: |
      >>> for letters in range(1, 17):
      ...     block, metadata = parts(dense({"k" * letters: ones(2)}, []))
      ...     content = Path("td.bin").read_bytes()
      ...     assert len(content) % 16 == 0 and content[:-8].rstrip(b" ").endswith(b"}")
  block:
    text: >-
      The block holds the tensors depth first, in the order in which their keys were added. Each is
      little-endian and row-major, and is padded with zeros to a multiple of 8 bytes.
    check: |
      >>> z, a = tensor([[1, 2], [3, 4]], dtype=torch.uint8).T, tensor([258], dtype=torch.int16)
      >>> parts(dense({"z": z, "m": {"on": tensor([True])}, "a": a}, []))[0].hex(" ", 8)
      '0103020400000000 0100000000000000 0201000000000000'
  leaves:
    text: >-
      `leaves` maps the key of each tensor of a node to its dtype, its shape, the offsets of its first
      byte and of the end of its padding, and the length of the padding.
    check: |
      >>> parts(dense({"obs": ones(3), "none": ones(0), "step": arange(1)}, []))[1]["leaves"]
      {'obs': ['torch.float32', [3], 0, 16, 4], 'none': ['torch.float32', [0], 16, 16, 0], 'step': ['torch.int64', [1], 16, 24, 0]}
      >>> block = np.array([1, 2, 3, 0], "<f2").tobytes()
      >>> load(block, node([3], {"obs": ["torch.float16", [3], 0, 8, 2]}))["obs"]
      tensor([1., 2., 3.], dtype=torch.float16)
  aligned:
    text: A tensor of 16-byte elements starts at the next multiple of 16.
    standard_from: "0.16"
    check: |
      >>> td = dense({"flag": tensor(True), "wave": tensor([1j], dtype=torch.complex128)}, [])
      >>> parts(td)[1]["leaves"]["wave"]
      ['torch.complex128', [1], 16, 32, 0]
      >>> assert_same(tensordict.from_consolidated("td.bin"), td)
      >>> assert_same(td.consolidate(), td)
  node:
    text: >-
      A node has the fields `cls`, `non_tensors`, `leaves` and `cls_metadata`. The last holds the
      device, the names, the batch size and `is_locked`, which a reader may ignore. Any other field is a nested node under its key.
    check: |
      >>> metadata = parts(dense({"arm": {"angle": ones(2)}}, [2], names=["env"], device="cpu"))[1]
      >>> list(metadata)
      ['cls', 'non_tensors', 'leaves', 'cls_metadata', 'arm']
      >>> metadata["arm"]["cls_metadata"]
      {'device': 'cpu', 'names': ['env'], 'batch_size': [2], 'is_locked': False}
      >>> arm = node([2, 1], {"angle": ["torch.int32", [2, 1], 0, 8, 0]})
      >>> loaded = load(np.array([7, 8], "<i4").tobytes(), node([2], arm=arm))
      >>> plain(loaded), batch(loaded["arm"])
      ({'arm': {'angle': [[7], [8]]}}, [2, 1])
  non-tensors:
    text: "`non_tensors` maps each key that holds one object to that object, its batch size and its device."
    check: |
      >>> parts(TensorDict(task="reach", batch_size=[2]))[1]["non_tensors"]
      {'task': ['reach', [2], None]}
      >>> load(b"", node([2], non_tensors={"goal": [{"x": 1}, [2], None]}))["goal"]
      {'x': 1}
  lazy-stack:
    text: >-
      A lazy stack has its members as nested nodes named `0`, `1` and so on, and their tensors follow
      one another member by member. Its `cls_metadata` holds the stack dimension and its name.
    check: |
      >>> members = [dense({"a": tensor([n]), "b": tensor([n + 1])}, [1]) for n in (0, 2)]
      >>> block, metadata = parts(tensordict.lazy_stack(members, 1))
      >>> np.frombuffer(block, "<i8").tolist(), metadata["cls"], metadata["cls_metadata"]
      ([0, 1, 2, 3], 'LazyStackedTensorDict', {'stack_dim': 1, 'stack_dim_name': None, 'is_locked': False})
      >>> metadata["1"]["leaves"]["a"]
      ['torch.int64', [1], 16, 24, 0]
      >>> plain(load(block, metadata))
      {'a': [[0, 2]], 'b': [[1, 3]]}
  non-tensor-stack:
    text: A stack of objects is a lazy stack of the class `NonTensorStack`, whose members are in `non_tensors`.
    check: |
      >>> block, metadata = parts(TensorDict(task=tensordict.NonTensorStack("reach", "push"), batch_size=[2]))
      >>> metadata["task"]["cls"], metadata["task"]["non_tensors"]
      ('NonTensorStack', {'0': ['reach', [], None], '1': ['push', [], None]})
      >>> plain(load(block, metadata))
      {'task': ['reach', 'push']}
  tensorclass:
    text: The `cls` of a nested tensorclass is its class as Python prints it.
    check: |
      >>> class Pose(tensordict.TensorClass):
      ...     angle: torch.Tensor
      >>> parts(TensorDict(arm=Pose(ones(2))))[1]["arm"]["cls"]
      "<class '__main__.Pose'>"
  jagged:
    text: >-
      A jagged tensor is its values, its lengths if it has them, and its offsets, under keys with a
      prefix each. The entry of the offsets has a sixth item, the jagged dimension.
    check: |
      >>> rows = torch.nested.nested_tensor_from_jagged(count(4), tensor([0, 2, 4]), tensor([1, 2]))
      >>> block, metadata = parts(dense({"rows": rows}, [2]))
      >>> metadata["leaves"]
      {'<NJT_VALUES>rows': ['torch.float32', [4], 0, 16, 0], '<NJT_LENGTHS>rows': ['torch.int64', [2], 16, 32, 0],
       '<NJT_OFFSETS>rows': ['torch.int64', [3], 32, 56, 0, 1]}
      >>> load(block, metadata)["rows"].unbind()
      (tensor([0.]), tensor([2., 3.]))
  crash:
    text: A process that is killed while it overwrites a file leaves the old file or the new one.
    profile: hardened
    untestable: The steps of a write are each backend's own. The reference's tests kill a writer at each of its steps.
