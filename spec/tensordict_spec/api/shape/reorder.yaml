name: TensorDictBase.permute
summary: Return a tensordict with the batch dimensions in another order.
usage: >-
  Use `permute` to reorder the batch dimensions. List only those: the feature dimensions stay last. For just two,
  [[TensorDictBase.transpose]] is shorter. [[TensorDictBase.reshape]] can give the same batch size, but keeps the
  elements in their old order, so it would mix up your rows.
signature: (*args, **kwargs)
params:
  dims: {type: "Sequence[int]", text: The new order.}
  args: {type: "int | Sequence[int]", text: "`dims`, as separate integers or one sequence."}
  kwargs: {type: "Sequence[int]", text: "`dims`, as a keyword."}
returns: {type: Self, text: The permuted tensordict.}
see: [reshaping, TensorDictBase.transpose, TensorDictBase.movedim]
needs: [moves-dims]
uses: [batch-oracle]
clauses:
  orders:
    text: Dimension `i` of the result is the one that the order names in place `i`.
    check: |
      >>> assert_like_torch([2, 3, 4], lambda x: x.permute(2, 0, 1))
      >>> assert_like_torch([2, 3, 4], lambda x: x.permute([-2, -1, 0]))
      >>> assert_like_torch([2, 3], lambda x: x.permute(dims=(1, 0)))
  names:
    text: Names move with their dimensions.
    check: |
      >>> sample([2, 3, 1], names=["env", "time", "agent"]).permute(2, 0, 1).names
      ['agent', 'env', 'time']
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([2, 3])
      >>> shares(td.permute(1, 0).get("pos"), td.get("pos"))
      True
  block:
    text: As a context manager, it writes back in the first order ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(2, 3, 4)}, [2, 3, 4])
      >>> with td.permute(2, 0, 1) as permuted:
      ...     _ = permuted.set("obs", count(4, 2, 3))
      >>> assert_same(td, {"obs": count(4, 2, 3).permute(1, 2, 0)})
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.permute(1, 0))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.permute(1, 0))
      {'names': ['time', 'env'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  repeated:
    type: ValueError
    when: The order names a dimension twice.
    call: sample([2, 3]).permute(0, 0)
    control: sample([2, 3]).permute(0, 1)
  dim:
    type: ValueError
    when: The order names a dimension that is not a batch dimension.
    call: sample([2, 3]).permute(0, 2)
    control: sample([2, 3]).permute(0, -1)
  incomplete:
    type: ValueError
    when: The order leaves out a batch dimension.
    profile: hardened
    call: sample([2, 3, 1]).permute(1, 0)
    control: sample([2, 3, 1]).permute(1, 0, 2)
samples:
  swap: {call: "td.permute(listed(last, first))", effect: view, block: yes, leaf: "x.transpose(0, 1)"}
  same: {call: "td.permute(first, last)", effect: view, block: yes, leaf: x}
  cycle: {call: "td.unsqueeze(0).permute(2, 0, 1)", effect: view, leaf: "x[None].movedim(2, 0)"}
examples:
  against-reshape:
    text: Both results have the batch size `[3, 2]`, but only `permute` gives one row for each step.
    draw: {batch: [rollout, by_step]}
    code: |
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(reward=[[1, 2, 3], [10, 20, 30]], batch_size=[2, 3])
      >>> by_step = rollout.permute(1, 0)
      >>> by_step["reward"].tolist()
      [[1, 10], [2, 20], [3, 30]]
      >>> rollout.reshape(3, 2)["reward"].tolist()
      [[1, 2], [3, 10], [20, 30]]
  time-first:
    text: Put time first, as a recurrent network wants it.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(obs=torch.zeros(8, 2, 50, 17), batch_size=[8, 2, 50])
      >>> rollout.permute(2, 0, 1)["obs"].shape
      torch.Size([50, 8, 2, 17])
---
family: swaps
members:
  - {op: transpose, first: dim0, second: dim1, other: swapaxes, sample_light: "no", sample_if: "yes"}
  - {op: swapaxes, first: axis0, second: axis1, other: transpose, sample_light: "yes", sample_if: "no"}
  - {op: swapdims, first: axis0, second: axis1, other: transpose, sample_light: "yes", sample_if: "no"}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with two batch dimensions exchanged.
    signature: ($first, $second)
    params:
      $first: {type: int, text: One batch dimension.}
      $second: {type: int, text: The other.}
    returns: {type: Self, text: The transposed tensordict.}
    see: [reshaping, TensorDictBase.$other, TensorDictBase.permute]
    needs: [moves-dims]
    uses: [batch-oracle]
    clauses:
      swaps:
        text: The two dimensions change places, and the others stay.
        check: |
          >>> assert_moved(sample([2, 3, 4]).$op(0, -1), [2, 3, 4], lambda x: x.permute(2, 1, 0))
          >>> batch(sample([2, 3, 4]).$op($first=2, $second=1))
          [2, 4, 3]
      names:
        text: Their names change places too.
        check: |
          >>> sample([2, 3], names=["env", "time"]).$op(0, 1).names
          ['time', 'env']
      views:
        text: The leaves are views.
        needs: [views]
        check: |
          >>> td = sample([2, 3])
          >>> shares(td.$op(0, 1).get("pos"), td.get("pos"))
          True
      block:
        text: As a context manager, it exchanges them again and writes back ([[reshaping::block]]).
        check: |
          >>> td = make({"obs": zeros(2, 3)}, [2, 3])
          >>> with td.$op(0, 1) as turned:
          ...     _ = turned.set("obs", count(3, 2))
          >>> plain(td)
          {'obs': [[0.0, 2.0, 4.0], [1.0, 3.0, 5.0]]}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(0, 1))
          True
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(0, 1))
          {'names': ['time', 'env'], 'device': 'cpu', 'locked': True, 'shares': True}
    raises:
      dim:
        type: ValueError
        when: One of the two is not a batch dimension.
        call: sample([2, 3]).$op(0, 2)
        control: sample([2, 3]).$op(0, -2)
    samples:
      swap: {call: "td.$op(first, last)", effect: view, block: yes, leaf: "x.transpose(0, 1)", light: $sample_light}
      far: {if: $sample_if, call: "td.unsqueeze(1).transpose(2, 0)", effect: view, leaf: "x[:, None].transpose(2, 0)"}
    examples:
      by-step:
        text: Group rewards by step instead of by environment.
        code: |
          >>> from tensordict import TensorDict
          >>> rollout = TensorDict(reward=[[1, 2, 3], [10, 20, 30]], batch_size=[2, 3])
          >>> rollout.$op(0, 1)[0]["reward"]
          tensor([ 1, 10])
guides:
  TensorDictBase.transpose:
    usage: >-
      Use it to swap two batch dimensions, such as batch and time for a recurrent network. Negative numbers count from
      the end of the batch size, not of each tensor. To reorder more than two, use [[TensorDictBase.permute]].
---
family: moves
members:
  - {op: movedim, other: moveaxis, sample_light: "no"}
  - {op: moveaxis, other: movedim, sample_light: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with some batch dimensions moved to other places.
    signature: (source, destination)
    params:
      source: {type: "int | Sequence[int]", text: The dimensions to move.}
      destination: {type: "int | Sequence[int]", text: Where each ends up.}
    returns: {type: Self, text: The permuted tensordict.}
    see: [reshaping, TensorDictBase.$other, TensorDictBase.permute]
    needs: [moves-dims]
    uses: [batch-oracle]
    clauses:
      moves:
        text: Each source goes to its destination. The other dimensions fill the free places, in their order.
        check: |
          >>> assert_like_torch([2, 3, 4], lambda x: x.$op(0, -1))
          >>> assert_like_torch([2, 3, 4], lambda x: x.$op((0, 2), (1, 0)))
      names:
        text: Names move with their dimensions.
        check: |
          >>> sample([2, 3, 1], names=["env", "time", "agent"]).$op(0, 2).names
          ['time', 'agent', 'env']
      views:
        text: The leaves are views.
        needs: [views]
        check: |
          >>> td = sample([2, 3])
          >>> shares(td.$op(0, 1).get("pos"), td.get("pos"))
          True
      block:
        text: As a context manager, it moves them back and writes back ([[reshaping::block]]).
        check: |
          >>> td = make({"obs": zeros(2, 3, 4)}, [2, 3, 4])
          >>> with td.$op(0, 2) as moved:
          ...     _ = moved.set("obs", count(3, 4, 2))
          >>> assert_same(td, {"obs": count(3, 4, 2).movedim(2, 0)})
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(0, 1))
          True
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(0, 1))
          {'names': ['time', 'env'], 'device': 'cpu', 'locked': True, 'shares': True}
    raises:
      dim:
        type: IndexError
        when: A source or destination is not a batch dimension.
        call: sample([2, 3]).$op(0, 2)
        control: sample([2, 3]).$op(0, 1)
      repeated:
        type: RuntimeError
        when: A dimension appears twice among the sources, or among the destinations.
        call: sample([2, 3]).$op((0, 0), (0, 1))
        control: sample([2, 3]).$op((1, 0), (0, 1))
      lengths:
        type: ValueError
        when: There are not as many destinations as sources.
        call: sample([2, 3]).$op((0, 1), (1,))
        control: sample([2, 3]).$op((0,), (1,))
    samples:
      swap: {call: "td.$op(first, last)", effect: view, leaf: "x.movedim(0, 1)", light: $sample_light}
    examples:
      agents-first:
        text: Bring the agents to the front.
        code: |
          >>> from tensordict import TensorDict
          >>> rollout = TensorDict(batch_size=[8, 50, 2], names=["env", "time", "agent"])
          >>> rollout.$op(-1, 0).names
          ['agent', 'env', 'time']
