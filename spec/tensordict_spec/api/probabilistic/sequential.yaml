fixture: probabilistic-sequences
text: |
  `policy` computes `loc` from `obs`, and samples `action` around it. `chain` samples `plan` around
  `obs`, and `action` around `plan + 1`. `td` holds `obs`.
code: |
  Sequence = ProbabilisticTensorDictSequential
  td = TensorDict(obs=tensor([0.0, 10.0]), batch_size=[2])

  def policy(**options):
      return Sequence(shift("obs", "loc"), around("loc", "action"), **options)

  def chain(first={}, last={}, **options):
      return Sequence(around("obs", "plan", **first), shift("plan", "loc"), around("loc", "action", **last), **options)
---
name: nn.ProbabilisticTensorDictSequential
type: class
summary: A sequence of modules, some of which sample, that can also return their distribution.
usage: >-
  Use it to join a network and a [[nn.ProbabilisticTensorDictModule]] into a policy. A plain
  [[nn.TensorDictSequential]] would give the same actions. This class adds `get_dist` and `log_prob`, which a loss
  needs to score stored actions under the current weights.
imports: [tensordict.nn.probabilistic.ProbabilisticTensorDictSequential]
bases: [nn.TensorDictSequential]
signature: (*modules, partial_tolerant=False, return_composite=None, selected_out_keys=None, inplace=None)
params:
  modules: {type: TensorDictModuleBase | Callable, text: "The modules in order, or one list or dict of them."}
  partial_tolerant: {type: bool, text: "Stored, and not used."}
  return_composite: {type: bool | None, text: "Whether the sequence's distribution covers every probabilistic module, or only the last."}
  selected_out_keys: {type: "list[NestedKey] | None", text: The outputs to keep. By default all are kept.}
  inplace: {type: bool | str | None, text: "Where the outputs go: True, False or `\"empty\"`. By default each module decides."}
see: [nn.ProbabilisticTensorDictModule, nn.CompositeDistribution]
uses: [probabilistic, probabilistic-sequences]
clauses:
  containers:
    text: The modules may come as one list, or as one dict that names them.
    check: |
      >>> net, head = shift("obs", "loc"), around("loc", "action")
      >>> named = Sequence({"net": net, "head": head})
      >>> Sequence([net, head])(td.copy())["action"], named(td)["action"], named["head"] is head
      (tensor([ 1., 11.]), tensor([ 1., 11.]), True)
  callables:
    text: A plain function takes and returns a tensordict, and adds no keys to those of the sequence.
    check: |
      >>> sequence = Sequence(lambda td: td.set("loc", td["obs"] * 2), around("loc", "action"))
      >>> sequence.in_keys, sequence.out_keys, sequence(td)["action"]
      (['loc'], ['action'], tensor([ 0., 20.]))
  composite-default:
    text: By default `return_composite` is true if several modules are probabilistic, or if the last one is not.
    check: |
      >>> sequences = policy(), chain(), Sequence(around("obs", "plan"), shift("plan", "action"))
      >>> [type(sequence.get_dist(td)).__name__ for sequence in sequences]
      ['Normal', 'CompositeDistribution', 'CompositeDistribution']
  composite-given:
    text: A given `return_composite` overrides that.
    check: |
      >>> list(policy(return_composite=True).get_dist(td)), type(chain(return_composite=False).get_dist(td)).__name__
      (['action'], 'Normal')
  selected:
    text: With `selected_out_keys` only those outputs are written.
    check: |
      >>> sequence = ProbabilisticTensorDictSequential(shift("obs", "loc"), around("loc", "action"), selected_out_keys=["action"])
      >>> sequence.out_keys, leaf_names(sequence(td))
      (['action'], ['action', 'obs'])
  inplace:
    text: With `inplace=True` the outputs go into the input, even if a module returns another tensordict.
    check: |
      >>> apart = TensorDictModule(abs, ["obs"], ["loc"], inplace=False)
      >>> Sequence(apart, around("loc", "action"))(td) is td, leaf_names(td)
      (False, ['obs'])
      >>> ProbabilisticTensorDictSequential(apart, around("loc", "action"), inplace=True)(td) is td, leaf_names(td)
      (True, ['action', 'loc', 'obs'])
  out-of-place:
    text: With False they go into a new `TensorDict`, and with `"empty"` into the input's `empty()`. The input is not changed.
    check: |
      >>> [(batch(out), leaf_names(out)) for out in (policy(inplace=False)(td), policy(inplace="empty")(td))], leaf_names(td)
      ([([], ['action', 'loc']), ([2], ['action', 'loc'])], ['obs'])
  slices:
    text: A slice that holds a probabilistic module is of this class, and any other is a plain [[nn.TensorDictSequential]].
    check: |
      >>> type(policy()[1:]) is Sequence, type(policy()[:1]) is TensorDictSequential, policy(return_composite=True)[1:].return_composite
      (True, True, True)
  not-tolerant:
    text: With `partial_tolerant`, a module whose inputs are absent is skipped.
    profile: hardened
    check: |
      >>> probe = TensorDictModule(lambda absent: tensor([absent is None] * 2), ["absent"], ["ran"])
      >>> result = ProbabilisticTensorDictSequential(probe, around("obs", "action"), partial_tolerant=True)(td)
      >>> "ran" in result.keys(), "action" in result.keys()
      (False, True)
raises:
  empty:
    type: ValueError
    when: There is no module.
    call: Sequence()
    control: Sequence(around("obs", "action"))
  last-not-probabilistic:
    type: TypeError
    when: "`return_composite` is False, and the last module is not probabilistic."
    call: ProbabilisticTensorDictSequential(around("obs", "plan"), shift("plan", "action"), return_composite=False)
    control: Sequence(shift("obs", "plan"), policy(), return_composite=False)
  last-replaced:
    type: TypeError
    when: An assignment would leave such a sequence.
    call: policy()[1] = shift("loc", "action")
    control: policy()[1] = around("loc", "move")
warns:
  whole-nested:
    type: FutureWarning
    when: The output lacks the parent of a nested out key, and so gets that parent whole, with entries that are not out keys.
    given: |
      sequence = Sequence(around("obs", ("agent", "action")), inplace=False)
    call: sequence(td.set(("agent", "id"), zeros(2)))
    control: sequence(td)
examples:
  actor:
    text: A network with a Gaussian head, and the loss that trains it on a demonstration.
    draw: {flow: actor}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import NormalParamExtractor, ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> net = torch.nn.Sequential(torch.nn.Linear(6, 4), NormalParamExtractor())
      >>> actor = ProbabilisticTensorDictSequential(
      ...     TensorDictModule(net, ["obs"], ["loc", "scale"]),
      ...     ProbabilisticTensorDictModule(["loc", "scale"], "action", distribution_class=torch.distributions.Normal),
      ... )
      >>> demonstration = TensorDict(obs=torch.ones(5, 6), action=torch.zeros(5, 2), batch_size=[5])
      >>> (-actor.log_prob(demonstration).mean()).backward()
      >>> net[0].weight.grad.shape
      torch.Size([4, 6])
  the-distribution:
    text: "`get_dist` runs the network, and returns the distribution in place of an action."
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import ProbabilisticTensorDictModule, ProbabilisticTensorDictSequential, TensorDictModule
      >>> from torch.distributions import Categorical
      >>> policy = ProbabilisticTensorDictSequential(
      ...     TensorDictModule(torch.zeros_like, ["obs"], ["logits"]),
      ...     ProbabilisticTensorDictModule("logits", "action", distribution_class=Categorical),
      ... )
      >>> policy.get_dist(TensorDict(obs=torch.ones(4))).probs
      tensor([0.2500, 0.2500, 0.2500, 0.2500])
---
family: probabilistic-sequence-keys
members:
  - {attribute: dist_params_keys, summary: The keys of the parameters of all the distributions., keys: "['loc', 'obs']"}
  - {attribute: dist_sample_keys, summary: The keys of all the samples., keys: "['action', 'plan']"}
  - {attribute: log_prob_keys, summary: The keys of all the log-probabilities., keys: "['action_log_prob', 'plan_log_prob']"}
entries:
  - name: nn.ProbabilisticTensorDictSequential.$attribute
    type: property
    summary: $summary
    returns: {type: "list[NestedKey]", text: The keys.}
    uses: [probabilistic, probabilistic-sequences]
    clauses:
      last-first:
        text: It joins the `$attribute` of the probabilistic modules, from the last to the first, through nested sequences of this class.
        check: |
          >>> chain().$attribute
          $keys
          >>> Sequence(shift("x", "obs"), chain()).$attribute
          $keys
---
name: nn.ProbabilisticTensorDictSequential.log_prob_key
type: property
summary: The key of the log-probability, if there is only one.
returns: {type: NestedKey, text: The key.}
uses: [probabilistic, probabilistic-sequences]
given: |
  sequence = policy()
clauses:
  only:
    text: It is the one element of `log_prob_keys`.
    check: |
      >>> sequence.log_prob_key
      'action_log_prob'
raises:
  several:
    type: AttributeError
    when: "`log_prob_keys` does not have exactly one element."
    call: chain().log_prob_key
    control: sequence.log_prob_key
  mode-changed:
    type: AttributeError
    when: The aggregation mode is not the one under which a module was built.
    call: "with set_composite_lp_aggregate(True): sequence.log_prob_key"
    control: sequence.log_prob_key
---
name: nn.ProbabilisticTensorDictSequential.num_samples
type: property
summary: The dimensions that sampling puts before the batch size.
returns: {type: "tuple[int, ...]", text: The sizes.}
uses: [probabilistic, probabilistic-sequences]
clauses:
  last-first:
    text: It joins the `num_samples` of the modules from the last to the first, as the output's batch size does.
    check: |
      >>> sequence = chain({"num_samples": 3}, {"num_samples": 4})
      >>> tuple(sequence.num_samples), batch(sequence(td)), tuple(chain().num_samples)
      ((4, 3), [4, 3, 2], ())
---
name: nn.ProbabilisticTensorDictSequential.default_interaction_type
type: property
summary: The default interaction type of the last module that has one.
returns: {type: InteractionType | None, text: The type.}
uses: [probabilistic, probabilistic-sequences]
clauses:
  last:
    text: Earlier modules and the current block do not count.
    check: |
      >>> with set_interaction_type("mode"):
      ...     print(chain({"default_interaction_type": "random"}, {"default_interaction_type": "mean"}).default_interaction_type)
      mean
  none:
    text: If no module has one, it is [[nn.interaction_type]].
    check: |
      >>> sequence = Sequence(shift("obs", "loc"))
      >>> with set_interaction_type("mode"):
      ...     print(sequence.default_interaction_type)
      mode
      >>> print(sequence.default_interaction_type)
      None
---
name: nn.ProbabilisticTensorDictSequential.det_part
type: property
summary: The modules before the last one.
deprecated: {version: 0.15.0, text: "Use [[nn.ProbabilisticTensorDictSequential.get_dist_params]]."}
returns: {type: TensorDictSequential, text: A sequence of those modules.}
uses: [probabilistic, probabilistic-sequences]
clauses:
  shares:
    text: The modules are shared, not copied.
    check: |
      >>> sequence = policy()
      >>> len(sequence.det_part), sequence.det_part[0] is sequence[0]
      (1, True)
warns:
  deprecated:
    type: DeprecationWarning
    when: It is read.
    call: policy().det_part
    control: policy().get_dist_params(td)
