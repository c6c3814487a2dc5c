name: cat
type: function
summary: Concatenate tensordicts along a batch dimension.
usage: >-
  Use `cat`, or `torch.cat`, to join batches into a longer one with the same keys. [[stack]] adds a new dimension
  instead, and [[TensorDictBase.update]] joins tensordicts that have different keys. Each call copies all the
  data, so in a loop, collect a list and join it once.
signature: (input, dim=0, *, out=None)
params:
  input: {type: "Sequence[TensorDictBase]", text: "Tensordicts with the same keys, whose shapes differ only along `dim`."}
  dim: {type: int, text: The batch dimension that grows.}
  out: {type: TensorDictBase | None, text: A tensordict that receives the result.}
returns: {type: TensorDictBase, text: "The concatenation, or `out`."}
see: [stack, torch.cat, TensorDictBase.cat]
given: |
  from tensordict import cat
  first = make({"obs": count(2, 1, 3), "next": {"reward": tensor([[1.0], [2.0]])}}, [2, 1])
  second = make({"obs": -count(2, 1, 3), "next": {"reward": tensor([[3.0], [4.0]])}}, [2, 1])
clauses:
  joins:
    text: Each leaf of the result is `torch.cat` of the leaves at its key, and the sizes along `dim` add up.
    check: |
      >>> result = cat([first, second[:1]])
      >>> batch(result), plain(result)["next"]
      ([3, 1], {'reward': [[1.0], [2.0], [3.0]]})
      >>> result = cat([first, second], 1)
      >>> batch(result), plain(result)["next"]
      ([2, 2], {'reward': [[1.0, 3.0], [2.0, 4.0]]})
  negative-dim:
    text: A negative `dim` counts from the end of the batch size, not of each leaf.
    check: |
      >>> shapes(cat([first, second], -1))
      {'next': {'reward': [2, 2]}, 'obs': [2, 2, 3]}
  copies:
    text: The result shares no memory with dense inputs.
    needs: [stable-leaves]
    check: |
      >>> shares(cat([first]).get("obs"), first.get("obs"))
      False
  lazy-members:
    text: Lazy stacks joined along their stack dimension give a lazy stack of the same members.
    kinds: [lazy]
    check: |
      >>> cat([first, second])[2] is second[0]
      True
  class:
    text: Tensordicts give a `TensorDict`, tensorclasses their own class, and lazy stacks a lazy stack.
    kinds: [dense, lazy, tensorclass]
    check: |
      >>> type(cat([first, second], 1)) is type(first)
      True
  metadata:
    text: The result has the names of the first input. It has a device if all inputs have that one, and is not locked.
    kinds: [dense, tensorclass]
    needs: [cpu]
    given: |
      named = make({"obs": zeros(2)}, [2], names=["time"], device="cpu").lock_()
      bare = make({"obs": zeros(2)}, [2])
    check: |
      >>> result = tensordict.cat([named, named])
      >>> result.names, result.device, result.is_locked
      (['time'], device(type='cpu'), False)
      >>> result = tensordict.cat([named, bare])
      >>> result.names, result.device
      (['time'], None)
  non-tensor:
    text: Each position keeps its non-tensor data.
    needs: [str-stays-str]
    given: |
      left, right = (make({"obs": zeros(n), "arm": arm}, [n]) for n, arm in [(2, "left"), (1, "right")])
    check: |
      >>> plain(tensordict.cat([left, right]))["arm"]
      ['left', 'left', 'right']
  one-object:
    text: An object that all inputs share stays a single object.
    given: |
      td = dense({"task": "reach"}, [2])
    check: |
      >>> tensordict.cat([td, td])["task"]
      'reach'
  empty-input:
    text: An input of length 0 adds nothing.
    needs: [empty-batch]
    check: |
      >>> assert_same(cat([first[:0], second]), second)
  out:
    text: With `out`, the values go into its existing tensors, and it is returned.
    check: |
      >>> obs = zeros(4, 1, 3)
      >>> out = dense({"obs": obs, "next": {"reward": zeros(4, 1)}}, [4, 1])
      >>> cat([first, second], out=out) is out
      True
      >>> assert_same(obs[2:], -count(2, 1, 3))
  dim-below:
    text: A `dim` below `-ndim` gives a `FutureWarning` or an `IndexError`.
    given: |
      import warnings
      td = dense({"obs": zeros(2, 2)}, [2])
      warnings.simplefilter("error", FutureWarning)
    check: |
      >>> batch(tensordict.cat([td, td], -1))
      [4]
      >>> try:
      ...     tensordict.cat([td, td], -2)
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
      >>> keeps_order(lambda td: tensordict.cat([td, td]))
      True
  aftermath:
    text: "`TensorDict` inputs give a result with their names and device, and with new leaves. The result has no lock. They are themselves unchanged."
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.cat([td, td], 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked((4, 3), locked=False).zero_().lock_()
      >>> result = tensordict.cat([td, td], out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
  dense-and-ragged:
    text: With a lazy stack whose members differ in keys or shapes, the result is a lazy stack that keeps them.
    given: |
      even = dense({"ids": zeros(2, 3)}, [2])
      ragged = tensordict.lazy_stack([dense({"ids": ones(1), "done": ones(())}, []), dense({"ids": ones(2)}, [])])
    check: |
      >>> [shapes(row) for row in torch.cat([even, ragged]).tensordicts]
      [{'ids': [3]}, {'ids': [3]}, {'done': [], 'ids': [1]}, {'ids': [2]}]
      >>> [len(row["ids"]) for row in torch.cat([ragged, even]).tensordicts]
      [1, 2, 3, 3]
  ragged-batch:
    text: Its members may differ in batch size too.
    given: |
      ragged = tensordict.lazy_stack([dense({"ids": ones(n)}, [n]) for n in (1, 2)])
    check: |
      >>> batch(torch.cat([dense({"ids": zeros(2, 3)}, [2, 3]), ragged]))
      [4, -1]
raises:
  keys:
    type: KeyError
    when: The keys differ. The message names one.
    given: |
      few, more = dense({"obs": ones(2)}, [2]), dense({"obs": ones(2), "done": ones(2)}, [2])
    call: tensordict.cat([few, more])
    control: tensordict.cat([more, more])
    mentions: done
  shapes:
    type: RuntimeError
    when: The leaves at a key differ in a dimension other than `dim`.
    given: |
      short, long = (dense({"tokens": zeros(2, n)}, [2]) for n in (3, 4))
    call: tensordict.cat([short, long])
    control: tensordict.cat([long, long])
  dim-above:
    type: RuntimeError
    when: "`dim` is not less than the number of batch dimensions."
    given: |
      td = dense({"obs": zeros(2, 2)}, [2])
    call: tensordict.cat([td, td], 1)
    control: tensordict.cat([td, td], 0)
  out-size:
    type: RuntimeError
    when: "`out` does not have the batch size of the result."
    given: |
      td, out = dense({"obs": ones(2)}, [2]), dense({"obs": zeros(6)}, [6])
    call: tensordict.cat([td, td], out=out)
    control: tensordict.cat([td, td, td], out=out)
  dim:
    type: IndexError
    when: "`dim` is below `-ndim`, even if every leaf has it."
    profile: hardened
    given: |
      td = make({"obs": zeros(2, 2)}, [2])
    call: tensordict.cat([td, td], -2)
    control: tensordict.cat([td, td], -1)
  names-the-key:
    type: RuntimeError
    when: Leaves do not fit. The message names their key, and `out` is unchanged.
    profile: hardened
    given: |
      short, long = (dense({"done": ones(1), "tokens": ones(1, n)}, [1]) for n in (1, 2))
      out = dense({"done": zeros(2), "tokens": zeros(2, 1)}, [2])
    call: tensordict.cat([short, long], out=out)
    control: tensordict.cat([short, short], out=out)
    mentions: tokens
    after: |
      >>> plain(out)
      {'done': [0.0, 0.0], 'tokens': [[0.0], [0.0]]}
laws:
  undoes-slicing:
    text: Cutting a tensordict in two along any dimension and concatenating the pieces gives it back, per-row strings included.
    needs: [holds-stacks]
    given: ""
    code: |
      @law(rows=st.integers(2, 3), columns=st.integers(2, 3), dim=st.integers(-2, 1), examples=10)
      def holds(rows, columns, dim):
          tags = [[f"{i}/{j}" for j in range(columns)] for i in range(rows)]
          cells = tensordict.NonTensorStack(*[tensordict.NonTensorStack(*row) for row in tags])
          td = make({"deep": {"x": count(rows, columns, 2)}, "tag": cells}, [rows, columns])
          lead = (slice(None),) * (dim % 2)
          result = tensordict.cat([td[(*lead, slice(1))], td[(*lead, slice(1, None))]], dim)
          assert_same(result, {"deep": {"x": count(rows, columns, 2)}, "tag": tags})
samples:
  first: {call: "tensordict.cat(listed(td, other), first)", effect: view, leaf: "torch.cat([x, y])"}
  out: {call: "tensordict.cat([other[2:], other[:2]], out=td)", effect: writes, needs: [eager]}
examples:
  along-time:
    text: "`dim` is a batch dimension. The others must agree."
    draw: {batch: [early, late, whole]}
    code: |
      >>> import tensordict
      >>> from tensordict import TensorDict
      >>> early = TensorDict(reward=[[1, 2], [11, 12]], batch_size=[2, 2])
      >>> late = TensorDict(reward=[[3], [13]], batch_size=[2, 1])
      >>> whole = tensordict.cat([early, late], dim=1)
      >>> whole["reward"]
      tensor([[ 1,  2,  3],
              [11, 12, 13]])
  replay:
    text: New transitions join the old ones.
    code: |
      >>> import tensordict
      >>> old = tensordict.TensorDict(action=[0, 2, 1], batch_size=[3])
      >>> new = tensordict.TensorDict(action=[3], batch_size=[1])
      >>> tensordict.cat([old, new])["action"]
      tensor([0, 2, 1, 3])
