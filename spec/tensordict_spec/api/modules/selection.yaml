name: nn.TensorDictModuleBase.select_out_keys
summary: Keep only some of the outputs in the result of each call.
signature: (*out_keys)
params:
  out_keys: {type: NestedKey, text: The outputs to keep.}
returns: {type: Self, text: The module.}
see: [nn.TensorDictModuleBase.reset_out_keys, nn.TensorDictSequential.select_out_keys]
uses: [modules]
clauses:
  in-place:
    text: The module itself changes. `out_keys` becomes the selection, in the given order, and `out_keys_source` stays whole.
    check: |
      >>> module = fork()
      >>> module.select_out_keys("high", "low") is module
      True
      >>> module.out_keys, module.out_keys_source
      (['high', 'low'], ['low', 'high'])
  drops:
    text: A call computes every output and then removes the others. Inputs and unrelated entries stay.
    check: |
      >>> plain(fork().select_out_keys("high")(TensorDict(x=5, other=0)))
      {'high': 6, 'other': 0, 'x': 5}
  nested:
    text: Keys may be nested. A nested tensordict that held only dropped outputs goes with them.
    check: |
      >>> keys = [("a", "kept"), ("a", "dropped"), ("b", "dropped")]
      >>> module = TensorDictModule(lambda x: (x, x, x), ["x"], keys).select_out_keys(("a", "kept"))
      >>> plain(module(TensorDict(x=5)))
      {'a': {'kept': 5}, 'x': 5}
  overwritten-input:
    text: An output that is also an input stays, with its new value.
    check: |
      >>> module = TensorDictModule(lambda x: (x + 1, x * 2), ["x"], ["x", "y"]).select_out_keys("y")
      >>> plain(module(TensorDict(x=5)))
      {'x': 6, 'y': 10}
  tensors:
    text: A call with tensors returns the selected outputs alone.
    check: |
      >>> fork().select_out_keys("high")(tensor(5))
      tensor(6)
  subclass:
    text: It works on a subclass with its own `forward` and with keys as class attributes, and affects one instance.
    check: |
      >>> class Pair(TensorDictModuleBase):
      ...     in_keys, out_keys = [], ["a", "b"]
      ...     def forward(self, td):
      ...         return td.set("a", 1).set("b", 2)
      >>> module = Pair().select_out_keys("b")
      >>> module.out_keys, plain(module(TensorDict())), Pair().out_keys
      (['b'], {'b': 2}, ['a', 'b'])
      >>> plain(module.reset_out_keys()(TensorDict()))
      {'a': 1, 'b': 2}
  copied:
    text: A deep copy of the module has the selection, and can end it on its own.
    check: |
      >>> import copy
      >>> module = fork().select_out_keys("high")
      >>> twin = copy.deepcopy(module)
      >>> plain(twin(TensorDict(x=5)))
      {'high': 6, 'x': 5}
      >>> "low" in twin.reset_out_keys()(TensorDict(x=5)), "low" in module(TensorDict(x=5))
      (True, False)
raises:
  unknown:
    type: [ValueError, RuntimeError]
    when: A key is not among the present `out_keys`.
    given: module = fork()
    call: module.select_out_keys("high", "middle")
    control: module.select_out_keys("high", "low")
    mentions: [middle]
    after: |
      >>> module.out_keys
      ['low', 'high']
samples:
  one:
    call: 'handed(policy().select_out_keys("action"))(td)'
    effect: changes
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  values-only:
    text: Keep the maximum, and not where it was.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> best = TensorDictModule(lambda q: q.max(-1), ["q"], ["value", "action"])
      >>> best.select_out_keys("value")(TensorDict(q=[1.0, 4.0, 2.0])).to_dict()
      {'q': tensor([1., 4., 2.]), 'value': tensor(4.)}
---
name: nn.TensorDictModuleBase.reset_out_keys
summary: Keep all the outputs again.
signature: ()
returns: {type: Self, text: The module.}
uses: [modules]
clauses:
  undoes:
    text: It ends the selection, however many calls made it.
    check: |
      >>> module = fork().select_out_keys("high", "low").select_out_keys("high")
      >>> module.reset_out_keys() is module
      True
      >>> module.out_keys, plain(module(TensorDict(x=5)))
      (['low', 'high'], {'high': 6, 'low': 4, 'x': 5})
  idle:
    text: Without a selection it changes nothing.
    check: |
      >>> fork().reset_out_keys().out_keys
      ['low', 'high']
samples:
  after-select:
    call: |
      module = handed(policy().select_out_keys("action"))
      module.reset_out_keys()
      module(td)
    effect: changes
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  debug:
    text: Look at a hidden output again.
    code: |
      >>> from tensordict.nn import TensorDictModule
      >>> best = TensorDictModule(lambda q: q.max(-1), ["q"], ["value", "action"]).select_out_keys("value")
      >>> best.reset_out_keys().out_keys
      ['value', 'action']
---
name: nn.TensorDictSequential.select_out_keys
summary: Keep only some of the outputs in the result of each call.
signature: (*selected_out_keys)
params:
  selected_out_keys: {type: NestedKey, text: The outputs to keep.}
returns: {type: Self, text: The sequence.}
uses: [modules]
given: |
  chain = TensorDictSequential(step("x", "hidden"), step("hidden", "y"))
clauses:
  hides:
    text: Later modules still read the other outputs, which do not reach the result. The result is the input.
    check: |
      >>> chain.select_out_keys("y") is chain
      True
      >>> td = TensorDict(x=0, other=9)
      >>> chain(td) is td, plain(td)
      (True, {'other': 9, 'x': 0, 'y': 2})
  overwritten-input:
    text: An entry that the input already has stays, with the value that the modules gave it.
    check: |
      >>> chain = TensorDictSequential(step("x", "x"), step("x", "y")).select_out_keys("y")
      >>> plain(chain(TensorDict(x=0)))
      {'x': 1, 'y': 2}
  tensors:
    text: A call with tensors returns the selected outputs, in the given order.
    check: |
      >>> chain.select_out_keys("y", "hidden")(tensor(0))
      (tensor(2), tensor(1))
  members-kept:
    text: The modules of the sequence do not change.
    check: |
      >>> chain.select_out_keys("y")[0].out_keys
      ['hidden']
raises:
  unknown:
    type: ValueError
    when: A key is not among the present `out_keys`.
    call: chain.select_out_keys("x")
    control: chain.select_out_keys("y")
samples:
  one:
    call: 'handed(nn.TensorDictSequential(policy(), critic()).select_out_keys("scale"))(td)'
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
examples:
  no-hidden:
    text: Keep activations out of a replay buffer.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> policy = TensorDictSequential(
      ...     TensorDictModule(torch.nn.Linear(3, 64), ["obs"], ["hidden"]),
      ...     TensorDictModule(torch.nn.Linear(64, 2), ["hidden"], ["action"]),
      ... ).select_out_keys("action")
      >>> policy(TensorDict(obs=torch.zeros(3)))
      TensorDict(batch_size=[], fields={action: f32[2], obs: f32[3]})
---
name: nn.TensorDictSequential.reset_out_keys
summary: Keep all the outputs again.
signature: ()
returns: {type: Self, text: The sequence.}
uses: [modules]
clauses:
  undoes:
    text: It ends a selection, also one that the constructor made.
    check: |
      >>> chain = TensorDictSequential(step("x", "hidden"), step("hidden", "y"), selected_out_keys=["y"])
      >>> chain.reset_out_keys() is chain
      True
      >>> chain.out_keys, plain(chain(TensorDict(x=0)))
      (['hidden', 'y'], {'hidden': 1, 'x': 0, 'y': 2})
examples:
  inspect:
    text: See an intermediate value.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> distance = TensorDictSequential(
      ...     TensorDictModule(torch.square, ["x"], ["squares"]),
      ...     TensorDictModule(lambda squares: squares.sum().sqrt(), ["squares"], ["norm"]),
      ...     selected_out_keys=["norm"],
      ... )
      >>> distance.reset_out_keys()(torch.tensor([3.0, 4.0]))
      (tensor([ 9., 16.]), tensor(5.))
---
name: nn.TensorDictSequential.out_keys
type: property
summary: The keys that a call leaves in its output.
returns: {type: "list[NestedKey]", text: The keys in order.}
uses: [modules]
clauses:
  once:
    text: Each key that a module writes is listed once, at the place of its last write.
    check: |
      >>> TensorDictSequential(step("x", "a"), step("a", "b"), step("b", "a")).out_keys
      ['b', 'a']
  inner-selection:
    text: An output that a module of the sequence drops is not among them.
    check: |
      >>> TensorDictSequential(fork().select_out_keys("high"), step("high", "y")).out_keys
      ['high', 'y']
  selected:
    text: After a selection they are the selected keys.
    check: |
      >>> chain = TensorDictSequential(step("x", "a"), step("a", "b")).select_out_keys("b")
      >>> chain.out_keys, chain.out_keys_source
      (['b'], ['a', 'b'])
