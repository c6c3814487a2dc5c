name: csv
type: chapter
title: CSV files
summary: How `from_csv` reads files as people and spreadsheets save them.
description: pandas parses the file, and nothing about its form is guessed. Where pandas would misread it, the error names the cause and the argument to pass. A file that is cut off at the end of a row, or inside its last field, cannot be told from a whole one.
see: [from_csv, TensorDictBase.to_csv, json]
needs: [pandas]
uses: [table-files]
profile: hardened
given: |
  clean = "step,reward,task\n1,0.5,push\n2,-1.25,löse\n"

  def read(content, **options):
      return cells(tensordict.from_csv(saved(content, "steps.csv"), **options))

  def same(content, **options):
      return read(content, **options) == {"reward": [0.5, -1.25], "step": [1, 2], "task": ["push", "löse"]}

  def asks(content, **options):
      """Whether the file is refused with a message that names these options, and is clean with them."""
      try:
          read(content)
      except ValueError as error:
          return all(f"{name}=" in str(error) for name in options) and same(content, **options)
clauses:
  marks:
    text: The text is UTF-8, with or without a byte-order mark. Any other needs `encoding`.
    check: |
      >>> same(clean), same(clean.encode("utf-8-sig")), asks(clean.encode("utf-16"), encoding="utf-16")
      (True, True, True)
  line-ends:
    text: Lines end in LF, CRLF or CR, and the last may have no end.
    check: |
      >>> same(clean.replace("\n", "\r\n")), same(clean.replace("\n", "\r")), same(clean.strip())
      (True, True, True)
  delimiters:
    text: The delimiter is a comma. A header with a semicolon, a tab or a bar outside quotes needs `sep`, and one with spaces needs `skipinitialspace`.
    check: |
      >>> [asks(clean.replace(",", delimiter), sep=delimiter) for delimiter in ";\t|"]
      [True, True, True]
      >>> asks(clean.replace(",", ", "), skipinitialspace=True), read('"a;b",c\n1,2\n')
      (True, {'a;b': [1], 'c': [2]})
  one-column:
    text: A delimiter that the header lacks is part of the text.
    check: |
      >>> read("note\nstop; wait\ngo; run\n")
      {'note': ['stop; wait', 'go; run']}
  decimal-commas:
    text: Decimal commas need `decimal`, and marks between thousands need `thousands`. One column never changes how another is read.
    check: |
      >>> asks(clean.replace(",", ";").replace(".", ","), sep=";", decimal=",")
      True
      >>> read("steps;cost\n1.400;1.234,5\n2;3,25\n", sep=";", decimal=",", thousands=".")
      {'cost': [1234.5, 3.25], 'steps': [1400, 2]}
      >>> read("labels\tscore\n1,2\t1.250\n", sep="\t")
      {'labels': ['1,2'], 'score': [1.25]}
  titles:
    text: A title above the header needs `skiprows`. No line is taken for one.
    check: |
      >>> asks("Results\n" + clean, skiprows=1), asks("Results,,\nRun,7,\n,,\n" + clean, skiprows=3)
      (True, True)
      >>> read("name,city,\nAda,Paris,\nBo,Oslo,\n"), read("name,city,\nAda,Paris\n")
      ({'city': ['Paris', 'Oslo'], 'name': ['Ada', 'Bo']}, {'city': ['Paris'], 'name': ['Ada']})
  blank-rows:
    text: Blank lines are skipped. Rows of empty fields need `skip_blank_lines`.
    check: |
      >>> same("\n" + clean.replace("push\n", "push\n\n  \n") + "\n"), asks(clean + ",,\n,,\n", skip_blank_lines=True)
      (True, True)
  blanks-beside-gaps:
    text: A line of spaces and tabs is blank too, whether or not values are missing elsewhere.
    check: |
      >>> read("a,b\n1,\n \t\n2,3\n"), read("a,b,\n1,,\n \t\n2,3,\n")
      ({'a': [1, 2], 'b': [nan, 3.0]}, {'a': [1, 2], 'b': [nan, 3.0]})
  long-cells:
    text: A cell may have any length, and reading changes no setting of the `csv` module.
    check: |
      >>> import csv
      >>> before = csv.field_size_limit()
      >>> len(read('note,size\n"' + "a,\n" * 50000 + '",\n')["note"][0]), csv.field_size_limit() == before
      (150000, True)
  trailing-delimiters:
    text: Empty columns after the last name are dropped. If only the rows have them, they need `index_col=False`.
    check: |
      >>> same(clean.replace("\n", ",,\n")), asks(clean.replace("push", "push,").replace("löse", "löse,"), index_col=False)
      (True, True)
  missing-words:
    text: Among numbers, an empty field and words such as `NA` are missing values. In a column of text only an empty field and `nan` are.
    check: |
      >>> read("land,size\nNA,NA\n,\t2\nFR,\n")
      {'land': ['NA', nan, 'FR'], 'size': [nan, 2.0, nan]}
  explicit:
    text: An option always wins over what the file suggests. With `header` or `names`, the header and short rows are taken as pandas takes them.
    check: |
      >>> read("a;b\n1;2\n", sep=","), read("a;b\n1,250;2\n", sep=";", thousands=","), read("a;b\n1,250;2\n", sep=";", decimal=",")
      ({'a;b': ['1;2']}, {'a': [1250], 'b': [2]}, {'a': [1.25], 'b': [2]})
      >>> read("1,2\n", header=None), read("a,b\n1\n", header=0), read("zip\n01234\n", converters={"zip": str})
      ({'0': [1], '1': [2]}, {'a': [1], 'b': [nan]}, {'zip': ['01234']})
      >>> read("a,b\n1,2\n,\n", skip_blank_lines=False), same(clean.encode("cp1252"), encoding="cp1252")
      ({'a': [1.0, nan], 'b': [2.0, nan]}, True)
raises:
  encoding:
    type: ValueError
    when: The bytes are not text in the encoding.
    call: read(clean.encode("cp1252"))
    control: read(clean.encode("cp1252"), encoding="cp1252")
    mentions: [steps.csv, line 3, encoding]
  zero-bytes:
    type: ValueError
    when: The file holds zero bytes, as one does after a crash.
    call: read(clean + "\0\0\0")
    control: read(clean)
    mentions: [steps.csv, line 4]
  empty:
    type: ValueError
    when: The file has no header.
    call: read("\n")
    control: read("step\n")
    mentions: [steps.csv]
  short-row:
    type: ValueError
    when: A row has fewer fields than the header.
    call: read(clean + "3,0.")
    control: read(clean + "3,0.,")
    mentions: [steps.csv, line 4]
  short-row-beside-quotes:
    type: ValueError
    when: A row is short, and quoted text holds as many delimiters as it lacks.
    call: read('task,step\n"push, pull",1\nwait\n')
    control: read('task,step\n"push, pull",1\nwait,\n')
    mentions: [steps.csv, line 3]
  long-row:
    type: ValueError
    when: A row has more fields than the header.
    call: read("step,reward\n1,0,5\n")
    control: read("step,reward\n1,0,5\n", index_col=0)
    mentions: [steps.csv, line 2]
  open-quote:
    type: ValueError
    when: A quote is never closed.
    call: read(clean.replace("push", '"push'))
    control: read(clean.replace("push", '"push"'))
    mentions: [steps.csv, row 1]
  ambiguous-number:
    type: ValueError
    when: The header has semicolons, so a mark in a number may be the decimal one, and there is no `sep`.
    call: read("step;cost\n1;1,250\n")
    control: read("step;cost\n1;1,250\n", sep=";", decimal=",")
    mentions: [steps.csv, sep=, decimal=]
  leading-zero:
    type: ValueError
    when: An integer starts with a zero, so it may be a code.
    call: read("zip,size\n75001,1\n01234,2\n")
    control: 'read("zip,size\n75001,1\n01234,2\n", converters={"zip": str})'
    mentions: [steps.csv, "01234", converters]
  no-header:
    type: ValueError
    when: The first line starts with a number or has a fraction, so it may be a row. The names 0, 1, 2 and so on pass.
    call: read("1,0.5\n2,1.5\n")
    control: read("1,0.5\n2,1.5\n", header=None), read("0,1\n2,1.5\n"), read("land,2024\nFR,1\n")
    mentions: [steps.csv, header=None]
  repeated-name:
    type: ValueError
    when: Two columns have one name.
    call: read("step,step\n1,2\n")
    control: read("step,step\n1,2\n", header=0, names=["step", "stop"])
    mentions: [steps.csv, "'step'", names=]
  unnamed-values:
    type: ValueError
    when: The last column has values and no name.
    call: read("name,city,\nAda,Paris,7\n")
    control: read("name,city,\nAda,Paris,7\n", header=0)
    mentions: [steps.csv, skiprows=, header=0]
  shifted-row:
    type: ValueError
    when: A row has more fields than the header, also if `usecols` leaves some out.
    call: read(clean + "3,1,5,push\n", usecols=["reward"])
    control: read(clean + "3,1.5,push\n", usecols=["reward"])
    mentions: [steps.csv, line 4]
  lone-gap:
    type: ValueError
    when: A table of one column has a blank line, which may be a missing value.
    call: read("x\n0.5\n\n1.5\n")
    control: read("x\n0.5\n\n1.5\n", skip_blank_lines=False), read("x\n0.5\n1.5\n\n")
    mentions: [steps.csv, line 3, skip_blank_lines]
  ambiguous-row:
    type: ValueError
    when: A row has only empty fields, so it may be blank or hold missing values.
    call: read("x,y\n0.5,1.5\n,\n")
    control: read("x,y\n0.5,1.5\n,\n", skip_blank_lines=True)
    mentions: [steps.csv, line 3, skip_blank_lines]
  second-header:
    type: ValueError
    when: A row has text in every column of numbers, and there are several.
    call: read("time,speed\ns,m/s\n1,2\n3,4\n")
    control: read("time,speed\ns,m/s\n1,2\n3,4\n", skiprows=[1])
    mentions: [steps.csv, row 0, skiprows]
warns:
  minus-sign:
    type: UserWarning
    when: A column stays text because of a typographic minus sign.
    call: read(clean.replace("-", "\u2212"))
    control: read(clean)
    mentions: [reward, converters]
  stray-text:
    type: UserWarning
    when: A column stays text because of a few cells that are no numbers.
    call: read("step,cost\n1,2.5\n2,-\n3,4\n")
    control: read("step,cost\n1,2.5\n2,-\n3,4\n", na_values=["-"])
    mentions: [cost, row 1, na_values]
  units:
    type: UserWarning
    when: A column stays text because its numbers have a currency or percent sign.
    call: read("step,share\n1,25%\n")
    control: 'read("step,share\n1,25%\n", converters={"share": lambda cell: float(cell[:-1])})'
    mentions: [share, converters]
  quoted-numbers:
    type: UserWarning
    when: A column stays text because its numbers hold commas.
    call: read('step,cost\n1,"1,250.5"\n')
    control: read('step,cost\n1,"1,250.5"\n', thousands=",")
    mentions: [cost, thousands]
examples:
  spreadsheet:
    text: A file from a German spreadsheet, with a title and decimal commas.
    code: |
      >>> from pathlib import Path
      >>> from tensordict import from_csv
      >>> _ = Path("lauf.csv").write_text("Messung;\n;\nSchritt;Wert\n1;0,5\n2;1,25\n", encoding="utf-8-sig")
      >>> from_csv("lauf.csv", sep=";", decimal=",", skiprows=2)["Wert"].tolist()
      [0.5, 1.25]
---
name: json
type: chapter
title: JSON files
summary: How `from_json` keeps the types and digits that a file states.
see: [from_json, TensorDictBase.to_json, csv]
needs: [pandas]
uses: [table-files]
profile: hardened
given: |
  def read(content, **options):
      return cells(tensordict.from_json(saved(content, "steps.json"), **options))
clauses:
  types:
    text: A string stays a string and a float stays a float, whatever it spells.
    check: |
      >>> read('[{"zip": "01234", "flag": "true", "gain": 2.0}]')
      {'flag': ['true'], 'gain': [2.0], 'zip': ['01234']}
  names:
    text: A field's name does not change its type or its spelling.
    check: |
      >>> read('[{"timestamp": 1700000000, "date": "2024-01-31", "007": 1}]')
      {'007': [1], 'date': ['2024-01-31'], 'timestamp': [1700000000]}
  digits:
    text: Numbers keep every digit. Integers that no tensor holds stay objects.
    check: |
      >>> read('[{"a": 0.30000000000000004, "b": 18446744073709551615, "c": 18446744073709551616}]') == {"a": [0.1 + 0.2], "b": [2**64 - 1], "c": [2**64]}
      True
  layout:
    text: A byte-order mark, any line ends and blank lines change nothing.
    check: |
      >>> read('[\r\n{"a": 1}\r\n]'.encode("utf-8-sig")), read('\ufeff{"a": 1}\r\n\r\n{"a": 2}\r{"a": 3}', lines=True)
      ({'a': [1]}, {'a': [1, 2, 3]})
  absent-fields:
    text: A field that a record lacks is missing there, as if it were `null`.
    profile: standard
    check: |
      >>> read('[{"a": 1}, {"b": 0.5, "a": 2}]')
      {'a': [1, 2], 'b': [nan, 0.5]}
  by-column:
    text: The file may also be one object of columns, each an array or an object of rows.
    check: |
      >>> read('{"a": [1, 2], "b": [3, 4]}'), read('{"a": {"0": 1, "1": 2}, "b": {"1": 4, "0": 3}}')
      ({'a': [1, 2], 'b': [3, 4]}, {'a': [1, 2], 'b': [3, 4]})
  explicit:
    text: "`orient`, `nrows` and the options for dates, encoding and compression mean what they do to `pandas.read_json`, and change only what they name."
    check: |
      >>> read('[{"seen": "1970-01-01T00:00:01", "date": "1970-01-02", "zip": "01234"}]', convert_dates=["seen"])
      {'date': ['1970-01-02'], 'seen': [1000000000], 'zip': ['01234']}
  one-reader:
    text: An option does not change how the rest of the file is read.
    check: |
      >>> text = '{"seed": 1152921504606846977, "zip": "01", "top": 1e999}\n{"seed": null, "zip": null, "top": 5e-324}'
      >>> for options in ({}, {"nrows": 2}, {"orient": "records"}, {"precise_float": True}, {"convert_dates": False}):
      ...     assert read(text, lines=True, **options) == {"seed": [2**60 + 1, None], "top": [torch.inf, 5e-324], "zip": ["01", None]}
  infinity:
    text: An infinity is written as `1e999`, which is valid JSON.
    check: |
      >>> dense({"bound": tensor([torch.inf, -torch.inf])}, [2]).to_json("out.json")
      >>> Path("out.json").read_text()
      '[{"bound":1e999},{"bound":-1e999}]'
raises:
  other-option:
    type: TypeError
    when: An option of pandas would have no effect.
    call: read('[{"a":1}]', engine="pyarrow")
    control: read('[{"a":1}]', typ="frame")
    mentions: [engine, from_pandas]
  malformed:
    type: ValueError
    when: The text is not JSON, as with a trailing comma.
    call: read('{"a":1}\n\n{"a":2,}', lines=True)
    control: read('{"a":1}\n\n{"a":2}', lines=True)
    mentions: [steps.json, line 3]
  lines:
    type: ValueError
    when: The file is JSON Lines, and `lines` is off.
    call: read('{"a":1}\n{"a":2}')
    control: read('{"a":1}\n{"a":2}', lines=True)
    mentions: [steps.json, lines=True]
  not-lines:
    type: ValueError
    when: The file is an array of records, and `lines` is on.
    call: read('[{"a":1},{"a":2}]', lines=True)
    control: read('[{"a":1},{"a":2}]')
    mentions: [steps.json, lines=True]
  wrapped:
    type: ValueError
    when: The records are inside a field of one object.
    call: read('{"rows":[{"a":1}]}')
    control: read('[{"a":1}]')
    mentions: [steps.json, rows]
  repeated-field:
    type: ValueError
    when: An object has a field twice.
    call: read('[{"step":1,"step":2}]')
    control: read('[{"step":1},{"step":2}]')
    mentions: [steps.json, "'step'"]
  too-deep:
    type: ValueError
    when: The file nests deeper than the parser can follow.
    call: read("[" * 100000 + "]" * 100000)
    control: read("[" * 10 + "]" * 10)
    mentions: [steps.json]
