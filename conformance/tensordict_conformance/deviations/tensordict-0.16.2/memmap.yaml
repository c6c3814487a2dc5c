format: 1
deviations:
- reason: A PersistentTensorDict loses its dimension names in a directory, though it keeps them in an
    archive, as every other kind does in both.
  cases:
  - saved-data::every-kind[h5]
  - saved-data::every-kind[zarr]
