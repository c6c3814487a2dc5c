"""
First steps
===========

A :class:`~tensordict.TensorDict` holds tensors that share their leading dimensions, and lets you
treat them as one. Here we simulate 300 throws of a ball, and pick out the ones that hit a target,
without once looping over the fields.
"""

# %%
# One row for each throw
# ----------------------
# The *batch size* is the shape that all entries start with. What follows it differs from entry
# to entry: a position has two coordinates, and a drag coefficient has none.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict

torch.manual_seed(0)
balls = TensorDict(
    position=torch.zeros(300, 2),
    velocity=torch.tensor([9.0, 8.0]) + 1.5 * torch.randn(300, 2),
    drag=0.05 * torch.rand(300),
    batch_size=[300],
)
print(balls)

# %%
# The printout gives each entry's dtype, and its shape after the batch dimensions.
#
# A string reads or writes an entry, as in a dict. But a tensordict checks the shape of what you
# write, so a field cannot fall out of step with the others.
balls["launch_speed"] = balls["velocity"].norm(dim=-1)
try:
    balls["spin"] = torch.zeros(299)
except RuntimeError as error:
    print(error)

# %%
# :meth:`~tensordict.TensorDictBase.set` does the same and returns the tensordict, so calls chain.
# :meth:`~tensordict.TensorDictBase.get` takes a default, for an entry that may be missing.
balls.set("mass", torch.full([300], 0.06)).set("radius", torch.full([300], 0.03))
print(balls.get("mass")[0], balls.get("spin", "no spin"))

# %%
# Any other index picks rows, as in a tensor, from every entry at once.
print(balls[0].to_dict())
print(balls[balls["launch_speed"] > 14].batch_size)

# %%
# Stack the steps of a simulation
# -------------------------------
# ``replace`` returns a tensordict with some entries changed, and shares the rest. The step below
# never mentions ``mass`` or ``radius``, which come along all the same.


def step(balls, dt=0.02):
    velocity = balls["velocity"]
    resistance = balls["drag"][:, None] * velocity.norm(dim=-1, keepdim=True) * velocity
    velocity = velocity + dt * (torch.tensor([0.0, -9.81]) - resistance)
    return balls.replace(position=balls["position"] + dt * velocity, velocity=velocity)


steps = [balls]
for _ in range(150):
    steps.append(step(steps[-1]))

flights = torch.stack(steps, dim=1)
print(flights.batch_size, flights["position"].shape)

# %%
# ``shape``, ``ndim`` and ``numel`` describe the batch, as they would a tensor of that size.
print(flights.shape, flights.ndim, flights.numel())

# %%
# Ask questions of the whole record
# ---------------------------------
# ``flights`` has two batch dimensions, throw and time. One index gives the full state of each ball
# at its last moment above the ground, and a mask then keeps the throws that land near 12 m.
last = (flights["position"][..., 1] >= 0).sum(dim=1) - 1
landings = flights[torch.arange(300), last]
hit = (landings["position"][:, 0] - 12).abs() < 0.5

print(f"{hit.sum()} hits. Their mean state on landing:")
for key, value in landings[hit].exclude("mass", "radius").mean(dim=0).items():
    print(f"  {key}: {value}")

# %%
fig, ax = plt.subplots(figsize=(7, 3.5), layout="constrained")
for chosen, color in [(flights[~hit], "0.85"), (flights[hit], "C0")]:
    x, y = chosen["position"].unbind(-1)
    ax.plot(x.T, y.T, color=color, linewidth=0.7)
ax.set(xlim=(0, 22), ylim=(0, 7), xlabel="distance (m)", ylabel="height (m)")
ax.set_title("The throws that land within 0.5 m of 12 m")
plt.show()

# %%
# Views and copies
# ----------------
# Torch's rules apply. A slice is a view, so writing into it changes the source. A mask or an index
# tensor gives a copy, as does ``clone``. Here ``select`` narrows the slice to one entry, and
# ``zero_`` writes into it.
backup = balls.clone()
balls[:100].select("drag").zero_()
print("rows with no drag:", (balls["drag"] == 0).sum().item())
print("in the backup:", (backup["drag"] == 0).sum().item())

# %%
# Change every entry at once
# --------------------------
# :meth:`~tensordict.TensorDictBase.to` casts all entries, or moves them to a device. A tensordict
# that has a device also moves there whatever you store in it later.
print(flights.to(torch.float16).bytes(), "bytes in place of", flights.bytes())

device = "cuda" if torch.cuda.is_available() else "cpu"
moved = flights.to(device)
print(flights.device, "->", moved.device, "->", moved.cpu().device)

# %%
# For a function of your own, use :meth:`~tensordict.TensorDictBase.apply`.
print(balls[0].select("velocity", "launch_speed").apply(torch.round).to_dict())
