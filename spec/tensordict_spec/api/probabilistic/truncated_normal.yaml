fixture: truncated-normal
text: |
  `dist` is three truncated normals, of which one has no upper bound. `tail` is two that lie far from
  their location. `oracle` gives SciPy's twin of either, and `agrees` compares with its results.
needs: [cpu]
code: |
  from tensordict.nn import TruncatedNormal

  DIST = [1.0, -1.0, 0.5], [2.0, 0.5, 1.0], [0.0, -2.0, 1.0], [5.0, -0.5, np.inf]
  TAIL = [0.0, 30.0], [1.0, 2.0], [8.0, -1.0], [9.0, 1.0]
  dist, tail = (TruncatedNormal(*map(tensor, arguments)) for arguments in (DIST, TAIL))

  def oracle(arguments):
      from scipy.stats import truncnorm
      loc, scale, a, b = np.array(arguments)
      b = np.minimum(b, 40)  # SciPy's entropy needs finite bounds.
      return truncnorm((a - loc) / scale, (b - loc) / scale, loc, scale)

  def agrees(result, expected):
      return result.shape == expected.shape and np.allclose(result.cpu(), expected, rtol=1e-4, atol=1e-4)
---
name: nn.TruncatedNormal
type: class
summary: A normal distribution that is restricted to an interval.
imports: [tensordict.nn.distributions.TruncatedNormal, tensordict.nn.distributions.truncated_normal.TruncatedNormal]
bases: [torch.distributions.Distribution]
signature: (loc, scale, a, b, validate_args=None)
params:
  loc: {type: float | Tensor, text: The mean before truncation.}
  scale: {type: float | Tensor, text: The standard deviation before truncation.}
  a: {type: float | Tensor, text: "The lower bound, in the units of `loc`."}
  b: {type: float | Tensor, text: "The upper bound, in the units of `loc`."}
  validate_args: {type: bool | None, text: Whether to refuse values outside the support. By default torch decides.}
uses: [truncated-normal]
clauses:
  broadcasts:
    text: The four parameters broadcast to the batch shape, and an event is one number.
    check: |
      >>> wide = TruncatedNormal(zeros(4, 1), ones(3), -1.0, ones(2, 1, 1))
      >>> wide.batch_shape, wide.event_shape
      (torch.Size([2, 4, 3]), torch.Size([]))
  half-normal:
    text: The bounds are in the units of `loc`, and may be infinite. So a cut at `loc` gives a half-normal.
    check: |
      >>> TruncatedNormal(3.0, 2.0, 3.0, np.inf).mean - 3, torch.distributions.HalfNormal(2.0).mean
      (tensor(1.5958), tensor(1.5958))
  least-scale:
    text: A scale below `1e-6` becomes `1e-6`.
    check: |
      >>> TruncatedNormal(0.0, tensor([0.0, -1.0, 3e-6]), -1.0, 1.0).scale * 1e6
      tensor([1., 1., 3.])
raises:
  empty:
    type: ValueError
    when: Somewhere `a` is not less than `b`.
    call: TruncatedNormal(0.0, 1.0, tensor([0.0, 1.0]), 1.0)
    control: TruncatedNormal(0.0, 1.0, tensor([0.0, 1.0]), 1.5)
  outside:
    type: ValueError
    when: With `validate_args`, a value outside the bounds is scored.
    call: TruncatedNormal(0.0, 1.0, 0.0, 1.0, validate_args=True).log_prob(tensor(2.0))
    control: TruncatedNormal(0.0, 1.0, 0.0, 1.0, validate_args=False).log_prob(tensor(2.0))
examples:
  throttle:
    text: A noisy throttle that stays between 0 and 1.
    code: |
      >>> from tensordict.nn import TruncatedNormal
      >>> throttle = TruncatedNormal(0.9, 0.5, 0.0, 1.0)
      >>> bool(throttle.sample([1000]).max() <= 1), throttle.mean
      (True, tensor(0.6128))
---
family: truncated-normal-moments
members:
  - {member: mean, scipy: mean, summary: The mean after truncation.}
  - {member: variance, scipy: var, summary: The variance after truncation.}
entries:
  - name: nn.TruncatedNormal.$member
    type: property
    summary: $summary
    returns: {type: Tensor, text: It has the batch shape.}
    uses: [truncated-normal]
    needs: [scipy]
    clauses:
      scipy:
        text: It agrees with `$scipy` of SciPy's `truncnorm`.
        check: |
          >>> agrees(dist.$member, oracle(DIST).$scipy())
          True
      tail:
        text: It also does so for an interval that is many standard deviations from `loc`.
        profile: hardened
        check: |
          >>> agrees(tail.$member, oracle(TAIL).$scipy())
          True
---
family: truncated-normal-curves
members:
  - member: log_prob
    scipy: logpdf
    summary: Return the logarithm of the density.
    meaning: Points between the bounds.
    points: "[[0.5, -1.9, 1.1], [4.0, -0.7, 3.0]]"
    tail_points: "[8.1, 0.9]"
    example: "[0.0, 0.5]"
    shown: "[-0.2258, -0.3508]"
    density: "yes"
  - member: cdf
    scipy: cdf
    summary: Return the probability of a draw that is at most a value.
    meaning: Points between the bounds.
    points: "[[0.5, -1.9, 1.1], [4.0, -0.7, 3.0]]"
    tail_points: "[8.1, 0.9]"
    example: "[1.0, 2.0]"
    shown: "[0.6827, 0.9545]"
    density: "no"
  - member: icdf
    scipy: ppf
    summary: Return the quantile for a probability.
    meaning: Probabilities.
    points: "[[0.1, 0.5, 0.0], [1.0, 0.2, 0.9]]"
    tail_points: "[0.3, 0.6]"
    example: "[0.5, 0.95]"
    shown: "[0.6745, 1.9600]"
    density: "no"
entries:
  - name: nn.TruncatedNormal.$member
    summary: $summary
    signature: (value)
    params:
      value: {type: Tensor, text: $meaning}
    returns: {type: Tensor, text: Its shape is the broadcast of `value` and the batch shape.}
    uses: [truncated-normal]
    clauses:
      scipy:
        text: It agrees with `$scipy` of SciPy's `truncnorm`.
        needs: [scipy]
        check: |
          >>> points = $points
          >>> agrees(dist.$member(tensor(points)), oracle(DIST).$scipy(points))
          True
      tail:
        text: It also does so for an interval that is many standard deviations from `loc`.
        profile: hardened
        needs: [scipy]
        check: |
          >>> points = $tail_points
          >>> agrees(tail.$member(tensor(points)), oracle(TAIL).$scipy(points))
          True
      outside:
        if: $density
        text: Without validation, a value outside the bounds gives `-inf`.
        profile: hardened
        check: |
          >>> TruncatedNormal(0.0, 1.0, 0.0, 1.0, validate_args=False).log_prob(tensor([-0.1, 1.1]))
          tensor([-inf, -inf])
      unbounded-gradient:
        if: $density
        text: An infinite bound leaves the gradient finite.
        profile: hardened
        check: |
          >>> scale = ones(1, requires_grad=True)
          >>> torch.autograd.grad(TruncatedNormal(0.0, scale, 0.0, np.inf).log_prob(tensor(2.0)), scale)
          (tensor([3.]),)
    examples:
      half-normal:
        text: The positive half of a standard normal.
        code: |
          >>> import torch
          >>> from tensordict.nn import TruncatedNormal
          >>> TruncatedNormal(0.0, 1.0, 0.0, torch.inf).$member(torch.tensor($example))
          tensor($shown)
---
name: nn.TruncatedNormal.entropy
summary: Return the differential entropy.
signature: ()
returns: {type: Tensor, text: "In nats, with the batch shape."}
uses: [truncated-normal]
clauses:
  integral:
    text: It is the integral of `-p * log(p)` for the density `p` of SciPy's `truncnorm`.
    needs: [scipy]
    check: |
      >>> quantiles = oracle(DIST).ppf((np.arange(20000)[:, None] + 0.5) / 20000)
      >>> agrees(dist.entropy(), -oracle(DIST).logpdf(quantiles).mean(0))
      True
examples:
  nearly-uniform:
    text: With a wide scale, the entropy nears the logarithm of the width.
    code: |
      >>> from tensordict.nn import TruncatedNormal
      >>> round(TruncatedNormal(0.0, 10.0, -1.0, 1.0).entropy().exp().item(), 2)
      2.0
---
name: nn.TruncatedNormal.rsample
summary: Draw values that carry gradients to the parameters.
signature: (sample_shape=None)
params:
  sample_shape: {type: "Sequence[int] | None", text: The dimensions to put first.}
returns: {type: Tensor, text: The values.}
uses: [truncated-normal]
clauses:
  shape:
    text: The shape is `sample_shape + batch_shape`.
    check: |
      >>> dist.rsample().shape, dist.rsample([5, 4]).shape
      (torch.Size([3]), torch.Size([5, 4, 3]))
  law:
    text: The values lie between the bounds, and follow the distribution.
    needs: [scipy]
    check: |
      >>> draws = dist.rsample([4000])
      >>> ranks = np.sort(oracle(DIST).cdf(draws.cpu()), axis=0)
      >>> bool(dist.support.check(draws).all()), np.allclose(ranks, np.linspace(0, 1, 4000)[:, None], atol=0.05)
      (True, True)
  tail:
    text: They also do so far from `loc`, instead of gathering at one bound.
    profile: hardened
    check: |
      >>> torch.allclose(tail.rsample([4000]).mean(0), tensor([8.1212, 0.8634]), atol=0.02)
      True
  gradient:
    text: Moving `loc` and both bounds together moves each value as far.
    check: |
      >>> offset = zeros(3, requires_grad=True)
      >>> torch.autograd.grad(TruncatedNormal(offset, 1.0, offset - 1, offset + 2).rsample().sum(), offset)
      (tensor([1., 1., 1.]),)
examples:
  pathwise:
    text: Raising the location raises the sample.
    code: |
      >>> import torch
      >>> from tensordict.nn import TruncatedNormal
      >>> loc = torch.zeros((), requires_grad=True)
      >>> TruncatedNormal(loc, 1.0, -1.0, 1.0).rsample().backward()
      >>> loc.grad > 0
      tensor(True)
---
name: nn.TruncatedNormal.auc
type: property
summary: The mass that the whole normal distribution has between the bounds.
returns: {type: Tensor, text: It has the batch shape.}
uses: [truncated-normal]
clauses:
  mass:
    text: It is the difference of the untruncated distribution function at the two bounds.
    check: |
      >>> TruncatedNormal(10.0, 2.0, tensor([8.0, 10.0]), tensor([12.0, 14.0])).auc
      tensor([0.6827, 0.4772])
---
name: nn.TruncatedNormal.support
type: property
summary: The interval between the bounds.
returns: {type: torch.distributions.constraints.Constraint, text: The closed interval.}
uses: [truncated-normal]
clauses:
  closed:
    text: It holds the values from `a` to `b`, both included.
    check: |
      >>> TruncatedNormal(5.0, 2.0, 4.0, 8.0).support.check(tensor([3.9, 4.0, 8.0, 8.1])).tolist()
      [False, True, True, False]
---
family: truncated-normal-constants
members:
  - {member: has_rsample, summary: Whether samples can carry gradients., value: "True", text: It is True.}
  - {member: eps, summary: The least scale., value: 1e-6, text: It is `1e-6`.}
  - member: arg_constraints
    summary: The constraints on the parameters.
    value: dict.fromkeys("ab", torch.distributions.constraints.real)
    text: The bounds `a` and `b` are any real numbers.
entries:
  - name: nn.TruncatedNormal.$member
    type: value
    summary: $summary
    clauses:
      value:
        text: $text
        check: |
          >>> from tensordict.nn import TruncatedNormal
          >>> TruncatedNormal.$member == $value
          True
