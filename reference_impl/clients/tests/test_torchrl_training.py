"""Whole training loops: a collector, a replay buffer, a loss and an optimizer."""

import pytest
import torch
from agents import action_critic, cart_pole, gaussian_actor, learner, mlp, pendulum, state_critic
from tensordict.nn import TensorDictModule, TensorDictSequential
from torchrl import data, envs, modules, objectives
from torchrl.collectors import Collector
from torchrl.objectives.value import GAE
from torchrl.trainers import BatchSubSampler, Trainer, UpdateWeights


def test_ppo(same):
    env = pendulum(envs.ObservationNorm(in_keys=["observation"]), envs.RewardSum())
    env.transform[-2].init_stats(20)
    actor, critic = gaussian_actor(spec=env.action_spec), state_critic()
    advantage = GAE(gamma=0.9, lmbda=0.9, value_network=critic, average_gae=True)
    loss = objectives.ClipPPOLoss(actor, critic, clip_value=0.2)
    learn = learner(loss)
    buffer = data.ReplayBuffer(
        storage=data.LazyTensorStorage(32), sampler=data.SamplerWithoutReplacement(), batch_size=16
    )
    for batch in Collector(env, actor, frames_per_batch=32, total_frames=96):
        with torch.no_grad():
            advantage(batch)
        buffer.extend(batch)
        same(batch=batch, losses=[learn(sample) for sample in buffer])
    with envs.set_exploration_type(envs.ExplorationType.DETERMINISTIC), torch.no_grad():
        same(evaluation=env.rollout(10, actor), weights=loss)


def test_sac_resumes_from_a_checkpoint(same, tmp_path):
    def build(folder):
        actor = gaussian_actor(spec=env.action_spec)
        storage = data.LazyMemmapStorage(64, scratch_dir=tmp_path / folder)
        buffer = data.TensorDictReplayBuffer(storage=storage, batch_size=16)
        loss = objectives.SACLoss(actor, action_critic())
        return actor, loss, learner(loss, objectives.SoftUpdate(loss, tau=0.1)), buffer

    env = pendulum(envs.RewardScaling(0.0, 0.1), envs.InitTracker())
    actor, loss, learn, buffer = build("first")
    for batch in Collector(env, actor, frames_per_batch=24, total_frames=96, init_random_frames=24):
        buffer.extend(batch.exclude("loc", "scale", "action_log_prob"))
        sample = buffer.sample()
        same(losses=learn(sample), sample=sample)
    buffer.dumps(tmp_path / "buffer")
    torch.save(loss.state_dict(), tmp_path / "loss.pt")

    _, restored, learn, buffer = build("second")
    buffer.loads(tmp_path / "buffer")
    restored.load_state_dict(torch.load(tmp_path / "loss.pt", weights_only=False))
    same(stored=buffer[:], losses=learn(buffer.sample()), state=restored.state_dict())


def test_dqn(same):
    env = cart_pole()
    actor = modules.QValueActor(mlp(4, 2), spec=env.action_spec)
    explore = modules.EGreedyModule(env.action_spec, annealing_num_steps=60)
    loss = objectives.DQNLoss(actor, action_space=env.action_spec, double_dqn=True)
    learn = learner(loss, objectives.HardUpdate(loss, value_network_update_interval=2))
    buffer = data.TensorDictReplayBuffer(storage=data.LazyTensorStorage(50), batch_size=8)
    collector = Collector(
        env,
        TensorDictSequential(actor, explore),
        frames_per_batch=20,
        total_frames=80,
        postproc=data.MultiStep(gamma=0.9, n_steps=3),
    )
    for batch in collector:
        buffer.extend(batch)
        explore.step(batch.numel())
        same(batch=batch, losses=learn(buffer.sample()))
    same(state=loss.state_dict())


@pytest.mark.parametrize("core", [modules.LSTMModule, modules.GRUModule])
def test_recurrent_dqn(same, core):
    memory = core(input_size=4, hidden_size=6, in_key="observation", out_key="features")
    env = cart_pole(envs.InitTracker(), memory.make_tensordict_primer())
    policy = TensorDictSequential(
        memory,
        TensorDictModule(mlp(6, 2), ["features"], ["action_value"]),
        modules.QValueModule(spec=env.action_spec),
    )
    loss = objectives.DQNLoss(policy, action_space=env.action_spec)
    learn = learner(loss, objectives.SoftUpdate(loss, eps=0.9))
    buffer = data.TensorDictReplayBuffer(
        storage=data.LazyMemmapStorage(100), sampler=data.SliceSampler(slice_len=4), batch_size=12
    )
    for batch in Collector(env, policy, frames_per_batch=30, total_frames=90):
        buffer.extend(batch)
        with modules.set_recurrent_mode(True):
            same(batch=batch, losses=learn(buffer.sample().reshape(3, 4)))
    same(weights=loss)


def test_trainer(same):
    actor = gaussian_actor()
    loss = objectives.A2CLoss(actor, state_critic())
    collector = Collector(pendulum(), actor, frames_per_batch=20, total_frames=60)
    trainer = Trainer(
        collector=collector,
        total_frames=60,
        frame_skip=1,
        optim_steps_per_batch=2,
        loss_module=loss,
        optimizer=torch.optim.SGD(loss.parameters(), lr=0.01),
        progress_bar=False,
    )
    for hook in (BatchSubSampler(10, sub_traj_len=5), UpdateWeights(collector, 1)):
        hook.register(trainer, type(hook).__name__)
    trainer.train()
    same(weights=loss)
