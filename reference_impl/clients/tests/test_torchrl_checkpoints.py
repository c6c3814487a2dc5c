"""Actors, losses and state dicts that upstream pickled go on as they would there."""

import cloudpickle
import pytest
import tensordict
import torch
from agents import action_critic, gaussian_actor, learner, mlp, pendulum, state_critic
from tensordict.nn import TensorDictModule, TensorDictSequential
from torchrl import data, modules, objectives

SPEC = data.Bounded(-1, 1, (1,))


def shared_trunk():
    trunk = TensorDictModule(mlp(2, 4), ["observation"], ["hidden"])
    critic = modules.ValueOperator(mlp(4, 1), in_keys=["hidden"])
    return modules.ActorValueOperator(trunk, gaussian_actor(4, "hidden"), critic)


ACTORS = {
    "gaussian": lambda: gaussian_actor(spec=SPEC, safe=True),
    "plain": lambda: modules.Actor(mlp(2, 1), spec=SPEC, safe=True),
    "action-values": lambda: modules.QValueActor(mlp(2, 3), spec=data.OneHot(3)),
    "shared-trunk": shared_trunk,
    "noisy": lambda: TensorDictSequential(gaussian_actor(), modules.AdditiveGaussianModule(SPEC)),
    "recurrent": lambda: modules.GRUModule(2, 3, in_key="observation", out_key="memory"),
}
LOSSES = {
    "ppo": lambda: objectives.ClipPPOLoss(gaussian_actor(), state_critic()),
    "sac": lambda: objectives.SACLoss(gaussian_actor(spec=SPEC), action_critic()),
    "td3": lambda: objectives.TD3Loss(ACTORS["plain"](), action_critic(), action_spec=SPEC),
    "ddpg": lambda: objectives.DDPGLoss(ACTORS["plain"](), action_critic()),
}


@pytest.fixture
def reloaded(common_folder, request):
    """What upstream saved, as this backend loads it."""

    def reload(make):
        file = common_folder / f"{request.node.name}.pt"
        if tensordict.__name__ == "tensordict":
            # Some losses hold local functions.
            torch.save(make(), file, pickle_module=cloudpickle)
        torch.manual_seed(1)
        return torch.load(file, weights_only=False)

    return reload


@torch.no_grad()
def experience():
    return pendulum().rollout(6, gaussian_actor())


@pytest.mark.parametrize("name", ACTORS)
def test_actor(same, reloaded, name):
    actor = reloaded(ACTORS[name])
    td = experience().select("observation").set("is_init", torch.ones(6, 1, dtype=torch.bool))
    same(keys=[actor.in_keys, actor.out_keys], output=actor(td), weights=actor)


@pytest.mark.parametrize("name", LOSSES)
def test_loss(same, reloaded, name):
    loss = reloaded(LOSSES[name])
    learn = learner(loss, None if name == "ppo" else objectives.SoftUpdate(loss, tau=0.5))
    same(outputs=[learn(experience()) for _ in range(2)], weights=loss)


@pytest.mark.parametrize("name", LOSSES)
def test_state_dict_of_a_loss(same, reloaded, name):
    state = reloaded(lambda: LOSSES[name]().state_dict())
    loss = LOSSES[name]()
    loss.load_state_dict(state)
    same(output=loss(experience()), weights=loss)


def test_buffer(same, reloaded):
    def filled():
        buffer = data.TensorDictReplayBuffer(storage=data.LazyTensorStorage(12), batch_size=4)
        buffer.extend(experience())
        return buffer.state_dict()

    buffer = data.TensorDictReplayBuffer(storage=data.LazyTensorStorage(12), batch_size=4)
    buffer.load_state_dict(reloaded(filled))
    buffer.extend(experience())
    same(content=buffer[:])
