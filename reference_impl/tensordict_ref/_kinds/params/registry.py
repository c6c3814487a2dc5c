"""The `nn.Module` side of `TensorDictParams`.

The wrapped tensordict is the only record of the leaves. What torch asks of a module is answered
from it each time, so the two cannot disagree.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Self

import torch
from torch import Tensor, nn

from ..._core.node import Node
from ..._core.overlap import unshared
from ..._core.roles import Slot, named_slots, refilled
from ..._core.uninitialized import Uninitialized, is_lazy


class _Registry(dict[str, Tensor]):
    """A module's `_parameters` or `_buffers`. What is stored in it goes to the tensordict."""

    def __init__(self, root: Node, parameters: bool) -> None:
        self._root = root
        self._slots = named_slots(root)
        super().__init__(
            (name, leaf)
            for name, (_, _, leaf) in self._slots.items()
            if isinstance(leaf, nn.Parameter) == parameters
        )

    def __setitem__(self, name: str, value: Tensor) -> None:
        node, key, _ = self._slots.get(name) or (self._root, name, None)
        node._put(key, value)
        super().__setitem__(name, value)


def _registry(name: str) -> Any:
    # `Module.__init__` assigns an empty dict, which `Module.__setattr__` looks for in `__dict__`.
    return property(
        lambda self: _Registry(self._tensordict, name == "_parameters"),
        lambda self, value: self.__dict__.__setitem__(name, value),
    )


class ModuleState(nn.Module):
    _tensordict: Any
    _parameters = _registry("_parameters")
    _buffers = _registry("_buffers")

    def __getattr__(self, name: str) -> Any:
        content = self.__dict__.get("_tensordict")
        value = None if content is None else content._get(name)
        if isinstance(value, Tensor):
            return value
        if value is None or value._is_non_tensor:
            return super().__getattr__(name)
        # torch follows a dotted name through attributes, and expects a module at each step.
        branch = ModuleState()
        branch._tensordict = value
        return branch

    def __setattr__(self, name: str, value: Any) -> None:
        # A module would take `params.data = other_params` for the registration of a submodule.
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        else:
            super().__setattr__(name, value)

    def _apply(self, fn: Callable[[Tensor], Tensor], recurse: bool = True) -> Self:
        """What `to`, `double` and `share_memory` of an enclosing module call."""
        # A plain module knows how to convert a parameter and its gradient and keep its identity.
        plain = nn.Module()
        slots = self._tensordict._slots()
        for _, _, leaf in slots:
            store: Any = plain._parameters if isinstance(leaf, nn.Parameter) else plain._buffers
            store[str(id(leaf))] = leaf
        plain._apply(fn)
        for node, key, leaf in slots:
            new = getattr(plain, str(id(leaf)))
            # A buffer stays the same object too, since another TensorDictParams may hold it.
            is_replaced = new is not leaf and not isinstance(leaf, nn.Parameter)
            node._put(key, refilled(leaf, new) if is_replaced and not is_lazy(leaf) else new)
        nodes = [self._tensordict]
        for node in nodes:
            nodes += node._children()
            if node._device is not None:
                node._device = fn(torch.empty(0, device=node._device)).device
        return self

    def _load_from_state_dict(
        self,
        state_dict: dict[str, Any],
        prefix: str,
        local_metadata: dict[str, Any],
        strict: bool,
        missing_keys: list[str],
        unexpected_keys: list[str],
        error_msgs: list[str],
    ) -> None:
        """What `load_state_dict` of an enclosing module calls."""
        reports = (missing_keys, unexpected_keys, error_msgs)
        for hook in self._load_state_dict_pre_hooks.values():
            hook(state_dict, prefix, local_metadata, strict, *reports)
        slots = named_slots(self._tensordict, prefix)
        missing_keys += [name for name in slots if name not in state_dict]
        # Upstream 0.11 also saves the batch size and the device.
        known = {*slots, f"{prefix}__batch_size", f"{prefix}__device"}
        unexpected_keys += [n for n in state_dict if n.startswith(prefix) and n not in known]
        found = {name: slot for name, slot in slots.items() if name in state_dict}
        misfits = [
            f"size mismatch for {name}: the checkpoint has {state_dict[name].shape}, "
            f"and the model has {leaf.shape}."
            for name, (_, _, leaf) in found.items()
            if not is_lazy(leaf) and state_dict[name].shape != leaf.shape
        ]
        error_msgs += misfits
        if not misfits:
            assign = local_metadata.get("assign_to_params_buffers", False)
            values: Any = [state_dict[name] for name in found]
            if not assign:
                targets = [leaf for _, _, leaf in found.values() if not is_lazy(leaf)]
                values = unshared(values, targets)
            for slot, value in zip(found.values(), values):
                _load(slot, value, assign)


def _load(slot: Slot, value: Tensor, assign: bool) -> None:
    node, key, leaf = slot
    if assign:
        is_parameter = isinstance(leaf, nn.Parameter)
        wrapped = nn.Parameter(value, leaf.requires_grad) if is_parameter else nn.Buffer(value)
        node._put(key, wrapped)
        return
    if is_lazy(leaf):
        Uninitialized.materialize(leaf, value.shape)
    with torch.no_grad():
        leaf.copy_(value)
