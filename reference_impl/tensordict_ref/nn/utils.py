"""Settings and small helpers for modules."""

from ._skip import set_skip_existing, skip_existing

__all__ = ["set_skip_existing", "skip_existing"]
