"""Each layer of a package imports only from those before it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import tensordict_ref

ROOT = Path(tensordict_ref.__file__).parent
# A name that is not listed is a public module path. Those come last, and only re-export.
LAYERS = [
    {"_core", "_version"},
    {"_io"},
    {"_ops"},
    {"_base"},
    {"_kinds"},
    {"_ucxx", "nn", "prototype"},
    {"_downstream", "_dropin"},
]
# This list may only shrink.
BREACHES = []


def layer_of(module):
    top = (*module.split("."), "")[1]
    return next((number for number, names in enumerate(LAYERS) if top in names), len(LAYERS))


def imports(node, package):
    """The modules that the code imports when it runs, inside functions too."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        whole = module == ROOT.name
        yield from (f"{module}.{alias.name}" if whole else module for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package)


def breaches():
    for path in sorted({*ROOT.rglob("*.py")} - {*ROOT.glob("_dropin/site/**/*.py")}):
        parts = path.relative_to(ROOT.parent).with_suffix("").parts
        for module in imports(ast.parse(path.read_text()), ".".join(parts[:-1])):
            if module.split(".")[0] == ROOT.name and layer_of(module) > layer_of(".".join(parts)):
                yield f"{'.'.join(parts[1:])} imports {module.removeprefix(ROOT.name + '.')}"


def test_no_import_points_up():
    assert sorted(set(breaches())) == BREACHES
