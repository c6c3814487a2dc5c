"""The small environments and networks that the TorchRL tests share."""

import torch
from tensordict.nn import NormalParamExtractor, TensorDictModule
from torch import nn
from torchrl.envs import (
    CatTensors,
    Compose,
    GymEnv,
    PendulumEnv,
    StepCounter,
    TransformedEnv,
    UnsqueezeTransform,
)
from torchrl.modules import MLP, OneHotCategorical, ProbabilisticActor, TanhNormal, ValueOperator


def pendulum(*transforms):
    """TorchRL's own pendulum, with an observation of size 2 and episodes of 10 steps."""
    keys = ["th", "thdot"]
    env = TransformedEnv(
        PendulumEnv(),
        Compose(
            UnsqueezeTransform(-1, in_keys=keys, in_keys_inv=keys),
            CatTensors(keys, "observation", del_keys=False),
            StepCounter(10),
            *transforms,
        ),
    )
    env.set_seed(0)
    return env


def cart_pole(*transforms):
    """Gymnasium's cart pole: an observation of size 4, and 2 one-hot actions."""
    env = GymEnv("CartPole-v1", categorical_action_encoding=False)
    env = TransformedEnv(env, Compose(StepCounter(12), *transforms))
    env.set_seed(0)
    return env


def mlp(inputs, outputs):
    return MLP(in_features=inputs, out_features=outputs, num_cells=[8])


def gaussian_actor(inputs=2, key="observation", **options):
    net = nn.Sequential(mlp(inputs, 2), NormalParamExtractor())
    return ProbabilisticActor(
        TensorDictModule(net, [key], ["loc", "scale"]),
        in_keys=["loc", "scale"],
        distribution_class=TanhNormal,
        return_log_prob=True,
        **options,
    )


def categorical_actor(spec):
    return ProbabilisticActor(
        TensorDictModule(mlp(4, 2), ["observation"], ["logits"]),
        in_keys=["logits"],
        spec=spec,
        distribution_class=OneHotCategorical,
        return_log_prob=True,
    )


def state_critic(inputs=2):
    return ValueOperator(mlp(inputs, 1), in_keys=["observation"])


def action_critic():
    return ValueOperator(mlp(3, 1), in_keys=["observation", "action"])


def learner(loss, updater=None):
    """A function that takes one optimizer step on a batch, and returns the loss's output."""
    optimizer = torch.optim.Adam(loss.parameters(), lr=0.01)

    def learn(batch):
        output = loss(batch)
        sum(output[key].sum() for key in sorted(output.keys()) if key.startswith("loss")).backward()
        nn.utils.clip_grad_norm_(loss.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        if updater is not None:
            updater.step()
        return output

    return learn
