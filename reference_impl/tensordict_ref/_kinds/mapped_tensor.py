"""The tensor whose memory is a file."""

from __future__ import annotations

import os
from multiprocessing.reduction import ForkingPickler
from typing import Any, Self

import torch
from torch import Size, Tensor, UntypedStorage
from torch._C import DisableTorchFunctionSubclass

from .._core.index import gathered, may_gather
from .._core.options import deprecated
from .._io.directory.mappings import (
    Origin,
    Shape,
    check_mode,
    count_bytes,
    has_a_file,
    layout_of,
    map_anonymous,
    map_file,
    origin_of,
    remember,
    shape_of,
    viewed,
    with_layout,
)
from .._io.directory.views import FileTensor, send_tensor
from .._io.files import PathLike, naming, pieces, replacing


class MemoryMappedTensor(FileTensor):
    """A CPU tensor whose memory is a file, or anonymous memory that processes can share."""

    # The storage, if it is anonymous memory of our own.
    _handler: UntypedStorage | None = None
    _index: Any = None
    _parent_shape: Size | None = None

    def __new__(
        cls,
        source: Any,
        *,
        dtype: torch.dtype | None = None,
        shape: Any = None,
        index: Any = None,
        device: torch.device | str | int | None = None,
        handler: Any = None,
        filename: PathLike | None = None,
    ) -> Self:
        if not _is_cpu(device):
            raise ValueError(f"A MemoryMappedTensor is on the CPU, not on {device}.")
        if isinstance(source, (str, os.PathLike)):
            if dtype is None or shape is None or filename is not None:
                raise TypeError("A file is mapped with a dtype and a shape, and no other filename.")
            return cls.from_filename(source, dtype, shape, index)
        if isinstance(source, (UntypedStorage, torch.TypedStorage)):
            return cls.from_storage(
                source, shape=shape, dtype=dtype, index=index, filename=filename, handler=handler
            )
        if filename is None:
            return cls._of(_checked(source), None, handler)._at(index)
        if dtype is not None:
            raise TypeError("A tensor is copied to a file with the dtype that it has.")
        return cls.from_tensor(source, filename=filename, shape=shape)._at(index)

    def __init__(
        self,
        source: Any,
        *,
        dtype: torch.dtype | None = None,
        shape: Any = None,
        index: Any = None,
        device: torch.device | str | int | None = None,
        handler: Any = None,
        filename: PathLike | None = None,
    ) -> None:
        pass

    @classmethod
    def _of(cls, data: Tensor, origin: Origin | None, handler: Any = None) -> Self:
        """The unchecked constructor."""
        self = Tensor._make_subclass(cls, data)
        self._origin = origin
        self._handler = handler
        return self

    @classmethod
    def _allocate(
        cls, shape: Shape, dtype: torch.dtype, filename: PathLike | None, existsok: bool
    ) -> Self:
        """Zeros, but for what the file already holds."""
        nbytes = count_bytes(dtype, shape)
        if filename is None:
            return cls.from_storage(s := map_anonymous(nbytes), shape=shape, dtype=dtype, handler=s)
        _check_target(filename, existsok)
        if nbytes:
            with naming(filename), open(filename, "ab") as stream:
                if stream.tell() < nbytes:
                    stream.truncate(nbytes)
        return cls.from_filename(filename, dtype, shape)

    # From data that exists.

    @classmethod
    def from_tensor(
        cls,
        input: Tensor,
        *,
        filename: PathLike | None = None,
        existsok: bool = False,
        copy_existing: bool = False,
        copy_data: bool = True,
        shape: Shape | None = None,
    ) -> Self:
        """Return a memory-mapped copy of a tensor."""
        if isinstance(input, cls):
            origin = input._origin
            if origin is None:
                if filename is None:
                    return input
            elif filename is not None:
                if os.path.realpath(filename) != os.path.realpath(origin.path):
                    if not copy_existing:
                        raise has_a_file(origin.path, filename)
                elif origin.shared and origin.is_current():
                    return input
        _checked(input)
        shape = shape_of(input) if shape is None else shape
        if copy_data and not input.is_nested and not isinstance(shape, Tensor):
            input = input.expand(shape)
            if filename is not None and input.numel() and not os.path.lexists(filename):
                # Written, not mapped and filled, so that a full disk is an error and no SIGBUS.
                _check_target(filename, existsok)
                with replacing(filename) as stream:
                    stream.writelines(pieces(input))
                return cls.from_filename(filename, input.dtype, shape)
        result = cls._allocate(shape, input.dtype, filename, existsok)
        if copy_data:
            # `input` may be another mapping of the same file.
            result.copy_(input if filename is None else input.clone())
        return result

    @classmethod
    def from_filename(
        cls,
        filename: PathLike,
        dtype: torch.dtype,
        shape: Shape,
        index: Any = None,
        mode: str | None = None,
    ) -> Self:
        """Map a file of raw elements."""
        check_mode(mode)
        storage, origin = map_file(os.fspath(filename), count_bytes(dtype, shape), mode)
        return cls._of(viewed(storage, dtype, shape), origin)._at(index)

    @classmethod
    def from_storage(
        cls,
        storage: Any,
        *,
        shape: Shape | None = None,
        dtype: torch.dtype | None = None,
        device: torch.device | str | int | None = None,
        index: Any = None,
        filename: PathLike | None = None,
        handler: Any = None,
    ) -> Self:
        """Return a memory-mapped tensor on an existing storage."""
        if not _is_cpu(device):
            raise ValueError(f"A MemoryMappedTensor is on the CPU, not on {device}.")
        if isinstance(storage, torch.TypedStorage):
            dtype = dtype or torch.get_default_dtype()
            if dtype != storage.dtype:
                raise RuntimeError(f"The storage holds {storage.dtype}, not {dtype}. Pass dtype.")
            storage = storage._untyped_storage
        dtype = dtype or torch.int64
        known = origin_of(storage)
        own = (known.path if known else storage.filename) if handler is None else None
        if own and filename and os.path.realpath(own) != os.path.realpath(filename):
            raise RuntimeError(f"The storage maps the file {own}, not {filename}.")
        origin = known if own else None
        if origin is None and (path := filename or own):
            inode = os.stat(path).st_ino if os.path.exists(path) else None
            origin = Origin(os.path.abspath(path), inode, True)
            if own:
                remember(storage, origin)
        shape = [storage.nbytes() // dtype.itemsize] if shape is None else shape
        return cls._of(viewed(storage, dtype, shape), origin, handler)._at(index)

    @classmethod
    def from_handler(
        cls, handler: Any, dtype: torch.dtype, shape: Shape, index: Any = None
    ) -> Self:
        """Map the anonymous memory of another memory-mapped tensor."""
        deprecated("from_handler()")
        return cls.from_storage(handler, shape=shape, dtype=dtype, index=index, handler=handler)

    # New data.

    @classmethod
    def empty(
        cls,
        *size: Any,
        shape: Shape | None = None,
        dtype: torch.dtype | None = None,
        device: torch.device | str | int | None = None,
        filename: PathLike | None = None,
        existsok: bool = False,
    ) -> Self:
        """Return a memory-mapped tensor whose elements are not set."""
        if not _is_cpu(device):
            raise RuntimeError(f"A MemoryMappedTensor is on the CPU, not on {device}.")
        if shape is not None and size:
            raise TypeError("Pass the sizes by position or as `shape`, not both.")
        if shape is None:
            is_whole = len(size) == 1 and (hasattr(size[0], "__len__") and _ndim(size[0]))
            shape = size[0] if is_whole else size
        if not isinstance(shape, Tensor) or shape.ndim < 2:
            shape = Size(shape)
        return cls._allocate(shape, dtype or torch.get_default_dtype(), filename, existsok)

    @classmethod
    def zeros(cls, *size: Any, **options: Any) -> Self:
        """Return a memory-mapped tensor of zeros."""
        result = cls.empty(*size, **options)
        # New memory holds zeros already, and stays sparse if nothing is written.
        return result._filled(0) if options.get("existsok") else result

    @classmethod
    def ones(cls, *size: Any, **options: Any) -> Self:
        """Return a memory-mapped tensor of ones."""
        return cls.full(*size, fill_value=1, **options)

    @classmethod
    def full(cls, *size: Any, fill_value: Any, **options: Any) -> Self:
        """Return a memory-mapped tensor with one value in every element."""
        return cls.empty(*size, **options)._filled(fill_value)

    @classmethod
    def empty_like(cls, input: Tensor, *, filename: PathLike | None = None) -> Self:
        """Return a memory-mapped tensor like another, whose elements are not set."""
        return cls._allocate(shape_of(input), input.dtype, filename, False)

    @classmethod
    def zeros_like(cls, input: Tensor, *, filename: PathLike | None = None) -> Self:
        """Return a memory-mapped tensor like another, of zeros."""
        return cls.empty_like(input, filename=filename)

    @classmethod
    def ones_like(cls, input: Tensor, *, filename: PathLike | None = None) -> Self:
        """Return a memory-mapped tensor like another, of ones."""
        return cls.full_like(input, 1, filename=filename)

    @classmethod
    def full_like(cls, input: Tensor, fill_value: Any, *, filename: PathLike | None = None) -> Self:
        """Return a memory-mapped tensor like another, with one value in every element."""
        return cls.empty_like(input, filename=filename)._filled(fill_value)

    def _filled(self, value: Any) -> Self:
        self.fill_(value)
        return self

    # Views.

    def _view(self, data: Tensor, index: Any) -> Self:
        # The compiler cannot trace the making of a subclass.
        if torch.compiler.is_dynamo_compiling() or not torch._C._is_alias_of(self, data):  # type: ignore[attr-defined]
            return data  # type: ignore[return-value]
        view = data.as_subclass(type(self))
        view._origin, view._handler, view._index = self._origin, self._handler, index
        view._parent_shape = None if self.is_nested else self.shape
        return view

    def _at(self, index: Any) -> Self:
        return self if index is None else self[index]

    def __getitem__(self, index: Any) -> Self:
        """Index the tensor. A view keeps the file."""
        with DisableTorchFunctionSubclass():
            data = gathered(self, index) if may_gather(index) else super().__getitem__(index)
            return self._view(data, index)

    def unbind(self, dim: int = 0) -> tuple[Self, ...]:
        """Return the slices along a dimension, which keep the file."""
        rows = Tensor.unbind(self, dim)
        before = (slice(None),) * (dim % self.ndim)
        return tuple(
            self._view(row, (*before, at) if before else at) for at, row in enumerate(rows)
        )

    def chunk(self, chunks: int, dim: int = 0) -> tuple[Self, ...]:
        """Split the tensor into a number of views, which keep the file."""
        return tuple(self._view(part, None) for part in Tensor.chunk(self, chunks, dim))

    def split(self, split_size: Any, dim: int = 0) -> tuple[Self, ...]:
        """Split the tensor into views of given sizes, which keep the file."""
        return tuple(self._view(part, None) for part in Tensor.split(self, split_size, dim))

    # Where the data is.

    @property
    def _filename(self) -> str | None:
        return self._origin.path if self._origin else None

    @property
    def filename(self) -> str:
        """The absolute path of the file."""
        if self._origin is None:
            raise RuntimeError("The MemoryMappedTensor has no file associated.")
        return self._origin.path

    @property
    def index(self) -> Any:
        """The index that took this tensor from another."""
        deprecated("MemoryMappedTensor.index")
        return self._index

    @property
    def parent_shape(self) -> Size:
        """The shape of the tensor from which this one was taken."""
        deprecated("MemoryMappedTensor.parent_shape")
        return self.shape if self._parent_shape is None else self._parent_shape

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return type(self).from_tensor(self.detach())

    def __reduce_ex__(self, protocol: Any) -> Any:
        origin = self._origin
        if origin is None and self._handler is None:
            raise RuntimeError("A MemoryMappedTensor with no file and no handler has no pickle.")
        if origin is None:
            return mapped_in_memory, (self.detach(), self.requires_grad)
        if origin.start or not self._matches_file():
            return mapped_in_memory, (self.detach().clone(), self.requires_grad)
        mode = None if origin.shared else "r"
        length = self.untyped_storage().nbytes() // self.dtype.itemsize
        is_whole = not self.is_nested and self.is_contiguous() and self.numel() == length
        if is_whole and origin.shared and not self.requires_grad:
            return MemoryMappedTensor.from_filename, (origin.location(), self.dtype, self.shape)
        source = (origin.location(), self.dtype, length, mode, layout_of(self))
        return mapped_view, (*source, self.requires_grad)


ForkingPickler.register(MemoryMappedTensor, send_tensor)


def mapped_in_memory(data: Tensor, requires_grad: bool = False) -> MemoryMappedTensor:
    """A memory-mapped tensor on the memory of `data`, with no file."""
    result = MemoryMappedTensor._of(data, None, data.untyped_storage())
    result.requires_grad = requires_grad
    return result


def mapped_view(
    path: str,
    dtype: torch.dtype,
    length: int,
    mode: str | None,
    layout: Any,
    requires_grad: bool = False,
) -> Tensor:
    """The view with that `layout_of` on the first `length` elements of a file."""
    whole = MemoryMappedTensor.from_filename(path, dtype, [length], mode=mode)
    data = with_layout(whole.untyped_storage(), dtype, layout)
    return MemoryMappedTensor._of(data, whole._origin).requires_grad_(requires_grad)


def _ndim(sizes: Any) -> int:
    return getattr(sizes, "ndim", 1)


def _is_cpu(device: torch.device | str | int | None) -> bool:
    return device is None or (not isinstance(device, int) and torch.device(device).type == "cpu")


def _checked(data: Any) -> Tensor:
    if not isinstance(data, Tensor):
        raise TypeError(f"Expected a torch.Tensor, not a {type(data).__name__}.")
    if data.requires_grad:
        raise RuntimeError("A MemoryMappedTensor cannot require gradients. Call detach() first.")
    if data.layout != torch.strided:
        raise NotImplementedError(f"A MemoryMappedTensor cannot have the layout {data.layout}.")
    return data


def _check_target(filename: PathLike, existsok: bool) -> None:
    if os.path.islink(filename):
        raise RuntimeError(f"{filename} is a symlink, and no tensor is written through one.")
    if not existsok and os.path.exists(filename):
        raise RuntimeError(f"The file {filename} already exists. Pass existsok=True to write it.")
    if not os.path.isdir(os.path.dirname(os.path.abspath(filename))):
        raise RuntimeError(f"The folder of {filename} does not exist.")
