"""
Probabilistic policies
======================

A policy computes a distribution, draws an action from it, and later has to say how likely that
action was. :class:`~tensordict.nn.ProbabilisticTensorDictModule` does the last two. We teach a
golfer, from rewards alone, to choose a club and the strength of the swing.
"""

# %%
# The game
# --------
# The hole is up to 1 away. The putter is precise and reaches 0.5, and the driver reaches twice as
# far and scatters. The reward is minus the distance that is left.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict
from tensordict.nn import (
    CompositeDistribution,
    InteractionType,
    NormalParamExtractor,
    ProbabilisticTensorDictModule,
    ProbabilisticTensorDictSequential,
    TensorDictModule,
    set_interaction_type,
)
from torch import distributions, nn

torch.manual_seed(0)
REACH, SCATTER = torch.tensor([0.5, 1.0]), torch.tensor([0.01, 0.1])


def holes(distance):
    return TensorDict(distance=distance, batch_size=distance.shape)


def reward(shots):
    club, swing = shots["action", "club"], shots["action", "swing"].clamp(0, 1)
    carry = REACH[club] * swing + SCATTER[club] * torch.randn_like(swing)
    return -(carry - shots["distance"]).abs()


# %%
# From parameters to actions
# --------------------------
# The action has a discrete part and a continuous one. The network writes a branch of parameters
# for each, under the argument names of its distribution.


class Golfer(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(1, 32), nn.Tanh(), nn.Linear(32, 4))
        self.normal = NormalParamExtractor(scale_mapping="biased_softplus_0.2", scale_lb=0.03)

    def forward(self, distance):
        logits, swing = self.layers(6 * distance[..., None] - 3).chunk(2, dim=-1)
        loc, scale = self.normal(swing)
        return logits, 0.6 + 0.3 * loc[..., 0], scale[..., 0]


network = TensorDictModule(
    Golfer(),
    in_keys=["distance"],
    out_keys=[
        ("params", "club", "logits"),
        ("params", "swing", "loc"),
        ("params", "swing", "scale"),
    ],
)

# %%
# A :class:`~tensordict.nn.CompositeDistribution` builds one distribution from each branch. Its
# samples are tensordicts, and the last step of the policy writes them to the output keys.
sampler = ProbabilisticTensorDictModule(
    in_keys=["params"],
    out_keys=[("action", "club"), ("action", "swing")],
    distribution_class=CompositeDistribution,
    distribution_kwargs={
        "distribution_map": {"club": distributions.Categorical, "swing": distributions.Normal},
        "name_map": {"club": ("action", "club"), "swing": ("action", "swing")},
    },
    return_log_prob=True,
)
policy = ProbabilisticTensorDictSequential(network, sampler)

# %%
# Explore or exploit
# ------------------
# The caller decides how an action comes from the distribution. By default it is deterministic,
# which suits evaluation. In a ``RANDOM`` block, the same holes get different shots.
with torch.no_grad():
    print(policy(holes(torch.full([4], 0.3)))["action", "swing"])
    with set_interaction_type(InteractionType.RANDOM):
        shots = policy(holes(torch.full([4], 0.3)))
print(shots["action"].to_dict())

# %%
# Learn from rewards
# ------------------
# REINFORCE makes the better shots more likely. We play each hole eight times without gradients,
# and compare each shot with the mean of its hole. ``get_dist`` then runs the network again and
# returns the distribution, whose ``log_prob`` has an entry for each part of the action.
optimizer = torch.optim.Adam(policy.parameters(), lr=0.01)
rewards = []
for _ in range(300):
    with torch.no_grad(), set_interaction_type(InteractionType.RANDOM):
        shots = policy(holes(torch.rand(64, 1).expand(64, 8)))
    earned = reward(shots)
    advantage = earned - earned.mean(dim=1, keepdim=True)

    scores = policy.get_dist(shots.select("distance")).log_prob(shots.select("action"))
    log_prob = scores["action", "club_log_prob"] + scores["action", "swing_log_prob"]
    optimizer.zero_grad()
    (-advantage * log_prob).mean().backward()
    optimizer.step()
    rewards.append(earned.mean().item())
print(f"mean reward: {rewards[0]:.3f} at first, {rewards[-1]:.3f} at last")

# %%
# The golfer has learnt to putt at short holes, and to ease the swing on changing to the driver.
with torch.no_grad():
    usual = policy(holes(torch.linspace(0, 1, 200)))
    with set_interaction_type(InteractionType.RANDOM):
        tried = policy(holes(torch.rand(500)))

fig, (left, right) = plt.subplots(1, 2, figsize=(7.5, 3.4), layout="constrained")
left.plot(rewards)
left.set(xlabel="step", title="Mean reward")
for club, name in enumerate(["putter", "driver"]):
    dots, line = (shots[shots["action", "club"] == club] for shots in (tried, usual))
    right.scatter(dots["distance"], dots["action", "swing"], s=5, alpha=0.3)
    right.plot(line["distance"], line["action", "swing"], label=name)
right.set(xlabel="distance", ylabel="swing", title="Random and deterministic shots")
right.legend()
plt.show()
