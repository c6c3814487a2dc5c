name: TensorDictBase.__getitem__
summary: Read an entry by its key, or index the batch dimensions.
usage: |
  Brackets do two jobs. A string, or a tuple of strings, reads one entry. Anything else picks rows from every
  entry, as it would from a tensor whose shape is the batch size. The two do not mix in one pair of brackets:
  write `td[0]["obs"]`.

  As in torch, integers and slices give views, while masks and lists of positions give copies. For a key that may
  be missing, use [[TensorDictBase.get]].
signature: (index)
params:
  index: {type: NestedKey | IndexType, text: "A key, or anything that indexes a tensor."}
returns: {type: Any, text: "The entry, or a tensordict with the selected elements."}
see: [indexing, TensorDictBase.get, TensorDictBase.get_at]
given: |
  td = make({"obs": count(2, 3), "next": {"obs": count(2, 3) + 1}}, [2])
clauses:
  key:
    text: A string, or a tuple of strings at any depth of nesting, reads an entry.
    needs: [key-indexing]
    check: |
      >>> td["obs"][1], td["next", "obs"][1], td[("next",), (("obs",),)][1]
      (tensor([3., 4., 5.]), tensor([4., 5., 6.]), tensor([4., 5., 6.]))
  same-tensor:
    text: The entry is the stored object.
    needs: [key-indexing, stable-leaves]
    check: |
      >>> td["obs"] is td.get("obs")
      True
  non-tensor:
    text: Non-tensor data comes unwrapped, as the object or as a list with an object for each element.
    kinds: [dense]
    check: |
      >>> td = make({"task": "reach", "side": tensordict.NonTensorStack("left", "right")}, [2])
      >>> td["task"], list(td["side"])
      ('reach', ['left', 'right'])
  index:
    text: Any other index selects along the batch dimensions of every entry, by the rules of [[indexing]].
    check: |
      >>> batch(td[1]), plain(td[1])
      ([], {'next': {'obs': [4.0, 5.0, 6.0]}, 'obs': [3.0, 4.0, 5.0]})
  past-batch:
    text: Integers, positions and masks past the batch dimensions index the leaves, and the batch size grows to cover them.
    kinds: [dense]
    deprecated: &past {version: 0.15.0, text: From 0.17 on this raises an `IndexError`.}
    check: |
      >>> picked = td[:, [2, 0]]
      >>> batch(picked), picked["obs"], td[1, 2]["next", "obs"]
      ([2, 2], tensor([[2., 0.], [5., 3.]]), tensor(6.))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: (td[0], td[:, 1:], td[tensor([1])]))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td[:, 1:])
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
  nested-aftermath:
    text: A nested `TensorDict` comes with its names, device and lock, and with its own leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td["arm"])
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
warns:
  past-batch-warning:
    type: FutureWarning
    when: An index runs past the batch dimensions.
    kinds: [dense]
    deprecated: *past
    call: td[:, 0]
    control: td[0]
raises:
  missing:
    type: KeyError
    when: There is no entry with that key.
    needs: [key-indexing]
    call: td["next", "reward"]
    control: td["next", "obs"]
    mentions: reward
  slice-past-batch:
    type: IndexError
    when: A slice lies past the batch dimensions.
    call: td[:, :2]
    control: td[:2]
  scalar-batch:
    type: RuntimeError
    when: There is no batch dimension for an integer or a slice to take.
    needs: [scalar-batch]
    call: 'make({"obs": zeros(2)}, [])[0]'
    control: 'make({"obs": zeros(2)}, [2])[0]'
samples:
  position: {call: "td[row]", effect: view, leaf: "x[row]"}
  element: {call: "td[row, -1]", effect: view, leaf: "x[row, -1]"}
  slice: {call: "td[1:]", effect: view, leaf: "x[1:]"}
  steps: {call: "td[::2, -1:]", effect: view, leaf: "x[::2, -1:]"}
  past-the-end: {call: "td[-9:9, 1:7]", effect: view, leaf: "x[-9:9, 1:7]"}
  nothing: {call: "td[2:1]", effect: view, leaf: "x[2:1]"}
  column: {call: "td[..., 0]", effect: view, leaf: "x[:, 0]"}
  new-dims: {call: "td[None, :, None]", effect: view, leaf: "x[None, :, None]"}
  new-last: {call: "td[..., None]", effect: view, leaf: "x[:, :, None]"}
  index: {call: "td[index]", effect: view, leaf: "x[index]"}
  repeats: {call: "td[[1, 1, 0]]", effect: view, leaf: "x[[1, 1, 0]]"}
  empty-list: {call: "td[[]]", effect: view, leaf: "x[[]]"}
  index-last: {call: "td[:, tensor([1, 0, 1])]", effect: view, leaf: "x[:, tensor([1, 0, 1])]"}
  pairs: {call: "td[index, tensor([0, 1])]", effect: view, leaf: "x[index, tensor([0, 1])]"}
  outer: {call: "td[tensor([[2], [0]]), tensor([1, 0])]", effect: view, leaf: "x[tensor([[2], [0]]), tensor([1, 0])]"}
  grid: {call: "td[tensor([[2, 0], [1, 1]])]", effect: view, leaf: "x[tensor([[2, 0], [1, 1]])]"}
  index-and-position: {call: "td[index, 1]", effect: view, leaf: "x[index, 1]"}
  index-apart: {call: "td[index, None, tensor([0, 1])]", effect: view, leaf: "x[index, None, tensor([0, 1])]"}
  rows: {call: "td[rows]", effect: view, leaf: "x[rows]", needs: [eager]}
  rows-and-slice: {call: "td[rows, :1]", effect: view, leaf: "x[rows, :1]", needs: [eager]}
  columns: {call: "td[:, tensor([False, True])]", effect: view, leaf: "x[:, tensor([False, True])]", needs: [eager]}
  mask: {call: "td[mask]", effect: view, leaf: "x[mask]", needs: [eager]}
  mask-after-new-dim: {call: "td[None, mask]", effect: view, leaf: "x[None, mask]", needs: [eager]}
  false-mask:
    call: "td[zeros(3, 2, dtype=torch.bool)]"
    effect: view
    leaf: "x[zeros(3, 2, dtype=torch.bool)]"
    needs: [eager]
  true: {call: "td[True]", effect: view, leaf: "x[True]", needs: [eager]}
  key: {call: "td[inner_key]", effect: reads, needs: [key-indexing]}
  negative-columns: {call: "td[:, [-1, 0]]", effect: view, leaf: "x[:, [-1, 0]]"}
  position-and-index: {call: "td[row, tensor([1, 1, 0])]", effect: view, leaf: "x[row, tensor([1, 1, 0])]"}
  rows-and-position: {call: "td[rows, -1]", effect: view, leaf: "x[rows, -1]", needs: [eager]}
  new-dim-and-position: {call: "td[None, row]", effect: view, leaf: "x[None, row]"}
  inner-list: {call: "td[listed(2, 0), :]", effect: view, light: yes, leaf: "x[[2, 0], :]"}
  no-columns: {call: "td[:, :0]", effect: view, light: yes, leaf: "x[:, :0]"}
examples:
  pick-rows:
    text: An index acts on the batch dimensions. `...` stops at the last of them.
    draw: {batch: [rollout, one_env, last_step]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(step=torch.arange(8).view(2, 4), obs=torch.zeros(2, 4, 3), batch_size=[2, 4])
      >>> one_env, last_step = rollout[0], rollout[..., -1]
      >>> one_env["step"], one_env["obs"].shape
      (tensor([0, 1, 2, 3]), torch.Size([4, 3]))
      >>> last_step["step"], last_step["obs"].shape
      (tensor([3, 7]), torch.Size([2, 3]))
  rows-and-keys:
    text: The same brackets take keys and indices.
    code: |
      >>> from tensordict import TensorDict
      >>> steps = TensorDict(reward=[0, 5, 2], action=[1, 0, 1], batch_size=[3])
      >>> steps[steps["reward"] > 0]["action"]
      tensor([0, 1])
  view-or-copy:
    text: A slice shares memory with its source, and a list of positions does not.
    draw: {memory: [steps, sliced, picked]}
    code: |
      >>> from tensordict import TensorDict
      >>> steps = TensorDict(reward=[1, 2, 3], batch_size=[3])
      >>> sliced, picked = steps[:2], steps[[0, 1]]
      >>> _ = steps["reward"].zero_()
      >>> sliced["reward"], picked["reward"]
      (tensor([0, 0]), tensor([1, 2]))
---
name: TensorDictBase.__getitems__
summary: Index the batch dimensions with the positions of a whole minibatch.
description: A `torch.utils.data.DataLoader` calls this once for each minibatch, in place of one read for each sample.
signature: (index)
params:
  index: {type: "list[int]", text: The positions.}
returns: {type: Self, text: The elements at those positions.}
see: [TensorDictBase.__getitem__]
given: |
  td = make({"label": tensor([7, 8, 9])}, [3])
clauses:
  same:
    text: The result is that of `td[index]`, one tensordict and not a list.
    check: |
      >>> picked = td.__getitems__([2, 0])
      >>> batch(picked), plain(picked)
      ([2], {'label': [9, 7]})
  loader:
    text: So the `collate_fn` of a data loader receives a tensordict that is already batched.
    check: |
      >>> list(torch.utils.data.DataLoader(td, batch_size=2, collate_fn=plain))
      [{'label': [7, 8]}, {'label': [9]}]
  input-kept:
    text: The result has new leaves, and the input is unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.__getitems__([1, 0]))["shares"]
      False
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.__getitems__([1, 0]))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.__getitems__([1, 0]))
      True
raises:
  missing:
    type: KeyError
    when: It is given a key, as square brackets may be, and there is no such entry.
    needs: [key-indexing]
    call: td.__getitems__("image")
    control: td.__getitems__("label")
samples:
  index: {call: td.__getitems__(index), effect: view, light: yes}
examples:
  minibatches:
    text: Load minibatches with no stacking.
    code: |
      >>> from torch.utils.data import DataLoader
      >>> from tensordict import TensorDict
      >>> data = TensorDict(label=[3, 1, 4, 1], batch_size=[4])
      >>> [part["label"] for part in DataLoader(data, batch_size=2, collate_fn=lambda part: part)]
      [tensor([3, 1]), tensor([4, 1])]
---
name: TensorDictBase.__iter__
summary: Iterate over the first batch dimension.
signature: ()
returns: {type: "Iterator[Self]", text: "The rows, in order."}
see: [TensorDictBase.unbind, TensorDictBase.keys]
clauses:
  rows:
    text: The items are the rows, with the other batch dimensions and their names. They are not keys.
    check: |
      >>> td = make({"obs": count(2, 2)}, [2, 2], names=["env", "time"])
      >>> [(batch(row), row.names, plain(row)) for row in td]
      [([2], ['time'], {'obs': [0.0, 1.0]}), ([2], ['time'], {'obs': [2.0, 3.0]})]
  views:
    text: A write in place to a row reaches the tensordict.
    needs: [shared-slices]
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> for number, row in enumerate(td):
      ...     _ = row.set_("obs", tensor(number + 1.0))
      >>> plain(td)
      {'obs': [1.0, 2.0]}
  empty:
    text: A first dimension of size 0 gives no items.
    needs: [empty-batch]
    check: |
      >>> list(make({"obs": zeros(0, 3)}, [0]))
      []
raises:
  scalar-batch:
    type: TypeError
    when: There is no batch dimension.
    needs: [scalar-batch]
    call: 'iter(make({"obs": zeros(2)}, []))'
    control: 'iter(make({"obs": zeros(2)}, [2]))'
samples:
  rows: {call: list(td), effect: view}
examples:
  steps:
    text: Walk through an episode.
    code: |
      >>> from tensordict import TensorDict
      >>> for step in TensorDict(action=[2, 0], reward=[0, 1], batch_size=[2]):
      ...     print(step["action"], step["reward"])
      tensor(2) tensor(0)
      tensor(0) tensor(1)
---
name: TensorDictBase.get_at
summary: Return part of the value at a key, or a default.
description: A container on disk or in a store reads only that part.
signature: (key, *args, **kwargs)
params:
  key: {type: NestedKey, text: The entry to read.}
  index: {type: IndexType, text: The part of the entry.}
  default: {type: Any, text: The result if the key is missing.}
  args: {type: Any, text: "`index`, and then `default`."}
  kwargs: {type: Any, text: "`index` and `default`, as keywords."}
returns: {type: Any, text: "The part of the entry, or the default."}
see: [TensorDictBase.get, TensorDictBase.set_at_, indexing]
given: |
  td = make({"obs": count(2, 3), "next": {"obs": count(2, 3) + 1}}, [2])
clauses:
  reads:
    text: The result equals `td.get(key)[index]`, so the index reaches all dimensions of a leaf.
    check: |
      >>> td.get_at("obs", 1), td.get_at(("next", "obs"), index=[1, 0])[:, 0], td.get_at("obs", (..., 2))
      (tensor([3., 4., 5.]), tensor([4., 1.]), tensor([2., 5.]))
  nested:
    text: A nested tensordict is indexed along its batch dimensions.
    check: |
      >>> plain(td.get_at("next", 0))
      {'obs': [1.0, 2.0, 3.0]}
  view:
    text: Where torch gives a view, the result is one.
    needs: [views]
    check: |
      >>> shares(td.get_at("obs", 0), td.get("obs"))
      True
  default:
    text: A missing key gives `default`, which is not indexed, and is `None` unless given.
    check: |
      >>> td.get_at("reward", 0), td.get_at("reward", 0, [5]), td.get_at(("next", "reward"), 0, default=7)
      (None, [5], 7)
  aftermath:
    text: A nested `TensorDict` gives a result with its names and device, and with leaves that share its memory.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.get_at("arm", slice(1)), "names", "device", "shares")
      {'names': ['env', 'time'], 'device': 'cpu', 'shares': True}
raises:
  no-index:
    type: TypeError
    when: No index is given.
    call: td.get_at("obs")
    control: td.get_at("obs", 0)
  out-of-range:
    type: IndexError
    when: The index is out of range. The default does not apply.
    call: td.get_at("obs", 2, None)
    control: td.get_at("obs", 1, None)
samples:
  index: {call: "td.get_at(key, index)", effect: reads}
  node: {call: 'td.get_at("agent", (row, slice(None)))', effect: reads}
  mask: {call: "td.get_at(inner_key, mask)", effect: reads, needs: [eager]}
examples:
  last-reward:
    text: Read one value, and leave the other entries alone.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(reward=[0, 0, 5], batch_size=[3]).get_at("reward", -1)
      tensor(5)
