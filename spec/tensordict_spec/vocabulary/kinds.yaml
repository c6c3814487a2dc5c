# The in-memory kinds of container. A check that calls `make` runs once on each that has its needs.
kind: dense
text: A `TensorDict`.
---
kind: lazy
text: A `LazyStackedTensorDict` whose members are the rows of the data, stacked on dim 0.
lacks: [stable-leaves, views, scalar-batch, empty-batch, resizable]
---
kind: tensorclass
text: An instance of a `@tensorclass` that has one field for each top-level key of the data.
lacks: [free-keys, key-indexing]
---
kind: typed
text: A `TypedTensorDict` that has one field for each top-level key of the data.
---
kind: params
text: A `TensorDictParams` built with `no_convert=True`, so that its leaves need no gradient.
