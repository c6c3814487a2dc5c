"""Runs the examples in a client's docstrings."""

import ast
import doctest
import importlib
import socket
import traceback
from pathlib import Path

import pytest
import torch
from tensordict import is_tensor_collection


def documented(package, patterns, left_out):
    """A test parameter for each docstring in these files, unless `left_out` matches its code."""
    root = Path(package.__file__).parent
    for file in sorted(file for pattern in patterns for file in root.glob(pattern)):
        source = file.read_text(encoding="utf-8")
        for node in ast.walk(ast.parse(source)) if ">>>" in source else ():
            is_definition = isinstance(node, (ast.ClassDef, ast.FunctionDef))
            text = is_definition and ast.get_docstring(node)
            if not text or ">>>" not in text:
                continue
            try:
                sources = [example.source for example in doctest.DocTestParser().get_examples(text)]
            except ValueError:
                continue
            if not left_out.search("".join(sources)):
                module = ".".join(file.relative_to(root.parent).with_suffix("").parts)
                yield pytest.param(module, sources, id=f"{file.stem}.{node.name}")


@pytest.fixture(autouse=True)
def contained(monkeypatch, tmp_path):
    def refuse(*arguments):
        raise OSError("These examples use no network.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.chdir(tmp_path)
    # This fills the memory that `torch.empty` hands out.
    torch.use_deterministic_algorithms(True, warn_only=True)
    yield
    torch.use_deterministic_algorithms(False)


def run(module, sources, packages):
    """The statement at which an example stops, if any, and the tensors that it leaves behind."""
    # Many examples leave out their imports.
    names = {**vars(importlib.import_module(module)), "__name__": "example", "nn": torch.nn}
    names["torch"] = torch
    for package in packages:
        names |= {name: getattr(package, name, None) for name in package.__all__}
    stopped = None
    for source in sources:
        try:
            exec(source, names)
        except Exception:
            stopped = source
            traceback.print_exc()
            break
    left = {
        name: value
        for name, value in names.items()
        if not isinstance(value, type)
        and (isinstance(value, torch.Tensor) or is_tensor_collection(value))
    }
    return {"stopped": stopped, "left": left}
