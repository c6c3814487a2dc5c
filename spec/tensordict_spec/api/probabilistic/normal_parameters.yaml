name: nn.NormalParamExtractor
type: class
summary: Split the output of a network into a location and a positive scale.
usage: >-
  Put it after the last layer of a Gaussian policy, and give that layer twice as many outputs as there are
  actions. It cuts them in half, and makes the second half positive. If the scale should be learnt but not depend
  on the input, use [[nn.AddStateIndependentNormalScale]].
imports: [tensordict.nn.distributions.NormalParamExtractor, tensordict.nn.distributions.continuous.NormalParamExtractor]
bases: [torch.nn.Module]
signature: (scale_mapping='biased_softplus_1.0', scale_lb=0.0001)
params:
  scale_mapping: {type: str, text: "The name of the function that gives the scale, as [[nn.mappings]] takes it."}
  scale_lb: {type: float, text: The least scale.}
see: [nn.AddStateIndependentNormalScale]
uses: [probabilistic]
clauses:
  mapping:
    text: The scale is `scale_mapping` of the second half of the input. By default 0 gives 1.
    check: |
      >>> NormalParamExtractor()(zeros(2))[1], NormalParamExtractor("exp")(tensor([0.0, 2.0]))[1]
      (tensor([1.]), tensor([7.3891]))
  lower-bound:
    text: The scale is at least `scale_lb`. The location is not bounded.
    check: |
      >>> NormalParamExtractor("none", scale_lb=0.5)(tensor([-1.0, -1.0, -1.0, 2.0]))
      (tensor([-1., -1.]), tensor([0.5000, 2.0000]))
      >>> bool(NormalParamExtractor("none")(zeros(2))[1] == 1e-4)
      True
      >>> NormalParamExtractor(scale_lb=0.5)(tensor([0.0, -20.0]))[1]
      tensor([0.5000])
  stateless:
    text: It adds nothing to a state dict.
    check: |
      >>> len(NormalParamExtractor().state_dict())
      0
raises:
  unknown-mapping:
    type: NotImplementedError
    when: No mapping has that name.
    call: NormalParamExtractor("square")
    control: NormalParamExtractor("relu")
examples:
  two-halves:
    text: The first half is the location. A raw scale of 0 becomes 1.
    code: |
      >>> import torch
      >>> from tensordict.nn import NormalParamExtractor
      >>> NormalParamExtractor()(torch.tensor([3.0, -2.0, 0.0, 0.0]))
      (tensor([ 3., -2.]), tensor([1., 1.]))
  head:
    text: One layer gives both parameters for three actions.
    code: |
      >>> import torch
      >>> from tensordict.nn import NormalParamExtractor
      >>> head = torch.nn.Sequential(torch.nn.Linear(8, 2 * 3), NormalParamExtractor())
      >>> torch.distributions.Normal(*head(torch.ones(5, 8))).batch_shape
      torch.Size([5, 3])
  keep-exploring:
    text: "`scale_mapping` chooses the function, and `scale_lb` keeps the scale from collapsing."
    code: |
      >>> import torch
      >>> from tensordict.nn import NormalParamExtractor
      >>> extract = NormalParamExtractor(scale_mapping="exp", scale_lb=0.1)
      >>> loc, scale = extract(torch.tensor([3.0, -20.0]))
      >>> scale
      tensor([0.1000])
---
name: nn.NormalParamExtractor.forward
summary: Return the location, the scale and any further inputs.
signature: (*tensors)
params:
  tensors: {type: Tensor, text: "The tensor to split, and then anything to pass on."}
returns: {type: tuple, text: "`(loc, scale, *others)`."}
uses: [probabilistic]
given: |
  split = NormalParamExtractor("none")
clauses:
  halves:
    text: The location is the first half of the last dimension, and the scale comes from the second.
    check: |
      >>> [half.tolist() for half in split(count(2, 4))]
      [[[0.0, 1.0], [4.0, 5.0]], [[2.0, 3.0], [6.0, 7.0]]]
  odd:
    text: With an odd size the location gets the middle element.
    check: |
      >>> split(count(3))
      (tensor([0., 1.]), tensor([2.]))
  others:
    text: Further inputs come back as they are.
    check: |
      >>> state = ones(7)
      >>> split.forward(count(2), state)[2] is state
      True
  gradient:
    text: Gradients reach both halves.
    check: |
      >>> x = ones(2, requires_grad=True)
      >>> loc, scale = split(x)
      >>> torch.autograd.grad(loc + 3 * scale, x)
      (tensor([1., 3.]),)
raises:
  too-short:
    type: ValueError
    when: The last dimension has one element.
    call: split(ones(2, 1))
    control: split(ones(1, 2))
examples:
  recurrent:
    text: A hidden state passes through.
    code: |
      >>> import torch
      >>> from tensordict.nn import NormalParamExtractor
      >>> NormalParamExtractor()(torch.tensor([0.3, 0.0]), "hidden")
      (tensor([0.3000]), tensor([1.]), 'hidden')
---
name: nn.AddStateIndependentNormalScale
type: class
summary: Pair a location with a learned scale that is the same for every input.
imports:
  - tensordict.nn.distributions.AddStateIndependentNormalScale
  - tensordict.nn.distributions.continuous.AddStateIndependentNormalScale
bases: [torch.nn.Module]
signature: (scale_shape=None, *, scale_mapping='exp', scale_lb=0.0001, device=None, make_param=True, init_value=0.0)
params:
  scale_shape: {type: "int | Sequence[int] | None", text: The last dimensions of the location. By default one scale serves all elements.}
  scale_mapping: {type: str, text: "The name of the function that gives the scale, as [[nn.mappings]] takes it."}
  scale_lb: {type: float, text: The least scale.}
  device: {type: torch.device | None, text: Where the stored tensor lives.}
  make_param: {type: bool, text: Whether the stored tensor is a parameter or a buffer.}
  init_value: {type: float, text: "What the stored tensor starts at, before the mapping."}
see: [nn.NormalParamExtractor]
uses: [probabilistic]
clauses:
  stored:
    text: The module holds one tensor, `state_independent_scale`, of shape `scale_shape` and filled with `init_value`.
    check: |
      >>> for module in (AddStateIndependentNormalScale(), AddStateIndependentNormalScale(2), AddStateIndependentNormalScale((1, 2), init_value=-1.0)):
      ...     print({name: value.tolist() for name, value in module.state_dict().items()})
      {'state_independent_scale': 0.0}
      {'state_independent_scale': [0.0, 0.0]}
      {'state_independent_scale': [[-1.0, -1.0]]}
  mapping:
    text: The scale is `scale_mapping` of that tensor, and at least `scale_lb`.
    check: |
      >>> AddStateIndependentNormalScale(init_value=2.0)(zeros(1))[1].tolist()
      [7.3891]
      >>> for least in (1.0, 5.0):
      ...     print(AddStateIndependentNormalScale(init_value=2.0, scale_mapping="none", scale_lb=least)(zeros(1))[1].tolist())
      [2.0]
      [5.0]
  buffer:
    text: The tensor is a parameter, or with `make_param=False` a buffer.
    check: |
      >>> [(len(list(m.parameters())), len(list(m.buffers()))) for m in (AddStateIndependentNormalScale(2), AddStateIndependentNormalScale(2, make_param=False))]
      [(1, 0), (0, 1)]
  device:
    text: The tensor is on `device`.
    needs: [cpu]
    check: |
      >>> AddStateIndependentNormalScale(2, device="meta").state_independent_scale.device
      device(type='meta')
examples:
  policy-head:
    text: Every observation gets the same exploration noise.
    code: |
      >>> import torch
      >>> from tensordict.nn import AddStateIndependentNormalScale
      >>> head = torch.nn.Sequential(torch.nn.Linear(8, 2), AddStateIndependentNormalScale(2, init_value=-1.0))
      >>> loc, scale = head(torch.randn(2, 8))
      >>> scale.detach()
      tensor([[0.3679, 0.3679],
              [0.3679, 0.3679]])
---
name: nn.AddStateIndependentNormalScale.forward
summary: Return the location, the scale and any further inputs.
signature: (loc, *others)
params:
  loc: {type: Tensor, text: The location.}
  others: {type: Any, text: Anything to pass on.}
returns: {type: tuple, text: "`(loc, scale, *others)`."}
uses: [probabilistic]
given: |
  module, loc = AddStateIndependentNormalScale(2), count(3, 2)
clauses:
  passes:
    text: The location and the further inputs come back as they are, and the scale has the location's shape.
    check: |
      >>> first, scale, last = module.forward(loc, "hidden")
      >>> first is loc, scale.shape, last
      (True, torch.Size([3, 2]), 'hidden')
  gradient:
    text: The gradients of all rows add up in the stored tensor.
    check: |
      >>> module(loc)[1].sum().backward()
      >>> module.state_independent_scale.grad
      tensor([3., 3.])
raises:
  shape:
    type: RuntimeError
    when: The shape of `loc` does not end with `scale_shape`, even if it would broadcast.
    call: AddStateIndependentNormalScale(1)(loc)
    control: AddStateIndependentNormalScale((3, 2))(loc)
examples:
  unit:
    text: By default the scale starts at 1.
    code: |
      >>> import torch
      >>> from tensordict.nn import AddStateIndependentNormalScale
      >>> AddStateIndependentNormalScale(make_param=False)(torch.tensor([4.0, 5.0]))
      (tensor([4., 5.]), tensor([1., 1.]))
