"""Two processes talk over UCXX: `pipe_peers.py LISTENING_PACKAGE CONNECTING_PACKAGE`."""

import asyncio
import importlib
import subprocess
import sys

from tensordict_conformance.model import network
from tensordict_spec import load

is_client = len(sys.argv) == 2
if not is_client:
    network.try_to_isolate()
# This raises, before any port is open, unless the network is private.
exec(load().requirements[network.REQUIREMENT].probe, {})

import torch  # noqa: E402 (it starts threads, after which no namespace can be entered)

lib = importlib.import_module(sys.argv[1])
Pipe = importlib.import_module(f"{sys.argv[1]}._ucxx").TensorDictPipe
PORTS = {True: 13337, False: 13338}


def stream():
    for step, size in enumerate([3, 3, 500_000]):
        data = {"pixels": torch.arange(2.0 * size).view(size, 2).T + step, "task": "reach"}
        yield lib.TensorDict(data | {"next": {"step": torch.full([2], step)}}, [2])


def check(arrived, expected):
    assert arrived.batch_size == (2,) and arrived["task"] == "reach"
    assert all(torch.equal(arrived[key], expected[key]) for key in ("pixels", ("next", "step")))


async def client():
    for consolidated, port in PORTS.items():
        async with await Pipe.connect("127.0.0.1", port, consolidated=consolidated) as pipe:
            for td in stream():
                await pipe.asend(td)
                check(await pipe.arecv(), td)


async def server():
    waiting = [asyncio.create_task(Pipe.listen(p, consolidated=c)) for c, p in PORTS.items()]
    await asyncio.sleep(0)
    with subprocess.Popen([sys.executable, __file__, sys.argv[2]]) as child:
        try:
            pipes = []
            for task in waiting:
                pipes.append(await task)
                for td in stream():
                    check(arrived := await pipes[-1].arecv(), td)
                    await pipes[-1].asend(arrived)
            assert await asyncio.to_thread(child.wait, 60) == 0
        finally:
            child.kill()
    for pipe in pipes:
        await pipe.aclose()


asyncio.run(asyncio.wait_for(client() if is_client else server(), 120))
