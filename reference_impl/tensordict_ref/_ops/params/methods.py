"""The `from_module` of the dense class."""

from __future__ import annotations

from typing import Any

from torch import nn

from .reading import from_module


class DenseFromModule:
    """`TensorDict.from_module`, whose defaults differ from those of the base class."""

    @classmethod
    def from_module(
        cls,
        module: nn.Module,
        as_module: bool = False,
        lock: bool = False,
        use_state_dict: bool = False,
        filter_empty: bool = True,
    ) -> Any:
        """Return the parameters and buffers of a module, as an unlocked tensordict."""
        return from_module(module, as_module, lock, use_state_dict, filter_empty)
