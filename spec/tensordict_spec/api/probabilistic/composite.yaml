fixture: composite
text: |
  `dist` has a normal component of three elements and a categorical one, for a batch of two. `pair`
  has two normal components. `value` is a sample of `dist`.
code: |
  params = head_params()["params"]
  dist = CompositeDistribution(params, HEADS)
  value = TensorDict({"move": ones(2, 3), ("hand", "grip"): tensor([0, 1])}, [2])
  pair = CompositeDistribution.from_distributions(params, {"x": D.Normal(zeros(2), 1.0), ("arm", "y"): D.Normal(ones(2), 2.0)})
---
name: nn.CompositeDistribution
type: class
summary: Independent distributions that sample into one tensordict, each under its own key.
usage: >-
  Use it when an action has several parts with distributions of their own, such as a discrete gear and a
  continuous steering angle. Its parameters and its samples are tensordicts, with a branch or an entry for each
  part. The parts are independent. If one depends on another's sample, chain two modules in a
  [[nn.ProbabilisticTensorDictSequential]].
imports: [tensordict.nn.distributions.CompositeDistribution, tensordict.nn.distributions.composite.CompositeDistribution]
bases: [torch.distributions.Distribution]
signature: (params, distribution_map, *, name_map=None, extra_kwargs=None, log_prob_key=None, entropy_key=None)
params:
  params: {type: TensorDictBase, text: "For each name, a nested tensordict of keyword arguments."}
  distribution_map: {type: "dict[NestedKey, Callable]", text: "For each name, a class or function that builds the component."}
  name_map: {type: "dict[NestedKey, NestedKey] | None", text: "For some names, another key for the sample."}
  extra_kwargs: {type: "dict[NestedKey, dict] | None", text: "For some names, further keyword arguments."}
  log_prob_key: {type: NestedKey | None, text: The key of the summed log-probability.}
  entropy_key: {type: NestedKey | None, text: The key of the summed entropy.}
see: [nn.set_composite_lp_aggregate, nn.ProbabilisticTensorDictModule]
uses: [probabilistic, composite]
clauses:
  builds:
    text: Each component is built from the entries under its name. Other entries of `params` are ignored.
    check: |
      >>> source = make({"arm": {"loc": count(2), "scale": full([2], 3.0)}, "obs": zeros(2)}, [2])
      >>> arm = CompositeDistribution(source, {"arm": lambda loc, scale: D.Laplace(loc, scale)})["arm"]
      >>> type(arm) is D.Laplace, arm.loc, arm.scale
      (True, tensor([0., 1.]), tensor([3., 3.]))
  shapes:
    text: The batch shape is the batch size of `params`, and the event shape is empty.
    check: |
      >>> dist.batch_shape, dist.event_shape
      (torch.Size([2]), torch.Size([]))
  mapping:
    text: It is a read-only mapping from the keys of the samples to the components.
    check: |
      >>> list(dist), len(dist), type(dist["hand", "grip"]) is D.Categorical, hasattr(dist, "__setitem__")
      (['move', ('hand', 'grip')], 2, True, False)
  name-map:
    text: "`name_map` moves the samples of the names that it holds. Its keys may be nested in any way."
    check: |
      >>> moved = CompositeDistribution(params, HEADS, name_map={("move",): ("action", "move")})
      >>> leaf_names(moved.sample()), leaf_names(moved.log_prob(moved.sample()))
      (['action.move', 'hand.grip'], ['action.move_log_prob', 'hand.grip_log_prob'])
  extra-kwargs:
    text: "`extra_kwargs` adds arguments to the components that it names."
    check: |
      >>> CompositeDistribution(params.exclude(("move", "scale")), HEADS, extra_kwargs={"move": {"scale": 4.0}})["move"].scale[0]
      tensor([4., 4., 4.])
  sum-keys:
    text: "`log_prob_key` and `entropy_key` name the sums, and not the entries of the components."
    check: |
      >>> named = CompositeDistribution(params, HEADS, log_prob_key="score", entropy_key="bonus")
      >>> leaf_names(named.log_prob_composite(value, include_sum=True)), leaf_names(named.entropy(include_sum=True))
      (['hand.grip_log_prob', 'move_log_prob', 'score'], ['bonus', 'hand.grip_entropy', 'move_entropy'])
raises:
  no-params:
    type: KeyError
    when: "`params` has no entry for a name."
    call: 'CompositeDistribution(params, {"turn": D.Normal})'
    control: 'CompositeDistribution(params, {"move": D.Normal})'
  shared-key:
    type: ValueError
    when: Two components would sample into one key.
    profile: hardened
    call: 'CompositeDistribution(params, HEADS, name_map={("hand", "grip"): "move"})'
    control: 'CompositeDistribution(params, HEADS, name_map={("hand", "grip"): "grip"})'
    mentions: [move]
examples:
  drive:
    text: An action with a continuous part and a discrete part.
    code: |
      >>> from torch.distributions import Categorical, Normal
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> params = TensorDict(steer={"loc": 0.25, "scale": 0.1}, gear={"probs": [0.1, 0.2, 0.7]})
      >>> action = CompositeDistribution(params, {"steer": Normal, "gear": Categorical})
      >>> action.mode.to_dict()
      {'steer': tensor(0.2500), 'gear': tensor(2)}
  score-each-part:
    text: "`name_map` says where the samples go, and `log_prob` scores each part."
    code: |
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> from torch.distributions import Categorical
      >>> params = TensorDict(gear={"probs": [0.25, 0.75]}, horn={"probs": [0.5, 0.5]})
      >>> names = {"gear": ("action", "gear"), "horn": ("action", "horn")}
      >>> dist = CompositeDistribution(params, {"gear": Categorical, "horn": Categorical}, name_map=names)
      >>> dist.log_prob(TensorDict(action={"gear": 1, "horn": 0})).exp()["action"].to_dict()
      {'gear_log_prob': tensor(0.7500), 'horn_log_prob': tensor(0.5000)}
---
name: nn.CompositeDistribution.from_distributions
summary: Build a composite from distributions that already exist.
signature: (params, distributions, *, name_map=None, log_prob_key=None, entropy_key=None)
params:
  params: {type: TensorDictBase, text: Gives the batch shape. Its entries are not read.}
  distributions: {type: "dict[NestedKey, Distribution]", text: "The components, whose batch shapes start with that one."}
  name_map: {type: "dict[NestedKey, NestedKey] | None", text: "For some names, another key for the sample."}
  log_prob_key: {type: NestedKey | None, text: The key of the summed log-probability.}
  entropy_key: {type: NestedKey | None, text: The key of the summed entropy.}
returns: {type: CompositeDistribution, text: The composite.}
uses: [probabilistic]
given: |
  coin, shape = D.Bernoulli(full([2, 3], 0.5)), TensorDict(batch_size=[2])
clauses:
  as-given:
    text: The components are the given objects, and the batch shape is the batch size of `params`.
    check: |
      >>> dist = CompositeDistribution.from_distributions(shape, {"coin": coin})
      >>> dist["coin"] is coin, dist.batch_shape
      (True, torch.Size([2]))
  name-map:
    text: "`name_map` moves the samples of the names that it holds. Names that no component has are ignored."
    check: |
      >>> leaf_names(CompositeDistribution.from_distributions(shape, {"a": coin, "b": coin}, name_map={("a",): "first", "z": "last"}).sample())
      ['b', 'first']
  sum-keys:
    text: The keys of the two sums are as given.
    check: |
      >>> dist = CompositeDistribution.from_distributions(shape, {"coin": coin}, log_prob_key="score", entropy_key="bonus")
      >>> dist.log_prob_key, dist.entropy_key
      ('score', 'bonus')
samples:
  mean:
    call: 'nn.CompositeDistribution.from_distributions(td, {"move": torch.distributions.Normal(td.get("obs"), 1.0)}).mean'
    effect: reads
    values: computed
    light: yes
examples:
  priors:
    text: Group the priors of a model.
    code: |
      >>> from torch.distributions import Exponential, Uniform
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> prior = CompositeDistribution.from_distributions(TensorDict(), {"mass": Uniform(1.0, 3.0), "drag": Exponential(4.0)})
      >>> prior.mean.to_dict()
      {'mass': tensor(2.), 'drag': tensor(0.2500)}
---
family: composite-sum-keys
members:
  - {attribute: log_prob_key, what: log-probability, default: sample_log_prob, call: "log_prob_composite(value, include_sum=True)"}
  - {attribute: entropy_key, what: entropy, default: entropy, call: entropy_composite(include_sum=True)}
entries:
  - name: nn.CompositeDistribution.$attribute
    type: property
    summary: The key of the summed $what.
    returns: {type: NestedKey, text: The key.}
    uses: [probabilistic, composite]
    clauses:
      assign:
        text: It starts as `"$default"`. Assigning a key moves the sum there, and None brings the default back.
        check: |
          >>> dist.$attribute
          '$default'
          >>> dist.$attribute = ("stats", "total")
          >>> "stats.total" in leaf_names(dist.$call)
          True
          >>> dist.$attribute = None
          >>> dist.$attribute
          '$default'
---
family: composite-statistics
members:
  - {attribute: mode, summary: The mode of each component., coin: "1.0", calls: "2.0", rule: Each entry is the `mode` of its component., own: "no"}
  - {attribute: mean, summary: The mean of each component., coin: "0.75", calls: "2.5", rule: Each entry is the `mean` of its component., own: "no"}
  - attribute: deterministic_sample
    summary: A value of each component that involves no randomness.
    coin: "1.0"
    calls: "2.5"
    rule: Each entry is what [[nn.InteractionType.DETERMINISTIC]] takes from its component.
    own: "yes"
entries:
  - name: nn.CompositeDistribution.$attribute
    type: property
    summary: $summary
    returns: {type: TensorDict, text: Its batch size is the batch shape.}
    uses: [probabilistic]
    given: |
      def value_of(component):
          return CompositeDistribution.from_distributions(TensorDict(), {"x": component}).$attribute["x"]

      class OwnPoisson(D.Poisson):
          pass
    clauses:
      components:
        text: $rule
        check: |
          >>> parts = {"coin": D.Bernoulli(tensor([0.75])), ("desk", "calls"): D.Poisson(tensor([2.5]))}
          >>> result = CompositeDistribution.from_distributions(TensorDict(batch_size=[1]), parts).$attribute
          >>> batch(result), plain(result)
          ([1], {'coin': [$coin], 'desk': {'calls': [$calls]}})
      own:
        if: $own
        text: A component's own `deterministic_sample` comes first.
        check: |
          >>> value_of(Labelled())
          tensor(4.)
      key-order:
        text: The keys come in the order of the components.
        profile: hardened
        given: |
          unit = {"loc": zeros(2), "scale": ones(2)}
          trio = CompositeDistribution(TensorDict(z=unit, a=unit, m=unit, batch_size=[2]), dict.fromkeys("zam", D.Normal))
        check: |
          >>> list(trio.$attribute.keys())
          ['z', 'a', 'm']
    raises:
      absent:
        type: NotImplementedError
        when: A component does not have that value.
        call: value_of(D.TransformedDistribution(D.Normal(0.0, 1.0), []))
        control: value_of(D.Normal(0.0, 1.0))
    warns:
      guess:
        if: $own
        type: UserWarning
        when: A component's class is unknown, and has no `deterministic_sample`.
        call: value_of(OwnPoisson(2.5))
        control: value_of(D.Poisson(2.5))
---
family: composite-samples
members:
  - {method: sample, gradient: "False", how: "", label: "5.", reparameterized: "no", carry: carry no, sample_call: "torch.manual_seed(0)\nhanded(composite(td)).sample()", sample_call2: "torch.manual_seed(0)\nhanded(composite(td)).sample_and_log_prob()"}
  - {method: rsample, gradient: "True", how: " with gradients", label: "6.", reparameterized: "yes", carry: carry, sample_call: "torch.manual_seed(0)\nhanded(composite(td, \"move\")).rsample()", sample_call2: "torch.manual_seed(0)\nhanded(composite(td, \"move\")).rsample_and_log_prob()"}
entries:
  - name: nn.CompositeDistribution.$method
    summary: Draw from each component$how.
    signature: (shape=None)
    params:
      shape: {type: "Sequence[int] | None", text: The dimensions to put first.}
    returns: {type: TensorDict, text: One entry for each component.}
    uses: [probabilistic, composite]
    clauses:
      layout:
        text: The batch size is `shape + batch_shape`.
        check: |
          >>> batch(pair.$method()), batch(pair.$method([4])), shapes(pair.$method([4]))
          ([2], [4, 2], {'arm': {'y': [4, 2]}, 'x': [4, 2]})
      method:
        text: Each entry comes from its component's `$method`, so the values of a normal one $carry gradients.
        check: |
          >>> parts = {"label": Labelled(), "x": D.Normal(zeros(3, requires_grad=True), 1.0)}
          >>> drawn = CompositeDistribution.from_distributions(TensorDict(), parts).$method()
          >>> drawn["label"], drawn["x"].requires_grad
          (tensor($label), $gradient)
      key-order:
        text: The keys come in the order of the components.
        profile: hardened
        given: |
          unit = {"loc": zeros(2), "scale": ones(2)}
          trio = CompositeDistribution(TensorDict(z=unit, a=unit, m=unit, batch_size=[2]), dict.fromkeys("zam", D.Normal))
        check: |
          >>> list(trio.$method().keys())
          ['z', 'a', 'm']
    raises:
      discrete:
        if: $reparameterized
        type: NotImplementedError
        when: A component has no `rsample`.
        call: dist.rsample()
        control: pair.rsample()
    samples:
      seeded: {call: $sample_call, effect: reads, values: computed, light: yes}
    examples:
      population:
        text: Draw the settings of a hundred simulations.
        code: |
          >>> from torch.distributions import Normal, Uniform
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import CompositeDistribution
          >>> prior = CompositeDistribution.from_distributions(TensorDict(), {"mass": Uniform(1.0, 3.0), "wind": Normal(0.0, 1.0)})
          >>> prior.$method([100])["mass"].shape
          torch.Size([100])
  - name: nn.CompositeDistribution.${method}_and_log_prob
    summary: Draw from each component$how, and score that draw.
    signature: (shape=None)
    params:
      shape: {type: "Sequence[int] | None", text: The dimensions to put first.}
    returns: {type: "tuple[TensorDict, TensorDict | Tensor]", text: The sample and its log-probability.}
    see: [nn.CompositeDistribution.$method, nn.CompositeDistribution.log_prob]
    uses: [probabilistic, composite]
    clauses:
      consistent:
        text: The two results are laid out as `$method` and `log_prob` would give them, in either aggregation mode.
        check: |
          >>> drawn, scores = pair.${method}_and_log_prob([4])
          >>> assert_same(scores, pair.log_prob(drawn))
          >>> with set_composite_lp_aggregate(True):
          ...     drawn, total = pair.${method}_and_log_prob([4])
          ...     batch(drawn), total.shape, torch.allclose(total, pair.log_prob(drawn))
          ([4, 2], torch.Size([4, 2]), True)
      own-method:
        text: A component whose class has `${method}_and_log_prob` is asked for both at once. Any other is asked for `$method`, then `log_prob`.
        check: |
          >>> class Joint(Labelled):
          ...     ${method}_and_log_prob = lambda self, shape: (tensor(8.0), tensor(9.0))
          >>> both = CompositeDistribution.from_distributions(TensorDict(), {"a": Joint(), "b": Labelled()})
          >>> [plain(part) for part in both.${method}_and_log_prob()]
          [{'a': 8.0, 'b': ${label}0}, {'a_log_prob': 9.0, 'b_log_prob': -${label}0}]
    samples:
      seeded: {call: $sample_call2, effect: reads, values: computed, light: yes}
    examples:
      density:
        text: Every point of this interval has the density 0.25.
        code: |
          >>> from torch.distributions import Uniform
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import CompositeDistribution
          >>> prior = CompositeDistribution.from_distributions(TensorDict(), {"mass": Uniform(1.0, 5.0)})
          >>> drawn, scores = prior.${method}_and_log_prob([2])
          >>> scores["mass_log_prob"].exp()
          tensor([0.2500, 0.2500])
