"""The first message of a checked transfer: the sender's manifest, and its small tensors."""

from __future__ import annotations

import json
import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor
from torch._C import DisableTorchFunctionSubclass

from .leaves import Leaf

# The lengths of the three parts of a note.
_HEADER = struct.Struct("<3Q")
# Up to this many bytes, two copies of a tensor cost less than a message of its own.
_SMALL = 1 << 15


class Note(NamedTuple):
    manifest: bytes
    # The size of each tensor that follows in a message of its own, by its number.
    apart: dict[int, int]
    # The bytes of the others, in their order.
    values: Tensor


def is_small(tensor: Tensor) -> bool:
    return tensor.is_cpu and tensor.nbytes <= _SMALL


def _memory(tensor: Tensor) -> Tensor:
    """The bytes of a packed tensor. Autograd hears as little of a write to them as of a message."""
    return tensor.data.as_strided((tensor.numel(),), (1,)).view(torch.uint8)


def written(manifest: bytes, tensors: Sequence[Tensor], apart: Sequence[int]) -> Tensor:
    """A note that holds all of these packed tensors but those with the numbers in `apart`."""
    sizes = {number: tensors[number].nbytes for number in apart}
    listing = json.dumps(list(sizes.items())).encode()
    with DisableTorchFunctionSubclass():
        values = [_memory(x) for number, x in enumerate(tensors) if number not in sizes]
    header = _HEADER.pack(len(manifest), len(listing), sum(map(Tensor.numel, values)))
    text = torch.frombuffer(bytearray(header + manifest + listing), dtype=torch.uint8)
    return torch.cat([text, *values])


def length(start: Tensor) -> int:
    """The length of the note that starts with these bytes."""
    return _HEADER.size + sum(_HEADER.unpack_from(start.numpy().data))


def read(note: Tensor) -> Note:
    data = note.numpy().data
    _, first, second, end = accumulate(_HEADER.unpack_from(data), initial=_HEADER.size)
    apart = dict(json.loads(bytes(data[first:second])))
    return Note(bytes(data[_HEADER.size : first]), apart, note[second:end])


def deliver(note: Note, leaves: Sequence[Leaf]) -> None:
    """Write the tensors of a note into leaves that have the same manifest."""
    held = [leaf for number, leaf in enumerate(leaves) if number not in note.apart]
    if not held:
        return
    targets = [x.tensor if x.is_direct() and x.tensor.is_cpu else _room(x.tensor) for x in held]
    # Only this mode may write to a tensor that was made in it.
    with DisableTorchFunctionSubclass(), torch.inference_mode():
        sizes = [target.nbytes for target in targets]
        torch.split_with_sizes_copy(note.values, sizes, out=list(map(_memory, targets)))
    for leaf, target in zip(held, targets):
        if target is not leaf.tensor:
            leaf.store(target)


def _room(tensor: Tensor) -> Tensor:
    return torch.empty(tensor.shape, dtype=tensor.dtype, device="cpu")
