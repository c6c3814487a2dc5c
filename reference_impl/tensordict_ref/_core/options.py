"""The global options that decide how things are stacked. Each one's other mode is deprecated."""

from __future__ import annotations

import os
import warnings
from contextlib import ContextDecorator
from typing import ClassVar, Self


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
        text = os.environ.get(variable, "").lower()
        if text and text not in _WORDS:
            raise ValueError(f"{variable} is {text!r}, and must be one of {', '.join(_WORDS)}.")
        cls._current = _WORDS.get(text)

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


_WORDS = dict.fromkeys(["1", "true", "t", "yes", "y", "on"], True)
_WORDS |= dict.fromkeys(["0", "false", "f", "no", "n", "off"], False)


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
