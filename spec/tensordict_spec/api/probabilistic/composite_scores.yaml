name: nn.CompositeDistribution.log_prob
summary: Score a sample, by component or as one sum.
signature: (sample)
params:
  sample: {type: TensorDictBase, text: A value for each component.}
returns: {type: TensorDict | Tensor, text: "Which one depends on [[nn.composite_lp_aggregate]]."}
see: [nn.CompositeDistribution.log_prob_composite]
uses: [probabilistic, composite]
clauses:
  by-component:
    text: By default the result is a new tensordict, with each component's `log_prob` at `<key>_log_prob`. The sample is not changed.
    needs: [free-keys]
    check: |
      >>> sample = make({"move": ones(2, 3), "hand": {"grip": tensor([0, 1])}}, [2])
      >>> scores = dist.log_prob(sample)
      >>> scores.get("move_log_prob")[0], scores.get(("hand", "grip_log_prob")).exp()
      (tensor([-0.9189, -0.9189, -0.9189]), tensor([0.2500, 0.7500]))
      >>> leaf_names(scores), leaf_names(sample)
      (['hand.grip_log_prob', 'move_log_prob'], ['hand.grip', 'move'])
  summed:
    text: While aggregating, the result is the sum over the components and over all dimensions after the sample's batch size.
    check: |
      >>> with set_composite_lp_aggregate(True):
      ...     dist.log_prob(value), dist.log_prob(value.expand(4, 2)).shape
      (tensor([-4.1431, -3.0445]), torch.Size([4, 2]))
      >>> leaf_names(value)
      ['hand.grip', 'move']
  metadata:
    text: The result has the batch size and names of the sample, and its nested tensordicts have the batch sizes of the sample's.
    check: |
      >>> team = CompositeDistribution.from_distributions(params, {("agents", "move"): D.Normal(zeros(2, 3), 1.0)})
      >>> sample = TensorDict(agents=TensorDict(move=zeros(4, 2, 3), batch_size=[4, 2, 3]), batch_size=[4, 2], names=["draw", "env"])
      >>> scores = team.log_prob(sample)
      >>> batch(scores), scores.names, batch(scores["agents"])
      ([4, 2], ['draw', 'env'], [4, 2, 3])
raises:
  missing:
    type: KeyError
    when: The sample has no value for a component.
    profile: hardened
    call: dist.log_prob(value.exclude("move"))
    control: dist.log_prob(value)
    mentions: [move]
samples:
  of-mode: {call: "(joint := handed(composite(td))).log_prob(joint.mode)", effect: reads, values: computed, light: yes}
examples:
  blame:
    text: See which part of an action was unlikely.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> buttons = CompositeDistribution.from_distributions(TensorDict(), {"run": Bernoulli(0.9), "jump": Bernoulli(0.1)})
      >>> buttons.log_prob(TensorDict(run=1.0, jump=1.0)).exp().to_dict()
      {'run_log_prob': tensor(0.9000), 'jump_log_prob': tensor(0.1000)}
---
name: nn.CompositeDistribution.log_prob_composite
summary: Return a tensordict with the log-probability of each component.
signature: (sample, *, include_sum=None)
params:
  sample: {type: TensorDictBase, text: A value for each component.}
  include_sum: {type: bool | None, text: "Whether to add the sum. By default [[nn.composite_lp_aggregate]] decides."}
returns: {type: TensorDictBase, text: "A new tensordict or, while aggregating, `sample`."}
see: [nn.CompositeDistribution.log_prob]
uses: [probabilistic, composite]
clauses:
  new:
    text: By default the result is new, and holds only the `<key>_log_prob` entries.
    check: |
      >>> leaf_names(dist.log_prob_composite(value)), leaf_names(value)
      (['hand.grip_log_prob', 'move_log_prob'], ['hand.grip', 'move'])
  include-sum:
    text: "`include_sum` adds, at `log_prob_key`, the sum over the components and their event dimensions."
    check: |
      >>> dist.log_prob_composite(value, include_sum=True)["sample_log_prob"]
      tensor([-4.1431, -3.0445])
  aggregating:
    text: While aggregating, the entries are written into `sample`. The sum is among them unless `include_sum` is False.
    check: |
      >>> with set_composite_lp_aggregate(True):
      ...     print(dist.log_prob_composite(value, include_sum=False) is value, leaf_names(value))
      ...     print(dist.log_prob_composite(value)["sample_log_prob"])
      True ['hand.grip', 'hand.grip_log_prob', 'move', 'move_log_prob']
      tensor([-4.1431, -3.0445])
  aftermath:
    text: The sample keeps its names and device.
    kinds: [dense]
    uses: [aftermath]
    given: |
      pair = CompositeDistribution(TensorDict(step={"loc": zeros(2, 3), "scale": ones(2, 3)}, batch_size=[2, 3]), {"step": D.Normal})
    check: |
      >>> aftermath(lambda td: pair.log_prob_composite(td), "names", "device", locked=False)
      {'names': ['env', 'time'], 'device': 'cpu'}
samples:
  of-mode:
    call: "(joint := handed(composite(td))).log_prob_composite(joint.mode)"
    effect: reads
    values: computed
    light: yes
examples:
  parts-and-total:
    text: The parts and their product in one call.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> buttons = CompositeDistribution.from_distributions(TensorDict(), {"run": Bernoulli(0.9), "jump": Bernoulli(0.1)})
      >>> buttons.log_prob_composite(TensorDict(run=1.0, jump=0.0), include_sum=True).exp().to_dict()
      {'run_log_prob': tensor(0.9000), 'jump_log_prob': tensor(0.9000), 'sample_log_prob': tensor(0.8100)}
---
family: composite-entropies
members:
  - method: entropy
    sample_call: "handed(composite(td)).entropy()"
    summary: Return the entropy, by component or as one sum.
    signature: (samples_mc=1, *, aggregate_probabilities=None, include_sum=None)
    returns: TensorDict | Tensor
    sums: "yes"
    keeps: "no"
  - method: entropy_composite
    sample_call: "handed(composite(td)).entropy_composite()"
    summary: Return a tensordict with the entropy of each component.
    signature: (samples_mc=1, *, include_sum=None)
    returns: TensorDict
    sums: "no"
    keeps: "yes"
entries:
  - name: nn.CompositeDistribution.$method
    summary: $summary
    signature: $signature
    params:
      samples_mc: {type: int, text: How many samples estimate an entropy that has no closed form.}
      aggregate_probabilities:
        if: $sums
        type: bool | None
        text: "Whether to return the sum alone. By default [[nn.composite_lp_aggregate]] decides."
        deprecated: {version: 0.15.0, text: "Use [[nn.set_composite_lp_aggregate]]."}
      include_sum: {type: bool | None, text: "Whether a tensordict also holds the sum. By default [[nn.composite_lp_aggregate]] decides."}
    returns: {type: $returns, text: Its shape is the batch shape.}
    uses: [probabilistic, composite]
    clauses:
      by-component:
        text: By default the result is a tensordict, with each component's entropy at `<key>_entropy`.
        check: |
          >>> result = dist.$method()
          >>> batch(result), leaf_names(result), result["move_entropy"][0], result["hand", "grip_entropy"]
          ([2], ['hand.grip_entropy', 'move_entropy'], tensor([1.4189, 1.4189, 1.4189]), tensor([0.5623, 0.5623]))
      include-sum:
        text: "`include_sum` adds, at `entropy_key`, the sum over the components and their event dimensions."
        check: |
          >>> dist.$method(include_sum=True)["entropy"]
          tensor([4.8192, 4.8192])
      summed:
        if: $sums
        text: While aggregating, the result is that sum alone, as a tensor.
        check: |
          >>> with set_composite_lp_aggregate(True):
          ...     dist.entropy()
          tensor([4.8192, 4.8192])
      aggregating:
        if: $keeps
        text: While aggregating, the result is still a tensordict. It holds the sum unless `include_sum` is False.
        check: |
          >>> with set_composite_lp_aggregate(True):
          ...     ["entropy" in leaf_names(dist.entropy_composite(include_sum=flag)) for flag in (None, False)]
          [True, False]
      estimate:
        text: A component without an entropy gives the mean of `-log_prob` over `samples_mc` draws of `rsample`.
        check: |
          >>> counting = Labelled()
          >>> counting.rsample = lambda shape: count(*shape) + 1
          >>> one = CompositeDistribution.from_distributions(TensorDict(), {"x": counting})
          >>> one.$method()["x_entropy"], one.$method(samples_mc=4)["x_entropy"]
          (tensor(1.), tensor(2.5000))
      aggregate-argument:
        if: $sums
        text: "`aggregate_probabilities` decides in place of the mode."
        profile: hardened
        check: |
          >>> dist.entropy(aggregate_probabilities=True)
          tensor([4.8192, 4.8192])
    warns:
      aggregate-probabilities:
        if: $sums
        type: DeprecationWarning
        when: "`aggregate_probabilities` is not None."
        call: dist.entropy(aggregate_probabilities=False)
        control: dist.entropy()
    samples:
      plain: {call: $sample_call, effect: reads, values: computed, light: yes}
    examples:
      bits:
        text: The uncertainty of each head, in bits.
        code: |
          >>> import math, torch
          >>> from torch.distributions import Bernoulli, Categorical
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import CompositeDistribution
          >>> action = CompositeDistribution.from_distributions(TensorDict(), {"fire": Bernoulli(0.5), "aim": Categorical(torch.ones(8))})
          >>> (action.$method() / math.log(2)).to_dict()
          {'fire_entropy': tensor(1.), 'aim_entropy': tensor(3.)}
---
name: nn.CompositeDistribution.cdf
summary: Store in a sample the cumulative probability of each of its values.
signature: (sample)
params:
  sample: {type: TensorDictBase, text: A value for each component.}
returns: {type: TensorDictBase, text: "`sample`."}
see: [nn.CompositeDistribution.icdf]
uses: [probabilistic, composite]
needs: [free-keys]
given: |
  sample = make({"x": tensor([0.0, 1.0]), "arm": {"y": tensor([1.0, -1.0])}}, [2])
clauses:
  writes:
    text: Each component's `cdf` of its value is written at `<key>_cdf`.
    check: |
      >>> pair.cdf(sample) is sample, plain(sample)
      (True, {'arm': {'y': [1.0, -1.0], 'y_cdf': [0.5, 0.1587]}, 'x': [0.0, 1.0], 'x_cdf': [0.5, 0.8413]})
  aftermath:
    text: The sample keeps its names and device.
    kinds: [dense]
    uses: [aftermath]
    given: |
      pair = CompositeDistribution(TensorDict(step={"loc": zeros(2, 3), "scale": ones(2, 3)}, batch_size=[2, 3]), {"step": D.Normal})
    check: |
      >>> aftermath(lambda td: pair.cdf(td), "names", "device", locked=False)
      {'names': ['env', 'time'], 'device': 'cpu'}
raises:
  missing:
    type: KeyError
    when: The sample has no value for a component. Nothing is written.
    profile: hardened
    call: pair.cdf(sample.del_(("arm", "y")))
    control: pair.cdf(sample)
    after: |
      >>> sample.get("x_cdf") is None
      True
samples:
  of-mode: {call: '(joint := handed(composite(td, "move"))).cdf(joint.mode)', effect: reads, values: computed, light: yes}
examples:
  percentile:
    text: Where a measurement lies in its range.
    code: |
      >>> from torch.distributions import Uniform
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> prior = CompositeDistribution.from_distributions(TensorDict(), {"mass": Uniform(1.0, 5.0)})
      >>> prior.cdf(TensorDict(mass=4.0))["mass_cdf"]
      tensor(0.7500)
---
name: nn.CompositeDistribution.icdf
summary: Store in a sample the quantile for each of its cumulative probabilities.
signature: (sample)
params:
  sample: {type: TensorDictBase, text: "For each component, a probability at `<key>_cdf` or a value at its key."}
returns: {type: TensorDictBase, text: "`sample`."}
see: [nn.CompositeDistribution.cdf]
uses: [probabilistic, composite]
needs: [free-keys]
given: |
  sample = make({"x": ones(2), "x_cdf": tensor([0.5, 0.975]), "arm": {"y": tensor([2.0, 0.0])}}, [2])
clauses:
  writes:
    text: Each component's `icdf` of the entry `<key>_cdf` is written at `<key>_icdf`.
    check: |
      >>> pair.icdf(sample) is sample, sample.get("x_icdf")
      (True, tensor([0.0000, 1.9600]))
  from-value:
    text: Without that entry the probability is computed from the value, so the quantile is the value again.
    check: |
      >>> torch.allclose(pair.icdf(sample).get(("arm", "y_icdf")), tensor([2.0, 0.0]), atol=1e-5)
      True
  aftermath:
    text: The sample keeps its names and device.
    kinds: [dense]
    uses: [aftermath]
    given: |
      pair = CompositeDistribution(TensorDict(step={"loc": zeros(2, 3), "scale": ones(2, 3)}, batch_size=[2, 3]), {"step": D.Normal})
    check: |
      >>> aftermath(lambda td: pair.icdf(td), "names", "device", locked=False)
      {'names': ['env', 'time'], 'device': 'cpu'}
raises:
  missing:
    type: KeyError
    when: A component has neither entry.
    call: pair.icdf(sample.del_("x").del_("x_cdf"))
    control: pair.icdf(sample.del_("x"))
samples:
  of-cdf:
    call: '(joint := handed(composite(td, "move"))).icdf(joint.cdf(joint.mode))'
    effect: reads
    values: computed
    light: yes
examples:
  design:
    text: Turn a point of the unit cube into settings.
    code: |
      >>> from torch.distributions import Uniform
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CompositeDistribution
      >>> prior = CompositeDistribution.from_distributions(TensorDict(), {"mass": Uniform(1.0, 5.0)})
      >>> prior.icdf(TensorDict(mass_cdf=0.25))["mass_icdf"]
      tensor(2.)
