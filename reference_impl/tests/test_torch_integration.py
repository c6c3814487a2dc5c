"""What importing the reference does to torch, and what it must leave alone."""

import subprocess
import sys

import pytest
import torch
from torch import nn
from torch._functorch.vmap import vmap_impl

from tensordict_ref import TensorDict, from_module, from_modules
from tensordict_ref.nn import functional_vmap


def weighted(pair, scale=1):
    return {"sum": (pair["x"] + pair["y"]) * scale}


@pytest.mark.parametrize("chunk_size", [None, 2])
def test_vmap_without_tensordicts_gives_what_torch_gives(chunk_size):
    pair = {"x": torch.rand(3, 5), "y": torch.rand(5, 3)}
    dims = ({"x": 0, "y": -1},), {"sum": 1}
    patched = torch.vmap(weighted, *dims, chunk_size=chunk_size)(pair, scale=2)
    original = vmap_impl(weighted, *dims, "error", chunk_size, pair, scale=2)
    torch.testing.assert_close(patched, original)


@pytest.mark.parametrize(("in_dims", "out_dims"), [((0, 0), 0), (4, 0), (0, (0, 0))])
def test_vmap_without_tensordicts_fails_as_torch_fails(in_dims, out_dims):
    pair = {"x": torch.rand(3), "y": torch.rand(3)}
    with pytest.raises(ValueError, match="weighted") as original:
        vmap_impl(weighted, in_dims, out_dims, "error", None, pair)
    with pytest.raises(ValueError, match="weighted") as patched:
        torch.vmap(weighted, in_dims, out_dims)(pair)
    assert str(patched.value) == str(original.value)


def test_import_does_not_load_the_compiler():
    program = "import sys, tensordict_ref.nn; sys.exit('torch._dynamo' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_stack_of_lazy_modules_starts_different_and_trains():
    params = from_modules(nn.LazyLinear(2), nn.LazyLinear(2))
    options = {"params": params, "args": (torch.ones(3),), "randomness": "different"}
    output = functional_vmap(nn.LazyLinear(2), **options)
    output.sum().backward()
    assert not torch.equal(output[0], output[1])
    assert torch.equal(params["weight"].grad, torch.ones(2, 2, 3))


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_scripted_module_takes_other_parameters():
    scripted = torch.jit.script(nn.Linear(2, 1))
    before = from_module(scripted).data.clone()
    with TensorDict(weight=torch.ones(1, 2), bias=torch.ones(1)).to_module(scripted):
        assert scripted(torch.ones(2)).item() == 3
    assert torch.equal(scripted.weight, before["weight"])
