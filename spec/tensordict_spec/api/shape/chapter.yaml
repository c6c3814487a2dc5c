name: reshaping
type: chapter
title: Rules of the shape operations
summary: What every shape operation does with leaves, nested tensordicts, metadata and `with` blocks.
description: >-
  Think of a tensordict as a tensor whose shape is the batch size, and whose elements are records. A shape
  operation moves those records as its namesake in torch moves numbers.
see: [indexing]
uses: [batch-oracle]
clauses:
  batch-only:
    text: >-
      Dimensions count within the batch size, so `-1` is the last batch dimension. What follows the batch
      dimensions, in a leaf or in the batch size of a nested tensordict, stays as it is.
    needs: [moves-dims]
    check: |
      >>> turned = sample([2, 3]).transpose(0, -1)
      >>> shapes(turned), batch(turned.get("arm"))
      ({'arm': {'angle': [3, 2, 2, 1]}, 'id': [3, 2], 'pos': [3, 2, 2]}, [3, 2, 2])
  source-kept:
    text: Without `inplace=True` the tensordict itself does not change.
    needs: [moves-dims]
    uses: [shape-calls]
    check: |
      >>> td = sample([2, 3])
      >>> for call in calls.values():
      ...     _ = call(td)
      >>> assert_moved(td, [2, 3], lambda x: x)
  no-leaves:
    text: A tensordict without entries gets the batch size that a tensor would get.
    kinds: [dense]
    uses: [shape-calls]
    check: |
      >>> for name, call in calls.items():
      ...     found = [batch(piece) for piece in pieces(call(dense({}, [2, 3])))]
      ...     assert found == [list(piece.shape) for piece in pieces(call(count(2, 3)))], name
  device:
    text: The result has the device of the tensordict.
    needs: [moves-dims]
    uses: [shape-calls]
    check: |
      >>> calls_where(sample([2, 3], device="cpu"), lambda result: result.device != torch.device("cpu"))
      []
  lock:
    text: >-
      The result is locked if the tensordict is, except for [[TensorDictBase.gather]],
      [[TensorDictBase.masked_select]] and [[TensorDictBase.unbind]].
    uses: [shape-calls]
    kinds: [dense, tensorclass, typed]
    check: |
      >>> calls_where(sample([2, 3]).lock_(), lambda result: not result.is_locked)
      ['gather', 'masked_select', 'unbind']
      >>> calls_where(sample([2, 3]), lambda result: result.is_locked)
      []
  class:
    text: The result of a tensorclass or a typed tensordict has its class, and so has a tensorclass nested in any result.
    uses: [shape-calls]
    kinds: [tensorclass, typed]
    check: |
      >>> td = sample([2, 3])
      >>> calls_where(td, lambda result: type(result) is not type(td))
      []
      >>> calls_where(dense({"inner": td}, [2, 3]), lambda result: type(result.get("inner")) is not type(td))
      []
  nested-names:
    text: A nested tensordict keeps the names of the dimensions that it has beyond the batch size.
    kinds: [dense]
    profile: hardened
    uses: [shape-calls]
    given: |
      td = dense({"arm": dense({"angle": count(2, 3, 4)}, [2, 3, 4])}, [2, 3], names=["env", "time"])
      td.get("arm").names = ["env", "time", "joint"]
    check: |
      >>> calls_where(td, lambda result: result.get("arm").names != [*result.names, "joint"])
      []
  strings:
    text: Non-tensor data with a value for each element moves with the tensors.
    uses: [shape-calls]
    needs: [holds-stacks, moves-dims]
    check: |
      >>> for call in calls.values():
      ...     assert_like_torch([2, 3], call, strings=True)
  one-value:
    text: Non-tensor data with one value for the whole batch has that value in each element of the result.
    kinds: [dense]
    uses: [shape-calls]
    check: |
      >>> td = dense({"task": "reach"}, [2, 3])
      >>> calls_where(td, lambda result: result.get("task").tolist() != np.full(batch(result), "reach").tolist())
      []
  unbatched:
    text: An `UnbatchedTensor` keeps its shape and values.
    kinds: [dense]
    uses: [shape-calls]
    check: |
      >>> td = dense({"obs": count(2, 3), "scale": tensordict.UnbatchedTensor(count(5))}, [2, 3])
      >>> calls_where(td, lambda result: result.get("scale").tolist() != [0, 1, 2, 3, 4])
      []
  gradients:
    text: Gradients flow from the result back to the leaves.
    kinds: [dense]
    uses: [shape-calls]
    check: |
      >>> td = dense({"weight": count(2, 3).requires_grad_()}, [2, 3])
      >>> calls_where(td, lambda result: result["weight"].grad_fn is None)
      []
  jagged:
    text: A jagged nested tensor can be split, chunked and unbound along its first dimension, and unsqueezed after it.
    kinds: [dense]
    given: &jagged |
      rows = [tensor([1.0]), tensor([2.0, 3.0]), tensor([4.0, 5.0, 6.0])]
      td = dense({"tokens": torch.nested.nested_tensor(rows, layout=torch.jagged)}, [3])

      def lengths(td):
          return [row.shape[-1] for row in td["tokens"].unbind(0)]
    check: |
      >>> [[lengths(piece) for piece in split] for split in (td.split(2), td.chunk(2), td.tensor_split([1]))]
      [[[1, 2], [3]], [[1, 2], [3]], [[1], [2, 3]]]
      >>> [row["tokens"] for row in td.unbind(0)]
      [tensor([1.]), tensor([2., 3.]), tensor([4., 5., 6.])]
      >>> batch(td.unsqueeze(1)), lengths(td.unsqueeze(1))
      ([3, 1], [1, 2, 3])
  jagged-rows:
    text: Every operation that gives one batch dimension from one takes jagged nested tensors.
    kinds: [dense]
    profile: hardened
    given: *jagged
    check: |
      >>> lengths(td.flip(0)), lengths(td.roll(1, 0)), lengths(td.narrow(0, 1, 2)), lengths(td.flatten())
      ([3, 2, 1], [3, 1, 2], [2, 3], [1, 2, 3])
      >>> lengths(td.repeat(2)), lengths(td.repeat_interleave(2, 0))
      ([1, 2, 3, 1, 2, 3], [1, 1, 2, 2, 3, 3])
      >>> lengths(td.gather(0, tensor([2, 0]))), lengths(td.masked_select(tensor([True, False, True])))
      ([3, 1], [1, 3])
  block:
    text: >-
      The result of an operation that can be undone works as a context manager. On exit the inverse operation
      runs on it, and its entries are set in the tensordict, in place of the tensors that were there.
    needs: [stable-leaves]
    check: |
      >>> td = make({"obs": zeros(2, 3)}, [2, 3], names=["env", "time"])
      >>> before = td.get("obs")
      >>> with td.transpose(0, 1) as turned:
      ...     _ = turned.set("obs", count(3, 2))
      >>> plain(td), td.names, before.any()
      ({'obs': [[0.0, 2.0, 4.0], [1.0, 3.0, 5.0]]}, ['env', 'time'], tensor(False))
  block-new-keys:
    text: An entry that the block adds appears in the tensordict. One that it deletes stays there.
    needs: [free-keys]
    check: |
      >>> td = make({"obs": zeros(2, 3)}, [2, 3])
      >>> with td.flatten() as flat:
      ...     _ = flat.set(("next", "value"), ones(6, 1)).del_("obs")
      >>> shapes(td)
      {'next': {'value': [2, 3, 1]}, 'obs': [2, 3]}
  block-error:
    text: If the block raises, nothing goes back.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> with td.flip(0) as flipped:
      ...     _ = flipped.set("obs", ones(2))
      ...     raise ZeroDivisionError
      Traceback (most recent call last):
      ZeroDivisionError
      >>> plain(td)
      {'obs': [0.0, 0.0]}
  block-locked:
    text: A locked tensordict keeps its tensors, and the values of the block are copied into them.
    needs: [stable-leaves]
    check: |
      >>> td = make({"obs": zeros(2)}, [2]).lock_()
      >>> before = td.get("obs")
      >>> with td.flip(0) as flipped:
      ...     _ = flipped.set_("obs", tensor([1.0, 2.0]))
      >>> td.get("obs") is before, before
      (True, tensor([2., 1.]))
  inplace:
    text: >-
      With `inplace=True` the tensordict, and each one nested in it, keeps its identity and its keys, and
      takes the new batch size and new leaves. The tensors that it held are not written to.
    needs: [resizable, stable-leaves]
    check: |
      >>> td = sample([2, 3])
      >>> arm, before = td.get("arm"), td.get("id")
      >>> td.repeat(2, 1, inplace=True) is td, td.get("arm") is arm, before
      (True, True, tensor([[0, 1, 2], [3, 4, 5]]))
      >>> assert_moved(td, [2, 3], lambda x: x.repeat(2, 1))
  inplace-strings:
    text: Non-tensor data follows an operation in place too.
    profile: hardened
    needs: [resizable, holds-stacks, replaces-leaves]
    check: |
      >>> td = sample([2, 3], strings=True)
      >>> _ = td.roll(1, 1, inplace=True).flatten(inplace=True).repeat(2, inplace=True)
      >>> assert_moved(td, [2, 3], lambda x: x.roll(1, 1).flatten().repeat(2))
  inplace-shared-node:
    text: A tensordict that is nested under two keys changes once.
    kinds: [dense]
    profile: hardened
    check: |
      >>> arm = dense({"angle": count(3)}, [3])
      >>> plain(dense({"left": arm, "right": arm}, [3]).roll(1, 0, inplace=True))
      {'left': {'angle': [2.0, 0.0, 1.0]}, 'right': {'angle': [2.0, 0.0, 1.0]}}
  empty-batch:
    text: A first batch dimension of size 0 works as it does in torch.
    needs: [empty-batch, moves-dims]
    check: |
      >>> for op in (
      ...     lambda x: x.flatten(), lambda x: x.reshape(3, 0), lambda x: x.transpose(0, 1), lambda x: x.chunk(2),
      ...     lambda x: x.split(2), lambda x: x.unbind(0), lambda x: x.repeat(2, 2), lambda x: x.roll(1),
      ... ):
      ...     assert_like_torch([0, 3], op)
raises:
  inplace-locked:
    type: RuntimeError
    when: An operation with `inplace=True` meets a locked tensordict.
    needs: [resizable, replaces-leaves]
    call: sample([2, 3]).lock_().flatten(inplace=True)
    control: sample([2, 3]).flatten(inplace=True)
  inplace-nested-lock:
    type: RuntimeError
    when: An operation with `inplace=True` meets a nested tensordict that is locked. Nothing changes.
    profile: hardened
    needs: [resizable, replaces-leaves]
    given: |
      td = sample([2, 3])
    call: td.get("arm").lock_(); td.flatten(inplace=True)
    control: td.flatten(inplace=True)
    after: |
      >>> assert_moved(td, [2, 3], lambda x: x)
  inplace-lazy:
    type: NotImplementedError
    when: An operation with `inplace=True`, other than [[TensorDictBase.roll]], meets a lazy stack.
    kinds: [lazy]
    call: sample([2, 3]).flatten(inplace=True)
    control: sample([2, 3]).to_tensordict().flatten(inplace=True)
  inplace-holds-lazy:
    type: NotImplementedError
    when: The same holds for a tensordict with a lazy stack nested in it. Nothing changes.
    kinds: [lazy]
    given: |
      td = dense({"step": count(2, 3), "agents": sample([2, 3])}, [2, 3])
    call: td.reshape(6, inplace=True)
    control: td.to_tensordict().reshape(6, inplace=True)
    after: |
      >>> batch(td), td["step"].shape
      ([2, 3], torch.Size([2, 3]))
  inplace-bad-leaf:
    type: RuntimeError
    kinds: [dense]
    when: An operation with `inplace=True` cannot be done on some leaf. The message names it, and nothing changes.
    profile: hardened
    given: |
      tokens = torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)
      td = dense({"step": count(2), "tokens": tokens}, [2])
    call: td.reshape(1, 2, inplace=True)
    control: td.exclude("tokens").reshape(1, 2, inplace=True)
    mentions: tokens
    after: |
      >>> batch(td), td["step"]
      ([2], tensor([0., 1.]))
