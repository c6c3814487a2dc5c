"""
Keys and nesting
================

Real records are trees. We take the log of a robot as its driver wrote it, with flat column names,
and turn it into a tree that is easy to query, standardize and hand to a logger.
"""

# %%
# From column names to a tree
# ---------------------------
# :meth:`~tensordict.TensorDictBase.unflatten_keys` splits each name into a path. The tensors are
# not copied.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict

torch.manual_seed(0)
time = torch.linspace(0, 10, 200)
columns = {
    "t": time,
    "arm/left/angle": time.sin(),
    "arm/left/current": 900 + 150 * time.cos() + 20 * torch.randn(200),
    "arm/right/angle": (time + 1).sin(),
    "arm/right/current": 900 + 150 * (time + 1).cos() + 20 * torch.randn(200),
    "batt/volts": 24 - 0.05 * time + 0.02 * torch.randn(200),
    "debug/ticks": torch.arange(200),
}
columns["arm/right/current"][130:136] += 700  # The arm hits something.
log = TensorDict(columns, batch_size=[200]).unflatten_keys("/")
print(log["arm"])

# %%
# A tuple is a path
# -----------------
# It works wherever a key does, and a write creates the nested tensordicts that are missing.
# ``keys`` lists the top level, unless you ask for more. A *leaf* is a tensor at the end of a path.
log["arm", "left", "power"] = log["arm", "left", "current"] * log["batt", "volts"] / 1000

print(("arm", "left", "power") in log, log.get(("arm", "right", "power"), "not measured"))
print(sorted(log.keys()))
print(sorted(log["arm"].keys(include_nested=True, leaves_only=True)))

# %%
# Rearrange it
# ------------
# A method whose name ends in an underscore changes the tensordict. ``select`` and ``exclude``
# return another tensordict over the same tensors, so they are cheap. Branches that they keep whole
# are shared too: ``copy`` gives a tree whose keys you can change on their own.
log.rename_key_("batt", ("supply", "battery"))
power = log.pop(("arm", "left", "power"))
log.del_(("debug", "ticks"))
print(f"peak power {power.max():.0f} W; nothing left to debug: {log['debug'].is_empty()}")

signals = log.exclude("t", "debug").copy()

print(sorted(signals.flatten_keys("/").keys()))
print("shared:", signals["arm", "left", "angle"] is log["arm", "left", "angle"])

# %%
# ``update`` merges trees: the siblings of a new leaf stay. A dict would replace the whole branch.
log.update({"supply": {"charging": torch.zeros(200, dtype=torch.bool)}})
print(sorted(log["supply"].keys()))

# %%
# ``setdefault`` stores a value only if the key is missing, which suits a column that only some
# drivers write.
print(log.setdefault(("supply", "cycles"), torch.zeros(200)).shape)

# %%
# Compute on the tree
# -------------------
# Arithmetic pairs the leaves by key. Two branches with the same keys can be subtracted, and one
# line puts radians, milliamperes and volts on the same scale.
print((log["arm", "left"] - log["arm", "right"]).abs().mean(dim=0).to_dict())

scores = (signals - signals.mean(dim=0)) / signals.std(dim=0)

fig, ax = plt.subplots(figsize=(7, 3.5), layout="constrained")
for name, score in scores.flatten_keys("/").items():
    ax.plot(log["t"], score, label=name, linewidth=1)
ax.set(xlabel="time (s)", ylabel="standard deviations", title="One signal stands out")
ax.legend(loc="upper left", fontsize="small")
plt.show()

# %%
# :meth:`~tensordict.TensorDictBase.named_apply` passes each leaf with its key, and drops those for
# which the function returns ``None``. Flattened again, the result suits any metrics logger.
peaks = scores.named_apply(
    lambda key, score: score.abs().max() if key == "current" else None, batch_size=[]
)
print({name: round(peak.item(), 1) for name, peak in peaks.flatten_keys("/").items()})

# %%
# Freeze the layout
# -----------------
# A lock fixes the keys of the whole tree, so a misspelt key is an error and not a new entry. The
# values can still change in place, through ``set_``, ``update_`` and ``fill_``.
log.lock_()
log.set_(("arm", "right", "current"), log["arm", "right", "current"].clamp(max=1200))
log.fill_(("supply", "charging"), True)
try:
    log["arm", "right", "curent"] = torch.zeros(200)
except RuntimeError as error:
    print(error)

# %%
# To add an entry on purpose, lift the lock for one block.
with log.unlock_():
    log["collision"] = scores["arm", "right", "current"] > 3
print(log["collision"].sum().item(), "readings marked; locked again:", log.is_locked)
