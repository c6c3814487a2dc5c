"""Reads and writes of single cells on a Redis server, against a dense tensordict."""

import datetime
import json
import random
import shutil

import numpy as np
import pytest
import torch

import tensordict_ref as lib
from tensordict_conformance.checks.redis_servers import redis_server
from tensordict_ref import NonTensorData, NonTensorStack, TensorDict, TensorDictStore

redis = pytest.importorskip("redis")
pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")


@pytest.fixture(scope="module")
def address():
    with redis_server() as address:
        yield address


def random_index(chance, shape):
    def part(size):
        positions = [chance.randrange(-size, size) for _ in range(2)]
        start = chance.randrange(size)
        return chance.choice(
            [start, slice(None), slice(start, None, chance.choice([1, 2])), torch.tensor(positions)]
        )

    parts = [part(size) for size in shape[: chance.randint(1, len(shape))]]
    if chance.random() < 0.2:
        parts.insert(chance.randrange(len(parts)), chance.choice([None, ..., True]))
    return tuple(parts)


@pytest.mark.parametrize("stack_dim", [None, 0, 1, 2])
def test_random_indices_read_and_write_as_on_a_dense_tensordict(address, stack_dim):
    chance, size = random.Random(0), (4, 3, 2)
    dense = TensorDict(x=torch.rand(*size, 5), n={"y": torch.rand(size) > 0.5}, batch_size=size)
    words = np.arange(24).astype(str).astype(object).reshape(size)
    dense["s"] = NonTensorStack.from_list(words.tolist())
    source = dense if stack_dim is None else lib.lazy_stack(dense.unbind(stack_dim), stack_dim)
    store = source.to_store(**address)
    for step in range(20):
        index = random_index(chance, size)
        value = dense[index].exclude("s").apply(lambda leaf: (leaf < 0.5).to(leaf.dtype))
        store[index], dense[index] = value.clone().set("s", f"[{step}],\t" * step), value
        words.flat[torch.arange(24).view(size)[index].numpy().ravel()] = f"[{step}],\t" * step
        index, within = random_index(chance, size), random_index(chance, (*size, 5))
        store.set_at_("x", step / 40, within), dense.set_at_("x", step / 40, within)
        assert torch.equal(store.get_at("x", within[:-1]), dense["x"][within[:-1]])
        row = store[index]
        assert torch.equal(row["x"], dense[index]["x"])
        assert torch.equal(row["n", "y"], dense["n", "y"][index])
        picks = torch.arange(24).view(size)[index].numpy()
        assert row.get("s").tolist() == np.asarray(words.flat[picks]).tolist()
    assert store.get("s").tolist() == words.tolist()


def test_a_column_stays_json_while_its_cells_grow_and_shrink(address):
    chance, words = random.Random(0), [""] * 300
    store = TensorDict(s=NonTensorStack(*words), batch_size=[300]).to_store(td_id="j", **address)
    client = redis.Redis(**address)
    for step in range(300):
        rows = chance.sample(range(300), 3) if step % 2 else [step]
        for row in rows:
            words[row] = chance.choice('é"\t\n]x') * int(chance.paretovariate(0.7) % 5000)
        store[rows] = TensorDict(
            s=NonTensorStack(*(words[n] for n in rows)), batch_size=[len(rows)]
        )
        if step % 10 == 9:
            assert json.loads(client.get("tensordict:{j}:d:s")) == words
    assert [store[row]["s"] for row in range(0, 300, 7)] == words[::7]


@pytest.mark.parametrize("value", [None, [1, [2]], (1, 2), b"!", datetime.date(2024, 2, 29)])
def test_a_cell_takes_any_plain_value(address, value):
    store = TensorDict(s="all", batch_size=[20]).to_store(**address)
    for row in (3, 19):
        store[row] = TensorDict(s=NonTensorData(value))
    assert store[3].get("s").data == store.get_at("s", -1).data == value
    assert store.get("s").tolist() == ["all"] * 3 + [value] + ["all"] * 15 + [value]


def test_offsets_are_dropped_when_another_program_rewrites_the_column(address):
    words = [str(n) for n in range(20)]
    store = TensorDict(s=NonTensorStack(*words), batch_size=[20]).to_store(td_id="o", **address)
    words[0] = "a longer first word"
    redis.Redis(**address).set("tensordict:{o}:d:s", json.dumps(words))
    assert store[5]["s"] == "5"
    store[6] = TensorDict(s="six")
    assert store["s"] == [*words[:6], "six", *words[7:]]


def test_a_group_that_only_its_leaves_imply_is_found(address):
    store = TensorDict(a={"b": torch.ones(2)}, batch_size=[2]).to_store(td_id="g", **address)
    redis.Redis(**address).hdel("tensordict:{g}:__layouts__", "a")
    store = TensorDictStore(td_id="g", **address).set("c", torch.ones(2))
    assert "a" in store and "b" not in store
    store["a"] = torch.zeros(2)
    assert list(store.keys(True)) == ["a", "c"]


def test_a_column_grows_up_to_the_limit_of_the_server_and_no_further():
    with redis_server("--proto-max-bulk-len", "1mb") as address:
        store = TensorDict(n=torch.zeros(20), s="", batch_size=[20]).to_store(**address)
        for row in range(10):
            store[row] = TensorDict(n=1.0, s="x" * 100_000)
        with pytest.raises(redis.ResponseError, match="proto-max-bulk-len"):
            store[10] = TensorDict(n=1.0, s="x" * 100_000)
        assert store["n"].tolist() == [1] * 10 + [0] * 10
        assert list(map(len, store["s"])) == [100_000] * 10 + [0] * 10
