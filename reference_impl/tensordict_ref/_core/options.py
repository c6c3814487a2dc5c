"""The state of every global option."""

from __future__ import annotations

import os
import threading
import warnings
from contextlib import ContextDecorator
from typing import Any, ClassVar, Generic, Self, TypeVar

_WORDS = dict.fromkeys(["1", "true", "t", "yes", "y", "on"], True)
_WORDS |= dict.fromkeys(["0", "false", "f", "no", "n", "off"], False)


def _from_environment(variable: str) -> bool | None:
    text = os.environ.get(variable, "").lower()
    if text and text not in _WORDS:
        raise ValueError(f"{variable} is {text!r}, and must be one of {', '.join(_WORDS)}.")
    return _WORDS.get(text)


# Without them every call takes its general path, which must give the same result.
FAST_PATHS = _from_environment("TENSORDICT_REF_FAST_PATHS") is not False
# Whether `get` gives None for a missing key, or raises.
get_defaults_to_none = _WORDS.get(os.environ.get("TD_GET_DEFAULTS_TO_NONE", "").lower(), True)


def deprecated(what: str, advice: str = "") -> None:
    """Warn on behalf of the caller's caller."""
    message = f"{what} is deprecated and will be removed in 0.17. {advice}"
    warnings.warn(message.strip(), DeprecationWarning, stacklevel=3)


class Switch(ContextDecorator):
    """Sets an option for a `with` block, for the calls of a function, or for good."""

    _default: ClassVar[bool]
    _variable: ClassVar[str]
    _current: ClassVar[bool | None]

    def __init_subclass__(cls, variable: str | None = None, default: bool = False) -> None:
        if variable is None:
            return
        cls._default, cls._variable = default, variable
        cls._current = _from_environment(variable)

    def __init__(self, mode: bool) -> None:
        if mode is not None and bool(mode) != self._default:
            deprecated(f"{type(self).__name__}({bool(mode)})")
        self.mode = mode
        self._before: list[bool | None] = []

    @classmethod
    def _read(cls, allow_none: bool) -> bool | None:
        return cls._default if cls._current is None and not allow_none else cls._current

    @classmethod
    def _assign(cls, mode: bool | None) -> None:
        before = cls._read(allow_none=False)
        cls._current = None if mode is None else bool(mode)
        if (after := cls._read(allow_none=False)) != before:
            os.environ[cls._variable] = str(after)  # For the child processes that start from now.

    def clone(self) -> Self:
        """Return another switch with the same mode."""
        with warnings.catch_warnings(action="ignore"):
            return type(self)(self.mode)

    def set(self) -> None:
        """Apply the mode until something else changes it."""
        self._assign(self.mode)

    def __enter__(self) -> None:
        self._before.append(self._current)
        self.set()

    def __exit__(self, *error: object) -> None:
        self._assign(self._before.pop())


class set_lazy_legacy(Switch, variable="LAZY_LEGACY_OP"):
    """Choose whether `torch.stack` and some shape operations give lazy results."""


class set_capture_non_tensor_stack(Switch, variable="CAPTURE_NONTENSOR_STACK"):
    """Choose whether stacking equal non-tensor data gives one value."""


class set_list_to_stack(Switch, variable="LIST_TO_STACK", default=True):
    """Choose whether a list is stored with one item for each batch element."""


def lazy_legacy(allow_none: bool = False) -> bool | None:
    """Tell whether `torch.stack` and some shape operations give lazy results."""
    return set_lazy_legacy._read(allow_none)


def capture_non_tensor_stack(allow_none: bool = False) -> bool | None:
    """Tell whether stacking equal non-tensor data gives one value."""
    return set_capture_non_tensor_stack._read(allow_none)


def list_to_stack(allow_none: bool = False) -> bool | None:
    """Tell whether a list is stored with one item for each batch element."""
    return set_list_to_stack._read(allow_none)


T = TypeVar("T")


class Mode(Generic[T]):
    def __init__(self, value: T) -> None:
        self._shared = value
        # By thread id. It is nearly always empty, and then a compiled module can read the mode.
        self._by_thread: dict[int, T] = {}

    def get(self) -> T:
        if self._by_thread:
            return self._by_thread.get(threading.get_ident(), self._shared)
        return self._shared

    def set(self, value: T, thread_local: bool = False) -> tuple[Any, ...]:
        """Change the mode, and return what `restore` needs to undo that."""
        if thread_local or self._by_thread:
            thread = threading.get_ident()
            nested = thread in self._by_thread
            if thread_local or nested:
                token = (self.get(), thread, nested)
                self._by_thread[thread] = value
                return token
        before, self._shared = self._shared, value
        return (before, None, False)

    def restore(self, token: tuple[Any, ...]) -> None:
        before, thread, nested = token
        if thread is None:
            self._shared = before
        elif nested:
            self._by_thread[thread] = before
        else:
            del self._by_thread[thread]


PRINT_OPTIONS: dict[str, Any] = {
    "show_batch_size": True,
    "show_device": True,
    "show_is_shared": True,
    "show_shape": True,
    "show_field_device": True,
    "show_dtype": True,
    "show_field_is_shared": True,
    "show_grad": False,
    "show_is_contiguous": False,
    "show_is_view": False,
    "show_storage_size": False,
    "plain": False,
    "sort_keys": "alphabetical",
    "compact": True,
    "html": True,
}
