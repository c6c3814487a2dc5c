name: redis-sharing
type: chapter
title: Sharing a Redis store
summary: What holds when several programs use one store, or an upload fails.
description: >-
  The rules hold for a [[TensorDictStore]] and a [[LazyStackedTensorDictStore]] alike. Of two writes to
  the same cell the later one stays, so `store["n"] += 1` in two processes can count once.
see: [TensorDictStore, LazyStackedTensorDictStore, redis-format]
profile: hardened
needs: [cpu, redis]
uses: [redis-client, redis-both]
clauses:
  cells:
    text: Processes that write different cells of one row lose no write.
    ranks: 2
    uses: [redis-ranks]
    check: |
      >>> for store in shared(dense({"seen": zeros(2, 60)}, [2])):
      ...     for cell in range(rank, 60, 2):
      ...         _ = store.set_at_("seen", 1.0, (0, cell))
      ...     torch.distributed.barrier()
      ...     store["seen"].sum(1)
      tensor([60.,  0.])
      tensor([60.,  0.])
  text-rows:
    text: Processes that write different rows of non-tensor data lose no write.
    ranks: 2
    uses: [redis-ranks]
    check: |
      >>> for store in shared(dense({"task": "none"}, [60])):
      ...     for row in range(rank, 60, 2):
      ...         store[row] = dense({"task": "x" * row}, [])
      ...     torch.distributed.barrier()
      ...     store["task"] == ["x" * row for row in range(60)]
      True
      True
  new-keys:
    text: Processes that add keys lose none, also below a new key, and also if each brings its row of the same new key.
    ranks: 2
    uses: [redis-ranks]
    check: |
      >>> for store in shared(dense({}, [2])):
      ...     for n in range(15):
      ...         torch.distributed.barrier()
      ...         store[rank] = dense({f"row{n}": 1}, [])
      ...         store[f"group{n}", f"rank{rank}"] = tensor([1, 1])
      ...     torch.distributed.barrier()
      ...     sum(leaf.sum() for leaf in store.values(True, True))
      tensor(90)
      tensor(90)
  whole-rows:
    text: Beside a writer, a row is read as one write left it, with its nested and non-tensor entries.
    ranks: 2
    uses: [redis-ranks]
    check: |
      >>> row = lambda n: dense({"obs": n, "next": {"obs": n}, "task": "x" * n}, [])
      >>> mixed = 0
      >>> for store in shared(torch.stack([row(0), row(1)])):
      ...     for n in range(60):
      ...         if rank:
      ...             store[0] = row(n)
      ...         else:
      ...             td = store[0].to_tensordict()
      ...             mixed += not (td["obs"] == td["next", "obs"] == len(td["task"]))
      >>> mixed
      0
  row-cost:
    text: Reading or writing a row of text does not transfer the other rows.
    check: |
      >>> moved = lambda: sum(client.info("stats")[f"total_net_{way}_bytes"] for way in ("input", "output"))
      >>> for store in both(dense({"task": tensordict.NonTensorStack(*(f"{n:1000}" for n in range(200)))}, [200])):
      ...     before = moved()
      ...     store[7] = dense({"task": "x" * 2000}, [])
      ...     len(store[7]["task"]), store[8]["task"].strip(), moved() - before < 50_000
      (2000, '8', True)
      (2000, '8', True)
  key-cost:
    text: Adding a key does not list the others.
    profile: standard
    check: |
      >>> sent = lambda: client.info("stats")["total_net_output_bytes"]
      >>> for store in both(dense({f"{n:_>200}": ones(2) for n in range(100)}, [2])):
      ...     store["first"] = ones(2)
      ...     before = sent()
      ...     store["second"] = ones(2)
      ...     sent() - before < 10_000
      True
      True
  joins:
    text: The constructor keeps the batch size, names, device and entries of a `td_id` that exists.
    check: |
      >>> _ = dense({"obs": ones(2)}, [2], names=["env"], device="cpu").to_store(td_id="run", **address)
      >>> for store in (tensordict.TensorDictStore(td_id="run", **address), tensordict.TensorDictStore.from_store(td_id="run", **address)):
      ...     batch(store), store.names, store.device, plain(store)
      ([2], ['env'], device(type='cpu'), {'obs': [1.0, 1.0]})
      ([2], ['env'], device(type='cpu'), {'obs': [1.0, 1.0]})
  uploads-over:
    text: An upload to a `td_id` that exists takes the place of all that was there.
    check: |
      >>> for old, new in zip(sources(dense({"old": ones(2)}, [2])), sources(dense({"new": ones(3)}, [3]))):
      ...     _ = old.to_store(td_id="run", **address)
      ...     shapes(new.to_store(td_id="run", **address)), client.keys("*old*")
      ({'new': [3]}, [])
      ({'new': [3]}, [])
  failed-upload:
    text: An upload that fails leaves no names on the server, and the older data whole.
    check: |
      >>> with redis_server("--proto-max-bulk-len", "1mb") as other:
      ...     for old, new in zip(sources(dense({"a": ones(2)}, [2])), sources(dense({"a": rand(3, 50_000), "b": rand(3, 100_000)}, [3]))):
      ...         store, names = old.to_store(td_id="run", **other), set(redis.Redis(**other).keys())
      ...         try:
      ...             new.to_store(td_id="run", **other)
      ...         except redis.ResponseError:
      ...             set(redis.Redis(**other).keys()) == names, plain(type(store).from_store(td_id="run", **other))
      (True, {'a': [1.0, 1.0]})
      (True, {'a': [1.0, 1.0]})
  failed-write:
    text: A write of several entries that the server refuses changes none of them.
    check: |
      >>> with redis_server("--proto-max-bulk-len", "1mb") as other:
      ...     for old in sources(dense({"a": ones(2)}, [2])):
      ...         store = old.to_store(**other)
      ...         for write in (store.update, lambda new: store.__setitem__(slice(0, 2), new)):
      ...             try:
      ...                 write(dense({"a": zeros(2), "b": ones(2, 3), "c": rand(2, 200_000)}, [2]))
      ...             except redis.ResponseError:
      ...                 plain(store)
      {'a': [1.0, 1.0]}
      {'a': [1.0, 1.0]}
      {'a': [1.0, 1.0]}
      {'a': [1.0, 1.0]}
  allow-pickle:
    text: With `allow_pickle=True` any pickle is read.
    check: |
      >>> import argparse
      >>> [store[1]["options"] for store in both(dense({"options": argparse.Namespace(seed=7)}, [2]), allow_pickle=True)]
      [Namespace(seed=7), Namespace(seed=7)]
  replaces-pickle:
    text: An entry whose pickle is refused can be replaced or removed.
    check: |
      >>> import argparse
      >>> for store in both(dense({key: argparse.Namespace() for key in "abc"}, [2])):
      ...     plain(store.set("a", "plain").update({"b": ones(2)}).del_("c"))
      {'a': 'plain', 'b': [1.0, 1.0]}
      {'a': 'plain', 'b': [1.0, 1.0]}
  regrouped:
    text: A reader follows when another store gives a nested tensordict another batch size.
    check: |
      >>> for reader in both(dense({"next": dense({"obs": ones(2, 3)}, [2, 3])}, [2])):
      ...     before = batch(reader["next"])
      ...     type(reader).from_store(td_id=reader._td_id, **address)["next"] = dense({"obs": ones(2)}, [2])
      ...     before, batch(reader["next"]), batch(reader[0]["next"])
      ([2, 3], [2], [])
      ([2, 3], [2], [])
raises:
  runs-no-code:
    type: RuntimeError
    when: >-
      By default, a pickle holds anything but plain values of the standard library. What it names is not
      called, and the other entries can be read.
    given: |
      import os
      class Marker:
          def __reduce__(self):
              return os.mkdir, ("ran",)
      store = dense({"hook": Marker(), "step": 7, "seen": {1}}, []).to_store(**address)
    call: store["hook"]
    control: store["seen"]
    mentions: [hook, allow_pickle=True]
    after: |
      >>> sorted(store.keys()), store["step"], Path("ran").exists()
      (['hook', 'seen', 'step'], tensor(7), False)
  imports-nothing:
    type: ImportError
    when: By default, the server names a tensorclass whose module has not been imported.
    given: |
      import sys
      _ = dense({"obs": ones(2)}, [2]).to_store(td_id="run", **address)
      def connect(name):
          client.set("tensordict:{run}:__tensorclass__", name)
          return tensordict.TensorDictStore.from_store(td_id="run", **address)
      @tensordict.tensorclass
      class Step:
          obs: torch.Tensor
    call: connect("this.Step")
    control: connect("__main__.Step")
    mentions: [this.Step, allow_pickle=True]
    after: |
      >>> "this" in sys.modules
      False
  other-size:
    type: ValueError
    when: The constructor is given another batch size than a store with entries has.
    given: |
      _ = dense({"obs": ones(2)}, [2]).to_store(td_id="run", **address)
    call: tensordict.TensorDictStore(batch_size=[3], td_id="run", **address)
    control: tensordict.TensorDictStore(batch_size=[2], td_id="run", **address)
    mentions: run
    after: |
      >>> batch(tensordict.TensorDictStore.from_store(td_id="run", **address))
      [2]
  other-count:
    type: ValueError
    when: The constructor is given another number of members than a stored stack with entries has.
    given: |
      _ = sources(dense({"obs": ones(2)}, [2]))[1].to_store(td_id="run", **address)
    call: tensordict.LazyStackedTensorDictStore(count=3, inner_batch_size=[], td_id="run", **address)
    control: tensordict.LazyStackedTensorDictStore(count=2, inner_batch_size=[], td_id="run", **address)
    mentions: run
  replaced:
    type: RuntimeError
    when: Rows are read after another program has uploaded data with another batch size.
    given: |
      store = dense({"obs": ones(2)}, [2]).to_store(td_id="run", **address)
      upload = lambda size: dense({"obs": ones(size)}, [size]).to_store(td_id="run", **address).close()
    call: upload(3) or store[1:]
    control: upload(2) or store[1:]
    mentions: [obs, from_store]
---
fixture: redis-both
text: "`sources(td)` gives `td` and a lazy stack of its rows, and `both(td, **options)` a store of each."
code: |
  def sources(td):
      return [td, tensordict.lazy_stack([row.clone() for row in td.unbind(0)])]

  def both(td, **options):
      return [source.to_store(**options, **address) for source in sources(td)]
---
fixture: redis-ranks
text: "`shared(td)` gives every rank the same two stores, which hold `td` and a lazy stack of its rows."
code: |
  def shared(td):
      where = [address]
      torch.distributed.broadcast_object_list(where)
      classes = tensordict.TensorDictStore, tensordict.LazyStackedTensorDictStore
      for cls, source in zip(classes, sources(td)):
          if rank == 0:
              source.to_store(td_id=cls.__name__, **where[0])
          torch.distributed.barrier()
          yield cls.from_store(td_id=cls.__name__, **where[0])
          torch.distributed.barrier()
