"""What ties a tensordict to its directory after a save or a load."""

from __future__ import annotations

import json
import os
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.locks import lock_backed
from ..._core.member_objects import same_value
from ..._core.shared_objects import share_objects
from ..._io.directory.describing import Description
from ..._io.directory.folders import Folder
from ..._io.directory.layout import META
from ..._io.directory.mappings import Origin, lies_in_a_save, replaced
from ..._io.directory.ownership import saved_files
from ..._io.directory.padded_rows import padded, write_rows
from ..._io.directory.reading import Reader
from ..._io.directory.transaction import Transaction
from ..._io.files import PathLike
from ..._io.objects import RefusedPickleError

_NO_BATCH = Size()


def set_folders(nodes: dict[str, Any], prefix: PathLike | None) -> None:
    """Tell each node, given by its folder, where it is saved: as named, and as an absolute path."""
    for folder, node in nodes.items():
        path = None if prefix is None else os.path.join(os.fspath(prefix) or ".", folder)
        node._unwrapped()._home = path and (path, os.path.abspath(path))


def folder_path(home: tuple[str, str]) -> str:
    """The folder by the name that it was given, unless the working directory has changed."""
    named, absolute = home
    return named if os.path.abspath(named) == absolute else absolute


def mark_mapped(node: Any, share_non_tensor: bool = False) -> None:
    """Mark a settled tree as memory-mapped."""
    if share_non_tensor:
        share_objects(node)
    write_objects_through(node)
    lock_backed(node, "memmap")


def write_objects_through(node: Any, outer: int = 0) -> None:
    """Make writes to the objects of a settled tree reach their files, as tensor writes do."""
    origins = (getattr(leaf, "_origin", None) for leaf in node._tensors())
    witness = next((origin for origin in origins if origin and origin.inode), None)

    def visit(part: Any, outer: int) -> None:
        if not part._is_non_tensor:
            for child in part._children():
                visit(child._unwrapped(), len(part._batch_size))
        elif part._home and os.access(part._home[1], os.W_OK):
            EntryWriter(part._home[1], outer, witness, part._batch_size).watch(part)

    visit(node._unwrapped(), outer)


class EntryWriter:
    """Writes one non-tensor entry to its folder after each change."""

    def __init__(
        self, folder: str, outer: int, witness: Origin | None, size: Size = _NO_BATCH
    ) -> None:
        self.folder = folder
        self.outer = outer  # How many of its batch dimensions are those of its parent.
        self.size = size
        # A tensor's file, which tells whether the directory still holds the same save.
        self.witness = witness
        self.entry: Any = None

    def watch(self, entry: Any) -> None:
        self.entry = entry
        pending: list[tuple[Any, Any]] = [(entry, (slice(None),) * len(entry._batch_size))]
        while pending:
            node, position = pending.pop()
            # A row that is sent to a worker alone must know where in the entry it belongs.
            node._keeper, node._position = self, position
            if node._has_members():
                dim = [n for n, at in enumerate(position) if isinstance(at, slice)][node.stack_dim]
                for at, member in enumerate(node.tensordicts):
                    pending.append((member, (*position[:dim], at, *position[dim + 1 :])))

    def check(self) -> None:
        """Raise if a later save has taken the place of the one that was mapped."""
        if self.witness is not None:
            self.witness.check_writable()
        if not os.path.isdir(self.folder) and lies_in_a_save(self.folder):
            raise replaced(self.folder)

    def __call__(self, node: Any, index: Any = ...) -> None:
        """Hear that the entry, or a part of it, has been written at `index`."""
        self.check()
        if not os.path.isdir(self.folder):
            return
        if rows := self._rows(node, index):
            with Transaction(self.folder).exclusive():
                if write_rows(os.path.join(self.folder, META), self.size[0], rows):
                    return
        with Transaction(self.folder) as transaction, transaction.exclusive():
            document = Reader(Folder(self.folder)).document("")
            if "shape" in document or not document.keys() & {"data", "_is_non_tensor"}:
                raise replaced(self.folder)
            if (merged := self._merged(node, index)) is None:
                return
            description = Description()
            description.objects(merged, "", (), self.outer)
            documents = description.documents
            if rows:  # More such writes will follow.
                documents[META] = padded(json.loads(documents[META])) or documents[META]
            transaction.write(documents)
            transaction.commit(saved_files(self.folder))

    def _rows(self, node: Any, index: Any) -> dict[int, Any]:
        """The object in each row that was written, if the entry is a column of them."""
        position = getattr(node, "_position", None)
        if len(self.size) != 1 or position is None:
            return {}
        if isinstance(position[0], int):
            return {} if node._batch_size else {position[0]: node._object}
        # One value that this write has turned into rows has members that nothing watches yet.
        is_watched = node._has_members() and self.size[0] and node._first._keeper is self
        if not is_watched or index is ... or len(index) != 1:
            return {}
        numbers, (part,) = range(self.size[0]), index
        if isinstance(part, Tensor) and part.dtype is not torch.bool:
            chosen: Any = [numbers[at] for at in part.flatten().tolist()]
        elif isinstance(part, (int, slice)):
            chosen = [numbers[part]] if isinstance(part, int) else numbers[part]
        else:
            return {}
        return {at: node.tensordicts[at]._object for at in chosen}

    def _merged(self, node: Any, index: Any) -> Any:
        """The saved entry with this write in it, or None if that changes nothing.

        Other processes may have written other rows, so the file is read again.
        """
        # After unpickling, only a node with a folder of its own is known to be the whole entry.
        entry = node if self.entry is None and node._home else self.entry
        if entry is not None and (not entry._has_members() or -1 in entry._batch_size):
            return entry
        outer = builtin.TensorDict._new({}, self.size[: self.outer], None, None)
        try:
            saved = Reader(Folder(self.folder)).node("", outer=outer)
        except RefusedPickleError:
            saved = None
        position = getattr(node, "_position", None)
        if saved is not None and position is not None:
            part = saved[position] if any(isinstance(at, int) for at in position) else saved
            part._assigned(index, node[index] if node._has_members() else node)
            if entry is node and node.tensordicts and node.tensordicts[0]._keeper is not self:
                self.watch(node)  # This write has turned one value into rows.
            return saved
        if entry is not None:
            return entry
        if saved is not None and all(
            same_value(old._object, new._object)
            for (old,) in saved._parts()
            for (new,) in node._parts()
        ):
            return None
        raise RuntimeError(
            f"A worker cannot write some rows of {self.folder}, which holds pickled objects or one "
            "value for all rows. In the latter case, call maybe_to_stack() on it before saving."
        )

    def __deepcopy__(self, memo: dict[int, Any]) -> None:
        """A deep copy is tied to no file."""

    def __reduce__(self) -> Any:
        # A pickled row must not bring the whole entry with it.
        witness = self.witness and tuple(self.witness)
        return entry_writer, (self.folder, self.outer, witness, self.size)


def entry_writer(folder: str, outer: int, witness: Any, size: Size = _NO_BATCH) -> EntryWriter:
    """What writes an unpickled non-tensor entry to its folder."""
    return EntryWriter(folder, outer, witness and Origin(*witness), size)
