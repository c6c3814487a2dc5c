name: nn.TensorDictModuleWrapper
type: class
summary: A module that acts as another one, but for what a subclass overrides.
imports: [tensordict.nn.common.TensorDictModuleWrapper]
bases: [nn.TensorDictModuleBase]
signature: (td_module)
params:
  td_module: {type: TensorDictModuleBase, text: The module to wrap.}
uses: [modules]
given: |
  from tensordict.nn import TensorDictModuleWrapper

  inner = TensorDictModule(nn.Linear(2, 1), ["x"], ["y"])
  wrapper = TensorDictModuleWrapper(inner)
clauses:
  keys:
    text: It has the keys of `td_module`.
    check: |
      >>> wrapper.td_module is inner, wrapper.in_keys, wrapper.out_keys
      (True, ['x'], ['y'])
  parameters:
    text: The parameters of `td_module` are its own.
    check: |
      >>> list(wrapper.state_dict())
      ['td_module.module.weight', 'td_module.module.bias']
  attributes:
    text: An attribute that it lacks is read from `td_module`.
    check: |
      >>> wrapper.inplace, wrapper.in_features, hasattr(wrapper, "absent")
      (True, 2, False)
  copy:
    text: It can be copied.
    check: |
      >>> import copy
      >>> twin = copy.deepcopy(wrapper)
      >>> twin.td_module is inner, torch.equal(twin(ones(2)), inner(ones(2)))
      (False, True)
examples:
  clipped:
    text: Bound the actions of any policy.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictModuleWrapper
      >>> class Bounded(TensorDictModuleWrapper):
      ...     def forward(self, data):
      ...         data = self.td_module(data)
      ...         return data.set("action", data["action"].clamp(-1, 1))
      >>> policy = Bounded(TensorDictModule(lambda obs: -obs, ["obs"], ["action"]))
      >>> policy.in_keys, policy(TensorDict(obs=[0.5, 4.0]))["action"]
      (['obs'], tensor([-0.5000, -1.0000]))
---
name: nn.TensorDictModuleWrapper.forward
summary: Call the wrapped module.
signature: (*args, **kwargs)
params:
  args: {type: Any, text: Passed on.}
  kwargs: {type: Any, text: Passed on.}
returns: {type: Any, text: What the wrapped module returns.}
uses: [modules]
given: |
  inner = fork()
  wrapper = tensordict.nn.TensorDictModuleWrapper(inner)
clauses:
  passes-on:
    text: All arguments go to the wrapped module, tensors included.
    check: |
      >>> plain(wrapper.forward(TensorDict(x=5), tensordict_out=TensorDict())), wrapper(x=tensor(5))
      ({'high': 6, 'low': 4}, (tensor(4), tensor(6)))
  hooks:
    text: The forward hooks of the wrapped module run once.
    check: |
      >>> _ = inner.register_forward_hook(lambda *_: print("hook"))
      >>> _ = wrapper(TensorDict(x=5))
      hook
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.nn.TensorDictModuleWrapper(tensordict.nn.TensorDictModule(torch.neg, ["step"], ["back"]))(td), locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
  nested:
    text: The result is the wrapped module's own, with its nested entries.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> from tensordict.nn import TensorDictModule, TensorDictModuleWrapper
      >>> td = marked(locked=False)
      >>> result = TensorDictModuleWrapper(TensorDictModule(torch.neg, ["step"], [("arm", "back")])).forward(td)
      >>> result is td, shapes(result)["arm"]
      (True, {'angle': [2, 3], 'back': [2, 3], 'pos': [2, 3]})
samples:
  plain:
    call: handed(nn.TensorDictModuleWrapper(policy()))(td)
    effect: changes
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  counting:
    text: Count calls.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, TensorDictModuleWrapper
      >>> class Counted(TensorDictModuleWrapper):
      ...     calls = 0
      ...     def forward(self, *args, **kwargs):
      ...         self.calls += 1
      ...         return super().forward(*args, **kwargs)
      >>> policy = Counted(TensorDictModule(torch.neg, ["obs"], ["action"]))
      >>> policy(torch.ones(1)), policy.calls
      (tensor([-1.]), 1)
---
name: nn.TensorDictModuleWrapper.out_keys
type: property
summary: The wrapped module's `out_keys`, or those that the wrapper has selected.
returns: {type: "list[NestedKey]", text: The keys in order.}
uses: [modules]
given: |
  inner = fork()
  wrapper = tensordict.nn.TensorDictModuleWrapper(inner)
clauses:
  follows:
    text: They follow the wrapped module's, and assigning them assigns those.
    check: |
      >>> _ = inner.select_out_keys("high")
      >>> wrapper.out_keys
      ['high']
      >>> wrapper.out_keys = ["a", "b"]
      >>> inner.out_keys
      ['a', 'b']
  own-selection:
    text: A selection on the wrapper holds for its calls, and leaves the wrapped module alone.
    check: |
      >>> wrapper.select_out_keys("high").out_keys, inner.out_keys
      (['high'], ['low', 'high'])
      >>> plain(wrapper(TensorDict(x=5))), wrapper(tensor(5))
      ({'high': 6, 'x': 5}, tensor(6))
      >>> wrapper.reset_out_keys().out_keys
      ['low', 'high']
---
name: nn.TensorDictModuleWrapper.out_keys_source
type: property
summary: The keys of all the outputs of the wrapped module.
returns: {type: "list[NestedKey]", text: The keys in order.}
uses: [modules]
clauses:
  full:
    text: No selection changes them, on the wrapper or on the wrapped module.
    check: |
      >>> Wrapper = tensordict.nn.TensorDictModuleWrapper
      >>> Wrapper(fork()).select_out_keys("low").out_keys_source, Wrapper(fork().select_out_keys("low")).out_keys_source
      (['low', 'high'], ['low', 'high'])
---
name: nn.WrapModule
type: class
summary: A module that calls a function of a whole tensordict.
imports: [tensordict.nn.common.WrapModule]
bases: [nn.TensorDictModuleBase]
signature: (func, *, inplace=False, in_keys=None, out_keys=None)
params:
  func: {type: "Callable[[TensorDictBase], TensorDictBase]", text: The function.}
  inplace: {type: bool, text: Whether to merge its result into the input.}
  in_keys: {type: "list[NestedKey] | None", text: What the function reads.}
  out_keys: {type: "list[NestedKey] | None", text: What it writes.}
uses: [modules]
given: |
  from tensordict.nn import WrapModule

  def doubled(td):
      return TensorDict(y=td["x"] * 2)
clauses:
  inplace:
    text: With `inplace=True` the input is updated with the function's result, and returned.
    check: |
      >>> td = TensorDict(x=3)
      >>> WrapModule(doubled, inplace=True)(td) is td, plain(td)
      (True, {'x': 3, 'y': 6})
  declared-keys:
    text: The keys inform a sequence. A call does not check them.
    check: |
      >>> chain = TensorDictSequential(WrapModule(doubled, in_keys=["a"], out_keys=["b"]))
      >>> chain.in_keys, chain.out_keys, plain(chain(TensorDict(x=3)))
      (['a'], ['b'], {'y': 6})
  parameters:
    text: A torch module as `func` is registered.
    check: |
      >>> list(WrapModule(nn.Linear(1, 1)).state_dict())
      ['func.weight', 'func.bias']
examples:
  last-step:
    text: Index the batch in the middle of a sequence.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential, WrapModule
      >>> final_return = TensorDictSequential(
      ...     TensorDictModule(lambda reward: reward.cumsum(0), ["reward"], ["return"]),
      ...     WrapModule(lambda episode: episode[-1]),
      ... )
      >>> final_return(TensorDict(reward=torch.ones(5), batch_size=[5]))["return"]
      tensor(5.)
---
name: nn.WrapModule.forward
summary: Call the function.
signature: (data)
params:
  data: {type: TensorDictBase, text: The input.}
returns: {type: TensorDictBase, text: "The function's result, or with `inplace` the input."}
uses: [modules]
clauses:
  result:
    text: The function gets `data` itself. By default its result is returned as it is.
    check: |
      >>> td, other, seen = TensorDict(x=1), TensorDict(y=2), []
      >>> tensordict.nn.WrapModule(lambda data: seen.append(data) or other).forward(td) is other
      True
      >>> seen[0] is td, plain(td)
      (True, {'x': 1})
  aftermath:
    text: What the function returns keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> from tensordict.nn import WrapModule
      >>> aftermath(lambda td: WrapModule(lambda data: data.select("step")).forward(td), "names", "device", "shares")
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': True}
samples:
  inplace:
    call: "handed(nn.WrapModule(policy(), inplace=True))(td)"
    effect: changes
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  select:
    text: Keep one entry.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import WrapModule
      >>> WrapModule(lambda data: data.select("obs"))(TensorDict(obs=1.0, debug=2.0)).to_dict()
      {'obs': tensor(1.)}
---
family: wrap-module-keys
members:
  - {side: in, verb: reads}
  - {side: out, verb: writes}
entries:
  - name: nn.WrapModule.${side}_keys
    type: value
    summary: The keys that the function $verb, as declared.
    uses: [modules]
    clauses:
      declared:
        text: They are the keys given to the constructor, or an empty list.
        check: |
          >>> WrapModule = tensordict.nn.WrapModule
          >>> WrapModule(abs, ${side}_keys=["a", ("b", "c")]).${side}_keys, WrapModule(abs).${side}_keys
          (['a', ('b', 'c')], [])
