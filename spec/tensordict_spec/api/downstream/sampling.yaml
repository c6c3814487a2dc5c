fixture: private-sampler
text: "`sampler(**options)` builds a module that samples `action` from a normal distribution, and `td` holds its parameters."
code: |
  from tensordict.nn import InteractionType, ProbabilisticTensorDictModule

  def sampler(**options):
      return ProbabilisticTensorDictModule(["loc", "scale"], ["action"], distribution_class=torch.distributions.Normal, **options)

  td = TensorDict(loc=full([2], 3.0), scale=ones(2))
---
name: nn.probabilistic._use_generator
type: function
summary: Lend the state of `generator` to the global generator of its device, for a block.
signature: (generator)
params:
  generator: {type: torch.Generator | None, text: The generator to draw from.}
returns: {type: ContextManager, text: The block.}
profile: downstream
needs: [cpu]
given: |
  from tensordict.nn.probabilistic import _use_generator
clauses:
  draws:
    text: Draws in the block come from the generator and advance it. The global generator stays as it was.
    check: |
      >>> own, twin, before = torch.Generator().manual_seed(1), torch.Generator().manual_seed(1), torch.get_rng_state()
      >>> with _use_generator(own):
      ...     first = rand(2)
      >>> torch.equal(torch.cat([first, rand(2, generator=own)]), rand(4, generator=twin)), torch.equal(torch.get_rng_state(), before)
      (True, True)
  none:
    text: With `None` the block changes nothing.
    check: |
      >>> _ = torch.manual_seed(1)
      >>> with _use_generator(None):
      ...     first = rand(2)
      >>> torch.equal(torch.cat([first, rand(2)]), rand(4, generator=torch.Generator().manual_seed(1)))
      True
examples:
  seeded:
    text: Sample a distribution from a generator.
    code: |
      >>> import torch
      >>> from tensordict.nn.probabilistic import _use_generator
      >>> with _use_generator(torch.Generator().manual_seed(0)):
      ...     torch.distributions.Uniform(0, 1).sample()
      tensor(0.4963)
---
name: nn.ProbabilisticTensorDictModule._dist_sample
summary: The value of `dist` that an interaction type selects, `num_samples` times.
signature: (dist, interaction_type=None)
params:
  dist: {type: torch.distributions.Distribution, text: The distribution.}
  interaction_type: {type: InteractionType | None, text: How to take the value.}
returns: {type: torch.Tensor | TensorDictBase, text: The value.}
profile: downstream
uses: [private-sampler]
clauses:
  selects:
    text: The value is the one that a call of the module would store under that interaction type.
    check: |
      >>> module = sampler()
      >>> dist = module.get_dist(td)
      >>> module._dist_sample(dist, interaction_type=InteractionType.MEAN)
      tensor([3., 3.])
      >>> bool((module._dist_sample(dist, interaction_type=InteractionType.RANDOM) != 3).all())
      True
unsampled: It is a step of a public call, whose samples reach it.
examples:
  mode:
    text: The likeliest of three choices.
    code: |
      >>> import torch
      >>> from tensordict.nn import InteractionType, ProbabilisticTensorDictModule
      >>> dist = torch.distributions.Categorical(torch.tensor([0.1, 0.7, 0.2]))
      >>> ProbabilisticTensorDictModule(["probs"], ["action"])._dist_sample(dist, InteractionType.MODE)
      tensor(1)
---
name: nn.ProbabilisticTensorDictModule._resolve_generator
summary: The generator for one call, and what to call with it after sampling.
signature: (tensordict)
params:
  tensordict: {type: TensorDictBase, text: The module's input.}
returns: {type: "tuple[torch.Generator | None, Callable | None]", text: "The generator and the function, or `None` for either."}
profile: downstream
uses: [private-sampler]
needs: [cpu]
clauses:
  own:
    text: A generator of the module's own comes back with no function. Without one, both are `None`.
    check: |
      >>> own = torch.Generator()
      >>> sampler(generator=own)._resolve_generator(td) == (own, None), sampler()._resolve_generator(td)
      (True, (None, None))
  stored-seed:
    text: If the module's `generator` is the key of a seed, the generator has that seed, and the function stores the next one.
    check: |
      >>> generator, write_back = sampler(generator="seed")._resolve_generator(td.set("seed", 7))
      >>> generator.initial_seed()
      7
      >>> write_back(generator)
      >>> int(td["seed"]) != 7
      True
unsampled: It is a step of a public call, whose samples reach it.
examples:
  seeded:
    text: The generator of a seeded module.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> module = ProbabilisticTensorDictModule(["param"], ["action"], generator=7)
      >>> module._resolve_generator(TensorDict())[0].initial_seed()
      7
---
name: nn.ProbabilisticTensorDictModule._update_td_lp
summary: Move the log-probabilities in `lp` from their default keys to `log_prob_keys`.
signature: (lp)
params:
  lp: {type: TensorDictBase, text: The log-probabilities of a composite distribution.}
returns: {type: None, text: Nothing.}
profile: downstream
uses: [private-sampler]
clauses:
  renames:
    text: Each entry is renamed in place.
    check: |
      >>> scores = TensorDict(action_log_prob=-1.0)
      >>> _ = sampler(return_log_prob=True, log_prob_keys=[("scores", "action")])._update_td_lp(scores)
      >>> plain(scores)
      {'scores': {'action': -1.0}}
unsampled: It is a step of a public call, whose samples reach it.
examples:
  rename:
    text: Rename one log-probability.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> module = ProbabilisticTensorDictModule(["param"], ["action"], return_log_prob=True, log_prob_keys=["score"])
      >>> scores = TensorDict(action_log_prob=-1.0)
      >>> _ = module._update_td_lp(scores)
      >>> list(scores.keys())
      ['score']
---
name: subclassing
type: chapter
title: Subclassing probabilistic modules
summary: What TorchRL's subclass of `ProbabilisticTensorDictModule` takes from its base.
profile: downstream
uses: [private-sampler]
clauses:
  out-keys:
    text: "`_out_keys` holds the keys of the samples."
    check: |
      >>> sampler(return_log_prob=True)._out_keys
      ['action']
  aggregate-at-init:
    text: "`_composite_lp_aggreate_at_init`, so spelled, is what `composite_lp_aggregate()` gave when the module was built."
    check: |
      >>> with tensordict.nn.set_composite_lp_aggregate(True):
      ...     module = sampler()
      >>> module._composite_lp_aggreate_at_init, sampler()._composite_lp_aggreate_at_init
      (True, False)
  change-message:
    text: "`_CHANGE_IN_C_LP_A` is a format string for a class name, the mode then and the mode now."
    check: |
      >>> text = ProbabilisticTensorDictModule._CHANGE_IN_C_LP_A.format("Actor", "<then>", "<now>")
      >>> text.index("Actor") < text.index("<then>") < text.index("<now>")
      True
  requires-sample:
    text: With `_requires_sample=False`, `forward` draws nothing, and scores the stored sample.
    check: |
      >>> _ = sampler(return_log_prob=True).forward(td.set("action", tensor([3.0, 4.0])), None, _requires_sample=False)
      >>> td["action"], td["action_log_prob"]
      (tensor([3., 4.]), tensor([-0.9189, -1.4189]))
