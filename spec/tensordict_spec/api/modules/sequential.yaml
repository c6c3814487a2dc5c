name: nn.TensorDictSequential
type: class
summary: Run modules in turn, each on the tensordict that the one before it returned.
usage: >-
  Use it to build a model from steps that are wired by key. In `nn.Sequential` a layer sees only the output of the
  one before. Here a step can read anything that an earlier one wrote, so branches and skip connections need no
  `forward`. If the last step samples from a distribution, use [[nn.ProbabilisticTensorDictSequential]].
imports: [tensordict.nn.sequence.TensorDictSequential]
bases: [nn.TensorDictModule]
signature: (*modules, partial_tolerant=False, selected_out_keys=None, inplace=None)
params:
  modules: {type: TensorDictModuleBase | Callable, text: "The modules; or one list of them; or one dict of them by name."}
  partial_tolerant: {type: bool, text: Whether to pass over a module whose inputs are missing.}
  selected_out_keys: {type: "list[NestedKey] | None", text: The only outputs to keep.}
  inplace: {type: bool | str | None, text: "Which tensordict gets the outputs: True, False, `\"empty\"`, or None to leave that to the modules."}
see: [nn.TensorDictSequential.select_subsequence]
uses: [modules]
given: |
  first, second = step("x", "h"), step("h", "y")
  chain = TensorDictSequential(first, second)
  named = TensorDictSequential({"encoder": first, "head": second})
  td = TensorDict({"x": zeros(2)}, [2], device="cpu")
clauses:
  in-keys:
    text: Its `in_keys` are the keys that a module reads before any has written them, each listed once.
    needs: [cpu]
    check: |
      >>> TensorDictSequential(step("x", "h"), step("h", "x"), step("goal", "y"), step("goal", "z")).in_keys
      ['x', 'goal']
  list:
    text: One list stands for its items.
    needs: [cpu]
    check: |
      >>> list(TensorDictSequential([first, second])) == [first, second]
      True
  state-dict:
    text: Parameters are named after the position of their module, or after its name in a dict.
    needs: [cpu]
    check: |
      >>> layer = TensorDictModule(nn.Linear(1, 1, bias=False), ["x"], ["y"])
      >>> list(TensorDictSequential(first, layer).state_dict()), list(TensorDictSequential({"head": layer}).state_dict())
      (['module.1.module.weight'], ['module.head.module.weight'])
  repeated:
    text: A module that is given twice runs twice.
    needs: [cpu]
    check: |
      >>> bump = step("x", "x")
      >>> TensorDictSequential(bump, bump)(tensor(0)), TensorDictSequential({"a": bump, "b": bump})(tensor(0))
      (tensor(2), tensor(2))
  functions:
    text: A plain function gets the tensordict and returns the next one. What it reads and writes is not in the sequence's keys.
    needs: [cpu]
    check: |
      >>> mixed = TensorDictSequential(first, lambda td: td.set("z", td["h"] * 5)[:1])
      >>> mixed.out_keys, plain(mixed(td))
      (['h'], {'h': [1.0], 'x': [0.0], 'z': [5.0]})
  index:
    text: It has a length, and an index or a name gives the module itself.
    needs: [cpu]
    check: |
      >>> len(chain), chain[0] is first, chain[-1] is second, named["head"] is second
      (2, True, True, True)
  index-named:
    text: A named sequence takes positions and slices too, and a slice keeps the names.
    needs: [cpu]
    check: |
      >>> named[0] is first, named[1:]["head"] is second, list(named) == [first, second]
      (True, True, True)
  slice:
    text: A slice is a new sequence of the same modules, with the same `partial_tolerant` and `inplace`.
    needs: [cpu]
    check: |
      >>> tail = TensorDictSequential(first, second, partial_tolerant=True, inplace="empty")[1:]
      >>> tail[0] is second, tail.in_keys, tail.out_keys, tail.partial_tolerant, tail.inplace
      (True, ['h'], ['y'], True, 'empty')
  assign:
    text: Assigning to an index replaces a module, and a new name appends one. The keys follow.
    needs: [cpu]
    check: |
      >>> chain[0] = step("obs", "h")
      >>> named["tail"] = step("y", "z")
      >>> chain.in_keys, named.out_keys, named(td)["z"]
      (['obs'], ['h', 'y', 'z'], tensor([3., 3.]))
  delete:
    text: "`del` removes modules by index, slice or name. The keys follow."
    needs: [cpu]
    check: |
      >>> del chain[0], named["head"]
      >>> chain.in_keys, named.out_keys
      (['h'], ['h'])
      >>> del chain[:]
      >>> len(chain), chain.out_keys
      (0, [])
  edit-keeps-selection:
    text: An edit keeps a selection of outputs.
    needs: [cpu]
    check: |
      >>> chain.select_out_keys("y")[0] = step("obs", "h")
      >>> plain(chain(TensorDict(obs=0)))
      {'obs': 0, 'y': 2}
  tolerant:
    text: With `partial_tolerant`, a module runs only if all its inputs are there.
    needs: [cpu]
    check: |
      >>> modules = step("pixels", "seen"), step("seen", "z"), first
      >>> plain(TensorDictSequential(*modules, partial_tolerant=True)(td))
      {'h': [1.0, 1.0], 'x': [0.0, 0.0]}
  tolerant-lazy:
    text: On a lazy stack it then runs on each member that has its inputs, and writes into that member.
    needs: [cpu]
    check: |
      >>> rows = [TensorDict(pixels=10), TensorDict(x=20)]
      >>> either = TensorDictSequential(step("pixels", "h"), first, second, partial_tolerant=True)
      >>> either(tensordict.lazy_stack(rows))["y"], plain(rows[0])
      (tensor([12, 22]), {'h': 11, 'pixels': 10, 'y': 12})
  selected:
    text: "`selected_out_keys` acts as [[nn.TensorDictSequential.select_out_keys]] does."
    needs: [cpu]
    check: |
      >>> sorted(TensorDictSequential(first, second, selected_out_keys=["y"])(td).keys())
      ['x', 'y']
  inplace-none:
    text: By default the result is whatever the last module returns.
    needs: [cpu]
    check: |
      >>> chain(td.clone()).keys() == {"x", "h", "y"}
      True
      >>> plain(TensorDictSequential(first, step("h", "y", inplace=False))(td)), "y" in td
      ({'y': [2.0, 2.0]}, False)
  inplace-true:
    text: With `inplace=True` the outputs that the last module passes on are stored in the input, which is returned.
    needs: [cpu]
    check: |
      >>> modules = step("x", "h", inplace=False), step("h", "y", inplace=False)
      >>> TensorDictSequential(*modules, inplace=True)(td) is td, plain(td)
      (True, {'x': [0.0, 0.0], 'y': [2.0, 2.0]})
  inplace-false:
    text: With `inplace=False` they go into a new `TensorDict` with no batch size, and the input does not change.
    needs: [cpu]
    check: |
      >>> result = TensorDictSequential(first, second, inplace=False)(td)
      >>> shapes(result), batch(result), result.device, list(td.keys())
      ({'h': [2], 'y': [2]}, [], None, ['x'])
  inplace-empty:
    text: With `inplace="empty"` the new container has the class, batch size and device of the input.
    given: |
      td = make({"x": zeros(2), "y": zeros(2)}, [2], device="cpu")
    check: |
      >>> result = TensorDictSequential(step("x", "y"), inplace="empty")(td)
      >>> type(result) is type(td.empty()), batch(result), result.device
      (True, [2], device(type='cpu'))
      >>> result.get("y"), result.get("x", None), td.get("y")
      (tensor([1., 1.]), None, tensor([0., 0.]))
  whole-parent:
    text: If the destination lacks the parent of a nested out key, it gets that parent whole.
    needs: [cpu]
    check: |
      >>> data = TensorDict(x=0, next={"old": 7})
      >>> plain(TensorDictSequential(step("x", ("next", "new")), inplace=False)(data)), plain(data)
      ({'next': {'new': 1, 'old': 7}}, {'next': {'old': 7}, 'x': 0})
raises:
  unknown-selection:
    type: ValueError
    when: No module writes one of `selected_out_keys`.
    needs: [cpu]
    call: TensorDictSequential(first, selected_out_keys=["y"])
    control: TensorDictSequential(first, selected_out_keys=["h"])
  edit-loses-selection:
    type: ValueError
    when: An edit would leave a selected key without a module that writes it.
    needs: [cpu]
    call: del chain.select_out_keys("y")[1]
    control: del chain.select_out_keys("h")[1]
    after: |
      >>> len(chain), chain.out_keys
      (2, ['y'])
  unknown-name:
    type: KeyError
    when: No module has the name in the brackets.
    needs: [cpu]
    call: named["decoder"]
    control: named["encoder"]
  out-of-range:
    type: IndexError
    when: An index is out of range.
    needs: [cpu]
    call: chain[2]
    control: chain[1]
  not-callable:
    type: TypeError
    profile: hardened
    when: One of `modules` cannot be called.
    needs: [cpu]
    call: TensorDictSequential(first, 3)
    control: TensorDictSequential(first, abs)
warns:
  whole-parent-has-more:
    type: FutureWarning
    when: A parent that is copied whole holds entries that are no out keys.
    given: |
      chain = TensorDictSequential(step("x", ("next", "new")), inplace=False)
    call: "chain(TensorDict(x=0, next={'old': 7}))"
    control: chain(TensorDict(x=0))
examples:
  actor-critic:
    text: One encoder feeds two heads.
    draw: {flow: model}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> model = TensorDictSequential({
      ...     "encoder": TensorDictModule(torch.nn.Linear(3, 16), ["obs"], ["hidden"]),
      ...     "actor": TensorDictModule(torch.nn.Linear(16, 2), ["hidden"], ["action"]),
      ...     "critic": TensorDictModule(torch.nn.Linear(16, 1), ["hidden"], ["value"]),
      ... })
      >>> model.in_keys, model.out_keys
      (['obs'], ['hidden', 'action', 'value'])
      >>> model(TensorDict(obs=torch.zeros(8, 3), batch_size=[8]))["value"].shape
      torch.Size([8, 1])
  hide-the-middle:
    text: "`selected_out_keys` keeps intermediate results out of the output."
    draw: {flow: residual}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> residual = TensorDictSequential(
      ...     TensorDictModule(torch.relu, ["x"], ["hidden"]),
      ...     TensorDictModule(torch.add, ["x", "hidden"], ["y"]),
      ...     selected_out_keys=["y"],
      ... )
      >>> residual(TensorDict(x=[-1.0, 2.0])).to_dict()
      {'x': tensor([-1.,  2.]), 'y': tensor([-1.,  4.])}
  optional-inputs:
    text: With `partial_tolerant=True`, a step whose input is missing is skipped.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> encoders = TensorDictSequential(
      ...     TensorDictModule(torch.neg, ["image"], ["seen"]),
      ...     TensorDictModule(torch.neg, ["sound"], ["heard"]),
      ...     partial_tolerant=True,
      ... )
      >>> list(encoders(TensorDict(sound=1.0)).keys())
      ['sound', 'heard']
