"""
Tensorclasses
=============

When the fields of a record are known in advance, declare them. A :class:`~tensordict.TensorClass`
is a batch like a tensordict, with attributes in place of keys, and with your own methods. We write
the last stage of an object detector with two of them.
"""

# %%
# Declare the fields
# ------------------
# Write methods with ``...`` in their indices, and they work for any batch size.
import matplotlib.pyplot as plt
import torch
from tensordict import TensorClass

torch.manual_seed(0)


class Box(TensorClass):
    low: torch.Tensor
    high: torch.Tensor

    def area(self):
        return (self.high - self.low).clamp(min=0).prod(dim=-1)

    def overlap(self, other):
        """Intersection over union."""
        sides = torch.minimum(self.high, other.high) - torch.maximum(self.low, other.low)
        common = sides.clamp(min=0).prod(dim=-1)
        return common / (self.area() + other.area() - common)


class Detection(TensorClass):
    box: Box
    score: torch.Tensor
    camera: str
    track: torch.Tensor | None = None


truth = Box(
    low=torch.tensor([[1.0, 1.0], [5.0, 3.5], [8.0, 0.5]]),
    high=torch.tensor([[4.0, 5.0], [7.5, 5.5], [11.0, 3.0]]),
    batch_size=[3],
)
print(truth.area(), truth[0].area())

# %%
# Operations keep the class
# -------------------------
# Indexing, reshaping, ``apply`` and ``torch.stack`` all return your class, so its methods stay at
# hand. We imitate a detector that proposes twelve noisy boxes for each object.
objects = truth.repeat_interleave(12, dim=0)
boxes = objects.apply(lambda corner: corner + 0.25 * torch.randn_like(corner))
found = Detection(box=boxes, score=boxes.overlap(objects), camera="front", batch_size=[36])
print(found[:5])

# %%
# A field can be another tensorclass, a plain Python value that holds for all rows, or ``None``.
# A name that you did not declare is refused, where a tensordict would add a key.
try:
    found.scores = torch.ones(36)
except AttributeError as error:
    print(error)

# %%
# Suppress the duplicates
# -----------------------
# Keep the best detection, drop all that overlap it, and repeat. The code moves whole detections,
# so it stays as it is when the class gains a field.


def suppress(found, threshold=0.3):
    left, kept = found[found.score.argsort(descending=True)], []
    while len(left):
        best, left = left[0], left[1:]
        kept.append(best)
        left = left[left.box.overlap(best.box) < threshold]
    return torch.stack(kept)


kept = suppress(found)
kept.track = torch.arange(len(kept))
print(type(kept).__name__, kept.batch_size, kept[0].camera, kept.score)

# %%
fig, ax = plt.subplots(figsize=(7, 4), layout="constrained")
for detections, color, width in [(found, "0.8", 0.7), (kept, "C0", 2)]:
    for box in detections.box:
        corner, size = box.low.tolist(), (box.high - box.low).tolist()
        ax.add_patch(plt.Rectangle(corner, *size, fill=False, color=color, linewidth=width))
for one in kept:
    ax.text(*(one.box.low + 0.6), f"#{one.track}: {one.score:.2f}", color="C0")
ax.set(xlim=(0, 12), ylim=(0, 6.5), aspect="equal", title=f"{len(kept)} of {len(found)} boxes kept")
plt.show()

# %%
# Batch dimensions broadcast like any others, so the same method compares all pairs.
print(kept.box[:, None].overlap(truth[None, :]).round(decimals=2))

# %%
# To and from a tensordict
# ------------------------
# Convert at the border with code that wants keys. If you would sooner not inherit from a base
# class, the decorator :func:`~tensordict.tensorclass` gives the same behaviour.
record = kept.box.to_tensordict()
print(sorted(record.keys()), Box.from_tensordict(record).area())
