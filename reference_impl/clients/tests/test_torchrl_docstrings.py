"""TorchRL's own examples must get as far as on upstream, and leave the same tensors behind.

Their printed output is not compared, since much of it is out of date or random.
"""

import re

import gymnasium
import pytest
import tensordict
import torchrl
from examples import contained, documented, run  # noqa: F401
from torchrl import collectors, data, envs, modules, objectives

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


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    # An unseeded Gymnasium environment would otherwise take its seed from the system.
    seeded = gymnasium.utils.seeding.np_random
    monkeypatch.setattr(gymnasium.utils.seeding, "np_random", lambda seed=None: seeded(seed or 0))


@pytest.mark.parametrize(("module", "sources"), list(documented(torchrl, FILES, LEFT_OUT)))
def test_example(same, module, sources):
    packages = tensordict, tensordict.nn, collectors, data, envs, modules, objectives
    same(**run(module, sources, packages))
