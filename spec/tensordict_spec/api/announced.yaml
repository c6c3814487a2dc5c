# What the docstrings and warnings of upstream 0.16.2 say of later releases. No case checks these.
announced: "0.17"
changes:
  - text: It is to be removed.
    entries:
      - get_defaults_to_none
      - set_get_defaults_to_none
      - TensorDictBase.load_
      - TensorDictBase.pin_memory_
      - LazyStackedTensorDict.get_nestedtensor
      - LazyStackedTensorDict.hook_in
      - LazyStackedTensorDict.hook_out
      - LazyStackedTensorDict.valid_keys
      - MemoryMappedTensor.from_handler
      - MemoryMappedTensor.index
      - MemoryMappedTensor.parent_shape
      - PersistentTensorDict.kwargs
      - TensorDictStore.to_local
      - LazyStackedTensorDictStore.to_local
      - MetaData.fields
      - NonTensorData.fields
      - NonTensorDataBase.fields
      - TensorAttrs.fields
      - NonTensorDataBase.extend
      - TensorAttrs.extend
      - NonTensorStack.from_nontensordata
      - nn.TensorDictModule.device
      - nn.TensorDictModule.is_functional
      - nn.ProbabilisticTensorDictSequential.det_part
      - nn.dispatch.get_source

  # Parameters and modes that go.
  - text: "`hook_in` and `hook_out` go, and `names` is to name a stack that has members too."
    entries: [LazyStackedTensorDict]
  - text: The options `autocast`, `nocast` and `tensor_only` go.
    entries: [TypedTensorDict]
  - text: The parameter `safe` goes.
    entries: [TensorClass.from_tensordict, MetaData.from_tensordict, NonTensorData.from_tensordict, NonTensorDataBase.from_tensordict, TensorAttrs.from_tensordict]
  - text: The parameter `ignore_lock` goes.
    entries: [TensorDictBase.update]
  - text: The keywords `index` and `input_dict` go.
    entries: [TensorDictBase.update_at_]
  - text: The parameter `aggregate_probabilities` goes.
    entries: [nn.CompositeDistribution.entropy]
  - text: The mode `True` goes.
    entries: [lazy_legacy, set_lazy_legacy, set_capture_non_tensor_stack]
  - text: The mode `False` goes.
    entries: [set_list_to_stack]
  - text: "`dim` is no longer to take a tuple."
    entries: [TensorDictBase.max, TensorDictBase.min, TensorDictBase.cummax, TensorDictBase.cummin, TensorDictBase.prod, TensorDictBase.quantile]

  # Warnings that become errors.
  - text: A dimension outside the batch is to raise an `IndexError`.
    entries: [stack, cat, lazy_stack, maybe_dense_stack, TensorDictBase.flatten, TensorDictBase.repeat_interleave]
  - text: An index that runs past the batch dimensions is to raise an `IndexError`.
    entries: [TensorDictBase.__getitem__, TensorDictBase.__getitems__, TensorDictBase.__setitem__]
  - text: An operand of an unrelated type, such as `None`, is to raise a `TypeError`.
    entries: [TensorDictBase.__ge__, TensorDictBase.__gt__, TensorDictBase.__le__, TensorDictBase.__lt__, TensorDictBase.__or__, TensorDictBase.__xor__]
  - text: Further keywords are to raise a `TypeError`.
    entries: [TensorDictBase.apply, TensorDictBase.named_apply, TensorDictBase.set]
  - text: Pickled data in a zarr store is to be refused without `allow_pickle=True`.
    entries: [PersistentTensorDict, from_zarr, TensorDictBase.from_zarr]
  - text: A missing nested tensordict is to raise a `KeyError`.
    entries: [TensorDictBase.set_]
  - text: With `fast=True`, a source that has non-tensor entries beside its tensors is to raise a `RuntimeError`.
    entries: [TensorDictBase.copy_at_]
  - text: Redis and zarr stores are to raise for a bad key, as a `TensorDict` does.
    entries: [TensorDictBase.del_]
  - text: A locked file or store is to refuse the call.
    entries: [TensorDictBase.rename_key_]
  - text: A lazy stack is to raise for a batch size or names that do not fit, and `names` is to be checked as when it is assigned.
    entries: [TensorDictBase.empty]
  - text: A lazy stack is to raise for a `weight` that does not broadcast with the batch.
    entries: [TensorDictBase.lerp]
  - text: A lazy stack is to raise a `RuntimeError` for sizes that do not add up.
    entries: [TensorDictBase.split]
  - text: A `default` that does not fit the batch size is to raise.
    entries: [TensorDictBase.separates]
  - text: In a saved tensordict, a storage without a file is to raise a `RuntimeError`.
    entries: [TensorDictBase.make_memmap_from_storage]
  - text: A file that is too small for its leaf is to raise a `RuntimeError`.
    entries: [TensorDictBase.memmap_like]
  - text: Options that exclude each other are to raise a `TypeError`.
    entries: [from_dataclass]
  - text: A class in place of an instance is to raise a `TypeError`.
    entries: [TensorDictBase.from_dataclass]
  - text: A plain argument that differs from the captured one is to raise a `ValueError` beside a tensordict too.
    entries: [nn.CudaGraphModule]

  # Results that change.
  - text: A bool passed by position is to mean `unbiased`, as for a tensor.
    entries: [torch.var, torch.std]
  - text: The values of a `NonTensorStack` are to be stored.
    entries: [TensorDictBase.state_dict]
  - text: With `reduce=True`, a negative `dim` is to count from the end of the batch dimensions.
    entries: [TensorDictBase.amax, TensorDictBase.amin, TensorDictBase.max, TensorDictBase.min, TensorDictBase.cummax, TensorDictBase.cummin, TensorDictBase.mean, TensorDictBase.nanmean, TensorDictBase.nansum, TensorDictBase.prod]
  - text: A tuple for `dim` is to reduce each dimension in it.
    entries: [TensorDictBase.amax, TensorDictBase.amin]
  - text: "`batch_dims` is to turn `auto_batch_size` on."
    entries: [from_any, from_csv, from_dataclass, from_h5, from_zarr]
  - text: A named result of torch is to get its field names as keys, and a dataclass that is no instance is to come back as it is.
    entries: [TensorDictBase.from_any]
  - text: "`batch_size` and `device` are to apply to the result, also where the list holds tensordicts."
    entries: [TensorDictBase.from_list]
  - text: The batch sizes and names that `to_h5` stored are to come back.
    entries: [TensorDictBase.from_h5]
  - text: A string that a tensordict wrote to HDF5 is to be read as `str`.
    entries: [PersistentTensorDict]
  - text: A number for a field annotated `int`, `float` or `bool` is to stay a number.
    entries: [TensorClass]
  - text: A number that goes into non-tensor data is to be stored as non-tensor data.
    entries: [TensorDictBase.set, TensorDictBase.set_at_]
  - text: A number or a tensor written at an index is to spare the non-tensor entries.
    entries: [TensorDictBase.__setitem__]
  - text: "`keys_to_update` is to select as `select` does, so a deeper key never brings its siblings."
    entries: [TensorDictBase.update, TensorDictBase.update_, TensorDictBase.update_at_]
  - text: "`update_batch_size=True` is to replace a batch size that is a prefix of the new one."
    entries: [TensorDictBase.update, TensorDictBase.where]
  - text: A lazy stack is to broadcast `other` as a `TensorDict` does.
    entries: [TensorDictBase.where]
  - text: A `TensorDict` is to honour `as_list` and `as_nested_tensor`.
    entries: [TensorDictBase.get]
  - text: The top-level keys of a lazy stack are no longer to contain nested keys.
    entries: [TensorDictBase.keys]
  - text: A lazy stack is to be empty only if all its members are.
    entries: [TensorDictBase.is_empty]
  - text: "`tree_map` is to keep what its function returns for a stack of equal values."
    entries: [NonTensorStack]
  - text: Memory-mapped leaves are to become plain tensors.
    entries: [TensorDictBase.as_tensor]
  - text: "`device` and `share_memory` are to apply to a tensordict that is already consolidated."
    entries: [TensorDictBase.consolidate]
  - text: "`non_blocking` is to count when passed by position, and `batch_size` is to act the same with or without a cast."
    entries: [TensorDictBase.to]
  - text: A locked tensordict is to give a locked result.
    entries: [TensorDictBase.type]
  - text: Without `generator`, the workers' seeds are to come from torch's global generator.
    entries: [TensorDictBase.map, TensorDictBase.map_iter]
  - text: By default the writer is to stay open.
    entries: [TensorDictBase.to_mds]
  - text: Only the out keys are to be written, without their siblings in a nested tensordict.
    entries: [nn.TensorDictSequential, nn.TensorDictSequential.select_out_keys, nn.ProbabilisticTensorDictSequential]
  - text: '`cache_dist=True` goes, a sample is no longer to be written at `"_"`, and `out_keys` is to list the components that `name_map` leaves out.'
    entries: [nn.ProbabilisticTensorDictModule]
  - text: The outputs are to go into `tensordict_out`.
    entries: [TensorClassModuleWrapper.forward]
---
announced: "0.18"
changes:
  - text: It is to be removed.
    entries: [TensorDictBase.qint8, TensorDictBase.qint32, TensorDictBase.quint8, TensorDictBase.quint4x2]
  - text: The nulls that now give a warning are to raise a `ValueError`.
    entries: [from_arrow]
  - text: An item of `keys_to_update` that is no key is to raise a `RuntimeError`.
    entries: [TensorDictBase.update_]
