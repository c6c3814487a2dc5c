"""What the spec's cases cannot do: other processes, other backends, and many damaged files."""

import json
import os
import random
import subprocess
import sys

import pytest
import torch

import tensordict_ref as td
from tensordict_conformance.backends.resolve import resolve
from tensordict_ref._io.tables import json_parsing, json_text

UPSTREAM = "pypi:tensordict==0.16.2"

# Writes its files into the folder argv[2], and checks those in argv[3].
EXCHANGE = """
import importlib, sys
from pathlib import Path
import torch

td = importlib.import_module(sys.argv[1])

@td.tensorclass
class Joint:
    angle: torch.Tensor
    side: str

words = ["push", 'a,"b"', "é\\nz"]
table = td.TensorDict(
    step=torch.tensor([1, -2, 2**62]),
    done=torch.tensor([True, False, True]),
    arm={"pos": torch.tensor([0.5, torch.nan, -1.25], dtype=torch.float64)},
    task=td.NonTensorStack(*words),
    batch_size=[3],
)
members = [td.TensorDict(x=torch.full((2,), n), batch_size=[2]) for n in range(3)]
tree = td.TensorDict(
    knee=Joint(angle=torch.ones(2).bfloat16(), side="left", batch_size=[2]),
    stack=td.lazy_stack(members, 1),
    scale=td.UnbatchedTensor(torch.arange(5)),
    unit=td.MetaData("rad"),
    batch_size=[2],
    names=["env"],
)
files = {"a.csv": {}, "a.json": {}, "lines.json": {"lines": True}, "a.parquet": {}}
if own := sys.argv[2]:
    Path(own).mkdir()
    for name, options in files.items():
        getattr(table, "to_" + name.split(".")[1])(Path(own, name), separator=".", **options)
    td.to_safetensors(tree, Path(own, "a.safetensors"))
if other := sys.argv[3]:
    for name, options in files.items():
        reader = getattr(td, "from_" + name.split(".")[1])
        read = reader(Path(other, name), separator=".", **options)
        assert list(read["task"]) == words, name
        del read["task"]
        expected = table.exclude("task").to_dict()
        torch.testing.assert_close(read.to_dict(), expected, equal_nan=True, rtol=0, atol=0)
    read = td.from_safetensors(Path(other, "a.safetensors"))
    assert (read.names, read["unit"], read["knee"].side) == (["env"], "rad", "left")
    assert type(read["knee"]) is Joint and read["knee"].angle.dtype == torch.bfloat16
    assert read["stack"].stack_dim == 1 and read["stack", "x"].tolist() == [[0, 1, 2]] * 2
    assert read["scale"].tolist() == [0, 1, 2, 3, 4]
"""

WITHOUT_PANDAS = """
import sys

class Hide:
    def find_spec(self, name, *_):
        if name == "pandas":
            raise ModuleNotFoundError(name)

sys.meta_path.insert(0, Hide())
import torch
import tensordict_ref as td

assert not {"pandas", "pyarrow", "safetensors"} & sys.modules.keys()
table = td.TensorDict(step=torch.arange(2), task=td.NonTensorStack("a", "b"), batch_size=[2])
table.to_json("a.json", double_precision=3)
table.to_parquet("a.parquet")
open("a.csv", "w").write("step,task\\n0,a\\n1,b\\n")
for read in td.from_json("a.json", nrows=2), td.from_parquet("a.parquet"), td.from_csv("a.csv"):
    assert read["step"].tolist() == [0, 1] and read[1]["task"] == "b"

import gzip, io, pathlib, pytest
from pyarrow import csv

pathlib.Path("a.csv.gz").write_bytes(gzip.compress(b'"a;b",c\\n1e30,room 01\\n,\\n'))
assert td.from_csv(pathlib.Path("a.csv.gz"))["a;b"][0] == 1e30
as_text = {"convert_options": csv.ConvertOptions(column_types={"a": "string"})}
for text, options, value in [
    ("a;b\\n1;2", {"parse_options": csv.ParseOptions(delimiter=";")}, 1),
    ("1\\n2", {"read_options": csv.ReadOptions(column_names=["a"])}, 1),
    ("a\\n01234", as_text, "01234"),
    ("a\\n18446744073709551615", as_text, "18446744073709551615"),
]:
    with pytest.raises(ValueError, match=min(options)):
        td.from_csv(io.BytesIO(text.encode()))
    assert td.from_csv(io.BytesIO(text.encode()), **options)["a"][0] == value
"""

FULL_DISK = """
import os, resource, signal
import torch
import tensordict_ref as td

signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
table = td.TensorDict(x=torch.rand(20000), batch_size=[20000])
writers = {
    "a.csv": td.TensorDict.to_csv,
    "log.csv": lambda data, path: data.to_csv(path, mode="a"),
    "a.json": td.TensorDict.to_json,
    "a.parquet": td.TensorDict.to_parquet,
    "a.safetensors": td.to_safetensors,
}
for name, write in writers.items():
    write(table[:2], name)
resource.setrlimit(resource.RLIMIT_FSIZE, (10000, 10000))
for name, write in writers.items():
    before = open(name, "rb").read()
    try:
        write(table, name)
    except OSError as error:
        assert name in str(error), error
    else:
        raise AssertionError(name)
    assert open(name, "rb").read() == before, name
assert sorted(os.listdir()) == sorted(writers)
"""


def run(folder, code, *arguments, path=()):
    search = os.pathsep.join([*map(str, path), os.environ.get("PYTHONPATH", "")])
    command = [sys.executable, "-c", code, *arguments]
    environment = os.environ | {"PYTHONPATH": search}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.upstream
def test_each_implementation_reads_the_files_of_the_other(tmp_path):
    run(tmp_path, EXCHANGE, "tensordict_ref", "ours", "")
    run(tmp_path, EXCHANGE, "tensordict", "theirs", "ours", path=resolve(UPSTREAM).search_path())
    run(tmp_path, EXCHANGE, "tensordict_ref", "", "theirs")


def test_the_libraries_load_late_and_pandas_is_optional(tmp_path):
    run(tmp_path, WITHOUT_PANDAS)


def test_a_full_disk_names_the_file_and_keeps_the_older_one(tmp_path):
    run(tmp_path, FULL_DISK)


def saved(tmp_path, name):
    table = td.TensorDict(step=torch.arange(20), reward=torch.arange(20.0).double() / 8)
    table.batch_size = [20]
    file, kind = tmp_path / name, name.split(".")[1]
    write = td.to_safetensors if kind == "safetensors" else getattr(td.TensorDict, f"to_{kind}")
    write(table, file)
    return table, file, getattr(td, f"from_{kind}")


@pytest.mark.parametrize("name", ["a.json", "a.parquet", "a.safetensors", "a.csv.gz", "a.csv.zip"])
def test_a_file_that_is_cut_short_is_refused_by_name(tmp_path, name):
    _, file, read = saved(tmp_path, name)
    content = file.read_bytes()
    for size in {0, len(content) - 1, *random.Random(0).sample(range(len(content)), 25)}:
        file.write_bytes(content[:size])
        with pytest.raises(ValueError, match=name):
            read(file)


@pytest.mark.filterwarnings("ignore:.*stays text")
@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.parquet", "a.safetensors", "a.json.gz"])
def test_a_garbled_file_loads_or_is_refused_by_name(tmp_path, name):
    table, file, read = saved(tmp_path, name)
    content, generator, refused = file.read_bytes(), random.Random(0), 0
    for _ in range(100):
        garbled = bytearray(content)
        garbled[generator.randrange(len(content))] = generator.randrange(256)
        file.write_bytes(garbled)
        try:
            result = read(file)
        except ValueError as error:
            assert name in str(error)
            refused += 1
        else:
            # Only this format has a checksum over all of its content.
            assert not name.endswith(".gz") or (result == table).all()
    assert refused > 10


@pytest.fixture(params=["with pyarrow", "without"])
def either_writer(request, monkeypatch):
    monkeypatch.setattr(json_text, "_BATCH", 64)
    if request.param == "without":
        monkeypatch.setitem(sys.modules, "pyarrow", None)


@pytest.mark.parametrize("lines", [False, True])
def test_json_has_the_text_of_the_json_module(tmp_path, either_writer, lines):
    generator = torch.Generator().manual_seed(0)
    scales = 10.0 ** torch.randint(-8, 20, [500], generator=generator).double()
    numbers = torch.randn(500, dtype=torch.float64, generator=generator) * scales
    numbers[:4] = torch.tensor([0.0, -0.0, 3.0, 1e-4], dtype=torch.float64)
    table = td.TensorDict({'a"%s': numbers, "b": numbers.float(), "c": numbers > 0}, [500])
    table["d"] = [f"é,{row}" if row % 2 else None for row in range(500)]
    table["e"] = torch.randint(-(2**63), 2**63 - 1, [500], generator=generator)
    table.to_json(tmp_path / "a.json", lines=lines)
    columns = [value.tolist() for value in table.values()]
    rows = [json.dumps(dict(zip(table.keys(), row)), separators=",:") for row in zip(*columns)]
    expected = "\n".join(rows) + "\n" if lines else f"[{','.join(rows)}]"
    assert (tmp_path / "a.json").read_text() == expected


def test_json_respells_constants_but_not_words_like_them(tmp_path, either_writer):
    table = td.TensorDict(NaN=torch.tensor([torch.nan, -torch.inf]), batch_size=[2])
    table["b"] = td.NonTensorStack("NaN", {"Infinity": torch.inf})
    table.to_json(tmp_path / "a.json")
    expected = '[{"NaN":null,"b":"NaN"},{"NaN":-1e999,"b":{"Infinity":1e999}}]'
    assert (tmp_path / "a.json").read_text() == expected


@pytest.fixture(params=[1, 2, 30])
def read_in_batches(request, monkeypatch, tmp_path):
    monkeypatch.setattr(json_parsing, "_BATCH_CHARACTERS", request.param)
    monkeypatch.setattr(json_parsing, "_BATCH_LINES", request.param)

    def read(rows, lines):
        (tmp_path / "a.json").write_text("\n".join(rows) if lines else "[" + ",\n".join(rows) + "]")
        return td.from_json(tmp_path / "a.json", lines=lines)

    return read


@pytest.mark.parametrize("lines", [False, True])
@pytest.mark.parametrize("cell", ["plain", "},{", 'a": b :', "\0", [{"x": 1}, {"x": 2}]], ids=repr)
def test_json_reads_the_same_wherever_a_batch_ends(read_in_batches, lines, cell):
    records = [{"a": 1}, {"a": 2}, {"b": cell, "a": 2**60 + 1}, {"a": 4, "c": "late"}, {"a": 5}]
    table = read_in_batches(map(json.dumps, records), lines)
    assert list(table.keys()) == ["a", "b", "c"]
    for name, column in table.items():
        assert column.tolist() == [record.get(name) for record in records]


@pytest.mark.parametrize("lines", [False, True])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('{"a":1,"a":2}', "'a' twice"),
        ('{"a" :1,"\\u0061"\t:2}', "'a' twice"),
        ('{"a":{"b":1,"b":2}}', "'b' twice"),
        ('{"a":1,}', "line 5, column [78]"),
        ("7", "item 4"),
    ],
)
def test_json_finds_a_fault_in_any_batch(read_in_batches, lines, row, cause):
    with pytest.raises(ValueError, match=cause):
        read_in_batches(['{"a":0}'] * 4 + [row] + ['{"a":0}'] * 6, lines)


@pytest.mark.parametrize("last", ["{},{}", '{},"\\u0000",{}'])
def test_json_lines_that_are_whole_only_when_joined_are_refused(read_in_batches, last):
    with pytest.raises(ValueError, match="line 1"):
        read_in_batches(['{"a":[{}', "{}]}", last], lines=True)
