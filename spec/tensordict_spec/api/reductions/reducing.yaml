name: reducing
type: chapter
title: Reducing a tensordict
summary: The rules that sums, extremes and statistics share.
description: >
  A reduction works on each leaf by itself, and `dim` names a batch dimension. Two forms go beyond
  torch: `dim="feature"` reduces what follows the batch dimensions, and `reduce=True` pools all the
  leaves into one tensor.
see: [TensorDictBase.sum, TensorDictBase.mean, TensorDictBase.max]
given: |
  td = make({"pos": count(2, 3), "arm": {"angle": count(2, 3, 2)}}, [2, 3], names=["env", "time"], device="cpu")
clauses:
  metadata:
    text: The reduced dimensions leave the batch size and the names. With `keepdim=True` they stay, with size 1. The device is kept.
    check: |
      >>> [(batch(r), r.names) for r in (td.sum(0), td.sum(-1, keepdim=True), td.sum("feature"), td.sum())]
      [([3], ['time']), ([2, 1], ['env', 'time']), ([2, 3], ['env', 'time']), ([], [])]
      >>> td.sum(0).device, td.sum().device
      (device(type='cpu'), device(type='cpu'))
  none:
    text: "`dim=None` is the same as no `dim`."
    check: |
      >>> plain(td.sum(None))
      {'arm': {'angle': 66.0}, 'pos': 15.0}
  keepdim-alone:
    text: With `keepdim=True` and no `dim`, every dimension of a leaf has size 1.
    check: |
      >>> batch(td.sum(keepdim=True)), shapes(td.sum(keepdim=True))
      ([1, 1], {'arm': {'angle': [1, 1, 1]}, 'pos': [1, 1]})
  unlocked:
    text: The result of a sum is not locked.
    check: |
      >>> td.lock_().sum(0).is_locked
      False
  nested-batch:
    text: A nested tensordict keeps its further batch dimensions, and they do not count as features.
    given: |
      td = make({"arm": dense({"angle": ones(2, 3, 4)}, [2, 3])}, [2])
    check: |
      >>> batch(td.sum(0).get("arm")), shapes(td.sum("feature"))
      ([3], {'arm': {'angle': [2, 3]}})
  no-features:
    text: With `dim="feature"`, a leaf with no feature dimensions counts as having one feature.
    check: |
      >>> plain(td.sum("feature"))["pos"]
      [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]
  empty-batch:
    text: A dimension of size 0 reduces as in torch.
    needs: [empty-batch]
    check: |
      >>> nothing = make({"obs": zeros(0, 2)}, [0])
      >>> plain(nothing.sum(0)), plain(nothing.prod(0)), shapes(nothing.sum("feature"))
      ({'obs': [0.0, 0.0]}, {'obs': [1.0, 1.0]}, {'obs': [0]})
  non-tensor:
    text: A sum keeps an object that stands for the whole batch. `reduce=True` ignores it.
    given: |
      td = dense({"reward": ones(2), "task": "reach"}, [2])
    check: |
      >>> plain(td.sum(0)), td.sum(reduce=True)
      ({'reward': 2.0, 'task': 'reach'}, tensor(2.))
  per-row-objects:
    text: Non-tensor data that differs within the batch is left out when the batch size changes, and kept when it does not.
    profile: hardened
    needs: [holds-stacks]
    given: |
      td = make({"obs": ones(2, 3), "side": tensordict.NonTensorStack("left", "right"), "task": "reach"}, [2])
    check: |
      >>> total = plain(td.sum(0))
      >>> total["task"], total.get("side"), plain(td.sum("feature"))["side"]
      ('reach', None, ['left', 'right'])
  unbatched:
    text: A sum passes an `UnbatchedTensor` on unchanged.
    given: |
      td = dense({"reward": ones(2), "table": tensordict.UnbatchedTensor(count(3))}, [2])
    check: |
      >>> plain(td.sum(0))
      {'reward': 2.0, 'table': [0.0, 1.0, 2.0]}
  jagged:
    text: A sum without `dim` takes a jagged nested tensor.
    given: |
      td = dense({"tokens": torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)}, [2])
    check: |
      >>> plain(td.sum())
      {'tokens': 3.0}
  negative-pooled-dim:
    text: With `reduce=True` too, a negative `dim` counts from the end of the batch dimensions.
    profile: hardened
    given: |
      td = make({"obs": ones(2, 3), "goal": ones(2, 3)}, [2])
    check: |
      >>> td.sum(-1, reduce=True)
      tensor([4., 4., 4.])
  pooled-keepdim:
    text: With `reduce=True` and no `dim`, `keepdim=True` gives a dimension of size 1 for each batch dimension.
    profile: hardened
    check: |
      >>> td.sum(reduce=True, keepdim=True)
      tensor([[81.]])
raises:
  feature-keepdim:
    type: TypeError
    when: '`keepdim=True` comes with `dim="feature"`.'
    call: td.sum("feature", keepdim=True)
    control: td.sum("feature", keepdim=False)
  nothing-to-pool:
    type: ValueError
    when: "`reduce=True` finds no tensor."
    given: ""
    call: dense({}, [2]).sum(reduce=True)
    control: dense({}, [2]).sum()
  uneven-pool:
    type: RuntimeError
    when: With `reduce=True` and an integer `dim`, the leaves differ in their number of dimensions.
    call: td.sum(0, reduce=True)
    control: td.sum("feature", reduce=True)
  key-collision:
    type: KeyError
    when: "`key_transform` gives two entries the same name."
    profile: hardened
    needs: [free-keys]
    call: 'td.sum(key_transform=lambda key: "total")'
    control: 'td.sum(key_transform=lambda key: f"total_{key}")'
laws:
  leafwise:
    text: Along a batch dimension, a reduction gives what torch gives on each leaf, with the names of the dimensions that remain.
    uses: [drawn-leaves]
    given: ""
    code: |
      @law(size=sizes, name=st.sampled_from(["sum", "nansum", "mean", "nanmean", "prod", "std", "var", "logsumexp"]), dim=st.integers(-3, 2), keepdim=st.booleans(), examples=15)
      def matches_torch(size, name, dim, keepdim):
          dim = max(-len(size), min(dim, len(size) - 1))
          x, names, front = drawn(size), names_for(size), dim % len(size)
          result = getattr(make(x, size, names=names), name)(dim, keepdim)
          assert_same(result, each(lambda leaf: getattr(torch, name)(leaf, front, keepdim=keepdim), x))
          assert batch(result) == list(zeros(size).sum(front, keepdim).shape)
          assert result.names == [n for d, n in enumerate(names) if keepdim or d != front]
  features:
    text: Summing the features of each leaf and then adding the leaves equals `sum("feature", reduce=True)`.
    uses: [drawn-leaves]
    given: ""
    code: |
      @law(size=sizes, examples=6)
      def pools(size):
          x = drawn(size)
          td = make(x, size)
          parts = {"pos": x["pos"], "arm": {"angle": x["arm"]["angle"].sum(-1), "grip": x["arm"]["grip"].sum((-2, -1))}}
          assert_same(td.sum("feature"), parts)
          assert_same(td.sum("feature", reduce=True), parts["pos"] + sum(parts["arm"].values()))
examples:
  joint-log-prob:
    text: One log-probability for each element of the batch, from those of several actions.
    code: |
      >>> from tensordict import TensorDict
      >>> log_probs = TensorDict(move=[[-1.0, -2.0], [-0.5, -0.5]], grip=[-1.0, -3.0], batch_size=[2])
      >>> log_probs.sum("feature", reduce=True)
      tensor([-4., -4.])
---
fixture: reduction-sample
text: "`td` has batch size `[2, 3]` and the leaves `x` and `deep`, which has two features. `both(fn)` is `fn` of each."
code: |
  x = tensor([[2.0, -1.0, 4.0], [0.5, 3.0, 1.5]])
  deep = torch.stack([x + 1, x * x], -1)

  def sample():
      return {"pos": x.clone(), "arm": {"angle": deep.clone()}}

  def both(fn):
      return {"pos": fn(x), "arm": {"angle": fn(deep)}}
