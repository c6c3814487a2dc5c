"""The plug-in for upstream TensorDict, as installed in this environment."""

from __future__ import annotations

import sys
from pathlib import Path

from .plugin import Backend

DEVIATIONS = Path(__file__).parent.parent / "deviations"


class Upstream(Backend):
    def deviations(self, version: str) -> Path | None:
        folder = DEVIATIONS / f"tensordict-{version}"
        return folder if folder.is_dir() else None

    def setup(self) -> None:
        loaded = sys.modules["tensordict"].__name__
        if loaded != "tensordict":
            raise ImportError(f"{loaded} stands in for tensordict in this environment")
