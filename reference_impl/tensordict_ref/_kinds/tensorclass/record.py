"""Instances of tensorclasses: where they differ from the tensordict that they wrap."""

from __future__ import annotations

import dataclasses
import warnings
from collections.abc import Container, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ..._core import builtin
from ..._core.keys import Key, as_path, try_path
from ..._core.node import NO_DEFAULT, UNSET, Node
from ..._core.trees import default_for
from ..._core.values import admit, as_object
from ..wrapper import Wrapper
from .schema import Schema


def _deprecated(what: str, advice: str) -> None:
    message = f"{what} is deprecated and goes in 0.17. {advice}"
    warnings.warn(message, DeprecationWarning, stacklevel=3)


class Record(Wrapper):
    """The base of all tensorclasses. A field that is None has no entry in `_tensordict`."""

    _schema: ClassVar[Schema]
    _is_tensorclass: ClassVar[bool] = True
    _tensordict: Any = None

    # Building instances.

    @classmethod
    def _around(cls, tensordict: Node, post_init: bool) -> Self:
        """The unchecked constructor."""
        self = object.__new__(cls)
        object.__setattr__(self, "_tensordict", tensordict)
        if post_init:
            defaults = [field.default for field in cls._schema.init_vars.values()]
            arguments = [value for value in defaults if value is not dataclasses.MISSING]
            for (part,) in tensordict._parts():
                member: Any = self if part is tensordict else cls._around(part, False)
                member.__post_init__(*arguments)
        return self

    @classmethod
    def _check_fields(cls, keys: Iterable[str]) -> None:
        for key in keys:
            if key not in cls._schema.fields:
                raise cls._schema.no_such_field(key)

    def _wrap(self, result: Any) -> Any:
        schema = self._schema
        if isinstance(result, Record):
            result = result._tensordict
        keys = result._keys()
        for key in keys:
            if key not in schema.fields and not self._has(key):
                raise schema.no_such_field(key)
        return self._around(result, schema.checks_results and len(keys) > 0)

    @classmethod
    def _from_tensordict(
        cls, tensordict: Any, non_tensordict: Mapping[str, Any] | None = None, safe: bool = True
    ) -> Self:
        """`from_tensordict` without the conversion of nested tensordicts."""
        if safe and not isinstance(tensordict, builtin.TensorDictBase):
            raise RuntimeError(f"Expected a TensorDictBase, and got {type(tensordict).__name__}.")
        cls._check_fields(tensordict._keys())
        cls._check_fields(non_tensordict or ())
        objects = {k: v for k, v in (non_tensordict or {}).items() if v is not None}
        if objects:
            tensordict = tensordict._by_part(lambda part: _with_objects(part, objects))
        return cls._around(tensordict, cls._schema.has_post_init)

    @classmethod
    def from_tensordict(
        cls,
        tensordict: builtin.TensorDictBase,
        non_tensordict: dict[str, Any] | None = None,
        safe: bool | None = None,
    ) -> Self:
        """Return an instance whose fields are the entries of a tensordict."""
        if safe is not None:
            _deprecated("The argument safe", "Leave it out.")
        if isinstance(tensordict, builtin.TensorDict):
            tensordict = cls._with_nested_classes(tensordict)
        return cls._from_tensordict(tensordict, non_tensordict, safe is not False)

    @classmethod
    def _with_nested_classes(cls, tensordict: Any) -> Any:
        """`tensordict`, or a shallow copy in which nested ones have their annotated classes."""
        schema, converted = cls._schema, {}
        for key, value in tensordict._items():
            if isinstance(value, builtin.TensorDictBase) and key in schema.fields:
                target = None if value._is_non_tensor else schema.nested_class(key)
                if target and all(name in target._schema.fields for name in value._keys()):
                    converted[key] = target.from_tensordict(value)
        if not converted:
            return tensordict
        copy = tensordict._holding({**dict(tensordict._items()), **converted})
        return copy.lock_() if tensordict._locked else copy

    @classmethod
    def _adopt(cls, tensordict: Any) -> Any:
        return cls.from_tensordict(tensordict)

    @classmethod
    def from_dict(cls, input_dict: Mapping[Any, Any], **options: Any) -> Self:
        """Build an instance from a dict of its fields."""
        cls._check_fields(as_path(key)[0] for key in input_dict)
        present = {key: value for key, value in input_dict.items() if value is not None}
        tensordict = builtin.TensorDict.from_dict(present, **options)
        cls._add_defaults(tensordict, unset=input_dict.keys() - present.keys())
        return cls.from_tensordict(tensordict)

    @classmethod
    def _adopt_input(cls, tensordict: Any) -> Any:
        cls._check_fields(tensordict._keys())
        tensordict = tensordict.copy()
        for (part,) in tensordict._parts():
            cls._add_defaults(part)
        return cls._adopt(tensordict)

    @classmethod
    def _add_defaults(cls, tensordict: Any, unset: Container[str] = ()) -> None:
        """Give each field that a new tensordict lacks its default, in nested classes too."""
        schema = cls._schema
        for name, field in schema.fields.items():
            value = tensordict._get(name)
            if value is None and name not in unset:
                factory = field.default_factory
                default = field.default if factory is dataclasses.MISSING else factory()
                if default is not None and default is not dataclasses.MISSING:
                    tensordict.set(name, schema.cast(tensordict, name, default))
            target = schema.nested_class(name) if type(value) is builtin.TensorDict else None
            if target and all(key in target._schema.fields for key in value._keys()):
                tensordict._put(name, value := value.copy())
                target._add_defaults(value)

    @classmethod
    def fromkeys(cls, keys: Iterable[Key], value: Any = 0) -> Self:  # type: ignore[override]
        """Build a tensordict that holds one value under each of the keys."""
        return cls.from_tensordict(super().fromkeys(keys, value))

    def __replace__(self, /, **changes: Any) -> Self:
        """`copy.replace`: a new instance, with the same batch size, names and device."""
        schema, inner = self._schema, self._tensordict
        for name in changes.keys() - schema.init_vars.keys():
            self._check_key(name)
        if inner._has_members():  # No constructor takes fields that differ in shape.
            result = self._around(inner.copy(), False)
            for name, value in changes.items():
                result._assign(name, value)
            return result
        kept = {name: inner._get(name) for name, field in schema.fields.items() if field.init}
        layout = {"batch_size": inner._batch_size, "names": inner._names, "device": inner._device}
        layout = {name: value for name, value in layout.items() if name not in schema.fields}
        return type(self)(**kept | layout | changes)

    # Fields.

    def _unset_fields(self) -> list[str]:
        return [name for name in self._schema.fields if not self._has(name)]

    def _check_key(self, key: str) -> None:
        if key not in self._schema.fields:
            raise self._schema.no_such_field(key)

    def _cast(self, key: Any, value: Any) -> Any:
        schema = self._schema
        if key not in schema.fields:
            return value
        if not isinstance(value, dict):
            return schema.cast(self, key, value)
        # Here a dict stands for nested entries. Only assignment keeps one as an object.
        target = schema.nested_class(key)
        if target is None or not all(name in target._schema.fields for name in value):
            return value
        return target.from_tensordict(admit(self._tensordict, key, value))

    def _assign(
        self, name: str, value: Any, inplace: bool = False, non_blocking: bool = False
    ) -> None:
        schema, inner = self._schema, self._tensordict
        if name not in schema.fields:
            raise schema.no_such_field(name)
        inner._check_unlocked()
        if value is not None:
            value = schema.cast(inner, name, value)
            inner.set(name, value, inplace, non_blocking=non_blocking)
        elif any(part._has(name) for (part,) in inner._parts()):
            inner.del_(name)

    def _put(self, key: str, value: Any) -> None:
        if key not in self._schema.fields:
            _deprecated(f"Writing the key {key!r}", str(self._schema.no_such_field(key)))
        self._tensordict._put(key, value)

    def __delattr__(self, name: str) -> None:
        if name in self._schema.fields:
            setattr(self, name, None)
        else:
            object.__delattr__(self, name)

    # A type checker that saw these two would accept any attribute.
    if not TYPE_CHECKING:

        def __setattr__(self, name: str, value: Any) -> None:
            schema = self._schema
            if name in schema.fields:
                if schema.options.frozen:
                    raise dataclasses.FrozenInstanceError(f"cannot assign to field {name!r}")
                self._assign(name, value)
            elif name.startswith("_") or hasattr(type(self), name):
                object.__setattr__(self, name, value)
            else:
                raise schema.no_such_field(name)

        def __getattr__(self, name: str) -> Any:
            if hasattr(type(self), name):
                # A property has raised AttributeError, and its message is the one that helps.
                return object.__getattribute__(self, name)
            # What only the wrapped kind has, such as the members of a lazy stack.
            if not name.startswith("_") and hasattr(self._tensordict, name):
                return getattr(self._tensordict, name)
            raise AttributeError(str(self._schema.no_such_field(name)))

    def get(self, key: Key, default: Any = UNSET, **options: Any) -> Any:
        """Return the value under a key, or a default if there is none."""
        if isinstance(key, str) and not options and key in self._schema.fields:
            return unboxed(self._tensordict._get(key))
        name, *rest = as_path(key)
        if not rest:
            fallback = None if name in self._schema.fields else default
            return unboxed(self._tensordict.get(name, fallback, **options))
        child = self._child(name)
        if child is not None:
            return child.get(tuple(rest), default, **options)
        if default is UNSET and self._has(name):
            message = f"The field {name!r} is a tensor. From 0.17 get({key!r}) is a ValueError."
            warnings.warn(message, FutureWarning, stacklevel=2)
        return default_for(self, key, default)

    def get_at(self, *args: Any, **kwargs: Any) -> Any:
        """Return part of an entry."""
        return unboxed(self._tensordict.get_at(*args, **kwargs))

    def set(  # type: ignore[override]
        self, key: Key, value: Any, inplace: bool = False, non_blocking: bool = False
    ) -> Self:
        """Store a value under a key."""
        name, *rest = as_path(key)
        if not rest:
            self._assign(name, value, inplace, non_blocking)
        elif name not in self._schema.fields:
            raise self._schema.no_such_field(name)
        elif isinstance(child := self._get(name), Record):
            child.set(tuple(rest), value, inplace, non_blocking)
        else:
            self._tensordict.set(key, value, inplace=inplace, non_blocking=non_blocking)
        return self

    def update(self, input_dict_or_td: Any = None, *args: Any, **kwargs: Any) -> Self:
        """Store the entries of a mapping, merging nested ones, and return the tensordict."""
        source, fields = input_dict_or_td, self._schema.fields
        if isinstance(source, Node):
            for key in source._keys():
                if key not in fields:
                    _deprecated(f"Writing the key {key!r}", str(self._schema.no_such_field(key)))
            self._tensordict.update(source, *args, **kwargs)
            return self
        given = {**source, **kwargs} if isinstance(source, Mapping) else kwargs
        super().update(source, *args, **kwargs)
        for key, value in given.items():
            if value is None and key in fields and self.get(key) is None:
                self._assign(key, None)
        return self

    def update_(self, *args: Any, inplace: bool = False, **kwargs: Any) -> Self:
        """Copy the entries of a mapping into the existing ones, and return the tensordict."""
        # `inplace` has no effect, and must not be taken for a field.
        return super().update_(*args, **kwargs)

    def pop(self, key: Key, default: Any = NO_DEFAULT) -> Any:
        """Remove the entry under a key, and return its value."""
        return self._tensordict.pop(key, default)

    def del_(self, key: Key) -> Self:
        """Remove an entry."""
        path = as_path(key)
        if len(path) == 1 and path[0] in self._schema.fields:
            self._assign(path[0], None)
        else:
            self._tensordict.del_(key)
        return self

    # Brackets index the batch, and take no keys.

    def __getitem__(self, index: Any) -> Self:
        """Index the batch dimensions."""
        _refuse_key(index)
        return super().__getitem__(index)

    def __setitem__(self, index: Any, value: Any) -> None:
        """Write along the batch dimensions."""
        _refuse_key(index)
        if isinstance(value, Record) and value._schema.fields.keys() != self._schema.fields.keys():
            raise ValueError(
                f"Cannot write a {type(value).__name__} into a {type(self).__name__}: "
                "their fields differ."
            )
        if (inner := self._unwrapped())._external:
            write = super().__setitem__
            inner._in_one_step(lambda: write(index, value))
        else:
            super().__setitem__(index, value)

    def __delitem__(self, key: Key) -> None:
        """Refuse, since brackets take no keys."""
        raise AttributeError(f"A tensorclass takes no keys in brackets. Use del_({key!r}).")

    # Deprecated.

    @classmethod
    def fields(cls) -> tuple[dataclasses.Field[Any], ...]:
        """Return the fields of the class."""
        _deprecated("fields()", "Use dataclasses.fields(cls).")
        return tuple(cls._schema.fields.values())

    def extend(self, tensordict: Any) -> None:
        """Append members to the lazy stack that the instance wraps."""
        _deprecated("extend()", "Use lazy_stack or torch.cat.")
        if isinstance(tensordict, list):
            tensordict = [member._unwrapped() for member in tensordict]
        self._tensordict.extend(getattr(tensordict, "_tensordict", tensordict))


def unboxed(value: Any) -> Any:
    """A stored value as a field shows it."""
    is_boxed = isinstance(value, Node) and value._is_non_tensor
    return value._content() if is_boxed else value


def _refuse_key(index: Any) -> None:
    if try_path(index):
        raise ValueError(
            f"A tensorclass takes no keys in brackets, and got {index!r}. "
            "Use the attribute, get or set."
        )


def _with_objects(part: Node, objects: Mapping[str, Any]) -> Node:
    entries = dict(part._items())
    for key, value in objects.items():
        if key in entries:
            raise KeyError(f"Both tensordict and non_tensordict hold {key!r}.")
        entries[key] = as_object(part, value)
    return part._holding(entries)
