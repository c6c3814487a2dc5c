name: TensorDictBase.split
summary: Cut the tensordict into pieces of given sizes along a batch dimension.
usage: >-
  Use `split` when you know how large the pieces should be: minibatches of 64, or a training set and a test set.
  Use [[TensorDictBase.chunk]] when you know how many you want, and [[TensorDictBase.unbind]] for single rows. The
  pieces are views, and [[cat]] joins them again.
signature: (split_size, dim=0)
params:
  split_size: {type: "int | Sequence[int]", text: "The size of every piece, or of each."}
  dim: {type: int, text: The batch dimension.}
returns: {type: "tuple[Self, ...]", text: "The pieces, in order."}
see: [reshaping, TensorDictBase.chunk, TensorDictBase.tensor_split]
uses: [batch-oracle]
clauses:
  size:
    text: With one size, only the last piece may be smaller.
    check: |
      >>> [piece.get("id").tolist() for piece in sample([5]).split(2)]
      [[0, 1], [2, 3], [4]]
  sizes:
    text: With a list, each piece has its own size.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.split([1, 2], dim=-1))
  empty-piece:
    text: A piece of size 0 has all the keys.
    profile: hardened
    check: |
      >>> assert_like_torch([2], lambda x: x.split([0, 2]))
  names:
    text: Each piece has the names of the tensordict.
    check: |
      >>> [piece.names for piece in sample([2], names=["env"]).split(1)]
      [['env'], ['env']]
  views:
    text: A write in place to a piece reaches the tensordict.
    needs: [shared-slices]
    check: |
      >>> td = make({"obs": zeros(3)}, [3])
      >>> _ = td.split(2)[1].set_("obs", ones(1))
      >>> plain(td)
      {'obs': [0.0, 0.0, 1.0]}
  lazy-sum:
    text: On a lazy stack, sizes that do not add up give a `FutureWarning` or a `RuntimeError`.
    deprecated: {version: 0.15.0, text: From 0.17 on it is always the error.}
    kinds: [lazy]
    check: |
      >>> import warnings
      >>> warnings.simplefilter("error", FutureWarning)
      >>> try:
      ...     sample([3]).split([1, 1])
      ... except (FutureWarning, RuntimeError):
      ...     print("reported")
      reported
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.split(2, 1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.split(2, 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  sum:
    type: RuntimeError
    when: The sizes do not add up to the size of `dim`.
    call: sample([2, 3]).split([1, 1], 1)
    control: sample([2, 3]).split([1, 2], 1)
  sum-first-dim:
    type: RuntimeError
    when: A size is negative, also along the dimension of a lazy stack.
    profile: hardened
    call: sample([2]).split([3, -1])
    control: sample([2]).split([1, 1])
  not-positive:
    type: ValueError
    when: A single size is less than 1, and the dimension is not empty.
    call: sample([2, 3]).split(0, 1)
    control: sample([2, 3]).split(1, 1)
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([2]).split(1, 1)
    control: sample([2]).split(1, -1)
samples:
  size: {call: "td.split(size, first)", effect: view}
  sizes: {call: "td.split(listed(1, 0, 1), last)", effect: view}
  last-piece: {call: "td.split(2)[-1]", effect: view, leaf: "x.split(2)[-1]"}
  uneven: {call: "td.split(listed(0, 3), first)", effect: view, light: yes}
examples:
  minibatches:
    text: With one size, the last piece takes what is left.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> data = TensorDict(label=torch.arange(5), batch_size=[5])
      >>> [batch["label"].tolist() for batch in data.split(2)]
      [[0, 1], [2, 3], [4]]
  train-test:
    text: Hold back the last sample.
    code: |
      >>> from tensordict import TensorDict
      >>> train, test = TensorDict(label=[3, 1, 4, 1], batch_size=[4]).split([3, 1])
      >>> train["label"], test["label"]
      (tensor([3, 1, 4]), tensor([1]))
  along-time:
    text: "`dim` chooses the batch dimension to cut."
    draw: {batch: [windows, past, future]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> windows = TensorDict(hour=torch.arange(10).view(2, 5), wind=torch.zeros(2, 5, 2), batch_size=[2, 5])
      >>> past, future = windows.split([3, 2], dim=1)
      >>> future["hour"].tolist(), future["wind"].shape
      ([[3, 4], [8, 9]], torch.Size([2, 2, 2]))
---
trait: shared-slices
text: A write in place to a row or a slice of the container reaches the container.
---
name: TensorDictBase.chunk
summary: Cut a batch dimension into at most a given number of equal pieces.
usage: >-
  Use `chunk` to share rows among a number of workers or devices. As in torch, you may get fewer pieces than you
  ask for, so do not count on one for each worker. To choose the sizes yourself, use [[TensorDictBase.split]].
signature: (chunks, dim=0)
params:
  chunks: {type: int, text: The largest number of pieces.}
  dim: {type: int, text: The batch dimension.}
returns: {type: "tuple[Self, ...]", text: "The pieces, in order."}
see: [reshaping, TensorDictBase.split, TensorDictBase.tensor_split]
uses: [batch-oracle]
clauses:
  sizes:
    text: The pieces have the size of `dim` divided by `chunks` and rounded up, except that the last may be smaller.
    check: |
      >>> [batch(piece) for piece in sample([7]).chunk(3)]
      [[3], [3], [1]]
      >>> assert_like_torch([2, 3], lambda x: x.chunk(2, dim=-1))
  fewer:
    text: That may leave fewer pieces than `chunks`.
    check: |
      >>> [batch(piece) for piece in sample([4]).chunk(3)]
      [[2], [2]]
  names:
    text: Each piece has the names of the tensordict.
    check: |
      >>> [piece.names for piece in sample([2], names=["env"]).chunk(2)]
      [['env'], ['env']]
  views:
    text: A write in place to a piece reaches the tensordict.
    needs: [shared-slices]
    check: |
      >>> td = make({"obs": zeros(3)}, [3])
      >>> _ = td.chunk(2)[0].set_("obs", ones(2))
      >>> plain(td)
      {'obs': [1.0, 1.0, 0.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.chunk(2, 1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.chunk(2, 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  not-positive:
    type: ValueError
    when: "`chunks` is less than 1."
    call: sample([2]).chunk(0)
    control: sample([2]).chunk(1)
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([2]).chunk(2, 1)
    control: sample([2]).chunk(2, -1)
samples:
  first: {call: "td.chunk(size, first)", effect: view}
  too-many: {call: "td.chunk(5, last)", effect: view}
  last-piece: {call: "td.chunk(2)[-1]", effect: view, leaf: "x.chunk(2)[-1]"}
examples:
  workers:
    text: Share seven jobs among three workers.
    code: |
      >>> from tensordict import TensorDict
      >>> jobs = TensorDict(seed=[10, 11, 12, 13, 14, 15, 16], batch_size=[7])
      >>> [share["seed"].tolist() for share in jobs.chunk(3)]
      [[10, 11, 12], [13, 14, 15], [16]]
  fewer-pieces:
    text: Four rows in pieces of two leave nothing for a third.
    code: |
      >>> from tensordict import TensorDict
      >>> jobs = TensorDict(seed=[10, 11, 12, 13], batch_size=[4])
      >>> [len(share) for share in jobs.chunk(3)]
      [2, 2]
---
name: TensorDictBase.tensor_split
summary: Cut a batch dimension into an exact number of pieces, or at given positions.
signature: (indices_or_sections, dim=0)
params:
  indices_or_sections: {type: "int | Sequence[int] | Tensor", text: "The number of pieces, or the positions before which to cut."}
  dim: {type: int, text: The batch dimension.}
returns: {type: "tuple[Self, ...]", text: "The pieces, in order."}
see: [reshaping, TensorDictBase.split, TensorDictBase.chunk]
uses: [batch-oracle]
clauses:
  sections:
    text: A number, or a tensor without dimensions, gives that many pieces. Their sizes differ by at most 1, the larger first.
    check: |
      >>> [batch(piece) for piece in sample([7]).tensor_split(3)]
      [[3], [2], [2]]
      >>> assert_like_torch([2, 3], lambda x: x.tensor_split(tensor(2), dim=-1))
  positions:
    text: Positions, as a sequence or a tensor, give the slices between them.
    check: |
      >>> [piece.get("id").tolist() for piece in sample([4]).tensor_split(tensor([1, 3]))]
      [[0], [1, 2], [3]]
  any-positions:
    text: As in a slice, a position may be negative, past the end, or before the previous one.
    check: |
      >>> assert_like_torch([2, 4], lambda x: x.tensor_split([-1, 1, 9], 1))
  names:
    text: Each piece has the names of the tensordict.
    check: |
      >>> [piece.names for piece in sample([2], names=["env"]).tensor_split(2)]
      [['env'], ['env']]
  views:
    text: A write in place to a piece reaches the tensordict.
    needs: [shared-slices]
    check: |
      >>> td = make({"obs": zeros(3)}, [3])
      >>> _ = td.tensor_split([1])[1].set_("obs", ones(2))
      >>> plain(td)
      {'obs': [0.0, 1.0, 1.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.tensor_split(2, 1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.tensor_split(2, 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  not-positive:
    type: ValueError
    when: The number of pieces is less than 1.
    call: sample([2]).tensor_split(0)
    control: sample([2]).tensor_split(1)
  tensor:
    type: ValueError
    when: A tensor is not of dtype long, has more than one dimension, or is not on the CPU.
    call: sample([2]).tensor_split(tensor([1.0]))
    control: sample([2]).tensor_split(tensor([1]))
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([2]).tensor_split(2, 1)
    control: sample([2]).tensor_split(2, -1)
samples:
  sections: {call: "td.tensor_split(size, first)", effect: view}
  places: {call: "td.tensor_split(listed(1, 1, 5), last)", effect: view}
examples:
  episodes:
    text: Cut a log wherever an episode starts.
    code: |
      >>> from tensordict import TensorDict
      >>> log = TensorDict(step=[0, 1, 0, 1, 2, 0], batch_size=[6])
      >>> [episode["step"].tolist() for episode in log.tensor_split([2, 5])]
      [[0, 1], [0, 1, 2], [0]]
