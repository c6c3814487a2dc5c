"""The plug-in for upstream TensorDict, as installed in this environment."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from .plugin import Backend

if TYPE_CHECKING:
    from tensordict_spec import Case

DEVIATIONS = Path(__file__).parent.parent / "deviations"
# For each newer kind, the last release series that was found not to have it.
_LAST_WITHOUT = {"typed": (0, 11), "store": (0, 11), "zarr": (0, 13)}


def release_deviations(version: str) -> Path | None:
    """The list that ships for a release. A build from a checkout adds its commit to the version."""
    return shipped().get("tensordict-" + re.sub(r"\+g?[0-9a-f]{7,}.*", "", version))


def shipped() -> dict[str, Path]:
    """The lists of known deviations that ship with the suite, by name."""
    return {folder.name: folder for folder in sorted(DEVIATIONS.iterdir()) if folder.is_dir()}


class Upstream(Backend):
    def deviations(self, version: str) -> Path | None:
        return release_deviations(version)

    def declines(self, case: Case, version: str) -> str | None:
        series = tuple(map(int, re.findall(r"\d+", version)[:2]))
        for kind in [case.kind] if case.kind else case.builds:
            if series and series <= _LAST_WITHOUT.get(kind, ()):
                return f"This release has no {kind} kind."
        return super().declines(case, version)

    def setup(self) -> None:
        loaded = sys.modules["tensordict"].__name__
        if loaded != "tensordict":
            raise ImportError(f"{loaded} stands in for tensordict in this environment")
