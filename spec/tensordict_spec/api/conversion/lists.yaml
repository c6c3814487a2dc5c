name: TensorDictBase.from_list
summary: Build a tensordict with one row for each dict of a list.
signature: (input, *, auto_batch_size=None, batch_size=None, device=None, batch_dims=None, names=None, lazy=None)
params:
  input: {type: list, text: Dicts or tensordicts.}
  auto_batch_size: {type: bool | None, text: Whether each row takes the longest batch size that it allows.}
  batch_size: {type: "Sequence[int] | None", text: "The batch size of the result, which starts with the length of the list."}
  device: {type: DeviceType | None, text: The device of the result.}
  batch_dims: {type: int | None, text: The most batch dimensions of the result. It turns `auto_batch_size` on.}
  names: {type: "Sequence[str] | None", text: The names of the batch dimensions of the result.}
  lazy: {type: bool | None, text: "Whether the stack is lazy. By default, only if it has to be."}
returns: {type: TensorDictBase, text: "The rows, stacked."}
see: [TensorDictBase.tolist, stack]
given: |
  rows = [{"obs": count(3, 1) + i, "next": {"obs": zeros(3, 1)}} for i in (0, 10)]
clauses:
  stacks:
    text: Each dict becomes a tensordict, and these are stacked along a new first dimension.
    check: |
      >>> result = TensorDict.from_list(rows)
      >>> batch(result), plain(result)["obs"]
      ([2], [[[0.0], [1.0], [2.0]], [[10.0], [11.0], [12.0]]])
  batch-size:
    text: "`batch_size`, `batch_dims` and `names` count the dimension of the list too."
    check: |
      >>> TensorDict.from_list(rows, batch_size=[2, 3], names=["run", "time"]).names
      ['run', 'time']
      >>> batch(TensorDict.from_list(rows, auto_batch_size=True)), batch(TensorDict.from_list(rows, batch_dims=2))
      ([2, 3, 1], [2, 3])
  device:
    text: The rows move to `device`.
    needs: [cpu]
    check: |
      >>> TensorDict.from_list(rows, device="meta")["next", "obs"].device
      device(type='meta')
  lazy:
    text: The result is dense if the rows fit one another and lazy if not, unless `lazy` decides.
    check: |
      >>> results = TensorDict.from_list(rows), TensorDict.from_list([{"ids": [1]}, {"ids": [1, 2]}]), TensorDict.from_list(rows, lazy=True)
      >>> [type(result).__name__ for result in results]
      ['TensorDict', 'LazyStackedTensorDict', 'LazyStackedTensorDict']
  tensordicts:
    text: A tensordict in the list keeps its own batch size.
    check: |
      >>> batch(TensorDict.from_list([make({"obs": zeros(3, 1)}, [3])] * 2))
      [2, 3]
  own-device:
    text: The result itself has that `device` too.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> TensorDict.from_list([{"pos": zeros(2)}], device="cpu").device
      device(type='cpu')
  not-applied:
    text: "`batch_size` and `device` also apply if the list holds tensordicts, which do not change."
    profile: hardened
    needs: [cpu]
    check: |
      >>> row = dense({"obs": zeros(3)}, [3])
      >>> result = TensorDict.from_list([row], batch_size=[1], device="meta")
      >>> batch(result), result.device.type, batch(row)
      ([1], 'meta', [3])
raises:
  length:
    type: ValueError
    when: "`batch_size` does not start with the length of the list."
    call: TensorDict.from_list(rows, batch_size=[3])
    control: TensorDict.from_list(rows, batch_size=[2])
  ragged:
    type: RuntimeError
    when: "`lazy` is false and the rows do not fit one another."
    call: 'TensorDict.from_list([{"ids": [1]}, {"ids": [1, 2]}], lazy=False)'
    control: 'TensorDict.from_list([{"ids": [1]}, {"ids": [2]}], lazy=False)'
samples:
  two: {call: "TensorDict.from_list([td, other])", effect: reads}
examples:
  log:
    text: Records of a log become columns.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict.from_list([{"step": 1, "loss": 0.5}, {"step": 2, "loss": 0.25}])["loss"]
      tensor([0.5000, 0.2500])
---
name: TensorDictBase.tolist
summary: Return one dict for each batch position, in nested lists.
signature: (*, convert_nodes=True, convert_tensors=False, tolist_first=False, as_linked_list=False)
params:
  convert_nodes: {type: bool, text: Whether each position becomes a dict or stays a tensordict.}
  convert_tensors: {type: "bool | Literal['numpy']", text: "Whether tensors become lists, or NumPy arrays."}
  tolist_first: {type: bool, text: Whether a nested tensordict with further batch dimensions becomes a list too.}
  as_linked_list: {type: bool, text: Whether assigning to the list writes into the tensordict.}
returns: {type: list | dict, text: The positions.}
see: [TensorDictBase.from_list, TensorDictBase.to_dict]
given: |
  td = make({"reward": tensor([1, 2]), "agents": dense({"hp": tensor([[3], [4]])}, [2, 1])}, [2])
clauses:
  rows:
    text: Each position gives the dict of its entries.
    check: |
      >>> first, second = td.tolist()
      >>> type(first).__name__, second["reward"], second["agents"]
      ('dict', tensor(2), {'hp': tensor([4])})
  levels:
    text: There is one level of lists for each batch dimension, and with none the result is the dict.
    check: |
      >>> grid = make({"cell": tensor([[1, 2]])}, [1, 2])
      >>> grid.tolist(), grid[0, 1].tolist()
      ([[{'cell': tensor(1)}, {'cell': tensor(2)}]], {'cell': tensor(2)})
  keeps-nodes:
    text: With `convert_nodes=False` each position is a tensordict.
    check: |
      >>> assert_same(td.tolist(convert_nodes=False)[1], td[1])
      >>> tensordict.is_tensor_collection(td.tolist(convert_nodes=False)[1])
      True
  converts-tensors:
    text: "`convert_tensors=True` gives Python numbers and lists, and `'numpy'` gives arrays."
    check: |
      >>> td.tolist(convert_tensors=True)[0]["agents"], td.tolist(convert_tensors="numpy")[0]["agents"]
      ({'hp': [3]}, {'hp': array([3])})
  lists-first:
    text: With `tolist_first=True` a nested tensordict with further batch dimensions is a list of dicts.
    check: |
      >>> td.tolist(tolist_first=True)[0]["agents"]
      [{'hp': tensor(3)}]
  linked:
    text: With `as_linked_list=True`, assigning an item of the list writes that row.
    check: |
      >>> rows = td.tolist(as_linked_list=True)
      >>> rows[0] = rows[1]
      >>> plain(td)
      {'agents': {'hp': [[4], [4]]}, 'reward': [2, 2]}
  aftermath:
    text: Without `convert_nodes`, the rows of a `TensorDict` have its names and device, and share its memory.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.tolist(convert_nodes=False), "device", "shares", shape=(2,))
      {'device': 'cpu', 'shares': True}
raises:
  tensors-without-nodes:
    type: TypeError
    when: "`convert_tensors` is set and `convert_nodes` is not."
    call: td.tolist(convert_nodes=False, convert_tensors=True)
    control: td.tolist(convert_nodes=False)
samples:
  plain: {call: td.tolist(), effect: reads}
  nodes: {call: "td.tolist(convert_nodes=False)", effect: reads}
examples:
  records:
    text: Rows for a JSON file.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(step=[1, 2], done=[False, True], batch_size=[2]).tolist(convert_tensors=True)
      [{'step': 1, 'done': False}, {'step': 2, 'done': True}]
