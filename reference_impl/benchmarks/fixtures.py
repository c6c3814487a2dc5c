"""The data that the rows work on. This module loads in a worker, beside a backend."""

from __future__ import annotations

import pickle
from functools import cached_property
from typing import Any

import dicts
import tensordict
import torch
from tensordict import TensorClass, TensorDict
from tensordict.nn import EnsembleModule, TensorDictModule, TensorDictSequential
from torch import Tensor, nn

BATCH = 32
MEMBERS = 4

NAMES = {
    **vars(dicts),
    "torch": torch,
    "Tensor": Tensor,
    "TensorDict": TensorDict,
    "lazy_stack": tensordict.lazy_stack,
    "dumps": pickle.dumps,
    "loads": pickle.loads,
}


def noise(seed: int, *shape: int) -> Tensor:
    return torch.rand(shape, generator=torch.Generator().manual_seed(seed))


def transition(leaves: int, seed: int) -> dicts.Tree:
    """Ten leaves on three levels. Any more are dealt out evenly to the levels."""
    widths = [(8,), (2,), (), (1,), (8,), (1,), (1,), (), (), (), *[(4,)] * (leaves - 10)]
    pool = noise(seed, leaves, BATCH, 8)
    made = (
        row[:, : width[0]].clone() if width else row[:, 0].clone()
        for row, width in zip(pool, widths)
    )
    top = dict(zip(("obs", "action", "log_prob", "value"), made))
    after = dict(zip(("obs", "reward", "done"), made))
    info = dict(zip(("step", "score", "lives"), made))
    for number, leaf in enumerate(made):
        (top, after, info)[number % 3][f"sensor{number}"] = leaf
    return {**top, "next": {**after, "info": info}}


class Fixtures:
    """Each property is a variable of the rows. Those that start with `d` hold plain dicts."""

    def __init__(self, leaves: int) -> None:
        self.leaves = leaves
        self.x = noise(0, BATCH, 8)
        self.xs = noise(0, MEMBERS, BATCH, 8)
        self.x_row = self.x[0]
        self.rows = torch.arange(0, BATCH, 2)

    @cached_property
    def d(self) -> dicts.Tree:
        return transition(self.leaves, 1)

    @cached_property
    def d2(self) -> dicts.Tree:
        return transition(self.leaves, 2)

    @cached_property
    def d_row(self) -> dicts.Tree:
        return dicts.each(lambda leaf: leaf[0], self.d2)

    @cached_property
    def ds(self) -> list[dicts.Tree]:
        return [transition(self.leaves, 3 + member) for member in range(MEMBERS)]

    @cached_property
    def td(self) -> Any:
        return TensorDict(self.d, batch_size=[BATCH])

    @cached_property
    def td2(self) -> Any:
        return TensorDict(self.d2, batch_size=[BATCH])

    @cached_property
    def row(self) -> Any:
        return self.td2[0]

    @cached_property
    def tds(self) -> list[Any]:
        return [TensorDict(member, batch_size=[BATCH]) for member in self.ds]

    @cached_property
    def lazy(self) -> Any:
        return tensordict.lazy_stack(self.tds)

    @cached_property
    def d_wide(self) -> dicts.Tree:
        """Half of the keys at the top, and half in one branch."""
        top = dict.fromkeys((f"key{number}" for number in range(self.leaves // 2)), noise(0, 2))
        return {**top, "next": top}

    @cached_property
    def wide(self) -> Any:
        return TensorDict(self.d_wide, batch_size=[2])

    @cached_property
    def half(self) -> list[Any]:
        keys = list(self.d_wide["next"])[::2]
        return [*keys, *(("next", key) for key in keys)]

    @cached_property
    def fields(self) -> dict[str, Any]:
        return dict(self.td.items())

    @cached_property
    def Record(self) -> type:
        hints = {key: type(value) for key, value in self.fields.items()}
        return type(TensorClass)("Record", (TensorClass,), {"__annotations__": hints})

    @cached_property
    def record(self) -> Any:
        return self.Record(**self.fields, batch_size=[BATCH])

    @cached_property
    def layers(self) -> list[tuple[nn.Module, str, str]]:
        torch.manual_seed(0)
        return [
            (nn.Linear(8, 16), "obs", "hidden"),
            (nn.Tanh(), "hidden", "features"),
            (nn.Linear(16, 2), "features", "action"),
        ]

    @cached_property
    def policy(self) -> Any:
        return TensorDictSequential(*(TensorDictModule(f, [a], [b]) for f, a, b in self.layers))

    @cached_property
    def net(self) -> nn.Module:
        """A network with one parameter for each leaf."""
        torch.manual_seed(0)
        return nn.Sequential(*(nn.Linear(8, 8) for _ in range(self.leaves // 2)))

    @cached_property
    def params(self) -> Any:
        return TensorDict.from_module(self.net).apply(lambda leaf: nn.Parameter(leaf.detach() + 1))

    @cached_property
    def ensemble(self) -> Any:
        ensemble = EnsembleModule(TensorDictModule(self.net, ["obs"], ["out"]), MEMBERS)
        # The copies are drawn at random, in an order that is the backend's own.
        for number, (_, leaf) in enumerate(sorted(ensemble.params_td.items(True, True))):
            leaf.data.copy_(noise(number, *leaf.shape) / 8)
        return ensemble
