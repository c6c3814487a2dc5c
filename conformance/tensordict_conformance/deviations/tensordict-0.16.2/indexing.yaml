format: 1
deviations:
- reason: A locked TensorDictParams refuses an indexed write, though the docs of the lock allow writes
    in place.
  cases:
  - TensorDictBase.__setitem__::in-place[params]
- reason: A lazy stack gives each member the whole value, and raises, where torch writes one row into
    each.
  cases:
  - TensorDictBase.__setitem__::shorter-batch[lazy]
- reason: A tensorclass refuses the empty tuple, which indexes any tensor.
  cases:
  - indexing::scalar-batch[tensorclass]
- reason: A lazy stack refuses an index that reaches the dimensions of the leaf, though the docs equate
    the call to indexing the entry.
  cases:
  - TensorDictBase.set_at_::leaf-dims[lazy]
- reason: The call returns None after writing non-tensor data, though the docs say that it returns the
    tensordict.
  cases:
  - TensorDictBase.set_at_::non-tensor-result[dense]
- reason: A tensorclass checks a nested dict against its whole batch size, though the docs give it that
    of the indexed part.
  cases:
  - TensorDictBase.update_at_::dict[tensorclass]
- reason: A lazy stack raises no KeyError for a key that it lacks, though the docs promise one.
  cases:
  - TensorDictBase.update_at_::missing[lazy]
- reason: TensorDictParams silently drops the new key, though the docs equate the call to an indexed write
    to the entry.
  cases:
  - TensorDictBase.set_at_::nested-new-key[params]
- reason: A Redis store gives a nested tensordict the wrong batch size for a tuple inside an index.
  cases:
  - indexing::inner-tuples[store]
