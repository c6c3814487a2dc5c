"""Lets `torch.load` read tensordicts: our own with `weights_only=True`, and those of upstream."""

from __future__ import annotations

from typing import Any

import torch

from ..._core import builtin
from ..._core.dims import as_names
from ..._core.locks import lock
from ..._core.values import as_object
from ..._io.classes import UPSTREAM_MODULES


class _LockedSchema(tuple[Any, ...]):
    """A cache that upstream pickles with a locked tensordict, and that is dropped here."""


def _make_td(cls: Any, state: dict[str, Any]) -> Any:
    """The function that upstream's pickles call."""
    if not isinstance(cls, type) or not issubclass(cls, builtin.TensorCollection):
        raise TypeError(f"The pickle asks for a tensordict of the class {cls!r}.")
    node = cls.__new__(cls)
    node.__setstate__(state)
    return node


def is_upstream_state(state: dict[str, Any]) -> bool:
    return "_td_dim_names" in state or "_is_locked" in state or "non_tensordict" in state


def take_upstream_state(node: Any, state: dict[str, Any]) -> None:
    """Fill a blank node from the state that upstream pickles for its class."""
    if "tensordicts" in state:
        node._hold(list(state["tensordicts"]), state["stack_dim"], state.get("_td_dim_name"), None)
    elif "non_tensordict" not in state:
        names = as_names(state.get("_td_dim_names"))
        made = builtin.TensorDict._new(
            dict(state["_tensordict"]), state["_batch_size"], names, None
        )
        vars(node).update(vars(made), _device=state["_device"])
    elif node._is_non_tensor:
        inner, value = state["tensordict"], state["non_tensordict"]["data"]
        vars(node).update(vars(node._new(value, inner._batch_size, inner._names, inner._device)))
    else:
        vars(node)["_tensordict"] = inner = state["tensordict"]
        for key, value in state["non_tensordict"].items():
            if value is not None:
                inner._put(key, as_object(inner, value))
    if state.get("_is_locked"):
        lock(node)


def allow_own_names() -> None:
    torch.serialization.add_safe_globals([getattr(builtin, name) for name in UPSTREAM_MODULES])


def allow_upstream_names() -> None:
    """Only for when we stand in for upstream, whose own classes these names would displace."""
    names = {
        f"{module}.{name}": getattr(builtin, name) for name, module in UPSTREAM_MODULES.items()
    }
    names["tensordict._reductions._make_td"] = _make_td
    names["tensordict.utils._LockedSchema"] = _LockedSchema
    torch.serialization.add_safe_globals([(value, name) for name, value in names.items()])
