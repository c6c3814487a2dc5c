"""Skipping modules whose outputs are already there."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

import torch

from .._core.keys import Key, as_path
from .._core.options import Mode
from ._keys import key_list

F = TypeVar("F", bound=Callable[..., Any])
_MODE: Mode[bool | list[Key]] = Mode(False)


def skip_existing() -> bool | list[Key]:
    """Return which modules are skipped when their outputs exist."""
    return _MODE.get()


def is_skipped(
    module: Any, tensordict: Any, in_key_attr: str = "in_keys", out_key_attr: str = "out_keys"
) -> bool:
    """Whether the current mode spares `module` its run on `tensordict`."""
    mode = _MODE.get()
    if not mode:
        return False
    in_keys = getattr(module, in_key_attr)
    return all(
        (mode is True or key in mode)
        and key not in in_keys
        and tensordict._find(as_path(key)) is not None
        for key in getattr(module, out_key_attr)
    )


class set_skip_existing:
    """Skip modules whose outputs are already in their input."""

    def __init__(
        self,
        mode: bool | list[Key] | None = True,
        in_key_attr: str = "in_keys",
        out_key_attr: str = "out_keys",
        *,
        thread_local: bool = False,
    ) -> None:
        self.mode = mode if mode is None or isinstance(mode, bool) else key_list(mode, "mode")
        self.in_key_attr = in_key_attr
        self.out_key_attr = out_key_attr
        self.thread_local = thread_local
        self._tokens: list[tuple[Any, ...]] = []

    def clone(self) -> Self:
        """Return a new context manager with the same settings."""
        attributes = self.in_key_attr, self.out_key_attr
        return type(self)(self.mode, *attributes, thread_local=self.thread_local)

    def __enter__(self) -> None:
        if self.mode is None:
            raise RuntimeError("set_skip_existing(None) is a decorator. A block needs a mode.")
        if self.mode is not False and torch.compiler.is_compiling():
            raise RuntimeError("Enter set_skip_existing outside the compiled function.")
        self._tokens.append(_MODE.set(self.mode, self.thread_local))

    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> None:
        _MODE.restore(self._tokens.pop())

    def __call__(self, method: F) -> F:
        @functools.wraps(method)
        def skipping(module: Any, tensordict: Any, *args: Any, **kwargs: Any) -> Any:
            if is_skipped(module, tensordict, self.in_key_attr, self.out_key_attr):
                return tensordict
            return method(module, tensordict, *args, **kwargs)

        @functools.wraps(method)
        def in_block(*args: Any, **kwargs: Any) -> Any:
            with self.clone():
                return skipping(*args, **kwargs)

        return cast(F, skipping if self.mode is None else in_block)


def _set_skip_existing_None() -> set_skip_existing:
    """Return a decorator that makes a `forward` obey the current skipping mode."""
    return set_skip_existing(None)
