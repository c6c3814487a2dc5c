family: rank-reductions
members:
  - op: reduce
    summary: Combine each tensor across the ranks, into the tensordict of one of them.
    signature: (dst, op=None, async_op=False, return_premature=False, group=None, *, bucket_bytes=None)
    one: "yes"
    all: "no"
    to: "1, "
    holders: "rank 1"
    pair: "rank 1"
    who: Rank `dst` gets the sum of each tensor, at every depth. The values on the other ranks are then undefined.
    early: async_op=True, return_premature=True
    waiting: Whether the reductions run at the same time.
  - op: all_reduce
    summary: Combine each tensor across the ranks, into the tensordict of every one of them.
    signature: (op=None, *, group=None, async_op=False, bucket_bytes=None)
    one: "no"
    all: "yes"
    to: ""
    holders: "ranks 0, 1"
    pair: "ranks 1, 2"
    who: Every rank gets the sum of each tensor, at every depth.
    early: async_op=True
    waiting: Whether to return the handles without waiting.
entries:
  - name: TensorDictBase.$op
    summary: $summary
    description: Every rank of the group calls it, with the same keys, shapes and dtypes, or all raise. See [[wire-protocol]].
    signature: $signature
    params:
      dst: {if: $one, type: int, text: The global rank that gets the result.}
      op: {type: ReduceOp | None, text: How values combine. By default they are summed.}
      async_op: {type: bool, text: $waiting}
      return_premature: {if: $one, type: bool, text: "With `async_op`, whether to return the handles without waiting."}
      group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
      bucket_bytes: {type: int | None, text: "Pack small tensors into messages of up to this size, which saves time if there are many."}
    returns: {type: "list[Work | Future] | None", text: "The handles with `$early`, and otherwise None."}
    see: [wire-protocol]
    ranks: 2
    uses: [ranks]
    needs: [cpu]
    given: |
      td = dense(sample(rank + 1), [2])
    clauses:
      sums:
        text: $who
        given: |
          td = make(sample(rank + 1), [2])
        check: |
          >>> td.$op($to)
          >>> assert_same(td, sample(3))  # $holders
      in-place:
        text: The result goes into the tensors that were there, also under a lock. Non-tensor data is left alone.
        check: |
          >>> td["host"] = f"node-{rank}"
          >>> step = td.lock_()["next", "step"]
          >>> td.$op($to)
          >>> step, td["host"] == f"node-{rank}"  # $holders
          (tensor([15, 18]), True)
      op:
        text: "`op` chooses the reduction."
        check: |
          >>> td.$op(${to}op=dist.ReduceOp.PRODUCT)
          >>> td["next", "step"]  # $holders
          tensor([50, 72])
      group:
        text: Only the ranks of `group` take part.
        ranks: 3
        check: |
          >>> pair = dist.new_group([1, 2])
          >>> td.$op(${to}group=pair)  # ranks 1, 2
          >>> assert_same(td, sample(5))  # $pair
      handles:
        text: With `$early` the call returns at once, with a handle for each tensor. The result is there once all have been waited for.
        check: |
          >>> works = td.$op($to$early)  # rank 0
          >>> side = dist.distributed_c10d._get_default_store()
          >>> _ = side.set("returned", "") if rank == 0 else side.wait(["returned"])
          >>> works = td.$op($to$early)  # rank 1
          >>> len([work.wait() for work in works])
          2
          >>> assert_same(td, sample(3))  # $holders
      waits:
        if: $one
        text: With only one of `async_op` and `return_premature`, the call waits and returns None.
        check: |
          >>> other = td.clone()
          >>> td.reduce(0, async_op=True), other.reduce(dst=0, return_premature=True)
          (None, None)
          >>> td["next", "step"], other["next", "step"]  # rank 0
          (tensor([15, 18]), tensor([15, 18]))
      buckets:
        text: >-
          With `bucket_bytes`, tensors of one dtype share a message and a handle while they fit. A larger tensor
          has its own. The results are the same.
        check: |
          >>> data = lambda x: {"a": full([2], 1.0 * x), "b": full([2], 2.0 * x), "c": full([9], 3.0 * x), "n": tensor([x])}
          >>> td, other = dense(data(rank + 1), []), dense(data(rank + 1), [])
          >>> len([work.wait() for work in td.$op($to$early, bucket_bytes=16)])
          3
          >>> other.$op(${to}bucket_bytes=1024)
          >>> assert_same(td, data(3)), assert_same(other, data(3))  # $holders
          (None, None)
      shared-keys:
        if: $one
        text: Of a lazy stack, only the keys that every member has are reduced. The other side may be dense.
        check: |
          >>> td = dense({"loss": tensor([1.0, 2.0])}, [2])  # rank 1
          >>> td = tensordict.lazy_stack([TensorDict(loss=10.0, extra=7.0), TensorDict(loss=20.0)])  # rank 0
          >>> (handle,) = td.reduce(0, async_op=True, return_premature=True)
          >>> _ = handle.wait()
          >>> td["loss"], td[0]["extra"], isinstance(handle, torch.Future)  # rank 0
          (tensor([11., 22.]), tensor(7.), True)
      every-key:
        if: $all
        text: Of a lazy stack, every key of every member is reduced.
        check: |
          >>> td = tensordict.lazy_stack([TensorDict(loss=1.0, extra=7.0), TensorDict(loss=2.0)])
          >>> td.all_reduce()
          >>> td["loss"], td[0]["extra"]
          (tensor([2., 4.]), tensor(14.))
      sparse:
        if: $all
        text: A sparse tensor is reduced by itself, also with `bucket_bytes`.
        check: |
          >>> td = dense({"grad": torch.eye(2)[rank].to_sparse(), "loss": ones(1)}, [])
          >>> td.all_reduce(bucket_bytes=1024)
          >>> td["grad"].to_dense(), td["loss"]
          (tensor([1., 1.]), tensor([2.]))
      any-strides:
        text: A tensor that is not contiguous gets the right result, and so does one that is held under two keys.
        profile: hardened
        check: |
          >>> base, tied = count(2, 4), ones(2)
          >>> dense({"odd": base[:, 1::2], "encoder": tied, "decoder": tied}, [2]).$op($to)
          >>> base.tolist(), tied  # $holders
          ([[0.0, 2.0, 2.0, 6.0], [4.0, 10.0, 6.0, 14.0]], tensor([2., 2.]))
      expanded-member:
        if: $one
        text: If a member of a lazy stack cannot be written in place, `dst` raises, after every reduction has run.
        check: |
          >>> td = tensordict.lazy_stack([dense({"a": ones(1).expand(2), "b": ones(2)}, []) for _ in range(2)])
          >>> td.reduce(1)  # rank 0
          >>> td.reduce(1)  # rank 1
          Traceback (most recent call last):
          RuntimeError: ...
    raises:
      empty-bucket:
        type: ValueError
        when: "`bucket_bytes` is not positive."
        call: td.$op(${to}bucket_bytes=0)
        control: td.$op(${to}bucket_bytes=1)
    examples:
      totals:
        text: Add up what two ranks have counted.
        ranks: 2
        code: |
          >>> import torch.distributed as dist
          >>> from tensordict import TensorDict
          >>> stats = TensorDict(episodes=3 + dist.get_rank(), reward=1.5)
          >>> stats.$op($to)
          >>> stats["episodes"], stats["reward"]  # $holders
          (tensor(7), tensor(3.))
