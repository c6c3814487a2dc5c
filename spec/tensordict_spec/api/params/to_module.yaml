name: TensorDictBase.to_module
summary: Put the leaves into a module, for good or for the length of a `with` block.
usage: |
  Use it in a `with` block to call a module with other weights, such as a target network's or one member of an
  ensemble. The module gets its own back at the end, and gradients flow to the tensordict.

  Without `with`, the swap is permanent, and an optimizer would still hold the old parameters. To load values into
  the existing parameters, pass `inplace=True`. [[TensorDict.from_module]] goes the other way.
signature: (module, *, inplace=None, return_swap=True, swap_dest=None, use_state_dict=False, non_blocking=False, preserve_module_state=True, memo=None)
params:
  module: {type: nn.Module, text: The module to write into.}
  inplace: {type: bool | None, text: Whether to copy the values into the module's tensors instead of replacing those.}
  return_swap: {type: bool, text: Whether to return what the module held.}
  swap_dest: {type: TensorDictBase | None, text: A tensordict in which to return it.}
  use_state_dict: {type: bool, text: Whether the hooks of `load_state_dict` run.}
  non_blocking: {type: bool, text: Whether copies between devices may be asynchronous.}
  preserve_module_state:
    type: bool
    text: Whether parameters stay parameters, and buffers buffers.
    changed: [{version: 0.15.0, text: None is refused.}]
  memo: {type: None, text: Must be None.}
returns: {type: TensorDictBase | None, text: What the module held at these keys.}
see: [from_module, nn.functional_vmap]
uses: [networks]
given: |
  layer = line(2.0, 1.0)
  weight, bias = layer.weight, layer.bias
  new = TensorDict(weight=full((1, 1), 10.0), bias=zeros(1))

  def names(pairs):
      return [name for name, _ in pairs]
clauses:
  replaces:
    text: Each leaf replaces the attribute of its name, and shares its memory. The old tensors keep their values.
    needs: [stable-leaves, scalar-batch]
    given: |
      layer = line(2.0, 1.0)
      weight = layer.weight
      new = make({"weight": full((1, 1), 10.0), "bias": zeros(1)}, [])
    check: |
      >>> _ = new.to_module(layer)
      >>> layer(ones(1)).item(), shares(layer.weight, new.get("weight")), weight.item()
      (10.0, True, 2.0)
  nested:
    text: A nested tensordict goes to the submodule of its name. What the tensordict lacks stays as it is.
    check: |
      >>> net = nn.Sequential(nn.ReLU(), nn.Sequential(layer))
      >>> _ = TensorDict({("1", "0", "bias"): tensor([5.0])}).to_module(net)
      >>> net(ones(1)).item(), layer.weight is weight
      (7.0, True)
  swap:
    text: The result holds the tensors that were replaced, so its own `to_module` puts them back.
    check: |
      >>> old = new.to_module(layer)
      >>> old["weight"] is weight, batch(old)
      (True, [])
      >>> _ = old.to_module(layer)
      >>> layer.weight is weight, layer.bias is bias
      (True, True)
  no-swap:
    text: With `return_swap=False` the result is None.
    check: |
      >>> new.to_module(layer, return_swap=False) is None, layer.weight.item()
      (True, 10.0)
  swap-dest:
    text: With `swap_dest` the old tensors are stored there, and it is the result.
    check: |
      >>> dest = TensorDict(step=3)
      >>> new.to_module(layer, swap_dest=dest) is dest, plain(dest)
      (True, {'bias': [1.0], 'step': 3, 'weight': [[2.0]]})
  block:
    text: In a `with` statement, the module gets its own tensors back when the block ends.
    check: |
      >>> with new.to_module(layer):
      ...     layer(ones(1)).item()
      10.0
      >>> layer.weight is weight, layer.bias is bias
      (True, True)
  block-raises:
    text: It also gets them back when the block raises.
    check: |
      >>> with new.to_module(layer):
      ...     raise OSError
      Traceback (most recent call last):
      OSError
      >>> layer.weight is weight
      True
  blocks-nest:
    text: Blocks nest, and the tensordict may be a temporary.
    check: |
      >>> with new.to_module(layer):
      ...     with (new * 2).to_module(layer):
      ...         print(layer.weight.item())
      ...     print(layer.weight.item())
      20.0
      10.0
      >>> layer.weight is weight
      True
  block-assigns:
    text: A tensor that the module assigns in the block ends up in the tensordict, if that is unlocked.
    check: |
      >>> layer.register_buffer("calls", tensor(0))
      >>> state = TensorDict(calls=10)
      >>> with state.to_module(layer):
      ...     layer.calls = layer.calls + 1
      >>> state["calls"], layer.calls
      (tensor(11), tensor(0))
  buffers:
    text: Buffers are replaced too, so running statistics go to the tensordict.
    check: |
      >>> norm = nn.BatchNorm1d(1, momentum=1.0)
      >>> state = TensorDict.from_module(norm).data.clone()
      >>> with state.to_module(norm):
      ...     _ = norm(tensor([[2.0], [4.0]]))
      >>> state["running_mean"], norm.running_mean
      (tensor([3.]), tensor([0.]))
  attributes:
    text: So is a tensor that is a plain attribute.
    check: |
      >>> layer.mask = zeros(1)
      >>> with TensorDict(mask=ones(1)).to_module(layer):
      ...     layer.mask
      tensor([1.])
      >>> layer.mask, names(layer.named_buffers())
      (tensor([0.]), [])
  recurrent:
    text: A recurrent layer, which keeps a list of its weights, uses the new ones.
    check: |
      >>> gru = nn.GRU(1, 1)
      >>> before = gru(ones(1, 1))[0]
      >>> with TensorDict.from_module(gru).data.clone().zero_().to_module(gru):
      ...     gru(ones(1, 1))[0].item()
      0.0
      >>> torch.equal(gru(ones(1, 1))[0], before)
      True
  params-submodule:
    text: A `TensorDictParams` among the submodules gives the new values.
    check: |
      >>> layer.extra = tensordict.TensorDictParams({"head": {"gain": zeros(())}})
      >>> gain = layer.extra["head", "gain"]
      >>> with TensorDict({("extra", "head", "gain"): 4.0}).to_module(layer):
      ...     layer.extra["head", "gain"].item()
      4.0
      >>> layer.extra["head", "gain"] is gain
      True
  tied:
    text: One parameter under two keys ties the two attributes, and the module's own tie survives a block.
    check: |
      >>> net = tied(2.0)
      >>> with TensorDict.from_module(tied(3.0)).to_module(net):
      ...     net(ones(1)).item(), net[0].weight is net[1].weight
      (9.0, True)
      >>> net(ones(1)).item(), net[0].weight is net[1].weight
      (4.0, True)
  tied-tensors:
    text: One plain tensor under two keys becomes one parameter.
    profile: hardened
    check: |
      >>> net, shared = tied(2.0), ones(1, 1)
      >>> _ = TensorDict({("0", "weight"): shared, ("1", "weight"): shared}).to_module(net)
      >>> net[0].weight is net[1].weight, len(list(net.parameters()))
      (True, 3)
  shared-submodule:
    text: A submodule that is used twice is restored too.
    check: |
      >>> with TensorDict({"0": new, "1": new}).to_module(nn.Sequential(layer, layer)):
      ...     layer.weight.item()
      10.0
      >>> layer.weight is weight
      True
  order:
    text: The written parameters are registered after the others, in the order of the keys. That order outlasts a block.
    check: |
      >>> with new.select("weight").to_module(layer):
      ...     pass
      >>> names(layer.named_parameters())
      ['bias', 'weight']
      >>> _ = TensorDict.from_module(line(0.0)).to_module(layer)
      >>> names(layer.named_parameters())
      ['weight', 'bias']
  preserves:
    text: By default a parameter stays a parameter, with its `requires_grad`, and a buffer stays a buffer.
    check: |
      >>> _ = bias.requires_grad_(False)
      >>> layer.register_buffer("scale", ones(1))
      >>> _ = new.set("scale", nn.Parameter(ones(1))).to_module(layer)
      >>> [(type(p).__name__, p.requires_grad) for p in layer.parameters()], names(layer.named_buffers())
      ([('Parameter', True), ('Parameter', False)], ['scale'])
  gradients:
    text: A leaf that requires gradients is used as it is, so they reach whatever it came from.
    check: |
      >>> root = ones(1, 1, requires_grad=True)
      >>> with TensorDict(weight=root * 3).to_module(layer):
      ...     layer(tensor([2.0])).backward()
      >>> root.grad, weight.grad
      (tensor([[6.]]), None)
  unpreserved:
    text: With `preserve_module_state=False` a plain tensor becomes a plain attribute, and is no parameter until the block ends.
    check: |
      >>> with new.select("weight").to_module(layer, preserve_module_state=False):
      ...     layer.weight is new["weight"], names(layer.named_parameters())
      (True, ['bias'])
      >>> layer.weight is weight, sorted(names(layer.named_parameters()))
      (True, ['bias', 'weight'])
  inplace:
    text: With `inplace=True` the values are copied into the module's tensors, and the result holds copies of the old values.
    check: |
      >>> old = new.to_module(layer, inplace=True, non_blocking=True)
      >>> layer.weight is weight, weight.item(), shares(weight, new["weight"]), old["weight"].item()
      (True, 10.0, False, 2.0)
  inplace-block:
    text: The end of a block then copies the old values back.
    check: |
      >>> with new.to_module(layer, inplace=True):
      ...     weight.item()
      10.0
      >>> layer.weight is weight, weight.item()
      (True, 2.0)
  inplace-tied:
    text: That holds for tied weights too.
    check: |
      >>> net = tied(2.0)
      >>> with TensorDict.from_module(tied(3.0)).to_module(net, inplace=True):
      ...     pass
      >>> net[0].weight.item()
      2.0
  state-dict:
    text: With `use_state_dict=True` the values first pass through the hooks that precede `load_state_dict`.
    check: |
      >>> model = nn.Sequential(Percent(1.0))
      >>> _ = TensorDict({("0", "gain"): 500.0}).to_module(model, use_state_dict=True)
      >>> model[0].gain.item()
      5.0
  state-dict-block:
    text: A block still ends with the values that the module had.
    check: |
      >>> model = Percent(1.0)
      >>> with TensorDict(gain=500.0).to_module(model, use_state_dict=True):
      ...     pass
      >>> model.gain.item()
      1.0
  absent-parameter:
    text: A parameter that is None can be filled, and is None again after the block.
    profile: hardened
    check: |
      >>> bare = nn.Linear(1, 1, bias=False)
      >>> with TensorDict(bias=ones(1)).to_module(bare):
      ...     bare(zeros(1)).item()
      1.0
      >>> bare.bias is None
      True
raises:
  unknown-key:
    type: KeyError
    when: The module has no attribute for a key.
    call: TensorDict(gain=ones(1)).to_module(layer)
    control: TensorDict(bias=ones(1)).to_module(layer)
    mentions: [gain]
  unknown-key-writes-nothing:
    type: KeyError
    profile: hardened
    when: A later key names no submodule. The module is left as it was.
    call: new.set(("head", "bias"), ones(1)).to_module(layer)
    control: new.to_module(layer)
    mentions: [head]
    after: |
      >>> layer.weight is weight, layer.bias is bias, names(layer.named_parameters())
      (True, True, ['weight', 'bias'])
  misfit-writes-nothing:
    type: RuntimeError
    profile: hardened
    when: With `inplace=True`, a leaf has the wrong shape. No value is copied.
    call: new.set("bias", ones(3)).to_module(layer, inplace=True)
    control: new.set("bias", ones(1)).to_module(layer, inplace=True)
    mentions: [bias]
    after: |
      >>> weight.item()
      2.0
  integer-writes-nothing:
    type: RuntimeError
    profile: hardened
    when: A parameter that requires gradients would become an integer tensor. The module is left as it was.
    call: new.set("bias", tensor([1])).to_module(layer)
    control: new.set("bias", tensor([1.0])).to_module(layer)
    mentions: [bias]
    after: |
      >>> layer.weight is weight
      True
  inplace-state-dict:
    type: RuntimeError
    when: "`inplace` is given with `use_state_dict=True`."
    call: new.to_module(layer, inplace=False, use_state_dict=True)
    control: new.to_module(layer, use_state_dict=True)
  memo:
    type: RuntimeError
    when: "`memo` is given."
    call: new.to_module(layer, memo={})
    control: new.to_module(layer, memo=None)
  preserve-none:
    type: TypeError
    when: "`preserve_module_state` is None."
    call: new.to_module(layer, preserve_module_state=None)
    control: new.to_module(layer, preserve_module_state=True)
samples:
  swap:
    call: |
      module = handed(holder(other))
      td.to_module(module, return_swap=False)
      dict(module.named_buffers(remove_duplicate=False))
    effect: reads
    needs: [only-tensors, eager]
    ignores: [class]
  inplace:
    call: |
      module = handed(holder(other))
      td.to_module(module, inplace=True, return_swap=False)
      dict(module.named_buffers(remove_duplicate=False))
    effect: reads
    needs: [only-tensors, eager]
    ignores: [class]
  block:
    call: |
      module = handed(holder(other))
      with td.to_module(module): inside = dict(module.named_buffers(remove_duplicate=False))
      inside, dict(module.named_buffers(remove_duplicate=False))
    effect: reads
    needs: [only-tensors, eager]
    ignores: [class]
examples:
  target-network:
    text: Evaluate a network with older weights.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> net = torch.nn.Linear(2, 1)
      >>> target = TensorDict(weight=torch.ones(1, 2), bias=torch.zeros(1))
      >>> with target.to_module(net):
      ...     net(torch.tensor([3.0, 4.0])).item()
      7.0
  gradients-reach-it:
    text: Gradients go to the tensordict, and not to the module's own weights.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from torch import nn
      >>> net = nn.Linear(1, 1, bias=False)
      >>> params = TensorDict(weight=torch.ones(1, 1, requires_grad=True))
      >>> with params.to_module(net):
      ...     net(torch.tensor([3.0])).sum().backward()
      >>> params["weight"].grad, net.weight.grad
      (tensor([[3.]]), None)
  load-values:
    text: "`inplace=True` copies into the parameters that an optimizer already holds."
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from torch import nn
      >>> net = nn.Linear(1, 1, bias=False)
      >>> weight = net.weight
      >>> _ = TensorDict(weight=torch.full([1, 1], 5.0)).to_module(net, inplace=True)
      >>> net.weight is weight, weight.item()
      (True, 5.0)
