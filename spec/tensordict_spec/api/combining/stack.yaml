name: stack
type: function
summary: Stack tensordicts along a new batch dimension.
usage: |
  Use `stack`, or `torch.stack`, to turn a list of samples or steps into one batch with a new dimension. The
  inputs need the same keys and shapes, and their data is copied. To lengthen a dimension that exists, use
  [[cat]].

  If the shapes differ, [[pad_sequence]] pads them to one length, and [[lazy_stack]] keeps them as they are.
signature: (input, dim=0, *, out=None)
params:
  input: {type: "Sequence[TensorDictBase]", text: "Tensordicts with the same batch size, keys and leaf shapes."}
  dim: {type: int, text: The position of the new dimension in the batch size of the result.}
  out: {type: TensorDictBase | None, text: A tensordict that receives the result.}
returns: {type: TensorDictBase, text: "The stack, or `out`."}
see: [cat, torch.stack, TensorDictBase.stack, pad_sequence]
given: |
  from tensordict import stack
  first = make({"obs": count(2, 3), "next": {"reward": tensor([1.0, 2.0])}}, [2])
  second = make({"obs": -count(2, 3), "next": {"reward": tensor([3.0, 4.0])}}, [2])
clauses:
  stacks:
    text: Each leaf of the result is `torch.stack` of the leaves at its key, and the batch size gains `len(input)` at `dim`.
    check: |
      >>> result = stack([first, second, first])
      >>> batch(result), plain(result)["next"]
      ([3, 2], {'reward': [[1.0, 2.0], [3.0, 4.0], [1.0, 2.0]]})
      >>> result = stack([first, second, first], 1)
      >>> batch(result), plain(result)["next"], shapes(result)["obs"]
      ([2, 3], {'reward': [[1.0, 3.0, 1.0], [2.0, 4.0, 2.0]]}, [2, 3, 3])
  negative-dim:
    text: A negative `dim` counts from the end of the result's batch size, not of each leaf.
    check: |
      >>> shapes(stack([first, second] * 2, -1))
      {'next': {'reward': [2, 4]}, 'obs': [2, 4, 3]}
  copies:
    text: The result shares no memory with the inputs.
    check: |
      >>> _ = stack([first, second]).set_("obs", zeros(2, 2, 3))
      >>> assert_same(first.get("obs"), count(2, 3))
  longer-nested:
    text: A nested tensordict keeps its further batch dimensions.
    given: |
      td = make({"agents": dense({"pos": zeros(2, 5)}, [2, 5])}, [2])
    check: |
      >>> batch(tensordict.stack([td, td, td], -1).get("agents"))
      [2, 3, 5]
  names:
    text: Names that all inputs share are kept, and the new dimension has none. If the names differ, the result has none.
    kinds: [dense, tensorclass]
    given: |
      env, time = (make({"obs": zeros(2)}, [2], names=[name]) for name in ("env", "time"))
    check: |
      >>> tensordict.stack([env, env]).names, tensordict.stack([env, time]).names
      ([None, 'env'], [None, None])
  device-and-lock:
    text: The result has the device of the inputs, and is not locked.
    given: |
      td = make({"obs": zeros(2)}, [2], device="cpu").lock_()
    check: |
      >>> result = tensordict.stack([td, td])
      >>> result.device, result.is_locked
      (device(type='cpu'), False)
  class:
    text: Tensordicts give a `TensorDict`, tensorclasses their own class, and lazy stacks a lazy stack.
    kinds: [dense, lazy, tensorclass]
    check: |
      >>> type(stack([first, second])) is type(first)
      True
  mixed-kinds:
    text: Lazy stacks and dense tensordicts together give a `TensorDict`.
    kinds: [lazy]
    check: |
      >>> result = stack([first, second.to_tensordict()])
      >>> type(result).__name__, plain(result)["next"]
      ('TensorDict', {'reward': [[1.0, 2.0], [3.0, 4.0]]})
  non-tensor:
    text: Non-tensor data is stacked too, so that each position keeps its object.
    needs: [str-stays-str]
    given: |
      left, right = (make({"obs": zeros(2), "arm": arm}, [2]) for arm in ("left", "right"))
    check: |
      >>> plain(tensordict.stack([left, right], 1))["arm"]
      [['left', 'right'], ['left', 'right']]
  gradients:
    text: Gradients flow from the result to the inputs.
    given: |
      weight = ones(2, requires_grad=True)
      td = dense({"w": weight}, [2])
    check: |
      >>> tensordict.stack([td, td, td]).get("w").sum().backward()
      >>> weight.grad
      tensor([3., 3.])
  out:
    text: With `out`, the values go into its existing tensors, even if it is locked, and it is returned.
    check: |
      >>> obs = zeros(2, 2, 3)
      >>> out = dense({"obs": obs, "next": {"reward": zeros(2, 2)}}, [2, 2]).lock_()
      >>> stack([first, second], out=out) is out
      True
      >>> assert_same(obs[1], -count(2, 3))
  out-gains-keys:
    text: The entries that `out` lacks are added to it.
    profile: hardened
    check: |
      >>> shapes(stack([first, second], out=dense({}, [2, 2])))
      {'next': {'reward': [2, 2]}, 'obs': [2, 2, 3]}
  dim-outside:
    text: A `dim` outside the batch dimensions of the result gives a `FutureWarning` or an `IndexError`.
    given: |
      import warnings
      td = dense({"obs": zeros(2, 2)}, [2])
      warnings.simplefilter("error", FutureWarning)
    check: |
      >>> batch(tensordict.stack([td, td], 1))
      [2, 2]
      >>> try:
      ...     tensordict.stack([td, td], 2)
      ... except (FutureWarning, IndexError):
      ...     print("told")
      told
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: tensordict.stack([td, td]))
      True
  aftermath:
    text: "`TensorDict` inputs give a result with their names and device, and with new leaves. The result has no lock. They are themselves unchanged."
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.stack([td, td], 1))
      {'names': ['env', None, 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked((2, 2, 3), locked=False).rename(None).zero_().lock_()
      >>> result = tensordict.stack([td, td], out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
raises:
  batch-sizes:
    type: RuntimeError
    when: The batch sizes differ.
    call: stack([first, second[:1]])
    control: stack([first[:1], second[:1]])
  keys:
    type: RuntimeError
    when: The keys differ.
    needs: [free-keys, selects-keys]
    call: stack([first.to_tensordict(), second.exclude("obs")])
    control: stack([first.to_tensordict().exclude("obs"), second.exclude("obs")])
  shapes:
    type: RuntimeError
    when: The leaves at a key differ in shape. The message names the key.
    given: |
      short, long = (dense({"tokens": zeros(2, n)}, [2]) for n in (3, 4))
    call: tensordict.stack([short, long])
    control: tensordict.stack([long, long])
    mentions: [tokens, The shapes of the tensors to stack is incompatible]
  out-size:
    type: RuntimeError
    when: "`out` does not have the batch size of the result."
    given: |
      td, out = dense({"obs": ones(2)}, [2]), dense({"obs": zeros(3, 2)}, [3, 2])
    call: tensordict.stack([td, td], out=out)
    control: tensordict.stack([td, td, td], out=out)
  dim:
    type: IndexError
    when: "`dim` is outside the batch dimensions of the result, even if every leaf has it."
    profile: hardened
    given: |
      td = make({"obs": zeros(2, 2)}, [2])
    call: tensordict.stack([td, td], 2)
    control: tensordict.stack([td, td], 1)
  names-the-key:
    type: RuntimeError
    when: Only some inputs have a nested key. The message names it.
    profile: hardened
    given: |
      few, more = dense({"next": {"obs": 1}}, []), dense({"next": {"obs": 1, "done": 0}}, [])
    call: tensordict.stack([few, more])
    control: tensordict.stack([more, more])
    mentions: "('next', 'done')"
  unbatched:
    type: RuntimeError
    when: The inputs hold `UnbatchedTensor`s of different values at a key.
    profile: hardened
    given: |
      low, high = (dense({"gain": tensordict.UnbatchedTensor(full((3,), x))}, []) for x in (1.0, 2.0))
    call: tensordict.stack([low, high])
    control: tensordict.stack([low, low.clone()])
    mentions: gain
  some-members:
    type: RuntimeError
    when: A dense input meets a lazy stack in which only some members have a key.
    profile: hardened
    given: |
      even = dense({"obs": zeros(2)}, [2])
      uneven = tensordict.lazy_stack([TensorDict(obs=1.0, done=True), TensorDict(obs=2.0)])
    call: tensordict.stack([even, uneven])
    control: tensordict.stack([even, uneven.exclude("done")])
    mentions: done
laws:
  like-torch:
    text: For any batch size and `dim`, each leaf is what `torch.stack` gives, and indexing gives each input back with its strings.
    needs: [str-stays-str]
    given: ""
    code: |
      @law(size=st.lists(st.integers(1, 3), min_size=1, max_size=2), n=st.integers(1, 3), data=st.data(), examples=10)
      def holds(size, n, data):
          dim = data.draw(st.integers(-len(size) - 1, len(size)))
          leaves = [count(*size, 2) + i for i in range(n)]
          items = [make({"deep": {"x": x}, "tag": f"run {i}"}, size) for i, x in enumerate(leaves)]
          result = tensordict.stack(items, dim)
          dim %= len(size) + 1
          assert_same(result.get(("deep", "x")), torch.stack(leaves, dim))
          tags = np.stack([np.full(size, f"run {i}") for i in range(n)], dim)
          assert (np.array(plain(result)["tag"]) == tags).all()
samples:
  middle: {call: "tensordict.stack(listed(td, other), 1)", effect: view, leaf: "torch.stack([x, y], 1)"}
  out: {call: "tensordict.stack([other[2], other[0], other[1]], out=td)", effect: writes, needs: [eager]}
examples:
  trajectory:
    text: Steps become a trajectory.
    code: |
      >>> import tensordict
      >>> steps = [tensordict.TensorDict(reward=r, done=r > 1) for r in (0.0, 0.5, 2.0)]
      >>> trajectory = tensordict.stack(steps)
      >>> trajectory["reward"], trajectory["done"]
      (tensor([0.0000, 0.5000, 2.0000]), tensor([False, False,  True]))
  one-tensor-per-key:
    text: A dense stack copies the inputs into one tensor for each key. A lazy one keeps them apart.
    draw: {stack: [dense, lazy]}
    code: |
      >>> import tensordict
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> steps = [TensorDict(obs=torch.zeros(3)), TensorDict(obs=torch.ones(3))]
      >>> dense, lazy = tensordict.stack(steps), lazy_stack(steps)
      >>> _ = steps[0]["obs"].fill_(7)
      >>> dense["obs"][0], lazy["obs"][0]
      (tensor([0., 0., 0.]), tensor([7., 7., 7.]))
  time-last:
    text: "`dim` says where the new batch dimension goes."
    draw: {batch: [step, rollout]}
    code: |
      >>> import tensordict
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=torch.zeros(8, 3), batch_size=[8])
      >>> rollout = tensordict.stack([step] * 50, dim=-1)
      >>> rollout.batch_size, rollout["obs"].shape
      (torch.Size([8, 50]), torch.Size([8, 50, 3]))
