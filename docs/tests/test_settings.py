"""Settings and links, without a build."""

from types import SimpleNamespace

import pytest
from sphinx.errors import ConfigError

from tensordict_sphinx.hosting import hosting_of
from tensordict_sphinx.links import TORCH_DOCS, torch_url
from tensordict_sphinx.site import open_site
from tensordict_sphinx.sources import in_reference


@pytest.mark.parametrize(
    "urls",
    [
        ["https://github.com/owner/name"],
        ["https://owner.github.io/name", "https://github.com/owner/name"],
        ["https://github.com/owner/name", 'https://example.org/"'],
    ],
)
def test_faulty_urls_are_refused(urls):
    with pytest.raises(ConfigError, match="tdspec_urls takes"):
        hosting_of(SimpleNamespace(tdspec_urls=urls))


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"tdspec_topics": ["lokcing"]}, "lokcing is not one of .*locking"),
        ({"tdspec_paths": ["bad.yaml"]}, r"bad\.yaml:1"),
        ({"tdspec_matrix": "."}, r"bad\.json is not a usable results file"),
    ],
)
def test_faulty_input_stops_the_build_with_its_name(tmp_path, setting, cause):
    (tmp_path / "bad.yaml").write_text("name: lonely\n")
    (tmp_path / "bad.json").write_text("{")
    config = {"tdspec_topics": [], "tdspec_paths": [], "tdspec_matrix": "matrix"} | setting
    with pytest.raises(ConfigError, match=cause):
        open_site(SimpleNamespace(config=SimpleNamespace(**config), srcdir=tmp_path))


def test_only_what_torch_has_is_linked():
    assert torch_url("torch.stack") == f"{TORCH_DOCS}generated/torch.stack.html"
    assert torch_url("torch.dtype") == f"{TORCH_DOCS}tensor_attributes.html#torch.dtype"
    assert torch_url("torch.stak") is None


def test_every_callable_has_a_place_in_the_reference(spec):
    entries = spec.entries.values()
    nowhere = [e.name for e in entries if e.is_callable and e.paths and not in_reference(e.name)]
    assert nowhere == ["utils.Buffer"]  # It is torch's own class.
