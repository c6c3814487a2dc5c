"""The plug-in for the reference implementation."""

from __future__ import annotations

from importlib.util import find_spec
from pathlib import Path

from ..model.errors import CannotRun
from .plugin import Backend


class Reference(Backend):
    def search_path(self) -> list[Path]:
        """The folder through which the reference stands in for `tensordict` in any program."""
        found = find_spec("tensordict_ref")  # Importing it would bring torch into the runner.
        if found is None or found.origin is None:
            raise CannotRun("the package tensordict_ref is not installed")
        return [Path(found.origin).parent / "_dropin" / "site"]
