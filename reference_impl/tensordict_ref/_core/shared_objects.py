"""Non-tensor data whose later values other processes can read."""

from __future__ import annotations

import functools
import multiprocessing
from multiprocessing.reduction import ForkingPickler
from typing import Any


class Slot:
    """Where one object lives. Only written values travel, so the first need not be picklable."""

    def __init__(self, first: Any, board: Any, number: int) -> None:
        self.first, self.board, self.number = first, board, number

    def read(self) -> Any:
        written = self.board.get(self.number)
        return self.first if written is None else written[0]

    def write(self, value: Any) -> None:
        self.board[self.number] = (value,)

    def __reduce__(self) -> tuple[Any, ...]:
        # As with a tensor, only multiprocessing's own pickler keeps the memory shared.
        return set, ()  # Something empty that any unpickler builds.


ForkingPickler.register(Slot, lambda slot: (Slot, (slot.first, slot.board, slot.number)))


def share_objects(node: Any) -> None:
    """Give each object in the tree a slot. The first call that finds one starts a manager."""
    cells = [cell for cell in _cells(node) if cell._slot is None]
    if cells:
        board = _manager().dict()
        for number, cell in enumerate(cells):
            cell._move_to(Slot(cell._object, board, number))


def _cells(node: Any) -> list[Any]:
    if node._is_non_tensor and not node._has_members():
        return [node]
    return [cell for child in node._children() for cell in _cells(child)]


@functools.cache
def _manager() -> Any:
    return multiprocessing.Manager()
