import pytest

from tensordict_spec import load, loader

ENTRY = """\
name: toy.scale
type: function
summary: Multiply each leaf.
signature: (td, factor=2)
params:
  td: {type: TensorDict, text: The input.}
  factor: {type: int, text: The multiplier.}
returns: {type: TensorDict, text: The product.}
added: 0.10
clauses:
  on:
    text: Each leaf is multiplied by `factor`, but see [[toy.scale::negative]] (é).
    check: |
      >>> plain(scale(make({"a": ones(1)}, [1]), factor=3))
      {'a': [3.0]}
raises:
  negative:
    type: ValueError
    when: The factor is negative.
    call: scale(None, -1)
    control: scale(None, 1)
examples:
  double:
    text: Twice the value.
    code: |
      >>> from tensordict.toy import scale
      >>> scale({})
      {}
"""


@pytest.fixture
def entry():
    """The text of a sound entry."""
    return ENTRY


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Loads text or bytes as `entry.yaml`, with the vocabulary and no published entry."""
    monkeypatch.setattr(loader, "API", loader.VOCABULARY)

    def read(content):
        path = tmp_path / "entry.yaml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load([path])

    return read
