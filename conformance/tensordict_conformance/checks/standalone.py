"""What a failure script has in place of the runner. It copies the functions that it uses."""

from __future__ import annotations

import atexit
import contextlib
import doctest
import io
import os
import random
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import torch


def start_afresh() -> None:
    """An empty folder, and seeded generators."""
    os.chdir(tempfile.mkdtemp())
    for seed in (random.seed, np.random.seed, torch.manual_seed):
        seed(0)


def run_doctest(text: str) -> None:
    """Run a doctest. Numbers may be off by one in the fourth decimal."""
    for example in doctest.DocTestParser().get_examples(text):
        want = example.exc_msg or example.want
        try:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(compile(example.source, "<check>", "single"), globals())
        except Exception as error:
            name = re.split(r"[:\s]", example.exc_msg or "")[0].rpartition(".")[2]
            if name in [cls.__name__ for cls in type(error).__mro__]:
                continue
            raise
        got = printed.getvalue()
        if globals().get("kind") == "memmap" and "MemoryMappedTensor" not in want:
            got = got.replace("MemoryMappedTensor(", "tensor(")
        assert _same(want, got), f"{example.source}expected: {want}actual: {got}"


def _same(want: str, got: str) -> bool:
    number = re.compile(r"-?\d+\.\d*(?:e[+-]?\d+)?")
    snapped = got
    for wanted, found in reversed(list(zip(number.findall(want), number.finditer(got)))):
        if np.isclose(float(found[0]), float(wanted), atol=1.5e-4):
            snapped = snapped[: found.start()] + wanted + snapped[found.end() :]
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.DONT_ACCEPT_TRUE_FOR_1
    return any(doctest.OutputChecker().check_output(want, text, flags) for text in (got, snapped))


@contextlib.contextmanager
def expect_error(*classes: type, mentions: tuple[str, ...] = ()) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not _is_promised(error, classes, mentions):
            raise
    else:
        raise AssertionError("no error was raised")


@contextlib.contextmanager
def expect_warning(
    *classes: type, mentions: tuple[str, ...] = (), wanted: bool = True
) -> Iterator[None]:
    with warnings.catch_warnings(record=True, action="always") as caught:
        yield
    given = [warning.message for warning in caught or ()]
    assert any(_is_promised(m, classes, mentions) for m in given) == wanted, f"warnings: {given}"


def _is_promised(signal: Any, classes: tuple[type, ...], mentions: tuple[str, ...]) -> bool:
    return all(isinstance(signal, c) for c in classes) and all(m in str(signal) for m in mentions)


def start_ranks(size: int) -> int:
    """This process's rank. The first process only runs the script once for each, and exits."""
    if "CHECK_RANK" in os.environ:
        return int(os.environ["CHECK_RANK"])
    os.environ["CHECK_STORE"] = os.path.join(tempfile.mkdtemp(), "store")
    os.environ.setdefault("GLOO_SOCKET_IFNAME", "lo0" if sys.platform == "darwin" else "lo")
    command = [sys.executable, *sys.orig_argv[1:]]
    ranks = [
        subprocess.Popen(command, env=os.environ | {"CHECK_RANK": str(r)}) for r in range(size)
    ]
    while None in (codes := [process.poll() for process in ranks]) and not any(codes):
        with contextlib.suppress(subprocess.TimeoutExpired):
            ranks[codes.index(None)].wait(0.1)
    for process in ranks:
        process.kill()
    sys.exit(any(codes))


def join_group(rank: int, size: int) -> None:
    store = torch.distributed.FileStore(os.environ["CHECK_STORE"], size)
    torch.distributed.init_process_group("gloo", store=store, rank=rank, world_size=size)
    # No rank closes its sockets while another still reads from them.
    atexit.register(lambda: hasattr(sys, "last_value") or store.wait([*map(str, range(size))]))
    atexit.register(store.set, str(rank), "")


def on_rank(text: str, rank: int) -> str:
    """The doctest without the statements that are marked for other ranks."""
    parts = re.split(r"(?m)^(?=>>> )", text)
    marks = [re.search(r"(?m)#\s*ranks? (\d[\d, ]*)$", part) for part in parts]
    return "".join(p for p, m in zip(parts, marks) if not m or str(rank) in re.split("[, ]", m[1]))
