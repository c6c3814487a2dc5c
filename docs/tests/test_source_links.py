"""The Source link of a page lands on the function that does the work, in the page's topic."""

import pytest

from tensordict_spec import load
from tensordict_sphinx.definitions import ROOT, definition_of

SPEC = load()
CALLABLES = [name for name, entry in SPEC.entries.items() if entry.type in ("function", "method")]
# These are whole packages of their own, with the files of one topic or kind.
OWN_PLACES = {"_kinds", "_downstream", "_ucxx", "nn", "prototype"}
# The core needs these itself, and may import no topic.
IN_THE_CORE = {"_core/leaves.py", "_core/options.py"}


def is_in_place(name):
    path = definition_of(name)[0].relative_to(ROOT)
    parts = path.with_suffix("").parts
    in_topic = parts[:2] == ("_ops", SPEC.origins[name].topic)
    return in_topic or parts[0] in OWN_PLACES or path.as_posix() in IN_THE_CORE


def test_each_callable_is_in_its_topic_or_in_a_kind():
    assert len(CALLABLES) > 700
    assert [name for name in CALLABLES if not is_in_place(name)] == []


@pytest.mark.parametrize("name", ["transpose", "flip", "update_", "from_dict", "memmap_"])
def test_the_link_is_to_the_line_of_the_def(name):
    file, line = definition_of(f"TensorDictBase.{name}")
    assert file.read_text().splitlines()[line - 1].startswith(f"def {name}")
