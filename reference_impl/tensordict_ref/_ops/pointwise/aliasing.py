"""In-place calls on leaves that share memory, such as one tensor under two keys."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, UntypedStorage
from torch.compiler import is_dynamo_compiling

from ..._core.keys import Path, as_key
from ..._core.node import Node
from ..._io.directory.mappings import origin_of


def may_overlap(leaves: Sequence[Tensor]) -> bool:
    """Whether a write to one of the leaves may change another."""
    if len(leaves) < 2:
        return False
    if is_dynamo_compiling():
        return True  # The compiler sees no addresses, and removes the copies that are needless.
    try:
        storages = list(map(Tensor.untyped_storage, leaves))
        # Torch resizes only memory that it has allocated, which has no second storage.
        if len(set(storages)) == len(storages) and all(map(UntypedStorage.resizable, storages)):
            return False
        spans = sorted(_span(x, s) for x, s in zip(leaves, storages) if x.numel())
    except RuntimeError:
        return True  # A sparse tensor has no storage, nor has one under `vmap`.
    return any(one[0] == other[0] and other[1] < one[2] for one, other in pairwise(spans))


def _span(leaf: Tensor, storage: UntypedStorage) -> tuple[str, int, int]:
    """The file or device of a leaf, and where in it its bytes start and end."""
    place, start = str(leaf.device), leaf.data_ptr()
    if (origin := origin_of(storage)) and origin.shared:  # A file may be mapped twice.
        place, start = f"{origin.path} {origin.inode}", origin.start + start - storage.data_ptr()
    if leaf.is_contiguous():
        return place, start, start + leaf.nbytes
    last = sum((size - 1) * stride for size, stride in zip(leaf.shape, leaf.stride()))
    return place, start, start + (last + 1) * leaf.element_size()


def write_together(
    leaves: Sequence[Tensor], results: Sequence[Tensor], places: Sequence[tuple[Node, Path]]
) -> None:
    """Copy each result into its leaf. If they disagree on shared memory, change nothing."""
    can_read = not (is_dynamo_compiling() or torch._C._are_functorch_transforms_active())
    before = [leaf.detach().clone() for leaf in leaves] if can_read else []
    for leaf, result in zip(leaves, results):
        leaf.copy_(result)
    for (_, path), leaf, result in zip(places, leaves, results) if can_read else ():
        if not _has_kept(leaf.detach(), result.detach()):
            for target, old in zip(leaves, before):
                target.detach().copy_(old)
            raise RuntimeError(
                f"The entry {as_key(path)!r} shares memory with another entry or row, and the two "
                "would get different values. Call clone() first."
            )


def _has_kept(leaf: Tensor, result: Tensor) -> bool:
    if leaf.is_meta or leaf.is_nested or leaf.layout != torch.strided or leaf.equal(result):
        return True
    # The last bit of a result depends on whether torch took its vectorized loop.
    inexact = leaf.is_floating_point() or leaf.is_complex()
    return inexact and leaf.allclose(result, 4 * torch.finfo(leaf.dtype).eps, 0, equal_nan=True)
