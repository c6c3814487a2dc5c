"""
Functional calls and ensembles
==============================

The parameters of a module form a tree of tensors, so they fit in a tensordict. Stack those of
several modules and you have a batch of models, which ``torch.vmap`` runs in one call. We train
sixteen networks at once, and use their disagreement to see where the data runs out.
"""

# %%
# Parameters as data
# ------------------
# :meth:`~tensordict.TensorDict.from_module` collects the module's own tensors, nested like its
# submodules.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict, TensorDictParams, assert_close, from_modules
from tensordict.nn import EnsembleModule, TensorDictModule
from torch import nn

torch.manual_seed(0)


def network():
    return nn.Sequential(
        nn.Linear(1, 32), nn.ReLU(), nn.Linear(32, 32), nn.Tanh(), nn.Linear(32, 1)
    )


net = network()
own = TensorDict.from_module(net)
print({name: list(leaf.shape) for name, leaf in own.flatten_keys().items()})

# %%
# :meth:`~tensordict.TensorDictBase.to_module` goes the other way. In a ``with`` block the swap is
# temporary, which makes any module a function of its parameters.


def call(params, x):
    with params.to_module(net):
        return net(x)


x = torch.ones(1)
with torch.no_grad():
    print("own:", net(x), "all zero:", call(own * 0, x), "own again:", net(x))

# %%
# A batch of models
# -----------------
# :func:`~tensordict.from_modules` stacks the parameters into new leaves that an optimizer can
# train. ``torch.vmap`` maps over the batch dimension of a tensordict as it does over that of a
# tensor.
ensemble = from_modules(*[network() for _ in range(16)])
print(ensemble.batch_size, ensemble["0", "weight"].shape)

# %%
# The data has a gap in the middle. Each member gets its own resample of it, so the resampled data
# has the batch size ``[member, sample]``, and both arguments are mapped.
x = torch.cat([torch.rand(30, 1) * 2 - 3, torch.rand(30, 1) * 2 + 1])
data = TensorDict(x=x, y=torch.sin(2 * x) + 0.1 * torch.randn_like(x), batch_size=[60])
resampled = data[torch.randint(60, [16, 60])]


def loss(params, data):
    return (call(params, data["x"]) - data["y"]).square().mean()


optimizer = torch.optim.Adam(ensemble.values(include_nested=True, leaves_only=True), lr=0.01)
for _ in range(300):
    losses = torch.vmap(loss)(ensemble, resampled)
    optimizer.zero_grad()
    losses.sum().backward()  # No member's loss depends on another's parameters.
    optimizer.step()
print(f"losses from {losses.min():.3f} to {losses.max():.3f}")

# %%
# Where do they disagree?
# -----------------------
# To give all members the same input, map the parameters alone. The spread is small near the data,
# and grows away from it. It is a warning sign and not a calibrated interval: the members can agree
# and all be wrong.
grid = torch.linspace(-5, 5, 200)
with torch.no_grad():
    curves = torch.vmap(call, in_dims=(0, None))(ensemble, grid[:, None])[..., 0]
mean, spread = curves.mean(dim=0), curves.std(dim=0)

fig, ax = plt.subplots(figsize=(7, 3.8), layout="constrained")
ax.plot(grid, curves.T, color="C0", linewidth=0.4, alpha=0.5)
ax.fill_between(grid, mean - 2 * spread, mean + 2 * spread, alpha=0.2, label="mean ± 2 std")
ax.plot(grid, torch.sin(2 * grid), "--", color="0.5", label="truth")
ax.scatter(data["x"], data["y"], s=10, color="C1", zorder=3, label="data")
ax.set(xlabel="x", ylabel="y", title="Sixteen networks agree where they have data")
ax.legend(loc="upper center", ncols=3)
plt.show()

# %%
# Pick one
# --------
# The ensemble is a batch like any other, so an index gives one member. Copy the one that fits the
# full data best into the plain module.
with torch.no_grad():
    best = torch.vmap(loss, in_dims=(0, None))(ensemble, data).argmin().item()
    own.update_(ensemble[best])
    assert_close(TensorDict.from_module(net), ensemble[best])
    torch.testing.assert_close(net(grid[:, None])[:, 0], curves[best], atol=1e-4, rtol=0)
print("the module now holds member", best)

# %%
# A module does not see the tensors of a tensordict among its attributes. To keep the whole
# ensemble in one, so that it is saved and moved with the rest, wrap it in a
# :class:`~tensordict.TensorDictParams`.
holder = nn.Module()
holder.members = TensorDictParams(ensemble.copy())
print(len(list(holder.parameters())), "parameters, of batch size", holder.members.batch_size)

# %%
# As one module
# -------------
# :class:`~tensordict.nn.EnsembleModule` does the stacking and the ``vmap`` for a module that reads
# and writes tensordicts. Its copies start different, and its output has one row for each.
committee = EnsembleModule(TensorDictModule(network(), ["x"], ["y"]), num_copies=4)
votes = committee(TensorDict(x=grid[:3, None], batch_size=[3]))
print(votes.batch_size, votes["y"].std(0).flatten())
