family: from-modules
members:
  - {entry: from_modules, type: function, call: tensordict.from_modules, sample_call: "tensordict.from_modules(holder(td), handed(holder(other)))"}
  - {entry: TensorDictBase.from_modules, type: method, call: TensorDict.from_modules, sample_call: "TensorDict.from_modules(holder(td), handed(holder(other)))"}
entries:
  - name: $entry
    type: $type
    summary: Return the parameters and buffers of several modules, stacked.
    signature: (*modules, as_module=False, lock=True, use_state_dict=False, lazy_stack=False, expand_identical=False)
    params:
      modules: {type: nn.Module, text: Modules of one structure.}
      as_module: {type: bool, text: "Whether to return a [[TensorDictParams]]."}
      lock: {type: bool, text: Whether to lock the result.}
      use_state_dict: {type: bool, text: Whether to read each module's state dict in place of its attributes.}
      lazy_stack: {type: bool, text: "Whether to keep the modules' own tensors, at the cost of stacking them at each read."}
      expand_identical: {type: bool, text: "Whether to expand, and not copy, a tensor that all the modules share."}
    returns: {type: TensorDictBase, text: One row for each module.}
    see: [from_module, nn.functional_vmap, vmap]
    uses: [networks]
    given: |
      nets = [line(2.0, 1.0), line(3.0, -1.0)]

      def run(params, skeleton=nn.Linear(1, 1, device="meta"), **options):
          def one(row):
              with row.to_module(skeleton):
                  return skeleton(ones(1))

          return torch.vmap(one, **options)(params)
    clauses:
      stacks:
        text: The result is a `TensorDict` with one row for each module, laid out as [[from_module]] lays it out.
        needs: [cpu]
        check: |
          >>> params = $call(*nets)
          >>> type(params) is TensorDict, batch(params), plain(params)
          (True, [2], {'bias': [[1.0], [-1.0]], 'weight': [[[2.0]], [[3.0]]]})
      new-parameters:
        text: Its leaves are new tensors. Gradients reach them, and not the modules.
        needs: [cpu]
        check: |
          >>> params = $call(*nets)
          >>> run(params).sum().backward()
          >>> params["bias"].grad.tolist(), nets[0].bias.grad, shares(params["bias"], nets[0].bias)
          ([[1.0], [1.0]], None, False)
      roles:
        text: Parameters stay parameters, with their `requires_grad`, and buffers do not become any.
        needs: [cpu]
        check: |
          >>> norms = [nn.BatchNorm1d(1), nn.BatchNorm1d(1)]
          >>> _ = [norm.bias.requires_grad_(False) for norm in norms]
          >>> params = $call(*norms)
          >>> [(isinstance(params[key], nn.Parameter), params[key].requires_grad) for key in ("weight", "bias", "running_mean")]
          [(True, True), (True, False), (False, False)]
      ties:
        text: Weights that are tied in each module are one tensor in the result.
        profile: hardened
        needs: [cpu]
        check: |
          >>> params = $call(tied(1.0), tied(2.0))
          >>> params["0", "weight"] is params["1", "weight"], params["0", "bias"] is params["1", "bias"]
          (True, False)
      lock:
        text: The result is locked unless `lock` is false.
        needs: [cpu]
        check: |
          >>> $call(*nets).is_locked, $call(*nets, lock=False).is_locked
          (True, False)
      as-module:
        text: With `as_module=True` it is a `TensorDictParams`.
        needs: [cpu]
        check: |
          >>> params = $call(*nets, as_module=True)
          >>> type(params).__name__, batch(params), [name for name, _ in params.named_parameters()]
          ('TensorDictParams', [2], ['weight', 'bias'])
      state-dict:
        text: With `use_state_dict=True` the state-dict hooks run.
        needs: [cpu]
        check: |
          >>> plain($call(Percent(1.0), Percent(2.0), use_state_dict=True))
          {'gain': [100.0, 200.0]}
      lazy:
        text: With `lazy_stack=True` it is a lazy stack of the modules' own parameters, which get the gradients.
        needs: [cpu]
        check: |
          >>> params = $call(*nets, lazy_stack=True)
          >>> type(params).__name__, params[1]["bias"] is nets[1].bias
          ('LazyStackedTensorDict', True)
          >>> run(params).sum().backward()
          >>> nets[1].bias.grad
          tensor([1.])
      lazy-differing:
        text: The modules of a lazy stack may differ in shape.
        needs: [cpu]
        check: |
          >>> shapes($call(nn.Linear(1, 1), nn.Linear(3, 1), lazy_stack=True)[1])
          {'bias': [1], 'weight': [1, 3]}
      expand-identical:
        text: With `expand_identical=True` a tensor that is the same object in every module is expanded, and shares its memory.
        needs: [cpu]
        check: |
          >>> nets[1].weight = nets[0].weight
          >>> params = $call(*nets, expand_identical=True)
          >>> shapes(params)["weight"], shares(params["weight"], nets[0].weight), shares(params["bias"], nets[0].bias)
          ([2, 1, 1], True, False)
          >>> shares($call(*nets)["weight"], nets[0].weight)
          False
      uninitialized:
        text: Lazy modules can be stacked before their first call. That call, under `torch.vmap`, gives the stack its shapes.
        needs: [cpu]
        check: |
          >>> params = $call(nn.LazyLinear(3), nn.LazyLinear(3))
          >>> run(params, nn.LazyLinear(3), randomness="same").shape
          torch.Size([2, 3])
          >>> params["weight"].shape
          torch.Size([2, 3, 1])
      modules-kept:
        text: The modules keep their parameters.
        uses: [networks]
        given: ""
        check: |
          >>> layers = line(2.0), line(3.0)
          >>> _ = $call(*layers)
          >>> [layer.weight.item() for layer in layers]
          [2.0, 3.0]
    raises:
      lazy-module:
        type: RuntimeError
        when: Both `lazy_stack` and `as_module` are set.
        needs: [cpu]
        call: $call(*nets, lazy_stack=True, as_module=True)
        control: $call(*nets, lazy_stack=True)
      lazy-uninitialized:
        type: RuntimeError
        when: "`lazy_stack` is set and a module has uninitialized parameters."
        needs: [cpu]
        call: $call(nn.LazyLinear(1), nn.LazyLinear(1), lazy_stack=True)
        control: $call(nn.LazyLinear(1), nn.LazyLinear(1))
      shapes:
        type: RuntimeError
        when: A tensor has different shapes in the modules of a dense stack.
        needs: [cpu]
        call: $call(nn.Linear(1, 1), nn.Linear(3, 1))
        control: $call(nn.Linear(3, 1), nn.Linear(3, 1))
        mentions: [weight]
      keys:
        type: RuntimeError
        when: Only some of them have a tensor.
        needs: [cpu]
        call: $call(nn.Linear(1, 1), nn.Linear(1, 1, bias=False))
        control: $call(nn.Linear(1, 1, bias=False), nn.Linear(1, 1, bias=False))
      none:
        type: RuntimeError
        when: There is no module.
        needs: [cpu]
        call: $call()
        control: $call(nets[0])
    samples:
      two: {call: $sample_call, effect: reads, light: yes, needs: [only-tensors, eager], ignores: [class]}
    examples:
      five-critics:
        text: Run five networks in one call.
        code: |
          >>> import tensordict, torch
          >>> from tensordict import TensorDict
          >>> critics = [torch.nn.Linear(3, 1) for _ in range(5)]
          >>> params = $call(*critics)
          >>> def value(row, obs):
          ...     with row.to_module(critics[0]):
          ...         return critics[0](obs)
          >>> torch.vmap(value, (0, None))(params, torch.zeros(8, 3)).shape
          torch.Size([5, 8, 1])
guides:
  from_modules:
    usage: >-
      Use it to run several models of one architecture in a single `torch.vmap` call. The stacked parameters are
      copies, so give those to the optimizer: training them does not change the original modules.
      [[nn.EnsembleModule]] does the stacking and the `vmap` for you.
    examples:
      one-row-each:
        text: The models become a batch dimension.
        draw: {batch: params}
        code: |
          >>> from tensordict import from_modules
          >>> from torch import nn
          >>> params = from_modules(*[nn.Linear(3, 2) for _ in range(5)])
          >>> params.batch_size, params["weight"].shape, params[0]["weight"].shape
          (torch.Size([5]), torch.Size([5, 2, 3]), torch.Size([2, 3]))
