"""A text column makes its members on demand, and nothing shows whether it has them yet."""

import copy
import pickle

import pytest
import torch

from tensordict_ref import NonTensorStack, TensorDict

WORDS = ["ant", "bee", "cat", "dog"]


def table(column):
    return TensorDict(id=torch.arange(4), word=column, batch_size=[4])


def write_through_slice(td):
    td[1:][0] = td[3]
    return td


def write_after_sum(td):
    other = td + 0
    td[0] = td[3]
    return torch.cat([td, other])


CALLS = {
    "positions": lambda td: td[[2, -1]],
    "mask": lambda td: td[td["id"] > 1],
    "no-rows": lambda td: td[td["id"] > 9],
    "row": lambda td: td[1],
    "grid": lambda td: td[torch.tensor([[0, 1]])],
    "named": lambda td: td.refine_names("row")[[1, 0]],
    "reshape": lambda td: td.reshape(2, 2),
    "lock": lambda td: td.lock_(),
    "copy": copy.copy,
    "clone": copy.deepcopy,
    "pickle": lambda td: pickle.loads(pickle.dumps(td)),
    "write-through-slice": write_through_slice,
    "write-after-sum": write_after_sum,
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_column_acts_as_a_stack(call):
    def facts(column):
        entry = call(table(column)).get("word")
        return type(entry), entry.tolist(), entry.batch_size, entry.names, entry.is_locked

    assert facts(NonTensorStack._of_column(list(WORDS))) == facts(NonTensorStack(*WORDS))


def test_shuffling_and_arithmetic_make_no_members():
    td = table(NonTensorStack._of_column(list(WORDS)))
    result = td[torch.tensor([3, 0])].float()
    assert result["word"] == ["dog", "ant"]
    assert all("tensordicts" not in vars(each.get("word")) for each in (td, result))
