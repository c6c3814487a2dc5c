"""What a file or a server must do to hold a tensordict. Entries are addressed by their paths."""

from __future__ import annotations

import contextlib
import importlib
import io
import json
import re
from collections.abc import Iterator
from enum import Enum
from typing import Any, ClassVar, NamedTuple, TypeAlias
from urllib.parse import quote, unquote

import numpy as np
import torch
from torch import Size, Tensor

from ..._core.dims import Names, as_names
from ..._core.index import ALL
from ..._core.keys import Path, as_key
from ..files import DamagedFileError
from ..objects import is_json, pickled

# Positions along the first dimension: a slice, or an array that rises. None is the whole leaf.
Rows: TypeAlias = "slice | np.ndarray[Any, Any] | None"
_ESCAPED = "%key%"


class ClosedError(KeyError, ValueError, RuntimeError):
    """A use after `close`. Callers catch any of the three, depending on the medium."""


class ReplacedError(OSError, RuntimeError):
    """A use of a tensordict whose file another save has replaced."""


class Sort(Enum):
    GROUP = "a nested tensordict"
    OBJECT = "non-tensor data"


class Leaf(NamedTuple):
    """A stored tensor. `shapes` has one shape for each member of a stack, if they differ."""

    shape: Size
    dtype: torch.dtype
    unbatched: bool = False
    shapes: list[list[int]] | None = None

    @property
    def nbytes(self) -> int:
        return (
            sum(Size(shape).numel() for shape in self.shapes or [[*self.shape]])
            * self.dtype.itemsize
        )


class Boxed(NamedTuple):
    """Non-tensor data: one object, or nested lists of that shape. `foreign` is another tool's."""

    value: Any
    shape: tuple[int, ...] | None = None
    foreign: bool = False


class Layout(NamedTuple):
    batch_size: Size
    names: Names

    def as_json(self) -> dict[str, Any]:
        names = {} if self.names is None else {"names": list(self.names)}
        return {"batch_size": list(self.batch_size), "version": 1, **names}

    @classmethod
    def from_json(cls, fields: Any) -> Layout:
        fields = json.loads(fields) if isinstance(fields, (str, bytes)) else fields
        if fields.get("version", 1) != 1:
            raise ValueError(f"it has the format version {fields['version']}, and only 1 is known")
        size, names = Size(fields["batch_size"]), fields.get("names")
        if min(size, default=0) < 0 or (names is not None and len(names) != len(size)):
            raise ValueError(f"the batch size {list(size)} and the names {names} make no layout")
        return cls(size, as_names(names))


class Medium:
    where: str  # The file or the server, for messages.
    writable = True
    closed = False
    # Matches the keys that the format cannot use as names.
    reserved: ClassVar[re.Pattern[str]]

    def __init__(self) -> None:
        # Opening changes nothing, so the layouts that it settles on wait here for the first write.
        self.unsaved: dict[Path, Layout] = {}
        self.opening = False

    def listing(self, path: Path) -> dict[str, Leaf | Sort]:
        """What a group holds, in the order of the keys."""
        raise NotImplementedError

    def describe(self, path: Path) -> Leaf | Sort | None:
        raise NotImplementedError

    def layout(self, path: Path) -> Layout | None:
        """The batch size and names of a group, if they are stored."""
        raise NotImplementedError

    def save_layout(self, path: Path, layout: Layout) -> None:
        raise NotImplementedError

    def read(self, wanted: list[tuple[Path, Leaf, Rows]]) -> list[Tensor]:
        raise NotImplementedError

    def read_object(self, path: Path) -> Boxed:
        raise NotImplementedError

    def write(self, path: Path, leaf: Leaf, rows: Rows, block: Tensor) -> None:
        """Overwrite rows with a CPU tensor of just their shape and dtype."""
        raise NotImplementedError

    def encode(self, value: Tensor | Boxed, unbatched: bool) -> Any:
        """A value as `replace` takes it. Raises `TypeError` if the format cannot hold it."""
        raise NotImplementedError

    def replace(self, path: Path, records: list[tuple[Path, Any]]) -> None:
        """Remove what is at `path`. Then create a group for each layout, and each encoded value."""
        raise NotImplementedError

    def close(self) -> None:
        self.closed = True

    def check(self, writing: bool = False) -> None:
        if self.closed:
            raise ClosedError(f"The tensordict in {self.where} is closed.")
        if writing and not self.writable:
            raise io.UnsupportedOperation(f"{self.where} is open read-only. Pass mode='r+'.")

    def flush_layouts(self) -> None:
        for path in list(self.unsaved):
            self.save_layout(path, self.unsaved.pop(path))

    @contextlib.contextmanager
    def decoding(self, path: Path) -> Iterator[None]:
        """Whatever a library makes of bad bytes, the error names the place and the key."""
        try:
            yield
        except (DamagedFileError, ReplacedError, MemoryError, Warning):
            raise
        except Exception as error:
            raise self.damaged(path, f"{type(error).__name__}: {error}") from error

    def damaged(self, path: Path, cause: str) -> DamagedFileError:
        return DamagedFileError(self.place(path), cause)

    def place(self, path: Path) -> str:
        return f"{as_key(path)!r} in {self.where}" if path else self.where

    def name(self, key: str) -> str:
        """The name under which a key is stored: the key itself, if the format allows that."""
        if (
            key
            and key.isprintable()
            and not (self.reserved.search(key) or key.startswith(_ESCAPED))
        ):
            return key
        return _ESCAPED + quote(key, safe="", errors="surrogatepass").replace(".", "%2E")


def key_of(name: str) -> str:
    """The inverse of `Medium.name`."""
    if name.startswith(_ESCAPED):
        return unquote(name.removeprefix(_ESCAPED), errors="surrogatepass")
    return name


def library(name: str, extra: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs the package {name}. Install tensordict-spec with the extra [{extra}].",
            name=name,
        ) from error


def is_blank(tensor: Tensor) -> bool:
    """Whether this is one zero, expanded. A medium allocates that without sending the data."""
    if tensor.numel() < 2 or any(n > 1 and step for n, step in zip(tensor.shape, tensor.stride())):
        return False
    return not tensor[(0,) * tensor.ndim].reshape(1).view(torch.uint8).any()


def serialized(value: Any) -> tuple[str, bytes]:
    """JSON if that gives the very value back, and else a pickle, with the encoding's name."""
    if is_json(value):
        return "json", json.dumps(value).encode()
    return "pickle", pickled(value, f"a {type(value).__name__}")


def narrowed(index: Any, shape: Size) -> tuple[Rows, Any]:
    """The rows of a leaf that `index` touches, and the index that selects the same from those."""
    if index is ...:
        return None, ...
    parts = index if isinstance(index, tuple) else (index,)
    if not parts or not shape:
        return None, parts
    first, rest, length = parts[0], parts[1:], shape[0]
    if type(first) is list and first and all(type(number) is int for number in first):
        first = torch.tensor(first, device="cpu")
    elif isinstance(first, np.ndarray) and first.ndim and first.dtype in (bool, np.int64):
        first = torch.from_numpy(first.copy())
    elif isinstance(first, np.integer):
        first = int(first)
    if type(first) is int and -length <= first < length:
        return slice(first % length, first % length + 1), (0, *rest)
    if type(first) is slice and (span := range(length)[first]) and span.step > 0:
        return slice(span.start, span[-1] + 1, span.step), (ALL, *rest)
    if isinstance(first, Tensor) and first.dtype is torch.bool and first.shape == (length,):
        first = first.nonzero()[:, 0]
    if isinstance(first, Tensor) and first.dtype in (torch.int64, torch.int32) and first.numel():
        first = first.cpu()
        if -length <= first.min() and first.max() < length:
            rows, positions = (first % length).unique(return_inverse=True)
            return rows.numpy(), (positions, *rest)
    return None, parts  # Also for a bad index, which torch then explains.
