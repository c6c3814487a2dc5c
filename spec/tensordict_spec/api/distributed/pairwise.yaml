family: point-to-point
defaults: {sends: "no", receives: "no", blocks: "no", waits: "no", early: ""}
members:
  - op: send
    summary: Send the tensors to another rank, and wait until they have gone.
    signature: (dst=None, *, group=None, group_dst=None, init_tag=0, pseudo_rand=False, consolidated=False)
    result: None
    gives: Nothing.
    sends: "yes"
    blocks: "yes"
    send: send
    recv: recv
    peer: dst
    tagged: "1"
    untagged: "0"
  - op: recv
    summary: Overwrite the tensors with those that another rank sends.
    signature: (src=None, *, group=None, group_src=None, init_tag=0, pseudo_rand=False, consolidated=False)
    result: int | TensorDictBase | None
    gives: The last tag. With `consolidated=True` it is None, and with a pipe the tensordict that arrived.
    receives: "yes"
    blocks: "yes"
    send: send
    recv: recv
    peer: src
    tagged: "1"
    untagged: "0"
  - op: isend
    summary: Send all the tensors at once, and wait for them or return their handles.
    signature: (dst=None, *, group=None, group_dst=None, init_tag=0, pseudo_rand=False, return_early=False, consolidated=False)
    result: int | list[Work] | None
    gives: The last tag. With `consolidated=True` it is None, and with `return_early=True` the handles.
    sends: "yes"
    waits: "yes"
    send: isend
    recv: irecv
    peer: dst
    tagged: "0"
    untagged: "1"
    early: return_early
  - op: irecv
    summary: Receive all the tensors at once, and wait for them or return their handles.
    signature: (src=None, *, group=None, group_src=None, return_premature=False, init_tag=0, pseudo_rand=False, consolidated=False)
    result: list[Work] | None
    gives: The handles with `return_premature=True`, and otherwise None.
    receives: "yes"
    waits: "yes"
    send: isend
    recv: irecv
    peer: src
    tagged: "0"
    untagged: "1"
    early: return_premature
entries:
  - name: TensorDictBase.$op
    summary: $summary
    description: >-
      The two sides must have the same keys, shapes and dtypes, or both raise:
      see [[wire-protocol]]. To reach a rank that does not know them, use
      [[TensorDictBase.init_remote]].
    signature: $signature
    params:
      $peer: {type: int | TensorDictPipe | None, text: "The global rank of the other side. `send` and `recv` also take a pipe."}
      group: {type: ProcessGroup | None, text: "The process group, if not the default one."}
      group_$peer: {type: int | None, text: "The rank of the other side within `group`, in place of `$peer`."}
      init_tag: {type: int, text: The tag of the first tensor. Both sides pass the same.}
      pseudo_rand: {type: bool, text: Whether the tags are drawn from the seed `init_tag`. Both sides pass the same.}
      consolidated: {type: bool, text: Whether the tensors travel as one message. Both sides pass the same.}
      $early: {if: $waits, type: bool, text: Whether to return the handles without waiting.}
    returns: {type: $result, text: $gives}
    see: [TensorDictBase.$send, TensorDictBase.$recv]
    uses: [ranks]
    needs: [cpu]
    given: |
      td = dense(sample(1 - rank), [2])
    clauses:
      from-any-kind:
        if: $sends
        text: The receiver gets the value of each tensor, at every depth, and the sender is unchanged.
        ranks: 2
        given: |
          td = make(sample(1 - rank), [2])
        check: |
          >>> _ = td.$send(1) if rank == 0 else td.$recv(0)
          >>> assert_same(td, sample(1))
      consolidated-any-kind:
        if: $receives
        text: >-
          With `consolidated=True` one message fills the block of a consolidated receiver. The sender need
          not be consolidated. Both calls return None.
        ranks: 2
        given: |
          td = make(sample(1 - rank), [2])
        check: |
          >>> td.$send(1, consolidated=True)  # rank 0
          >>> td = td.consolidate(metadata=True)
          >>> td.$recv(0, consolidated=True)  # rank 1
          >>> assert_same(td, sample(1))
      in-place:
        if: $receives
        text: The values go into the tensors that the receiver holds, also if it is locked or its keys are in another order.
        ranks: 2
        check: |
          >>> td = dense(dict(reversed(sample(0).items())), [2], names=["env"]).lock_()  # rank 1
          >>> obs = td["obs"]
          >>> _ = td.$send(dst=1) if rank == 0 else td.$recv(src=0)
          >>> obs.tolist(), td["obs"] is obs
          ([[1.0, 2.0], [3.0, 4.0]], True)
          >>> td.is_locked, td.names  # rank 1
          (True, ['env'])
      non-tensor:
        text: Non-tensor data does not travel. The receiver keeps its own.
        ranks: 2
        check: |
          >>> td["host"] = f"node-{rank}"
          >>> _ = td.$send(dst=1) if rank == 0 else td.$recv(src=0)
          >>> td["host"] == f"node-{rank}", td["next", "step"]
          (True, tensor([5, 6]))
      tags:
        text: The tags count up from `init_tag`. `recv` and `isend` return the last, and `send` and `irecv` return None.
        ranks: 2
        check: |
          >>> result = td.$send(1, init_tag=10) if rank == 0 else td.$recv(0, init_tag=10)
          >>> result  # rank $tagged
          11
          >>> result is None  # rank $untagged
          True
          >>> assert_same(td, sample(1))
      pseudo-rand:
        text: With `pseudo_rand=True` the tags are scattered, and depend on `init_tag` alone. The sequence is each backend's own.
        ranks: 2
        needs: [one-backend]
        check: |
          >>> def transfer(seed):
          ...     if rank == 0:
          ...         return td.$send(1, init_tag=seed, pseudo_rand=True)
          ...     return td.$recv(0, init_tag=seed, pseudo_rand=True)
          >>> first, again, other = transfer(3), transfer(3), transfer(4)
          >>> first == again, first in (4, other, other - 1)  # rank $tagged
          (True, False)
          >>> assert_same(td, sample(1))
      consolidated-tags:
        text: With `consolidated=True`, `init_tag` and `pseudo_rand` have no effect.
        ranks: 2
        check: |
          >>> td = td.consolidate()
          >>> td.$send(1, consolidated=True, init_tag=7, pseudo_rand=True)  # rank 0
          >>> td.$recv(0, consolidated=True, init_tag=9)  # rank 1
          >>> assert_same(td, sample(1))
      sub-group:
        text: In a sub-group `$peer` is still a global rank, and `group_$peer` counts within the group.
        ranks: 3
        given: |
          pair = dist.new_group([1, 2])
          first, second = dense(sample(rank), [2]), dense(sample(10 * rank), [2])
        check: |
          >>> _ = first.$send(2, group=pair), second.$send(group=pair, group_dst=1)  # rank 1
          >>> _ = first.$recv(group=pair, group_src=0), second.$recv(1, group=pair)  # rank 2
          >>> first["next", "step"], second["next", "step"]  # rank 2
          (tensor([5, 6]), tensor([50, 60]))
      stand-alone:
        text: With `group_$peer`, the group may be one that was built on a store and that `torch.distributed` does not know.
        ranks: 2
        check: |
          >>> store = dist.PrefixStore("own", dist.distributed_c10d._get_default_store())
          >>> own = dist.ProcessGroupGloo(store, 1 - rank, 2)
          >>> _ = td.$send(group=own, group_dst=0) if rank == 0 else td.$recv(group=own, group_src=1)
          >>> assert_same(td, sample(1))
          >>> dist.barrier()
      handles:
        if: $waits
        text: With `$early=True` the call returns at once. The transfer is over when `wait()` has returned on each handle.
        ranks: 2
        check: |
          >>> mine, theirs = dense(sample(rank + 1), [2]), dense(sample(0), [2])
          >>> works = mine.isend(1, return_early=True) + theirs.irecv(1, return_premature=True)  # rank 0
          >>> dist.barrier()
          >>> works = mine.isend(0, return_early=True) + theirs.irecv(0, return_premature=True)  # rank 1
          >>> len([work.wait() for work in works])
          4
          >>> assert_same(theirs, sample(2 - rank))
      one-handle:
        if: $waits
        text: A consolidated transfer has one handle.
        ranks: 2
        check: |
          >>> td = td.consolidate()
          >>> (work,) = td.isend(1, consolidated=True, return_early=True)  # rank 0
          >>> (work,) = td.irecv(0, consolidated=True, return_premature=True)  # rank 1
          >>> _ = work.wait()
          >>> assert_same(td, sample(1))
      mixes:
        if: $waits
        text: The other side may use the blocking method.
        ranks: 2
        check: |
          >>> _ = td.isend(1) if rank == 0 else td.recv(0)
          >>> _ = td.irecv(1) if rank == 0 else (td * 2).send(0)
          >>> assert_same(td, sample(2 - rank))
      any-strides:
        text: Tensors that are not contiguous travel, and are written in place.
        profile: hardened
        ranks: 2
        check: |
          >>> base = count(2, 4) if rank == 0 else zeros(2, 4)
          >>> td = dense({"odd": base[:, 1::2], "wave": (tensor([1j, 2j]) * (1 - rank)).conj()}, [2])
          >>> _ = td.$send(1) if rank == 0 else td.$recv(0)
          >>> base.tolist(), td["wave"].imag.tolist()  # rank 1
          ([[0.0, 1.0, 0.0, 3.0], [0.0, 5.0, 0.0, 7.0]], [-1.0, -2.0])
      pipe:
        if: $blocks
        text: With a pipe as `$peer` the tensordict goes through it, and the tags and `consolidated` have no effect. `recv` returns what arrived.
        needs: [private-network, ucxx]
        uses: [pipes]
        given: |
          sender, receiver = connected()
          td = dense(sample(0), [2])
        check: |
          >>> dense(sample(1), [2]).send(sender, init_tag=3, pseudo_rand=True)
          >>> arrived = td.recv(receiver, init_tag=4, consolidated=True)
          >>> assert_same(arrived, sample(1))
          >>> arrived is td, td["next", "step"]
          (False, tensor([0, 0]))
      pipe-in-place:
        if: $blocks
        text: A receiver that is consolidated with the layout of what comes through the pipe takes the values, and is the result.
        needs: [private-network, ucxx]
        uses: [pipes]
        given: |
          sender, receiver = connected()
          td = dense(sample(0), [2]).consolidate(metadata=True)
        check: |
          >>> dense(sample(1), [2]).send(sender)
          >>> td.recv(receiver) is td
          True
          >>> assert_same(td, sample(1))
    raises:
      no-peer:
        type: ValueError
        when: Neither `$peer` nor `group_$peer` is given.
        ranks: 2
        call: td.$op()
        control: td.$send(1) if rank == 0 else td.$recv(0)
      two-peers:
        type: ValueError
        when: Both `$peer` and `group_$peer` are given.
        ranks: 2
        call: td.$op(1 - rank, group=dist.group.WORLD, group_$peer=1 - rank)
        control: td.$send(1, group=dist.group.WORLD) if rank == 0 else td.$recv(0, group=dist.group.WORLD)
      pipe-and-rank:
        if: $blocks
        type: ValueError
        when: A pipe comes with `group_$peer`.
        needs: [private-network, ucxx]
        uses: [pipes]
        given: |
          sender, receiver = connected()
          td = dense(sample(0), [2])
          td.send(sender)
        call: td.$op(receiver, group_$peer=0)
        control: td.$op(receiver)
      no-group:
        type: ValueError
        when: "`group_$peer` is given without `group`."
        ranks: 2
        call: td.$op(group_$peer=1 - rank)
        control: td.$send(group=dist.group.WORLD, group_dst=1) if rank == 0 else td.$recv(group=dist.group.WORLD, group_src=0)
      not-consolidated:
        if: $receives
        type: AttributeError
        when: "`consolidated=True`, and the receiver is not consolidated."
        ranks: 2
        call: td.$recv(1 - rank, consolidated=True)
        control: td.$send(1, consolidated=True) if rank == 0 else td.consolidate().$recv(0, consolidated=True)
      not-a-peer:
        if: $blocks
        type: ValueError
        when: "`$peer` is this rank itself."
        profile: hardened
        ranks: 2
        call: td.$op(rank)
        control: td.$send(1) if rank == 0 else td.$recv(0)
    unsampled: It needs a peer.
    examples:
      weights:
        text: Rank 0 hands its weights to rank 1. Each line runs on both, unless it is marked.
        ranks: 2
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> weights = TensorDict(bias=torch.tensor([0.5, 1.5]))  # rank 0
          >>> _ = weights.$send(dst=1)  # rank 0
          >>> weights = TensorDict(bias=torch.zeros(2))  # rank 1
          >>> _ = weights.$recv(src=0)  # rank 1
          >>> weights["bias"]
          tensor([0.5000, 1.5000])
