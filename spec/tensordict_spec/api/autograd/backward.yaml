name: TensorDictBase.backward
summary: Accumulate gradients from all the leaves that require one, in a single pass.
signature: (gradient=None, retain_graph=None, create_graph=False, inputs=None)
params:
  gradient: {type: TensorDictBase | None, text: The gradient of each leaf. Without it each leaf must be one number.}
  retain_graph: {type: bool | None, text: Whether the graph serves another pass. By default as `create_graph`.}
  create_graph: {type: bool, text: Whether the gradients can be differentiated in turn.}
  inputs: {type: "TensorDictBase | Sequence[Tensor] | None", text: The only tensors that receive gradients.}
returns: {type: None, text: Nothing.}
see: [TensorDictBase.grad, torch.autograd.grad]
needs: [tracks-gradients]
given: |
  x, y = tensor([3.0], requires_grad=True), tensor([2.0], requires_grad=True)
  shared = x * y
  losses = dense({"actor": shared * x, "critic": {"value": shared * 1}, "steps": ones(1)}, [1])
clauses:
  sums:
    text: The leaves that require gradients are differentiated together, as their sum would be. The others are ignored.
    check: |
      >>> losses.backward()
      >>> x.grad, y.grad
      (tensor([14.]), tensor([12.]))
  gradient:
    text: "`gradient` weighs the elements of each such leaf."
    uses: [trainable]
    check: |
      >>> (td * td).backward(make({"pos": tensor([1.0, 0.0]), "arm": {"angle": tensor([0.5, 10.0])}}, [2]))
      >>> plain(td.grad)
      {'arm': {'angle': [3.0, 80.0]}, 'pos': [2.0, 0.0]}
  retain-graph:
    text: With `retain_graph=True` a second pass is possible, and adds to the gradients.
    check: |
      >>> losses.backward(retain_graph=True)
      >>> losses.backward()
      >>> x.grad
      tensor([28.])
  create-graph:
    text: With `create_graph=True` the gradients have a graph of their own.
    check: |
      >>> losses.backward(create_graph=True)
      >>> torch.autograd.grad(x.grad, x)
      (tensor([4.]),)
  inputs:
    text: With `inputs`, a sequence or a tensordict, only those tensors receive gradients.
    check: |
      >>> losses.backward(inputs=[y], retain_graph=True)
      >>> losses.backward(inputs=dense({"y": y}, []))
      >>> x.grad, y.grad
      (None, tensor([24.]))
raises:
  freed:
    type: RuntimeError
    when: An earlier pass has freed the graph.
    call: losses.backward(); losses.backward()
    control: losses.backward(retain_graph=True); losses.backward()
  nothing-tracked:
    type: RuntimeError
    when: No leaf requires a gradient.
    call: 'dense({"loss": ones(())}, []).backward()'
    control: 'dense({"loss": x.sum()}, []).backward()'
  not-scalar:
    type: RuntimeError
    when: There is no `gradient`, and a leaf has several elements.
    uses: [trainable]
    call: (td * 2).backward()
    control: (td * 2).sum().backward()
  gradient-shape:
    type: RuntimeError
    when: A gradient has another shape than its leaf.
    call: 'losses.backward(dense({"actor": ones(1, 2), "critic": {"value": ones(1)}}, [1]))'
    control: 'losses.backward(dense({"actor": ones(1), "critic": {"value": ones(1)}}, [1]))'
  gradient-keys:
    type: KeyError
    when: "`gradient` lacks the key of a leaf that requires a gradient. No gradient changes."
    call: 'losses.backward(dense({"actor": ones(1)}, [1]))'
    control: 'losses.backward(dense({"actor": ones(1), "critic": {"value": ones(1)}}, [1]))'
    mentions: critic
    after: |
      >>> x.grad is None
      True
  gradient-type:
    type: TypeError
    when: "`gradient` is not a tensordict."
    call: losses.backward(ones(1))
    control: losses.backward(None)
samples:
  ones:
    call: |
      leaves = td.clone().requires_grad_()
      (leaves * leaves).backward(torch.ones_like(td))
      leaves.grad
    effect: reads
    values: computed
    needs: [only-tensors, only-floats, eager]
    ignores: [lock]
examples:
  several-losses:
    text: Train on all the losses of a step.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> weight = torch.tensor(3.0, requires_grad=True)
      >>> TensorDict(fit=(weight - 1) ** 2, decay=0.5 * weight, epoch=7).backward()
      >>> weight.grad
      tensor(4.5000)
---
name: torch.autograd.grad
type: function
summary: Return the gradients of one tensordict with respect to another.
signature: (outputs, inputs, grad_outputs=None, **kwargs)
params:
  outputs: {type: TensorDictBase, text: What is differentiated.}
  inputs: {type: TensorDictBase, text: The leaves whose gradients are wanted.}
  grad_outputs: {type: TensorDictBase | None, text: The gradient of each output. Without it each output must be one number.}
  kwargs: {type: Any, text: "torch's other options, such as `create_graph` and `allow_unused`."}
returns: {type: TensorDictBase, text: "The gradients under the keys of `inputs`. It is a tensordict, not a tuple."}
see: [TensorDictBase.backward]
needs: [tracks-gradients]
uses: [trainable]
clauses:
  gradients:
    text: The result has the keys and the batch size of `inputs`.
    check: |
      >>> grads = torch.autograd.grad((td * td).sum(), td)
      >>> plain(grads), batch(grads)
      ({'arm': {'angle': [6.0, 8.0]}, 'pos': [2.0, 4.0]}, [2])
  no-accumulation:
    text: No `.grad` changes.
    needs: [stable-leaves]
    check: |
      >>> _ = torch.autograd.grad((td * td).sum(), td)
      >>> td.get("pos").grad is None
      True
  grad-outputs:
    text: "`grad_outputs` weighs the outputs."
    check: |
      >>> plain(torch.autograd.grad(td * td, td, td.detach()))
      {'arm': {'angle': [18.0, 32.0]}, 'pos': [2.0, 8.0]}
  by-key:
    text: It meets them key by key, whatever the order of the keys.
    check: |
      >>> weights = make({"arm": {"angle": tensor([0.5, 10.0])}, "pos": tensor([1.0, 0.0])}, [2])
      >>> plain(torch.autograd.grad(td * td, td, weights))
      {'arm': {'angle': [3.0, 80.0]}, 'pos': [2.0, 0.0]}
  create-graph:
    text: With `create_graph=True` the result can be differentiated.
    check: |
      >>> first = torch.autograd.grad((td ** 3).sum(), td, create_graph=True)
      >>> plain(torch.autograd.grad(first.sum(), td))["pos"]
      [6.0, 12.0]
  allow-unused:
    text: With `allow_unused=True` an input that no output depends on is left out.
    needs: [free-keys]
    check: |
      >>> grads = torch.autograd.grad(dense({"loss": td.get("pos").sum()}, []), td, allow_unused=True)
      >>> grads.get("pos"), grads.get(("arm", "angle"), None)
      (tensor([1., 1.]), None)
  layout:
    text: The gradients have the names and the device of the inputs, which are unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td = marked().requires_grad_()
      >>> gradients = torch.autograd.grad(td * 2, td, torch.ones_like(td))
      >>> assert_same(td.detach(), marked())
      >>> gradients.names, gradients.device
      (['env', 'time'], device(type='cpu'))
samples:
  ones:
    call: |
      leaves = td.clone().requires_grad_()
      torch.autograd.grad(leaves * leaves, leaves, torch.ones_like(td))
    effect: reads
    values: computed
    light: yes
    needs: [only-tensors, only-floats, eager]
    ignores: [lock]
examples:
  forces:
    text: The gradient of an energy with respect to a state.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=[1.0, 2.0]).requires_grad_()
      >>> energy = TensorDict(spring=(state["pos"] ** 2).sum())
      >>> torch.autograd.grad(energy, state)["pos"]
      tensor([2., 4.])
