"""A store on real servers: behind Sentinel, in a cluster, across a restart, and on a slow link."""

import contextlib
import pickle
import shutil
import socket
import threading
import time

import pytest
import torch

from tensordict_conformance.checks.redis_servers import free_port, redis_server
from tensordict_ref import TensorDict

redis = pytest.importorskip("redis")
pytestmark = pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")


@pytest.fixture(params=["blocking", "asyncio"])
def clients(request):
    return redis if request.param == "blocking" else pytest.importorskip("redis.asyncio")


def sample():
    return TensorDict(x=torch.zeros(3, 100_000), s="", batch_size=[3])


def works(store):
    pickle.loads(pickle.dumps(store))[1] = TensorDict(x=torch.ones(100_000), s="new")
    assert store["x"].mean(1).tolist() == [0, 1, 0] and store[1]["s"] == "new"


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def cluster():
    def node():
        return redis_server("--cluster-enabled", "yes", "--cluster-port", str(free_port()))

    with node() as first, node() as second:
        nodes = [redis.Redis(**address) for address in (first, second)]
        nodes[0].execute_command("CLUSTER ADDSLOTSRANGE", 0, 8191)
        nodes[1].execute_command("CLUSTER ADDSLOTSRANGE", 8192, 16383)
        bus = nodes[1].config_get("cluster-port")["cluster-port"]
        nodes[0].execute_command("CLUSTER MEET", second["host"], second["port"], bus)
        wait_until(lambda: all(n.cluster("INFO")["cluster_state"] == "ok" for n in nodes))
        yield first, nodes


def test_a_cluster_client(cluster, clients):
    address, nodes = cluster
    for td_id in "ab":  # Their slots lie on different nodes.
        works(sample().to_store(client=clients.RedisCluster(**address), td_id=td_id))
    assert all(node.dbsize() for node in nodes)


def test_a_sentinel_client_follows_its_master(clients):
    with redis_server() as second, redis_server(sentinel=True) as watcher:
        sentinel = redis.Redis(**watcher)
        with redis_server() as first:
            sentinel.sentinel_monitor("main", first["host"], first["port"], 1)
            client = clients.Sentinel([(watcher["host"], watcher["port"])]).master_for("main", db=2)
            store = sample().to_store(client=client)
            works(store)
            assert redis.Redis(db=2, **first).dbsize()
        sentinel.sentinel_remove("main")
        sentinel.sentinel_monitor("main", second["host"], second["port"], 1)
        store["y"] = torch.ones(3)
        assert redis.Redis(db=2, **second).dbsize()


@pytest.mark.parametrize("through_client", [False, True])
def test_a_short_restart_is_no_error(tmp_path, through_client):
    with redis_server("--dir", str(tmp_path)) as address:
        client = pytest.importorskip("redis.asyncio").Redis(**address)
        store = sample().to_store(**{"client": client} if through_client else address)
        redis.Redis(**address).save()
    with contextlib.ExitStack() as stack:
        again = redis_server("--dir", str(tmp_path), port=address["port"])
        restart = threading.Timer(0.3, stack.enter_context, [again])
        restart.start()
        try:
            assert store["x"].shape == (3, 100_000)
        finally:
            restart.join()
        works(store)


@contextlib.contextmanager
def slow_link(address, rate):
    """The address of a relay that carries `rate` bytes a second."""

    def carry(source, target):
        with contextlib.suppress(OSError), source:
            while data := source.recv(65536):
                time.sleep(len(data) / rate)
                target.sendall(data)

    def serve():
        with contextlib.suppress(OSError):
            while True:
                ends = (
                    door.accept()[0],
                    socket.create_connection((address["host"], address["port"])),
                )
                for pair in (ends, ends[::-1]):
                    threading.Thread(target=carry, args=pair, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as door:
        threading.Thread(target=serve, daemon=True).start()
        yield {"host": "127.0.0.1", "port": door.getsockname()[1]}


def test_a_leaf_may_take_longer_to_send_than_the_time_limit():
    td = TensorDict(x=torch.rand(2, 3_000_000), batch_size=[2])
    with redis_server() as address, slow_link(address, 10e6) as slow:
        store = td.to_store(socket_timeout=1, **slow)
        store[0] = td[1]
        assert torch.equal(store[0]["x"], td["x"][1])
