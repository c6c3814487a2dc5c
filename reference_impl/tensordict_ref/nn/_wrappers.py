"""Modules around another module, or around a function of a whole tensordict."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .._base import TensorDictBase
from .._core.keys import Key
from ._base import TensorDictModuleBase
from ._keys import assigned_keys


class TensorDictModuleWrapper(TensorDictModuleBase):
    """A module that acts as another one, but for what a subclass overrides."""

    def __init__(self, td_module: TensorDictModuleBase) -> None:
        super().__init__()
        self.td_module = td_module

    @property
    def out_keys(self) -> list[Key]:
        """The wrapped module's `out_keys`, or those that the wrapper has selected."""
        return self.td_module.out_keys if self._kept_out_keys is None else self._kept_out_keys

    @out_keys.setter
    def out_keys(self, keys: list[Key]) -> None:
        self.td_module.out_keys = keys
        self._kept_out_keys = None

    @property
    def out_keys_source(self) -> list[Key]:
        """The keys of all the outputs of the wrapped module."""
        return getattr(self.td_module, "out_keys_source", self.td_module.out_keys)

    def forward(self, *args: Any, **kwargs: Any) -> Any:
        """Call the wrapped module."""
        output = self.td_module(*args, **kwargs)
        if self._kept_out_keys is None or not isinstance(output, tuple):
            return output
        # A call with tensors: there is no tensordict from which to drop the others.
        keys = [key for key in self.td_module.out_keys if key != "_"]
        kept = tuple(output[keys.index(key)] for key in self._kept_out_keys)
        return kept[0] if len(kept) == 1 else kept

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name.startswith("__") or name == "td_module":
                raise
        return getattr(self.td_module, name)


class WrapModule(TensorDictModuleBase):
    """A module that calls a function of a whole tensordict."""

    in_keys: list[Key] = []  # noqa: RUF012
    out_keys: list[Key] = []  # noqa: RUF012

    def __init__(
        self,
        func: Callable[[Any], Any],
        *,
        inplace: bool = False,
        in_keys: list[Key] | None = None,
        out_keys: list[Key] | None = None,
    ) -> None:
        super().__init__()
        if not callable(func):
            raise TypeError(f"Expected a module or a function of a tensordict, got {func!r}.")
        self.func = func
        self.inplace = inplace
        self.in_keys = assigned_keys(in_keys or [], "in_keys")
        self.out_keys = assigned_keys(out_keys or [], "out_keys")

    def forward(self, data: Any) -> TensorDictBase:
        """Call the function."""
        result = self.func(data)
        if not self.inplace:
            return result
        return data if result is None or result is data else data.update(result)
