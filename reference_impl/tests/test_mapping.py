"""What the spec cannot see of the mapping methods: their shortcuts, cost and tracing."""

import contextlib
import sys
import warnings

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from tensordict_ref import TensorDict, TensorDictBase, is_leaf_nontensor


class Plain(TensorDictBase):
    """A kind with the primitives alone, so that every call takes the general path."""

    def __init__(self, entries, batch_size, names=None, device=None):
        self._entries, self._batch_size = entries, torch.Size(batch_size)
        self._names, self._device = names, device

    def _keys(self):
        return self._entries.keys()

    def _get(self, key):
        return self._entries.get(key)

    def _put(self, key, value):
        self._entries[key] = value

    def _drop(self, key):
        del self._entries[key]


def sample(build):
    nested = build({"a": torch.ones(2, 3), "b": torch.zeros(2, 3)}, [2, 3])
    return build({"a": torch.arange(2.0), "n": nested}, [2])


def contents(value):
    if isinstance(value, torch.Tensor) or is_leaf_nontensor(type(value)):
        return value.tolist()
    if isinstance(value, TensorDictBase):
        return value.batch_size, value.names, [(key, contents(v)) for key, v in value.items()]
    return value


KEYS = st.sampled_from(["a", "b", "n", ("a",), ("n", "a"), ("n", "c"), ("a", "b"), ("m", "a"), ()])
VALUES = st.sampled_from(
    [
        lambda: torch.tensor([5, 6]),
        lambda: torch.full([2, 3], 7.0),
        lambda: torch.ones(3),
        lambda: torch.tensor(8.0),
        lambda: "text",
        lambda: {"a": torch.full([2, 3], 9.0)},
        lambda: {"c": torch.ones(2)},
        lambda: TensorDict(b=torch.ones(2, 3), batch_size=[2, 3]),
        lambda: TensorDict(c=torch.ones(2), batch_size=[2], names=["env"]),
    ]
)
CALLS = {
    "get": lambda td, key, other, value: td.get(key),
    "set": lambda td, key, other, value: td.set(key, value()),
    "set inplace": lambda td, key, other, value: td.set(key, value(), inplace=True),
    "set_": lambda td, key, other, value: td.set_(key, value()),
    "pop": lambda td, key, other, value: td.pop(key),
    "del_": lambda td, key, other, value: td.del_(key),
    "in": lambda td, key, other, value: key in td.keys(),  # noqa: SIM118
    "rename": lambda td, key, other, value: td.rename_key_(key, other),
    "select": lambda td, key, other, value: td.select(key, other),
    "exclude": lambda td, key, other, value: td.exclude(key, other),
    "update": lambda td, key, other, value: td.update({key: value(), other: value()}),
    "update node": lambda td, key, other, value: td.update(TensorDict({key: value()}, [2])),
    "update_": lambda td, key, other, value: td.update_({key: value(), other: value()}),
}


@pytest.mark.parametrize("call", CALLS)
@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(key=KEYS, other=KEYS, value=VALUES, locked=st.sampled_from(["", "", "all", "nested"]))
def test_shortcuts_agree_with_the_general_path(call, key, other, value, locked):
    outcomes = []
    for td in (sample(TensorDict), sample(Plain)):
        if locked:
            (td if locked == "all" else td["n"]).lock_()
        try:
            with warnings.catch_warnings(action="ignore"):
                outcome = contents(CALLS[call](td, key, other, value))
        except (KeyError, ValueError, RuntimeError, TypeError) as error:
            outcome = type(error)
        outcomes.append((outcome, contents(td)))
    assert outcomes[0] == outcomes[1]


def lines_run(function, size):
    """How many lines of Python `function` runs on a tensordict with that many leaves."""
    keys = [(f"group{number % 5}", f"leaf{number}") for number in range(size)]
    td = TensorDict(dict.fromkeys(keys, torch.zeros(2)), [2])
    other = td.clone()
    total = 0

    def trace(frame, event, argument):
        nonlocal total
        total += 1
        return trace

    with contextlib.ExitStack() as stack:
        stack.callback(sys.settrace, sys.gettrace())
        sys.settrace(trace)
        function(td, other, keys)
    return total


WORK = {
    "constructor": lambda td, other, keys: TensorDict(dict.fromkeys(keys, torch.zeros(2)), [2]),
    "update": lambda td, other, keys: td.update(other, keys_to_update=keys),
    "update_": lambda td, other, keys: td.update_(other, keys_to_update=keys),
    "select": lambda td, other, keys: td.select(*keys[::2], inplace=True),
    "exclude": lambda td, other, keys: td.exclude(*keys),
    "split_keys": lambda td, other, keys: td.split_keys(keys[::2], inplace=True),
    "rename_keys": lambda td, other, keys: td.rename_keys({key: key[1] for key in keys}),
    "rename_key_": lambda td, other, keys: [td.rename_key_(key, key[1]) for key in keys],
    "flatten": lambda td, other, keys: td.flatten_keys(inplace=True).unflatten_keys(inplace=True),
    "pop": lambda td, other, keys: [td.pop(key) for key in keys],
}


@pytest.mark.parametrize("work", WORK)
def test_work_grows_linearly_with_the_keys(work):
    assert lines_run(WORK[work], 400) < 4.4 * lines_run(WORK[work], 100)


def test_common_calls_compile_into_one_graph():
    def step(td):
        out = TensorDict({"a": td["a"] + 1, ("n", "c"): td.get(("n", "a"))}, [2])
        out.update(td.exclude("a")).set(("m", "a"), td["a"] * 2).update_({"a": td["a"].sum()})
        return out.select("a", "m", ("n", "c")).flatten_keys()

    graphs = []
    compiled = torch.compile(step, fullgraph=True, backend=lambda g, _: graphs.append(g) or g)
    for _ in range(2):
        assert contents(compiled(sample(TensorDict))) == contents(step(sample(TensorDict)))
    assert len(graphs) == 1
