name: group_by
type: function
summary: Split the rows of a tensordict by the value of one entry.
description: It reads the group sizes on the host, so it waits for the device and does not suit compiled code.
signature: (tensordict, key)
imports: [tensordict.functional.group_by]
params:
  tensordict: {type: TensorDictBase, text: A tensordict whose first dimension counts the rows.}
  key: {type: NestedKey, text: The entry that tells the groups apart.}
returns: {type: "tuple[Tensor | list, tuple[TensorDictBase, ...]]", text: "The distinct values, sorted, and the group of each."}
see: [utils.remove_duplicates]
given: |
  from tensordict import group_by
  td = make({"step": arange(4), "info": {"env": tensor([5, 2, 5, 2])}}, [4])
clauses:
  groups:
    text: Each group holds the rows with its value, in their first order.
    check: |
      >>> values, groups = group_by(td, ("info", "env"))
      >>> values, [plain(group)["step"] for group in groups], type(groups).__name__
      (tensor([2, 5]), [[1, 3], [0, 2]], 'tuple')
  class:
    text: The groups have the class of the tensordict.
    kinds: [dense, lazy, tensorclass]
    check: |
      >>> {type(group) for group in group_by(td, "step")[1]} == {type(td)}
      True
  whole-rows:
    text: An entry with several values in a row is compared row by row.
    given: |
      td = make({"cell": tensor([[1, 2], [1, 0], [1, 2]]), "step": arange(3)}, [3])
    check: |
      >>> values, groups = tensordict.group_by(td, "cell")
      >>> values.tolist(), [plain(group)["step"] for group in groups]
      ([[1, 0], [1, 2]], [[1], [0, 2]])
  non-tensor:
    text: A non-tensor entry gives its values as a list, and as tuples if a row has several.
    given: |
      tasks = tensordict.NonTensorStack("push", "lift", "push")
      td = dense({"task": tasks, "step": arange(3)}, [3])
    check: |
      >>> values, groups = tensordict.group_by(td, "task")
      >>> values, [plain(group)["step"] for group in groups]
      (['lift', 'push'], [[1], [0, 2]])
      >>> tensordict.group_by(torch.stack([td, td], 1), "task")[0]
      [('lift', 'lift'), ('push', 'push')]
  aftermath:
    text: The groups of a `TensorDict` have its names and device. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.group_by(td, "step")[1], "names", "device", shape=(3,))
      {'names': ['env'], 'device': 'cpu'}
raises:
  no-batch:
    type: ValueError
    when: There is no batch dimension.
    call: group_by(td[0], "step")
    control: group_by(td[:1], "step")
  missing:
    type: KeyError
    when: The key does not exist.
    call: group_by(td, "episode")
    control: group_by(td, "step")
    mentions: episode
  nested:
    type: TypeError
    when: The entry is a tensordict.
    call: group_by(td, "info")
    control: group_by(td, ("info", "env"))
  unsortable:
    type: TypeError
    when: Non-tensor values cannot be hashed or sorted.
    given: |
      td = dense({"tag": tensordict.NonTensorStack("a", "b", None)}, [3])
    call: tensordict.group_by(td, "tag")
    control: tensordict.group_by(td[:2], "tag")
samples:
  parity:
    call: 'tensordict.group_by(td.reshape(-1).clone().set("reward", tensor([1.0, 0.0, 1.0, 1.0, 0.0, 2.0])), "reward")'
    effect: reads
    needs: [eager]
examples:
  returns:
    text: The return of each episode in a mixed buffer.
    code: |
      >>> from tensordict import TensorDict, group_by
      >>> buffer = TensorDict(episode=[7, 3, 7, 3], reward=[1.0, 0.5, 2.0, 0.25], batch_size=[4])
      >>> episodes, groups = group_by(buffer, "episode")
      >>> {int(e): float(group["reward"].sum()) for e, group in zip(episodes, groups)}
      {3: 0.75, 7: 3.0}
---
name: utils.isin
type: function
summary: Tell which slices of a tensordict have a value at `key` that another tensordict also has.
signature: (input, reference, key, dim=0)
params:
  input: {type: TensorDictBase, text: The tensordict whose slices are looked up.}
  reference: {type: TensorDictBase, text: The tensordict in which they are looked up.}
  key: {type: NestedKey, text: The tensor to compare.}
  dim: {type: int, text: The batch dimension along which both are sliced.}
returns: {type: Tensor, text: One boolean for each slice of `input`.}
see: [utils.remove_duplicates]
given: |
  from tensordict.utils import isin
  td = make({"cell": tensor([[0, 1], [1, 0], [2, 2]]), "info": {"cost": zeros(3, 2)}}, [3, 2])
  seen = dense({"cell": tensor([[2, 2], [0, 1]]), "info": {"cost": zeros(2, 2)}}, [2, 2])
clauses:
  whole-slices:
    text: A slice is found if all of it equals some slice of `reference`.
    check: |
      >>> isin(td, seen, "cell")
      tensor([ True, False,  True])
  dim:
    text: The slices are taken along `dim`.
    check: |
      >>> isin(td, dense({"cell": tensor([[1], [0], [2]])}, [3, 1]), "cell", dim=1)
      tensor([False,  True])
raises:
  no-tensor:
    type: KeyError
    when: The key is missing, or holds no tensor.
    call: isin(td, seen, "info")
    control: isin(td, seen, ("info", "cost"))
  ranks:
    type: ValueError
    when: The two have different numbers of batch dimensions.
    call: isin(td, seen[0], "cell")
    control: isin(td, seen[:1], "cell")
  dim-range:
    type: ValueError
    when: "`dim` is not a batch dimension."
    call: isin(td, td, "cell", 2)
    control: isin(td, td, "cell", -1)
samples:
  column:
    call: 'tensordict.utils.isin(td[:, 0], td[index, 0], "reward")'
    effect: reads
    values: computed
    light: yes
    needs: [eager]
examples:
  visited:
    text: Which of the new states were visited before.
    code: |
      >>> from tensordict import TensorDict, utils
      >>> visited = TensorDict(state=[[0, 0], [0, 1]], batch_size=[2])
      >>> utils.isin(TensorDict(state=[[1, 0], [0, 1]], batch_size=[2]), visited, "state")
      tensor([False,  True])
---
name: utils.remove_duplicates
type: function
summary: Keep one slice of a tensordict for each distinct value at `key`.
signature: (input, key, dim=0, *, return_indices=False)
params:
  input: {type: TensorDictBase, text: The tensordict to thin out.}
  key: {type: NestedKey, text: The tensor to compare.}
  dim: {type: int, text: The batch dimension along which it is sliced.}
  return_indices: {type: bool, text: Whether to also tell where each slice went.}
returns: {type: "TensorDictBase | tuple[TensorDictBase, Tensor]", text: "The slices that are kept, and the indices if asked for."}
see: [utils.isin, group_by]
given: |
  from tensordict.utils import remove_duplicates
  td = make({"state": tensor([9, 4, 9, 6]), "info": {"step": arange(4)}}, [4])
clauses:
  first:
    text: The first slice with each value is kept, and the result is sorted by that value.
    check: |
      >>> plain(remove_duplicates(td, "state"))
      {'info': {'step': [1, 3, 0]}, 'state': [4, 6, 9]}
  copies:
    text: The result holds new tensors.
    needs: [stable-leaves]
    check: |
      >>> shares(remove_duplicates(td, ("info", "step")).get("state"), td.get("state"))
      False
  indices:
    text: With `return_indices=True`, each slice of `input` gets the position of its value in the result.
    check: |
      >>> remove_duplicates(td, "state", return_indices=True)[1]
      tensor([2, 0, 2, 1])
  dim:
    text: The slices are taken along `dim`.
    check: |
      >>> plain(remove_duplicates(make({"cell": tensor([[1, 1, 0], [2, 2, 2]])}, [2, 3]), "cell", dim=1))
      {'cell': [[0, 1], [2, 2]]}
  input-kept:
    text: The result has new leaves, and the input is unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.utils.remove_duplicates(td, "step", dim=0))["shares"]
      False
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.utils.remove_duplicates(td, "step"))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: tensordict.utils.remove_duplicates(td, "step"))
      True
raises:
  no-tensor:
    type: KeyError
    when: The key is missing, or holds no tensor.
    call: remove_duplicates(td, "info")
    control: remove_duplicates(td, ("info", "step"))
  dim-range:
    type: ValueError
    when: "`dim` is not a batch dimension."
    call: remove_duplicates(td, "state", 1)
    control: remove_duplicates(td, "state", -1)
samples:
  repeated: {call: 'tensordict.utils.remove_duplicates(td[[2, 0, 2], 0], "reward")', effect: reads, needs: [eager]}
examples:
  first-visits:
    text: When each state was first reached.
    code: |
      >>> from tensordict import TensorDict, utils
      >>> walk = TensorDict(state=[2, 0, 2, 0, 1], time=[0, 1, 2, 3, 4], batch_size=[5])
      >>> utils.remove_duplicates(walk, "state")["time"]
      tensor([1, 4, 0])
