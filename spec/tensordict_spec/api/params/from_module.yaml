family: from-module
members:
  - entry: from_module
    sample_call: "tensordict.from_module(handed(holder(td)))"
    sample_light: "no"
    sample_if: "yes"
    type: function
    call: tensordict.from_module
    summary: Return the parameters and buffers of a module, as a locked tensordict.
    lock: "True"
    other: "False"
    filters: ", filter_empty=True"
  - entry: TensorDictBase.from_module
    sample_call: "TensorDict.from_module(handed(holder(td)))"
    sample_light: "yes"
    sample_if: "no"
    type: method
    call: tensordict.TensorDictBase.from_module
    summary: Return the parameters and buffers of a module, as a tensordict.
    lock: "True"
    other: "False"
    filters: ""
  - entry: TensorDict.from_module
    sample_call: "TensorDict.from_module(handed(holder(td)))"
    sample_light: "yes"
    sample_if: "no"
    type: method
    call: TensorDict.from_module
    summary: Return the parameters and buffers of a module, as an unlocked tensordict.
    lock: "False"
    other: "True"
    filters: ", filter_empty=True"
entries:
  - name: $entry
    type: $type
    summary: $summary
    signature: (module, as_module=False, lock=$lock, use_state_dict=False$filters)
    params:
      module: {type: nn.Module, text: The module.}
      as_module: {type: bool, text: "Whether to return a [[TensorDictParams]]."}
      lock: {type: bool, text: Whether to lock the result.}
      use_state_dict: {type: bool, text: Whether to read the module's state dict in place of its attributes.}
      filter_empty: {if: $filters, type: bool, text: Whether to leave out submodules that hold no tensor.}
    returns: {type: TensorDict | TensorDictParams, text: The parameters and buffers.}
    see: [TensorDictBase.to_module, from_modules]
    uses: [networks]
    given: |
      net = nn.Sequential(nn.Linear(3, 2, bias=False), nn.ReLU(), nn.Sequential(nn.BatchNorm1d(2, affine=False)))
    clauses:
      layout:
        text: Each submodule is a nested tensordict. A parameter that is None, and a submodule without tensors, have no entry.
        check: |
          >>> shapes($call(net))
          {'0': {'weight': [2, 3]}, '2': {'0': {'num_batches_tracked': [], 'running_mean': [2], 'running_var': [2]}}}
      same-tensors:
        text: The leaves are the module's own tensors, so a change in place changes the module.
        check: |
          >>> params = $call(net)
          >>> params["0", "weight"] is net[0].weight, params["2", "0", "running_var"] is net[2][0].running_var
          (True, True)
      metadata:
        text: The result is a `TensorDict` with no batch size and no device.
        needs: [cpu]
        check: |
          >>> params = $call(net)
          >>> type(params) is TensorDict, batch(params), params.device
          (True, [], None)
      tied:
        text: A tied weight, or a submodule that is used twice, is listed under each of its names.
        check: |
          >>> params = $call(tied(2.0))
          >>> params["0", "weight"] is params["1", "weight"]
          True
          >>> layer = line(1.0)
          >>> list($call(nn.Sequential(layer, layer)).keys())
          ['0', '1']
      lock:
        text: The result is locked if `lock` is true.
        check: |
          >>> $call(net).is_locked, $call(net, lock=$other).is_locked
          ($lock, $other)
      as-module:
        text: With `as_module=True` it is a `TensorDictParams` of the same parameters, and buffers stay buffers.
        check: |
          >>> params = $call(net, as_module=True)
          >>> type(params).__name__, [p is net[0].weight for p in params.parameters()], len(list(params.buffers()))
          ('TensorDictParams', [True], 3)
      state-dict:
        text: With `use_state_dict=True` the state-dict hooks run, and the leaves are the detached tensors of the state dict.
        check: |
          >>> model = Percent(2.0)
          >>> model.register_buffer("cache", zeros(()), persistent=False)
          >>> plain($call(model))
          {'cache': 0.0, 'gain': 2.0}
          >>> tree($call(model, use_state_dict=True))
          {'gain': tensor(200.)}
      state-dict-nested:
        text: The hooks of submodules run too, with the prefix that torch gives them.
        check: |
          >>> plain($call(nn.Sequential(Percent(2.0)), use_state_dict=True))
          {'0': {'gain': 200.0}}
      keep-empty:
        if: $filters
        text: With `filter_empty=False` a submodule without tensors is an empty tensordict.
        check: |
          >>> plain($call(net, filter_empty=False)["1"]), "1" in $call(net, use_state_dict=True, filter_empty=False)
          ({}, True)
      holds-params:
        text: A `TensorDictParams` among the submodules is nested with its batch size.
        check: |
          >>> net.heads = tensordict.TensorDictParams(TensorDict({"last": {"weight": zeros(4, 2)}}, [4]))
          >>> heads = $call(net)["heads"]
          >>> batch(heads), heads["last", "weight"] is net.heads["last", "weight"]
          ([4], True)
      module-unlocked:
        text: Locking the result does not lock such a submodule.
        profile: hardened
        check: |
          >>> net.heads = tensordict.TensorDictParams(weight=zeros(2))
          >>> $call(net, lock=True).is_locked, net.heads.is_locked
          (True, False)
      follows-params:
        text: With `as_module=True` the result shows what such a submodule holds at each moment.
        check: |
          >>> net.heads = tensordict.TensorDictParams(TensorDict({"last": {"weight": ones(2)}}))
          >>> params = $call(net, as_module=True, lock=False)
          >>> with TensorDict({"heads": {"last": {"weight": zeros(2)}}}).to_module(net):
          ...     params["heads", "last", "weight"].tolist()
          [0.0, 0.0]
          >>> params["heads", "last", "weight"].tolist()
          [1.0, 1.0]
    raises:
      no-module:
        type: TypeError
        profile: hardened
        when: "`module` is no torch module."
        call: $call(net.state_dict())
        control: $call(net)
    samples:
      buffers: {call: $sample_call, effect: reads, needs: [only-tensors, eager], ignores: [class], light: $sample_light}
      state-dict:
        if: $sample_if
        call: "tensordict.from_module(handed(holder(td)), use_state_dict=True, as_module=True)"
        effect: reads
        needs: [only-tensors, eager]
        ignores: [class]
    examples:
      target-network:
        text: An independent copy of a network's weights.
        code: |
          >>> import tensordict
          >>> from tensordict import TensorDict
          >>> from torch import nn
          >>> net = nn.Sequential(nn.Linear(3, 8), nn.Tanh(), nn.Linear(8, 1))
          >>> target = $call(net).data.clone()
          >>> sorted(target.flatten_keys().keys())
          ['0.bias', '0.weight', '2.bias', '2.weight']
guides:
  TensorDict.from_module:
    usage: >-
      Use it to handle all of a model's weights as one value: to copy them, average them or move them towards another
      model's. Unlike `state_dict()`, it is nested like the submodules and holds the parameters themselves, so
      gradients flow and a write changes the model. [[TensorDictBase.to_module]] goes the other way, and
      [[from_modules]] stacks several models.
    examples:
      nested-like-the-model:
        text: Each submodule is a branch, and the leaves are the model's own parameters.
        draw: {keys: params}
        code: |
          >>> from tensordict import TensorDict
          >>> from torch import nn
          >>> net = nn.ModuleDict({"body": nn.Linear(3, 8), "head": nn.Linear(8, 1, bias=False)})
          >>> params = TensorDict.from_module(net)
          >>> params["head", "weight"] is net["head"].weight
          True
      moving-average:
        text: Move a target network a tenth of the way to the trained one.
        code: |
          >>> from tensordict import TensorDict
          >>> from torch import nn
          >>> online, target = nn.Linear(1, 1), nn.Linear(1, 1)
          >>> new, old = TensorDict.from_module(online).data, TensorDict.from_module(target).data
          >>> new[...], old[...] = 1.0, 0.0
          >>> _ = old.lerp_(new, 0.1)
          >>> target.bias.data
          tensor([0.1000])
  from_module:
    usage: >-
      This is [[TensorDict.from_module]] as a function, and that page says when to use it. The one difference is that
      the result is locked by default, so that you cannot replace an entry and believe that you changed the model.
    examples:
      as-a-submodule:
        text: With `as_module=True` the result can be an attribute of another module, which then owns the parameters too.
        code: |
          >>> from tensordict import from_module
          >>> from torch import nn
          >>> loss = nn.Module()
          >>> loss.critic_params = from_module(nn.Linear(3, 1), as_module=True)
          >>> sorted(name for name, _ in loss.named_parameters())
          ['critic_params.bias', 'critic_params.weight']
