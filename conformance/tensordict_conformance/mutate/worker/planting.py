"""Puts a wrapper between checks and one entry of the backend, and takes it away again."""

from __future__ import annotations

import contextlib
import functools
import inspect
import sys
from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any

from ...checks.signature import locate

Handler = Callable[[Callable[..., Any], tuple[Any, ...], dict[str, Any], bool], Any]
# Calls pass through these on their way from a check: `module(td)` to `forward`, for one.
_GO_BETWEENS = ("torch.nn.modules.module", "copy", "contextlib")


@contextlib.contextmanager
def intercepted(paths: Sequence[str], is_class: bool, handler: Handler) -> Iterator[None]:
    """Have `handler(function, args, kwargs, bound)` answer the calls that checks make to a name."""
    places: dict[tuple[Any, str], Any] = {}
    for path in paths:
        with contextlib.suppress(ImportError, AttributeError):  # Its cases fail by themselves.
            places |= _places(path, is_class)
    wrappers: dict[int, Any] = {}
    try:
        for (owner, name), member in places.items():
            is_ours = inspect.isclass(owner) or not owner.__name__.startswith("torch")
            function = member if is_ours else _under_own_name(owner, name)
            wrapper = _wrapped(function, handler, inspect.isclass(owner))
            setattr(owner, name, wrappers.setdefault(id(member), wrapper))
        yield
    finally:
        for (owner, name), member in places.items():
            setattr(owner, name, member)


def _under_own_name(module: Any, name: str) -> Callable[..., Any]:
    """torch's Python functions look themselves up by name, to tell `__torch_function__`."""
    function = getattr(module, name)

    @functools.wraps(function)
    def restored(*args: Any, **kwargs: Any) -> Any:
        wrapper = getattr(module, name)
        setattr(module, name, function)
        try:
            return function(*args, **kwargs)
        finally:
            setattr(module, name, wrapper)

    return restored


def _places(path: str, is_class: bool) -> dict[tuple[Any, str], Any]:
    """The module, or each class that defines the member for the owner or one of its relatives."""
    owner, value = locate(path)
    name = path.rpartition(".")[2]
    if is_class:
        owner, name = value, "__init__"
    if not inspect.isclass(owner):
        return {(owner, name): value}
    package = owner.__module__.partition(".")[0]
    own = [cls for cls in owner.__mro__ if cls.__module__.partition(".")[0] == package]
    relatives = {base for cls in _descendants(own) for base in cls.__mro__}
    return {
        (cls, name): vars(cls)[name]
        for cls in relatives
        if name in vars(cls) and cls.__module__.partition(".")[0] == package
    }


def _descendants(classes: list[type]) -> set[type]:
    found = set(classes)
    waiting = list(classes)
    while waiting:
        new: set[type] = set(type.__subclasses__(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def _wrapped(member: Any, handler: Handler, bound: bool) -> Any:
    if type(member) is property and member.fget:
        return member.getter(_wrapped(member.fget, handler, True))
    if isinstance(member, classmethod | staticmethod):
        return type(member)(_wrapped(member.__func__, handler, isinstance(member, classmethod)))
    if not (inspect.isfunction(member) or (callable(member) and not bound)):
        return member

    @functools.wraps(member)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        if _is_check(sys._getframe(1)):
            return handler(member, args, kwargs, bound)
        return member(*args, **kwargs)

    return wrapper


def _is_check(frame: FrameType | None) -> bool:
    """The backend's calls to itself, and those of `make` and the readers, get no fault."""
    while frame and frame.f_globals.get("__name__") in _GO_BETWEENS:
        frame = frame.f_back
    return frame is not None and frame.f_code.co_filename.startswith("<check ")
