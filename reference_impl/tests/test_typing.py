"""Type checkers see real types and find mistakes, and all annotations can be evaluated."""

import inspect
import os
import re
import subprocess
import sys
import typing
from pathlib import Path

import pytest

import tensordict_ref
from tensordict_conformance.checks.signature import locate
from tensordict_spec import load

# Reading torch would take mypy a minute, so it gets a stub with the classes that the samples need.
CONFIG = """
[mypy]
mypy_path = {path}:stubs
follow_imports = silent
no_site_packages = True
{plugins}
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

METHODS = """
from collections.abc import Iterable, Mapping
from typing import Any
from torch import Tensor, nn
from tensordict_ref import LazyStackedTensorDict, TensorDict, TensorDictParams
from tensordict_ref import from_dict, from_module, lazy_stack

class Batch(TensorDict): ...

def use(td: Batch, module: nn.Module) -> Mapping[str, Tensor]:
    assert_type(td[0], Batch)
    assert_type(td[:, 1:].exp().add(1).float() * 2 < td, Batch)
    leaf: Tensor = assert_type(td["key"], Any)  # An entry may be of any class.
    keys: Iterable[str] = td.keys()
    td.keys().no_method()  # error: attr-defined
    assert_type(td.sum(0).new_zeros(2).data, Batch)
    assert_type(td.sum(reduce=True), Tensor)
    assert_type(td.max(0).indices, Batch)
    assert_type(td.any(), bool)
    assert_type(from_dict({"key": leaf}), TensorDict)
    assert_type(Batch.from_dict({"key": leaf}), Batch)
    assert_type(Step.from_list([{"reward": 1.0}]), Step)
    assert_type(from_module(module), TensorDict)
    assert_type(TensorDict.from_module(module, as_module=True), TensorDictParams)
    assert_type(lazy_stack([td, td]), LazyStackedTensorDict)
    assert_type(TensorDict.lazy_stack([step, step]), Step)
    td.exp(2)  # error: call-arg
    Batch.from_list([], lazily=True)  # error: call-arg
    return td
"""

ANYTHING_ELSE = "from typing import Any\ndef __getattr__(name: str) -> Any: ...\n"
TORCH = {
    "__init__.pyi": "from . import nn as nn\nclass Tensor: ...\n" + ANYTHING_ELSE,
    "nn.pyi": "class Module: ...\n" + ANYTHING_ELSE,
}

DECORATED = """
from typing import assert_type
from tensordict_ref import TensorDict, tensorclass

def first(td: TensorDict[str, int]) -> None:
    assert_type(td[0], TensorDict)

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
    [(SUBCLASSES + METHODS, ""), (DECORATED, "plugins = tensordict_ref.mypy_plugin")],
    ids=["without-plugin", "with-plugin"],
)
def test_mypy_finds_the_marked_errors_alone(tmp_path, sample, plugins):
    pytest.importorskip("mypy")
    (tmp_path / "sample.py").write_text(sample)
    (tmp_path / "stubs/torch").mkdir(parents=True)
    for name, stub in TORCH.items():
        (tmp_path / "stubs/torch" / name).write_text(stub)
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


@pytest.mark.parametrize("checker", ["mypy", "pyright"])
@pytest.mark.long
def test_a_program_that_imports_tensordict_gets_real_types(checker):
    pytest.importorskip(checker)
    root, program = Path(__file__).parents[2], Path(__file__).parent / "programs/typed_program.py"
    options = ["--pythonpath", sys.executable] if checker == "pyright" else []
    command = [sys.executable, "-m", "tensordict_ref", "-m", checker, *options, str(program)]
    # From the root, mypy shares its cache of torch with `make lint`. Pyright seeks no update.
    environment = os.environ | {"PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"}
    run = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)

    found = re.findall(r"^.*?([\w.]+):(\d+):[\d -]* (?:error|warning):", run.stdout, re.MULTILINE)
    lines = enumerate(program.read_text().splitlines(), 1)
    marked = [(program.name, str(number)) for number, line in lines if line.endswith("# error")]
    assert found == marked, run.stdout + run.stderr


def test_type_checkers_find_each_public_module():
    package = Path(tensordict_ref.__file__).parent
    shown = package / "_dropin/site/tensordict"
    paths = {path.relative_to(package) for path in package.rglob("*.py")}
    public = {path for path in paths if not re.search(r"(^|/)_(?!_init__)", path.as_posix())}
    missing = {path.stem for path in public if not (shown / path).exists()}
    assert missing == {"mypy_plugin", "pickling", "tabular", "testing"}  # Ours, or deprecated.


def public_callables():
    """What the spec names, and every public member of the classes among that."""
    for entry in load().entries.values():
        if entry.paths and not entry.name.startswith("torch."):
            value = locate(f"tensordict_ref.{entry.name}")[1]
            members = inspect.getmembers_static(value) if inspect.isclass(value) else []
            for name, member in [("", value), *members]:
                function = getattr(member, "fget", None) or getattr(member, "__func__", member)
                is_public = not name.startswith("_") or name.endswith("__")
                if is_public and inspect.isfunction(function):
                    yield function


def test_every_annotation_can_be_evaluated():
    own = {f for f in public_callables() if f.__module__.startswith(tensordict_ref.__name__)}
    assert tensordict_ref.TensorDict.exp in own
    failures = []
    for function in own:
        try:
            typing.get_type_hints(function)
        except (NameError, TypeError, AttributeError) as error:
            failures.append(f"{function.__module__}.{function.__qualname__}: {error}")
    assert not failures, "\n".join(sorted(failures))
