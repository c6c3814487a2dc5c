"""What the spec cannot check about pointwise methods: how they are declared, and how they run."""

import pytest
import torch
from torch.overrides import TorchFunctionMode

from tensordict_ref import TensorDict
from tensordict_ref._core.torch_functions import HANDLERS
from tensordict_ref._ops.pointwise.families import KERNELS, unary, unary_
from tensordict_ref._ops.pointwise.kernels import FOREACH_MIN_LEAVES


def sample(leaves):
    flat = {f"k{i}": torch.full((2,), 4.0) for i in range(leaves - 1)}
    return TensorDict({**flat, "arm": {"angle": torch.full((2, 3), 4.0)}}, [2])


@pytest.fixture
def registries():
    saved = [(registry, dict(registry)) for registry in (HANDLERS, KERNELS)]
    yield
    for registry, content in saved:
        registry.clear()
        registry.update(content)


def test_one_line_gives_a_method_its_twins_and_its_docstring(registries):
    class Extended(TensorDict):
        rsqrt, rsqrt_ = unary("rsqrt"), unary_("rsqrt")

    td = Extended({"variance": torch.tensor([4.0])}, [1])
    assert torch.rsqrt(td)["variance"].tolist() == [0.5]
    assert torch.rsqrt_(td) is td
    assert td["variance"].tolist() == [0.5]
    assert Extended.rsqrt.__doc__ == "Return a tensordict with `torch.rsqrt` of every leaf."


def test_many_leaves_take_one_foreach_call():
    calls = []

    class Recorder(TorchFunctionMode):
        def __torch_function__(self, func, types, args=(), kwargs=None):
            calls.append(func.__name__)
            return func(*args, **(kwargs or {}))

    td = sample(FOREACH_MIN_LEAVES)
    with Recorder():
        td.sqrt()
    assert [name for name in calls if "sqrt" in name] == ["_foreach_sqrt"]


@pytest.mark.parametrize("leaves", [2, FOREACH_MIN_LEAVES])
def test_a_chain_of_calls_compiles_to_one_graph(leaves):
    def chain(td):
        return (((td.sqrt() + td).mul_(2) > 11).double() / 2).sum(0)

    result = torch.compile(chain, backend="eager", fullgraph=True)(sample(leaves))
    assert result["arm", "angle"].tolist() == [1.0, 1.0, 1.0]
