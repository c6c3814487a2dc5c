"""rsl-rl's PPO, on a point that must reach the origin."""

import pytest
import torch
from rsl_rl.env import VecEnv
from rsl_rl.runners import OnPolicyRunner
from tensordict import TensorDict


class Point(VecEnv):
    num_envs, num_actions, max_episode_length, device = 4, 2, 6, "cpu"

    def __init__(self):
        self.cfg = {}
        self.position = torch.randn(4, 2)
        self.episode_length_buf = torch.zeros(4, dtype=torch.long)

    def get_observations(self):
        distance = self.position.norm(dim=-1, keepdim=True)
        return TensorDict({"position": self.position, "distance": distance}, [self.num_envs])

    def step(self, actions):
        moved = self.position + 0.1 * actions
        self.episode_length_buf += 1
        done = self.episode_length_buf >= self.max_episode_length
        self.episode_length_buf[done] = 0
        self.position = torch.where(done[:, None], torch.randn(4, 2), moved)
        return self.get_observations(), -moved.norm(dim=-1), done, {"time_outs": done}


@pytest.mark.parametrize(
    "model",
    [{"class_name": "MLPModel"}, {"class_name": "RNNModel", "rnn_hidden_dim": 8}],
    ids=["mlp", "rnn"],
)
def test_ppo(same, model):
    model = {**model, "hidden_dims": [8], "obs_normalization": True}
    config = {
        "num_steps_per_env": 8,
        "save_interval": 100,
        "obs_groups": {"actor": ["position"], "critic": ["position", "distance"]},
        "algorithm": {"class_name": "PPO", "num_learning_epochs": 2, "num_mini_batches": 2},
        "actor": {**model, "distribution_cfg": {"class_name": "GaussianDistribution"}},
        "critic": model,
    }
    env = Point()
    runner = OnPolicyRunner(env, config)
    runner.iteration_callbacks.append(lambda _, __, losses, ___: same(losses=losses))
    runner.learn(3, init_at_random_ep_len=True)
    with torch.inference_mode():
        action = runner.get_inference_policy()(env.get_observations())
    same(actor=runner.alg.actor, critic=runner.alg.critic, action=action)
