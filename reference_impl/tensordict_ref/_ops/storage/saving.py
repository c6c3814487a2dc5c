"""Writes a tensordict to a directory, an archive or anonymous memory."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import warnings
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.edit import replace_contents
from ..._core.locks import is_backed_by
from ..._core.roles import roles_kept
from ..._io.directory import archives
from ..._io.directory.describing import Description
from ..._io.directory.folders import Folder, walk
from ..._io.directory.layout import META
from ..._io.directory.mappings import count_bytes, has_a_file, shape_of
from ..._io.directory.ownership import holds_a_save, saved_files
from ..._io.directory.reading import Reader
from ..._io.directory.transaction import Transaction
from ..._io.files import PathLike, pieces
from .attaching import folder_path, mark_mapped, set_folders
from .futures import TensorDictFuture
from .loading import load_memmap


@dataclasses.dataclass(frozen=True)
class SaveOptions:
    """The arguments of `memmap`, and which of its three forms was called."""

    copy_existing: bool
    num_threads: int
    return_early: bool
    share_non_tensor: bool
    existsok: bool
    robust_key: bool | None
    archive: bool | None = False
    compression: str | int | None = None
    atomic: bool = False
    inplace: bool = False
    values: bool = True


def save(node: Any, prefix: PathLike | None, options: SaveOptions) -> Any:
    is_archive = options.archive
    if is_archive is None:
        is_archive = prefix is not None and os.fspath(prefix).endswith(archives.SUFFIX)
    if options.compression is not None and not is_archive:
        raise ValueError("Only an archive takes `compression`.")
    if options.return_early and (is_archive or options.atomic):
        raise NotImplementedError("return_early=True goes with neither an archive nor atomic=True.")
    if options.inplace:
        if is_backed_by(node, "shared"):
            raise RuntimeError("A tensordict in shared memory cannot be memory-mapped in place.")
        _check_replaceable(node)
    home = node._unwrapped()._home
    if prefix is None and home and options.values and not is_archive:
        prefix = folder_path(home)
    if prefix is None and (is_archive or options.atomic):
        raise ValueError("An archive, and atomic=True, need a `prefix` to write to.")
    description = Description(options.robust_key is not False, options.values, prefix is not None)
    build = description.node(node, "")
    if prefix is not None and is_archive:
        return _save_archive(node, description, prefix, options)

    def finish(mapped: dict[str, Any]) -> Any:
        result = build(mapped)
        set_folders({path: v for path, v in mapped.items() if not isinstance(v, Tensor)}, prefix)
        if options.inplace:
            with roles_kept(node):
                replace_contents(node, result)
            result = node
        mark_mapped(result, options.share_non_tensor)
        return result

    writer = Writer(description, prefix, options)
    if options.num_threads <= 1:
        return finish(writer.run())
    pool = ThreadPoolExecutor(options.num_threads)
    jobs = writer.start(pool)
    future = TensorDictFuture([], None)

    def conclude() -> None:
        future.resulting_td = finish(writer.conclude(jobs))

    future.futures = [pool.submit(conclude)]
    pool.shutdown(wait=False)
    return future if options.return_early else future.result()


def size_of(tensor: Tensor) -> int:
    return count_bytes(tensor.dtype, shape_of(tensor))


def stage(transaction: Transaction, path: str, tensor: Tensor, values: bool) -> None:
    """Write the file of a tensor, if it has any elements. Without `values` it holds zeros."""
    if nbytes := size_of(tensor):
        with transaction.creating(path) as stream:
            if values:
                stream.writelines(pieces(tensor))
            else:
                stream.truncate(nbytes)


def anonymous(tensor: Tensor, values: bool) -> Tensor:
    if not values:
        return builtin.MemoryMappedTensor.empty_like(tensor)
    if isinstance(tensor, builtin.MemoryMappedTensor) and tensor._handler is not None:
        return tensor
    return builtin.MemoryMappedTensor.from_tensor(tensor.detach())


class Writer:
    """Gives each tensor of a description its mapped twin. Building one makes all the checks."""

    def __init__(
        self, description: Description, prefix: PathLike | None, options: SaveOptions
    ) -> None:
        self.description = description
        self.options = options
        self.mapped: dict[str, Any] = {}
        self._reused: set[str] = set()
        self._row_forms: dict[str, dict[str, Any]] = {}  # By folder.
        self._stack = contextlib.ExitStack()
        self._transaction = None
        if prefix is None:
            return
        if options.atomic:
            _check_replaceable_folder(prefix, options.existsok)
        with contextlib.ExitStack() as stack:
            self._transaction = stack.enter_context(Transaction(prefix))
            for path, tensor in description.tensors.items():
                self._check(prefix, path, tensor)
            self._transaction.write(description.documents)
            self._stack = stack.pop_all()

    def _check(self, prefix: PathLike, path: str, tensor: Tensor) -> None:
        file, options = os.path.join(prefix, path), self.options
        origin = tensor._origin if isinstance(tensor, builtin.MemoryMappedTensor) else None
        if origin is not None and options.values:
            if not options.atomic and _is_mapping_of(tensor, file):
                self.mapped[path] = tensor
                return
            is_within = Path(origin.path).resolve().is_relative_to(Path(prefix).resolve())
            if not options.copy_existing and (options.atomic or not is_within):
                raise has_a_file(origin.path, file)
        if os.path.islink(file) and not options.atomic:
            raise RuntimeError(f"{file} is a symlink, and no tensor is written through one.")
        if os.path.isfile(file) and not options.existsok:
            raise RuntimeError(f"The file {file} already exists. Pass existsok=True to write it.")
        if os.path.isfile(file) and not options.values and self._has_such_rows(prefix, path):
            self._reused.add(path)
            if os.path.getsize(file) < size_of(tensor):
                message = f"{file} is too small and grows with zeros. From 0.17 this is an error."
                warnings.warn(message, FutureWarning, stacklevel=5)
        elif self._transaction and size_of(tensor):
            self._transaction.reserve(path)

    def _has_such_rows(self, prefix: PathLike, path: str) -> bool:
        """Whether the bytes of an older file mean the same to the tensor that takes its place."""
        folder, tensor = path[: path.rfind("/") + 1], self.description.tensors[path]
        if folder not in self._row_forms:
            self._row_forms[folder] = Reader(Folder(prefix)).row_forms(folder)
        if tensor.is_nested:
            return False
        return self._row_forms[folder].get(path) == (str(tensor.dtype), list(tensor.shape[1:]))

    def _write(self, path: str) -> None:
        tensor = self.description.tensors[path]
        if self._transaction is None:
            self.mapped[path] = anonymous(tensor, self.options.values)
        elif path not in self.mapped and path not in self._reused:
            stage(self._transaction, path, tensor, self.options.values)

    def run(self) -> dict[str, Any]:
        """Write everything in this thread."""
        with self._stack:
            for path in self.description.tensors:
                self._write(path)
            return self._commit()

    def start(self, pool: ThreadPoolExecutor) -> list[Future[None]]:
        return [pool.submit(self._write, path) for path in self.description.tensors]

    def conclude(self, jobs: list[Future[None]]) -> dict[str, Any]:
        with self._stack:
            wait(jobs)
            for job in jobs:
                job.result()
            return self._commit()

    def _commit(self) -> dict[str, Any]:
        transaction, tensors = self._transaction, self.description.tensors
        if transaction is None:
            return self.mapped
        root = transaction.root
        with transaction.exclusive():
            for tensor in self.mapped.values():
                if not tensor._origin.is_current():
                    raise RuntimeError(f"Another save has just replaced {tensor.filename}.")
            stale = set(walk(root) if self.options.atomic else saved_files(root))
            for path in self._reused:
                shape, file = shape_of(tensors[path]), os.path.join(root, path)
                self.mapped[path] = builtin.MemoryMappedTensor._allocate(
                    shape, tensors[path].dtype, file, True
                )
            transaction.commit(stale - self.mapped.keys())
            folder = Folder(root)
            for path, tensor in tensors.items():
                if path not in self.mapped:
                    self.mapped[path] = folder.tensor(path, tensor.dtype, shape_of(tensor))
        return self.mapped


def _is_mapping_of(tensor: Any, file: str) -> bool:
    """Whether the tensor is all of a shared mapping of that file, so that it is saved already."""
    origin = tensor._origin
    if not origin.shared or os.path.realpath(origin.path) != os.path.realpath(file):
        return False
    is_whole = size_of(tensor) == tensor.untyped_storage().nbytes()
    return is_whole and tensor.is_contiguous() and origin.is_current()


def _check_replaceable_folder(prefix: PathLike, existsok: bool) -> None:
    if not os.path.isdir(prefix) or next(walk(os.fspath(prefix)), None) is None:
        return
    if not existsok:
        raise RuntimeError(f"{prefix} is not empty. Pass existsok=True to replace it.")
    if not holds_a_save(prefix):
        raise RuntimeError(f"atomic=True would empty {prefix}, which holds no saved tensordict.")


def _save_archive(node: Any, description: Description, file: PathLike, options: SaveOptions) -> Any:
    method = archives.compression_method(options.compression)
    if not options.existsok and os.path.lexists(file):
        raise RuntimeError(f"The file {file} already exists. Pass existsok=True to write it.")
    if not options.values and any(tensor.is_nested for tensor in description.tensors.values()):
        raise NotImplementedError("memmap_like() makes no archive with a nested tensor.")

    def files() -> Iterator[tuple[str, Any]]:
        for path in sorted(description.documents, key=lambda path: path != META):
            yield path, [description.documents[path]]
        for path, tensor in description.tensors.items():
            if nbytes := size_of(tensor):
                zeros = torch.zeros((), dtype=torch.uint8, device="cpu").expand(nbytes)
                yield path, pieces(tensor if options.values else zeros)

    archives.write_archive(file, files(), method)
    mode = None if options.values else "r+"
    # These pickles were made a moment ago, from the caller's own objects.
    return load_memmap(
        type(node), file, robust_key=options.robust_key, mode=mode, allow_pickle=True
    )


def _check_replaceable(node: Any) -> None:
    """Raise if some leaves of the tree are not tensors that it holds, and so cannot be swapped."""
    for (part,) in node._parts():
        if not part._stable_leaves:
            raise RuntimeError(
                f"A {type(part).__name__} cannot be mapped in place. Call memmap() for a copy."
            )
        for child in part._children():
            _check_replaceable(child)
