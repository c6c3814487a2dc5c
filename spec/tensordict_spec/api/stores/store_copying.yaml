name: TensorDictBase.to_store
summary: Copy the tensordict to a Redis server, and return the store that holds the copy.
signature: (*, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', device=None, **kwargs)
params:
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read. By default it is the source's device."}
  kwargs: {type: Any, text: "Further arguments of the constructor, such as `td_id`, `client` or `password`."}
returns: {type: TensorDictStore | LazyStackedTensorDictStore, text: The new store.}
see: [TensorDictStore, TensorDictStore.from_tensordict]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import TensorDictStore
  td = dense({"obs": count(2), "next": {"done": tensor([True, False])}}, [2], names=["env"])
clauses:
  lazy:
    text: A lazy stack gives a [[LazyStackedTensorDictStore]].
    check: |
      >>> td = tensordict.lazy_stack([TensorDict(ids=ones(n)) for n in (1, 2)])
      >>> store = td.to_store(**address)
      >>> type(store).__name__, store[1]["ids"]
      ('LazyStackedTensorDictStore', tensor([1., 1.]))
  copies:
    text: The store has the entries, batch size and names of the source, and shares nothing with it.
    check: |
      >>> store = td.to_store(**address)
      >>> assert_same(store, td)
      >>> type(store.zero_()).__name__, store.names, td["obs"]
      ('TensorDictStore', ['env'], tensor([0., 1.]))
  device:
    text: The store has `device`, or by default that of the source.
    check: |
      >>> td.to_store(**address).device, td.to_store(device="cpu", **address).device
      (None, device(type='cpu'))
      >>> td = td.to("cpu")
      >>> td.to_store(**address).device
      device(type='cpu')
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> store = td.to_store(backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     store = td.to_store(unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
  any-kind:
    text: Every kind can be copied so.
    given: |
      td = make({"obs": count(2), "next": {"done": tensor([True, False])}}, [2])
    check: |
      >>> assert_same(td.to_store(**address), td)
unsampled: It needs a Redis server.
examples:
  upload:
    text: Move a rollout out of the process.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> store = TensorDict(reward=torch.arange(3), batch_size=[3]).to_store(**address)
      >>> store[-1]["reward"]
      tensor(2)
---
name: TensorDictStore.from_tensordict
summary: Copy a tensordict to a server, and return the store that holds the copy.
signature: (td, *, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', device=None, **kwargs)
params:
  td: {type: TensorDictBase, text: The source. It may be a tensorclass.}
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read. By default it is the source's device."}
  kwargs: {type: Any, text: "Further arguments of the constructor, such as `td_id`, `client` or `password`."}
returns: {type: TensorDictStore | LazyStackedTensorDictStore, text: The new store.}
see: [TensorDictBase.to_store, TensorDictStore.from_store]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import TensorDictStore
  td = dense({"obs": count(2), "next": {"done": tensor([True, False])}}, [2], names=["env"])
clauses:
  lazy:
    text: A lazy stack gives a [[LazyStackedTensorDictStore]].
    check: |
      >>> td = tensordict.lazy_stack([TensorDict(ids=ones(n)) for n in (1, 2)])
      >>> store = TensorDictStore.from_tensordict(td, **address)
      >>> type(store).__name__, store[1]["ids"]
      ('LazyStackedTensorDictStore', tensor([1., 1.]))
  copies:
    text: The store has the entries, batch size and names of the source, and shares nothing with it.
    check: |
      >>> store = TensorDictStore.from_tensordict(td, **address)
      >>> assert_same(store, td)
      >>> type(store.zero_()).__name__, store.names, td["obs"]
      ('TensorDictStore', ['env'], tensor([0., 1.]))
  device:
    text: The store has `device`, or by default that of the source.
    check: |
      >>> TensorDictStore.from_tensordict(td, **address).device, TensorDictStore.from_tensordict(td, device="cpu", **address).device
      (None, device(type='cpu'))
      >>> td = td.to("cpu")
      >>> TensorDictStore.from_tensordict(td, **address).device
      device(type='cpu')
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> store = TensorDictStore.from_tensordict(td, backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     store = TensorDictStore.from_tensordict(td, unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
  tensorclass:
    text: The class of a tensorclass is recorded, and [[TensorDictStore.from_store]] gives an instance, if the reader has imported that class.
    check: |
      >>> @tensordict.tensorclass
      ... class Step:
      ...     obs: torch.Tensor
      >>> store = TensorDictStore.from_tensordict(Step(ones(2), batch_size=[2]), td_id="run", **address)
      >>> step = TensorDictStore.from_store(td_id="run", **address)
      >>> type(store).__name__, type(step).__name__, step.obs
      ('TensorDictStore', 'Step', tensor([1., 1.]))
unsampled: It needs a Redis server.
examples:
  publish:
    text: Publish weights under a name that readers know.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, TensorDictStore
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> weights = TensorDict(bias=torch.ones(2))
      >>> _ = TensorDictStore.from_tensordict(weights, td_id="policy", **address)
      >>> TensorDictStore.from_store(td_id="policy", **address)["bias"]
      tensor([1., 1.])
---
name: TensorDictStore.from_store
summary: Connect to a store that is on a server already.
signature: (*, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', td_id, device=None, tensorclass_cls=None, **kwargs)
params:
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  td_id: {type: str, text: The store's name on the server.}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read. By default it is the writer's device."}
  tensorclass_cls: {type: type | str | None, text: "A tensorclass to wrap the store in, or its dotted path."}
  kwargs: {type: Any, text: "Further arguments of the constructor, such as `client` or `password`."}
returns: {type: TensorDictStore, text: "The store, or a tensorclass around it."}
see: [TensorDictStore, LazyStackedTensorDictStore.from_store]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import TensorDictStore
  td = dense({"obs": count(2)}, [2], device="cpu")
  write = lambda **options: td.to_store(**options)
clauses:
  live:
    text: The batch size and the device come from the server, and writes go back to it.
    check: |
      >>> writer = write(td_id="run", **address)
      >>> store = TensorDictStore.from_store(td_id="run", **address).set_at_("obs", tensor(9.0), 0)
      >>> batch(store), store.device, writer["obs"]
      ([2], device(type='cpu'), tensor([9., 1.]))
  device:
    text: "`device` is used in place of the stored one."
    check: |
      >>> TensorDictStore.from_store(td_id=write(**address)._td_id, device="meta", **address)["obs"].device
      device(type='meta')
  tensorclass:
    text: The result is an instance of `tensorclass_cls`.
    check: |
      >>> @tensordict.tensorclass
      ... class Step:
      ...     obs: torch.Tensor
      >>> writer = write(td_id="run", **address)
      >>> [type(TensorDictStore.from_store(td_id="run", tensorclass_cls=c, **address)) is Step for c in (Step, "__main__.Step")]
      [True, True]
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> writer = write(host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> store = TensorDictStore.from_store(backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     writer = write(unix_socket_path=path, td_id="run", **address)
      ...     store = TensorDictStore.from_store(unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
raises:
  unknown:
    type: KeyError
    when: The server has no store with that `td_id` and `prefix`.
    call: TensorDictStore.from_store(td_id=write(td_id="run", **address)._td_id, prefix="lab", **address)
    control: TensorDictStore.from_store(td_id=write(td_id="run", **address)._td_id, **address)
    mentions: run
examples:
  reconnect:
    text: Pick the data up again after the writer has gone.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, TensorDictStore
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> TensorDict(step=[1, 2], batch_size=[2]).to_store(td_id="history", **address).close()
      >>> TensorDictStore.from_store(td_id="history", **address).batch_size
      torch.Size([2])
