name: export
type: chapter
title: torch.export
summary: "`torch.export` turns a module that uses tensordicts into a program of tensor operations."
description: >-
  A program that takes and returns tensors can be saved, and runs where this library is not installed. One
  that takes or returns a tensordict works in the process that exported it. Each clause holds with
  `strict=False` and with `strict=True`.
see: [compile, pytrees, nn.dispatch]
uses: [compiler, modules]
given: |
  def exported(module, *args, dynamic=None, **kwargs):
      return [torch.export.export(module, args, kwargs, strict=strict, dynamic_shapes=dynamic) for strict in (False, True)]

  def as_module(function):
      class Model(nn.Module):
          def forward(self, x):
              return function(x)

      return Model()

  def sample(rows=2):
      return TensorDict(obs=count(rows), next={"reward": ones(rows)}, batch_size=[rows])

  rows = {0: torch.export.Dim("rows")}
clauses:
  keywords:
    text: A tensordict module that is exported with its inputs as keywords gives a program that takes those, and returns a tensor for each out key.
    check: |
      >>> for program in exported(TensorDictSequential(step(("next", "obs"), "x"), fork()), next_obs=zeros(1)):
      ...     print(program.module()(next_obs=ones(1)))
      (tensor([2.]), tensor([1.]), tensor([3.]))
      (tensor([2.]), tensor([1.]), tensor([3.]))
  selection:
    text: With selected out keys, the program returns only those. Inputs may be positional.
    check: |
      >>> for program in exported(TensorDictSequential(step("obs", "x"), fork(), selected_out_keys=["high"]), zeros(1)):
      ...     print(program.module()(ones(1)))
      tensor([3.])
      tensor([3.])
  dynamic-keywords:
    text: Torch gives dynamic shapes only to named arguments. Inside a module whose `forward` names the keywords, their batch size may be dynamic.
    check: |
      >>> class Named(nn.Module):
      ...     def __init__(self):
      ...         super().__init__()
      ...         self.inner = step(("next", "obs"), "x")
      ...     def forward(self, next_obs):
      ...         return self.inner(next_obs=next_obs)
      >>> for program in exported(Named(), next_obs=zeros(2), dynamic={"next_obs": rows}):
      ...     print(program.module()(next_obs=count(3)))
      tensor([1., 2., 3.])
      tensor([1., 2., 3.])
  saved:
    text: Such a program holds the parameters, and can be saved and loaded.
    check: |
      >>> module, obs = TensorDictModule(nn.Linear(2, 1), ["obs"], ["value"]), count(3, 2)
      >>> for program in exported(module, obs=zeros(3, 2)):
      ...     torch.export.save(program, "critic.pt2")
      ...     assert_same(torch.export.load("critic.pt2").module()(obs=obs), module(obs=obs))
      ...     print(list(program.state_dict))
      ['module.weight', 'module.bias']
      ['module.weight', 'module.bias']
  inside:
    text: A module may use tensordicts inside, and their batch size may be dynamic.
    check: |
      >>> def centre(x):
      ...     td = TensorDict(next={"obs": x}, batch_size=x.shape[:1])
      ...     return (td * 2)["next", "obs"] - td[0]["next", "obs"]
      >>> for program in exported(as_module(centre), zeros(2), dynamic=[rows]):
      ...     print(program.module()(count(3) + 1))
      tensor([1., 3., 5.])
      tensor([1., 3., 5.])
  input:
    text: An input may be a tensordict. The graph has one input for each leaf.
    check: |
      >>> for program in exported(as_module(lambda td: td["obs"] + td["next", "reward"]), sample()):
      ...     print(len(program.graph_signature.user_inputs), program.module()(sample() * 2))
      2 tensor([2., 4.])
      2 tensor([2., 4.])
  output:
    text: An output may be a tensordict, with a dynamic batch size.
    check: |
      >>> build = as_module(lambda x: TensorDict(next={"obs": x + 1}, batch_size=x.shape[:1]))
      >>> for program in exported(build, zeros(2), dynamic=[rows]):
      ...     td = program.module()(count(3))
      ...     print(type(td).__name__, batch(td), plain(td))
      TensorDict [3] {'next': {'obs': [1.0, 2.0, 3.0]}}
      TensorDict [3] {'next': {'obs': [1.0, 2.0, 3.0]}}
  dynamic-input:
    text: The dynamic shapes of a tensordict are a list with an item for each entry, in order, and a list for each nested tensordict.
    check: |
      >>> for program in exported(as_module(lambda td: td.apply(torch.neg)), sample(), dynamic=[[rows, [rows]]]):
      ...     td = program.module()(sample(3))
      ...     print(batch(td), td["next", "reward"])
      [3] tensor([-1., -1., -1.])
      [3] tensor([-1., -1., -1.])
  module-on-tensordict:
    text: A tensordict module that is exported with a tensordict gives a program that returns one, with the inputs and the outputs.
    check: |
      >>> for program in exported(step("obs", ("next", "obs")), sample()):
      ...     print(plain(program.module()(sample() * 2)))
      {'next': {'obs': [1.0, 3.0], 'reward': [2.0, 2.0]}, 'obs': [0.0, 2.0]}
      {'next': {'obs': [1.0, 3.0], 'reward': [2.0, 2.0]}, 'obs': [0.0, 2.0]}
  tensorclass:
    text: Inputs and outputs may be tensorclasses.
    check: |
      >>> class State(tensordict.TensorClass):
      ...     pos: torch.Tensor
      >>> advance = as_module(lambda state: State(state.pos + 1, batch_size=state.batch_size))
      >>> for program in exported(advance, State(zeros(2), batch_size=[2])):
      ...     state = program.module()(State(count(2), batch_size=[2]))
      ...     print(type(state) is State, batch(state), state.pos)
      True [2] tensor([1., 2.])
      True [2] tensor([1., 2.])
  metadata:
    text: An output keeps its names, its device and its non-tensor data.
    profile: hardened
    needs: [cpu]
    check: |
      >>> build = as_module(lambda x: TensorDict(obs=x + 1, task="reach", batch_size=[2], names=["env"], device="cpu"))
      >>> for program in exported(build, zeros(2)):
      ...     td = program.module()(ones(2))
      ...     print(td.names, td.device, td["task"])
      ['env'] cpu reach
      ['env'] cpu reach
examples:
  deploy:
    text: A policy as a program from tensors to tensors.
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> policy = TensorDictSequential(
      ...     TensorDictModule(torch.nn.Softmax(-1), ["obs"], ["probs"]),
      ...     TensorDictModule(torch.argmax, ["probs"], ["action"]),
      ...     selected_out_keys=["action"],
      ... )
      >>> program = torch.export.export(policy, (), {"obs": torch.zeros(3)})
      >>> program.module()(obs=torch.tensor([0.0, 7.0, 1.0]))
      tensor(1)
