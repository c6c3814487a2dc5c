name: TensorDictBase.expand
summary: Return a view that repeats the batch along new dimensions and those of size 1.
usage: >-
  Use `expand` to repeat data without using memory, for instance to pair one state with many candidate actions.
  The repeats are all the same memory, so [[TensorDictBase.clone]] the result before you write into it.
  [[TensorDictBase.repeat]] makes real copies along the existing dimensions.
signature: (*args, **kwargs)
params:
  shape: {type: "Sequence[int]", text: The new batch size.}
  args: {type: "int | Sequence[int]", text: "`shape`, as separate integers or one sequence."}
  kwargs: {type: "Sequence[int]", text: "`shape`, under the keyword `size`."}
returns: {type: Self, text: The expanded tensordict.}
see: [reshaping, TensorDictBase.expand_as, TensorDictBase.repeat]
uses: [batch-oracle]
clauses:
  expands:
    text: New dimensions go in front, a dimension of size 1 takes any size, and `-1` keeps a size.
    check: |
      >>> assert_like_torch([2, 1], lambda x: x.expand(3, -1, 4))
      >>> assert_like_torch([1], lambda x: x.expand([3]))
      >>> assert_like_torch([2], lambda x: x.expand(size=(3, 2)))
  names:
    text: The new dimensions have no name, and the others keep theirs.
    check: |
      >>> sample([2, 1], names=["env", "time"]).expand(3, 2, 4).names
      [None, 'env', 'time']
  views:
    text: The leaves are views, with stride 0 where they repeat.
    needs: [views]
    check: |
      >>> td = sample([2])
      >>> wide = td.expand(3, 2).get("id")
      >>> shares(wide, td.get("id")), wide.stride()
      (True, (0, 1))
  lazy-stacks:
    text: A lazy stack whose members agree, nested or not, becomes dense. Any other stays lazy.
    profile: downstream
    check: |
      >>> alike, unlike = (tensordict.lazy_stack([TensorDict(obs=zeros(1)), TensorDict(obs=zeros(n))]) for n in (1, 2))
      >>> wide = TensorDict(alike=alike, unlike=unlike, batch_size=[2]).expand(3, 2)
      >>> [type(td).__name__ for td in (alike.expand(3, 2), wide["alike"], wide["unlike"])]
      ['TensorDict', 'TensorDict', 'LazyStackedTensorDict']
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.expand(2, 2, 3))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.expand(2, 2, 3))
      {'names': [None, 'env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  input-kept:
    text: The tensordict itself is unchanged.
    given: ""
    check: |
      >>> td = make({"obs": count(2, 3)}, [2, 3])
      >>> _ = td.expand(2, 2, 3)
      >>> plain(td)
      {'obs': [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]}
raises:
  fewer-dims:
    type: RuntimeError
    when: The new batch size has fewer dimensions.
    call: sample([1, 3]).expand(3)
    control: sample([1, 3]).expand(1, 3)
  size:
    type: RuntimeError
    when: A dimension whose size is not 1 would change.
    call: sample([2]).expand(4)
    control: sample([1]).expand(4)
  new-unknown:
    type: RuntimeError
    when: A new dimension has the size `-1`.
    call: sample([2]).expand(-1, 2)
    control: sample([2]).expand(2, -1)
samples:
  leading: {call: "td.expand(size, 3, 2)", effect: view, leaf: "x.expand(size, 3, 2, *x.shape[2:])"}
  unit-dim: {call: "td[:, :1].expand(listed(3, 4))", effect: view, leaf: "x[:, :1].expand(3, 4, *x.shape[2:])"}
  same: {call: "td.expand(-1, 2)", effect: view}
examples:
  one-to-many:
    text: The new dimension goes in front, and takes no memory.
    draw: {batch: [states, tries], memory: [states, tries]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> states = TensorDict(obs=torch.zeros(8, 3), batch_size=[8])
      >>> tries = states.expand(100, 8)
      >>> tries["obs"].shape, tries["obs"].stride(0)
      (torch.Size([100, 8, 3]), 0)
  start-state:
    text: Give three environments the same start.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(pos=[4, 2]).expand(3)["pos"].tolist()
      [[4, 2], [4, 2], [4, 2]]
---
name: TensorDictBase.broadcast_to
summary: Return a tensordict broadcast to a batch size, without copying.
signature: (shape)
params:
  shape: {type: "Sequence[int]", text: The new batch size.}
returns: {type: Self, text: The broadcast tensordict.}
see: [reshaping, TensorDictBase.expand]
uses: [batch-oracle]
clauses:
  expands:
    text: The sizes follow the rule of [[TensorDictBase.expand::expands]].
    check: |
      >>> assert_like_torch([2, 1], lambda x: x.broadcast_to((3, -1, 4)))
  names:
    text: The result has no names.
    check: |
      >>> sample([2], names=["env"]).broadcast_to((3, 2)).names
      [None, None]
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([2])
      >>> shares(td.broadcast_to((3, 2)).get("pos"), td.get("pos"))
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.broadcast_to((2, 2, 3)))
      True
  aftermath:
    text: A `TensorDict` gives a result with its device and lock, and with leaves that share its memory. The result has no names. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.broadcast_to((2, 2, 3)))
      {'names': [None, None, None], 'device': 'cpu', 'locked': True, 'shares': True}
  input-kept:
    text: The tensordict itself is unchanged.
    given: ""
    check: |
      >>> td = make({"obs": count(2, 3)}, [2, 3])
      >>> _ = td.broadcast_to((2, 2, 3))
      >>> plain(td)
      {'obs': [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]}
raises:
  size:
    type: RuntimeError
    when: The batch size does not broadcast to `shape`.
    call: sample([2]).broadcast_to((2, 3))
    control: sample([2]).broadcast_to((3, 2))
samples:
  leading: {call: "td.broadcast_to(listed(size, 3, 2))", effect: view, light: yes}
examples:
  goal-per-step:
    text: Show each environment's goal at every step.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(goal=[[7], [9]], batch_size=[2, 1]).broadcast_to((2, 3))["goal"].tolist()
      [[7, 7, 7], [9, 9, 9]]
---
name: TensorDictBase.expand_as
summary: Return a view expanded to the shape of a tensor, or leaf by leaf to a tensordict.
signature: (other)
params:
  other: {type: Tensor | TensorDictBase, text: What gives the shapes. Its values play no part.}
returns: {type: Self, text: The expanded tensordict.}
see: [reshaping, TensorDictBase.expand]
uses: [batch-oracle]
clauses:
  tensor:
    text: The shape of a tensor becomes the batch size, as with [[TensorDictBase.expand]].
    check: |
      >>> assert_like_torch([2, 1], lambda x: x.expand_as(zeros(3, 2, 4)))
  tensordict:
    text: A tensordict gives its batch size, and each leaf takes the whole shape of the leaf under the same key.
    check: |
      >>> td = make({"goal": tensor([[7], [9]]), "arm": {"angle": ones(2)}}, [2])
      >>> wide = td.expand_as(make({"goal": zeros(1, 2, 3), "arm": {"angle": zeros(1, 2)}}, [1, 2]))
      >>> batch(wide), plain(wide)
      ([1, 2], {'arm': {'angle': [[1.0, 1.0]]}, 'goal': [[[7, 7, 7], [9, 9, 9]]]})
  views:
    text: The leaves are views.
    needs: [views]
    check: |
      >>> td = sample([2])
      >>> shares(td.expand_as(sample([3, 2])).get("pos"), td.get("pos"))
      True
  strings:
    text: Non-tensor data is expanded to the batch size.
    profile: hardened
    needs: [holds-stacks]
    check: |
      >>> tree(sample([2], strings=True).expand_as(sample([2, 2], strings=True)))["tag"]
      [['#0', '#1'], ['#0', '#1']]
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.expand_as(zeros(2, 2, 3)))
      True
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with leaves that share its memory. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.expand_as(zeros(2, 2, 3)))
      {'names': [None, 'env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  input-kept:
    text: The tensordict itself is unchanged.
    given: ""
    check: |
      >>> td = make({"obs": count(2, 3)}, [2, 3])
      >>> _ = td.expand_as(zeros(2, 2, 3))
      >>> plain(td)
      {'obs': [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]}
  some-members:
    text: A lazy stack keeps the keys that only some of its members have.
    profile: hardened
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    check: |
      >>> wide = team.expand_as(team.expand(3, 2, 2))
      >>> batch(wide), plain(wide[2, 0]), plain(wide[2, 1])
      ([3, 2, 2], {'energy': [1.0, 1.0], 'sonar': [1.0, 1.0]}, {'energy': [0.0, 0.0]})
raises:
  missing:
    type: KeyError
    when: "`other` lacks a key of the tensordict."
    call: 'make({"goal": ones(2)}, [2]).expand_as(dense({"obs": ones(2)}, [2]))'
    control: 'make({"goal": ones(2)}, [2]).expand_as(dense({"obs": ones(2), "goal": ones(2)}, [2]))'
    mentions: goal
  size:
    type: RuntimeError
    when: A leaf does not expand to its counterpart.
    call: 'make({"goal": ones(2, 2)}, [2]).expand_as(dense({"goal": ones(2, 3)}, [2]))'
    control: 'make({"goal": ones(2, 1)}, [2]).expand_as(dense({"goal": ones(2, 3)}, [2]))'
samples:
  other: {call: "td[:1].expand_as(other)", effect: view, light: yes}
examples:
  defaults:
    text: Stretch default values to match a batch.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> batch = TensorDict(action=torch.randn(2, 3), batch_size=[2])
      >>> TensorDict(action=0.5).expand_as(batch)["action"].tolist()
      [[0.5, 0.5, 0.5], [0.5, 0.5, 0.5]]
---
family: right-expansion
members:
  - {op: expand_right, second: shape, type: "Sequence[int]", what: a shape, text: The shape of the result., wrap: tuple}
  - {op: expand_as_right, second: dest, type: Tensor | TensorDictBase, what: the shape of another, text: What gives the shape., wrap: torch.zeros, dest: "yes", sample_call: "tensordict.utils.expand_as_right(td, zeros(3, 2, 4))"}
defaults: {dest: "no", sample_call: "tensordict.utils.expand_right(td, listed(3, 2, 4))"}
entries:
  - name: utils.$op
    type: function
    summary: Expand a tensor to $what, adding dimensions on the right.
    signature: (tensor, $second)
    params:
      tensor: {type: Tensor | TensorDictBase, text: What to expand.}
      $second: {type: $type, text: $text}
    returns: {type: Tensor | TensorDictBase, text: A view with that shape.}
    see: [TensorDictBase.expand]
    given: |
      from tensordict.utils import $op
    clauses:
      right:
        text: The dimensions of `tensor` line up with the first ones of the result, and those of size 1 stretch.
        check: |
          >>> $op(tensor([1, 2]), $wrap([2, 2]))
          tensor([[1, 1], [2, 2]])
          >>> $op(tensor([[1, 2]]), $wrap([2, 2, 1])).tolist()
          [[[1], [2]], [[1], [2]]]
      view:
        text: Nothing is copied.
        check: |
          >>> done = ones(2)
          >>> shares($op(done, $wrap([2, 3])), done)
          True
      tensordict:
        text: A tensordict is expanded along its batch dimensions.
        needs: [moves-dims]
        check: |
          >>> shapes($op(make({"pos": zeros(2, 5)}, [2]), $wrap([2, 3])))
          {'pos': [2, 3, 5]}
      batch-size:
        if: $dest
        text: The shape of a tensordict is its batch size.
        check: |
          >>> $op(ones(2), make({"pos": zeros(2, 3, 5)}, [2, 3])).shape
          torch.Size([2, 3])
      aftermath:
        text: A `TensorDict` gives a result with its device, and with leaves that share its memory.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: tensordict.utils.$op(td, $wrap([2, 3, 2])), "device", "shares")
          {'device': 'cpu', 'shares': True}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: tensordict.utils.$op(td, $wrap([2, 3, 2])))
          True
      input-kept:
        text: The tensordict itself is unchanged.
        needs: [moves-dims]
        given: ""
        check: |
          >>> td = make({"obs": count(2, 3)}, [2, 3])
          >>> _ = tensordict.utils.$op(td, $wrap([2, 3, 2]))
          >>> plain(td)
          {'obs': [[0.0, 1.0, 2.0], [3.0, 4.0, 5.0]]}
    raises:
      fewer-dims:
        type: RuntimeError
        when: The shape has fewer dimensions than `tensor`.
        call: $op(ones(2, 1), $wrap([2]))
        control: $op(ones(2, 1), $wrap([2, 1]))
      size:
        type: RuntimeError
        when: A size of `tensor` is neither 1 nor the size in the same place of the shape.
        call: $op(ones(2), $wrap([3, 2]))
        control: $op(ones(2), $wrap([2, 3]))
    samples:
      trailing: {call: $sample_call, effect: view, light: yes}
    examples:
      mask:
        text: Stretch one flag for each row over the features of that row.
        code: |
          >>> import torch
          >>> from tensordict.utils import $op
          >>> $op(torch.tensor([True, False]), $wrap([2, 3])).tolist()
          [[True, True, True], [False, False, False]]
