"""Laws: hypothesis properties that see the same inputs on every run."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import hypothesis
from hypothesis import assume, note
from hypothesis import strategies as st
from hypothesis.internal.conjecture import engine

__all__ = ["assume", "law", "note", "sequence_law", "st"]

_waiting: list[Callable[[], None]] = []


def law(examples: int = 20, **inputs: Any) -> Callable[[Callable[..., None]], None]:
    """Mark a function as a property of inputs that are drawn from these strategies."""
    settings = hypothesis.settings(
        max_examples=examples,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=["generate", "shrink"],  # type: ignore[list-item]
    )
    return lambda function: _waiting.append(
        hypothesis.seed(0)(settings(hypothesis.given(**inputs)(function)))
    )


def sequence_law(steps: int, seed: int) -> None:
    """The law over sequences of the spec's samples, for that many steps."""
    from .sequences.machine import check_law

    _waiting.append(lambda: check_law(steps, seed))


def run_laws() -> None:
    assert _waiting, "the law marks no function with @law"
    while _waiting:
        _waiting.pop(0)()


def law_names() -> dict[str, Any]:
    """What a law, and its set-up, has beyond the prelude."""
    _waiting.clear()
    # By default a failure is shrunk for up to five minutes, and would be reported as a time-out.
    engine.MAX_SHRINKING_SECONDS = 2
    return {name: globals()[name] for name in __all__}
