name: LazyStackedTensorDictStore.from_lazy_stack
summary: Copy a lazy stack to a server, and return the store that holds the copy.
signature: (lazy_td, *, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', device=None, **kwargs)
params:
  lazy_td: {type: LazyStackedTensorDict, text: The source.}
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read. By default it is the source's device."}
  kwargs: {type: Any, text: "Further arguments of the constructor, such as `td_id`, `client` or `password`."}
returns: {type: LazyStackedTensorDictStore, text: The new store.}
see: [LazyStackedTensorDictStore, TensorDictBase.to_store]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import LazyStackedTensorDictStore
  td = tensordict.lazy_stack([dense({"obs": full([], n), "ids": arange(n), "next": {"obs": full([], n)}}, []) for n in (1, 2)])
clauses:
  copies:
    text: Each member is copied, with the shapes that it has.
    check: |
      >>> store = LazyStackedTensorDictStore.from_lazy_stack(td, **address)
      >>> _ = td.zero_()
      >>> batch(store), plain(store[1])
      ([2], {'ids': [0, 1], 'next': {'obs': 2}, 'obs': 2})
  device:
    text: The store has `device`, or by default that of the source.
    check: |
      >>> LazyStackedTensorDictStore.from_lazy_stack(td, **address).device, LazyStackedTensorDictStore.from_lazy_stack(td, device="cpu", **address).device
      (None, device(type='cpu'))
      >>> td = td.to("cpu")
      >>> LazyStackedTensorDictStore.from_lazy_stack(td, **address).device
      device(type='cpu')
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> store = LazyStackedTensorDictStore.from_lazy_stack(td, backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     store = LazyStackedTensorDictStore.from_lazy_stack(td, unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
  objects:
    text: Non-tensor data and dimension names are kept.
    profile: hardened
    check: |
      >>> td = tensordict.lazy_stack([TensorDict(pet="cat"), TensorDict(pet="dog")]).refine_names("room")
      >>> store = LazyStackedTensorDictStore.from_store(td_id=LazyStackedTensorDictStore.from_lazy_stack(td, **address)._td_id, **address)
      >>> store[1]["pet"], store.names
      ('dog', ['room'])
raises:
  dense:
    type: TypeError
    when: The source is no lazy stack.
    call: LazyStackedTensorDictStore.from_lazy_stack(td[0], **address)
    control: LazyStackedTensorDictStore.from_lazy_stack(td, **address)
  partial-key:
    type: ValueError
    when: Only some members have a key, which would be lost. Nothing is written.
    profile: hardened
    call: LazyStackedTensorDictStore.from_lazy_stack(tensordict.lazy_stack([td[0], td[1].exclude("ids")]), **address)
    control: LazyStackedTensorDictStore.from_lazy_stack(td.exclude("ids"), **address)
    mentions: ids
    after: |
      >>> client.keys()
      []
examples:
  episodes:
    text: Episodes of different lengths, without padding.
    code: |
      >>> import torch
      >>> from tensordict import LazyStackedTensorDictStore, TensorDict, lazy_stack
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> episodes = lazy_stack([TensorDict(reward=torch.ones(n)) for n in (3, 1)])
      >>> store = LazyStackedTensorDictStore.from_lazy_stack(episodes, **address)
      >>> [store[number]["reward"].sum() for number in range(2)]
      [tensor(3.), tensor(1.)]
---
name: LazyStackedTensorDictStore.from_store
summary: Connect to a lazy stack that is on a server already.
signature: (*, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', td_id, device=None, **kwargs)
params:
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  td_id: {type: str, text: The store's name on the server.}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read. By default it is the writer's device."}
  kwargs: {type: Any, text: "Further arguments of the constructor, such as `client` or `password`."}
returns: {type: LazyStackedTensorDictStore, text: The store.}
see: [LazyStackedTensorDictStore, TensorDictStore.from_store]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import LazyStackedTensorDictStore
  td = tensordict.lazy_stack([dense({"obs": full([3], n)}, [3], device="cpu") for n in (1, 2)], 1)
clauses:
  live:
    text: The batch size, the stack dimension and the device come from the server, and writes go back to it.
    check: |
      >>> writer = td.to_store(td_id="run", **address)
      >>> store = LazyStackedTensorDictStore.from_store(td_id="run", **address)
      >>> store["obs"] += 1
      >>> batch(store), store.device, writer["obs"][0]
      ([3, 2], device(type='cpu'), tensor([2, 3]))
  device:
    text: "`device` is used in place of the stored one."
    check: |
      >>> LazyStackedTensorDictStore.from_store(td_id=td.to_store(**address)._td_id, device="meta", **address)["obs"].device
      device(type='meta')
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> writer = td.to_store(host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> store = LazyStackedTensorDictStore.from_store(backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     writer = td.to_store(unix_socket_path=path, td_id="run", **address)
      ...     store = LazyStackedTensorDictStore.from_store(unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
raises:
  unknown:
    type: KeyError
    when: The server has no lazy stack with that `td_id`.
    call: LazyStackedTensorDictStore.from_store(td_id=td.contiguous().to_store(**address)._td_id, **address)
    control: LazyStackedTensorDictStore.from_store(td_id=td.to_store(**address)._td_id, **address)
examples:
  reconnect:
    text: Read one episode that another process has stored.
    code: |
      >>> import torch
      >>> from tensordict import LazyStackedTensorDictStore, TensorDict, lazy_stack
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> lazy_stack([TensorDict(ids=torch.arange(n)) for n in (1, 3)]).to_store(td_id="texts", **address).close()
      >>> LazyStackedTensorDictStore.from_store(td_id="texts", **address)[1]["ids"]
      tensor([0, 1, 2])
