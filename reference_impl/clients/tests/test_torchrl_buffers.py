"""Replay buffers: storages, samplers, writers and checkpoints."""

import pytest
import torch
from agents import cart_pole
from tensordict import TensorDict, lazy_stack, tensorclass
from torchrl import data, envs, modules
from torchrl.collectors import Collector
from torchrl.data.llm import History

from tensordict_conformance.checks.redis_servers import redis_server


@tensorclass
class Frame:
    pixels: torch.Tensor
    label: str


def collect(frames=20):
    (batch,) = Collector(cart_pole(), frames_per_batch=frames, total_frames=frames)
    return batch


CONTENTS = {
    "rollout": collect,
    "lazy": lambda: lazy_stack(list(collect().unbind(0))),
    "strings": lambda: lazy_stack(
        [TensorDict(x=torch.randn(2), text=f"row {row}") for row in range(20)]
    ).contiguous(),
    "tensorclass": lambda: Frame(torch.rand(20, 2, 2), "cat", batch_size=[20]),
}
STORAGES = [data.LazyTensorStorage, data.LazyMemmapStorage, data.LazyStackStorage]


@pytest.mark.parametrize("content", CONTENTS)
@pytest.mark.parametrize("storage", STORAGES)
def test_storage(same, storage, content):
    buffer = data.ReplayBuffer(storage=storage(30), batch_size=5)
    for _ in range(2):  # The second batch wraps around.
        same(written=buffer.extend(CONTENTS[content]()), sample=buffer.sample())
    buffer.add(buffer[3])
    buffer[0] = buffer[1]
    same(first=buffer[0], some=buffer[2:12])


@pytest.mark.parametrize("storage", STORAGES[:2])
def test_pytree(same, storage):
    buffer = data.ReplayBuffer(storage=storage(30), batch_size=5)
    buffer.extend({"a": torch.randn(20, 2), "b": (torch.arange(20),)})
    same(sample=buffer.sample())


@pytest.mark.parametrize("content", CONTENTS)
@pytest.mark.parametrize("storage", STORAGES[:2])
def test_checkpoint(same, tmp_path, storage, content):
    def build():
        return data.ReplayBuffer(storage=storage(30), batch_size=5)

    buffer, loaded, restored = build(), build(), build()
    for _ in range(2):  # The second checkpoint replaces the first.
        buffer.extend(CONTENTS[content]())
        buffer.dumps(tmp_path)
    loaded.loads(tmp_path)
    same(loaded=loaded[:])
    loaded.extend(CONTENTS[content]())
    same(extended=loaded[:])
    # TorchRL refuses a tensorclass here, and upstream loses the strings.
    if content not in ("tensorclass", "strings"):
        restored.load_state_dict(buffer.state_dict())
        same(restored=restored[:])


@pytest.mark.parametrize("rows", [(), (2,)], ids=["flat", "two-envs"])
@pytest.mark.parametrize(
    "checkpointer",
    [data.FlatStorageCheckpointer, data.NestedStorageCheckpointer, data.H5StorageCheckpointer],
)
def test_compact_checkpoint(same, tmp_path, checkpointer, rows):
    def build():
        storage = data.LazyMemmapStorage(100, ndim=1 + len(rows))
        return data.ReplayBuffer(storage=storage, checkpointer=checkpointer())

    buffer, loaded = build(), build()
    env = envs.SerialEnv(2, cart_pole) if rows else cart_pole()
    for batch in Collector(env, frames_per_batch=40, total_frames=80):
        batch["next", "done"][..., -1, :] = batch["next", "truncated"][..., -1, :] = True
        buffer.extend(batch)
    buffer.dumps(tmp_path)
    loaded.loads(tmp_path)
    same(loaded=loaded[:])


OPTIONS = {
    "slices": lambda: {"sampler": data.SliceSampler(num_slices=2, strict_length=False)},
    "slices-once": lambda: {"sampler": data.SliceSamplerWithoutReplacement(slice_len=2)},
    "best": lambda: {"writer": data.TensorDictMaxValueWriter(rank_key="step_count")},
    "multi-step": lambda: {"transform": envs.MultiStepTransform(n_steps=3, gamma=0.9)},
    "reward-to-go": lambda: {"transform": envs.Reward2GoTransform(0.9, out_keys=["to_go"])},
    "renamed": lambda: {"transform": envs.RenameTransform(["observation"], [("agent", "view")])},
}


@pytest.mark.parametrize("name", OPTIONS)
def test_sampling_and_writing(same, name):
    storage = data.LazyTensorStorage(50)
    buffer = data.TensorDictReplayBuffer(storage=storage, batch_size=8, **OPTIONS[name]())
    for _ in range(3):
        buffer.extend(collect())
        same(sample=buffer.sample())


def test_ensemble(same):
    parts = [data.TensorDictReplayBuffer(storage=storage(20)) for storage in STORAGES[:2]]
    for part in parts:
        part.extend(collect())
    same(sample=data.ReplayBufferEnsemble(*parts, sample_from_all=True).sample(6))


def test_new_key_in_a_mapped_storage(same):
    buffer = data.ReplayBuffer(storage=data.LazyMemmapStorage(30))
    buffer.extend(collect(5))
    buffer.extend(collect(5).set("extra", torch.ones(5)))
    same(stored=buffer[:])


def test_search_tree(same):
    forest, env = data.MCTSForest(), cart_pole()
    root = env.reset()
    for _ in range(3):
        forest.extend(env.rollout(4, tensordict=root.clone(), auto_reset=False))
    tree = forest.get_tree(root)
    same(paths=[tree.rollout_from_path(path) for path in tree.valid_paths()])


@pytest.mark.parametrize("content", CONTENTS)
def test_checkpoint_from_upstream(same, common_folder, content):
    folder = common_folder / f"checkpoint-{content}"
    saved, loaded = (data.ReplayBuffer(storage=data.LazyTensorStorage(30)) for _ in range(2))
    saved.extend(CONTENTS[content]())
    if not folder.exists():
        saved.dumps(folder)
    loaded.loads(folder)
    same(loaded=loaded[:])


def test_burn_in(same):
    memory = modules.GRUModule(input_size=4, hidden_size=3, in_key="observation", out_key="out")
    env = cart_pole(envs.InitTracker(), memory.make_tensordict_primer())
    buffer = data.TensorDictReplayBuffer(storage=data.LazyTensorStorage(4), batch_size=2)
    buffer.append_transform(envs.BurnInTransform([memory], burn_in=2))
    buffer.extend(env.rollout(20, break_when_any_done=False).reshape(4, 5))
    same(sample=buffer.sample())


def test_conversations(same):
    chat = History.from_chats([[{"role": "user", "content": f"Say {n}."}] for n in range(2)])
    reply = lazy_stack([History(role="assistant", content=str(n)) for n in range(2)])
    longer = chat.append(reply, inplace=False)
    same(
        longer=longer, last=longer[..., -1].content, both=longer.extend(chat, inplace=False, dim=1)
    )
    buffer = data.ReplayBuffer(storage=data.LazyStackStorage(4), batch_size=3)
    buffer.extend(TensorDict(history=longer, batch_size=[2]))
    same(sample=buffer.sample())


def test_redis_storage(same):
    with redis_server() as address:
        buffer, other = (
            data.ReplayBuffer(storage=data.StoreStorage(30, **address), batch_size=5)
            for _ in range(2)
        )
        for _ in range(2):
            buffer.extend(collect())
        other.load_state_dict(buffer.state_dict())
        same(sample=buffer.sample(), row=buffer[3], reconnected=other[2:12])
