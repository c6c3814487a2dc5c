fixture: ensembles
text: "`net`, a small module from `x` to `y`; `data`, a batch for it; and `looped`, which runs the copies of an ensemble one by one."
code: |
  from torch import nn
  from tensordict.nn import EnsembleModule, TensorDictModule, TensorDictSequential

  net = TensorDictModule(nn.Sequential(nn.Linear(2, 4), nn.Tanh(), nn.Linear(4, 1)), ["x"], ["y"])
  data = TensorDict({"x": randn(5, 2)}, [5])

  def looped(ensemble, inputs):
      outputs = []
      for i, x in enumerate(inputs):
          with ensemble.params_td[i].to_module(ensemble.module):
              outputs.append(ensemble.module(x))
      return torch.stack(outputs)

  def distinct(stack):
      return len(stack.flatten(1).unique(dim=0))
---
name: nn.EnsembleModule
type: class
summary: Run several copies of a module at once, each with parameters of its own.
description: The copies run under `torch.vmap`, so the module must use only operations that it supports.
usage: >-
  Use it for several independently initialised copies of one [[nn.TensorDictModule]], such as twin critics. The
  output has a new first batch dimension, with one row for each copy. To stack models that are already trained, or
  to control the `vmap` yourself, use [[from_modules]].
imports: [tensordict.nn.ensemble.EnsembleModule]
bases: [nn.TensorDictModuleBase]
signature: (module, num_copies, expand_input=True)
params:
  module: {type: TensorDictModuleBase, text: The module to copy.}
  num_copies: {type: int, text: How many copies.}
  expand_input: {type: bool, text: "Whether all copies get the same input, or each gets one row of it."}
see: [nn.EnsembleModule.forward, nn.functional_vmap, from_modules]
uses: [ensembles]
clauses:
  keys:
    text: It has the `in_keys` and `out_keys` of the module.
    check: |
      >>> ensemble = EnsembleModule(net, 3)
      >>> ensemble.in_keys, ensemble.out_keys, ensemble.out_keys_source, ensemble.is_tdmodule_compatible(ensemble)
      (['x'], ['y'], ['y'], True)
  params:
    text: "`params_td` is a [[TensorDictParams]] with one row for each copy, laid out as [[from_module]] lays out the module."
    check: |
      >>> params = EnsembleModule(net, num_copies=3).params_td
      >>> type(params).__name__, batch(params), shapes(params[0]) == shapes(TensorDict.from_module(net))
      ('TensorDictParams', [3], True)
  start-different:
    text: Each copy starts from its own call of the submodules' `reset_parameters`. The module keeps its values.
    check: |
      >>> before = net.module[0].weight.clone()
      >>> [distinct(leaf) for leaf in EnsembleModule(net, 3).params_td.values(True, True)]
      [3, 3, 3, 3]
      >>> torch.equal(net.module[0].weight, before)
      True
  recurrent-start-different:
    text: That includes layers whose `reset_parameters` loops over their `parameters()`.
    check: |
      >>> distinct(EnsembleModule(TensorDictModule(nn.GRUCell(2, 2), ["x"], ["y"]), 3).params_td["module", "weight_hh"])
      3
  no-reset:
    text: A parameter that no `reset_parameters` reaches starts from the module's value in every copy.
    check: |
      >>> net.module.gain = nn.Parameter(tensor(7.0))
      >>> EnsembleModule(net, 2).params_td["module", "gain"].tolist()
      [7.0, 7.0]
  parameters:
    text: "`parameters()` and the state dict hold the stacks, and also the module's own parameters, which a call does not use."
    check: |
      >>> ensemble = EnsembleModule(TensorDictModule(nn.Linear(2, 1, bias=False), ["x"], ["y"]), 3)
      >>> list(ensemble.state_dict())
      ['module.module.weight', 'params_td.module.weight']
      >>> ensemble(data)["y"].sum().backward()
      >>> [(list(p.shape), p.grad is not None) for p in ensemble.parameters()]
      [([1, 2], False), ([3, 1, 2], True)]
  train-independently:
    text: A step on the loss of one copy changes that copy alone.
    check: |
      >>> ensemble = EnsembleModule(net, 3)
      >>> before = ensemble(data)["y"]
      >>> before[1].sum().backward()
      >>> torch.optim.SGD(ensemble.parameters(), lr=0.1).step()
      >>> [torch.equal(old, new) for old, new in zip(before, ensemble(data)["y"])]
      [True, False, True]
  checkpoint:
    text: Another ensemble that loads its state dict gives the same outputs.
    check: |
      >>> first, second = EnsembleModule(net, 2), EnsembleModule(net, 2)
      >>> _ = second.load_state_dict(first.state_dict())
      >>> assert_same(second(data), first(data))
  own-rows:
    text: With `expand_input=False` the input has one row for each copy, and copy `i` gets row `i`.
    check: |
      >>> ensemble, rows = EnsembleModule(net, 3, expand_input=False), TensorDict({"x": randn(3, 5, 2)}, [3, 5])
      >>> assert_same(ensemble(rows)["y"], looped(ensemble, rows["x"]))
  chain:
    text: Ensembles chain in a sequence, where all but the first have `expand_input=False`.
    check: |
      >>> first = EnsembleModule(net, 3)
      >>> second = EnsembleModule(TensorDictModule(nn.Linear(1, 6), ["y"], ["z"]), 3, False)
      >>> result = TensorDictSequential(first, second)(data)
      >>> batch(result), shapes(result)
      ([3, 5], {'x': [3, 5, 2], 'y': [3, 5, 1], 'z': [3, 5, 6]})
      >>> assert_same(result["z"], looped(second, looped(first, [data["x"]] * 3)))
  nest:
    text: An ensemble of ensembles adds one dimension for each, and all its copies differ.
    check: |
      >>> y = EnsembleModule(EnsembleModule(net, 3), 2)(data)["y"]
      >>> y.shape, distinct(y.flatten(0, 1))
      (torch.Size([2, 3, 5, 1]), 6)
  buffers:
    text: Buffers stay buffers, and each copy updates its own.
    profile: hardened
    check: |
      >>> norm = TensorDictModule(nn.BatchNorm1d(1, momentum=1.0), ["x"], ["y"])
      >>> ensemble = EnsembleModule(norm, 2, expand_input=False)
      >>> _ = ensemble(TensorDict({"x": count(2, 2, 1)}, [2, 2]))
      >>> ensemble.params_td["module", "running_mean"].tolist(), norm.module.running_mean.tolist()
      ([[0.5], [2.5]], [0.0])
  selection:
    text: "`select_out_keys` and `reset_out_keys` work on it as on any module."
    check: |
      >>> ensemble = EnsembleModule(TensorDictSequential(net, TensorDictModule(torch.neg, ["y"], ["z"])), 2)
      >>> sorted(ensemble.select_out_keys("z")(data).keys()), sorted(ensemble.reset_out_keys()(data).keys())
      (['x', 'z'], ['x', 'y', 'z'])
raises:
  no-copies:
    type: ValueError
    profile: hardened
    when: "`num_copies` is less than 1."
    call: EnsembleModule(net, 0)
    control: EnsembleModule(net, 1)
    mentions: [num_copies]
  no-keys:
    type: TypeError
    profile: hardened
    when: The module has no `in_keys` and `out_keys`.
    call: EnsembleModule(net.module, 2)
    control: EnsembleModule(net, 2)
    mentions: [TensorDictModule]
examples:
  twin-critics:
    text: Two critics, and the lower of their estimates.
    draw: {batch: estimates}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import EnsembleModule, TensorDictModule
      >>> critics = EnsembleModule(TensorDictModule(torch.nn.Linear(3, 1), ["obs"], ["value"]), num_copies=2)
      >>> estimates = critics(TensorDict(obs=torch.ones(8, 3), batch_size=[8]))
      >>> estimates
      TensorDict(batch_size=[2,8], fields={obs: f32[3], value: f32[1]})
      >>> estimates["value"].amin(0).shape
      torch.Size([8, 1])
  own-inputs:
    text: With `expand_input=False`, each copy gets its own row of the input.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import EnsembleModule, TensorDictModule
      >>> from torch import nn
      >>> critic = TensorDictModule(nn.Linear(3, 1), ["obs"], ["value"])
      >>> critics = EnsembleModule(critic, num_copies=2, expand_input=False)
      >>> critics(TensorDict(obs=torch.ones(2, 8, 3), batch_size=[2, 8]))["value"].shape
      torch.Size([2, 8, 1])
---
name: nn.EnsembleModule.forward
summary: Run every copy, and stack the results along a new first dimension.
signature: (tensordict)
params:
  tensordict: {type: TensorDictBase, text: The input.}
returns: {type: TensorDictBase, text: The results of the copies.}
uses: [ensembles]
given: |
  ensemble = EnsembleModule(net, 3)
clauses:
  stacks:
    text: The result is new, and holds the inputs too, once for each copy. The input does not change.
    check: |
      >>> result = ensemble.forward(data)
      >>> batch(result), shapes(result), torch.equal(result["x"][2], data["x"]), "y" in data
      ([3, 5], {'x': [3, 5, 2], 'y': [3, 5, 1]}, True, False)
  any-kind:
    text: The input may be any kind of container.
    needs: [maps-with-vmap]
    given: |
      ensemble = EnsembleModule(net, 3)
      td = make({"x": data["x"], "y": zeros(5, 1)}, [5])
    check: |
      >>> assert_same(ensemble(td).get("y"), looped(ensemble, [data["x"]] * 3))
  as-loop:
    text: Values and gradients are those of a loop over the copies.
    check: |
      >>> together, apart = ensemble(data)["y"], looped(ensemble, [data["x"]] * 3)
      >>> assert_same(together, apart)
      >>> leaves = list(ensemble.params_td.parameters())
      >>> torch.testing.assert_close(*(torch.autograd.grad(y.square().sum(), leaves) for y in (together, apart)))
  non-tensor:
    text: Non-tensor data is repeated like the rest.
    check: |
      >>> ensemble(data.set("task", "reach"))[2, 4]["task"]
      'reach'
  dropout:
    text: Each copy draws its own random numbers.
    profile: hardened
    check: |
      >>> noisy = EnsembleModule(TensorDictModule(nn.Dropout(), ["x"], ["y"]), 2)
      >>> distinct(noisy(TensorDict(x=ones(64)))["y"])
      2
  layout:
    text: The result has the input's device and its nested entries, with the copies' dimension in front.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: |
      from tensordict.nn import EnsembleModule, TensorDictModule
      ensemble = EnsembleModule(TensorDictModule(torch.nn.Linear(3, 3), ["step"], [("arm", "guess")]), 4)
    check: |
      >>> result = ensemble.forward(marked(locked=False))
      >>> result.device, shapes(result)["arm"]
      (device(type='cpu'), {'angle': [4, 2, 3], 'guess': [4, 2, 3], 'pos': [4, 2, 3]})
raises:
  wrong-rows:
    type: ValueError
    when: "`expand_input` is false and the input's first dimension is not `num_copies`."
    call: EnsembleModule(net, 3, expand_input=False)(data)
    control: EnsembleModule(net, 5, expand_input=False)(data)
  missing:
    type: KeyError
    when: An input is missing. The module is left with its own parameters.
    given: |
      ensemble, weight = EnsembleModule(net, 3), net.module[0].weight
    call: ensemble(TensorDict(obs=ones(2)))
    control: ensemble(TensorDict(x=ones(2)))
    mentions: ["'x'"]
    after: |
      >>> net.module[0].weight is weight
      True
samples:
  two-copies:
    call: "handed(nn.EnsembleModule(policy(), 2))(td)"
    effect: reads
    values: computed
    light: yes
    needs: [eager, maps-with-vmap, only-tensors, free-keys, free-inner-keys]
examples:
  disagreement:
    text: The spread of the copies as a measure of doubt.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import EnsembleModule, TensorDictModule
      >>> models = EnsembleModule(TensorDictModule(torch.nn.Linear(2, 2), ["obs"], ["next_obs"]), 5)
      >>> doubt = models(TensorDict(obs=torch.ones(2)))["next_obs"].std(0)
      >>> doubt > 0
      tensor([True, True])
---
name: nn.EnsembleModule.reset_parameters_recursive
summary: Draw new values, in place, for each set in a batch of parameters.
signature: (parameters=None)
params:
  parameters: {type: TensorDictBase, text: "Sets of the module's parameters, one at each position of the batch, such as `params_td`."}
returns: {type: TensorDictBase, text: The reset values.}
uses: [ensembles]
given: |
  ensemble = EnsembleModule(net, 3)
  key = "module", "0", "weight"
  blank = TensorDict.from_module(net).data.clone().zero_()
clauses:
  own:
    text: Given `params_td`, it draws every copy anew. The stacks stay the objects that an optimizer holds.
    check: |
      >>> stack = ensemble.params_td[key]
      >>> before = stack.clone()
      >>> _ = ensemble.reset_parameters_recursive(ensemble.params_td)
      >>> ensemble.params_td[key] is stack, distinct(torch.cat([before, stack]))
      (True, 6)
  any-batch:
    text: Each position of any batch is one set. The result is a lazy stack with that batch size and those values.
    check: |
      >>> sets = blank.expand(2, 2).clone()
      >>> result = ensemble.reset_parameters_recursive(sets)
      >>> type(result).__name__, batch(result), distinct(sets[key].flatten(0, 1))
      ('LazyStackedTensorDict', [2, 2], 4)
      >>> assert_same(result[key], sets[key])
  single:
    text: Without a batch dimension it acts as [[nn.TensorDictModuleBase.reset_parameters_recursive]] of the module.
    check: |
      >>> result = ensemble.reset_parameters_recursive(blank)
      >>> type(result) is TensorDict, shares(result[key], blank[key]), bool(blank[key].all())
      (True, True, True)
  from-outside:
    text: Resetting a module that holds the ensemble draws the copies anew.
    profile: hardened
    check: |
      >>> before = ensemble.params_td[key].clone()
      >>> TensorDictSequential(ensemble).reset_parameters_recursive()
      >>> distinct(torch.cat([before, ensemble.params_td[key]]))
      6
raises:
  none:
    type: ValueError
    when: "`parameters` is None."
    call: ensemble.reset_parameters_recursive()
    control: ensemble.reset_parameters_recursive(ensemble.params_td)
unsampled: Its tensordict holds the parameters of one module, and has no rows of data.
examples:
  restart-one:
    text: Restart the first copy alone.
    code: |
      >>> import torch
      >>> from tensordict.nn import EnsembleModule, TensorDictModule
      >>> critics = EnsembleModule(TensorDictModule(torch.nn.Linear(3, 1), ["obs"], ["value"]), 3)
      >>> before = critics.params_td["module", "bias"].clone()
      >>> _ = critics.reset_parameters_recursive(critics.params_td.data[:1])
      >>> (critics.params_td["module", "bias"] != before).flatten()
      tensor([ True, False, False])
