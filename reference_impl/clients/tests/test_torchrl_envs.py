"""Environments of every layout, alone, batched and collected; their specs and their transforms."""

import pytest
import torch
from agents import cart_pole, gaussian_actor, pendulum
from tensordict import TensorDict, lazy_stack
from tensordict.nn import TensorDictModule
from torchrl import data, envs, modules
from torchrl.collectors import Collector
from torchrl.collectors.utils import split_trajectories
from torchrl.data.llm import History
from torchrl.envs.llm import ChatEnv
from torchrl.envs.utils import check_env_specs, step_mdp
from torchrl.testing import mocking_classes as toys

# These differ in how their data is laid out.
ENVS = {
    "pendulum": pendulum,
    "gymnasium": cart_pole,
    "tic-tac-toe": envs.TicTacToeEnv,
    "pixels": toys.DiscreteActionConvMockEnv,
    "nested": toys.NestedCountingEnv,
    "several-actions": toys.MultiKeyCountingEnv,
    "multi-agent": lambda: toys.MultiAgentCountingEnv(n_agents=3),
    "lazy-agents": toys.HeterogeneousCountingEnv,
    "strings": toys.CountingEnvWithString,
    "metadata": toys.EnvWithMetadata,
    "tensorclass": toys.EnvWithTensorClass,
    "dynamic-shapes": toys.EnvWithDynamicSpec,
    "scalar-action": toys.EnvWithScalarAction,
    "auto-reset": lambda: toys.AutoResettingCountingEnv(3, auto_reset=True),
}


def seeded(env):
    env.set_seed(0)
    torch.manual_seed(0)
    return env


@pytest.mark.parametrize("name", ENVS)
def test_rollout(same, name):
    env = seeded(ENVS[name]())
    check_env_specs(env, seed=0)
    rollout = env.rollout(7, break_when_any_done=False, return_contiguous=False)
    same(rollout=rollout, fake=env.fake_tensordict())
    same(stepped=[step_mdp(rollout[0], keep_other=keep) for keep in (False, True)])


@pytest.mark.parametrize("name", ENVS)
def test_serial_env(same, name):
    env = seeded(envs.SerialEnv(2, ENVS[name]))
    dense = name not in ("lazy-agents", "dynamic-shapes")
    same(rollout=env.rollout(7, break_when_any_done=False, return_contiguous=dense))
    same(rollout=env.rollout(7, break_when_all_done=True, return_contiguous=False))


@pytest.mark.parametrize("name", ENVS)
def test_collector(same, name):
    env = seeded(envs.SerialEnv(2, ENVS[name]))
    for batch in Collector(env, frames_per_batch=12, total_frames=24):
        same(batch=batch)


@pytest.mark.parametrize("make", [toys.EnvWithDynamicSpec, toys.EnvThatErrorsBecauseOfStack])
def test_unstackable_steps_are_explained(same, make):
    with pytest.raises(RuntimeError) as caught:
        make().rollout(10, break_when_any_done=False, return_contiguous=True)
    same(message=str(caught.value))


@pytest.mark.parametrize("as_nested", [False, True, torch.jagged], ids=str)
def test_split_trajectories(same, as_nested):
    (batch,) = Collector(cart_pole(), frames_per_batch=30, total_frames=30)
    same(split=split_trajectories(batch, prefix="collector", as_nested=as_nested))


OBS = ["observation"]
TRANSFORMS = {
    "cat-frames": lambda: [envs.CatFrames(3, dim=-1, in_keys=OBS)],
    "time-max-pool": lambda: [envs.TimeMaxPool(OBS, T=2)],
    "vec-norm": lambda: [envs.VecNorm(OBS)],
    "vec-norm-2": lambda: [envs.VecNormV2(OBS)],
    "dtype": lambda: [envs.DTypeCastTransform(torch.float32, torch.float64)],
    "device": lambda: [envs.DeviceCastTransform("cpu")],
    "rename": lambda: [
        envs.RenameTransform(OBS, [("agent", "view")], ["action"], [("agent", "act")])
    ],
    "select": lambda: [envs.SelectTransform("observation", "step_count")],
    "exclude": lambda: [envs.ExcludeTransform("observation"), envs.RemoveEmptySpecs()],
    "rewards": lambda: [envs.RewardSum(), envs.RewardClipping(0, 0.5), envs.TargetReturn(5.0)],
    "frame-skip": lambda: [envs.FrameSkipTransform(2)],
    "noop-reset": lambda: [envs.NoopResetEnv(2)],
    "primer": lambda: [envs.TensorDictPrimer({("memory", "h"): data.Unbounded(3)}, random=True)],
    "counters": lambda: [envs.TrajCounter(), envs.InitTracker(), envs.FiniteTensorDictCheck()],
    "unary": lambda: [envs.UnaryTransform(OBS, ["text"], fn=lambda x: str(x.sign().tolist()))],
    "skip": lambda: [envs.ConditionalSkip(lambda td: td["step_count"] == 3)],
    "stack": lambda: [envs.SignTransform(OBS, ["sign"]), envs.Stack([*OBS, "sign"], "both")],
}


@pytest.mark.parametrize("name", TRANSFORMS)
def test_transform(same, name):
    env = cart_pole(*TRANSFORMS[name]())
    same(rollout=env.rollout(15, break_when_any_done=False), state=env.state_dict())


@pytest.mark.parametrize(
    "noise", [modules.OrnsteinUhlenbeckProcessModule, modules.AdditiveGaussianModule]
)
def test_exploration(same, noise):
    env = pendulum(envs.InitTracker())
    policy = modules.SafeSequential(gaussian_actor(), noise(env.action_spec))
    for batch in Collector(env, policy, frames_per_batch=12, total_frames=24):
        same(batch=batch)


def test_planner_on_a_model(same):
    dynamics = TensorDictModule(
        lambda state, action: state + action,
        ["hidden_observation", "action"],
        ["hidden_observation"],
    )
    reward = TensorDictModule(torch.nn.Linear(4, 1), ["hidden_observation"], ["reward"])
    env = toys.DummyModelBasedEnvBase(modules.WorldModelWrapper(dynamics, reward))
    with torch.no_grad():
        same(rollout=env.rollout(2, modules.CEMPlanner(env, 3, 2, num_candidates=6, top_k=2)))


def test_specs(same):
    def spec(size):
        arm = data.Composite(angle=data.Bounded(-1, 1, (2, size)), shape=(2,))
        label = data.NonTensor(shape=(2,), example_data="left")
        return data.Composite(arm=arm, mode=data.Categorical(3, (2,)), label=label, shape=(2,))

    one, mixed = spec(3), torch.stack([spec(3), spec(4)])
    sample = one.rand((5,))
    same(sample=sample, zero=one[0].expand(3).zero(), inside=one.is_in(sample))
    same(projected=one.project(sample.apply(lambda leaf: 3 * leaf)), mixed=mixed.rand())
    same(encoded=one.encode({"arm": {"angle": torch.ones(2, 3).numpy()}, "mode": [0, 1]}))
    rows = lazy_stack([TensorDict(a=torch.zeros(2)), TensorDict(a=torch.zeros(2))])
    same(derived=envs.make_composite_from_td(rows.contiguous()).zero())


@pytest.mark.parametrize(
    "option",
    [
        {"split_trajs": True},
        {"use_buffers": False},
        {"set_truncated": True},
        {"reset_at_each_iter": True},
        {"max_frames_per_traj": 4},
        {"policy_device": "cpu", "env_device": "cpu", "storing_device": "cpu"},
    ],
    ids=lambda option: next(iter(option)),
)
def test_collector_option(same, option):
    make = toys.DiscreteActionVecMockEnv if "max_frames_per_traj" in option else cart_pole
    env = seeded(envs.SerialEnv(2, make))
    policy = modules.QValueActor(
        torch.nn.LazyLinear(env.action_spec.shape[-1]), action_space="one-hot"
    )
    policy(env.reset())
    collector = Collector(env, policy, frames_per_batch=30, **option)
    same(batch=collector.next())
    collector.load_state_dict(collector.state_dict())
    same(batch=collector.next())


@pytest.mark.parametrize("name", ["gymnasium", "nested", "strings", "tensorclass"])
def test_partial_steps_and_resets(same, name):
    env = seeded(envs.SerialEnv(3, ENVS[name]))
    step = env.rand_action(env.reset()).set("_step", torch.tensor([True, False, True]))
    same(stepped=env.step(step.clone()), carried=env.step_and_maybe_reset(step.clone()))
    if name != "nested":
        same(reset=env.reset(step.set("_reset", torch.tensor([[False], [True], [False]]))))


def test_chat(same):
    env = ChatEnv(batch_size=[1], input_mode="history", system_prompt="Be brief.")
    td = env.reset(TensorDict(query=["Hello?"], batch_size=[1]))
    reply = History(role="assistant", content="Hi.", batch_size=[1])
    td["history"].full = td["history"].prompt.append(reply, inplace=False)
    same(step=env.step(td))
