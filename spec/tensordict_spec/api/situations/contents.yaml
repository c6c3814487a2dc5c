fixture: contents
text: Entries other than tensors of the batch's shape, each built in place of a tensor of labels.
code: |
  def uniform(td):
      labels = torch.full((3, 2), int(td.get("reward")[0, 0] * 256))
      return td.set("label", labels).set(("agent", "label"), labels + 300)

  def with_one_text(td):
      return relabelled(td, lambda labels: NonTensorData(texts(labels[0, 0]), batch_size=[3, 2]))

  def objects(labels):
      return [objects(part) for part in labels] if labels.ndim else (labels.item(), None)

  def from_table(labels):
      import pandas
      frame = pandas.DataFrame({"label": texts(labels.flatten())})
      return by_rows(tensordict.from_pandas(frame), labels)

  def from_parquet(labels):
      import pyarrow.parquet
      pyarrow.parquet.write_table(pyarrow.table({"label": texts(labels.flatten())}), name := new_path())
      return by_rows(tensordict.from_parquet(name), labels)

  def by_rows(column, labels):
      assert_alike(snapshot(column[1].get("label")), snapshot(texts(labels[0, 1])))
      return column.reshape(3, 2).get("label")

  def from_file(td):
      import h5py
      with h5py.File(name := new_path(), "w") as file:
          for place, leaf in td.items(True, True):
              data = np.array(texts(leaf), h5py.string_dtype()) if leaf.dtype == torch.int64 else leaf.numpy()
              file[place if isinstance(place, str) else "/".join(place)] = data
      read = tensordict.from_h5(name, batch_size=[3, 2], non_tensor_as_stack=True).to_tensordict()
      assert_alike(snapshot(decoded(read[0, 1]["label"])), snapshot(texts(td[0, 1]["label"])))
      return relabelled(read, lambda stored: per_row(decoded(stored.tolist())))

  def decoded(text):
      return [decoded(part) for part in text] if isinstance(text, list) else text.decode() if isinstance(text, bytes) else text

  def unbatched():
      return tensordict.UnbatchedTensor(tensor([7.0, 8.0, 9.0, 10.0, 11.0]))
---
relation: contents-follow-rows
sort: Contents
text: Such an entry goes wherever a tensor with one element for each row would go, and is never dropped.
uses: [contents]
values: [moved]
lacks: [only-tensors, only-floats]
ignores: [order]
hardens:
  Upstream holds text for each row as a lazy stack, which refuses these.:
    ["flatten::inplace", "unflatten::inplace", "repeat::inplace", "roll::inplace", "view::across"]
  Upstream reads text back as one array for the whole column, or as bytes.: [from_pandas, from_h5, to_h5, close]
check: assert_as_plain()
situations:
  text-rows:
    text: Each row has a text of its own.
    given: td = labelled(td)
    given_operands: &labels {key: '"label"', inner_key: '("agent", "label")'}
    build: td = with_text(td)
    stand_in: texts(x)
    core: yes
  text-for-all:
    text: One text stands for all the rows of `td`, and another for those of `other`.
    given: td = uniform(td)
    given_operands: *labels
    build: td = with_one_text(td)
    stand_in: texts(x)
    core: yes
  text-rows-named:
    text: Each row has a text of its own, and `td` has names and a device.
    lacks: [unnamed]
    given: td = named(labelled(td).to("cpu"))
    build: td = with_text(td)
    stand_in: texts(x)
  text-rows-lazy:
    text: "`td` is a lazy stack, and each row has a text of its own."
    kind: lazy
    given: td = labelled(td)
    given_operands: *labels
    build: td = lazy(with_text(td))
    stand_in: texts(x)
    ignores: [class]
    core: yes
  text-for-all-lazy:
    text: "`td` is a lazy stack along its last dimension, and one text stands for all rows."
    kind: lazy
    given: td = uniform(td)
    given_operands: *labels
    build: td = lazy(with_one_text(td), 1)
    stand_in: texts(x)
    ignores: [class]
  text-rows-tensorclass:
    text: "`td` is a tensorclass, and each row has a text of its own."
    kind: tensorclass
    given: td = labelled(td)
    given_operands: *labels
    build: td = record(with_text(td))
    stand_in: texts(x)
    ignores: [class]
    core: yes
  text-for-all-tensorclass:
    text: "`td` is a tensorclass, and one text stands for all rows."
    kind: tensorclass
    given: td = uniform(td)
    given_operands: *labels
    build: td = record(with_one_text(td))
    stand_in: texts(x)
    ignores: [class]
  text-rows-consolidated:
    text: "`td` is consolidated, and each row has a text of its own."
    effects: [reads, view, copy, writes]
    lacks: [unlocked]
    given: td = labelled(td)
    build: td = with_text(td).consolidate()
    stand_in: texts(x)
    ignores: [lock]
  text-for-all-locked:
    text: "`td` is locked, and one text stands for all rows."
    effects: [reads, view, copy, writes]
    lacks: [unlocked]
    given: td = uniform(td)
    given_operands: *labels
    build: td = with_one_text(td).lock_()
    stand_in: texts(x)
    ignores: [lock]
  text-rows-mapped:
    text: "`td` was saved and loaded, and each row has a text of its own."
    effects: [reads, view, copy]
    lacks: [unlocked]
    given: td = labelled(td)
    build: td = tensordict.load_memmap(mapped(with_text(td)).saved_path, allow_pickle=True)
    stand_in: texts(x)
    ignores: [lock, device]
    slow: yes
  text-for-all-in-store:
    text: "`td` is stored in Redis, and one text stands for all rows."
    kind: store
    entries: ["flip::one", "expand::leading", tile, "reshape::flat", "permute::swap", "unsqueeze::*", to_tensordict]
    given: td = uniform(td)
    build: td = remade(make_store, with_one_text(td))
    stand_in: texts(x)
    ignores: [class, device]
    core: yes
  object-rows:
    text: Each row has a tuple of its own.
    given: td = labelled(td)
    build: "td = relabelled(td, lambda labels: per_row(objects(labels)))"
    stand_in: objects(x)
    refuses:
      A table or a file of arrays has no place for a tuple.: ["*_h5", "*_zarr", "*_csv", "*_json", "*_parquet", "*_arrow", numpy]
  text-from-table:
    text: Each row has a text that pandas stored.
    needs: [pandas]
    given: td = labelled(td)
    build: td = relabelled(td, from_table)
    stand_in: texts(x)
    entries: &row-wise [__getitem__, __setitem__, cat, stack, clone, pickling, to_dict, memmap, consolidate]
    profile: hardened
    slow: yes
  text-from-parquet:
    text: Each row has a text that Arrow stored in a Parquet file.
    needs: [pandas, pyarrow]
    given: td = labelled(td)
    build: td = relabelled(td, from_parquet)
    stand_in: texts(x)
    entries: *row-wise
    slow: yes
  text-from-h5:
    text: Each row has a text that h5py stored.
    needs: [h5py]
    given: td = labelled(td)
    build: td = from_file(td)
    stand_in: texts(x)
    entries: *row-wise
    ignores: [device]
    profile: hardened
    slow: yes
  metadata:
    text: An entry is a `MetaData`.
    given: td = labelled(td)
    build: 'td = relabelled(td, lambda labels: tensordict.MetaData("note", batch_size=[3, 2]))'
    stand_in: '"note"'
  unbatched:
    text: An entry is an `UnbatchedTensor`.
    given: td = labelled(td)
    build: "td = relabelled(td, lambda labels: unbatched())"
    stand_in: unbatched()
    refuses:
      A table or a file of arrays has only entries with rows.: [close, "*_h5", "*_zarr", "*_pandas", "*_csv", "*_json", "*_parquet", "*_arrow"]
      Rows or a mask over the batch do not apply to it.: [where, "_get_sub_tensordict::write"]
    hardens:
      Upstream refuses on purpose to memory-map or consolidate it.: [consolidate, from_consolidated, "*memmap*::*", save, dumps, load, load_, result]
    core: yes
  empty-nodes:
    text: Some nested tensordicts are empty.
    given: td = labelled(td)
    build: "td = relabelled(td, lambda labels: dense({}, [3, 2]))"
    stand_in: '{} if effect == "reads" else dense({}, x.shape)'
    ignores: [lock, device, class, names]
    refuses:
      The call keeps only leaves, or drops empty nodes on purpose.: [flatten_keys, "items::all-leaves", separates, split_keys, "TensorDictParams::converts"]
      A table has only columns of values.: ["*_pandas", "*_csv", "*_json", "*_parquet", "*_arrow"]
    core: yes
---
relation: numbers-ignore-contents
sort: Contents
text: The tensors come out as they do without that entry, and `td` keeps it.
uses: [contents]
values: [computed]
lacks: [only-tensors]
check: |
  with plain_case():
      expected = observe(False)
  operands = scene(True)
  note = snapshot({"td": {"note": entries(operands["td"])["note"]}})
  found = snapshot(outcome(operands, True))
  assert_as(found, {place: value for place, value in (expected | note).items() if place[1] not in ("keys", "order")})
situations:
  beside-text:
    text: "`td` also holds a text for all rows."
    build: td.set("note", NonTensorData("text", batch_size=[3, 2]))
    core: yes
  beside-text-rows:
    text: "`td` also holds a text for each row."
    build: td.set("note", per_row(texts(arange(6).view(3, 2))))
    hardens:
      Upstream refuses on purpose to sum text for each row.: [sum]
  beside-empty-node:
    text: "`td` also holds an empty tensordict."
    build: td.set("note", dense({}, [3, 2]))
    ignores: [lock, device, names]
