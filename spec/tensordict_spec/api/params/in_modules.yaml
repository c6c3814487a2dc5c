name: params-in-modules
type: chapter
title: TensorDictParams in a module
summary: What the methods of an enclosing module do to a [[TensorDictParams]].
given: |
  from torch import nn

  def build(value=1.0, **options):
      model = nn.Module()
      entries = {"weight": full((2,), value), "steps": arange(2), "head": {"bias": full((2,), value)}}
      model.extra = tensordict.TensorDictParams(TensorDict(entries, [2], **options))
      return model

  model = build()
  weight = model.extra["weight"]
clauses:
  optimizer:
    text: An optimizer built from `parameters()` trains the leaves.
    check: |
      >>> optimizer = torch.optim.SGD(model.parameters(), lr=0.25)
      >>> (model.extra["weight"] * model.extra["head", "bias"]).sum().backward()
      >>> optimizer.step()
      >>> plain(model.extra)
      {'head': {'bias': [0.75, 0.75]}, 'steps': [0, 1], 'weight': [0.75, 0.75]}
  gradient-switches:
    text: "`zero_grad` and `requires_grad_` reach them."
    check: |
      >>> weight.sum().backward()
      >>> model.zero_grad()
      >>> weight.grad, model.requires_grad_(False).extra["head", "bias"].requires_grad
      (None, False)
  cast:
    text: A cast converts the floating-point leaves and their gradients. Parameters keep their identity.
    check: |
      >>> weight.sum().backward()
      >>> dtypes(model.to(torch.float64).extra)
      {'head': {'bias': torch.float64}, 'steps': torch.int64, 'weight': torch.float64}
      >>> model.extra["weight"] is weight, weight.grad.dtype
      (True, torch.float64)
  move:
    text: A move takes every leaf along, and the device of the tensordict if it has one.
    needs: [cpu]
    check: |
      >>> extra = build(device="cpu").to("meta").extra
      >>> extra.device, extra["steps"].device, [p.device.type for p in extra.parameters()]
      (device(type='meta'), device(type='meta'), ['meta', 'meta'])
  state-dict:
    text: The state dict has one detached tensor for each leaf, under its dotted path, and nothing else.
    check: |
      >>> dict(model.state_dict())
      {'extra.weight': tensor([1., 1.]), 'extra.steps': tensor([0, 1]), 'extra.head.bias': tensor([1., 1.])}
  load:
    text: "`load_state_dict` copies into the parameters."
    check: |
      >>> model.load_state_dict(build(5.0).state_dict())
      <All keys matched successfully>
      >>> model.extra["weight"] is weight, weight.tolist(), model.extra["head", "bias"].tolist()
      (True, [5.0, 5.0], [5.0, 5.0])
  load-partial:
    text: With `strict=False` it loads what matches, and reports the rest.
    check: |
      >>> report = model.load_state_dict({"extra.weight": zeros(2), "extra.other": zeros(2)}, strict=False)
      >>> sorted(report.missing_keys), report.unexpected_keys, weight.tolist()
      (['extra.head.bias', 'extra.steps'], ['extra.other'], [0.0, 0.0])
  load-assign:
    text: With `assign=True` the leaves take over the tensors of the state dict, and keep their roles.
    check: |
      >>> state = build(5.0).state_dict()
      >>> _ = model.load_state_dict(state, assign=True)
      >>> shares(model.extra["weight"], state["extra.weight"]), sorted(dict(model.named_parameters()))
      (True, ['extra.head.bias', 'extra.weight'])
  non-tensor:
    text: Non-tensor entries do not get in the way of a checkpoint.
    check: |
      >>> model.extra["note"] = "warm"
      >>> model.load_state_dict(model.state_dict())
      <All keys matched successfully>
  deepcopy:
    text: A deep copy, or a pickled one, has parameters of its own, which its tensordict holds.
    check: |
      >>> import copy, pickle
      >>> for twin in (copy.deepcopy(model), pickle.loads(pickle.dumps(model))):
      ...     own = dict(twin.named_parameters())["extra.weight"]
      ...     print(own is twin.extra["weight"], shares(own, weight), own.tolist(), batch(twin.extra))
      True False [1.0, 1.0] [2]
      True False [1.0, 1.0] [2]
  deepcopy-ties:
    text: In a deep copy, a parameter that the module holds elsewhere too is still one parameter.
    check: |
      >>> import copy
      >>> model.alias = weight
      >>> twin = copy.deepcopy(model)
      >>> twin.alias is twin.extra["weight"]
      True
  functional-call:
    text: "`get_parameter` and `torch.func.functional_call` reach the leaves by their dotted names."
    profile: hardened
    check: |
      >>> model.get_parameter("extra.head.bias") is model.extra["head", "bias"]
      True
      >>> model.forward = lambda: model.extra["weight"] + model.extra["head", "bias"]
      >>> torch.func.functional_call(model, {"extra.weight": count(2), "extra.head.bias": full((2,), 5.0)})
      tensor([5., 6.])
      >>> model.extra["weight"] is weight
      True
  mode:
    text: "`train` and `eval` reach it."
    check: |
      >>> model.eval().extra.training
      False
raises:
  strict:
    type: RuntimeError
    when: A strict load lacks a leaf.
    call: "model.load_state_dict({'extra.weight': zeros(2), 'extra.steps': arange(2)})"
    control: "model.load_state_dict({'extra.weight': zeros(2), 'extra.steps': arange(2)}, strict=False)"
    mentions: [extra.head.bias]
  shape:
    type: RuntimeError
    profile: hardened
    when: A saved tensor has another shape, even one that broadcasts. No leaf changes.
    call: "model.load_state_dict({'extra.weight': zeros(2), 'extra.head.bias': zeros(1)}, strict=False)"
    control: "model.load_state_dict({'extra.weight': zeros(2), 'extra.head.bias': zeros(2)}, strict=False)"
    mentions: [extra.head.bias]
    after: |
      >>> weight.tolist()
      [1.0, 1.0]
