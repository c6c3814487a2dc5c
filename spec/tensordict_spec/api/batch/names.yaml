name: TensorDictBase.names
type: property
summary: The name of each batch dimension, or `None` where it has none.
usage: >-
  Name the batch dimensions when later code must find one, such as time, after indexing or permuting has moved it.
  Assigning `names` overwrites them all. [[TensorDictBase.refine_names]] fills in missing ones and checks the
  rest, and [[TensorDictBase.rename]] returns a renamed tensordict.
returns: {type: "list[str | None]", text: One item for each batch dimension.}
see: [batch-size, TensorDictBase.refine_names, TensorDictBase.rename_]
given: |
  td = make({"obs": zeros(2, 3), "agents": dense({"pos": zeros(2, 3, 5)}, [2, 3, 5])}, [2, 3])
clauses:
  unnamed:
    text: Dimensions start without names.
    check: |
      >>> td.names
      [None, None]
  assigns:
    text: Assigning a sequence names the dimensions, in nested tensordicts too.
    check: |
      >>> td.names = ("env", None)
      >>> td.names, td.get("agents").names
      (['env', None], ['env', None, None])
  clears:
    text: Assigning `None` removes the names. A nested tensordict keeps those of its further dimensions.
    check: |
      >>> td.names = ["env", "time"]
      >>> td.get("agents").names = ["env", "time", "agent"]
      >>> td.names = None
      >>> td.names, td.get("agents").names
      ([None, None], [None, None, 'agent'])
  own-list:
    text: Changing the list that was read, or the one that was assigned, renames nothing.
    check: |
      >>> td.names = given = ["env", "time"]
      >>> given[0] = td.names[1] = "other"
      >>> td.names
      ['env', 'time']
  locked:
    text: A lock does not prevent the assignment.
    check: |
      >>> td.lock_().names = ["env", "time"]
      >>> td.names
      ['env', 'time']
raises:
  length:
    type: ValueError
    when: There is not one name for each batch dimension.
    call: td.names = ["env"]
    control: td.names = ["env", None]
  repeated:
    type: ValueError
    when: A name is used twice.
    call: td.names = ["env", "env"]
    control: td.names = [None, None]
  nested-clash:
    type: ValueError
    when: A nested tensordict uses one of the names for a further dimension. Nothing is renamed.
    profile: hardened
    given: |
      agents = dense({"pos": zeros(2, 3, 5)}, [2, 3, 5], names=[None, None, "agent"])
      td = make({"next": {"obs": zeros(2, 3)}, "agents": agents}, [2, 3])
    call: td.names = ["env", "agent"]
    control: td.names = ["env", "time"]
    after: |
      >>> td.names, td.get("next").names, td.get("agents").names
      ([None, None], [None, None], [None, None, 'agent'])
samples:
  assign: {call: 'td.names = listed("a", "b")', effect: changes}
  erase: {call: "td.names = None", effect: changes}
examples:
  find-time:
    text: Find a dimension by its name.
    code: |
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(batch_size=[8, 10], names=["env", "time"])
      >>> rollout.size(rollout.names.index("time"))
      10
  follow-the-dimensions:
    text: Names follow their dimensions.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(reward=torch.zeros(8, 10), batch_size=[8, 10], names=["env", "time"])
      >>> rollout.permute(1, 0).names, rollout[0].names
      (['time', 'env'], ['time'])
---
name: TensorDictBase.refine_names
summary: Name the unnamed batch dimensions and check the others, in place.
usage: >-
  Use it at the start of a function to state what you expect the batch dimensions to be. It names those that have
  no name, and raises if one already has a different name. Assigning [[TensorDictBase.names]] overwrites without
  that check.
signature: (*names)
params:
  names: {type: str | None | EllipsisType, text: "One name for each batch dimension, or fewer and one `...`."}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.rename_]
given: |
  td = make({"next": {"obs": zeros(2, 3, 4)}}, [2, 3, 4], names=["env", None, None])
clauses:
  fills:
    text: An unnamed dimension takes its item of `names`, in nested tensordicts too. `None` leaves it unnamed.
    check: |
      >>> td.refine_names("env", None, "time") is td
      True
      >>> td.names, td.get("next").names
      (['env', None, 'time'], ['env', None, 'time'])
  ellipsis:
    text: "`...` stands for any number of dimensions, which stay as they are."
    check: |
      >>> td.refine_names(..., "time").names
      ['env', None, 'time']
      >>> td.refine_names("env", "agent", ..., "time").names
      ['env', 'agent', 'time']
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.refine_names(..., "time"))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  other-name:
    type: RuntimeError
    when: A named dimension is given another name.
    call: td.refine_names("worker", ...)
    control: td.refine_names("env", ...)
  unname:
    type: RuntimeError
    when: A named dimension is given `None`.
    call: td.refine_names(None, None, "time")
    control: td.refine_names("env", None, "time")
  too-few:
    type: ValueError
    when: There are fewer names than dimensions, and no `...`.
    call: td.refine_names("env", "agent")
    control: td.refine_names("env", "agent", ...)
  too-many:
    type: ValueError
    when: There are more names than dimensions.
    profile: hardened
    call: td.refine_names("env", "agent", "time", "extra")
    control: td.refine_names("env", "agent", "time")
    after: |
      >>> td.names
      ['env', None, None]
samples:
  last: {call: 'td.refine_names(..., "time")', effect: changes, needs: [unnamed]}
examples:
  last-is-time:
    text: Mark the last dimension, however many come before it.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(batch_size=[4, 8, 10]).refine_names(..., "time").names
      [None, None, 'time']
---
family: rename-dims
members:
  - {op: rename, twin: rename_, copies: "yes", in_place: "no", summary: Return a shallow copy with other names for the batch dimensions., result: The copy., sample_effect: "view", sample_if: "yes", sample_if2: "no"}
  - {op: rename_, twin: rename, copies: "no", in_place: "yes", summary: Change the names of the batch dimensions in place., result: This tensordict., sample_effect: "changes", sample_if: "no", sample_if2: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: $summary
    signature: (*names, **rename_map)
    params:
      names: {type: str | None, text: "One name for each batch dimension, or a single `None`."}
      rename_map: {type: str | None, text: "New names, by old name."}
    returns: {type: Self, text: $result}
    see: [TensorDictBase.$twin, TensorDictBase.names]
    given: |
      td = make({"obs": zeros(2, 3), "next": {"obs": ones(2, 3)}}, [2, 3], names=["env", "time"])
    clauses:
      positional:
        text: "`names` replace all the names, in nested tensordicts too."
        check: |
          >>> renamed = td.$op("worker", None)
          >>> renamed.names, renamed.get("next").names
          (['worker', None], ['worker', None])
      mapped:
        text: "`rename_map` changes only the names that it lists."
        check: |
          >>> td.$op(time="step").names
          ['env', 'step']
      clears:
        text: A single `None` removes every name.
        check: |
          >>> td.$op(None).names
          [None, None]
      source-kept:
        if: $copies
        text: The tensordict and its nested tensordicts keep their names.
        check: |
          >>> _ = td.rename("worker", "step")
          >>> td.names, td.get("next").names
          (['env', 'time'], ['env', 'time'])
      shares:
        if: $copies
        text: The copy holds the same tensors.
        needs: [stable-leaves]
        check: |
          >>> td.rename(None).get("obs") is td.get("obs")
          True
      in-place:
        if: $in_place
        text: The tensordict itself is renamed and returned.
        check: |
          >>> td.rename_(env="worker") is td, td.names
          (True, ['worker', 'time'])
      scalar:
        if: $in_place
        text: Without batch dimensions, no argument is needed.
        given: ""
        check: |
          >>> dense({}, []).rename_().names
          []
      aftermath:
        if: $copies
        text: The copy of a `TensorDict` has its device and shares its memory. It has no lock.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.rename(time="tick"))
          {'names': ['env', 'tick'], 'device': 'cpu', 'locked': False, 'shares': True}
      key-order:
        if: $copies
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.rename(time="tick"))
          True
      keeps:
        if: $in_place
        text: A `TensorDict` keeps its device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.rename_(time="tick"))
          {'names': ['env', 'tick'], 'device': 'cpu', 'locked': True, 'shares': True}
    raises:
      both:
        type: ValueError
        when: Both `names` and `rename_map` are given.
        call: td.$op("worker", "step", env="worker")
        control: td.$op("worker", "step")
      neither:
        type: ValueError
        when: Neither `names` nor `rename_map` is given.
        call: td.$op()
        control: td.$op(None)
      unknown:
        type: ValueError
        when: A key of `rename_map` names no dimension.
        call: td.$op(agent="player")
        control: td.$op(env="player")
      repeated:
        type: ValueError
        when: Two dimensions would have the same name.
        call: td.$op(env="time")
        control: td.$op(env="time", time="env")
    samples:
      all: {call: 'td.$op("a", "b")', effect: $sample_effect}
      erase: {if: $sample_if, call: td.rename(None), effect: view}
      by-name: {if: $sample_if2, call: 'td.rename_("a", "b").rename_(b="c")', effect: changes}
    examples:
      one-name:
        text: Change one name and keep the other.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(batch_size=[8, 10], names=["env", "time"]).$op(env="worker").names
          ['worker', 'time']
