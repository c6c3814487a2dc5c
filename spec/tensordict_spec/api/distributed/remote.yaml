name: TensorDictBase.broadcast
summary: Return, on every rank, the tensordict of one of them.
description: Every rank of the group calls it. The metadata travels as a pickle, so the ranks must trust each other.
signature: (src, *, group=None, device=None, _tensorclass_type=None)
params:
  src: {type: int, text: The global rank whose tensordict goes out.}
  group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
  device: {type: torch.device | str | None, text: "Where the block is made. By default, where the source has its own. NCCL needs a CUDA device."}
  _tensorclass_type: {type: str | None, text: "The dotted name of the tensorclass that the other ranks build. A tensorclass fills it in."}
returns: {type: Self, text: The consolidated tensordict of `src`.}
see: [TensorDictBase.init_remote, TensorDictBase.scatter, TensorDictBase.consolidate]
ranks: 2
uses: [ranks]
needs: [cpu]
given: |
  td = dense(sample(rank), [2])
clauses:
  delivers:
    text: Each rank gets a consolidated tensordict with the entries, batch size and names of `src`. The other ranks may call it on an empty one.
    needs: [rebuilds-locally]
    given: |
      td = make(sample(1), [2], names=["env"])
    check: |
      >>> result = (td if rank == 1 else TensorDict()).broadcast(1)
      >>> assert_same(result, td)
      >>> result.is_consolidated(), result.names
      (True, ['env'])
  new:
    text: The caller is left as it was. The result is new, except on `src` if that is consolidated already.
    check: |
      >>> td.broadcast(src=1) is td, td.is_consolidated()
      (False, False)
      >>> assert_same(td, sample(rank))
      >>> packed = td.consolidate()
      >>> (packed.broadcast(1) is packed) == (rank == 1)
      True
  non-tensor:
    text: Non-tensor data travels too.
    check: |
      >>> td.set_non_tensor("shape", (rank, 84)).broadcast(1)["shape"]
      (1, 84)
  tensorclass:
    text: A tensorclass arrives in its class. `_tensorclass_type` names one for a plain tensordict.
    check: |
      >>> class Pose(tensordict.TensorClass):
      ...     angle: torch.Tensor
      >>> type((Pose(ones(2)) if rank == 0 else td).broadcast(0)).__name__
      'Pose'
      >>> result = TensorDict(angle=ones(2)).broadcast(0, _tensorclass_type="__main__.Pose")
      >>> type(result).__name__  # rank 1
      'Pose'
  group:
    text: Only the ranks of `group` take part, and `src` is a global rank.
    ranks: 3
    check: |
      >>> pair = dist.new_group([1, 2])
      >>> assert_same(td.broadcast(1, group=pair), sample(1))  # ranks 1, 2
  device:
    text: The tensors of the result are on `device`.
    needs: [cuda]
    check: |
      >>> td.broadcast(0, device="cuda")["obs"].device.type
      'cuda'
  source-fails:
    text: If `src` cannot consolidate its tensordict, every rank raises.
    profile: hardened
    needs: [one-backend]
    check: |
      >>> td.set("graph", ones(2).to_sparse()).broadcast(0)  # rank 0
      Traceback (most recent call last):
      NotImplementedError: ...
      >>> td.broadcast(0)  # rank 1
      Traceback (most recent call last):
      RuntimeError: ...
examples:
  settings:
    text: Rank 1 learns the settings of rank 0.
    ranks: 2
    code: |
      >>> from tensordict import TensorDict
      >>> settings = TensorDict(seed=7, task="reach")  # rank 0
      >>> settings = TensorDict()  # rank 1
      >>> settings = settings.broadcast(src=0)
      >>> settings["seed"], settings["task"]
      (tensor(7), 'reach')
---
family: remote-init
members:
  - op: init_remote
    summary: Send the structure and the values to a rank that knows neither.
    signature: (dst=None, group=None, device=None, use_broadcast=False, _tensorclass_type=None)
    sends: "yes"
    receives: "no"
    device: The device through which the metadata goes, or with `use_broadcast` that of the block. NCCL needs a CUDA device.
    result: None
    gives: Nothing.
  - op: from_remote_init
    summary: Return the tensordict that another rank sends with `init_remote`.
    signature: (src, group=None, device=None, use_broadcast=False)
    sends: "no"
    receives: "yes"
    device: Where the result goes. By default the CPU, or with `use_broadcast` the device of the sender's block.
    result: Self
    gives: A new, consolidated tensordict.
entries:
  - name: TensorDictBase.$op
    summary: $summary
    description: The metadata travels as a pickle, so the ranks must trust each other.
    signature: $signature
    params:
      dst: {if: $sends, type: int | None, text: The global rank of the receiver. A broadcast needs none.}
      src: {if: $receives, type: int, text: The global rank of the sender.}
      group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
      device: {type: torch.device | str | None, text: $device}
      use_broadcast: {type: bool, text: Whether every rank of the group receives. All pass the same.}
      _tensorclass_type: {if: $sends, type: str | None, text: "The dotted name of the tensorclass that the receiver builds. A tensorclass fills it in."}
    returns: {type: $result, text: $gives}
    see: [TensorDictBase.init_remote, TensorDictBase.from_remote_init, TensorDictBase.broadcast]
    ranks: 2
    uses: [ranks]
    needs: [cpu]
    given: |
      td = dense(sample(rank + 1), [2])
    clauses:
      delivers:
        if: $sends
        text: The receiver gets a consolidated tensordict with the same entries, batch size and names. The sender is left as it was.
        needs: [rebuilds-locally]
        given: |
          td = make(sample(1), [2], names=["env"])
        check: |
          >>> td.init_remote(1), td.is_consolidated()  # rank 0
          (None, False)
          >>> result = TensorDict.from_remote_init(0)  # rank 1
          >>> assert_same(result, td), result.is_consolidated(), result.names  # rank 1
          (None, True, ['env'])
      messages:
        if: $sends
        text: The messages are a pickled list that holds the metadata of [[consolidated-format]] with `_total_bytes`, and then the block.
        kinds: [dense, store]
        needs: [one-backend]
        given: |
          td = make({"step": tensor([5, 6])}, [2])
        check: |
          >>> td.init_remote(1)  # rank 0
          >>> box, block = [None], zeros(16, dtype=torch.uint8)
          >>> _ = dist.recv_object_list(box, 0), dist.recv(block, 0)  # rank 1
          >>> box[0]["_total_bytes"], list(box[0]["leaves"]), block.view(torch.int64)  # rank 1
          (16, ['step'], tensor([5, 6]))
      then-recv:
        text: Later consolidated transfers refresh the tensors of the result in place. Non-tensor data travels only the first time.
        check: |
          >>> td.set_non_tensor("task", "reach").init_remote(dst=1)  # rank 0
          >>> dense(sample(5), [2]).set_non_tensor("task", "push").send(1, consolidated=True)  # rank 0
          >>> result = TensorDict.from_remote_init(src=0)  # rank 1
          >>> step = result["next", "step"]  # rank 1
          >>> result.recv(0, consolidated=True), step, result["task"]  # rank 1
          (None, tensor([25, 30]), 'reach')
      tensorclass:
        text: A tensorclass arrives in its class, if the receiver has it. `_tensorclass_type` names one for a plain tensordict.
        check: |
          >>> class Pose(tensordict.TensorClass):
          ...     angle: torch.Tensor
          >>> Pose(ones(2)).init_remote(1)  # rank 0
          >>> TensorDict(angle=ones(2)).init_remote(1, _tensorclass_type="__main__.Pose")  # rank 0
          >>> [type(TensorDict.from_remote_init(0)).__name__ for _ in range(2)]  # rank 1
          ['Pose', 'Pose']
      group:
        text: The messages go through `group`, and the ranks are global.
        ranks: 3
        check: |
          >>> pair = dist.new_group([1, 2])
          >>> decoy = dist.isend(zeros(1, dtype=torch.int64), 2)  # rank 1
          >>> td.init_remote(2, group=pair)  # rank 1
          >>> assert_same(TensorDict.from_remote_init(1, group=pair), sample(2))  # rank 2
          >>> _ = dist.recv(ones(1, dtype=torch.int64), 1)  # rank 2
          >>> _ = decoy.wait()  # rank 1
      use-broadcast:
        text: With `use_broadcast=True` every other rank receives it, and `dst` has no effect.
        ranks: 3
        check: |
          >>> td.init_remote(0, use_broadcast=True)  # rank 1
          >>> assert_same(TensorDict.from_remote_init(1, use_broadcast=True), sample(2))  # ranks 0, 2
      device:
        text: With `use_broadcast=True` the block travels on `device`, and the result is there.
        needs: [cuda]
        check: |
          >>> td.init_remote(device="cuda", use_broadcast=True)  # rank 0
          >>> TensorDict.from_remote_init(0, device="cuda", use_broadcast=True)["obs"].is_cuda  # rank 1
          True
    raises:
      no-peer:
        if: $sends
        type: ValueError
        when: There is no `dst`, and `use_broadcast` is false.
        call: td.init_remote()
        control: td.init_remote(1) if rank == 0 else TensorDict.from_remote_init(0)
    examples:
      replica:
        text: Rank 1 starts with nothing, and then follows rank 0.
        ranks: 2
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(version=1).init_remote(dst=1)  # rank 0
          >>> TensorDict(version=2).send(dst=1, consolidated=True)  # rank 0
          >>> replica = TensorDict.from_remote_init(src=0)  # rank 1
          >>> replica.recv(src=0, consolidated=True)  # rank 1
          >>> replica["version"]  # rank 1
          tensor(2)
