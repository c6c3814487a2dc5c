name: TensorDictBase.unbind
summary: Return the slices of the tensordict along a batch dimension, without that dimension.
usage: >-
  Use `unbind` to get one tensordict for each position of a batch dimension, such as each agent or each time step.
  That dimension is gone from the results, whereas [[TensorDictBase.split]] keeps it. For the first dimension, a
  plain `for` loop gives the same rows. [[stack]] is the reverse.
signature: (dim)
params:
  dim: {type: int, text: The batch dimension.}
returns: {type: "tuple[Self, ...]", text: One tensordict for each position along `dim`.}
see: [reshaping, TensorDictBase.__iter__, TensorDictBase.split]
uses: [batch-oracle]
clauses:
  slices:
    text: Item `i` holds what is at position `i` of `dim`.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.unbind(0))
      >>> assert_like_torch([2, 3], lambda x: x.unbind(dim=-1))
  names:
    text: The other dimensions keep their names.
    check: |
      >>> sample([2, 3], names=["env", "time"]).unbind(1)[0].names
      ['env']
  views:
    text: A write in place to an item reaches the tensordict.
    needs: [shared-slices]
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> _ = td.unbind(0)[1].set_("obs", tensor(5.0))
      >>> plain(td)
      {'obs': [0.0, 5.0]}
  shared:
    text: The items of a tensordict in shared memory are shared and locked.
    kinds: [dense]
    check: |
      >>> row = dense({"obs": zeros(2)}, [2]).share_memory_().unbind(0)[0]
      >>> row.is_shared(), row.is_locked
      (True, True)
  memmap:
    text: The items of a memory-mapped tensordict are memory-mapped and locked.
    kinds: [dense]
    check: |
      >>> row = dense({"obs": zeros(2)}, [2]).memmap_("data").unbind(0)[0]
      >>> row.is_memmap(), row.is_locked
      (True, True)
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.unbind(1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.unbind(0))
      {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([2]).unbind(1)
    control: sample([2]).unbind(-1)
samples:
  first: {call: td.unbind(first), effect: view}
  last: {call: td.unbind(last), effect: view}
examples:
  step-by-step:
    text: Take a rollout apart along time.
    draw: {batch: [rollout, first]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(step=torch.arange(6).view(2, 3), obs=torch.zeros(2, 3, 5), batch_size=[2, 3])
      >>> first, second, third = rollout.unbind(1)
      >>> first["step"], first["obs"].shape
      (tensor([0, 3]), torch.Size([2, 5]))
  agents:
    text: One tensordict for each agent.
    code: |
      >>> from tensordict import TensorDict
      >>> red, blue = TensorDict(score=[[1, 0], [1, 2], [3, 2]], batch_size=[3, 2]).unbind(1)
      >>> blue["score"]
      tensor([0, 2, 2])
---
name: TensorDictBase.narrow
summary: Return a run of consecutive positions along a batch dimension.
signature: (dim, start, length)
params:
  dim: {type: int, text: The batch dimension.}
  start: {type: int, text: The first position. A negative one counts from the end.}
  length: {type: int, text: The number of positions.}
returns: {type: Self, text: The narrowed tensordict.}
see: [reshaping, indexing]
uses: [batch-oracle]
clauses:
  narrows:
    text: The result has `length` positions of `dim`, from `start` on.
    check: |
      >>> assert_like_torch([2, 4], lambda x: x.narrow(-1, 1, 2))
      >>> assert_like_torch([4], lambda x: x.narrow(0, -3, 3))
  names:
    text: The names stay.
    check: |
      >>> sample([2, 3], names=["env", "time"]).narrow(1, 0, 1).names
      ['env', 'time']
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([3])
      >>> shares(td.narrow(0, 1, 2).get("pos"), td.get("pos"))
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.narrow(1, 1, 2))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.narrow(1, 1, 2))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  length:
    type: RuntimeError
    when: "`length` is negative, or the run would pass the end."
    call: sample([3]).narrow(0, 2, 2)
    control: sample([3]).narrow(0, 2, 1)
  start:
    type: IndexError
    when: "`start` is out of range."
    call: sample([3]).narrow(0, -4, 1)
    control: sample([3]).narrow(0, -3, 1)
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([3]).narrow(1, 0, 1)
    control: sample([3]).narrow(-1, 0, 1)
samples:
  first: {call: "td.narrow(first, row, size)", effect: view, leaf: "x.narrow(0, row, size)"}
  nothing: {call: "td.narrow(last, 1, 0)", effect: view, leaf: "x.narrow(1, 1, 0)"}
examples:
  window:
    text: The last two steps.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(price=[5, 6, 8, 7], batch_size=[4]).narrow(0, -2, 2)["price"]
      tensor([8, 7])
---
name: TensorDictBase.gather
summary: Return the elements that an index tensor picks along a batch dimension.
usage: >-
  Use `gather` when each row needs its own positions, such as the best candidates of each prompt or the last step
  of each episode. The index has one dimension for each batch dimension, and feature dimensions come along by
  themselves. If all rows take the same positions, plain indexing is simpler: `td[:, positions]`.
signature: (dim, index, out=None, *, inplace=False)
params:
  dim: {type: int, text: The batch dimension.}
  index: {type: Tensor, text: "Positions along `dim`, with as many dimensions as the batch size."}
  out: {type: TensorDictBase | None, text: "A tensordict to write into, with the same keys and the batch size `index.shape`."}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: "The picked elements: `out`, if it is given."}
see: [reshaping, indexing]
uses: [batch-oracle]
clauses:
  gathers:
    text: Each element of the result comes from its own position, with that along `dim` replaced by the value of `index`.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.gather(-1, tensor([[2, 0], [1, 1]])))
      >>> assert_like_torch([2, 3], lambda x: x.gather(0, tensor([[1, 0, 1]])))
  smaller:
    text: The result has the batch size `index.shape`, which may be smaller in the other dimensions too.
    check: |
      >>> assert_like_torch([3, 3], lambda x: x.gather(1, tensor([[2], [0]])))
  names:
    text: The names stay.
    check: |
      >>> sample([2, 3], names=["env", "time"]).gather(1, tensor([[0], [2]])).names
      ['env', 'time']
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> _ = td.gather(0, tensor([0, 1])).set_("obs", ones(2))
      >>> plain(td)
      {'obs': [0.0, 0.0]}
  out:
    text: The values go into the tensors of `out`, which is returned.
    kinds: [dense]
    check: |
      >>> buffer = zeros(2)
      >>> out = dense({"obs": buffer}, [2])
      >>> dense({"obs": tensor([4.0, 5.0, 6.0])}, [3]).gather(0, tensor([2, 0]), out=out) is out, buffer
      (True, tensor([6., 4.]))
  inplace:
    text: With `inplace=True` the tensordict keeps only what is picked ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([3])
      >>> td.gather(0, tensor([2, 0]), inplace=True) is td, batch(td), td.get("id")
      (True, [2], tensor([2, 0]))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.gather(1, tensor([[2], [0]])))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.gather(1, tensor([[2, 0], [1, 1]])))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked().zero_().lock_()
      >>> result = td.gather(1, ones(2, 3).long(), out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
raises:
  dim:
    type: RuntimeError
    when: "`dim` is not a batch dimension."
    call: sample([2]).gather(1, tensor([0]))
    control: sample([2]).gather(0, tensor([0]))
  position:
    type: RuntimeError
    when: A position is out of range.
    call: sample([2]).gather(0, tensor([2]))
    control: sample([2]).gather(0, tensor([1]))
  out-and-inplace:
    type: ValueError
    when: Both `out` and `inplace=True` are given.
    needs: [resizable, replaces-leaves]
    call: sample([2]).gather(0, tensor([1]), sample([1]), inplace=True)
    control: sample([2]).gather(0, tensor([1]), inplace=True)
  inplace-dims:
    type: RuntimeError
    when: With `inplace=True`, `index` has fewer dimensions than the batch size.
    needs: [resizable, replaces-leaves]
    call: sample([2, 3]).gather(0, tensor([1, 0]), inplace=True)
    control: sample([2, 3]).gather(0, tensor([[1, 0]]), inplace=True)
  out-size:
    type: RuntimeError
    when: "`out` has another batch size than `index.shape`. It does not change."
    profile: hardened
    given: |
      out = dense({"obs": zeros(2)}, [2])
    call: 'make({"obs": ones(3)}, [3]).gather(0, tensor([1]), out)'
    control: 'make({"obs": ones(3)}, [3]).gather(0, tensor([1, 1]), out)'
    after: |
      >>> plain(out)
      {'obs': [0.0, 0.0]}
samples:
  first: {call: "td.gather(first, tensor([[2, 0], [2, 1]]))", effect: copy, leaf: "x[tensor([[2, 0], [2, 1]]), arange(2)]"}
  last:
    call: "td.gather(last, tensor([[1], [0], [1]]))"
    effect: copy
    leaf: "x[arange(3)[:, None], tensor([[1], [0], [1]])]"
  out: {call: "other.gather(0, tensor([[2, 0], [2, 1], [0, 0]]), out=td)", effect: writes, needs: [eager]}
  longer: {call: "td.gather(last, tensor([[1, 0, 1]] * 3))", effect: copy, light: yes}
examples:
  best-candidate:
    text: Keep the best candidate of each row.
    code: |
      >>> from tensordict import TensorDict
      >>> beams = TensorDict(score=[[1, 9], [8, 2]], token=[[10, 11], [12, 13]], batch_size=[2, 2])
      >>> beams.gather(1, beams["score"].argmax(1, keepdim=True))["token"].tolist()
      [[11], [12]]
  last-steps:
    text: Take each episode's last real step.
    draw: {batch: [episodes, final]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> episodes = TensorDict(reward=[[1, 2, 3], [7, 8, 9]], obs=torch.zeros(2, 3, 5), batch_size=[2, 3])
      >>> length = torch.tensor([[3], [1]])
      >>> final = episodes.gather(1, length - 1)
      >>> final["reward"].tolist(), final["obs"].shape
      ([[3], [7]], torch.Size([2, 1, 5]))
---
name: TensorDictBase.masked_select
summary: Return the elements of the batch at which a mask is true.
signature: (mask, *, inplace=False)
params:
  mask: {type: Tensor, text: "Booleans whose shape is the batch size, or its first dimensions."}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: The selected elements.}
see: [reshaping, indexing]
uses: [batch-oracle]
clauses:
  selects:
    text: The dimensions that the mask covers become one, with an element for each true value. Later ones stay.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.masked_select(count(2, 3) % 2 == 1))
      >>> assert_moved(sample([2, 3]).masked_select(tensor([False, True])), [2, 3], lambda x: x[1:])
  names:
    text: The result has no names.
    check: |
      >>> sample([2, 3], names=["env", "time"]).masked_select(tensor([False, True])).names
      [None, None]
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> _ = td.masked_select(tensor([True, True])).set_("obs", ones(2))
      >>> plain(td)
      {'obs': [0.0, 0.0]}
  dense:
    text: The result of a lazy stack is a `TensorDict`.
    kinds: [lazy]
    check: |
      >>> type(sample([2]).masked_select(tensor([True, False]))) is TensorDict
      True
  inplace:
    text: With `inplace=True` the tensordict keeps only those elements ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([3])
      >>> td.masked_select(tensor([True, False, True]), inplace=True) is td, batch(td), td.get("id")
      (True, [2], tensor([0, 2]))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.masked_select(count(2, 3) > 1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its device, and with new leaves. The result has no names and no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.masked_select(count(2, 3) > 1))
      {'names': [None], 'device': 'cpu', 'locked': False, 'shares': False}
raises:
  size:
    type: IndexError
    when: The shape of the mask does not match the batch size.
    call: sample([2]).masked_select(tensor([True, False, True]))
    control: sample([3]).masked_select(tensor([True, False, True]))
  dtype:
    type: RuntimeError
    when: The mask holds other integers than bytes, which would pass for positions.
    profile: hardened
    call: sample([2]).masked_select(tensor([1, 0]))
    control: sample([2]).masked_select(tensor([True, False]))
samples:
  mask: {call: td.masked_select(mask), effect: copy, leaf: "x[mask]", needs: [eager]}
  rows: {call: td.masked_select(rows), effect: view, leaf: "x[rows]", needs: [eager]}
examples:
  drop-padding:
    text: Drop the padding of two sequences.
    code: |
      >>> from tensordict import TensorDict
      >>> text = TensorDict(token=[[5, 6, 0], [7, 0, 0]], batch_size=[2, 3])
      >>> text.masked_select(text["token"] != 0)["token"]
      tensor([5, 6, 7])
