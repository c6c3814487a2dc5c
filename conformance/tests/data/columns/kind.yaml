kind: columns
text: A container that implements only the primitives.
