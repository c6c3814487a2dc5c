"""Blocks of memory, and the part of each that a tensor uses: views against copies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import torch

from tensordict_ref import LazyStackedTensorDict

from ..elements import element
from .parts import Drawing, Subject, is_node, number, tint

# In a larger block, a cell stands for several elements. There, and for mixed dtypes, it is blank.
_MOST_CELLS = 12


def look(value: Any) -> dict[str, torch.Tensor]:
    """Each tensor that the value holds, by the index that reaches it."""
    if not (is_node(value) or isinstance(value, torch.Tensor)):
        raise TypeError(f"expected a tensordict or a tensor, and got {type(value).__name__}")
    return dict(_held(value, ""))


def _held(value: Any, index: str) -> Iterator[tuple[str, torch.Tensor]]:
    if isinstance(value, LazyStackedTensorDict):  # To read a key would copy.
        for position, member in enumerate(value.tensordicts):
            yield from _held(member, f"{index}[{':, ' * value.stack_dim}{position}]")
    elif is_node(value):
        for key, entry in value.items():
            yield from _held(entry, f'{index}["{key}"]')
    elif isinstance(value, torch.Tensor) and value.numel():
        yield index.replace('"]["', '", "'), value.detach()


def draw(subjects: Sequence[Subject]) -> Drawing:
    blocks: dict[int, dict[str, torch.Tensor]] = defaultdict(dict)
    for name, _, found in subjects:
        for index, tensor in found.items():
            blocks[tensor.untyped_storage().data_ptr()][name + index] = tensor
    drawn = [_block(position, users) for position, users in enumerate(blocks.values())]
    words = (
        f"{' and '.join(users)} "
        + ("use one block of memory." if len(users) > 1 else "has memory of its own.")
        for users in blocks.values()
    )
    caption = "Each box is one block of memory. Filled cells are the part that a tensor uses."
    if any(len(users) > 1 for users in blocks.values()):
        caption += " A write to a cell shows in every tensor of the box that uses it."
    return Drawing(element("div.pic-row", drawn), caption, " ".join(words))


def _block(position: int, users: dict[str, torch.Tensor]) -> str:
    first = next(iter(users.values()))
    size = first.untyped_storage().nbytes()
    length = size // min(tensor.element_size() for tensor in users.values())
    count = min(length, _MOST_CELLS)
    is_readable = length == count and len({tensor.dtype for tensor in users.values()}) == 1
    values = first.as_strided([length], [1], 0).tolist() if is_readable else []
    texts = [number(value) for value in values] or [""] * count
    cells = []
    for name, tensor in users.items():
        used = _used(tensor, count)
        strip = [
            element(f"span.pic-cell.{tint(position)}", text)
            if cell in used
            else element("span.pic-cell.pic-unused", text)
            for cell, text in enumerate(texts)
        ]
        cells += [element("span.pic-key", name), element("span.pic-strip", strip)]
    title = "shared memory" if len(users) > 1 else "memory of its own"
    heading = element("div.pic-fact", title if is_readable else f"{title}, {size:,} bytes")
    return element("div.pic-member", heading, element("div.pic-users", cells))


def _used(tensor: torch.Tensor, count: int) -> set[int]:
    """Which of `count` equal parts of its storage the tensor reaches."""
    length = tensor.untyped_storage().nbytes() // tensor.element_size()
    places = torch.arange(length).as_strided(tensor.shape, tensor.stride(), tensor.storage_offset())
    first, last = places * count // length, ((places + 1) * count - 1) // length
    return {cell for cell in range(count) if ((first <= cell) & (cell <= last)).any()}
