name: nn.functional_vmap
type: function
summary: Call a module with each set in a batch of parameters, and stack the results.
imports: [tensordict.nn.ensemble.functional_vmap]
signature: (module, *, params, args=(), kwargs=None, in_dims=None, randomness='error', chunk_size=None, method=None, loop=False)
params:
  module: {type: nn.Module, text: The module to call.}
  params: {type: TensorDictBase, text: "Sets of its parameters and buffers, as [[from_modules]] gives them."}
  args: {type: tuple, text: "Positional inputs, the same for every set."}
  kwargs: {type: dict | None, text: Keyword inputs.}
  in_dims: {type: "dict[str, int] | None", text: "For the keyword inputs that differ between the sets, the first dimension that indexes them."}
  randomness: {type: str, text: "What random operations do: `\"error\"`, `\"different\"` or `\"same\"`."}
  chunk_size: {type: int | None, text: How many sets run at once.}
  method: {type: str | None, text: The method to call in place of the module itself.}
  loop: {type: bool, text: "Whether to run the sets one by one, for modules that `torch.vmap` cannot run."}
returns: {type: Any, text: "The outputs, each with the batch size of `params` in front."}
see: [nn.EnsembleModule, vmap]
given: |
  from torch import nn
  from tensordict.nn import TensorDictModule, functional_vmap

  class Gain(nn.Module):
      def __init__(self):
          super().__init__()
          self.gain, self.calls = nn.Parameter(tensor(-1.0)), 0

      def forward(self, x, shift=0):
          self.calls += 1
          return self.gain * x + shift

      def noisy(self):
          return self.gain * 0 + rand(())

      def branching(self):
          return self.gain if self.gain > 1 else -self.gain

      def several(self):
          return self.gain, {"twice": self.gain * 2}

  module, ten = Gain(), tensor(10.0)
  row = TensorDict({"gain": tensor([1.0, 2.0, 3.0], requires_grad=True)}, [3])
  grid = TensorDict({"gain": count(2, 3)}, [2, 3])
clauses:
  stacks:
    text: Every set gets the same `args` and `kwargs`, in a single call. The module keeps its own parameters.
    check: |
      >>> functional_vmap(module, params=row, args=(ten,), kwargs={"shift": 5}).tolist(), module.calls, module.gain.item()
      ([15.0, 25.0, 35.0], 1, -1.0)
  batch-dims:
    text: All the batch dimensions of `params` lead the output.
    check: |
      >>> functional_vmap(module, params=grid, args=(ones(1),)).tolist()
      [[[0.0], [1.0], [2.0]], [[3.0], [4.0], [5.0]]]
  no-batch:
    text: With no batch dimension the module is called once.
    check: |
      >>> functional_vmap(module, params=row[1], args=(ten,)).tolist()
      20.0
  gradients:
    text: Gradients reach `params`.
    check: |
      >>> functional_vmap(module, params=row, args=(ten,)).sum().backward()
      >>> row["gain"].grad, module.gain.grad
      (tensor([10., 10., 10.]), None)
  in-dims:
    text: Each set gets its own slice of an input that `in_dims` names.
    check: |
      >>> for dim in (1, -1):
      ...     print(functional_vmap(module, params=row, kwargs={"x": count(2, 3)}, in_dims={"x": dim}).tolist())
      [[0.0, 3.0], [2.0, 8.0], [6.0, 15.0]]
      [[0.0, 3.0], [2.0, 8.0], [6.0, 15.0]]
  in-dims-grid:
    text: With several batch dimensions, it names the first of them.
    check: |
      >>> x = count(4, 2, 3)
      >>> for loop in (False, True):
      ...     y = functional_vmap(module, params=grid, kwargs={"x": x}, in_dims={"x": 1}, loop=loop)
      ...     assert_same(y, (x * grid["gain"]).permute(1, 2, 0))
  method:
    text: "`method` names the method to call. Outputs keep their structure."
    check: |
      >>> first, rest = functional_vmap(module, params=grid, method="several")
      >>> first.shape, rest["twice"][1].tolist()
      (torch.Size([2, 3]), [6.0, 8.0, 10.0])
  tensordicts:
    text: A tensordict as output gets the dimensions in its batch size. One that is an input does not change.
    check: |
      >>> data, keyed = TensorDict({"x": ones(4)}, [4]), TensorDictModule(module, ["x"], ["y"])
      >>> for loop in (False, True):
      ...     result = functional_vmap(keyed, params=TensorDict({"module": grid}, [2, 3]), args=(data,), loop=loop)
      ...     print(batch(result), result["y"][1, :, 0].tolist(), "y" in data)
      [2, 3, 4] [3.0, 4.0, 5.0] False
      [2, 3, 4] [3.0, 4.0, 5.0] False
  randomness:
    text: With `"different"` each set draws its own random numbers, and with `"same"` all share them.
    check: |
      >>> [len(functional_vmap(module, params=row, method="noisy", randomness=mode).unique()) for mode in ("different", "same")]
      [3, 1]
  chunks:
    text: "`chunk_size` splits the work into several calls, with the same result."
    check: |
      >>> functional_vmap(module, params=row, args=(ten,), chunk_size=2).tolist(), module.calls
      ([10.0, 20.0, 30.0], 2)
  loop:
    text: With `loop=True` the module may branch on values.
    check: |
      >>> functional_vmap(module, params=row, method="branching", loop=True).tolist()
      [-1.0, 2.0, 3.0]
  loop-random:
    text: In a loop, random operations are no error, and each set draws its own numbers.
    check: |
      >>> len(functional_vmap(module, params=row, method="noisy", loop=True).unique())
      3
raises:
  random:
    type: RuntimeError
    when: The module draws random numbers under `randomness="error"`.
    call: functional_vmap(module, params=row, method="noisy")
    control: functional_vmap(module, params=row, method="noisy", randomness="same")
  unknown-input:
    type: KeyError
    when: A key of `in_dims` is not in `kwargs`.
    call: "functional_vmap(module, params=row, args=(ones(3),), in_dims={'x': 0})"
    control: "functional_vmap(module, params=row, kwargs={'x': ones(3)}, in_dims={'x': 0})"
  unbatched-params:
    type: ValueError
    when: "`in_dims` names an input and `params` has no batch dimension."
    call: "functional_vmap(module, params=row[0], kwargs={'x': ones(3)}, in_dims={'x': 0})"
    control: "functional_vmap(module, params=row[0], kwargs={'x': ones(3)}, in_dims={})"
  wrong-size:
    type: ValueError
    when: An input that `in_dims` names lacks the batch size of `params` at that dimension.
    call: "functional_vmap(module, params=grid, kwargs={'x': ones(3, 2)}, in_dims={'x': 0})"
    control: "functional_vmap(module, params=grid, kwargs={'x': ones(2, 3)}, in_dims={'x': 0})"
  loop-same:
    type: ValueError
    when: "`loop` is set with `randomness=\"same\"`."
    call: functional_vmap(module, params=row, args=(ten,), loop=True, randomness="same")
    control: functional_vmap(module, params=row, args=(ten,), loop=True, randomness="different")
unsampled: Its tensordict holds the parameters of one module, and has no rows of data.
examples:
  agents:
    text: Each of three agents acts on its own observations.
    code: |
      >>> import torch
      >>> from tensordict import from_modules
      >>> from tensordict.nn import functional_vmap
      >>> policies = [torch.nn.Linear(6, 2) for _ in range(3)]
      >>> obs = torch.zeros(32, 3, 6)  # Environment, agent, feature.
      >>> functional_vmap(policies[0], params=from_modules(*policies), kwargs={"input": obs}, in_dims={"input": 1}).shape
      torch.Size([3, 32, 2])
