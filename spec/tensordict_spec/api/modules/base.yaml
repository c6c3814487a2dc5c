name: nn.TensorDictModuleBase
type: class
summary: The base of modules that read `in_keys` from a tensordict and write `out_keys`.
usage: >-
  Derive from it when `forward` needs the whole tensordict, for instance to index its rows or to choose keys as it
  runs. Declare `in_keys` and `out_keys`, so that a [[nn.TensorDictSequential]] knows what your module reads and
  writes. For a function of tensors, [[nn.TensorDictModule]] is less to write.
imports: [tensordict.nn.common.TensorDictModuleBase]
bases: [torch.nn.Module]
uses: [modules]
given: |
  class Scale(TensorDictModuleBase):
      in_keys = ["x"]
      out_keys = ["scaled"]

      def __init__(self):
          super().__init__()
          self.gain = nn.Parameter(tensor(2.0))

      def forward(self, td):
          return td.set("scaled", td["x"] * self.gain)
clauses:
  subclass:
    text: A subclass declares its keys and writes `forward`. It is an ordinary torch module.
    check: |
      >>> plain(Scale()(TensorDict(x=ones(2))))
      {'scaled': [2.0, 2.0], 'x': [1.0, 1.0]}
      >>> list(Scale().state_dict())
      ['gain']
  composes:
    text: A sequence takes its own keys from those that the subclass declares.
    check: |
      >>> chain = TensorDictSequential(Scale(), step("scaled", "y"))
      >>> chain.in_keys, chain.out_keys
      (['x'], ['scaled', 'y'])
  repr:
    text: The printed form shows the class, the submodules and the keys.
    check: |
      >>> module = Scale()
      >>> module.head = nn.ReLU()
      >>> module
      Scale(
          head=ReLU(),
          in_keys=['x'],
          out_keys=['scaled'])
  declared-keys:
    text: Each instance has its own copy of the lists of keys that a class body declares.
    standard_from: "0.16"
    check: |
      >>> class Copy(tensordict.nn.TensorDictModuleBase):
      ...     in_keys, out_keys = ["obs"], ["copy"]
      >>> first, second = Copy(), Copy()
      >>> first.in_keys.append("goal")
      >>> first.in_keys, second.in_keys
      (['obs', 'goal'], ['obs'])
examples:
  advantage:
    text: A module that works on a whole batch.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModuleBase
      >>> class Center(TensorDictModuleBase):
      ...     in_keys = ["reward"]
      ...     out_keys = ["advantage"]
      ...     def forward(self, batch):
      ...         return batch.set("advantage", batch["reward"] - batch["reward"].mean())
      >>> Center()(TensorDict(reward=[1.0, 2.0, 6.0], batch_size=[3]))["advantage"]
      tensor([-2., -1.,  3.])
---
name: nn.TensorDictModuleBase.in_keys
type: property
summary: The keys that the module reads.
returns: {type: "list[NestedKey]", text: The keys in order.}
uses: [modules]
clauses:
  assign:
    text: They can be assigned. A tuple of one string becomes that string, and nested tuples are flattened.
    check: |
      >>> module = TensorDictModuleBase()
      >>> module.in_keys = [("obs",), ("next", ("obs",))]
      >>> module.in_keys
      ['obs', ('next', 'obs')]
  takes-effect:
    text: A [[nn.TensorDictModule]] reads the assigned keys from its next call on.
    check: |
      >>> module = step("x", "y")
      >>> module.in_keys = ["other"]
      >>> module(TensorDict(x=0, other=10))["y"]
      tensor(11)
raises:
  unset:
    type: AttributeError
    when: The subclass has not set them.
    call: TensorDictModuleBase().in_keys
    control: step("x", "y").in_keys
---
name: nn.TensorDictModuleBase.out_keys
type: property
summary: The keys that a call leaves in its output.
returns: {type: "list[NestedKey]", text: The keys in order.}
see: [nn.TensorDictModuleBase.out_keys_source]
uses: [modules]
clauses:
  assign:
    text: They can be assigned, and are flattened as `in_keys` are.
    check: |
      >>> module = fork()
      >>> module.out_keys = [("a",), ("b", ("c",))]
      >>> module.out_keys, plain(module(TensorDict(x=5)))
      (['a', ('b', 'c')], {'a': 4, 'b': {'c': 6}, 'x': 5})
  selected:
    text: After [[nn.TensorDictModuleBase.select_out_keys]] they are the selected keys.
    check: |
      >>> fork().select_out_keys("high").out_keys
      ['high']
  ends-selection:
    text: Assigning them ends a selection.
    check: |
      >>> module = fork().select_out_keys("high")
      >>> module.out_keys = ["a", "b"]
      >>> module.out_keys_source, plain(module(TensorDict(x=5)))
      (['a', 'b'], {'a': 4, 'b': 6, 'x': 5})
---
name: nn.TensorDictModuleBase.out_keys_source
type: property
summary: The keys of all the outputs, selected or not.
returns: {type: "list[NestedKey]", text: The keys in order.}
uses: [modules]
clauses:
  full:
    text: They equal `out_keys` until a selection, which leaves them as they are.
    check: |
      >>> fork().out_keys_source, fork().select_out_keys("high").out_keys_source
      (['low', 'high'], ['low', 'high'])
---
name: nn.TensorDictModuleBase.is_tdmodule_compatible
summary: Tell whether an object has `in_keys` and `out_keys`.
signature: (module)
params:
  module: {type: object, text: Any object.}
returns: {type: bool, text: Whether it has both attributes.}
uses: [modules]
clauses:
  both:
    text: Both attributes are needed, and the class does not matter. The method is static.
    check: |
      >>> from types import SimpleNamespace
      >>> candidates = SimpleNamespace(in_keys=[], out_keys=[]), SimpleNamespace(in_keys=[]), SimpleNamespace(out_keys=[])
      >>> [TensorDictModuleBase.is_tdmodule_compatible(one) for one in candidates]
      [True, False, False]
  others-wrapped:
    text: A [[nn.TensorDictSequential]] puts a callable that fails the test into a [[nn.WrapModule]].
    check: |
      >>> [type(module).__name__ for module in TensorDictSequential(step("x", "y"), lambda td: td)]
      ['TensorDictModule', 'WrapModule']
examples:
  policy:
    text: Find out whether a policy still needs keys.
    code: |
      >>> from torch import nn
      >>> from tensordict.nn import TensorDictModule
      >>> net = nn.Linear(3, 1)
      >>> TensorDictModule.is_tdmodule_compatible(net)
      False
      >>> TensorDictModule.is_tdmodule_compatible(TensorDictModule(net, ["obs"], ["action"]))
      True
---
name: nn.TensorDictModuleBase.reset_parameters_recursive
summary: Draw new values for the module's parameters, or for a set kept outside it.
signature: (parameters=None)
params:
  parameters:
    type: TensorDictBase | None
    text: A set to reset in place of the module's own, laid out as [[from_module]] lays it out.
returns: {type: TensorDictBase | None, text: "The reset values, if `parameters` is given."}
uses: [modules]
given: |
  class Filled(nn.Module):
      def __init__(self, value, child=None):
          super().__init__()
          self.value, self.child = value, child
          self.weight = nn.Parameter(zeros(1))
          self.register_buffer("calls", tensor(9))

      def reset_parameters(self):
          for layer in self.modules():
              nn.init.constant_(layer.weight, self.value)

  net = nn.Sequential(Filled(1.0), nn.ReLU(), nn.Sequential(Filled(2.0)))
  module = TensorDictModule(net, ["x"], ["y"])
  outside = TensorDict.from_module(module).data.clone()
clauses:
  in-place:
    text: It calls `reset_parameters` on each submodule that has one, at any depth, and returns None.
    check: |
      >>> module.reset_parameters_recursive() is None
      True
      >>> [parameter.item() for parameter in module.parameters()]
      [1.0, 2.0]
  parent-last:
    text: A parent is reset after its children, so its scheme prevails.
    check: |
      >>> module = TensorDictModule(Filled(3.0, child=Filled(4.0)), ["x"], ["y"])
      >>> module.reset_parameters_recursive()
      >>> module.module.child.weight.item()
      3.0
  outside:
    text: With `parameters`, those tensors are reset in place and the module keeps its own.
    check: |
      >>> _ = module.reset_parameters_recursive(outside)
      >>> outside["module", "0", "weight"].item(), net[0].weight.item()
      (1.0, 0.0)
  outside-registered:
    text: Meanwhile they are the module's parameters, so a `reset_parameters` that loops over `parameters()` reaches them.
    check: |
      >>> cell = TensorDictModule(nn.GRUCell(1, 1), ["x"], ["y"])
      >>> values = TensorDict.from_module(cell).data.clone().zero_()
      >>> _ = cell.reset_parameters_recursive(values)
      >>> bool(values["module", "weight_hh"].all())
      True
  shared-storage:
    text: Values that share storage with the module's parameters reset the module too.
    check: |
      >>> _ = module.reset_parameters_recursive(TensorDict.from_module(module))
      >>> net[0].weight.item()
      1.0
  result:
    text: The result is a new tensordict on the storage of `parameters`, whose floating-point leaves require gradients.
    check: |
      >>> result = module.reset_parameters_recursive(outside)
      >>> first = result["module", "0"]
      >>> result is outside, shares(first["weight"], outside["module", "0", "weight"])
      (False, True)
      >>> first["weight"].requires_grad, first["calls"].requires_grad
      (True, False)
  assigned:
    text: A tensor that `reset_parameters` assigns is in the result.
    check: |
      >>> Filled.reset_parameters = lambda self: setattr(self, "weight", nn.Parameter(full((1,), 7.0)))
      >>> module.reset_parameters_recursive(outside)["module", "0", "weight"].item(), net[0].weight.item()
      (7.0, 0.0)
raises:
  batched:
    type: RuntimeError
    when: "`parameters` has a batch dimension. [[nn.EnsembleModule.reset_parameters_recursive]] takes those."
    call: module.reset_parameters_recursive(outside.unsqueeze(0))
    control: module.reset_parameters_recursive(outside)
warns:
  nothing-to-reset:
    type: UserWarning
    when: "`parameters` is None and no submodule has `reset_parameters`."
    call: step("x", "y").reset_parameters_recursive()
    control: module.reset_parameters_recursive()
unsampled: Its tensordict holds the parameters of one module, and has no rows of data.
examples:
  fresh-start:
    text: Forget what a network has learnt.
    code: |
      >>> from torch import nn
      >>> from tensordict.nn import TensorDictModule
      >>> norm = nn.LayerNorm(2)
      >>> _ = nn.init.constant_(norm.weight, 5.0)
      >>> TensorDictModule(norm, ["obs"], ["obs"]).reset_parameters_recursive()
      >>> norm.weight.tolist()
      [1.0, 1.0]
