name: nn.ProbabilisticTensorDictSequential.forward
summary: Run the modules in order.
signature: (tensordict=None, tensordict_out=None, _requires_sample=None, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: The input.}
  tensordict_out: {type: TensorDictBase | None, text: "Where to write, if not in the input."}
  _requires_sample: {type: bool | None, text: False makes the last module keep the value that is there.}
  kwargs: {type: Any, text: Arguments for the modules that do not sample.}
returns: {type: TensorDictBase, text: The tensordict that holds the outputs.}
uses: [probabilistic, probabilistic-sequences]
clauses:
  runs:
    text: Each module reads what the earlier ones wrote.
    needs: [free-keys]
    check: |
      >>> td = make({"obs": count(2)}, [2])
      >>> chain()(td) is td, plain(td)
      (True, {'action': [1.0, 2.0], 'loc': [1.0, 2.0], 'obs': [0.0, 1.0], 'plan': [0.0, 1.0]})
  tensors:
    text: Called with tensors, it returns a tensor for each out key.
    check: |
      >>> chain()(obs=tensor(2.0))
      (tensor(2.), tensor(3.), tensor(3.))
  tensordict-out:
    text: With `tensordict_out` the outputs go there and the input is not changed.
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> policy().forward(td, out) is out, leaf_names(out), leaf_names(td)
      (True, ['action', 'loc'], ['obs'])
  tensordict-out-wins:
    text: That holds whatever `inplace` is.
    profile: hardened
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> policy(inplace=True)(td, out) is out, leaf_names(td)
      (True, ['obs'])
  kwargs:
    text: Keyword arguments go to the modules that do not sample.
    check: |
      >>> [policy(return_composite=flag).forward(td.copy(), by=5.0)["action"] for flag in (False, True)]
      [tensor([ 5., 15.]), tensor([ 5., 15.])]
  already-written:
    text: If earlier modules write the samples of the last one, it scores those and takes no new value.
    check: |
      >>> result = Sequence(shift("obs", "action"), around("obs", "action", return_log_prob=True))(td)
      >>> result["action"], result["action_log_prob"]
      (tensor([ 1., 11.]), tensor([-1.4189, -1.4189]))
  keeps-value:
    text: With `_requires_sample=False` the last module keeps the value in the input.
    check: |
      >>> policy().forward(td.set("action", zeros(2)), _requires_sample=False)["action"]
      tensor([0., 0.])
  interaction:
    text: With `return_composite` each module has its own default interaction type. Without it, all follow the last one.
    check: |
      >>> random = {"default_interaction_type": "random"}
      >>> [torch.equal(chain(random, return_composite=flag)(td.copy())["plan"], td["obs"]) for flag in (True, False)]
      [False, True]
  log-probs:
    text: Each module stores its own log-probability. While aggregating they share one key, so the last one stays.
    check: |
      >>> scored = {"return_log_prob": True}
      >>> leaf_names(chain(scored, scored)(td.copy()))
      ['action', 'action_log_prob', 'loc', 'obs', 'plan', 'plan_log_prob']
      >>> with set_composite_lp_aggregate(True):
      ...     chain(scored, scored)(td)["sample_log_prob"]
      tensor([-0.9189, -0.9189])
  selected-samples:
    text: "`selected_out_keys` works together with a module's `num_samples`."
    check: |
      >>> shapes(chain(last={"num_samples": 3}, selected_out_keys=["action"])(td))
      {'action': [3, 2], 'obs': [3, 2]}
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> sequence = ProbabilisticTensorDictSequential(shift("step", ("arm", "loc")), around(("arm", "loc"), "noisy"))
      >>> aftermath(lambda td: sequence.forward(td), "names", "device", "shares", locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': True}
  nested:
    text: A module can write under a nested key, beside the entries that are there.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> sequence = ProbabilisticTensorDictSequential(shift("step", ("arm", "loc")), around(("arm", "loc"), "noisy"))
      >>> shapes(sequence.forward(marked(locked=False)))["arm"]
      {'angle': [2, 3], 'loc': [2, 3], 'pos': [2, 3]}
samples:
  mean:
    call: 'handed(actor(return_log_prob=True, default_interaction_type="mean"))(td)'
    effect: changes
    values: computed
    needs: [free-keys, free-inner-keys]
examples:
  act:
    text: From an observation to an action.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> thermostat = ProbabilisticTensorDictSequential(
      ...     TensorDictModule(lambda celsius: 20 - celsius, ["celsius"], ["logits"]),
      ...     ProbabilisticTensorDictModule("logits", "heat", distribution_class=Bernoulli),
      ... )
      >>> thermostat(TensorDict(celsius=[15.0, 25.0]))["heat"]
      tensor([1., 0.])
---
name: nn.ProbabilisticTensorDictSequential.get_dist_params
summary: Run all the modules but the last.
signature: (tensordict, tensordict_out=None, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: The input.}
  tensordict_out: {type: TensorDictBase | None, text: "Where to write, if not in the input."}
  kwargs: {type: Any, text: Arguments for the modules that do not sample.}
returns: {type: TensorDictBase, text: The tensordict that holds the parameters.}
see: [nn.ProbabilisticTensorDictSequential.build_dist_from_params]
uses: [probabilistic, probabilistic-sequences]
clauses:
  in-place:
    text: The outputs of those modules are written into the input, which is returned.
    check: |
      >>> chain().get_dist_params(td) is td, leaf_names(td)
      (True, ['loc', 'obs', 'plan'])
  tensordict-out:
    text: With `tensordict_out` they go there instead.
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> policy().get_dist_params(td, out) is out, plain(out), leaf_names(td)
      (True, {'loc': [1.0, 11.0]}, ['obs'])
  kwargs:
    text: Keyword arguments go to the modules that do not sample.
    check: |
      >>> chain().get_dist_params(td, by=5.0)["loc"]
      tensor([ 5., 15.])
  interaction:
    text: The modules run under the current interaction type or, outside a block, under the sequence's default.
    check: |
      >>> sequence = Sequence(lambda td: print(interaction_type()) or td, around("obs", "action", default_interaction_type="mean"))
      >>> _ = sequence.get_dist_params(td)
      mean
      >>> with set_interaction_type("mode"):
      ...     _ = sequence.get_dist_params(td)
      mode
      >>> print(interaction_type())
      None
  aftermath:
    text: A `TensorDict` keeps its names and device, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> sequence = ProbabilisticTensorDictSequential(shift("step", ("arm", "loc")), around(("arm", "loc"), "noisy"))
      >>> aftermath(lambda td: sequence.get_dist_params(td), "names", "device", "shares", locked=False)
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': True}
  nested:
    text: A module can write under a nested key, beside the entries that are there.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> sequence = ProbabilisticTensorDictSequential(shift("step", ("arm", "loc")), around(("arm", "loc"), "noisy"))
      >>> shapes(sequence.get_dist_params(marked(locked=False)))["arm"]
      {'angle': [2, 3], 'loc': [2, 3], 'pos': [2, 3]}
samples:
  plain:
    call: handed(actor()).get_dist_params(td.copy())
    effect: reads
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  inspect:
    text: Look at the logits without choosing.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> thermostat = ProbabilisticTensorDictSequential(
      ...     TensorDictModule(lambda celsius: 20 - celsius, ["celsius"], ["logits"]),
      ...     ProbabilisticTensorDictModule("logits", "heat", distribution_class=Bernoulli),
      ... )
      >>> thermostat.get_dist_params(TensorDict(celsius=15.0)).to_dict()
      {'celsius': tensor(15.), 'logits': tensor(5.)}
---
name: nn.ProbabilisticTensorDictSequential.build_dist_from_params
summary: Return the last distribution, from parameters that are already computed.
signature: (tensordict)
params:
  tensordict: {type: TensorDictBase, text: Holds the parameters.}
returns: {type: torch.distributions.Distribution, text: The distribution of the last probabilistic module.}
see: [nn.ProbabilisticTensorDictSequential.get_dist_params]
uses: [probabilistic, probabilistic-sequences]
given: |
  params = TensorDict(loc=7.0)
clauses:
  no-run:
    text: No other module runs. The last probabilistic module may be in a nested sequence, or be followed by others.
    check: |
      >>> sequences = chain(), Sequence(shift("x", "obs"), policy()), Sequence(around("loc", "action"), shift("action", "y"))
      >>> [sequence.build_dist_from_params(params).loc.item() for sequence in sequences], leaf_names(params)
      ([7.0, 7.0, 7.0], ['loc'])
raises:
  no-distribution:
    type: RuntimeError
    when: No module is probabilistic.
    call: Sequence(shift("obs", "loc")).build_dist_from_params(params)
    control: policy().build_dist_from_params(params)
samples:
  mean:
    call: handed(actor()).build_dist_from_params(critic()(policy()(td.copy()))).mean
    effect: reads
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  old-policy:
    text: Rebuild the distribution of an earlier step from its stored logits.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> thermostat = ProbabilisticTensorDictSequential(
      ...     TensorDictModule(lambda celsius: 20 - celsius, ["celsius"], ["logits"]),
      ...     ProbabilisticTensorDictModule("logits", "heat", distribution_class=Bernoulli),
      ... )
      >>> thermostat.build_dist_from_params(TensorDict(logits=0.0)).probs
      tensor(0.5000)
---
name: nn.ProbabilisticTensorDictSequential.get_dist
summary: Compute the parameters from an input, and return the distribution.
signature: (tensordict, tensordict_out=None, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: The input.}
  tensordict_out: {type: TensorDictBase | None, text: "Without `return_composite`, where the parameters go, if not in the input."}
  kwargs: {type: Any, text: "Without `return_composite`, arguments for the modules that do not sample."}
returns: {type: torch.distributions.Distribution, text: "The last module's distribution, or a [[nn.CompositeDistribution]]."}
uses: [probabilistic, probabilistic-sequences]
clauses:
  last:
    text: Without `return_composite` the result is the last module's distribution, and the earlier outputs are written into the input.
    check: |
      >>> chain(return_composite=False).get_dist(td).loc, leaf_names(td)
      (tensor([ 1., 11.]), ['loc', 'obs', 'plan'])
  options:
    text: Then `tensordict_out` and the keyword arguments go to `get_dist_params`.
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> policy().get_dist(td, out, by=5.0).loc, leaf_names(out), leaf_names(td)
      (tensor([ 5., 15.]), ['loc'], ['obs'])
  composite:
    text: With `return_composite` it has each module's distribution at that module's sample key. Nothing is written, and the other arguments are ignored.
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> dist = chain().get_dist(td, out, by=5.0)
      >>> dist.batch_shape, dist["plan"].loc, dist["action"].loc, leaf_names(td), leaf_names(out)
      (torch.Size([2]), tensor([ 0., 10.]), tensor([ 1., 11.]), ['obs'], [])
  conditional:
    text: A later distribution is conditional on a value that each earlier module takes in this call.
    check: |
      >>> seen = []
      >>> spy = lambda td: seen.append(td["plan"]) or td
      >>> sequence = Sequence(around("obs", "plan", default_interaction_type="random"), spy, around("plan", "action"))
      >>> dist = sequence.get_dist(td.set("plan", td["obs"]))
      >>> torch.equal(dist["action"].loc, seen[0]), torch.equal(seen[0], td["obs"])
      (True, False)
  last-not-drawn:
    text: A probabilistic module in the last place draws nothing.
    needs: [cpu]
    check: |
      >>> before = torch.get_rng_state()
      >>> _ = chain(last={"default_interaction_type": "random"}).get_dist(td)
      >>> torch.equal(before, torch.get_rng_state())
      True
  nested-last:
    text: The last module may be a sequence of this class, whose own earlier modules then run too.
    check: |
      >>> Sequence(shift("x", "obs"), policy()).get_dist(TensorDict(x=0.0)).loc
      tensor(2.)
  nested-composite:
    text: The components of a module's own composite join the others, at their sample keys.
    check: |
      >>> sorted(Sequence(heads(), around("move", "echo")).get_dist(head_params()), key=str)
      [('hand', 'grip'), 'echo', 'move']
raises:
  no-distribution:
    type: RuntimeError
    when: No module is probabilistic.
    call: Sequence(shift("obs", "loc")).get_dist(td)
    control: policy().get_dist(td)
samples:
  mean:
    call: handed(actor()).get_dist(td.copy()).mean
    effect: reads
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  confidence:
    text: The probability of heating, at two temperatures.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> thermostat = ProbabilisticTensorDictSequential(
      ...     TensorDictModule(lambda celsius: 20 - celsius, ["celsius"], ["logits"]),
      ...     ProbabilisticTensorDictModule("logits", "heat", distribution_class=Bernoulli),
      ... )
      >>> thermostat.get_dist(TensorDict(celsius=[18.0, 20.0])).probs
      tensor([0.8808, 0.5000])
---
name: nn.ProbabilisticTensorDictSequential.log_prob
summary: Score the samples that a tensordict holds.
signature: (tensordict, tensordict_out=None, *, dist=None, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: The input and the samples.}
  tensordict_out: {type: TensorDictBase | None, text: "If given, the work is done on a copy of the input."}
  dist: {type: torch.distributions.Distribution | None, text: A distribution to use instead of building one.}
  kwargs: {type: Any, text: Arguments for `get_dist` or for a `log_prob` method.}
returns: {type: Tensor | TensorDict, text: The log-probability.}
uses: [probabilistic, probabilistic-sequences]
given: |
  td.update({"plan": tensor([2.0, 10.0]), "action": tensor([3.0, 12.0])})
clauses:
  last:
    text: Without `return_composite` the result is the last module's `log_prob`, and the earlier outputs are written into the input.
    check: |
      >>> policy().log_prob(td), td["loc"]
      (tensor([-2.9189, -1.4189]), tensor([ 1., 11.]))
  tensordict-out:
    text: With `tensordict_out` the input gets no new entry.
    check: |
      >>> policy().log_prob(td, TensorDict()), leaf_names(td)
      (tensor([-2.9189, -1.4189]), ['action', 'obs', 'plan'])
  conditional:
    text: With `return_composite` each sample is scored given the earlier samples in the input, which is not changed.
    check: |
      >>> plain(chain({"default_interaction_type": "random"}).log_prob(td)), leaf_names(td)
      ({'action_log_prob': [-0.9189, -1.4189], 'plan_log_prob': [-2.9189, -0.9189]}, ['action', 'obs', 'plan'])
  custom-keys:
    text: The entries are at the modules' `log_prob_keys`.
    check: |
      >>> leaf_names(chain({"log_prob_key": ("stats", "plan")}).log_prob(td))
      ['action_log_prob', 'stats.plan']
  aggregating:
    text: While aggregating, the result is their sum.
    check: |
      >>> with set_composite_lp_aggregate(True):
      ...     chain().log_prob(td)
      tensor([-3.8379, -2.3379])
  several-draws:
    text: The samples may come from modules that have `num_samples`.
    check: |
      >>> sequence = chain({"num_samples": 3}, {"num_samples": 4})
      >>> shapes(sequence.log_prob(sequence(td.select("obs"))))
      {'action_log_prob': [4, 3, 2], 'plan_log_prob': [4, 3, 2]}
  dist:
    text: With `dist` no module runs.
    check: |
      >>> policy().log_prob(td.select("action"), dist=D.Uniform(0.0, 20.0)).exp()
      tensor([0.0500, 0.0500])
  kwargs:
    text: Without `dist` and `return_composite`, keyword arguments go to `get_dist`.
    check: |
      >>> policy().log_prob(td, by=3.0)
      tensor([-0.9189, -1.4189])
  own-kwargs:
    text: If the last module overrides `log_prob`, they go to that method instead.
    check: |
      >>> class Tempered(ProbabilisticTensorDictModule):
      ...     def log_prob(self, tensordict, *, dist=None, by):
      ...         return by * dist.mean
      >>> Sequence(shift("obs", "param"), Tempered("param", "action")).log_prob(td, by=2.0)
      tensor([ 2., 22.])
samples:
  of-obs:
    call: 'handed(actor()).log_prob(td.copy().set("drawn", other.get("obs")))'
    effect: reads
    values: computed
    light: yes
    needs: [free-keys, free-inner-keys]
examples:
  two-stage:
    text: The probability of rain, and of a wet road given the rain.
    code: |
      >>> from torch.distributions import Bernoulli
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> weather = ProbabilisticTensorDictSequential(
      ...     ProbabilisticTensorDictModule({"probs": "clouds"}, "rain", distribution_class=Bernoulli),
      ...     TensorDictModule(lambda rain: 0.1 + 0.8 * rain, ["rain"], ["probs"]),
      ...     ProbabilisticTensorDictModule("probs", "wet", distribution_class=Bernoulli),
      ... )
      >>> scores = weather.log_prob(TensorDict(clouds=0.3, rain=1.0, wet=1.0)).exp()
      >>> scores["rain_log_prob"], scores["wet_log_prob"]
      (tensor(0.3000), tensor(0.9000))
