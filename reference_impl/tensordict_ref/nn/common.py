"""Modules that read and write tensordicts."""

from ._base import TensorDictModuleBase
from ._dispatch import dispatch
from ._module import TensorDictModule, as_tensordict_module
from ._wrappers import TensorDictModuleWrapper, WrapModule

__all__ = [
    "TensorDictModuleBase",
    "dispatch",
    "TensorDictModule",
    "as_tensordict_module",
    "TensorDictModuleWrapper",
    "WrapModule",
]
