"""Several real processes on one Redis store."""

import multiprocessing
import os
import shutil
import signal

import pytest
import torch

import tensordict_ref as lib
from tensordict_conformance.checks.redis_servers import redis_server
from tensordict_ref import TensorDict, TensorDictStore

redis = pytest.importorskip("redis")
pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
FORK = multiprocessing.get_context("fork")
ROWS = 40


@pytest.fixture(scope="module")
def address():
    with redis_server() as address:
        yield address


@pytest.fixture(params=["store", "stack-0", "stack-1"])
def upload(request, address):
    def build(td):
        if request.param != "store":
            dim = int(request.param[-1])
            td = lib.lazy_stack(td.unbind(dim), dim)
        return td.to_store(**address)

    return build


def together(work, count=2):
    """Run `work(number)` in that many processes, which start at the same moment."""
    barrier = FORK.Barrier(count)

    def run(number):
        torch.set_num_threads(1)
        barrier.wait()
        work(number)

    processes = [FORK.Process(target=run, args=(number,)) for number in range(count)]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    assert [process.exitcode for process in processes] == [0] * count


def test_writers_of_different_cells_lose_nothing(upload):
    td = TensorDict(x=torch.zeros(2, ROWS), y=torch.zeros(2, ROWS), s="", batch_size=[2, ROWS])
    store = upload(td)

    def work(number):
        for cell in range(number, ROWS, 2):
            store[0, cell] = TensorDict(x=1.0, s="w" * cell)
            store.set_at_("x", 1.0, (1, cell))
            if isinstance(store, TensorDictStore):
                store[:, cell] = TensorDict(y=torch.ones(2), batch_size=[2])
            elif store[0].__class__ is TensorDict:
                store[:, cell]["y"] = torch.ones(2)
            else:
                store[0].set_at_("y", 1.0, cell), store[1][cell].set("y", torch.tensor(1.0))

    together(work)
    assert store["x"].all() and store["y"].all()
    assert store["s"] == [["w" * cell for cell in range(ROWS)], [""] * ROWS]


def test_writers_that_create_the_same_entries_lose_nothing(upload):
    store = upload(TensorDict(batch_size=[2, 1]))

    def work(number):
        for n in range(15):
            row = {f"x{n}": torch.ones(1), f"s{n}": str(number), f"n{n}": {"y": torch.ones(1)}}
            store[number] = TensorDict(row, [1])
            store[f"own{n}", str(number)] = torch.ones(2, 1)

    together(work)
    td = store.to_tensordict()
    for n in range(15):
        assert td[f"x{n}"].all() and td[f"n{n}", "y"].all()
        assert td[f"s{n}"] == [["0"], ["1"]]
        assert list(td[f"own{n}"].keys()) == ["0", "1"]


def test_a_row_is_read_whole_beside_a_writer(upload):
    def row(n):
        entries = {"a": torch.full([2], n), "n": {"b": torch.full([2], n)}, "s": "w" * n}
        return TensorDict(entries, [2])

    store, stop = upload(torch.stack([row(0)] * ROWS)), FORK.Event()

    def work(number):
        n, seen = 0, set()
        while number and not stop.is_set():
            n += 1
            store[1] = row(n % 50)
        try:
            while not number and (n < 40 or len(seen) < 5):
                n += 1
                td = [lambda: store[1].clone(), lambda: store.to_tensordict()[1]][n % 2]()
                found = {*td["a"].tolist(), *td["n", "b"].tolist(), len(td[0]["s"])}
                assert len(found) == 1
                seen |= found
        finally:
            stop.set()

    together(work)


def test_a_killed_upload_leaves_the_older_data_and_only_keys_that_expire(address):
    client = redis.Redis(db=1, **address)
    TensorDict(a=torch.ones(2), b=torch.ones(2)).to_store(td_id="run", db=1, **address)
    before = set(client.keys())

    class Fatal(torch.Tensor):
        def detach(self):
            os.kill(os.getpid(), signal.SIGKILL)

    members = [TensorDict(a=torch.zeros(200_000)) for _ in range(2)]
    members[1]["a"] = members[1]["a"].as_subclass(Fatal)
    stack = lib.lazy_stack(members)
    process = FORK.Process(target=stack.to_store, kwargs={"td_id": "run", "db": 1, **address})
    process.start()
    process.join()
    assert process.exitcode == -signal.SIGKILL
    (draft,) = set(client.keys()) - before
    assert client.ttl(draft) > 0
    assert TensorDictStore.from_store(td_id="run", db=1, **address)["a"].tolist() == [1, 1]
