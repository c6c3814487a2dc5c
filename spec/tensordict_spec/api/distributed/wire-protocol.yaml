name: wire-protocol
type: chapter
title: The point-to-point wire protocol
summary: The messages that `send` and `isend` emit, and that `recv` and `irecv` expect.
description: >-
  By default the ranks first compare keys, shapes, dtypes and layout, in messages that are each backend's
  own. `TENSORDICT_CHECK_TRANSFERS=0` turns that off and leaves the bare messages below, which have no
  header. Upstream and plain torch know only those, so a job with such ranks sets it on every rank.
see: [TensorDictBase.send, TensorDictBase.recv, consolidated-format]
ranks: 2
uses: [ranks]
needs: [cpu]
given: |
  def tagged(td, tags, **options):
      """Plain torch on rank 1 reads one number for each tag, and sends each back ten times as large."""
      if rank == 0:
          td.send(1, **options)
          td.recv(1, **options)
          return None
      numbers = [zeros(1) for _ in tags]
      for number, tag in zip(numbers, tags):
          dist.recv(number, 0, tag=tag)
      for number, tag in zip(numbers, tags):
          dist.send(number * 10, 0, tag=tag)
      return [number.item() for number in numbers]

  def exchange(td):
      return td.send(1) if rank == 0 else td.recv(0)
clauses:
  order:
    uses: [unchecked]
    text: >-
      Each tensor is one message. They go depth first, with the keys of each level sorted, and their tags
      count up from `init_tag`. Non-tensor data takes no tag.
    check: |
      >>> td = TensorDict(z=tensor([4.0]), m={"y": tensor([3.0]), "b": tensor([2.0])}, c="text", a=tensor([1.0]))
      >>> numbers = tagged(td, [5, 6, 7, 8], init_tag=5)
      >>> numbers  # rank 1
      [1.0, 2.0, 3.0, 4.0]
      >>> plain(td)  # rank 0
      {'a': [10.0], 'c': 'text', 'm': {'b': [20.0], 'y': [30.0]}, 'z': [40.0]}
  lazy-stack:
    uses: [unchecked]
    text: A lazy stack goes member by member, so its peer is a lazy stack too.
    check: |
      >>> td = tensordict.lazy_stack([dense({"b": tensor(n + 1), "a": tensor(n)}, []) for n in (1.0, 3.0)])
      >>> numbers = tagged(td, [0, 1, 2, 3])
      >>> numbers  # rank 1
      [1.0, 2.0, 3.0, 4.0]
      >>> plain(td)  # rank 0
      {'a': [10.0, 30.0], 'b': [20.0, 40.0]}
  empty-tensor:
    uses: [unchecked]
    text: A tensor with no elements is a message too.
    check: |
      >>> dense({"a": ones(0), "b": ones(1)}, []).isend(1)  # rank 0
      1
      >>> dist.recv(zeros(0), 0, tag=0), dist.recv(number := zeros(1), 0, tag=1), number  # rank 1
      (0, 0, tensor([1.]))
  consolidated:
    uses: [unchecked]
    text: A consolidated transfer is one message with tag 0. It holds the bytes of [[consolidated-format::block]], and no metadata.
    check: |
      >>> td = dense({"z": tensor([1, 2], dtype=torch.uint8), "a": tensor([3])}, [])
      >>> block = zeros(16, dtype=torch.uint8)
      >>> td.send(1, consolidated=True)  # rank 0
      >>> dist.recv(block, 0, tag=0), block.tolist()  # rank 1
      (0, [1, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0])
      >>> dist.send(block * 2, 0, tag=0)  # rank 1
      >>> td = td.consolidate()
      >>> td.recv(1, consolidated=True), plain(td)  # rank 0
      (None, {'a': [6], 'z': [2, 4]})
  checked:
    text: Checked transfers of tensordicts that agree give the usual results, also when both ranks send first.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    check: |
      >>> mine, theirs = dense(sample(rank + 1), [2]), dense(sample(0), [2]).consolidate()
      >>> works = mine.isend(1 - rank, return_early=True) + (mine * 3).isend(1 - rank, return_early=True)
      >>> theirs.recv(1 - rank), theirs["next", "step"].tolist() == [10 - 5 * rank, 12 - 6 * rank]
      (1, True)
      >>> _ = theirs.irecv(1 - rank), [work.wait() for work in works]
      >>> assert_same(theirs, sample(3 * (2 - rank)))
      >>> _ = mine.send(1, consolidated=True) if rank == 0 else theirs.recv(0, consolidated=True)
      >>> assert_same(theirs, sample(1))  # rank 1
  after-refusal:
    text: A refused transfer leaves nothing under way, however many keys it has, so the next one works.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    check: |
      >>> many = lambda size: dense({f"layer{n}": full([size], 1.0 - rank) for n in range(300)}, [])
      >>> exchange(many(9 - rank))
      Traceback (most recent call last):
      RuntimeError: ...
      >>> _ = exchange(td := many(2))
      >>> bool((td == 1).all())
      True
  beside-torch:
    text: Calls that return early keep their order among each other, and among the caller's own messages and collectives.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    check: |
      >>> first, second, own = dense(sample(1 - rank), [2]), dense(sample(2 - 2 * rank), [2]), full([2], 7 - 7 * rank)
      >>> works = first.irecv(0, return_premature=True) + second.irecv(0, return_premature=True, init_tag=1) + [dist.irecv(own, 0)]  # rank 1
      >>> dist.barrier()
      >>> works = first.isend(1, return_early=True) + second.isend(1, return_early=True, init_tag=1) + [dist.isend(own, 1)]  # rank 0
      >>> _ = [work.wait() for work in works]
      >>> works = first.all_reduce(async_op=True) + second.all_reduce(async_op=True)
      >>> _ = dist.all_reduce(own), [work.wait() for work in works]
      >>> assert_same(first, sample(2)), assert_same(second, sample(4)), own
      (None, None, tensor([14, 14]))
  peer-gone:
    text: If the other side has gone, the call raises and does not hang.
    profile: hardened
    check: |
      >>> dist.barrier()
      >>> dist.destroy_process_group()  # rank 1
      >>> dense(sample(0), [2]).recv(1)  # rank 0
      Traceback (most recent call last):
      RuntimeError: ...
raises:
  other-keys:
    type: RuntimeError
    when: The keys differ. Both ranks raise, and nothing is written.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    call: 'exchange(td := dense({"obs": full([2], rank), ("cost", "reward")[rank]: ones(2)}, [2]))'
    control: 'exchange(dense({"obs": full([2], rank), "reward": ones(2)}, [2]))'
    mentions: [cost]
    after: |
      >>> td["obs"].tolist() == [rank, rank]
      True
  other-shape:
    type: RuntimeError
    when: The shapes differ.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    call: 'exchange(dense({"obs": ones(4 - rank)}, []))'
    control: 'exchange(dense({"obs": ones(4)}, []))'
    mentions: [obs, "[4]", "[3]"]
  other-dtype:
    type: RuntimeError
    when: The dtypes differ. An early return raises in `wait()`.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    given: |
      def exchange(td):
          works = td.isend(1, return_early=True) if rank == 0 else td.irecv(0, return_premature=True)
          works[0].wait()
    call: 'exchange(dense({"obs": ones(2, dtype=(torch.int32, torch.float32)[rank])}, []))'
    control: 'exchange(dense({"obs": ones(2, dtype=torch.int32)}, []))'
    mentions: [obs, int32, float32]
  other-layout:
    type: RuntimeError
    when: In a consolidated transfer the tensors lie in another order.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    given: |
      def exchange(keys):
          td = dense({key: ones(2) for key in keys}, []).consolidate()
          return td.send(1, consolidated=True) if rank == 0 else td.recv(0, consolidated=True)
    call: exchange(("ab", "ba")[rank])
    control: exchange("ab")
  lazy-into-dense:
    type: RuntimeError
    when: One side is a lazy stack, and the other is dense.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    given: |
      td = dense(sample(1 - rank), [2])
      stack = tensordict.lazy_stack(list(td.unbind(0)))
    call: td.recv(0) if rank else stack.send(1)
    control: stack.recv(0) if rank else stack.send(1)
    after: |
      >>> assert_same(td, sample(1 - rank))
  other-stack-dim:
    type: RuntimeError
    when: Two lazy stacks are stacked along different dimensions.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    given: &stacks |
      def exchange(dim, **options):
          td = tensordict.lazy_stack(list(dense({"obs": count(2, 2)}, [2, 2]).clone().unbind(dim)), dim).consolidate()
          return td.send(1, **options) if rank == 0 else td.recv(0, **options)
    call: exchange(rank)
    control: exchange(1)
  other-stack-dim-consolidated:
    type: RuntimeError
    when: They are so in a consolidated transfer.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    given: *stacks
    call: exchange(rank, consolidated=True)
    control: exchange(1, consolidated=True)
  other-lengths:
    type: RuntimeError
    when: The rows of a jagged tensor have other lengths.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    given: |
      def exchange(cut):
          td = dense({"ids": torch.nested.nested_tensor_from_jagged(count(3), tensor([0, cut, 3]))}, [2])
          return td.send(1) if rank == 0 else td.recv(0)
    call: exchange(1 + rank)
    control: exchange(1)
    mentions: [ids]
  other-op:
    type: RuntimeError
    when: The ranks of a reduction pass different values for `op`.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    call: dense(sample(1), [2]).all_reduce((dist.ReduceOp.SUM, dist.ReduceOp.MAX)[rank])
    control: dense(sample(1), [2]).all_reduce(dist.ReduceOp.MAX)
    mentions: [SUM, MAX]
  other-early-reduction:
    type: RuntimeError
    when: The shapes differ in a reduction that returns early. Every rank raises in `wait()`.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    call: '(td := dense({"loss": ones(2 + rank)}, [])).reduce(0, async_op=True, return_premature=True)[0].wait()'
    control: 'dense({"loss": ones(2)}, []).reduce(0, async_op=True, return_premature=True)[0].wait()'
    mentions: [loss]
    after: |
      >>> bool((td == 1).all())
      True
  other-reduction:
    type: RuntimeError
    when: In a reduction the tensordicts differ. Every rank raises.
    profile: hardened
    uses: [checked]
    needs: [one-backend]
    call: 'dense({("cost", "reward")[rank]: ones(2)}, []).all_reduce()'
    control: 'dense({"cost": ones(2)}, []).all_reduce()'
    mentions: [cost, reward]
