"""The private members of modules, and the private settings of `tensordict.nn.utils`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .._core.keys import Key
from ..nn._base import TensorDictModuleBase
from ..nn._ensemble import EnsembleModule
from ..nn._module import TensorDictModule
from ..nn._sequential import TensorDictSequential, keys_of_chain
from ..nn.distributions import _entries, composite
from .attach import member_of


@member_of(TensorDictModule)
def _write_to_tensordict(
    self: TensorDictModule, tensordict: Any, tensors: Sequence[Any], tensordict_out: Any = None
) -> Any:
    """Store one tensor under each out key, as a call of the module does."""
    return self._store(tensordict, tensors, tensordict_out)


@member_of(TensorDictSequential)
def _compute_in_and_out_keys(
    self: TensorDictSequential, modules: Iterable[Any]
) -> tuple[list[Key], list[Key]]:
    """Return the in keys and the out keys of a sequence of these modules."""
    return keys_of_chain(modules)


def _show_out_keys(self: TensorDictModuleBase, keys: list[Key]) -> None:
    if keys == self._out_keys:
        self._kept_out_keys = None
    else:
        self._all_out_keys, self._kept_out_keys = self._out_keys, keys


@member_of(TensorDictModuleBase, lambda get: property(get, _show_out_keys))
def _out_keys_apparent(self: TensorDictModuleBase) -> list[Key]:
    """The out keys that are selected."""
    return self._out_keys if self._kept_out_keys is None else self._kept_out_keys


@member_of(EnsembleModule)
def _func_module_call(self: EnsembleModule, input: Any, params: Any) -> Any:
    """Run one copy. Upstream's pickles name this method."""
    return self._run_one(input, params)


vars(composite)["_add_suffix"] = _entries.suffixed
