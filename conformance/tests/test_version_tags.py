import pytest

from tensordict_conformance.reports import read_results
from tensordict_conformance.reports.versions import measured_text
from tensordict_spec import SpecError, load, loader, measured

RELEASES = ["0.9.0", "0.11.0", "0.12.0"]
STATUSES = {
    "scale::multiplies[dense]": ["fail", "pass", "pass"],
    "scale::negative[dense]": ["pass", "fail", "pass"],
    "scale::zero[dense]": ["pass", "pass", "xfail"],
    "scale::linear[dense]": ["timeout", "pass", "pass"],
    "bad::value[dense]": ["fail", "pass", "pass"],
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
    files = [
        saved(version, {id: row[n] for id, row in STATUSES.items()}, version, names=NAMES[n])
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


def test_tags_of_an_unknown_version_are_refused(tags):
    tags.write_text('{"format": 2, "releases": [], "entries": {}}')
    with pytest.raises(SpecError, match=r"measured\.json.*version 2 is unknown"):
        load()
