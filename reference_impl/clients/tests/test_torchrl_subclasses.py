"""TorchRL's subclasses must not replace, by accident, a private member of their base."""

import ast
import functools
import inspect
import textwrap

import pytest
import tensordict
import torch
from torchrl import collectors, data, envs, modules, objectives, trainers  # noqa: F401

BACKEND = tensordict.__name__
# These mean the same on both sides.
SHARED = {"_in_keys", "_out_keys"}


def descendants(cls):
    return {cls}.union(*map(descendants, cls.__subclasses__()))


@functools.cache
def private_names(cls):
    """The private names that the body of a class defines, or assigns on `self`."""
    try:
        body = ast.parse(textwrap.dedent(inspect.getsource(cls))).body[0]
    except (OSError, TypeError, SyntaxError):  # A class that was made at run time.
        return set()
    names = {node.name for node in body.body if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(body):
        if isinstance(getattr(node, "ctx", None), ast.Store):
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
                names.add(node.attr)
            elif isinstance(node, ast.Name) and node.col_offset == 4:
                names.add(node.id)
    return {name for name in names if name.startswith("_") and not name.startswith("__")}


@pytest.mark.skipif(BACKEND == "tensordict", reason="TorchRL is written against upstream's names.")
def test_no_private_name_collides():
    classes = descendants(torch.nn.Module) | descendants(tensordict.TensorCollection)
    collisions, checked = set(), 0
    for cls in classes:
        ours = [base for base in cls.__mro__ if base.__module__.startswith(BACKEND)]
        if ours and cls.__module__.startswith("torchrl"):
            checked += 1
            clash = private_names(cls) & set().union(*map(private_names, ours)) - SHARED
            collisions |= {f"{cls.__name__}.{name}" for name in clash}
    assert checked > 70
    assert not collisions, sorted(collisions)
