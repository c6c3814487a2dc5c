"""Finds, without running a package, which names of tensordict it uses."""

import ast
import importlib
import importlib.util
import types
import warnings
from pathlib import Path

_TELLING = {ast.AnnAssign, ast.Attribute, ast.Call, ast.FunctionDef, ast.Import, ast.ImportFrom}


def scan(package):
    """The dotted paths into tensordict, and the attributes that the package uses on any object.

    An attribute that the package also defines is left out, since it is likely its own.
    """
    (folder,) = importlib.util.find_spec(package).submodule_search_locations
    paths, used, defined = set(), set(), set()
    for file in Path(folder).rglob("*.py"):
        source = file.read_bytes()
        if b"tensordict" in source.lower():
            nodes = [node for node in ast.walk(ast.parse(source)) if type(node) in _TELLING]
            paths |= _paths(nodes)
            used.update(*map(_used, nodes))
            defined.update(*map(_defined, nodes))
    return paths, used - defined


def _paths(nodes):
    paths, imported, chains = set(), {"tensordict": "tensordict"}, set()
    for node in nodes:
        match node:
            case ast.Import(names):
                paths |= {name.name for name in names}
                imported |= {name.asname: name.name for name in names}
            case ast.ImportFrom(str(module), names, 0):
                paths |= {f"{module}.{name.name}" for name in names}
                imported |= {name.asname or name.name: f"{module}.{name.name}" for name in names}
            case ast.Attribute(ctx=ast.Load()):
                chains.add(_chain(node))
    paths |= {".".join([imported[root], *rest]) for root, *rest in chains if root in imported}
    return {path for path in paths if path.partition(".")[0] == "tensordict"}


def _chain(node):
    if isinstance(node, ast.Attribute):
        return (*_chain(node.value), node.attr)
    return (node.id if isinstance(node, ast.Name) else "",)


def _used(node):
    match node:
        case ast.Attribute(_, name, ast.Load()):
            return [name]
        case ast.Call(ast.Name("getattr" | "hasattr"), [_, ast.Constant(str(name)), *_]):
            return [name]
    return []


def _defined(node):
    match node:
        case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)):
            return [name] if name.startswith("_") else []
        case ast.Attribute(ast.Name("self" | "cls"), name, ast.Store()):
            return [name] if name.startswith("_") else []
    return []


def exists(path):
    """Whether a dotted path leads to something, through modules and then attributes."""
    name, *parts = path.split(".")
    value = importlib.import_module(name)
    with warnings.catch_warnings(action="ignore"):
        for position, part in enumerate(parts, 1):
            name += f".{part}"
            # `tensordict.memmap` is a function, and also a module with names in it.
            goes_on = position < len(parts) or not hasattr(value, part)
            is_package = isinstance(value, types.ModuleType) and "__path__" in vars(value)
            if goes_on and is_package and importlib.util.find_spec(name):
                value = importlib.import_module(name)
            elif hasattr(value, part):
                value = getattr(value, part)
            else:
                return False
    return True
