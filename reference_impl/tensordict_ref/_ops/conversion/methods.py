"""This topic's methods, as one base class."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal

import numpy as np

from ..._core import aliases, builtin
from ..._core.builtin import T
from . import building, exporting, pytrees


def constructor(function: Callable[..., Any]) -> Any:
    """A function that builds a tensordict, as a class method that builds one of its class."""

    def method(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        built = type(result) is builtin.TensorDict and result is not next(iter(args), None)
        return cls._adopt_input(result) if built else result

    signature = inspect.signature(function)
    owner = inspect.Parameter("cls", inspect.Parameter.POSITIONAL_ONLY)
    functools.update_wrapper(method, function)
    method.__signature__ = signature.replace(parameters=[owner, *signature.parameters.values()])  # type: ignore[attr-defined]
    return classmethod(method)


def from_list(
    cls: type[T],
    input: Sequence[Any],
    *,
    auto_batch_size: bool | None = None,
    batch_size: Sequence[int] | None = None,
    device: aliases.Device = None,
    batch_dims: int | None = None,
    names: Sequence[str | None] | None = None,
    lazy: bool | None = None,
) -> Any:
    """Build a tensordict with one row for each dict of a list."""
    result = building.from_list(input, auto_batch_size, batch_size, device, batch_dims, names, lazy)
    return result if builtin.is_tensorclass(result) else cls._adopt_input(result)


def numpy(self: T) -> Any:
    """Return the entries as nested dicts of NumPy arrays."""
    return exporting.as_arrays(self)


def to_namedtuple(self: T, dest_cls: type | None = None) -> Any:
    """Return the entries as nested named tuples."""
    if builtin.is_tensorclass(self):
        return tuple(exporting.as_namedtuple(value, dest_cls) for _, value in self._items())
    return exporting.as_namedtuple(self, dest_cls, is_root=True)


def to_struct_array(self: T) -> np.ndarray:
    """Return a NumPy structured array with one field for each entry."""
    return exporting.as_struct_array(self)


def to_pytree(self: T) -> Any:
    """Rebuild the pytree that this tensordict was made from."""
    return pytrees.decoded(self)


def tolist(
    self: T,
    *,
    convert_nodes: bool = True,
    convert_tensors: bool | Literal["numpy"] = False,
    tolist_first: bool = False,
    as_linked_list: bool = False,
) -> Any:
    """Return one dict for each batch position, in nested lists."""
    if convert_tensors and not convert_nodes:
        raise TypeError("convert_tensors needs convert_nodes=True.")

    def rows(node: Any) -> Any:
        if node._batch_size:
            return [rows(row) for row in node.unbind(0)]
        if not convert_nodes:
            return node
        return node.to_dict(convert_tensors=convert_tensors, tolist_first=tolist_first)

    result = rows(self)
    return builtin.LinkedList(result, td=self) if as_linked_list and self._batch_size else result
