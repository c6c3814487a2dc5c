name: TensorDictBase.get
summary: Return the value under a key, or a default if there is none.
usage: |
  Use `get` when the entry may be missing. It returns `None` or your default, where `td[key]` raises `KeyError`.
  It also reads a tensorclass by key, and a lazy stack whose members differ in shape.

  For a string or another object, `get` returns the wrapper that holds it. `td[key]` and
  [[TensorDictBase.get_non_tensor]] return the object itself.
signature: (key, default=..., *, as_list=False, as_padded_tensor=False, as_nested_tensor=False, layout=..., padding_side='right', padding_value=0.0)
changed: [{version: 0.7.0, text: "A missing key gives `None`, not a `KeyError`."}]
params:
  key: {type: NestedKey, text: The key to read.}
  default: {type: Any, text: What a missing key gives. It is `None` if left out.}
  as_list: {type: bool, text: "Whether to return a list of the entries of a lazy stack's members, or of the rows of another tensordict."}
  as_padded_tensor: {type: bool, text: "Whether to pad those to one shape."}
  as_nested_tensor: {type: bool, text: "Whether to return them as a `torch.nested` tensor."}
  layout: {type: torch.layout | None, text: The layout of that nested tensor. It is `torch.jagged` if left out and the entries have dimensions.}
  padding_side: {type: str, text: 'Where the padding goes, `"left"` or `"right"`.'}
  padding_value: {type: float | int | bool, text: What the padding holds.}
returns: {type: Any, text: "The entry, or `default`."}
see: [TensorDictBase.set, TensorDictBase.pop, keys]
given: |
  td = make({"pos": count(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  reads:
    text: The result is the tensor or the nested tensordict under `key`.
    check: |
      >>> td.get("pos"), td.get(("arm", "angle")), plain(td.get("arm"))
      (tensor([0., 1.]), tensor([1., 1.]), {'angle': [1.0, 1.0]})
  shares:
    text: The entry is not copied.
    needs: [stable-leaves]
    check: |
      >>> _ = td.get("pos").add_(5)
      >>> td.get("pos")
      tensor([5., 6.])
  missing:
    text: A missing key gives `None`, whichever part of it is missing.
    check: |
      >>> td.get("speed"), td.get(("arm", "speed")), td.get(("leg", "speed"))
      (None, None, None)
  default:
    text: "`default` is returned as it is, only for a missing key, and is not stored."
    check: |
      >>> td.get("speed", 0), td.get(("arm", "speed"), default="none"), td.get("pos", 0)
      (0, 'none', tensor([0., 1.]))
      >>> sorted(td.keys())
      ['arm', 'pos']
  through-leaf:
    text: With a `default`, a key that leads through a tensor counts as missing.
    check: |
      >>> td.get(("pos", "x"), "none")
      'none'
  non-tensor:
    text: Non-tensor data comes in its wrapper, which square brackets would take off.
    given: ""
    check: |
      >>> td = TensorDict(task="reach")
      >>> type(td.get("task")).__name__, td["task"]
      ('NonTensorData', 'reach')
  as-list:
    text: With `as_list=True` a lazy stack gives the entry of each member, whatever their shapes.
    given: |
      td = tensordict.lazy_stack([TensorDict(tokens=[[7]]), TensorDict(tokens=[[8], [9]])])
    check: |
      >>> [row.tolist() for row in td.get("tokens", as_list=True)]
      [[[7]], [[8], [9]]]
  as-padded-tensor:
    text: With `as_padded_tensor=True` each dimension is padded to its largest size, by default with zeros at the end.
    given: |
      td = tensordict.lazy_stack([TensorDict(grid=[[1, 2]]), TensorDict(grid=[[3], [4]])])
    check: |
      >>> td.get("grid", as_padded_tensor=True).tolist()
      [[[1, 2], [0, 0]], [[3, 0], [4, 0]]]
      >>> td.get("grid", as_padded_tensor=True, padding_side="left", padding_value=-1).tolist()
      [[[-1, -1], [1, 2]], [[-1, 3], [-1, 4]]]
  padded-stack-dim:
    text: The padded tensor has the stack dimension first, wherever the stack has it.
    given: |
      members = [TensorDict(tokens=ones(3, length), batch_size=[3]) for length in (1, 4)]
      td = tensordict.lazy_stack(members, 1)
    check: |
      >>> batch(td), td.get("tokens", as_padded_tensor=True).shape
      ([3, 2], torch.Size([2, 3, 4]))
  padded-levels:
    text: A stack of stacks is padded across all its levels.
    given: |
      rows = [[TensorDict(tokens=[length] * length) for length in pair] for pair in ((1, 2), (3, 1))]
      td = tensordict.lazy_stack([tensordict.lazy_stack(row) for row in rows])
    check: |
      >>> td.get("tokens", as_padded_tensor=True).tolist()
      [[[1, 0, 0], [2, 2, 0]], [[3, 3, 3], [1, 0, 0]]]
  as-nested-tensor:
    text: With `as_nested_tensor=True` a lazy stack gives a nested tensor in `layout`.
    given: |
      td = tensordict.lazy_stack([TensorDict(tokens=[[7]]), TensorDict(tokens=[[8], [9]])])
    check: |
      >>> nested = td.get("tokens", as_nested_tensor=True)
      >>> nested.layout, [row.tolist() for row in nested.unbind()]
      (torch.jagged, [[[7]], [[8], [9]]])
      >>> td.get("tokens", as_nested_tensor=True, layout=torch.strided).layout
      torch.strided
  dense-options:
    text: Whatever these options say, a `TensorDict` gives the values of the stored tensor, row by row.
    kinds: [dense]
    check: |
      >>> td["grid"] = count(2, 1)
      >>> [[row.tolist() for row in td.get("grid", **{flag: True})] for flag in ("as_list", "as_padded_tensor", "as_nested_tensor")]
      [[[0.0], [1.0]], [[0.0], [1.0]], [[0.0], [1.0]]]
  aftermath:
    text: A nested `TensorDict` comes with its names, device and lock, and with its own leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.get("arm"))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  dense-list:
    text: With `as_list=True` it gives a list of the rows of its first batch dimension. Without one, it gives the tensor.
    profile: hardened
    kinds: [dense]
    check: |
      >>> td.get("pos", as_list=True), td[1].get("pos", as_list=True)
      ([tensor(0.), tensor(1.)], tensor(1.))
  dense-nested:
    text: With `as_nested_tensor=True` it gives those rows as a nested tensor, and `as_padded_tensor=True` pads a nested one.
    profile: hardened
    kinds: [dense]
    check: |
      >>> td.set("grid", count(2, 1)).get("grid", as_nested_tensor=True).is_nested
      True
      >>> td["ids"] = torch.nested.nested_tensor([ones(1), ones(2)], layout=torch.jagged)
      >>> td.get("ids", as_padded_tensor=True).tolist()
      [[1.0, 0.0], [1.0, 1.0]]
  padded-dtype:
    text: Members of different dtypes are padded in the dtype that `torch.stack` would give.
    standard_from: "0.16"
    given: |
      td = tensordict.lazy_stack([TensorDict(x=[1]), TensorDict(x=[0.5, 1.5])])
    check: |
      >>> td.get("x", as_padded_tensor=True).tolist()
      [[1.0, 0.0], [0.5, 1.5]]
  mixed-dtypes:
    text: Members of different dtypes are nested in that dtype too.
    profile: hardened
    given: |
      td = tensordict.lazy_stack([TensorDict(x=[1]), TensorDict(x=[0.5, 1.5])])
    check: |
      >>> td.get("x", as_padded_tensor=True).tolist()
      [[1.0, 0.0], [0.5, 1.5]]
      >>> [[row.tolist() for row in x.unbind()] for x in (td.get("x", as_nested_tensor=True), td.densify()["x"])]
      [[[1.0], [0.5, 1.5]], [[1.0], [0.5, 1.5]]]
      >>> tensordict.pad_sequence(td.tensordicts, padding_value=0.5)["x"].tolist()
      [[1.0, 0.5], [0.5, 1.5]]
raises:
  leads-through-leaf:
    type: ValueError
    when: The key leads through a tensor, and no `default` is given.
    needs: [plain-values]
    call: td.get(("pos", "x"))
    control: td.get(("arm", "x"))
    mentions: [pos]
  ragged:
    type: RuntimeError
    when: The members of a lazy stack hold different shapes under the key, and no option says how to join them.
    given: |
      td = tensordict.lazy_stack([TensorDict(tokens=[[7]]), TensorDict(tokens=[[8], [9]])])
    call: td.get("tokens")
    control: td.get("tokens", as_list=True)
  nested-levels:
    type: ValueError
    when: A nested tensor is asked of a stack of stacks.
    given: |
      inner = tensordict.lazy_stack([TensorDict(tokens=[7]), TensorDict(tokens=[8, 9])])
    call: tensordict.lazy_stack([inner, inner]).get("tokens", as_nested_tensor=True)
    control: inner.get("tokens", as_nested_tensor=True)
  unknown-keyword:
    type: TypeError
    when: A keyword is not one of these options.
    profile: hardened
    call: td.get("pos", as_lists=True)
    control: td.get("pos", as_list=True)
    mentions: [as_lists]
warns:
  tensorclass-through-leaf:
    type: FutureWarning
    when: On a tensorclass the key leads through a tensor, and no `default` is given. The result is `None` until 0.17.
    kinds: [tensorclass]
    call: td.get(("pos", "x"))
    control: td.get(("pos", "x"), None)
samples:
  leaf: {call: td.get(key), effect: reads}
  inner: {call: td.get(inner_key), effect: reads}
  node: {call: 'td.get("agent")', effect: reads}
  default: {call: 'td.get(("agent", "missing"), 7)', effect: reads}
  padded: {call: 'td.get("obs", as_padded_tensor=True)', effect: reads, light: yes, needs: [only-tensors]}
examples:
  optional:
    text: Read an entry that may be absent.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(next={"reward": 2.0})
      >>> step.get(("next", "reward")) * step.get("discount", 0.5)
      tensor(1.)
  against-brackets:
    text: A missing key gives `None`, where brackets raise.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(reward=2.0)
      >>> print(step.get("done"))
      None
      >>> step["done"]
      Traceback (most recent call last):
      KeyError: 'key "done" not found ...
  ragged-rows:
    text: Read an entry whose length differs between the members of a lazy stack.
    code: |
      >>> from tensordict import TensorDict, lazy_stack
      >>> prompts = lazy_stack([TensorDict(ids=[5, 8, 2]), TensorDict(ids=[9])])
      >>> prompts.get("ids", as_list=True)
      [tensor([5, 8, 2]), tensor([9])]
      >>> prompts.get("ids", as_padded_tensor=True, padding_side="left", padding_value=-1)
      tensor([[ 5,  8,  2],
              [-1, -1,  9]])
---
name: base.NO_DEFAULT
type: value
summary: The marker that stands for a default that was not given.
imports: [tensordict.tensordict.NO_DEFAULT]
see: [TensorDictBase.get, TensorDictBase.pop]
given: |
  from tensordict.base import NO_DEFAULT
clauses:
  singleton:
    text: It is not `None`, and a copy of it is itself.
    check: |
      >>> import copy, pickle
      >>> NO_DEFAULT is None, copy.deepcopy(NO_DEFAULT) is NO_DEFAULT is pickle.loads(pickle.dumps(NO_DEFAULT))
      (False, True)
raises:
  missing:
    type: KeyError
    when: It is the default of [[TensorDictBase.get]], and the key is missing.
    call: TensorDict(obs=1).get("reward", NO_DEFAULT)
    control: TensorDict(obs=1).get("obs", NO_DEFAULT)
    mentions: [reward]
---
name: get_defaults_to_none
summary: Return whether `get` gives `None` for a missing key.
signature: (set_to_none=True)
imports: [tensordict.base.get_defaults_to_none]
deprecated: {version: 0.15.0, text: Square brackets always raise for a missing key.}
params:
  set_to_none: {type: bool, text: Has no effect.}
returns: {type: bool, text: The current setting.}
see: [set_get_defaults_to_none]
clauses:
  reports:
    text: The answer is `True` until [[set_get_defaults_to_none]] changes it, whatever `set_to_none` is.
    check: |
      >>> tensordict.get_defaults_to_none(set_to_none=False), tensordict.get_defaults_to_none()
      (True, True)
      >>> tensordict.set_get_defaults_to_none(False)
      >>> setting = tensordict.get_defaults_to_none()
      >>> tensordict.set_get_defaults_to_none(True)
      >>> setting
      False
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: tensordict.get_defaults_to_none()
    control: TensorDict().get("obs")
examples:
  ask:
    text: The usual setting.
    code: |
      >>> from tensordict import get_defaults_to_none
      >>> get_defaults_to_none()
      True
---
name: set_get_defaults_to_none
summary: Choose whether `get` gives `None` or raises for a missing key.
signature: (set_to_none=True)
imports: [tensordict.base.set_get_defaults_to_none]
deprecated: {version: 0.15.0, text: Square brackets always raise for a missing key.}
params:
  set_to_none: {type: bool, text: "`True` for `None`, `False` for a `KeyError`."}
returns: {type: None, text: Nothing.}
see: [get_defaults_to_none, TensorDictBase.get]
clauses:
  raising:
    text: After `False`, `get` and `get_at` raise `KeyError` for a missing key, unless the call has a default.
    check: |
      >>> td = TensorDict(batch_size=[2])
      >>> tensordict.set_get_defaults_to_none(set_to_none=False)
      >>> td.get("obs")
      Traceback (most recent call last):
      KeyError: ...
      >>> td.get_at("obs", 0)
      Traceback (most recent call last):
      KeyError: ...
      >>> td.get("obs", 3)
      3
      >>> tensordict.set_get_defaults_to_none()
      >>> td.get("obs") is None
      True
  environment:
    text: The variable `TD_GET_DEFAULTS_TO_NONE` gives the setting with which a process starts.
    timeout: 120
    check: |
      >>> import os, subprocess, sys
      >>> code = "import tensordict; print(tensordict.get_defaults_to_none())"
      >>> env = {**os.environ, "TD_GET_DEFAULTS_TO_NONE": "0"}
      >>> subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True).stdout
      'False\n'
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: tensordict.set_get_defaults_to_none(True)
    control: TensorDict().get("obs")
examples:
  restore:
    text: Return to the usual setting.
    code: |
      >>> from tensordict import TensorDict, set_get_defaults_to_none
      >>> set_get_defaults_to_none(True)
      >>> print(TensorDict().get("reward"))
      None
