"""What ties a tensordict to its directory after a save or a load."""

from __future__ import annotations

import os
from typing import Any

from .._mapping.locking import mark
from .._non_tensor.sharing import share_objects
from .describing import Description
from .files import PathLike
from .mappings import Origin
from .reading import saved_files
from .transaction import Transaction


def settle(nodes: dict[str, Any], prefix: PathLike | None) -> None:
    """Tell each node, given by its folder, where it is saved: as named, and as an absolute path."""
    for folder, node in nodes.items():
        path = None if prefix is None else os.path.join(os.fspath(prefix) or ".", folder)
        node._unwrapped()._home = path and (path, os.path.abspath(path))


def way_to(home: tuple[str, str]) -> str:
    """The folder by the name that it was given, unless the working directory has changed."""
    named, absolute = home
    return named if os.path.abspath(named) == absolute else absolute


def connect(node: Any, share_non_tensor: bool = False) -> None:
    """Mark a settled tree as memory-mapped, so that writes to its objects reach their files."""
    origins = (getattr(leaf, "_origin", None) for leaf in node._tensors())
    witness = next((origin for origin in origins if origin and origin.inode), None)
    if share_non_tensor:
        share_objects(node)

    def visit(part: Any, outer: int) -> None:
        if not part._is_non_tensor:
            for child in part._children():
                visit(child._unwrapped(), len(part._batch_size))
        elif part._home:
            Keeper(part._home[1], outer, witness).watch(part)

    visit(node._unwrapped(), 0)
    mark(node, "memmap")


class Keeper:
    """Writes one non-tensor entry to its folder after each change."""

    def __init__(self, folder: str, outer: int, witness: Origin | None) -> None:
        self.folder = folder
        self.outer = outer
        # A tensor's file, which tells whether the directory still holds the same save.
        self.witness = witness
        self.entry: Any = None

    def watch(self, entry: Any) -> None:
        self.entry = entry
        pending = [entry]
        while pending:
            node = pending.pop()
            node._keeper = self
            pending += node._children()

    def __call__(self, node: Any) -> None:
        """Hear that the entry, or a part of it, has been written."""
        # After unpickling, only a node with a folder of its own is known to be the whole entry.
        entry = node if self.entry is None and node._home else self.entry
        if entry is None or entry._backing != "memmap":
            return
        if os.path.isdir(self.folder) and (self.witness is None or self.witness.is_current()):
            description = Description()
            description.objects(entry, "", (), self.outer)
            with Transaction(self.folder) as transaction:
                transaction.write(description.documents)
                with transaction.exclusive():
                    transaction.commit(saved_files(self.folder))

    def __reduce__(self) -> Any:
        # A pickled row must not bring the whole entry with it.
        return Keeper, (self.folder, self.outer, self.witness)
