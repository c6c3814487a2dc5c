"""A program's source files, and which of them can come to hold a tensordict."""

from __future__ import annotations

import ast
import json
import keyword
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path

from tensordict_spec import Problem, SpecError

from ..model.errors import CannotRun
from ..running.collect import files_under, read_source
from .words import imports, is_telling

_SUFFIXES = (".py", ".ipynb")
_PACKAGES = {"tensordict", "tensordict_ref"}
# They hand out tensordicts, whether or not they are installed here.
_KNOWN_DEPENDENTS = {"torchrl", "rsl_rl"}
# Methods that hardly any other object has.
_UNMISTAKABLE = re.compile(
    r"((un)?flatten|split|sorted)_keys|rename_key_|(un)?lock_|memmap_\w*|\w*non_tensor\w*|\w+_at_"
)
_MAGIC = re.compile(r"^([ \t]*)(?:%time(?:it)? +|[%!].*)", re.MULTILINE)


@dataclass(eq=False)
class Module:
    path: Path
    tree: ast.Module
    cells: list[int]  # For a notebook, the line before the first of each cell.

    def locate(self, line: int) -> tuple[str, int]:
        """The file's name and the line. In a notebook, lines count from their cell's start."""
        cell = sum(start < line for start in self.cells)
        name = shown(self.path)
        return (f"{name}:cell {cell}", line - self.cells[cell - 1]) if cell else (name, line)

    @cached_property
    def imported(self) -> set[str]:
        return {path for _, path, _ in imports(self.tree)}

    @cached_property
    def libraries(self) -> set[str]:
        """The imported packages that are built on tensordict."""
        roots = {path.partition(".")[0] for path in self.imported}
        return roots & _dependents() - _PACKAGES

    @cached_property
    def shows_tensordicts(self) -> bool:
        if self.libraries or _PACKAGES & {path.partition(".")[0] for path in self.imported}:
            return True
        return any(map(_is_sign, ast.walk(self.tree)))


def shown(path: Path) -> str:
    """The path from the working folder, if it lies there."""
    absolute = path.absolute()
    return str(absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else path)


def read_modules(paths: Iterable[Path]) -> list[Module]:
    found: dict[Path, Path] = {}
    for root in paths:
        if not (files := files_under(root, _SUFFIXES, _SUFFIXES)):
            raise CannotRun(f"{root} holds no Python file or notebook")
        found |= {file.resolve(): file for file in files}
    return [read_module(path) for path in found.values()]


def read_module(path: Path) -> Module:
    if path.suffix != ".ipynb":
        return Module(path, _parsed(read_source(path), 0), [])
    starts, body, line = [], [], 0
    for cell in _cells(path):
        starts.append(line)
        body += _parsed(_MAGIC.sub(r"\1", cell), line).body
        line += cell.count("\n") + 1
    return Module(path, ast.Module(body, []), starts)


def holding_tensordicts(modules: list[Module]) -> list[Module]:
    """Those that show one, those that import such a module, and all that these import."""
    known = {module.path.resolve(): module for module in modules}
    edges: dict[Module, set[Module]] = {}
    waiting = list(modules)
    while waiting:  # Neighbours that were not asked for may still be where tensordicts come from.
        module = waiting.pop()
        edges[module] = set()
        for file in _imported_files(module, modules):
            if file not in known:
                if module.shows_tensordicts or any(map(_holds_packages, file.parents)):
                    continue
                known[file] = read_module(file)
                waiting.append(known[file])
            edges[module].add(known[file])
    holding = {module for module in edges if module.shows_tensordicts}
    while more := {module for module in edges.keys() - holding if edges[module] & holding}:
        holding |= more
    while more := set().union(*(edges[module] for module in holding)) - holding:
        holding |= more
    return [module for module in modules if module in holding]


def _imported_files(module: Module, asked: list[Module]) -> Iterator[Path]:
    folders = module.path.resolve().parents
    nearby = {*folders, Path.cwd(), Path.cwd() / "src", *_import_roots(tuple(asked))}
    for path in module.imported:
        parts = path.lstrip(".").split(".")
        level = len(path) - len(path.lstrip("."))
        if not level and parts[0] in {*sys.stdlib_module_names, *_PACKAGES, "torch", "numpy"}:
            continue
        for root in folders[level - 1 : level] if level else nearby:
            for end in range(0 if level else 1, len(parts) + 1):
                stem = root.joinpath(*parts[:end])
                yield from filter(_exists, (Path(f"{stem}.py"), stem / "__init__.py"))


@cache
def _import_roots(modules: tuple[Module, ...]) -> set[Path]:
    """The folders that hold the program's top-level packages."""
    packages = {m.path.resolve().parent for m in modules if m.path.name == "__init__.py"}
    return {package.parent for package in packages} - packages


@cache
def _holds_packages(folder: Path) -> bool:
    return any(folder.glob("*.dist-info"))


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


@cache
def _dependents() -> set[str]:
    found = set(_KNOWN_DEPENDENTS)
    for distribution in metadata.distributions():
        needs = [need for need in distribution.requires or () if "extra ==" not in need]
        if any(re.match(r"tensordict(?![\w-])", need) for need in needs):
            found |= {file.parts[0].removesuffix(".py") for file in distribution.files or ()}
    return found


def _is_sign(node: ast.AST) -> bool:
    match node:
        case ast.Attribute(attr=name):
            return is_telling(name) or bool(_UNMISTAKABLE.fullmatch(name))
        case ast.Name(id=name) | ast.arg(arg=name):
            return is_telling(name)
        case ast.Constant(str(text)):  # An annotation, or an argument of `import_module`.
            return bool(re.fullmatch(r"(?i:tensordict)[\w.]*", text))
    return False


def _cells(path: Path) -> list[str]:
    """The code of each cell. One that holds no code is empty."""
    try:
        cells = json.loads(read_source(path))["cells"]
        return ["".join(c["source"]) if c["cell_type"] == "code" else "" for c in cells]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise SpecError(Problem(path, 1, "this is not a notebook")) from None


def _parsed(source: str, offset: int) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.increment_lineno(ast.parse(source), offset)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module(list(_line_by_line(source, offset)), [])


def _line_by_line(source: str, offset: int) -> Iterator[ast.stmt]:
    """For a newer Python, or a typing error. Too many words are safer than too few."""
    for number, line in enumerate(source.split("\n"), offset):
        for attempt in (line.strip(), f"{line.strip()} pass", _as_attributes(line)):
            try:
                with warnings.catch_warnings(action="ignore"):
                    yield from ast.increment_lineno(ast.parse(attempt), number).body
                break
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue


def _as_attributes(line: str) -> str:
    words = re.findall(r"[A-Za-z_]\w*", line)
    return "; ".join(f"_.{word}" for word in words if not keyword.iskeyword(word))
