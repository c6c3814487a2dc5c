"""Two optimizer steps with each loss, and each value estimator."""

import copy

import pytest
import torch
from agents import (
    action_critic,
    cart_pole,
    categorical_actor,
    gaussian_actor,
    learner,
    mlp,
    pendulum,
    state_critic,
)
from tensordict import TensorDict
from tensordict.nn import CompositeDistribution, TensorDictModule, TensorDictSequential
from torch import distributions, nn
from torchrl import data, modules
from torchrl import objectives as losses
from torchrl.objectives import value

SPEC = data.Bounded(-1, 1, (1,))
CHOICE = data.OneHot(2)


def plain_actor():
    return modules.Actor(mlp(2, 1), spec=SPEC)


def action_values():
    return TensorDictModule(mlp(4, 2), ["observation"], ["action_value"])


def distributional_actor():
    net = modules.MLP(in_features=4, out_features=(5, 2), num_cells=[8])
    return modules.DistributionalQValueActor(net, support=torch.linspace(-1, 1, 5), spec=CHOICE)


CONTINUOUS = {
    "a2c": lambda actor: losses.A2CLoss(actor, state_critic()),
    "ppo": lambda actor: losses.PPOLoss(actor, state_critic(), normalize_advantage=True),
    "ppo-kl": lambda actor: losses.KLPENPPOLoss(actor, state_critic()),
    "ppo-stateful": lambda actor: losses.ClipPPOLoss(actor, state_critic(), functional=False),
    "reinforce": lambda actor: losses.ReinforceLoss(actor, state_critic()),
    "sac-v1": lambda actor: losses.SACLoss(actor, action_critic(), state_critic()),
    "sac-listed": lambda actor: losses.SACLoss(actor, [action_critic(), action_critic()]),
    "sac-no-vmap": lambda actor: losses.SACLoss(actor, action_critic(), deactivate_vmap=True),
    "redq": lambda actor: losses.REDQLoss(actor, action_critic(), num_qvalue_nets=3),
    "crossq": lambda actor: losses.CrossQLoss(actor, action_critic()),
    "cql": lambda actor: losses.CQLLoss(actor, action_critic(), num_random=2, with_lagrange=True),
    "iql": lambda actor: losses.IQLLoss(actor, action_critic(), state_critic()),
    "bc": lambda actor: losses.BCLoss(actor),
    "ddpg": lambda _: losses.DDPGLoss(plain_actor(), action_critic(), delay_actor=True),
    "td3": lambda _: losses.TD3Loss(plain_actor(), action_critic(), action_spec=SPEC),
    "td3-bc": lambda _: losses.TD3BCLoss(plain_actor(), action_critic(), action_spec=SPEC),
}
DISCRETE = {
    "sac": lambda actor: losses.DiscreteSACLoss(
        actor, action_values(), action_space="one-hot", num_actions=2
    ),
    "iql": lambda actor: losses.DiscreteIQLLoss(
        actor,
        TensorDictModule(mlp(4, 2), ["observation"], ["state_action_value"]),
        state_critic(4),
        action_space="one-hot",
    ),
    "cql": lambda _: losses.DiscreteCQLLoss(
        modules.QValueActor(mlp(4, 2), spec=CHOICE), action_space="one-hot"
    ),
    "c51": lambda _: losses.DistributionalDQNLoss(distributional_actor(), gamma=0.9),
}


def train(same, loss, batch):
    has_targets = any(name.startswith("target_") for name, _ in loss.named_children())
    learn = learner(loss, losses.SoftUpdate(loss, tau=0.5) if has_targets else None)
    for _ in range(2):
        sample = batch.clone()
        same(output=learn(sample), sample=sample)
    same(state=loss.state_dict())


@torch.no_grad()
def experience(env, actor):
    return env.rollout(14, actor, break_when_any_done=False)


@pytest.mark.parametrize("name", CONTINUOUS)
def test_continuous(same, name):
    actor = gaussian_actor(spec=SPEC, default_interaction_type="random")
    train(same, CONTINUOUS[name](actor), experience(pendulum(), actor))


@pytest.mark.parametrize("name", DISCRETE)
def test_discrete(same, name):
    actor = categorical_actor(CHOICE)
    train(same, DISCRETE[name](actor), experience(cart_pole(), actor))


ESTIMATORS = {
    "td0": lambda **given: value.TD0Estimator(**given),
    "td1": lambda **given: value.TD1Estimator(**given),
    "td-lambda": lambda **given: value.TDLambdaEstimator(lmbda=0.8, **given),
    "gae": lambda **given: value.GAE(lmbda=0.8, differentiable=True, **given),
    "v-trace": lambda **given: value.VTrace(actor_network=gaussian_actor(), **given),
}


@pytest.mark.parametrize("shifted", [False, True])
@pytest.mark.parametrize("name", ESTIMATORS)
def test_value_estimator(same, name, shifted):
    env, actor = pendulum(), gaussian_actor()
    batch = torch.stack([experience(env, actor), experience(env, actor)])
    same(batch=ESTIMATORS[name](gamma=0.9, value_network=state_critic(), shifted=shifted)(batch))


def test_loss_called_with_tensors(same):
    batch = experience(pendulum(), gaussian_actor())
    loss = losses.SACLoss(gaussian_actor(spec=SPEC), action_critic())
    loss.select_out_keys("loss_actor", "loss_qvalue")
    same(losses=loss(**batch.select(*loss.in_keys).flatten_keys("_")))


def test_shared_trunk(same):
    net = modules.ActorValueOperator(
        TensorDictModule(mlp(2, 4), ["observation"], ["hidden"]),
        gaussian_actor(4, "hidden"),
        modules.ValueOperator(mlp(4, 1), in_keys=["hidden"]),
    )
    actor = net.get_policy_operator()
    train(same, losses.ClipPPOLoss(actor, net.get_value_operator()), experience(pendulum(), actor))


@pytest.mark.parametrize("interaction", ["random", "deterministic"])
def test_composite_actions(same, interaction):
    head = nn.Linear(2, 5)
    keys = [("params", "move", "loc"), ("params", "move", "scale"), ("params", "tool", "logits")]
    actor = modules.ProbabilisticActor(
        TensorDictSequential(
            TensorDictModule(head, ["observation"], ["raw"]),
            TensorDictModule(lambda x: (x[..., 0], x[..., 1].exp(), x[..., 2:]), ["raw"], keys),
        ),
        in_keys=["params"],
        distribution_class=CompositeDistribution,
        distribution_kwargs={
            "distribution_map": {"move": distributions.Normal, "tool": distributions.Categorical},
            "name_map": {"move": ("action", "move"), "tool": ("action", "tool")},
        },
        return_log_prob=True,
        default_interaction_type=interaction,
    )
    with torch.no_grad():
        batch = actor(experience(pendulum(), None).exclude("action"))
    loss = losses.ClipPPOLoss(actor, state_critic())
    loss.set_keys(action=actor.dist_sample_keys, sample_log_prob=actor.log_prob_keys)
    train(same, loss, batch)


@pytest.mark.parametrize("share_params", [False, True])
def test_qmix(same, share_params):
    def step(**more):
        agents = TensorDict(observation=torch.randn(6, 3, 4), batch_size=[6, 3], **more)
        return TensorDict(agents=agents, state=torch.randn(6, 5), batch_size=[6])

    batch = step(action=torch.randint(2, (6, 3)))
    done = torch.rand(6, 1) < 0.3
    batch["next"] = step().update({"reward": torch.randn(6, 1), "done": done, "terminated": done})
    net = modules.MultiAgentMLP(4, 2, n_agents=3, centralized=False, share_params=share_params)
    values, chosen = ("agents", "action_value"), ("agents", "chosen_action_value")
    local = modules.SafeSequential(
        TensorDictModule(net, [("agents", "observation")], [values]),
        modules.QValueModule(
            "categorical", action_value_key=values, out_keys=[("agents", "action"), values, chosen]
        ),
    )
    mixer = modules.QMixer(state_shape=(5,), mixing_embed_dim=4, n_agents=3, device="cpu")
    mixer = TensorDictModule(mixer, [chosen, "state"], ["chosen_action_value"])
    train(same, losses.QMixerLoss(local, mixer, action_space="categorical"), batch)


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda loss: loss.double().float()], ids=["copied", "cast"]
)
def test_duplicated_loss(same, duplicate):
    actor = gaussian_actor(spec=SPEC)
    train(same, duplicate(losses.SACLoss(actor, action_critic())), experience(pendulum(), actor))


def test_compiled_loss(same):
    actor = gaussian_actor(spec=SPEC)
    batch = experience(pendulum(), actor).update({"advantage": torch.ones(14, 1)})
    batch.set("value_target", torch.zeros(14, 1)).names = None
    loss = losses.ClipPPOLoss(actor, state_critic())
    loss(batch.clone())
    same(output=torch.compile(loss, backend="eager", fullgraph=True)(batch))


def test_exported_policy(same):
    policy = modules.QValueActor(mlp(4, 2), spec=CHOICE).select_out_keys("action")
    given = {"observation": torch.randn(3, 4)}
    same(action=torch.export.export(policy, (), given).module()(**given))
