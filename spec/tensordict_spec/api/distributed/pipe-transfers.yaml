name: _ucxx.TensorDictPipe.asend
summary: Send a tensordict, in a coroutine.
description: A tensordict that is not consolidated is copied into a block on each call. To spare that, consolidate it once and write into it.
signature: (td)
params:
  td: {type: TensorDictBase, text: What to send.}
returns: {type: None, text: Nothing.}
see: [_ucxx.TensorDictPipe.arecv, TensorDictBase.asend]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  any-kind:
    text: The entries and the batch size arrive, with either protocol. The tensordict is left as it was.
    given: |
      td = make(sample(1), [2])
    check: |
      >>> for sender, receiver in (connected(), connected(consolidated=False)):
      ...     assert_same(together(sender.asend(td), receiver.arecv())[1], td)
      >>> td.is_consolidated(), td.is_locked
      (False, False)
  new-structure:
    text: Keys, shapes and dtypes may change from one call to the next.
    check: |
      >>> stream = [TensorDict(obs=ones(2)), TensorDict(obs=ones(3)), TensorDict(obs=arange(3)), TensorDict(step=arange(3))]
      >>> for each in stream:
      ...     assert_same(through(sender, receiver, each), each)
  new-objects:
    text: Non-tensor data that has changed since the last call arrives too.
    profile: hardened
    check: |
      >>> [through(sender, receiver, td.set_non_tensor("task", task))["task"] for task in ("reach", "push")]
      ['reach', 'push']
  piecewise-objects:
    text: With `consolidated=False`, non-tensor data that JSON can hold arrives, and a stack of it keeps its shape and stack dimension.
    check: |
      >>> columns = [tensordict.NonTensorStack("a", "b"), tensordict.NonTensorStack(1, None)]
      >>> td = TensorDict(grid=tensordict.NonTensorStack(*columns, stack_dim=1), batch_size=[2, 2])
      >>> arrived = through(*connected(consolidated=False), td.set_non_tensor("goal", {"x": [0.5]}))
      >>> arrived["goal"], arrived.get("grid").tolist(), arrived.get("grid").stack_dim
      ({'x': [0.5]}, [['a', 1], ['b', None]], 1)
raises:
  closed:
    type: RuntimeError
    when: The pipe is closed.
    call: sender.close(); run(sender.asend(td))
    control: run(sender.asend(td))
  not-json:
    type: ValueError
    when: With `consolidated=False`, non-tensor data is not made of `str`, `int`, `float`, `bool`, None, lists and dicts with string keys.
    given: |
      sender, receiver = connected(consolidated=False)
    call: run(sender.asend(TensorDict().set_non_tensor("size", (64, 64))))
    control: run(sender.asend(TensorDict().set_non_tensor("size", [64, 64])))
unsampled: It needs a peer.
examples:
  reward:
    text: Send one reward.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13343), TensorDictPipe.connect("127.0.0.1", 13343)
      ...     )
      ...     async with sender, receiver:
      ...         await sender.asend(TensorDict(reward=0.5))
      ...         return (await receiver.arecv())["reward"]
      >>> asyncio.run(main())
      tensor(0.5000)
---
name: _ucxx.TensorDictPipe.arecv
summary: Return the next tensordict, in a coroutine.
signature: (td=None, *, device=None)
params:
  td: {type: TensorDictBase | None, text: "A consolidated tensordict to receive into, if its layout fits. By default, the one that arrived last."}
  device: {type: torch.device | str | None, text: "Where new tensors go. By default, the sender's device, or the CPU with `consolidated=False`."}
returns: {type: TensorDictBase, text: "What arrived, which may or may not be `td`."}
see: [_ucxx.TensorDictPipe.asend, TensorDictBase.arecv]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  overwrites:
    text: While the structure stays the same, each call overwrites one consolidated tensordict and returns it. Clone it to keep it.
    check: |
      >>> first = through(sender, receiver, td)
      >>> second = through(sender, receiver, td * 2)
      >>> second is first, first.is_consolidated(), first["next", "step"]
      (True, True, tensor([10, 12]))
  into:
    text: A consolidated `td` with the layout of the data takes the values, and is the result.
    check: |
      >>> own = dense(sample(0), [2]).consolidate(metadata=True)
      >>> run(sender.asend(td)), run(receiver.arecv(own)) is own
      (None, True)
      >>> assert_same(own, td)
  other-layout:
    text: Any other `td` is left alone.
    check: |
      >>> own = dense({"obs": zeros(10)}, []).consolidate(metadata=True)
      >>> assert_same(together(sender.asend(td), receiver.arecv(td=own))[1], td)
      >>> own["obs"].any()
      tensor(False)
  piecewise:
    text: With `consolidated=False` each result is new, `td` is not used, and nested tensordicts get the batch size of the root.
    check: |
      >>> pipes = connected(consolidated=False)
      >>> td = TensorDict(arm=dense({"angle": ones(2, 3)}, [2, 3]), batch_size=[2])
      >>> own = (td * 0).consolidate(metadata=True)
      >>> first, second = through(*pipes, td, own), through(*pipes, td * 2, own)
      >>> [each["arm", "angle"].sum().item() for each in (own, first, second)], batch(first["arm"])
      ([0.0, 6.0, 12.0], [2])
  device:
    text: New tensors are on `device`.
    needs: [cuda]
    check: |
      >>> run(sender.asend(td)), run(receiver.arecv(device="cuda"))["obs"].is_cuda
      (None, True)
  any-device:
    text: That may be a device that UCX cannot write to.
    profile: hardened
    check: |
      >>> run(sender.asend(td)), run(receiver.arecv(device="meta"))["obs"].device
      (None, device(type='meta'))
raises:
  closed:
    type: RuntimeError
    when: The pipe is closed.
    call: run(sender.asend(td)); receiver.close(); run(receiver.arecv())
    control: run(sender.asend(td)); run(receiver.arecv())
  out-of-sync:
    type: RuntimeError
    when: The two ends are out of step, as when a new pipe takes over a connection halfway.
    given: |
      import ucxx
      async def connect():
          accepted = asyncio.Queue()
          listener = ucxx.create_listener(accepted.put_nowait, free_port())
          return await ucxx.create_endpoint("127.0.0.1", listener.port), await accepted.get(), listener
      near, far, listener = run(connect())
      sender, receiver, late = TensorDictPipe(near), TensorDictPipe(far), TensorDictPipe(far)
      through(sender, receiver, TensorDict(step=1))
    call: through(sender, late, TensorDict(step=2))
    control: through(sender, receiver, TensorDict(step=2))
unsampled: It needs a peer.
examples:
  keep:
    text: Clone what must outlast the next receive.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13344), TensorDictPipe.connect("127.0.0.1", 13344)
      ...     )
      ...     async with sender, receiver:
      ...         kept = []
      ...         for step in range(2):
      ...             await sender.asend(TensorDict(step=step))
      ...             kept.append((await receiver.arecv()).clone())
      ...         return [td["step"] for td in kept]
      >>> asyncio.run(main())
      [tensor(0), tensor(1)]
---
name: _ucxx.TensorDictPipe.send
summary: Send a tensordict, and wait until it has gone.
signature: (td)
params:
  td: {type: TensorDictBase, text: What to send.}
returns: {type: None, text: Nothing.}
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  sends:
    text: It does what [[_ucxx.TensorDictPipe.asend]] does, without an event loop of the caller's.
    check: |
      >>> sender.send(td)
      >>> assert_same(run(receiver.arecv()), td)
raises:
  in-a-loop:
    type: RuntimeError
    when: An event loop runs in this thread.
    given: |
      sender, receiver = connected()
      td = dense(sample(1), [2])
      async def inside(function, *args):
          return function(*args)
    call: run(inside(sender.send, td))
    control: sender.send(td)
unsampled: It needs a peer.
examples:
  on-a-thread:
    text: Threads without an event loop use the pipe.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13345), TensorDictPipe.connect("127.0.0.1", 13345)
      ...     )
      ...     async with sender, receiver:
      ...         await asyncio.to_thread(sender.send, TensorDict(reward=0.5))
      ...         return (await asyncio.to_thread(receiver.recv))["reward"]
      >>> asyncio.run(main())
      tensor(0.5000)
---
name: _ucxx.TensorDictPipe.recv
summary: Wait for the next tensordict, and return it.
signature: (td=None, *, device=None)
params:
  td: {type: TensorDictBase | None, text: "A consolidated tensordict to receive into, if its layout fits. By default, the one that arrived last."}
  device: {type: torch.device | str | None, text: "Where new tensors go. By default, the sender's device, or the CPU with `consolidated=False`."}
returns: {type: TensorDictBase, text: "What arrived, which may or may not be `td`."}
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  receives:
    text: It does what [[_ucxx.TensorDictPipe.arecv]] does, without an event loop of the caller's.
    check: |
      >>> own = dense(sample(0), [2]).consolidate(metadata=True)
      >>> run(sender.asend(td)), receiver.recv(own) is own
      (None, True)
      >>> assert_same(own, td)
  device:
    text: New tensors are on `device`.
    profile: hardened
    check: |
      >>> run(sender.asend(td)), receiver.recv(device="meta")["obs"].device
      (None, device(type='meta'))
raises:
  in-a-loop:
    type: RuntimeError
    when: An event loop runs in this thread.
    given: |
      sender, receiver = connected()
      td = dense(sample(1), [2])
      async def inside(function, *args):
          return function(*args)
    call: sender.send(td); run(inside(receiver.recv))
    control: sender.send(td); receiver.recv()
unsampled: It needs a peer.
examples:
  on-a-thread:
    text: Threads without an event loop use the pipe.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13346), TensorDictPipe.connect("127.0.0.1", 13346)
      ...     )
      ...     async with sender, receiver:
      ...         await asyncio.to_thread(sender.send, TensorDict(reward=0.5))
      ...         return (await asyncio.to_thread(receiver.recv))["reward"]
      >>> asyncio.run(main())
      tensor(0.5000)
---
name: TensorDictBase.asend
summary: Send the tensordict through a pipe, in a coroutine.
signature: (dst)
params:
  dst: {type: TensorDictPipe, text: The pipe.}
returns: {type: None, text: Nothing.}
see: [TensorDictBase.send, TensorDictBase.arecv]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  sends:
    text: It passes the tensordict to [[_ucxx.TensorDictPipe.asend]].
    given: |
      sender, receiver = connected()
      td = make(sample(1), [2])
    check: |
      >>> run(td.asend(sender))
      >>> assert_same(run(receiver.arecv()), td)
unsampled: It needs a peer.
examples:
  reward:
    text: Send one reward.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13347), TensorDictPipe.connect("127.0.0.1", 13347)
      ...     )
      ...     async with sender, receiver:
      ...         await TensorDict(reward=0.5).asend(sender)
      ...         return (await TensorDict().arecv(receiver))["reward"]
      >>> asyncio.run(main())
      tensor(0.5000)
---
name: TensorDictBase.arecv
summary: Receive a tensordict from a pipe, in a coroutine, into this one if its layout fits.
signature: (src, *, device=None)
params:
  src: {type: TensorDictPipe, text: The pipe.}
  device: {type: torch.device | str | None, text: "Where new tensors go. By default, the sender's device, or the CPU if the pipe is not consolidated."}
returns: {type: TensorDictBase, text: "What arrived, which may or may not be this tensordict."}
see: [TensorDictBase.recv, _ucxx.TensorDictPipe.arecv]
uses: [pipes]
needs: [private-network, ucxx, cpu]
given: |
  sender, receiver = connected()
  td = dense(sample(1), [2])
clauses:
  in-place:
    text: A tensordict that is consolidated with the layout of the data takes the values, and is the result.
    check: |
      >>> own = dense(sample(0), [2]).consolidate(metadata=True)
      >>> run(sender.asend(td)), run(own.arecv(receiver)) is own
      (None, True)
      >>> assert_same(own, td)
  new:
    text: Any other is left alone, and the result is another tensordict.
    given: |
      sender, receiver = connected()
      own = make(sample(0), [2])
    check: |
      >>> run(sender.asend(dense(sample(1), [2])))
      >>> assert_same(run(own.arecv(receiver)), sample(1))
      >>> assert_same(own, sample(0))
  device:
    text: New tensors are on `device`.
    profile: hardened
    check: |
      >>> run(sender.asend(td)), run(TensorDict().arecv(receiver, device="meta"))["obs"].device
      (None, device(type='meta'))
unsampled: It needs a peer.
examples:
  reward:
    text: An empty tensordict receives anything.
    code: |
      >>> import asyncio
      >>> from tensordict import TensorDict
      >>> from tensordict._ucxx import TensorDictPipe
      >>> async def main():
      ...     receiver, sender = await asyncio.gather(
      ...         TensorDictPipe.listen(13348), TensorDictPipe.connect("127.0.0.1", 13348)
      ...     )
      ...     async with sender, receiver:
      ...         await TensorDict(reward=0.5).asend(sender)
      ...         return (await TensorDict().arecv(receiver))["reward"]
      >>> asyncio.run(main())
      tensor(0.5000)
