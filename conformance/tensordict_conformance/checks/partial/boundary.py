"""The boundary between checks, which use torch, and a backend built on another array library.

It converts what crosses, and mends nothing. So it keeps what a check could notice: which objects
are the same, which memory is shared, and what one side does to a dict or a list of the other.
"""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import torch
from torch.utils.weak import WeakIdKeyDictionary

from ...backends import ArrayBackend
from ..outcome import Stop
from .intercept import Function, Interceptor, inside

Convert = Callable[[Any], Any]
DTYPES = [
    *(torch.bool, torch.uint8, torch.uint16, torch.uint32, torch.uint64),
    *(torch.int8, torch.int16, torch.int32, torch.int64),
    *(torch.float16, torch.float32, torch.float64, torch.complex64, torch.complex128),
]
# Where the spec gives a `torch.Size`, such a backend gives a tuple.
_SIZES = ("batch_size", "shape", "size")
_VALUES: Any = type({}.values())
_ITEMS: Any = type({}.items())
_LINKS_KEPT = 16


def converted(backend: ArrayBackend, method: str, value: Any) -> Any:
    """What one of the plug-in's methods gives. If it fails, the case is an `error`."""
    try:
        with inside():
            result = getattr(backend, method)(value)
            if method == "to_torch" and not isinstance(result, torch.Tensor):
                raise TypeError(f"it gave a {type(result).__name__}, and not a tensor")
            if method == "from_torch" and not converted(backend, "is_array", result):
                raise TypeError(f"it gave a {type(result).__name__}, which `is_array` refuses")
            return result
    except Exception as error:
        what = f"{type(value).__name__} {getattr(value, 'dtype', '')}".strip()
        cause = f"{type(error).__name__}: {error}"
        name = f"{type(backend).__name__}.{method}"
        raise Stop("error", f"The plug-in's {name} failed on a value of {what}. {cause}") from None


@dataclass
class _Link:
    """A dict or a list and its converted copy. A change to `source` is made to `copy` too."""

    source: Any
    copy: Any
    convert: Convert
    seen: list[Any]

    def has_changed(self) -> bool:
        now = _contents(self.source)
        return len(now) != len(self.seen) or any(a is not b for a, b in zip(now, self.seen))


class Boundary(Interceptor):
    watches_attributes = True

    def __init__(self, backend: ArrayBackend) -> None:
        super().__init__()
        self._backend = backend
        self._arrays = WeakIdKeyDictionary()  # For each tensor that has crossed.
        self._tensors: WeakValueDictionary[int, torch.Tensor] = WeakValueDictionary()
        self._links: deque[tuple[_Link, _Link]] = deque(maxlen=_LINKS_KEPT)
        self._torch_types: dict[tuple[type, Any], Any] = {}
        for dtype in DTYPES:
            with contextlib.suppress(Stop):  # A case that uses this dtype reports it.
                array = converted(backend, "from_torch", torch.zeros(1, dtype=dtype))
                own = getattr(array, "dtype", dtype)
                self._torch_types[type(own), own] = converted(backend, "to_torch", array).dtype
                self._torch_types[type(type(array)), type(array)] = torch.Tensor
        self._type_classes = {cls for cls, _ in self._torch_types}

    def install(self) -> None:
        super().install()
        backend = self._backend
        vars(backend)["build"] = self.caught("build", backend.build)
        for name, for_tensor in (("children", lambda _: None), ("leaf", lambda tensor: tensor)):
            read = self.caught(name, getattr(backend, name))
            vars(backend)[name] = functools.partial(_unless_tensor, for_tensor, read)

    def call(self, name: str, function: Function, args: Any, kwargs: dict[str, Any]) -> Any:
        if name in ("__getattribute__", "__getattr__"):
            name = args[1]
            if name.startswith("_"):
                return function(*args)
        self._pass_on_changes()
        try:
            keywords = {key: self.inward(value) for key, value in kwargs.items()}
            result = function(*map(self.inward, args), **keywords)
        finally:
            self._pass_on_changes()
        if name in _SIZES and type(result) is tuple and all(type(n) is int for n in result):
            return torch.Size(result)
        if _is_function(result) and not _is_ours(result):
            return self.caught(name, result)  # A method that `__getattr__` or a descriptor made.
        return self.outward(result)

    def inward(self, value: Any) -> Any:
        """A check's value as the backend takes it."""
        if isinstance(value, torch.Tensor):
            array = self._arrays.get(value)
            if array is None or not _agree(value, converted(self._backend, "to_torch", array)):
                # An array that held on to `value` itself would keep both alive for ever.
                alias = value if value.requires_grad else value.detach()
                self._pair(value, array := converted(self._backend, "from_torch", alias))
            return array
        if isinstance(value, torch.dtype):
            return converted(self._backend, "from_torch", torch.zeros(1, dtype=value)).dtype
        if isinstance(value, torch.Size):
            return tuple(value)
        if _is_function(value):
            return value if _is_ours(value) else self._callback(value)
        return self._within(value, self.inward, self.outward)

    def outward(self, value: Any) -> Any:
        """The backend's value as a check takes it."""
        if converted(self._backend, "is_array", value):
            fresh = converted(self._backend, "to_torch", value)
            known = self._tensors.get(id(value))
            if known is not None and self._arrays[known] is value and _agree(known, fresh):
                return known
            self._pair(fresh, value)
            return fresh
        if type(value) in self._type_classes:
            return self._torch_types.get((type(value), value), value)
        return self._within(value, self.outward, self.inward)

    def _pair(self, tensor: torch.Tensor, array: Any) -> None:
        self._arrays[tensor], self._tensors[id(array)] = array, tensor

    def _within(self, value: Any, convert: Convert, back: Convert) -> Any:
        """A collection with its contents converted. If none needs that, the collection itself."""
        if self.is_own(type(value).__module__) and not isinstance(value, tuple):
            return value
        if isinstance(value, Iterator) and not hasattr(value, "read"):
            return map(convert, value)
        if isinstance(value, _VALUES | _ITEMS):
            return _view_like(value, convert)
        if not isinstance(value, dict | list | tuple | slice):
            return value
        old = _contents(value)
        new = [convert(item) for item in old]
        if all(a is b for a, b in zip(old, new)):
            return value
        copy = _rebuilt(value, new)
        if isinstance(value, dict | list):
            self._links.append((_Link(value, copy, convert, old), _Link(copy, value, back, new)))
        return copy

    def _pass_on_changes(self) -> None:
        for pair in list(self._links):
            for link in filter(_Link.has_changed, pair):
                fresh = _rebuilt(link.source, [*map(link.convert, _contents(link.source))])
                link.copy.clear()
                (link.copy.update if isinstance(fresh, dict) else link.copy.extend)(fresh)
                for each in pair:
                    each.seen = _contents(each.source)

    def _callback(self, function: Function) -> Function:
        """A check's function, for the backend to call with arrays."""

        @functools.wraps(function)
        def callback(*args: Any, **kwargs: Any) -> Any:
            args, kwargs = self.outward((args, kwargs))
            with inside(False):
                result = function(*args, **kwargs)
            return self.inward(result)

        return callback


def _unless_tensor(for_tensor: Convert, read: Convert, value: Any) -> Any:
    return (for_tensor if isinstance(value, torch.Tensor) else read)(value)


def _is_function(value: Any) -> bool:
    return inspect.isroutine(value) or isinstance(value, functools.partial)


def _is_ours(function: Function) -> bool:
    """Whether calls to the function are already intercepted."""
    code = getattr(function, "__code__", None)
    return code is not None and code.co_qualname.startswith(Interceptor.caught.__qualname__)


def _agree(first: torch.Tensor, second: torch.Tensor) -> bool:
    """Where a conversion copies, one side of a pair may have been written to since."""
    if (first.shape, first.dtype) != (second.shape, second.dtype):
        return False
    is_shared = (first.data_ptr(), first.stride()) == (second.data_ptr(), second.stride())
    return is_shared or torch.equal(first, second)


def _view_like(view: Any, convert: Convert) -> Any:
    if isinstance(view, _ITEMS):
        return {key: convert(value) for key, value in view}.items()
    return dict(enumerate(map(convert, view))).values()


def _contents(collection: Any) -> list[Any]:
    if isinstance(collection, dict):
        return [part for item in collection.items() for part in item]
    if isinstance(collection, slice):
        return [collection.start, collection.stop, collection.step]
    return list(collection)


def _rebuilt(like: Any, contents: list[Any]) -> Any:
    if isinstance(like, dict):
        copy = like.copy()
        copy.clear()
        copy.update(zip(contents[::2], contents[1::2]))
        return copy
    takes_fields = isinstance(like, slice) or hasattr(like, "_fields")
    return type(like)(*contents) if takes_fields else type(like)(contents)
