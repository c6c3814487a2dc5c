"""`torch.vmap` over the batch dimensions of tensordicts.

A pytree cannot tell which of its dimensions vmap has taken or added, so `install` wraps torch's
implementation. The wrapper keeps tensordicts from torch, and itself takes the dimension from
their leaves and puts it back. Calls without tensordicts pass through unchanged.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Size, Tensor
from torch._functorch import apis
from torch._functorch.pyfunctorch import retrieve_current_functorch_interpreter
from torch._functorch.vmap import _add_batch_dim, _get_name, _remove_batch_dim, vmap_impl
from torch.nn import Parameter
from torch.utils._pytree import _broadcast_to_and_flatten, tree_flatten, tree_unflatten

from ..._core import builtin
from ..._core.dims import as_names
from ..._core.node import BatchExempt, Node
from ..._core.uninitialized import is_lazy, uninitialized_row
from .pytree import members_of, restacked

Visit = Callable[[Tensor, int], Any]


class _Rows(list[Any]):
    """Per-row objects along the mapped dimension. The function sees all of them at once."""

    members: list[Any]


def _relaid(node: Any, dim: int, size: int | None, visit: Visit) -> Any:
    """`node` with the batch dimension `dim` removed, or inserted if it has a `size`.

    Each leaf becomes `visit(leaf, its dim)`.
    """
    stack = members_of(node) if node._has_members() else None
    if stack and (size is not None or dim != stack[1]):
        members, stack_dim = stack
        inner = [_relaid(member, dim - (dim > stack_dim), size, visit) for member in members]
        shift = -(dim < stack_dim) if size is None else int(dim <= stack_dim)
        return restacked(node, inner, stack_dim + shift, node.names[stack_dim])
    shape, names = list(node._batch_size), list(node._names or ())
    if size is None:
        del shape[dim : dim + 1], names[dim : dim + 1]
    else:
        shape.insert(dim, size)
        names.insert(dim, None)
    layout = Size(shape), node._names and as_names(names), node._device
    if node._is_non_tensor:
        content = node._content() if stack is None else _Rows(row._content() for row in stack[0])
        if stack is not None:
            content.members = stack[0]
        elif size is not None and _are_rows_of(content, size, node):
            return restacked(node, content.members, dim)
        return builtin.NonTensorData._new(content, *layout)
    entries = {}
    for key, value in node._items():
        if type(value) is Tensor or type(value) is Parameter:
            entries[key] = visit(value, dim)
        elif isinstance(value, Node):
            entries[key] = _relaid(value, dim, size, visit)
        elif isinstance(value, BatchExempt):
            entries[key] = value._rebatched(layout[0])
        elif is_lazy(value):
            entries[key] = uninitialized_row(value) if size is None else value
        else:
            entries[key] = visit(value, dim)
    return node._like(entries, *layout)


def _are_rows_of(content: Any, size: int, node: Node) -> bool:
    if not isinstance(content, _Rows):
        return False
    return len(content) == size and content.members[0]._batch_size == node._batch_size


def _running(size: int | None = None) -> tuple[int, int]:
    """The level and the size of the innermost map. It is quicker if the caller knows the size."""
    if size is not None and not torch.compiler.is_dynamo_compiling():
        return torch._C._functorch.current_level(), size
    interpreter: Any = retrieve_current_functorch_interpreter()
    return interpreter.level(), interpreter.batch_size()


class _Input:
    """A tensordict that is mapped along `dim`, which may also be a dimension of all its leaves."""

    def __init__(self, node: Any, dim: int) -> None:
        ndim = len(node._batch_size)
        self.node, self.dim, self.done = node, dim + ndim if dim < 0 else dim, 0
        if 0 <= self.dim < ndim:
            self.size = node._batch_size[self.dim]
            return
        sizes = {leaf.shape[dim : dim + 1] for leaf in node._tensors()}
        if dim < 0 or len(sizes) != 1 or Size() in sizes:
            raise ValueError(f"vmap: in_dim={dim} is out of range for {ndim} batch dimensions.")
        self.size = sizes.pop()[0]

    def next_chunk(self, level: int, size: int) -> Any:
        node, start = self.node, self.done
        self.done += size
        if size != self.size and self.dim < len(node._batch_size):
            node = node[(*(slice(None),) * self.dim, slice(start, self.done))]
        elif size != self.size:
            node = node._map(lambda leaf: leaf.narrow(self.dim, start, size))
        return _relaid(node, self.dim, None, lambda leaf, dim: _add_batch_dim(leaf, dim, level))


def _output(node: Node, out_dim: int, level: int, size: int) -> tuple[Any, int]:
    """A returned tensordict with the mapped dimension at `out_dim`, and that dimension."""
    ndim = len(node._batch_size) + 1
    if not -ndim <= out_dim < ndim:
        raise IndexError(f"vmap: out_dim={out_dim} is out of range for {ndim} batch dimensions.")

    def place(leaf: Tensor, dim: int) -> Tensor:
        # torch misplaces any dimension but 0 on a leaf that does not depend on the input.
        whole = _remove_batch_dim(leaf, level, size, 0)
        return whole.movedim(0, dim) if dim else whole

    return _relaid(node, out_dim % ndim, size, place), out_dim % ndim


def _is_node(value: Any) -> bool:
    return isinstance(value, Node)


class _Tree:
    """The arguments or the results of a call, flat, with tensordicts as leaves."""

    def __init__(self, tree: Any, dims: Any) -> None:
        # The usual forms are spared the pytree functions, which cost more than the map itself.
        self.lone = isinstance(tree, (Node, Tensor))
        self.structure = None
        if self.lone or (type(tree) is tuple and all(isinstance(x, (Node, Tensor)) for x in tree)):
            self.values = [tree] if self.lone else list(tree)
            self.dims: Any = list(dims) if isinstance(dims, tuple) else [dims] * len(self.values)
        else:
            self.values, self.structure = tree_flatten(tree, is_leaf=_is_node)
            self.dims = _broadcast_to_and_flatten(dims, self.structure) or ()
        # If the dims do not fit, torch gets the call as it is, and says so.
        fits = len(self.dims) == len(self.values)
        self.nodes = [i for i, value in enumerate(self.values) if fits and _is_node(value)]

    def flatten(self, tree: Any) -> list[Any]:
        if self.structure is not None:
            return self.structure.flatten_up_to(tree)
        return [tree] if self.lone else list(tree)

    def unflatten(self, values: list[Any]) -> Any:
        if self.structure is not None:
            return tree_unflatten(values, self.structure)
        return values[0] if self.lone else tuple(values)


def vmapped(
    func: Any,
    in_dims: Any,
    out_dims: Any,
    randomness: str,
    chunk_size: int | None,
    /,
    *args: Any,
    **kwargs: Any,
) -> Any:
    """`torch.vmap(func, in_dims, ...)(*args, **kwargs)`."""
    inputs = _Tree(args, in_dims)
    mapped = {
        i: _Input(inputs.values[i], inputs.dims[i])
        for i in inputs.nodes
        if inputs.dims[i] is not None
    }
    passed = [i for i in range(len(inputs.values)) if i in mapped or i not in inputs.nodes]
    if inputs.nodes:
        # In place of a mapped tensordict, torch gets a tensor that has only its size.
        args = tuple(
            torch.empty(mapped[i].size, 0) if i in mapped else inputs.values[i] for i in passed
        )
        in_dims = tuple(0 if i in mapped else inputs.dims[i] for i in passed)
    whole = next(iter(mapped.values())).size if mapped and chunk_size is None else None
    chunks: list[tuple[_Tree, dict[int, tuple[Any, int]]]] = []

    def call(*given: Any, **options: Any) -> Any:
        running = _running(whole) if mapped else ()
        if inputs.nodes:
            values = list(inputs.values)
            for i, value in zip(passed, given):
                values[i] = value
            for i in inputs.nodes:
                # An unmapped one is copied, so that no batched tensor escapes in it.
                values[i] = mapped[i].next_chunk(*running) if i in mapped else values[i]._map(_same)
            given = inputs.unflatten(values)
        result = func(*given, **options)
        outputs = _Tree(result, out_dims)
        returned = {
            i: _output(outputs.values[i], outputs.dims[i], *(running or _running()))
            for i in outputs.nodes
            if outputs.dims[i] is not None
        }
        if not returned:
            return result
        chunks.append((outputs, returned))
        # In place of a tensordict, torch gets a tree without leaves.
        empty = ((),) if outputs.lone else ()
        return outputs.unflatten(
            [empty if i in returned else x for i, x in enumerate(outputs.values)]
        )

    call.__name__ = _get_name(func)
    result = vmap_impl(call, in_dims, out_dims, randomness, chunk_size, *args, **kwargs)
    if not chunks:
        return result
    outputs, returned = chunks[0]
    values = outputs.flatten(result)
    for i, (node, dim) in returned.items():
        values[i] = node if len(chunks) == 1 else torch.cat([r[i][0] for _, r in chunks], dim)
    return outputs.unflatten(values)


def _same(leaf: Tensor) -> Tensor:
    return leaf


def install() -> None:
    apis.vmap_impl = vmapped  # type: ignore[assignment]
