name: nn.OneHotCategorical
type: class
summary: A categorical distribution over one-hot vectors of integers.
imports: [tensordict.nn.distributions.OneHotCategorical, tensordict.nn.distributions.discrete.OneHotCategorical]
bases: [torch.distributions.Categorical]
signature: (logits=None, probs=None, **kwargs)
params:
  logits: {type: Tensor | None, text: "Log-weights, with the categories last."}
  probs: {type: Tensor | None, text: "Weights, with the categories last."}
  kwargs: {type: Any, text: "Further arguments of `Categorical`, such as `validate_args`."}
see: [nn.rand_one_hot]
uses: [probabilistic]
clauses:
  weights:
    text: Either argument is normalized over its last dimension. Unlike in torch, `logits` comes first.
    check: |
      >>> weights = tensor([1.0, 3.0])
      >>> OneHotCategorical(weights.log()).probs, OneHotCategorical(probs=weights).probs
      (tensor([0.2500, 0.7500]), tensor([0.2500, 0.7500]))
  unit-dim:
    text: A last dimension of size 1 is dropped first.
    check: |
      >>> OneHotCategorical(zeros(2, 3, 1)).probs.shape, OneHotCategorical(probs=ones(3, 1)).probs.shape
      (torch.Size([2, 3]), torch.Size([3]))
  entropy:
    text: The entropy is that of the categories.
    check: |
      >>> OneHotCategorical(zeros(4)).entropy().exp()
      tensor(4.)
raises:
  both:
    type: ValueError
    when: Both `logits` and `probs` are given.
    call: OneHotCategorical(zeros(2), ones(2))
    control: OneHotCategorical(None, ones(2))
  invalid:
    type: ValueError
    when: A weight is negative, unless `validate_args` is False.
    call: OneHotCategorical(probs=tensor([-1.0, 2.0]), validate_args=True)
    control: OneHotCategorical(probs=tensor([-1.0, 2.0]), validate_args=False)
examples:
  pick-value:
    text: A one-hot action picks its value by multiplication.
    code: |
      >>> import torch
      >>> from tensordict.nn import OneHotCategorical
      >>> values = torch.tensor([1.0, 8.0, 3.0])
      >>> (OneHotCategorical(logits=values).mode * values).sum()
      tensor(8.)
---
name: nn.OneHotCategorical.num_params
type: value
summary: The number of tensors that define the distribution.
uses: [probabilistic]
clauses:
  one:
    text: It is 1.
    check: |
      >>> OneHotCategorical.num_params
      1
---
family: one-hot-modes
members: [{attribute: mode}, {attribute: deterministic_sample}]
entries:
  - name: nn.OneHotCategorical.$attribute
    type: property
    summary: The most likely category, as a one-hot vector.
    returns: {type: Tensor, text: "Of dtype `int64`, with the categories last."}
    uses: [probabilistic]
    clauses:
      first-maximum:
        text: Each row marks its greatest weight, or the first of several equal ones.
        check: |
          >>> marks = OneHotCategorical(tensor([[0.0, 1.0, 5.0], [0.0, 2.0, 2.0]])).$attribute
          >>> marks.tolist(), marks.dtype
          ([[0, 0, 1], [0, 1, 0]], torch.int64)
---
name: nn.OneHotCategorical.log_prob
summary: Return the log-probability of the category that each vector marks.
signature: (value)
params:
  value: {type: Tensor, text: One-hot vectors.}
returns: {type: Tensor, text: One number for each vector.}
uses: [probabilistic]
given: |
  dist = OneHotCategorical(probs=tensor([0.1, 0.2, 0.7]))
clauses:
  marked:
    text: The result is the logarithm of the marked category's probability.
    check: |
      >>> dist.log_prob(torch.eye(3, dtype=torch.int64)).exp()
      tensor([0.1000, 0.2000, 0.7000])
  soft:
    text: A vector that is not one-hot marks its greatest element.
    check: |
      >>> dist.log_prob(tensor([0.3, 0.4, 0.3])).exp()
      tensor(0.2000)
examples:
  likelihood:
    text: How likely a stored action is.
    code: |
      >>> import torch
      >>> from tensordict.nn import OneHotCategorical
      >>> OneHotCategorical(torch.zeros(4)).log_prob(torch.tensor([0, 0, 0, 1])).exp()
      tensor(0.2500)
---
family: one-hot-samples
members:
  - {method: sample, summary: Draw one-hot vectors., dtype: int64, relaxed: "no", shown: "[0, 1]"}
  - method: rsample
    summary: Draw one-hot vectors that carry the gradient of a relaxed sample.
    dtype: float32
    relaxed: "yes"
    shown: "[0., 1.]"
entries:
  - name: nn.OneHotCategorical.$method
    summary: $summary
    signature: (sample_shape=None)
    params:
      sample_shape: {type: "Sequence[int] | None", text: The dimensions to put first.}
    returns: {type: Tensor, text: The vectors.}
    uses: [probabilistic]
    clauses:
      layout:
        text: The shape is `sample_shape + batch_shape + [categories]`. For `float32` weights the dtype is `$dtype`.
        check: |
          >>> dist = OneHotCategorical(zeros(2, 3))
          >>> dist.$method().shape, dist.$method([5, 4]).shape, dist.$method().dtype
          (torch.Size([2, 3]), torch.Size([5, 4, 2, 3]), torch.$dtype)
      frequencies:
        text: Each vector has one 1 among zeros, at a category that is drawn with its probability.
        check: |
          >>> probs = tensor([0.1, 0.6, 0.3])
          >>> draws = OneHotCategorical(probs=probs).$method([4000]).float()
          >>> torch.allclose(draws.sort().values, tensor([0.0, 0.0, 1.0]), atol=1e-6), torch.allclose(draws.mean(0), probs, atol=0.05)
          (True, True)
      gradient:
        if: $relaxed
        text: The gradient is that of a `RelaxedOneHotCategorical` sample at temperature 1.
        # With two equal logits that sample is a uniform u, and its derivative u(1 - u) has the mean 1/6.
        check: |
          >>> logits = zeros(2, requires_grad=True)
          >>> OneHotCategorical(logits).rsample([4000])[:, 0].mean().backward()
          >>> torch.allclose(logits.grad, tensor([1 / 6, -1 / 6]), atol=0.01)
          True
    examples:
      certain:
        text: A masked category is never drawn.
        code: |
          >>> import torch
          >>> from tensordict.nn import OneHotCategorical
          >>> OneHotCategorical(torch.tensor([-1e9, 0.0])).$method()
          tensor($shown)
---
name: nn.rand_one_hot
type: function
summary: Draw one category for each row, as a one-hot vector.
imports: [tensordict.nn.distributions.rand_one_hot]
signature: (values, do_softmax=True)
params:
  values: {type: Tensor, text: "Logits or probabilities, with the categories last."}
  do_softmax: {type: bool, text: Whether `values` are logits.}
returns: {type: Tensor, text: The vectors.}
see: [nn.OneHotCategorical]
uses: [probabilistic]
given: |
  rows = tensor([0.0, 0.2, 0.8]).expand(4000, 3)
clauses:
  layout:
    text: The result is `int64`, has the shape of `values`, and has one 1 in each row.
    check: |
      >>> draws = rand_one_hot(randn(5, 4, 3))
      >>> draws.dtype, draws.shape, bool((draws.sort().values == tensor([0, 0, 1])).all())
      (torch.int64, torch.Size([5, 4, 3]), True)
  logits:
    text: Each row is drawn by itself, with the softmax of its values as the probabilities.
    check: |
      >>> torch.allclose(rand_one_hot(rows).float().mean(0), rows[0].softmax(0), atol=0.05)
      True
  probabilities:
    text: With `do_softmax=False` the values are the probabilities.
    check: |
      >>> torch.allclose(rand_one_hot(rows, do_softmax=False).float().mean(0), rows[0], atol=0.05)
      True
  short-sum:
    text: Probabilities whose sum falls short of 1 still give a 1 in every row.
    profile: hardened
    check: |
      >>> rand_one_hot(rows * 0.9, do_softmax=False).sum()
      tensor(4000)
examples:
  forced:
    text: Two states that each allow one move.
    code: |
      >>> import torch
      >>> from tensordict.nn import rand_one_hot
      >>> rand_one_hot(torch.tensor([[0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]), do_softmax=False)
      tensor([[0, 0, 1],
              [1, 0, 0]])
