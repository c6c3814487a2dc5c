"""Observations whose shape changes from step to step, in workers that reset at different times."""

import functools

import pytest
import torch
from tensordict import assert_close, lazy_stack
from torchrl import data, envs
from torchrl.collectors import Collector
from torchrl.testing import mocking_classes as toys

WORKERS = [functools.partial(toys.EnvWithDynamicSpec, max_count=count) for count in (2, 3, 5)]


@pytest.fixture
def env():
    return envs.TransformedEnv(envs.SerialEnv(3, WORKERS), envs.StepCounter())


def test_workers_in_other_processes(same):
    # TorchRL cannot reset only some of these, with upstream either.
    env = envs.ParallelEnv(2, WORKERS[1], mp_start_method="fork")
    try:
        same(rollout=env.rollout(7, break_when_any_done=False, return_contiguous=False))
    finally:
        env.close()


def test_workers_reset_one_by_one(same, env):
    envs.check_env_specs(env, return_contiguous=False, seed=0)
    td = env.reset()
    for _ in range(6):
        step, td = env.step_and_maybe_reset(env.rand_action(td))
        same(step=step, carried=td)


def test_reset_of_chosen_workers(same, env):
    td = env.step_mdp(env.rand_step(env.reset()))
    same(reset=env.reset(td.set("_reset", torch.tensor([[True], [False], [True]]))))


def test_ragged_steps_go_through_a_buffer(same, env):
    buffer = data.ReplayBuffer(storage=data.LazyStackStorage(24), batch_size=4)
    for batch in Collector(env, frames_per_batch=12, total_frames=24, use_buffers=False):
        assert_close(batch, batch.clone())
        buffer.extend(lazy_stack([step for worker in batch for step in worker]))
        sample = buffer.sample()
        same(batch=batch, sample=sample, rows=sample.get("observation", as_list=True))


def test_groups_of_agents_reset_apart(same):
    env = envs.SerialEnv(2, lambda: toys.MultiKeyCountingEnv(max_steps=3))
    env.set_seed(0)
    td = env.step_mdp(env.rand_step(env.reset()))
    for key in env.reset_keys:
        td[key] = torch.zeros_like(td[(*key[:-1], "done") if isinstance(key, tuple) else "done"])
        td[key][0] = True
    same(reset=env.reset(td), rollout=env.rollout(9, break_when_any_done=False))
