name: TensorDictParams
type: class
summary: A tensordict whose leaves are the parameters and buffers of a module.
description: >-
  A module does not see the tensors of a plain tensordict among its attributes. It sees those of a
  `TensorDictParams`, so optimizers, checkpoints and casts reach them. To call a module with other
  values for them, use [[TensorDictBase.to_module]]. On upstream, tools that write a
  module's private `_parameters`, such as `torch.func.functional_call` and FSDP, may not reach the leaves.
usage: >-
  Use it where you would use `nn.ParameterDict`, but want nesting, a batch size or the methods of a tensordict. To
  work on the weights of a module that exists, [[TensorDict.from_module]] is enough.
imports: [tensordict.nn.TensorDictParams, tensordict.nn.params.TensorDictParams]
bases: [TensorDictBase, torch.nn.Module]
signature: (parameters=None, *, no_convert=False, lock=False, **kwargs)
params:
  parameters: {type: TensorDictBase | dict | None, text: The tensordict to wrap.}
  no_convert: {type: bool, text: Whether plain tensors become buffers and never parameters.}
  lock: {type: bool, text: Whether to lock the wrapped tensordict against direct changes.}
  kwargs: {type: Any, text: "The entries, in place of `parameters`."}
see: [from_module, params-in-modules]
given: |
  from torch import nn
  from tensordict import TensorDictParams

  source = TensorDict({"weight": ones(2, 3), "steps": arange(2), "head": {"bias": zeros(2)}}, [2])

  def roles(params):
      return sorted(dict(params.named_parameters())), sorted(dict(params.named_buffers()))
clauses:
  registers:
    text: Each leaf is registered under its path, joined by dots.
    check: |
      >>> params = TensorDictParams(source)
      >>> roles(params), dict(params.named_parameters())["head.bias"] is params["head", "bias"]
      ((['head.bias', 'weight'], ['steps']), True)
  dtypes:
    text: Tensors of float16, float32 and float64 become parameters. All others become buffers.
    check: |
      >>> names = "float16", "float32", "float64", "bfloat16", "complex64", "bool"
      >>> roles(TensorDictParams({name: zeros(1, dtype=getattr(torch, name)) for name in names}))
      (['float16', 'float32', 'float64'], ['bfloat16', 'bool', 'complex64'])
  keeps-roles:
    text: A parameter or a buffer stays the object that it is.
    check: |
      >>> frozen, mean = nn.Parameter(zeros(1), requires_grad=False), nn.Buffer(zeros(1))
      >>> params = TensorDictParams(frozen=frozen, mean=mean)
      >>> params["frozen"] is frozen, params["mean"] is mean, roles(params)
      (True, True, (['frozen'], ['mean']))
  no-convert:
    text: With `no_convert=True` plain tensors become buffers, in later writes too.
    check: |
      >>> params = TensorDictParams(source.set("gain", nn.Parameter(ones(2))), no_convert=True)
      >>> params["late"] = ones(2)
      >>> roles(params), isinstance(params["weight"], nn.Buffer)
      ((['gain'], ['head.bias', 'late', 'steps', 'weight']), True)
  wraps:
    text: It wraps the given tensordict, whose leaves it converts there. No data is copied.
    check: |
      >>> weight = source["weight"]
      >>> params = TensorDictParams(source)
      >>> source["weight"] is params["weight"], shares(weight, params["weight"]), batch(params)
      (True, True, [2])
      >>> source["late"] = ones(2)
      >>> "late" in params
      True
  follows-source:
    text: "`parameters()` and `buffers()` follow writes to the wrapped tensordict, or to one nested in it."
    profile: hardened
    check: |
      >>> params = TensorDictParams(source)
      >>> params["head"]["gain"] = nn.Parameter(ones(2))
      >>> del source["weight"]
      >>> roles(params)
      (['head.bias', 'head.gain'], ['steps'])
  writes:
    text: A value that is set through it is converted and registered, at any depth.
    check: |
      >>> params = TensorDictParams(source)
      >>> params["head", "gain"] = ones(2)
      >>> _ = params.set("tail", {"mask": ones(2, dtype=torch.bool), "bias": zeros(2)})
      >>> _ = params.update({("head", "shift"): ones(2), "scale": ones(2)})
      >>> roles(params)
      (['head.bias', 'head.gain', 'head.shift', 'scale', 'tail.bias', 'weight'], ['steps', 'tail.mask'])
  nested-update:
    text: "`update` with a nested mapping under an existing key registers its tensors, either as parameters or as buffers."
    check: |
      >>> params = TensorDictParams(source).update({"head": {"gain": ones(2), "shift": nn.Parameter(ones(2))}})
      >>> "head.gain" in sum(roles(params), []), "head.shift" in roles(params)[0]
      (True, True)
  nested-update-converts:
    text: It converts them as any other write does.
    profile: hardened
    check: |
      >>> roles(TensorDictParams(source).update({"head": {"bias": ones(2)}}))
      (['head.bias', 'weight'], ['steps'])
  nested-tensordict-converts:
    text: So does a write to a nested tensordict that was read from it, until that one is taken out.
    profile: hardened
    check: |
      >>> params = TensorDictParams(source)
      >>> _ = params["head"].set("gain", ones(2)).update({"last": {"shift": ones(2)}})
      >>> params["head"]["last"]["scale"] = ones(2)
      >>> roles(params)
      (['head.bias', 'head.gain', 'head.last.scale', 'head.last.shift', 'weight'], ['steps'])
      >>> params.pop("head").set("data", ones(2))["data"].requires_grad
      False
  removals:
    text: Removing or renaming an entry changes the registration too.
    check: |
      >>> params = TensorDictParams(source)
      >>> del params["steps"]
      >>> _ = params.pop("head"), params.rename_key_("weight", "kernel")
      >>> roles(params)
      (['kernel'], [])
  in-place:
    text: "`set_`, `update_`, `apply_`, `fill_` and `zero_` write into the parameters, unseen by autograd."
    check: |
      >>> params = TensorDictParams(gain=ones(()))
      >>> gain = params["gain"]
      >>> for change in (lambda: params.set_("gain", tensor(2.0)), lambda: params.update_({"gain": tensor(3.0)}),
      ...                lambda: params.apply_(lambda x: x + 1), lambda: params.fill_("gain", 5), params.zero_):
      ...     print(change()["gain"] is gain, gain.item(), gain.grad_fn)
      True 2.0 None
      True 3.0 None
      True 4.0 None
      True 5.0 None
      True 0.0 None
  results:
    text: Indexing, reshaping and `apply` give a `TensorDict`, through which gradients reach the parameters.
    check: |
      >>> params = TensorDictParams(source)
      >>> {type(result) for result in (params[0], params.unsqueeze(0), params.apply(torch.neg), params.data)} == {TensorDict}
      True
      >>> params[1]["head", "bias"].backward()
      >>> params["head", "bias"].grad
      tensor([0., 1.])
  clone:
    text: "`clone` gives a `TensorDictParams` of new parameters, with the same ties. `copy` gives one of the same parameters."
    check: |
      >>> shared = nn.Parameter(ones(1))
      >>> params = TensorDictParams(a=shared, b=shared, steps=tensor(0))
      >>> twin = params.clone()
      >>> roles(twin), twin["a"] is twin["b"], shares(twin["a"], shared), params.copy()["a"] is shared
      ((['a'], ['steps']), True, False, True)
  to:
    text: Its own `to` is that of a tensordict. The result is a new `TensorDictParams`.
    check: |
      >>> params = TensorDictParams(gain=ones(1))
      >>> wide = params.to(torch.float64)
      >>> [p.dtype for p in wide.parameters()], params["gain"].dtype
      ([torch.float64], torch.float32)
  lock:
    text: With `lock=True` the wrapped tensordict is locked, and writes through the wrapper still work.
    check: |
      >>> params = TensorDictParams(source, lock=True)
      >>> params["head", "gain"] = ones(2)
      >>> del params["weight"]
      >>> source.is_locked, source["head"].is_locked, params.is_locked, roles(params)
      (True, True, False, (['head.bias', 'head.gain'], ['steps']))
  locked-source:
    text: A tensordict that is locked already is treated in the same way.
    check: |
      >>> params = TensorDictParams(source.lock_())
      >>> params["gain"] = ones(2)
      >>> source.is_locked, roles(params)[0]
      (True, ['gain', 'head.bias', 'weight'])
  repr:
    text: It prints as the tensordict that it wraps.
    check: |
      >>> TensorDictParams(gain=ones(3))
      TensorDictParams(params=TensorDict(batch_size=[], fields={gain: f32[3]}))
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.TensorDictParams(td, no_convert=True))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
  shared-buffer:
    text: A buffer that two of them hold is still one tensor after a cast of the enclosing module.
    check: |
      >>> module, scale = nn.Module(), nn.Buffer(ones(2))
      >>> module.first, module.second = (TensorDictParams(TensorDict(scale=scale), no_convert=True) for _ in range(2))
      >>> module.double().first["scale"] is module.second["scale"], module.first["scale"].dtype
      (True, torch.float64)
  roles-in-place:
    text: A method that replaces the leaves in place keeps each a parameter or a buffer. A parameter whose shape stays is the same object, so an optimizer keeps it.
    profile: hardened
    check: |
      >>> params = TensorDictParams(source)
      >>> before, bias = roles(params), params["head", "bias"]
      >>> _ = params.to(torch.float64, inplace=True, cast_filter=lambda key, leaf: leaf.is_floating_point()), params.consolidate(inplace=True)
      >>> roles(params) == before, params["head", "bias"] is bias, bias.dtype
      (True, True, torch.float64)
      >>> _ = params.unlock_().repeat(2, inplace=True)
      >>> _ = params.load_state_dict(params.state_dict(), assign=True)
      >>> roles(params) == before
      True
  loads-files:
    text: "`load_memmap_` gives the parameters copies of the saved values."
    profile: hardened
    needs: [cpu]
    check: |
      >>> _ = (source + 1).memmap("saved")
      >>> params = TensorDictParams(source)
      >>> before, bias = roles(params), params["head", "bias"]
      >>> roles(params.load_memmap_("saved")) == before, bias.tolist()
      (True, [1.0, 1.0])
      >>> _ = params.zero_()
      >>> plain(TensorDict.load_memmap("saved"))["head"]
      {'bias': [1.0, 1.0]}
  mapped-source:
    text: A memory-mapped tensor becomes a parameter like any other.
    profile: hardened
    needs: [cpu]
    check: |
      >>> roles(TensorDictParams(source.memmap("saved")))
      (['head.bias', 'weight'], ['steps'])
  roles-within-parent:
    text: Parameters and buffers also stay what they are when a tensordict that holds it is cast in place.
    profile: hardened
    check: |
      >>> params = TensorDictParams(source)
      >>> before = roles(params)
      >>> _ = TensorDict(model=params).to(torch.float64, inplace=True)
      >>> roles(params) == before, params["head", "bias"].dtype
      (True, torch.float64)
  roles-within-changed-parent:
    text: So they do when it is consolidated, memory-mapped, loaded or reshaped in place.
    profile: hardened
    needs: [cpu]
    check: |
      >>> params = TensorDictParams(source.set(("head", "gain"), nn.Parameter(ones(2))), no_convert=True)
      >>> parent, before, gain = TensorDict(model=params, batch_size=[2]), roles(params), params["head", "gain"]
      >>> _ = parent.consolidate(inplace=True).unlock_().roll(1, 0, inplace=True)
      >>> _ = parent.memmap_("saved").load_memmap_("saved").unlock_()
      >>> roles(params) == before, params["head", "gain"] is gain
      (True, True)
      >>> _ = parent.repeat(2, inplace=True).pad([0, 1], inplace=True)
      >>> _ = parent.load_state_dict(parent.state_dict(), assign=True)
      >>> roles(params) == before
      True
raises:
  both:
    type: TypeError
    when: Both `parameters` and keyword entries are given.
    call: TensorDictParams(source, gain=ones(2))
    control: TensorDictParams(gain=ones(2))
  lazy:
    type: RuntimeError
    when: "`parameters` is a lazy stack."
    call: TensorDictParams(tensordict.lazy_stack([source, source]))
    control: TensorDictParams(torch.stack([source, source]))
  own-lock:
    type: RuntimeError
    when: An entry is set after `lock_` on the wrapper itself.
    call: TensorDictParams(source, lock=True).lock_().set("gain", ones(2))
    control: TensorDictParams(source, lock=True).lock_().unlock_().set("gain", ones(2))
  mapped-in-place:
    type: RuntimeError
    when: "`memmap_` is called on one that has parameters."
    needs: [cpu]
    given: |
      params = tensordict.TensorDictParams(weight=ones(2))
    call: params.memmap_("saved")
    control: params.memmap("saved")
    after: |
      >>> len(list(params.parameters()))
      1
samples:
  wraps:
    call: "handed(tensordict.TensorDictParams(td.copy(), no_convert=True))"
    effect: view
    needs: [eager, stable-leaves, only-tensors]
    ignores: [class, lock, gradient]
  converts:
    call: dict(handed(tensordict.TensorDictParams(td.to_tensordict())).named_parameters())
    effect: reads
    values: computed
    needs: [eager, only-tensors, stable-leaves, only-tensors]
    ignores: [class, lock, gradient]
  module-cast:
    call: "torch.nn.ModuleList([handed(tensordict.TensorDictParams(td.clone()))]).double()[0]"
    effect: reads
    values: computed
    needs: [eager, only-tensors, stable-leaves, only-tensors]
    ignores: [class, lock, gradient]
  module-state:
    call: |
      params = handed(tensordict.TensorDictParams(td.clone()))
      params.load_state_dict(tensordict.TensorDictParams(afresh(other)).state_dict())
      params
    effect: reads
    values: computed
    needs: [eager, only-tensors, stable-leaves, only-tensors]
    ignores: [class, lock, gradient]
examples:
  per-agent:
    text: Trainable values with a batch dimension.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, TensorDictParams
      >>> model = torch.nn.Module()
      >>> model.agents = TensorDictParams(TensorDict({"goal": torch.zeros(4, 2), "team": torch.arange(4)}, [4]))
      >>> [name for name, _ in model.named_parameters()], [name for name, _ in model.named_buffers()]
      (['agents.goal'], ['agents.team'])
  not-trained:
    text: "With `no_convert=True`, plain tensors become buffers: saved and moved with the model, but not trained."
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, TensorDictParams
      >>> from torch import nn
      >>> model = nn.Module()
      >>> model.stats = TensorDictParams(TensorDict(mean=torch.zeros(3)), no_convert=True)
      >>> list(model.parameters()), [name for name, _ in model.named_buffers()]
      ([], ['stats.mean'])
---
name: TensorDictParams.register_get_post_hook
summary: Have a function see, and perhaps replace, each leaf that is read.
signature: (hook)
params:
  hook: {type: "Callable[[TensorDictParams, Tensor], Tensor | None]", text: Gets the container and the leaf.}
returns: {type: None, text: Nothing.}
given: |
  params = tensordict.TensorDictParams({"gain": ones(()), "head": {"bias": zeros(())}})
clauses:
  replaces:
    text: What the hook returns replaces the leaf in brackets, `get`, `items` and `values`.
    check: |
      >>> params.register_get_post_hook(lambda owner, leaf: leaf + 10)
      >>> params["gain"].item(), params.get(("head", "bias")).item()
      (11.0, 10.0)
      >>> [leaf.item() for leaf in params.values(True, True)], dict(params.items())["gain"].item()
      ([11.0, 10.0], 11.0)
  stored-kept:
    text: The parameters do not change.
    check: |
      >>> params.register_get_post_hook(lambda owner, leaf: leaf + 10)
      >>> params["gain"].item(), [p.item() for p in params.parameters()]
      (11.0, [1.0, 0.0])
  observes:
    text: A hook that returns None leaves the value alone.
    check: |
      >>> params.register_get_post_hook(lambda owner, leaf: print(owner is params))
      >>> params["gain"].item()
      True
      1.0
  chain:
    text: Hooks run in the order of registration.
    check: |
      >>> params.register_get_post_hook(lambda owner, leaf: leaf + 1)
      >>> params.register_get_post_hook(lambda owner, leaf: leaf * 10)
      >>> params["gain"].item()
      20.0
examples:
  positive:
    text: Store a logarithm, and read the value.
    code: |
      >>> import torch
      >>> from tensordict import TensorDictParams
      >>> scales = TensorDictParams(noise=torch.zeros(2))
      >>> scales.register_get_post_hook(lambda _, leaf: leaf.exp())
      >>> scales["noise"].tolist()
      [1.0, 1.0]
---
name: utils.Buffer
type: class
summary: A tensor that a module registers as a buffer when it is assigned.
description: This is `torch.nn.Buffer`.
signature: (data=None, *, persistent=True)
params:
  data: {type: Tensor | None, text: The values.}
  persistent: {type: bool, text: Whether the buffer is part of the state dict.}
given: |
  from tensordict.utils import Buffer

  module = torch.nn.Module()
clauses:
  registers:
    text: Assigning it registers a buffer that shares the memory of `data`.
    check: |
      >>> data = ones(2)
      >>> module.mean = Buffer(data)
      >>> list(dict(module.named_buffers())), list(module.parameters()), shares(module.mean, data)
      (['mean'], [], True)
  persistent:
    text: With `persistent=False` it stays out of the state dict.
    check: |
      >>> module.mean, module.cache = Buffer(ones(2)), Buffer(ones(2), persistent=False)
      >>> list(module.state_dict())
      ['mean']
examples:
  untrained:
    text: Keep a float entry away from the optimizer.
    code: |
      >>> import torch
      >>> from tensordict import TensorDictParams
      >>> from tensordict.utils import Buffer
      >>> params = TensorDictParams(weight=torch.ones(2), mean=Buffer(torch.zeros(2)))
      >>> [name for name, _ in params.named_parameters()]
      ['weight']
