"""Copies definitions out of the harness's source, with those that they use and no others."""

from __future__ import annotations

import ast
import re
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import tensordict_spec

CHECKS = "tensordict_conformance.checks"
_ROOTS = {
    "tensordict_conformance": Path(__file__).parents[2],
    "tensordict_spec": Path(tensordict_spec.__file__).parent,
}


@cache
def _file(module: str) -> Path | None:
    """The source of one of this project's modules. Importing it would load torch."""
    package, *parts = module.split(".")
    path = _ROOTS.get(package, Path()).joinpath(*parts)
    return path.with_suffix(".py") if package in _ROOTS and parts and not path.is_dir() else None


@cache
def definitions(module: str) -> dict[str, str | tuple[str, str]]:
    """For each top-level name, its source; or for an import of ours, its module and name."""
    path = _file(module)
    assert path, module
    found: dict[str, str | tuple[str, str]] = {}
    for node in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(node, ast.Import):
            for alias in node.names:
                found[alias.asname or alias.name.partition(".")[0]] = f"import {ast.unparse(alias)}"
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for alias in node.names:
                line = f"from {origin} import {ast.unparse(alias)}"
                ours = origin.partition(".")[0] in _ROOTS
                found[alias.asname or alias.name] = (origin, alias.name) if ours else line
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found[node.name] = ast.unparse(_Bare().visit(node))
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            if isinstance(target, ast.Name) and node.value:
                found[target.id] = f"{target.id} = {ast.unparse(node.value)}"
    return found


class _Bare(ast.NodeTransformer):
    """Drops annotations of functions, and docstrings."""

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        if ast.get_docstring(node) and len(node.body) > 1:
            del node.body[0]
        return self.generic_visit(node)


class Inliner:
    """Gathers the definitions of one script. `aliases` maps a name to the module it stands for."""

    def __init__(self, aliases: dict[str, str]) -> None:
        self.imports: set[str] = set()
        self.blocks: list[str] = []
        self.aliases = aliases
        self._names: dict[tuple[str, str], str] = {}

    def offer(self, module: str, wanted: list[str]) -> None:
        """Define these of the module's names in the script, as they are spelled there."""
        for name in wanted:
            # An earlier definition may have brought this one in, under a private name.
            if (taken := self.take(module, name, name)) != name:
                self.blocks.append(f"{name} = {taken}")

    def take(self, module: str, name: str, as_name: str | None = None) -> str:
        """The script's name for a definition. By default, one that no check will rebind."""
        if (module, name) in self._names:
            return self._names[module, name]
        source = definitions(module)[name]
        if isinstance(source, tuple):
            return self.take(*source, as_name)
        if source.startswith(("import ", "from ")):
            self.imports.add(source)
            return name
        prefix = module.rpartition(".")[2] + "_" if name == "build" else ""
        new = as_name or f"_{prefix}{name.lstrip('_')}"
        while new in self._names.values():
            new += "_"
        self._names[module, name] = new
        text, uses = _with_blanks(module, name, tuple(self.aliases.items()))
        names = [self.take(*use) for use in uses]
        self.blocks.append(re.sub(r"__blank(\d+)__", lambda blank: names[int(blank[1])], text))
        return new


@cache
def _with_blanks(
    module: str, name: str, aliases: tuple[tuple[str, str], ...]
) -> tuple[str, list[tuple[str, str]]]:
    """A definition with a numbered blank for each global name, and what each stands for."""
    tree, linker = ast.parse(str(definitions(module)[name])).body[0], _Linker(module, dict(aliases))
    linker.visit(tree)
    if isinstance(tree, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        tree.name = linker.blank(module, name)
    return ast.unparse(tree).replace("\n\n", "\n"), linker.uses


class _Linker(ast.NodeTransformer):
    """Puts a blank in place of each global name in a definition."""

    def __init__(self, module: str, aliases: dict[str, str]) -> None:
        self.uses: list[tuple[str, str]] = []
        self._aliases = aliases
        self._module = module
        self._visible = dict(definitions(module))

    def blank(self, module: str, name: str) -> str:
        self.uses.append((module, name))
        return f"__blank{len(self.uses) - 1}__"

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, inside = self._visible, list(ast.walk(node))
        local = {n.arg for n in inside if isinstance(n, ast.arg)}
        local |= {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        self._visible = {name: outer[name] for name in outer.keys() - local}
        self.generic_visit(node)
        self._visible = outer
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        name = node.value.id if isinstance(node.value, ast.Name) else ""
        source = self._visible.get(name)
        if source and name in self._aliases:
            module = self._aliases[name]
            return ast.Name(self.blank(module, node.attr)) if module else node
        if isinstance(source, tuple) and (path := _file(".".join(source))) and path.is_file():
            return ast.Name(self.blank(".".join(source), node.attr))
        return self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id in self._visible:
            node.id = self.blank(self._module, node.id)
        return node
