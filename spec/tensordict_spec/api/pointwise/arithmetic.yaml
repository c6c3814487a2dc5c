name: arithmetic
type: chapter
title: Pointwise arithmetic
summary: The rules that pointwise methods and operators share.
description: >
  A pointwise call applies one torch function to each leaf. Its other operands are numbers, tensors or
  tensordicts. A tensor operand describes the batch, not the features: on a batch of 2, a tensor of
  shape `[2]` gives each of the two elements its own value, whatever the shapes of the leaves.
see: [TensorDictBase.add, TensorDictBase.abs, TensorDictBase.__eq__, TensorDictBase.where]
given: |
  td = make({"pos": tensor([1.0, 2.0]), "arm": {"angle": count(2, 2)}}, [2])
  before = plain(td)
clauses:
  metadata:
    text: A result has the batch size, the dimension names and the device of the tensordict.
    given: |
      td = make({"arm": {"angle": ones(2, 3)}}, [2, 3], names=["env", "time"], device="cpu")
    check: |
      >>> {(tuple(batch(r)), tuple(r.names), r.device.type) for r in (td.cos(), td + 1, td * ones(2, 3), td - td)}
      {((2, 3), ('env', 'time'), 'cpu')}
  nested-batch:
    text: A nested tensordict with a longer batch size keeps it.
    given: |
      td = make({"arm": dense({"angle": ones(2, 3)}, [2, 3])}, [2])
    check: |
      >>> [batch(r.get("arm")) for r in (td.cos(), td * ones(2), td + td)]
      [[2, 3], [2, 3], [2, 3]]
  class:
    text: A `TensorDict`, a lazy stack and a tensorclass each give a result of their own class.
    kinds: [dense, lazy, tensorclass]
    check: |
      >>> {type(r) for r in (td.cos(), td + 1, td + td, td == 1)} == {type(td)}
      True
  new-leaves:
    text: The leaves of a result are new, also where no value changes.
    check: |
      >>> _ = td.abs().add_(1), (td + 0).add_(1)
      >>> plain(td) == before
      True
  lock:
    text: The result of a unary or binary method, or of an arithmetic operator, is locked if the tensordict is.
    check: |
      >>> (td + 1).is_locked
      False
      >>> _ = td.lock_()
      >>> td.cos().is_locked, (td + 1).is_locked, (td * td).is_locked
      (True, True, True)
  lock-with-tensor:
    text: That holds for a tensor operand too.
    check: |
      >>> (td.lock_() + ones(2)).is_locked
      True
  by-key:
    text: Two tensordicts meet key by key, whatever the order of their keys and their kinds.
    check: |
      >>> other = dense({"arm": {"angle": full((2, 2), 10.0)}, "pos": full((2,), 100.0)}, [2])
      >>> plain(td + other)
      {'arm': {'angle': [[10.0, 11.0], [12.0, 13.0]]}, 'pos': [101.0, 102.0]}
      >>> plain(other + td) == plain(td + other)
      True
  default:
    text: With `default="intersection"` a binary method keeps the leaves that both sides have, at any depth. With a tensor as `default`, that tensor stands for a leaf that either side lacks.
    needs: [free-keys]
    given: |
      td = make({"pos": ones(2), "arm": {"angle": ones(2), "grip": ones(2)}}, [2])
      other = make({"arm": {"angle": ones(2)}, "leg": {"knee": ones(2, 1)}}, [2])
    check: |
      >>> plain(td.sub(other, default="intersection"))
      {'arm': {'angle': [0.0, 0.0]}}
      >>> plain(td.sub(other, default=tensor(5.0)))
      {'arm': {'angle': [0.0, 0.0], 'grip': [-4.0, -4.0]}, 'leg': {'knee': [[4.0], [4.0]]}, 'pos': [-4.0, -4.0]}
  tensor:
    text: A tensor lines up with the batch dimensions, and is repeated over the features. One with no dimensions acts as a number.
    check: |
      >>> plain(td * tensor([1.0, 10.0]))
      {'arm': {'angle': [[0.0, 1.0], [20.0, 30.0]]}, 'pos': [1.0, 20.0]}
      >>> plain(td * tensor(2.0)) == plain(td * 2)
      True
  broadcast:
    text: The batch size and the shape of a tensor, or two batch sizes, broadcast from the right as in torch. The result has the joint batch size.
    check: |
      >>> wide = td + tensor([[0.0], [10.0], [20.0]])
      >>> batch(wide), plain(wide)["pos"], shapes(wide)["arm"]
      ([3, 2], [[1.0, 2.0], [11.0, 12.0], [21.0, 22.0]], {'angle': [3, 2, 2]})
      >>> offset = dense({"pos": tensor(10.0), "arm": {"angle": tensor([10.0, 20.0])}}, [])
      >>> plain(td + offset)
      {'arm': {'angle': [[10.0, 21.0], [12.0, 23.0]]}, 'pos': [11.0, 12.0]}
  features:
    text: Paired leaves broadcast their feature dimensions.
    check: |
      >>> plain(td * dense({"pos": ones(2), "arm": {"angle": tensor([[1.0], [10.0]])}}, [2]))["arm"]
      {'angle': [[0.0, 1.0], [20.0, 30.0]]}
  rows-never-mix:
    text: That happens within each element of the batch, also when one leaf has fewer dimensions than the other.
    profile: hardened
    check: |
      >>> plain(td * dense({"pos": ones(2, 1), "arm": {"angle": tensor([1.0, 10.0])}}, [2]))
      {'arm': {'angle': [[0.0, 1.0], [20.0, 30.0]]}, 'pos': [[1.0], [2.0]]}
  promotion:
    text: Each leaf's dtype is promoted on its own, as in torch.
    given: |
      td = make({"step": tensor([1, 2]), "obs": ones(2).half()}, [2])
    check: |
      >>> dtypes(td + 1), dtypes(td / 2)
      ({'obs': torch.float16, 'step': torch.int64}, {'obs': torch.float16, 'step': torch.float32})
  non-tensor:
    text: Non-tensor data takes no part. The result has that of the tensordict, and the other operand need not have it.
    needs: [holds-stacks]
    given: |
      td = make({"pos": ones(2), "side": tensordict.NonTensorStack("left", "right")}, [2])
    check: |
      >>> plain(td.neg()), plain(td + make({"pos": ones(2)}, [2]))
      ({'pos': [-1.0, -1.0], 'side': ['left', 'right']}, {'pos': [2.0, 2.0], 'side': ['left', 'right']})
  empty-batch:
    text: A batch with no elements gives one with no elements.
    needs: [empty-batch]
    given: |
      td = make({"obs": zeros(0, 3)}, [0])
    check: |
      >>> shapes(td.exp()), shapes(td + td), shapes(td * zeros(0))
      ({'obs': [0, 3]}, {'obs': [0, 3]}, {'obs': [0, 3]})
  no-leaves:
    text: A tensordict with no leaves gives another.
    given: ""
    check: |
      >>> nothing = dense({}, [2])
      >>> plain(nothing.exp()), plain(nothing + nothing), batch(nothing.add_(1))
      ({}, {}, [2])
  many-leaves:
    text: The number of leaves makes no difference to the values or the dtypes.
    given: |
      data = {f"k{i}": (arange(2) + i + 1).to([torch.float32, torch.float64, torch.int64][i % 3]) for i in range(24)}
      td = dense({key: x.clone() for key, x in data.items()}, [2])
    check: |
      >>> assert_same(td.sqrt(), {key: x.sqrt() for key, x in data.items()})
      >>> assert_same(td.sub(td / 2, alpha=3), {key: x - 3 * (x / 2) for key, x in data.items()})
      >>> assert_same(td.maximum(4), {key: x.clamp_min(4) for key, x in data.items()})
      >>> assert_same(td.mul_(tensor([2, 3])), {key: x * tensor([2, 3]) for key, x in data.items()})
  uneven-members:
    text: The members of a lazy stack may differ in their keys and shapes.
    given: |
      rows = [dense({"obs": ones(1)}, []), dense({"obs": ones(2), "goal": ones(1)}, [])]
      td = tensordict.LazyStackedTensorDict(*rows, stack_dim=0)
    check: |
      >>> result = (td + td) * tensor([1.0, 10.0])
      >>> plain(result[0]), plain(result[1])
      ({'obs': [2.0]}, {'goal': [20.0], 'obs': [20.0, 20.0]})
  no-members:
    text: A nested lazy stack with no members does not disturb the other entries.
    profile: hardened
    given: |
      steps = tensordict.LazyStackedTensorDict(dense({"obs": ones(2)}, [2]), stack_dim=1)
      td = dense({"steps": steps[:, :0], "pos": ones(2)}, [2])
    check: |
      >>> plain((td + 1).get("pos")), batch((td + 1).get("steps"))
      ([2.0, 2.0], [2, 0])
  gradients:
    text: Gradients flow through a pointwise call.
    given: |
      weight = tensor([1.0, 2.0], requires_grad=True)
      td = dense({"pos": weight}, [2])
    check: |
      >>> (td * td + 1).get("pos").sum().backward()
      >>> weight.grad
      tensor([2., 4.])
  separate-graphs:
    text: Each leaf has a graph of its own. A result needs a gradient only if its own operands do, and a backward pass through one leaves the others usable.
    profile: hardened
    given: |
      td = dense({f"k{i}": zeros(2, requires_grad=i > 0) for i in range(12)}, [2])
    check: |
      >>> result = td.exp()
      >>> result.get("k1").sum().backward()
      >>> result.get("k2").sum().backward()
      >>> result.get("k0").requires_grad, td.get("k2").grad
      (False, tensor([1., 1.]))
  tensorclass-functions:
    text: A tensorclass takes every torch function that a `TensorDict` takes, the in-place ones, the reductions and the losses among them.
    profile: hardened
    kinds: [tensorclass]
    check: |
      >>> torch.neg_(td) is td, torch.clamp_min_(td, -1.5) is td, plain(td)["pos"]
      (True, True, [-1.0, -1.5])
      >>> total, loss = torch.sum(td), torch.nn.functional.l1_loss(td, td + 3)
      >>> plain(total)["pos"], plain(loss)["pos"], type(total) is type(loss) is type(td)
      (-2.5, 3.0, True)
  jagged:
    text: A jagged nested tensor is a leaf like any other.
    profile: hardened
    given: |
      tokens = torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)
      td = dense({"tokens": tokens, **{f"k{i}": ones(2) for i in range(12)}}, [2])
      rows = lambda td: [row.tolist() for row in td.get("tokens").unbind()]
    check: |
      >>> rows(td + 1), rows(td.neg()), rows(td + td), rows(td * tensor([1.0, 10.0]))
      ([[2.0], [2.0, 2.0]], [[-1.0], [-1.0, -1.0]], [[2.0], [2.0, 2.0]], [[1.0], [10.0, 10.0]])
      >>> rows(td.mul_(3)), rows(td == 3)
      ([[3.0], [3.0, 3.0]], [[True], [True, True]])
  vmap:
    text: Pointwise calls work under `torch.vmap`, however many leaves there are.
    profile: hardened
    given: ""
    check: |
      >>> torch.vmap(lambda x: (dense({f"k{i}": x for i in range(12)}, []) + 1).neg_().get("k0"))(count(2))
      tensor([-1., -2.])
  numpy-scalar:
    text: A NumPy scalar acts as a number, on either side of an operator.
    standard_from: "0.16"
    check: |
      >>> plain(np.float64(2) * td) == plain(td * np.float64(2)) == plain(td * 2)
      True
  in-place:
    text: A method with a trailing underscore, or an operator such as `+=`, writes into the tensors that are stored.
    needs: [stable-leaves]
    check: |
      >>> pos = td.get("pos")
      >>> td.neg_().mul_(td).add_(tensor([10.0, 20.0])).get("pos") is pos
      True
      >>> pos
      tensor([11., 24.])
  in-place-locked:
    text: It works on a locked tensordict, which stays locked.
    check: |
      >>> plain(td.lock_().neg_().add_(1))["pos"], td.is_locked
      ([0.0, -1.0], True)
  array:
    text: A NumPy array of numbers acts as a tensor, on either side of an operator.
    profile: hardened
    check: |
      >>> scale = np.array([1.0, 10.0], dtype="f4")
      >>> assert_same(td * scale, td * tensor(scale))
      >>> assert_same(scale / (td + 1), tensor(scale) / (td + 1))
  shorter-batch:
    text: A tensordict equals the same entries under a shorter batch size.
    given: |
      td = dense({"arm": {"angle": count(2, 2)}}, [2])
    check: |
      >>> bool((TensorDict(td.to_dict()) == td).all()), bool((td == TensorDict(td.to_dict())).all())
      (True, True)
  shorter-batch-leaves:
    text: If one batch size starts with the other, two leaves of one shape meet element by element, and neither is repeated.
    profile: hardened
    check: |
      >>> bare = TensorDict(tree(td))
      >>> assert_same(bare + td, td * 2)
      >>> assert_same(td - bare, td * 0)
  nested-batches-differ:
    text: If two nested tensordicts differ in their number of batch dimensions, the leaves of the shorter one are repeated over the others.
    profile: hardened
    given: |
      long = dense({"arm": dense({"angle": zeros(2, 3, 3)}, [2, 3])}, [2])
      short = dense({"arm": {"angle": count(2, 3)}}, [2])
    check: |
      >>> expected = count(2, 1, 3).expand(2, 3, 3)
      >>> (long + short)["arm", "angle"].equal(expected), (short + long)["arm", "angle"].equal(expected)
      (True, True)
  operand-overlaps:
    text: In place, an operand may be rows or a leaf of the tensordict itself. It counts with the values that it had before the call.
    profile: hardened
    given: |
      td = make({"a": count(3) + 1, "b": count(3) + 1}, [3])
    check: |
      >>> td += td[[2, 1, 0]]
      >>> plain(td)
      {'a': [4.0, 4.0, 4.0], 'b': [4.0, 4.0, 4.0]}
      >>> plain(td.div_(td.get("a")))
      {'a': [1.0, 1.0, 1.0], 'b': [1.0, 1.0, 1.0]}
      >>> plain(td.sub_(td[0]))
      {'a': [0.0, 0.0, 0.0], 'b': [0.0, 0.0, 0.0]}
  shared-leaves:
    text: In place, memory that several leaves or members share changes once.
    profile: hardened
    given: |
      steps, member = count(3), dense({"pos": ones(1)}, [])
    check: |
      >>> plain(dense({"obs": steps[:-1], "next": steps[1:], "copy": steps[1:]}, [2]).add_(10))
      {'copy': [11.0, 12.0], 'next': [11.0, 12.0], 'obs': [10.0, 11.0]}
      >>> plain(tensordict.lazy_stack([member, member]).neg_())
      {'pos': [[-1.0], [-1.0]]}
  lent-twice:
    text: An in-place call changes memory once, also if two leaves wrap one NumPy array or map one file.
    profile: hardened
    needs: [cpu]
    given: |
      array = np.zeros(2)
      wrapped = TensorDict(first=torch.from_numpy(array), second=torch.from_numpy(array))
      TensorDict(pos=zeros(1)).memmap("saved")
      mapped = tensordict.lazy_stack([tensordict.load_memmap("saved"), tensordict.load_memmap("saved")])
    check: |
      >>> plain(wrapped.add_(1)), plain(mapped.add_(1))
      ({'first': [1.0, 1.0], 'second': [1.0, 1.0]}, {'pos': [[1.0], [1.0]]})
raises:
  batch-size:
    type: RuntimeError
    when: An operand does not broadcast with the batch size.
    call: td + ones(3)
    control: td + ones(1)
  leaf-shape:
    type: RuntimeError
    when: Two paired leaves do not broadcast. The message names the key, and an in-place call writes nothing.
    profile: hardened
    call: 'td.add_(dense({"pos": ones(2), "arm": {"angle": ones(2, 3)}}, [2]))'
    control: 'td.add_(dense({"pos": ones(2), "arm": {"angle": ones(2, 1)}}, [2]))'
    mentions: angle
    after: &unchanged |
      >>> plain(td) == before
      True
  in-place-growth:
    type: RuntimeError
    when: An in-place call would need a larger batch size. Nothing is written.
    profile: hardened
    call: td.add_(ones(3, 2))
    control: td.add_(ones(2))
    after: *unchanged
  in-place-keys:
    type: KeyError
    when: The operand of an in-place call lacks a key. The message names it, and nothing is written.
    profile: hardened
    call: 'td.add_(dense({"pos": ones(2), "arm": {}}, [2]))'
    control: 'td.add_(dense({"pos": ones(2), "arm": {"angle": ones(2, 2)}}, [2]))'
    mentions: angle
    after: *unchanged
  in-place-dtype:
    type: RuntimeError
    when: An integer leaf cannot hold the result of an in-place call. The message names the key, and nothing is written.
    profile: hardened
    given: |
      td = make({"pos": ones(2), "step": tensor([1, 2])}, [2])
      before = plain(td)
    call: td.mul_(0.5)
    control: td.mul_(2)
    mentions: step
    after: *unchanged
  in-place-kernel:
    type: RuntimeError
    when: Torch has no kernel for the dtype of one leaf in an in-place call. The message names the key, and nothing is written.
    profile: hardened
    kinds: [dense, lazy]
    given: |
      td = make({"pos": ones(2), "scale": ones(2).to(torch.float8_e4m3fn)}, [2])
      before = plain(td)
    call: td.add_(1)
    control: td.exclude("scale").add_(1)
    mentions: scale
    after: *unchanged
  operand-type:
    type: TypeError
    when: The operand of an arithmetic method is not a tensordict, a tensor or a number.
    call: td + None
    control: td + 1
  default-name:
    type: ValueError
    when: '`default` is a string other than `"intersection"`.'
    profile: hardened
    call: td.add(td, default="union")
    control: td.add(td, default="intersection")
  shared-leaves-disagree:
    type: RuntimeError
    when: An in-place call would give different values to memory that two leaves or members share.
    profile: hardened
    given: |
      member = dense({"pos": tensor(1.0)}, [])
      twice = tensordict.lazy_stack([member, member])
    call: twice.add_(tensor([1.0, 2.0]))
    control: twice.add_(tensor([2.0, 2.0]))
    mentions: pos
    after: |
      >>> plain(member)
      {'pos': 1.0}
laws:
  leafwise:
    text: A unary or binary method, in place or not, gives what torch gives on each leaf, and keeps names and non-tensor data.
    needs: [holds-stacks]
    uses: [drawn-leaves]
    given: ""
    code: |
      unary = ["abs", "cos", "exp", "floor", "log", "neg", "reciprocal", "sigmoid", "sqrt", "tanh"]
      binary = ["add", "sub", "mul", "div", "pow", "clamp_min", "clamp_max"]

      @law(size=sizes, first=st.sampled_from(unary), second=st.sampled_from(binary), suffix=st.sampled_from(["", "_"]), examples=12)
      def matches_torch(size, first, second, suffix):
          x, y = drawn(size, labels=True), drawn(size)
          expected = each(getattr(torch, first), x)
          expected |= each(lambda b, a: getattr(torch, second)(a, b), y, expected)
          td = make(x, size, names=names_for(size))
          result = getattr(getattr(td, first + suffix)(), second + suffix)(make(y, size))
          assert_same(result, expected)
          assert (batch(result), result.names) == (size, names_for(size))
  per-element:
    text: With a tensor over the last batch dimensions, an operator gives what torch gives once that tensor has a dimension of size 1 for each feature dimension.
    uses: [drawn-leaves]
    given: ""
    code: |
      import operator

      @law(size=sizes, skip=st.integers(0, 2), name=st.sampled_from(["add", "sub", "truediv", "mod", "lt", "ge"]), examples=12)
      def matches_torch(size, skip, name):
          fn, x, y = getattr(operator, name), drawn(size), rand(size[skip:]) + 0.5
          padded = lambda leaf: y[(..., *[None] * (leaf.ndim - len(size)))]
          assert_same(fn(make(x, size), y), each(lambda leaf: fn(leaf, padded(leaf)), x))
examples:
  normalize:
    text: Normalize a batch with statistics of its own.
    code: |
      >>> from tensordict import TensorDict
      >>> data = TensorDict(obs=[[0.0, 10.0], [2.0, 30.0]], reward=[1.0, 5.0], batch_size=[2])
      >>> ((data - data.mean(0)) / data.std(0, correction=0))["obs"]
      tensor([[-1., -1.],
              [ 1.,  1.]])
