"""A module path that dependents import. It has no public names."""

import contextlib
from collections.abc import Iterator

from torch.utils import _pytree

from .._base import TensorDictBase

__all__: list[str] = []


@contextlib.contextmanager
def _exclude_td_from_pytree() -> Iterator[None]:
    """Make torch's pytree functions take tensordicts for leaves, within a `with` block."""
    registry = _pytree.SUPPORTED_NODES
    ours = [cls for cls in registry if isinstance(cls, type) and issubclass(cls, TensorDictBase)]
    removed = {cls: registry.pop(cls) for cls in ours}
    try:
        yield
    finally:
        registry.update(removed)
