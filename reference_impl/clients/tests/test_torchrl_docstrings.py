"""TorchRL's own examples must get as far as on upstream, and leave the same tensors behind.

Their printed output is not compared, since much of it is out of date or random.
"""

import ast
import doctest
import importlib
import re
import socket
import traceback
from pathlib import Path

import gymnasium
import pytest
import tensordict
import torch
import torchrl
from tensordict import is_tensor_collection
from torchrl import collectors, data, envs, modules, objectives

ROOT = Path(torchrl.__file__).parent
FILES = [
    "collectors/_single.py",
    "collectors/utils.py",
    "data/tensor_specs.py",
    "data/llm/history.py",
    "data/map/*.py",
    "data/postprocs/*.py",
    "data/replay_buffers/**/*.py",
    "envs/*.py",
    "envs/custom/*.py",
    "envs/model_based/*.py",
    "envs/transforms/*.py",
    "modules/distributions/*.py",
    "modules/mcts/*.py",
    "modules/models/*.py",
    "modules/planners/*.py",
    "modules/tensordict_module/*.py",
    "objectives/*.py",
    "objectives/multiagent/*.py",
    "objectives/value/*.py",
]
# Examples that need a network or other processes, that are slow, or that change a global setting.
LEFT_OUT = re.compile(
    r"\bray\b|Ray|rpc|[Rr]edis|StoreStorage|download|pretrained|Experience|transformers|R3M|VIP|VC1"
    r"|Parallel|Multi\w*Collector|Async|mp\.|multiprocessing|DataLoader|prefetch|compile|time"
    r"\.|Timer|MultiStepTransform|ACTModel|\.set\(\)|set_default|\d{5}|\d_000|\de\d"
)


def documented():
    for file in sorted(file for pattern in FILES for file in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            is_definition = isinstance(node, (ast.ClassDef, ast.FunctionDef))
            text = is_definition and ast.get_docstring(node)
            if not text or ">>>" not in text:
                continue
            try:
                sources = [example.source for example in doctest.DocTestParser().get_examples(text)]
            except ValueError:
                continue
            if not LEFT_OUT.search("".join(sources)):
                module = ".".join(file.relative_to(ROOT.parent).with_suffix("").parts)
                yield pytest.param(module, sources, id=f"{file.stem}.{node.name}")


@pytest.fixture(autouse=True)
def repeatable(monkeypatch, tmp_path):
    def refuse(*arguments):
        raise OSError("These examples use no network.")

    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.chdir(tmp_path)
    # An unseeded Gymnasium environment would otherwise take its seed from the system.
    seeded = gymnasium.utils.seeding.np_random
    monkeypatch.setattr(gymnasium.utils.seeding, "np_random", lambda seed=None: seeded(seed or 0))
    # This fills the memory that `torch.empty` hands out.
    torch.use_deterministic_algorithms(True, warn_only=True)
    yield
    torch.use_deterministic_algorithms(False)


@pytest.mark.parametrize(("module", "sources"), list(documented()))
def test_example(same, module, sources):
    # Many examples leave out their imports.
    names = {**vars(importlib.import_module(module)), "__name__": "example", "nn": torch.nn}
    names["torch"] = torch
    for package in (tensordict, tensordict.nn, collectors, data, envs, modules, objectives):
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
    same(stopped=stopped, left=left)
