name: pytrees
type: chapter
title: Pytrees and torch.func
summary: Tensordicts and tensorclasses are pytrees, so the functions of `torch.func` take and return them.
see: [vmap]
given: |
  from torch.utils import _pytree as pytree

  task = "reach" if has("holds-objects") else ones(2)
  td = TensorDict({"obs": count(2, 3), "task": task, "next": {"reward": ones(2)}}, [2], names=["env"], device="cpu")

  class Step(tensordict.TensorClass):
      obs: torch.Tensor
clauses:
  leaves:
    text: The leaves are the stored tensors, in the order of the keys. Non-tensor data is part of the structure.
    needs: [cpu]
    check: |
      >>> first, second = pytree.tree_leaves(td)
      >>> first is td["obs"], second is td["next", "reward"]
      (True, True)
  paths:
    text: The path of a leaf is made of its keys.
    needs: [cpu]
    check: |
      >>> [pytree.keystr(path) for path, _ in pytree.tree_flatten_with_path(td)[0]]
      ["['obs']", "['next']['reward']"]
  map:
    text: A map gives a new, unlocked tensordict with the same batch size, names, device and non-tensor data.
    needs: [cpu]
    check: |
      >>> result = pytree.tree_map(lambda leaf: leaf + 1, td.lock_())
      >>> result["next", "reward"], batch(result), result.names, result.device, result["task"], result.is_locked
      (tensor([2., 2.]), [2], ['env'], device(type='cpu'), 'reach', False)
  pairs:
    text: Several tensordicts with the same keys are mapped together.
    needs: [cpu]
    check: |
      >>> pytree.tree_map(torch.add, td, td)["next", "reward"]
      tensor([2., 2.])
  new-shapes:
    text: If the new leaves do not start with the batch size, the result has one that fits them.
    needs: [cpu]
    check: |
      >>> result = pytree.tree_map(torch.sum, td)
      >>> batch(result), result["obs"]
      ([], tensor(15.))
  classes:
    text: A tensorclass and a lazy stack keep their class.
    needs: [cpu]
    check: |
      >>> step, stack = Step(ones(2), batch_size=[2]), tensordict.lazy_stack([td, td], 1)
      >>> [(type(result).__name__, batch(result)) for result in pytree.tree_map(torch.neg, [step, stack])]
      [('Step', [2]), ('LazyStackedTensorDict', [2, 2])]
  grad:
    text: "`torch.func.grad` gives the gradients in a container like its argument."
    needs: [cpu]
    check: |
      >>> plain(torch.func.grad(lambda td: td["obs"].square().sum())(td))
      {'next': {'reward': [0.0, 0.0]}, 'obs': [[0.0, 2.0, 4.0], [6.0, 8.0, 10.0]], 'task': 'reach'}
      >>> torch.func.grad(lambda step: step.obs.prod())(Step(tensor([2.0, 3.0]), batch_size=[2])).obs
      tensor([3., 2.])
  jacobian:
    text: A Jacobian has the dimensions of the output in front of its batch size.
    needs: [cpu]
    check: |
      >>> jacobian = torch.func.jacrev(lambda td: td["x"].sum() * count(3))(TensorDict({"x": ones(2)}, [2]))
      >>> batch(jacobian), jacobian["x"].tolist()
      ([3, 2], [[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]])
  per-sample-gradients:
    text: "`grad`, `vmap` and [[TensorDictBase.to_module]] compose."
    needs: [cpu]
    check: |
      >>> layer = torch.nn.Linear(1, 1)
      >>> def output(params, x):
      ...     with params.to_module(layer):
      ...         return layer(x).sum()
      >>> gradients = torch.vmap(torch.func.grad(output), (None, 0))(TensorDict.from_module(layer).data, count(3, 1))
      >>> batch(gradients), plain(gradients)
      ([3], {'bias': [[1.0], [1.0], [1.0]], 'weight': [[[0.0]], [[1.0]], [[2.0]]]})
  forward-mode:
    text: So do `jvp` and `to_module`.
    profile: hardened
    needs: [cpu]
    check: |
      >>> layer = torch.nn.Linear(1, 1, bias=False)
      >>> def output(params):
      ...     with params.to_module(layer):
      ...         return layer(tensor([4.0]))
      >>> torch.func.jvp(output, (TensorDict(weight=zeros(1, 1)),), (TensorDict(weight=ones(1, 1)),))[1].tolist()
      [4.0]
samples:
  map: {call: "torch.utils._pytree.tree_map(lambda x: x, td)", effect: view}
  map-two: {call: "torch.utils._pytree.tree_map(lambda x, y: x + y, td, td.clone())", effect: copy, values: computed}
  index:
    call: "torch.utils._pytree.tree_map(lambda x: x[:2], td)"
    effect: view
    needs: [only-tensors, stable-leaves]
    ignores: [names]
examples:
  descent:
    text: One step of gradient descent, without a module.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> params = TensorDict(slope=0.0, offset=0.0)
      >>> def loss(params):
      ...     return (params["slope"] * 2 + params["offset"] - 1).square()
      >>> (params - 0.1 * torch.func.grad(loss)(params)).to_dict()
      {'slope': tensor(0.4000), 'offset': tensor(0.2000)}
