name: prototype.symbolic_trace
type: function
summary: Turn a tensordict module, or a sequence of them, into one `torch.fx` graph.
description: >-
  The graph passes tensors straight from one module to the next, and touches the tensordict only to read
  its inputs. This is a prototype, whose interface may change without a deprecation period.
imports: [tensordict.prototype.fx.symbolic_trace]
signature: (td_module)
params:
  td_module:
    type: TensorDictModule | TensorDictSequential
    text: What to trace. Each module wraps a `torch.nn.Module` that `torch.fx` can trace.
returns: {type: TDGraphModule, text: "A module that is called as `traced(tensordict, tensordict_out=None)`."}
see: [compile, export, nn.TensorDictSequential]
uses: [modules]
given: |
  from tensordict.prototype import symbolic_trace

  class Spread(nn.Module):
      def forward(self, centre, radius):
          return centre - radius, centre + radius

  def spread(in_keys=("x", "r"), out_keys=("low", "high")):
      return TensorDictModule(Spread(), list(in_keys), list(out_keys))

  clip = TensorDictModule(nn.ReLU(), ["low"], [("safe", "low")])
  td = TensorDict(x=tensor([1.0, 5.0]), r=full([2], 2.0), batch_size=[2])
clauses:
  module:
    text: A call reads the module's `in_keys`, writes its `out_keys` to the input, and returns the input.
    check: |
      >>> symbolic_trace(spread())(td) is td
      True
      >>> plain(td)
      {'high': [3.0, 7.0], 'low': [-1.0, 3.0], 'r': [2.0, 2.0], 'x': [1.0, 5.0]}
  sequence:
    text: A sequence, which may be nested, writes the outputs of all its modules. Keys may be nested too.
    check: |
      >>> sequence = TensorDictSequential(TensorDictSequential(spread()), clip)
      >>> assert_same(symbolic_trace(sequence)(td.clone()), sequence(td))
      >>> td["safe", "low"]
      tensor([0., 3.])
  overwritten:
    text: A module reads the latest value that was written under a key.
    check: |
      >>> widen = spread(out_keys=["_", "x"])
      >>> plain(symbolic_trace(TensorDictSequential(widen, widen))(td))
      {'r': [2.0, 2.0], 'x': [5.0, 9.0]}
  tensordict-out:
    text: With `tensordict_out`, the outputs go there and the input stays as it is.
    check: |
      >>> out = TensorDict(batch_size=[2])
      >>> symbolic_trace(spread())(td, tensordict_out=out) is out, sorted(out.keys()), sorted(td.keys())
      (True, ['high', 'low'], ['r', 'x'])
  graph:
    text: The result is a `tensordict.prototype.fx.TDGraphModule`. Its `graph` and `code` show one input, from which only the keys that no module writes are read.
    check: |
      >>> import operator
      >>> traced = symbolic_trace(TensorDictSequential(spread(), clip))
      >>> isinstance(traced, tensordict.prototype.fx.TDGraphModule), isinstance(traced.graph, torch.fx.Graph), "def forward" in traced.code
      (True, True, True)
      >>> [source] = [node for node in traced.graph.nodes if node.op == "placeholder"]
      >>> [(node.target is operator.getitem, node.args[1]) for node in source.users]
      [(True, 'x'), (True, 'r')]
  parameters:
    text: It has the same parameters as the module, and gradients reach them.
    check: |
      >>> layer = nn.Linear(2, 1, bias=False)
      >>> traced = symbolic_trace(TensorDictModule(layer, ["x"], ["y"]))
      >>> traced(TensorDict(x=tensor([1.0, 5.0])))["y"].backward()
      >>> [parameter is layer.weight for parameter in traced.parameters()], layer.weight.grad
      ([True], tensor([[1., 5.]]))
  named:
    text: A sequence may have named modules.
    check: |
      >>> symbolic_trace(TensorDictSequential({"spread": spread(), "clip": clip}))(td)["safe", "low"]
      tensor([0., 3.])
  argument-names:
    text: A dict of `in_keys` passes the entries by name.
    check: |
      >>> module = TensorDictModule(Spread(), {"radius": "r", "centre": "x"}, ["low", "high"], out_to_in_map=True)
      >>> symbolic_trace(module)(td)["low"]
      tensor([-1.,  3.])
  selection:
    text: Outputs that a module or a sequence has not selected are not written.
    check: |
      >>> sequence = TensorDictSequential(spread(), clip, selected_out_keys=[("safe", "low")])
      >>> sorted(symbolic_trace(sequence)(td.clone()).keys())
      ['r', 'safe', 'x']
      >>> sorted(symbolic_trace(spread().select_out_keys("high"))(td).keys())
      ['high', 'r', 'x']
  recurrent:
    text: A layer of torch may have several outputs.
    profile: hardened
    check: |
      >>> module = TensorDictModule(nn.LSTMCell(2, 3), ["x"], ["hidden", "cell"])
      >>> assert_same(symbolic_trace(module)(TensorDict(x=ones(2))), module(TensorDict(x=ones(2))))
raises:
  other-type:
    type: TypeError
    when: "`td_module` is neither a `TensorDictModule` nor a `TensorDictSequential`."
    call: symbolic_trace(nn.ReLU())
    control: symbolic_trace(clip)
  own-forward:
    type: TypeError
    when: A subclass has a `forward` of its own, which the graph would pass over.
    profile: hardened
    given: |
      from tensordict.prototype import symbolic_trace

      class Plain(TensorDictModule):
          pass

      class Twice(TensorDictModule):
          def forward(self, tensordict):
              return super().forward(super().forward(tensordict))
    call: symbolic_trace(Twice(nn.Tanh(), ["x"], ["x"]))
    control: symbolic_trace(Plain(nn.Tanh(), ["x"], ["x"]))
    mentions: [Twice]
  function:
    type: RuntimeError
    when: A module wraps a plain function.
    call: |
      symbolic_trace(TensorDictModule(lambda x: x.relu(), ["x"], ["y"]))
    control: symbolic_trace(TensorDictModule(nn.ReLU(), ["x"], ["y"]))
  missing-key:
    type: KeyError
    when: The result is called on a tensordict that lacks an input.
    call: symbolic_trace(clip)(td)
    control: symbolic_trace(clip)(td.set("low", ones(2)))
    mentions: [low]
examples:
  actor:
    text: Two modules in one graph.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> from tensordict.prototype import symbolic_trace
      >>> actor = symbolic_trace(TensorDictSequential(
      ...     TensorDictModule(torch.nn.ReLU(), ["obs"], ["logits"]),
      ...     TensorDictModule(torch.nn.Softmax(-1), ["logits"], ["probs"]),
      ... ))
      >>> actor(TensorDict(obs=torch.tensor([-1.0, -4.0])))["probs"]
      tensor([0.5000, 0.5000])
