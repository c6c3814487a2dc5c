"""rl4co's routing and scheduling problems, its decoding strategies, and a few training steps."""

import pytest
import torch
from absent import without

with without("robust_downloader"):
    from rl4co import envs, models
    from rl4co.data import dataset
    from rl4co.data.transforms import StateAugmentation
    from rl4co.utils.decoding import random_policy, rollout
    from rl4co.utils.ops import batchify, unbatchify

ROUTING = ["tsp", "atsp", "cvrp", "cvrptw", "sdvrp", "op", "pctsp", "pdp", "mtsp"]


def problem(name):
    return envs.get_env(name, generator_params={"num_loc": 8} if name in ROUTING else {})


def small_policy(name):
    return models.AttentionModelPolicy(
        env_name=name, embed_dim=16, num_heads=2, num_encoder_layers=1, feedforward_hidden=16
    )


@pytest.mark.parametrize("name", [*ROUTING, "ffsp", "fjsp", "smtwtp"])
def test_random_rollout(same, name):
    env = problem(name)
    reward, end, actions = rollout(env, env.reset(batch_size=[3]), random_policy)
    same(reward=reward, end=end, actions=actions)


@pytest.mark.parametrize(
    "options",
    [
        {"decode_type": "greedy"},
        {"decode_type": "multistart_sampling", "num_starts": 3, "select_best": True},
        {"decode_type": "beam_search", "beam_width": 2},
    ],
    ids=lambda options: options["decode_type"],
)
def test_decoding(same, options):
    env = problem("cvrp")
    same(output=small_policy("cvrp")(env.reset(batch_size=[3]), env, **options))


@pytest.mark.parametrize(
    "kind",
    [dataset.TensorDictDataset, dataset.FastTdDataset, dataset.TensorDictDatasetFastGeneration],
)
def test_training_from_a_data_loader(same, kind):
    env, policy = problem("tsp"), small_policy("tsp")
    optimizer = torch.optim.Adam(policy.parameters(), lr=0.01)
    data = kind(env.generator(8))
    for batch in torch.utils.data.DataLoader(data, 4, shuffle=True, collate_fn=data.collate_fn):
        output = policy(StateAugmentation(num_augment=2)(env.reset(batch)), env)
        advantage = output["reward"] - output["reward"].mean()
        (-advantage * output["log_likelihood"]).mean().backward()
        optimizer.step()
        optimizer.zero_grad()
        same(batch=batch, output=output)
    same(policy=policy, regrouped=unbatchify(batchify(batch, (2, 3)), (2, 3)))
