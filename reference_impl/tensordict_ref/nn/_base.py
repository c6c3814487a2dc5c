"""The base of modules that read and write tensordicts."""

from __future__ import annotations

import contextlib
import textwrap
import warnings
from typing import Any, Self

from torch import Tensor, nn

from .._base import TensorDictBase
from .._core.errors import ValueRuntimeError
from .._core.keys import Key, as_path
from .._core.node import Node
from .._io.pickles import modules as pickled
from ._keys import assigned_keys


class _DeclaredKeys:
    """A list of keys in a class body. Each instance gets its own copy when it first reads it."""

    def __init__(self, name: str, keys: list[Key]) -> None:
        self.name, self.keys = name, keys

    def __get__(self, module: Any, owner: type | None = None) -> list[Key]:
        return self.keys if module is None else vars(module).setdefault(self.name, list(self.keys))


class TensorDictModuleBase(nn.Module):
    """The base of modules that read `in_keys` from a tensordict and write `out_keys`."""

    _in_keys: list[Key]
    _out_keys: list[Key]
    # While `select_out_keys` is in force: the selection, and what `out_keys` was before it.
    _kept_out_keys: list[Key] | None = None
    _all_out_keys: list[Key]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        for name in ("in_keys", "out_keys"):
            if isinstance(keys := vars(cls).get(name), list):
                setattr(cls, name, _DeclaredKeys(name, keys))

    def __getstate__(self) -> dict[str, Any]:
        return pickled.with_functions_by_value(super().__getstate__())

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(pickled.module_state(state, _drop_unselected))

    @property
    def in_keys(self) -> list[Key]:
        """The keys that the module reads."""
        return self._in_keys

    @in_keys.setter
    def in_keys(self, keys: list[Key]) -> None:
        self._in_keys = assigned_keys(keys, "in_keys")

    @property
    def out_keys(self) -> list[Key]:
        """The keys that a call leaves in its output."""
        return self._out_keys if self._kept_out_keys is None else self._kept_out_keys

    @out_keys.setter
    def out_keys(self, keys: list[Key]) -> None:
        self._out_keys = assigned_keys(keys, "out_keys")
        self._kept_out_keys = None

    @property
    def out_keys_source(self) -> list[Key]:
        """The keys of all the outputs, selected or not."""
        return self.out_keys if self._kept_out_keys is None else self._all_out_keys

    @staticmethod
    def is_tdmodule_compatible(module: Any) -> bool:
        """Tell whether an object has `in_keys` and `out_keys`."""
        return hasattr(module, "in_keys") and hasattr(module, "out_keys")

    def select_out_keys(self, *out_keys: Key) -> Self:
        """Keep only some of the outputs in the result of each call."""
        self._select(out_keys)
        if _drop_unselected not in self._forward_hooks.values():
            # A hook, because subclasses write their own `forward`.
            self.register_forward_hook(_drop_unselected)
        return self

    def _select(self, out_keys: tuple[Key, ...]) -> None:
        kept = assigned_keys(out_keys, "out_keys")
        unknown = [key for key in kept if key not in self.out_keys]
        if unknown:
            raise ValueRuntimeError(f"Cannot select {unknown}: the out_keys are {self.out_keys}.")
        if self._kept_out_keys is None:
            self._all_out_keys = list(self.out_keys)
        self._show(kept, kept)

    def reset_out_keys(self) -> Self:
        """Keep all the outputs again."""
        if self._kept_out_keys is not None:
            self._show(self._all_out_keys, None)
        return self

    def _show(self, out_keys: list[Key], kept: list[Key] | None) -> None:
        self._kept_out_keys = kept
        if self.out_keys != out_keys:  # The subclass holds them, perhaps in a read-only property.
            with contextlib.suppress(AttributeError):
                self.out_keys = out_keys
            self._kept_out_keys = kept

    def reset_parameters_recursive(
        self, parameters: TensorDictBase | None = None
    ) -> TensorDictBase | None:
        """Draw new values for the module's parameters, or for a set kept outside it."""
        if parameters is None:
            if not reset_tree(self):
                warnings.warn("No submodule has a reset_parameters method.", stacklevel=2)
            return None
        if parameters.batch_size:
            raise RuntimeError(
                f"Expected one set of parameters, got the batch size {list(parameters.batch_size)}."
            )
        return reset_values(self, parameters)

    def _reset_own(self) -> bool:
        """Reset what no `reset_parameters` method reaches, and tell whether there was any."""
        return False

    def _shown_parts(self) -> dict[str, Any]:
        return dict(self._modules)

    def __repr__(self) -> str:
        fields = self._shown_parts()
        fields |= {name: getattr(self, name, None) for name in ("in_keys", "out_keys")}
        body = ",\n".join(f"{name}={value!r}" for name, value in fields.items())
        return f"{type(self).__name__}(\n{textwrap.indent(body, '    ')})"


def _drop_unselected(module: TensorDictModuleBase, args: Any, output: Any) -> None:
    if module._kept_out_keys is None or not isinstance(output, Node):
        return
    result: Any = output
    wanted = [as_path(key) for key in (*module._kept_out_keys, *module.in_keys)]
    for key in module._all_out_keys:
        path = as_path(key)
        if any(path[: len(other)] == other[: len(path)] for other in wanted):
            continue
        # Nested tensordicts that held nothing else go too.
        while path and result._find(path) is not None:
            result.del_(path)
            path = path[:-1]
            if list(result._find(path)._keys()):
                break


def reset_tree(module: nn.Module) -> bool:
    """Reset children before their parent, whose own scheme then has the last word."""
    found = False
    for child in module.children():
        found |= reset_tree(child)
    if isinstance(module, TensorDictModuleBase):
        found = module._reset_own() or found
    # Looked up on the class, because wrappers pass unknown attributes on to their child.
    if hasattr(type(module), "reset_parameters") or "reset_parameters" in vars(module):
        module.reset_parameters()  # type: ignore[operator]
        found = True
    return found


def reset_values(module: nn.Module, parameters: TensorDictBase) -> TensorDictBase:
    """Reset one set of parameters in place, and return tensors that share its storage."""
    values = parameters._map(Tensor.detach)
    with values.to_module(module):
        reset_tree(module)
    # Leaving the block has stored in `values` whatever was assigned and not written in place.
    return values._map(
        lambda leaf: leaf.detach().requires_grad_(leaf.is_floating_point() or leaf.is_complex())
    )
