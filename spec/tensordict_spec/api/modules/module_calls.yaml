name: nn.TensorDictModule.forward
summary: Read the inputs, call the function and store the outputs.
signature: (tensordict, *, tensordict_out=None, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: "The input. Tensors may take its place, as [[nn.dispatch]] describes."}
  tensordict_out: {type: TensorDictBase | None, text: "Where the outputs go, whatever `inplace` is."}
  kwargs: {type: Any, text: Further arguments for the function.}
returns: {type: TensorDictBase, text: The tensordict that got the outputs.}
uses: [modules]
given: |
  td = TensorDict({"x": tensor([1.0, 2.0])}, [2])
clauses:
  writes-input:
    text: By default the outputs are stored in the input, which is returned.
    given: |
      td = make({"x": tensor([1.0, 2.0]), "y": zeros(2)}, [2])
    check: |
      >>> step("x", "y").forward(td) is td
      True
      >>> plain(td)
      {'x': [1.0, 2.0], 'y': [2.0, 3.0]}
  no-copies:
    text: The function gets the stored tensors, and its results are stored as they are. An entry is replaced, not written into.
    check: |
      >>> old = td["y"] = zeros(2)
      >>> TensorDictModule(lambda x: x, ["x"], ["y"])(td)["y"] is td["x"], old
      (True, tensor([0., 0.]))
  gradients:
    text: Gradients flow through the call.
    check: |
      >>> _ = td["x"].requires_grad_()
      >>> TensorDictModule(torch.square, ["x"], ["y"])(td)["y"].sum().backward()
      >>> td["x"].grad
      tensor([2., 4.])
  nested-input:
    text: The key of a nested tensordict passes that tensordict.
    check: |
      >>> TensorDictModule(lambda node: node["b"] + 1, ["next"], ["y"])(TensorDict(next={"b": 1}))["y"]
      tensor(2)
  non-tensor:
    text: The function gets non-tensor data as plain objects, and may return such objects.
    check: |
      >>> TensorDictModule(str.upper, ["prompt"], ["loud"])(TensorDict(prompt="stop"))["loud"]
      'STOP'
  destination:
    text: With `tensordict_out` the outputs go there, it is returned, and the input is left alone.
    check: |
      >>> for inplace in (True, False, "empty"):
      ...     out = TensorDict(kept=0)
      ...     print(step("x", "y", inplace=inplace).forward(td, tensordict_out=out) is out, plain(out), "y" in td)
      True {'kept': 0, 'y': [2.0, 3.0]} False
      True {'kept': 0, 'y': [2.0, 3.0]} False
      True {'kept': 0, 'y': [2.0, 3.0]} False
  kwargs:
    text: Other keyword arguments go to the function.
    check: |
      >>> TensorDictModule(torch.clamp, ["x"], ["y"]).forward(td, min=1.5)["y"]
      tensor([1.5000, 2.0000])
  tensors:
    text: Called with tensors, by position or under the names of the keys, it returns the outputs as tensors.
    check: |
      >>> step("x", "y")(tensor(1)), fork()(x=tensor(1))
      (tensor(2), (tensor(0), tensor(2)))
  any-output-shape:
    text: In a call with tensors, the outputs need not share dimensions with the inputs.
    check: |
      >>> TensorDictModule(torch.sum, ["x"], ["total"])(ones(2, 3))
      tensor(6.)
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.nn.TensorDictModule(torch.neg, ["step"], ["back"])(td), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  missing:
    type: KeyError
    when: An input is missing and the function fails on the None that it gets.
    call: step("velocity", "y")(td)
    control: step("x", "y")(td)
    mentions: [velocity]
  missing-names-module:
    type: KeyError
    profile: hardened
    when: An input is missing. The message names the key and the module.
    call: TensorDictModule(nn.Softsign(), ["velocity"], ["y"])(td)
    control: TensorDictModule(nn.Softsign(), ["x"], ["y"])(td)
    mentions: [velocity, Softsign]
  strict-names-module:
    type: KeyError
    profile: hardened
    when: An input of a `strict` module is missing. The message names the key and the module.
    call: TensorDictModule(nn.Softsign(), ["velocity"], ["y"], strict=True)(td)
    control: TensorDictModule(nn.Softsign(), ["x"], ["y"], strict=True)(td)
    mentions: [velocity, Softsign]
  own-error:
    type: ZeroDivisionError
    when: The function raises it. Any error of the function keeps its class.
    call: "TensorDictModule(lambda x: 1 // 0, ['x'], ['y'])(TensorDict(x=1))"
    control: "TensorDictModule(lambda x: 1 // 1, ['x'], ['y'])(TensorDict(x=1))"
  too-few-outputs:
    type: RuntimeError
    when: The function returns fewer outputs than there are `out_keys`.
    call: TensorDictModule(abs, ["x"], ["y", "z"])(td)
    control: TensorDictModule(abs, ["x"], ["y"])(td)
  too-many-outputs:
    type: RuntimeError
    when: It returns more.
    call: "TensorDictModule(lambda x: (x, x), ['x'], ['y'])(td)"
    control: "TensorDictModule(lambda x: (x, x), ['x'], ['y', '_'])(td)"
  misfit:
    type: RuntimeError
    when: An output does not start with the batch size of its destination.
    call: TensorDictModule(torch.sum, ["x"], ["total"])(td)
    control: TensorDictModule(torch.sum, ["x"], ["total"], inplace=False)(td)
  misfit-writes-nothing:
    type: RuntimeError
    profile: hardened
    when: One of several outputs does not fit. None is stored.
    call: "TensorDictModule(lambda x: (x, x.sum()), ['x'], ['y', 'total'])(td)"
    control: "TensorDictModule(lambda x: (x, x), ['x'], ['y', 'total'])(td)"
    mentions: [total]
    after: |
      >>> plain(td)
      {'x': [1.0, 2.0]}
  locked:
    type: RuntimeError
    when: The destination is locked.
    call: step("x", "y")(td.lock_())
    control: step("x", "y", inplace=False)(td.lock_())
  extra-positional:
    type: ValueError
    when: A second argument is passed by position.
    call: step("x", "y")(td, TensorDict())
    control: step("x", "y")(td, tensordict_out=TensorDict())
samples:
  writes-td: {call: handed(policy())(td), effect: changes, values: computed, needs: [free-keys, free-inner-keys]}
  new-output: {call: "handed(policy(inplace=False))(td)", effect: view, values: computed, needs: [free-keys]}
  out:
    call: "handed(policy())(other, tensordict_out=td)"
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
  overwrites: {call: 'handed(policy(out_keys=["obs", "_"]))(td)', effect: changes, values: computed}
  keywords:
    call: 'handed(policy())(obs=td.get("obs"), agent_pos=td.get(("agent", "pos")))'
    effect: reads
    values: computed
examples:
  separate-output:
    text: Collect the outputs apart from the data.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> sign = TensorDictModule(torch.sign, ["reward"], ["clipped"])
      >>> sign(TensorDict(reward=[-3.0, 0.5]), tensordict_out=TensorDict()).to_dict()
      {'clipped': tensor([-1.,  1.])}
---
name: nn.TensorDictModule.device
type: property
summary: The device of the first parameter.
deprecated: {version: 0.15.0, text: Look at the parameter that matters.}
returns: {type: torch.device, text: The device.}
uses: [modules]
needs: [cpu]
clauses:
  first:
    text: It is the device of the first parameter, or the CPU if there is none.
    check: |
      >>> TensorDictModule(nn.Linear(1, 1, device="meta"), ["x"], ["y"]).device, step("x", "y").device
      (device(type='meta'), device(type='cpu'))
warns:
  deprecated:
    type: DeprecationWarning
    when: It is read.
    call: step("x", "y").device
    control: step("x", "y").module
---
name: nn.TensorDictModule.is_functional
type: property
summary: Whether the function comes from functorch's `make_functional`.
deprecated: {version: 0.15.0, text: "For functional calls, use [[TensorDictBase.to_module]]."}
returns: {type: bool, text: Whether it does.}
uses: [modules]
clauses:
  legacy:
    text: It is true only for the modules of that old interface.
    check: |
      >>> import functorch
      >>> stateless, _ = functorch.make_functional(nn.Linear(1, 1))
      >>> [TensorDictModule(one, ["x"], ["y"]).is_functional for one in (stateless, nn.Linear(1, 1))]
      [True, False]
warns:
  deprecated:
    type: DeprecationWarning
    when: It is read.
    call: step("x", "y").is_functional
    control: step("x", "y").module
---
name: as_tensordict_module
type: class
summary: Decorate a function or a method so that it is called as a `TensorDictModule` is.
imports: [tensordict.nn.as_tensordict_module, tensordict.nn.common.as_tensordict_module]
signature: (*, in_keys, out_keys)
params:
  in_keys: {type: "NestedKey | list[NestedKey]", text: "The entries to pass, in the order of the arguments."}
  out_keys: {type: "NestedKey | list[NestedKey]", text: Where each output goes.}
see: [nn.TensorDictModule]
given: |
  @tensordict.as_tensordict_module(in_keys=["a", ("next", "b")], out_keys=["gap", "total"])
  def compare(left, right):
      return left - right, left + right
clauses:
  function:
    text: Called with a tensordict, the function stores its outputs there and returns it.
    check: |
      >>> td = TensorDict(a=5, next={"b": 2})
      >>> compare(td) is td, plain(td)
      (True, {'a': 5, 'gap': 3, 'next': {'b': 2}, 'total': 7})
  tensors:
    text: Called with tensors, it returns tensors. Keywords are named after the keys.
    check: |
      >>> compare(tensor(5), next_b=tensor(2))
      (tensor(3), tensor(7))
  method:
    text: A method gets the instance on which it is called. A single key needs no list.
    check: |
      >>> class Shift:
      ...     def __init__(self, by):
      ...         self.by = by
      ...     @tensordict.as_tensordict_module(in_keys="x", out_keys="y")
      ...     def apply(self, x):
      ...         return x + self.by
      >>> Shift(1).apply(TensorDict(x=0))["y"], Shift(2).apply(x=tensor(0))
      (tensor(1), tensor(2))
  name:
    text: The function keeps its name.
    check: |
      >>> compare.__name__
      'compare'
examples:
  td-error:
    text: A formula that reads a batch.
    code: |
      >>> from tensordict import TensorDict, as_tensordict_module
      >>> @as_tensordict_module(in_keys=["reward", ("next", "value")], out_keys="target")
      ... def bootstrap(reward, next_value):
      ...     return reward + 0.5 * next_value
      >>> bootstrap(TensorDict(reward=1.0, next={"value": 4.0}))["target"]
      tensor(3.)
