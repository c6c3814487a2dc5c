"""This topic's methods, as one base class."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
import torch

import tensordict_ref as lib

from .._core.keys import Key
from . import building, creation, exporting, pytrees


def constructor(function: Callable[..., Any]) -> Any:
    """A function that builds a tensordict, as a class method that builds one of its class."""

    def method(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
        result = function(*args, **kwargs)
        built = type(result) is lib.TensorDict and result is not next(iter(args), None)
        return cls._adopt_input(result) if built else result

    signature = inspect.signature(function)
    owner = inspect.Parameter("cls", inspect.Parameter.POSITIONAL_ONLY)
    functools.update_wrapper(method, function)
    method.__signature__ = signature.replace(parameters=[owner, *signature.parameters.values()])  # type: ignore[attr-defined]
    return classmethod(method)


class ConversionMethods(creation.Creation):
    from_any = constructor(building.from_any)
    from_tuple = constructor(building.from_tuple)
    from_namedtuple = constructor(building.from_namedtuple)
    from_struct_array = constructor(building.from_struct_array)
    from_pytree = constructor(pytrees.from_pytree)

    @classmethod
    def _adopt_input(cls, tensordict: Any) -> Any:
        """As `_adopt`, for a caller's own data, in which a field may be left to its default."""
        return cls._adopt(tensordict)

    @classmethod
    def from_list(
        cls,
        input: Sequence[Any],
        *,
        auto_batch_size: bool | None = None,
        batch_size: Sequence[int] | None = None,
        device: building.Device = None,
        batch_dims: int | None = None,
        names: Sequence[str | None] | None = None,
        lazy: bool | None = None,
    ) -> Any:
        """Build a tensordict with one row for each dict of a list."""
        result = building.from_list(
            input, auto_batch_size, batch_size, device, batch_dims, names, lazy
        )
        return result if lib.is_tensorclass(result) else cls._adopt_input(result)

    @classmethod
    def from_schema(
        cls,
        schema: Mapping[Key, tuple[Sequence[int], torch.dtype]],
        *,
        batch_size: Sequence[int] | None = None,
        storage: str | None = None,
        device: building.Device = None,
        **kwargs: Any,
    ) -> Any:
        """Allocate a tensordict of zeros from the shape and dtype of each entry."""
        return cls._adopt(creation.from_schema(schema, batch_size, storage, device, kwargs))

    def numpy(self) -> Any:
        """Return the entries as nested dicts of NumPy arrays."""
        return exporting.as_arrays(self)

    def to_namedtuple(self, dest_cls: type | None = None) -> Any:
        """Return the entries as nested named tuples."""
        if lib.is_tensorclass(self):
            return tuple(exporting.as_namedtuple(value, dest_cls) for _, value in self._items())
        return exporting.as_namedtuple(self, dest_cls, is_root=True)

    def to_struct_array(self) -> np.ndarray:
        """Return a NumPy structured array with one field for each entry."""
        return exporting.as_struct_array(self)

    def to_pytree(self) -> Any:
        """Rebuild the pytree that this tensordict was made from."""
        return pytrees.decoded(self)

    def tolist(
        self,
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
        return (
            lib.utils.LinkedList(result, td=self) if as_linked_list and self._batch_size else result
        )
