"""Stacking and concatenating."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, overload

import torch
from torch import Size, Tensor

from ..._core import builtin, jagged
from ..._core.builtin import T
from ..._core.dims import Names, spelled, with_dim
from ..._core.errors import IndexRuntimeError
from ..._core.keys import Key, Path, as_key
from ..._core.member_objects import join_unbatched, same_value, stays_single
from ..._core.node import BatchExempt, Node
from ..._core.options import lazy_legacy
from ..._core.overlap import has_repeats
from ..._core.stacks import is_uneven
from ..._core.torch_functions import implements
from ..._core.values import starts_with


@implements(torch.stack)
def _torch_stack(tensors: Sequence[Any], dim: int = 0, *, out: Any = None) -> Any:
    return (builtin.TensorDict.lazy_stack if lazy_legacy() else stack)(tensors, dim, out=out)


@implements(torch.cat, torch.concat)
def _torch_cat(tensors: Sequence[Any], dim: int = 0, *, out: Any = None) -> Any:
    return cat(tensors, dim, out=out)


@overload
def stack(input: Sequence[T], dim: int = 0, *, out: T | None = None) -> T: ...
@overload
def stack(input: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor: ...
def stack(
    input: Sequence[Any], dim: int = 0, *, out: Any = None
) -> builtin.TensorCollection | Tensor:
    """Stack tensordicts along a new batch dimension."""
    items = list(input)
    if not _has_node(items):
        return torch.stack(items, dim, out=out)
    result = _stack(items, _checked_dim(items, dim, 1), ())
    return result if out is None else write_out(out, result)


@overload
def cat(input: Sequence[T], dim: int = 0, *, out: T | None = None) -> T: ...
@overload
def cat(input: Sequence[Tensor], dim: int = 0, *, out: Tensor | None = None) -> Tensor: ...
def cat(
    input: Sequence[Any], dim: int = 0, *, out: Any = None
) -> builtin.TensorCollection | Tensor:
    """Concatenate tensordicts along a batch dimension."""
    items = list(input)
    if not _has_node(items):
        return torch.cat(items, dim, out=out)
    result = _cat(items, _checked_dim(items, dim, 0), ())
    return result if out is None else write_out(out, result)


def write_out(out: Any, result: Any) -> Any:
    """Copy `result` into the tensors of `out`, and add the entries that `out` lacks."""
    if out._batch_size != result._batch_size:
        raise RuntimeError(
            f"out has the batch size {list(out._batch_size)}, "
            f"and the result has {list(result._batch_size)}."
        )
    return out.update(result, inplace=True)


def _has_node(items: list[Any]) -> bool:
    for item in items:  # noqa: SIM110
        if isinstance(item, Node):
            return True
    return False


def _checked_dim(items: list[Any], dim: int, added: int) -> int:
    _check_nodes(items, ())
    ndim = len(items[0]._batch_size) + added
    if not -ndim <= dim < ndim:
        raise IndexRuntimeError(f"Dimension {dim} is out of range for {ndim} batch dimensions.")
    return dim % ndim


def _where(path: Path) -> str:
    return f" at the key {as_key(path)!r}" if path else ""


def _check_nodes(items: Sequence[Any], path: Path) -> None:
    for item in items:
        if not isinstance(item, Node) or item._is_non_tensor != items[0]._is_non_tensor:
            kinds = sorted({type(item).__name__ for item in items})
            raise RuntimeError(f"Cannot join {' and '.join(kinds)}{_where(path)}.")


def _lazy_if_uneven(nodes: list[Any]) -> tuple[list[Any], bool]:
    """The nodes, and whether all are lazy stacks along one dimension.

    They are made so if one of them is a stack that has no dense form.
    """
    lazy, stacks = builtin.LazyStackedTensorDict, []
    for node in nodes:
        if isinstance(node, lazy):
            stacks.append(node)
    if not stacks:
        return nodes, False
    if len(stacks) == len(nodes) and len({stack.stack_dim for stack in stacks}) == 1:
        return nodes, True
    uneven = [stack for stack in stacks if -1 in stack._batch_size or is_uneven(stack)]
    if not uneven:
        return nodes, False
    # Rows of a dense input are copied, as they are in a dense result.
    copies = [node if node._has_members() else node._map(torch.clone) for node in nodes]
    nodes = [node.to_lazystack(uneven[0].stack_dim) for node in copies]
    return nodes, all(isinstance(node, lazy) for node in nodes)


def _inside_wrappers(join: Callable[..., Any], nodes: list[Any], dim: int, path: Path) -> Any:
    inner = [getattr(node, "_tensordict", node) for node in nodes]
    return nodes[0]._wrap(join(inner, dim, path))


def _stack(nodes: list[Any], dim: int, path: Path) -> Any:
    first = nodes[0]
    size, names, device = first._batch_size, first._names, first._device
    for node in nodes:
        if node._batch_size != size:
            raise RuntimeError(
                f"Cannot stack the batch sizes {list(size)} and {list(node._batch_size)}"
                f"{_where(path)}. They must be congruent."
            )
        if node._device != device:
            device = None
        if node._names != names:
            names = None
    size = with_dim(size, dim, len(nodes))
    names = names and (*names[:dim], None, *names[dim:])
    if first._is_non_tensor:
        if stays_single(nodes):
            return first._like({}, size, names, device)
        return builtin.NonTensorStack(*[node._detached() for node in nodes], stack_dim=dim)
    if first._unwrapped() is not first:
        return _inside_wrappers(_stack, nodes, dim, path)
    nodes, are_lazy = _lazy_if_uneven(nodes)
    first = nodes[0]
    if are_lazy and first.tensordicts:
        across = first.stack_dim
        columns = zip(*[node.tensordicts for node in nodes])
        members = [_stack(list(column), dim - (dim > across), path) for column in columns]
        return _restack(members, across + (dim <= across), names)
    entries = _join_entries(nodes, dim, path, size, torch.stack, _stack)
    if entries is None:
        return _restack([node._map(torch.clone) for node in nodes], dim, names)
    return first._like(entries, size, names, device)


def _cat(nodes: list[Any], dim: int, path: Path) -> Any:
    first = nodes[0]
    size, names, device = first._batch_size, first._names, first._device
    total = 0
    for node in nodes:
        other = node._batch_size
        if other != size and (
            len(other) != len(size)
            or not starts_with(other[:dim] + other[dim + 1 :], size[:dim] + size[dim + 1 :])
        ):
            raise RuntimeError(
                f"Cannot concatenate the batch sizes {list(size)} and {list(other)} "
                f"along dimension {dim}{_where(path)}."
            )
        total += other[dim]
        if node._device != device:
            device = None
    sizes = list(size)
    sizes[dim] = total
    size = Size(sizes)
    if first._is_non_tensor:
        if not total or _one_object(nodes):
            return first._reshape(lambda positions: positions.new_empty(size), size, names)
        rows = [row._detached() for node in nodes for row in node.unbind(dim)]
        return _restack(rows, dim, names)
    if first._unwrapped() is not first:
        return _inside_wrappers(_cat, nodes, dim, path)
    nodes, are_lazy = _lazy_if_uneven(nodes)
    first = nodes[0]
    if are_lazy and first.stack_dim == dim and total:
        members = [member for node in nodes for member in node.tensordicts]
        if has_repeats(members):
            # A write to one row must not show in another.
            members = [member._map(torch.clone) for member in members]
        return _restack(members, dim, names)
    if are_lazy and first.stack_dim != dim and first.tensordicts:
        across = first.stack_dim
        columns = zip(*[node.tensordicts for node in nodes])
        members = [_cat(list(column), dim - (dim > across), path) for column in columns]
        return _restack(members, across, names)
    return first._like(_join_entries(nodes, dim, path, size, torch.cat, _cat), size, names, device)


def _restack(members: list[Any], dim: int, names: Names) -> Any:
    cls = builtin.NonTensorStack if members[0]._is_non_tensor else builtin.LazyStackedTensorDict
    return cls(*members, stack_dim=dim, stack_dim_name=spelled(names, dim + 1)[dim])


def _one_object(nodes: list[Any]) -> bool:
    """Whether all of these stand for one and the same object."""
    return all(
        not isinstance(node, builtin.NonTensorStack) and same_value(node.data, nodes[0].data)
        for node in nodes
    )


def _join_entries(
    nodes: list[Any],
    dim: int,
    path: Path,
    size: Size,
    join_tensors: Callable[..., Tensor],
    join_nodes: Callable[..., Any],
) -> Any:
    """The joined entries, or None if there are jagged ones that only a lazy stack can hold."""
    tables = [node._data if node._is_plain else node._copied_items() for node in nodes]
    keys = list(tables[0])
    rows: list[Iterable[Any]] = []
    for table in tables:
        if list(table) == keys:
            rows.append(table.values())
        elif odd := table.keys() ^ keys:
            raise _not_in_all(as_key((*path, min(odd))), join_nodes is _stack)
        else:
            rows.append([table[key] for key in keys])
    entries = {}
    for key, values in zip(keys, zip(*rows)):
        value = values[0]
        if type(value) is Tensor or not isinstance(value, (Node, BatchExempt)):
            try:
                entries[key] = joined = _join_leaves(values, dim, join_tensors)
            except RuntimeError as error:
                raise _explained(error, values, join_nodes is _stack, (*path, key)) from error
            if joined is None:
                return None
        elif isinstance(value, Node):
            _check_nodes(values, path + (key,))
            entries[key] = join_nodes(list(values), dim, path + (key,))
        else:
            entries[key] = join_unbatched(values, size, as_key((*path, key)))
    return entries


def _join_leaves(leaves: Sequence[Any], dim: int, join: Callable[..., Tensor]) -> Tensor | None:
    for leaf in leaves:
        if type(leaf) is not Tensor and jagged.is_jagged(leaf):
            return (jagged.stack if join is torch.stack else jagged.cat)(leaves, dim)
    return join(leaves, dim)


def _not_in_all(key: Key, stacking: bool) -> Exception:
    if not stacking:
        return KeyError(f"Only some of the tensordicts to concatenate have the key {key!r}.")
    return RuntimeError(
        f"The sets of keys in the tensordicts to stack are exclusive: only some have {key!r}. "
        "Use lazy_stack() or maybe_dense_stack()."
    )


def _explained(error: Exception, values: Sequence[Any], stacking: bool, path: Path) -> RuntimeError:
    # Dependents branch on the openings of the two messages for stacking.
    shapes = {tuple(value.shape) for value in values if isinstance(value, Tensor)}
    if stacking and len(shapes) > 1:
        listed = " and ".join(str(list(shape)) for shape in sorted(shapes, key=str))
        return RuntimeError(
            f"The shapes of the tensors to stack is incompatible: {listed}{_where(path)}."
        )
    verb = "stack" if stacking else "concatenate"
    return RuntimeError(f"Failed to {verb} tensors within a tensordict{_where(path)}: {error}")
