"""`torch.vmap` over the batch dimensions of tensordicts.

A pytree cannot tell which of its dimensions vmap has taken or added, so `install` wraps torch's
implementation. The wrapper takes each tensordict apart into its tensors, and builds it again on
the other side. Calls without tensordicts pass through unchanged.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Size, Tensor
from torch._functorch import apis
from torch._functorch.pyfunctorch import retrieve_current_functorch_interpreter
from torch._functorch.vmap import _get_name, _remove_batch_dim, vmap_impl
from torch.utils._pytree import _broadcast_to_and_flatten, tree_flatten, tree_unflatten

import tensordict_ref as lib

from .._core.dims import as_names, spelled
from .._core.node import BatchExempt, Node
from .._params.uninitialized import is_lazy, uninitialized_row
from .pytree import members_of, restacked

Visit = Callable[[Tensor, int], Any]


class _Rows(list[Any]):
    """Per-row objects along the mapped dimension. The function sees all of them at once."""

    members: list[Any]


def _relaid(node: Any, dim: int, size: int | None, visit: Visit) -> Any:
    """`node` with the batch dimension `dim` removed, or inserted if it has a `size`.

    Each leaf becomes `visit(leaf, its dim)`.
    """
    stack = members_of(node)
    if stack and (size is not None or dim != stack[1]):
        members, stack_dim = stack
        inner = [_relaid(member, dim - (dim > stack_dim), size, visit) for member in members]
        shift = -(dim < stack_dim) if size is None else int(dim <= stack_dim)
        return restacked(node, inner, stack_dim + shift, node.names[stack_dim])
    shape, names = list(node._batch_size), list(spelled(node._names, len(node._batch_size)))
    if size is None:
        del shape[dim : dim + 1], names[dim : dim + 1]
    else:
        shape.insert(dim, size)
        names.insert(dim, None)
    layout = Size(shape), as_names(names), node._device
    if node._is_non_tensor:
        content = node._content() if stack is None else _Rows(row._content() for row in stack[0])
        if stack is not None:
            content.members = stack[0]
        elif size is not None and _are_rows_of(content, size, node):
            return restacked(node, content.members, dim)
        return lib.NonTensorData._new(content, *layout)
    entries = {}
    for key, value in node._items():
        if isinstance(value, BatchExempt):
            entries[key] = value._rebatched(layout[0])
        elif is_lazy(value):
            entries[key] = uninitialized_row(value) if size is None else value
        elif isinstance(value, Tensor):
            entries[key] = visit(value, dim)
        else:
            entries[key] = _relaid(value, dim, size, visit)
    return node._like(entries, *layout)


def _are_rows_of(content: Any, size: int, node: Node) -> bool:
    if not isinstance(content, _Rows):
        return False
    return len(content) == size and content.members[0]._batch_size == node._batch_size


def _leaves(node: Any, dim: int, inserting: bool) -> list[tuple[Tensor, int]]:
    """What `_relaid` visits, in its order."""
    stack = members_of(node)
    if stack and (inserting or dim != stack[1]):
        inner = dim - (dim > stack[1])
        return [found for member in stack[0] for found in _leaves(member, inner, inserting)]
    leaves = []
    for _, value in node._items():
        if isinstance(value, Node):
            leaves += _leaves(value, dim, inserting)
        elif not (isinstance(value, BatchExempt) or is_lazy(value)):
            leaves.append((value, dim))
    return leaves


class _Input:
    """A tensordict that is mapped along `dim`."""

    def __init__(self, node: Node, dim: int) -> None:
        ndim = len(node._batch_size)
        if dim < -ndim:
            raise ValueError(f"vmap: in_dim={dim} is out of range for {ndim} batch dimensions.")
        self.node, self.dim = node, dim + ndim if dim < 0 else dim
        leaves = _leaves(node, self.dim, inserting=False)
        if self.dim < ndim:  # Tells torch the size, also if there is no leaf.
            leaves.append((torch.empty(node._batch_size[self.dim], 0), 0))
        self.tensors = [leaf for leaf, _ in leaves]
        self.dims = [dim for _, dim in leaves]

    def rebuild(self, tensors: list[Tensor]) -> Any:
        remaining = iter(tensors)
        return _relaid(self.node, self.dim, None, lambda leaf, dim: next(remaining))


class _Output:
    """A returned tensordict, which gets the mapped dimension at `out_dim`.

    Its leaves bypass torch, which would count `out_dim` among the dimensions of each leaf, and
    misplaces any but 0 on a leaf that does not depend on the input.
    """

    def __init__(self, node: Node, out_dim: int) -> None:
        ndim = len(node._batch_size) + 1
        if not -ndim <= out_dim < ndim:
            raise IndexError(
                f"vmap: out_dim={out_dim} is out of range for {ndim} batch dimensions."
            )
        self.node, self.dim, self.size = node, out_dim % ndim, 0
        self.chunks: list[list[Tensor]] = []

    def add_chunk(self, node: Node) -> None:
        running: Any = retrieve_current_functorch_interpreter()
        level, size = running.level(), running.batch_size()
        leaves = _leaves(node, self.dim, inserting=True)
        self.chunks.append([_remove_batch_dim(leaf, level, size, 0) for leaf, _ in leaves])
        self.size += size

    def rebuild(self) -> Any:
        remaining = iter(zip(*self.chunks, strict=True))

        def place(leaf: Tensor, dim: int) -> Tensor:
            pieces = next(remaining)
            whole = pieces[0] if len(pieces) == 1 else torch.cat(pieces)
            return whole.movedim(0, dim) if dim else whole

        return _relaid(self.node, self.dim, self.size, place)


def _is_node(value: Any) -> bool:
    return isinstance(value, Node)


def _split(tree: Any, dims: Any) -> tuple[list[Any], list[Any], Any] | None:
    """The leaves of `tree`, the dim of each, and its structure; or None if torch should decide."""
    flat, structure = tree_flatten(tree, is_leaf=_is_node)
    if not any(_is_node(value) for value in flat):
        return None
    flat_dims = _broadcast_to_and_flatten(dims, structure)
    return None if flat_dims is None else (flat, flat_dims, structure)


def _vmap_impl(
    func: Any,
    in_dims: Any,
    out_dims: Any,
    randomness: str,
    chunk_size: Any,
    /,
    *args: Any,
    **kwargs: Any,
) -> Any:
    inputs = _split(args, in_dims)
    mapped: dict[int, _Input] = {}
    unmapped: dict[int, Node] = {}
    if inputs:
        flat, dims, _ = inputs
        for i, value in enumerate(flat):
            if _is_node(value) and dims[i] is None:
                unmapped[i], flat[i] = value, None
            elif _is_node(value):
                mapped[i] = _Input(value, dims[i])
                flat[i], dims[i] = mapped[i].tensors, mapped[i].dims
        args, in_dims = tuple(flat), tuple(dims)
    returned: dict[int, _Output] = {}
    shapes: list[Any] = []

    def call(*given: Any, **options: Any) -> Any:
        if inputs:
            values = list(given)
            for i, source in mapped.items():
                values[i] = source.rebuild(values[i])
            for i, node in unmapped.items():  # A copy, so that no batched tensor escapes in it.
                values[i] = node._map(lambda leaf: leaf)
            given = tree_unflatten(values, inputs[2])
        result = func(*given, **options)
        single = _is_node(result) and isinstance(out_dims, tuple) and len(out_dims) == 1
        outputs = _split((result,) if single else result, out_dims)
        if outputs is None:
            return result
        values, flat_dims, output_structure = outputs
        for i, value in enumerate(values):
            if _is_node(value) and flat_dims[i] is not None:
                returned.setdefault(i, _Output(value, flat_dims[i])).add_chunk(value)
                values[i] = ()
        shapes[:] = [output_structure, single]
        return tree_unflatten(values, output_structure)

    call.__name__ = _get_name(func)
    result = vmap_impl(call, in_dims, out_dims, randomness, chunk_size, *args, **kwargs)
    if not returned:
        return result
    output_structure, single = shapes
    values = output_structure.flatten_up_to(result)
    for i, output in returned.items():
        values[i] = output.rebuild()
    result = tree_unflatten(values, output_structure)
    return result[0] if single else result


def install() -> None:
    apis.vmap_impl = _vmap_impl  # type: ignore[attr-defined]
