"""Whole programs that use tensordicts. This module loads in a worker, beside a backend.

Each function sets a program up, and returns what runs it once. With `plain` it gives the same
result without the library, which shows how much of the time no library could save.
"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from fixtures import noise
from tensordict import NonTensorStack, TensorDict
from tensordict.nn import (
    EnsembleModule,
    NormalParamExtractor,
    TensorDictModule,
    TensorDictSequential,
)
from torch import nn
from torch.utils.data import DataLoader, RandomSampler

Run = Callable[[], Any]


def rollout(folder: Path) -> Run:
    """25 steps of TorchRL's pendulum under four transforms, with a small stochastic policy."""
    from torchrl import envs
    from torchrl.modules import ProbabilisticActor, TanhNormal

    state = ["th", "thdot"]
    transforms = envs.Compose(
        envs.UnsqueezeTransform(-1, in_keys=state, in_keys_inv=state),
        envs.CatTensors(state, "observation", del_keys=False),
        envs.RewardSum(),
        envs.StepCounter(12),
    )
    net = nn.Sequential(nn.Linear(2, 64), nn.Tanh(), nn.Linear(64, 2), NormalParamExtractor())
    policy = ProbabilisticActor(
        TensorDictModule(net, ["observation"], ["loc", "scale"]),
        ["loc", "scale"],
        distribution_class=TanhNormal,
        return_log_prob=True,
    )
    env = envs.TransformedEnv(envs.PendulumEnv(), transforms)

    @torch.no_grad()
    def run() -> Any:
        env.set_seed(0)
        return env.rollout(25, policy, break_when_any_done=False)

    return run


def replay_buffer(folder: Path) -> Run:
    """Fill TorchRL's memory-mapped buffer 64 steps at a time, and sample 256 after each."""
    from torchrl.data import LazyMemmapStorage, TensorDictReplayBuffer

    def steps(seed: int) -> Any:
        after = {"obs": noise(seed, 64, 64), "reward": noise(seed, 64, 1)}
        after["done"] = after["reward"] > 0.9
        return TensorDict(
            obs=noise(-seed, 64, 64), action=noise(seed, 64, 8), next=after, batch_size=[64]
        )

    collected = [steps(seed) for seed in range(32)]
    storage = LazyMemmapStorage(2048, scratch_dir=folder)
    buffer = TensorDictReplayBuffer(storage=storage, batch_size=256)

    def run() -> Any:
        buffer.empty()
        for batch in collected:
            buffer.extend(batch)
            sample = buffer.sample()
        return sample.select("obs", "action", "next")

    return run


class _Columns:
    """A dataset of plain tensors, which is read a batch at a time as a tensordict is."""

    def __init__(self, columns: dict[str, Any]) -> None:
        self.columns = columns

    def __len__(self) -> int:
        return len(self.columns["label"])

    def __getitems__(self, rows: list[int]) -> dict[str, Any]:
        index = torch.tensor(rows)
        return {key: column.index_select(0, index) for key, column in self.columns.items()}


def data_loader(folder: Path, plain: bool = False) -> Run:
    """Two workers draw 128 batches of 64 from 2,048 images, which are 64 by 64."""
    images = torch.randint(256, (2048, 3, 64, 64), dtype=torch.uint8)
    columns = {"image": images, "label": torch.arange(2048) % 10, "box": noise(1, 2048, 4)}
    data = _Columns(columns) if plain else TensorDict(columns, [2048]).memmap(folder)

    sampler = RandomSampler(range(2048), num_samples=128 * 64)

    def run() -> Any:
        # Importing TorchRL makes "spawn" the default, and then importing torch takes all the time.
        options = {"num_workers": 2, "multiprocessing_context": "fork"}
        loader = DataLoader(data, 64, sampler=sampler, collate_fn=_as_it_is, **options)
        return [batch["label"].sum() + batch["image"][0].sum() for batch in loader]

    return run


def _as_it_is(batch: Any) -> Any:
    return batch


def language_batch(folder: Path, plain: bool = False) -> Run:
    """256 prompts with jagged tokens: cut into 8 chunks, score each, and join them again."""
    rows = [torch.arange(16 + row % 48) for row in range(256)]
    tokens = torch.nested.nested_tensor(rows, layout=torch.jagged)
    prompts, reward = [f"prompt {row}" for row in range(256)], noise(0, 256)

    def score(chunk: Any) -> Any:
        lengths = torch.tensor([len(prompt) for prompt in chunk["prompt"]])
        chunk["score"] = chunk["reward"] * chunk["tokens"].offsets().diff() / lengths
        return chunk

    def run_plain() -> Any:
        pieces = enumerate(zip(tokens.chunk(8), reward.chunk(8)))
        chunks = [
            score({"tokens": own, "reward": rewards, "prompt": prompts[32 * at : 32 * at + 32]})
            for at, (own, rewards) in pieces
        ]
        joined = {key: torch.cat([c[key] for c in chunks]) for key in ("reward", "score")}
        values = torch.cat([chunk["tokens"].values() for chunk in chunks])
        lengths = torch.cat([chunk["tokens"].offsets().diff() for chunk in chunks])
        offsets = nn.functional.pad(lengths.cumsum(0), (1, 0))
        joined["tokens"] = torch.nested.nested_tensor_from_jagged(values, offsets)
        texts = [prompt for chunk in chunks for prompt in chunk["prompt"]]
        return joined["tokens"].values(), joined["score"], texts

    def run() -> Any:
        batch = TensorDict(
            tokens=tokens, reward=reward, prompt=NonTensorStack(*prompts), batch_size=[256]
        )
        joined = torch.cat([score(chunk) for chunk in batch.chunk(8)])
        return joined["tokens"].values(), joined["score"], list(joined["prompt"])

    return run_plain if plain else run


def ensemble_step(folder: Path, plain: bool = False) -> Run:
    """One step of SGD on five copies of a three-layer critic, with a batch of 64."""
    net = nn.Sequential(
        nn.Linear(16, 64), nn.Tanh(), nn.Linear(64, 64), nn.Tanh(), nn.Linear(64, 1)
    )
    ensemble = EnsembleModule(TensorDictModule(net, ["obs"], ["value"]), 5)
    stacked = {".".join(key[1:]): leaf for key, leaf in ensemble.params_td.items(True, True)}
    # The copies are drawn at random, in an order that is the backend's own.
    for number, name in enumerate(sorted(stacked)):
        stacked[name].data.copy_(noise(number, *stacked[name].shape) / 8)
    optimizer = torch.optim.SGD(stacked.values(), lr=1e-3)
    obs, target = noise(0, 64, 16), noise(1, 64, 1)
    on_tensors = torch.vmap(lambda own: torch.func.functional_call(net, own, (obs,)))

    def run() -> Any:
        value = on_tensors(stacked) if plain else ensemble(TensorDict({"obs": obs}, [64]))["value"]
        optimizer.zero_grad()
        (value - target).square().mean().backward()
        optimizer.step()
        return value, stacked["0.bias"]

    return run


# How many conditions the last compiled function checks before each call.
guards = 0


def compilation(folder: Path, plain: bool = False) -> Run:
    """Trace a sequence of six modules with `torch.compile`. No kernels are built."""
    layers = [nn.Linear(8, 8) for _ in range(6)]
    keys = ["obs", "a", "b", ("next", "c"), ("next", "d"), "e", "action"]
    sequence = TensorDictSequential(
        *(TensorDictModule(layer, [a], [b]) for layer, a, b in zip(layers, keys, keys[1:]))
    )

    def on_dict(data: dict[Any, Any]) -> dict[Any, Any]:
        for layer, a, b in zip(layers, keys, keys[1:]):
            data[b] = layer(data[a])
        return data

    def count(found: list[Any]) -> list[bool]:
        global guards
        guards = len(found)
        return [True] * len(found)

    def run() -> Any:
        torch.compiler.reset()
        compiled = torch.compile(
            on_dict if plain else sequence,
            backend="eager",
            fullgraph=True,
            options={"guard_filter_fn": count},
        )
        data = {"obs": noise(0, 32, 8)}
        return compiled(data if plain else TensorDict(data, [32]))["action"]

    return run
