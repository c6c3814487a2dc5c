name: compile
type: chapter
title: torch.compile
summary: Code that uses tensordicts compiles into one graph, and a second call with like inputs reuses it.
description: >-
  The compiler works out keys and batch sizes while it traces, so only the tensor operations remain in the
  graph. Two things end a graph, and so are errors under `fullgraph=True`. One is a `with` block on a tensordict that was made outside the function, such as
  `with td.lock_()`: torch enters only the context managers that it saw being built. The other is an
  operation whose structure depends on values, such as indexing the members of a lazy stack with a tensor;
  so do most changes of a lazy stack's batch shape. Each clause here, unless it says otherwise, compiles with `fullgraph=True`, compares the
  result and the argument with those of the plain function, and forbids a recompile on the second call.
see: [export, pytrees, vmap, nn.CudaGraphModule, TensorDictBase.clear_refs_for_compile_]
uses: [compiler]
given: |
  def sample(rows=2):
      return TensorDict(obs=count(rows, 3), next={"reward": count(rows) + 1}, batch_size=[rows])

  @tensordict.tensorclass
  class Step:
      obs: torch.Tensor
      reward: torch.Tensor
clauses:
  construction:
    text: The function may build a tensordict, with nested entries, a batch size, names and a device.
    needs: [cpu]
    check: |
      >>> def build(x):
      ...     return TensorDict({"obs": x, "next": {"obs": x + 1}}, x.shape[:1], device="cpu", names=["env"])
      >>> td = traced(build, lambda: count(2))
      >>> plain(td), batch(td["next"]), td.names, td.device
      ({'next': {'obs': [1.0, 2.0]}, 'obs': [0.0, 1.0]}, [2], ['env'], device(type='cpu'))
  get-set:
    text: It may read, write and remove entries. The changes reach the caller's tensordict.
    check: |
      >>> def edit(td):
      ...     td["total"] = td.pop("obs").sum(-1) + td.get("bonus", 10)
      ...     return td.set("twice", td["total"] * 2)
      >>> plain(traced(edit, sample))
      {'next': {'reward': [1.0, 2.0]}, 'total': [13.0, 22.0], 'twice': [26.0, 44.0]}
  nested-keys:
    text: Keys may be nested, and a write creates the path.
    check: |
      >>> def log(td):
      ...     td["stats", "reward", "squared"] = td["next", "reward"] ** 2
      ...     return td["stats"]
      >>> plain(traced(log, sample))
      {'reward': {'squared': [1.0, 4.0]}}
  iteration:
    text: It may loop over keys and items, and test for a key.
    check: |
      >>> def total(td):
      ...     return sum(leaf.sum() for key, leaf in td.items(True, True) if key != "obs") + ("obs" in td.keys())
      >>> traced(total, sample)
      tensor(4.)
  indexing:
    text: It may index with integers, slices, `None` and integer tensors.
    check: |
      >>> order = tensor([2, 0, 1])
      >>> plain(traced(lambda td: td[order][None, 1:][0], lambda: sample(3))["next"])
      {'reward': [1.0, 2.0]}
  indexed-assignment:
    text: It may assign to an index.
    check: |
      >>> def shift(td):
      ...     td[1:] = td[:2].clone()
      ...     td[0] = 0
      ...     return td["next", "reward"]
      >>> traced(shift, lambda: sample(3))
      tensor([0., 1., 2.])
  select-update:
    text: It may select, exclude and update, also in place.
    check: |
      >>> def merge(td):
      ...     td.update_({"next": {"reward": td["obs"][:, 0]}})
      ...     return td.select(("next", "reward")).update(td.exclude("next")).update({"done": td["obs"][:, 0] > 0})
      >>> plain(traced(merge, sample))
      {'done': [False, True], 'next': {'reward': [0.0, 3.0]}, 'obs': [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]}
  stacking:
    text: It may stack, concatenate and unbind.
    check: |
      >>> def join(td):
      ...     first, second = td.unbind(0)
      ...     return torch.cat([td, torch.stack([second, first])])
      >>> traced(join, sample)["next", "reward"]
      tensor([1., 2., 2., 1.])
  shapes:
    text: It may change the batch shape.
    check: |
      >>> shapes(traced(lambda td: td.reshape(2, 3).permute(1, 0).unsqueeze(0), lambda: sample(6)))
      {'next': {'reward': [1, 3, 2]}, 'obs': [1, 3, 2, 3]}
  apply:
    text: It may apply a function to the leaves of one tensordict or of several.
    check: |
      >>> traced(lambda td: td.apply(torch.square).apply(lambda a, b: a - b, td), sample)["next", "reward"]
      tensor([0., 2.])
  arithmetic:
    text: It may use operators between tensordicts and numbers, methods with a tensor operand, and reductions.
    check: |
      >>> traced(lambda td: (td * 2 + td).sub(td["next", "reward"]).abs().sum(0), sample)["next", "reward"]
      tensor(6.)
  unbatched:
    text: It may read, clone and index a tensordict that holds an [[UnbatchedTensor]].
    profile: hardened
    check: |
      >>> def first(td):
      ...     row = td.clone()[0]
      ...     return row, (row["obs"] * row["gain"]).sum()
      >>> td = sample().set("gain", tensordict.UnbatchedTensor(tensor([3.0, 2.0, 1.0])))
      >>> row, total = torch.compile(first, fullgraph=True, backend="eager")(td)
      >>> total.item(), type(row["gain"]).__name__, batch(row["gain"]), batch(td["gain"])
      (4.0, 'UnbatchedTensor', [], [2])
  unbatched-aot:
    text: So it may with the backends that trace through autograd.
    profile: hardened
    check: |
      >>> build = lambda: sample().set("gain", tensordict.UnbatchedTensor(tensor([3.0, 2.0, 1.0])))
      >>> row = traced(lambda td: td.clone()[0] * 2, build, backend="aot_eager")
      >>> type(row["gain"]).__name__, row["gain"].tolist()
      ('UnbatchedTensor', [6.0, 4.0, 2.0])
  operators:
    text: It may use an operator between a tensordict and a tensor, in either order. An augmented one stays in place.
    profile: hardened
    check: |
      >>> def centre(td):
      ...     mean = tensor([1.0, 2.0])
      ...     results = [td - mean, mean - td, td / mean, mean / (td + mean), td ** mean * mean, (td > mean).float()]
      ...     td -= mean * 2
      ...     return torch.stack([*results, td])["next", "reward"], td
      >>> td = sample() + 1
      >>> results, same = torch.compile(centre, fullgraph=True, backend="aot_eager")(td)
      >>> results.T, same is td, td["next", "reward"]
      (tensor([[ 1.0000, -1.0000,  2.0000,  0.3333,  2.0000,  1.0000,  0.0000],
               [ 1.0000, -1.0000,  1.5000,  0.4000, 18.0000,  1.0000, -1.0000]]), True, tensor([ 0., -1.]))
  nested-region:
    text: A function under `torch.compiler.nested_compile_region` may take and return a tensordict.
    profile: hardened
    check: |
      >>> layer = torch.compiler.nested_compile_region(lambda td: td * 2)
      >>> traced(lambda td: layer(layer(td)), sample)["next", "reward"]
      tensor([4., 8.])
  consolidate:
    text: Without `fullgraph`, it may consolidate to a file, at any batch size.
    profile: hardened
    check: |
      >>> save = torch.compile(lambda td, file: (td + 1).consolidate(file), backend="eager")
      >>> _ = save(sample(2), "two"), save(sample(3), "three")
      >>> [TensorDict.from_consolidated(file)["next", "reward"].tolist() for file in ("two", "three")]
      [[2.0, 3.0], [2.0, 3.0, 4.0]]
  tensor-operand:
    text: Without `fullgraph`, an operator with a tensor keeps its meaning, and an augmented one stays in place.
    check: |
      >>> def centre(td, mean):
      ...     before = td - mean
      ...     td -= mean * 2
      ...     return before
      >>> td = sample()
      >>> torch.compile(centre, backend="eager")(td, tensor(1.0))["next", "reward"], td["next", "reward"]
      (tensor([0., 1.]), tensor([-1.,  0.]))
  locked:
    text: The argument may be locked, and the function may lock what it returns.
    check: |
      >>> traced(lambda td: td.apply(torch.neg).lock_(), lambda: sample().lock_()).is_locked
      True
  blocks:
    text: It may open a `with` block on a tensordict that it has made.
    check: |
      >>> def edit(td):
      ...     with td.flatten_keys() as flat:
      ...         flat["next.reward"] = flat["next.reward"] * 10
      ...     return td["next", "reward"]
      >>> traced(edit, sample)
      tensor([10., 20.])
  outer-blocks:
    text: Without `fullgraph`, a block on an argument keeps its meaning.
    check: |
      >>> def edit(td):
      ...     with td.unlock_():
      ...         td["total"] = td["obs"].sum(-1)
      >>> td = sample().lock_()
      >>> torch.compile(edit, backend="eager")(td)
      >>> td["total"], td.is_locked
      (tensor([ 3., 12.]), True)
  non-tensor:
    text: It may read non-tensor data and pass it on.
    check: |
      >>> def act(td):
      ...     return td.set("action", td["obs"][:, 0] * len(td["task"]))[1]
      >>> row = traced(act, lambda: sample().set_non_tensor("task", "reach"))
      >>> row["action"], row["task"]
      (tensor(15.), 'reach')
  tensorclass:
    text: It may build, read, write, index and stack tensorclasses, and compute with them.
    check: |
      >>> def advance(step):
      ...     step.reward = step.reward + 1
      ...     later = Step(obs=step.obs * 2, reward=step.reward, batch_size=step.batch_size)
      ...     return torch.stack([step[1], later[1]]) + 1
      >>> plain(traced(advance, lambda: Step(obs=count(2), reward=zeros(2), batch_size=[2])))
      {'obs': [2.0, 3.0], 'reward': [2.0, 2.0]}
  lazy-stack:
    text: It may read and write the entries of a lazy stack, and take a member.
    check: |
      >>> def total(stack):
      ...     stack["total"] = stack["obs"].sum(-1)
      ...     return stack[1]["total"]
      >>> traced(total, lambda: tensordict.lazy_stack([sample(), sample() + 1]))
      tensor([ 6., 15.])
  sequential:
    text: It may call a sequence of modules, with a tensordict or with tensors.
    uses: [modules]
    check: |
      >>> sequence = TensorDictSequential(step("obs", "x"), fork(), step("low", ("next", "obs")))
      >>> traced(sequence, sample)["next", "obs"]
      tensor([[1., 2., 3.], [4., 5., 6.]])
      >>> traced(lambda obs: sequence(obs=obs)[-1], lambda: count(2))
      tensor([1., 2.])
  to-module:
    text: It may call a module with other parameters. The module has its own again afterwards.
    check: |
      >>> layer = torch.nn.Linear(1, 1, bias=False)
      >>> own = layer.weight
      >>> def call(params):
      ...     with params.to_module(layer):
      ...         return layer(tensor([2.0]))
      >>> traced(call, lambda: TensorDict(weight=torch.nn.Parameter(full([1, 1], 3.0)))).tolist(), layer.weight is own
      ([6.0], True)
  to-module-computed:
    text: Those parameters may be plain tensors that the function computes.
    profile: hardened
    check: |
      >>> layer = torch.nn.Linear(1, 1, bias=False)
      >>> def call(params):
      ...     with (params + 1).to_module(layer):
      ...         return layer(tensor([2.0]))
      >>> traced(call, lambda: TensorDict(weight=full([1, 1], 3.0))).tolist()
      [8.0]
  func:
    text: It may use `torch.vmap` and `torch.func.grad` on tensordicts.
    profile: hardened
    check: |
      >>> def gradients(td):
      ...     return torch.vmap(torch.func.grad(lambda row: row["obs"].sum() * row.get(("next", "reward"))))(td)
      >>> plain(traced(gradients, sample))
      {'next': {'reward': [3.0, 12.0]}, 'obs': [[1.0, 1.0, 1.0], [2.0, 2.0, 2.0]]}
  other-keys:
    text: A later call with other keys gets the right result, from a new graph.
    check: |
      >>> negate = torch.compile(lambda td: td.apply(torch.neg), fullgraph=True, backend="eager")
      >>> plain(negate(TensorDict(a=1))), plain(negate(TensorDict(a=2, b=3))), plain(negate(TensorDict(b=4)))
      ({'a': -1}, {'a': -2, 'b': -3}, {'b': -4})
  dynamic-batch:
    text: Once the function has seen two batch sizes, a third needs no new graph.
    check: |
      >>> tail = torch.compile(lambda td: torch.stack([td, td + 1])[1, 1:], fullgraph=True, backend="eager")
      >>> batch(tail(sample(4))), batch(tail(sample(5)))
      ([3], [4])
      >>> with torch.compiler.set_stance("fail_on_recompile"):
      ...     td = tail(sample(6))
      >>> batch(td), td["next", "reward"]
      ([5], tensor([3., 4., 5., 6., 7.]))
  backward:
    text: Gradients flow through a compiled function to the leaves of its argument.
    check: |
      >>> td = TensorDict(x=tensor([1.0, 2.0], requires_grad=True), batch_size=[2])
      >>> torch.compile(lambda td: td[1:] * td[1:], fullgraph=True, backend="aot_eager")(td)["x"].backward()
      >>> td["x"].grad
      tensor([0., 4.])
  inductor:
    text: The default backend gives the same results, and makes the same writes in place.
    needs: [inductor]
    timeout: 300
    check: |
      >>> def advance(td):
      ...     td[0] = td[1] * 2
      ...     return torch.stack([td, td + 1])["next", "reward"]
      >>> traced(advance, sample, backend="inductor")
      tensor([[4., 2.], [5., 3.]])
  inductor-module:
    text: So it does for a sequence of modules.
    needs: [inductor]
    uses: [modules]
    timeout: 300
    check: |
      >>> traced(TensorDictSequential(step(("next", "reward"), "x"), fork()), sample, backend="inductor")["high"]
      tensor([3., 4.])
examples:
  returns:
    text: One graph for a step that reads and writes nested entries.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> @torch.compile(fullgraph=True, backend="eager")
      ... def bootstrap(td):
      ...     return td.set("target", td["next", "reward"] + 0.5 * td["next", "value"])
      >>> bootstrap(TensorDict(next={"reward": torch.ones(2), "value": torch.tensor([2.0, 4.0])}, batch_size=[2]))["target"]
      tensor([2., 3.])
---
name: TensorDictBase.clear_refs_for_compile_
summary: Forget, at every depth, the call that a `with` block would undo.
description: >-
  A call such as `lock_` leaves a weak reference on its result, for a `with` block that may follow. A release
  of torch that cannot return weak references from a graph reports `WeakRefVariable`. Call this method on
  the result before the compiled function returns it.
signature: ()
returns: {type: Self, text: This tensordict.}
see: [compile, TensorDictBase.__enter__]
given: |
  td = make({"arm": {"angle": ones(2)}}, [2])
clauses:
  keeps:
    text: The entries and the lock stay as they are.
    check: |
      >>> td.lock_().clear_refs_for_compile_() is td, td.is_locked, plain(td)
      (True, True, {'arm': {'angle': [1.0, 1.0]}})
  forgets:
    text: A block that is opened afterwards undoes nothing.
    check: |
      >>> with td.lock_().clear_refs_for_compile_():
      ...     pass
      >>> td.is_locked
      True
  nested:
    text: The same holds for nested tensordicts.
    needs: [stable-leaves]
    check: |
      >>> arm = td.get("arm").lock_()
      >>> _ = td.clear_refs_for_compile_()
      >>> with arm:
      ...     pass
      >>> arm.is_locked
      True
  open-block:
    text: A block that is already open ends as usual.
    check: |
      >>> with td.lock_():
      ...     _ = td.clear_refs_for_compile_()
      >>> td.is_locked
      False
  compiled:
    text: A compiled function may call it.
    uses: [compiler]
    given: ""
    check: |
      >>> traced(lambda x: TensorDict(y=x + 1).lock_().clear_refs_for_compile_(), lambda: ones(1)).is_locked
      True
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.clear_refs_for_compile_())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  plain: {call: td.clear_refs_for_compile_(), effect: changes, light: yes}
examples:
  frozen-result:
    text: Return a locked tensordict from a compiled function.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> @torch.compile(fullgraph=True, backend="eager")
      ... def moments(x):
      ...     return TensorDict(mean=x.mean(), var=x.var()).lock_().clear_refs_for_compile_()
      >>> moments(torch.tensor([1.0, 3.0])).to_dict()
      {'mean': tensor(2.), 'var': tensor(2.)}
