"""Standing in for `tensordict`."""

from __future__ import annotations

import os
import sys

from .finder import OWN, PUBLIC, take_over

__all__ = ["install"]

# Holds a tiny `tensordict` package, for child processes, and its metadata.
SITE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "site")


def install() -> None:
    """Make `import tensordict` mean the reference, in this process and those that it starts."""
    loaded = sys.modules.get(PUBLIC)
    if loaded is not None and loaded is not sys.modules[OWN]:
        raise RuntimeError(
            f"another tensordict is already imported, from {getattr(loaded, '__file__', '?')}. "
            "Call tensordict_ref.install() before anything imports tensordict, "
            "or start the program with `python -m tensordict_ref`."
        )
    # Programs take `sys.path[0]` for their own folder, so it stays first unless it is a rival.
    rest = [entry for entry in sys.path if entry != SITE]
    keep = 1 if rest and not os.path.exists(os.path.join(rest[0], PUBLIC)) else 0
    sys.path[:] = [*rest[:keep], SITE, *rest[keep:]]
    inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    entries = [SITE, *(entry for entry in inherited if entry and entry != SITE)]
    os.environ["PYTHONPATH"] = os.pathsep.join(entries)
    take_over()
