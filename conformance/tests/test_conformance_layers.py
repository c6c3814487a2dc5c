"""Each folder of the conformance package imports only from those before it."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import tensordict_conformance

ROOT = Path(tensordict_conformance.__file__).parent
LAYERS = ["examples", "model", "backends", "checks", "reports", "running"]
LAYERS += ["usage", "snippets", "fuzz", "mutate", "commands"]


def imports():
    """The parts of each file's path, with each name that it imports."""
    for path in sorted(ROOT.glob("*/**/*.py")):
        parts = path.relative_to(ROOT).parts
        package = ".".join([ROOT.name, *parts[:-1]])
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                yield from ((parts, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), package)
                yield from ((parts, [*module.split("."), alias.name]) for alias in node.names)


def test_no_import_points_up():
    own = [(parts, name) for parts, name in imports() if name[0] == ROOT.name]
    assert own
    assert not [pair for pair in own if LAYERS.index(pair[1][1]) > LAYERS.index(pair[0][0])]


def test_only_what_runs_in_workers_imports_torch():
    users = {parts for parts, name in imports() if name[0] == "torch"}
    assert users
    assert not [parts for parts in users if not {"checks", "worker"}.intersection(parts[:-1])]
