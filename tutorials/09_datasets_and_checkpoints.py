"""
Datasets on disk and safe checkpoints
=====================================

A tensordict can live in files, one for each tensor, which the system maps into memory as you read
them. We write a dataset piece by piece, train from it, and resume from a checkpoint.
"""

# %%
# Allocate, then fill
# -------------------
# Describe one sample, expand it to the full length, which takes no memory, and let
# :meth:`~tensordict.TensorDictBase.memmap_like` make empty files of that size. Assigning to a slice
# writes to them, so only one chunk is ever in memory.
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict
from torch import nn

torch.manual_seed(0)
scratch = tempfile.TemporaryDirectory()
root = Path(scratch.name)


def photograph(count):
    """Noisy pictures of a spot, with its position."""
    spot = 3 + 10 * torch.rand(count, 2)
    rows, columns = (torch.arange(16) - spot[..., None]).square().unbind(1)
    light = torch.exp(-(rows[:, :, None] + columns[:, None, :]) / 6)
    pixels = (200 * light + 50 * torch.rand(count, 16, 16)).to(torch.uint8)
    return TensorDict(pixels=pixels, label={"spot": spot}, batch_size=[count])


writer = photograph(1).expand(8000).memmap_like(root / "spots")
for start in range(0, 8000, 1000):
    writer[start : start + 1000] = photograph(1000)

for file in sorted((root / "spots").rglob("*.*")):
    print(f"{file.stat().st_size:>9,} {file.relative_to(root)}")

# %%
# Read only what you use
# ----------------------
# Loading reads the metadata and maps the rest, however large it is. An index tensor then fetches a
# whole minibatch, with no collate function.
dataset = TensorDict.load_memmap(root / "spots")
print(type(dataset["pixels"]).__name__, dataset.batch_size)

# %%
# Data that is in memory already gets there with :meth:`~tensordict.TensorDictBase.memmap_`. To let
# other processes use it without any file, call :meth:`~tensordict.TensorDictBase.share_memory_`.
held_out = photograph(5).memmap_(root / "held-out")
print(held_out.is_memmap(), photograph(5).share_memory_().is_shared())

# %%
# :meth:`~tensordict.TensorDictBase.consolidate` packs all tensors into one block of memory, so that
# a batch goes to a GPU or to another process in a single copy.
packed = dataset[torch.arange(64)].consolidate()
print(packed.is_consolidated(), packed["pixels"].shape)

# %%
# Train from the files
# --------------------


def fresh():
    model = nn.Sequential(nn.Flatten(), nn.Linear(256, 32), nn.ReLU(), nn.Linear(32, 2))
    return model, torch.optim.SGD(model.parameters(), lr=0.05, momentum=0.9)


def train(model, optimizer, steps):
    for _ in range(steps):
        batch = dataset[torch.randint(len(dataset), [64])]
        loss = nn.functional.mse_loss(model(batch["pixels"] / 255), batch["label", "spot"] / 16)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return loss.item()


model, optimizer = fresh()
print(f"loss {train(model, optimizer, 200):.5f}")

# %%
with torch.no_grad():
    guesses = 16 * model(held_out["pixels"] / 255)

fig, axes = plt.subplots(1, 5, figsize=(7, 1.9), layout="constrained")
for ax, pixels, (row, column) in zip(axes, held_out["pixels"], guesses):
    ax.imshow(pixels, cmap="gray")
    ax.plot(column, row, "r+", markersize=12)
    ax.set_axis_off()
fig.suptitle("New pictures, and where the model sees the spot")
plt.show()

# %%
# A checkpoint is a tensordict
# ----------------------------
# To resume exactly, we need the weights, the optimizer's momentum and the state of the random
# generator. They go in one tree, saved as raw tensors and JSON, with no pickle. ``atomic=True``
# puts the folder in place only once it is complete.
weights = TensorDict.from_module(model)
checkpoint = TensorDict(
    weights=weights.detach(),
    momentum=weights.apply(lambda weight: optimizer.state[weight]["momentum_buffer"]),
    generator=torch.get_rng_state(),
    step=200,
)
checkpoint.save(root / "checkpoint", atomic=True)
uninterrupted = train(model, optimizer, 20)

# %%
# A loaded tensordict writes through to its files. So copy the values out of it, or the optimizer
# would go on to change the checkpoint.
saved = TensorDict.load(root / "checkpoint").clone()
model, optimizer = fresh()
weights = TensorDict.from_module(model)
weights.data.update_(saved["weights"])
for key, weight in weights.items(include_nested=True, leaves_only=True):
    optimizer.state[weight]["momentum_buffer"] = saved["momentum", key]
torch.set_rng_state(saved["generator"])

resumed = train(model, optimizer, 20)
assert resumed == uninterrupted
print(f"resumed at step {saved['step']}: loss {resumed:.8f}, against {uninterrupted:.8f}")

# %%
# If your program already saves state dicts with ``torch.save``, a tensordict can join them. It
# loads into one with the same keys and shapes, such as ``new_zeros`` makes.
torch.save({"model": model.state_dict(), "extra": saved.state_dict()}, root / "all.pt")
extra = saved.new_zeros(saved.batch_size)
extra.load_state_dict(torch.load(root / "all.pt")["extra"])
print("step", extra["step"].item())

# %%
# When a file is damaged
# ----------------------
# Suppose that a copy to another machine broke off. The reference refuses the checkpoint, and names
# the file. So does tensordict 0.16.2, but 0.15.7 fills the missing part with zeros.
damaged = root / "checkpoint" / "weights" / "1" / "weight.memmap"
damaged.write_bytes(damaged.read_bytes()[:1000])
try:
    loaded = TensorDict.load(root / "checkpoint")
except Exception as error:
    print("refused:", str(error).replace(str(root), "..."))
else:
    print(f"loaded, and {(loaded['weights', '1', 'weight'] == 0).float().mean():.0%} of it is zero")

# %%
# The reference also makes every save safe against a killed writer, without ``atomic=True``.
# :doc:`Saving and loading </storage>` lists its guarantees and their limits.
scratch.cleanup()
