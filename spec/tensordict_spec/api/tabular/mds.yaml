name: TensorDictBase.to_mds
summary: Write a MosaicML Streaming dataset with one sample for each row.
description: It needs mosaicml-streaming, which needs torchvision. A machine without it skips these checks, as the project's own CI does. Flatten nested keys before writing. The dataset's index is written last, so an interrupted call leaves no dataset that opens.
signature: (*, columns=None, out, keep_local=False, compression=None, hashes=None, size_limit=67108864, writer=None, finish_writer=None, **kwargs)
params:
  columns: {type: "dict[str, str] | None", text: The entries to write and the MDS encoding of each. By default they follow from the first sample.}
  out: {type: "str | tuple[str, str]", text: "A folder, a remote location, or a pair of a folder and the location that it is uploaded to."}
  keep_local: {type: bool, text: Whether the folder stays after an upload.}
  compression: {type: str | None, text: 'The compression of the shards, such as `"gz"` or `"zstd:7"`.'}
  hashes: {type: "list[str] | None", text: The hashes of each shard that the index records.}
  size_limit: {type: int | str | None, text: 'The size at which a new shard starts, in bytes or as in `"100kb"`. None gives one shard.'}
  writer: {type: streaming.MDSWriter | None, text: A writer to use in place of a new one.}
  finish_writer:
    type: bool | None
    text: Whether to finish `writer`, which writes the index.
  kwargs: {type: Any, text: Options for `streaming.MDSWriter`.}
returns: {type: None, text: Nothing.}
see: [TensorDictBase.flatten_keys, TensorDictBase.from_list]
needs: [mosaicml-streaming, cpu]
timeout: 120
given: |
  import json, os
  from streaming import LocalDataset, MDSWriter

  def samples(folder="out"):
      dataset = LocalDataset(folder)
      return [dataset[number] for number in range(len(dataset))]

  def shards(folder="out"):
      return json.loads(Path(folder, "index.json").read_text())["shards"]

  td = dense({"step": arange(2), "obs": count(2, 2)}, [2])
clauses:
  rows:
    text: Each row is a sample. A tensor is stored as a NumPy array, or as a number if it has no dimensions.
    check: |
      >>> make({"step": arange(2), "obs": count(2, 2), "reward": count(2)}, [2]).to_mds(out="out")
      >>> len(samples()), samples()[1]["step"], samples()[1]["obs"], float(samples()[1]["reward"])
      (2, 1, array([2., 3.], dtype=float32), 1.0)
      >>> shards()[0]["column_encodings"]
      ['ndarray', 'float32', 'int']
  one-sample:
    text: A tensordict without batch dimensions is one sample.
    check: |
      >>> td[1].to_mds(out="out")
      >>> [sample["step"] for sample in samples()]
      [1]
  more-dimensions:
    text: Further batch dimensions stay inside the samples.
    check: |
      >>> dense({"obs": count(2, 3)}, [2, 3]).to_mds(out="out")
      >>> samples()[1]["obs"].tolist()
      [3.0, 4.0, 5.0]
  uneven:
    text: The members of a lazy stack may differ in shape, and in their non-tensor values.
    check: |
      >>> tensordict.lazy_stack([dense({"ids": arange(len(task)), "task": task}, []) for task in ("go", "run")]).to_mds(out="out")
      >>> samples()
      [{'ids': array([0, 1]), 'task': 'go'}, {'ids': array([0, 1, 2]), 'task': 'run'}]
  none:
    text: A non-tensor value may be `None` after the first sample.
    check: |
      >>> dense({"task": tensordict.NonTensorStack("push", None)}, [2]).to_mds(out="out")
      >>> samples()
      [{'task': 'push'}, {'task': None}]
  columns:
    text: With `columns`, only those entries are written, in those encodings.
    check: |
      >>> td.to_mds(out="out", columns={"step": "int8"})
      >>> shards()[0]["column_encodings"], list(samples()[1])
      (['int8'], ['step'])
  shards:
    text: "`compression`, `hashes` and `size_limit` apply to the shards."
    check: |
      >>> big = dense({"obs": ones(2, 200)}, [2])
      >>> big.to_mds(out="out", compression="gz:3", hashes=["sha1"], size_limit="1kb"), big.to_mds(out="one", size_limit=None)
      (None, None)
      >>> shards()[0]["compression"], shards()[0]["hashes"], len(shards()), len(shards("one"))
      ('gz:3', ['sha1'], 2, 1)
  upload:
    text: With a pair as `out`, the files go to the second place, and stay in the first if `keep_local=True`.
    check: |
      >>> td.to_mds(out=("gone", "first")), td.to_mds(out=("kept", "second"), keep_local=True)
      (None, None)
      >>> [Path(folder, "index.json").exists() for folder in ("gone", "first", "kept", "second")]
      [False, True, True, True]
  options:
    text: Other keywords go to the writer.
    check: |
      >>> td.to_mds(out="out"), td[0].to_mds(out="out", exist_ok=True), len(samples())
      (None, None, 1)
  writer:
    text: A given writer takes the samples, and `out` is not used. It stays open with `finish_writer=False`, and by default for a single sample.
    check: |
      >>> writer = MDSWriter(out="out", columns={"step": "int"})
      >>> td.to_mds(out="unused", writer=writer, finish_writer=False), td[1].to_mds(out="unused", writer=writer), os.listdir("out")
      (None, None, [])
      >>> td[0].to_mds(out="unused", writer=writer, finish_writer=True)
      >>> [sample["step"] for sample in samples()], os.listdir()
      ([0, 1, 1, 0], ['out'])
  own-writer:
    text: A writer that the call creates is always finished.
    check: |
      >>> td.to_mds(out="out", finish_writer=False), len(samples())
      (None, 2)
raises:
  empty:
    type: ValueError
    when: The tensordict is empty.
    call: td.empty().to_mds(out="out")
    control: td.to_mds(out="out")
  first-none:
    type: ValueError
    when: A value of the first sample is `None`.
    call: td.set("task", tensordict.NonTensorStack(None, "lift")).to_mds(out="out")
    control: td.set("task", tensordict.NonTensorStack("push", "lift")).to_mds(out="out")
  taken:
    type: FileExistsError
    when: The folder holds files.
    call: td.to_mds(out="out"), td.to_mds(out="out")
    control: td.to_mds(out="out"), td.to_mds(out="other")
  misfit:
    type: ValueError
    when: A later sample does not fit the columns. Nothing is written, and an older dataset stays.
    profile: hardened
    call: td.to_mds(out="out"), td.set("task", tensordict.NonTensorStack("push", 3)).to_mds(out="out", exist_ok=True)
    control: td.to_mds(out="out"), td.set("task", tensordict.NonTensorStack("push", "3")).to_mds(out="out", exist_ok=True)
    mentions: [task]
    after: |
      >>> [sorted(sample) for sample in samples()]
      [['obs', 'step'], ['obs', 'step']]
  no-library:
    type: ImportError
    when: mosaicml-streaming is not installed.
    uses: [table-files]
    call: |
      with without("streaming"):
          td.to_mds(out="out")
    control: td.to_mds(out="out")
    mentions: [mosaicml-streaming]
warns:
  finishes:
    type: FutureWarning
    when: A batch goes to a given writer without `finish_writer`. The writer is finished.
    call: 'td.to_mds(out="out", writer=MDSWriter(out="out", columns={"step": "int"}))'
    control: 'td.to_mds(out="out", writer=MDSWriter(out="out", columns={"step": "int"}), finish_writer=True)'
    after: |
      >>> len(samples())
      2
unsampled: Only the streaming library can read what it writes.
examples:
  dataset:
    text: Write steps, and read one back.
    code: |
      >>> import torch
      >>> from streaming import LocalDataset
      >>> from tensordict import TensorDict
      >>> td = TensorDict(step=torch.arange(3), arm={"pos": torch.eye(3)}, batch_size=[3])
      >>> td.flatten_keys().to_mds(out="steps")
      >>> TensorDict(LocalDataset("steps")[1]).unflatten_keys()["arm", "pos"]
      tensor([0., 1., 0.])
