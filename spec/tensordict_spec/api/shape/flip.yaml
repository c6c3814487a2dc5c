name: TensorDictBase.flip
summary: Return a tensordict with some batch dimensions reversed.
signature: (dims)
params:
  dims: {type: "int | Sequence[int]", text: The batch dimensions to reverse.}
returns: {type: Self, text: The flipped tensordict.}
see: [reshaping, TensorDictBase.fliplr, TensorDictBase.flipud]
uses: [batch-oracle]
clauses:
  reverses:
    text: Each of `dims` runs backwards. The batch size and the names stay.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.flip(-1))
      >>> assert_like_torch([2, 3], lambda x: x.flip((0, 1)))
      >>> sample([2, 1], names=["time", "agent"]).flip(0).names
      ['time', 'agent']
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> _ = td.flip(0).set_("obs", ones(2))
      >>> plain(td)
      {'obs': [0.0, 0.0]}
  block:
    text: As a context manager, it flips again and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(3)}, [3])
      >>> with td.flip(0) as flipped:
      ...     _ = flipped.set("obs", count(3))
      >>> plain(td)
      {'obs': [2.0, 1.0, 0.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.flip((0,)))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.flip((0,)))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
raises:
  dim:
    type: IndexError
    when: One of `dims` is not a batch dimension.
    call: sample([2]).flip(1)
    control: sample([2]).flip(-1)
  repeated:
    type: RuntimeError
    when: A dimension appears twice.
    call: sample([2, 3]).flip((0, -2))
    control: sample([2, 3]).flip((0, -1))
samples:
  both: {call: "td.flip(listed(first, last))", effect: copy, leaf: "x.flip(0, 1)"}
  one: {call: td.flip(last), effect: copy, leaf: x.flip(1)}
examples:
  reward-to-go:
    text: Sum rewards from the end of an episode.
    code: |
      >>> from tensordict import TensorDict
      >>> episode = TensorDict(reward=[1, 0, 5], batch_size=[3])
      >>> with episode.flip(0) as backwards:
      ...     backwards["to_go"] = backwards["reward"].cumsum(0)
      >>> episode["to_go"]
      tensor([6, 5, 5])
---
family: mirrors
members:
  - {op: fliplr, dim: "1", which: second, short: "[2]", lacks: fewer than two batch dimensions, mirrored: "[[2, 1], [4, 3]]"}
  - {op: flipud, dim: "0", which: first, short: "[]", lacks: no batch dimension, mirrored: "[[3, 4], [1, 2]]"}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with the $which batch dimension reversed.
    signature: ()
    returns: {type: Self, text: The flipped tensordict.}
    see: [reshaping, TensorDictBase.flip]
    uses: [batch-oracle]
    clauses:
      reverses:
        text: The result is that of `flip($dim)`, a copy with the same batch size and names.
        check: |
          >>> td = sample([2, 3, 2], names=["row", "column", None])
          >>> assert_moved(td.$op(), [2, 3, 2], lambda x: x.flip($dim))
          >>> td.$op().set_("id", cells_of([2, 3, 2]) * 0).names, td.get("id").any()
          (['row', 'column', None], tensor(True))
      block:
        text: As a context manager, it flips again and writes back ([[reshaping::block]]).
        check: |
          >>> td = sample([2, 2])
          >>> with td.$op() as flipped:
          ...     _ = flipped.set("id", tensor([[1, 2], [3, 4]]))
          >>> td.get("id").tolist()
          $mirrored
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op())
          True
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op())
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
    raises:
      dims:
        type: RuntimeError
        when: The tensordict has $lacks.
        needs: [scalar-batch]
        call: sample($short).$op()
        control: sample([1, *$short]).$op()
    samples:
      plain: {call: td.$op(), effect: copy, light: yes, leaf: x.$op()}
    examples:
      mirror:
        text: Mirror a game board.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(piece=[[1, 2], [3, 4]], batch_size=[2, 2]).$op()["piece"].tolist()
          $mirrored
---
name: TensorDictBase.roll
summary: Return a tensordict with the elements shifted in a circle along batch dimensions.
signature: (shifts, dims=None, *, inplace=False)
params:
  shifts: {type: "int | Sequence[int]", text: How far to shift along each of `dims`.}
  dims: {type: "int | Sequence[int] | None", text: The batch dimensions. By default the batch rolls as if it were flat.}
  inplace: {type: bool, text: Whether to change this tensordict.}
returns: {type: Self, text: The rolled tensordict.}
see: [reshaping]
uses: [batch-oracle]
clauses:
  rolls:
    text: Elements move to higher positions, and those that pass the end come in at the start. The names stay.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.roll(1, -1))
      >>> assert_like_torch([2, 3], lambda x: x.roll((1, -1), dims=(0, 1)))
      >>> sample([2, 1], names=["time", "agent"]).roll(1, 0).names
      ['time', 'agent']
  flat:
    text: Without `dims` they move in row-major order, and the batch size stays.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.roll(2))
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(2)}, [2])
      >>> _ = td.roll(0, 0).set_("obs", ones(2))
      >>> plain(td)
      {'obs': [0.0, 0.0]}
  inplace:
    text: With `inplace=True` the tensordict takes the rolled leaves ([[reshaping::inplace]]). A lazy stack allows it too.
    check: |
      >>> td = sample([3])
      >>> td.roll(1, 0, inplace=True) is td
      True
      >>> assert_moved(td, [3], lambda x: x.roll(1))
  block:
    text: As a context manager, it rolls the other way and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(3)}, [3])
      >>> with td.roll(1, 0) as rolled:
      ...     _ = rolled.set("obs", count(3))
      >>> plain(td)
      {'obs': [1.0, 2.0, 0.0]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.roll(1, 0))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.roll(1, 0))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
raises:
  dim:
    type: IndexError
    when: One of `dims` is not a batch dimension.
    call: sample([2]).roll(1, 1)
    control: sample([2]).roll(1, -1)
  lengths:
    type: RuntimeError
    when: There is not one shift for each of `dims`.
    call: sample([2, 3]).roll((1, 1), 0)
    control: sample([2, 3]).roll((1, 1), (0, 1))
samples:
  first: {call: "td.roll(size, first)", effect: copy, leaf: "x.roll(size, 0)"}
  both: {call: "td.roll(listed(-1, 1), listed(first, last))", effect: copy, leaf: "x.roll((-1, 1), (0, 1))"}
  flat: {call: td.roll(1), effect: copy, leaf: "x.flatten(0, 1).roll(1, 0).view(x.shape)"}
  inplace: {call: "td.roll(1, 1, inplace=True)", effect: changes}
examples:
  next-player:
    text: Each player passes a card to the next.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(card=[7, 8, 9], batch_size=[3]).roll(1, 0)["card"]
      tensor([9, 7, 8])
---
name: TensorDictBase.rot90
summary: Return a tensordict turned by quarter turns in the plane of two batch dimensions.
signature: (k=1, dims=(0, 1))
params:
  k: {type: int, text: The number of quarter turns. A negative one turns the other way.}
  dims: {type: "Sequence[int]", text: The two dimensions. A turn goes from the first towards the second.}
returns: {type: Self, text: The rotated tensordict.}
see: [reshaping, TensorDictBase.flip, TensorDictBase.transpose]
uses: [batch-oracle]
clauses:
  turns:
    text: The elements move as in `torch.rot90`.
    check: |
      >>> assert_like_torch([2, 3], lambda x: x.rot90())
      >>> assert_like_torch([2, 3], lambda x: x.rot90(2))
      >>> assert_like_torch([2, 3, 2], lambda x: x.rot90(-1, dims=(-1, 1)))
  names:
    text: An odd number of turns exchanges the two names.
    check: |
      >>> td = sample([2, 3], names=["row", "column"])
      >>> td.rot90().names, td.rot90(2).names
      (['column', 'row'], ['row', 'column'])
  copies:
    text: The leaves are copies.
    check: |
      >>> td = make({"obs": zeros(1, 2)}, [1, 2])
      >>> _ = td.rot90().set_("obs", ones(2, 1))
      >>> plain(td)
      {'obs': [[0.0, 0.0]]}
  full-turn:
    text: They are copies after a full turn too.
    check: |
      >>> td = make({"obs": zeros(1, 2)}, [1, 2])
      >>> _ = td.rot90(4).set_("obs", ones(1, 2))
      >>> plain(td)
      {'obs': [[0.0, 0.0]]}
  block:
    text: As a context manager, it turns the other way and writes back ([[reshaping::block]]).
    check: |
      >>> td = make({"obs": zeros(1, 2)}, [1, 2])
      >>> with td.rot90() as turned:
      ...     _ = turned.set("obs", count(2, 1))
      >>> plain(td)
      {'obs': [[1.0, 0.0]]}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.rot90())
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.rot90())
      {'names': ['time', 'env'], 'device': 'cpu', 'locked': True, 'shares': False}
raises:
  one-dim:
    type: RuntimeError
    when: The tensordict has fewer than two batch dimensions.
    call: sample([2]).rot90()
    control: sample([2, 1]).rot90()
  plane:
    type: RuntimeError
    when: "`dims` is not two different dimensions."
    call: sample([2, 3]).rot90(1, (0, 0))
    control: sample([2, 3]).rot90(1, (1, 0))
  dim:
    type: IndexError
    when: One of `dims` is not a batch dimension.
    call: sample([2, 3]).rot90(1, (0, 2))
    control: sample([2, 3]).rot90(1, (0, -1))
samples:
  once: {call: "td.rot90(1, listed(first, last))", effect: copy, leaf: "x.rot90(1, (0, 1))"}
  back: {call: td.rot90(-2), effect: copy, leaf: x.rot90(-2)}
examples:
  augment:
    text: Turn a game board, with all that is known of each square.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(piece=[[1, 2], [3, 4]], batch_size=[2, 2]).rot90()["piece"].tolist()
      [[2, 4], [1, 3]]
