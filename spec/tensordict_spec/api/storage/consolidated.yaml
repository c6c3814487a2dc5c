name: TensorDictBase.consolidate
summary: Return a locked tensordict whose leaves are views of one block of bytes.
description: >-
  One block pickles, changes device and crosses a network in one copy. [[consolidated-format]] gives
  its layout. A consolidated tensordict saves with `torch.save`. An index or a selection of it holds
  views of one storage with several dtypes, which `torch.save` refuses, so clone it first.
usage: >-
  Use it before you move a tensordict with many small tensors to a device or to another process, where the cost of
  each separate copy adds up. Consolidating is itself a copy, so it pays most when you refill the result in place
  and send it again. [[TensorDictBase.contiguous]] is different: it tidies each tensor, and leaves them apart.
signature: (filename=None, *, num_threads=0, device=None, non_blocking=False, inplace=False, return_early=False, use_buffer=False, share_memory=False, pin_memory=False, metadata=False)
params:
  filename: {type: str | Path | None, text: A file to hold the block and the metadata.}
  num_threads: {type: int, text: How many threads copy the leaves.}
  device: {type: torch.device | str | int | None, text: "Where the block goes. By default, the tensordict's device, or else the CPU."}
  non_blocking: {type: bool, text: Whether a copy between devices may still run when the call returns.}
  inplace: {type: bool, text: Whether this tensordict takes the views.}
  return_early: {type: bool, text: "With several threads, whether to return while they copy."}
  use_buffer: {type: bool, text: "With a file, whether the leaves are in shared memory and not in a map of it."}
  share_memory: {type: bool, text: Whether the block is in shared memory.}
  pin_memory: {type: bool, text: Whether the block is in page-locked memory.}
  metadata: {type: bool, text: Whether to work out the metadata now. It is a hint about speed.}
returns: {type: Self, text: "The consolidated tensordict, or with `return_early` a future of it."}
see: [TensorDictBase.is_consolidated, from_consolidated, TensorDictBase.send]
given: |
  data = {"obs": count(2, 3), "next": {"done": tensor([False, True]), "step": arange(2)}}
  td = dense(data, [2])
clauses:
  one-block:
    text: The result has the same entries. They are copies, and all are views of one storage.
    given: |
      td = make({"obs": count(2, 3), "next": {"step": arange(2)}}, [2], names=["env"])
    check: |
      >>> packed = td.consolidate()
      >>> assert_same(packed, td)
      >>> packed.is_consolidated(), packed.is_locked, packed.names, packed.device
      (True, True, ['env'], None)
      >>> row = packed[0]
      >>> shares(row.get("obs"), row.get(("next", "step"))), shares(row.get("obs"), td[0].get("obs"))
      (True, False)
      >>> td.is_consolidated(), td.is_locked
      (False, False)
  class:
    text: A lazy stack stays lazy, and a tensorclass or a typed tensordict keeps its class.
    kinds: [dense, lazy, tensorclass, typed]
    given: |
      td = make({"obs": count(2, 3)}, [2])
    check: |
      >>> type(td.consolidate()) is type(td)
      True
  any-strides:
    text: Transposed, expanded and empty leaves keep their values. Gradients are not tracked.
    check: |
      >>> odd = dense({"t": count(3, 2).T, "wide": ones(1).expand(2, 4), "none": ones(2, 0)}, [2])
      >>> assert_same(odd.consolidate(), odd)
      >>> dense({"w": ones(2, requires_grad=True)}, []).consolidate()["w"].requires_grad
      False
  jagged:
    text: A jagged tensor stays jagged.
    check: |
      >>> rows = torch.nested.nested_tensor([ones(1), zeros(2)], layout=torch.jagged)
      >>> dense({"rows": rows}, [2]).consolidate()["rows"].unbind()
      (tensor([1.]), tensor([0., 0.]))
  jagged-any-dim:
    text: It may be ragged in any dimension.
    profile: hardened
    needs: [cpu]
    check: |
      >>> rows = torch.nested.nested_tensor([count(1, 3), count(2, 3)], layout=torch.jagged).transpose(1, 2)
      >>> packed = dense({"rows": rows}, [2]).consolidate("td.bin")
      >>> [td["rows"].unbind()[1].tolist() for td in (packed, tensordict.from_consolidated("td.bin"))]
      [[[0.0, 3.0], [1.0, 4.0], [2.0, 5.0]], [[0.0, 3.0], [1.0, 4.0], [2.0, 5.0]]]
  unbatched:
    text: An [[UnbatchedTensor]] either stays one, as [[TensorDictBase.consolidate::unbatched-kept]] asks, or is refused with `NotImplementedError`.
    check: |
      >>> try:
      ...     print(td.set("scale", tensordict.UnbatchedTensor(ones(5))).consolidate()[0]["scale"].tolist() == [1.0] * 5)
      ... except NotImplementedError:
      ...     print(True)
      True
  unbatched-kept:
    text: It stays one in the block, in a pickle and in a file.
    profile: hardened
    needs: [cpu]
    check: |
      >>> import pickle
      >>> packed = td.set("scale", tensordict.UnbatchedTensor(count(3))).consolidate("td.bin")
      >>> for each in (packed, pickle.loads(pickle.dumps(packed)), tensordict.from_consolidated("td.bin")):
      ...     print(each[0]["scale"].tolist(), batch(each["scale"]), shares(each["scale"], each["obs"]))
      [0.0, 1.0, 2.0] [2] True
      [0.0, 1.0, 2.0] [2] True
      [0.0, 1.0, 2.0] [2] True
  inplace-parameters:
    text: With `inplace=True`, the parameters of a nested [[TensorDictParams]] stay parameters.
    profile: hardened
    check: |
      >>> params = tensordict.TensorDictParams(TensorDict(layer={"bias": ones(2)}))
      >>> _ = TensorDict(params=params).consolidate(inplace=True)
      >>> [weight.tolist() for weight in params.parameters()]
      [[1.0, 1.0]]
  non-tensor:
    text: Non-tensor data is kept.
    check: |
      >>> TensorDict(obs=ones(2), task="reach", batch_size=[2]).consolidate()["task"]
      'reach'
  again:
    text: A tensordict that is consolidated already, where the arguments ask for it, is its own result.
    check: |
      >>> packed = td.consolidate()
      >>> packed.consolidate() is packed, packed.consolidate(num_threads=2, inplace=True) is packed
      (True, True)
  other-file:
    text: >-
      If the tensordict is consolidated already and `filename` is not its own file, that file is either
      written, as [[TensorDictBase.consolidate::again-elsewhere]] asks, or left out after a `UserWarning`.
    check: |
      >>> import warnings
      >>> packed = td.consolidate("first.bin")
      >>> with warnings.catch_warnings(record=True, action="always") as caught:
      ...     _ = packed.consolidate("second.bin")
      >>> Path("second.bin").exists() != any(warning.category is UserWarning for warning in caught)
      True
  other-device:
    text: Likewise it either goes to another `device`, or stays after a `FutureWarning`.
    needs: [cpu]
    check: |
      >>> import warnings
      >>> with warnings.catch_warnings(record=True, action="always") as caught:
      ...     result = td.consolidate().consolidate(device="meta")
      >>> result["obs"].is_meta != any(warning.category is FutureWarning for warning in caught)
      True
  not-shared:
    text: And with `share_memory=True` it either goes to shared memory, or stays after a `FutureWarning`.
    needs: [cpu]
    check: |
      >>> import warnings
      >>> with warnings.catch_warnings(record=True, action="always") as caught:
      ...     result = td.consolidate().consolidate(share_memory=True)
      >>> result["obs"].is_shared() != any(warning.category is FutureWarning for warning in caught)
      True
  again-elsewhere:
    text: A consolidated tensordict takes `filename`, `device`, `share_memory` and `inplace` as any other does.
    profile: hardened
    needs: [cpu]
    check: |
      >>> packed = td.consolidate()
      >>> _ = packed.consolidate("first.bin").consolidate("second.bin").fill_("obs", 7)
      >>> [tensordict.from_consolidated(file)["obs"][0, 0].item() for file in ("first.bin", "second.bin")]
      [0.0, 7.0]
      >>> packed.consolidate(device="meta")["obs"].is_meta, packed.consolidate(share_memory=True)["obs"].is_shared()
      (True, True)
      >>> packed.consolidate("third.bin", inplace=True) is packed.fill_("obs", 5)
      True
      >>> tensordict.from_consolidated("third.bin")["obs"][0, 0].item()
      5.0
  smaller-buffer:
    text: With `use_buffer=True`, a smaller save replaces the file. A tensordict that maps the old file keeps its values.
    standard_from: "0.16"
    needs: [cpu]
    check: |
      >>> _ = TensorDict(obs=ones(200)).consolidate("td.bin")
      >>> earlier = tensordict.from_consolidated("td.bin")
      >>> _ = TensorDict(obs=zeros(2)).consolidate("td.bin", use_buffer=True)
      >>> earlier["obs"][:2], tensordict.from_consolidated("td.bin")["obs"]
      (tensor([1., 1.]), tensor([0., 0.]))
  again-loaded:
    text: A tensordict that was loaded from a file, and is consolidated to it, maps it from then on.
    profile: hardened
    needs: [cpu]
    check: |
      >>> _ = td.consolidate("td.bin")
      >>> _ = tensordict.from_consolidated("td.bin").consolidate("td.bin").fill_("obs", 7)
      >>> tensordict.from_consolidated("td.bin")["obs"][0, 0].item()
      7.0
  sent:
    text: Through `multiprocessing`, a tensordict that maps a file, or a view of one, arrives as a map of that file. The sender stays on it.
    profile: hardened
    needs: [cpu]
    check: |
      >>> here, there = torch.multiprocessing.Pipe()
      >>> packed = td.consolidate("td.bin")
      >>> here.send((packed[:1], packed))
      >>> row, whole = there.recv()
      >>> _ = row.fill_("obs", 7), whole["obs"][1, :1].fill_(8), packed["obs"][1, 1:].fill_(9)
      >>> plain(tensordict.from_consolidated("td.bin"))["obs"], whole.is_consolidated()
      ([[7.0, 7.0, 7.0], [8.0, 9.0, 9.0]], True)
  inplace:
    text: With `inplace=True` the views replace the leaves, and the tensordict is the result.
    check: |
      >>> td.consolidate(inplace=True) is td
      True
      >>> td.is_consolidated(), td.is_locked, shares(td["obs"], td["next", "step"])
      (True, True, True)
      >>> assert_same(td, data)
  hints:
    text: "`num_threads`, `non_blocking` and `metadata` leave the values as they are."
    check: |
      >>> assert_same(td.consolidate(num_threads=2), td)
      >>> assert_same(td.consolidate(non_blocking=True, metadata=True), td)
      >>> assert_same(td.consolidate("td.bin", num_threads=2), td)
  return-early:
    text: With `return_early=True` and at least two threads, `result()` of what is returned waits and gives the tensordict.
    check: |
      >>> future = td.consolidate(num_threads=2, return_early=True)
      >>> isinstance(future, tensordict.utils.TensorDictFuture), future.result().is_consolidated()
      (True, True)
      >>> assert_same(future.result(), td)
      >>> assert_same(td.consolidate(return_early=True), td)
  device:
    text: The block is on `device`.
    needs: [cpu]
    check: |
      >>> td.consolidate(device="meta")["obs"].device
      device(type='meta')
      >>> td.to("meta").consolidate()["obs"].device
      device(type='meta')
  share-memory:
    text: With `share_memory=True` the block is in shared memory.
    needs: [cpu]
    check: |
      >>> td.consolidate(share_memory=True)["obs"].is_shared(), td.consolidate()["obs"].is_shared()
      (True, False)
  pin-memory:
    text: With `pin_memory=True` the block is pinned. A consolidated tensordict that is not pinned gives a pinned copy.
    needs: [cuda, cpu]
    check: |
      >>> td.consolidate(pin_memory=True)["obs"].is_pinned()
      True
      >>> packed = td.consolidate()
      >>> packed.consolidate(pin_memory=True)["obs"].is_pinned(), packed["obs"].is_pinned()
      (True, False)
  to:
    text: "[[TensorDictBase.to]] with a device alone gives a consolidated result. A cast to a dtype does not."
    needs: [cpu]
    check: |
      >>> moved = td.consolidate().to("meta")
      >>> moved.is_consolidated(), moved.is_locked, moved.device, moved["next", "step"].device
      (True, True, device(type='meta'), device(type='meta'))
      >>> assert_same(td.consolidate().to("cpu"), td.to("cpu"))
      >>> td.consolidate().to("cpu").is_consolidated(), td.consolidate().to(torch.half).is_consolidated()
      (True, False)
  pickle:
    text: An unpickled copy is consolidated, in a block of its own, and is not locked.
    kinds: [dense, lazy, tensorclass]
    given: |
      import pickle
      td = make({"obs": count(2, 3), "next": {"step": arange(2)}}, [2], names=["env"])
    check: |
      >>> twin = pickle.loads(pickle.dumps(td.consolidate()))
      >>> assert_same(twin, td)
      >>> type(twin) is type(td), twin.names, twin.is_consolidated(), twin.is_locked
      (True, ['env'], True, False)
      >>> shares(twin[0].get("obs"), twin[0].get(("next", "step")))
      True
  copies-unlocked:
    text: Neither a pickle nor a file carries the lock of the source.
    check: |
      >>> import pickle
      >>> twin = pickle.loads(pickle.dumps(td.lock_().consolidate("td.bin")))
      >>> twin.is_locked, tensordict.from_consolidated("td.bin").is_locked
      (False, False)
  pickle-current:
    text: A pickle has the batch sizes of the moment, those of nested tensordicts too.
    profile: hardened
    check: |
      >>> import pickle
      >>> packed = dense({"arm": {"angle": ones(2, 3)}}, [2]).consolidate(metadata=True)
      >>> packed["arm"].batch_size = [2, 3]
      >>> batch(pickle.loads(pickle.dumps(packed))["arm"])
      [2, 3]
  torch-save:
    text: "`torch.save` takes the result, whatever its dtypes."
    check: |
      >>> torch.save(td.consolidate(), "td.pt")
      >>> assert_same(torch.load("td.pt", weights_only=False), td)
  file:
    text: With `filename` the leaves are a map of that file, so writes into them reach it.
    needs: [cpu]
    check: |
      >>> packed = td.consolidate(filename=Path("td.bin"))
      >>> _ = packed["obs"].fill_(7)
      >>> tensordict.from_consolidated("td.bin")["obs"][0], packed.device
      (tensor([7., 7., 7.]), device(type='cpu'))
  use-buffer:
    text: With `use_buffer=True` the file is written once, and later writes do not reach it.
    needs: [cpu]
    check: |
      >>> packed = td.consolidate("td.bin", use_buffer=True)
      >>> _ = packed["obs"].fill_(7)
      >>> assert_same(tensordict.from_consolidated("td.bin"), td)
  buffer-is-shared:
    text: The leaves are then in shared memory.
    needs: [cpu]
    check: |
      >>> td.consolidate("td.bin", use_buffer=True)["obs"].is_shared()
      True
  replaces:
    text: An older consolidated file is replaced, and a tensordict that maps it keeps its values.
    needs: [cpu]
    check: |
      >>> old = td.consolidate("td.bin")
      >>> _ = dense({"score": ones(1)}, []).consolidate("td.bin")
      >>> plain(tensordict.from_consolidated("td.bin"))
      {'score': [1.0]}
      >>> assert_same(old, td)
  own-file:
    text: The file keeps the batch size and names of the call, until the result is consolidated to it again.
    needs: [cpu]
    check: |
      >>> packed = dense({"obs": count(2, 3)}, [2]).consolidate("td.bin")
      >>> packed.batch_size = [2, 3]
      >>> packed.names = ["env", "time"]
      >>> batch(tensordict.from_consolidated("td.bin"))
      [2]
      >>> packed.consolidate("td.bin") is packed
      True
      >>> _ = packed["obs"].fill_(7)
      >>> loaded = tensordict.from_consolidated("td.bin")
      >>> batch(loaded), loaded.names, loaded["obs"][0, 0]
      ([2, 3], ['env', 'time'], tensor(7.))
raises:
  file-and-device:
    type: RuntimeError
    when: "`filename` comes with a device other than the CPU."
    needs: [cpu]
    call: td.consolidate("td.bin", device="meta")
    control: td.consolidate("td.bin", device="cpu")
  file-and-pin:
    type: RuntimeError
    when: "`filename` comes with `pin_memory=True`."
    profile: hardened
    needs: [cpu]
    call: td.consolidate("td.bin", pin_memory=True)
    control: td.consolidate("td.bin", pin_memory=False)
    mentions: [pin_memory]
  early-buffer:
    type: NotImplementedError
    when: An early return comes with `use_buffer=True`.
    call: td.consolidate("td.bin", num_threads=2, return_early=True, use_buffer=True)
    control: td.consolidate("td.bin", num_threads=2, use_buffer=True)
  early-non-blocking:
    type: NotImplementedError
    when: An early return comes with `non_blocking=True`.
    call: td.consolidate(num_threads=2, return_early=True, non_blocking=True)
    control: td.consolidate(num_threads=2, non_blocking=True)
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=True`.
    call: td.lock_().consolidate(inplace=True)
    control: td.lock_().consolidate()
  locked-nested:
    type: RuntimeError
    when: A nested tensordict is locked, and `inplace=True`. No leaf is replaced.
    profile: hardened
    call: td["next"].lock_(); td.consolidate(inplace=True)
    control: td.consolidate(inplace=True)
    after: |
      >>> td["obs"] is data["obs"]
      True
  not-json:
    type: RuntimeError
    when: Non-tensor data has no form in JSON, and a file is asked for.
    call: td.set_non_tensor("rows", slice(2)).consolidate("td.bin")
    control: td.set_non_tensor("rows", slice(2)).consolidate()
  not-json-keeps-file:
    type: RuntimeError
    when: The same, over a file that exists. The error names the key, and the file stays as it was.
    profile: hardened
    given: |
      td = dense({"obs": ones(2)}, [2])
      td.consolidate("td.bin")
    call: td.set_non_tensor("rows", slice(2)).consolidate("td.bin", use_buffer=True)
    control: td.set_non_tensor("rows", [0, 2]).consolidate("td.bin", use_buffer=True)
    mentions: [rows]
    after: |
      >>> plain(tensordict.from_consolidated("td.bin")), [path.name for path in Path().iterdir()]
      ({'obs': [1.0, 1.0]}, ['td.bin'])
samples:
  memory: {call: "td.consolidate(num_threads=threads)", effect: view, needs: [eager]}
  pickled: {call: "pickled(td.consolidate(num_threads=threads, metadata=True))", effect: reads, needs: [eager]}
  inplace: {call: "td.consolidate(inplace=True)", effect: changes, needs: [eager]}
  cast: {call: 'td.consolidate().to("cpu", non_blocking=True)', effect: reads, needs: [eager]}
  shared: {call: "td.consolidate(share_memory=True, num_threads=threads)", effect: reads, needs: [eager]}
  twice: {call: "td.consolidate().consolidate(num_threads=threads)", effect: view, light: yes, needs: [eager]}
examples:
  packed-together:
    text: All tensors of the result lie in one storage.
    draw: {memory: [step, packed]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=torch.zeros(4), action=torch.tensor(2))
      >>> packed = step.consolidate()
      >>> packed["obs"].untyped_storage().data_ptr() == packed["action"].untyped_storage().data_ptr()
      True
  refresh:
    text: Pack a batch once, and refill it in place.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> packed = TensorDict(obs=torch.zeros(2), step=torch.arange(2), batch_size=[2]).consolidate()
      >>> packed.update_({"obs": torch.ones(2)})["obs"], packed.is_consolidated()
      (tensor([1., 1.]), True)
  to-one-file:
    text: With `filename`, the block is a file.
    code: |
      >>> from tensordict import TensorDict, from_consolidated
      >>> _ = TensorDict(obs=[0.5, 1.5], action=2).consolidate("step.bin")
      >>> from_consolidated("step.bin")["obs"].tolist()
      [0.5, 1.5]
---
name: TensorDictBase.is_consolidated
summary: Return whether the leaves are the views that `consolidate` made.
signature: ()
returns: {type: bool, text: Whether one block holds all the tensors.}
see: [TensorDictBase.consolidate]
given: |
  import pickle
  packed = TensorDict(obs=zeros(2), arm={"angle": ones(2)}, task="reach" if has("holds-objects") else ones(2), batch_size=[2]).consolidate()
clauses:
  writes:
    text: Writes into the tensors keep it true.
    check: |
      >>> packed[0] = packed[1].exclude("task")
      >>> packed.set_("obs", ones(2)).is_consolidated()
      True
  derived:
    text: It is false of a clone, a row, a selection and a nested tensordict.
    check: |
      >>> [td.is_consolidated() for td in (packed.clone(), packed[0], packed.select("obs"), packed["arm"])]
      [False, False, False, False]
  edits:
    text: It turns false once an entry is replaced, added or removed, at any depth.
    check: |
      >>> twins = [pickle.loads(pickle.dumps(packed)) for _ in range(5)]
      >>> twins[0]["obs"] = ones(2)
      >>> twins[1]["reward"] = ones(2)
      >>> del twins[2]["obs"]
      >>> twins[3]["arm", "angle"] = zeros(2)
      >>> [twin.is_consolidated() for twin in twins]
      [False, False, False, False, True]
      >>> plain(pickle.loads(pickle.dumps(twins[3]))["arm"])
      {'angle': [0.0, 0.0]}
  unlocked:
    text: It turns false once a `TensorDict` is unlocked, and a new lock does not change that.
    check: |
      >>> packed.unlock_().is_consolidated(), packed.lock_().is_consolidated()
      (False, False)
  unlocked-stack:
    text: So it does once a lazy stack is unlocked.
    from_edition: "0.16"
    check: |
      >>> stack = tensordict.lazy_stack([TensorDict(obs=zeros(2)), TensorDict(obs=ones(2))]).consolidate()
      >>> stack.is_consolidated(), stack.unlock_().is_consolidated(), stack.lock_().is_consolidated()
      (True, False, False)
  non-tensor:
    text: It turns false after a write into non-tensor data.
    check: |
      >>> packed.update_(TensorDict(task="push", batch_size=[2])).is_consolidated()
      False
  memmap:
    text: It turns false once `memmap_` has moved the leaves.
    needs: [cpu]
    check: |
      >>> packed.memmap_("folder").is_consolidated()
      False
samples:
  plain: {call: td.is_consolidated(), effect: reads, values: described, light: yes, needs: [eager]}
examples:
  before-and-after:
    text: Only the result is consolidated.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(step=1, score=0.5)
      >>> td.consolidate().is_consolidated(), td.is_consolidated()
      (True, False)
