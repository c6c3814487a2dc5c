"""What a program uses, going by its source. The source is parsed, never run."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from ..model.usage import Place, Usage
from .modules import Module, holding_tensordicts, read_modules
from .names import CONTAINER, Names
from .words import CALL, Reader, imports, is_telling

# The words that give a container in a file or on a server, besides those with the kind's name.
_OPENS = {
    "h5": "PersistentTensorDict from_schema",
    "zarr": "PersistentTensorDict from_schema",
    "store": "from_schema",
}


def read_usage(names: Names, paths: Iterable[Path]) -> Usage:
    modules = read_modules(paths)
    holding = holding_tensordicts(modules)
    usage = usage_of(names, holding)
    if left := len(modules) - len(holding):
        usage.notes.append(
            f"{left} of {len(modules)} files show no tensordict and share no import with one that "
            "does, so they were left out."
        )
    read = {part for module in modules for part in module.path.resolve().parts}
    if libraries := sorted(set().union(*(module.libraries for module in holding)) - read):
        usage.notes.append(
            f"The calls that {' and '.join(libraries)} make for you are not in this source. "
            "To see them, trace a command: tdspec diff OLD NEW -- COMMAND"
        )
    return usage


def usage_of(names: Names, modules: list[Module]) -> Usage:
    words: dict[str, set[Place]] = defaultdict(set)
    usage = Usage()
    fields = {field for module in modules for field in _fields(module.tree)}
    for module in modules:
        _read(names, module, fields, words, usage)
    classes = _classes(names, words, any(module.libraries for module in modules))
    for name, places in classes.items():
        usage.add(name, places)
    for word, places in words.items():
        for name in names.spelled(word) or [word] * ("." in word):
            if names.owner(name) in (None, CONTAINER, "TensorDict", *classes):
                usage.add(name, places)
            elif word != "forward" and f"{CONTAINER}.{word}" not in names.entries:
                # A value of ours may be of a class that nothing names, as in `td["a"].filename`.
                usage.add(name, (place for place in places if not place.doubtful))
    calls = {place for place in words[CALL] if not place.doubtful}
    for name in names.spelled("forward"):
        if (owner := names.owner(name)) in classes:
            usage.add(name, calls or classes[owner])
    spelled = " ".join(word for word in words if names.spelled(word)).lower()
    usage.kinds = {
        name
        for name, kind in names.spec.kinds.items()
        if not kind.slow or name in spelled or words.keys() & _OPENS.get(name, "").split()
    }
    return usage


def _read(
    names: Names, module: Module, fields: set[str], words: dict[str, set[Place]], usage: Usage
) -> None:
    reader = Reader(module.tree)
    ours = _Ours(module, reader)
    call_of: dict[ast.AST, ast.AST] = {  # `torch.stack` is ours if its arguments are.
        node.func: node
        for node in ast.walk(module.tree)
        if isinstance(node, ast.Call) and reader.paths(node.func)
    }
    for word, line, subject in reader.words(module.tree):
        # `Net(...)` makes a module, and `net(...)` calls one.
        if word == CALL and (reader.paths(subject) or names.spelled(getattr(subject, "attr", ""))):
            continue
        is_foreign = "." in word and word not in names.entries
        if not (is_foreign or word == CALL or word in fields or names.spelled(word)):
            continue
        # `self.logger` is hardly the package's `logger`.
        is_lookalike = getattr(subject, "attr", "") == word and not (
            word in fields or reader.paths(subject) or any(map(names.owner, names.spelled(word)))
        )
        is_ours = not is_lookalike and ours.holds(call_of.get(subject, subject))
        place = Place(not (is_foreign or is_ours), *module.locate(line))
        words["tensorclass" if word in fields else word].add(place)
        words[word].add(place)
    for _, path, line in imports(module.tree):
        if path.startswith("tensordict"):
            for name in names.spelled(path.rpartition(".")[2]):
                if not names.owner(name):
                    place = Place(False, *module.locate(line))
                    usage.imported.setdefault(name, set()).add(place)
                    # Another module may take it from here, under another name.
                    words[path.rpartition(".")[2]].add(Place(True, *module.locate(line)))


def _classes(names: Names, words: dict[str, set[Place]], any_class: bool) -> dict[str, set[Place]]:
    """The classes that the program names or gets, and their bases. A library may give any."""
    classes: dict[str, set[Place]] = defaultdict(set)
    for word, places in words.items():
        for name in names.spelled(word):
            if names.owner(name) in (None, CONTAINER):
                own = {name} if names.entries[name].type == "class" else set()
                for cls in own | (names.returned(name) - {"TensorDict"}):
                    for base in names.lineage(cls):
                        classes[base] |= places
    for name, entry in names.entries.items():
        if any_class and entry.type == "class":
            classes.setdefault(name, set())
    if words and CONTAINER in names.entries and not classes[CONTAINER]:
        classes[CONTAINER] = {min(set().union(*words.values()))}
    return dict(classes)


def _fields(tree: ast.Module) -> Iterable[str]:
    """The fields of the tensorclasses that a module defines."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            heading = " ".join(map(ast.unparse, [*node.bases, *node.decorator_list]))
            for field in node.body if "tensorclass" in heading.lower() else ():
                if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name):
                    yield field.target.id


class _Ours:
    """Guesses which values come from the API. That orders the lines of a report, and drops none."""

    def __init__(self, module: Module, reader: Reader) -> None:
        self._reader = reader
        self._packages = ("tensordict", *module.libraries)
        self._names: set[str] = set()
        bindings = [pair for node in ast.walk(module.tree) for pair in _bindings(node)]
        while more := {n for n, value in bindings if n not in self._names and self.holds(value)}:
            self._names |= more

    def holds(self, value: ast.AST) -> bool:
        for node in ast.walk(value):
            name = getattr(node, "id", None) or getattr(node, "attr", "")
            if name in self._names or is_telling(name):
                return True
            if any(path.startswith(self._packages) for path in self._reader.paths(node)):
                return True
        return False


def _bindings(node: ast.AST) -> list[tuple[str, ast.AST]]:
    """The names that a node binds, each with an expression that says to what."""
    match node:
        case ast.ClassDef(name):
            return [(name, value) for value in (*node.bases, *node.decorator_list)]
        case ast.FunctionDef(name):
            returns = [n.value for n in ast.walk(node) if isinstance(n, ast.Return)]
            return [(name, value) for value in (node.returns, *returns) if value]
        case ast.arg(name, annotation) if annotation:
            return [(name, annotation)]
        case ast.Assign(targets, value):
            return [(name, value) for target in targets for name in _bound(target)]
        case ast.AnnAssign(target, annotation, value):
            return [(name, v) for name in _bound(target) for v in (annotation, value) if v]
        case ast.For(target, value) | ast.comprehension(target, value):
            return [(name, value) for name in _bound(target)]
    return []


def _bound(target: ast.expr) -> list[str]:
    match target:
        case ast.Name(name) | ast.Attribute(attr=name):
            return [name]
        case ast.Tuple(items) | ast.List(items):
            return [name for item in items for name in _bound(item)]
    return []
