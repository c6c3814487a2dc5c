kind: columns
text: A container that implements only the primitives.
lacks: [plain-repr]
---
kind: copies
text: A container with only the four required methods, which stores and gives copies of its tensors.
lacks: [stable-leaves, views, tracks-gradients, shared-slices, copies-in-kind, plain-repr]
