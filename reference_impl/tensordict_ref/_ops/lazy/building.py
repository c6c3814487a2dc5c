"""The functions that build a lazy stack, or a dense one where they can."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.leaves import is_stack
from ..._core.member_objects import join_lazily
from ..._core.member_tensors import check_forms, joined, stacked
from ..._core.node import BatchExempt, Node
from ..._core.stacks import check_device, checked_stack_dim, is_uneven, stack_lazily
from ..combining.joining import write_out


@overload
def lazy_stack(
    input: Sequence[builtin.TensorDictBase], dim: int = 0, *, out: None = None, **kwargs: Any
) -> builtin.LazyStackedTensorDict: ...
@overload
def lazy_stack(input: Sequence[T], dim: int = 0, *, out: T | None = None, **kwargs: Any) -> T: ...
@overload
def lazy_stack(input: Sequence[Tensor], dim: int = 0, **kwargs: Any) -> Tensor | list[Tensor]: ...
def lazy_stack(
    input: Sequence[Any], dim: int = 0, *, out: Any = None, **kwargs: Any
) -> builtin.TensorCollection | Tensor | list[Tensor]:
    """Stack tensordicts without copying them."""
    result = _lazy_stack(_listed(input), dim, **kwargs)
    return result if out is None else write_out(out, result)


def _lazy_stack(
    items: list[Any],
    dim: int,
    *,
    device: Any = None,
    stack_dim_name: str | None = None,
    strict_shape: bool = False,
    **forms: Any,
) -> Any:
    first, asked = items[0], []
    if forms:
        check_forms("lazy_stack", forms)
        asked = [name for name, value in forms.items() if name.startswith("as_") and value]
    if not isinstance(first, Node) and all(isinstance(item, Tensor) for item in items):
        if not asked:
            return stacked(items, dim)
        if asked == ["as_padded_tensor"]:
            return joined(items, **forms).movedim(0, dim)
        if dim:
            raise ValueError(f"With {asked[0]}=True the items come first, so dim cannot be {dim}.")
        return joined(items, **forms)
    if asked:
        raise TypeError(
            f"{asked[0]}=True joins tensors. For an entry of a stack, pass it to get()."
        )
    dim = checked_stack_dim(items, dim, strict_shape)
    if device is not None:
        check_device(items, device)
    return (join_lazily if first._is_non_tensor else stack_lazily)(items, dim, stack_dim_name)


def maybe_dense_stack(
    input: Sequence[builtin.TensorCollection], dim: int = 0, *, out: Any = None, **kwargs: Any
) -> builtin.TensorCollection:
    """Stack tensordicts densely where they agree, and lazily where they do not."""
    strict = kwargs.pop("strict", False)
    if kwargs:
        raise TypeError(f"maybe_dense_stack() takes no keyword {next(iter(kwargs))!r}.")
    items = _listed(input)
    result = _maybe_dense(items, checked_stack_dim(items, dim, strict_shape=False))
    if out is None:
        return result
    if strict and (differing := set(out._keys()) ^ set(result._keys())):
        raise RuntimeError(f"With strict=True, out and the inputs must share {sorted(differing)}.")
    return write_out(out, result)


def _maybe_dense(nodes: list[Any], dim: int) -> Any:
    first = nodes[0]
    if any(node._batch_size != first._batch_size for node in nodes):
        return stack_lazily(nodes, dim)
    if first._is_non_tensor:
        return builtin.TensorDict.stack(nodes, dim)
    if first._unwrapped() is not first:
        return first._wrap(_maybe_dense([getattr(n, "_tensordict", n) for n in nodes], dim))
    stacks = [node for node in nodes if is_stack(node)]
    if 0 < len(stacks) < len(nodes) and not any(map(is_uneven, stacks)):
        joined = [_joined(node) if is_stack(node) else node for node in nodes]
        if all(_outline(node) == _outline(joined[0]) for node in joined[1:]):
            return _maybe_dense(joined, dim)
    if stacks:
        if not all(_pairs_off(node, first) for node in nodes):
            return stack_lazily(nodes, dim)
        across = first.stack_dim
        columns = zip(*(node.tensordicts for node in nodes))
        members = [_maybe_dense(list(column), dim - (dim > across)) for column in columns]
        return stack_lazily(members, across + (dim <= across), first._stack_dim_name)
    outline = _outline(first)
    if any(_outline(node) != outline for node in nodes[1:]):
        return stack_lazily(nodes, dim)
    inner = [key for key, value in first._peek_classes() if isinstance(value, Node)]
    if not inner:
        return builtin.TensorDict.stack(nodes, dim)
    result = builtin.TensorDict.stack([_without(node, inner) for node in nodes], dim)
    entries = result._copied_items()
    entries |= {key: _maybe_dense([node._get(key) for node in nodes], dim) for key in inner}
    return result._holding({key: entries[key] for key in outline})


def _joined(stack: Node) -> Any:
    layout = stack._batch_size, stack._names, stack._device
    return builtin.TensorDict._new(stack._copied_items(), *layout)


def _pairs_off(node: Any, other: Any) -> bool:
    """Whether two nodes of one batch size are lazy stacks whose members have the same keys."""
    are_stacks = is_stack(node) and is_stack(other)
    if not are_stacks or node.stack_dim != other.stack_dim or not node.tensordicts:
        return False
    pairs = zip(node.tensordicts, other.tensordicts)
    return all(set(member._keys()) == set(twin._keys()) for member, twin in pairs)


def _without(node: Node, keys: list[str]) -> Any:
    entries = node._copied_items()
    for key in keys:
        del entries[key]
    return node._holding(entries)


def _outline(node: Node) -> dict[str, tuple[Any, ...]]:
    """For each key, what the values under it must share to be stacked."""
    outline: dict[str, tuple[Any, ...]] = {}
    for key, value in node._items():
        if type(value) is Tensor or not isinstance(value, (Node, BatchExempt)):
            outline[key] = value.shape
        elif isinstance(value, Node):
            outline[key] = ("node", value._is_non_tensor, len(value._batch_size))
        else:
            outline[key] = ("exempt", value.shape)
    return outline


def dense_stack_tds(
    td_list: Sequence[builtin.TensorCollection] | builtin.TensorCollection, dim: int | None = None
) -> builtin.TensorCollection:
    """Stack a list of tensordicts, or the members of a lazy stack, densely where they agree."""
    if isinstance(td_list, builtin.TensorCollection):
        stack = td_list._unwrapped()
        if not isinstance(stack, builtin.LazyStackedTensorDict):
            return td_list
        return td_list._wrap(maybe_dense_stack(stack.tensordicts, stack.stack_dim))
    if dim is None:
        raise ValueError("dense_stack_tds() needs dim for a list of tensordicts.")
    return maybe_dense_stack(td_list, dim)


def _listed(items: Sequence[Any]) -> list[Any]:
    items = list(items)
    if not items:
        raise RuntimeError("The list of tensordicts to stack cannot be empty.")
    return items
