name: TensorDictBase.flatten
summary: Return a tensordict in which a run of batch dimensions is merged into one.
usage: >-
  Use `flatten` to merge neighbouring batch dimensions without spelling out their sizes, such as environments and
  time. Feature dimensions are never merged. [[TensorDictBase.unflatten]] is the reverse. To flatten nested keys,
  use [[TensorDictBase.flatten_keys]].
signature: (start_dim=None, end_dim=None, *, inplace=False)
params:
  start_dim: {type: int | None, text: The first dimension of the run. By default it is the first of the batch.}
  end_dim: {type: int | None, text: The last dimension of the run. By default it is the last of the batch.}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: The flattened tensordict.}
see: [reshaping, TensorDictBase.unflatten, TensorDictBase.flatten_keys]
uses: [batch-oracle]
clauses:
  merges:
    text: The dimensions from `start_dim` to `end_dim`, both included, become one.
    check: |
      >>> assert_like_torch([2, 3, 2], lambda x: x.flatten())
      >>> assert_like_torch([2, 3, 2], lambda x: x.flatten(1))
      >>> assert_like_torch([2, 3, 2], lambda x: x.flatten(end_dim=-2))
  scalar:
    text: A tensordict without batch dimensions gets one of size 1.
    needs: [scalar-batch, moves-dims]
    check: |
      >>> assert_like_torch([], lambda x: x.flatten())
  names:
    text: The merged dimension has no name, and the others keep theirs.
    check: |
      >>> sample([2, 3, 2], names=["env", "time", "agent"]).flatten(0, 1).names
      [None, 'agent']
  memory:
    text: A leaf is a view if its strides allow one, and a copy if not.
    needs: [keeps-strides, views]
    check: |
      >>> td = make({"plain": count(2, 3), "turned": count(3, 2).T}, [2, 3])
      >>> [shares(td.flatten().get(key), td.get(key)) for key in ("plain", "turned")]
      [True, False]
  inplace:
    text: With `inplace=True` the tensordict takes the new batch size ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([2, 3])
      >>> td.flatten(inplace=True) is td
      True
      >>> assert_moved(td, [2, 3], torch.flatten)
  block:
    text: As a context manager, it splits the dimension again and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(2, 2)}, [2, 2])
      >>> with td.flatten() as flat:
      ...     _ = flat.set("obs", count(4))
      >>> plain(td)
      {'obs': [[0.0, 1.0], [2.0, 3.0]]}
  past-batch:
    text: A dimension past the batch size gives a `FutureWarning` or an `IndexError`.
    kinds: [dense]
    deprecated: {version: 0.15.0, text: From 0.17 on it is always the error.}
    check: |
      >>> import warnings
      >>> warnings.simplefilter("error", FutureWarning)
      >>> try:
      ...     dense({"pos": zeros(2, 3)}, [2]).flatten(0, 1)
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
      >>> keeps_order(lambda td: td.flatten())
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.flatten(1, 2), shape=(2, 3, 2))
      {'names': ['env', None], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  order:
    type: ValueError
    when: "`end_dim` comes before `start_dim`."
    call: sample([2, 3]).flatten(1, 0)
    control: sample([2, 3]).flatten(0, 1)
  end-too-low:
    type: ValueError
    when: "`end_dim` lies before the first batch dimension."
    kinds: [dense, tensorclass]
    call: sample([2, 3]).flatten(0, -3)
    control: sample([2, 3]).flatten(0, -1)
  dim:
    type: IndexError
    when: A dimension is past the batch size, even if the leaves have it.
    profile: hardened
    call: 'make({"pos": zeros(2, 3)}, [2]).flatten(0, 1)'
    control: 'make({"pos": zeros(2, 3)}, [2, 3]).flatten(0, 1)'
samples:
  all: {call: "td.flatten(first, last)", effect: view, block: yes, leaf: "x.flatten(0, 1)"}
  defaults: {call: td.flatten(), effect: view, block: yes}
  inplace: {call: "td.flatten(0, 1, inplace=True)", effect: changes, needs: [resizable]}
examples:
  row-by-row:
    text: The rows follow one another, and the features stay.
    draw: {batch: [rollout, steps]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(step=torch.arange(6).view(2, 3), obs=torch.zeros(2, 3, 5), batch_size=[2, 3])
      >>> steps = rollout.flatten()
      >>> steps["step"], steps["obs"].shape
      (tensor([0, 1, 2, 3, 4, 5]), torch.Size([6, 5]))
  some-dimensions:
    text: Merge the first two batch dimensions, and keep the third.
    draw: {batch: [games, turns]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> games = TensorDict(obs=torch.zeros(8, 50, 2, 17), batch_size=[8, 50, 2])
      >>> turns = games.flatten(0, 1)
      >>> turns.batch_size, turns["obs"].shape
      (torch.Size([400, 2]), torch.Size([400, 2, 17]))
  all-steps:
    text: Treat the steps of all environments as one batch.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(obs=torch.zeros(8, 50, 17), batch_size=[8, 50])
      >>> rollout.flatten()["obs"].shape
      torch.Size([400, 17])
---
name: TensorDictBase.unflatten
summary: Return a tensordict in which one batch dimension is split into several.
usage: >-
  Use it to cut one batch dimension into equal groups, such as steps into episodes, while the other dimensions
  stay. The result is one tensordict with more dimensions. [[TensorDictBase.split]] gives separate pieces instead,
  which may differ in length.
signature: (dim, unflattened_size, *, inplace=False)
params:
  dim: {type: int, text: The dimension to split.}
  unflattened_size: {type: "Sequence[int]", text: The sizes that take its place. One may be `-1`.}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: The unflattened tensordict.}
see: [reshaping, TensorDictBase.flatten]
uses: [batch-oracle]
clauses:
  splits:
    text: The sizes replace `dim`, and the elements keep their row-major order.
    check: |
      >>> assert_like_torch([6, 2], lambda x: x.unflatten(0, (2, 3)))
      >>> assert_like_torch([2, 6], lambda x: x.unflatten(-1, (-1, 2)))
  names:
    text: The name of `dim` goes to the last of the new dimensions.
    check: |
      >>> sample([6, 2], names=["time", "agent"]).unflatten(0, (2, 3)).names
      [None, 'time', 'agent']
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([6])
      >>> shares(td.unflatten(0, (2, 3)).get("pos"), td.get("pos"))
      True
  inplace:
    text: With `inplace=True` the tensordict takes the new batch size ([[reshaping::inplace]]).
    needs: [resizable, replaces-leaves]
    check: |
      >>> td = sample([6])
      >>> td.unflatten(0, (2, 3), inplace=True) is td
      True
      >>> assert_moved(td, [6], lambda x: x.view(2, 3))
  block:
    text: As a context manager, it merges the dimensions again and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(4)}, [4])
      >>> with td.unflatten(0, (2, 2)) as grid:
      ...     _ = grid.set("obs", count(2, 2).T)
      >>> plain(td)
      {'obs': [0.0, 2.0, 1.0, 3.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.unflatten(1, (3, 1)))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.unflatten(1, (3, 1)))
      {'names': ['env', None, 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  size:
    type: RuntimeError
    when: The product of the sizes is not the size of `dim`.
    call: sample([6]).unflatten(0, (2, 2))
    control: sample([6]).unflatten(0, (2, 3))
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([2]).unflatten(1, (2, 1))
    control: sample([2]).unflatten(0, (2, 1))
samples:
  first: {call: "td.unflatten(first, listed(1, 3))", effect: view, block: yes, leaf: "x.unflatten(0, (1, 3))"}
  inferred: {call: "td.unflatten(last, (-1, 1))", effect: view, block: yes, leaf: "x.unflatten(1, (-1, 1))"}
  inplace: {call: "td.unflatten(1, (2, 1), inplace=True)", effect: changes, needs: [resizable]}
examples:
  into-days:
    text: One size may be `-1`.
    draw: {batch: [readings, days]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> readings = TensorDict(number=torch.arange(6), wind=torch.zeros(6, 2), batch_size=[6])
      >>> days = readings.unflatten(0, (-1, 3))
      >>> days["number"].tolist(), days["wind"].shape
      ([[0, 1, 2], [3, 4, 5]], torch.Size([2, 3, 2]))
  episodes:
    text: Cut a log into episodes of three steps.
    code: |
      >>> from tensordict import TensorDict
      >>> log = TensorDict(reward=[0, 0, 1, 0, 2, 2], batch_size=[6])
      >>> log.unflatten(0, (-1, 3))["reward"].sum(-1)
      tensor([1, 4])
