"""
Lazy stacks and ragged data
===========================

``torch.stack`` needs entries of equal shape, and copies them. A
:class:`~tensordict.LazyStackedTensorDict` needs neither: it keeps its members as they are, and
presents them as a batch. We use one to hold pen strokes of different lengths, and to batch them
with little padding.
"""

# %%
# Stack what does not match
# -------------------------
# Each stroke has its own number of points, a label, and a file name. Only some pens report
# pressure.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorDict, lazy_stack, pad_sequence

torch.manual_seed(0)


def record(number):
    length = int(torch.randint(8, 80, ()))
    angle = 0.25 * torch.arange(length)
    stroke = TensorDict(
        points=angle[:, None] * torch.stack([angle.cos(), angle.sin()], dim=1),
        writer=torch.tensor(number % 3),
        file=f"stroke-{number:02}.ink",
    )
    if number % 2:
        stroke["pressure"] = torch.rand(length)
    return stroke


members = [record(number) for number in range(32)]
strokes = lazy_stack(members)
print(strokes.batch_size, sorted(strokes.keys()))

# %%
# The stack lists the keys that all members have. Reading one stacks it then and there, which works
# if the shapes agree. For a ragged entry, say what you want: a list, or a padded tensor.
print(strokes["writer"][:6], list(strokes[:2]["file"]))
print([len(points) for points in strokes[:6].get("points", as_list=True)])
print(strokes[:6].get("points", as_padded_tensor=True).shape)

# %%
# The file names are *non-tensor data*: Python objects that travel with their rows. A string is
# always stored that way. For a number, list or dict that should not become a tensor, use
# :meth:`~tensordict.TensorDictBase.set_non_tensor`.
members[0].set_non_tensor("page_size", [210, 297])
print([member.get_non_tensor("page_size", "unknown") for member in members[:2]])

# %%
# The members stay yours
# ----------------------
# An integer index gives the member itself, and a write to the stack is dealt out to the members.
strokes["length"] = torch.tensor([len(stroke["points"]) for stroke in strokes])
print(strokes[1] is members[1], members[1]["length"], "pressure" in strokes[1])

# %%
# There is one trap. What you read is a fresh tensor, so changing it in place does nothing to the
# stack. Assign the result back.
strokes["writer"].add_(100)
print("after add_:", members[0]["writer"])
strokes["writer"] = strokes["writer"] + 100
print("after assignment:", members[0]["writer"])

# %%
# The stack can also grow, and be filtered like any batch.
late = record(32)
late["length"] = torch.tensor(len(late["points"]))
strokes.append(late)
print(len(strokes), "strokes, of which", len(strokes[strokes["length"] > 60]), "are long")

# %%
# Pad at the last moment
# ----------------------
# A model wants rectangles. :func:`~tensordict.pad_sequence` makes one from a few members, with a
# mask that tells data from padding. Sorting by length first puts like with like, and the lazy stack
# sorts without moving a point.


def minibatches(strokes):
    for part in strokes.select("points").split(11):
        yield pad_sequence(list(part), return_mask=True)


orders = {"as recorded": strokes, "sorted by length": strokes[strokes["length"].argsort()]}

fig, axes = plt.subplots(1, 2, figsize=(7, 3.5), sharey=True, layout="constrained")
for ax, (title, ordered) in zip(axes, orders.items()):
    masks = [batch["masks", "points"] for batch in minibatches(ordered)]
    padded = torch.cat([torch.full([len(mask)], mask.shape[1]) for mask in masks])
    real = torch.cat([mask.sum(dim=1) for mask in masks])
    ax.barh(range(len(real)), padded, color="C1", label="padding")
    ax.barh(range(len(real)), real, color="C0", label="data")
    ax.set(title=f"{title}: {1 - real.sum() / padded.sum():.0%} padding", xlabel="points")
axes[0].set_ylabel("stroke")
axes[1].legend(loc="lower right")
plt.show()

# %%
# With the mask, a computation on the rectangle agrees with one on each stroke.
batch = next(minibatches(strokes))
centres = batch["points"].sum(dim=1) / batch["masks", "points"].sum(dim=1, keepdim=True)
torch.testing.assert_close(centres[3], members[3]["points"].mean(dim=0))

# %%
# A lazy stack pays for a ``torch.stack`` at each read. Once the shapes agree and you read more
# often than you rearrange, make it dense.
print(strokes.select("writer", "length").contiguous())
