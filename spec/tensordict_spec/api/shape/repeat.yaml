name: TensorDictBase.repeat
summary: Return a tensordict that holds the whole batch several times along each dimension.
usage: >-
  Use `repeat` for real copies of the whole batch, one after another: rows `a, b` become `a, b, a, b`.
  [[TensorDictBase.repeat_interleave]] gives `a, a, b, b`. If you only read the result, [[TensorDictBase.expand]]
  adds a dimension of repeats without using memory.
signature: (*repeats, inplace=False)
params:
  repeats: {type: "int | Sequence[int] | Tensor", text: "One count for each batch dimension, separately or together."}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: The repeated tensordict.}
see: [reshaping, TensorDictBase.tile, TensorDictBase.repeat_interleave, TensorDictBase.expand]
uses: [batch-oracle]
clauses:
  repeats:
    text: Along each dimension, copies of the whole batch follow each other.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.repeat(2, 3))
      >>> assert_like_torch([2, 3], lambda x: x.repeat([1, 2]))
      >>> batch(sample([2, 3]).repeat(tensor([2, 1])))
      [4, 3]
  one-dim:
    text: A single batch dimension is repeated in the same way, on every kind.
    profile: hardened
    check: |
      >>> assert_like_torch([2], lambda x: x.repeat(3))
  names:
    text: The names stay.
    check: |
      >>> sample([2, 3], names=["env", "time"]).repeat(1, 2).names
      ['env', 'time']
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(2, 1)}, [2, 1])
      >>> _ = td.repeat(2, 1).set_("obs", ones(4, 1))
      >>> plain(td)
      {'obs': [[0.0], [0.0]]}
  inplace:
    text: With `inplace=True` the tensordict grows ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([2])
      >>> td.repeat(2, inplace=True) is td, td.get("id")
      (True, tensor([0, 1, 0, 1]))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.repeat(2, 1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.repeat(1, 2))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
raises:
  count:
    type: ValueError
    when: There is not one count for each batch dimension.
    call: sample([2, 3]).repeat(2, 1, 1)
    control: sample([2, 3]).repeat(2, 1)
  negative:
    type: RuntimeError
    when: A count is negative.
    call: sample([2, 3]).repeat(1, -1)
    control: sample([2, 3]).repeat(1, 1)
samples:
  both: {call: "td.repeat(size, 3)", effect: copy, leaf: "x.repeat(size, 3, *[1] * (x.ndim - 2))"}
  never: {call: "td.repeat(1, 0)", effect: copy, leaf: "x[:, :0]"}
  inplace: {call: "td.repeat(2, 1, inplace=True)", effect: changes, needs: [resizable]}
examples:
  epochs:
    text: Go through the data twice.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(label=[7, 8, 9], batch_size=[3]).repeat(2)["label"]
      tensor([7, 8, 9, 7, 8, 9])
  each-dimension:
    text: Give one count for each batch dimension.
    code: |
      >>> from tensordict import TensorDict
      >>> tile = TensorDict(color=[[1, 2]], batch_size=[1, 2])
      >>> tile.repeat(2, 3)["color"]
      tensor([[1, 2, 1, 2, 1, 2],
              [1, 2, 1, 2, 1, 2]])
---
name: TensorDictBase.tile
summary: Return a tensordict that repeats the whole batch, given any number of counts.
signature: (dims)
params:
  dims: {type: "int | Sequence[int]", text: "The counts, lined up with the last batch dimensions."}
returns: {type: Self, text: The tiled tensordict.}
see: [reshaping, TensorDictBase.repeat]
uses: [batch-oracle]
clauses:
  fewer:
    text: Batch dimensions in front of those with a count are not repeated.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.tile((2,)))
      >>> batch(sample([2, 3]).tile(2))
      [2, 6]
  more:
    text: Counts beyond the number of batch dimensions add dimensions in front.
    check: |
      >>> assert_like_torch([2], lambda x: x.tile((3, 2)))
  names:
    text: The result has no names.
    check: |
      >>> sample([2, 3], names=["env", "time"]).tile((1, 2)).names
      [None, None]
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> _ = td.tile((1,)).set_("obs", ones(2))
      >>> plain(td)
      {'obs': [0.0, 0.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.tile((2,)))
      True
  aftermath:
    text: A `TensorDict` gives a result with its device and lock, and with new leaves. The result has no names. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.tile((2,)))
      {'names': [None, None], 'device': 'cpu', 'locked': True, 'shares': False}
raises:
  negative:
    type: RuntimeError
    when: A count is negative.
    call: sample([2]).tile((-1,))
    control: sample([2]).tile((1,))
samples:
  short: {call: td.tile(listed(size)), effect: copy, leaf: "torch.cat([x, x], 1)"}
  long: {call: "td.tile((2, 1, 1))", effect: copy, leaf: "torch.stack([x, x])"}
examples:
  pattern:
    text: Lay a floor from one pair of tiles.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(colour=[0, 1], batch_size=[2]).tile((2, 2))["colour"].tolist()
      [[0, 1, 0, 1], [0, 1, 0, 1]]
---
name: TensorDictBase.repeat_interleave
summary: Return a tensordict in which each element of the batch is followed by its copies.
signature: (repeats, dim=None, *, output_size=None, inplace=False)
params:
  repeats: {type: int | Tensor, text: "How often each element appears: one count for all, or one for each."}
  dim: {type: int | None, text: The batch dimension. By default the batch is flattened first.}
  output_size: {type: int | None, text: "The resulting size of `dim`. On a GPU, knowing it saves a synchronization."}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: The repeated tensordict.}
see: [reshaping, TensorDictBase.repeat]
uses: [batch-oracle]
clauses:
  repeats:
    text: Each slice along `dim` appears `repeats` times in a row.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.repeat_interleave(2, dim=-1))
  counts:
    text: A tensor gives a count for each slice, or holds one count for all.
    check: |
      >>> assert_like_torch([3], lambda x: x.repeat_interleave(tensor([2, 0, 1]), 0, output_size=3))
      >>> assert_like_torch([3], lambda x: x.repeat_interleave(tensor([2]), 0))
  flat:
    text: Without `dim` the result has one batch dimension.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.repeat_interleave(2))
  names:
    text: With `dim` the names stay.
    check: |
      >>> sample([2, 3], names=["env", "time"]).repeat_interleave(2, 1).names
      ['env', 'time']
  copies:
    text: The leaves are copies, except that along its stack dimension a lazy stack repeats the members themselves.
    check: |
      >>> td = make({"obs": zeros(1, 2)}, [1, 2])
      >>> _ = td.repeat_interleave(2, 1).set_("obs", ones(1, 4))
      >>> plain(td)
      {'obs': [[0.0, 0.0]]}
  inplace:
    text: With `inplace=True` the tensordict grows ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([2])
      >>> td.repeat_interleave(2, 0, inplace=True) is td, td.get("id")
      (True, tensor([0, 0, 1, 1]))
  past-batch:
    text: A `dim` past the batch size gives a `FutureWarning` or an `IndexError`.
    kinds: [dense]
    deprecated: {version: 0.15.0, text: From 0.17 on it is always the error.}
    check: |
      >>> import warnings
      >>> warnings.simplefilter("error", FutureWarning)
      >>> try:
      ...     dense({"pos": zeros(2, 3)}, [2]).repeat_interleave(2, 1)
      ... except (FutureWarning, IndexError):
      ...     print("reported")
      reported
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.repeat_interleave(2, 1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.repeat_interleave(2, 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
raises:
  dim-too-low:
    type: ValueError
    when: "`dim` lies before the first batch dimension."
    kinds: [dense, tensorclass]
    call: sample([2]).repeat_interleave(2, dim=-2)
    control: sample([2]).repeat_interleave(2, dim=-1)
  counts-length:
    type: RuntimeError
    when: The number of counts is neither 1 nor the size of `dim`.
    call: sample([3]).repeat_interleave(tensor([1, 2]), 0)
    control: sample([2]).repeat_interleave(tensor([1, 2]), 0)
  output-size:
    type: RuntimeError
    when: "`output_size` is not the sum of the counts."
    call: sample([2]).repeat_interleave(tensor([1, 2]), 0, output_size=4)
    control: sample([2]).repeat_interleave(tensor([1, 2]), 0, output_size=3)
  inplace-without-dim:
    type: RuntimeError
    when: "`inplace=True` comes without `dim`."
    needs: [resizable, replaces-leaves]
    call: sample([2]).repeat_interleave(2, inplace=True)
    control: sample([2]).repeat_interleave(2, 0, inplace=True)
  dim:
    type: IndexError
    when: "`dim` is past the batch size, even if the leaves have it."
    profile: hardened
    call: 'make({"pos": zeros(2, 3)}, [2]).repeat_interleave(2, 1)'
    control: 'make({"pos": zeros(2, 3)}, [2, 3]).repeat_interleave(2, 1)'
samples:
  first: {call: "td.repeat_interleave(size, first)", effect: view, leaf: "x.repeat_interleave(size, 0)"}
  counts:
    call: "td.repeat_interleave(tensor([0, 3]), last)"
    effect: view
    leaf: "x.repeat_interleave(tensor([0, 3]), 1)"
    needs: [eager]
  flat: {call: td.repeat_interleave(2), effect: view, leaf: "x.flatten(0, 1).repeat_interleave(2, 0)"}
  never: {call: "td.repeat_interleave(0, first)", effect: copy, light: yes, leaf: "x[:0]"}
examples:
  hold-actions:
    text: Hold each action for its own number of frames.
    code: |
      >>> from tensordict import TensorDict
      >>> plan = TensorDict(action=[4, 7], frames=[3, 1], batch_size=[2])
      >>> plan.repeat_interleave(plan["frames"], dim=0)["action"]
      tensor([4, 4, 4, 7])
