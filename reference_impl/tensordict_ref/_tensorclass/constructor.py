"""The `__init__` of a tensorclass."""

from __future__ import annotations

import functools
import inspect
import warnings
from collections.abc import Callable
from dataclasses import MISSING, Field
from inspect import Parameter
from typing import Any

import tensordict_ref as lib

from .._core.dims import as_size
from .record import Record
from .schema import Schema

_KEYWORDS = {"batch_size": None, "device": None, "names": None, "lock": False}


class UnexpectedFieldError(AttributeError, TypeError):
    """A keyword that is not a field. Callers catch either class."""


def generated(schema: Schema, declared: inspect.Signature) -> Callable[..., None]:
    """An `__init__` that takes the fields. `declared` is the signature that a dataclass has."""
    cls = schema.cls
    taken = {
        n: f
        for n, f in cls.__dataclass_fields__.items()
        if n in schema.fields or n in schema.init_vars
    }
    order = [name for name in taken if name not in cls._keyword_only]
    shown = [p.name for p in declared.parameters.values() if p.kind is p.POSITIONAL_OR_KEYWORD][1:]
    keywords = tuple(name for name in _KEYWORDS if name not in taken)
    known = frozenset((*taken, *keywords))
    # A class that has its own `__setattr__` expects to see each field arrive.
    observed = cls.__setattr__ is not Record.__setattr__

    def __init__(self: Any, /, *args: Any, **values: Any) -> None:
        if args:
            _bind(cls.__name__, order, shown, args, values)
        for name in values:
            if name not in known:
                raise UnexpectedFieldError(schema.no_such_field(name))
        for name, field in taken.items():
            if name not in values:
                values[name] = _default(cls, field)
        options = {name: values[name] for name in keywords if name in values}
        outermost = _open(self, options)
        inner = self._tensordict
        for name in schema.fields:
            value = values[name]
            if observed:
                setattr(self, name, value)
            elif not outermost:
                self._assign(name, value)
            elif value is not None:
                inner._put(name, schema.stored(inner, name, value))
        if schema.has_post_init:
            self.__post_init__(*[values[name] for name in schema.init_vars])
        if options.get("lock") or (outermost and schema.options.frozen):
            inner.lock_()

    extra = [Parameter(n, Parameter.KEYWORD_ONLY, default=_KEYWORDS[n]) for n in keywords]
    __init__.__signature__ = declared.replace(  # type: ignore[attr-defined]
        parameters=[*declared.parameters.values(), *extra]
    )
    __init__.__qualname__ = f"{cls.__qualname__}.__init__"
    return __init__


def adapted(schema: Schema, own: Callable[..., None]) -> Callable[..., None]:
    """A class's own `__init__`, run on an instance that is ready to take fields."""
    parameters = inspect.signature(own).parameters
    keywords = tuple(name for name in _KEYWORDS if name not in schema.fields)

    @functools.wraps(own)
    def __init__(self: Any, /, *args: Any, **kwargs: Any) -> None:
        options = {name: kwargs[name] for name in keywords if name in kwargs}
        outermost = _open(self, options)
        if outermost:
            for name, field in schema.fields.items():
                if not _is_required(field):
                    self._assign(name, _default(schema.cls, field))
        own(self, *args, **{k: v for k, v in kwargs.items() if k in parameters or k not in options})
        if options.get("lock") or (outermost and schema.options.frozen):
            self._tensordict.lock_()

    return __init__


def _open(self: Record, options: dict[str, Any]) -> bool:
    """Give an instance its tensordict. False if the `__init__` of a subclass has done so."""
    batch_size, device, names = (
        options.get("batch_size"),
        options.get("device"),
        options.get("names"),
    )
    inner = self._tensordict
    if inner is None:
        if device is None and names is None and isinstance(batch_size, (list, tuple, type(None))):
            new = lib.TensorDict._new({}, as_size(batch_size), None, None)
        else:
            new = lib.TensorDict({}, batch_size, device, names)
        object.__setattr__(self, "_tensordict", new)
    elif batch_size is not None or device is not None or names is not None:
        batch_size = inner._batch_size if batch_size is None else batch_size
        device = inner._device if device is None else device
        new = lib.TensorDict(dict(inner._items()), batch_size, device, names or inner._names)
        object.__setattr__(self, "_tensordict", new)
    return inner is None


def _bind(
    owner: str, order: list[str], shown: list[str], args: tuple[Any, ...], values: dict[str, Any]
) -> None:
    """Add positional arguments to `values`."""
    if len(args) > len(order):
        raise TypeError(f"{owner}() takes {len(order)} fields by position, and got {len(args)}.")
    if order[: len(args)] != shown[: len(args)]:
        warnings.warn(
            f"{owner}() gives its positional arguments to {order[: len(args)]}, although its "
            "signature says otherwise. Pass them by name.",
            FutureWarning,
            stacklevel=3,
        )
    for name, value in zip(order, args):
        if name in values:
            raise ValueError(f"{owner}() got {name!r} both by position and by name.")
        values[name] = value


def _is_required(field: Field[Any]) -> bool:
    return field.default is MISSING and field.default_factory is MISSING


def _default(cls: type, field: Any) -> Any:
    if field.default is not MISSING:
        return field.default
    if field.default_factory is not MISSING:
        return field.default_factory()
    if field.init:
        raise TypeError(f"{cls.__name__}() needs a value for the field {field.name!r}.")
    return None
