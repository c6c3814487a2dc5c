"""What a worker does for a backend that offers part of the API, or is not built on torch."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...backends import ArrayBackend, Backend, scope
from .boundary import Boundary


def adapt(backend: Backend) -> None:
    """Call this once, after the plug-in's `setup`. It does nothing to a full backend."""
    if isinstance(backend, ArrayBackend):
        Boundary(backend).install()
    spare_options(backend, lambda need: None)


def spare_options(backend: Backend, on_spared: Callable[[str], None]) -> None:
    """Have `make` leave out the dimension names and the CPU device of a backend that has none."""
    build, has_names = backend.build, scope.has_names(backend)
    if not scope.is_adapted(backend):
        return

    def build_without(kind: str, data: Any, batch_size: list[int], **options: Any) -> Any:
        if not has_names and options.pop("names", None):
            on_spared(scope.NAMES)
        is_default = str(options.get("device")) in ("cpu", "None")
        if is_default and "devices" in scope.lacked(backend, kind) and options.pop("device", None):
            on_spared("devices")
        return build(kind, data, batch_size, **options)

    vars(backend)["build"] = build_without
