"""The deprecated mode `set_lazy_legacy(True)`, in which five operations give a live view."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

import torch

from ..._core import builtin
from ..._core.options import set_lazy_legacy

F = TypeVar("F", bound=Callable[..., Any])


def live_in_legacy_mode(eager: F) -> F:
    """In that mode, have the method return a view that also shows later changes of the keys."""

    @functools.wraps(eager)
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        result = eager(self, *args, **kwargs)
        if not set_lazy_legacy._current or result is self or not self._stable_leaves:
            return result
        if self._is_non_tensor or any(isinstance(arg, torch.dtype) for arg in args):
            return result
        size = self._batch_size
        at = torch.arange(size.numel(), device="cpu").view(size)
        positions = builtin.TensorDict._new({"at": at}, size, self._names, None)
        moved = eager(positions, *args, **kwargs)
        return self._wrap(builtin.LegacyView._of(self._unwrapped(), moved))

    return cast(F, method)
