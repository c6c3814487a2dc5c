"""Settings and small helpers for modules."""

from .._downstream.modules import _set_dispatch_td_nn_modules, _set_skip_existing_None  # noqa: F401
from ._skip import set_skip_existing, skip_existing

__all__ = ["set_skip_existing", "skip_existing"]
