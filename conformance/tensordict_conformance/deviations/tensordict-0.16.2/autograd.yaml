format: 1
deviations:
- reason: A tensorclass refuses a gradient of its own class.
  cases:
  - TensorDictBase.backward::gradient[tensorclass]
- reason: When `inputs` is a lazy stack, the result has no leaves.
  cases:
  - torch.autograd.grad::gradients[lazy]
  - torch.autograd.grad::grad-outputs[lazy]
  - torch.autograd.grad::by-key[lazy]
  - torch.autograd.grad::create-graph[lazy]
  - torch.autograd.grad::allow-unused[lazy]
- reason: '`grad` is documented to be None when no leaf has a gradient. On a tensorclass it raises RuntimeError.'
  cases:
  - TensorDictBase.grad::none[tensorclass]
  - TensorDictBase.zero_grad::drops[tensorclass]
  - TensorDictBase.zero_grad::zeros[tensorclass]
- reason: Assigning `grad` is documented, and a tensorclass raises AttributeError.
  cases:
  - TensorDictBase.grad::assign[tensorclass]
  - TensorDictBase.grad::assign-copies[tensorclass]
- reason: Assigning `grad` is documented, and has no effect on a TensorDictParams.
  cases:
  - TensorDictBase.grad::assign[params]
  - TensorDictBase.grad::assign-copies[params]
