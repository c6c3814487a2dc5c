"""The two ways to declare a tensorclass."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import field
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform, overload

from .definition import check_exclusive, define, rebased
from .record import Record
from .schema import Options

T = TypeVar("T")
_FLAGS = tuple(name for name in Options._fields if name != "cast_filter")

if TYPE_CHECKING:

    @dataclass_transform(field_specifiers=(field,))
    class _Declaring(type): ...

    class _Keywords(metaclass=_Declaring):
        """Tells type checkers that subclasses are dataclasses, with these further keywords."""

        batch_size: Any = field(default=None, kw_only=True)
        device: Any = field(default=None, kw_only=True)
        names: Any = field(default=None, kw_only=True)
        lock: Any = field(default=False, kw_only=True)

else:
    _Declaring = type

    class _Keywords:
        pass


def bracket_flags(flags: Any) -> tuple[str, ...] | None:
    """The strings in `Class[...]`, or None if it holds type arguments."""
    flags = flags if isinstance(flags, tuple) else (flags,)
    return flags if all(isinstance(flag, str) for flag in flags) else None


@functools.cache
def with_flags(cls: type, flags: tuple[str, ...]) -> type:
    """The base class that `cls[flags]` stands for."""
    name = f"{cls.__name__}[{', '.join(map(repr, flags))}]"
    body = {"__module__": cls.__module__, "_is_bracket": True}
    return type(cls)(name, (cls,), body, **dict.fromkeys(flags, True))


# Naming the metaclass again lets a type checker accept frozen subclasses.
class TensorClass(Record, _Keywords, metaclass=_Declaring):
    """The base of dataclasses whose instances have a batch size and the methods of a tensordict."""

    _options: ClassVar[Options] = Options()

    if not TYPE_CHECKING:

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            # Reached through `super()` from a class that has its own `__init__`.
            if self._tensordict is None:
                raise TypeError("TensorClass has no fields. Derive a class from it.")

    def __init_subclass__(cls, *, kw_only: bool = False, **keywords: Any) -> None:
        given = {name: keywords.pop(name) for name in Options._fields if name in keywords}
        super().__init_subclass__(**keywords)
        cls._options = cls._options._replace(**given)
        check_exclusive(cls._options)
        # A base without fields stays no dataclass, so that a frozen class may derive from it.
        if "_is_bracket" not in vars(cls) or hasattr(cls, "_schema"):
            define(cls, cls._options, kw_only)

    def __class_getitem__(cls, item: Any) -> Any:
        flags = bracket_flags(item)
        if flags is not None and set(flags) <= set(_FLAGS):
            return with_flags(cls, flags)
        if hasattr(super(), "__class_getitem__"):
            return super().__class_getitem__(item)  # type: ignore[misc]
        raise TypeError(f"{cls.__name__}[...] takes the flags {_FLAGS}, and got {item!r}.")


@overload
def tensorclass(cls: type[T], /) -> type[T]: ...
@overload
def tensorclass(
    *,
    autocast: bool = False,
    frozen: bool = False,
    nocast: bool = False,
    shadow: bool = False,
    tensor_only: bool = False,
    skip_post_init_on_rebuild: bool = False,
    cast_filter: Callable[..., bool] | None = None,
    kw_only: bool = False,
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(field_specifiers=(field,))
def tensorclass(
    cls: Any = None,
    /,
    *,
    autocast: bool = False,
    frozen: bool = False,
    nocast: bool = False,
    shadow: bool = False,
    tensor_only: bool = False,
    skip_post_init_on_rebuild: bool = False,
    cast_filter: Callable[..., bool] | None = None,
    kw_only: bool = False,
) -> Any:
    """Turn a class with annotated fields into a tensorclass."""

    def decorate(cls: Any) -> Any:
        base = cls._schema.options if hasattr(cls, "_schema") else Options()
        options = Options(
            autocast,
            nocast,
            tensor_only,
            frozen or base.frozen,
            shadow or base.shadow,
            skip_post_init_on_rebuild or base.skip_post_init_on_rebuild,
            cast_filter or base.cast_filter,
        )
        check_exclusive(options)
        cls = cls if issubclass(cls, Record) else rebased(cls)
        cls._options = options
        define(cls, options, kw_only)
        return cls

    return decorate if cls is None else decorate(cls)
