name: nn.utils._set_dispatch_td_nn_modules
type: function
summary: Choose, within a `with` block, whether modules can be called with tensors.
signature: (mode)
params:
  mode: {type: bool, text: "Whether [[nn.dispatch]] acts."}
returns: {type: ContextManager, text: The block.}
profile: downstream
clauses:
  switches:
    text: With `False` a decorated function gets its argument as it was given. The mode is restored on exit.
    check: |
      >>> from tensordict.nn.utils import _set_dispatch_td_nn_modules
      >>> seen = []
      >>> @tensordict.nn.dispatch(source=["obs"], dest=["obs"])
      ... def look(tensordict):
      ...     seen.append(type(tensordict).__name__)
      ...     return tensordict
      >>> with _set_dispatch_td_nn_modules(False):
      ...     with _set_dispatch_td_nn_modules(True):
      ...         _ = look(ones(1))
      ...     _ = look(ones(1))
      >>> _ = look(ones(1))
      >>> seen
      ['TensorDict', 'Tensor', 'TensorDict']
examples:
  tensors:
    text: Call a module with a tensor.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, utils
      >>> with utils._set_dispatch_td_nn_modules(True):
      ...     TensorDictModule(torch.neg, ["x"], ["y"])(torch.ones(1))
      tensor([-1.])
---
name: nn.utils._set_skip_existing_None
type: function
summary: Return a decorator that makes a `forward` obey the current skipping mode.
signature: ()
returns: {type: Callable, text: The decorator.}
see: [nn.set_skip_existing]
profile: downstream
clauses:
  obeys:
    text: The method is skipped only while skipping is on and its outputs exist.
    check: |
      >>> class Count(tensordict.nn.TensorDictModuleBase):
      ...     in_keys, out_keys = [], ["calls"]
      ...     @tensordict.nn.utils._set_skip_existing_None()
      ...     def forward(self, tensordict):
      ...         return tensordict.set("calls", tensordict.get("calls", 0) + 1)
      >>> with tensordict.nn.set_skip_existing(True):
      ...     td = Count()(Count()(TensorDict()))
      >>> int(td["calls"]), int(Count()(td)["calls"])
      (1, 2)
examples:
  subclass:
    text: Decorate the `forward` of a subclass.
    code: |
      >>> from tensordict import TensorDict, nn
      >>> class Bonus(nn.TensorDictModuleBase):
      ...     in_keys, out_keys = [], ["bonus"]
      ...     @nn.utils._set_skip_existing_None()
      ...     def forward(self, tensordict):
      ...         return tensordict.set("bonus", 0)
      >>> with nn.set_skip_existing(True):
      ...     Bonus()(TensorDict(bonus=5))["bonus"]
      tensor(5)
---
name: nn.TensorDictModule._write_to_tensordict
summary: Store one tensor under each out key, as a call of the module does.
signature: (tensordict, tensors, tensordict_out=None)
params:
  tensordict: {type: TensorDictBase, text: The module's input.}
  tensors: {type: "Sequence[torch.Tensor]", text: One value for each out key.}
  tensordict_out: {type: TensorDictBase | None, text: "Where to write, in place of the input."}
returns: {type: TensorDictBase, text: The tensordict that was written.}
profile: downstream
given: |
  module, td = tensordict.nn.TensorDictModule(torch.neg, ["obs"], ["action", "_"]), TensorDict(obs=1)
clauses:
  writes:
    text: The values go into the input, but for those whose key is `"_"`.
    check: |
      >>> module._write_to_tensordict(td, (tensor(2), tensor(3))) is td, plain(td)
      (True, {'action': 2, 'obs': 1})
  elsewhere:
    text: With `tensordict_out` they go there.
    check: |
      >>> plain(module._write_to_tensordict(td, (tensor(2), tensor(3)), TensorDict())), plain(td)
      ({'action': 2}, {'obs': 1})
unsampled: It is a step of a public call, whose samples reach it.
examples:
  planner:
    text: Store an action that was found in some other way.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule
      >>> planner = TensorDictModule(torch.neg, ["obs"], ["action"])
      >>> planner._write_to_tensordict(TensorDict(), [torch.ones(1)])["action"]
      tensor([1.])
---
name: nn.TensorDictSequential._compute_in_and_out_keys
summary: Return the in keys and the out keys of a sequence of these modules.
signature: (modules)
params:
  modules: {type: "Sequence[TensorDictModuleBase]", text: "The modules, in order."}
returns: {type: "tuple[list[NestedKey], list[NestedKey]]", text: The in keys and the out keys.}
profile: downstream
given: |
  from tensordict.nn import TensorDictModule, TensorDictSequential

  steps = [TensorDictModule(torch.neg, ["obs"], ["hidden"]), TensorDictModule(torch.add, ["hidden", "bias"], ["action"])]
clauses:
  own-constructor:
    text: A subclass can call it first, and then pass over this class's constructor to that of [[nn.TensorDictModule]].
    check: |
      >>> class Own(TensorDictSequential):
      ...     def __init__(self, *modules):
      ...         self.partial_tolerant = False
      ...         in_keys, out_keys = self._compute_in_and_out_keys(modules)
      ...         super(TensorDictSequential, self).__init__(torch.nn.ModuleList(modules), in_keys, out_keys, inplace=None)
      >>> own = Own(*steps)
      >>> own.in_keys, own.out_keys, own(TensorDict(obs=1, bias=5))["action"]
      (['obs', 'bias'], ['hidden', 'action'], tensor(4))
examples:
  one-step:
    text: The keys of one module.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> step = TensorDictModule(torch.neg, ["obs"], ["action"])
      >>> TensorDictSequential(step)._compute_in_and_out_keys([step])
      (['obs'], ['action'])
