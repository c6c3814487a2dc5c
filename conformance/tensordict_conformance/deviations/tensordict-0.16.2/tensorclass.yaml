format: 1
deviations:
- reason: '`attrs` documents `num_threads`, and raises when a lazy stack is given it.'
  cases:
  - TensorDictBase.attrs::threads[lazy]
- reason: '`get_at` indexes the object of a non-tensor field and not the batch, so a string gives one
    letter.'
  cases:
  - tensorclasses::object-at
- reason: The docs say that subclasses inherit `cast_filter`. A subclass under the decorator loses it.
  cases:
  - tensorclass::cast-filter-inherited
