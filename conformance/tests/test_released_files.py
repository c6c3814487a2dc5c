"""The ids of a release, and the files that its users wrote with them, serve every later one."""

import json
import tarfile
from pathlib import Path

import pytest

from tensordict_conformance.backends.known import read_deviations
from tensordict_conformance.fuzz.explanations import read_explanations
from tensordict_conformance.reports import read_results
from tensordict_spec import cases_of, load, loader

ARCHIVES = sorted((Path(__file__).parent / "data").glob("release-*.tar.xz"))


@pytest.fixture(scope="module", params=ARCHIVES, ids=lambda path: path.name)
def released(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(request.param) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture(scope="module")
def ids():
    return {case.id for case in cases_of(load())}


def test_no_case_id_is_lost(released, ids):
    assert not set((released / "ids.txt").read_text().splitlines()) - ids


def test_deviations_and_explanations_open(released, ids):
    assert len(read_deviations(released / "deviations", ids.__contains__)) > 400
    assert len(read_explanations(released / "deviations" / "fuzz")) > 20


def test_results_open_whole(released):
    stored = json.loads((released / "results.json").read_text())["cases"]
    read = read_results(released / "results.json").cases
    assert {id: case.status for id, case in read.items()} == {c["id"]: c["status"] for c in stored}
    compact = read_results(released / "compact.json").cases
    assert compact.keys() == set((released / "ids.txt").read_text().splitlines())


def test_spec_files_give_the_same_cases(released, monkeypatch):
    monkeypatch.setattr(loader, "API", released / "spec" / "toy.yaml")
    given = {case.id for case in cases_of(load())}
    assert given >= set((released / "spec-ids.txt").read_text().splitlines())
