"""A write gives what it would give from a copy of its source, and text stays with its row."""

import gc
import pickle

import numpy as np
import pytest
import torch

from tensordict_ref import NonTensorStack, TensorDict, lazy_stack


def table(text="rows"):
    numbers = torch.arange(9.0).view(3, 3)
    td = TensorDict(
        a=numbers, b=-numbers, m={"x": numbers + 10}, n={"x": numbers + 20}, batch_size=[3, 3]
    )
    for key in "st":
        rows = [[f"{key}{i}{j}" for j in range(3)] for i in range(3)]
        td[key] = NonTensorStack.from_list(rows) if text == "rows" else key
    return td


def stack_of(td, dim):
    return lazy_stack([row.clone() for row in td.unbind(dim)], dim)


KINDS = {
    "dense": lambda td: td,
    "lazy": lambda td: stack_of(td, 0),
    "lazy-last": lambda td: stack_of(td, 1),
    "lazy-twice": lambda td: lazy_stack([stack_of(row, 0) for row in td.unbind(0)]),
    "lazy-views": lambda td: lazy_stack(td.unbind(0)),
}


def values(td):
    return {
        key: td.get(key).tolist()
        for key in ["a", "b", ("m", "x"), ("n", "x"), "s", "t"]
        if key in td
    }


def swapped(td):
    pairs = {"a": "b", "b": "a", "m": "n", "n": "m", "s": "t", "t": "s"}
    return td.rename_keys({key: other for key, other in pairs.items() if key in td})


SOURCES = {
    "itself": lambda td: td,
    "reversed": lambda td: td[[2, 1, 0]],
    "transposed": lambda td: td.transpose(0, 1),
    "restacked": lambda td: lazy_stack(td.unbind(0)[::-1]),
    "swapped": lambda td: swapped(td.copy()),
    "swapped-entries": lambda td: TensorDict(m=td["n"], n=td["m"], batch_size=[3, 3]),
    "one-row": lambda td: td[1:2].expand(3, 3),
}
WRITES = {
    "update": lambda td, new: td.update(new),
    "update-dict": lambda td, new: td.update(dict(new.items())),
    "update-inplace": lambda td, new: td.update(new, inplace=True),
    "update_": lambda td, new: td.update_(new),
    "update_-dict": lambda td, new: td.update_(dict(new.items())),
    "set_": lambda td, new: td.set_("m", new["m"]),
    "set_-leaf": lambda td, new: td.set_(("m", "x"), new["m", "x"]),
    "set_at_": lambda td, new: td.set_at_(("m", "x"), new["m", "x"][:2], slice(1, None)),
    "update_at_": lambda td, new: td.update_at_(new[:2], slice(1, None)),
    "row": lambda td, new: td.__setitem__(1, new[1]),
    "column": lambda td, new: td.__setitem__((..., 0), new[1]),
    "shift": lambda td, new: td.__setitem__(slice(1, None), new[:2]),
    "positions": lambda td, new: td.__setitem__([1, 2, 0], new),
    "mask": lambda td, new: td.__setitem__(torch.tensor([False, True, True]), new[:2]),
    "stack-out": lambda td, new: torch.stack(new.unbind(0), out=td),
    "lazy-stack-out": lambda td, new: lazy_stack(new.unbind(0), out=td),
}


@pytest.mark.parametrize("text", [True, False])
@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("kind", KINDS)
def test_a_source_may_overlap_its_target(kind, write, text):
    for name, source in SOURCES.items():
        td, expected = (table() if text else table().exclude("s", "t") for _ in range(2))
        td = KINDS[kind](td)
        WRITES[write](expected, source(expected).to_tensordict())
        WRITES[write](td, source(td))
        assert values(td) == values(expected), name


def test_memory_that_numpy_shares():
    array = np.arange(4.0)
    td = TensorDict(a=array[:2], b=array[2:], batch_size=[2])
    td.update_({"a": array[2:], "b": array[:2]})
    assert array.tolist() == [2, 3, 0, 1]


VIEWS = {
    "row": lambda td: td[1],
    "cell": lambda td: td[1][2],
    "column": lambda td: td[:, 1],
    "slice": lambda td: td[1:],
    "unbind": lambda td: td.unbind(1)[2],
    "split": lambda td: td.split(2)[1],
    "view": lambda td: td.view(9)[2:7],
    "transpose": lambda td: td.transpose(0, 1),
    "unsqueeze": lambda td: td.unsqueeze(1),
    "none": lambda td: td[None],
    "select": lambda td: td.select("a", "s"),
    "lazy": lambda td: td.to_lazystack(1),
}


@pytest.mark.parametrize("whole", [True, False])
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("kind", ["dense", "lazy", "lazy-last"])
def test_one_string_follows_a_write_through_a_view(kind, view, whole):
    td = KINDS[kind](table("single").select("a", "s"))
    others = [take(td) for name, take in VIEWS.items() if kind == "dense" or name != "view"]
    target = VIEWS[view](td)
    gc.collect(0)
    if whole:
        target.update_(
            TensorDict(a=torch.full(target.shape, -1.0), s="new", batch_size=target.shape)
        )
    else:
        target[(0,) * target.ndim] = TensorDict(a=-1.0, s="new")
    for seen in [td, target, *others, pickle.loads(pickle.dumps(target))]:
        assert np.array_equal(np.array(seen.get("s").tolist()) == "new", seen["a"] == -1)


COPIES = {
    "positions": lambda td: td[[0, 0, 1]],
    "positions-last": lambda td: td[:, [0, 0, 1]],
    "repeat": lambda td: td.repeat(2, 1),
    "repeat-last": lambda td: td.repeat(1, 2),
    "repeat_interleave": lambda td: td.repeat_interleave(2, 0),
    "repeat_interleave-last": lambda td: td.repeat_interleave(2, 1),
    "repeat_interleave-once": lambda td: td.repeat_interleave(1, 0),
    "repeat_interleave-flat": lambda td: td.repeat_interleave(2),
    "tile": lambda td: td.tile([2, 2]),
    "gather": lambda td: td.gather(0, torch.zeros(2, 3, dtype=torch.long)),
    "flip": lambda td: td.flip(0),
    "roll": lambda td: td.roll(1, 0),
    "masked_select": lambda td: td.masked_select(torch.ones(3, 3, dtype=torch.bool)),
    "cat": lambda td: torch.cat([td, td]),
    "cat-last": lambda td: torch.cat([td, td], 1),
    "stack": lambda td: torch.stack([td, td]),
    "pad": lambda td: td.pad([0, 1]),
    "pad-nothing": lambda td: td.pad([0, 0]),
    "clone": lambda td: td.clone(),
    "to_tensordict": lambda td: td.to_tensordict(),
}


@pytest.mark.parametrize("text", ["rows", "single"])
@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("kind", ["dense", "lazy", "lazy-last", "lazy-twice"])
def test_a_write_to_a_copy_changes_one_cell(kind, copy, text):
    td = KINDS[kind](table(text))
    result = COPIES[copy](td)
    result[(0,) * result.ndim] = TensorDict(a=-1.0, s="new")
    assert values(td) == values(table(text))
    assert (result["a"] == -1).sum() == (np.array(result.get("s").tolist()) == "new").sum() == 1
