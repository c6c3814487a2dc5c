format: 1
deviations:
- reason: A zarr store can still be read after `close`, which is documented to make that a KeyError.
  cases:
  - PersistentTensorDict.close::read[zarr]
- reason: '`filename` and `group` are documented as exclusive, and are taken together.'
  cases:
  - PersistentTensorDict::both
- reason: A stored tensordict raises another class of error than a TensorDict, or none, for a bad key,
    index or shape.
  cases:
  - TensorDictBase.__delitem__::missing[store]
  - TensorDictBase.__delitem__::missing[zarr]
  - TensorDictBase.__getitem__::scalar-batch[h5]
  - TensorDictBase.__getitem__::scalar-batch[store]
  - TensorDictBase.__getitem__::scalar-batch[zarr]
  - TensorDictBase.del_::missing[store]
  - TensorDictBase.del_::missing[zarr]
  - TensorDictBase.del_::through-leaf[h5]
  - TensorDictBase.del_::through-leaf[store]
  - TensorDictBase.del_::through-leaf[zarr]
  - TensorDictBase.device::read-only[store]
  - TensorDictBase.get::leads-through-leaf[h5]
  - TensorDictBase.get::leads-through-leaf[store]
  - TensorDictBase.get::leads-through-leaf[zarr]
  - TensorDictBase.pop::through-leaf[h5]
  - TensorDictBase.pop::through-leaf[store]
  - TensorDictBase.pop::through-leaf[zarr]
  - TensorDictBase.rename_key_::missing[store]
  - TensorDictBase.set::inplace-shape[h5]
  - TensorDictBase.set::inplace-shape[store]
  - TensorDictBase.set::inplace-shape[zarr]
  - TensorDictBase.set_::shape[h5]
  - TensorDictBase.set_::shape[store]
  - TensorDictBase.set_::shape[zarr]
  - TensorDictBase.set_at_::missing[store]
  - TensorDictBase.set_at_::shape[h5]
  - TensorDictBase.update_at_::missing[store]
  - TensorDictBase.update_at_::shape[h5]
- reason: A Redis store silently drops a nested tensordict that has no leaf.
  cases:
  - TensorDictBase.__delitem__::removes[store]
  - TensorDictBase.apply::already-empty[store]
  - TensorDictBase.create_nested::keeps-path[store]
  - TensorDictBase.create_nested::replaces[store]
  - TensorDictBase.del_::nested[store]
  - TensorDictBase.pop::removes[store]
  - TensorDictBase.rename_key_::moves[store]
- reason: A result loses the dimension names of a stored tensordict, or keeps them where the dimensions
    have changed.
  cases:
  - TensorDictBase.__iter__::rows[h5]
  - TensorDictBase.__iter__::rows[store]
  - TensorDictBase.__iter__::rows[zarr]
  - TensorDictBase.apply::batch-size[h5]
  - TensorDictBase.apply::batch-size[store]
  - TensorDictBase.apply::batch-size[zarr]
  - TensorDictBase.apply::metadata[h5]
  - TensorDictBase.apply::metadata[store]
  - TensorDictBase.apply::metadata[zarr]
  - TensorDictBase.broadcast_to::names[h5]
  - TensorDictBase.broadcast_to::names[store]
  - TensorDictBase.broadcast_to::names[zarr]
  - TensorDictBase.contiguous::names[h5]
  - TensorDictBase.contiguous::names[store]
  - TensorDictBase.contiguous::names[zarr]
  - TensorDictBase.empty::batch-size[h5]
  - TensorDictBase.empty::batch-size[store]
  - TensorDictBase.empty::batch-size[zarr]
  - TensorDictBase.empty::nested-batch-size[h5]
  - TensorDictBase.empty::nested-batch-size[store]
  - TensorDictBase.empty::nested-batch-size[zarr]
  - TensorDictBase.empty::nested-misfit[h5]
  - TensorDictBase.empty::nested-misfit[store]
  - TensorDictBase.empty::nested-misfit[zarr]
  - TensorDictBase.masked_select::names[h5]
  - TensorDictBase.masked_select::names[store]
  - TensorDictBase.masked_select::names[zarr]
  - TensorDictBase.new_zeros::metadata[h5]
  - TensorDictBase.new_zeros::metadata[store]
  - TensorDictBase.new_zeros::metadata[zarr]
  - TensorDictBase.reshape::names[h5]
  - TensorDictBase.reshape::names[store]
  - TensorDictBase.reshape::names[zarr]
  - TensorDictBase.tile::names[h5]
  - TensorDictBase.tile::names[store]
  - TensorDictBase.tile::names[zarr]
  - TensorDictBase.unflatten_keys::metadata[h5]
  - TensorDictBase.unflatten_keys::metadata[store]
  - TensorDictBase.unflatten_keys::metadata[zarr]
  - pad::metadata[h5]
  - pad::metadata[store]
  - pad::metadata[zarr]
- reason: A locked stored tensordict lets its entries be replaced, added, renamed or removed.
  cases:
  - TensorDictBase.__setitem__::locked-key[h5]
  - TensorDictBase.__setitem__::locked-key[store]
  - TensorDictBase.__setitem__::locked-key[zarr]
  - TensorDictBase.__setitem__::locked-new-key[store]
  - TensorDictBase.filter_empty_::locked[store]
  - TensorDictBase.rename_key_::locked[h5]
  - TensorDictBase.rename_key_::locked[store]
  - TensorDictBase.rename_key_::locked[zarr]
  - TensorDictBase.separates::locked[h5]
  - TensorDictBase.separates::locked[zarr]
  - TensorDictBase.set_::locked-missing-parent[store]
  - locking::refuses[h5]
  - locking::refuses[store]
  - locking::refuses[zarr]
- reason: An HDF5 file refuses a write at positions that do not rise, which torch takes.
  cases:
  - TensorDictBase.__setitem__::same-kind[h5]
  - TensorDictBase.copy_at_::not-fast[h5]
  - TensorDictBase.update_at_::dict[h5]
- reason: A value with a shorter batch size is not fitted to the rows of a file.
  cases:
  - TensorDictBase.__setitem__::shorter-batch[h5]
  - TensorDictBase.__setitem__::shorter-batch[zarr]
- reason: An in-place write to a Redis store replaces the leaf, so that its dtype and shape change.
  cases:
  - TensorDictBase.apply::inplace[store]
  - TensorDictBase.apply_::writes[store]
  - TensorDictBase.load_state_dict::flat[store]
  - TensorDictBase.load_state_dict::locked[store]
  - TensorDictBase.load_state_dict::nested[store]
  - TensorDictBase.set::inplace[store]
  - TensorDictBase.set_::broadcasts[store]
  - TensorDictBase.set_::copies[store]
  - TensorDictBase.update::inplace[store]
- reason: Lengthening the batch size of a file does not reach its nested tensordicts.
  cases:
  - TensorDictBase.batch_size::grows[h5]
  - TensorDictBase.batch_size::grows[zarr]
- reason: A new nested tensordict of a stored one does not get its dimension names, and a Redis store
    does not keep an empty one.
  cases:
  - TensorDictBase.create_nested::creates[h5]
  - TensorDictBase.create_nested::creates[store]
  - TensorDictBase.create_nested::creates[zarr]
  - TensorDictBase.rename::positional[store]
  - TensorDictBase.rename::source-kept[store]
  - TensorDictBase.set::creates-path[h5]
  - TensorDictBase.set::creates-path[store]
  - TensorDictBase.set::creates-path[zarr]
  - batch-size::names-reach-entries[store]
- reason: A batch size that is passed for a zarr store does not reach its nested tensordicts, which then
    do not start with it.
  cases:
  - TensorDictBase.from_zarr::batch-size
  - from_zarr::batch-size
- reason: A Redis store takes non-tensor data for a tensor leaf, and `get` gives it without its wrapper.
  cases:
  - TensorDictBase.items::as-keys[store]
  - TensorDictBase.keys::leaves-only[store]
  - TensorDictBase.param_count::total[store]
  - TensorDictBase.split_keys::predicate-calls[store]
  - TensorDictBase.values::as-items[store]
  - TensorDictBase.values::sort[store]
  - TensorDictBase.where::non-tensor[store]
  - cat::non-tensor[store]
  - pad::non-tensor[store]
  - pad_sequence::batch-dim[store]
  - stack::like-torch[store]
  - stack::non-tensor[store]
- reason: A zarr or Redis store ignores `sort=True`, or sorts in another order than the documented one.
  cases:
  - keys::leaves[store]
- reason: A Redis store silently shortens the batch size of a nested tensordict to that of the root.
  cases:
  - TensorDictBase.masked_select::selects[store]
  - TensorDictBase.tolist::keeps-nodes[store]
  - indexing::ellipsis[store]
  - indexing::integers[store]
  - indexing::masks[store]
  - indexing::mixtures[store]
  - indexing::new-dims[store]
  - indexing::positions[store]
  - indexing::slices[store]
  - indexing::strings[store]
  - indexing_laws::read[store]
  - pickling::torch-save[store]
  - pickling::whole[store]
- reason: On a Redis store, `rename` with old=new pairs does not find names that the store has.
  cases:
  - TensorDictBase.rename::mapped[store]
  - TensorDictBase.rename::repeated[store]
  - TensorDictBase.rename::unknown[store]
- reason: Renaming a key of a zarr store to itself raises KeyError.
  cases:
  - TensorDictBase.rename_key_::same[zarr]
- reason: A method that is documented to leave its source alone writes to a stored tensordict, through
    a shallow copy or in place.
  cases:
  - TensorDictBase.replace::replaces[h5]
  - TensorDictBase.replace::replaces[store]
  - TensorDictBase.replace::replaces[zarr]
  - TensorDictBase.rot90::full-turn[h5]
  - TensorDictBase.rot90::full-turn[store]
  - TensorDictBase.rot90::full-turn[zarr]
  - TensorDictBase.split_keys::inplace[store]
  - TensorDictBase.split_keys::locked[store]
  - TensorDictBase.split_keys::splits[store]
  - nn.TensorDictSequential::inplace-empty[h5]
  - nn.TensorDictSequential::inplace-empty[store]
  - nn.TensorDictSequential::inplace-empty[zarr]
- reason: '`separates` leaves the entries in a file.'
  cases:
  - TensorDictBase.separates::keep-empty[h5]
  - TensorDictBase.separates::keep-empty[store]
  - TensorDictBase.separates::keep-empty[zarr]
  - TensorDictBase.separates::moves[h5]
  - TensorDictBase.separates::moves[zarr]
- reason: A dict that is set on a stored tensordict is merged into the old entry, which it is documented
    to replace.
  cases:
  - TensorDictBase.set::dict[h5]
  - TensorDictBase.set::dict[store]
  - TensorDictBase.set::dict[zarr]
- reason: Per-row strings of a stored tensordict come back as a plain list or string, or are not indexed
    with the rows.
  cases:
  - TensorDictBase.to::leafwise[h5]
  - TensorDictBase.to::leafwise[store]
  - TensorDictBase.to::leafwise[zarr]
  - arithmetic::leafwise[h5]
  - arithmetic::leafwise[store]
  - arithmetic::leafwise[zarr]
  - cat::undoes-slicing[store]
  - non-tensor-data::any-kind[h5]
  - non-tensor-data::any-kind[store]
  - non-tensor-data::any-kind[zarr]
- reason: The lock of a stored tensordict is not passed on to results and nested tensordicts, as it is
    for a TensorDict.
  cases:
  - TensorDictBase.to::metadata[h5]
  - TensorDictBase.to::metadata[store]
  - TensorDictBase.to::metadata[zarr]
  - TensorDictBase.unlock_::block[store]
  - arithmetic::lock-with-tensor[h5]
  - arithmetic::lock-with-tensor[store]
  - arithmetic::lock-with-tensor[zarr]
  - pickling::lock[store]
- reason: The name of a lazy stack's own dimension is lost, though the result is documented to keep the
    names.
  cases:
  - TensorDictBase.to_h5::writes[lazy]
  - TensorDictBase.to_zarr::writes[lazy]
- reason: A file takes an index that torch refuses, and fails only when a leaf is read.
  cases:
  - indexing::floats[h5]
  - indexing::floats[zarr]
  - indexing::position-out-of-range[h5]
  - indexing::position-out-of-range[zarr]
  - indexing::step[h5]
  - indexing::step[zarr]
- reason: A Redis store without batch dimensions fails on the indices that torch takes for a scalar.
  cases:
  - indexing::scalar-batch[store]
