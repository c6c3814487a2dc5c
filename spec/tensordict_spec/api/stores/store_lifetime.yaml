family: store-lifetime
defaults: {nested: "no"}
members:
  - {cls: TensorDictStore, stack: stack, nested: "yes"}
  - {cls: LazyStackedTensorDictStore, stack: lazy_stack}
entries:
  - name: $cls.clear_redis
    summary: Delete from the server all that belongs to this store.
    signature: ()
    returns: {type: None, text: Nothing.}
    see: [$cls.close]
    needs: [cpu, redis]
    uses: [redis-client]
    given: &store |
      td = tensordict.$stack([dense({"obs": n, "next": {"obs": n}}, []) for n in (1, 2)])
      store = td.to_store(td_id="run", **address)
    clauses:
      deletes:
        text: Its entries and its metadata go, and those of other stores stay.
        check: |
          >>> other = td.to_store(td_id="run-2", **address)
          >>> store.clear_redis()
          >>> client.keys("*{run}*"), plain(store), other["obs"]
          ([], {}, tensor([1, 2]))
      stays-open:
        text: New entries can be written afterwards.
        check: |
          >>> store.clear_redis()
          >>> plain(store.set("step", tensor([3, 4])))
          {'step': [3, 4]}
      nested:
        if: $nested
        text: On a nested tensordict it deletes only the entries below that.
        check: |
          >>> store["next"].clear_redis()
          >>> plain(store)
          {'obs': [1, 2]}
      reconnects:
        text: Once it has new entries, others can connect to it again.
        profile: hardened
        check: |
          >>> store.clear_redis()
          >>> store["step"] = tensor([3, 4])
          >>> batch(tensordict.$cls.from_store(td_id="run", **address))
          [2]
    examples:
      tidy:
        text: Free the server's memory at the end of a run.
        code: |
          >>> from tensordict import TensorDict, $stack
          >>> from tensordict_conformance.checks.redis_servers import redis_address
          >>> store = $stack([TensorDict(step=1), TensorDict(step=2)]).to_store(**redis_address())
          >>> store.clear_redis()
          >>> list(store.keys())
          []
  - name: $cls.close
    summary: Close the connection, and leave the data on the server.
    signature: ()
    returns: {type: None, text: Nothing.}
    see: [$cls.clear_redis, $cls.from_store]
    needs: [cpu, redis]
    uses: [redis-client]
    given: *store
    clauses:
      keeps-data:
        text: The data stays on the server. A second call does nothing.
        check: |
          >>> store.close(), store.close()
          (None, None)
          >>> tensordict.$cls.from_store(td_id="run", **address)["obs"]
          tensor([1, 2])
    raises:
      read:
        type: RuntimeError
        when: The store is read afterwards.
        call: store.close() or store["obs"]
        control: store["obs"]
      write:
        type: RuntimeError
        when: The store is written afterwards.
        call: store.close() or store.set("obs", ones(2))
        control: store.set("obs", ones(2))
    examples:
      closing:
        text: Close the connection at the end of a block.
        code: |
          >>> from contextlib import closing
          >>> from tensordict import TensorDict, $stack
          >>> from tensordict_conformance.checks.redis_servers import redis_address
          >>> steps = $stack([TensorDict(step=1), TensorDict(step=2)])
          >>> with closing(steps.to_store(**redis_address())) as store:
          ...     store["step"]
          tensor([1, 2])
  - name: $cls.to_local
    summary: Return a copy of the data in this process.
    deprecated: {version: 0.15.0, text: "Use [[TensorDictBase.to_tensordict]]."}
    signature: ()
    returns: {type: TensorDict, text: The copy.}
    needs: [cpu, redis]
    uses: [redis-client]
    given: *store
    clauses:
      copies:
        text: The copy is a `TensorDict`, and does not need the server.
        check: |
          >>> local = store.to_local()
          >>> store.clear_redis()
          >>> type(local).__name__, batch(local), plain(local)
          ('TensorDict', [2], {'next': {'obs': [1, 2]}, 'obs': [1, 2]})
      layout:
        text: The copy has the store's names and device.
        kinds: [dense]
        uses: [aftermath]
        check: |
          >>> stored = tensordict.$stack([marked(), marked()]).to_store(td_id="marked", device="cpu", **address)
          >>> local = stored.to_local()
          >>> local.names == stored.names, local.device
          (True, device(type='cpu'))
    warns:
      deprecated:
        type: DeprecationWarning
        when: It is called.
        call: store.to_local()
        control: store.to_tensordict()
    unsampled: It needs a Redis server.
    examples:
      download:
        text: Download a whole store.
        code: |
          >>> from tensordict import TensorDict, $stack
          >>> from tensordict_conformance.checks.redis_servers import redis_address
          >>> $stack([TensorDict(step=1), TensorDict(step=2)]).to_store(**redis_address()).to_local()
          TensorDict(batch_size=[2], fields={step: i64[]})
