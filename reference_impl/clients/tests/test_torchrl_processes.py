"""Environments and collectors in worker processes, which share memory with their parent."""

import pytest
import torch
from agents import gaussian_actor, learner, pendulum, state_critic
from torchrl import data, envs
from torchrl.collectors import Collector, MultiAsyncCollector, MultiSyncCollector
from torchrl.objectives import ClipPPOLoss
from torchrl.testing import mocking_classes as toys


def test_ppo_on_spawned_workers(same):
    env = envs.ParallelEnv(2, pendulum, mp_start_method="spawn")
    env.set_seed(0)
    actor = gaussian_actor()
    learn = learner(ClipPPOLoss(actor, state_critic()))
    collector = Collector(env, actor, frames_per_batch=24, total_frames=48)
    try:
        for batch in collector:
            same(batch=batch, losses=learn(batch))
    finally:
        collector.shutdown()


@pytest.mark.parametrize("use_buffers", [True, False])
@pytest.mark.parametrize(
    "make",
    [
        toys.NestedCountingEnv,
        toys.HeterogeneousCountingEnv,
        toys.EnvWithMetadata,
    ],
)
def test_forked_workers(same, make, use_buffers):
    env = envs.ParallelEnv(2, make, mp_start_method="fork", use_buffers=use_buffers)
    try:
        env.set_seed(0)
        same(rollout=env.rollout(8, break_when_any_done=False, return_contiguous=False))
        same(rollout=env.rollout(8, break_when_all_done=True, return_contiguous=False))
    finally:
        env.close()


def test_collectors_get_new_weights(same):
    actor = gaussian_actor()
    collector = MultiSyncCollector([pendulum] * 2, actor, frames_per_batch=24, total_frames=72)
    buffer = data.ReplayBuffer(storage=data.LazyMemmapStorage(72, ndim=2))
    try:
        collector.set_seed(0)
        for batch in collector:
            # Workers draw trajectory ids from one pool, in whatever order they get there.
            buffer.extend(batch.exclude("collector"))
            with torch.no_grad():
                for weight in actor.parameters():
                    weight.mul_(0.5)
            collector.update_policy_weights_()
    finally:
        collector.shutdown()
    same(stored=buffer[:])


def test_workers_share_statistics(same):
    make = envs.EnvCreator(lambda: pendulum(envs.VecNormV2(["observation"], decay=1.0)))
    local, remote = make(), envs.ParallelEnv(1, make, mp_start_method="fork")
    try:
        remote.set_seed(0)
        remote.rollout(5)
    finally:
        remote.close()
    same(mean=local.transform[-1].loc, scale=local.transform[-1].scale)


def test_worker_fills_a_shared_buffer(same):
    buffer = data.ReplayBuffer(storage=data.LazyTensorStorage(40), shared=True)
    collector = MultiAsyncCollector(
        [pendulum], gaussian_actor(), frames_per_batch=10, total_frames=20, replay_buffer=buffer
    )
    try:
        collector.set_seed(0)
        for _ in collector:
            pass
    finally:
        collector.shutdown()
    same(stored=buffer[:20])
