name: indexing
type: chapter
title: Indexing the batch
summary: An index selects from a tensordict what it would select from a tensor whose shape is the batch size.
description: >-
  Strings and tuples of strings are keys. All else in square brackets is an index, and these rules hold for
  [[TensorDictBase.__getitem__]] and [[TensorDictBase.__setitem__]].
see: [TensorDictBase.get_at, TensorDictBase.set_at_, reshaping]
uses: [batch-oracle]
clauses:
  integers:
    text: An integer removes its dimension. It may be negative, a NumPy integer, or a tensor without dimensions.
    check: |
      >>> for index in (1, -2, (1, -1), np.int64(1), (tensor(0), 2)):
      ...     assert_like_torch([2, 3], lambda x: x[index])
  slices:
    text: A slice keeps its dimension. Its ends may lie outside, and its step is positive.
    check: |
      >>> for index in (np.s_[1:], np.s_[-9:9:2], np.s_[:, 1:-1], np.s_[:, 2:1]):
      ...     assert_like_torch([3, 4], lambda x: x[index])
  new-dims:
    text: "`None` adds a dimension of size 1, and so does `True`."
    check: |
      >>> for index in (None, np.s_[:, None], (0, None), True):
      ...     assert_like_torch([2, 3], lambda x: x[index])
  ellipsis:
    text: An ellipsis stands for the batch dimensions that nothing else takes, and never for those after them in a leaf.
    check: |
      >>> for index in (..., np.s_[..., 0], np.s_[0, ..., 1:], np.s_[..., None]):
      ...     assert_like_torch([2, 3, 2], lambda x: x[index])
  positions:
    text: A list, a range, an integer tensor or a NumPy array picks positions, in its own order and shape.
    check: |
      >>> for index in ([2, 0, -1], range(1, 3), tensor([[0, 1], [2, 2]]), np.array([1, 1]), np.s_[:, [1, 0]]):
      ...     assert_like_torch([3, 2], lambda x: x[index])
  masks:
    text: A mask of booleans merges the dimensions that it covers into one, which holds the elements where it is true.
    check: |
      >>> for index in ([True, False], count(2, 3) > 1, np.s_[:, np.array([True, False, True])]):
      ...     assert_like_torch([2, 3], lambda x: x[index])
  mixtures:
    text: >-
      Several lists, tensors or masks broadcast against each other. Their common dimensions take their place if
      they are neighbours, and go first if not.
    check: |
      >>> for index in (np.s_[:, [0, 2], [1, 0]], np.s_[[0, 1], :, [1, 0]], np.s_[0, :, [1]], (tensor([[0], [1]]), [0, 2])):
      ...     assert_like_torch([2, 3, 2], lambda x: x[index])
  nothing:
    text: An index that selects nothing gives a size of 0, and all the keys.
    profile: hardened
    check: |
      >>> for index in (np.s_[:0], [], tensor([False, False]), False):
      ...     assert_like_torch([2, 3], lambda x: x[index])
  inner-tuples:
    text: A tuple inside an index picks positions, as a list does.
    standard_from: "0.16"
    check: |
      >>> assert_like_torch([2, 3], lambda x: x[(1, 0), :])
  views:
    text: Integers, slices, `None` and an ellipsis give views, so a write in place to the result reaches the tensordict.
    needs: [shared-slices]
    check: |
      >>> td = make({"obs": zeros(3, 2)}, [3, 2])
      >>> _ = td[1:, 0].set_("obs", tensor([4.0, 5.0]))
      >>> plain(td)
      {'obs': [[0.0, 0.0], [4.0, 0.0], [5.0, 0.0]]}
  copies:
    text: Where torch would copy, the leaves of the result are copies.
    needs: [views]
    check: |
      >>> td = sample([3])
      >>> [shares(td[index].get("pos"), td.get("pos")) for index in ([0, 1], tensor([True, True, False]))]
      [False, False]
  own-keys:
    text: An entry that is set in the result does not appear in the tensordict.
    needs: [views, free-keys]
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> sorted(td[0].set("reward", 1.0).keys()), sorted(td.keys())
      (['obs', 'reward'], ['obs'])
  names:
    text: A dimension that stays keeps its name, also under a list or a mask of one dimension. A new one has none.
    check: |
      >>> td = sample([2, 3], names=["env", "time"])
      >>> td[0].names, td[:, 1:].names, td[None].names, td[[1, 0]].names, td[:, [True, False, True]].names
      (['time'], ['env', 'time'], [None, 'env', 'time'], ['env', 'time'], ['env', 'time'])
  merged-names:
    text: A dimension that merges several has no name.
    check: |
      >>> td = sample([2, 3, 2], names=["env", "time", "agent"])
      >>> td[count(2, 3) > 1].names, td[[0, 1], :, [1, 0]].names
      ([None, 'agent'], [None, 'time'])
  device:
    text: The result has the device of the tensordict.
    check: |
      >>> td = sample([2], device="cpu")
      >>> td[0].device, td[[1]].device
      (device(type='cpu'), device(type='cpu'))
  lock:
    text: The result is not locked, unless it is the tensordict itself.
    kinds: [dense, tensorclass, typed]
    check: |
      >>> td = sample([2]).lock_()
      >>> td[0].is_locked, td[:1].is_locked, td[[0]].is_locked
      (False, False, False)
  shared:
    text: A view of a tensordict in shared memory, taken with ints and with slices that start at 0, is shared and locked. A copy is neither.
    kinds: [dense]
    check: |
      >>> td = sample([2]).share_memory_()
      >>> [(part.is_shared(), part.is_locked) for part in (td[0], td[:1].get("arm"), td[[0]])]
      [(True, True), (True, True), (False, False)]
  memmap:
    text: Such a view of a memory-mapped tensordict is memory-mapped and locked. A copy is neither.
    kinds: [dense]
    check: |
      >>> td = sample([2]).memmap_("data")
      >>> [(part.is_memmap(), part.is_locked) for part in (td[0], td[:1], td[[0]])]
      [(True, True), (True, True), (False, False)]
  later-slice:
    text: A slice that starts at a later row gives an unlocked view, even of a shared or memory-mapped tensordict.
    profile: downstream
    kinds: [dense]
    check: |
      >>> for td in (dense({"obs": zeros(3)}, [3]).share_memory_(), dense({"obs": zeros(3)}, [3]).memmap_("data")):
      ...     rows = td[1:].set("weight", ones(2)).set_("obs", ones(2))
      ...     print(rows.is_locked, plain(td))
      False {'obs': [0.0, 1.0, 1.0]}
      False {'obs': [0.0, 1.0, 1.0]}
  class:
    text: The result of a tensorclass or a typed tensordict has its class.
    kinds: [tensorclass, typed]
    check: |
      >>> td = sample([2])
      >>> {type(td[0]), type(td[[1, 0]])} == {type(td)}
      True
  scalar-batch:
    text: Without batch dimensions, an ellipsis, `()` and `None` are still indices.
    needs: [scalar-batch]
    check: |
      >>> for index in (..., (), None):
      ...     assert_like_torch([], lambda x: x[index])
  strings:
    text: Non-tensor data with a value for each element is indexed with the tensors.
    needs: [holds-stacks]
    check: |
      >>> for index in (1, np.s_[:, 1:], [1, 0], count(2, 3) > 1, np.s_[..., None], ([0, 1], [2, 0])):
      ...     assert_like_torch([2, 3], lambda x: x[index], strings=True)
  unbatched:
    text: One non-tensor value for the whole batch, and an `UnbatchedTensor`, pass to the result as they are.
    kinds: [dense]
    check: |
      >>> row = dense({"task": "reach", "scale": tensordict.UnbatchedTensor(count(3))}, [2])[1]
      >>> row["task"], row["scale"].tolist()
      ('reach', [0.0, 1.0, 2.0])
  jagged:
    text: A jagged nested tensor takes an integer, a slice, positions or a mask for its first dimension.
    kinds: [dense]
    given: |
      td = dense({"tokens": torch.nested.nested_tensor([count(1), count(2), count(3)], layout=torch.jagged)}, [3])
    check: |
      >>> td[1]["tokens"]
      tensor([0., 1.])
      >>> [[len(row) for row in td[index]["tokens"].unbind(0)] for index in (np.s_[1:], [2, 0], tensor([True, False, True]))]
      [[2, 3], [3, 1], [1, 3]]
      >>> td[1] = {"tokens": tensor([8.0, 9.0])}
      >>> td["tokens"].values()
      tensor([0., 8., 9., 0., 1., 2.])
  deep:
    text: Reading and writing work through 100 levels of nesting.
    profile: hardened
    kinds: [dense]
    check: |
      >>> path = ("inner",) * 100
      >>> td, buffer = dense({path: count(2)}, [2]), dense({}, [2])
      >>> buffer[0] = td[1]
      >>> buffer[[1]] = td[:1].unbind(0)[0].unsqueeze(0)
      >>> buffer[path]
      tensor([1., 0.])
raises:
  out-of-range:
    type: IndexError
    when: An integer is out of range.
    call: sample([2, 3])[0, 3]
    control: sample([2, 3])[0, -3]
  position-out-of-range:
    type: IndexError
    when: A position in a list or a tensor is out of range.
    call: sample([2])[[0, 2]]
    control: sample([2])[[0, 1]]
  mask-shape:
    type: IndexError
    when: A mask does not have the shape of the dimensions that it covers.
    call: sample([2, 3])[:, tensor([True, False])]
    control: sample([2, 2])[:, tensor([True, False])]
  floats:
    type: IndexError
    when: An index holds floats.
    call: sample([2, 3])[:, tensor([1.0])]
    control: sample([2, 3])[:, tensor([1])]
  step:
    type: ValueError
    when: The step of a slice is not positive.
    call: sample([2, 3])[:, ::-1]
    control: sample([2, 3])[:, ::2]
  two-ellipses:
    type: RuntimeError
    when: An index has two ellipses.
    call: sample([2, 3])[..., 0, ...]
    control: sample([2, 3])[..., 0]
