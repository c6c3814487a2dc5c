"""The private members of modules, and the private settings of `tensordict.nn.utils`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from .._core.keys import Key
from ..nn._module import TensorDictModule
from ..nn._sequential import TensorDictSequential, keys_of_chain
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
