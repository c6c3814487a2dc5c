"""Adds an entry, or rows, to a save without writing the rest again."""

from __future__ import annotations

import contextlib
import os
from typing import Any

from torch import Tensor

from ..._core import builtin
from ..._core.keys import Key, Path, as_key, as_path
from ..._core.leaves import is_tensor_collection, is_tensorclass
from ..._core.locks import is_backed_by, lock_backed, lock_below
from ..._core.member_objects import same_value
from ..._core.node import BatchExempt
from ..._core.trees import descend
from ..._core.values import admit
from ..._io.directory import layout
from ..._io.directory.describing import Description
from ..._io.directory.folders import Folder, walk
from ..._io.directory.layout import META, Table
from ..._io.directory.listings import Listing
from ..._io.directory.mappings import shape_of
from ..._io.directory.reading import Reader
from ..._io.directory.transaction import Transaction
from ..._io.files import PathLike, naming, parse_json, pieces, sync
from .attaching import set_folders
from .saving import anonymous, stage

# What upstream leaves beside each `meta.json` when it is killed while appending.
_LEFTOVER = ".meta.json.append.tmp"


def add_entry(root: Any, key: Key, tensor: Tensor, robust: bool, values: bool | None) -> Any:
    """Add a mapped twin of `tensor`. With `values=None`, `tensor` itself is the new entry."""
    if not is_backed_by(root, "memmap"):
        raise RuntimeError("The tensordict is not memory-mapped. Call memmap_() first.")
    keys = as_path(key)
    holder, depth = descend(root, keys)
    name, below = keys[depth], keys[depth + 1 :]
    if holder._has_members():
        raise RuntimeError(f"A lazy stack takes no mapped entry {key!r}. Add it to each member.")
    if holder._has(name):
        raise RuntimeError(f"The key {as_key(keys[: depth + 1])!r} already exists.")
    holder._check_key(name)
    node = holder._unwrapped()
    value: Any = tensor
    for part in reversed(below):
        value = {part: value}
    bare = builtin.TensorDict._new({}, node._batch_size, node._names, None)
    value = admit(bare, name, value, depth=depth)

    is_stored = node._home is not None
    if is_stored and values is None and tensor._origin is None and tensor.numel():  # type: ignore[attr-defined]
        raise RuntimeError(
            f"The storage of {key!r} has no file, so the entry could not be saved. Copy it with "
            "make_memmap_from_tensor()."
        )
    description = Description(robust, bool(values))
    if is_stored:
        value = _store(node, name, value, description, values)
    else:
        build = description.entry(Table(robust), name, value, "", (), len(node._batch_size))
        twin = tensor if values is None else anonymous(tensor, values)
        value = build(dict.fromkeys(description.tensors, twin))
    holder._put(name, value)
    if below:
        lock_backed(value, "memmap")
        lock_below(node, value)
    return root._find(keys)


def _store(node: Any, key: str, value: Any, description: Description, values: bool | None) -> Any:
    """Write a new entry to the folder of `node`, and return its mapped twin."""
    prefix = node._home[1]
    with Transaction(prefix) as transaction, transaction.exclusive():
        # The file, not the node, says what is saved: another process may have added entries.
        listing = Listing.of(Reader(folder := Folder(prefix)), description.robust)
        if key in listing.table.records:
            raise RuntimeError(
                f"The key {key!r} already exists in {prefix}. Call memmap_refresh_()."
            )
        if listing.header.get("shape") != list(node._batch_size):
            raise RuntimeError(f"{prefix} now has another batch size. Call memmap_refresh_().")
        build = description.entry(listing.table, key, value, "", (), len(node._batch_size))
        description.documents[META] = listing.added(key)
        ((path, tensor),) = description.tensors.items()
        own = tensor._filename if isinstance(tensor, builtin.MemoryMappedTensor) else None
        if values is None and own:
            if os.path.realpath(own) != os.path.realpath(file := folder.name(path)):
                raise RuntimeError(f"The storage maps {own}, and the entry needs {file}.")
            if not os.path.exists(file):  # A later save to this folder has removed it.
                values = True
        if values is not None:
            stage(transaction, path, tensor, values)
        transaction.write(description.documents)
        # Naming the old metadata spares the transaction from reading it to see whose it is.
        transaction.commit([META] if listing.is_ours else [])
        twin = tensor if values is None else folder.tensor(path, tensor.dtype, shape_of(tensor))
    mapped: dict[str, Any] = {path: twin}
    result = build(mapped)
    del mapped[path]
    set_folders(mapped, prefix)
    return result


def append_memmap(prefix: PathLike, rows: Any, *, allow_pickle: bool | None = None) -> None:
    """Add rows to the end of a tensordict that is saved in a directory."""
    if not os.path.isdir(prefix):
        raise ValueError(f"Rows are appended to a saved directory, and {prefix} is none.")
    if not is_tensor_collection(rows):
        raise TypeError(f"`rows` is a tensordict, not a {type(rows).__name__}.")
    with Transaction(prefix) as transaction, transaction.exclusive():
        reader = Reader(Folder(prefix, "r"), allow_pickle=allow_pickle)
        _recover(reader)
        saved = reader.node("", type(rows))
        if not saved._batch_size or not rows._batch_size:
            raise ValueError(
                "Rows are appended along the first batch dimension, and there is none."
            )
        pairs = _pairs(saved, rows, ())
        total = saved._batch_size[0] + rows._batch_size[0]
        for folder, node in reader.nodes.items():
            if not node._is_non_tensor:
                document = _with_rows(reader.document(folder), total)
                transaction.write({folder + META: layout.serialized(folder + META, document)})
        if META not in transaction:  # That of a tensorclass does not change.
            transaction.write({META: reader.source.read(META)})
        # Until the commit, the new bytes lie beyond what metadata speaks of.
        with contextlib.ExitStack() as undo:
            for old, new in pairs:
                _extend(prefix, old, new, undo)
            undo.pop_all()
        transaction.commit()


def _extend(prefix: PathLike, old: Any, new: Tensor, undo: contextlib.ExitStack) -> None:
    file = old.filename
    if not new.numel():
        return
    if not os.path.realpath(file).startswith(os.path.join(os.path.realpath(prefix), "")):
        raise RuntimeError(f"{file} lies behind a symlink, and nothing is written through one.")
    if os.path.exists(file):
        undo.callback(os.truncate, file, os.path.getsize(file))
    else:
        open(file, "xb").close()
        undo.callback(os.unlink, file)
    with naming(file), open(file, "r+b") as stream:
        stream.seek(old.nbytes)
        stream.writelines(pieces(new))
        stream.flush()
        sync(file)


def _with_rows(document: layout.Record, total: int) -> layout.Record:
    for record in [document, *layout.split(document)[0].values()]:
        if "shape" in record and not record.get("unbatched"):
            record["shape"][0] = total
    return document


def _pairs(old: Any, new: Any, keys: Path) -> list[tuple[Tensor, Tensor]]:
    """Each saved tensor with its new rows. Raises if anything does not match."""

    def refusal(reason: str) -> ValueError:
        return ValueError(f"Cannot append to {as_key(keys) if keys else 'the save'!r}: {reason}.")

    if isinstance(old, BatchExempt) or isinstance(new, BatchExempt):
        if type(old) is not type(new) or not old.equal(new):
            raise refusal("an UnbatchedTensor must be the same on both sides")
        return []
    if isinstance(old, Tensor) and isinstance(new, Tensor):
        if old.is_nested or new.is_nested or new.is_meta or new.layout != old.layout:
            raise refusal("only dense tensors that hold data can grow")
        if (old.dtype, old.shape[1:]) != (new.dtype, new.shape[1:]):
            raise refusal(
                f"its rows are {old.dtype} of shape {list(old.shape[1:])}, and the new ones "
                f"{new.dtype} of shape {list(new.shape[1:])}"
            )
        return [(old, new)]
    if not isinstance(old, Tensor) and old._has_members():
        raise refusal(f"a saved {type(old._unwrapped()).__name__} cannot grow")
    if _nature(old) != _nature(new):
        raise refusal(f"it is a {type(old).__name__}, and the new rows a {type(new).__name__}")
    if old._batch_size[1:] != new._batch_size[1:]:
        sizes = list(old._batch_size), list(new._batch_size)
        raise refusal(f"the batch sizes {sizes[0]} and {sizes[1]} differ beyond the first size")
    if old._is_non_tensor:
        if not all(same_value(old._object, cell._object) for (cell,) in new._parts()):
            raise refusal(f"it holds {old._object!r} for all rows, and the new rows do not")
        return []
    own = set(old._keys())
    for keyed in (new, *(part for (part,) in new._parts())):
        if different := own ^ set(keyed._keys()):
            raise refusal(f"only one side has the keys {sorted(different)}")
    return [pair for k, value in old._items() for pair in _pairs(value, new._get(k), (*keys, k))]


def _nature(value: Any) -> Any:
    if isinstance(value, Tensor):
        return Tensor
    if value._is_non_tensor:
        return object
    return type(value) if is_tensorclass(value) else dict


def _recover(reader: Reader) -> None:
    """Finish or discard an append that upstream was killed in, by the rule that it documents."""
    source = reader.source
    paths = [path for path in walk(source.name("")) if os.path.basename(path) == _LEFTOVER]
    if not paths:
        return
    top = "" if "shape" in reader.document("") else layout.FIELDS
    try:
        total = reader.document(top)["shape"][0]
        is_committed = top + _LEFTOVER not in paths and all(
            parse_json(path, source.read(path))
            == _with_rows(reader.document(path.removesuffix(_LEFTOVER)), total)
            for path in paths
        )
    except (OSError, ValueError, LookupError):
        is_committed = False
    for path in paths:
        if is_committed:
            os.replace(source.name(path), source.name(path.removesuffix(_LEFTOVER) + META))
        else:
            os.unlink(source.name(path))
