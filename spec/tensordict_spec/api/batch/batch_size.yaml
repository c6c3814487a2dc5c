name: TensorDictBase.batch_size
type: property
summary: The leading dimensions that all entries share.
returns: {type: torch.Size, text: The batch size.}
description: A nested tensordict does not know its parent, so do not assign it a batch size shorter than the parent's.
usage: |
  The batch size says which dimensions count as rows. Indexing, shape methods and `torch.stack` act on these, and
  never on the feature dimensions that follow them in each tensor.

  Assign to it to move that border: no tensor changes. To rearrange the tensors themselves, use
  [[TensorDictBase.reshape]]. To have it worked out from the tensors, use [[TensorDictBase.auto_batch_size_]].
see: [batch-size, TensorDictBase.auto_batch_size_]
given: |
  td = make({"obs": zeros(2, 3, 4), "next": {"reward": zeros(2, 3)}}, [2])
clauses:
  reads:
    text: It is a `torch.Size`, and holds no feature dimension.
    check: |
      >>> td.batch_size
      torch.Size([2])
  grows:
    text: It can be assigned any shape that all leaves start with. A nested tensordict with fewer dimensions takes the new size too.
    needs: [resizable]
    check: |
      >>> td.batch_size = (2, 3)
      >>> td.batch_size, batch(td.get("next")), shapes(td)
      (torch.Size([2, 3]), [2, 3], {'next': {'reward': [2, 3]}, 'obs': [2, 3, 4]})
  shrinks:
    text: A shorter batch size, down to the empty one, always fits. Nested tensordicts keep theirs.
    needs: [resizable]
    check: |
      >>> td.batch_size = []
      >>> batch(td), batch(td.get("next"))
      ([], [2])
  same:
    text: Every kind accepts the batch size that it already has.
    check: |
      >>> td.batch_size = [2]
      >>> batch(td)
      [2]
  names:
    text: Dimensions that remain keep their names, and new ones have none.
    needs: [resizable]
    check: |
      >>> td.names = ["env"]
      >>> td.batch_size = [2, 3]
      >>> td.names
      ['env', None]
      >>> td.batch_size = [2]
      >>> td.names
      ['env']
  non-tensor:
    text: A single non-tensor value extends over the new dimensions.
    given: |
      td = dense({"obs": zeros(2, 3), "task": "reach"}, [2])
    check: |
      >>> td.batch_size = [2, 3]
      >>> batch(td.get("task")), td[1, 2]["task"]
      ([2, 3], 'reach')
  unbatched:
    text: An `UnbatchedTensor` does not limit the batch size.
    given: |
      td = dense({"scale": tensordict.UnbatchedTensor(ones(5))}, [2])
    check: |
      >>> td.batch_size = [7]
      >>> batch(td)
      [7]
  locked:
    text: A lock does not prevent the assignment.
    given: |
      td = dense({"obs": zeros(2, 3)}, [2]).lock_()
    check: |
      >>> td.batch_size = [2, 3]
      >>> batch(td), td.is_locked
      ([2, 3], True)
raises:
  mismatch:
    type: RuntimeError
    when: The shape of a leaf does not start with the assigned size.
    needs: [resizable]
    call: td.batch_size = [2, 3, 4]
    control: td.batch_size = [2, 3]
  lazy:
    type: RuntimeError
    when: A lazy stack is assigned another batch size.
    kinds: [lazy]
    call: td.batch_size = [2, 3]
    control: td.batch_size = [2]
  atomic:
    type: RuntimeError
    when: A leaf does not fit. The message names it, and no nested tensordict is resized.
    profile: hardened
    needs: [resizable]
    given: |
      td = make({"next": {"obs": zeros(2, 3)}, "info": {"reward": zeros(2, 4)}}, [2])
    call: td.batch_size = [2, 3]
    control: td.batch_size = []
    mentions: [reward]
    after: |
      >>> batch(td), batch(td.get("next")), batch(td.get("info"))
      ([2], [2], [2])
  negative:
    type: RuntimeError
    when: A size is negative.
    profile: hardened
    given: |
      td = dense({}, [2])
    call: td.batch_size = [-3]
    control: td.batch_size = [3]
samples:
  read: {call: tuple(td.batch_size), effect: reads}
  shorten: {call: "td.batch_size = [3]", effect: changes, needs: [only-tensors, resizable]}
examples:
  add-time:
    text: Turn the time axis into a batch dimension.
    draw: {batch: rollout}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(obs=torch.zeros(8, 10, 4), batch_size=[8])
      >>> rollout.batch_size = [8, 10]
      >>> rollout[0, 0]["obs"].shape
      torch.Size([4])
  deeper-branch:
    text: A nested tensordict may have more batch dimensions than its parent.
    draw: {batch: games}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> players = TensorDict(position=torch.zeros(8, 3, 2), batch_size=[8, 3])
      >>> games = TensorDict(score=torch.zeros(8), players=players, batch_size=[8])
      >>> games[0].batch_size, games[0]["players"].batch_size
      (torch.Size([]), torch.Size([3]))
---
name: TensorDictBase.shape
type: property
summary: The batch size, under the name that tensors use.
usage: >-
  Use `shape` in code that takes either a tensor or a tensordict. It is the same as [[TensorDictBase.batch_size]].
  For the shape of one entry, write `td[key].shape`.
returns: {type: torch.Size, text: The batch size.}
see: [TensorDictBase.batch_size]
given: |
  td = make({"obs": zeros(2, 3, 4)}, [2, 3])
clauses:
  reads:
    text: It equals `batch_size`.
    check: |
      >>> td.shape
      torch.Size([2, 3])
  assigns:
    text: Assigning it assigns `batch_size`.
    needs: [resizable]
    check: |
      >>> td.shape = [2]
      >>> batch(td)
      [2]
examples:
  batch-only:
    text: A tensordict's shape is the start of each tensor's shape.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> images = TensorDict(pixels=torch.zeros(16, 3, 8, 8), batch_size=[16])
      >>> images.shape, images["pixels"].shape
      (torch.Size([16]), torch.Size([16, 3, 8, 8]))
---
name: TensorDictBase.auto_batch_size_
summary: Set the batch size to the longest shape that all entries start with.
usage: >-
  Use it on a tensordict that was built without a batch size, so that you can index it. Pass `batch_dims` if you
  know how many dimensions are rows. Otherwise a feature dimension that all tensors happen to share joins the
  batch.
signature: (batch_dims=None, keep_compliant_size=False)
params:
  batch_dims: {type: int | None, text: "The most batch dimensions to take, at every level."}
  keep_compliant_size: {type: bool, text: Whether a nested tensordict that has at least `batch_dims` dimensions is left alone.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.batch_size]
given: |
  agents = dense({"pos": zeros(2, 3, 5), "vel": zeros(2, 3, 5, 1)}, [2, 3])
  td = make({"obs": zeros(2, 3, 4), "agents": agents}, [2])
clauses:
  longest:
    text: Each nested tensordict takes the longest shape that its own entries share, and then so does the parent.
    needs: [resizable]
    check: |
      >>> td.auto_batch_size_() is td
      True
      >>> batch(td), batch(td.get("agents"))
      ([2, 3], [2, 3, 5])
  nothing-shared:
    text: Leaves that differ in their first dimension give an empty batch size.
    given: ""
    check: |
      >>> batch(dense({"obs": zeros(2, 3), "goal": zeros(4, 3)}, []).auto_batch_size_())
      []
  limit:
    text: No level ends with more than `batch_dims` dimensions.
    needs: [resizable]
    check: |
      >>> _ = td.auto_batch_size_(batch_dims=1)
      >>> batch(td), batch(td.get("agents"))
      ([2], [2])
  keep-compliant:
    text: With `keep_compliant_size=True`, a nested tensordict that already has `batch_dims` dimensions or more keeps them.
    needs: [resizable]
    check: |
      >>> _ = td.auto_batch_size_(batch_dims=1, keep_compliant_size=True)
      >>> batch(td), batch(td.get("agents"))
      ([2], [2, 3])
  no-leaves:
    text: A tensordict without entries keeps its batch size.
    given: ""
    check: |
      >>> batch(dense({}, [3]).auto_batch_size_())
      [3]
  shapeless:
    text: A string or an `UnbatchedTensor` in a tensordict without batch dimensions sets no limit.
    given: |
      td = dense({"obs": zeros(2, 3), "task": "reach", "scale": tensordict.UnbatchedTensor(ones(5))}, [])
    check: |
      >>> batch(td.auto_batch_size_())
      [2, 3]
  nested-lazy:
    text: A nested lazy stack keeps its batch size, and so limits its parent's.
    given: |
      steps = tensordict.lazy_stack([dense({"obs": zeros(3)}, []) for _ in range(2)])
      td = dense({"steps": steps, "mask": zeros(2, 3)}, [])
    check: |
      >>> batch(td.auto_batch_size_()), batch(td.get("steps"))
      ([2], [2])
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.auto_batch_size_(2))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  lazy:
    type: RuntimeError
    when: The batch size of a lazy stack would have to change.
    kinds: [lazy]
    given: |
      td = make({"obs": zeros(2, 3)}, [2])
    call: td.auto_batch_size_()
    control: td.auto_batch_size_(1)
samples:
  one-dim: {call: td.auto_batch_size_(1), effect: changes, needs: [only-tensors, resizable]}
  longest: {call: td.auto_batch_size_(), effect: changes, needs: [only-tensors, resizable]}
examples:
  from-loader:
    text: Find the batch dimension of what a data loader gave.
    draw: {batch: sample}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> sample = TensorDict(pixels=torch.zeros(16, 3, 8, 8), label=torch.zeros(16))
      >>> sample.auto_batch_size_().batch_size
      torch.Size([16])
  at-most:
    text: Both tensors end in 3, but only the first dimension is a batch.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> bodies = TensorDict(position=torch.zeros(16, 3), velocity=torch.zeros(16, 3))
      >>> bodies.auto_batch_size_().batch_size
      torch.Size([16, 3])
      >>> bodies.auto_batch_size_(batch_dims=1).batch_size
      torch.Size([16])
