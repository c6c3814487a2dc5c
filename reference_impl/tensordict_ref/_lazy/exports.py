"""This topic's public names."""

from .building import dense_stack_tds, lazy_stack, maybe_dense_stack
from .options import lazy_legacy, set_lazy_legacy
from .stack import LazyStackedTensorDict

__all__ = [
    "LazyStackedTensorDict",
    "dense_stack_tds",
    "lazy_legacy",
    "lazy_stack",
    "maybe_dense_stack",
    "set_lazy_legacy",
]
