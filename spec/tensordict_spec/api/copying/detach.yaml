name: TensorDictBase.data
type: property
summary: The leaves without their autograd history, in the same storage.
usage: >-
  Use `data` to write into parameters without autograd recording it, as in `params.data.update_(saved)` or a
  moving average of weights. To read values without their graph, prefer [[TensorDictBase.detach]], with which
  autograd still notices a write that would spoil a gradient.
returns: {type: Self, text: A new tensordict.}
see: [TensorDictBase.detach]
needs: [tracks-gradients]
given: |
  td = make({"bias": zeros(2), "head": {"weight": ones(2, requires_grad=True)}}, [2])
clauses:
  no-grad:
    text: Its leaves have the same values, and need no gradient.
    needs: [tracks-gradients]
    check: |
      >>> assert_same(td.data, td)
      >>> td.data.get(("head", "weight")).requires_grad, td.get(("head", "weight")).requires_grad
      (False, True)
  shares:
    text: A write into it changes the tensordict, even where a leaf needs a gradient.
    check: |
      >>> _ = td.data.set_(("head", "weight"), tensor([3.0, 4.0]))
      >>> plain(td)
      {'bias': [0.0, 0.0], 'head': {'weight': [3.0, 4.0]}}
  lock:
    text: It is locked if the tensordict is.
    check: |
      >>> td.data.is_locked, td.lock_().data.is_locked
      (False, True)
  assigns:
    text: Assigning a tensordict gives its values to the leaves with the same keys, and leaves the others alone.
    check: |
      >>> td.data = make({"head": {"weight": tensor([3.0, 4.0])}}, [2])
      >>> plain(td)
      {'bias': [0.0, 0.0], 'head': {'weight': [3.0, 4.0]}}
  rebinds:
    text: After an assignment the leaves are the same tensors, and use the storage of the assigned ones.
    needs: [stable-leaves]
    check: |
      >>> bias, new = td.get("bias"), ones(2)
      >>> td.data = dense({"bias": new}, [2])
      >>> td.get("bias") is bias, shares(bias, new)
      (True, True)
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.data)
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.data)
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  unknown-key:
    type: KeyError
    when: The assigned tensordict has a key that this one lacks.
    call: 'td.data = make({"scale": ones(2)}, [2])'
    control: 'td.data = make({"bias": ones(2)}, [2])'
  batch-size:
    type: RuntimeError
    when: The assigned tensordict, or one nested in it, has another batch size than its counterpart.
    call: 'td.data = make({"head": dense({"weight": ones(2, 1)}, [2, 1])}, [2])'
    control: 'td.data = make({"head": dense({"weight": ones(2, 1)}, [2])}, [2])'
  atomic:
    type: KeyError
    when: One key of the assigned tensordict is unknown. No leaf is rebound.
    profile: hardened
    call: 'td.data = dense({"bias": ones(2), "head": {"scale": ones(2)}}, [2])'
    control: 'td.data = dense({"bias": ones(2)}, [2])'
    mentions: [scale]
    after: |
      >>> plain(td)["bias"]
      [0.0, 0.0]
samples:
  read: {call: td.data, effect: view, needs: [eager]}
examples:
  reset:
    text: Write into parameters without recording the write.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> params = TensorDict(bias=torch.ones(2, requires_grad=True))
      >>> _ = params.data.apply_(torch.zeros_like)
      >>> params["bias"]
      tensor([0., 0.], requires_grad=True)
---
name: TensorDictBase.detach
summary: Return a tensordict of the leaves, detached from the autograd graph.
usage: >-
  Use it before you keep a model's outputs, in a log or a replay buffer, so that their autograd graph can be
  freed. It also stops gradients at a target. The memory is still shared, so add [[TensorDictBase.clone]] if the
  tensors will change, as parameters do.
signature: ()
returns: {type: Self, text: A new tensordict.}
see: [TensorDictBase.detach_, TensorDictBase.data]
needs: [tracks-gradients]
given: |
  td = make({"next": {"value": ones(2, requires_grad=True) * 2}}, [2], names=["env"], device="cpu")
clauses:
  detaches:
    text: The leaves of the result need no gradient. Those of the tensordict still do.
    needs: [tracks-gradients, cpu]
    check: |
      >>> td.detach().get(("next", "value")), td.get(("next", "value")).requires_grad
      (tensor([2., 2.]), True)
  shares:
    text: Both use the same storage.
    needs: [cpu]
    check: |
      >>> _ = td.detach().set_(("next", "value"), zeros(2))
      >>> plain(td)
      {'next': {'value': [0.0, 0.0]}}
  metadata:
    text: The batch size, names, device and lock carry over.
    needs: [cpu]
    check: |
      >>> result = td.detach()
      >>> batch(result), result.names, result.device, result.is_locked, td.lock_().detach().is_locked
      ([2], ['env'], device(type='cpu'), False, True)
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.detach())
      True
samples:
  plain: {call: td.detach(), effect: view}
examples:
  for-logging:
    text: Keep the losses and let go of their graph.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> weight = torch.tensor(3.0, requires_grad=True)
      >>> TensorDict(loss=weight**2).detach()["loss"]
      tensor(9.)
---
name: TensorDictBase.detach_
summary: Detach every leaf from the autograd graph in place.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.detach]
needs: [tracks-gradients]
given: |
  td = make({"next": {"value": ones(2, requires_grad=True) * 2}}, [2])
clauses:
  detaches:
    text: The leaves keep their values and no longer need a gradient. A lock does not prevent it.
    needs: [tracks-gradients]
    check: |
      >>> td.lock_().detach_() is td, td.get(("next", "value"))
      (True, tensor([2., 2.]))
  same-tensors:
    text: The leaves stay the same tensors.
    needs: [tracks-gradients, stable-leaves]
    check: |
      >>> value = td.get(("next", "value"))
      >>> td.detach_().get(("next", "value")) is value, value.requires_grad
      (True, False)
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.detach_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  plain: {call: td.detach_(), effect: changes, values: described, needs: [eager]}
examples:
  truncate:
    text: Cut the history of a recurrent state.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> state = TensorDict(hidden=torch.zeros(2, requires_grad=True).tanh())
      >>> state.detach_()["hidden"]
      tensor([0., 0.])
