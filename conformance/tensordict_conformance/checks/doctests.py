"""Runs Python and doctests. Output is compared by pytest-doctestplus, and errors by class."""

from __future__ import annotations

import contextlib
import doctest
import io
import itertools
import linecache
import re
from typing import Any

from pytest_doctestplus.output_checker import FLOAT_CMP, IGNORE_OUTPUT, OutputChecker

from .isolation import without_default_device
from .outcome import Stop, backend_frame, describe

_FLAGS = (
    doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE | doctest.DONT_ACCEPT_TRUE_FOR_1 | FLOAT_CMP
)
_RANK = re.compile(r"#\s*ranks? (\d[\d, ]*)$", re.MULTILINE)
_serial = itertools.count()


class _Checker(OutputChecker):
    # torch prints four decimals, and the last may differ by one between machines.
    atol = 1.5e-4


def execute(source: str, namespace: dict[str, Any], mode: str = "exec") -> None:
    """Run `source` under a file name of its own, so that tracebacks and `inspect` can show it."""
    name = f"<check {next(_serial)}>"
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    exec(compile(source, name, mode, dont_inherit=True), namespace)


def runs_on(source: str, rank: int) -> bool:
    """A statement marked `# rank 1` or `# ranks 0, 2` runs on those ranks alone."""
    marked = _RANK.search(source)
    return not marked or str(rank) in re.findall(r"\d+", marked[1])


def run_doctest(text: str, namespace: dict[str, Any], rank: int | None = None) -> None:
    """Run each statement in turn, and raise `Stop` at the first that goes wrong."""
    examples = doctest.DocTestParser().get_examples(text)
    if examples and all(example.options.get(doctest.SKIP) for example in examples):
        raise Stop("skipped", "every statement is marked +SKIP")
    for example in examples:
        flags = _FLAGS
        for flag, on in example.options.items():
            flags = flags | flag if on else flags & ~flag
        if not flags & doctest.SKIP and (rank is None or runs_on(example.source, rank)):
            try:
                _run_example(example, namespace, flags)
            except Stop as stop:
                stop.reply["line"] = example.lineno + 1
                raise


def _run_example(example: doctest.Example, namespace: dict[str, Any], flags: int) -> None:
    printed = io.StringIO()
    details = {"source": example.source, "expected": example.want or "(no output)"}
    try:
        with contextlib.redirect_stdout(printed):
            execute(example.source, namespace, "single")
    except Stop:
        raise
    except BaseException as error:
        if not (example.exc_msg and _is_named(error, example.exc_msg)):
            raise Stop(
                "fail", actual=describe(error), frame=backend_frame(error), **details
            ) from None
        return
    got = without_default_device(printed.getvalue())
    if namespace.get("kind") == "memmap" and "MemoryMappedTensor" not in example.want:
        got = got.replace("MemoryMappedTensor(", "tensor(")
    if got and not got.endswith("\n"):
        got += "\n"
    if example.exc_msg or not (
        flags & IGNORE_OUTPUT or _Checker().check_output(example.want, got, flags)
    ):
        raise Stop("fail", actual=got or "(no output)", **details)


def _is_named(error: BaseException, expected: str) -> bool:
    name = re.split(r"[:\s]", expected.strip(), maxsplit=1)[0].rpartition(".")[2]
    return any(cls.__name__ == name for cls in type(error).__mro__)
