name: derivatives
type: chapter
title: Derivatives with torch.func
summary: The derivatives of `torch.func` take tensordicts wherever they take tensors, and answer with the same keys.
see: [pytrees, vmap, TensorDictBase.to_module]
given: |
  from torch import func

  params = TensorDict({"gain": tensor([1.0, 2.0]), "inner": {"shift": tensor([3.0, 4.0])}}, [2], names=["joint"])

  def product(params):
      return params["gain"] ** 2 * params["inner", "shift"]

  def loss(params):
      return product(params).sum()
clauses:
  grad:
    text: The result of `grad` has the keys, the batch size and the names of the argument, which is not changed.
    check: |
      >>> gradients = func.grad(loss)(params)
      >>> plain(gradients), batch(gradients), gradients.names
      ({'gain': [6.0, 16.0], 'inner': {'shift': [1.0, 4.0]}}, [2], ['joint'])
      >>> params["gain"].requires_grad, params["gain"].grad
      (False, None)
  argnums:
    text: "`argnums` picks among several tensordicts."
    check: |
      >>> first, second = func.grad(lambda a, b: loss(a - b), argnums=(0, 1))(params * 2, params)
      >>> first["gain"], second["gain"]
      (tensor([ 6., 16.]), tensor([ -6., -16.]))
  aux:
    text: The auxiliary output of `grad_and_value` may be a tensordict.
    check: |
      >>> def with_terms(params):
      ...     return loss(params), TensorDict(terms=product(params), batch_size=[2])
      >>> gradients, (value, aux) = func.grad_and_value(with_terms, has_aux=True)(params)
      >>> gradients["gain"], value, batch(aux), aux["terms"]
      (tensor([ 6., 16.]), tensor(19.), [2], tensor([ 3., 16.]))
  second-order:
    text: Gradients of gradients work.
    check: |
      >>> plain(func.grad(lambda params: func.grad(loss)(params)["gain"].sum())(params))
      {'gain': [6.0, 8.0], 'inner': {'shift': [2.0, 4.0]}}
  vjp:
    text: With `vjp`, a function that returns a tensordict takes one as its cotangent.
    check: |
      >>> squares, pull = func.vjp(lambda params: params * params, params)
      >>> squares["gain"], plain(pull(params.apply(torch.ones_like))[0])
      (tensor([1., 4.]), {'gain': [2.0, 4.0], 'inner': {'shift': [6.0, 8.0]}})
  jvp:
    text: With `jvp`, the tangents come in tensordicts too.
    check: |
      >>> _, tangents = func.jvp(lambda params: params.apply(torch.square), (params,), (params.apply(torch.ones_like),))
      >>> batch(tangents), plain(tangents)
      ([2], {'gain': [2.0, 4.0], 'inner': {'shift': [6.0, 8.0]}})
  jacobians:
    text: "`jacrev` and `jacfwd` give the Jacobian for each leaf under its key."
    check: |
      >>> for jacobian in (func.jacrev, func.jacfwd):
      ...     print(plain(jacobian(product)(params.rename(None))))
      {'gain': [[6.0, 0.0], [0.0, 16.0]], 'inner': {'shift': [[1.0, 0.0], [0.0, 4.0]]}}
      {'gain': [[6.0, 0.0], [0.0, 16.0]], 'inner': {'shift': [[1.0, 0.0], [0.0, 4.0]]}}
  hessian:
    text: "`hessian` gives the block of two leaves under their keys in turn."
    check: |
      >>> blocks = func.hessian(loss)(params.rename(None))
      >>> blocks["gain", "gain"].tolist(), blocks["gain", "inner", "shift"].tolist()
      ([[6.0, 0.0], [0.0, 8.0]], [[2.0, 0.0], [0.0, 4.0]])
  named-forward:
    text: Forward mode also takes a tensordict whose dimensions have names.
    profile: hardened
    check: |
      >>> func.jacfwd(product)(params)["gain"].tolist()
      [[6.0, 0.0], [0.0, 16.0]]
  lazy-stack:
    text: The gradient of a lazy stack is a lazy stack, whose members may differ in shape.
    check: |
      >>> stack = tensordict.lazy_stack([TensorDict(x=ones(1)), TensorDict(x=count(2))])
      >>> gradients = func.grad(lambda stack: stack[0]["x"].sum() * stack[1]["x"].square().sum())(stack)
      >>> type(gradients).__name__, gradients[0]["x"], gradients[1]["x"]
      ('LazyStackedTensorDict', tensor([1.]), tensor([0., 2.]))
examples:
  per-row:
    text: One gradient for each row of a batch.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> def error(params, row):
      ...     return (params["slope"] * row["x"] - row["y"]).square()
      >>> data = TensorDict(x=torch.tensor([1.0, 2.0]), y=torch.tensor([1.0, 1.0]), batch_size=[2])
      >>> torch.vmap(torch.func.grad(error), (None, 0))(TensorDict(slope=1.0), data)["slope"]
      tensor([0., 4.])
