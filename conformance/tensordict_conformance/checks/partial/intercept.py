"""Catches the calls that a check makes into the backend, and not the backend's calls to itself.

Classes are changed in place, so containers keep their identity, their class and their signatures.
"""

from __future__ import annotations

import contextlib
import enum
import functools
import inspect
import re
import sys
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from types import FunctionType, ModuleType
from typing import Any

import torch

Function = Callable[..., Any]
_inside = ContextVar("inside", default=False)
_PUBLIC = re.compile(r"[a-zA-Z]\w*|__\w+__")
# Python calls these for its own ends, and what passes through them is the backend's own state.
_PLUMBING = re.compile(
    "__(new|del|hash|dir|sizeof|init_subclass|subclasshook|class_getitem|set_name|get|set|delete"
    "|reduce|reduce_ex|[gs]etstate|getnewargs|getnewargs_ex|array\\w*|dlpack\\w*)__"
)
_ATTRIBUTES = ("__getattribute__", "__setattr__")
_NOT_CONTAINERS = (BaseException, type, tuple, enum.Enum, ModuleType, torch.Tensor)


@contextlib.contextmanager
def inside(is_inside: bool = True) -> Iterator[None]:
    """Code in this block counts as the backend's own, or else as the check's."""
    token = _inside.set(is_inside)
    try:
        yield
    finally:
        _inside.reset(token)


class Interceptor:
    """A subclass says what happens at each call, and at each read of a module's name."""

    watches_attributes = False
    """Whether plain attributes of instances count too. That slows each read of one."""

    def __init__(self, *insiders: str) -> None:
        """Calls from the packages `insiders` are let through, like the backend's own."""
        self._package = sys.modules["tensordict"].__name__
        self._insiders = tuple(f"{name}." for name in (self._package, *insiders))

    def call(self, name: str, function: Function, args: Any, kwargs: dict[str, Any]) -> Any:
        """Make a check's call. `name` is like `get`, `tensordict.stack` or, if static, `.stack`."""
        raise NotImplementedError

    def read(self, path: str) -> None:
        """A check has read a name of one of the package's modules."""

    def is_own(self, module: str | None) -> bool:
        return f"{module}.".startswith((f"{self._package}.", "tensordict."))

    def install(self) -> None:
        modules = {module for name, module in list(sys.modules.items()) if self.is_own(name)}
        classes = {
            cls
            for module in modules
            for value in list(vars(module).values())
            if inspect.isclass(value) and not issubclass(value, _NOT_CONTAINERS)
            for cls in value.__mro__
            if self.is_own(cls.__module__)
        }
        for cls, members in {cls: self._members(cls) for cls in classes}.items():
            for name, member in members.items():
                with contextlib.suppress(TypeError):  # A class that is written in C.
                    type.__setattr__(cls, name, member)
        for module in modules:
            self._watch(module)

    def caught(self, name: str, function: Function) -> Function:
        @functools.wraps(function)
        def intercepted(*args: Any, **kwargs: Any) -> Any:
            is_outside = self._is_outside()
            token = _inside.set(True)
            try:
                if is_outside:
                    return self.call(name, function, args, kwargs)
                return function(*args, **kwargs)
            finally:
                _inside.reset(token)

        return intercepted

    def _is_outside(self) -> bool:
        """The caller's module tells what the flag cannot: a callback, a generator or a thread."""
        caller = sys._getframe(2).f_globals.get("__name__")
        return caller == "__main__" or not (
            _inside.get() or f"{caller}.".startswith(self._insiders)
        )

    def _members(self, cls: type) -> dict[str, Any]:
        """The replacements for what the class defines, or takes from a class such as `dict`."""
        members: dict[str, Any] = {}
        is_root = not any(self.is_own(base.__module__) for base in cls.__mro__[1:])
        for name in filter(_PUBLIC.fullmatch, dir(cls)):
            owner = next((base for base in cls.__mro__ if name in vars(base)), None)
            is_wanted = self.watches_attributes if name in _ATTRIBUTES else owner is not object
            if not owner or not is_wanted or _PLUMBING.fullmatch(name):
                continue
            member = vars(owner)[name]
            if owner is not cls and not is_root:
                continue
            if owner is not cls and (inspect.isfunction(member) or _is_builtin_method(member)):
                members[name] = self.caught(name, _inherited(cls, name, member))
            elif isinstance(member, FunctionType):
                members[name] = self.caught(name, member)
            elif isinstance(member, classmethod):
                members[name] = classmethod(self.caught(name, member.__func__))
            elif isinstance(member, staticmethod):
                members[name] = staticmethod(self.caught(f".{name}", member.__func__))
            elif type(member) is property:
                parts = (member.fget, member.fset, member.fdel)
                get, set, delete = (part and self.caught(name, part) for part in parts)
                members[name] = property(get, set, delete, member.__doc__)
        return members

    def _watch(self, module: ModuleType) -> None:
        """The module's globals stay as they are, for the backend's own use."""
        prefix = "tensordict" + module.__name__.removeprefix(self._package)
        caught, base = functools.cache(self.caught), type(module)

        def get(module: ModuleType, name: str) -> Any:
            value = base.__getattribute__(module, name)
            if name.startswith("__") or not self._is_outside():
                return value
            self.read(path := f"{prefix}.{name}")
            is_function = inspect.isroutine(value) or isinstance(value, functools.partial)
            return caught(path, value) if is_function else value

        module.__class__ = type(base.__name__, (base,), {"__getattribute__": get})


def _is_builtin_method(member: Any) -> bool:
    return isinstance(member, type(dict.get) | type(dict.__init__))


def _inherited(cls: type, name: str, member: Function) -> Function:
    """A method that changes nothing, whatever a subclass puts after `cls` among its bases."""

    @functools.wraps(member)
    def inherited(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        return getattr(super(cls, self), name)(*args, **kwargs)

    return inherited
