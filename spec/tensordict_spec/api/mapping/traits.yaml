trait: plain-values
text: >-
  `get` and `set` treat values as a `TensorDict` does: a dict is stored as a tensordict, non-tensor
  data is read in its wrapper, and `set` takes further keywords and copies under a lock.
without: [tensorclass]
