name: nn.CudaGraphModule
type: class
summary: Record a function as a CUDA graph, and replay the graph in place of later calls.
description: >-
  A replay launches every recorded kernel with one call, and runs none of the function's Python. So the
  function must do the same GPU work each time: no branch on a tensor's value, no shape that depends on
  data, no read on the host, no work on CPU tensors. Not all of this can be checked, and a function that
  breaks a rule may give wrong results. It should return detached tensors; a training step keeps its
  backward pass and its optimizer inside. Calls share one set of buffers, so issue them from one stream,
  and have that stream wait for any other that writes the inputs. The class is a prototype.
imports: [tensordict.nn.cudagraphs.CudaGraphModule]
signature: (module, warmup=2, in_keys=None, out_keys=None, device=None)
params:
  module:
    type: Callable
    text: A function of tensors or of a tensordict. It returns a tensor, a tensordict, or a pytree of them.
  warmup:
    type: int
    text: The number of the call that records. A compiled function must have finished compiling before that call.
  in_keys:
    type: list[NestedKey] | None
    text: The entries that the function reads, if its first argument is a tensordict. The list may be empty. `None` means that it takes tensors.
  out_keys: {type: "list[NestedKey] | None", text: The entries that it writes.}
  device: {type: torch.device | None, text: The device of the stream for warm-up and capture. By default the current one.}
see: [compile, nn.TensorDictModule, nn.dispatch]
uses: [modules, graphs]
given: |
  def double(td):
      return td.set("y", td["x"] * 2)
clauses:
  not-a-module:
    text: It is no `torch.nn.Module`, and has no parameters to hand to an optimizer.
    check: |
      >>> graphed = CudaGraphModule(nn.Linear(1, 1))
      >>> isinstance(graphed, nn.Module), hasattr(graphed, "parameters")
      (False, False)
  own-keys:
    text: A module's own `in_keys` and `out_keys` serve when the arguments are left out or empty.
    check: |
      >>> graphed = CudaGraphModule(step("x", "y"), in_keys=[])
      >>> graphed.in_keys, graphed.out_keys
      (['x'], ['y'])
  default-keys:
    text: "`out_keys` defaults to an empty list if there are `in_keys`, and to `None` if not."
    check: |
      >>> CudaGraphModule(double, in_keys=["x"]).out_keys, CudaGraphModule(torch.neg).out_keys
      ([], None)
  keywords:
    text: With `in_keys`, a call may pass those entries as tensors, and then gets the entries at `out_keys`.
    check: |
      >>> CudaGraphModule(double, in_keys=["x"], out_keys=["y"])(x=ones(2))
      tensor([2., 2.])
      >>> CudaGraphModule(fork())(ones(1))
      (tensor([0.]), tensor([2.]))
  empty-in-keys:
    text: With `in_keys=[]` the function takes a tensordict.
    check: |
      >>> td = TensorDict(x=ones(2))
      >>> CudaGraphModule(double, in_keys=[])(td) is td, td["y"]
      (True, tensor([2., 2.]))
  without-cuda:
    text: Without CUDA every call runs the function, whatever `warmup` is.
    needs: [no-cuda]
    check: |
      >>> calls = []
      >>> graphed = CudaGraphModule(lambda x, scale: calls.append(x) or x * scale, warmup=1)
      >>> [graphed(full([1], value), scale=2).item() for value in (1, 2, 3)], len(calls)
      ([2, 4, 6], 3)
  without-cuda-module:
    text: A tensordict module then writes to its input, or to `tensordict_out`, as it does unwrapped.
    needs: [no-cuda]
    check: |
      >>> graphed = CudaGraphModule(step("x", "y"))
      >>> for value in (1, 2, 3):
      ...     td, out = TensorDict(x=value), TensorDict()
      ...     print(graphed(td, tensordict_out=out) is out, plain(out), plain(td), graphed(td) is td, plain(td))
      True {'y': 2} {'x': 1} True {'x': 1, 'y': 2}
      True {'y': 3} {'x': 2} True {'x': 2, 'y': 3}
      True {'y': 4} {'x': 3} True {'x': 3, 'y': 4}
  warmup:
    text: The calls up to number `warmup` run the function, and the last of them records it. Later calls replay. Each gives the result for its own inputs.
    needs: [cuda]
    check: |
      >>> calls = []
      >>> graphed = CudaGraphModule(lambda x: calls.append(None) or x * 2, warmup=3)
      >>> for value in range(5):
      ...     calls.clear()
      ...     print(graphed(gpu(value)).item(), "ran" if calls else "replayed")
      0.0 ran
      2.0 ran
      4.0 ran
      6.0 replayed
      8.0 replayed
  side-stream:
    text: Warm-up and capture run on another stream than the caller's.
    needs: [cuda]
    check: |
      >>> streams = []
      >>> _ = recorded(lambda x: streams.append(torch.cuda.current_stream()) or x + 1, gpu(1))
      >>> {stream == torch.cuda.current_stream() for stream in streams}
      {False}
  device:
    text: That stream is on `device`.
    needs: [cuda]
    check: |
      >>> last, streams = torch.device("cuda", torch.cuda.device_count() - 1), []
      >>> graphed = CudaGraphModule(lambda x: streams.append(torch.cuda.current_stream()) or x + 1, device=last)
      >>> [graphed(gpu(value).to(last)).item() for value in range(3)]
      [1.0, 2.0, 3.0]
      >>> {stream.device == last for stream in streams}
      {True}
  current-stream:
    text: A replay runs on the caller's current stream, after the work that is queued there.
    needs: [cuda]
    check: |
      >>> graphed, side = recorded(torch.neg, gpu(0)), torch.cuda.Stream()
      >>> side.wait_stream(torch.cuda.current_stream())
      >>> with torch.cuda.stream(side):
      ...     graphed(ones(2**24, device="cuda").mean(0, keepdim=True)).tolist()
      [-1.0]
  pytrees:
    text: Arguments may be passed by keyword and may be tensordicts. The result may be a pytree.
    needs: [cuda]
    check: |
      >>> graphed = CudaGraphModule(lambda td, *, shift: {"sum": td["x"] + shift, "all": (td * 2,)})
      >>> for value in (1, 2, 3):
      ...     result = graphed(TensorDict(x=gpu(value)), shift=gpu(10 * value))
      >>> result["sum"].tolist(), plain(result["all"][0])
      ([33.0], {'x': [6.0]})
  results-copied:
    text: Results are copies, which a later replay leaves alone. That holds also for an input that the function returns.
    needs: [cuda]
    check: |
      >>> graphed, x = recorded(lambda x: (x, x + 1), gpu(0)), gpu(1)
      >>> first, second = graphed(x), graphed(gpu(5))
      >>> torch.cat(first).tolist(), torch.cat(second).tolist(), shares(first[0], x)
      ([1.0, 2.0], [5.0, 6.0], False)
  same-tensordict:
    text: If a tensordict module returns its input, so does a replay, which stores copies of the outputs there.
    needs: [cuda]
    check: |
      >>> graphed = recorded(step("x", ("next", "x")), TensorDict(x=gpu(0)))
      >>> first, second = TensorDict(x=gpu(1)), TensorDict(x=gpu(5))
      >>> graphed(first) is first, graphed(second) is second
      (True, True)
      >>> plain(first), plain(second)
      ({'next': {'x': [2.0]}, 'x': [1.0]}, {'next': {'x': [6.0]}, 'x': [5.0]})
  overwritten-input:
    text: A module may write the key that it reads.
    needs: [cuda]
    check: |
      >>> graphed, td = CudaGraphModule(step("x", "x")), TensorDict(x=gpu(0))
      >>> [graphed(td)["x"].item() for _ in range(4)]
      [1.0, 2.0, 3.0, 4.0]
  new-tensordict:
    text: If it returns another tensordict, a replay returns a copy of that, and leaves the input alone.
    needs: [cuda]
    check: |
      >>> graphed, td = recorded(step("x", "y", inplace=False), TensorDict(x=gpu(0))), TensorDict(x=gpu(1))
      >>> first, second = graphed(td), graphed(TensorDict(x=gpu(5)))
      >>> plain(first), plain(second), plain(td)
      ({'y': [2.0]}, {'y': [6.0]}, {'x': [1.0]})
  replay-keywords:
    text: A replay of a tensordict module takes its inputs as keywords too.
    needs: [cuda]
    check: |
      >>> graphed = CudaGraphModule(step("x", "y"))
      >>> [graphed(x=gpu(value)).item() for value in range(4)]
      [1.0, 2.0, 3.0, 4.0]
  replay-tensordict-out:
    text: A replay writes to `tensordict_out` if there is one.
    needs: [cuda]
    check: |
      >>> graphed = CudaGraphModule(step("x", "y"))
      >>> for value in range(3):
      ...     td, out = TensorDict(x=gpu(value)), TensorDict()
      ...     print(graphed(td, tensordict_out=out) is out, plain(out), plain(td))
      True {'y': [1.0]} {'x': [0.0]}
      True {'y': [2.0]} {'x': [1.0]}
      True {'y': [3.0]} {'x': [2.0]}
  inputs-copied:
    text: A replay works on its own copies of the inputs, so an in-place write does not reach the caller's tensor.
    needs: [cuda]
    check: |
      >>> x = gpu(1)
      >>> recorded(lambda x: x.add_(1), gpu(0))(x).item(), x.item()
      (2.0, 1.0)
  training:
    text: The function may train parameters that it reads from its scope. Each call takes exactly one step.
    needs: [cuda]
    check: |
      >>> weight = nn.Parameter(gpu(0))
      >>> optimizer = torch.optim.SGD([weight], lr=1)
      >>> def train(x):
      ...     optimizer.zero_grad()
      ...     loss = (weight * x).sum()
      ...     loss.backward()
      ...     optimizer.step()
      ...     return loss.detach()
      >>> graphed = CudaGraphModule(train)
      >>> [graphed(gpu(value)).item() for value in (1, 2, 3, 4)], weight.item()
      ([0.0, -2.0, -9.0, -24.0], -10.0)
  first-run:
    text: Even with `warmup=1`, what the function sets up on its first run stays out of the graph.
    needs: [cuda]
    check: |
      >>> state = {}
      >>> def accumulate(x):
      ...     if not state:
      ...         state["total"] = torch.zeros_like(x)
      ...     return state["total"].add_(x).clone()
      >>> graphed = CudaGraphModule(accumulate, warmup=1)
      >>> [graphed(gpu(value)).item() for value in (1, 2, 3)]
      [1.0, 3.0, 6.0]
  constant-kept:
    text: A function of a tensordict keeps the captured value of an argument that is no tensor.
    needs: [cuda]
    check: |
      >>> graphed = recorded(lambda td, scale: td.set("y", td["x"] * scale), TensorDict(x=gpu(0)), 2, in_keys=["x"], out_keys=["y"])
      >>> graphed(TensorDict(x=gpu(1)), 10)["y"].item()
      2.0
  interaction-kept:
    text: A probabilistic module keeps the interaction type of the capture.
    needs: [cuda]
    uses: [graph-sampler]
    check: |
      >>> with set_interaction_type("random"):
      ...     graphed(TensorDict(loc=gpu(3), scale=gpu(1)))["sample"].item()
      3.0
raises:
  warmup-zero:
    type: ValueError
    when: "`warmup` is not a positive integer."
    call: CudaGraphModule(torch.neg, warmup=0)
    control: CudaGraphModule(torch.neg, warmup=1)
  requires-grad:
    type: RuntimeError
    when: A tensor argument requires a gradient.
    call: CudaGraphModule(torch.neg)(ones(1, requires_grad=True))
    control: CudaGraphModule(torch.neg)(ones(1))
  no-keywords:
    type: TypeError
    when: With `in_keys=[]`, a call passes entries as keywords.
    call: CudaGraphModule(double, in_keys=[])(x=ones(1))
    control: CudaGraphModule(double, in_keys=["x"])(x=ones(1))
  cpu-input:
    type: ValueError
    when: At the capture, an input is not on a CUDA device.
    needs: [cuda]
    call: recorded(torch.neg, gpu(1).cpu())
    control: recorded(torch.neg, gpu(1))
  entry-requires-grad:
    type: RuntimeError
    when: At the capture, an entry at one of `in_keys` requires a gradient.
    needs: [cuda]
    call: recorded(step("x", "y"), TensorDict(x=gpu(1).requires_grad_()))
    control: recorded(step("x", "y"), TensorDict(x=gpu(1)))
  shape:
    type: ValueError
    when: After the capture, a tensor has another shape, even one that broadcasts.
    needs: [cuda]
    call: recorded(torch.neg, gpu(1, 2))(gpu(3))
    control: recorded(torch.neg, gpu(1, 2))(gpu(3, 4))
  entry-shape:
    type: ValueError
    when: After the capture, an entry has another shape.
    needs: [cuda]
    call: recorded(step("x", "y"), TensorDict(x=gpu(1, 2)))(TensorDict(x=gpu(3)))
    control: recorded(step("x", "y"), TensorDict(x=gpu(1, 2)))(TensorDict(x=gpu(3, 4)))
  batch-size:
    type: ValueError
    when: After the capture, the tensordict has another batch size.
    needs: [cuda]
    call: recorded(step("x", "y"), TensorDict(x=gpu(1, 2)))(TensorDict(x=gpu(3, 4), batch_size=[2]))
    control: recorded(step("x", "y"), TensorDict(x=gpu(1, 2)))(TensorDict(x=gpu(3, 4)))
  dtype:
    type: ValueError
    when: After the capture, a tensor has another dtype.
    needs: [cuda]
    profile: hardened
    call: recorded(torch.neg, gpu(1).long())(gpu(0.5))
    control: recorded(torch.neg, gpu(1))(gpu(0.5))
  missing-key:
    type: KeyError
    when: After the capture, the tensordict lacks one of `in_keys`. It may lack other entries that it had.
    needs: [cuda]
    given: |
      graphed = recorded(step("obs", "y"), TensorDict(obs=gpu(1), spare=gpu(1)))
    call: graphed(TensorDict(spare=gpu(1)))
    control: graphed(TensorDict(obs=gpu(1)))
    mentions: [obs]
  constant:
    type: ValueError
    when: After the capture of a function of tensors, an argument that is no tensor has another value.
    needs: [cuda]
    call: recorded(torch.mul, gpu(1), 2.0)(gpu(1), 3.0)
    control: recorded(torch.mul, gpu(1), 2.0)(gpu(5), 2.0)
  ignored-keys:
    type: ValueError
    when: "`in_keys` or `out_keys` is not empty, and differs from the module's own."
    profile: hardened
    needs: [cuda]
    call: CudaGraphModule(step("x", "y"), out_keys=["z"])
    control: CudaGraphModule(step("x", "y"), in_keys=[], out_keys=["y"])
  ignored-keys-without-cuda:
    type: ValueError
    when: The same holds without CUDA, and the message names the argument.
    profile: hardened
    needs: [no-cuda]
    call: CudaGraphModule(step("x", "y"), in_keys=["z"])
    control: CudaGraphModule(step("x", "y"), in_keys=["x"], out_keys=[])
    mentions: [in_keys]
  changed-constant:
    type: ValueError
    when: After the capture of a function of a tensordict, an argument that is no tensor has another value.
    profile: hardened
    needs: [cuda]
    given: |
      graphed = recorded(lambda td, scale: td.set("y", td["x"] * scale), TensorDict(x=gpu(0)), 2, in_keys=["x"], out_keys=["y"])
    call: graphed(TensorDict(x=gpu(1)), 10)
    control: graphed(TensorDict(x=gpu(1)), 2)
  interaction-type:
    type: RuntimeError
    when: A module that holds a probabilistic module is replayed under another interaction type.
    profile: hardened
    needs: [cuda]
    uses: [graph-sampler]
    given: |
      def replay(interaction):
          with set_interaction_type(interaction):
              graphed(TensorDict(loc=gpu(3), scale=gpu(1)))
    call: replay("random")
    control: replay("mean")
warns:
  no-cuda:
    type: UserWarning
    when: The constructor finds no CUDA device. Calls do not warn again.
    needs: [no-cuda]
    given: |
      graphed = CudaGraphModule(torch.neg)
    call: CudaGraphModule(torch.neg)
    control: graphed(ones(1))
examples:
  policy:
    text: A policy whose kernels are launched together from the third call on. Without a GPU it runs as usual.
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> from tensordict.nn import CudaGraphModule, TensorDictModule
      >>> device = "cuda" if torch.cuda.is_available() else "cpu"
      >>> policy = CudaGraphModule(TensorDictModule(torch.nn.Hardtanh(), ["obs"], ["action"]))
      >>> [policy(TensorDict(obs=obs, device=device))["action"].item() for obs in (-3.0, 0.5, 2.0)]
      [-1.0, 0.5, 1.0]
---
fixture: graph-sampler
text: "`graphed`, a recorded module that was captured while it gave the mean of a normal distribution."
code: |
  from tensordict.nn import ProbabilisticTensorDictModule, set_interaction_type

  sampler = ProbabilisticTensorDictModule(
      ["loc", "scale"], ["sample"], distribution_class=torch.distributions.Normal, distribution_kwargs={"validate_args": False}
  )
  with set_interaction_type("mean"):
      graphed = recorded(sampler, TensorDict(loc=gpu(0), scale=gpu(1)))
