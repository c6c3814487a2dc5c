"""Turning a class statement into a tensorclass."""

from __future__ import annotations

import dataclasses
import inspect
from typing import Any

from torch import Tensor

from ..._core.annotations import annotations_of, signature_of
from ..._core.node import Node
from .constructor import Constructor
from .hints import alternatives, derives, is_marked
from .record import Record, unboxed
from .schema import Options, Schema

# What `dataclass` may write into a class, and a tensorclass does in its own way.
_REPLACED = ("__repr__", "__eq__", "__setattr__", "__delattr__", "__replace__")
# Members that a field may hide without `shadow`.
_FREE_NAMES = ("data", "fields")


def check_exclusive(options: Options) -> None:
    if options.conflict:
        raise TypeError("A tensorclass takes at most one of autocast, nocast and tensor_only.")


def define(cls: Any, options: Options, kw_only: bool = False) -> None:
    """Give a subclass of `Record` the fields that it annotates."""
    own_init = _own_init(cls)
    declared = _declarations(cls)
    _make_dataclass(cls, declared, options.frozen, kw_only)
    schema = Schema(cls, options)
    _check_fields(schema)

    cls._declared, cls._own_init, cls._schema = declared, own_init, schema
    cls._cast_filter = options.cast_filter and staticmethod(options.cast_filter)
    cls.__expected_keys__ = set(schema.fields)
    cls._unprinted = tuple(name for name, field in schema.fields.items() if not field.repr)
    cls._uncompared = tuple(name for name, field in schema.fields.items() if not field.compare)
    for name in schema.fields:
        setattr(cls, name, _reader(name))
    constructor = cls._constructor = Constructor(schema, signature_of(cls.__init__))
    cls.__init__ = constructor.generated() if own_init is None else constructor.adapted(own_init)


def _reader(name: str) -> property:
    def read(self: Record) -> Any:
        value = self._tensordict._get(name)
        return value if type(value) is Tensor else unboxed(value)

    return property(read)


def _is_generated(function: Any) -> bool:
    """Whether `dataclass` wrote this method."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    if code is not None and code.co_qualname.startswith(("__create_fn__", "_frozen_")):
        return True
    return getattr(function, "__module__", None) == dataclasses.__name__


def _own_init(cls: Any) -> Any:
    if "_schema" in vars(cls):
        return cls._own_init
    own = vars(cls).get("__init__")
    return None if own is None or _is_generated(own) else own


def _declarations(cls: Any) -> dict[str, Any]:
    """A `Field` for each annotation of the class itself."""
    if "_schema" in vars(cls):
        return cls._declared
    processed = vars(cls).get("__dataclass_fields__", {})
    inherited = getattr(cls, "__dataclass_fields__", {})
    declared = {}
    for name, annotation in annotations_of(cls).items():
        is_marker = annotation is dataclasses.KW_ONLY or is_marked(annotation, "KW_ONLY")
        if is_marker or is_marked(annotation, "ClassVar"):
            continue
        # Left to itself, `dataclass` would take a method of the same name for the default.
        fallback = inherited[name].default if name in inherited else dataclasses.MISSING
        value = processed.get(name) or vars(cls).get(name, fallback)
        is_field = isinstance(value, dataclasses.Field)
        declared[name] = value if is_field else dataclasses.field(default=value)
    return declared


def _make_dataclass(cls: Any, declared: dict[str, Any], frozen: bool, kw_only: bool) -> None:
    for name, field in declared.items():
        # `dataclass` fills in the object that it finds, and the original must show what was asked.
        copy = dataclasses.field()
        for slot in dataclasses.Field.__slots__:
            setattr(copy, slot, getattr(field, slot))
        setattr(cls, name, copy)
    for name in ("__init__", *_REPLACED):
        if name in vars(cls) and (name == "__init__" or _is_generated(vars(cls)[name])):
            delattr(cls, name)
    doc = cls.__doc__
    dataclasses.dataclass(cls, repr=False, eq=False, frozen=frozen, kw_only=kw_only)
    cls.__doc__ = doc
    for name in _REPLACED:
        if _is_generated(getattr(cls, name)):
            setattr(cls, name, getattr(Record, name))
    if frozen and cls.__hash__ is None:
        cls.__hash__ = _hash_of_fields


def _hash_of_fields(self: Record) -> int:
    return hash(tuple(getattr(self, name) for name, f in self._schema.fields.items() if f.compare))


def _check_fields(schema: Schema) -> None:
    owner, options = schema.cls.__name__, schema.options
    for name, hint in schema.hints.items():
        is_member = hasattr(Record, name) and name not in _FREE_NAMES
        if is_member and name.startswith("_"):
            raise AttributeError(f"The field {name!r} of {owner} has a name that is reserved.")
        if is_member and not options.shadow:
            raise AttributeError(
                f"The field {name!r} of {owner} would hide the tensordict member of that name. "
                "Rename it, or pass shadow=True."
            )
        if options.tensor_only and not all(derives(m, (Tensor, Node)) for m in alternatives(hint)):
            raise TypeError(
                f"{owner} is tensor_only, and its field {name!r} is annotated with {hint}, "
                "which is neither a tensor nor a tensor collection."
            )


def rebased(cls: type) -> type:
    """A copy of `cls` that also derives from `Record`. Python cannot add that base to a class."""
    storage = ("__dict__", "__weakref__", "__slots__", *vars(cls).get("__slots__", ()))
    body = {name: member for name, member in vars(cls).items() if name not in storage}
    bases = tuple(base for base in cls.__bases__ if base is not object)
    metaclass: Any = type(cls)
    copy = metaclass(cls.__name__, (*bases, Record), {**body, "__qualname__": cls.__qualname__})
    # Methods that call `super()` share one cell, which holds their class.
    for member in body.values():
        holders = (getattr(member, name, None) for name in ("__func__", "func", "fget", "fset"))
        for function in filter(inspect.isfunction, (member, *holders)):
            function = inspect.unwrap(function)
            cells = dict(zip(function.__code__.co_freevars, function.__closure__ or ()))
            if "__class__" in cells and cells["__class__"].cell_contents is cls:
                cells["__class__"].cell_contents = copy
    return copy
