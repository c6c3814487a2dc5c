trait: tracks-gradients
text: The stored leaves are tensors of this process, on which autograd can record operations and keep gradients.
---
fixture: trainable
text: "`td` has the leaves `pos` and `(arm, angle)`, which require gradients. `pull(leaf)` gives one of them a gradient of 2."
code: |
  td = make({"pos": tensor([1.0, 2.0]), "arm": {"angle": tensor([3.0, 4.0])}}, [2]).requires_grad_()

  def pull(key):
      (td.get(key) * 2).sum().backward()
---
name: TensorDictBase.requires_grad
type: property
summary: Whether any leaf requires a gradient.
see: [TensorDictBase.requires_grad_]
needs: [tracks-gradients]
clauses:
  any-leaf:
    text: One such leaf is enough, at any depth.
    needs: [tracks-gradients]
    check: |
      >>> [make({"pos": ones(2), "arm": {"angle": ones(2, requires_grad=flag)}}, [2]).requires_grad for flag in (False, True)]
      [False, True]
samples:
  read: {call: td.requires_grad, effect: reads, values: computed, light: yes, needs: [eager]}
examples:
  check:
    text: See whether a batch is still attached to a graph.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> td = TensorDict(value=torch.ones(2, requires_grad=True), step=3)
      >>> td.requires_grad, td.detach().requires_grad
      (True, False)
---
name: TensorDictBase.requires_grad_
summary: Set whether autograd records the operations on each leaf.
usage: >-
  Use it to differentiate with respect to the tensors of a tensordict, and read the result from
  [[TensorDictBase.grad]]. Only floating-point and complex tensors can have gradients, so
  [[TensorDictBase.select]] those first. To make them parameters of a module, use [[TensorDictParams]].
signature: (requires_grad=True)
params:
  requires_grad: {type: bool, text: Whether to record.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.requires_grad]
needs: [tracks-gradients]
clauses:
  sets:
    text: The flag of every leaf is set, at any depth and also under a lock. Non-tensor data is skipped.
    check: |
      >>> td = make({"pos": ones(2), "arm": {"angle": ones(2)}, "task": "reach"}, [2]).lock_()
      >>> flags = lambda: (td.get("pos").requires_grad, td.get(("arm", "angle")).requires_grad)
      >>> td.requires_grad_() is td, flags()
      (True, (True, True))
      >>> td.requires_grad_(False) is td, flags()
      (True, (False, False))
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.requires_grad_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  integer:
    type: RuntimeError
    when: A leaf has a dtype without gradients. The message names the key, and no flag changes.
    profile: hardened
    given: |
      td = make({"pos": ones(2), "step": tensor([1, 2])}, [2])
    call: td.requires_grad_()
    control: td.requires_grad_(False)
    mentions: step
    after: |
      >>> td.requires_grad
      False
samples:
  on: {call: td.requires_grad_(), effect: changes, values: computed, needs: [only-floats, eager]}
examples:
  inputs:
    text: Differentiate with respect to the inputs.
    code: |
      >>> from tensordict import TensorDict
      >>> state = TensorDict(pos=3.0).requires_grad_()
      >>> (state["pos"] ** 2).backward()
      >>> state.grad["pos"]
      tensor(6.)
---
name: TensorDictBase.grad
type: property
summary: The gradients of the leaves that have one, or None if none has.
usage: >-
  Read it after `backward()` to get all gradients as one tensordict, with the keys of the tensors that they belong
  to. You can then scale, clip or log them in one call. It is `None` until some tensor has a gradient.
see: [TensorDictBase.zero_grad, TensorDictBase.backward]
needs: [tracks-gradients]
uses: [trainable]
clauses:
  none:
    text: It is None until some leaf has a gradient.
    check: |
      >>> td.grad is None
      True
  gradients:
    text: It holds each gradient under the key of its leaf, with the same batch size.
    check: |
      >>> pull("pos"); pull(("arm", "angle")); pull("pos")
      >>> plain(td.grad), batch(td.grad)
      ({'arm': {'angle': [2.0, 2.0]}, 'pos': [4.0, 4.0]}, [2])
  partial:
    text: A leaf without a gradient is left out.
    needs: [free-keys]
    check: |
      >>> pull(("arm", "angle"))
      >>> plain(td.grad)
      {'arm': {'angle': [2.0, 2.0]}}
  shares:
    text: It holds the gradient tensors themselves, so an in-place call on it changes them.
    check: |
      >>> pull("pos"); pull(("arm", "angle"))
      >>> _ = td.grad.mul_(10)
      >>> plain(td.grad)["pos"]
      [20.0, 20.0]
  assign:
    text: Assigning a tensordict gives each leaf the gradient under its key.
    check: |
      >>> td.grad = make({"pos": tensor([5.0, 6.0]), "arm": {"angle": tensor([7.0, 8.0])}}, [2])
      >>> plain(td.grad)
      {'arm': {'angle': [7.0, 8.0]}, 'pos': [5.0, 6.0]}
  assign-copies:
    text: Where a gradient exists, the new one is copied into it.
    needs: [stable-leaves]
    check: |
      >>> pull("pos")
      >>> before = td.get("pos").grad
      >>> td.grad = make({"pos": tensor([5.0, 6.0]), "arm": {"angle": zeros(2)}}, [2])
      >>> before
      tensor([5., 6.])
  layout:
    text: The gradients of a `TensorDict` have its names and its device.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td = marked().requires_grad_()
      >>> sum(leaf.sum() for leaf in td.values(True, True)).backward()
      >>> td.grad.names, td.grad.device
      (['env', 'time'], device(type='cpu'))
raises:
  assign-keys:
    type: KeyError
    when: The assigned tensordict lacks a key. No gradient changes.
    profile: hardened
    call: 'td.grad = dense({"pos": ones(2)}, [2])'
    control: 'td.grad = dense({"pos": ones(2), "arm": {"angle": ones(2)}}, [2])'
    mentions: arm
    after: |
      >>> td.grad is None
      True
examples:
  descent:
    text: One step of gradient descent.
    code: |
      >>> from tensordict import TensorDict
      >>> params = TensorDict(weight=[1.0, 2.0]).requires_grad_()
      >>> (params["weight"] ** 2).sum().backward()
      >>> params.detach().sub_(params.grad, alpha=0.25)["weight"]
      tensor([0.5000, 1.0000])
---
name: TensorDictBase.zero_grad
summary: Reset the gradient of every leaf.
signature: (set_to_none=True)
params:
  set_to_none: {type: bool, text: Whether to drop the gradients instead of filling them with zeros.}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.grad]
needs: [tracks-gradients]
uses: [trainable]
given: |
  pull("pos")
  pull(("arm", "angle"))
clauses:
  drops:
    text: By default the gradient of each leaf, at any depth, becomes None.
    check: |
      >>> td.zero_grad() is td, td.grad
      (True, None)
  zeros:
    text: With `set_to_none=False` the gradients that exist are filled with zeros, in place.
    check: |
      >>> before = td.grad
      >>> _ = td.zero_grad(set_to_none=False)
      >>> plain(before), td.zero_grad().zero_grad(False).grad
      ({'arm': {'angle': [0.0, 0.0]}, 'pos': [0.0, 0.0]}, None)
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.zero_grad())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  unused: {call: td.zero_grad(), effect: changes, light: yes}
examples:
  between-steps:
    text: Keep two backward passes apart.
    code: |
      >>> from tensordict import TensorDict
      >>> params = TensorDict(weight=1.0).requires_grad_()
      >>> (params["weight"] * 5).backward()
      >>> (params.zero_grad()["weight"] * 2).backward()
      >>> params.grad["weight"]
      tensor(2.)
