"""One module with many sets of parameters."""

from ._ensemble import EnsembleModule, functional_vmap

__all__ = ["EnsembleModule", "functional_vmap"]
