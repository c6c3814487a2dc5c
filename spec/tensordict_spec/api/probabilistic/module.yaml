name: nn.ProbabilisticTensorDictModule
type: class
summary: Build a distribution from entries of a tensordict, and store a value of it there.
description: |
  It has no parameters of its own. To compute those of the distribution, put it last in a
  [[nn.ProbabilisticTensorDictSequential]]. [[nn.InteractionType]] lists the values that it can take.
usage: >-
  Use it as the last step of a policy or another stochastic model, to turn entries such as `loc` and `scale` into
  an action. By default it does not sample: it takes a deterministic value, such as the mean or the likeliest
  class. To explore, set `default_interaction_type`, or call it under [[nn.set_interaction_type]].
imports: [tensordict.nn.probabilistic.ProbabilisticTensorDictModule]
bases: [nn.TensorDictModuleBase]
signature: >-
  (in_keys, out_keys=None, *, default_interaction_type=InteractionType.DETERMINISTIC, distribution_class=Delta,
  distribution_kwargs=None, return_log_prob=False, log_prob_keys=None, log_prob_key=None, cache_dist=False,
  n_empirical_estimate=1000, num_samples=None, generator=None)
params:
  in_keys: {type: "NestedKey | list[NestedKey] | dict[str, NestedKey]", text: The entries that hold the distribution's parameters.}
  out_keys: {type: "NestedKey | list[NestedKey] | None", text: Where the values go.}
  default_interaction_type: {type: InteractionType | str, text: "Which value to take outside a [[nn.set_interaction_type]] block."}
  distribution_class: {type: Callable, text: A class or function that builds the distribution from keyword arguments.}
  distribution_kwargs: {type: dict | TensorDictParams | None, text: Further arguments for it.}
  return_log_prob: {type: bool, text: Whether to store the value's log-probability too.}
  log_prob_keys: {type: "list[NestedKey] | None", text: "Where the log-probabilities go, one for each sample."}
  log_prob_key: {type: NestedKey | None, text: "Where the log-probability of the one sample goes or, while aggregating, the sum."}
  cache_dist:
    type: bool
    text: Ignored.
    deprecated: {version: 0.15.0, text: True is refused from 0.17 on.}
  n_empirical_estimate: {type: int, text: How many samples estimate a mean that the distribution lacks.}
  num_samples: {type: "int | Sequence[int] | None", text: "How many values each call takes, as new first dimensions."}
  generator: {type: torch.Generator | int | NestedKey | None, text: "The source of randomness: a generator, a seed, or the key of an entry that holds either."}
see: [nn.CompositeDistribution, nn.set_composite_lp_aggregate]
uses: [probabilistic]
given: |
  td = normal_params()

  def draw(td, **options):
      return gaussian(default_interaction_type="random", **options)(td)["action"]
clauses:
  key-names:
    text: The last part of each in key names the argument that gets the entry.
    check: |
      >>> module = ProbabilisticTensorDictModule([("arm", "high"), "low"], ("arm", "angle"), distribution_class=D.Uniform)
      >>> module(TensorDict(low=1.0, arm={"high": 5.0}))["arm", "angle"]
      tensor(3.)
  key-dict:
    text: A dict maps the names of the arguments to the keys.
    check: |
      >>> module = ProbabilisticTensorDictModule({"low": "a", "high": "b"}, "x", distribution_class=D.Uniform)
      >>> module.in_keys, module(TensorDict(a=1.0, b=5.0))["x"]
      (['a', 'b'], tensor(3.))
  delta:
    text: The default distribution is [[nn.distributions.Delta]], so the module copies its input.
    check: |
      >>> ProbabilisticTensorDictModule("param", "action")(TensorDict(param=count(3)))["action"]
      tensor([0., 1., 2.])
  kwargs:
    text: "`distribution_kwargs` go to `distribution_class` with the entries."
    check: |
      >>> ProbabilisticTensorDictModule("low", "x", distribution_class=D.Uniform, distribution_kwargs={"high": 9.0})(TensorDict(low=1.0))["x"]
      tensor(5.)
  movable-kwargs:
    text: If they are a [[TensorDictParams]], they are in the module's state dict and follow its casts.
    check: |
      >>> held = TensorDictParams(TensorDict(scale=ones(2)))
      >>> module = ProbabilisticTensorDictModule("loc", "x", distribution_class=D.Normal, distribution_kwargs=held)
      >>> list(module.state_dict()), module.double().get_dist(td).scale.dtype
      (['distribution_kwargs.scale'], torch.float64)
  interaction:
    text: The value follows `default_interaction_type`, which is DETERMINISTIC unless given.
    check: |
      >>> taken(Labelled()), taken(Labelled(), default_interaction_type="Median")
      ({'value': 4.0}, {'value': 2.0})
  estimate:
    text: "`n_empirical_estimate` is the number of samples behind an estimated mean."
    check: |
      >>> class Counting(Labelled):
      ...     mean = D.Distribution.mean
      ...     sample = rsample = lambda self, shape: count(*shape)
      >>> ProbabilisticTensorDictModule([], "x", distribution_class=Counting, default_interaction_type="mean", n_empirical_estimate=6)(TensorDict())["x"]
      tensor(2.5000)
  several-values:
    text: A distribution whose value is a tuple fills one out key with each element.
    check: |
      >>> dist = Labelled()
      >>> dist.deterministic_sample = tensor(1.0), tensor(2.0)
      >>> plain(ProbabilisticTensorDictModule([], ["a", "b"], distribution_class=lambda: dist)(TensorDict()))
      {'a': 1.0, 'b': 2.0}
  default-key:
    text: Without `out_keys` the value goes to `"_"`.
    check: |
      >>> gaussian(None)(td)["_"]
      tensor([1., 2.])
  composite-keys:
    text: For a [[nn.CompositeDistribution]] the default `out_keys` are the values of its `name_map`, or else the names of its components.
    check: |
      >>> heads().out_keys, heads(name_map={"move": "step", ("hand", "grip"): "grip"}).out_keys
      (['move', ('hand', 'grip')], ['step', 'grip'])
  partial-name-map:
    text: If `name_map` covers only some components, the others are still sampled, and keep their names.
    check: |
      >>> module = heads(name_map={"move": "step"})
      >>> module.out_keys[0], leaf_names(module(head_params()))
      ('step', ['hand.grip', 'step'])
  log-prob:
    text: With `return_log_prob` the log-probability goes beside the value, at `<key>_log_prob`.
    check: |
      >>> plain(gaussian(("agent", "action"), return_log_prob=True)(td)["agent"])
      {'action': [1.0, 2.0], 'action_log_prob': [-0.9189, -0.9189]}
      >>> leaf_names(heads(return_log_prob=True)(head_params()))
      ['hand.grip', 'hand.grip_log_prob', 'move', 'move_log_prob']
  custom-log-prob-keys:
    text: "`log_prob_key`, or `log_prob_keys` in the order of `out_keys`, replace those keys."
    check: |
      >>> leaf_names(ProbabilisticTensorDictModule(["loc", "scale"], "action", distribution_class=D.Normal, return_log_prob=True, log_prob_key="score")(td))
      ['action', 'loc', 'scale', 'score']
      >>> ProbabilisticTensorDictModule("param", "action", return_log_prob=True, log_prob_keys=["score"]).out_keys
      ['action', 'score']
      >>> result = heads(return_log_prob=True, log_prob_keys=["a", "b"])(head_params())
      >>> leaf_names(result), result["b"].exp()
      (['a', 'b', 'hand.grip', 'move'], tensor([0.7500, 0.7500]))
  aggregating:
    text: While aggregating, the key is `"sample_log_prob"` or `log_prob_key`. A composite stores the sum there, beside its parts.
    check: |
      >>> with set_composite_lp_aggregate(True):
      ...     single = gaussian(return_log_prob=True)(td)
      ...     several = heads(return_log_prob=True, log_prob_key="total")(head_params())
      >>> leaf_names(single), leaf_names(several), several["total"]
      (['action', 'loc', 'sample_log_prob', 'scale'], ['hand.grip', 'hand.grip_log_prob', 'move', 'move_log_prob', 'total'], tensor([-3.0445, -3.0445]))
  joint-draw:
    text: To draw and score, the module prefers the class's `rsample_and_log_prob` if `has_rsample` is true, and `sample_and_log_prob` if not.
    check: |
      >>> class Joint(Labelled):
      ...     rsample_and_log_prob = lambda self, shape: (tensor(60.0), tensor(0.5))
      >>> dist, options = Joint(), dict(default_interaction_type="random", return_log_prob=True)
      >>> taken(dist, **options)
      {'value': 5.0, 'value_log_prob': -5.0}
      >>> Joint.sample_and_log_prob = lambda self, shape: (tensor(50.0), tensor(0.25))
      >>> taken(dist, **options)
      {'value': 50.0, 'value_log_prob': 0.25}
      >>> dist.has_rsample = True
      >>> taken(dist, **options)
      {'value': 60.0, 'value_log_prob': 0.5}
  num-samples:
    text: "`num_samples` puts dimensions before the batch size. Random values are separate draws, and any other value is repeated."
    check: |
      >>> result = gaussian(num_samples=(4, 3), default_interaction_type="random", return_log_prob=True)(td)
      >>> batch(result), result["action"].unique().numel(), result["action_log_prob"].shape
      ([4, 3, 2], 24, torch.Size([4, 3, 2]))
      >>> ProbabilisticTensorDictModule(["loc", "scale"], "action", distribution_class=D.Normal, num_samples=2)(td)["action"].tolist()
      [[1.0, 2.0], [1.0, 2.0]]
  generator:
    text: With a generator the draws depend on its state alone. It advances, and the global generator does not.
    needs: [cpu]
    check: |
      >>> source, before = torch.Generator().manual_seed(7), torch.get_rng_state()
      >>> first, second = draw(td, generator=source), draw(td, generator=source)
      >>> torch.equal(first, second), torch.equal(first, draw(td, generator=source.manual_seed(7))), torch.equal(before, torch.get_rng_state())
      (False, True, True)
  seed:
    text: An integer seeds a generator once, when the module is built.
    needs: [cpu]
    check: |
      >>> module = ProbabilisticTensorDictModule(["loc", "scale"], "action", distribution_class=D.Normal, default_interaction_type="random", generator=7)
      >>> source = torch.Generator().manual_seed(7)
      >>> [torch.equal(module(td)["action"], draw(td, generator=source)) for _ in range(2)]
      [True, True]
  generator-entry:
    text: A key names an entry that holds a generator. If the entry is absent, the global generator is used.
    needs: [cpu]
    check: |
      >>> held = td.copy().set_non_tensor("rng", torch.Generator().manual_seed(7))
      >>> torch.equal(draw(held, generator="rng"), draw(td, generator=7))
      True
      >>> before = torch.get_rng_state()
      >>> draw(td, generator="rng").shape, torch.equal(before, torch.get_rng_state())
      (torch.Size([2]), False)
  seed-entry:
    text: The entry may hold a seed, as a tensor or an integer. Each call replaces it with a next seed that the old one determines.
    needs: [cpu]
    check: |
      >>> one, two = TensorDict(loc=0.0, scale=1.0, rng=7), TensorDict(loc=0.0, scale=1.0).set_non_tensor("rng", 7)
      >>> [torch.equal(draw(one, generator="rng"), draw(two, generator="rng")) for _ in range(2)]
      [True, True]
      >>> one["rng"].item() == two["rng"] != 7
      True
  generator-estimate:
    text: The generator also serves an estimated mean.
    needs: [cpu]
    check: |
      >>> dist = D.TransformedDistribution(D.Normal(0.0, 1.0), [])
      >>> means = [taken(dist, default_interaction_type="mean", generator=seed) for seed in (7, 7, 8)]
      >>> means[0] == means[1] != means[2]
      True
  component-left-out:
    text: Without `out_keys`, a component that `name_map` leaves out is an out key under its own name.
    profile: hardened
    check: |
      >>> heads(name_map={"move": "step"}).out_keys
      ['step', ('hand', 'grip')]
  generator-compiled:
    text: Under `torch.compile` the generator gives the same draws. They are made outside the graph, so `fullgraph=True` cannot be used.
    profile: hardened
    needs: [cpu]
    timeout: 120
    check: |
      >>> seeded = lambda: gaussian(default_interaction_type="random", generator=torch.Generator().manual_seed(7))
      >>> torch.compile(seeded(), backend="eager")(td.clone())["action"].equal(seeded()(td.clone())["action"])
      True
raises:
  keys-while-aggregating:
    type: RuntimeError
    when: "`log_prob_keys` is given while aggregating."
    call: 'with set_composite_lp_aggregate(True): gaussian(log_prob_keys=["score"])'
    control: 'with set_composite_lp_aggregate(True): gaussian(log_prob_key="score")'
  one-key-for-several:
    type: RuntimeError
    when: "`log_prob_key` is given for several samples, while not aggregating."
    call: heads(log_prob_key="score")
    control: gaussian(log_prob_key="score")
  overwrites-sample:
    type: ValueError
    when: With `return_log_prob`, a chosen key is that of a sample.
    call: gaussian(return_log_prob=True, log_prob_key="action")
    control: gaussian(return_log_prob=False, log_prob_key="action")
  inside-sample:
    type: ValueError
    when: With `return_log_prob`, a chosen key lies inside a sample.
    call: gaussian(return_log_prob=True, log_prob_key=("action", "score"))
    control: gaussian(return_log_prob=True, log_prob_key=("stats", "score"))
  holds-sample:
    type: ValueError
    when: With `return_log_prob`, a chosen key holds a sample.
    call: heads(return_log_prob=True, log_prob_keys=["score", "hand"])
    control: heads(return_log_prob=True, log_prob_keys=["score", ("hand", "score")])
  key-count:
    type: ValueError
    when: With `return_log_prob`, `log_prob_keys` does not have one key for each sample.
    profile: hardened
    call: heads(return_log_prob=True, log_prob_keys=["a"])
    control: heads(return_log_prob=True, log_prob_keys=["a", "b"])
  generator-type:
    type: TypeError
    when: "`generator` is of another type."
    call: gaussian(generator=0.5)
    control: gaussian(generator=5)
  several-seeds:
    type: ValueError
    when: The entry that `generator` names is a tensor of several elements.
    call: draw(TensorDict(loc=0.0, scale=1.0, rng=[7, 8]), generator="rng")
    control: draw(TensorDict(loc=0.0, scale=1.0, rng=7), generator="rng")
    mentions: [rng]
warns:
  cache-dist:
    type: DeprecationWarning
    when: "`cache_dist` is True."
    call: ProbabilisticTensorDictModule("param", "action", cache_dist=True)
    control: ProbabilisticTensorDictModule("param", "action", cache_dist=False)
  default-key-written:
    type: FutureWarning
    when: A module without `out_keys` writes to `"_"` for the first time. From 0.17 on that value is dropped.
    given: |
      used = gaussian(None)
      used(normal_params())
    call: gaussian(None)(normal_params())
    control: used(normal_params())
examples:
  greedy:
    text: Choose an action, and keep its probability for a later update.
    draw: {flow: choose}
    code: |
      >>> from torch.distributions import Categorical
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> choose = ProbabilisticTensorDictModule("probs", "action", distribution_class=Categorical, return_log_prob=True)
      >>> step = choose(TensorDict(probs=[[0.2, 0.8], [0.6, 0.4]], batch_size=[2]))
      >>> step["action"], step["action_log_prob"].exp()
      (tensor([1, 0]), tensor([0.8000, 0.6000]))
  other-key-names:
    text: A dict maps the distribution's arguments to your keys.
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> from torch.distributions import Normal
      >>> act = ProbabilisticTensorDictModule({"loc": "mu", "scale": "sigma"}, "action", distribution_class=Normal)
      >>> act(TensorDict(mu=2.0, sigma=0.5))["action"]
      tensor(2.)
  draw-samples:
    text: "`default_interaction_type=\"random\"` samples, and `num_samples` adds a dimension of draws."
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> from torch.distributions import Normal
      >>> act = ProbabilisticTensorDictModule(
      ...     ["loc", "scale"], "action", distribution_class=Normal, default_interaction_type="random", num_samples=100
      ... )
      >>> draws = act(TensorDict(loc=torch.zeros(4), scale=torch.ones(4), batch_size=[4]))
      >>> draws.batch_size, bool(draws["action"].std() > 0.5)
      (torch.Size([100, 4]), True)
