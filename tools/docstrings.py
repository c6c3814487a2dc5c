"""Checks that each public docstring of the reference is its entry's summary, or makes it so."""

from __future__ import annotations

import argparse
import ast
import inspect
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import tensordict_ref
from tensordict_conformance.checks.signature import locate
from tensordict_spec import load
from tensordict_spec.case import matches

ROOT = Path(tensordict_ref.__file__).parent
WIDTH = 100
Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class Drift(NamedTuple):
    name: str
    summary: str
    value: Any


def drifts(patterns: list[str]) -> Iterator[Drift]:
    """Each object whose docstring is the summary of none of the entries that it serves."""
    served: dict[Any, list[Drift]] = defaultdict(list)
    for entry in load().entries.values():
        if entry.paths and entry.type != "value" and (value := _own_object(entry.name)):
            served[value].append(Drift(entry.name, " ".join(entry.summary.split()), value))
    for value, entries in served.items():
        agrees = " ".join((value.__doc__ or "").split()) in [drift.summary for drift in entries]
        if not agrees and any(matches(d.name, pattern) for d in entries for pattern in patterns):
            yield min(entries, key=lambda drift: not drift.name.startswith("TensorDictBase."))


def _own_object(name: str) -> Any:
    """The class or function behind a name, if the reference defines one. Cases see to the rest."""
    try:
        _, value = locate(f"tensordict_ref.{name}")
    except (AttributeError, ImportError):
        return None
    for attribute in ("__func__", "fget", "func"):
        value = value if inspect.isclass(value) else getattr(value, attribute, value)
    documented = inspect.isclass(value) or inspect.isfunction(value)
    return value if documented and value.__module__.startswith("tensordict_ref") else None


def _file_of(value: Any) -> Path:
    """The file that defines a class or function. Its `__module__` is a public path."""
    if not inspect.isclass(value):
        return Path(inspect.unwrap(value).__code__.co_filename)
    own = [module for name, module in sys.modules.items() if name.startswith("tensordict_ref")]
    files = (Path(m.__file__ or "") for m in own if vars(m).get(value.__name__) is value)
    statement = re.compile(rf"^class {value.__name__}\b", re.MULTILINE)
    return next((f for f in files if statement.search(f.read_text("utf-8"))), ROOT / "__init__.py")


def _definition(tree: ast.Module, value: Any) -> Definition | None:
    if inspect.isclass(value):
        classes = (n for n in tree.body if isinstance(n, ast.ClassDef))
        return next((n for n in classes if n.name == value.__name__), None)
    # By its line, since a method's `__qualname__` is a public path. A factory's code serves many.
    code = inspect.unwrap(value).__code__
    if "<locals>" in code.co_qualname:
        return None
    definitions = (n for n in ast.walk(tree) if isinstance(n, Definition))
    starts = {min(d.lineno for d in [n, *n.decorator_list]): n for n in definitions}
    return starts.get(code.co_firstlineno)


def rewrite(drifted: list[Drift]) -> list[Drift]:
    """Write the summaries into the source. Returns those that have no `def` or `class` there."""
    by_file: dict[Path, list[Drift]] = defaultdict(list)
    for drift in drifted:
        by_file[_file_of(drift.value)].append(drift)
    left = []
    for path, inside in by_file.items():
        source = path.read_text(encoding="utf-8")
        tree, lines = ast.parse(source), source.split("\n")
        found = [(_definition(tree, drift.value), drift) for drift in inside]
        for node, drift in sorted(found, key=lambda pair: -pair[0].lineno if pair[0] else 0):
            if node is None or not _replace(lines, node, drift.summary):
                left.append(drift)
        path.write_text("\n".join(lines), encoding="utf-8")
    return left


def _replace(lines: list[str], node: Definition, summary: str) -> bool:
    first = node.body[0]
    if lines[first.lineno - 1][: first.col_offset].strip():
        return False  # The body is on the line of the `def`.
    start = min(n.lineno for n in [first, *getattr(first, "decorator_list", ())]) - 1
    end = first.end_lineno if ast.get_docstring(node) is not None else None
    while end is None and lines[start - 1].lstrip().startswith("#"):
        start -= 1
    indent = " " * first.col_offset
    text = summary.replace("\\", "\\\\").replace('"""', r"\"\"\"")
    new = [f'{indent}"""{text}{" " * text.endswith(chr(34))}"""']
    if len(new[0]) > WIDTH:
        whole = {"break_long_words": False, "break_on_hyphens": False}
        wrapped = textwrap.wrap(f'"""{text}', WIDTH - len(indent), **whole)
        new = [indent + line for line in [*wrapped, '"""']]
        if len(wrapped) == 1:  # The formatter would pull the closing quotes up.
            head, _, last = new[0].rpartition(" ")
            new[:1] = [head, indent + last]
    blank = [""] * (end is None and isinstance(node, ast.ClassDef))
    lines[start : end or start] = new + blank
    return True


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["*"], help="globs over API names")
    parser.add_argument("--write", action="store_true", help="rewrite the docstrings that differ")
    parser.add_argument("--under", type=Path, default=ROOT, help="only code in this folder")
    options = parser.parse_args()
    drifted = [
        drift
        for drift in drifts(options.names)
        if _file_of(drift.value).resolve().is_relative_to(options.under.resolve())
    ]
    if options.write:
        drifted = rewrite(drifted)
    for drift in drifted:
        print(f"{drift.name}: the docstring is {drift.value.__doc__!r}, not {drift.summary!r}")
    sys.exit(1 if drifted else 0)


if __name__ == "__main__":
    main()
