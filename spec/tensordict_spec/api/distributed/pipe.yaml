name: _ucxx.TensorDictPipe
type: class
summary: A connection that carries a stream of tensordicts over UCXX.
description: >-
  This class is experimental, and needs the `ucxx` extra. [[_ucxx.TensorDictPipe.connect]] and
  [[_ucxx.TensorDictPipe.listen]] make the two ends. Nothing authenticates the peer, and a listener
  binds every interface, so keep pipes on a network that you trust.
signature: (endpoint, *, consolidated=True, listener=None)
params:
  endpoint: {type: ucxx.Endpoint, text: The connection.}
  consolidated: {type: bool, text: Whether each tensordict travels as one block. Both ends pass the same.}
  listener: {type: ucxx.Listener | None, text: A listener to close with the pipe.}
see: [_ucxx.TensorDictServer, consolidated-format]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  import json, ucxx

  def endpoints():
      """The two ends of a plain UCXX connection, and its listener."""
      async def connect():
          accepted = asyncio.Queue()
          listener = ucxx.create_listener(accepted.put_nowait, free_port())
          return await ucxx.create_endpoint("127.0.0.1", listener.port), await accepted.get(), listener
      return run(connect())

  def fed(*messages, **options):
      """What a pipe makes of these messages."""
      near, far, listener = endpoints()
      for message in messages:
          run(near.send(np.frombuffer(message, np.uint8)))
      return run(TensorDictPipe(far, listener=listener, **options).arecv())

  def framed(header):
      text = json.dumps(header).encode()
      return len(text).to_bytes(8, "little"), text

  layout = {"device": None, "names": [], "batch_size": [], "is_locked": False}
  metadata = {"cls": "TensorDict", "non_tensors": {}, "leaves": {"step": ["torch.int64", [], 0, 8, 0]}, "cls_metadata": layout}
  metadata |= {"_total_bytes": 8, "_device": "cpu"}
  header = {"keys": [["next", "step"]], "dtypes": ["torch.int64"], "shapes": [[1]], "batch_size": [1], "unbatched": [], "non_tensors": []}
  seven = (7).to_bytes(8, "little")
clauses:
  both-ways:
    text: Two pipes on the ends of one connection carry tensordicts in both directions.
    check: |
      >>> near, far, listener = endpoints()
      >>> left, right = TensorDictPipe(near), TensorDictPipe(endpoint=far)
      >>> assert_same(through(left, right, dense(sample(1), [2])), sample(1))
      >>> assert_same(through(right, left, dense(sample(2), [2])), sample(2))
  listener:
    text: Closing the pipe closes `listener`.
    check: |
      >>> near, far, listener = endpoints()
      >>> run(TensorDictPipe(far, listener=listener).aclose())
      >>> listener.closed
      True
  whole-messages:
    text: >-
      A consolidated pipe sends the byte 0, the length of the metadata in 8 little-endian bytes, the metadata
      as JSON with `_total_bytes` and `_device`, and the block, each as a message. While the metadata stays the same,
      it sends the byte 1 and the block.
    check: |
      >>> near, far, listener = endpoints()
      >>> def read(size):
      ...     run(far.recv(buffer := np.empty(size, np.uint8)))
      ...     return buffer.tobytes()
      >>> pipe = TensorDictPipe(near)
      >>> run(pipe.asend(TensorDict(step=7))), run(pipe.asend(TensorDict(step=7)))
      (None, None)
      >>> read(1), json.loads(read(int.from_bytes(read(8), "little"))) == metadata, read(8) == seven
      (b'\x00', True, True)
      >>> read(1), read(8) == seven
      (b'\x01', True)
      >>> plain(fed(b"\0", *framed(metadata), seven))
      {'step': 7}
  piecewise-messages:
    text: With `consolidated=False` the messages are the length of a JSON header, the header, and the bytes of each tensor that it lists.
    check: |
      >>> near, far, listener = endpoints()
      >>> run(TensorDictPipe(near, consolidated=False).asend(dense({"next": {"step": tensor([7])}}, [1])))
      >>> _ = run(far.recv(size := np.empty(1, "<u8"))), run(far.recv(text := np.empty(size[0], np.uint8)))
      >>> json.loads(text.tobytes()) == header
      True
      >>> plain(fed(*framed(header), seven, consolidated=False))
      {'next': {'step': [7]}}
  blocks:
    text: A `with` block and an `async with` block give the pipe, and close it at their end.
    check: |
      >>> sender, receiver = connected()
      >>> with sender as inside:
      ...     inside is sender, sender.closed
      (True, False)
      >>> async def use():
      ...     async with receiver as inside:
      ...         return inside is receiver, receiver.closed
      >>> run(use()), sender.closed, receiver.closed
      ((True, False), True, True)
  iterates:
    text: "`async for` gives each tensordict that arrives. It ends without an error when the peer closes, or anything else goes wrong."
    check: |
      >>> sender, receiver = connected()
      >>> async def drain():
      ...     steps = []
      ...     await sender.asend(TensorDict(step=0))
      ...     async for td in receiver:
      ...         steps.append(td["step"].item())
      ...         await (sender.asend(td + 1) if len(steps) < 3 else sender.aclose())
      ...     return steps
      >>> run(drain())
      [0, 1, 2]
raises:
  out-of-sync:
    type: RuntimeError
    when: A block comes before any metadata.
    call: fed(b"\1", seven)
    control: fed(b"\0", *framed(metadata), seven)
  huge-header:
    type: RuntimeError
    when: The peer announces a header of more than 64 MiB. Nothing is allocated for it.
    profile: hardened
    call: fed(b"\0", (2**40).to_bytes(8, "little"))
    control: fed(b"\0", *framed(metadata), seven)
    mentions: [limit]
  wrong-total:
    type: RuntimeError
    when: The size of the block is not the one that its leaves add up to.
    profile: hardened
    call: 'fed(b"\0", *framed(metadata | {"_total_bytes": 2**30}))'
    control: fed(b"\0", *framed(metadata), seven)
  huge-tensors:
    type: RuntimeError
    when: The tensors take more than `TENSORDICT_PIPE_MAX_BYTES`, which is 8 GiB unless the environment sets it.
    profile: hardened
    call: 'fed(*framed(header | {"shapes": [[1, 2**40]]}), consolidated=False)'
    control: fed(*framed(header), seven, consolidated=False)
    mentions: [TENSORDICT_PIPE_MAX_BYTES]
  pickled-header:
    type: RuntimeError
    when: The header is not JSON. It is never unpickled.
    profile: hardened
    call: 'import pickle; text = pickle.dumps(metadata); fed(b"\0", len(text).to_bytes(8, "little"), text, seven)'
    control: fed(b"\0", *framed(metadata), seven)
examples:
  stream:
    text: Both ends in one program. They are usually on two machines.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13338), TensorDictPipe.connect("127.0.0.1", 13338)
      ...     )
      ...     async with sender, receiver:
      ...         for step in range(3):
      ...             await sender.asend(TensorDict(step=step))
      ...             print((await receiver.arecv())["step"])
      >>> asyncio.run(main())
      tensor(0)
      tensor(1)
      tensor(2)
---
name: _ucxx.TensorDictPipe.connect
summary: Connect to a listener, and return the pipe.
signature: (host, port, *, consolidated=True)
params:
  host: {type: str, text: The name or address of the listener's machine.}
  port: {type: int, text: The listener's port.}
  consolidated: {type: bool, text: Whether each tensordict travels as one block. Both ends pass the same.}
returns: {type: TensorDictPipe, text: This end of the pipe. Await it.}
see: [_ucxx.TensorDictServer]
uses: [pipes]
needs: [private-network, ucxx, cpu]
clauses:
  meets:
    text: A listener waits until a client connects to its port. Each then has an open pipe to the other.
    check: |
      >>> port = free_port()
      >>> waiting = loop.create_task(TensorDictPipe.listen(port))
      >>> run(asyncio.sleep(0.01)), waiting.done()
      (None, False)
      >>> sender, receiver = run(TensorDictPipe.connect("127.0.0.1", port)), run(waiting)
      >>> sender.closed, receiver.closed, through(sender, receiver, TensorDict(step=1)).is_consolidated()
      (False, False, True)
  piecewise:
    text: With `consolidated=False` on both ends, the tensors travel one by one.
    check: |
      >>> port = free_port()
      >>> receiver, sender = together(
      ...     TensorDictPipe.listen(port, consolidated=False),
      ...     TensorDictPipe.connect("127.0.0.1", port, consolidated=False),
      ... )
      >>> arrived = through(sender, receiver, TensorDict(step=1))
      >>> plain(arrived), arrived.is_consolidated()
      ({'step': 1}, False)
raises:
  no-ucxx:
    type: ImportError
    when: The `ucxx` package is not installed.
    untestable: A backend may look for the package once, as it is imported, so a check cannot take it away.
examples:
  meet:
    text: The two ends meet.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13339), TensorDictPipe.connect("127.0.0.1", 13339)
      ...     )
      ...     async with sender, receiver:
      ...         return sender.closed, receiver.closed
      >>> asyncio.run(main())
      (False, False)
---
name: _ucxx.TensorDictPipe.listen
summary: Wait for the first client on a port, and return the pipe to it.
signature: (port, *, consolidated=True)
params:
  port: {type: int, text: "The port, which is bound on every interface."}
  consolidated: {type: bool, text: Whether each tensordict travels as one block. Both ends pass the same.}
returns: {type: TensorDictPipe, text: This end of the pipe. Await it.}
see: [_ucxx.TensorDictServer]
uses: [pipes]
needs: [private-network, ucxx, cpu]
clauses:
  meets:
    text: A listener waits until a client connects to its port. Each then has an open pipe to the other.
    check: |
      >>> port = free_port()
      >>> waiting = loop.create_task(TensorDictPipe.listen(port))
      >>> run(asyncio.sleep(0.01)), waiting.done()
      (None, False)
      >>> sender, receiver = run(TensorDictPipe.connect("127.0.0.1", port)), run(waiting)
      >>> sender.closed, receiver.closed, through(sender, receiver, TensorDict(step=1)).is_consolidated()
      (False, False, True)
  piecewise:
    text: With `consolidated=False` on both ends, the tensors travel one by one.
    check: |
      >>> port = free_port()
      >>> receiver, sender = together(
      ...     TensorDictPipe.listen(port, consolidated=False),
      ...     TensorDictPipe.connect("127.0.0.1", port, consolidated=False),
      ... )
      >>> arrived = through(sender, receiver, TensorDict(step=1))
      >>> plain(arrived), arrived.is_consolidated()
      ({'step': 1}, False)
raises:
  no-ucxx:
    type: ImportError
    when: The `ucxx` package is not installed.
    untestable: A backend may look for the package once, as it is imported, so a check cannot take it away.
examples:
  meet:
    text: The two ends meet.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13340), TensorDictPipe.connect("127.0.0.1", 13340)
      ...     )
      ...     async with sender, receiver:
      ...         return sender.closed, receiver.closed
      >>> asyncio.run(main())
      (False, False)
---
name: _ucxx.TensorDictPipe.closed
type: property
summary: Whether this end has been closed.
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  turns:
    text: It is false until this end is closed.
    check: |
      >>> sender.closed
      False
      >>> sender.close()
      >>> sender.closed, receiver.closed
      (True, False)
---
name: _ucxx.TensorDictPipe.aclose
summary: Close the pipe, in a coroutine.
signature: ()
returns: {type: None, text: Nothing.}
see: [_ucxx.TensorDictPipe.close]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  closes:
    text: The pipe is closed afterwards. A second call does nothing.
    check: |
      >>> run(sender.aclose()), sender.closed, run(sender.aclose())
      (None, True, None)
  peer-learns:
    text: A receive that waits at the other end raises.
    profile: hardened
    check: |
      >>> together(receiver.arecv(), sender.aclose())
      Traceback (most recent call last):
      RuntimeError: ...
examples:
  both-ends:
    text: Each end closes its own pipe.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13341), TensorDictPipe.connect("127.0.0.1", 13341)
      ...     )
      ...     await sender.aclose()
      ...     await receiver.aclose()
      ...     return sender.closed
      >>> asyncio.run(main())
      True
---
name: _ucxx.TensorDictPipe.close
summary: Close the pipe, and wait until it is closed.
description: It runs an event loop of its own. In a coroutine, use [[_ucxx.TensorDictPipe.aclose]].
signature: ()
returns: {type: None, text: Nothing.}
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  closes:
    text: The pipe is closed afterwards. A second call does nothing.
    check: |
      >>> sender.close(), sender.closed, sender.close()
      (None, True, None)
  collected:
    text: A pipe that is garbage collected closes its connection.
    check: |
      >>> import gc, ucxx
      >>> async def connect():
      ...     listener = ucxx.create_listener(kept.append, free_port())
      ...     return listener, await ucxx.create_endpoint("127.0.0.1", listener.port)
      >>> kept = []
      >>> listener, endpoint = run(connect())
      >>> pipe = TensorDictPipe(endpoint)
      >>> del pipe
      >>> _ = gc.collect(0)
      >>> endpoint.closed
      True
examples:
  on-a-thread:
    text: A thread without an event loop closes both ends.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13342), TensorDictPipe.connect("127.0.0.1", 13342)
      ...     )
      ...     await asyncio.to_thread(sender.close)
      ...     await asyncio.to_thread(receiver.close)
      ...     return sender.closed
      >>> asyncio.run(main())
      True
