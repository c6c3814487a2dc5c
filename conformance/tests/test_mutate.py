import json
from pathlib import Path

import pytest

from tensordict_conformance.mutate import plan
from tensordict_spec import load, loader

SHALLOW = Path(__file__).parent / "data" / "shallow.yaml"


def test_each_fault_gets_the_verdict_that_the_cases_earn(tdspec, monkeypatch):
    monkeypatch.setattr(loader, "API", SHALLOW)
    run = tdspec("mutate", "--json", "faults.json", "--fail-under", 95)
    saved = json.loads(Path("faults.json").read_text())
    verdicts = {f["id"].removeprefix("TensorDictBase."): f["verdict"] for f in saved["faults"]}
    expected = {
        "flatten_keys::ignore(separator)": "caught",
        "flatten_keys::default(separator)": "survived",
        "flatten_keys::ignore(inplace)": "unexercised",
        "flatten_keys::ignore(is_leaf)": "no-effect",
        "flatten_keys::copy-result": "survived",
        "flatten_keys::drop-names": "caught",
        "flatten_keys::drop-device": "survived",
        "flatten_keys::drop-lock": "unexercised",  # The result of a locked input has no lock.
        "floor::drop-lock": "survived",  # It would have one, and no check gives such an input.
        "flatten_keys::reorder-keys": "survived",
        "flatten_keys::swallow-error": "caught",
        "flatten_keys::retype-error": "caught",
        "floor::sibling(TensorDictBase.trunc)": "no-effect",
        "floor::skip-nested": "survived",
        "floor::change-input": "survived",
        "floor::share": "survived",
        "trunc::sibling(TensorDictBase.floor)": "caught",
        "trunc::skip-nested": "caught",
        "trunc::change-input": "caught",
        "set::copy-argument": "caught",
        "torch.cos::sibling(torch.cos_)": "caught",
        "broadcast::skip-nested": "caught",
        "broadcast::reorder-keys": "survived",
    }
    assert {id: verdicts.get(id) for id in expected} == expected
    assert "floor::swallow-error" not in verdicts
    assert saved["unusable_cases"] == {"TensorDictBase.floor::wrong": "fail"}
    counts = saved["counts"]
    assert saved["score"] == 100 * counts["caught"] / (counts["caught"] + counts["survived"])
    assert "SURVIVED TensorDictBase.floor::share" in run.out
    assert run.code == 1


@pytest.fixture(scope="module")
def spec():
    return load()


def test_no_fault_reaches_an_address_or_a_path(spec):
    addresses = ("TensorDictBase.send", "TensorDictStore", "_ucxx.TensorDictPipe.connect")
    for name in (*addresses, "TensorDictBase.memmap", "TensorDictBase.consolidate", "from_csv"):
        faults = {mutant.fault for mutant in plan.mutants_of(spec, name)}
        assert faults
        assert not faults & {"ignore", "default", "sibling", "copy-argument"}
    kinds = {case.kind for case in plan.cases_for(spec, "TensorDictBase.get")}
    assert "dense" in kinds
    assert not kinds & {"memmap", "h5", "zarr", "store"}
