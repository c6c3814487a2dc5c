"""Putting the leaves of a tensordict into a module, and taking them out again."""

from __future__ import annotations

from typing import Any, Literal, overload

import torch
from torch import Tensor, nn
from torch._C._functorch import is_batchedtensor
from torch.autograd import forward_ad

from ..._core import builtin
from ..._core.batch import broadcasts_to
from ..._core.blocks import on_exit
from ..._core.builtin import T
from ..._core.node import Node
from ..._core.overlap import unshared
from ..._core.roles import named_slots
from ..._core.uninitialized import is_lazy
from .reading import nested, unbatched


@overload
def to_module(
    self: T, module: nn.Module, *, return_swap: Literal[False], **options: Any
) -> None: ...
@overload
def to_module(self: T, module: nn.Module, **options: Any) -> builtin.TensorDict: ...
def to_module(  # type: ignore[misc]
    self: T,
    module: nn.Module,
    *,
    inplace: bool | None = None,
    return_swap: bool = True,
    swap_dest: Any = None,
    use_state_dict: bool = False,
    non_blocking: bool = False,
    preserve_module_state: bool = True,
    memo: Any = None,
) -> builtin.TensorDict | None:
    """Put the leaves into a module, for good or for the length of a `with` block."""
    if memo is not None:
        raise RuntimeError("to_module takes no memo.")
    if preserve_module_state is None:
        raise TypeError("preserve_module_state must be True or False.")
    if use_state_dict and inplace is not None:
        raise RuntimeError("inplace and use_state_dict exclude each other.")
    source = _after_load_hooks(self, module) if use_state_dict else self
    swap = Swap(source, module, bool(inplace), preserve_module_state)
    previous = nested(module.state_dict(keep_vars=True)) if use_state_dict else swap.previous
    if return_swap and swap_dest is not None:
        previous = swap_dest.update(previous)
    swap.apply(non_blocking)
    if use_state_dict:
        _run_post_load_hooks(module)
    return on_exit(previous, previous, _swap_back, swap) if return_swap else None


def _swap_back(source: Node, result: Node, failed: bool, swap: Swap) -> None:
    swap.undo()


class Replacement:
    """One attribute of a module: where it is kept and its value, before and after."""

    __slots__ = ("owner", "name", "source", "store", "old", "new_store", "new")

    def __init__(self, owner: Any, name: str, source: Node, store: Any, new: Any) -> None:
        self.owner, self.name, self.source = owner, name, source
        self.store = self.new_store = store
        self.old, self.new = store[name], new


class _NodeStore:
    """A tensordict within a module, as the mapping that keeps its attributes."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def __getitem__(self, name: str) -> Any:
        return self.node._get(name)

    def __setitem__(self, name: str, value: Any) -> None:
        self.node._put(name, value)


def _store_of(owner: Any, name: str) -> Any:
    """The mapping in which `owner` keeps `name`, or None."""
    if isinstance(owner, Node):
        return _NodeStore(owner) if owner._has(name) else None
    if name in (store := owner._parameters) or name in (store := owner._buffers):
        return store
    return owner.__dict__ if name in owner.__dict__ else None


def _move(name: str, store: Any, new_store: Any, value: Any) -> None:
    # Removing it first moves the name to the end. A scripted module's stores allow neither.
    if isinstance(store, dict):
        del store[name]
    new_store[name] = value


class Swap:
    """Every change that `to_module` makes. Building one checks them all and makes none."""

    def __init__(self, source: Node, module: nn.Module, inplace: bool, preserve: bool) -> None:
        self.inplace, self.preserve = inplace, preserve
        self.changes: dict[tuple[int, str], Replacement] = {}
        self.parameters: dict[int, nn.Parameter] = {}
        self.previous = self._plan(source, module, "")

    def _plan(self, source: Node, owner: Any, prefix: str) -> Any:
        """Returns what `owner` holds now at the keys of `source`."""
        if in_node := isinstance(owner, Node):
            owner = owner._unwrapped()
        previous = {}
        plain = None if in_node or self.inplace else owner._parameters
        for name, value in source._items():
            if type(value) is nn.Parameter and type(plain) is dict:
                # The usual case, in which there is nothing to prepare.
                old, place = plain.get(name), (id(owner), name)
                is_alike = type(old) is nn.Parameter and old.requires_grad == value.requires_grad
                if is_alike and place not in self.changes:
                    self.changes[place] = Replacement(owner, name, source, plain, value)
                    previous[name] = old
                    continue
            elif isinstance(value, Node):
                if not value._is_non_tensor:
                    child = owner._get(name) if in_node else owner._modules.get(name)
                    if not isinstance(child, (nn.Module, Node)):
                        raise KeyError(f"The module has no submodule {prefix + name!r}.")
                    previous[name] = self._plan(value, child, f"{prefix}{name}.")
                    continue
                value = value._content()  # type: ignore[attr-defined]
            # A submodule that is registered twice takes the first of its values.
            change = self.changes.get(place := (id(owner), name))
            if change is None:
                if (store := _store_of(owner, name)) is None:
                    label = prefix + name
                    raise KeyError(f"The module has no parameter, buffer or attribute {label!r}.")
                change = self.changes[place] = Replacement(owner, name, source, store, value)
                if self.inplace:
                    _prepare_copy(change, prefix + name)
                elif not in_node and value is not None:
                    self._prepare(change, prefix)
            old = change.old
            is_leaf = type(old) is nn.Parameter or isinstance(old, Tensor)
            previous[name] = old if is_leaf else builtin.NonTensorData(old)
        return unbatched(previous)

    def _prepare(self, change: Replacement, prefix: str) -> None:
        """Decide what the module gets, and where it keeps that."""
        owner, store, value = change.owner, change.store, change.new
        if self.preserve and store is owner._parameters:
            change.new = self._as_parameter(value, change.old, prefix + change.name)
        elif self.preserve and store is owner._buffers:
            return
        elif isinstance(value, nn.Parameter):
            change.new_store = owner._parameters
        elif store is owner._parameters:
            change.new_store = owner.__dict__

    def _as_parameter(self, value: Any, old: Tensor | None, label: str) -> Tensor:
        if type(value) is not nn.Parameter and not isinstance(value, Tensor):
            raise TypeError(f"The parameter {label!r} needs a tensor, not {value!r}.")
        trains = value.requires_grad if old is None else old.requires_grad
        if type(value) is not Tensor and isinstance(value, nn.Parameter):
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
        changes = self.changes.values()
        if self.inplace:
            targets = [change.store[change.name].data for change in changes]
            values = unshared([change.new.data for change in changes], targets)
            for target, value in zip(targets, values):
                target.copy_(value, non_blocking=non_blocking)
            return
        for change in changes:
            _move(change.name, change.store, change.new_store, change.new)

    def undo(self) -> None:
        for change in self.changes.values():
            store = _store_of(change.owner, change.name)
            held: Any = None if store is None else store[change.name]
            if self.inplace:
                held.data.copy_(change.old.data)
                continue
            _move(change.name, store, change.store, change.old)
            # What the module assigned meanwhile, such as a counter, belongs to the source.
            source = change.source
            assigned = held is not change.new and isinstance(held, Tensor)
            if assigned and not source._locked and not source._batch_size:
                source._put(change.name, held)


def _prepare_copy(change: Replacement, label: str) -> None:
    value, old = change.new, change.old
    are_tensors = isinstance(value, Tensor) and isinstance(old, Tensor)
    if not (are_tensors and broadcasts_to(value.shape, old.shape)):
        raise RuntimeError(f"Cannot copy {_described(value)} into {label!r}, {_described(old)}.")
    change.old = old.clone()


def _has_tangent(value: Tensor) -> bool:
    return forward_ad.unpack_dual(value).tangent is not None


def _described(value: Any) -> str:
    return f"a tensor of shape {list(value.shape)}" if isinstance(value, Tensor) else repr(value)


def _after_load_hooks(source: Node, module: nn.Module) -> Any:
    """`source` as the hooks that precede `load_state_dict` leave it."""
    state = {name: leaf for name, (_, _, leaf) in named_slots(source).items()}
    for name, submodule in module.named_modules(remove_duplicate=False):
        for hook in submodule._load_state_dict_pre_hooks.values():
            hook(state, name and f"{name}.", {}, True, [], [], [])
    return nested(state)


def _run_post_load_hooks(module: nn.Module) -> None:
    report = torch.nn.modules.module._IncompatibleKeys([], [])
    for submodule in module.modules():
        for hook in submodule._load_state_dict_post_hooks.values():
            hook(submodule, report)
