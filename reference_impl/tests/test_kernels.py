"""Where the reference picks a faster torch kernel, the result is that of the plain call."""

import operator

import pytest
import torch

from tensordict_ref import TensorDict

ROWS = 512


def outcome(call):
    try:
        result = call()
    except (IndexError, RuntimeError) as error:
        return type(error)
    return result.dtype, result.stride(), result.requires_grad, result.detach().numpy().tobytes()


@pytest.mark.parametrize("rows", [[3, 0, 3], [-1, 2], [ROWS], [], [[1], [2]]])
def test_rows_of_a_large_leaf(tmp_path, rows):
    index, leaf = torch.tensor(rows, dtype=torch.long), torch.rand(ROWS, 8, 16)
    for each in (leaf, leaf.transpose(1, 2), leaf.clone().requires_grad_(), leaf.gt(0.5)):
        td = TensorDict(x=each, batch_size=[ROWS])
        assert outcome(lambda td=td: td[index]["x"]) == outcome(lambda each=each: each[index])
    mapped = TensorDict(x=leaf, batch_size=[ROWS]).memmap(tmp_path)
    assert outcome(lambda: mapped[index]["x"]) == outcome(lambda: leaf[index])


@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "iadd", "imul", "itruediv"])
def test_a_number_with_many_leaves(name):
    function, values = getattr(operator, name), torch.tensor([0.1, -0.0, 1e-40, 3e38, 7])
    for dtype in (torch.float32, torch.float64):
        for number in (3, 0.1, -0.0, 2**24 + 1, 1e-50, 1e300, float("nan"), True):
            td = TensorDict({f"k{n}": values.to(dtype, copy=True) for n in range(9)}, [5])
            plain = values.to(dtype, copy=True)
            ours = outcome(lambda td=td, x=number: function(td, x)["k8"])
            assert ours == outcome(lambda plain=plain, x=number: function(plain, x))


@pytest.mark.parametrize("mapped", [False, True])
def test_writing_at_positions_reads_all_sources_first_and_checks_first(tmp_path, mapped):
    td = TensorDict(at=torch.tensor([2, 0, 1]), b=torch.tensor([7, 8, 9]), batch_size=[3])
    td = td.memmap(tmp_path) if mapped else td
    at, b = (td[key].as_subclass(torch.Tensor) for key in ("at", "b"))
    with pytest.raises(IndexError):
        td[torch.tensor([0, 1, 3])] = TensorDict(at=b.clone(), b=at.clone(), batch_size=[3])
    td[at] = TensorDict(at=b, b=at, batch_size=[3])
    assert (td["at"].tolist(), td["b"].tolist()) == ([8, 9, 7], [0, 1, 2])
