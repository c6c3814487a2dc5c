"""Reading text as it was saved, and writing files without harm to older ones."""

from __future__ import annotations

import contextlib
import lzma
import os
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..files import DamagedFileError, naming, replacing_path
from .libraries import optional

_DAMAGE = (ValueError, EOFError, OSError, lzma.LZMAError, tarfile.TarError, zipfile.BadZipFile)


def name_of(path: Any) -> str:
    """What a message calls a path or an open file."""
    return str(path if isinstance(path, (str, os.PathLike)) else getattr(path, "name", path))


@contextlib.contextmanager
def blaming(path: Any, *more: type[Exception]) -> Iterator[None]:
    """Turn each complaint about a file's content into a ValueError that names the file."""
    complaints: tuple[type[Exception], ...] = (*_DAMAGE, zlib.error, RecursionError, *more)
    try:
        yield
    except complaints as error:
        # Parsers also raise a bare OSError. One from the system has a number or its own class.
        if isinstance(error, (FileNotFoundError, PermissionError)) or getattr(error, "errno", None):
            raise
        cause = "it nests too deep" if isinstance(error, RecursionError) else str(error).strip()
        raise DamagedFileError(name_of(path), cause.removesuffix(".")) from error


def _opened(path: Any, mode: str, options: dict[str, Any]) -> Any:
    """A binary file. With pandas it may be compressed or remote, as `options` or its name say."""
    compression = options.pop("compression", "infer")
    remote = options.pop("storage_options", None)
    common = optional("pandas.io.common")
    if common is None:
        return open(path, mode)
    return _handle(
        common.get_handle(
            path, mode, compression=compression, storage_options=remote, is_text=False
        )
    )


@contextlib.contextmanager
def _handle(handles: Any) -> Iterator[Any]:
    with handles:
        yield handles.handle


def read_text(path: Any, options: dict[str, Any]) -> str:
    """The text of a file. The options that say how it is stored are taken out of `options`."""
    encoding = options.pop("encoding", None) or "utf-8"
    errors = options.pop("encoding_errors", None) or "strict"
    try:
        if hasattr(path, "encoding"):  # A file that is open for text.
            text = path.read()
        else:
            with _opened(path, "rb", options) as file:
                text = file.read().decode(encoding, errors)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(
            f"line {line} is not {error.encoding} text. Pass the file's encoding, such as "
            "encoding='cp1252' or encoding='utf-16' for a file from Windows."
        ) from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"line {line} holds a zero byte. The file is damaged, is not text, or needs an "
            "encoding such as encoding='utf-16-le'."
        )
    return text.lstrip("\ufeff")


def write_text(path: Any, pieces: list[bytes], options: dict[str, Any]) -> None:
    """Write a text file whole, from its pieces in UTF-8, and stored as `options` say."""
    if hasattr(path, "encoding"):
        path.write(b"".join(pieces).decode())
        return
    mode = options.get("mode", "w")[0]
    with writing(path, mode) as target, _opened(target, mode + "b", options) as file:
        for piece in pieces:
            file.write(piece)


@contextlib.contextmanager
def writing(path: Any, mode: str = "w") -> Iterator[Any]:
    """Where to write in place of `path`, so that a failure leaves the older file as it was."""
    if not isinstance(path, (str, os.PathLike)) or "://" in str(path):
        yield path
        return
    file = Path(path).expanduser()
    if file.is_file() and mode.startswith("a"):
        # A copy for each addition would make a growing log cost the square of its length.
        size = file.stat().st_size
        try:
            with naming(file):
                yield str(file)
        except BaseException:
            os.truncate(file, size)
            raise
    elif file.exists() and (mode.startswith("x") or not file.is_file()):
        yield str(file)  # A pipe or a device is written as it is, and the others are refused.
    else:
        with replacing_path(file) as draft:
            if not {".zip", ".tar", ".gz"} & set(file.suffixes):
                yield draft
                return
            # These formats store the name under which they were written.
            with tempfile.TemporaryDirectory(dir=os.path.dirname(draft), prefix=".") as folder:
                yield os.path.join(folder, file.name)
                shutil.copyfile(os.path.join(folder, file.name), draft)
