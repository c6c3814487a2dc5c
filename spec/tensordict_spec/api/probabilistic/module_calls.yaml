name: nn.ProbabilisticTensorDictModule.forward
summary: Store a value of the distribution and, if asked, its log-probability.
signature: (tensordict=None, tensordict_out=None, _requires_sample=True)
params:
  tensordict: {type: TensorDictBase, text: Holds the parameters.}
  tensordict_out: {type: TensorDictBase | None, text: "Where to write, if not in the input."}
  _requires_sample: {type: bool, text: "Whether to take a value, or to keep the one in the input."}
returns: {type: TensorDictBase, text: The tensordict that holds the outputs.}
uses: [probabilistic]
given: |
  td = normal_params()
clauses:
  in-place:
    text: The value is written into the input, over any earlier one, and the input is returned.
    check: |
      >>> td = make({"loc": count(2), "scale": ones(2), "action": full([2], 9.0)}, [2])
      >>> gaussian()(td) is td, td.get("action")
      (True, tensor([0., 1.]))
  tensordict-out:
    text: With `tensordict_out`, the outputs go there instead.
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> gaussian(return_log_prob=True).forward(td, out) is out, leaf_names(out), leaf_names(td)
      (True, ['action', 'action_log_prob'], ['loc', 'scale'])
  expanded:
    text: With `num_samples` the result is a new, expanded tensordict, and the input gets no output.
    check: |
      >>> shapes(gaussian(num_samples=3)(td)), leaf_names(td)
      ({'action': [3, 2], 'loc': [3, 2], 'scale': [3, 2]}, ['loc', 'scale'])
  tensors:
    text: Called with tensors, it returns tensors.
    check: |
      >>> gaussian(return_log_prob=True)(loc=tensor(3.0), scale=tensor(1.0))
      (tensor(3.), tensor(-0.9189))
  keeps-value:
    text: With `_requires_sample=False` the value in the input stays, and is the one that is scored.
    check: |
      >>> result = gaussian(return_log_prob=True).forward(td.set("action", ones(2)), _requires_sample=False)
      >>> result["action"], result["action_log_prob"]
      (tensor([1., 1.]), tensor([-0.9189, -1.4189]))
  skip-existing:
    text: Under [[nn.set_skip_existing]], an input that has all the `out_keys` is returned as it is.
    check: |
      >>> with set_skip_existing():
      ...     gaussian()(td.set("action", zeros(2)))["action"], gaussian(return_log_prob=True)(td)["action"]
      (tensor([0., 0.]), tensor([1., 2.]))
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: around("step", ("arm", "noisy")).forward(td), "names", "device", "shares", locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': True}
  nested:
    text: A sample can go under a nested key, beside the entries that are there.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> shapes(around("step", ("arm", "noisy")).forward(marked(locked=False)))["arm"]
      {'angle': [2, 3], 'noisy': [2, 3], 'pos': [2, 3]}
raises:
  mode-changed:
    type: RuntimeError
    when: With `return_log_prob`, the aggregation mode is not the one under which the module was built.
    given: |
      td, scoring, silent = normal_params(), gaussian(return_log_prob=True), gaussian()
    call: "with set_composite_lp_aggregate(True): scoring(td)"
    control: "with set_composite_lp_aggregate(True): silent(td)"
  missing-key:
    type: KeyError
    when: A parameter that the distribution needs is absent. The message names the key and the module.
    profile: hardened
    call: gaussian()(td.exclude("scale"))
    control: gaussian()(td)
    mentions: [scale, ProbabilisticTensorDictModule]
  misfit:
    type: RuntimeError
    when: The log-probability does not fit the batch size. The value is not written either.
    profile: hardened
    given: |
      td = normal_params()

      def joint(dims):
          build = lambda loc, scale: D.Independent(D.Normal(loc, scale), dims)
          return ProbabilisticTensorDictModule(["loc", "scale"], "action", distribution_class=build, return_log_prob=True)
    call: joint(1)(td)
    control: joint(0)(td)
    after: |
      >>> leaf_names(td)
      ['loc', 'scale']
samples:
  mean:
    call: 'handed(sampler(return_log_prob=True, default_interaction_type="mean"))(critic()(policy()(td)))'
    effect: changes
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  candidates:
    text: Draw five candidate actions for each of two states.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> propose = ProbabilisticTensorDictModule(
      ...     "logits", "action", distribution_class=torch.distributions.Categorical, default_interaction_type="random", num_samples=5
      ... )
      >>> propose(TensorDict(logits=torch.zeros(2, 9), batch_size=[2])).batch_size
      torch.Size([5, 2])
---
family: probabilistic-module-distributions
members: [{method: get_dist, sample_call: "handed(sampler()).get_dist(critic()(policy()(td.copy()))).mean"}, {method: build_dist_from_params, sample_call: "handed(sampler()).build_dist_from_params(critic()(policy()(td.copy()))).mean"}]
entries:
  - name: nn.ProbabilisticTensorDictModule.$method
    summary: Return the distribution whose parameters a tensordict holds.
    signature: (tensordict)
    params:
      tensordict: {type: TensorDictBase, text: Holds the parameters.}
    returns: {type: torch.distributions.Distribution, text: What `distribution_class` builds.}
    uses: [probabilistic]
    clauses:
      builds:
        text: The distribution has the entries at `in_keys` as its parameters. Nothing is written.
        check: |
          >>> td = make({"loc": count(2), "scale": full([2], 3.0)}, [2])
          >>> dist = gaussian().$method(td)
          >>> type(dist) is D.Normal, dist.loc, dist.scale, sorted(plain(td))
          (True, tensor([0., 1.]), tensor([3., 3.]), ['loc', 'scale'])
      optional:
        text: An absent entry is passed as None.
        check: |
          >>> module = ProbabilisticTensorDictModule(["probs", "logits"], "x", distribution_class=D.Bernoulli)
          >>> module.$method(TensorDict(logits=0.0)).probs
          tensor(0.5000)
    raises:
      wrong-name:
        type: TypeError
        when: The distribution has no argument of an in key's name.
        call: ProbabilisticTensorDictModule("speed", "x", distribution_class=D.Poisson).$method(TensorDict(speed=1.0))
        control: ProbabilisticTensorDictModule("rate", "x", distribution_class=D.Poisson).$method(TensorDict(rate=1.0))
    samples:
      mean: {call: $sample_call, effect: reads, values: computed, light: yes, needs: [free-keys, free-inner-keys]}
    examples:
      variance:
        text: Ask the distribution for more than a value.
        code: |
          >>> from torch.distributions import Poisson
          >>> from tensordict import TensorDict
          >>> from tensordict.nn import ProbabilisticTensorDictModule
          >>> arrivals = ProbabilisticTensorDictModule("rate", "count", distribution_class=Poisson)
          >>> arrivals.$method(TensorDict(rate=[4.0, 9.0])).stddev
          tensor([2., 3.])
---
name: nn.ProbabilisticTensorDictModule.log_prob
summary: Score the value that a tensordict holds.
signature: (tensordict, *, dist=None)
params:
  tensordict: {type: TensorDictBase, text: Holds the value and the parameters.}
  dist: {type: torch.distributions.Distribution | None, text: A distribution to use instead of building one.}
returns: {type: Tensor | TensorDict, text: The log-probability.}
uses: [probabilistic]
given: |
  td = normal_params().set("action", ones(2))
clauses:
  tensor:
    text: The result is the distribution's `log_prob` of the entry at the out key. Nothing is written.
    check: |
      >>> gaussian().log_prob(td), leaf_names(td)
      (tensor([-0.9189, -1.4189]), ['action', 'loc', 'scale'])
  dist:
    text: With `dist` the parameters are not read.
    check: |
      >>> gaussian().log_prob(td.select("action"), dist=D.Uniform(0.0, 4.0)).exp()
      tensor([0.2500, 0.2500])
  composite:
    text: A composite gives a new tensordict, with the module's `log_prob_keys`.
    check: |
      >>> td = heads()(head_params())
      >>> leaf_names(heads().log_prob(td)), leaf_names(heads(log_prob_keys=["a", "b"]).log_prob(td)), leaf_names(td)
      (['hand.grip_log_prob', 'move_log_prob'], ['a', 'b'], ['hand.grip', 'move'])
  aggregating:
    text: While aggregating, a composite gives the sum, and writes the parts into the input.
    check: |
      >>> td = heads()(head_params())
      >>> with set_composite_lp_aggregate(True):
      ...     heads().log_prob(td), leaf_names(td)
      (tensor([-3.0445, -3.0445]), ['hand.grip', 'hand.grip_log_prob', 'move', 'move_log_prob'])
raises:
  missing-value:
    type: KeyError
    when: The value is absent.
    profile: hardened
    call: gaussian().log_prob(td.exclude("action"))
    control: gaussian().log_prob(td)
    mentions: [action, ProbabilisticTensorDictModule]
  mode-changed:
    type: RuntimeError
    when: With `return_log_prob`, the aggregation mode is not the one under which the module was built.
    given: |
      td, module = normal_params().set("action", ones(2)), gaussian(return_log_prob=True)
    call: "with set_composite_lp_aggregate(True): module.log_prob(td)"
    control: module.log_prob(td)
samples:
  of-obs:
    call: 'handed(sampler()).log_prob(critic()(policy()(td.copy())).set("drawn", other.get("obs")))'
    effect: reads
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  importance-weight:
    text: The probability of an old action under new parameters.
    code: |
      >>> from torch.distributions import Categorical
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule
      >>> choose = ProbabilisticTensorDictModule("probs", "action", distribution_class=Categorical)
      >>> choose.log_prob(TensorDict(probs=[0.3, 0.7], action=0)).exp()
      tensor(0.3000)
---
name: nn.ProbabilisticTensorDictModule.out_keys
type: property
summary: The keys of the samples, and then of any log-probabilities.
returns: {type: "list[NestedKey]", text: The keys.}
uses: [probabilistic]
clauses:
  order:
    text: The `log_prob_keys` follow the keys of the samples, if `return_log_prob` is true.
    check: |
      >>> heads().out_keys, heads(return_log_prob=True).out_keys
      (['move', ('hand', 'grip')], ['move', ('hand', 'grip'), 'move_log_prob', ('hand', 'grip_log_prob')])
---
name: nn.ProbabilisticTensorDictModule.dist_params_keys
type: property
summary: The keys of the distribution's parameters.
returns: {type: "list[NestedKey]", text: The keys.}
uses: [probabilistic]
clauses:
  in-keys:
    text: They are the `in_keys`, and not the names of the arguments.
    check: |
      >>> around(("net", "output"), "action").dist_params_keys
      [('net', 'output')]
---
name: nn.ProbabilisticTensorDictModule.dist_sample_keys
type: property
summary: The keys of the samples.
returns: {type: "list[NestedKey]", text: The keys.}
uses: [probabilistic]
clauses:
  no-scores:
    text: They are the `out_keys` without those of the log-probabilities.
    check: |
      >>> heads(return_log_prob=True).dist_sample_keys
      ['move', ('hand', 'grip')]
---
name: nn.ProbabilisticTensorDictModule.log_prob_keys
type: property
summary: The keys of the log-probabilities.
returns: {type: "list[NestedKey]", text: The keys.}
see: [nn.ProbabilisticTensorDictModule.log_prob_key]
uses: [probabilistic]
given: |
  module = heads()
clauses:
  each:
    text: There is one for each sample, whether or not the module writes them.
    check: |
      >>> module.log_prob_keys, heads(log_prob_keys=["a", "b"]).log_prob_keys
      (['move_log_prob', ('hand', 'grip_log_prob')], ['a', 'b'])
  aggregating:
    text: While aggregating there is only the key of the sum.
    check: |
      >>> with set_composite_lp_aggregate(True):
      ...     heads().log_prob_keys
      ['sample_log_prob']
raises:
  mode-changed:
    type: RuntimeError
    when: The aggregation mode is not the one under which the module was built.
    call: "with set_composite_lp_aggregate(True): module.log_prob_keys"
    control: module.log_prob_keys
---
name: nn.ProbabilisticTensorDictModule.log_prob_key
type: property
summary: The key of the log-probability, if there is only one.
returns: {type: NestedKey, text: The key.}
see: [nn.ProbabilisticTensorDictModule.log_prob_keys]
uses: [probabilistic]
given: |
  module = gaussian()
clauses:
  only:
    text: It is the one element of `log_prob_keys`.
    check: |
      >>> module.log_prob_key, gaussian(log_prob_key="score").log_prob_key
      ('action_log_prob', 'score')
      >>> with set_composite_lp_aggregate(True):
      ...     heads().log_prob_key
      'sample_log_prob'
raises:
  several:
    type: RuntimeError
    when: There are several samples, and the module does not aggregate.
    call: heads().log_prob_key
    control: module.log_prob_key
  mode-changed:
    type: RuntimeError
    when: The aggregation mode is not the one under which the module was built.
    call: "with set_composite_lp_aggregate(True): module.log_prob_key"
    control: module.log_prob_key
