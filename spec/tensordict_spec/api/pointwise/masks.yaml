name: TensorDictBase.where
summary: Return these elements where a mask is true, and those of `other` elsewhere.
description: >
  A tensor `other` is not a tensor over the batch, as it is in [[arithmetic]]. Give it as many
  dimensions as the leaves, or pass a tensordict.
usage: >-
  Use `where` to choose, row by row, between this tensordict and another, and get a new one of the same batch
  size. Note that this one is kept where the mask is true. To overwrite rows in place, assign to `td[mask]`. To
  drop rows, index with the mask.
signature: (condition, other, *, out=None, pad=None, update_batch_size=False)
params:
  condition: {type: Tensor, text: A boolean mask over the first batch dimensions.}
  other: {type: TensorDictBase | Tensor | float, text: What to take where the mask is false.}
  out: {type: TensorDictBase | None, text: A tensordict that receives the entries of the result.}
  pad: {type: float | bool | None, text: The value of a leaf that one of the two tensordicts lacks.}
  update_batch_size: {type: bool, text: Whether `out` may take the batch size of the result.}
returns: {type: Self, text: "A new tensordict, or `out`."}
see: [torch.where, TensorDictBase.masked_fill]
uses: [leaves-of]
given: |
  td = make(leaves(count(2, 2) + 1), [2])
  keep = tensor([True, False])
clauses:
  number:
    text: The mask picks whole elements of the batch, with all their features. The tensordict itself is unchanged.
    check: |
      >>> plain(td.where(keep, 0)), plain(td)["pos"]
      ({'arm': {'angle': [[1.0, 2.0], [0.0, 0.0]]}, 'pos': [1.0, 0.0]}, [1.0, 3.0])
  tensordict:
    text: A tensordict `other` is paired by key.
    check: |
      >>> plain(td.where(keep, make(leaves(-count(2, 2)), [2])))
      {'arm': {'angle': [[1.0, 2.0], [-2.0, -3.0]]}, 'pos': [1.0, -2.0]}
  tensor:
    text: A tensor `other` with the shape of the leaves gives its own elements.
    check: |
      >>> plain(make({"obs": ones(2, 2)}, [2]).where(keep, count(2, 2)))
      {'obs': [[1.0, 1.0], [2.0, 3.0]]}
  tensor-from-right:
    text: A tensor `other` with fewer dimensions lines up with the last dimensions of a leaf, as in torch.
    given: ""
    check: |
      >>> plain(dense({"obs": ones(2, 2)}, [2]).where(tensor([True, False]), tensor([8.0, 9.0])))
      {'obs': [[1.0, 1.0], [8.0, 9.0]]}
  short-mask:
    text: A mask with fewer dimensions than the batch covers the first ones.
    check: |
      >>> plain(make({"obs": ones(2, 2)}, [2, 2]).where(keep, 0))
      {'obs': [[1.0, 1.0], [0.0, 0.0]]}
  metadata:
    text: Batch size, dimension names and device carry over.
    check: |
      >>> result = make(leaves(ones(2, 2)), [2], names=["env"], device="cpu").where(keep, 0)
      >>> batch(result), result.names, result.device
      ([2], ['env'], device(type='cpu'))
  non-tensor:
    text: Non-tensor data that both tensordicts have is picked by the mask too.
    needs: [str-stays-str]
    check: |
      >>> sides = lambda side: make({"pos": zeros(2), "side": side}, [2])
      >>> plain(sides("left").where(keep, sides("right")))["side"]
      ['left', 'right']
  on-non-tensor:
    text: Called on non-tensor data itself, it picks the object of each position.
    given: |
      left, right = (tensordict.NonTensorData(side, batch_size=[2]) for side in ("left", "right"))
    check: |
      >>> left.where(tensor([True, False]), right).tolist()
      ['left', 'right']
      >>> result = left.where(tensor([False, False]), right)
      >>> type(result).__name__, result.data
      ('NonTensorData', 'right')
      >>> tensordict.NonTensorStack("a", "b").where(tensor([False, True]), right).tolist()
      ['right', 'b']
  pad:
    text: With `pad` the result has the keys of both, and `pad` fills in for the side that lacks one.
    needs: [free-keys]
    check: |
      >>> plain(make({"old": ones(2)}, [2]).where(keep, make({"new": tensor([5, 6])}, [2]), pad=-1))
      {'new': [-1, 6], 'old': [1.0, -1.0]}
  out:
    text: "`out` receives the entries, and is returned."
    check: |
      >>> out = make(leaves(zeros(2, 2)), [2])
      >>> td.where(keep, -1, out=out) is out, plain(out)["pos"]
      (True, [1.0, -1.0])
  update-batch-size:
    text: With `update_batch_size=True` a lazy stack `out` gets as many members as the result.
    kinds: [lazy]
    check: |
      >>> out = make(leaves(zeros(3, 2)), [3])
      >>> _ = td.where(keep, -1, out=out, update_batch_size=True)
      >>> batch(out), plain(out)["pos"]
      ([2], [1.0, -1.0])
  aftermath:
    text: A `TensorDict` gives an unlocked result with its names and device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.where(td["step"] > 2, td))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.where(td["step"] > 2, td))
      True
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked().zero_().lock_()
      >>> result = td.where(count(2, 3) > 2, td, out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
  shorter-out:
    text: With `update_batch_size=True`, an `out` with a shorter batch size gets that of the result.
    profile: hardened
    given: |
      td, out = dense({"pos": ones(2)}, [2]), dense({}, [])
    check: |
      >>> _ = td.where(tensor([True, False]), 0, out=out, update_batch_size=True)
      >>> batch(out), plain(out)
      ([2], {'pos': [1.0, 0.0]})
  whole-members:
    text: The members of two lazy stacks may differ in shape. Each is taken whole from one side.
    given: &ragged |
      def ragged(value, *lengths):
          return tensordict.lazy_stack([dense({"obs": full((n,), value)}, []) for n in lengths])

      def rows(stack):
          return [member["obs"].tolist() for member in stack.unbind(0)]

      keep = tensor([True, False, False])
    check: |
      >>> rows(ragged(0, 1, 3, 2).where(keep, ragged(7, 3, 1, 3)))
      [[0], [7], [7, 7, 7]]
  dense-out:
    text: A `TensorDict` as `out` cannot hold such members. The leaves then broadcast, as in `torch.where`.
    given: *ragged
    check: |
      >>> old = dense({"obs": zeros(3, 2)}, [3])
      >>> rows(old.where(keep, ragged(7, 1, 1, 1), out=old))
      [[0.0, 0.0], [7.0, 7.0], [7.0, 7.0]]
  whole-nested-members:
    text: That holds for nested stacks and with `pad`. The members of the result are copies.
    profile: hardened
    given: *ragged
    check: |
      >>> old, new = (dense({"team": stack, "step": arange(3)}, [3]) for stack in (ragged(0, 1, 3, 2), ragged(7, 3, 1, 3)))
      >>> result = old.where(keep, new, pad=0).add_(1)
      >>> rows(result["team"]), result["step"].tolist(), rows(old["team"])[0]
      ([[1], [8], [8, 8, 8]], [1, 2, 3], [0])
raises:
  keys:
    type: KeyError
    when: Only one of the two tensordicts has a key, and there is no `pad`.
    call: 'td.where(keep, make({**leaves(zeros(2, 2)), "extra": zeros(2)}, [2]))'
    control: td.where(keep, make(leaves(zeros(2, 2)), [2]))
    mentions: extra
  mask-shape:
    type: RuntimeError
    when: The mask does not fit the batch size.
    profile: hardened
    call: td.where(tensor([True, False, True]), 0)
    control: td.where(keep, 0)
samples:
  other: {call: "td.where(mask, other)", effect: copy, needs: [only-tensors]}
  number: {call: "td.where(mask, number)", effect: copy, values: computed, needs: [only-tensors]}
  padded:
    call: 'td.where(mask, other.exclude("obs"), pad=0)'
    effect: copy
    values: computed
    needs: [only-tensors, free-keys]
  rows: {call: "td.where(rows[:, None].expand(3, 2), other)", effect: copy}
  out: {call: "other.where(mask, other.flip(0), out=td)", effect: changes, needs: [only-tensors, eager]}
examples:
  reset:
    text: Restart the environments that are done.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=[[3, 4], [5, 6]], steps=[9, 2], batch_size=[2])
      >>> done = torch.tensor([True, False])
      >>> state.where(~done, 0)["pos"]
      tensor([[0, 0],
              [5, 6]])
  two-sources:
    text: Take fresh states for the finished environments.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=[3, 5, 8], batch_size=[3])
      >>> fresh = TensorDict(pos=[-1, -2, -3], batch_size=[3])
      >>> done = torch.tensor([False, True, False])
      >>> fresh.where(done, state)["pos"]
      tensor([ 3, -2,  8])
---
name: torch.where
type: function
summary: Choose between two operands by a mask, where at least one is a tensordict.
signature: (condition, input, other, *, out=None)
params:
  condition: {type: Tensor, text: A boolean mask over the first batch dimensions.}
  input: {type: TensorDictBase | Tensor | float, text: What to take where the mask is true.}
  other: {type: TensorDictBase | Tensor | float, text: What to take where it is false.}
  out: {type: TensorDictBase | None, text: A tensordict that receives the entries of the result.}
returns: {type: TensorDictBase, text: "A new tensordict, or `out`."}
see: [TensorDictBase.where]
given: |
  td, keep = make({"pos": tensor([1.0, 2.0])}, [2]), tensor([True, False])
clauses:
  method:
    text: The result is that of `input.where(condition, other)`.
    check: |
      >>> plain(torch.where(keep, td, make({"pos": tensor([8.0, 9.0])}, [2]))), plain(torch.where(keep, td, 0))
      ({'pos': [1.0, 9.0]}, {'pos': [1.0, 0.0]})
  number-first:
    text: "`input` may be a number if `other` is a tensordict."
    check: |
      >>> plain(torch.where(keep, 0, td))
      {'pos': [0.0, 2.0]}
  out:
    text: "`out` receives the entries."
    needs: [replaces-leaves]
    check: |
      >>> out = make({"pos": zeros(2)}, [2])
      >>> _ = torch.where(keep, td, make({"pos": tensor([8.0, 9.0])}, [2]), out=out)
      >>> plain(out)
      {'pos': [1.0, 9.0]}
  aftermath:
    text: A `TensorDict` gives an unlocked result with its names and device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: torch.where(td["step"] > 2, td, td))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: torch.where(td["step"] > 2, td, td))
      True
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked().zero_().lock_()
      >>> result = torch.where(count(2, 3) > 2, td, td, out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
samples:
  other: {call: "torch.where(mask, td, other)", effect: copy, needs: [only-tensors]}
examples:
  accept:
    text: Accept some proposals and keep the other states.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state, proposal = (TensorDict(x=x, batch_size=[2]) for x in ([1, 2], [8, 9]))
      >>> torch.where(torch.tensor([True, False]), proposal, state)["x"]
      tensor([8, 2])
---
family: masked-fill
members:
  - {op: masked_fill, summary: Return a copy that has `value` wherever a mask is true., result: A new tensordict., in_place: "no", copies: "yes", sample_effect: "copy"}
  - {op: masked_fill_, summary: Write `value` into every leaf wherever a mask is true., result: This tensordict., in_place: "yes", copies: "no", sample_effect: "writes"}
entries:
  - name: TensorDictBase.$op
    summary: $summary
    signature: (mask, value)
    params:
      mask: {type: Tensor, text: A boolean mask over the first batch dimensions.}
      value: {type: float | bool, text: What to write.}
    returns: {type: Self, text: $result}
    see: [TensorDictBase.where]
    given: |
      td = make({"step": tensor([[1, 2], [3, 4]]), "arm": {"angle": ones(2, 2, 1)}}, [2, 2])
      before, mask = plain(td), tensor([[True, False], [False, True]])
    clauses:
      fills:
        text: Each element of the batch under the mask gets `value` in all its features. The dtypes stay.
        check: |
          >>> plain(td.$op(mask, 9))
          {'arm': {'angle': [[[9.0], [1.0]], [[1.0], [9.0]]]}, 'step': [[9, 2], [3, 9]]}
      short-mask:
        text: A mask with fewer dimensions than the batch covers the first ones.
        check: |
          >>> plain(td.$op(tensor([True, False]), 9))["step"]
          [[9, 9], [3, 4]]
      non-tensor:
        text: Non-tensor data stays as it is.
        needs: [holds-stacks]
        check: |
          >>> sided = make({"pos": ones(2), "side": tensordict.NonTensorStack("left", "right")}, [2])
          >>> plain(sided.$op(tensor([True, False]), 0))
          {'pos': [0.0, 1.0], 'side': ['left', 'right']}
      copies:
        if: $copies
        text: The tensordict itself is unchanged.
        check: |
          >>> plain(td.$op(mask, 9)) == before, plain(td) == before
          (False, True)
      locked:
        if: $in_place
        text: The tensordict is the result, and may be locked.
        check: |
          >>> td.lock_().$op(mask, 9) is td
          True
      storage:
        if: $in_place
        text: The tensors that are stored receive the value.
        needs: [stable-leaves]
        check: |
          >>> step = td.get("step")
          >>> _ = td.$op(mask, 9)
          >>> step.tolist()
          [[9, 2], [3, 9]]
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(td["step"] > 2, 0))
          True
      aftermath:
        if: $copies
        text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.masked_fill(count(2, 3) > 3, 0.0))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
      keeps:
        if: $in_place
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.masked_fill_(count(2, 3) > 3, 0.0))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
      own-mask:
        text: The mask may be a leaf of the tensordict.
        profile: hardened
        given: |
          td = make({"done": tensor([True, False]), "reward": ones(2)}, [2])
        check: |
          >>> plain(td.$op(td.get("done"), 0))
          {'done': [False, False], 'reward': [0.0, 1.0]}
    raises:
      mask-shape:
        type: RuntimeError
        when: The mask does not fit the batch size. Nothing is written.
        profile: hardened
        call: td.$op(tensor([True, False, True]), 9)
        control: td.$op(mask, 9)
        after: |
          >>> plain(td) == before
          True
    samples:
      mask:
        call: "td.$op(mask, 3)"
        effect: $sample_effect
        values: computed
        leaf: "x.index_put_((mask,), tensor(3).to(x.dtype))"
    examples:
      padding:
        text: Blank the steps after the end of an episode.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> steps = TensorDict(reward=[1.0, 2.0, 7.0], batch_size=[3])
          >>> steps.$op(torch.tensor([False, False, True]), 0)["reward"]
          tensor([1., 2., 0.])
guides:
  TensorDictBase.masked_fill_:
    usage: >-
      Use it to write one number into some rows of every tensor, such as zeros into padding. The mask covers the batch
      dimensions, so you need not expand it for each tensor. [[TensorDictBase.masked_fill]] returns a new tensordict
      instead, and [[TensorDictBase.where]] takes the values from another one.
