"""A real client: TorchRL steps an environment with a policy."""

from __future__ import annotations

import time
import timeit
from collections.abc import Iterator
from functools import cache, partial
from importlib.util import find_spec
from typing import Any

from harness import Bench, check_fair, figure, table

STEPS = 25


def report(bench: Bench) -> Iterator[str]:
    if not bench.wants("rollout"):
        return
    yield "### A TorchRL rollout"
    if not all(bench.ask("rollout:is_installed")):
        yield "Not run, since TorchRL is missing. `make bench` installs it, and passes `--clients`."
        return
    check_fair("rollout", zip(bench.labels, bench.ask("rollout:result")))
    ours, theirs = bench.best([partial(lane.ask, "rollout:seconds") for lane in bench.lanes])
    yield table(
        ["", *(f"{label} (ms)" for label in bench.labels), "speed-up"],
        [[f"{STEPS} steps", figure(ours * 1e3), figure(theirs * 1e3), f"{theirs / ours:.2f}"]],
    )


# The rest runs in a worker.


def is_installed() -> bool:
    return find_spec("torchrl") is not None


def result() -> str:
    from stopwatch import digest

    return digest(_rollout())


def seconds() -> float:
    return min(timeit.repeat(_rollout, timer=time.process_time, repeat=4, number=1))


def _rollout() -> Any:
    import torch

    env, policy = _agent()
    env.set_seed(0)
    torch.manual_seed(0)
    with torch.no_grad():
        return env.rollout(STEPS, policy, break_when_any_done=False)


@cache
def _agent() -> tuple[Any, Any]:
    """The built-in pendulum under four transforms, and a small stochastic policy."""
    import torch
    from tensordict.nn import NormalParamExtractor, TensorDictModule
    from torch import nn
    from torchrl import envs
    from torchrl.modules import ProbabilisticActor, TanhNormal

    state = ["th", "thdot"]
    transforms = envs.Compose(
        envs.UnsqueezeTransform(-1, in_keys=state, in_keys_inv=state),
        envs.CatTensors(state, "observation", del_keys=False),
        envs.RewardSum(),
        envs.StepCounter(STEPS // 2),
    )
    torch.manual_seed(0)
    net = nn.Sequential(nn.Linear(2, 64), nn.Tanh(), nn.Linear(64, 2), NormalParamExtractor())
    policy = ProbabilisticActor(
        TensorDictModule(net, ["observation"], ["loc", "scale"]),
        ["loc", "scale"],
        distribution_class=TanhNormal,
        return_log_prob=True,
    )
    return envs.TransformedEnv(envs.PendulumEnv(), transforms), policy
