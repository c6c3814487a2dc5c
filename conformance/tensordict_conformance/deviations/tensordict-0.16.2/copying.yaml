format: 1
deviations:
- reason: The documented assignment to `data` raises `AttributeError` on a tensorclass.
  cases:
  - TensorDictBase.data::assigns[tensorclass]
  - TensorDictBase.data::rebinds[tensorclass]
  - TensorDictBase.data::unknown-key[tensorclass]
  - TensorDictBase.data::batch-size[tensorclass]
- reason: On a `TensorDictParams` the assignment to `data` raises `AttributeError`, or registers a submodule
    and changes no leaf.
  cases:
  - TensorDictBase.data::assigns[params]
  - TensorDictBase.data::rebinds[params]
  - TensorDictBase.data::unknown-key[params]
  - TensorDictBase.data::batch-size[params]
- reason: A locked `TensorDictParams` refuses `empty()`, which changes nothing.
  cases:
  - TensorDictBase.empty::bare[params]
- reason: A `TypedTensorDict` keeps its device despite `device=None`.
  cases:
  - TensorDictBase.empty::device[typed]
- reason: A `TensorDictParams` loads into a temporary view, so `assign=True` loads nothing and the batch
    size is not restored.
  cases:
  - TensorDictBase.load_state_dict::assign[params]
  - TensorDictBase.load_state_dict::batch-size[params]
- reason: A `TensorDictParams` ignores `strict` and `from_flatten`, and fails with `AttributeError` on
    a further nested key.
  cases:
  - TensorDictBase.load_state_dict::lenient[params]
  - TensorDictBase.load_state_dict::unexpected[params]
  - TensorDictBase.load_state_dict::not-flat[params]
- reason: With `strict=True` a tensorclass overlooks a missing key, and raises `KeyError` for one in excess.
    `RuntimeError` is documented for both.
  cases:
  - TensorDictBase.load_state_dict::missing[tensorclass]
  - TensorDictBase.load_state_dict::not-flat[tensorclass]
