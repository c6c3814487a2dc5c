name: nn.TensorDictSequential.forward
summary: Run the modules in order.
signature: (tensordict, tensordict_out=None, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: "The input. Tensors may take its place, as [[nn.dispatch]] describes."}
  tensordict_out: {type: TensorDictBase | None, text: "Where the outputs go, whatever `inplace` is."}
  kwargs: {type: Tensor, text: "Inputs by the names of their keys, in a call with tensors."}
returns: {type: TensorDictBase, text: The tensordict that got the outputs.}
uses: [modules]
given: |
  chain = TensorDictSequential(step("x", "h"), TensorDictModule(torch.mul, ["x", "h"], ["y"]))
  td = TensorDict({"x": tensor([2.0, 3.0])}, [2])
clauses:
  in-order:
    text: Each module can read the input and all that earlier modules wrote.
    given: |
      chain = TensorDictSequential(step("x", "h"), TensorDictModule(torch.mul, ["x", "h"], ["y"]))
      td = make({"x": tensor([2.0, 3.0]), "h": zeros(2), "y": zeros(2)}, [2])
    check: |
      >>> chain.forward(td) is td, plain(td)
      (True, {'h': [3.0, 4.0], 'x': [2.0, 3.0], 'y': [6.0, 12.0]})
  destination:
    text: With `tensordict_out` the outputs go there, it is returned, and the input is left alone.
    check: |
      >>> out = TensorDict(kept=0)
      >>> chain.forward(td, out) is out, sorted(out.keys()), list(td.keys())
      (True, ['h', 'kept', 'y'], ['x'])
  tensors:
    text: Called with tensors, it returns a tensor for each of its `out_keys`.
    check: |
      >>> chain.forward(x=tensor(2))
      (tensor(3), tensor(6))
  hooks:
    text: The forward hooks of the modules run.
    check: |
      >>> _ = chain[0].register_forward_hook(lambda module, args, output: print(sorted(output.keys())))
      >>> _ = chain(td)
      ['h', 'x']
  empty:
    text: A sequence of no modules returns its input.
    check: |
      >>> TensorDictSequential()(td) is td
      True
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.nn.TensorDictSequential(tensordict.nn.TensorDictModule(torch.neg, ["step"], ["back"]))(td), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
  others:
    text: Entries that no module writes stay, nested ones too.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> sequence = TensorDictSequential(TensorDictModule(torch.neg, [("arm", "angle")], [("arm", "back")]))
      >>> shapes(sequence(marked(locked=False)))["arm"]
      {'angle': [2, 3], 'back': [2, 3], 'pos': [2, 3]}
raises:
  other-keywords:
    type: RuntimeError
    when: A keyword argument is given that is no input.
    call: chain(td, temperature=2)
    control: chain(td, tensordict_out=None)
    mentions: [temperature]
  missing:
    type: KeyError
    when: A module fails for lack of an input, and the sequence is not `partial_tolerant`.
    call: TensorDictSequential(step("goal", "y"))(td)
    control: TensorDictSequential(step("goal", "y"), partial_tolerant=True)(td)
    mentions: [goal]
samples:
  writes-td:
    call: "handed(nn.TensorDictSequential(policy(), critic()))(td)"
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
  new-output:
    call: "handed(nn.TensorDictSequential(policy(), critic(), inplace=False))(td.copy())"
    effect: view
    values: computed
    needs: [free-keys, free-inner-keys]
  tolerant:
    call: "handed(nn.TensorDictSequential(critic(), policy(), partial_tolerant=True))(td)"
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
  plain-step:
    call: 'handed(nn.TensorDictSequential(policy(), critic(), doubling))(td)'
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
  by-name:
    call: 'handed(nn.TensorDictSequential({"a": policy(), "b": critic()}, selected_out_keys=["scale"]))(td)'
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
examples:
  standardize:
    text: Two steps, called with a tensor.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> center = TensorDictSequential(
      ...     TensorDictModule(torch.mean, ["reward"], ["baseline"]),
      ...     TensorDictModule(torch.sub, ["reward", "baseline"], ["advantage"]),
      ... )
      >>> center(reward=torch.tensor([1.0, 3.0]))
      (tensor(2.), tensor([-1.,  1.]))
---
name: nn.TensorDictSequential.select_subsequence
summary: Return a sequence of the modules that lead from some keys to others.
usage: >-
  Use it to run only part of a model: give `out_keys` to skip the heads that you do not need, or `in_keys` to
  start from results that you already have. The parameters are shared with the full model.
  [[nn.TensorDictSequential.select_out_keys]] is different: it runs every step, and only hides outputs.
signature: (in_keys=None, out_keys=None)
params:
  in_keys: {type: "list[NestedKey] | None", text: The entries at hand. By default the sequence's `in_keys`.}
  out_keys: {type: "list[NestedKey] | None", text: The entries wanted. By default the sequence's `out_keys`.}
returns: {type: Self, text: A new sequence.}
uses: [modules]
given: |
  modules = {
      "see": step("pixels", "seen"),
      "act": step("seen", "action"),
      "judge": step("seen", "value"),
      "hear": step("sound", "heard"),
  }
  model = TensorDictSequential(*modules.values())
clauses:
  from-inputs:
    text: A module stays only if `in_keys` and the modules that stay before it give all its inputs.
    check: |
      >>> model.select_subsequence(in_keys=["pixels"]).out_keys, model.select_subsequence(["seen"]).out_keys
      (['seen', 'action', 'value'], ['action', 'value'])
  all-inputs:
    text: Some of a module's inputs are not enough.
    check: |
      >>> both = TensorDictModule(torch.add, ["seen", "heard"], ["fused"])
      >>> TensorDictSequential(*modules.values(), both).select_subsequence(in_keys=["sound"]).out_keys
      ['heard']
  to-outputs:
    text: Of those, a module stays only if it writes one of `out_keys` or an input of a later module that stays.
    check: |
      >>> part = model.select_subsequence(out_keys=["value"])
      >>> part.in_keys, part.out_keys
      (['pixels'], ['seen', 'value'])
      >>> model.select_subsequence(["seen"], ["value"]).out_keys
      ['value']
  shares:
    text: The result holds the same module objects, and the sequence itself does not change.
    check: |
      >>> model.select_subsequence(out_keys=["heard"])[0] is modules["hear"], len(model)
      (True, 4)
  options:
    text: The class, the names, `partial_tolerant` and `inplace` carry over.
    check: |
      >>> class Model(TensorDictSequential): ...
      >>> part = Model(modules, partial_tolerant=True, inplace=False).select_subsequence(out_keys=["action"])
      >>> type(part) is Model, part["act"] is modules["act"], len(part), part.partial_tolerant, part.inplace
      (True, True, 2, True, False)
  nested:
    text: Nested sequences are cut down in the same way, and one of which nothing is left goes.
    check: |
      >>> outer = TensorDictSequential(model, TensorDictSequential(step("heard", "word")))
      >>> part = outer.select_subsequence(out_keys=["action"])
      >>> len(part), part[0].out_keys
      (1, ['seen', 'action'])
raises:
  nothing-left:
    type: ValueError
    when: No module stays.
    call: model.select_subsequence(["sound"], ["action"])
    control: model.select_subsequence(["sound"], ["heard"])
samples:
  by-output:
    call: 'handed(nn.TensorDictSequential(policy(), critic())).select_subsequence(out_keys=listed("action"))(td)'
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
examples:
  policy-only:
    text: Take the policy out of an actor-critic.
    code: |
      >>> from torch import nn
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> model = TensorDictSequential(
      ...     TensorDictModule(nn.Linear(3, 16), ["obs"], ["hidden"]),
      ...     TensorDictModule(nn.Linear(16, 1), ["hidden"], ["value"]),
      ...     TensorDictModule(nn.Linear(16, 2), ["hidden"], ["action"]),
      ... )
      >>> model.select_subsequence(out_keys=["action"]).out_keys
      ['hidden', 'action']
  from-the-middle:
    text: Start from a stored `hidden`, and skip the encoder.
    draw: {flow: [model, head]}
    code: |
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> from torch import nn
      >>> model = TensorDictSequential(
      ...     TensorDictModule(nn.Linear(3, 16), ["obs"], ["hidden"]),
      ...     TensorDictModule(nn.Linear(16, 2), ["hidden"], ["action"]),
      ... )
      >>> head = model.select_subsequence(in_keys=["hidden"])
      >>> len(head), head.in_keys
      (1, ['hidden'])
