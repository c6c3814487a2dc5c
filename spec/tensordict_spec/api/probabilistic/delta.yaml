name: nn.distributions.Delta
type: class
summary: The distribution that always gives one value.
imports: [tensordict.nn.distributions.continuous.Delta]
bases: [torch.distributions.Distribution]
signature: (param, atol=1e-06, rtol=1e-06, batch_shape=None, event_shape=None)
params:
  param: {type: Tensor, text: The value.}
  atol: {type: float, text: The absolute tolerance of `log_prob`.}
  rtol: {type: float, text: "The tolerance of `log_prob`, relative to `param`."}
  batch_shape: {type: "Sequence[int] | None", text: The batch shape.}
  event_shape: {type: "Sequence[int] | None", text: The shape of one value.}
see: [nn.ProbabilisticTensorDictModule]
uses: [probabilistic]
clauses:
  default-shapes:
    text: By default an event spans the last dimension of `param`. Two empty shapes count as the default.
    check: |
      >>> [(list(d.batch_shape), list(d.event_shape)) for d in (Delta(zeros(4, 3, 2)), Delta(zeros(3, 2), batch_shape=(), event_shape=()))]
      [([4, 3], [2]), ([3], [2])]
  given-shapes:
    text: Otherwise the shapes are as given, and a missing one is empty.
    check: |
      >>> dist = Delta(zeros(4, 3, 2), batch_shape=[4], event_shape=[3, 2])
      >>> list(dist.batch_shape), list(dist.event_shape), list(Delta(zeros(4), batch_shape=[4]).event_shape)
      ([4], [3, 2], [])
  tolerances:
    text: A value matches when it is within `atol + rtol * abs(param)` of `param`.
    check: |
      >>> param, value = tensor([[1.0], [10.0]]), tensor([[1.5], [12.0]])
      >>> [Delta(param, **options).log_prob(value).tolist() for options in ({}, {"atol": 1.0}, {"rtol": 0.3})]
      [[-inf, -inf], [inf, -inf], [-inf, inf]]
  exact:
    text: With no tolerance, `param` itself still matches.
    check: |
      >>> Delta(ones(2), atol=0.0, rtol=0.0).log_prob(ones(2))
      tensor(inf)
examples:
  fixed-action:
    text: A deterministic policy, where a distribution is expected.
    code: |
      >>> import torch
      >>> from tensordict.nn.distributions import Delta
      >>> Delta(torch.tensor([0.5, -0.5])).sample([2])
      tensor([[ 0.5000, -0.5000],
              [ 0.5000, -0.5000]])
---
name: nn.distributions.Delta.arg_constraints
type: value
summary: The constraints on the parameters.
uses: [probabilistic]
clauses:
  none:
    text: There are none.
    check: |
      >>> Delta.arg_constraints
      {}
---
family: delta-values
members: [{attribute: mean}, {attribute: mode}, {attribute: deterministic_sample}]
entries:
  - name: nn.distributions.Delta.$attribute
    type: property
    summary: The value.
    returns: {type: Tensor, text: "`param`."}
    uses: [probabilistic]
    clauses:
      same:
        text: It is the tensor that was given, not a copy.
        check: |
          >>> param = count(3, 2)
          >>> Delta(param).$attribute is param
          True
---
family: delta-samples
members:
  - {method: sample, summary: "Return the value, repeated.", gradient: "no"}
  - {method: rsample, summary: "Return the value, repeated, with its gradient.", gradient: "yes"}
entries:
  - name: nn.distributions.Delta.$method
    summary: $summary
    signature: (sample_shape=None)
    params:
      sample_shape: {type: "Sequence[int] | None", text: The dimensions to put first.}
    returns: {type: Tensor, text: "`param`, expanded."}
    uses: [probabilistic]
    clauses:
      expands:
        text: The result is a view of `param` with the shape `sample_shape + param.shape`.
        check: |
          >>> param = count(2)
          >>> Delta(param).$method(), Delta(param).$method([2, 1]).tolist(), shares(Delta(param).$method([3]), param)
          (tensor([0., 1.]), [[[0.0, 1.0]], [[0.0, 1.0]]], True)
      gradient:
        if: $gradient
        text: Gradients reach `param`.
        check: |
          >>> param = zeros(2, requires_grad=True)
          >>> torch.autograd.grad(Delta(param).rsample([3]).sum(), param)
          (tensor([3., 3.]),)
    examples:
      constant:
        text: Three equal draws.
        code: |
          >>> import torch
          >>> from tensordict.nn.distributions import Delta
          >>> Delta(torch.tensor(7.0)).$method([3])
          tensor([7., 7., 7.])
---
name: nn.distributions.Delta.log_prob
summary: Return `inf` for an event that is the value, and `-inf` for any other.
signature: (value)
params:
  value: {type: Tensor, text: The events.}
returns: {type: Tensor, text: One number for each event.}
uses: [probabilistic]
clauses:
  whole-event:
    text: An event matches only if all its elements do.
    check: |
      >>> Delta(ones(2, 2)).log_prob(tensor([[1.0, 1.0], [1.0, 0.0]]))
      tensor([inf, -inf])
  sample-dims:
    text: Leading sample dimensions are kept, and so is a floating dtype.
    check: |
      >>> scores = Delta(ones(3, 2).double()).log_prob(ones(4, 3, 2).double())
      >>> scores.shape, scores.dtype
      (torch.Size([4, 3]), torch.float64)
  matrix-event:
    text: An event may have several dimensions.
    check: |
      >>> Delta(ones(4, 3, 2), batch_shape=[4], event_shape=[3, 2]).log_prob(ones(4, 3, 2))
      tensor([inf, inf, inf, inf])
  integers:
    text: Integer and boolean values are scored too.
    profile: hardened
    check: |
      >>> Delta(tensor([1, 2])).log_prob(tensor([1, 2])), Delta(tensor([True])).log_prob(tensor([False]))
      (tensor(inf), tensor(-inf))
examples:
  on-policy:
    text: Find the stored actions that a policy would repeat.
    code: |
      >>> import torch
      >>> from tensordict.nn.distributions import Delta
      >>> policy = Delta(torch.tensor([[0.1], [0.9]]))
      >>> policy.log_prob(torch.tensor([[0.1], [0.2]])) > 0
      tensor([ True, False])
---
name: nn.distributions.Delta.update
summary: Move the mass to another value.
signature: (param)
params:
  param: {type: Tensor, text: The new value.}
returns: {type: None, text: Nothing.}
uses: [probabilistic]
clauses:
  replaces:
    text: The distribution holds the new tensor. The old tensor and the two shapes do not change.
    check: |
      >>> old, new = zeros(3, 2), ones(5)
      >>> dist = Delta(old)
      >>> dist.update(new)
      >>> dist.mean is new, old.sum(), dist.batch_shape, dist.event_shape
      (True, tensor(0.), torch.Size([3]), torch.Size([2]))
examples:
  reuse:
    text: Use one object for the next step.
    code: |
      >>> import torch
      >>> from tensordict.nn.distributions import Delta
      >>> dist = Delta(torch.zeros(1))
      >>> dist.update(torch.tensor([4.0]))
      >>> dist.sample()
      tensor([4.])
