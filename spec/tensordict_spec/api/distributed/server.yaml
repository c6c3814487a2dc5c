name: _ucxx.TensorDictServer
type: class
summary: A listener that gives a pipe for each client.
description: >-
  This class is experimental, and needs the `ucxx` extra. It binds every interface and authenticates
  nobody, so keep it on a network that you trust.
signature: (port, *, consolidated=True)
params:
  port: {type: int, text: The port to listen on.}
  consolidated: {type: bool, text: Whether each tensordict travels as one block. Both ends pass the same.}
see: [_ucxx.TensorDictPipe]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  port = free_port()
  server = TensorDictServer(port)

  async def echo(pipe):
      async for td in pipe:
          await pipe.asend(td * 2)

  def client(**options):
      run(asyncio.sleep(0.01))
      return run(TensorDictPipe.connect("127.0.0.1", port, **options))
clauses:
  iterates:
    text: "`async for` gives the pipe of each client that connects to `port`."
    check: |
      >>> async def first_steps(wanted):
      ...     steps = []
      ...     async for pipe in server:
      ...         steps.append((await pipe.arecv())["step"].item())
      ...         if len(steps) == wanted:
      ...             return steps
      >>> task = loop.create_task(first_steps(2))
      >>> clients = [client(), client()]
      >>> _ = [run(pipe.asend(TensorDict(step=step))) for step, pipe in enumerate(clients)]
      >>> run(task), server.close()
      ([0, 1], None)
  starts-late:
    text: It does not listen until it is iterated or serves.
    check: |
      >>> with socket.create_server(("127.0.0.1", port)) as own:
      ...     own.getsockname()[1] == port
      True
  piecewise:
    text: Its pipes get `consolidated`.
    check: |
      >>> server = TensorDictServer(port=port, consolidated=False)
      >>> task = loop.create_task(server.serve(echo))
      >>> pipe = client(consolidated=False)
      >>> plain(through(pipe, pipe, TensorDict(step=4))), server.close(), run(task)
      ({'step': 8}, None, None)
  block:
    text: An `async with` block gives the server, and closes it at its end.
    check: |
      >>> async def use():
      ...     async with server as inside:
      ...         task = loop.create_task(server.serve(echo))
      ...         await asyncio.sleep(0.01)
      ...     return inside is server, await task
      >>> run(use())
      (True, None)
raises:
  no-ucxx:
    type: ImportError
    when: The `ucxx` package is not installed.
    untestable: A backend may look for the package once, as it is imported, so a check cannot take it away.
examples:
  doubler:
    text: A service that doubles what it gets.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe, TensorDictServer
      >>> async def main():
      ...     async def double(pipe):
      ...         async for td in pipe:
      ...             await pipe.asend(td * 2)
      ...     server = TensorDictServer(13349)
      ...     serving = asyncio.create_task(server.serve(double))
      ...     await asyncio.sleep(0)
      ...     async with await TensorDictPipe.connect("127.0.0.1", 13349) as pipe:
      ...         await pipe.asend(TensorDict(score=21))
      ...         print((await pipe.arecv())["score"])
      ...     server.close()
      ...     await serving
      >>> asyncio.run(main())
      tensor(42)
---
name: _ucxx.TensorDictServer.serve
summary: Run a coroutine function on the pipe of each client, until the server is closed.
signature: (on_connect)
params:
  on_connect: {type: "Callable[[TensorDictPipe], Awaitable[None]]", text: What serves one client.}
returns: {type: None, text: Nothing.}
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  port = free_port()
  server = TensorDictServer(port)

  async def echo(pipe):
      async for td in pipe:
          await pipe.asend(td * 2)

  def client(**options):
      run(asyncio.sleep(0.01))
      return run(TensorDictPipe.connect("127.0.0.1", port, **options))
clauses:
  concurrent:
    text: Each client is served by a task of its own, so one that is silent holds up no other.
    check: |
      >>> task = loop.create_task(server.serve(echo))
      >>> silent, busy = client(), client()
      >>> plain(through(busy, busy, TensorDict(step=4))), task.done()
      ({'step': 8}, False)
      >>> plain(through(silent, silent, TensorDict(step=1))), server.close(), run(task)
      ({'step': 2}, None, None)
examples:
  doubler:
    text: A service that doubles what it gets.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe, TensorDictServer
      >>> async def main():
      ...     async def double(pipe):
      ...         async for td in pipe:
      ...             await pipe.asend(td * 2)
      ...     server = TensorDictServer(13350)
      ...     serving = asyncio.create_task(server.serve(double))
      ...     await asyncio.sleep(0)
      ...     async with await TensorDictPipe.connect("127.0.0.1", 13350) as pipe:
      ...         await pipe.asend(TensorDict(score=21))
      ...         print((await pipe.arecv())["score"])
      ...     server.close()
      ...     await serving
      >>> asyncio.run(main())
      tensor(42)
---
name: _ucxx.TensorDictServer.close
summary: Stop accepting clients.
signature: ()
returns: {type: None, text: Nothing.}
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  port = free_port()
  server = TensorDictServer(port)

  async def echo(pipe):
      async for td in pipe:
          await pipe.asend(td * 2)

  def client(**options):
      run(asyncio.sleep(0.01))
      return run(TensorDictPipe.connect("127.0.0.1", port, **options))
clauses:
  stops:
    text: "[[_ucxx.TensorDictServer.serve]] returns. The pipes that exist stay open, and are still served."
    check: |
      >>> task = loop.create_task(server.serve(echo))
      >>> pipe = client()
      >>> plain(through(pipe, pipe, TensorDict(step=1)))
      {'step': 2}
      >>> server.close(), run(task)
      (None, None)
      >>> plain(through(pipe, pipe, TensorDict(step=4)))
      {'step': 8}
examples:
  doubler:
    text: A service that doubles what it gets.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe, TensorDictServer
      >>> async def main():
      ...     async def double(pipe):
      ...         async for td in pipe:
      ...             await pipe.asend(td * 2)
      ...     server = TensorDictServer(13351)
      ...     serving = asyncio.create_task(server.serve(double))
      ...     await asyncio.sleep(0)
      ...     async with await TensorDictPipe.connect("127.0.0.1", 13351) as pipe:
      ...         await pipe.asend(TensorDict(score=21))
      ...         print((await pipe.arecv())["score"])
      ...     server.close()
      ...     await serving
      >>> asyncio.run(main())
      tensor(42)
---
name: _ucxx.TensorDictServer.aclose
summary: Stop accepting clients, in a coroutine.
signature: ()
returns: {type: None, text: Nothing.}
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  port = free_port()
  server = TensorDictServer(port)

  async def echo(pipe):
      async for td in pipe:
          await pipe.asend(td * 2)

  def client(**options):
      run(asyncio.sleep(0.01))
      return run(TensorDictPipe.connect("127.0.0.1", port, **options))
clauses:
  stops:
    text: "[[_ucxx.TensorDictServer.serve]] returns. The pipes that exist stay open, and are still served."
    check: |
      >>> task = loop.create_task(server.serve(echo))
      >>> pipe = client()
      >>> plain(through(pipe, pipe, TensorDict(step=1)))
      {'step': 2}
      >>> run(server.aclose()), run(task)
      (None, None)
      >>> plain(through(pipe, pipe, TensorDict(step=4)))
      {'step': 8}
examples:
  doubler:
    text: A service that doubles what it gets.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe, TensorDictServer
      >>> async def main():
      ...     async def double(pipe):
      ...         async for td in pipe:
      ...             await pipe.asend(td * 2)
      ...     server = TensorDictServer(13352)
      ...     serving = asyncio.create_task(server.serve(double))
      ...     await asyncio.sleep(0)
      ...     async with await TensorDictPipe.connect("127.0.0.1", 13352) as pipe:
      ...         await pipe.asend(TensorDict(score=21))
      ...         print((await pipe.arecv())["score"])
      ...     await server.aclose()
      ...     await serving
      >>> asyncio.run(main())
      tensor(42)
