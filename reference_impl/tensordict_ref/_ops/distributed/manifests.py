"""What the ranks of a checked transfer compare before any value is written."""

from __future__ import annotations

import functools
import itertools
import json
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from torch import Tensor

from ..._core.jagged import is_jagged, ragged_dim
from ..._core.keys import Path
from ..._io.consolidated.layout import pieces_of
from .leaves import Leaf, member_name

# One line of text for each thing that the ranks must agree on.
Manifest: TypeAlias = list[str]


def manifest_of(leaves: Sequence[Leaf]) -> Manifest:
    return [
        f"{path} as {'sparse ' * tensor.is_sparse}{tensor.dtype} {list(tensor.shape)}{_rows(whole)}"
        for _, path, tensor, whole in leaves
    ]


def _rows(nested: Tensor | None) -> str:
    """Only the values of a nested tensor travel, so both sides must cut them at the same places."""
    if nested is None:
        return ""
    shapes = repr([tuple(row.shape) for row in nested.unbind()])
    if is_jagged(nested):  # There may be gaps between the rows.
        shapes += f" from {nested.offsets().tolist()}"  # type: ignore[attr-defined]
    return f" in rows of shapes {shapes[:80]} (checksum {zlib.crc32(shapes.encode()):x})"


def difference(first: Manifest, second: Manifest, names: tuple[str, str]) -> str:
    """A message about the first line that differs. It is empty if none does."""
    for one, other in itertools.zip_longest(first, second, fillvalue="nothing"):
        if one != other:
            return (
                f"The tensordicts of the transfer differ: {names[0]} has {one} where {names[1]} "
                f"has {other}. Nothing was written."
            )
    return ""


def leaves_manifest(leaves: Sequence[Leaf], pseudo_rand: bool) -> bytes:
    """The manifest of a `send` of each leaf, as JSON."""
    options = f"consolidated=False and pseudo_rand={bool(pseudo_rand)}"
    return json.dumps([options, *manifest_of(leaves)]).encode()


def block_manifest(node: Any) -> bytes:
    """The manifest of a `send` of the block of a consolidated node, as JSON."""
    return _spelled(node._block.storage.nbytes, tuple(_places(node, ())))


def _places(node: Any, path: Path) -> Iterator[tuple[Any, ...]]:
    """The path and key, dtype, shape and offset of each tensor in a block."""
    if node._has_members():
        for number, member in enumerate(node.tensordicts):
            yield from _places(member._unwrapped(), (*path, member_name(node, number)))
        return
    for key, value in node._items():
        if not isinstance(value, Tensor):
            if not value._is_non_tensor:
                yield from _places(value._unwrapped(), (*path, key))
        elif value.is_nested:
            for part, x in pieces_of(value).items():
                name = f"{part} along {ragged_dim(value)}"
                yield (*path, key), name, x.dtype, x.shape, x.storage_offset()
        else:
            yield path, key, value.dtype, value.shape, value.storage_offset()


# The places are read anew for each transfer, so this cannot give the text of an older state.
@functools.lru_cache(8)
def _spelled(size: int, places: tuple[Any, ...]) -> bytes:
    lines = sorted(
        f"{(*path, key)} as {dtype} {list(shape)} at byte {offset * dtype.itemsize}"
        for path, key, dtype, shape, offset in places
    )
    return json.dumps(["consolidated=True", *lines, f"a block of {size} bytes"]).encode()
