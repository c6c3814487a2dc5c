format: 1
deviations:
- reason: An integer batch size, which the docstring allows, raises TypeError.
  cases:
  - make_tensordict::batch-size
- reason: A tensorclass raises AttributeError for a key through a tensor. The docstring says ValueError.
  cases:
  - TensorDictBase.del_::through-leaf[tensorclass]
- reason: A tensorclass ignores inplace=True for a nested key, and replaces the tensor.
  cases:
  - TensorDictBase.set::inplace[tensorclass]
- reason: The to_dict of a tensorclass does not take the documented tolist_first.
  cases:
  - TensorDictBase.to_dict::tolist-first[tensorclass]
- reason: A lazy stack gives one key to two sets, though each set is to take from what is left.
  cases:
  - TensorDictBase.split_keys::taken[lazy]
- reason: A locked TensorDictParams refuses calls that add, replace and remove nothing, and that the docstrings
    allow under a lock.
  cases:
  - TensorDictBase.pop::default[params]
  - TensorDictBase.select::metadata[params]
  - TensorDictBase.select::locked[params]
  - TensorDictBase.split_keys::locked[params]
