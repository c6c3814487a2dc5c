family: table-writers
defaults: {pandas: "no", csv: "no", json: "no", parquet: "no", text: "no", file: "yes", library: pandas, returns: None, result: Nothing.,
  signature: "(path, *, separator=None, **kwargs)", typed: "no", fallback: "no", needy: No pandas, lines: "", appended: "", refusal: ValueError, unwritable: object(), target: '"out"', sample_if: "no", sample_if2: "yes", sample_call: "table(td).to_csv(path, separator=\".\")\ntensordict.from_csv(path, separator=\".\")", sample_values: "computed"}
members:
  - {format: pandas, pandas: "yes", file: "no", signature: "(*, separator=None)", returns: pandas.DataFrame, result: The table.,
     does: Return a pandas DataFrame with one column for each leaf., written: td.to_pandas(separator=separator),
     typed: "yes", target: "", shown: 'td.to_pandas(separator=".")', sample_if: "yes", sample_if2: "no"}
  - {format: csv, csv: "yes", text: "yes", does: Write a CSV file with one column for each leaf.,
     written: 'td.to_csv("out", separator=separator, **options) or pd.read_csv("out")', appended: header=False, unwritable: '"\ud800"',
     shown: 'td.to_csv("log.csv", separator="."); pd.read_csv("log.csv")'}
  - {format: json, json: "yes", text: "yes", signature: "(path, *, separator=None, lines=False, **kwargs)", does: Write a JSON file with one record for each row.,
     written: 'td.to_json("out", separator=separator, **options) or pd.DataFrame(json.loads(Path("out").read_text()))', fallback: "yes", needy: "no", refusal: TypeError,
     lines: lines=True, appended: lines=True, shown: 'td.to_json("log.json", separator="."); pd.read_json("log.json")', sample_call: "table(td).to_json(path, separator=\"|\")\ntensordict.from_json(path, separator=\"|\")"}
  - {format: parquet, parquet: "yes", library: pyarrow, does: Write a Parquet file with one column for each leaf.,
     written: 'td.to_parquet("out", separator=separator, **options) or pd.read_parquet("out")', typed: "yes", fallback: "yes", needy: Neither pandas nor pyarrow,
     shown: 'td.to_parquet("log.parquet", separator="."); pd.read_parquet("log.parquet")', sample_call: "table(td).to_parquet(path, separator=\"|\")\ntensordict.from_parquet(path, separator=\"|\")", sample_values: "moved"}
entries:
  - name: TensorDictBase.to_$format
    summary: $does
    signature: $signature
    params:
      path: {if: $file, type: str | Path, text: The file.}
      separator: {type: str | None, text: What joins the parts of a nested key in a column's name.}
      lines: {if: $json, type: bool, text: Whether to write one record on each line.}
      kwargs: {if: $file, type: Any, text: Options for the $library writer of this format.}
    returns: {type: $returns, text: $result}
    see: [from_$format, to_arrow]
    needs: [pandas, $library]
    uses: [table-files]
    given: |
      import pandas as pd

      def written(td, separator=None, **options):
          return $written

      td = make({"step": tensor([1, 2]), "reward": tensor([0.5, 1.5]), "done": tensor([False, True])}, [2])
    clauses:
      columns:
        text: Each leaf becomes a column, with one row for each batch element. There is no column for an index.
        check: |
          >>> sorted(written(td).to_dict("list").items())
          [('done', [False, True]), ('reward', [0.5, 1.5]), ('step', [1, 2])]
      separator:
        text: A nested key is joined by `separator`.
        check: |
          >>> written(make({"arm": {"hand": {"grip": tensor([3, 4])}}}, [2]), separator="/").to_dict("list")
          {'arm/hand/grip': [3, 4]}
      non-tensor:
        text: Non-tensor data gives each row its value.
        given: &plain |
          import pandas as pd

          def written(td, separator=None, **options):
              return $written

          @tensordict.tensorclass
          class Point:
              x: torch.Tensor

          td = dense({"step": tensor([1, 2]), "reward": tensor([0.5, 1.5])}, [2])
        check: |
          >>> written(dense({"robot": "arm", "task": tensordict.NonTensorStack("push", "lift")}, [2])).to_dict("list")
          {'robot': ['arm', 'arm'], 'task': ['push', 'lift']}
      whole-column:
        text: A column of text that [[from_pandas]] or a reader has made goes back to one value in each row, in the order that the rows now have.
        profile: hardened
        given: *plain
        check: |
          >>> td = tensordict.from_pandas(pd.DataFrame({"arm.task": ["push", "lift"]}), separator=".", auto_batch_size=True)
          >>> written(td.set("score", tensor([3, 4]))[[1, 0]], separator=".").to_dict("list")
          {'arm.task': ['lift', 'push'], 'score': [4, 3]}
      tensorclass:
        text: With `separator`, a nested tensorclass gives a column for each leaf.
        given: *plain
        check: |
          >>> written(dense({"goal": Point(x=tensor([3, 4]), batch_size=[2])}, [2]), separator=".").to_dict("list")
          {'goal.x': [3, 4]}
      tensorclass-rows:
        if: $pandas
        text: Without `separator`, or if it has no leaf or a leaf of several dimensions, a nested tensorclass gives one column of instances.
        given: *plain
        check: |
          >>> def second(x, **options):
          ...     return dense({"goal": Point(x=x, batch_size=[2])}, [2]).to_pandas(**options)["goal"][1]
          >>> second(count(2)).x, second(count(2, 2), separator=".").x, type(second(None, separator=".")) is Point
          (tensor(1.), tensor([2., 3.]), True)
      subclass-rows:
        if: $pandas
        text: That also holds for a subclass of `TensorClass`.
        given: *plain
        check: |
          >>> class Goal(tensordict.TensorClass):
          ...     x: torch.Tensor
          >>> dense({"goal": Goal(x=count(2), batch_size=[2])}, [2]).to_pandas()["goal"][1].x
          tensor(1.)
      gradients:
        text: A tensor that needs a gradient gives its values.
        given: *plain
        check: |
          >>> written(dense({"loss": tensor([0.5], requires_grad=True)}, [1])).to_dict("list")
          {'loss': [0.5]}
      bfloat16:
        text: A bfloat16 tensor is widened to float32.
        profile: hardened
        given: *plain
        check: |
          >>> written(td.select("reward").to(torch.bfloat16)).to_dict("list")
          {'reward': [0.5, 1.5]}
      dtypes:
        if: $typed
        text: Each column has its tensor's dtype.
        check: |
          >>> frame = written(make({"level": ones(2, dtype=torch.uint8), "cost": ones(2)}, [2]))
          >>> frame["level"].dtype, frame["cost"].dtype
          (dtype('uint8'), dtype('float32'))
      copied:
        if: $pandas
        text: The columns are copies.
        given: *plain
        check: |
          >>> frame = td.to_pandas()
          >>> td.zero_() is td, frame["step"].tolist()
          (True, [1, 2])
      csv-text:
        if: $csv
        text: The file has a header line and commas, unless the options say otherwise.
        given: *plain
        check: |
          >>> td.to_csv(Path("a.csv")), td.to_csv("b.csv", sep=";", header=False)
          (None, None)
          >>> Path("a.csv").read_text(), Path("b.csv").read_text()
          ('step,reward\n1,0.5\n2,1.5\n', '1;0.5\n2;1.5\n')
      json-text:
        if: $json
        text: The file is an array of objects, or with `lines=True` one object on each line. NaN is `null`.
        given: *plain
        check: |
          >>> td["reward"][0] = torch.nan
          >>> td.to_json(Path("a.json")), td.to_json("b.json", lines=True)
          (None, None)
          >>> Path("a.json").read_text(), Path("b.json").read_text()
          ('[{"step":1,"reward":null},{"step":2,"reward":1.5}]', '{"step":1,"reward":null}\n{"step":2,"reward":1.5}\n')
      json-options:
        if: $json
        text: "`orient`, `double_precision`, `indent`, `force_ascii`, `default_handler`, `mode` and `compression` mean what they do to `DataFrame.to_json`."
        given: *plain
        check: |
          >>> written(dense({"third": tensor([1 / 3])}, [1]), double_precision=1)["third"].tolist()
          [0.3]
          >>> td.to_json("a.json", indent=2)
          >>> Path("a.json").read_text().count("\n")
          9
      json-layouts:
        if: $json
        text: Each `orient` has the layout that pandas gives it and keeps every digit, and [[from_json]] reads it back.
        profile: hardened
        given: *plain
        check: |
          >>> small = dense({"rate": tensor([1.2345678e-12, 0.1 + 0.2], dtype=torch.float64)}, [2])
          >>> for orient in ("records", "index", "columns", "split"):
          ...     _ = td.to_json("a.json", orient=orient), small.to_json("b.json", orient=orient)
          ...     assert Path("a.json").read_text() == td.to_pandas().to_json(orient=orient)
          ...     assert cells(tensordict.from_json("b.json", orient=orient)) == cells(small)
      parquet-options:
        if: $parquet
        text: Other keywords go to `pyarrow.parquet.write_table`.
        given: *plain
        check: |
          >>> import pyarrow.parquet as pq
          >>> td.to_parquet(Path("a.parquet"), row_group_size=1)
          >>> pq.ParquetFile("a.parquet").num_row_groups
          2
      appends:
        if: $text
        text: With `mode="a"` the rows are added to the file.
        given: *plain
        check: |
          >>> td.to_$format("log", $lines), td.to_$format("log", mode="a", $appended)
          (None, None)
          >>> tensordict.from_$format("log", $lines)["step"]
          tensor([1, 2, 1, 2])
      compressed:
        if: $text
        text: A name that ends in `.gz` or `.zip` gives a compressed file, which the reader opens.
        given: *plain
        check: |
          >>> import gzip, zipfile
          >>> td.to_$format("steps.$format.gz"), td.to_$format("steps.$format.zip")
          (None, None)
          >>> b"reward" in gzip.decompress(Path("steps.$format.gz").read_bytes()), zipfile.ZipFile("steps.$format.zip").namelist()
          (True, ['steps.$format'])
          >>> tensordict.from_$format("steps.$format.gz")["step"], tensordict.from_$format("steps.$format.zip")["step"]
          (tensor([1, 2]), tensor([1, 2]))
      replaces:
        if: $file
        text: An older file is replaced in one step, so whoever has it open goes on reading it whole.
        profile: hardened
        given: *plain
        check: |
          >>> with open(saved("older", "steps"), "rb") as older:
          ...     td.to_$format("steps"), older.read()
          (None, b'older')
          >>> tensordict.from_$format("steps")["step"], os.listdir()
          (tensor([1, 2]), ['steps'])
      exact:
        if: $file
        text: Numbers and text come back from [[from_$format]] exactly, however small, large or awkward.
        profile: hardened
        given: *plain
        check: |
          >>> rates = [1e-12, 0.1 + 0.2, 5e-324, 1.7e308, -torch.inf, 2.0]
          >>> words = ["NA", "None", 'say "NaN"', "a,b;c", "two\r\nlines", "é\u2028"]
          >>> td = dense({"rate": tensor(rates, dtype=torch.float64), "seed": 2**62 + arange(6), "word": tensordict.NonTensorStack(*words)}, [6])
          >>> td.to_$format("steps")
          >>> cells(tensordict.from_$format("steps")) == {"rate": rates, "seed": td["seed"].tolist(), "word": words}
          True
      missing-row:
        if: $file
        text: A row in which every value is NaN comes back.
        given: *plain
        check: |
          >>> gap = tensor([0.5, torch.nan, 1.5], dtype=torch.float64)
          >>> for columns in ({"a": gap}, {"a": gap, "b": gap}):
          ...     dense(columns, [3]).to_$format("steps")
          ...     assert_same(tensordict.from_$format("steps"), columns)
      without-pandas:
        if: $fallback
        text: It also works without pandas.
        untestable: It needs a process in which pandas was never importable.
    raises:
      nested:
        type: ValueError
        when: There is a nested tensordict, and no `separator`.
        call: 'written(make({"arm": {"angle": ones(2)}}, [2]))'
        control: 'written(make({"arm": {"angle": ones(2)}}, [2]), separator=".")'
        mentions: [arm]
      dimensions:
        type: ValueError
        when: A tensor has more than one dimension.
        call: 'written(make({"pixels": ones(2, 1)}, [2]))'
        control: 'written(make({"pixels": ones(2)}, [2]))'
        mentions: [pixels]
      collision:
        type: ValueError
        when: Two keys join to one name.
        profile: hardened
        given: *plain
        call: 'written(dense({"arm.x": ones(2), "arm": {"x": zeros(2)}}, [2]), separator=".")'
        control: 'written(dense({"arm.x": ones(2), "arm": {"x": zeros(2)}}, [2]), separator="/")'
        mentions: [arm.x]
      uneven:
        type: ValueError
        when: Only some members of a lazy stack have a key.
        profile: hardened
        given: *plain
        call: written(tensordict.lazy_stack([td[0], td[1].exclude("reward")]))
        control: written(tensordict.lazy_stack([td[0], td[1]]))
        mentions: [reward]
      array-cells:
        if: $csv
        type: ValueError
        when: Non-tensor data holds an array for each row.
        profile: hardened
        given: *plain
        call: 'written(td.set_non_tensor("task", np.array(["push", "lift"])))'
        control: 'written(tensordict.from_pandas(pd.DataFrame({"task": ["push", "lift"]})))'
        mentions: [task]
      unwritable:
        if: $file
        type: $refusal
        when: The format cannot hold a value. An older file stays as it was, and no other is left.
        profile: hardened
        given: |
          td = dense({"owner": tensordict.NonTensorStack("arm", "leg")}, [2])
          saved("older", "steps")
        call: td.set("owner", tensordict.NonTensorStack("arm", $unwritable)).to_$format("steps")
        control: td.to_$format("steps")
        after: |
          >>> Path("steps").read_text(), os.listdir()
          ('older', ['steps'])
      no-library:
        if: $needy
        type: ImportError
        when: $needy is installed.
        profile: hardened
        given: *plain
        call: |
          with without("pandas", "pyarrow", "fastparquet"):
              td.to_$format($target)
        control: written(td)
        mentions: [$library]
    samples:
      columns:
        if: $sample_if
        call: '{name: column.to_numpy() for name, column in table(td).to_pandas(separator="|").items()}'
        effect: reads
        light: yes
        needs: [eager, free-keys, free-inner-keys]
        ignores: [names, device, lock, class]
      round-trip:
        if: $sample_if2
        call: $sample_call
        effect: reads
        values: $sample_values
        light: yes
        needs: [eager, free-keys, free-inner-keys]
        ignores: [names, device, lock, class]
    examples:
      log:
        text: One row for each step.
        code: |
          >>> import pandas as pd
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(step=torch.arange(2), loss={"actor": torch.tensor([0.5, 0.25])}, batch_size=[2])
          >>> $shown
             step  loss.actor
          0     0        0.50
          1     1        0.25
