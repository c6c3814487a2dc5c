name: TensorDictStore
type: class
summary: A tensordict that reads and writes its entries on a Redis server.
description: >-
  It shares data between processes and machines, through Redis or any server that speaks its protocol.
  Each call waits for the server. Non-tensor data may be a pickle, which can run any code.
  The reference reads only plain values unless you pass `allow_pickle=True`: see
  [[redis-sharing]]. Some methods of a tensordict in memory may be missing.
  To use one, call [[TensorDictBase.to_tensordict]] first.
signature: (*, backend='redis', host='localhost', port=6379, db=0, unix_socket_path=None, prefix='tensordict', batch_size=None, device=None, client=None, td_id=None, cache_metadata=True, **redis_kwargs)
imports: [tensordict.store.TensorDictStore]
bases: [TensorDictBase]
params:
  backend: {type: str, text: "A label for the kind of server, such as `redis` or `dragonfly`. It does not change how to connect."}
  host: {type: str, text: The server's host.}
  port: {type: int, text: The server's port.}
  db: {type: int, text: The number of the database.}
  unix_socket_path: {type: str | None, text: "A socket to use in place of `host` and `port`."}
  prefix: {type: str, text: What the store's names on the server start with.}
  batch_size: {type: "Sequence[int] | None", text: "The batch size. By default it is empty. For a `td_id` that exists, see [[redis-sharing::joins]]."}
  device: {type: torch.device | str | int | None, text: "Where tensors go when they are read."}
  client: {type: redis.asyncio.Redis | None, text: A client that says where the server is. The other address options are then ignored.}
  td_id: {type: str | None, text: The store's name on the server. By default it is a new UUID.}
  cache_metadata: {type: bool, text: "Whether shapes and dtypes may be remembered, to save round trips."}
  redis_kwargs: {type: Any, text: "Further options of the Redis client, such as `password`. Also `allow_pickle`: see [[redis-sharing::runs-no-code]]."}
see: [TensorDictStore.from_store, TensorDictBase.to_store, LazyStackedTensorDictStore, redis-sharing, redis-format]
needs: [cpu, redis]
uses: [redis-client, redis-socket]
given: |
  from tensordict import TensorDictStore
  new = lambda **options: TensorDictStore(batch_size=[2], **options)
clauses:
  empty:
    text: A new store has the given batch size and no entries.
    check: |
      >>> plain(new(**address)), batch(new(**address)), batch(TensorDictStore(**address))
      ({}, [2], [])
  shared:
    text: Stores with one `td_id` see each other's entries and rows.
    check: |
      >>> writer, reader = new(td_id="run", **address), new(td_id="run", **address)
      >>> writer["next", "obs"] = zeros(2)
      >>> writer[1] = dense({"next": {"obs": 5.0}, "step": 7}, [])
      >>> plain(reader)
      {'next': {'obs': [0.0, 5.0]}, 'step': [0, 7]}
  reads-anew:
    text: A tensor or a row that was read is a copy.
    check: |
      >>> store = new(**address).set("obs", ones(2))
      >>> _ = store["obs"].zero_(), store[0].zero_()
      >>> store["obs"], type(store[0]).__name__
      (tensor([1., 1.]), 'TensorDict')
  outlives:
    text: The data stays on the server when the object is gone.
    check: |
      >>> new(td_id="run", **address)["obs"] = ones(2)
      >>> TensorDictStore.from_store(td_id="run", **address)["obs"]
      tensor([1., 1.])
  objects:
    text: Non-tensor data is stored too, by pickle if JSON cannot hold it.
    check: |
      >>> from fractions import Fraction
      >>> store = new(**address).update({"task": "reach", "ratio": Fraction(1, 3)})
      >>> store["task"], store["ratio"]
      ('reach', Fraction(1, 3))
  repr:
    text: The repr shows the keys and the batch size, and no values.
    check: |
      >>> new(td_id="run", **address).set("obs", ones(2))
      TensorDictStore(
          keys=['obs'],
          batch_size=torch.Size([2]),
          device=None,
          backend='redis',
          td_id='run')
  from-dict:
    text: "`TensorDictStore.from_dict` stores a dict. It takes the address, and the options of [[TensorDictBase.from_dict]]."
    check: |
      >>> data = {"obs": ones(2, 3)}
      >>> [batch(TensorDictStore.from_dict(data, **options, **address)) for options in ({}, {"auto_batch_size": True}, {"batch_dims": 1})]
      [[], [2, 3], [2]]
      >>> store = TensorDictStore.from_dict(data, batch_size=[2], names=["env"], **address)
      >>> store.names, shapes(store)
      (['env'], {'obs': [2, 3]})
  from-schema:
    text: "`TensorDictStore.from_schema` has the server allocate zeros, which are not sent."
    check: |
      >>> received = lambda: client.info("stats")["total_net_input_bytes"]
      >>> before = received()
      >>> store = TensorDictStore.from_schema({("next", "pixels"): ([500], torch.uint8)}, batch_size=[1000], **address)
      >>> received() - before < 50_000, shapes(store), store[999]["next", "pixels"].sum()
      (True, {'next': {'pixels': [1000, 500]}}, tensor(0))
  rows-only:
    text: Reading rows, or listing keys, does not download whole tensors.
    check: |
      >>> store = TensorDictStore(batch_size=[1000], **address).set("obs", count(1000, 100))
      >>> sent = lambda: client.info("stats")["total_net_output_bytes"]
      >>> before = sent()
      >>> list(store.keys()), store[tensor([7, 5])]["obs"][:, 0], sent() - before < 50_000
      (['obs'], tensor([700., 500.]), True)
  connects:
    text: It uses the server, database and prefix that are given, and shows `backend` in its repr.
    check: |
      >>> host, port = address["host"], address["port"]
      >>> store = TensorDictStore(backend="dragonfly", host=host, port=port, db=3, prefix="lab", td_id="run")
      >>> "dragonfly" in repr(store), {name[:10] for name in redis.Redis(db=3, **address).keys()}, client.keys()
      (True, {b'lab:{run}:'}, [])
  socket:
    text: With `unix_socket_path` it connects through that socket alone.
    check: |
      >>> with socket_server() as path:
      ...     store = TensorDictStore(unix_socket_path=path, td_id="run", **address)
      ...     redis.Redis(unix_socket_path=path).dbsize() > 0, client.keys()
      (True, [])
  client:
    text: With `client`, that client's server and database are used.
    check: |
      >>> import redis.asyncio
      >>> store = TensorDictStore(batch_size=[2], client=redis.asyncio.Redis(db=2, **address), db=1, **address)
      >>> [redis.Redis(db=db, **address).dbsize() > 0 for db in (1, 2)]
      [False, True]
  client-options:
    text: Further keywords reach the client.
    check: |
      >>> store = TensorDictStore(batch_size=[2], client_name="trainer", **address)
      >>> "trainer" in [connection["name"] for connection in client.client_list()]
      True
  ids:
    text: Each store gets a new `td_id`, which its repr shows and its attribute `_td_id` holds.
    check: |
      >>> first, second = TensorDictStore(batch_size=[2], **address), TensorDictStore(batch_size=[2], **address)
      >>> first._td_id != second._td_id, first._td_id in repr(first)
      (True, True)
  no-cache:
    text: "`cache_metadata` does not change what is read."
    check: |
      >>> [TensorDictStore(batch_size=[2], cache_metadata=on, **address).set("obs", count(2))[1]["obs"] for on in (True, False)]
      [tensor(1.), tensor(1.)]
  device:
    text: Tensors are moved to `device` when they are read.
    check: |
      >>> store = TensorDictStore(batch_size=[2], device="meta", **address)
      >>> store.device, TensorDictStore(batch_size=[2], **address).device
      (device(type='meta'), None)
  whole:
    text: Any key, dtype and Python value comes back as it was, as do nested batch sizes, names and empty tensordicts.
    profile: hardened
    check: |
      >>> td = dense({"a.b": ones(2).bfloat16(), "a": {"b": ones(2), "": {}}, "__keys__": dense({}, [2, 3])}, [2], names=["env"])
      >>> td["pair"] = tensordict.NonTensorData({1: (2, 3)}, batch_size=[2])
      >>> back = TensorDictStore.from_store(td_id=td.to_store(**address)._td_id, **address)
      >>> assert_same(back, td)
      >>> back.names
      ['env']
  reshaped-elsewhere:
    text: A reader follows when another store gives an entry a new shape.
    profile: hardened
    check: |
      >>> writer, reader = new(td_id="run", **address).set("obs", zeros(2)), new(td_id="run", **address)
      >>> _ = reader[1], writer.set("obs", count(2, 2))
      >>> reader[1]["obs"]
      tensor([2., 3.])
raises:
  no-library:
    type: ModuleNotFoundError
    when: The package `redis` is not installed.
    untestable: A backend may look for the package once, when it is imported.
  lost:
    type: redis.exceptions.ConnectionError
    when: The server is gone. The message names its address.
    given: |
      def read(after_end):
          with redis_server() as other:
              store = dense({"obs": ones(2)}, [2]).to_store(**other)
              if not after_end:
                  return store["obs"]
          return store["obs"]
    call: read(after_end=True)
    control: read(after_end=False)
    mentions: 127.0.0.1
  too-large:
    type: redis.exceptions.ResponseError
    when: A tensor is larger than the server's `proto-max-bulk-len`, which is 512 MB by default.
    given: |
      def allocate(size):
          with redis_server("--proto-max-bulk-len", "1mb") as other:
              tensordict.TensorDictStore.from_schema({"pixels": ([size], torch.uint8)}, **other)
    call: allocate(2_000_000)
    control: allocate(1_000_000)
  too-large-sent:
    type: redis.exceptions.ResponseError
    when: Such a tensor is sent, and not allocated. The message names the server's setting.
    profile: hardened
    given: |
      def send(size):
          with redis_server("--proto-max-bulk-len", "1mb") as other:
              tensordict.TensorDictStore(**other)["pixels"] = ones(size, dtype=torch.uint8)
    call: send(20_000_000)
    control: send(1_000_000)
    mentions: proto-max-bulk-len
  full:
    type: redis.exceptions.ResponseError
    when: The server is out of memory. The entry keeps its old value.
    profile: hardened
    given: |
      store = dense({"obs": ones(2)}, [2]).to_store(**address)
      def write(limit):
          client.config_set("maxmemory", limit)
          try:
              store["obs"] = zeros(2, 3)
          finally:
              client.config_set("maxmemory", 0)
    call: write(1)
    control: write(0)
    mentions: maxmemory
    after: |
      >>> store["obs"]
      tensor([1., 1.])
examples:
  shared-buffer:
    text: A collector fills rows, and a learner samples them. The two could be on different machines.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, TensorDictStore
      >>> from tensordict_conformance.checks.redis_servers import redis_address
      >>> address = redis_address()  # The host and port of a throwaway server.
      >>> collector = TensorDictStore(batch_size=[4], td_id="replay", **address)
      >>> collector[:2] = TensorDict(reward=[0.5, 1.5], batch_size=[2])
      >>> learner = TensorDictStore.from_store(td_id="replay", **address)
      >>> learner[torch.tensor([1, 0])]["reward"]
      tensor([1.5000, 0.5000])
---
name: store.STORE_BACKENDS
type: value
summary: The type of the `backend` argument of the stores.
see: [TensorDictStore]
clauses:
  labels:
    text: It is a `Literal` of the known labels.
    check: |
      >>> from tensordict.store import STORE_BACKENDS
      >>> STORE_BACKENDS
      typing.Literal['redis', 'dragonfly']
---
fixture: redis-socket
text: "`socket_server()` is a `with` block that gives the path of a further server's Unix socket."
code: |
  import contextlib, tempfile

  @contextlib.contextmanager
  def socket_server():
      with tempfile.TemporaryDirectory() as folder, redis_server("--unixsocket", f"{folder}/s"):
          yield f"{folder}/s"
