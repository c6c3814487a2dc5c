trait: stable-leaves
text: Reading a key twice gives the same tensor object, the one that was stored.
---
trait: views
text: Where torch would give a view of a leaf, the result shares memory with the stored leaf.
---
trait: free-keys
text: Any key can be added, renamed or removed. There is no fixed set of fields.
---
trait: key-indexing
text: Square brackets and `in` take keys, as they do on a dict.
---
trait: scalar-batch
text: The batch size may have no dimensions.
---
trait: empty-batch
text: The first batch dimension may have size 0.
---
trait: resizable
text: The batch size can be changed in place.
---
# Every kind has the traits below. They are for a backend's `lacks`, and the runner finds out by
# itself which cases use them.
trait: in-place
text: Leaves can be written in place, so a check can tell which of them share memory.
---
trait: devices
text: A container can have a `device`, and its leaves can be on another one than the CPU.
---
trait: compiles
text: "`torch.compile` and `torch.export` can trace its methods."
---
trait: torch-tensors
text: >-
  Its leaves are torch's own tensors. They may be sparse, nested, of a subclass or of a dtype such as `bfloat16`,
  and functions such as `torch.stack` take the container.
