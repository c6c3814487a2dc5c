requirement: zarr
text: The zarr library.
probe: import zarr
---
requirement: redis
text: The redis library, and the program `redis-server`, which the suite starts on a free loopback port.
probe: |
  import shutil
  import redis
  assert shutil.which("redis-server"), "the program redis-server is not installed"
---
kind: h5
text: A `PersistentTensorDict` in an HDF5 file that is open for writing.
lacks: [stable-leaves, views, tracks-gradients, shared-slices]
needs: [cpu, h5py]
slow: true
---
kind: zarr
text: A `PersistentTensorDict` in zarr's own in-memory store.
lacks: [stable-leaves, views, tracks-gradients, shared-slices]
needs: [cpu, zarr]
slow: true
---
kind: store
text: A `TensorDictStore` on a Redis server that the suite has started.
lacks: [stable-leaves, views, tracks-gradients, shared-slices]
needs: [cpu, redis]
slow: true
---
trait: moves-dims
text: It offers the views that reorder, add or remove batch dimensions, such as `permute`, `unsqueeze` and `view`.
without: [h5, zarr, store]
---
trait: selects-keys
text: It offers `select`, `exclude` and `rename_keys`, and flattens its keys in place.
without: [h5, zarr, store]
---
trait: replaces-leaves
text: An operation can give it leaves of another shape or dtype, through `inplace=True` or `out`.
without: [h5, zarr, store]
---
trait: maps-with-vmap
text: "`torch.vmap` takes it."
without: [h5, zarr, store]
---
trait: holds-objects
text: It keeps a Python object or an `UnbatchedTensor` as it is, and offers `set_non_tensor`.
without: [h5, zarr, store]
---
trait: copies-in-kind
text: A copy has the class of its source. A shallow one shares the leaves, and has entries of its own.
without: [h5, zarr, store]
---
trait: str-stays-str
text: A string that stands for the whole batch is read back as `str`, and not as `bytes`.
without: [h5]
---
trait: literal-keys
text: A dot or a slash in a key is part of its name. Of the other kinds, only the hardened profile asks this.
without: [h5, zarr, store]
---
trait: plain-repr
text: Its repr shows nested tensordicts as plain braces.
without: [h5, zarr, store]
---
trait: tree-repr
text: It is printed with the dtype and shape of each leaf.
without: [store]
