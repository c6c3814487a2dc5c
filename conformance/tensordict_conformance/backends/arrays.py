"""The plug-in interface for a backend whose leaves are not torch tensors."""

from __future__ import annotations

import importlib
from typing import Any

from .plugin import Backend

# No conversion carries these across.
TORCH_ONLY = frozenset(
    {"tracks-gradients", "compiles", "maps-with-vmap", "devices", "torch-tensors"}
)


class ArrayBackend(Backend):
    """A backend built on another array library. It lacks the traits of `TORCH_ONLY`.

    The checks are written with torch. The worker converts each tensor that they pass to the
    backend, and each array that comes back. `build`, `children` and `leaf` see arrays only.
    """

    kinds = ("dense",)

    def is_array(self, value: Any) -> bool:
        """Whether `value` is one of the library's arrays."""
        raise NotImplementedError("define it in the plug-in")

    def from_torch(self, tensor: Any) -> Any:
        """An array with the tensor's shape, dtype and values, and if possible its memory."""
        raise NotImplementedError("define it in the plug-in")

    def to_torch(self, array: Any) -> Any:
        """The opposite. The default shares the array's memory, through DLPack."""
        if any(step < 0 for step in getattr(array, "strides", ())):  # torch would abort.
            raise ValueError("torch has no view that runs backwards: have the backend copy it")
        return importlib.import_module("torch").from_dlpack(array)
