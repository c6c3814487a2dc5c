"""The law over sequences of calls, shown to catch faults that only a history brings out."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tensordict_conformance.running.runner import Runner
from tensordict_spec import loader

PUBLISHED = loader.API
# The reference, with one of these faults once `plant` has been called.
FAULTY = """
from tensordict_ref import *

__version__ = "1.0"

def stale_cache(flatten_keys):
    kept = {}
    def faulty(self, *args, **kwargs):
        if args != ("|",) or kwargs:
            return flatten_keys(self, *args, **kwargs)
        return kept.setdefault(id(self), (self, flatten_keys(self, *args)))[1]
    return faulty

def shared_copy(flip):
    def faulty(self, *args, **kwargs):
        flip(self, *args, **kwargs)
        return self.copy()
    return faulty

def half_done(set):
    def faulty(self, key, *args, **kwargs):
        if self.is_locked:
            self.zero_()
        return set(self, key, *args, **kwargs)
    return faulty

def changing_read(sum):
    def faulty(self, *args, **kwargs):
        self.zero_()
        return sum(self, *args, **kwargs)
    return faulty

def unfit_entry(flip):
    def faulty(self, *args, **kwargs):
        result = flip(self, *args, **kwargs).clone()
        for leaf in list(result.values(True, True))[:1]:
            leaf.resize_(7).zero_()
        return result
    return faulty

planted = {}

def plant(fault, *methods):
    for name, method in planted.items():
        setattr(TensorDict, name, method)
    for name in methods:
        method = planted.setdefault(name, getattr(TensorDict, name))
        setattr(TensorDict, name, globals()[fault](method))
"""


def write_backend(folder, text):
    (folder / "tensordict").mkdir(parents=True)
    (folder / "tensordict" / "__init__.py").write_text(text)
    return f"path:{folder}"


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    with Runner(write_backend(tmp_path_factory.mktemp("faulty"), FAULTY)) as runner:
        yield runner


def explore(runner, steps, seed=0):
    return runner.ask("tensordict_conformance.checks.sequences.machine:explore", steps, seed, 0)


@pytest.mark.parametrize(
    ("fault", "methods", "message"),
    [
        ("stale_cache", "flatten_keys", "['flat keys']"),
        (
            "shared_copy",
            "flip roll repeat tile sum mean std var prod new_zeros",
            "a copy or its source",
        ),
        ("half_done", "set del_ pop rename_key_ update select exclude", "after the error"),
        ("changing_read", "sum mean clone to_dict apply", "as before"),
        ("unfit_entry", "flip roll tile permute pad", "does not start with the batch size"),
    ],
)
def test_a_planted_fault_is_found(faulty, fault, methods, message):
    faulty.ask("tensordict:plant", fault, *methods.split())
    faults = (found for seed in range(20) for found in explore(faulty, 200, seed)["faults"])
    assert any(message in found["message"] for found in faults)


def test_a_seed_gives_the_same_steps_and_most_of_them_run(faulty):
    faulty.ask("tensordict:plant", "")
    found = explore(faulty, 100)
    assert found == explore(faulty, 100)
    assert found["counts"]["ran"] > 75


def test_a_fault_shrinks_to_a_script_that_stands_alone(tdspec, monkeypatch):
    monkeypatch.setattr(loader, "API", PUBLISHED)
    backend = write_backend(Path("faulty"), f"{FAULTY}\nplant('stale_cache', 'flatten_keys')")
    result = tdspec("fuzz", "--backend", backend, "--operations", 150, "--json", "found.json")
    assert result.code == 1
    found = json.loads(Path("found.json").read_text())["faults"][0]
    assert found["steps"].count("step(") + found["steps"].count("observed(") <= 4
    script = Path(found["script"]).read_text()
    assert "tensordict_conformance" not in script
    ran = subprocess.run([sys.executable, found["script"]], capture_output=True, text=True)
    assert found["message"].partition("\n")[0] in ran.stderr
