"""The options that shape the repr."""

from __future__ import annotations

from typing import Any, Self

from torch.utils._contextlib import _DecoratorContextManager

from ..._core.options import PRINT_OPTIONS

_BOTH_FORMS = {"show_batch_size", "show_device", "show_dtype", "sort_keys", "compact", "html"}
_VERBOSE = (
    "show_device",
    "show_is_shared",
    "show_field_device",
    "show_dtype",
    "show_field_is_shared",
)


def get_printoptions() -> dict[str, Any]:
    """Return the current print options."""
    return dict(PRINT_OPTIONS)


class set_printoptions(_DecoratorContextManager):
    """Choose what the repr of a tensordict shows, for a block, a function or the program."""

    def __init__(self, *, verbose: bool = True, **kwargs: Any) -> None:
        if unknown := kwargs.keys() - PRINT_OPTIONS.keys():
            raise TypeError(
                f"Unknown print options {sorted(unknown)}. They are {list(PRINT_OPTIONS)}."
            )
        self._changes = {} if verbose else dict.fromkeys(_VERBOSE, False)
        if kwargs.keys() - _BOTH_FORMS:
            self._changes["compact"] = False
        self._changes |= kwargs
        self._saved: list[dict[str, Any]] = []

    def clone(self) -> Self:
        """Return a new manager that makes the same changes."""
        twin = type(self)()
        twin._changes = self._changes
        return twin

    def set(self) -> None:
        """Apply the options until they are changed again."""
        PRINT_OPTIONS.update(self._changes)

    def __enter__(self) -> None:
        self._saved.append(get_printoptions())
        self.set()

    def __exit__(self, exc_type: Any, exc_value: Any, traceback: Any) -> None:
        PRINT_OPTIONS.update(self._saved.pop())


def in_order(texts: list[str]) -> list[int]:
    """The positions of these entries' texts, in the order in which they are printed."""
    rule, positions = PRINT_OPTIONS["sort_keys"], range(len(texts))
    if callable(rule):
        return sorted(positions, key=lambda position: rule(texts[position]))
    return sorted(positions, key=texts.__getitem__) if rule == "alphabetical" else list(positions)
