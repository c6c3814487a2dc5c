name: from_arrow
type: function
summary: Build a tensordict whose entries share memory with the columns of an Arrow table.
description: Torch has no read-only tensors. With `copy=False`, writing to a column of a memory-mapped file ends the process.
signature: (table, *, copy=None, nulls='raise', mask_key=None, device=None)
params:
  table: {type: pyarrow.Table, text: "The table, or anything that `pyarrow.table` takes."}
  copy: {type: bool | None, text: Whether to copy. By default only memory that Arrow marks as read-only is copied.}
  nulls:
    type: Literal["raise", "fill", "mask"]
    text: Whether to refuse nulls, to fill them, or to fill them and add masks.
  mask_key: {type: NestedKey | None, text: Where the masks go. By default under `"_mask"`.}
  device: {type: DeviceType | None, text: The device of the result.}
returns: {type: TensorDict, text: The table.}
see: [to_arrow, from_parquet]
needs: [pyarrow, cpu]
given: |
  import pyarrow as pa
  from tensordict import from_arrow

  def column(values, type=None, **options):
      return from_arrow(pa.table({"x": values if isinstance(values, (pa.Array, pa.ChunkedArray)) else pa.array(values, type)}), **options)

  def rows(jagged):
      return [row.tolist() for row in jagged.unbind()]
clauses:
  numbers:
    text: Integers, floats and booleans become tensors of their dtype.
    check: |
      >>> column([1, 2], pa.int16())["x"], column([0.5], pa.float32())["x"], column([True, False])["x"]
      (tensor([1, 2], dtype=torch.int16), tensor([0.5000]), tensor([ True, False]))
  metadata:
    text: The batch size is the number of rows, even if that is 0. There is no lock, and no device but `device`.
    check: |
      >>> td = column([1, 2])
      >>> batch(td), td.is_locked, td.device, batch(column([], pa.int8()))
      ([2], False, None, [0])
      >>> td = from_arrow({"x": [1, 2]}, device="meta")
      >>> td.device, td["x"].device
      (device(type='meta'), device(type='meta'))
  sources:
    text: A record batch and a dict of columns serve as tables.
    check: |
      >>> plain(from_arrow(pa.record_batch({"x": [1]}))), plain(from_arrow({"x": [2]}))
      ({'x': [1]}, {'x': [2]})
  shares:
    text: Numbers share the column's memory, also in lists, and keep it alive. With `copy=True` they do not share it.
    check: |
      >>> flat, lists = pa.array([1, 2]), pa.array([[1], [2, 3]])
      >>> _ = from_arrow(pa.table({"x": flat}), copy=True)["x"].zero_(), column(flat)["x"].neg_(), column(lists)["x"].values().neg_()
      >>> flat.to_pylist(), lists.to_pylist()
      ([-1, -2], [[-1], [-2, -3]])
  read-only:
    text: Read-only memory is copied, unless `copy=False`.
    check: |
      >>> memory = pa.py_buffer(np.arange(2).tobytes())
      >>> array = pa.Array.from_buffers(pa.int64(), 2, [None, memory])
      >>> [column(array, copy=copy)["x"].data_ptr() == memory.address for copy in (None, False)]
      [False, True]
  chunks:
    text: A column in several chunks is joined, and so copied.
    check: |
      >>> chunks = pa.chunked_array([[1], [2, 3]])
      >>> column(chunks)["x"].neg_(), chunks.to_pylist()
      (tensor([-1, -2, -3]), [1, 2, 3])
  lists:
    text: Lists of numbers become jagged tensors.
    check: |
      >>> for kind in (pa.list_, pa.large_list):
      ...     ids = column([[1, 2], [], [3]], kind(pa.int64()))["x"]
      ...     print(ids.layout, rows(ids))
      torch.jagged [[1, 2], [], [3]]
      torch.jagged [[1, 2], [], [3]]
  fixed-shapes:
    text: Fixed-size lists and fixed-shape tensors give further dimensions, in their logical order.
    check: |
      >>> column([[1, 2], [3, 4]], pa.list_(pa.int64(), 2))["x"].tolist()
      [[1, 2], [3, 4]]
      >>> kind = pa.fixed_shape_tensor(pa.float32(), [2, 3, 4], permutation=[1, 2, 0])
      >>> images = pa.ExtensionArray.from_storage(kind, pa.array([range(24)], kind.storage_type))
      >>> assert_same(column(images)["x"], count(1, 2, 3, 4).permute(0, 2, 3, 1))
  structs:
    text: A struct becomes a nested tensordict.
    check: |
      >>> td = column([{"pos": 1, "hand": {"grip": 2}}])
      >>> plain(td), batch(td["x", "hand"])
      ({'x': {'hand': {'grip': [2]}, 'pos': [1]}}, [1])
  objects:
    text: Any other column becomes a `NonTensorStack` of Python objects.
    check: |
      >>> type(column(["push"]).get("x")).__name__
      'NonTensorStack'
      >>> [column(values).get("x").tolist() for values in ([b"a"], [[[1]]], [["a"]], pa.array([7]).dictionary_encode())]
      [[b'a'], [[[1]]], [['a']], [7]]
      >>> column([0], pa.timestamp("s")).get("x").tolist()
      [datetime.datetime(1970, 1, 1, 0, 0)]
  slices:
    text: A slice of a table gives its own rows, whatever the others hold.
    check: |
      >>> table = pa.table({"a": [None, 2], "b": [[None], [3]], "c": pa.array([None, [4]], pa.list_(pa.int8(), 1)), "d": [None, {"e": True}]})
      >>> td = from_arrow(table.slice(1))
      >>> rows(td.pop("b")), plain(td)
      ([[3]], {'a': [2], 'c': [[4]], 'd': {'e': [True]}})
  fill:
    text: With `nulls="fill"` a null becomes NaN, 0, `False`, an empty list or `None`. The table is not changed.
    check: |
      >>> [column([value, None], nulls="fill").get("x").tolist() for value in (0.5, 2**60 + 1, True, "a")]
      [[0.5, nan], [1152921504606846977, 0], [True, False], ['a', None]]
      >>> rows(column([[1, None], None], nulls="fill")["x"]), column([None, [0.5, None]], pa.list_(pa.float32(), 2), nulls="fill")["x"].tolist()
      ([[1, 0], []], [[nan, nan], [0.5, nan]])
      >>> plain(column([{"pos": 1}, None], nulls="fill"))
      {'x': {'pos': [1, 0]}}
  mask:
    text: With `nulls="mask"` they are filled, and each entry that has null rows gets a mask, which is true where a row is not null.
    check: |
      >>> plain(from_arrow({"step": [1, 2], "arm": [None, {"pos": 3}]}, nulls="mask"))
      {'_mask': {'arm': {'pos': [False, True]}}, 'arm': {'pos': [0, 3]}, 'step': [1, 2]}
      >>> plain(from_arrow({"x": [1, None]}, nulls="mask", mask_key=("meta", "valid")))
      {'meta': {'valid': {'x': [True, False]}}, 'x': [1, 0]}
  unchecked-nulls:
    text: Nulls in a union or a run-end encoded column come back as `None`, without an error.
    check: |
      >>> column(pa.RunEndEncodedArray.from_arrays([1, 2], ["a", None])).get("x").tolist()
      ['a', None]
      >>> column(pa.UnionArray.from_sparse(pa.array([0, 0], pa.int8()), [pa.array([1, None])])).get("x").tolist()
      [1, None]
  hidden-nulls:
    text: Those nulls get a mask too, as do those among a dictionary's values. Such a field is null wherever its struct is.
    profile: hardened
    check: |
      >>> union = pa.UnionArray.from_sparse(pa.array([0, 0], pa.int8()), [pa.array([1, None])])
      >>> runs = pa.RunEndEncodedArray.from_arrays([1, 2], [1, None])
      >>> for values in (union, runs, pa.DictionaryArray.from_arrays([0, 1], [1, None])):
      ...     assert column(values, nulls="mask")["_mask", "x"].tolist() == [True, False]
      ...     td = column(pa.StructArray.from_arrays([values], ["y"], mask=pa.array([True, False])), nulls="mask")
      ...     assert (td.get(("x", "y")).tolist(), td["_mask", "x", "y"].tolist()) == ([None, None], [False, False])
  key-order:
    text: The keys come in the order of the columns.
    profile: hardened
    check: |
      >>> list(from_arrow(pa.table({"step": [1], "angle": [2], "done": [3]})).keys())
      ['step', 'angle', 'done']
  null-in-map:
    text: A map holds a null, and `nulls="raise"`. The call raises `ValueError`, or gives a `FutureWarning`.
    check: |
      >>> import warnings
      >>> try:
      ...     with warnings.catch_warnings(action="error", category=FutureWarning):
      ...         _ = column([[("a", None)]], pa.map_(pa.string(), pa.int8()))
      ... except (ValueError, FutureWarning):
      ...     print("told")
      told
  null-in-view:
    text: A list view holds a null, and `nulls="raise"`. The call raises `ValueError`, or gives a `FutureWarning`.
    check: |
      >>> import warnings
      >>> try:
      ...     with warnings.catch_warnings(action="error", category=FutureWarning):
      ...         _ = column([[None]], pa.list_view(pa.int8()))
      ... except (ValueError, FutureWarning):
      ...     print("told")
      told
  null-in-dictionary:
    text: A dictionary-encoded column selects a null value, and `nulls="raise"`. The call raises `ValueError`, or gives a `FutureWarning`.
    check: |
      >>> import warnings
      >>> try:
      ...     with warnings.catch_warnings(action="error", category=FutureWarning):
      ...         _ = column(pa.DictionaryArray.from_arrays([1], ["a", None]))
      ... except (ValueError, FutureWarning):
      ...     print("told")
      told
raises:
  null-row:
    type: ValueError
    when: A row is null, and `nulls="raise"`.
    call: column([1, None])
    control: column([1, 2])
    mentions: ["'x'"]
  null-item:
    type: ValueError
    when: A list or a struct holds a null, and `nulls="raise"`.
    call: 'column([{"tags": ["a", None]}])'
    control: 'column([{"tags": ["a"]}])'
    mentions: [tags]
  policy:
    type: ValueError
    when: "`nulls` is none of the three words."
    call: column([1], nulls="drop")
    control: column([1], nulls="fill")
  needless-mask-key:
    type: ValueError
    when: "`mask_key` is given, and `nulls` is not `\"mask\"`."
    call: column([1], nulls="fill", mask_key="valid")
    control: column([1], nulls="mask", mask_key="valid")
  taken-mask-key:
    type: ValueError
    when: The masks would go where a column is.
    call: column([1], nulls="mask", mask_key="x")
    control: column([1], nulls="mask", mask_key="y")
  repeated:
    type: ValueError
    when: Two columns have one name.
    profile: hardened
    call: from_arrow(pa.table([[1], [2]], names=["step", "step"]))
    control: from_arrow(pa.table([[1], [2]], names=["step", "stop"]))
    mentions: [step]
  refused-in-map:
    type: ValueError
    when: A map holds a null, and `nulls="raise"`.
    profile: hardened
    call: column([[("a", None)]], pa.map_(pa.string(), pa.int8()))
    control: column([[("a", 1)]], pa.map_(pa.string(), pa.int8()))
    mentions: [nulls]
  refused-in-view:
    type: ValueError
    when: A list view holds a null, and `nulls="raise"`.
    profile: hardened
    call: column([[None]], pa.list_view(pa.int8()))
    control: column([[1]], pa.list_view(pa.int8()))
    mentions: [nulls]
  refused-in-dictionary:
    type: ValueError
    when: A dictionary-encoded column selects a null value, and `nulls="raise"`.
    profile: hardened
    call: column(pa.DictionaryArray.from_arrays([1], ["a", None]))
    control: column(pa.DictionaryArray.from_arrays([0], ["a", None]))
    mentions: [nulls]
samples:
  round-trip:
    call: tensordict.from_arrow(tensordict.to_arrow(table(td)))
    effect: reads
    light: yes
    needs: [eager, free-keys, free-inner-keys]
    ignores: [names, device, lock, class]
examples:
  tokens:
    text: Token ids of several lengths, and a score that is sometimes unknown.
    code: |
      >>> import pyarrow as pa
      >>> from tensordict import from_arrow
      >>> td = from_arrow(pa.table({"tokens": [[7, 8, 9], [4]], "score": [None, 5]}), nulls="mask")
      >>> td["tokens"].offsets(), td["score"][td["_mask", "score"]]
      (tensor([0, 3, 4]), tensor([5]))
---
name: to_arrow
type: function
summary: Return an Arrow table whose columns share memory with the entries of a tensordict.
signature: (td)
params:
  td: {type: TensorDictBase, text: A tensordict with one batch dimension.}
returns: {type: pyarrow.Table, text: One row for each batch element.}
see: [from_arrow, TensorDictBase.to_parquet]
needs: [pyarrow]
given: |
  from tensordict import from_arrow, to_arrow

  def jagged(*rows):
      return torch.nested.nested_tensor(list(rows), layout=torch.jagged)
clauses:
  columns:
    text: A tensor of one dimension becomes a column of its dtype, and a nested tensordict a struct.
    check: |
      >>> table = to_arrow(make({"done": tensor([False, True]), "arm": {"pos": count(2)}}, [2]))
      >>> table["done"].to_pylist(), table["arm"].to_pylist(), str(table["arm"].type)
      ([False, True], [{'pos': 0.0}, {'pos': 1.0}], 'struct<pos: float>')
  tensors:
    text: A tensor of more dimensions becomes a column of fixed-shape tensors.
    check: |
      >>> pixels = to_arrow(make({"pixels": count(2, 1, 3)}, [2]))["pixels"]
      >>> pixels.type.extension_name, pixels.type.shape, pixels.to_pylist()
      ('arrow.fixed_shape_tensor', [1, 3], [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]])
  shares:
    text: Contiguous numbers on the CPU share their memory. Booleans are copied.
    needs: [cpu]
    check: |
      >>> td = dense({"step": tensor([1]), "pos": ones(1, 2), "done": tensor([True])}, [1])
      >>> table = to_arrow(td)
      >>> td.zero_() is td, table.to_pydict()
      (True, {'step': [0], 'pos': [[0.0, 0.0]], 'done': [True]})
  jagged:
    text: A jagged tensor becomes a large list. So does an uneven entry of a lazy stack, after `densify`.
    check: |
      >>> stack = tensordict.lazy_stack([dense({"ids": arange(size)}, []) for size in (1, 2)])
      >>> ids = to_arrow(stack.densify(layout=torch.jagged))["ids"]
      >>> str(ids.type), ids.to_pylist()
      ('large_list<item: int64>', [[0], [0, 1]])
  non-tensor:
    text: Non-tensor data gives each row its value, in the type that Arrow infers.
    check: |
      >>> to_arrow(dense({"robot": "arm", "task": tensordict.NonTensorStack("push", None)}, [2])).to_pydict()
      {'robot': ['arm', 'arm'], 'task': ['push', None]}
  no-entries:
    text: Without entries the table has no rows.
    check: |
      >>> to_arrow(dense({}, [2])).shape
      (0, 0)
  round-trip:
    text: "[[from_arrow]] gives the entries back, whatever their strides."
    needs: [cpu]
    check: |
      >>> data = {"pixels": count(3, 2, 2).permute(2, 1, 0), "arm": {"free": count(2, 2) > 1, "step": arange(4)[::2]}}
      >>> assert_same(from_arrow(to_arrow(make(data, [2]))), data)
      >>> from_arrow(to_arrow(dense({"path": jagged(ones(1, 2), zeros(3, 2))}, [2])))["path"].unbind()[1].shape
      torch.Size([3, 2])
raises:
  batch:
    type: ValueError
    when: The batch size does not have one dimension.
    call: 'to_arrow(make({"obs": ones(2, 3)}, [2, 3]))'
    control: 'to_arrow(make({"obs": ones(2, 3)}, [2]))'
  ragged-dim:
    type: ValueError
    when: The ragged dimension of a jagged tensor is not dimension 1.
    call: 'to_arrow(dense({"path": jagged(ones(1, 2), ones(3, 2)).transpose(1, 2)}, [2]))'
    control: 'to_arrow(dense({"path": jagged(ones(1, 2), ones(3, 2))}, [2]))'
    mentions: [path]
  uneven:
    type: ValueError
    when: Only some members of a lazy stack have a key.
    profile: hardened
    call: 'to_arrow(tensordict.lazy_stack([dense({"goal": 1}, []), dense({}, [])]))'
    control: 'to_arrow(tensordict.lazy_stack([dense({"goal": 1}, [])] * 2))'
    mentions: [goal]
  unbatched:
    type: ValueError
    when: An entry is an `UnbatchedTensor`.
    profile: hardened
    call: 'to_arrow(dense({"scale": tensordict.UnbatchedTensor(ones(3))}, [2]))'
    control: 'to_arrow(dense({"scale": ones(2)}, [2]))'
    mentions: [scale]
  unsupported:
    type: ValueError
    when: Arrow has no type for an entry.
    profile: hardened
    call: 'to_arrow(dense({"phase": tensor([1j])}, [1]))'
    control: 'to_arrow(dense({"phase": ones(1, dtype=torch.bfloat16)}, [1]))'
    mentions: [phase]
samples:
  round-trip:
    call: tensordict.from_arrow(tensordict.to_arrow(table(td)))
    effect: reads
    light: yes
    needs: [eager, free-keys, free-inner-keys]
    ignores: [names, device, lock, class]
examples:
  filter:
    text: Query a batch with Arrow.
    code: |
      >>> import pyarrow.compute as pc
      >>> import torch
      >>> from tensordict import TensorDict, to_arrow
      >>> td = TensorDict(reward=torch.tensor([0, 5]), obs=torch.eye(2), batch_size=[2])
      >>> to_arrow(td).filter(pc.field("reward") > 0).to_pylist()
      [{'reward': 5, 'obs': [0.0, 1.0]}]
