name: jagged
type: chapter
title: Jagged tensors
summary: Sequences of different lengths are indexed, joined, saved and sent like any other leaf.
description: >-
  A jagged tensor is a `torch.nested` tensor with `layout=torch.jagged`. Its rows differ in length along one
  dimension, the ragged one. Token ids are ragged in dimension 1, and the same tokens split over attention heads in
  dimension 2. Only the first dimension can hold rows of different lengths, so a call that would move them to
  another one, such as `unsqueeze(0)`, raises. To get plain tensors, call [[TensorDictBase.to_padded_tensor]].
see: [TensorDictBase.densify, collate, indexing, saved-data]
given: |
  def ragged(lengths, dim=1):
      """Row `n` holds the number `n`. With `dim=2` it has two heads, and the second holds `n + 10`."""
      heads = tensor([0.0, 10.0]) if dim == 2 else zeros(1)
      rows = [(heads + n).expand(length, -1) for n, length in enumerate(lengths)]
      leaf = torch.nested.nested_tensor(rows, layout=torch.jagged)
      return leaf.transpose(1, 2) if dim == 2 else leaf

  def sample(dim=1, size=(3,)):
      return TensorDict(ids=ragged([1, 3, 2], dim), number=count(*size), batch_size=size)

  def rows(td):
      assert td["ids"].layout == torch.jagged
      return [row.flatten().long().tolist() for row in td["ids"].unbind()]
clauses:
  cat:
    text: "`torch.cat` along the first dimension puts the rows one after another."
    check: |
      >>> rows(torch.cat([sample(), sample()[:1]]))
      [[0], [1, 1, 1], [2, 2], [0]]
  any-dim:
    text: Indexing, `chunk`, `split` and `cat` take a leaf that is ragged in any dimension, and keep that dimension.
    check: |
      >>> td = sample(dim=2)
      >>> rows(td[[2, 0]]), rows(td[::2]), rows(td.split([2, 1])[1])
      ([[2, 2, 12, 12], [0, 10]], [[0, 10], [2, 2, 12, 12]], [[2, 2, 12, 12]])
      >>> [list(row.shape) for row in torch.cat(td.chunk(2))["ids"].unbind()]
      [[2, 1], [2, 3], [2, 2]]
  gaps:
    text: So they take one with gaps between its rows, as `torch.nested.narrow` makes.
    profile: hardened
    check: |
      >>> ids = torch.nested.narrow(count(3, 4), 1, tensor([0, 1, 2]), tensor([1, 3, 2]), layout=torch.jagged)
      >>> td = TensorDict(ids=ids, batch_size=[3])
      >>> rows(torch.cat([td[1:], td[[0]]]))
      [[5, 6, 7], [10, 11], [0]]
  inner-dims:
    text: The dimensions before the ragged one may all be batch dimensions.
    profile: hardened
    check: |
      >>> td = sample(dim=2, size=(3, 2))
      >>> rows(td[1:, 1]), rows(td[[2, 0], [0, 1]])
      ([[11, 11, 11], [12, 12]], [[2, 2], [10]])
      >>> rows(torch.cat(td.chunk(2, 1)[::-1], 1))[2], rows(td.flatten(0, 1))[3:]
      ([12, 12, 2, 2], [[11, 11, 11], [2, 2], [12, 12]])
  stack:
    text: >-
      `torch.stack` gives a jagged leaf if the new dimension comes after the first and the rows have the same
      lengths. Otherwise it gives a lazy stack of copies.
    profile: hardened
    check: |
      >>> td = sample(dim=2)
      >>> pairs = torch.stack([td, td + 20], 1)
      >>> list(pairs[1]["ids"].shape), rows(pairs[:, 1])[0]
      ([2, 2, 3], [20, 30])
      >>> halves = torch.stack([td[:2], td[1:]])
      >>> type(halves).__name__, batch(halves), rows(halves[1])[1]
      ('LazyStackedTensorDict', [2, 2], [2, 2, 12, 12])
      >>> _ = halves.zero_()
      >>> rows(td)[0]
      [0, 10]
  views:
    text: Consecutive rows are a view, as in a plain tensor. A slice with a step, and any rows of a leaf with gaps, are a copy.
    profile: hardened
    check: |
      >>> td = sample()
      >>> _ = td.chunk(3)[1].zero_(), td[::2]["ids"].zero_()
      >>> rows(td)
      [[0], [0, 0, 0], [2, 2]]
  assignment:
    text: Rows are assigned a number, or rows of the same lengths.
    profile: hardened
    check: |
      >>> td = sample(dim=2)
      >>> td[[2, 0]] = td[[2, 0]] + 20
      >>> td[1:2] = 7
      >>> rows(td)
      [[20, 30], [7, 7, 7, 7, 7, 7], [22, 22, 32, 32]]
  combine:
    text: Leaves whose rows have the same lengths can be combined by torch after a batch has been indexed or joined.
    profile: hardened
    check: |
      >>> td = sample()
      >>> td["mask"] = td["ids"] > 1
      >>> td = torch.cat([td[[2]], td[:1]])
      >>> rows({"ids": (td["ids"] + 1) * td["mask"]})
      [[3, 3], [0]]
  gradients:
    text: Gradients flow through these calls.
    profile: hardened
    check: |
      >>> values = ones(3, requires_grad=True)
      >>> td = TensorDict(ids=torch.nested.nested_tensor_from_jagged(values, tensor([0, 1, 3])), batch_size=[2])
      >>> torch.cat([td[[1, 1]], td[:1]])["ids"].values().sum().backward()
      >>> values.grad
      tensor([1., 2., 2.])
  padded:
    text: Padding goes to the longest row, however the tensor was built.
    profile: hardened
    check: |
      >>> ids = torch.nested.nested_tensor_from_jagged(ones(2, 4), tensor([0, 1, 4]), jagged_dim=2)
      >>> TensorDict(ids=ids, batch_size=[2]).to_padded_tensor()["ids"][:, 0]
      tensor([[1., 0., 0.], [1., 1., 1.]])
  filled:
    text: "`fill_` writes a number into each row."
    check: |
      >>> rows(sample().fill_("ids", 7))
      [[7], [7, 7, 7], [7, 7]]
  misfit:
    text: The batch size cannot give its ragged dimension one size.
    check: |
      >>> td = TensorDict(ids=ragged([1, 3]), batch_size=[2])
      >>> for attempt in (lambda: TensorDict(ids=ragged([1, 3]), batch_size=[2, 3]), lambda: setattr(td, "batch_size", [2, 3])):
      ...     try:
      ...         attempt()
      ...     except RuntimeError:
      ...         print("refused")
      refused
      refused
      >>> batch(td)
      [2]
  saved:
    text: A jagged leaf comes back from a directory and from an archive, ragged in the same dimension.
    profile: hardened
    needs: [cpu]
    check: |
      >>> for dim in (1, 2):
      ...     for path in ("saved", "saved.tdz"):
      ...         _ = sample(dim).save(path)
      ...         print([list(row.shape) for row in tensordict.load(path)["ids"].unbind()], rows(tensordict.load(path))[2])
      [[1, 1], [3, 1], [2, 1]] [2, 2]
      [[1, 1], [3, 1], [2, 1]] [2, 2]
      [[2, 1], [2, 3], [2, 2]] [2, 2, 12, 12]
      [[2, 1], [2, 3], [2, 2]] [2, 2, 12, 12]
  mapped:
    text: In a directory it maps its file, also after it is saved there again.
    profile: hardened
    needs: [cpu]
    check: |
      >>> td = sample(dim=2).memmap("saved")
      >>> _ = td.save("saved"), td[:2].zero_()
      >>> rows(tensordict.load("saved"))[1:]
      [[0, 0, 0, 0, 0, 0], [2, 2, 12, 12]]
  sent:
    text: "`recv` fills a leaf whose rows have the same lengths. `broadcast`, `all_gather` and `scatter` need no such leaf."
    profile: hardened
    ranks: 2
    needs: [one-backend]
    check: |
      >>> td = sample(dim=2) * (1 - rank)
      >>> _ = td.send(1) if rank == 0 else td.recv(0)
      >>> rows(td)[2], rows(td[rank:].broadcast(1))[1], [len(rows(each)) for each in td[rank:].all_gather()]
      ([2, 2, 12, 12], [2, 2, 12, 12], [3, 2])
      >>> rows(td.scatter(0, [td[2:], td[:1]]))  # rank 1
      [[0, 10]]
      >>> rows(td.scatter(0, [td[2:], td[:1]]))  # rank 0
      [[2, 2, 12, 12]]
  gathered:
    text: "`gather_and_stack` writes it into the members of a lazy stack."
    profile: hardened
    ranks: 2
    needs: [one-backend]
    check: |
      >>> td = sample(dim=2) if rank else tensordict.lazy_stack([sample(dim=2) * 0])
      >>> _ = td.gather_and_stack(0)
      >>> rows(td[0])[2]  # rank 0
      [2, 2, 12, 12]
  piped:
    text: A pipe carries it, with `consolidated=False` too.
    profile: hardened
    uses: [pipes]
    needs: [private-network, ucxx, cpu]
    check: |
      >>> [rows(through(*connected(consolidated=whole), sample(dim=2)))[2] for whole in (True, False)]
      [[2, 2, 12, 12], [2, 2, 12, 12]]
raises:
  rows-stay-first:
    type: RuntimeError
    when: Rows of different lengths would leave the first dimension.
    profile: hardened
    call: sample().unsqueeze(0)
    control: sample().unsqueeze(1)
    mentions: [ids]
  other-dim:
    type: RuntimeError
    when: The leaves to concatenate are ragged in different dimensions.
    profile: hardened
    call: torch.cat([sample(dim=1), sample(dim=2)])
    control: torch.cat([sample(dim=2), sample(dim=2)])
    mentions: [ids]
  other-lengths:
    type: RuntimeError
    when: Rows are assigned rows of other lengths. Nothing is written.
    profile: hardened
    call: td = sample(); td[:2] = td[[0, 2]] + 5
    control: td = sample(); td[:2] = td[[0, 1]] + 5
    mentions: [ids]
    after: |
      >>> assert_same(td["number"], count(3))
      >>> rows(td)
      [[0], [1, 1, 1], [2, 2]]
examples:
  minibatches:
    text: Shuffle sentences, and cut them into minibatches.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> sentences = [torch.tensor([5]), torch.tensor([6, 7, 8]), torch.tensor([9, 10])]
      >>> td = TensorDict(ids=torch.nested.nested_tensor(sentences, layout=torch.jagged), batch_size=[3])
      >>> first, second = td[torch.tensor([2, 0, 1])].split(2)
      >>> first["ids"].unbind()
      (tensor([ 9, 10]), tensor([5]))
