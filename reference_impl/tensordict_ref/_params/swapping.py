"""Putting the leaves of a tensordict into a module, and taking them out again."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn
from torch._C._functorch import is_batchedtensor
from torch.autograd import forward_ad

import tensordict_ref as lib

from .._core.node import Node
from .reading import nested, unbatched
from .registry import named_slots
from .uninitialized import is_lazy


class Exchange:
    """One attribute of a module, with the value that it has and the one that it gets."""

    def __init__(self, owner: Any, name: str, source: Node, label: str) -> None:
        self.owner, self.name, self.source, self.label = owner, name, source, label
        self.home = self.new_home = _home(owner, name)
        if self.home is None:
            raise KeyError(f"The module has no parameter, buffer or attribute {label!r}.")
        self.old = self.new = self.held()

    def held(self) -> Any:
        if isinstance(self.owner, Node):
            return self.owner._get(self.name)
        home = _home(self.owner, self.name)
        return None if home is None else home[self.name]

    def bind(self, home: Any, value: Any) -> None:
        if isinstance(self.owner, Node):
            self.owner._put(self.name, value)
            return
        current = _home(self.owner, self.name)
        # Removing it first moves the name to the end. A scripted module's stores allow neither.
        if isinstance(current, dict):
            del current[self.name]
        home[self.name] = value


def _home(owner: Any, name: str) -> Any:
    """The mapping in which `owner` keeps `name`."""
    if isinstance(owner, Node):
        return owner if owner._has(name) else None
    for store in (owner._parameters, owner._buffers, owner.__dict__):
        if name in store:
            return store
    return None


class Swap:
    """Every change that `to_module` makes. Building one checks them all and makes none."""

    def __init__(self, source: Node, module: nn.Module, inplace: bool, preserve: bool) -> None:
        self.inplace, self.preserve = inplace, preserve
        self.exchanges: dict[tuple[int, str], Exchange] = {}
        self.parameters: dict[int, nn.Parameter] = {}
        self.previous = self._plan(source, module, "")

    def _plan(self, source: Node, owner: Any, prefix: str) -> Any:
        """Returns what `owner` holds now at the keys of `source`."""
        if isinstance(owner, Node):
            owner = owner._unwrapped()
        previous = {}
        for name, value in source._items():
            if isinstance(value, Node) and not value._is_non_tensor:
                child = owner._get(name) if isinstance(owner, Node) else owner._modules.get(name)
                if not isinstance(child, (Node, nn.Module)):
                    raise KeyError(f"The module has no submodule {prefix + name!r}.")
                previous[name] = self._plan(value, child, f"{prefix}{name}.")
                continue
            # A submodule that is registered twice takes the first of its values.
            exchange = self.exchanges.get((id(owner), name))
            if exchange is None:
                exchange = Exchange(owner, name, source, prefix + name)
                self._prepare(exchange, value if isinstance(value, Tensor) else value._content())
                self.exchanges[id(owner), name] = exchange
            old = exchange.old
            previous[name] = old if isinstance(old, Tensor) else lib.NonTensorData(old)
        return unbatched(previous)

    def _prepare(self, exchange: Exchange, value: Any) -> None:
        owner, old = exchange.owner, exchange.old
        exchange.new = value
        if self.inplace:
            if not _fits(value, old):
                raise RuntimeError(
                    f"Cannot copy {_described(value)} into {exchange.label!r}, {_described(old)}."
                )
            exchange.old = old.clone()
        elif isinstance(owner, Node) or value is None:
            return
        elif self.preserve and exchange.home is owner._parameters:
            exchange.new = self._as_parameter(value, old, exchange.label)
        elif self.preserve and exchange.home is owner._buffers:
            return
        elif isinstance(value, nn.Parameter):
            exchange.new_home = owner._parameters
        elif exchange.home is owner._parameters:
            exchange.new_home = owner.__dict__

    def _as_parameter(self, value: Any, old: Tensor | None, label: str) -> Tensor:
        if not isinstance(value, Tensor):
            raise TypeError(f"The parameter {label!r} needs a tensor, not {value!r}.")
        trains = value.requires_grad if old is None else old.requires_grad
        if isinstance(value, nn.Parameter):
            if value.requires_grad == trains or is_lazy(value):
                return value
        elif value.requires_grad or is_batchedtensor(value) or _has_tangent(value):
            return value  # A new parameter would cut it off from its transform.
        if torch.compiler.is_dynamo_compiling():
            return value  # A graph cannot create parameters.
        if trains and not (value.is_floating_point() or value.is_complex()):
            raise RuntimeError(
                f"The parameter {label!r} needs gradients, so it cannot be {value.dtype}."
            )
        if id(value) not in self.parameters:
            self.parameters[id(value)] = nn.Parameter(value.detach(), trains)
        return self.parameters[id(value)]

    def apply(self, non_blocking: bool) -> None:
        for exchange in self.exchanges.values():
            if self.inplace:
                exchange.held().data.copy_(exchange.new.data, non_blocking=non_blocking)
            else:
                exchange.bind(exchange.new_home, exchange.new)

    def undo(self) -> None:
        for exchange in self.exchanges.values():
            held = exchange.held()
            if self.inplace:
                held.data.copy_(exchange.old.data)
                continue
            exchange.bind(exchange.home, exchange.old)
            # What the module assigned meanwhile, such as a counter, belongs to the source.
            source = exchange.source
            assigned = held is not exchange.new and isinstance(held, Tensor)
            if assigned and not source._locked and not source._batch_size:
                source._put(exchange.name, held)


def _has_tangent(value: Tensor) -> bool:
    return forward_ad.unpack_dual(value).tangent is not None


def _fits(value: Any, target: Any) -> bool:
    if not (isinstance(value, Tensor) and isinstance(target, Tensor)) or value.ndim > target.ndim:
        return False
    return all(n in (1, m) for n, m in zip(value.shape[::-1], target.shape[::-1], strict=False))


def _described(value: Any) -> str:
    return f"a tensor of shape {list(value.shape)}" if isinstance(value, Tensor) else repr(value)


def after_load_hooks(source: Node, module: nn.Module) -> Any:
    """`source` as the hooks that precede `load_state_dict` leave it."""
    state = {name: leaf for name, (_, _, leaf) in named_slots(source).items()}
    for name, submodule in module.named_modules(remove_duplicate=False):
        for hook in submodule._load_state_dict_pre_hooks.values():
            hook(state, name and f"{name}.", {}, True, [], [], [])
    return nested(state)


def run_post_load_hooks(module: nn.Module) -> None:
    report = torch.nn.modules.module._IncompatibleKeys([], [])
    for submodule in module.modules():
        for hook in submodule._load_state_dict_post_hooks.values():
            hook(submodule, report)
