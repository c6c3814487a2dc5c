"""Laws: hypothesis properties that see the same inputs on every run."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase, strategies

from .doctests import execute
from .outcome import Stop

EXAMPLES = 20


def run_law(code: str, namespace: dict[str, Any]) -> None:
    """Run `code`, and then each function that it marks with `@law(name=strategy, ...)`."""
    properties = []

    def law(examples: int = EXAMPLES, **inputs: Any) -> Callable[[Callable[..., None]], None]:
        settings = hypothesis.settings(
            max_examples=examples,
            deadline=None,
            database=None,
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            phases=[Phase.generate, Phase.shrink],
        )
        return lambda function: properties.append(
            hypothesis.seed(0)(settings(hypothesis.given(**inputs)(function)))
        )

    namespace["law"] = law
    execute(code, namespace)
    if not properties:
        raise Stop("error", "The law marks no function with @law.")
    for check in properties:
        check()


def law_names() -> dict[str, Any]:
    """What a law, and its set-up, has beyond the prelude."""
    return {"st": strategies, "assume": hypothesis.assume, "note": hypothesis.note}
