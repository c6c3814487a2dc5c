name: vmap
type: chapter
title: torch.vmap
summary: "`torch.vmap` maps over a batch dimension of a tensordict as it maps over a dimension of a tensor."
see: [nn.functional_vmap, pytrees]
needs: [maps-with-vmap]
given: |
  td = make({"obs": count(2, 3, 4), "next": {"reward": count(2, 3)}}, [2, 3])

  def same(row):
      return row
clauses:
  inside:
    text: The function sees a container without the mapped dimension, in its batch size and in each leaf.
    check: |
      >>> def look(row):
      ...     print(batch(row), list(row.get("obs").shape), batch(row.get("next")))
      ...     return row.get(("next", "reward")).sum()
      >>> torch.vmap(look)(td)
      [3] [3, 4] [3]
      tensor([ 3., 12.])
      >>> torch.vmap(look, in_dims=1)(td)
      [2] [2, 4] [2]
      tensor([3., 5., 7.])
  out-dims:
    text: A returned container gets the dimension at `out_dims` of its batch size.
    check: |
      >>> for in_dim, out_dim in ((0, 0), (0, 1), (1, 0), (1, 1)):
      ...     result = torch.vmap(same, in_dim, out_dim)(td)
      ...     assert_same(result.get("obs"), count(2, 3, 4).movedim(in_dim, out_dim))
      ...     print(batch(result), batch(result.get("next")))
      [2, 3] [2, 3]
      [3, 2] [3, 2]
      [3, 2] [3, 2]
      [2, 3] [2, 3]
  negative-in:
    text: A negative `in_dims` counts from the end of the batch size, not from the end of each leaf.
    check: |
      >>> assert_same(torch.vmap(lambda row: row.get("obs"), -1)(td), count(2, 3, 4).movedim(1, 0))
  negative-out:
    text: So does a negative `out_dims`.
    check: |
      >>> result = torch.vmap(same, 0, -1)(td)
      >>> batch(result), shapes(result)
      ([3, 2], {'next': {'reward': [3, 2]}, 'obs': [3, 2, 4]})
  built-inside:
    text: The function may build a tensordict from tensors. A leaf that does not depend on the input is repeated.
    given: ""
    check: |
      >>> result = torch.vmap(lambda x: TensorDict(twice=x * 2, fixed=ones(1)))(count(3))
      >>> batch(result), plain(result)
      ([3], {'fixed': [[1.0], [1.0], [1.0]], 'twice': [0.0, 2.0, 4.0]})
  constant-leaves:
    text: Such a leaf follows any `out_dims`.
    profile: hardened
    given: ""
    check: |
      >>> plain(torch.vmap(lambda x: TensorDict({"fixed": count(2)}, [2]), out_dims=-1)(count(3)))
      {'fixed': [[0.0, 0.0, 0.0], [1.0, 1.0, 1.0]]}
  writes:
    text: An entry that the function sets is in the result, and not in the input.
    check: |
      >>> result = torch.vmap(lambda row: row.set("obs", row.get(("next", "reward")) + 1))(td)
      >>> result.get("obs").tolist(), shapes(td)["obs"]
      ([[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]], [2, 3, 4])
  unmapped:
    text: With None as its `in_dims` a container is passed whole. What the function sets in it does not reach the caller's.
    check: |
      >>> result = torch.vmap(lambda whole, x: whole.set("obs", whole.get("obs") * x), (None, 0))(td, count(5))
      >>> batch(result), shapes(result), shapes(td)["obs"]
      ([5, 2, 3], {'next': {'reward': [5, 2, 3]}, 'obs': [5, 2, 3, 4]}, [2, 3, 4])
      >>> assert_same(td.get("obs"), count(2, 3, 4))
  structures:
    text: Containers may sit in tuples, lists and dicts beside tensors, on both sides. Each takes one dimension.
    check: |
      >>> swap = torch.vmap(lambda d: (d["x"], d["td"]), ({"td": 1, "x": 0},), (0, 1))
      >>> x, result = swap({"td": td, "x": count(3)})
      >>> x.tolist(), batch(result)
      ([0.0, 1.0, 2.0], [2, 3])
  nested-maps:
    text: Maps nest.
    check: |
      >>> assert_same(torch.vmap(torch.vmap(lambda cell: cell.get("obs").sum()))(td), count(2, 3, 4).sum(-1))
      >>> assert_same(tree(torch.vmap(torch.vmap(same))(td)), tree(td))
  gradients:
    text: Gradients flow through the map.
    needs: [tracks-gradients]
    check: |
      >>> x = ones(2, requires_grad=True)
      >>> torch.vmap(lambda row: row.set("x", row.get("x") * 3))(make({"x": x * 1}, [2])).get("x").sum().backward()
      >>> x.grad
      tensor([3., 3.])
  tensorclass:
    text: A tensorclass keeps its class, inside and outside.
    given: |
      class Step(tensordict.TensorClass):
          obs: torch.Tensor
          task: str
    check: |
      >>> result = torch.vmap(lambda step: Step(step.obs + 1, step.task))(Step(count(2), "reach", batch_size=[2]))
      >>> type(result) is Step, batch(result), result.obs, result[0].task
      (True, [2], tensor([1., 2.]), 'reach')
  deeper-batch:
    text: A nested tensordict keeps its further batch dimensions.
    given: ""
    check: |
      >>> team = TensorDict({"agents": TensorDict({"obs": zeros(2, 3, 4)}, [2, 3])}, [2])
      >>> batch(torch.vmap(lambda row: row)(team)["agents"])
      [2, 3]
  names:
    text: The other dimensions keep their names, and the mapped one comes back without a name.
    given: ""
    check: |
      >>> named = TensorDict({"obs": zeros(2, 3)}, [2, 3], names=["env", "time"])
      >>> torch.vmap(lambda row: print(row.names) or row)(named).names
      ['time']
      [None, 'time']
  no-leaves:
    text: A tensordict without leaves is mapped by its batch size.
    given: ""
    check: |
      >>> batch(torch.vmap(lambda row: row, 1)(TensorDict(batch_size=[2, 3])))
      [3, 2]
  ragged:
    text: A lazy stack whose members differ in shape can be mapped over any other dimension than the stacked one.
    given: |
      ragged = tensordict.lazy_stack([TensorDict({"obs": ones(3, n)}, [3]) for n in (1, 2)])
    check: |
      >>> result = torch.vmap(lambda column: column, 1, 1)(ragged)
      >>> batch(result), [shapes(member) for member in result.unbind(0)]
      ([2, 3], [{'obs': [3, 1]}, {'obs': [3, 2]}])
  chunks:
    text: "`chunk_size` does not change the result."
    check: |
      >>> result = torch.vmap(same, 1, chunk_size=2)(td)
      >>> batch(result)
      [3, 2]
      >>> assert_same(result.get("obs"), count(2, 3, 4).movedim(1, 0))
  per-row-objects:
    text: Per-row objects that pass through the function stay with their rows.
    profile: hardened
    given: ""
    check: |
      >>> rows = TensorDict({"obs": zeros(2), "task": tensordict.NonTensorStack("reach", "push")}, [2])
      >>> plain(torch.vmap(lambda row: row)(rows))
      {'obs': [0.0, 0.0], 'task': ['reach', 'push']}
  unmapped-output:
    text: With None as its `out_dims`, a container that does not depend on the input is returned as it is.
    check: |
      >>> batch(torch.vmap(lambda x: (x, td), out_dims=(0, None))(count(5))[1])
      [2, 3]
raises:
  sizes:
    type: ValueError
    when: The mapped dimensions differ in size.
    call: "torch.vmap(lambda row, x: x)(td, ones(3))"
    control: "torch.vmap(lambda row, x: x, (1, 0))(td, ones(3))"
  out-of-range:
    type: IndexError
    profile: hardened
    when: "`out_dims` lies beyond the batch size of the result."
    call: torch.vmap(same, 0, 2)(td)
    control: torch.vmap(same, 0, 1)(td)
    mentions: [out_dim]
laws:
  as-loop:
    text: For any dimensions, the result equals the stack of the function's results on the slices.
    profile: hardened
    given: ""
    code: |
      @law(sizes=st.lists(st.integers(1, 3), min_size=3, max_size=3), i=st.integers(-3, 2), o=st.integers(-3, 2))
      def as_loop(sizes, i, o):
          leaves = {"obs": count(*sizes, 2), "reward": count(*sizes)}
          result = torch.vmap(lambda row: row.update({key: row.get(key) - row.get(key).mean() for key in leaves}), i, o)(make(leaves, sizes))
          expected = {key: torch.stack([x - x.mean() for x in leaf.unbind(i % 3)], o % 3) for key, leaf in leaves.items()}
          assert_same(result, expected)
          assert batch(result) == list(expected["reward"].shape)
examples:
  per-episode:
    text: Write a function for one episode, and run it on all.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> def summary(episode):
      ...     return TensorDict(total=episode["reward"].sum(), best=episode["reward"].argmax())
      >>> episodes = TensorDict(reward=[[1.0, 5.0, 2.0], [4.0, 0.0, 1.0]], batch_size=[2, 3])
      >>> torch.vmap(summary)(episodes).to_dict()
      {'total': tensor([8., 5.]), 'best': tensor([1, 0])}
