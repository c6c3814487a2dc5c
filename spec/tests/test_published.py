"""The spec as it ships."""

import json
import subprocess
import sys

import jsonschema
import pytest
import yaml

from tensordict_spec import cases_of, load
from tensordict_spec.lint import lint
from tensordict_spec.loader import ROOT
from tensordict_spec.schema import PUBLISHED, schema_text


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(json.loads(PUBLISHED.read_text()))


def test_the_spec_has_no_fault_and_no_id_twice():
    spec = load()
    assert [str(problem) for problem in lint(spec)] == []
    ids = [case.id for case in cases_of(spec)]
    assert len(ids) == len(set(ids))


def test_the_schema_follows_the_model():
    assert PUBLISHED.read_text() == schema_text(), "run `make generated`"


def test_the_schema_accepts_every_file_as_an_editor_reads_it(validator):
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    refused = [
        path.name
        for path in ROOT.rglob("*.yaml")
        for document in yaml.load_all(path.read_bytes(), loader)
        # In JSON every key is text.
        if document and not validator.is_valid(json.loads(json.dumps(document)))
    ]
    assert refused == []


@pytest.mark.parametrize(
    "fault", [{"sumary": "Typo."}, {"type": "gadget"}, {"clauses": {"Bad Id": {"text": "No."}}}]
)
def test_the_schema_refuses_faults(validator, fault):
    sound = {"name": "scale", "summary": "Multiply."}
    assert validator.is_valid(sound)
    assert not validator.is_valid(sound | fault)


def test_the_spec_and_the_runner_load_without_torch():
    code = (
        "import sys, tensordict_conformance.cli, tensordict_conformance.backends as backends;"
        "backends.resolve('reference').search_path(); print('torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
