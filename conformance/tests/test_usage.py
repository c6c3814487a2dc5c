"""Which of the published promises a program relies on, by its source and by a trace."""

import json
import sys
from pathlib import Path

import pytest

from tensordict_conformance.usage.names import Names
from tensordict_conformance.usage.reliance import Reliance
from tensordict_conformance.usage.sources import read_usage
from tensordict_conformance.usage.tracing import trace
from tensordict_spec import cases_of, load

# Each comment names promises that rely on its line.
PROGRAM = """\
import copy, pickle, subprocess, sys, threading
import torch, library
from torch import stack as pile
from tensordict import TensorDict, lazy_stack, tensorclass
from tensordict.nn import TensorDictSequential as Chain, TensorDictModule

@tensorclass
class Step:
    obs: torch.Tensor

td = TensorDict({"a": torch.ones(2), "n": {"b": torch.ones(2)}}, [2])
net = Chain(TensorDictModule(torch.neg, ["a"], ["c"]))
net(td)  # nn.TensorDictSequential.forward:: nn.TensorDictModule.forward::
net.reset_out_keys()  # nn.TensorDictModuleBase.reset_out_keys::
copy.deepcopy(td)  # TensorDictBase.__deepcopy__:: TensorDictBase.clone::
pickle.dumps(td)  # pickling::whole
f"{td}"  # TensorDictBase.__repr__::
first, second = td  # TensorDictBase.__iter__::
2 * td  # TensorDictBase.__rmul__::
td + td  # TensorDictBase.add::
td[0] = td[1]  # indexing::integers TensorDictBase.__setitem__::
with td.lock_(): pass  # TensorDictBase.__exit__:: locking::refuses
pile([td, td])  # torch.stack:: stack::
td.shape  # TensorDictBase.batch_size::
Step(torch.ones(2)).obs  # tensorclasses::attributes
td.memmap("saved")  # saved-data::every-kind
torch.vmap(lambda row: row.exclude("a"))(td)  # vmap:: TensorDictBase.exclude::
lazy_stack([td, td]).select("a")  # stacking::
library.cut(td)
thread = threading.Thread(target=lambda: td.flatten_keys())  # TensorDictBase.flatten_keys::
thread.start(), thread.join()
subprocess.run([sys.executable, "child.py"], check=True)
if not td.batch_dims: td.unsqueeze(0)
assert sys.customized
"""
CHILD = "import os, tensordict\ntensordict.TensorDict().is_empty()\nos._exit(0)\n"


@pytest.fixture(scope="module")
def names():
    return Names(load())


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


def check_comments(names, reliance):
    for number, line in enumerate(PROGRAM.split("\n"), 1):
        for promise in line.partition("# ")[2].split():
            entry, _, key = promise.partition("::")
            key = key or next(names.spec.entries[entry].items())[1]
            assert number in [place.line for place in reliance.places(f"{entry}::{key}")], promise
    unused = ["csv", "compile", "wire-protocol", "nn.EnsembleModule.forward", "torch.cat"]
    assert not reliance.kept(cases_of(names.spec, unused))


def test_the_source_shows_implicit_calls_and_chapters(names):
    write({"app.py": PROGRAM})
    check_comments(names, Reliance(names, read_usage(names, [Path("app.py")])))


def test_a_trace_shows_what_ran_on_which_kind_and_from_where(names, monkeypatch):
    write({"app.py": PROGRAM, "child.py": CHILD, "site/library-1.dist-info/METADATA": ""})
    write({"site/library.py": "def cut(td):\n    td.chunk(2)\n"})
    write({"site/sitecustomize.py": "import sys\nsys.customized = True\n"})
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()))
    traced = trace(names, [sys.executable, "app.py"], "reference")
    assert not traced.failure
    reliance = Reliance(names, traced.usage)
    check_comments(names, reliance)
    (chunk,) = traced.usage.places["TensorDictBase.chunk"]
    assert (chunk.file, chunk.line, chunk.via) == ("app.py", 29, "library.py:2")
    assert [place.file for place in traced.usage.places["TensorDictBase.is_empty"]] == ["child.py"]
    assert "TensorDictBase.unsqueeze" not in traced.usage.places
    for entry, kinds in {"select": {"lazy", "dense"}, "chunk": {"dense"}}.items():
        kept = reliance.kept(cases_of(names.spec, [f"TensorDictBase.{entry}"]))
        assert {case.kind for case in kept} - {None} == kinds


def test_a_file_counts_if_a_tensordict_can_reach_it(names):
    cells = [{"cell_type": "code", "source": ["!ls\n", "%time td.unbind(0)"]}]
    write(
        {
            "envs.py": "import tensordict, src.helpers",
            "src/gets.py": "import envs\nenvs.make().select('exclude')  # flatten",
            "src/helpers.py": "def f(x):\n    for name in ['cos']: getattr(x, name)()",
            "src/rl.py": "from torchrl.envs import GymEnv\nGymEnv().rollout(3).chunk(2)",
            "src/newer.py": "import tensordict\ndef f[T](x) -> x.roll(): ?\n  x[0] = 1",
            "src/shadow.py": "from math import *\nimport copy, envs\n"
            "def f(copy, x): copy.tile(), x.sin()",
            "src/apart.py": "import torch, src.helpers\ntorch.ones(2).reshape(1, 2)",
            "src/book.ipynb": json.dumps({"cells": cells}),
        }
    )
    places = read_usage(names, [Path("src")]).places
    members = "select exclude flatten cos chunk roll __setitem__ reshape unbind tile sin"
    used = [name for name in members.split() if f"TensorDictBase.{name}" in places]
    assert used == ["select", "cos", "chunk", "roll", "__setitem__", "unbind", "tile", "sin"]
    (place,) = places["TensorDictBase.unbind"]
    assert (place.file, place.line) == ("src/book.ipynb:cell 1", 2)
