name: utils._getitem_batch_size
type: function
summary: Return the batch size that an index selects.
signature: (batch_size, index)
params:
  batch_size: {type: "Sequence[int]", text: The batch size.}
  index: {type: IndexType, text: Any index that a tensor takes.}
returns: {type: torch.Size, text: The batch size of the selection.}
profile: downstream
given: |
  from tensordict.utils import _getitem_batch_size
clauses:
  as-torch:
    text: The result is the shape of a tensor of that size, so indexed.
    check: |
      >>> indices = [0, slice(1, None), (..., None), [0, 0], (tensor([[1], [2]]), 1), tensor([True, False, True]), ()]
      >>> [_getitem_batch_size(torch.Size([3, 4]), index) == zeros(3, 4)[index].shape for index in indices]
      [True, True, True, True, True, True, True]
raises:
  too-many:
    type: IndexError
    when: The index takes more dimensions than there are.
    call: _getitem_batch_size([3, 4], (0, 0, 0))
    control: _getitem_batch_size([3, 4], (0, 0))
examples:
  workers:
    text: The batch size of two of eight workers.
    code: |
      >>> from tensordict.utils import _getitem_batch_size
      >>> _getitem_batch_size((8, 5), slice(2))
      torch.Size([2, 5])
---
name: utils._maybe_correct_neg_dim
type: function
summary: Return a dimension counted from the front.
signature: (dim, shape, ndim=None)
params:
  dim: {type: int, text: "A dimension, which may be negative."}
  shape: {type: torch.Size | None, text: The shape that it belongs to.}
  ndim: {type: int | None, text: "The number of dimensions, in place of `shape`."}
returns: {type: int, text: The dimension.}
profile: downstream
given: |
  from tensordict.utils import _maybe_correct_neg_dim
clauses:
  counts:
    text: A negative dimension counts from the end.
    check: |
      >>> _maybe_correct_neg_dim(-2, (5, 6, 7)), _maybe_correct_neg_dim(2, (5, 6, 7)), _maybe_correct_neg_dim(-1, None, ndim=4)
      (1, 2, 3)
raises:
  out-of-range:
    type: IndexError
    when: There is no such dimension.
    call: _maybe_correct_neg_dim(2, (5, 6))
    control: _maybe_correct_neg_dim(1, (5, 6))
examples:
  last:
    text: The last of two dimensions.
    code: |
      >>> from tensordict.utils import _maybe_correct_neg_dim
      >>> _maybe_correct_neg_dim(-1, (8, 5))
      1
---
name: utils._unravel_key_to_tuple
type: function
summary: Return the strings of a key as a flat tuple.
signature: (key)
params:
  key: {type: Any, text: A key.}
returns: {type: "tuple[str, ...]", text: Its strings.}
see: [unravel_key]
profile: downstream
given: |
  from tensordict.utils import _unravel_key_to_tuple
clauses:
  flattens:
    text: The result is a tuple, even for one string.
    check: |
      >>> _unravel_key_to_tuple("obs"), _unravel_key_to_tuple((("next",), ("arm", "angle")))
      (('obs',), ('next', 'arm', 'angle'))
  no-key:
    text: What is not a key gives the empty tuple.
    check: |
      >>> _unravel_key_to_tuple(0), _unravel_key_to_tuple(("next", slice(None)))
      ((), ())
examples:
  last-part:
    text: The last part of any key.
    code: |
      >>> from tensordict.utils import _unravel_key_to_tuple
      >>> _unravel_key_to_tuple(("agents", "done"))[-1]
      'done'
---
name: utils._is_non_tensor
type: function
summary: Return whether a class holds non-tensor data.
signature: (cls)
params:
  cls: {type: type, text: Any class.}
returns: {type: bool, text: Whether it does.}
see: [is_non_tensor]
profile: downstream
clauses:
  tells:
    text: It is true of the containers of non-tensor data alone.
    check: |
      >>> classes = tensordict.NonTensorData, tensordict.NonTensorStack, TensorDict, torch.Tensor, str
      >>> [tensordict.utils._is_non_tensor(cls) for cls in classes]
      [True, True, False, False, False]
examples:
  label:
    text: Ask about the class of an entry.
    code: |
      >>> from tensordict import TensorDict, utils
      >>> utils._is_non_tensor(TensorDict(task="reach").entry_class("task"))
      True
---
name: utils._shape
type: function
summary: Return the shape of a tensor, also of a nested one.
signature: (tensor)
params:
  tensor: {type: torch.Tensor | TensorDictBase, text: A tensor or a tensordict.}
returns: {type: torch.Size, text: Its shape.}
profile: downstream
clauses:
  dense:
    text: The result is the `shape` of a tensor or of a tensordict.
    check: |
      >>> tensordict.utils._shape(zeros(2, 3)), tensordict.utils._shape(TensorDict(batch_size=[4]))
      (torch.Size([2, 3]), torch.Size([4]))
  nested:
    text: A strided nested tensor has `-1` where its rows differ.
    check: |
      >>> tensordict.utils._shape(torch.nested.nested_tensor([zeros(1, 3), zeros(2, 3)]))
      torch.Size([2, -1, 3])
samples:
  plain: {call: tuple(tensordict.utils._shape(td)), effect: reads, light: yes}
examples:
  episodes:
    text: Two episodes of different lengths.
    code: |
      >>> import torch
      >>> from tensordict.utils import _shape
      >>> _shape(torch.nested.nested_tensor([torch.zeros(5), torch.zeros(9)]))
      torch.Size([2, -1])
---
name: base._ACCEPTED_CLASSES
type: value
summary: A tuple of the classes that a tensordict stores as they are.
profile: downstream
clauses:
  covers:
    text: Tensors, tensordicts and tensorclasses are instances of it, and strings and dicts are not.
    check: |
      >>> @tensordict.tensorclass
      ... class Step:
      ...     obs: torch.Tensor
      >>> [isinstance(x, tensordict.base._ACCEPTED_CLASSES) for x in (zeros(1), TensorDict(), Step(zeros(1)), "a", {})]
      [True, True, True, False, False]
---
name: base._NESTED_TENSORS_AS_LISTS
type: value
summary: An `is_leaf` under which a lazy stack lists the tensors of each member.
see: [TensorDictBase.items]
profile: downstream
needs: [holds-objects]
given: |
  from tensordict.base import _NESTED_TENSORS_AS_LISTS as by_member

  agents = tensordict.lazy_stack([TensorDict(obs=zeros(3)), TensorDict(obs=zeros(4), radar=ones(1))])
  td = TensorDict(agents=agents, reward=zeros(2), task="reach", batch_size=[2])
clauses:
  items:
    text: Nested `items` and `values` give the stored tensors. In a key, a member goes by its number.
    check: |
      >>> [(key, len(leaf)) for key, leaf in td.items(True, True, is_leaf=by_member)]
      [(('agents', '0', 'obs'), 3), (('agents', '1', 'obs'), 4), (('agents', '1', 'radar'), 1), ('reward', 2)]
      >>> [len(leaf) for leaf in agents.values(True, True, is_leaf=by_member)]
      [3, 4, 1]
  keys:
    text: Nested `keys` are the same as without it.
    check: |
      >>> list(td.keys(True, True, is_leaf=by_member))
      [('agents', 'obs'), 'reward']
  predicate:
    text: Called on a class, it is true of all but containers.
    check: |
      >>> [by_member(cls) for cls in (torch.Tensor, str, TensorDict, tensordict.NonTensorData)]
      [True, True, False, False]
---
name: _pytree.PYTREE_REGISTERED_TDS
type: value
summary: A tuple of container classes that are registered as pytrees.
profile: downstream
clauses:
  registered:
    text: It holds `TensorDict`.
    check: |
      >>> from tensordict import _pytree
      >>> TensorDict in _pytree.PYTREE_REGISTERED_TDS
      True
---
name: nn.functional_modules._exclude_td_from_pytree
type: function
summary: Make torch's pytree functions take tensordicts for leaves, within a `with` block.
signature: ()
returns: {type: ContextManager, text: The block.}
profile: downstream
clauses:
  leaves:
    text: In the block a `TensorDict` or a lazy stack is one leaf. After it they are trees again.
    check: |
      >>> from torch.utils._pytree import tree_leaves
      >>> td = TensorDict(obs=1, reward=2)
      >>> with tensordict.nn.functional_modules._exclude_td_from_pytree():
      ...     len(tree_leaves([td, tensordict.lazy_stack([td, td])]))
      2
      >>> len(tree_leaves([td, tensordict.lazy_stack([td, td])]))
      6
examples:
  unbind:
    text: Map over whole tensordicts.
    code: |
      >>> from torch.utils._pytree import tree_map
      >>> from tensordict import TensorDict
      >>> from tensordict.nn.functional_modules import _exclude_td_from_pytree
      >>> with _exclude_td_from_pytree():
      ...     tree_map(len, [TensorDict(batch_size=[3])])
      [3]
