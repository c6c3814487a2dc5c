family: table-readers
defaults: {pandas: "no", csv: "no", json: "no", parquet: "no", timed: "no", needy: "no", file: "yes", whole: "yes", rows: hardened, fallback: "", narrowed: "",
  arg: path, takes: str | Path, what: The file., tail: ", **kwargs", library: pandas, sample_call: "tensordict.from_pandas(table(td).to_pandas(separator=\"|\"), separator=\"|\")", sample_values: "moved", sample_call2: "TensorDict.from_pandas(table(td).to_pandas(separator=\"|\"), separator=\"|\")", sample_values2: "moved"}
members:
  - {format: pandas, pandas: "yes", timed: "yes", file: "no", arg: dataframe, takes: pandas.DataFrame, what: The table., tail: "", chapter: from_arrow,
     does: Build a tensordict with one entry for each column of a pandas DataFrame., store: frame, shown: 'frame.index = ["first", "second"]', given: frame}
  - {format: csv, csv: "yes", needy: "yes", chapter: csv, does: Read a CSV file into a tensordict with one entry for each column.,
     store: 'saved(frame.to_csv(index=False))', narrowed: 'Path(source), nrows=1', fallback: pyarrow reads the file and takes the options,
     shown: 'frame.to_csv("steps.csv", index=False)', given: '"steps.csv"', sample_call: "table(td).to_csv(path, separator=\".\")\ntensordict.from_csv(path, separator=\".\")", sample_values: "computed", sample_call2: "table(td).to_csv(path, separator=\".\")\ntensordict.from_csv(path, separator=\".\")", sample_values2: "computed"}
  - {format: json, json: "yes", tail: ", lines=False, **kwargs", chapter: json, does: Read a JSON file of records into a tensordict with one entry for each field.,
     store: 'saved(frame.to_json(orient="records"))', narrowed: 'Path(saved(''{"step": 1}\n{"step": 2}'')), lines=True, nrows=1',
     fallback: the `json` module reads the file, shown: 'frame.to_json("steps.json", orient="records")', given: '"steps.json"', sample_call: "table(td).to_json(path, separator=\"|\")\ntensordict.from_json(path, separator=\"|\")", sample_values: "computed", sample_call2: "table(td).to_json(path, separator=\"|\")\ntensordict.from_json(path, separator=\"|\")", sample_values2: "computed"}
  - {format: parquet, parquet: "yes", timed: "yes", needy: "yes", whole: "no", rows: standard, library: pyarrow, tail: ", columns=None, **kwargs", chapter: from_arrow,
     does: Read a Parquet file into a tensordict with one entry for each column., store: 'saved(frame.to_parquet(index=False))',
     narrowed: 'Path(source), filters=[("step", "<", 2)]', shown: 'frame.to_parquet("steps.parquet")', given: '"steps.parquet"', sample_call: "table(td).to_parquet(path, separator=\"|\")\ntensordict.from_parquet(path, separator=\"|\")", sample_call2: "table(td).to_parquet(path, separator=\"|\")\ntensordict.from_parquet(path, separator=\"|\")"}
entries:
  - name: from_$format
    type: function
    summary: $does
    signature: &signature ($arg, *, auto_batch_size=False, batch_dims=None, device=None, batch_size=None, separator=None, dtype=None$tail)
    params: &params
      $arg: {type: $takes, text: $what}
      auto_batch_size: {type: bool, text: Whether to take the longest batch size that all entries allow.}
      batch_dims:
        type: int | None
        text: The most batch dimensions that `auto_batch_size` takes.
      device: {type: DeviceType | None, text: The device of the result.}
      batch_size: {type: "Sequence[int] | None", text: The batch size of the result. By default it is the number of rows.}
      separator: {type: str | None, text: Where to split a column's name into a nested key.}
      dtype: {type: torch.dtype | None, text: The dtype for columns of numbers and booleans.}
      lines: {if: $json, type: bool, text: Whether each line holds one record.}
      columns: {if: $parquet, type: "list[str] | None", text: The only columns to read.}
      kwargs: {if: $file, type: Any, text: Options for the $library reader of this format.}
    returns: &returns {type: TensorDictBase, text: The table.}
    see: [TensorDictBase.to_$format, $chapter]
    needs: &needs [pandas, $library, cpu]
    uses: &uses [table-files]
    given: |
      import pandas as pd

      def table(columns):
          frame = pd.DataFrame(columns)
          return $store

      from_$format = tensordict.from_$format
      source = table({"step": [1, 2], "arm.angle": [0.5, 1.5], "done": [False, True]})
    clauses:
      columns: &columns
        text: Each column of numbers or booleans becomes a tensor of its own dtype, under the column's name.
        check: |
          >>> tree(from_$format(source))
          {'arm.angle': tensor([0.5000, 1.5000], dtype=torch.float64), 'done': tensor([False, True]), 'step': tensor([1, 2])}
      metadata: &metadata
        text: The result is an unlocked `TensorDict` with one unnamed batch dimension, the rows, and no device.
        check: |
          >>> td = from_$format(source)
          >>> type(td) is TensorDict, td.is_locked, batch(td), td.names, td.device
          (True, False, [2], [None], None)
      text-whole: &text-whole
        if: $whole
        text: A column of text or objects becomes non-tensor data, which gives the values of all rows when it is read.
        check: |
          >>> td = from_$format(table({"task": ["push", "lift"]}))
          >>> tensordict.is_non_tensor(td.get("task")), list(td["task"])
          (True, ['push', 'lift'])
      text-rows: &text-rows
        text: A column of text or objects is a `NonTensorStack`, with one value in each row. It follows its rows under indexing and shuffling.
        profile: $rows
        check: |
          >>> td = from_$format(table({"step": [0, 1, 2], "arm.task": ["push", "lift", "drop"]}), separator=".")
          >>> type(td.get(("arm", "task"))).__name__, td[1]["arm", "task"], list(td[1:]["arm", "task"])
          ('NonTensorStack', 'lift', ['lift', 'drop'])
          >>> list(td[tensor([2, 0, 1])]["arm", "task"]), list(td[td["step"] != 1]["arm", "task"])
          (['drop', 'push', 'lift'], ['push', 'drop'])
      missing:
        text: A missing number is NaN, and makes its column floating-point.
        check: |
          >>> from_$format(table({"step": pd.array([1, None]), "id": [1, 2]}))["step"]
          tensor([1., nan], dtype=torch.float64)
      missing-large:
        text: Integers that a float would round stay exact, as objects, if their column has a gap.
        profile: hardened
        check: |
          >>> cells(from_$format(table({"seed": pd.array([2**60 + 1, None]), "id": [1, 2]})))["seed"]
          [1152921504606846977, None]
      separator: &separator
        text: With `separator`, each name is split into a nested key.
        check: |
          >>> td = from_$format(source, separator=".")
          >>> plain(td["arm"]), batch(td["arm"])
          ({'angle': [0.5, 1.5]}, [2])
      dtype: &dtype
        text: With `dtype`, numbers and booleans are cast, and text is not.
        check: |
          >>> td = from_$format(table({"step": [1], "done": [True], "task": ["push"]}), dtype=torch.float16)
          >>> td["step"].dtype, td["done"].dtype, cells(td)["task"]
          (torch.float16, torch.float16, ['push'])
      batch-size: &batch-size
        text: "`batch_size` replaces the number of rows. So does `auto_batch_size`, up to `batch_dims` dimensions."
        check: |
          >>> batch(from_$format(source, batch_size=[])), batch(from_$format(source, auto_batch_size=True))
          ([], [2])
          >>> batch(from_$format(source, auto_batch_size=True, batch_dims=0))
          []
      dims-ignored: &dims-ignored
        text: Without `auto_batch_size`, a `batch_dims` that would change the result is followed, or gives a `FutureWarning`.
        check: |
          >>> import warnings
          >>> with warnings.catch_warnings(record=True, action="always", category=FutureWarning) as seen:
          ...     td = from_$format(source, batch_dims=0)
          >>> batch(td) == [] or FutureWarning in [warning.category for warning in seen]
          True
      dims-alone: &dims-alone
        text: "`batch_dims` turns `auto_batch_size` on."
        profile: hardened
        check: |
          >>> batch(from_$format(source, batch_dims=0))
          []
      device: &device
        text: With `device`, the result and its tensors are on that device.
        check: |
          >>> td = from_$format(source, device="meta")
          >>> td.device, td["step"].device
          (device(type='meta'), device(type='meta'))
      copied:
        if: $pandas
        text: The tensors are copies, and the DataFrame's index is left out.
        check: |
          >>> frame = pd.DataFrame({"step": [1, 2]}, index=[7, 8])
          >>> plain(from_$format(frame).zero_()), frame["step"].tolist()
          ({'step': [0, 0]}, [1, 2])
      labels:
        if: $pandas
        text: A label that is no string becomes one.
        check: |
          >>> plain(from_$format(pd.DataFrame([[5, 6]])))
          {'0': [5], '1': [6]}
      categories:
        if: $pandas
        text: A categorical column becomes its codes, with -1 for a missing value.
        check: |
          >>> from_$format(table({"task": pd.Categorical(["push", "lift", None])}))["task"].tolist()
          [1, 0, -1]
      times:
        if: $timed
        text: A column of times becomes int64 nanoseconds since 1970, whatever `dtype` says.
        check: |
          >>> from_$format(table({"at": np.array([1, 2], "datetime64[s]")}), dtype=torch.float32)["at"]
          tensor([1000000000, 2000000000])
      time-zones:
        if: $timed
        text: Times with a zone count from 1970 in UTC.
        check: |
          >>> from_$format(table({"at": pd.to_datetime(["1970-01-01T01:00:01+01:00"])}))["at"]
          tensor([1000000000])
      lists:
        if: $parquet
        text: Lists of numbers become one tensor if they have one length, and otherwise a tensor in each row.
        check: |
          >>> td = from_$format(table({"pos": [[1, 2], [3, 4]], "ids": [[5], [6, 7]]}))
          >>> td["pos"].tolist(), td[1]["ids"]
          ([[1, 2], [3, 4]], tensor([6, 7]))
      lines: &lines
        if: $json
        text: With `lines=True` the file is JSON Lines.
        check: |
          >>> plain(from_$format(saved('{"step": 1}\n{"step": 2}\n'), lines=True))
          {'step': [1, 2]}
      only-columns: &only-columns
        if: $parquet
        text: With `columns`, the others are not read.
        check: |
          >>> plain(from_$format(source, columns=["step"]))
          {'step': [1, 2]}
      options: &options
        if: $file
        text: Other keywords mean what they do to the $library reader, and the path may be a `Path`.
        check: |
          >>> from_$format($narrowed)["step"]
          tensor([1])
      without-pandas:
        if: $fallback
        text: Without pandas, $fallback.
        untestable: It needs a process in which pandas was never importable.
      key-order:
        text: The keys come in the order of the columns.
        profile: hardened
        check: |
          >>> list(from_$format(table({"step": [1], "angle": [2], "done": [3]})).keys())
          ['step', 'angle', 'done']
    raises: &raises
      both-sizes:
        type: TypeError
        when: Both `batch_size` and `auto_batch_size` are given.
        call: from_$format(source, batch_size=[2], auto_batch_size=True)
        control: from_$format(source, batch_size=[2])
      wrong-size:
        type: RuntimeError
        when: The columns do not fit `batch_size`.
        call: from_$format(source, batch_size=[3])
        control: from_$format(source, batch_size=[2])
      prefix:
        type: ValueError
        when: With `separator`, a name leads through an earlier column.
        call: 'from_$format(table({"arm": [1], "arm.angle": [2]}), separator=".")'
        control: 'from_$format(table({"arm": [1], "arm.angle": [2]}))'
      prefix-later:
        type: ValueError
        when: With `separator`, a name leads through a later column.
        profile: hardened
        call: 'from_$format(table({"arm.angle": [2], "arm": [1]}), separator=".")'
        control: 'from_$format(table({"arm.angle": [2], "arm": [1]}))'
        mentions: [arm]
      missing-integer:
        type: ValueError
        when: A number is missing, and `dtype` has no NaN.
        profile: hardened
        call: 'from_$format(table({"reward": [1.5, None], "id": [1, 2]}), dtype=torch.int64)'
        control: 'from_$format(table({"reward": [1.5, None], "id": [1, 2]}), dtype=torch.float32)'
        mentions: [reward]
      far-time:
        if: $timed
        type: ValueError
        when: A time does not fit in int64 nanoseconds.
        profile: hardened
        call: 'from_$format(table({"due": np.array(["9999-12-31"], "datetime64[s]")}))'
        control: 'from_$format(table({"due": np.array(["2199-12-31"], "datetime64[s]")}))'
        mentions: [due]
      repeated:
        if: $pandas
        type: ValueError
        when: Two columns have one name.
        profile: hardened
        call: from_$format(pd.DataFrame([[1, 2]], columns=["step", "step"]))
        control: from_$format(pd.DataFrame([[1, 2]], columns=["step", "stop"]))
        mentions: [step]
      no-file:
        if: $file
        type: FileNotFoundError
        when: There is no such file.
        call: from_$format("absent.$format")
        control: from_$format(source)
        mentions: [absent.$format]
      cut-short:
        if: $file
        type: ValueError
        when: The file ends in the middle of a row.
        profile: hardened
        call: from_$format(saved(Path(source).read_bytes()[:-7], "episodes"))
        control: from_$format(saved(Path(source).read_bytes(), "episodes"))
        mentions: [episodes]
      no-library:
        if: $needy
        type: ImportError
        when: Neither pandas nor pyarrow is installed.
        profile: hardened
        call: |
          with without("pandas", "pyarrow", "fastparquet"):
              from_$format(source)
        control: from_$format(source)
        mentions: [$library]
    samples:
      round-trip:
        call: $sample_call
        effect: reads
        light: yes
        needs: [eager, free-keys, free-inner-keys]
        ignores: [names, device, lock, class]
        values: $sample_values
    examples:
      episodes:
        text: Logged steps as nested float32 tensors.
        code: |
          >>> import pandas as pd
          >>> import torch
          >>> import tensordict
          >>> frame = pd.DataFrame({"obs.x": [0.5, 1.5], "obs.y": [2.5, 3.5], "reward": [0, 1]})
          >>> $shown
          >>> td = tensordict.from_$format($given, separator=".", dtype=torch.float32)
          >>> td[td["reward"] > 0]["obs", "y"]
          tensor([3.5000])
  - name: TensorDictBase.from_$format
    type: method
    summary: $does
    description: The class method form of [[from_$format]], whose page says what becomes of each kind of column.
    signature: *signature
    params: *params
    returns: *returns
    see: [from_$format, TensorDictBase.to_$format]
    needs: *needs
    uses: *uses
    given: |
      import pandas as pd

      def table(columns):
          frame = pd.DataFrame(columns)
          return $store

      from_$format = TensorDict.from_$format
      source = table({"step": [1, 2], "arm.angle": [0.5, 1.5], "done": [False, True]})
    clauses:
      columns: *columns
      metadata: *metadata
      class:
        text: Called on a tensorclass, it gives an instance of that class.
        check: |
          >>> class Step(tensordict.TensorClass):
          ...     reward: torch.Tensor
          >>> step = Step.from_$format(table({"reward": [3, 4]}))
          >>> type(step) is Step, step.reward
          (True, tensor([3, 4]))
      base-class:
        text: Called on `TensorDictBase`, it gives a `TensorDict`.
        check: |
          >>> type(tensordict.TensorDictBase.from_$format(source)) is TensorDict
          True
      text-whole: *text-whole
      text-rows: *text-rows
      separator: *separator
      dtype: *dtype
      batch-size: *batch-size
      dims-ignored: *dims-ignored
      dims-alone: *dims-alone
      device: *device
      lines: *lines
      only-columns: *only-columns
      options: *options
      key-order:
        text: The keys come in the order of the columns.
        profile: hardened
        check: |
          >>> list(from_$format(table({"step": [1], "angle": [2], "done": [3]})).keys())
          ['step', 'angle', 'done']
    raises: *raises
    samples:
      round-trip:
        call: $sample_call2
        effect: reads
        light: yes
        needs: [eager, free-keys, free-inner-keys]
        ignores: [names, device, lock, class]
        values: $sample_values2
    examples:
      typed:
        text: Read straight into a tensorclass.
        code: |
          >>> import pandas as pd
          >>> import torch
          >>> from tensordict import TensorClass
          >>> class Step(TensorClass):
          ...     action: torch.Tensor
          ...     done: torch.Tensor
          >>> frame = pd.DataFrame({"action": [3, 1], "done": [False, True]})
          >>> $shown
          >>> steps = Step.from_$format($given)
          >>> steps[steps.done].action
          tensor([1])
