name: TensorDictBase.unsqueeze
summary: Return a tensordict with one more batch dimension, of size 1.
usage: >-
  Use it to give one sample to code that expects a batch, or one step to code that expects a sequence. A negative
  `dim` counts from the end of the batch size, so the new dimension always comes before the features. To repeat
  the data along it, follow with [[TensorDictBase.expand]].
signature: (*args, **kwargs)
params:
  dim: {type: int, text: "The place of the new dimension, from `-batch_dims - 1` to `batch_dims`."}
  args: {type: int, text: "`dim`, by position."}
  kwargs: {type: int, text: "`dim`, as a keyword."}
returns: {type: Self, text: The unsqueezed tensordict.}
see: [reshaping, TensorDictBase.squeeze]
needs: [moves-dims]
uses: [batch-oracle]
clauses:
  inserts:
    text: The new dimension is number `dim` of the result's batch size.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.unsqueeze(0))
      >>> assert_like_torch([2, 3], lambda x: x.unsqueeze(dim=-1))
  names:
    text: It has no name, and the others keep theirs.
    check: |
      >>> sample([2, 3], names=["env", "time"]).unsqueeze(1).names
      ['env', None, 'time']
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([2])
      >>> shares(td.unsqueeze(0).get("pos"), td.get("pos"))
      True
  block:
    text: As a context manager, it removes the dimension again and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> with td.unsqueeze(-1) as column:
      ...     _ = column.set("obs", tensor([[4.0], [5.0]]))
      >>> plain(td)
      {'obs': [4.0, 5.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.unsqueeze(1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.unsqueeze(1))
      {'names': ['env', None, 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  dim:
    type: RuntimeError
    when: The place is out of range.
    call: sample([2, 3]).unsqueeze(3)
    control: sample([2, 3]).unsqueeze(2)
samples:
  front: {call: td.unsqueeze(0), effect: view, block: yes, leaf: "x[None]"}
  middle: {call: td.unsqueeze(1), effect: view, block: yes, leaf: "x[:, None]"}
  end: {call: td.unsqueeze(-1), effect: view, block: yes, leaf: "x[:, :, None]"}
examples:
  add-time:
    text: "`-1` adds a last batch dimension, in front of the features."
    draw: {batch: [step, sequence]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> step = TensorDict(obs=torch.zeros(8, 3), batch_size=[8])
      >>> sequence = step.unsqueeze(-1)
      >>> sequence.batch_size, sequence["obs"].shape
      (torch.Size([8, 1]), torch.Size([8, 1, 3]))
  batch-of-one:
    text: Turn one observation into a batch of one.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=[0.5, 1.5]).unsqueeze(0)["obs"]
      tensor([[0.5000, 1.5000]])
---
name: TensorDictBase.squeeze
summary: Return a tensordict without batch dimensions of size 1.
usage: >-
  Use it to drop a batch dimension of size 1, for instance after running a model on a single sample. Name the
  dimension, or a batch that happens to have one row loses that dimension too. Feature dimensions of size 1 always
  stay. [[TensorDictBase.unsqueeze]] is the reverse.
signature: (*args, **kwargs)
params:
  dim: {type: int | None, text: The one dimension to remove. By default all of size 1 go.}
  args: {type: int | None, text: "`dim`, by position."}
  kwargs: {type: int | None, text: "`dim`, as a keyword."}
returns: {type: Self, text: The squeezed tensordict.}
see: [reshaping, TensorDictBase.unsqueeze]
needs: [moves-dims]
uses: [batch-oracle]
clauses:
  all:
    text: Without `dim`, every batch dimension of size 1 goes. Those of size 1 later in a leaf stay.
    check: |
      >>> shapes(make({"reward": zeros(1, 3, 1, 1)}, [1, 3, 1]).squeeze())
      {'reward': [3, 1]}
  one:
    text: With `dim`, only that one goes.
    check: |
      >>> assert_like_torch([1, 3, 1], lambda x: x.squeeze(0))
      >>> assert_like_torch([1, 3, 1], lambda x: x.squeeze(dim=-1))
  other-size:
    text: If its size is not 1, the result is the tensordict itself.
    check: |
      >>> td = sample([2, 1])
      >>> td.squeeze(0) is td
      True
  to-scalar:
    text: If all sizes are 1, no batch dimension is left.
    standard_from: "0.16"
    check: |
      >>> squeezed = make({"reward": ones(1)}, [1]).squeeze()
      >>> batch(squeezed), plain(squeezed)
      ([], {'reward': 1.0})
  names:
    text: The dimensions that stay keep their names.
    check: |
      >>> sample([2, 1, 3], names=["env", "agent", "time"]).squeeze().names
      ['env', 'time']
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([2, 1])
      >>> shares(td.squeeze().get("pos"), td.get("pos"))
      True
  block:
    text: As a context manager, it puts `dim` back and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(2, 1)}, [2, 1])
      >>> with td.squeeze(-1) as flat:
      ...     _ = flat.set("obs", tensor([4.0, 5.0]))
      >>> plain(td)
      {'obs': [[4.0], [5.0]]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.unsqueeze(1).squeeze(1))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.squeeze(1), shape=(2, 1))
      {'names': ['env'], 'device': 'cpu', 'locked': True, 'shares': True}
raises:
  dim:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: sample([2, 1]).squeeze(2)
    control: sample([2, 1]).squeeze(1)
  block-without-dim:
    type: RuntimeError
    when: The result is used as a context manager, and no `dim` was given.
    given: |
      td = sample([2, 1])
    call: "with td.squeeze(): pass"
    control: "with td.squeeze(1): pass"
samples:
  one: {call: "td[:, :1].squeeze(last)", effect: view, leaf: "x[:, :1].squeeze(1)"}
  all: {call: "td[:1, None].squeeze()", effect: view}
  to-scalar: {call: "td[:1, :1].squeeze()", effect: view}
  nothing: {call: td.squeeze(first), effect: view, block: yes, leaf: x.squeeze(0)}
  scalar-by-steps: {call: "td[:1, :1].squeeze(last).squeeze(0)", effect: view, light: yes, leaf: "x[0, 0]"}
examples:
  batch-only:
    text: The last dimension of `reward` is a feature, so it stays.
    draw: {batch: [rollout, steps]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(reward=torch.zeros(1, 5, 1), batch_size=[1, 5])
      >>> steps = rollout.squeeze()
      >>> steps.batch_size, steps["reward"].shape
      (torch.Size([5]), torch.Size([5, 1]))
  single-env:
    text: Drop the dimension of a single environment.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(reward=[[1, 0, 2]], batch_size=[1, 3]).squeeze(0)["reward"]
      tensor([1, 0, 2])
---
family: atleast
members:
  - {n: "1", what: one batch dimension, short: "[]", padded: "[1]", enough: "[2]", names: "[]", new_names: "[None]"}
  - {n: "2", what: two batch dimensions, short: "[3]", padded: "[1, 3]", enough: "[2, 3]", names: "['env']", new_names: "[None, 'env']"}
  - {n: "3", what: three batch dimensions, short: "[3]", padded: "[1, 1, 3]", enough: "[2, 3, 1]", names: "['env']", new_names: "[None, None, 'env']"}
entries:
  - name: TensorDictBase.atleast_${n}d
    summary: Return a tensordict with at least $what.
    signature: ()
    returns: {type: Self, text: "The tensordict, or a view of it with more dimensions."}
    see: [reshaping, TensorDictBase.unsqueeze]
    needs: [moves-dims]
    uses: [batch-oracle]
    clauses:
      pads:
        text: Missing dimensions are added in front, with size 1 and no name.
        needs: [scalar-batch]
        check: |
          >>> padded = sample($short, names=$names).atleast_${n}d()
          >>> assert_moved(padded, $short, lambda x: x.reshape($padded))
          >>> padded.names
          $new_names
      enough:
        text: A tensordict with enough dimensions is itself the result.
        check: |
          >>> td = sample($enough)
          >>> td.atleast_${n}d() is td
          True
      views:
        text: The leaves are views.
        needs: [scalar-batch, views]
        check: |
          >>> td = sample([])
          >>> shares(td.atleast_${n}d().get("pos"), td.get("pos"))
          True
      block:
        text: As a context manager, it removes the new dimensions and writes back ([[reshaping::block]]).
        needs: [scalar-batch]
        check: |
          >>> td = make({"obs": zeros(2)}, [])
          >>> with td.atleast_${n}d() as padded:
          ...     _ = padded.set("obs", padded.get("obs") + 1)
          >>> plain(td)
          {'obs': [1.0, 1.0]}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.atleast_${n}d(), shape=())
          True
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.atleast_${n}d(), shape=(2, 3, 2))
          {'names': ['env', 'time', 'agent'], 'device': 'cpu', 'locked': True, 'shares': True}
    samples:
      of-row: {call: "td[0].atleast_${n}d()", effect: view, light: yes}
    examples:
      any-input:
        text: Accept input that lacks some batch dimensions.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(batch_size=$short).atleast_${n}d().batch_size
          torch.Size($padded)
