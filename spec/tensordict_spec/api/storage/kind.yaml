kind: memmap
text: >-
  A `TensorDict` that `load_memmap` has filled from a directory, so that each leaf is a
  `MemoryMappedTensor` on a file. It is not locked.
lacks: [tracks-gradients, keeps-strides]
---
trait: keeps-strides
text: A container that is built from tensors keeps their strides.
