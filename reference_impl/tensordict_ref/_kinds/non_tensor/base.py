"""What the single and the stacked form of non-tensor data have in common."""

from __future__ import annotations

import copy
import inspect
import operator
from collections.abc import Callable
from typing import Any, Self

import numpy as np
import torch
from torch import Size, Tensor

from ..._base import TensorCollection, TensorDictBase
from ..._core import builtin
from ..._core.index import Index, checked_selection, plain_index, selects_all
from ..._core.keys import try_path
from ..._core.leaves import ALIASING, is_non_tensor
from ..._core.node import NO_DEFAULT, Node
from ..._core.options import list_to_stack
from . import views


def _comparison(function: Callable[[Any, Any], Any], otherwise: Any) -> Callable[..., Any]:
    def compare(self: NonTensorNode, other: Any) -> Any:
        if is_non_tensor(other):
            return _compared(function, self, other)
        if isinstance(other, (Node, Tensor, bool, int, float, complex, dict)):
            # So that comparing a whole tensordict with a number passes over this entry.
            return builtin.TensorDict._new({}, self._batch_size, self._names, self._device)
        return otherwise

    return compare


def _compared(function: Callable[[Any, Any], Any], left: Any, right: Any) -> Tensor:
    if isinstance(left, builtin.NonTensorDataBase) and isinstance(right, builtin.NonTensorDataBase):
        result = torch.as_tensor(function(left._object, right._object), device=left._device).bool()
        return result if result.ndim else result.expand(left._batch_size).clone()
    if left._batch_size != right._batch_size:
        raise RuntimeError(
            f"Cannot compare the batch sizes {list(left._batch_size)} and "
            f"{list(right._batch_size)}."
        )
    pairs = zip(_flat(left), _flat(right))
    truth = torch.Tensor.any if function is operator.ne else torch.Tensor.all
    cells = [bool(truth(torch.as_tensor(function(a, b), device="cpu"))) for a, b in pairs]
    device = left._device or "cpu"
    return torch.tensor(cells, dtype=torch.bool, device=device).view(left._batch_size)


def _flat(node: Any) -> list[Any]:
    items = [node.tolist()]
    for _ in node._batch_size:
        items = [item for row in items for item in row]
    return items


def check_options(method: Callable[..., Any], options: dict[str, Any]) -> None:
    """Refuse what a tensordict's `method` does not take. What it takes is about tensors."""
    if options and (unknown := options.keys() - inspect.signature(method).parameters.keys()):
        raise TypeError(f"{method.__name__}() takes no keyword {min(unknown)!r}.")


class NonTensorNode(TensorCollection):
    _is_non_tensor = True
    # Called with the node after each write, if that is to reach a file.
    _keeper: Any = None

    def _content(self) -> Any:
        """What `td[key]` gives for this entry."""
        raise NotImplementedError

    def _overwritten(self, index: Index, new: Any) -> None:
        """`_assigned`, for a plain index and a node that is single or has the selection's shape."""
        raise NotImplementedError

    def _lone_element(self, row: Any) -> Any:
        """The element at `row`, or for None this one, if writing it takes only `_store`."""
        return None

    def _may_refuse(self) -> bool:
        """Whether a file, shared memory or a declared type may turn down a write that fits."""
        raise NotImplementedError

    def _written(self, index: Index, new: Any) -> None:
        if self._keeper is not None:
            self._keeper.check()
        self._overwritten(index, new)
        if self._keeper is not None:
            self._keeper(self, index)

    def _assigned(self, index: Any, new: Any) -> Self:
        """Write at any index, and return this entry. If its rows now differ, it is a stack."""
        size = self._batch_size
        index, taken = plain_index(index, size)
        if taken > len(size):
            raise IndexError(f"too many indices: {taken} for non-tensor data of {list(size)}.")
        shape = size if -1 in size else checked_selection(index, size)
        if isinstance(new, list) and shape and list_to_stack():
            new = builtin.NonTensorStack._from_rows(new, len(shape))
        elif not is_non_tensor(new):
            new = builtin.NonTensorData(new)
        if isinstance(new, builtin.NonTensorStack):
            # The copy keeps `new` whole if it holds the elements that are being overwritten.
            new = new._detached() if -1 in shape else _expanded(new, shape)._detached()
        if 0 not in shape or selects_all(index):
            self._written(index, new)
        return self

    def _detached(self) -> Self:
        """The same objects in new elements, which can be written without changing these."""
        return self._by_part(lambda part: part._holding({}))

    def _view(self, device: Any = NO_DEFAULT) -> Self:
        """As `_detached`, but a write into either one shows in both, as in shared tensors."""

        def on_part(part: Any) -> Any:
            place = part._device if device is NO_DEFAULT else device
            return views.link_copy(part._like({}, part._batch_size, part._names, place), part)

        return self._by_part(on_part)

    def _map(self, function: Callable[[Tensor], Tensor], device: Any = NO_DEFAULT) -> Self:
        if function in ALIASING:
            return self._view()
        return self._detached() if device is NO_DEFAULT else super()._map(function, device)

    def _cloned(self) -> Self:
        """As `_detached`, with copies of the objects."""

        def on_part(part: Any) -> Any:
            data = part._object
            # A deep copy of a `StringDType` array crashes NumPy 2.1, and strings need none.
            is_text = type(data) is np.ndarray and data.dtype.kind == "T"
            data = data.copy() if is_text else copy.deepcopy(data)
            return part._new(data, part._batch_size, part._names, part._device)

        return self._by_part(on_part)

    def clone(self, recurse: bool = True, **kwargs: Any) -> Self:
        """Return a copy."""
        check_options(TensorDictBase.clone, kwargs)
        return self._cloned() if recurse else self._detached()

    def is_empty(self) -> bool:
        """Tell whether there is no leaf. Non-tensor data counts as one."""
        return False

    def to_dict(self, **options: Any) -> Any:
        """Return the object, or the nested list of objects."""
        check_options(TensorDictBase.to_dict, options)
        return self.tolist() if isinstance(self, builtin.NonTensorStack) else self._content()

    def to_tensordict(self, **options: Any) -> Self:  # type: ignore[override]
        """Return the non-tensor data itself, which has no other form."""
        check_options(TensorDictBase.to_tensordict, options)
        return self

    def contiguous(self, **options: Any) -> Self:
        """Return the non-tensor data itself, which has no layout in memory."""
        check_options(TensorDictBase.contiguous, options)
        return self

    def __setitem__(self, index: Any, value: Any) -> None:
        """Write objects along the batch dimensions."""
        if try_path(index):
            self.set(index, value)
        elif self._has_members() or not self._detached()._assigned(index, value)._has_members():
            self._assigned(index, value)
        else:
            raise ValueError(
                f"A {type(self).__name__} holds one value for the whole batch, and these elements "
                "would differ. Call maybe_to_stack() first."
            )

    def update(self, input_dict_or_td: Any = None, *args: Any, **kwargs: Any) -> Self:
        """Take the objects of other non-tensor data."""
        check_options(TensorDictBase.update, kwargs)
        if not is_non_tensor(input_dict_or_td):
            if hasattr(input_dict_or_td, "keys") and not list(input_dict_or_td.keys()):
                return self
            raise TypeError(
                f"Cannot update non-tensor data from {type(input_dict_or_td).__name__}."
            )
        self[...] = input_dict_or_td
        return self

    update_ = update

    __eq__ = _comparison(operator.eq, False)
    __ne__ = _comparison(operator.ne, True)
    __xor__ = _comparison(operator.xor, NotImplemented)
    __or__ = _comparison(operator.or_, NotImplemented)


def _expanded(stack: Any, shape: Size) -> Any:
    if stack._batch_size == shape:
        return stack
    torch.empty((), device="cpu").expand(stack._batch_size).expand(shape)  # Raises if it cannot.
    return stack._reshape(lambda leaf: leaf.expand(shape), shape, None)
