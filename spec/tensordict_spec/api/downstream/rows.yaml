name: TensorDictBase._get_sub_tensordict
summary: Return a tensordict that reads and writes some rows of this one.
signature: (idx)
params:
  idx: {type: IndexType, text: An index of the batch dimensions.}
returns: {type: TensorDictBase, text: A tensordict with the batch size that the index selects.}
profile: downstream
given: |
  td = dense({"obs": count(3), "next": {"obs": zeros(3)}}, [3])
clauses:
  reads:
    text: It shows the present values of those rows.
    check: |
      >>> rows = td._get_sub_tensordict(slice(1, None))
      >>> td["obs"] = 10 * count(3)
      >>> batch(rows), plain(rows)
      ([2], {'next': {'obs': [0.0, 0.0]}, 'obs': [10.0, 20.0]})
  writes:
    text: What is written to it in place goes to those rows, also if the index is a tensor.
    check: |
      >>> _ = td._get_sub_tensordict(tensor([2, 0])).set(("next", "obs"), tensor([5.0, 6.0]), inplace=True)
      >>> td["next", "obs"]
      tensor([6., 0., 5.])
  adds:
    text: A new key is added to the tensordict, with zeros in the other rows.
    check: |
      >>> rows = td._get_sub_tensordict(slice(0, -1))
      >>> _ = rows.set("reward", ones(2), inplace=True).set(("info", "step"), tensor([4, 5]), inplace=True)
      >>> td["reward"], td["info", "step"]
      (tensor([1., 1., 0.]), tensor([4, 5, 0]))
  stacks:
    text: It can be a member of a lazy stack.
    check: |
      >>> grid = TensorDict(batch_size=[3, 2])
      >>> columns = tensordict.lazy_stack([grid._get_sub_tensordict((slice(None), j)) for j in range(2)], 1)
      >>> _ = columns.unbind(1)[1].set("obs", count(3), inplace=True)
      >>> grid["obs"].tolist(), columns[2]["obs"]
      ([[0.0, 0.0], [0.0, 1.0], [0.0, 2.0]], tensor([0., 2.]))
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td._get_sub_tensordict(0), "names", "device", "shares")
      {'names': ['time'], 'device': 'cpu', 'shares': True}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td._get_sub_tensordict(0))
      True
samples:
  read: {call: td._get_sub_tensordict(row).to_tensordict(), effect: reads, light: yes}
  write:
    call: |
      td._get_sub_tensordict(index).update_(other[:2])
      None
    effect: writes
    light: yes
examples:
  shift:
    text: Give each step but the last the observation of the next one.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> steps = TensorDict(obs=torch.tensor([7, 8, 9]), batch_size=[3])
      >>> _ = steps._get_sub_tensordict(slice(0, -1)).set("next_obs", steps["obs"][1:])
      >>> steps["next_obs"]
      tensor([8, 9, 0])
---
name: TensorDictBase._stack_onto_
summary: Stack tensordicts into the existing entries.
signature: (list_item, dim)
params:
  list_item: {type: "list[TensorDictBase]", text: One tensordict for each position along `dim`.}
  dim: {type: int, text: The batch dimension to stack along.}
returns: {type: Self, text: The tensordict.}
see: [torch.stack]
profile: downstream
clauses:
  writes:
    text: The values go into the stored tensors, at every depth, also under a lock.
    check: |
      >>> td = dense({"next": {"obs": zeros(2, 2)}}, [2, 2]).lock_()
      >>> leaf = td["next", "obs"]
      >>> _ = td._stack_onto_([dense({"next": {"obs": count(2) + start}}, [2]) for start in (1, 5)], dim=1)
      >>> leaf.tolist()
      [[1.0, 5.0], [2.0, 6.0]]
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td._stack_onto_(marked().unbind(1), 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
unsampled: It is a step of a public call, whose samples reach it.
examples:
  storage:
    text: Write two steps into a storage.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> storage = TensorDict(obs=torch.zeros(4), batch_size=[4])
      >>> _ = storage[1:3]._stack_onto_([TensorDict(obs=1.0), TensorDict(obs=2.0)], 0)
      >>> storage["obs"]
      tensor([0., 1., 2., 0.])
