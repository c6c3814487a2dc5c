format: 1
deviations:
- reason: A consolidated pipe cannot send a TypedTensorDict, a TensorDictParams, a PersistentTensorDict
    or a TensorDictStore. Their class goes into the metadata, which JSON then refuses.
  cases:
  - _ucxx.TensorDictPipe.asend::any-kind[typed]
  - _ucxx.TensorDictPipe.asend::any-kind[params]
  - TensorDictBase.asend::sends[typed]
  - TensorDictBase.asend::sends[params]
  - _ucxx.TensorDictPipe.asend::any-kind[h5]
  - _ucxx.TensorDictPipe.asend::any-kind[zarr]
  - _ucxx.TensorDictPipe.asend::any-kind[store]
  - TensorDictBase.asend::sends[h5]
  - TensorDictBase.asend::sends[zarr]
  - TensorDictBase.asend::sends[store]
- reason: The receiver of a PersistentTensorDict tries to rebuild that class from the metadata, has no
    file for it, and raises.
  cases:
  - TensorDictBase.all_gather::gathers[h5]
  - TensorDictBase.all_gather::gathers[zarr]
  - TensorDictBase.scatter::deals[h5]
  - TensorDictBase.scatter::deals[zarr]
  - TensorDictBase.broadcast::delivers[h5]
  - TensorDictBase.broadcast::delivers[zarr]
  - TensorDictBase.init_remote::delivers[h5]
  - TensorDictBase.init_remote::delivers[zarr]
- reason: reduce() on a tensordict in a file or in Redis reduces copies of the leaves, and drops the result.
  cases:
  - TensorDictBase.reduce::sums[h5]
  - TensorDictBase.reduce::sums[zarr]
  - TensorDictBase.reduce::sums[store]
- reason: gather_and_stack() sends the name of an HDF5 file in place of its values, so it fails unless
    that name leads to the same file on dst.
  cases:
  - TensorDictBase.gather_and_stack::stacks[h5]
