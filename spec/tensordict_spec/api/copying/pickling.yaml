name: pickling
type: chapter
title: Pickling
summary: What survives `pickle` and `torch.save`.
description: >-
  Loading a pickle runs code that it names, so load only those that you trust. A pickle names the
  classes of the backend that wrote it. [[TensorDictBase.state_dict]] gives a checkpoint that does not.
see: [TensorDictBase.state_dict]
given: |
  import pickle
  round_trip = lambda value: pickle.loads(pickle.dumps(value))
  agents = dense({"pos": count(2, 3)}, [2, 3])
  td = make({"step": arange(2), "agents": agents}, [2], names=["env"], device="cpu")
clauses:
  whole:
    text: The class, entries, batch sizes, names and device come back.
    check: |
      >>> back = round_trip(td)
      >>> assert_same(back, td)
      >>> type(back) is type(td), back.names, back.device
      (True, ['env'], device(type='cpu'))
  independent:
    text: An in-memory tensordict comes back with leaves of its own.
    kinds: [dense, lazy, tensorclass, typed, params]
    needs: [cpu]
    check: |
      >>> _ = round_trip(td).set_("step", tensor([7, 7]))
      >>> plain(td)["step"]
      [0, 1]
  lock:
    text: A locked tensordict comes back locked, and can be unlocked apart from the original.
    check: |
      >>> back = round_trip(td.lock_())
      >>> back.is_locked, back.get("agents").is_locked
      (True, True)
      >>> back.unlock_().get("agents").is_locked, td.is_locked
      (False, True)
  ties:
    text: A tensor or a tensordict that stands under two keys comes back as one.
    given: |
      import pickle
      weight, head = ones(2), dense({"bias": zeros(2)}, [])
      td = dense({"encoder": weight, "decoder": weight, "actor": head, "critic": head}, [])
    check: |
      >>> back = pickle.loads(pickle.dumps(td))
      >>> back["encoder"] is back["decoder"], back["actor"] is back["critic"]
      (True, True)
  non-tensor:
    text: Non-tensor data comes back, whether it is one object or one for each row.
    check: |
      >>> back = round_trip(dense({"task": "reach", "id": tensordict.NonTensorStack("a", "b")}, [2]))
      >>> back["task"], back[1]["id"]
      ('reach', 'b')
  after-block-call:
    text: The result of a call that can open a `with` block is pickled like any other.
    needs: [moves-dims, cpu]
    check: |
      >>> shapes(round_trip(td.unsqueeze(0)))
      {'agents': {'pos': [1, 2, 3]}, 'step': [1, 2]}
  torch-save:
    text: "`torch.save` writes a tensordict that `torch.load` reads with `weights_only=False`."
    check: |
      >>> torch.save(td, "batch.pt")
      >>> assert_same(torch.load("batch.pt", weights_only=False), td)
  map-location:
    text: After `torch.load` with a `map_location`, `device` tells where the leaves now are, at every level.
    profile: hardened
    kinds: [dense, lazy, tensorclass, params]
    needs: [cpu]
    given: |
      torch.save(make({"obs": zeros(2), "arm": {"angle": ones(2)}}, [2], device="cpu"), "batch.pt")
    check: |
      >>> loaded = torch.load("batch.pt", map_location="meta", weights_only=False)
      >>> loaded.device.type, loaded.get("arm").device.type, loaded.get("obs").device.type
      ('meta', 'meta', 'meta')
raises:
  still-held:
    type: RuntimeError
    when: A nested tensordict is unlocked while the loaded parent is locked, as before pickling.
    kinds: [dense]
    needs: [cpu]
    call: (back := round_trip(td.lock_())).get("agents").unlock_()
    control: (back := round_trip(td.lock_())).unlock_().get("agents").unlock_()
samples:
  round-trip: {call: pickled(td), effect: reads, needs: [eager]}
  torch-save: {call: torch_saved(td), effect: reads, needs: [eager]}
  of-row: {call: "pickled(td[row])", effect: reads, needs: [eager]}
examples:
  bytes:
    text: To bytes and back.
    code: |
      >>> import pickle
      >>> from tensordict import TensorDict
      >>> pickle.loads(pickle.dumps(TensorDict(reward=[1.0, 0.0], task="reach", batch_size=[2])))
      TensorDict(batch_size=[2], fields={reward: f32[], task: str})
