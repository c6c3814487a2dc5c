"""Where upstream's pickles look for the function that rebuilds a tensordict."""

from ._io.pickles.upstream import _make_td

__all__ = ["_make_td"]
