"""A deep ensemble with a probabilistic head trains here, and its checkpoint runs on upstream."""

import os
import subprocess
import sys

import pytest
import torch

import tensordict_ref
from tensordict_conformance.backends import pypi

COPIES = 4


def build(library):
    net = torch.nn.Sequential(
        torch.nn.Linear(1, 16),
        torch.nn.Tanh(),
        torch.nn.Linear(16, 2),
        library.nn.NormalParamExtractor(),
    )
    member = library.nn.ProbabilisticTensorDictSequential(
        library.nn.TensorDictModule(net, ["x"], ["loc", "scale"]),
        library.nn.ProbabilisticTensorDictModule(
            ["loc", "scale"],
            ["y"],
            distribution_class=torch.distributions.Normal,
            return_log_prob=True,
        ),
    )
    return library.nn.EnsembleModule(member, COPIES)


def observe(library, ensemble):
    """The parameters, the predictions of all the copies, and seeded draws from the last one."""
    data = library.TensorDict(x=torch.linspace(-2, 2, 9)[:, None], batch_size=[9])
    seen = {"parameters": dict(ensemble.named_parameters())}
    with torch.no_grad():
        seen["predictions"] = ensemble(data.copy()).to_dict()
        # One copy alone, because upstream's ensemble refuses to draw random numbers.
        torch.manual_seed(1)
        last = ensemble.params_td[-1]
        with last.to_module(ensemble.module), library.nn.set_interaction_type("random"):
            seen["draws"] = ensemble.module(data.copy()).to_dict()
    return seen


@pytest.fixture(scope="module")
def trained():
    torch.manual_seed(0)
    ensemble = build(tensordict_ref)
    x = torch.linspace(-2, 2, 64)[:, None]
    y = x.sin() + 0.1 * torch.randn_like(x)
    optimizer = torch.optim.Adam(ensemble.parameters(), lr=0.02)
    losses = []
    for _ in range(150):
        outputs = ensemble(tensordict_ref.TensorDict(x=x, batch_size=[64]))
        loss = -ensemble.module.build_dist_from_params(outputs).log_prob(y).mean((1, 2))
        optimizer.zero_grad()
        loss.sum().backward()
        optimizer.step()
        losses.append(loss.detach())
    return ensemble, torch.stack(losses)


def test_the_loss_of_every_copy_falls(trained):
    _, losses = trained
    assert losses[0].unique().numel() == COPIES
    assert (losses[0] > 0.5).all()
    assert (losses[-1] < -0.5).all()  # The noise alone allows about -0.88.


@pytest.mark.upstream
def test_upstream_loads_the_checkpoint(trained, tmp_path):
    ensemble, _ = trained
    torch.save(ensemble.state_dict(), tmp_path / "checkpoint.pt")
    folder = pypi.install("tensordict==0.15.7")
    environment = os.environ | {"PYTHONPATH": str(folder)}
    subprocess.run([sys.executable, __file__], cwd=tmp_path, env=environment, check=True)
    source, seen = torch.load(tmp_path / "seen.pt")
    assert source.startswith(str(folder))
    torch.testing.assert_close(seen, observe(tensordict_ref, ensemble))
    assert not torch.equal(seen["draws"]["y"], seen["draws"]["loc"])


if __name__ == "__main__":
    import tensordict.nn

    loaded = build(tensordict)
    loaded.load_state_dict(torch.load("checkpoint.pt"))
    torch.save((tensordict.__file__, observe(tensordict, loaded)), "seen.pt")
