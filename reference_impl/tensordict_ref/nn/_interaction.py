"""The two settings of probabilistic modules: which value they take, and how they score it."""

from __future__ import annotations

import enum
import os
from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar, cast

from torch.utils._contextlib import context_decorator

from .._core.options import Mode

F = TypeVar("F", bound=Callable[..., Any])


class InteractionType(enum.StrEnum):
    """The ways to take one value from a distribution."""

    MODE = "mode"
    MEDIAN = "median"
    MEAN = "mean"
    RANDOM = "random"
    DETERMINISTIC = "deterministic"

    @classmethod
    def _missing_(cls, value: object) -> InteractionType | None:
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None

    @classmethod
    def from_str(cls, type_str: str) -> InteractionType:
        return cls(type_str)


_ON = ("1", "true", "t", "yes", "y", "on")
_TYPE: Mode[InteractionType | None] = Mode(None)
_AGGREGATE = Mode(os.environ.get("COMPOSITE_LP_AGGREGATE", "0").lower() in _ON)


def interaction_type() -> InteractionType | None:
    """Return the interaction type that is in force, if any."""
    return _TYPE.get()


def composite_lp_aggregate(nowarn: bool = False) -> bool:
    """Tell whether composite distributions sum their log-probabilities and entropies."""
    return _AGGREGATE.get()


class _Setting:
    """A `with` block, or a decorator, that gives a mode a value."""

    _mode: ClassVar[Mode[Any]]

    def __init__(self, value: Any, *, thread_local: bool) -> None:
        self._value = value
        self.thread_local = thread_local
        self._tokens: list[tuple[Any, ...]] = []

    def clone(self) -> Self:
        """Return a new context manager with the same settings."""
        return type(self)(self._value, thread_local=self.thread_local)

    def __enter__(self) -> None:
        self._tokens.append(self._mode.set(self._value, self.thread_local))

    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> None:
        self._mode.restore(self._tokens.pop())

    def __call__(self, func: F) -> F:
        # torch's helper also holds the block around each step of a generator function.
        return cast(F, context_decorator(self.clone, func))


class set_interaction_type(_Setting):
    """Choose how every probabilistic module takes its value, in a block or a function."""

    _mode = _TYPE

    def __init__(
        self,
        type: InteractionType | str | None = InteractionType.DETERMINISTIC,
        *,
        thread_local: bool = False,
    ) -> None:
        self.type = (
            type if type is None or isinstance(type, InteractionType) else InteractionType(type)
        )
        super().__init__(self.type, thread_local=thread_local)


class set_composite_lp_aggregate(_Setting):
    """Choose whether composite distributions sum their log-probabilities and entropies."""

    _mode = _AGGREGATE

    def __init__(self, mode: bool = True, *, thread_local: bool = False) -> None:
        self.mode = bool(mode)
        super().__init__(self.mode, thread_local=thread_local)

    def set(self) -> None:
        """Put the mode in force without a block."""
        self.__enter__()

    def unset(self) -> None:
        """Undo `set`."""
        if not self._tokens:
            raise RuntimeError("unset() undoes set(), which this object has not had.")
        self.__exit__(None, None, None)
