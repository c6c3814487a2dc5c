name: nn.InteractionType
type: class
summary: The ways to take one value from a distribution.
description: An enumeration of strings. Call it with a name to get a member.
usage: >-
  Use `RANDOM` to explore or to train, and `DETERMINISTIC` to evaluate. `MODE`, `MEAN` and `MEDIAN` ask for that
  very statistic, which not every distribution has. Give the type to one module as `default_interaction_type`, or
  to all of them with [[nn.set_interaction_type]].
imports: [tensordict.nn.probabilistic.InteractionType, tensordict.nn.distributions.InteractionType]
see: [nn.set_interaction_type, nn.ProbabilisticTensorDictModule]
uses: [probabilistic]
clauses:
  members:
    text: There are five members, and each equals its name in lower case.
    check: |
      >>> sorted(InteractionType) == ["deterministic", "mean", "median", "mode", "random"]
      True
  any-case:
    text: The class and its `from_str` take a name in any case.
    check: |
      >>> InteractionType("MeDiAn") is InteractionType.MEDIAN, InteractionType.from_str("MEAN") is InteractionType.MEAN
      (True, True)
raises:
  unknown:
    type: ValueError
    when: No member has the name.
    call: InteractionType("greedy")
    control: InteractionType("mode")
examples:
  from-config:
    text: Read a type from a configuration.
    code: |
      >>> from tensordict.nn import InteractionType
      >>> config = {"evaluation": "Mean"}
      >>> InteractionType(config["evaluation"])
      <InteractionType.MEAN: 'mean'>
---
family: interaction-statistics
members:
  - {member: MODE, attribute: mode, value: "1.0"}
  - {member: MEDIAN, attribute: median, value: "2.0"}
entries:
  - name: nn.InteractionType.$member
    type: value
    summary: Take the $attribute of the distribution.
    uses: [probabilistic]
    clauses:
      attribute:
        text: The value is the distribution's `$attribute` attribute.
        check: |
          >>> taken(Labelled(), default_interaction_type=InteractionType.$member)
          {'value': $value}
    raises:
      absent:
        type: NotImplementedError
        when: The distribution has no $attribute.
        call: taken(D.TransformedDistribution(D.Normal(0.0, 1.0), []), default_interaction_type="$attribute")
        control: taken(Labelled(), default_interaction_type="$attribute")
---
name: nn.InteractionType.MEAN
type: value
summary: Take the mean of the distribution.
uses: [probabilistic]
clauses:
  attribute:
    text: The value is the distribution's `mean` attribute.
    check: |
      >>> taken(Labelled(), default_interaction_type=InteractionType.MEAN)
      {'value': 3.0}
  estimate:
    text: A distribution that has no mean gives the average of `n_empirical_estimate` samples.
    check: |
      >>> class Counting(Labelled):
      ...     mean = D.Distribution.mean
      ...     sample = rsample = lambda self, shape: count(*shape)
      >>> taken(Counting(), default_interaction_type="mean"), taken(Counting(), default_interaction_type="mean", n_empirical_estimate=4)
      ({'value': 499.5}, {'value': 1.5})
---
name: nn.InteractionType.RANDOM
type: value
summary: Draw a sample.
uses: [probabilistic]
clauses:
  method:
    text: The value comes from `rsample` if `has_rsample` is true, and otherwise from `sample`.
    check: |
      >>> dist = Labelled()
      >>> taken(dist, default_interaction_type=InteractionType.RANDOM)
      {'value': 5.0}
      >>> dist.has_rsample = True
      >>> taken(dist, default_interaction_type=InteractionType.RANDOM)
      {'value': 6.0}
  gradient:
    text: So a sample of a normal distribution passes gradients to the parameters.
    check: |
      >>> loc = zeros(2, requires_grad=True)
      >>> around("loc", "action", default_interaction_type="random")(TensorDict(loc=loc))["action"].sum().backward()
      >>> loc.grad
      tensor([1., 1.])
---
name: nn.InteractionType.DETERMINISTIC
type: value
summary: Take the value that suits the distribution when nothing is to be random.
uses: [probabilistic]
given: |
  class OwnNormal(D.Normal):
      mode = tensor(-1.0)

  class OwnPoisson(D.Poisson):
      pass
clauses:
  attribute:
    text: The value is the distribution's `deterministic_sample` attribute, if it has one.
    check: |
      >>> taken(Labelled(), default_interaction_type=InteractionType.DETERMINISTIC)
      {'value': 4.0}
  enumerable:
    text: Otherwise, one of torch's distributions whose support is enumerable gives its mode.
    check: |
      >>> taken(D.Bernoulli(0.75)), taken(D.Categorical(tensor([0.2, 0.1, 0.7])))
      ({'value': 1.0}, {'value': 2})
  others:
    text: Any other of torch's distributions gives its mean.
    check: |
      >>> taken(D.Poisson(2.5)), taken(D.Exponential(0.5))
      ({'value': 2.5}, {'value': 2.0})
  independent:
    text: "`Independent` follows the distribution that it wraps."
    check: |
      >>> [taken(D.Independent(cls(tensor([0.75])), 1)) for cls in (D.Bernoulli, D.Poisson)]
      [{'value': [1.0]}, {'value': [0.75]}]
  unknown:
    text: Any other class gives its mean if its support is the real line, and its mode if the support is another.
    check: |
      >>> taken(OwnNormal(3.0, 1.0)), taken(OwnPoisson(2.5))
      ({'value': 3.0}, {'value': 2.0})
warns:
  guess:
    type: UserWarning
    when: The choice is made from the support of an unknown class.
    call: taken(OwnPoisson(2.5))
    control: taken(D.Poisson(2.5))
---
name: nn.interaction_type
type: function
summary: Return the interaction type that is in force, if any.
imports: [tensordict.nn.probabilistic.interaction_type]
signature: ()
returns: {type: InteractionType | None, text: The type of the innermost block.}
see: [nn.set_interaction_type]
uses: [probabilistic]
clauses:
  outside:
    text: Outside any block it is None.
    check: |
      >>> interaction_type() is None
      True
  inside:
    text: In a block it is a member of [[nn.InteractionType]], even if the block was given a string.
    check: |
      >>> with set_interaction_type("Median"):
      ...     interaction_type() is InteractionType.MEDIAN
      True
examples:
  exploration:
    text: Let your own code follow the setting.
    code: |
      >>> from tensordict.nn import interaction_type, set_interaction_type
      >>> def noise_level():
      ...     return 0.1 if interaction_type() == "random" else 0.0
      >>> with set_interaction_type("random"):
      ...     noise_level()
      0.1
---
name: nn.composite_lp_aggregate
type: function
summary: Tell whether composite distributions sum their log-probabilities and entropies.
imports: [tensordict.nn.utils.composite_lp_aggregate]
signature: (nowarn=False)
params:
  nowarn: {type: bool, text: Ignored.}
returns: {type: bool, text: The mode.}
see: [nn.set_composite_lp_aggregate, nn.CompositeDistribution.log_prob]
uses: [probabilistic]
clauses:
  default:
    text: It is False unless something sets it. `nowarn` makes no difference.
    check: |
      >>> composite_lp_aggregate(), composite_lp_aggregate(nowarn=True)
      (False, False)
      >>> with set_composite_lp_aggregate():
      ...     composite_lp_aggregate(), composite_lp_aggregate(nowarn=True)
      (True, True)
  environment:
    text: It starts as True in a process whose environment has `COMPOSITE_LP_AGGREGATE=1`.
    timeout: 120
    check: |
      >>> import os, subprocess, sys
      >>> code = f"from {tensordict.__name__}.nn import composite_lp_aggregate as mode; print(mode())"
      >>> env = os.environ | {"COMPOSITE_LP_AGGREGATE": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
      >>> subprocess.check_output([sys.executable, "-c", code], env=env, text=True).split()
      ['True']
examples:
  read:
    text: The mode, before a block and in it.
    code: |
      >>> from tensordict.nn import composite_lp_aggregate, set_composite_lp_aggregate
      >>> before = composite_lp_aggregate()
      >>> with set_composite_lp_aggregate(not before):
      ...     before, composite_lp_aggregate()
      (False, True)
