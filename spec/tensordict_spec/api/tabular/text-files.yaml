name: csv
type: chapter
title: CSV files
summary: How `from_csv` reads files as people and spreadsheets save them.
description: A CSV file has no types, so digits are a number even with a zero in front. Keep such a column as text with `converters`. A file that is cut off at the end of a row, or inside its last field, cannot be told from a whole one.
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
clauses:
  marks:
    text: The text is UTF-8, unless a byte-order mark says UTF-16 or UTF-32. The mark is no part of the first name.
    check: |
      >>> [same(clean.encode(encoding)) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")]
      [True, True, True, True]
  line-ends:
    text: Lines end in LF, CRLF or CR, and the last may have no end.
    check: |
      >>> same(clean.replace("\n", "\r\n")), same(clean.replace("\n", "\r")), same(clean.strip())
      (True, True, True)
  delimiters:
    text: The delimiter is a comma, a semicolon, a tab or a bar, or what a first line such as `sep=:` states. Spaces around the names do not count.
    check: |
      >>> [same(clean.replace(",", delimiter)) for delimiter in (";", "\t", "|", ", ")]
      [True, True, True, True]
      >>> same("sep=:\n" + clean.replace(",", ":"))
      True
  one-column:
    text: A delimiter that the header lacks is part of the text.
    check: |
      >>> read("note\nstop; wait\ngo; run\n")
      {'note': ['stop; wait', 'go; run']}
  decimal-commas:
    text: Where the delimiter is no comma, numbers may have decimal commas and marks between thousands. A column such as `1.400` follows the others.
    check: |
      >>> same(clean.replace(",", ";").replace(".", ","))
      True
      >>> read("steps;cost\n1.400;1.234,5\n2;3,25\n")
      {'cost': [1234.5, 3.25], 'steps': [1400, 2]}
      >>> read("steps;cost\n1\u00a0400;1 234,5\n")
      {'cost': [1234.5], 'steps': [1400]}
  minus-sign:
    text: A number may start with the typographic minus sign.
    check: |
      >>> same(clean.replace("-", "\u2212"))
      True
  titles:
    text: Lines above the header that have fewer fields are skipped, if a blank line follows them or the table holds numbers.
    check: |
      >>> same("Results\n" + clean), same("Results,,\nRun,7,\n,,\n" + clean), same("# seed 3\n\n" + clean)
      (True, True, True)
  blank-rows:
    text: Blank lines are skipped. So are rows of empty fields, if a column holds integers or booleans.
    check: |
      >>> same("\n" + clean.replace("push\n", "push\n\n  \n,,\n") + ",,\n\n")
      True
  trailing-delimiters:
    text: Empty fields after the last named column are dropped.
    check: |
      >>> same(clean.replace("\n", ",,\n")), same(clean.replace("push", "push,").replace("löse", "löse,"))
      (True, True)
  missing-words:
    text: Among numbers, an empty field and words such as `NA` are missing values. In a column of text only an empty field and `nan` are.
    check: |
      >>> read("land,size\nNA,NA\n,\t2\nFR,\n")
      {'land': ['NA', nan, 'FR'], 'size': [nan, 2.0, nan]}
  explicit:
    text: An option always wins over what the file suggests. With one that says what the rows are, such as `header`, `names`, `skiprows` or `comment`, no row is skipped or checked but as pandas does it.
    check: |
      >>> read("a;b\n1;2\n", sep=","), read("a;b\n1,250;2\n", thousands=","), read("a;b\n1,250;2\n", decimal=",")
      ({'a;b': ['1;2']}, {'a': [1250], 'b': [2]}, {'a': [1.25], 'b': [2]})
      >>> read("1;2\n", header=None), read("a,b\n1\n", header=0), read("zip\n01234\n", converters={"zip": str})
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
    mentions: [steps.csv, line 2]
  ambiguous-number:
    type: ValueError
    when: Nothing in the file tells whether a mark in a number is the decimal one.
    call: read("step;cost\n1;1,250\n")
    control: read("step;cost\n1;1,25\n")
    mentions: [steps.csv, line 2, "1,250", decimal]
  ambiguous-row:
    type: ValueError
    when: A row has only empty fields, and every column could have a missing value.
    call: read("x,y\n0.5,1.5\n,\n")
    control: read("x,y\n0.5,1.5\n,\n", skip_blank_lines=True)
    mentions: [steps.csv, line 3, skip_blank_lines]
  second-header:
    type: ValueError
    when: A row has text in every column of numbers, and there are several.
    call: read("time,speed\ns,m/s\n1,2\n3,4\n")
    control: read("time,speed\ns,m/s\n1,2\n3,4\n", skiprows=[1])
    mentions: [steps.csv, line 2]
warns:
  stray-text:
    type: UserWarning
    when: A column stays text because of a few cells that are no numbers.
    call: read("step,cost\n1,2.5\n2,-\n3,4\n")
    control: read("step,cost\n1,2.5\n2,-\n3,4\n", na_values=["-"])
    mentions: [cost, line 3]
  units:
    type: UserWarning
    when: A column stays text because its numbers have a currency or percent sign.
    call: read("step,share\n1,25%\n")
    control: 'read("step,share\n1,25%\n", converters={"share": lambda cell: float(cell[:-1])})'
    mentions: [share, converters]
  quoted-numbers:
    type: UserWarning
    when: In a file with commas between fields, a column stays text because its numbers hold commas too.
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
      >>> from_csv("lauf.csv")["Wert"].tolist()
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
      >>> read('[\r\n{"a": 1}\r\n]'.encode("utf-16")), read('\ufeff{"a": 1}\r\n\r\n{"a": 2}\r{"a": 3}', lines=True)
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
    text: An option for `pandas.read_json` wins, and changes only what it names.
    check: |
      >>> read('[{"seen": "1970-01-01T00:00:01", "date": "1970-01-02", "zip": "01234"}]', convert_dates=["seen"])
      {'date': ['1970-01-02'], 'seen': [1000000000], 'zip': ['01234']}
  infinity:
    text: An infinity is written as `1e999`, which is valid JSON.
    check: |
      >>> dense({"bound": tensor([torch.inf, -torch.inf])}, [2]).to_json("out.json")
      >>> Path("out.json").read_text()
      '[{"bound":1e999},{"bound":-1e999}]'
raises:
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
