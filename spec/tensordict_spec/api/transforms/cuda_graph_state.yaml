name: nn.CudaGraphModule.state_dict
summary: Return the state dict of the wrapped module.
signature: ()
returns: {type: "dict[str, Any]", text: What the module's own `state_dict` gives.}
see: [nn.CudaGraphModule.load_state_dict]
uses: [modules, graphs]
clauses:
  same-keys:
    text: The keys get no prefix, and the tensors share memory with the module's.
    check: |
      >>> layer = nn.Linear(2, 1)
      >>> state = CudaGraphModule(layer).state_dict()
      >>> list(state), shares(state["weight"], layer.weight)
      (['weight', 'bias'], True)
  function:
    text: A function that has no `state_dict` gives an empty dict.
    check: |
      >>> CudaGraphModule(torch.neg).state_dict()
      {}
examples:
  checkpoint:
    text: A checkpoint that the bare module can load.
    code: |
      >>> from torch import nn
      >>> from tensordict.nn import CudaGraphModule
      >>> nn.Linear(4, 2).load_state_dict(CudaGraphModule(nn.Linear(4, 2)).state_dict())
      <All keys matched successfully>
---
name: nn.CudaGraphModule.load_state_dict
summary: Load a state dict into the wrapped module.
signature: (state_dict)
params:
  state_dict: {type: "Mapping[str, Any]", text: What goes to the module's own `load_state_dict`.}
returns: {type: None, text: Nothing.}
see: [nn.CudaGraphModule.state_dict]
uses: [modules, graphs]
given: |
  layer = nn.Linear(1, 1, bias=False).requires_grad_(False)
clauses:
  loads:
    text: The values are copied into the module's parameters.
    check: |
      >>> weight = layer.weight
      >>> CudaGraphModule(layer).load_state_dict({"weight": full([1, 1], 3.0)})
      >>> weight.tolist()
      [[3.0]]
  function:
    text: For a function that has no `load_state_dict`, nothing happens.
    check: |
      >>> graphed = CudaGraphModule(torch.neg)
      >>> graphed.load_state_dict({"weight": ones(1)})
      >>> graphed.state_dict()
      {}
  after-capture:
    text: A graph that is already recorded uses the new values.
    needs: [cuda]
    check: |
      >>> graphed = recorded(layer.to("cuda"), gpu(1)[None])
      >>> graphed.load_state_dict({"weight": full([1, 1], 3.0)})
      >>> graphed(gpu(2)[None]).item()
      6.0
raises:
  missing:
    type: RuntimeError
    when: The wrapped module refuses the state dict.
    call: CudaGraphModule(layer).load_state_dict({})
    control: CudaGraphModule(layer).load_state_dict(layer.state_dict())
    mentions: [weight]
examples:
  sync:
    text: Give an actor the weights of a learner.
    code: |
      >>> import torch
      >>> from tensordict.nn import CudaGraphModule
      >>> learner, actor = torch.nn.Linear(4, 2), CudaGraphModule(torch.nn.Linear(4, 2))
      >>> actor.load_state_dict(learner.state_dict())
      >>> torch.equal(actor.state_dict()["weight"], learner.weight)
      True
