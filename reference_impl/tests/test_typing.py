"""A type checker sees the fields and methods of typed containers, and finds mistakes."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

pytest.importorskip("mypy")

# Reading torch would take mypy a minute, so the samples use no type of torch's.
CONFIG = """
[mypy]
mypy_path = {path}
follow_imports = silent
{plugins}
[mypy-torch.*,numpy.*,pandas.*,pyarrow.*,h5py.*,zarr.*,redis.*]
follow_imports = skip
follow_imports_for_stubs = True
ignore_missing_imports = True
"""

# A line that ends in `# error: code` must give that error, and no other line may give any.
SUBCLASSES = """
from typing import Any, assert_type
from tensordict_ref import TensorClass, TensorDict, TypedTensorDict, tensorclass

class Step(TensorClass, nocast=True):
    reward: float
    task: str = "reach"

    def __post_init__(self) -> None: ...

class Episode(Step):
    last: Step | None = None

class Goal(TensorClass, frozen=True):
    label: str

class State(TypedTensorDict):
    label: str

@tensorclass
class Decorated:
    label: str

step = Step(1.0, batch_size=[2], device="cpu", lock=False)
assert_type(step.task, str)
assert_type(step.ndim, int)
assert_type(step.clone().reshape(1, 2)[0].select("task"), Step)
assert_type(Episode(1.0, last=step).unsqueeze(0).last, Step | None)
assert_type(State(label="a", batch_size=[]).clone().label, str)
assert_type(Decorated("a").label, str)
td = TensorDict.from_dict({"label": "a"})
assert_type(td, TensorDict)
assert_type(td[1:, None], TensorDict)
assert_type(td.keys(sort=True), list[Any])
step.rewrd  # error: attr-defined
step.reward = "high"  # error: assignment
step.clone().no_method()  # error: attr-defined
Step()  # error: call-arg
Step("high")  # error: arg-type
Goal("a").label = "b"  # error: misc
State(lable="a")  # error: call-arg
Decorated(1)  # error: arg-type
"""

DECORATED = """
from typing import assert_type
from tensordict_ref import tensorclass

@tensorclass
class Bare:
    label: str

@tensorclass(nocast=True)
class Called:
    seed: int

assert_type(Bare("a", batch_size=[2]).clone()[0].label, str)
assert_type(Called(1).unsqueeze(0), Called)
Bare("a").no_method()  # error: attr-defined
Called("a")  # error: arg-type
"""


@pytest.mark.parametrize(
    ("sample", "plugins"),
    [(SUBCLASSES, ""), (DECORATED, "plugins = tensordict_ref.mypy_plugin")],
    ids=["without-plugin", "with-plugin"],
)
def test_mypy_finds_the_marked_errors_alone(tmp_path, sample, plugins):
    (tmp_path / "sample.py").write_text(sample)
    config = CONFIG.format(path=Path(__file__).parents[1], plugins=plugins)
    (tmp_path / "mypy.ini").write_text(config)
    command = [sys.executable, "-m", "mypy", "sample.py"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    found = re.findall(r"^sample\.py:(\d+): error: .*\[([\w-]+)\]$", run.stdout, re.MULTILINE)
    marked = [
        (str(number), line.partition("# error: ")[2])
        for number, line in enumerate(sample.splitlines(), 1)
        if "# error: " in line
    ]
    assert found == marked, run.stdout + run.stderr
