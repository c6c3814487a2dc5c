name: TensorDictBase.all_gather
summary: Return, on every rank, a list with the tensordict of each.
description: Every rank of the group calls it. The metadata travels as a pickle, so the ranks must trust each other.
signature: (*, group=None)
params:
  group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
returns: {type: "list[TensorDictBase]", text: The tensordicts in the order of the ranks.}
see: [TensorDictBase.gather_and_stack, TensorDictBase.scatter]
ranks: 2
uses: [ranks]
needs: [cpu]
clauses:
  gathers:
    text: The list holds a consolidated copy of each rank's tensordict, this rank's too.
    needs: [rebuilds-locally]
    given: |
      td = make(sample(rank + 1), [2])
    check: |
      >>> first, second = td.all_gather()
      >>> assert_same(first, sample(1)), assert_same(second, sample(2))
      (None, None)
      >>> first.is_consolidated(), second.is_consolidated(), batch(first)
      (True, True, [2])
  copies:
    text: No result shares memory with the caller, even a consolidated one.
    check: |
      >>> td = dense(sample(1), [2]).consolidate()
      >>> shares(td.all_gather()[rank]["obs"], td["obs"])
      False
  any-structure:
    text: Keys, shapes, dtypes and non-tensor data may differ between the ranks.
    ranks: 3
    check: |
      >>> td = [TensorDict(obs=ones(5)), TensorDict(step=arange(1), task="reach"), TensorDict()][rank]
      >>> [plain(each) for each in td.all_gather()]
      [{'obs': [1.0, 1.0, 1.0, 1.0, 1.0]}, {'step': [0], 'task': 'reach'}, {}]
  group:
    text: Only the ranks of `group` take part.
    ranks: 3
    check: |
      >>> pair = dist.new_group([1, 2])
      >>> [plain(each) for each in TensorDict(rank=rank).all_gather(group=pair)]  # ranks 1, 2
      [{'rank': 1}, {'rank': 2}]
examples:
  episodes:
    text: Each rank has an episode of its own length.
    ranks: 2
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> steps = 3 + torch.distributed.get_rank()
      >>> episode = TensorDict(reward=torch.ones(steps), batch_size=[steps])
      >>> [len(each) for each in episode.all_gather()]
      [3, 4]
---
name: TensorDictBase.scatter
summary: Deal a list of tensordicts out to the ranks, and return the one for this rank.
description: Every rank of the group calls it. The metadata travels as a pickle, so the ranks must trust each other.
signature: (src, tensordicts=None, *, group=None, device=None)
params:
  src: {type: int, text: The global rank that has the list.}
  tensordicts: {type: "list[TensorDictBase] | None", text: "On `src`, one tensordict for each rank of the group."}
  group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
  device: {type: torch.device | str | None, text: "On the other ranks, where the result goes. By default, where the source has its block."}
returns: {type: TensorDictBase, text: The tensordict for this rank.}
see: [TensorDictBase.broadcast, TensorDictBase.all_gather]
ranks: 2
uses: [ranks]
needs: [cpu]
clauses:
  deals:
    text: Each rank gets a consolidated copy of the item at its position. The caller plays no part, and neither does a list on another rank.
    needs: [rebuilds-locally]
    given: |
      items = [make(sample(10 * rank + n), [2]) for n in range(2)]
    check: |
      >>> result = items[0].scatter(1, items)
      >>> assert_same(result, sample(10 + rank))
      >>> result.is_consolidated(), batch(result)
      (True, [2])
      >>> assert_same(items[0], sample(10 * rank))
  any-structure:
    text: The items may differ in keys, shapes and non-tensor data.
    check: |
      >>> items = [TensorDict(obs=ones(5)), TensorDict(step=arange(1), task="reach")]
      >>> result = TensorDict().scatter(src=0, tensordicts=items if rank == 0 else None)
      >>> assert_same(result, items[rank])
  group:
    text: Only the ranks of `group` take part. `src` is a global rank, and positions count within the group.
    ranks: 3
    check: |
      >>> pair = dist.new_group([1, 2])
      >>> items = [TensorDict(rank=1), TensorDict(rank=2)]
      >>> TensorDict().scatter(2, items, group=pair)["rank"].item() == rank  # ranks 1, 2
      True
  device:
    text: The other ranks receive on `device`.
    needs: [cuda]
    check: |
      >>> items = [dense(sample(1), [2]).to("cuda")] * 2
      >>> TensorDict().scatter(0, items, device="cuda")["obs"].is_cuda
      True
  wrong-length:
    text: If the list does not have one item for each rank, every rank raises.
    profile: hardened
    needs: [one-backend]
    check: |
      >>> TensorDict().scatter(0, [TensorDict(step=1)])  # rank 0
      Traceback (most recent call last):
      ValueError: ...
      >>> TensorDict().scatter(0)  # rank 1
      Traceback (most recent call last):
      RuntimeError: ...
examples:
  shards:
    text: Rank 0 splits a batch between the ranks.
    ranks: 2
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> shards = list(TensorDict(index=torch.arange(4), batch_size=[4]).chunk(2))  # rank 0
      >>> TensorDict().scatter(0, shards)["index"]  # rank 0
      tensor([0, 1])
      >>> TensorDict().scatter(0)["index"]  # rank 1
      tensor([2, 3])
---
name: TensorDictBase.gather_and_stack
summary: Write the tensordict of each other rank into one row of the tensordict of `dst`.
description: >-
  Every rank of the group calls it. Pickles travel, so the ranks must trust each other. The messages
  are each backend's own.
signature: (dst, group=None)
params:
  dst: {type: int, text: The global rank that collects.}
  group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
returns: {type: Self | None, text: "The tensordict itself on `dst`, and None elsewhere."}
see: [TensorDictBase.all_gather]
ranks: 2
uses: [ranks]
needs: [cpu, one-backend]
clauses:
  stacks:
    text: The rows follow the order of the ranks, without `dst` itself.
    ranks: 3
    given: |
      td = make({"score": full([2, 2] if rank == 1 else [2], 10 + rank)}, [2, 2] if rank == 1 else [2])
    check: |
      >>> td.gather_and_stack(1) is td, plain(td)  # rank 1
      (True, {'score': [[10, 10], [12, 12]]})
      >>> td.gather_and_stack(1) is None  # ranks 0, 2
      True
  in-place:
    text: The values go into the tensors that `dst` holds.
    check: |
      >>> score = zeros(1, 2)
      >>> _ = (dense({"score": score}, [1]) if rank == 0 else TensorDict(score=ones(2))).gather_and_stack(dst=0)
      >>> score  # rank 0
      tensor([[1., 1.]])
  any-leaf:
    text: Tensors that need gradients or cannot be consolidated travel too.
    check: |
      >>> scale = tensordict.UnbatchedTensor(full([3], 2.0 * rank))
      >>> td = TensorDict(w=ones(2, requires_grad=True), scale=scale)  # rank 1
      >>> td = TensorDict(w=zeros(1, 2), scale=scale, batch_size=[1])  # rank 0
      >>> _ = td.gather_and_stack(0)
      >>> td["w"].tolist(), td["scale"].tolist()  # rank 0
      ([[1.0, 1.0]], [2.0, 2.0, 2.0])
  group:
    text: Only the ranks of `group` take part, and `dst` is a global rank.
    ranks: 3
    check: |
      >>> pair = dist.new_group([1, 2])
      >>> TensorDict(rank=rank).gather_and_stack(2, group=pair)  # rank 1
      >>> plain(dense({"rank": tensor([0])}, [1]).gather_and_stack(2, group=pair))  # rank 2
      {'rank': [1]}
  wrong-rows:
    text: Unless `dst` has one row for each other rank, it raises, and writes nothing.
    check: |
      >>> import contextlib
      >>> with contextlib.suppress(RuntimeError):  # rank 1
      ...     TensorDict(score=1).gather_and_stack(0)
      >>> td = dense({"score": tensor([0, 0])}, [2])
      >>> td.gather_and_stack(0)  # rank 0
      Traceback (most recent call last):
      RuntimeError: ...
      >>> plain(td)
      {'score': [0, 0]}
raises:
  other-row:
    type: RuntimeError
    when: A rank's keys, shapes or dtypes are not those of its row, and `dst` is not empty. Every rank raises.
    profile: hardened
    uses: [checked]
    given: |
      td = dense({"score": tensor([[0, 0]])}, [1])
    call: (TensorDict(score=full([2], 0.5)) if rank else td).gather_and_stack(0)
    control: (TensorDict(score=full([2], 5)) if rank else td).gather_and_stack(0)
    mentions: [score, float32, int64]
    after: |
      >>> plain(td)
      {'score': [[0, 0]]}
examples:
  workers:
    text: Rank 0 collects from two workers.
    ranks: 3
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict(loss=0.5 * torch.distributed.get_rank()).gather_and_stack(dst=0)  # ranks 1, 2
      >>> TensorDict(loss=torch.zeros(2), batch_size=[2]).gather_and_stack(dst=0)["loss"]  # rank 0
      tensor([0.5000, 1.0000])
