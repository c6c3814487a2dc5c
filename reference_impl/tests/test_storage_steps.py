"""A small change to a saved directory does not rework the rest, and gives what a rewrite would."""

import json
import pickle

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from tensordict_ref import NonTensorStack, TensorDict
from tensordict_ref._io.directory import layout


def saved(folder, rows=6):
    text = NonTensorStack(*(f"row {number}" for number in range(rows)))
    return TensorDict(x=torch.zeros(rows), text=text, batch_size=[rows]).memmap(folder)


def test_a_row_of_text_is_written_in_place(tmp_path):
    td, file = saved(tmp_path), tmp_path / "text" / "meta.json"
    td[0] = TensorDict(text="first")
    before = file.stat()
    td[-1] = TensorDict(text="last")
    td[1:3][1] = TensorDict(text='"\n]}')
    td[torch.tensor([3])] = TensorDict(text=NonTensorStack(None), batch_size=[1])
    pickle.loads(pickle.dumps(td.get("text")))[1] = "sent"
    assert (file.stat().st_ino, file.stat().st_size) == (before.st_ino, before.st_size)
    rows = ["first", "sent", '"\n]}', None, "row 4", "last"]
    assert json.loads(file.read_text())["data"] == rows


VALUES = st.sampled_from(["", "a", "é\n", "b" * 40, "c" * 600, 1.5, None, ("t", 1), {"k": [1]}])
INDICES = st.sampled_from([0, 2, -1, slice(1, 3), slice(0, 6), [4, -6], torch.arange(6) > 3])


@settings(max_examples=12, deadline=None, derandomize=True, database=None)
@given(writes=st.lists(st.tuples(st.booleans(), INDICES, VALUES), min_size=4, max_size=6))
def test_two_writers_of_text_lose_nothing(tmp_path_factory, writes):
    folder = tmp_path_factory.mktemp("rows")
    writers = saved(folder), TensorDict.load(folder)
    expected = writers[0].clone()
    for second, index, value in writes:
        for td in (writers[second], expected):
            td[index] = TensorDict().set_non_tensor("text", value)
        assert TensorDict.load(folder)["text"] == expected["text"]


@pytest.mark.parametrize("robust", [True, False])
def test_added_entries_give_the_metadata_of_a_whole_save(tmp_path, robust):
    first = TensorDict(batch_size=[2], names=["env"]).memmap(tmp_path / "a", robust_key=robust)
    second = pickle.loads(pickle.dumps(first))
    keys = [("n", "a"), "a", "b", ("m", "a"), "row_bytes", "c}}}", "shape", "d", "e" * 300, "f"]
    for number, key in enumerate(keys):
        (second if number == 2 else first).make_memmap(key, [2, number], robust_key=robust)
        TensorDict.load(tmp_path / "a").save(tmp_path / "b", robust_key=robust, copy_existing=True)
        assert (tmp_path / "a/meta.json").read_text() == (tmp_path / "b/meta.json").read_text()
    with pytest.raises(RuntimeError, match="already exists in"):
        first.make_memmap("b", [2])


def test_adding_an_entry_decodes_and_encodes_no_other(tmp_path, monkeypatch):
    td = TensorDict({f"k{n}": torch.ones(2) for n in range(20)}, [2]).memmap(tmp_path)
    td.make_memmap("first", [2])
    seen, stem, row_bytes = [], layout.stem, layout.row_bytes
    monkeypatch.setattr(layout, "stem", lambda *given: seen.append(1) or stem(*given))
    monkeypatch.setattr(layout, "row_bytes", lambda *given: seen.append(1) or row_bytes(*given))
    td.make_memmap("second", [2])
    assert 0 < len(seen) < 20
