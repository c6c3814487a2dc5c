name: TensorDictBase.reshape
summary: Return a tensordict with the same elements under another batch size.
usage: >-
  Use `reshape` to regroup the rows, most often as `reshape(-1)` before you sample from them. Give only the new
  batch size: each tensor keeps its feature dimensions. It shares memory where it can and copies where it must. If
  you rely on sharing, use [[TensorDictBase.view]], which raises in place of copying. To swap dimensions, use
  [[TensorDictBase.permute]].
signature: (*args, **kwargs)
params:
  shape: {type: "Sequence[int]", text: The new batch size.}
  inplace: {type: bool, text: Whether to change this tensordict. It is `False` by default.}
  args: {type: "int | Sequence[int]", text: "`shape`, as separate integers or one sequence."}
  kwargs: {type: bool, text: "`inplace`, as a keyword."}
returns: {type: Self, text: The reshaped tensordict.}
see: [reshaping, TensorDictBase.view, TensorDictBase.flatten]
uses: [batch-oracle]
clauses:
  reshapes:
    text: The elements keep their row-major order. One size may be `-1`, for whatever the others leave.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.reshape(3, 2))
      >>> assert_like_torch([2, 3], lambda x: x.reshape([-1, 1]))
  same-size:
    text: If the batch size stays, the result is the tensordict itself.
    check: |
      >>> td = sample([2, 3])
      >>> td.reshape(2, -1) is td
      True
  names:
    text: Any other result has no names.
    check: |
      >>> sample([2, 3], names=["env", "time"]).reshape(3, 2).names
      [None, None]
  memory:
    text: A leaf is a view if its strides allow one, and a copy if not.
    needs: [keeps-strides, views]
    check: |
      >>> td = make({"plain": count(2, 3), "turned": count(3, 2).T}, [2, 3])
      >>> [shares(td.reshape(6).get(key), td.get(key)) for key in ("plain", "turned")]
      [True, False]
  inplace:
    text: With `inplace=True` the tensordict takes the new batch size ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([2, 3])
      >>> td.reshape(3, 2, inplace=True) is td
      True
      >>> assert_moved(td, [2, 3], lambda x: x.reshape(3, 2))
  inplace-same-size:
    text: Every kind accepts `inplace=True` if the batch size stays.
    check: |
      >>> td = sample([2, 3])
      >>> td.reshape(2, 3, inplace=True) is td
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.reshape(3, 2))
      True
  aftermath:
    text: A `TensorDict` gives a result with its device and lock, and with leaves that share its memory. The result has no names. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.reshape(3, 2))
      {'names': [None, None], 'device': 'cpu', 'locked': True, 'shares': True}
  input-kept:
    text: The tensordict itself is unchanged.
    given: ""
    check: |
      >>> td = make({"obs": count(2, 3)}, [2, 3])
      >>> _ = td.reshape(3, 2)
      >>> plain(td)
      {'obs': [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]}
raises:
  size:
    type: RuntimeError
    when: The new batch size has another number of elements.
    call: sample([2, 3]).reshape(4, -1)
    control: sample([2, 3]).reshape(3, -1)
  two-unknown:
    type: RuntimeError
    when: More than one size is `-1`.
    call: sample([2, 3]).reshape(-1, -1)
    control: sample([2, 3]).reshape(-1, 1)
  keyword:
    type: TypeError
    when: The batch size is passed as `shape=`.
    call: sample([2, 3]).reshape(shape=(6,))
    control: sample([2, 3]).reshape((6,))
samples:
  across: {call: "td.reshape(listed(size, 3))", effect: view, leaf: "x.reshape(size, 3, *x.shape[2:])"}
  flat: {call: td.reshape(-1), effect: view, leaf: "x.flatten(0, 1)"}
  unit-dims: {call: "td.reshape(3, 1, -1, 1)", effect: view, leaf: "x.reshape(3, 1, 2, 1, *x.shape[2:])"}
  to-scalar: {call: "td[:1, :1].reshape(())", effect: view, light: yes, leaf: "x[0, 0]"}
examples:
  features-stay:
    text: Only the batch dimensions change.
    draw: {batch: [rollout, steps]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(step=torch.arange(6).view(2, 3), pixels=torch.zeros(2, 3, 8, 8), batch_size=[2, 3])
      >>> steps = rollout.reshape(6)
      >>> steps["step"], steps["pixels"].shape
      (tensor([0, 1, 2, 3, 4, 5]), torch.Size([6, 8, 8]))
  minibatches:
    text: Regroup six steps as three minibatches.
    code: |
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(step=[[0, 1, 2], [3, 4, 5]], batch_size=[2, 3])
      >>> rollout.reshape(-1, 2)["step"].tolist()
      [[0, 1], [2, 3], [4, 5]]
---
name: TensorDictBase.view
summary: Return a tensordict that shows the same memory under another batch size or dtype.
usage: >-
  Use `view` when writes to the result must reach the original, or to be sure that nothing is copied. It raises if
  a tensor's layout does not allow the new shape, as after [[TensorDictBase.permute]]. When you only read the
  result, [[TensorDictBase.reshape]] always works.
signature: (*shape, size=None, batch_size=None)
params:
  shape: {type: "int | Sequence[int] | torch.dtype", text: "The new batch size, as separate integers or one sequence; or a dtype."}
  size: {type: "Sequence[int] | None", text: "The new batch size, as a keyword."}
  batch_size: {type: "Sequence[int] | None", text: "With a dtype, the batch size of the result."}
returns: {type: Self, text: The view.}
see: [reshaping, TensorDictBase.reshape]
needs: [moves-dims]
uses: [batch-oracle]
clauses:
  reshapes:
    text: The elements keep their row-major order. One size may be `-1`.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.view(-1))
      >>> assert_like_torch([6], lambda x: x.view(size=(3, 2)))
  same-size:
    text: If the batch size stays, the result is the tensordict itself.
    check: |
      >>> td = sample([2, 3])
      >>> td.view(2, 3) is td
      True
  names:
    text: With another batch size the result has no names.
    check: |
      >>> sample([2, 3], names=["env", "time"]).view(6).names
      [None]
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([2, 3])
      >>> shares(td.view(3, 2).get("pos"), td.get("pos"))
      True
  dtype:
    text: A dtype reads the bytes of each leaf as that type, which may change the size of its last dimension.
    check: |
      >>> raw = make({"pos": ones(2, 1)}, [2], names=["env"]).view(torch.int16)
      >>> plain(raw), batch(raw), raw.names
      ({'pos': [[0, 16256], [0, 16256]]}, [2], ['env'])
  dtype-batch-size:
    text: With a dtype, `batch_size` is that of the result.
    needs: [resizable]
    check: |
      >>> td = make({"reward": ones(2, 3)}, [2, 3])
      >>> raw = td.view(torch.int16, batch_size=[2])
      >>> batch(raw), shapes(raw)
      ([2], {'reward': [2, 6]})
  block:
    text: As a context manager, it restores the batch size and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(2, 2)}, [2, 2])
      >>> with td.view(-1) as flat:
      ...     _ = flat.set("obs", count(4))
      >>> plain(td)
      {'obs': [[0.0, 1.0], [2.0, 3.0]]}
  dtype-block:
    text: After a block around a view with a dtype, each leaf has its own dtype again.
    profile: hardened
    check: |
      >>> td = make({"obs": tensor([-1.0, 2.0])}, [2])
      >>> with td.view(torch.int32) as bits:
      ...     _ = bits.set("obs", bits.get("obs") & 0x7FFFFFFF)
      >>> td.get("obs")
      tensor([1., 2.])
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.view(6))
      True
  aftermath:
    text: A `TensorDict` gives a result with its device and lock, and with leaves that share its memory. The result has no names. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.view(6))
      {'names': [None], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  size:
    type: RuntimeError
    when: The new batch size has another number of elements.
    call: sample([2, 3]).view(5)
    control: sample([2, 3]).view(6)
  strides:
    type: RuntimeError
    when: The strides of a leaf allow no such view.
    needs: [keeps-strides, views]
    given: |
      td = make({"turned": count(3, 2).T}, [2, 3])
    call: td.view(6)
    control: td.reshape(6)
  dtype-size:
    type: RuntimeError
    when: A dtype of another size would change a batch dimension of some leaf.
    call: 'make({"reward": ones(2, 2)}, [2, 2]).view(torch.int16)'
    control: 'make({"reward": ones(2, 2)}, [2, 2]).view(torch.int32)'
  batch-size-with-shape:
    type: ValueError
    when: "`batch_size` comes with a shape, and differs from it."
    profile: hardened
    needs: [views]
    call: 'make({"reward": ones(2, 3)}, [2, 3]).view(6, batch_size=[2])'
    control: 'make({"reward": ones(2, 3)}, [2, 3]).view(6, batch_size=[6])'
samples:
  flat: {call: td.view(-1), effect: view, block: yes, leaf: "x.flatten(0, 1)"}
  across:
    call: "td.view(listed(size, 3))"
    effect: view
    block: yes
    leaf: "x.view(size, 3, *x.shape[2:])"
    needs: [views]
  dtype: {call: td.view(torch.int32), effect: view, values: computed, needs: [only-floats, eager, views]}
examples:
  same-memory:
    text: Another batch size over the same memory.
    draw: {batch: [grid, cells], memory: [grid, cells]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> grid = TensorDict(cell=torch.arange(8).view(2, 4), color=torch.zeros(2, 4, 3), batch_size=[2, 4])
      >>> cells = grid.view(8)
      >>> cells["color"].shape, cells["color"].data_ptr() == grid["color"].data_ptr()
      (torch.Size([8, 3]), True)
  write-through:
    text: A write to the flat view shows in the grid.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> board = TensorDict(stone=torch.zeros(2, 2, dtype=torch.long), batch_size=[2, 2])
      >>> board.view(-1)[2] = {"stone": 1}
      >>> board["stone"].tolist()
      [[0, 0], [1, 0]]
  flat-for-a-while:
    text: In a `with` block, new entries go back in the original shape.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> grid = TensorDict(color=torch.ones(2, 4, 3), batch_size=[2, 4])
      >>> with grid.view(-1) as cells:
      ...     cells["brightness"] = cells["color"].mean(dim=1)
      >>> grid["brightness"].shape
      torch.Size([2, 4])
