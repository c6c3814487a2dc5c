name: retired
type: chapter
title: Helpers that go in 0.17
summary: Small helpers of `tensordict.utils` that older programs import.
description: >-
  Upstream has announced that 0.17 removes each of these. Do not use them in new code.
profile: downstream
given: |
  from tensordict import utils
clauses:
  warning:
    text: Reading one gives a `DeprecationWarning`.
    check: |
      >>> import warnings
      >>> with warnings.catch_warnings(record=True, action="always") as caught:
      ...     utils.prod([2, 3])
      6
      >>> [warning.category for warning in caught]
      [<class 'DeprecationWarning'>]
  keys:
    text: "`is_nested_key` accepts a string or a flat sequence of strings, and `is_seq_of_nested_key` a sequence of those. `unravel_keys` flattens each of its arguments."
    check: |
      >>> [utils.is_nested_key(key) for key in ("obs", ["next", "obs"], ("next", ("obs",)), (), 0)]
      [True, True, False, False, False]
      >>> utils.is_seq_of_nested_key(["obs", ("next", "obs")]), utils.is_seq_of_nested_key([0])
      (True, False)
      >>> utils.unravel_keys(("next", ("obs",))), utils.unravel_keys("obs", ("done",))
      (('next', 'obs'), ('obs', 'done'))
  shapes:
    text: "`convert_ellipsis_to_idx` replaces an ellipsis by full slices, and `infer_size_impl` works out a size of -1."
    check: |
      >>> utils.convert_ellipsis_to_idx((None, ..., 1), [4, 2])
      (None, slice(None, None, None), 1)
      >>> len(utils.convert_ellipsis_to_idx((..., ones(3, 2).bool()), [4, 3, 2])), utils.infer_size_impl([-1, 4], 8)
      (2, [2, 4])
  dtypes:
    text: "`NUMPY_TO_TORCH_DTYPE_DICT` and `TORCH_TO_NUMPY_DTYPE_DICT` translate dtypes."
    needs: [cpu]
    check: |
      >>> utils.NUMPY_TO_TORCH_DTYPE_DICT[np.dtype("int64")], utils.TORCH_TO_NUMPY_DTYPE_DICT[torch.half]
      (torch.int64, dtype('float16'))
  plain-python:
    text: "`strtobool`, `is_namedtuple`, `json_dumps` and `KeyDependentDefaultDict` do as their names say. `int_generator` gives the next number of a fixed chain."
    check: |
      >>> import collections
      >>> pair = collections.namedtuple("Pair", "obs done")(1, 0)
      >>> utils.strtobool("Off"), utils.is_namedtuple(pair), utils.is_namedtuple((1, 0)), utils.json_dumps([None])
      (False, True, False, '[null]')
      >>> utils.KeyDependentDefaultDict(len)["reward"], utils.int_generator(0)
      (6, 9651)
  decorators:
    text: A method under `cache` keeps its result while the tensordict stays locked. One under `lock_blocked` raises while it is locked.
    check: |
      >>> class Batch(TensorDict):
      ...     listed = utils.cache(lambda self: sorted(self.keys()))
      ...     touch = utils.lock_blocked(lambda self: "touched")
      >>> td = Batch(obs=1).lock_()
      >>> td.listed() is td.listed()
      True
      >>> td.unlock_().touch(), td.set("done", 0).lock_().listed()
      ('touched', ['done', 'obs'])
      >>> td.touch()
      Traceback (most recent call last):
      RuntimeError: ...
  buffer:
    text: "`BufferLegacy` makes a buffer that keeps its autograd history."
    check: |
      >>> buffer = utils.BufferLegacy(ones(1, requires_grad=True) * 2)
      >>> isinstance(buffer, torch.nn.Buffer), buffer.requires_grad
      (True, True)
