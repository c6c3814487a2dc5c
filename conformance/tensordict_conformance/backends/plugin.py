"""The plug-in interface. The defaults suit any package that follows the TensorDict API."""

from __future__ import annotations

import importlib
from collections.abc import Collection, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tensordict_spec import Case


class Backend:
    """Tells the runner how to load an implementation, and how to build and read its containers.

    Register a subclass under the entry-point group `tensordict_spec.backends`. Its module must
    import without torch or the implementation: the runner's own process loads it too.
    """

    package: str = "tensordict"
    """The importable package that answers `import tensordict` in a worker."""

    edition: str | None = None
    """The edition of the spec that the backend follows, or None to go by its version."""

    kinds: Collection[str] | None = None
    """The kinds that `build` makes, or None for all. Cases on others are unsupported."""

    lacks: Mapping[str, Collection[str]] = {}
    """For each kind, the traits that the spec gives it and this backend does not have."""

    offers: Collection[str] | None = None
    """Globs over the only API names or case ids that the backend offers, or None for all.

    A case that uses any other name is unsupported too.
    """

    unsupported: Mapping[str, str] = {}
    """Globs over API names, keywords such as `stack(out=)` or case ids, each with a reason."""

    # In the runner.

    def search_path(self) -> list[Path]:
        """Folders to put first on the workers' import path."""
        return []

    def deviations(self, version: str) -> Path | None:
        """The file of known deviations for the version that the workers loaded."""
        return None

    def declines(self, case: Case, version: str) -> str | None:
        """Why the case is unsupported, or None to run it. The default goes by the attributes."""
        # Every pytest run imports this module, and few need the spec.
        from tensordict_spec.case import matches

        names = (case.entry, case.id, case.id.partition("[")[0])
        is_users = case.type == "doctest" and case.id == case.entry  # It belongs to no API name.
        offers = ["*"] if self.offers is None or is_users else self.offers
        if not any(matches(name, pattern) for name in names for pattern in offers):
            return "The backend does not offer this."
        for kind in [case.kind] if case.kind else case.builds:
            if self.kinds is not None and kind not in self.kinds:
                return f"The backend has no {kind} kind."
            for trait in case.traits:
                if trait in self.lacks.get(kind, ()):
                    return f"The backend's {kind} kind lacks {trait}."
        for pattern, reason in self.unsupported.items():
            if any(matches(name, pattern) for name in names):
                return reason
        return None

    # In each worker.

    def setup(self) -> None:
        """Called once, after the package is imported."""

    def teardown(self) -> None:
        """Called once, before the worker exits."""

    def build(self, kind: str, data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
        """A container of that kind. `options` holds `names` and `device` if a check gives them."""
        return _checks(f"kinds.{kind}").build(data, batch_size, **options)

    def children(self, value: Any) -> dict[str, Any] | None:
        """The top-level entries of a container, or None if `value` is a leaf."""
        return _checks("primitives").children(value)

    def leaf(self, value: Any) -> Any:
        """A leaf as a tensor or a plain object. Per-row objects come as nested lists."""
        return _checks("primitives").leaf(value)

    def batch_size(self, container: Any) -> list[int]:
        """The batch size of a container."""
        return _checks("primitives").batch_size(container)


@cache
def _checks(module: str) -> Any:
    """A module that imports the backend, and so loads only in a worker."""
    return importlib.import_module(f"tensordict_conformance.checks.{module}")
