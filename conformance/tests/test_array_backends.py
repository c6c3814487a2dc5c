"""The boundary for other array libraries, on the NumPy example."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tensordict_conformance.backends.examples import Numpy
from tensordict_conformance.examples import numpy_tensordict
from tensordict_conformance.reports.scripts import script_for
from tensordict_conformance.running.runner import Runner
from tensordict_spec import load, select

# Bugs that a careless conversion would mend or hide. Each has the API name whose cases must see
# it, its file, an expression there, and what replaces that.
BUGS = {
    "stores a copy": ("TensorDictBase.set", "tree", "self.xp.asarray(value)", "np.array(value)"),
    "stores a view": ("TensorDict", "tree", "self.xp.asarray(value)", "np.asarray(value)[...]"),
    "empties its source": (
        "TensorDict",
        "tree",
        "dict(_pairs(source))",
        "{k: source.pop(k) for k in list(source)}",
    ),
    "clones nothing": ("TensorDictBase.clone", "tree", "leaf.copy()", "leaf[...]"),
    "keeps 64-bit floats": ("TensorDictBase.set", "tree", 'array.astype("float32")', "array"),
    "slices copy": ("indexing", "indexing", "leaf[rows][rest]", "leaf[rows][rest].copy()"),
    "rows are scalars": ("TensorDictBase.unbind", "shape", "(part, ...)", "(part,)"),
    "permutes backwards": (
        "TensorDictBase.permute",
        "shape",
        "leaf.transpose(*axes, *range(self.ndim, leaf.ndim))",
        "np.moveaxis(leaf, range(self.ndim), axes)",
    ),
    "stacks in reverse": ("stack", "combining", "promoted(*leaves)", "promoted(*leaves)[::-1]"),
    "promotes as NumPy": (
        "arithmetic",
        "arithmetic",
        'promoted(*pair, real=function == "divide")',
        "pair",
    ),
}
PLUGIN = """
import builtins
from tensordict_conformance.backends.examples import Numpy

builtins.BUG = None

def plant(bug):
    builtins.BUG = bug

class Plugin(Numpy):
    package = "buggy"

    def from_torch(self, tensor):
        return tensor.numpy() if BUG != "from_torch" else 1 / 0

    def to_torch(self, array):
        return super().to_torch(array) if BUG != "to_torch" else array
"""


@pytest.fixture(scope="module")
def spec():
    return load()


@pytest.fixture(scope="module")
def buggy(tmp_path_factory):
    """A runner on a copy of the example, in which `plant` turns one bug on."""
    folder = tmp_path_factory.mktemp("buggy")
    shutil.copytree(Path(numpy_tensordict.__file__).parent, folder / "buggy")
    for bug, (_, module, right, wrong) in BUGS.items():
        file = folder / "buggy" / f"{module}.py"
        text = file.read_text()
        assert right in text
        file.write_text(text.replace(right, f"(({wrong}) if BUG == {bug!r} else {right})"))
    (folder / "buggy_plugin.py").write_text(PLUGIN)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.syspath_prepend(folder)
        with Runner("plugin:buggy_plugin:Plugin", jobs=1) as runner:
            yield runner


def run(runner, spec, name, bug):
    runner.ask("buggy_plugin:plant", bug)
    cases = select(spec, [name], ["standard"])
    return runner.run([case for case in cases if case.type != "crossed" and case.is_in("0.16")])


@pytest.mark.parametrize("bug", BUGS)
def test_the_boundary_hides_no_bug(buggy, spec, bug):
    name = BUGS[bug][0]
    assert not run(buggy, spec, name, None).wrong
    assert {result.status for _, result in run(buggy, spec, name, bug).wrong} == {"fail"}


@pytest.mark.parametrize("method", ["from_torch", "to_torch"])
def test_a_failed_conversion_is_an_error_that_names_the_method(buggy, spec, method):
    wrong = run(buggy, spec, "TensorDictBase.get", method).wrong
    assert {result.status for _, result in wrong} == {"error"}
    assert all(f"Plugin.{method} failed" in result.message for _, result in wrong)


def test_a_failure_script_has_the_boundary_too(buggy, spec):
    (case,) = select(spec, ["TensorDictBase.keys::top-level[dense]"])
    script = script_for(case, buggy.targets) + "assert type(td['pos']) is torch.Tensor\n"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.long
def test_the_example_conforms_in_its_topics(spec):
    cases = select(spec, Numpy.offers, ["standard"])
    with Runner("numpy", jobs=1) as runner:
        run = runner.run([case for case in cases if case.type != "crossed"])
    assert [(case.id, result.actual or result.message) for case, result in run.wrong] == []
    kept = [case for case, result in run.results if result.status == "pass"]
    assert len({case.entry for case in kept if case.type in ("clause", "raises", "law")}) >= 80


def test_the_example_imports_no_torch():
    code = f"import sys, {numpy_tensordict.__name__}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
