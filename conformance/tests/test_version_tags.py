import pytest

from tensordict_conformance.reports import read_results
from tensordict_conformance.reports.versions import measured_text
from tensordict_spec import SpecError, cases_of, load, loader, measured
from tensordict_spec.tags import added_tag

RELEASES = ["0.9.0", "0.11.0", "0.12.0"]
STATUSES = {
    "scale::multiplies[dense]": ["fail", "pass", "pass"],
    "scale::negative[dense]": ["pass", "fail", "pass"],
    "scale::zero[dense]": ["pass", "pass", "xfail"],
    "scale::linear[dense]": ["timeout", "pass", "pass"],
    "bad::value[dense]": ["fail", "pass", "pass"],
    "is_toy::signature": ["fail", "pass", "pass"],
}
NAMES = [
    {"scale": ["td"]},
    {"scale": ["td", "*"], "is_toy": ["value"]},
    {"scale": ["td", "factor"], "is_toy": ["value"]},
]


@pytest.fixture
def tags(toy, tmp_path, monkeypatch):
    """The file of tags, for the toy's entries less their written tag."""
    (tmp_path / "toy.yaml").write_text(toy.file.read_text().replace(", added: 0.10", ""))
    monkeypatch.setattr(loader, "API", tmp_path / "toy.yaml")
    monkeypatch.setattr(measured, "FILE", tmp_path / "measured.json")
    return measured.FILE


def test_a_tag_is_the_first_release_from_which_it_always_holds(toy, saved, tags):
    statuses = {case.id: ["fail"] * 3 for case in cases_of(toy.spec, ["bad"])} | STATUSES
    files = [
        saved(version, {id: row[n] for id, row in statuses.items()}, version, names=NAMES[n])
        for n, version in enumerate(RELEASES)
    ]
    tags.write_text(measured_text(toy.spec, [*map(read_results, files)]))
    entries = load().entries
    added = [entries[name].added for name in ("scale", "is_toy", "bad", "rough")]
    assert added == ["0.9.0", "0.11.0", "0.11.0", None]
    scale = entries["scale"]
    assert {key: p.added for key, p in scale.params.items()} == {"td": "0.9.0", "factor": "0.11.0"}
    promises = {key: item.added for section, key, item in scale.items() if section != "examples"}
    assert promises == {"multiplies": "0.11.0", "negative": "0.12.0", "zero": None, "linear": None}
    loader.API.write_text(toy.file.read_text())
    assert load().entries["scale"].params["factor"].added == "0.10"


def test_a_release_that_was_not_asked_gives_no_tag(toy, saved, tags):
    newer = {"is_toy::signature": "pass", "bad::value[dense]": "pass"}
    files = [
        saved("old", {"scale::signature": "pass"}, "0.9.0", names=NAMES[0]),
        saved("new", newer, "0.11.0", names=NAMES[1]),
    ]
    tags.write_text(measured_text(toy.spec, [*map(read_results, files)]))
    entries = load().entries
    assert [entries[name].added for name in ("scale", "is_toy", "bad")] == ["0.9.0", None, None]


def test_a_tag_names_the_span_that_was_measured():
    words = [added_tag(version, RELEASES) for version in ("0.9.0", "0.12.0", "0.10")]
    assert words == ["added by 0.9.0", "added after 0.11.0, by 0.12.0", "since 0.10"]


def test_tags_of_an_unknown_version_are_refused(tags):
    tags.write_text('{"format": 2, "releases": [], "entries": {}}')
    with pytest.raises(SpecError, match=r"measured\.json.*version 2 is unknown"):
        load()
