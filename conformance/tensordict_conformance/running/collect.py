"""Cases made from doctests: those in a user's files, and those in a backend's docstrings."""

from __future__ import annotations

import ast
import codecs
import doctest
import os
import re
import tokenize
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tensordict_spec import Case, Problem, SpecError

from ..model.errors import CannotRun

SUFFIXES = (".py", ".rst", ".md", ".txt")
_FENCE = re.compile(r"^[ \t]*(```+|~~~+|:::+)(.*)$")
_SCOPES = (ast.Module, ast.ClassDef, ast.FunctionDef, ast.AsyncFunctionDef)
_SET_UP = "__import__('tensordict_conformance.checks.scopes', fromlist=['_']).{}(globals(), *{!r})"

# Doctests may be written for pytest-doctestplus, whose flags the parser must know.
for _flag in ("FLOAT_CMP", "IGNORE_OUTPUT", "IGNORE_WARNINGS", "FIX"):
    doctest.register_optionflag(_flag)


def from_files(paths: Iterable[Path]) -> list[Case]:
    """One case for each docstring of a Python file, and one for each text file, that has doctests.

    Blank lines pad each case's code, so that its line numbers are those of its file.
    """
    cases = []
    for path in dict.fromkeys(
        file for root in paths for file in files_under(root, SUFFIXES, SUFFIXES[:3])
    ):
        module = str(path.resolve()) if path.suffix == ".py" else None
        given = _SET_UP.format("enter_file", (os.getcwd(), module))
        for name, code in _docstrings(path) if module else [("", _prose(path))]:
            if _examples(path, code):
                id = f"{path.as_posix()}::{name}" if name else path.as_posix()
                cases.append(Case(id, id, "doctest", topic=str(path), given=given, code=code))
    return cases


def from_docstrings(docstrings: Mapping[str, str]) -> list[Case]:
    given = _SET_UP.format("enter_docstring", ())
    return [
        Case(f"{name}::docstring", name, "doctest", topic="docstrings", given=given, code=text)
        for name, text in docstrings.items()
    ]


def files_under(path: Path, accepted: tuple[str, ...], sought: tuple[str, ...]) -> list[Path]:
    """A file with an accepted suffix, or those in a folder with one that is sought."""
    if not path.is_dir():
        if not path.exists():
            raise CannotRun(f"there is no file {path}")
        if path.suffix not in accepted:
            raise CannotRun(f"{path} is not one of {', '.join(accepted)}")
        return [path]
    found = []
    for folder, folders, names in os.walk(path):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and not Path(folder, name, "pyvenv.cfg").exists()
        ]
        found += [Path(folder, name) for name in names if name.endswith(sought)]
    return sorted(found)


def read_source(path: Path) -> str:
    try:
        if path.suffix == ".py":
            with tokenize.open(path) as source:
                return source.read()
        wide = path.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return path.read_text("utf-16" if wide else "utf-8-sig")
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from None
    except (UnicodeDecodeError, SyntaxError):
        raise SpecError(Problem(path, 1, "not UTF-8; save the file as UTF-8")) from None


def _prose(path: Path) -> str:
    """The text, with Markdown's fences blanked: a closing fence is not expected output."""
    lines = read_source(path).split("\n")
    opened: list[str] = []
    for number, line in enumerate(lines if path.suffix == ".md" else ()):
        if found := _FENCE.match(line):
            mark, info = found[1], found[2].strip()
            if opened and not info and mark.startswith(opened[-1]):
                opened.pop()
            elif not opened or info:
                opened.append(mark)
            else:
                continue  # A shorter fence inside a block is that block's text.
            lines[number] = ""
    return "\n".join(lines)


def _docstrings(path: Path) -> Iterator[tuple[str, str]]:
    source = read_source(path)
    if ">>>" not in source:
        return
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError) as error:
        cause = f"this is not valid Python: {error.args[0]}"
        raise SpecError(Problem(path, getattr(error, "lineno", None) or 1, cause)) from None
    seen: Counter[str] = Counter()
    for name, line, text in _walk(tree, ()):
        seen[name] += 1  # A property's getter and setter share a name.
        yield name if seen[name] == 1 else f"{name}-{seen[name]}", "\n" * (line - 1) + text


def _walk(node: ast.AST, scope: tuple[str, ...]) -> Iterator[tuple[str, int, str]]:
    if isinstance(node, _SCOPES):
        scope = scope if isinstance(node, ast.Module) else (*scope, node.name)
        if text := ast.get_docstring(node, clean=False):
            yield ".".join(scope), node.body[0].lineno, text
        if not isinstance(node, ast.Module | ast.ClassDef):
            return  # As in `doctest`, what a function defines inside itself is out of reach.
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr):
            yield from _walk(child, scope)


def _examples(path: Path, code: str) -> list[doctest.Example]:
    try:
        return doctest.DocTestParser().get_examples(code, str(path))
    except ValueError as error:
        found = re.match(r"line (\d+) of the \w+ for (.*)", str(error), re.DOTALL)
        assert found, error
        cause = "this doctest" + found[2].removeprefix(str(path))
        raise SpecError(Problem(path, int(found[1]), cause)) from None
