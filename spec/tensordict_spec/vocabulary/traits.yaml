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
