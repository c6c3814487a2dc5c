"""
Modules that read and write keys
================================

A :class:`~tensordict.nn.TensorDictModule` tells an ordinary module or function which entries to
read and where to put its results. A model is then a list of steps, wired by name. We train one
with two inputs and two heads, and cut it down for serving.
"""

# %%
# The data
# --------
# A pump has a vibration sensor and a thermometer. From them we want its wear, and whether it leaks.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict
from tensordict.nn import TensorDictModule, TensorDictModuleBase, TensorDictSequential
from torch import nn
from torch.nn import functional as F

torch.manual_seed(0)
wear, leak = torch.rand(600, 1), (torch.rand(600, 1) < 0.3).float()
pumps = TensorDict(
    sensors={
        "vibration": wear * torch.linspace(0, 2, 8) + 0.2 * torch.randn(600, 8),
        "heat": wear - leak + 0.15 * torch.randn(600, 1),
    },
    target={"wear": wear, "leak": leak},
    batch_size=[600],
)
train, test = pumps.split([500, 100])

# %%
# One step
# --------
# The wrapped layer knows nothing of tensordicts. The wrapper adds its result to the tensordict
# that it is given, so pass a shallow ``copy()`` if you want to keep yours as it is.
encoder = TensorDictModule(
    nn.Sequential(nn.Linear(8, 8), nn.Tanh()),
    in_keys=[("sensors", "vibration")],
    out_keys=["spectrum"],
)
print(sorted(encoder(test.copy()).keys()))

# %%
# A graph of steps
# ----------------
# Each step of a :class:`~tensordict.nn.TensorDictSequential` can read what any earlier one wrote,
# so branches and merges need no ``forward``. The sequence works out what it needs from outside.
model = TensorDictSequential(
    encoder,
    TensorDictModule(
        lambda *parts: torch.cat(parts, dim=-1), ["spectrum", ("sensors", "heat")], ["features"]
    ),
    TensorDictModule(nn.Linear(9, 1), ["features"], [("guess", "wear")]),
    TensorDictModule(nn.Linear(9, 1), ["features"], [("guess", "leak")]),
)
print("reads", model.in_keys)
print("writes", model.out_keys)

# %%
# The losses are steps too. They write to one branch, and the training loop adds up whatever it
# finds there: a third head would not change it. Entries have a row for each sample, so the losses
# are not reduced yet.


def loss_step(name, function):
    return TensorDictModule(
        lambda guess, target: function(guess, target, reduction="none"),
        in_keys=[("guess", name), ("target", name)],
        out_keys=[("loss", name)],
    )


objective = TensorDictSequential(
    model, loss_step("wear", F.mse_loss), loss_step("leak", F.binary_cross_entropy_with_logits)
)

optimizer = torch.optim.Adam(model.parameters(), lr=0.03)
history = []
for _ in range(250):
    losses = objective(train[torch.randint(500, [128])])["loss"].mean()
    optimizer.zero_grad()
    losses.sum(reduce=True).backward()
    optimizer.step()
    history.append(losses.detach())

# %%
# Every intermediate result is still there to look at, with no hooks.
with torch.no_grad():
    result = model(test.copy())
accuracy = ((result["guess", "leak"] > 0) == result["target", "leak"]).float().mean()
print(f"features {list(result['features'].shape)}; leaks told right: {accuracy:.0%}")

fig, (left, right) = plt.subplots(1, 2, figsize=(7, 3.2), layout="constrained")
for name, curve in torch.stack(history).items():
    left.semilogy(curve, label=name)
left.set(xlabel="step", title="Training losses")
left.legend()
right.scatter(result["target", "wear"], result["guess", "wear"], s=10)
right.axline((0, 0), slope=1, color="0.6")
right.set(xlabel="true wear", ylabel="predicted wear", title="Held-out pumps")
plt.show()

# %%
# A step of your own
# ------------------
# When a step needs the whole tensordict, derive from :class:`~tensordict.nn.TensorDictModuleBase`
# and declare its keys. This one shuts down the pumps that seem to leak. ``empty`` gives it a
# tensordict of the right batch size and device to fill.


class Operator(TensorDictModuleBase):
    def __init__(self):
        super().__init__()
        self.in_keys = [("guess", "wear"), ("guess", "leak")]
        self.out_keys = [("command", "speed"), ("command", "valve")]

    def forward(self, pumps):
        command = pumps.empty()
        command["speed"] = 1 - pumps["guess", "wear"] / 2
        command["valve"] = torch.ones_like(command["speed"])
        command.masked_fill_(pumps["guess", "leak"][..., 0] > 0, 0)
        return pumps.set("command", command)


with torch.no_grad():
    commands = TensorDictSequential(model, Operator())(test.copy())["command"]
print((commands["valve"] == 0).sum().item(), "of", len(commands), "pumps shut down")

# %%
# Keep only what you need
# -----------------------
# :meth:`~tensordict.nn.TensorDictSequential.select_subsequence` follows the keys backwards, and
# drops the steps that an output does not depend on. The parameters are shared.
wear_model = model.select_subsequence(out_keys=[("guess", "wear")])
print(wear_model.out_keys)

# %%
# Callers who have no tensordict can pass tensors by keyword, with the parts of a path joined by
# ``_``. They get a tensor for each output key.
with torch.no_grad():
    *_, predicted = wear_model(
        sensors_vibration=test["sensors", "vibration"], sensors_heat=test["sensors", "heat"]
    )
torch.testing.assert_close(predicted, result["guess", "wear"])
print(predicted[:3, 0])
