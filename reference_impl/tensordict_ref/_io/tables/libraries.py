"""The optional libraries, which are imported when they are first needed."""

from __future__ import annotations

from importlib import import_module
from typing import Any

_EXTRAS = {
    "fastparquet": "tabular",
    "pandas": "tabular",
    "pyarrow": "tabular",
    "safetensors": "safetensors",
    "streaming": "mds",
}


def require(module: str) -> Any:
    """The module, or an error that says how to get it."""
    top = module.partition(".")[0]
    try:
        import_module(top)
        return import_module(module)
    except ImportError as error:
        package = "mosaicml-streaming" if top == "streaming" else top
        raise ImportError(
            f"This needs {package}, which cannot be imported ({error}). Install it, or the "
            f"{_EXTRAS[top]!r} extra of tensordict-spec.",
            name=top,
        ) from error


def optional(module: str) -> Any:
    """The module, or None."""
    try:
        return require(module)
    except ImportError:
        return None


def release(library: Any) -> tuple[int, ...]:
    """The major and minor version."""
    return tuple(map(int, library.__version__.split(".")[:2]))
