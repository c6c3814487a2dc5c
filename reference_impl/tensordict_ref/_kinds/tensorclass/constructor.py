"""The `__init__` of a tensorclass."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from dataclasses import MISSING
from inspect import Parameter
from typing import Any

from torch import Tensor

from ..._core import builtin
from ..._core.annotations import signature_of
from ..._core.dims import as_size
from ..._core.node import Node
from ..._core.values import admit, is_ready, unready_keys
from .record import Record
from .schema import Schema

_KEYWORDS = {"batch_size": None, "device": None, "names": None, "lock": False}
_SIZES = (list, tuple)


class Constructor:
    """Takes the arguments of one class. It is kept on the class, where the compiler finds it."""

    def __init__(self, schema: Schema, declared: inspect.Signature) -> None:
        """`declared` is the signature that `dataclass` gives the class."""
        cls, self.schema = schema.cls, schema
        names = [n for n in cls.__dataclass_fields__ if n in schema.fields or n in schema.init_vars]
        self.taken = {name: cls.__dataclass_fields__[name] for name in names}
        self.keywords = tuple(name for name in _KEYWORDS if name not in self.taken)
        self.computed = tuple(name for name, field in self.taken.items() if not field.init)
        parameters = list(declared.parameters.values())
        self.order = [p.name for p in parameters[1:] if p.kind is p.POSITIONAL_OR_KEYWORD]
        extra = [Parameter(n, Parameter.KEYWORD_ONLY, default=_KEYWORDS[n]) for n in self.keywords]
        self.signature = declared.replace(parameters=[*parameters, *extra])
        # A class that has its own `__setattr__` expects to see each field arrive.
        self.is_observed = cls.__setattr__ is not Record.__setattr__
        options = schema.options
        special = schema.has_post_init or schema.init_vars or options.autocast or options.frozen
        indirect = special or self.computed or self.is_observed
        self.is_plain = not (indirect or self.taken.keys() & _KEYWORDS.keys())

    def generated(self) -> Callable[..., None]:
        """An `__init__` that takes the fields."""

        def __init__(self: Any, /, *args: Any, **values: Any) -> None:
            constructor = type(self)._constructor
            if args or not (constructor.is_plain and constructor.from_tensors(self, values)):
                constructor.from_fields(self, args, values)

        __init__.__signature__ = self.signature  # type: ignore[attr-defined]
        __init__.__qualname__ = f"{self.schema.cls.__qualname__}.__init__"
        return __init__

    def adapted(self, own: Callable[..., None]) -> Callable[..., None]:
        """A class's own `__init__`, run on an instance that is ready to take fields."""
        wanted = tuple(signature_of(own).parameters)

        @functools.wraps(own)
        def __init__(self: Any, /, *args: Any, **values: Any) -> None:
            constructor = type(self)._constructor
            outermost = self._tensordict is None
            options = constructor.open(self, values)
            for name, field in self._schema.fields.items() if outermost else ():
                if field.default is not MISSING or field.default_factory is not MISSING:
                    self._assign(name, constructor.default(field))
            own(self, *args, **values, **{k: v for k, v in options.items() if k in wanted})
            if options.get("lock") or (outermost and self._schema.options.frozen):
                self._tensordict.lock_()

        return __init__

    def from_tensors(self, record: Any, values: dict[str, Any]) -> bool:
        """Serve the usual call: a batch size, and a tensor or node for each field. Else False."""
        size, fields = values.get("batch_size"), self.schema.fields
        if len(values) != len(fields) + 1 or not isinstance(size, _SIZES):
            return False
        entries = {name: values.get(name) for name in fields}
        inner = builtin.TensorDict._new(entries, as_size(size), None, None)
        others = unready_keys(entries, inner._batch_size, None)
        if record._tensordict is not None:
            return False
        for name in others:
            if not isinstance(entries[name], (Node, Tensor)):
                return False
            entries[name] = admit(inner, name, entries[name])
        object.__setattr__(record, "_tensordict", inner)
        return True

    def from_fields(self, record: Any, args: tuple[Any, ...], values: dict[str, Any]) -> None:
        schema = self.schema
        # Otherwise the `__init__` of a subclass has set the defaults, and passes on some fields.
        outermost = record._tensordict is None
        options = self.open(record, values)
        if args:
            self._bind(args, values)
        for name in values:
            if name not in self.taken:
                raise schema.no_such_field(name)
            if name in self.computed:
                raise TypeError(f"{schema.cls.__name__}() takes no {name!r}, which has init=False.")
        if len(values) < len(self.taken):
            for name, field in (self.taken if outermost else schema.init_vars).items():
                if name not in values:
                    values[name] = self.default(field)
        if outermost and not self.is_observed:
            self._fill(record._tensordict, values)
        else:
            assign = Record._assign if schema.options.frozen else setattr
            for name in schema.fields:
                if name in values:
                    assign(record, name, values[name])
        if schema.has_post_init:
            record.__post_init__(*[values[name] for name in schema.init_vars])
        if options.get("lock") or (outermost and schema.options.frozen):
            record._tensordict.lock_()

    def _fill(self, inner: Any, values: dict[str, Any]) -> None:
        schema, entries, batch_size = self.schema, inner._data, inner._batch_size
        device, as_given = inner._device, not schema.options.autocast
        for name in schema.fields:
            value = values[name]
            if as_given and is_ready(value, batch_size, device):
                entries[name] = value
            elif value is not None:
                entries[name] = admit(inner, name, schema.cast(inner, name, value))

    def open(self, record: Any, values: dict[str, Any]) -> dict[str, Any]:
        """Take the options out of `values`, give `record` such a tensordict, and return them."""
        options = {}
        for name in self.keywords:
            if name in values:
                options[name] = values.pop(name)
        size, device, names = options.get("batch_size"), options.get("device"), options.get("names")
        inner = record._tensordict
        if inner is None:
            inner = builtin.TensorDict(None, size, device, names)
        elif size is not None or device is not None or names is not None:
            size = inner._batch_size if size is None else size
            device = inner._device if device is None else device
            inner = builtin.TensorDict(dict(inner._items()), size, device, names or inner._names)
        object.__setattr__(record, "_tensordict", inner)
        return options

    def default(self, field: Any) -> Any:
        if field.default is not MISSING:
            return field.default
        if field.default_factory is not MISSING:
            return field.default_factory()
        if field.init:
            raise TypeError(f"{self.schema.cls.__name__}() needs the field {field.name!r}.")
        return None

    def _bind(self, args: tuple[Any, ...], values: dict[str, Any]) -> None:
        """Add positional arguments to `values`."""
        owner, order = self.schema.cls.__name__, self.order[: len(args)]
        if len(args) > len(order):
            raise TypeError(f"{owner}() takes {len(order)} fields by position, not {len(args)}.")
        for name, value in zip(order, args, strict=True):
            if name in values:
                raise ValueError(f"{owner}() got {name!r} both by position and by name.")
            values[name] = value
