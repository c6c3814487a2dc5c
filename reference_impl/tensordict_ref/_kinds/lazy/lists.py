"""Lists that are written to a lazy stack, with one item for each member."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from torch import Tensor

from ..._core.errors import IndexRuntimeError
from ..._core.keys import Key
from ..._core.node import Node
from ..._core.options import list_to_stack
from ..._core.values import admit


class PerMember(Node):
    """A value for each member, already admitted there. It fits the stack, and is never stored."""

    def __init__(self, stack: Node, pieces: list[Any]) -> None:
        self.pieces = pieces
        self._batch_size, self._names, self._device = stack._batch_size, stack._names, stack._device

    def _keys(self) -> Iterable[str]:
        return ()


def split_list(stack: Any, key: Key, value: Any) -> Any:
    """`value`, cut up beforehand if converting it whole would force one shape on all members."""
    members = stack.tensordicts
    if not isinstance(value, list) or not list_to_stack():
        return value
    pieces = _columns(value, stack.stack_dim)
    if len(pieces) != len(members):
        raise RuntimeError(
            f"batch dimension mismatch, got {len(pieces)} items for the {len(members)} members "
            f"of the stack, for key {key!r}."
        )
    return PerMember(stack, [admit(member, key, piece) for member, piece in zip(members, pieces)])


def _columns(rows: Any, dim: int) -> list[Any]:
    """Nested lists cut along their level `dim`."""
    if not isinstance(rows, (list, tuple, Tensor)):
        raise IndexRuntimeError("The list has fewer levels than the stack dimension needs.")
    if dim == 0:
        return list(rows)
    cut = [_columns(row, dim - 1) for row in rows]
    if any(len(row) != len(cut[0]) for row in cut):
        raise RuntimeError("The rows of the list differ in length on the stack dimension.")
    return [list(column) for column in zip(*cut)]
