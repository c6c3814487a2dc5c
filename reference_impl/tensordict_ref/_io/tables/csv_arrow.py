"""CSV files where pandas is not installed. pyarrow parses them, and takes the options."""

from __future__ import annotations

import re
from typing import Any

from .columns import EXACT_INTEGERS, Columns
from .csv_checks import has_padded_number, header_fault
from .libraries import require
from .parquet import table_columns

# In the first line, outside quotes.
_OTHER_DELIMITER = re.compile(rb'[\r\n]*+(?:"[^"]*+"|[^"\r\n;\t|])*+[;\t|]')


def _refusal(cause: str, option: str) -> ValueError:
    return ValueError(f"{cause}. Install pandas, or say how to read it with pyarrow's {option}=.")


def read_with_arrow(path: Any, options: dict[str, Any]) -> Columns:
    pa, csv = require("pyarrow"), require("pyarrow.csv")
    data = path.read() if hasattr(path, "read") else _content(path)
    if "parse_options" not in options and _OTHER_DELIMITER.match(data):
        raise _refusal("its first row holds a semicolon, a tab or a bar", "parse_options")
    table = csv.read_csv(pa.py_buffer(data), **options)
    if "read_options" not in options and (fault := header_fault(table.column_names)):
        raise _refusal(f"its header has {fault[0]}", "read_options")
    if "convert_options" not in options:
        _check_numbers(table, data, options)
    return table_columns(table), table.num_rows


def _content(path: Any) -> bytes:
    with require("pyarrow").input_stream(path) as stream:  # It knows compressed files by name.
        return stream.read()


def _is_rounded(cell: str) -> bool:
    return bool(re.fullmatch(r"\s*[+-]?\d+\s*", cell)) and int(cell) != float(cell)


def _check_numbers(table: Any, data: bytes, options: dict[str, Any]) -> None:
    pa, csv = require("pyarrow"), require("pyarrow.csv")
    columns = dict(zip(table.column_names, table.columns))
    floats = {name for name, x in columns.items() if x.type == pa.float64()}
    names = [name for name, x in columns.items() if x.type in (pa.int64(), pa.float64())]
    if not has_padded_number(data, getattr(options.get("parse_options"), "delimiter", ",")):
        large = {x for x in floats if (abs(columns[x].to_numpy()) >= EXACT_INTEGERS).any()}
        names = [name for name in names if name in large]
    if not names:
        return
    as_text = csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()))
    spelled = csv.read_csv(pa.py_buffer(data), **options, convert_options=as_text)
    for name in names:
        for cell in spelled[name].to_pylist():
            if re.fullmatch(r"\s*0\d+\s*", cell):
                loss = "its leading zero"
            elif name in floats and _is_rounded(cell):
                loss = "digits"
            else:
                continue
            raise _refusal(f"{cell!r} in the column {name!r} would lose {loss}", "convert_options")
