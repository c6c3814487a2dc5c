name: LazyStackedTensorDictStore
type: class
summary: A lazy stack that reads and writes its members on a Redis server.
description: >-
  It is experimental. Its members may differ in the shapes of their leaves. It reads pickles as a
  [[TensorDictStore]] does.
signature: (*, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', count, stack_dim=0, inner_batch_size, device=None, client=None, td_id=None, cache_metadata=True, **redis_kwargs)
imports: [tensordict.store.LazyStackedTensorDictStore]
bases: [TensorDictBase]
params:
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  count: {type: int, text: The number of members.}
  stack_dim: {type: int, text: The batch dimension along which they lie.}
  inner_batch_size: {type: "Sequence[int]", text: The batch size of each member.}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read."}
  client: {type: redis.asyncio.Redis | None, text: A client that says where the server is. The other address options are then ignored.}
  td_id: {type: str | None, text: The store's name on the server. By default it is a new UUID.}
  cache_metadata: {type: bool, text: "Whether shapes and dtypes may be remembered, to save round trips."}
  redis_kwargs: {type: Any, text: "Further options of the Redis client, such as `password`. Also `allow_pickle`: see [[redis-sharing::runs-no-code]]."}
see: [LazyStackedTensorDictStore.from_lazy_stack, LazyStackedTensorDict, redis-format]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import LazyStackedTensorDictStore
  td = tensordict.lazy_stack([dense({"obs": full([], n), "ids": arange(n), "next": {"obs": full([], n)}}, []) for n in (1, 2)])
clauses:
  empty:
    text: A new store has no entries, and `count` at `stack_dim` of its batch size. It is no `LazyStackedTensorDict`.
    check: |
      >>> store = LazyStackedTensorDictStore(count=2, stack_dim=1, inner_batch_size=[3, 4], **address)
      >>> batch(store), plain(store), isinstance(store, tensordict.LazyStackedTensorDict)
      ([3, 2, 4], {}, False)
  stack-dim:
    text: A leaf is read and written with the members along `stack_dim`.
    check: |
      >>> store = LazyStackedTensorDictStore(count=2, stack_dim=1, inner_batch_size=[3], **address).set("obs", count(3, 2))
      >>> store[1] = dense({"obs": -ones(2)}, [2])
      >>> plain(store), plain(store[:, 1])
      ({'obs': [[0.0, 1.0], [-1.0, -1.0], [4.0, 5.0]]}, {'obs': [1.0, -1.0, 5.0]})
  members:
    text: An int gives a view of a member, which reads and writes on the server. A key that is new gets zeros in the other members.
    check: |
      >>> store = td.to_store(**address)
      >>> store[1]["ids"] = tensor([7, 8])
      >>> store[1]["step"] = tensor(3)
      >>> store[0]["ids"], store[1]["ids"], store["step"]
      (tensor([0]), tensor([7, 8]), tensor([0, 3]))
  assigns-member:
    text: A member can be assigned whole, with the shapes that it has.
    check: |
      >>> store = td.to_store(**address)
      >>> store[1] = td[1] * 10
      >>> store[1]["ids"], store["next", "obs"]
      (tensor([ 0, 10]), tensor([ 1, 20]))
  locked-view:
    text: The view of a locked store is not locked itself, and writes the keys that exist.
    check: |
      >>> store = td.to_store(**address).lock_()
      >>> store[0]["obs"] = tensor(9)
      >>> store[0].is_locked, (store[0] + 1).is_locked, store["obs"]
      (False, False, tensor([9, 2]))
  nested:
    text: A write with the full key reaches the server. One through a nested tensordict need not.
    check: |
      >>> td.to_store(**address).set(("next", "obs"), tensor([5, 6]))["next"]["obs"]
      tensor([5, 6])
  nested-view:
    text: A write through a nested tensordict reaches the server too.
    profile: hardened
    check: |
      >>> store = td.to_store(**address)
      >>> _ = store["next"].zero_()
      >>> store["next", "obs"]
      tensor([0, 0])
  few-names:
    text: The number of names on the server does not grow with the number of members.
    check: |
      >>> _ = td.to_store(**address), tensordict.lazy_stack(list(td) * 9).to_store(db=1, **address)
      >>> client.dbsize() == redis.Redis(db=1, **address).dbsize()
      True
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> store = LazyStackedTensorDictStore(count=2, inner_batch_size=[], backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     store = LazyStackedTensorDictStore(count=2, inner_batch_size=[], unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
  client:
    text: With `client`, that client's server and database are used.
    check: |
      >>> import redis.asyncio
      >>> store = LazyStackedTensorDictStore(count=2, inner_batch_size=[], client=redis.asyncio.Redis(db=2, **address), db=1, **address)
      >>> [redis.Redis(db=db, **address).dbsize() > 0 for db in (1, 2)]
      [False, True]
  client-options:
    text: Further keywords reach the client.
    check: |
      >>> store = LazyStackedTensorDictStore(count=2, inner_batch_size=[], client_name="trainer", **address)
      >>> "trainer" in [connection["name"] for connection in client.client_list()]
      True
  ids:
    text: Each store gets a new `td_id`, which its repr shows and its attribute `_td_id` holds.
    check: |
      >>> first, second = LazyStackedTensorDictStore(count=2, inner_batch_size=[], **address), LazyStackedTensorDictStore(count=2, inner_batch_size=[], **address)
      >>> first._td_id != second._td_id, first._td_id in repr(first)
      (True, True)
  no-cache:
    text: "`cache_metadata` does not change what is read."
    check: |
      >>> [LazyStackedTensorDictStore(count=2, inner_batch_size=[], cache_metadata=on, **address).set("obs", count(2))[1]["obs"] for on in (True, False)]
      [tensor(1.), tensor(1.)]
  device:
    text: Tensors are moved to `device` when they are read.
    check: |
      >>> store = LazyStackedTensorDictStore(count=2, inner_batch_size=[], device="meta", **address)
      >>> store.device, LazyStackedTensorDictStore(count=2, inner_batch_size=[], **address).device
      (device(type='meta'), None)
raises:
  ragged:
    type: RuntimeError
    when: A leaf whose shape differs among the members is read whole.
    call: td.to_store(**address)["ids"]
    control: td.to_store(**address)["obs"]
    mentions: ids
  locked:
    type: RuntimeError
    when: A new key is written through the view of a locked store.
    call: td.to_store(**address).lock_()[0].set("step", tensor(1))
    control: td.to_store(**address)[0].set("step", tensor(1))
    mentions: locked
  member-key:
    type: RuntimeError
    when: A key is removed from one member.
    call: td.to_store(**address)[0].del_("obs")
    control: td.to_store(**address).del_("obs")
examples:
  slots:
    text: A slot for each of three workers.
    code: |
      >>> import torch
      >>> from tensordict import LazyStackedTensorDictStore
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> slots = LazyStackedTensorDictStore(count=3, inner_batch_size=[], **address)
      >>> slots[2]["frames"] = torch.tensor(128)
      >>> slots["frames"]
      tensor([  0,   0, 128])
