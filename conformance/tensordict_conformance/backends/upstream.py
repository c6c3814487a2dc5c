"""The plug-in for upstream TensorDict, as installed in this environment."""

from __future__ import annotations

from pathlib import Path

from .plugin import Backend

DEVIATIONS = Path(__file__).parent.parent / "deviations"


class Upstream(Backend):
    def deviations(self, version: str) -> Path | None:
        return next(
            (
                p
                for p in DEVIATIONS.iterdir()
                if p.name.removesuffix(".yaml") == f"tensordict-{version}"
            ),
            None,
        )
