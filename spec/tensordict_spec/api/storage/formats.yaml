name: directory-format
type: chapter
title: The directory format
summary: A saved tensordict is a tree of folders, each with a `meta.json`, and one raw file for each tensor.
description: >-
  This is version 1. The checks read and write the files with `json` and NumPy alone, so each backend is
  held to the bytes in both directions. A writer may add fields of its own, whose names start with an
  underscore, where a clause does not rule them out.
see: [archive-format, saved-data, TensorDictBase.memmap]
uses: [saved-files, saved-sample]
given: |
  DENSE = "<class 'tensordict._td.TensorDict'>"
  LAZY = "<class 'tensordict._lazy.LazyStackedTensorDict'>"
  OBJECT = "<class 'tensordict.tensorclass.NonTensorData'>"
  OBJECTS = "<class 'tensordict.tensorclass.NonTensorStack'>"

  def put(folder, document):
      Path(folder).mkdir(parents=True, exist_ok=True)
      Path(folder, "meta.json").write_text(json.dumps(document))

  def put_dense(folder, shape, fields={}, **arrays):
      records = {
          key: {"device": "cpu", "shape": list(array.shape), "dtype": f"torch.{array.dtype}", "is_nested": False}
          for key, array in arrays.items()
      }
      put(folder, {**records, "shape": shape, "device": "cpu", "_type": DENSE, **fields})
      for key, array in arrays.items():
          array.tofile(f"{folder}/{key}.memmap")

  def picked(document, *fields):
      return [document[field] for field in fields]
clauses:
  header:
    text: >-
      `meta.json` is a JSON object. `shape` is the batch size, `device` is `cpu`, and `_type` and `_class`
      name the class. `_format_version` is 1. `_names` is there if a dimension has a name.
    check: |
      >>> _ = sample().refine_names("time").save("named"), sample().save("saved")
      >>> picked(meta("named"), "shape", "device", "_type", "_class", "_format_version", "_names")
      [[2], 'cpu', "<class 'tensordict._td.TensorDict'>", 'tensordict:TensorDict', 1, ['time']]
      >>> "_names" in meta("saved")
      False
  entries:
    text: >-
      Each entry is a field, in order. That of a tensor gives its whole shape and its dtype. That of a
      nested tensordict gives the short name of its class, and the folder of that key holds the rest.
    check: |
      >>> _ = sample().save("saved")
      >>> list(meta("saved").items())[:2]
      [('obs', {'device': 'cpu', 'shape': [2], 'dtype': 'torch.float32', 'is_nested': False}), ('next', {'type': 'TensorDict'})]
      >>> meta("saved/next")["done"]["dtype"]
      'torch.bool'
  tensors:
    text: "`KEY.memmap` holds the elements in row-major order and the machine's byte order, with no header or padding."
    check: |
      >>> values = {"grid": count(2, 2).short().T, "flag": tensor(True), "half": ones(1).bfloat16(), "wave": tensor([1j]).conj()}
      >>> _ = TensorDict(values).save("saved")
      >>> [np.fromfile(f"saved/{key}.memmap", dtype).tolist() for key, dtype in zip(values, ["i2", "u1", "u2", "f4"])]
      [[0, 2, 1, 3], [1], [16256], [0.0, -1.0]]
  reads:
    text: A reader needs nothing else, and takes a missing `_format_version` for 1.
    check: |
      >>> put_dense("made", [2], {"next": {"type": "TensorDict"}, "_names": ["time"]}, obs=np.array([[1.5], [2.5]]))
      >>> put_dense("made/next", [2], {"_names": ["time"]}, done=np.array([False, True]))
      >>> td = load("made")
      >>> plain(td), td["obs"].dtype, batch(td), td.names
      ({'next': {'done': [False, True]}, 'obs': [[1.5], [2.5]]}, torch.float64, [2], ['time'])
  longer-file:
    text: Bytes after the last element are ignored.
    check: |
      >>> put_dense("made", [], obs=np.arange(2))
      >>> np.arange(5).tofile("made/obs.memmap")
      >>> plain(load("made"))
      {'obs': [0, 1]}
  no-elements:
    text: A tensor with no elements has no file.
    check: |
      >>> _ = TensorDict(spare=zeros(2, 0)).save("saved")
      >>> files("saved"), shapes(load("saved"))
      (['meta.json'], {'spare': [2, 0]})
  file-names:
    text: >-
      In a file name, each of `"%*/:<>?\|`, the space and the ASCII control characters becomes `%` and
      two upper-case hex digits. The keys `.` and `..` have their dots escaped, and the empty key is `%`.
    check: |
      >>> keys = ["", ".", "..", '"%*/:<>?\\| \n\x7f', "v1.0+é"]
      >>> _ = TensorDict({key: {"x": ones(1)} for key in keys}).save("saved")
      >>> sorted(os.listdir("saved"))
      ['%', '%22%25%2A%2F%3A%3C%3E%3F%5C%7C%20%0A%7F', '%2E', '%2E%2E', 'meta.json', 'v1.0+é']
      >>> list(load("saved").keys()) == keys
      True
  nested-tensors:
    text: >-
      For a nested tensor, `is_nested` is true and `KEY.shape.memmap` holds a row of `int64` sizes for each
      element. `shape` is the shape of that table. The elements follow one another in `KEY.memmap`.
    check: |
      >>> _ = TensorDict(words=torch.nested.nested_tensor([count(1), count(2)])).save("saved")
      >>> picked(meta("saved")["words"], "is_nested", "shape")
      [True, [2, 1]]
      >>> np.fromfile("saved/words.shape.memmap", "i8").tolist(), np.fromfile("saved/words.memmap", "f4").tolist()
      ([1, 2], [0.0, 0.0, 1.0])
      >>> np.array([2, 1]).tofile("saved/words.shape.memmap")
      >>> [row.tolist() for row in load("saved")["words"].unbind(0)]
      [[0.0, 0.0], [1.0]]
  lazy-stacks:
    text: A lazy stack has the fields `stack_dim` and `stack_dim_name`. Its members are the folders `0`, `1` and so on.
    check: |
      >>> _ = tensordict.LazyStackedTensorDict(sample(), sample(), stack_dim=1, stack_dim_name="env").save("saved")
      >>> picked(meta("saved"), "_type", "_class", "stack_dim", "stack_dim_name") == [LAZY, "tensordict:LazyStackedTensorDict", 1, "env"]
      True
      >>> sorted(os.listdir("saved")), meta("saved/1")["shape"]
      (['0', '1', 'meta.json'], [2])
      >>> put("made", {"_type": LAZY, "stack_dim": 1, "stack_dim_name": "env"})
      >>> for member in range(3):
      ...     put_dense(f"made/{member}", [1], obs=np.array([member]))
      >>> plain(load("made")), load("made").names
      ({'obs': [[0, 1, 2]]}, [None, 'env'])
  tensorclasses:
    text: A tensorclass has only `_type`. The folder `_tensordict` holds its fields, but for those that are None.
    check: |
      >>> _ = Step(obs=ones(2), batch_size=[2]).save("saved")
      >>> meta("saved") == {"_type": str(Step)}, files("saved")
      (True, ['_tensordict/meta.json', '_tensordict/obs.memmap', 'meta.json'])
      >>> put("made", {"_type": str(Step)}); put_dense("made/_tensordict", [1], obs=np.array([7]))
      >>> step = Step.load("made")
      >>> step.obs.tolist(), step.note
      ([7], None)
  objects:
    text: >-
      Non-tensor data has a folder, whose `meta.json` has exactly these fields. It takes the batch size of
      the tensordict that holds it.
    check: |
      >>> _ = TensorDict(task="push", batch_size=[2]).save("saved")
      >>> meta("saved")["task"], meta("saved/task") == {"_type": OBJECT, "data": "push", "_metadata": None, "_is_non_tensor": True}
      ({'type': 'NonTensorData'}, True)
      >>> put("saved/task", {"_type": OBJECT, "data": {"goal": [1, 2]}, "_metadata": None, "_is_non_tensor": True})
      >>> load("saved")["task"], batch(load("saved").get("task"))
      ({'goal': [1, 2]}, [2])
  pickled-objects:
    text: If JSON cannot hold the value, `data` is missing, and `other.pickle` holds a dict with that key.
    check: |
      >>> _ = TensorDict(tags={1, 2}).save("saved")
      >>> "data" in meta("saved/tags"), pickle.loads(Path("saved/tags/other.pickle").read_bytes())
      (False, {'data': {1, 2}})
      >>> _ = Path("saved/tags/other.pickle").write_bytes(pickle.dumps({"data": b"raw"}))
      >>> load("saved", allow_pickle=True)["tags"]
      b'raw'
  container-classes:
    text: >-
      If the value is the class `dict`, `list`, `tuple` or `OrderedDict`, `json_types.json` also names it,
      beside the SHA-256 of the pickle. While that matches, a reader needs no pickle.
    check: |
      >>> import hashlib
      >>> _ = TensorDict(form=tensordict.NonTensorData(list)).save("saved")
      >>> digest = hashlib.sha256(Path("saved/form/other.pickle").read_bytes()).hexdigest()
      >>> json.loads(Path("saved/form/json_types.json").read_text()) == {"types": {"data": "list"}, "pickle_sha256": digest}
      True
      >>> load("saved", allow_pickle=False)["form"]
      <class 'list'>
  object-stacks:
    text: A stack of objects has their nested list as `data`, or there the name `pickle.pkl` of a file with that list.
    check: |
      >>> Stack = tensordict.NonTensorStack
      >>> _ = TensorDict(text=Stack("a", "b"), raw=Stack(b"a", b"b"), batch_size=[2]).save("saved")
      >>> picked(meta("saved/text"), "_type", "stack_dim", "data") == [OBJECTS, 0, ["a", "b"]]
      True
      >>> meta("saved/raw")["data"], pickle.loads(Path("saved/raw/pickle.pkl").read_bytes())
      ('pickle.pkl', [b'a', b'b'])
      >>> put("saved/text", {"_type": OBJECTS, "stack_dim": 0, "device": None, "data": ["c", "d"]})
      >>> load("saved", allow_pickle=True)[1]["text"]
      'd'
raises:
  newer:
    type: RuntimeError
    when: A load meets a later `_format_version`.
    call: put_dense("made", [], dict(_format_version=99)); load("made")
    control: put_dense("made", [], dict(_format_version=1)); load("made")
    mentions: [meta.json]
  unknown-class:
    type: RuntimeError
    when: A load meets a class that is not defined.
    call: put_dense("made", [], dict(_type="<class 'moved.Batch'>")); load("made")
    control: put_dense("made", []); load("made")
    mentions: [moved.Batch]
---
name: archive-format
type: chapter
title: The archive format
summary: An archive is a zip file of a saved directory, laid out so that its tensors can be mapped.
see: [directory-format, pack_memmap]
needs: [holds-objects]
uses: [saved-files, saved-sample]
given: |
  import struct

  def start(file, name):
      """Where the content of an entry starts, by the zip format's local header."""
      header = zipfile.ZipFile(file).getinfo(name).header_offset
      return header + 30 + sum(struct.unpack_from("<HH", Path(file).read_bytes(), header + 26))

  td = sample().set("task", "push")
clauses:
  entries:
    text: The entries are the files of the [[directory-format]], with valid checksums. The top `meta.json` comes first.
    check: |
      >>> _ = td.save("saved"), td.save("saved.tdz")
      >>> archive = zipfile.ZipFile("saved.tdz")
      >>> archive.namelist()[0], sorted(archive.namelist()) == files("saved"), archive.testzip()
      ('meta.json', True, None)
      >>> json.loads(archive.read("next/meta.json")) == meta("saved/next")
      True
  aligned:
    text: A tensor is stored uncompressed, at a multiple of 64 bytes. The padding is an extra field with the id `td`.
    check: |
      >>> _ = td.save("saved.tdz")
      >>> [start("saved.tdz", name) % 64 for name in ("obs.memmap", "next/done.memmap")]
      [0, 0]
      >>> np.fromfile("saved.tdz", "f4", 2, offset=start("saved.tdz", "obs.memmap")).tolist()
      [0.0, 1.0]
      >>> zipfile.ZipFile("saved.tdz").getinfo("obs.memmap").extra[:2]
      b'td'
  compressed:
    text: Compression applies to tensors, and metadata stays uncompressed.
    check: |
      >>> _ = td.save("saved.tdz", compression="deflate")
      >>> sorted(info.filename for info in zipfile.ZipFile("saved.tdz").infolist() if info.compress_type)
      ['next/done.memmap', 'obs.memmap']
  any-zip:
    text: A reader takes any zip file of such a directory, aligned or not, compressed or not.
    check: |
      >>> record = {"device": "cpu", "shape": [3], "dtype": "torch.int64", "is_nested": False}
      >>> document = {"obs": record, "shape": [3], "device": "cpu", "_type": "<class 'tensordict._td.TensorDict'>"}
      >>> for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
      ...     with zipfile.ZipFile(f"{method}.zip", "w", method) as archive:
      ...         archive.writestr("x", "")
      ...         archive.writestr("obs.memmap", np.arange(3).tobytes())
      ...         archive.writestr("meta.json", json.dumps(document))
      ...     print(plain(load(f"{method}.zip")))
      {'obs': [0, 1, 2]}
      {'obs': [0, 1, 2]}
