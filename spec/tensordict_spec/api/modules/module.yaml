name: nn.TensorDictModule
type: class
summary: Call a function with entries of a tensordict, and store its results there.
usage: |
  Use it to make an ordinary module or function work on tensordicts. It reads `in_keys`, passes them as arguments,
  and stores the results under `out_keys`. The wrapped code sees only tensors, so you can reuse and test it as it
  is.

  By default the outputs are added to the tensordict that you pass in. Chain several with
  [[nn.TensorDictSequential]]. If your code needs the whole tensordict, derive from [[nn.TensorDictModuleBase]].
imports: [tensordict.nn.common.TensorDictModule]
bases: [nn.TensorDictModuleBase]
signature: (module, in_keys, out_keys, *, out_to_in_map=None, inplace=True, method=None, method_kwargs=None, strict=False, get_kwargs=None)
params:
  module: {type: Callable, text: A torch module or any other function.}
  in_keys:
    type: NestedKey | list[NestedKey] | dict
    text: The entries to pass, by position from a list or by name from a dict.
  out_keys: {type: "NestedKey | list[NestedKey]", text: Where each output goes.}
  out_to_in_map: {type: bool | None, text: "Whether a dict of `in_keys` maps arguments to keys, as by default, or keys to arguments."}
  inplace: {type: bool | str, text: "Which tensordict gets the outputs: True, False or `\"empty\"`."}
  method: {type: str | None, text: The method of `module` to call in place of the module itself.}
  method_kwargs: {type: dict | None, text: Keyword arguments for every call.}
  strict: {type: bool, text: Whether a missing input is an error at once.}
  get_kwargs: {type: dict | None, text: "Keyword arguments for the `get` that reads each input."}
see: [nn.TensorDictModule.forward, nn.dispatch, nn.set_skip_existing]
uses: [modules]
needs: [cpu]
given: |
  td = TensorDict({"a": tensor([5.0, 7.0]), "next": {"b": tensor([1.0, 2.0])}}, [2], device="cpu")

  def minus(left, right):
      return left - right
clauses:
  positional:
    text: A list of `in_keys` passes the entries by position. Keys may be nested.
    check: |
      >>> TensorDictModule(minus, ["a", ("next", "b")], [("gap", "size")])(td)["gap", "size"]
      tensor([4., 5.])
  single-key:
    text: A string or a tuple in place of a list is one key.
    check: |
      >>> module = TensorDictModule(torch.neg, ("next", "b"), "y")
      >>> module.in_keys, module.out_keys, module(td)["y"]
      ([('next', 'b')], ['y'], tensor([-1., -2.]))
  no-inputs:
    text: With no `in_keys` the function is called without arguments.
    check: |
      >>> TensorDictModule(lambda: ones(2), [], ["y"])(td)["y"]
      tensor([1., 1.])
  by-name:
    text: A dict maps the name of each argument to a key. `in_keys` then lists the keys.
    check: |
      >>> module = TensorDictModule(minus, {"right": "a", "left": ("next", "b")}, ["y"])
      >>> module.in_keys, module(td)["y"]
      (['a', ('next', 'b')], tensor([-4., -5.]))
  key-twice:
    text: One key may feed several arguments.
    check: |
      >>> TensorDictModule(minus, {"left": "a", "right": "a"}, ["y"], out_to_in_map=True)(td)["y"]
      tensor([0., 0.])
  reversed-map:
    text: With `out_to_in_map=False` the dict maps each key to the name of an argument.
    check: |
      >>> TensorDictModule(minus, {"a": "right", ("next", "b"): "left"}, ["y"], out_to_in_map=False)(td)["y"]
      tensor([-4., -5.])
  tuple-output:
    text: The items of a returned tuple go to the `out_keys` in order. One whose key is `"_"` is not written.
    check: |
      >>> plain(TensorDictModule(lambda: (1, 2, 3), [], ["first", "_", "third"])(TensorDict()))
      {'first': 1, 'third': 3}
  keyed-output:
    text: A returned dict or tensordict that has all the `out_keys` is read by key, and its other entries are ignored.
    check: |
      >>> for build in (dict, TensorDict):
      ...     print(plain(TensorDictModule(lambda: build(c=3, b=2, a=1), [], ["a", "b"])(TensorDict())))
      {'a': 1, 'b': 2}
      {'a': 1, 'b': 2}
  nested-output:
    text: One that lacks the out key is a single output, and is stored whole.
    check: |
      >>> plain(TensorDictModule(lambda: TensorDict(a=1), [], ["result"])(TensorDict()))
      {'result': {'a': 1}}
  no-outputs:
    text: A function that returns None goes with empty `out_keys`.
    check: |
      >>> _ = TensorDictModule(print, ["a"], [])(td)
      tensor([5., 7.])
  inplace-false:
    text: With `inplace=False` the outputs go into a new `TensorDict` with no batch size and no device.
    check: |
      >>> result = TensorDictModule(torch.neg, ["a"], ["y"], inplace=False)(td)
      >>> plain(result), batch(result), result.device, "y" in td
      ({'y': [-5.0, -7.0]}, [], None, False)
  inplace-empty:
    text: With `inplace="empty"` they go into a new container with the class, batch size and device of the input.
    given: |
      td = make({"a": ones(2), "y": zeros(2)}, [2], device="cpu")
    check: |
      >>> result = TensorDictModule(torch.neg, ["a"], ["y"], inplace="empty")(td)
      >>> type(result) is type(td.empty()), batch(result), result.device
      (True, [2], device(type='cpu'))
      >>> result.get("y"), result.get("a", None), td.get("y")
      (tensor([-1., -1.]), None, tensor([0., 0.]))
  method:
    text: "`method` names the method to call, and the module's parameters stay registered."
    check: |
      >>> class Codec(nn.Linear):
      ...     def decode(self, x):
      ...         return x * 10
      >>> module = TensorDictModule(Codec(1, 1), ["a"], ["y"], method="decode")
      >>> module(td)["y"], list(module.state_dict())
      (tensor([50., 70.]), ['module.weight', 'module.bias'])
  method-kwargs:
    text: "`method_kwargs` are passed in every call."
    check: |
      >>> TensorDictModule(torch.clamp, ["a"], ["y"], method_kwargs={"max": 6})(td)["y"]
      tensor([5., 6.])
  optional-input:
    text: Unless `strict` is set, the function gets None for a missing input.
    check: |
      >>> TensorDictModule(lambda a, state: a if state is None else state, ["a", "state"], ["y"])(td)["y"]
      tensor([5., 7.])
  get-kwargs:
    text: "`get_kwargs` go to the `get` of each input, for instance to pad ragged rows."
    check: |
      >>> ragged = tensordict.lazy_stack([TensorDict(tokens=ones(1)), TensorDict(tokens=ones(2))])
      >>> module = TensorDictModule(torch.neg, ["tokens"], ["y"], get_kwargs={"as_padded_tensor": True})
      >>> module(ragged)["y"].abs()
      tensor([[1., 0.],
              [1., 1.]])
  attributes:
    text: A public attribute that the wrapper lacks is read from `module`.
    check: |
      >>> linear = nn.Linear(3, 4)
      >>> module = TensorDictModule(linear, ["x"], ["y"])
      >>> module.module is linear, module.weight is linear.weight, hasattr(module, "absent")
      (True, True, False)
  pickle:
    text: It survives pickling if its function does.
    check: |
      >>> import pickle
      >>> pickle.loads(pickle.dumps(TensorDictModule(nn.ReLU(), {"input": "a"}, ["y"])))(td)["y"]
      tensor([5., 7.])
  pickle-lambda:
    text: It also survives if its function is a lambda.
    check: |
      >>> import pickle
      >>> pickle.loads(pickle.dumps(TensorDictModule(lambda a: -a, ["a"], ["y"])))(td)["y"]
      tensor([-5., -7.])
  pickle-closure:
    text: A layer that the lambda uses stays the same object as elsewhere in that pickle.
    profile: hardened
    check: |
      >>> import pickle
      >>> def tied(layer):
      ...     return layer, TensorDictModule(lambda a: a * layer.weight, ["a"], ["y"])
      >>> layer, module = pickle.loads(pickle.dumps(tied(nn.PReLU())))
      >>> _ = layer.weight.data.fill_(2)
      >>> module(td)["y"].tolist()
      [10.0, 14.0]
  repr:
    text: The printed form shows the function and the keys.
    check: |
      >>> TensorDictModule(nn.Tanh(), ["a"], ["y"])
      TensorDictModule(
          module=Tanh(),
          in_keys=['a'],
          out_keys=['y'])
raises:
  strict:
    type: KeyError
    when: "`strict` is set and a call lacks an input, even one that the function can do without."
    call: 'TensorDictModule(lambda state: ones(2), ["state"], ["y"], strict=True)(td)'
    control: 'TensorDictModule(lambda state: ones(2), ["state"], ["y"], strict=False)(td)'
    mentions: [state]
  not-callable:
    type: ValueError
    when: "`module` cannot be called, and no `method` is given."
    call: TensorDictModule("text", ["a"], ["y"])
    control: TensorDictModule("text", ["a"], ["y"], method="format")
  class:
    type: ValueError
    when: "`module` is a class."
    call: TensorDictModule(nn.ReLU, ["a"], ["y"])
    control: TensorDictModule(nn.ReLU(), ["a"], ["y"])
  bad-in-keys:
    type: ValueError
    when: "`in_keys` holds something that is no key."
    call: TensorDictModule(abs, [0], ["y"])
    control: TensorDictModule(abs, ["0"], ["y"])
    mentions: [in_keys]
  bad-out-keys:
    type: ValueError
    when: "`out_keys` is neither a key nor a list of keys."
    call: TensorDictModule(abs, ["a"], None)
    control: TensorDictModule(abs, ["a"], [])
    mentions: [out_keys]
  bad-inplace:
    type: ValueError
    when: "`inplace` is another string."
    call: TensorDictModule(abs, ["a"], ["y"], inplace="new")
    control: TensorDictModule(abs, ["a"], ["y"], inplace="empty")
warns:
  unused-direction:
    type: UserWarning
    when: "`out_to_in_map` is given and `in_keys` is no dict."
    call: TensorDictModule(abs, ["a"], ["y"], out_to_in_map=True)
    control: "TensorDictModule(abs, {'x': 'a'}, ['y'], out_to_in_map=True)"
  discard-as-input:
    type: UserWarning
    when: "`\"_\"` is among the `in_keys`."
    call: TensorDictModule(abs, ["_"], ["y"])
    control: TensorDictModule(abs, ["y"], ["_"])
examples:
  critic:
    text: A network with two inputs.
    draw: {flow: critic}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> critic = TensorDictModule(torch.nn.Bilinear(3, 2, 1), ["obs", "action"], ["value"])
      >>> critic(TensorDict(obs=torch.zeros(8, 3), action=torch.zeros(8, 2), batch_size=[8]))
      TensorDict(batch_size=[8], fields={action: f32[2], obs: f32[3], value: f32[1]})
  named-arguments:
    text: Pass entries by name, and discard an output.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> def score(*, guess, truth):
      ...     return guess - truth, (guess == truth).float().mean()
      >>> module = TensorDictModule(score, {"guess": "prediction", "truth": "label"}, ["_", "accuracy"])
      >>> module(TensorDict(prediction=[1, 0, 2, 2], label=[1, 1, 2, 2]))["accuracy"]
      tensor(0.7500)
  where-outputs-go:
    text: The input gains the outputs, unless you set `inplace`.
    draw: {keys: [step, result]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> step = TensorDict(obs=[-1.0, 2.0], batch_size=[2])
      >>> rectify = TensorDictModule(torch.relu, ["obs"], ["hidden"], inplace="empty")
      >>> result = rectify(step)
      >>> list(step.keys()), list(result.keys())
      (['obs'], ['hidden'])
  several-outputs:
    text: A returned tuple fills the `out_keys` in order, and they may be nested.
    draw: {flow: best}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> best = TensorDictModule(
      ...     torch.max, ["q"], [("best", "value"), ("best", "action")], method_kwargs={"dim": -1}
      ... )
      >>> best(TensorDict(q=[[1.0, 5.0], [4.0, 2.0]], batch_size=[2]))["best"].to_dict()
      {'value': tensor([5., 4.]), 'action': tensor([1, 0])}
  plain-tensors:
    text: Called with tensors, it returns tensors.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule
      >>> error = TensorDictModule(torch.sub, in_keys=["guess", "truth"], out_keys=["error"])
      >>> error(guess=torch.tensor(5.0), truth=torch.tensor(3.0))
      tensor(2.)
