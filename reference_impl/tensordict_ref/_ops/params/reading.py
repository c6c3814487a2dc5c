"""The parameters and buffers of modules, gathered into a tensordict."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

import torch
from torch import Size, Tensor, nn

from ..._core import builtin
from ..._core.node import Node
from ..._core.uninitialized import is_lazy, uninitialized_stack

_NO_BATCH = Size()


@overload
def from_module(
    module: nn.Module, as_module: Literal[False] = False, *args: bool, **options: bool
) -> builtin.TensorDict: ...
@overload
def from_module(
    module: nn.Module, as_module: Literal[True], *args: bool, **options: bool
) -> builtin.TensorDictParams: ...
@overload
def from_module(
    module: nn.Module, as_module: bool, *args: bool, **options: bool
) -> builtin.TensorDictBase: ...
def from_module(  # type: ignore[misc]
    module: nn.Module,
    as_module: bool = False,
    lock: bool = True,
    use_state_dict: bool = False,
    filter_empty: bool = True,
) -> builtin.TensorDictBase:
    """Return the parameters and buffers of a module, as a locked tensordict."""
    return _finished(_read(module, use_state_dict, filter_empty, live=as_module), as_module, lock)


def from_module_unlocked(
    module: nn.Module,
    as_module: bool = False,
    lock: bool = False,
    use_state_dict: bool = False,
    filter_empty: bool = True,
) -> builtin.TensorDictBase:
    """Return the parameters and buffers of a module, as an unlocked tensordict."""
    return from_module(module, as_module, lock, use_state_dict, filter_empty)


def from_modules(
    *modules: nn.Module,
    as_module: bool = False,
    lock: bool = True,
    use_state_dict: bool = False,
    lazy_stack: bool = False,
    expand_identical: bool = False,
) -> builtin.TensorDictBase:
    """Return the parameters and buffers of several modules, stacked."""
    if not modules:
        raise RuntimeError("from_modules needs at least one module.")
    if not lazy_stack:
        return _finished(stack_modules(modules, use_state_dict, expand_identical), as_module, lock)
    if as_module:
        raise RuntimeError("lazy_stack and as_module exclude each other.")
    members = [_read(module, use_state_dict) for module in modules]
    if any(is_lazy(leaf) for member in members for leaf in member._tensors()):
        raise RuntimeError("lazy_stack needs initialized parameters. Call each module once first.")
    return _finished(builtin.LazyStackedTensorDict(*members), False, lock)


def unbatched(entries: dict[str, Any]) -> Any:
    return builtin.TensorDict._new(entries, _NO_BATCH, None, None)


def _finished(tensordict: Any, as_module: bool, lock: bool) -> Any:
    result = builtin.TensorDictParams(tensordict, no_convert=True) if as_module else tensordict
    return result.lock_() if lock else result


def _read(
    module: nn.Module, use_state_dict: bool, filter_empty: bool = True, live: bool = False
) -> Any:
    if not isinstance(module, nn.Module):
        raise TypeError(f"Expected an nn.Module, got {type(module).__name__}.")
    if not use_state_dict:
        return _registered(module, filter_empty, live and not isinstance(module, Node))
    tree = nested(module.state_dict())
    if not filter_empty:
        for name, _ in module.named_modules(remove_duplicate=False):
            if name and tuple(name.split(".")) not in tree:
                tree.set(tuple(name.split(".")), {})
    return tree


def nested(state: dict[str, Any]) -> Any:
    """A state dict as a tensordict."""
    return builtin.TensorDict({tuple(name.split(".")): value for name, value in state.items()})


def _registered(module: Any, filter_empty: bool, live: bool) -> Any:
    if isinstance(module, Node):  # Never itself, so that locking the result leaves it alone.
        return builtin.ParamsView(module) if live else module._map(lambda leaf: leaf)
    entries = {}
    for store in (module._parameters, module._buffers):
        for name, leaf in store.items():
            if leaf is not None:
                entries[name] = leaf
    for name, child in module._modules.items():
        if child is not None:
            node = _registered(child, filter_empty, live)
            if node._keys() or not filter_empty:
                entries[name] = node
    return unbatched(entries)


def stack_modules(
    modules: Sequence[nn.Module], use_state_dict: bool = False, expand_identical: bool = False
) -> Any:
    """New parameters and buffers that hold those of the modules. Ties carry over."""
    made: dict[tuple[int, ...], Tensor] = {}

    def stack(values: Sequence[Any], name: str) -> Any:
        first = values[0]
        if isinstance(first, Tensor):
            identity = tuple(map(id, values))
            if identity not in made:
                made[identity] = _stack_leaves(values, name, expand_identical)
            return made[identity]
        if first._is_non_tensor:
            return builtin.TensorDict.lazy_stack(values)
        keys = [set(value._keys()) for value in values]
        if odd := set.union(*keys) - set.intersection(*keys):
            raise RuntimeError(f"Only some of the modules have {sorted(name + k for k in odd)}.")
        entries = {
            key: stack([value._get(key) for value in values], f"{name}{key}.")
            for key in first._keys()
        }
        return first._like(entries, Size((len(values), *first._batch_size)), None, first._device)

    return stack([_read(module, use_state_dict) for module in modules], "")


def _stack_leaves(leaves: Sequence[Tensor], name: str, expand_identical: bool) -> Tensor:
    first = leaves[0]
    if any(is_lazy(leaf) for leaf in leaves):
        return uninitialized_stack(first, len(leaves))
    if expand_identical and all(leaf is first for leaf in leaves):
        return first.expand(len(leaves), *first.shape)
    shapes = [list(leaf.shape) for leaf in leaves]
    if any(shape != shapes[0] for shape in shapes):
        raise RuntimeError(f"The modules differ in the shape of {name[:-1]!r}: {shapes}.")
    stacked = torch.stack([leaf.detach() for leaf in leaves])
    if isinstance(first, nn.Parameter):
        return nn.Parameter(stacked, first.requires_grad)
    return nn.Buffer(stacked.requires_grad_(first.requires_grad))
