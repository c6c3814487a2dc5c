name: nn.mappings
type: function
summary: Return the scale mapping that has a given name.
imports: [tensordict.nn.utils.mappings, tensordict.nn.distributions.mappings]
signature: (key)
params:
  key: {type: str, text: The name.}
returns: {type: "Callable[[Tensor], Tensor]", text: A function of each element.}
see: [nn.add_custom_mapping, nn.NormalParamExtractor]
uses: [probabilistic]
given: |
  x = tensor([-1.0, 0.0, 2.0])
clauses:
  names:
    text: "`softplus`, `exp` and `relu` are torch's functions, `expln` is [[nn.utils.expln]], and `none` is the identity."
    check: |
      >>> for name in ("softplus", "exp", "relu", "expln", "none"):
      ...     print(mappings(name)(x))
      tensor([0.3133, 0.6931, 2.1269])
      tensor([0.3679, 1.0000, 7.3891])
      tensor([0., 0., 2.])
      tensor([0.3679, 1.0000, 2.0986])
      tensor([-1., 0., 2.])
  biased:
    text: "`biased_softplus` is a [[nn.biased_softplus]] with bias 1. One suffix gives another bias, and a second gives `min_val`."
    check: |
      >>> for name in ("biased_softplus", "biased_softplus_3", "biased_softplus_3_0.5"):
      ...     print(mappings(name)(tensor([-50.0, 0.0])))
      tensor([0.0100, 1.0000])
      tensor([0.0100, 3.0000])
      tensor([0.5000, 3.0000])
raises:
  unknown:
    type: NotImplementedError
    when: No mapping has the name.
    call: mappings("square")
    control: mappings("exp")
    mentions: [square]
  too-many:
    type: ValueError
    when: "`biased_softplus` has more than two suffixes."
    call: mappings("biased_softplus_3_2_1")
    control: mappings("biased_softplus_3_2")
  not-a-number:
    type: ValueError
    when: A suffix is not a number.
    call: mappings("biased_softplus_one")
    control: mappings("biased_softplus_1")
examples:
  initial-scale:
    text: An untrained network, whose outputs are near 0, starts with a scale near 0.5.
    code: |
      >>> import torch
      >>> from tensordict.nn import mappings
      >>> mappings("biased_softplus_0.5")(torch.tensor([-0.1, 0.0, 0.1]))
      tensor([0.4624, 0.5000, 0.5399])
---
name: nn.add_custom_mapping
type: function
summary: Give a name to a scale mapping.
imports: [tensordict.nn.utils.add_custom_mapping, tensordict.nn.distributions.add_custom_mapping]
signature: (name, mapping)
params:
  name: {type: str, text: The name.}
  mapping: {type: "Callable[[Tensor], Tensor]", text: A function that keeps the shape of its input.}
returns: {type: None, text: Nothing.}
see: [nn.mappings]
uses: [probabilistic]
clauses:
  registers:
    text: From then on [[nn.mappings]] returns the function for that name. A second call replaces it.
    check: |
      >>> add_custom_mapping("magnitude", torch.abs)
      >>> mappings("magnitude") is torch.abs
      True
      >>> add_custom_mapping("magnitude", torch.square)
      >>> mappings("magnitude") is torch.square
      True
  modules:
    text: Modules take the name as their `scale_mapping`.
    check: |
      >>> add_custom_mapping("doubled", lambda x: 2 * x)
      >>> NormalParamExtractor("doubled")(tensor([0.0, 3.0]))[1]
      tensor([6.])
      >>> AddStateIndependentNormalScale(scale_mapping="doubled", init_value=4.0)(zeros(1))[1].tolist()
      [8.0]
raises:
  not-callable:
    type: TypeError
    when: The mapping cannot be called.
    profile: hardened
    call: add_custom_mapping("alias", "exp")
    control: add_custom_mapping("alias", torch.exp)
    mentions: [alias]
examples:
  bounded:
    text: Keep a scale below 1.
    code: |
      >>> import torch
      >>> from tensordict.nn import NormalParamExtractor, add_custom_mapping
      >>> add_custom_mapping("below_one", torch.sigmoid)
      >>> NormalParamExtractor("below_one")(torch.tensor([7.0, 0.0]))
      (tensor([7.]), tensor([0.5000]))
---
name: nn.biased_softplus
type: class
summary: A softplus with a chosen value at zero and a chosen lower bound.
imports: [tensordict.nn.utils.biased_softplus]
bases: [torch.nn.Module]
signature: (bias, min_val=0.01)
params:
  bias: {type: float, text: The output for the input 0.}
  min_val: {type: float, text: The limit of the output as the input falls.}
see: [nn.inv_softplus, nn.mappings]
uses: [probabilistic]
clauses:
  anchors:
    text: It maps 0 to `bias`, and very negative inputs to `min_val`.
    check: |
      >>> x = tensor([0.0, -60.0])
      >>> biased_softplus(3.0)(x), biased_softplus(0.5, min_val=0.25)(x)
      (tensor([3.0000, 0.0100]), tensor([0.5000, 0.2500]))
  stateless:
    text: It adds nothing to a state dict.
    check: |
      >>> len(biased_softplus(1.0).state_dict())
      0
examples:
  floor:
    text: A scale that starts at 1 and never falls below 0.2.
    code: |
      >>> import torch
      >>> from tensordict.nn import biased_softplus
      >>> biased_softplus(1.0, min_val=0.2)(torch.tensor([0.0, -30.0]))
      tensor([1.0000, 0.2000])
---
name: nn.biased_softplus.forward
summary: Apply the shifted softplus to each element.
signature: (x)
params:
  x: {type: Tensor, text: Any real numbers.}
returns: {type: Tensor, text: A tensor of the same shape.}
uses: [probabilistic]
clauses:
  formula:
    text: The result is `min_val + log(1 + exp(x) * (exp(bias - min_val) - 1))`.
    check: |
      >>> x = count(2, 3) - 3
      >>> torch.allclose(biased_softplus(2.0, 0.5).forward(x), 0.5 + (x.exp() * tensor(1.5).expm1()).log1p())
      True
examples:
  linear:
    text: Large inputs pass with a slope of 1.
    code: |
      >>> import torch
      >>> from tensordict.nn import biased_softplus
      >>> biased_softplus(1.0)(torch.tensor([20.0, 21.0])).diff()
      tensor([1.])
---
name: nn.inv_softplus
type: function
summary: Return the input at which softplus gives a value.
imports: [tensordict.nn.utils.inv_softplus]
signature: (bias)
params:
  bias: {type: float | Tensor, text: The value.}
returns: {type: float | Tensor, text: "`log(exp(bias) - 1)`."}
see: [nn.biased_softplus]
uses: [probabilistic]
clauses:
  inverse:
    text: Softplus of the result is `bias`. A tensor gives a tensor, and a float gives a float.
    check: |
      >>> torch.nn.functional.softplus(inv_softplus(tensor([0.25, 5.0])))
      tensor([0.2500, 5.0000])
      >>> inv_softplus(3.0), type(inv_softplus(3.0))
      (2.9489, <class 'float'>)
  floor:
    text: Values that softplus never gives, 0 and below, give `log(1e-6)`.
    check: |
      >>> inv_softplus(tensor([0.0, -4.0]))
      tensor([-13.8155, -13.8155])
  large-number:
    text: A large number does not overflow.
    check: |
      >>> inv_softplus(100.0), inv_softplus(1000.0)
      (100.0, 1000.0)
  large:
    text: Large values do not overflow.
    profile: hardened
    check: |
      >>> inv_softplus(200.0), inv_softplus(tensor([1000.0]))
      (200.0, tensor([1000.]))
examples:
  initialize:
    text: Start a positive parameter at 0.1.
    code: |
      >>> import torch
      >>> from tensordict.nn import inv_softplus
      >>> raw = torch.full([2], inv_softplus(0.1))
      >>> torch.nn.functional.softplus(raw)
      tensor([0.1000, 0.1000])
---
name: nn.utils.expln
type: function
summary: Map to positive numbers, exponentially below zero and logarithmically above.
signature: (x)
params:
  x: {type: Tensor, text: Any real numbers.}
returns: {type: Tensor, text: A new tensor of the same shape.}
see: [nn.mappings]
given: |
  from tensordict.nn.utils import expln
  x = tensor([-2.0, -1.0, 0.0, 3.0, 999.0], requires_grad=True)
clauses:
  formula:
    text: The result is `exp(x)` up to 0, and `1 + log(1 + x)` above. `x` is not changed.
    check: |
      >>> expln(x).detach(), x.tolist()
      (tensor([0.1353, 0.3679, 1.0000, 2.3863, 7.9078]), [-2.0, -1.0, 0.0, 3.0, 999.0])
  gradient:
    text: The gradient is finite everywhere, and 1 at 0.
    check: |
      >>> torch.autograd.grad(expln(x).sum(), x)[0].tolist()
      [0.1353, 0.3679, 1.0, 0.25, 0.001]
examples:
  tame:
    text: An outlier gives a moderate scale.
    code: |
      >>> import torch
      >>> from tensordict.nn.utils import expln
      >>> expln(torch.tensor([0.0, 100.0]))
      tensor([1.0000, 5.6151])
