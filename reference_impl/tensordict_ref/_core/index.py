"""What an index selects from a batch, worked out once for all leaves."""

from __future__ import annotations

import operator
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Size, Tensor
from torch.compiler import is_dynamo_compiling

from .dims import Names, as_names
from .errors import IndexRuntimeError
from .options import FAST_PATHS

# Ints, slices, None, integer tensors, and boolean tensors without dimensions.
Index: TypeAlias = tuple[Any, ...]
ALL = slice(None)
_LARGE = 1 << 15  # Elements.


def plain_index(index: Any, shape: Size) -> tuple[Index, int]:
    """Any torch index as an `Index`, and how many dimensions it takes, which may be too many."""
    if type(index) in (int, slice) or (isinstance(index, Tensor) and index.dtype is torch.long):
        return (index,), 1
    parts = [_plain(part) for part in (index if isinstance(index, tuple) else (index,))]
    widths = [_width(part) for part in parts]
    taken = sum(widths)
    plain: list[Any] = []
    dim, spare = 0, len(shape) - taken
    for place, part in enumerate(parts):
        if part is Ellipsis:
            if spare < 0:
                raise IndexRuntimeError(
                    f"An index has at most one ellipsis, and with it takes no more dimensions "
                    f"than there are in {list(shape)}."
                )
            if place < len(parts) - 1:
                plain += [ALL] * spare
            dim, spare = dim + spare, -1
        elif isinstance(part, Tensor) and part.dtype is torch.bool and part.ndim:
            covered = shape[dim : dim + part.ndim]
            if any(size != own and size != -1 for size, own in zip(covered, part.shape)):
                raise IndexError(
                    f"The mask has the shape {list(part.shape)}, which does not match "
                    f"{list(shape)} from dimension {dim} on."
                )
            # Each leaf would otherwise search the mask again.
            plain += part.nonzero(as_tuple=True)
        else:
            plain.append(part)
        dim += widths[place]
    return tuple(plain), taken


def index_for_write(index: Any, shape: Size) -> tuple[Index, int]:
    """`plain_index`, with copies of the tensors: they may be among the entries that are written."""
    plain, taken = plain_index(index, shape)
    if type(index) not in (int, slice):
        plain = tuple([part.clone() if isinstance(part, Tensor) else part for part in plain])
    return plain, taken


def _plain(part: Any) -> Any:
    if part is None or part is Ellipsis or type(part) in (int, slice):
        return part
    if isinstance(part, (list, tuple, range)):
        part = _from_sequence(part)
    elif isinstance(part, (bool, np.bool_)):
        part = torch.tensor(bool(part), device="cpu")
    elif isinstance(part, np.ndarray):
        # torch reads no negative strides, and indexes with few of NumPy's integer types.
        widen = part.dtype.kind in "iu" and part.dtype != np.uint8
        part = torch.from_numpy(part.astype(np.int64) if widen else part.copy())
    elif isinstance(part, torch.SymInt):
        return part
    elif not isinstance(part, Tensor):
        if not hasattr(part, "__index__"):
            raise _NoIndexError(f"{part!r} is no index, and no part of one.")
        return operator.index(part)
    if part.dtype is torch.uint8:
        return part.bool()
    if part.dtype not in (torch.int64, torch.int32, torch.bool):
        raise IndexError(f"An index holds integers or booleans, and this one holds {part.dtype}.")
    return part


class _NoIndexError(IndexError, TypeError):
    """An object that cannot index."""


def _from_sequence(part: Any) -> Tensor:
    if not len(part):
        return torch.zeros(0, dtype=torch.long, device="cpu")
    try:
        return torch.tensor(part, device="cpu")
    except (TypeError, ValueError) as error:
        raise _NoIndexError(f"{part!r} is no index: {error}") from None


def is_advanced(part: Any) -> bool:
    """Whether torch copies for this part. An integer tensor without dimensions acts as an int."""
    return isinstance(part, Tensor) and (part.ndim > 0 or part.dtype is torch.bool)


def _width(part: Any) -> int:
    if isinstance(part, Tensor) and part.dtype is torch.bool:
        return part.ndim
    return 0 if part is None or part is Ellipsis else 1


def selection(index: Index, shape: Size, names: Names) -> tuple[Size, Names]:
    """The shape and the names of what `index` selects. A size of -1 matches any position."""
    if len(index) == 1:
        if isinstance(index[0], Tensor) and index[0].ndim == 1:
            return index[0].shape + shape[1:], names
        if isinstance(index[0], slice):
            return Size((_length(index[0], shape[0]),) + tuple(shape)[1:]), names
    sizes: list[int] = []
    origins: list[int | None] = []  # The dimension that each one of the result comes from.
    tensors: list[tuple[Size, int | None]] = []
    dim = start = 0
    for part in index:
        if part is None:
            sizes.append(1)
            origins.append(None)
            continue
        if isinstance(part, slice):
            sizes.append(_length(part, shape[dim]))
            origins.append(dim)
        elif is_advanced(part):
            # The tensors' dimensions take their place if they are neighbours, or else go first.
            start = len(sizes) if not tensors or start == len(sizes) else 0
            if part.dtype is torch.bool:
                tensors.append((Size([int(part)]), None))
                continue
            tensors.append((part.shape, dim))
        elif type(part) is int and shape[dim] >= 0 and not -shape[dim] <= part < shape[dim]:
            raise out_of_bounds(part, dim, shape[dim])
        dim += 1
    if tensors:
        common = _broadcast([own for own, _ in tensors])
        sizes[start:start] = common
        origins[start:start] = _origins(tensors, len(common)) if names else ()
    if names:
        names = as_names([None if at is None else names[at] for at in origins] + [*names[dim:]])
    return Size(sizes + list(shape)[dim:]), names


def _length(part: slice, size: int) -> int:
    if part.step is not None and part.step <= 0:
        raise ValueError("The step of a slice must be greater than zero.")
    if size < 0 or (part.start is None and part.stop is None and part.step is None):
        return size
    # `part.indices(size)` would make the compiler trace once more for each size.
    span = _bound(part.stop, size, size) - _bound(part.start, size, 0)
    if span <= 0:
        return 0
    return span if part.step is None else (span - 1) // operator.index(part.step) + 1


def _bound(position: Any, size: int, default: int) -> int:
    """An end of a slice, counted from the front and kept within the dimension."""
    if position is None:
        return default
    if not isinstance(position, (int, torch.SymInt)):
        position = operator.index(position)
    if position < 0:
        return 0 if -position > size else size + position
    return size if position > size else position


def _broadcast(shapes: list[Size]) -> Size:
    if all(shape == shapes[0] for shape in shapes[1:]):
        return shapes[0]
    try:
        return torch.broadcast_shapes(*shapes)
    except RuntimeError:
        listed = [list(shape) for shape in shapes]
        raise IndexError(f"Index tensors of the shapes {listed} do not broadcast.") from None


def _origins(tensors: list[tuple[Size, int | None]], ndim: int) -> list[int | None]:
    """A dimension has an origin if a single tensor runs along it, and along nothing else."""
    runners: list[list[int | None]] = [[] for _ in range(ndim)]
    for shape, dim in tensors:
        axes = [axis for axis in range(-len(shape), 0) if shape[axis] != 1 or len(shape) == 1]
        for axis in axes:
            runners[axis].append(dim if len(axes) == 1 else None)
    return [found[0] if len(found) == 1 else None for found in runners]


def checked_selection(index: Index, shape: Size) -> Size:
    """The shape of what a write selects. torch finds a bad position only halfway into the write."""
    if len(index) == 1 and type(index[0]) is int and -shape[0] <= index[0] < shape[0]:
        return shape[1:]
    for part, size in zip([part for part in index if _width(part)], shape):
        # On a GPU the answer would cost a synchronization.
        if isinstance(part, Tensor) and part.is_cpu and size >= 0:
            part.new_empty_strided([size], [0])[part]
    return selection(index, shape, None)[0]


def may_gather(index: Any) -> bool:
    """Whether `gathered` may answer this index."""
    return type(index) is Tensor and FAST_PATHS and not is_dynamo_compiling()


def gathered(leaf: Tensor, rows: Tensor) -> Tensor:
    """`leaf[rows]`. From a large leaf, `index_select` copies rows up to ten times as fast."""
    if leaf.numel() >= _LARGE and _suits(leaf, rows):
        # It takes no negative position, and its error for a high one says less.
        low, high = rows.aminmax()
        if int(low) >= 0 and int(high) < leaf.shape[0]:
            return leaf.index_select(0, rows)
    return leaf[rows] if type(leaf) is Tensor else Tensor.__getitem__(leaf, rows)


def _suits(leaf: Tensor, rows: Tensor) -> bool:
    """Whether `index_select` gives the strides and the graph that indexing would."""
    if torch._C._are_functorch_transforms_active() or not (leaf.is_cpu and rows.is_cpu):
        return False
    is_list = rows.ndim == 1 and rows.dtype is torch.long and rows.numel() > 0
    is_dense = leaf.layout is torch.strided and not (leaf.is_nested or leaf.is_quantized)
    return (
        is_list and is_dense and leaf.ndim > 1 and leaf.is_contiguous() and not leaf.requires_grad
    )


def out_of_bounds(position: int, dim: int, size: int) -> IndexError:
    return IndexError(f"index {position} is out of bounds for dimension {dim} with size {size}")


def is_view(index: Index) -> bool:
    """Whether torch answers `index` with a view."""
    for part in index:  # noqa: SIM110
        if type(part) not in (int, slice) and is_advanced(part):
            return False
    return True


def selects_all(index: Index) -> bool:
    for part in index:  # noqa: SIM110
        if not isinstance(part, slice) or part != ALL:
            return False
    return True
