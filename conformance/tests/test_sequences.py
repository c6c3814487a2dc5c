"""The law over sequences of calls, shown to catch faults that only a history brings out."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tensordict_conformance.runner import Runner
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

def unfit_entry(unsqueeze):
    def faulty(self, dim):
        return TensorDict._new_unsafe(dict(self.items()), unsqueeze(self, dim).batch_size)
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


def explore(runner, steps):
    return runner.ask("tensordict_conformance.fuzz.machine:explore", steps, 0, 0)


@pytest.mark.parametrize(
    ("fault", "methods", "message"),
    [
        ("stale_cache", "flatten_keys", "['flat keys']"),
        ("shared_copy", "flip roll clone repeat sum mean add mul apply", "a copy or its source"),
        ("half_done", "set del_ pop rename_key_ update select exclude", "after the error"),
        ("changing_read", "sum mean clone to_dict apply", "as before"),
        ("unfit_entry", "unsqueeze", "does not start with the batch size"),
    ],
)
def test_a_planted_fault_is_found(faulty, fault, methods, message):
    faulty.ask("tensordict:plant", fault, *methods.split())
    assert any(message in found["message"] for found in explore(faulty, 600)["faults"])


def test_a_seed_gives_the_same_steps_and_most_of_them_run(faulty):
    faulty.ask("tensordict:plant", "")
    found = explore(faulty, 200)
    assert found == explore(faulty, 200)
    assert found["counts"]["ran"] > 150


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
