name: stacking
type: chapter
title: Lazy stacks
summary: How a lazy stack reads, writes, indexes and reshapes its members.
description: A dense stack copies its inputs into new tensors, so they must agree in keys and shapes. A [[LazyStackedTensorDict]] keeps them as its members, so they need not.
see: [lazy_stack, maybe_dense_stack, TensorDictBase.densify]
uses: [lazy-names]
given: |
  members = [dense({"obs": count(2) + 10 * n, "arm": {"angle": full((2, 1), n)}}, [2]) for n in range(3)]
  stack = lazy_stack(members, 1)
  texts = lazy_stack([dense({"ids": tensor([1, 2]), "score": tensor(0.5)}, []), dense({"ids": tensor([3])}, [])])
  episodes = lazy_stack([dense({"reward": count(n) + n}, [n]) for n in (2, 3)])

  def held(result):
      "Which of `members` a lazy stack holds."
      return [[id(member) for member in members].index(id(member)) for member in result.tensordicts]
clauses:
  read:
    text: Reading a key stacks the members' tensors along the stack dimension into a new tensor. Changing that tensor changes no member.
    check: |
      >>> stack["obs"]
      tensor([[ 0., 10., 20.], [ 1., 11., 21.]])
      >>> _ = stack["obs"].zero_()
      >>> members[1]["obs"]
      tensor([10., 11.])
  read-nested:
    text: A nested tensordict is read as a lazy stack of the members' own.
    check: |
      >>> stack["arm"].stack_dim, stack["arm"][:, 2] is members[2]["arm"]
      (1, True)
  live:
    text: A change to a member shows in the stack.
    check: |
      >>> members[0]["obs"] = full((2,), -1.0)
      >>> stack["obs"][0]
      tensor([-1., 10., 20.])
  write:
    text: Writing a key gives each member a view of its slice of the value.
    check: |
      >>> stack["done"] = done = tensor([[1, 2, 3], [4, 5, 6]])
      >>> members[1]["done"], shares(members[1]["done"], done)
      (tensor([2, 5]), True)
  write-in-place:
    text: Methods that work in place write into the members' tensors.
    check: |
      >>> obs = members[1]["obs"]
      >>> _ = stack.set_("obs", ones(2, 3)).add_(1)
      >>> obs
      tensor([2., 2.])
  write-list:
    text: A list gives each member its own item, so the items may differ in shape.
    check: |
      >>> texts["mask"] = [ones(2), ones(1)]
      >>> texts["lang"] = ["en", "fr"]
      >>> texts[1]["mask"], texts[1]["lang"]
      (tensor([1.]), 'fr')
  write-list-below:
    text: So it does through a nested key that leads into the stack.
    check: |
      >>> td = TensorDict(texts=texts, batch_size=[2])
      >>> td["texts", "mask"] = [ones(2), ones(1)]
      >>> texts[1].get("mask")
      tensor([1.])
  write-nested-list:
    text: The levels of such a list follow the batch dimensions in order, wherever the stack dimension is.
    check: |
      >>> stack["tag"] = [["a", "b", "c"], ["d", "e", "f"]]
      >>> plain(members[1])["tag"]
      ['b', 'e']
  write-nested-tensor:
    text: A nested tensor gives each member one component.
    check: |
      >>> texts["mask"] = torch.nested.nested_tensor([ones(2), zeros(1)], layout=torch.jagged)
      >>> texts[1]["mask"]
      tensor([0.])
  common-keys:
    text: The keys of the stack are those that every member has. Any other key counts as missing, and stays in its members.
    check: |
      >>> list(texts.keys()), "score" in texts, texts.get("score", "missing"), texts[0]["score"]
      (['ids'], False, 'missing', tensor(0.5000))
  delete:
    text: Deleting a key removes it from each member that has it.
    check: |
      >>> del texts["score"]
      >>> list(texts[0].keys())
      ['ids']
  as-list:
    text: '`get(key, as_list=True)` gives the tensors of the members themselves, as a list. A stack of stacks gives a list of lists.'
    check: |
      >>> texts.get("ids", as_list=True)[1] is texts[1]["ids"]
      True
      >>> lazy_stack([texts, texts[:1]]).get("ids", as_list=True)
      [[tensor([1, 2]), tensor([3])], [tensor([1, 2])]]
  padded:
    text: '`as_padded_tensor=True` fills every dimension up to its largest size, with `padding_value`, on `padding_side`.'
    check: |
      >>> texts.get("ids", as_padded_tensor=True)
      tensor([[1, 2], [3, 0]])
      >>> boards = lazy_stack([dense({"cells": ones(1, 2)}, []), dense({"cells": ones(2, 1)}, [])])
      >>> boards.get("cells", as_padded_tensor=True, padding_side="left", padding_value=7).tolist()
      [[[7.0, 7.0], [1.0, 1.0]], [[7.0, 1.0], [7.0, 1.0]]]
  padded-stacks:
    text: Padding also evens out the levels of a stack of stacks.
    check: |
      >>> lazy_stack([texts, texts[1:]]).get("ids", as_padded_tensor=True).tolist()
      [[[1, 2], [3, 0]], [[3, 0], [0, 0]]]
  nested-tensor:
    text: '`as_nested_tensor=True` gives a nested tensor, which is jagged unless `layout` says otherwise.'
    check: |
      >>> ids = texts.get("ids", as_nested_tensor=True)
      >>> ids.layout, ids.unbind()
      (torch.jagged, (tensor([1, 2]), tensor([3])))
      >>> texts.get("ids", as_nested_tensor=True, layout=torch.strided).layout
      torch.strided
  members-first:
    text: These three forms also apply when the shapes agree, and to nested keys. Their first dimension always runs over the members.
    check: |
      >>> key = ("arm", "angle")
      >>> len(stack.get(key, as_list=True)), stack.get(key, as_padded_tensor=True).shape, stack.get(key, as_nested_tensor=True).size(0)
      (3, torch.Size([3, 2, 1]), 3)
  index-member:
    text: An integer on the stack dimension gives the member itself.
    check: |
      >>> stack[:, 1] is members[1], stack[..., -1] is members[2], stack.unbind(1)[0] is members[0]
      (True, True, True)
  index-members:
    text: A slice, a mask, or distinct positions on the stack dimension give a lazy stack of those very members.
    check: |
      >>> [held(stack[:, index]) for index in (slice(1, None), [2, 0], tensor([1, 0]), tensor([True, False, True]))]
      [[1, 2], [2, 0], [1, 0], [0, 2]]
  index-within:
    text: An index on the other dimensions is applied to each member, and the result is lazy.
    check: |
      >>> row = stack[1]
      >>> row.stack_dim, plain(row.tensordicts[2]), shares(row[2]["obs"], members[2]["obs"])
      (0, {'arm': {'angle': [2]}, 'obs': 21.0}, True)
  index-across:
    text: A mask or index tensors that span the stack dimension and another one give copies.
    check: |
      >>> before = plain(stack)
      >>> _ = stack[stack["obs"] > 5].zero_(), stack[tensor([0, 1]), tensor([2, 2])].zero_()
      >>> plain(stack) == before
      True
  index-nothing:
    text: A selection of no members keeps the keys and the shapes.
    check: |
      >>> shapes(stack[:, :0])
      {'arm': {'angle': [2, 0, 1]}, 'obs': [2, 0]}
  assign:
    text: Assigning at an index copies into the members that it selects. Only those gain a new key.
    check: |
      >>> obs = members[1]["obs"]
      >>> stack[:, 1] = dense({"obs": zeros(2), "done": ones(2)}, [2])
      >>> obs, stack[:, 1] is members[1], ["done" in member for member in members]
      (tensor([0., 0.]), True, [False, True, False])
  assign-swap:
    text: The assigned value may hold the members themselves. It is read before any of them is written.
    profile: hardened
    check: |
      >>> stack[:, [0, 1]] = stack[:, [1, 0]]
      >>> stack["obs"][0]
      tensor([10.,  0., 20.])
  same-members:
    text: '`split`, `chunk`, and `torch.cat` of distinct members along the stack dimension give lazy stacks of the same members.'
    check: |
      >>> [held(part) for part in stack.split(2, 1)], [held(part) for part in stack.chunk(3, 1)]
      ([[0, 1], [2]], [[0], [1], [2]])
      >>> held(torch.cat([stack[:, 1:], stack[:, :1]], 1))
      [1, 2, 0]
  moves-stack-dim:
    text: '`permute`, `transpose`, `unsqueeze` and `squeeze` stay lazy, and the stack dimension moves along. Squeezing it away gives the member.'
    check: |
      >>> [result.stack_dim for result in (stack.permute(1, 0), stack.transpose(0, 1), stack.unsqueeze(0), stack[:1].squeeze(0))]
      [0, 0, 2, 0]
      >>> stack[:, :1].squeeze(1) is members[0]
      True
  regroups:
    text: '`flatten` and `unflatten` stay lazy, and so do `reshape` and `view` where they do the same. The members need not agree.'
    check: |
      >>> grid = lazy_stack([texts, texts.clone()])
      >>> [flat[3]["ids"] for flat in (grid.flatten(), grid.reshape(4), grid.view(-1))]
      [tensor([3]), tensor([3]), tensor([3])]
      >>> texts.unflatten(0, (2, 1))[1, 0]["ids"]
      tensor([3])
  regroups-one-member:
    text: A stack of one member stays lazy under `flatten` and `unflatten` too.
    check: |
      >>> single = lazy_stack(members[:1], 1)
      >>> [type(result).__name__ for result in (single.flatten(), single.unflatten(1, (1, 1)))]
      ['LazyStackedTensorDict', 'LazyStackedTensorDict']
  expands-dense:
    text: A stack of stacks whose members agree becomes dense under `expand`.
    check: |
      >>> type(lazy_stack([stack, stack.clone()]).expand(2, 2, 3)).__name__
      'TensorDict'
  dense-copies:
    text: Where the members agree, `flip`, `roll`, `rot90`, `tile` and `gather` give a `TensorDict`, so a write to a leaf of the result lasts.
    check: |
      >>> results = [stack.flip(1), stack.roll(1, 1), stack.rot90(), stack.tile([1, 2]), stack.gather(1, tensor([[2], [0]]))]
      >>> for result in results:
      ...     _ = result["obs"].fill_(-1)
      >>> [result["obs"].max().item() for result in results]
      [-1.0, -1.0, -1.0, -1.0, -1.0]
  repeat:
    text: '`repeat` stays lazy, and copies the members.'
    check: |
      >>> twice = stack.repeat(1, 2)
      >>> len(twice.tensordicts), shares(twice[:, 0]["obs"], members[0]["obs"])
      (6, False)
  repeat-apart:
    text: Each repetition is a copy of its own.
    check: |
      >>> twice = stack.repeat(1, 2)
      >>> shares(twice[:, 0]["obs"], twice[:, 3]["obs"])
      False
  per-member:
    text: Copies, casts, pointwise operations and `apply` work member by member. They stay lazy and keep the keys that only some members have.
    check: |
      >>> results = [texts.clone(), texts.double(), texts * 1, texts.apply(torch.abs), texts.exclude("other")]
      >>> [(result[1]["ids"].item(), result[0]["score"].item()) for result in results] == [(3, 0.5)] * 5
      True
  update-per-member:
    text: '`update` and `update_` from another lazy stack pair the members off.'
    check: |
      >>> plain(texts.empty().update(texts)[0])
      {'ids': [1, 2], 'score': 0.5}
      >>> plain(texts.update_(texts * 2)[0])
      {'ids': [2, 4], 'score': 1.0}
  to-dense:
    text: '`contiguous` and `to_tensordict` give a `TensorDict` of the common keys.'
    check: |
      >>> members[0]["extra"] = ones(2)
      >>> [(type(td).__name__, type(td["arm"]).__name__, sorted(td.keys())) for td in (stack.contiguous(), stack.to_tensordict())]
      [('TensorDict', 'TensorDict', ['arm', 'obs']), ('TensorDict', 'TensorDict', ['arm', 'obs'])]
  stack-of-stacks:
    text: Members may be lazy stacks themselves, on any dimension.
    check: |
      >>> outer = lazy_stack([stack, stack + 100], 1)
      >>> batch(outer), outer["obs"][1, :, 2], outer[:, 0, 1] is members[1]
      ([2, 2, 3], tensor([ 21., 121.]), True)
  no-such-member:
    text: An index tensor that names a member which is not there raises an `IndexError`, also if there are no members.
    check: |
      >>> tensordict.LazyStackedTensorDict(batch_size=[2])[tensor([0])]
      Traceback (most recent call last):
      IndexError
      >>> episodes[tensor([0, -3])]
      Traceback (most recent call last):
      IndexError
  ragged-index:
    text: A dimension of size -1 is indexed in each member. The result has -1 only where its members still differ.
    check: |
      >>> episodes[:, -1]["reward"], batch(episodes[:, :2]), batch(episodes[:, 1:]), batch(episodes[1])
      (tensor([3., 5.]), [2, 2], [2, -1], [3])
  ragged-flatten:
    text: Flattening such a stack puts the rows of its members one after another.
    check: |
      >>> episodes.flatten()["reward"]
      tensor([2., 3., 3., 4., 5.])
  ragged-nested:
    text: Such a stack can be an entry of a tensordict whose batch size stops before the -1.
    check: |
      >>> td = TensorDict(episodes=episodes, seed=tensor([7, 8]), batch_size=[2])
      >>> plain(td[1])
      {'episodes': {'reward': [3.0, 4.0, 5.0]}, 'seed': 8}
  ragged-misfit:
    text: It fits no batch size that has one size in place of the -1.
    check: |
      >>> td = TensorDict(episodes=episodes, batch_size=[2])
      >>> for attempt in (lambda: TensorDict(episodes=episodes, batch_size=[2, 3]), lambda: setattr(td, "batch_size", [2, 3])):
      ...     try:
      ...         attempt()
      ...     except RuntimeError:
      ...         print("refused")
      refused
      refused
      >>> batch(td)
      [2]
  of-tensorclasses:
    text: A `LazyStackedTensorDict` whose members are tensorclasses stays one when it is copied, cast or computed with.
    given: |
      import copy

      class Step(tensordict.TensorClass):
          obs: torch.Tensor

      steps = tensordict.LazyStackedTensorDict(Step(ones(2), batch_size=[2]), Step(zeros(2), batch_size=[2]))
    check: |
      >>> results = [steps.clone(), copy.copy(steps), steps.double(), steps.detach(), steps + 1, steps.apply(abs)]
      >>> {(type(result).__name__, type(result[0]).__name__) for result in results}
      {('LazyStackedTensorDict', 'Step')}
  ragged-non-tensor:
    text: A string written to such a stack takes the batch size of each member.
    profile: hardened
    check: |
      >>> episodes["task"] = "reach"
      >>> [batch(episode.get("task")) for episode in episodes]
      [[2], [3]]
  names:
    text: Naming the dimensions of the stack names those of the members.
    check: |
      >>> stack.names = ["time", "env"]
      >>> members[0].names, stack["arm"].names
      (['time'], ['time', 'env'])
  lock:
    text: Locking and unlocking the stack does the same to its members.
    check: |
      >>> stack.lock_().is_locked, members[0].is_locked, stack.unlock_().is_locked, members[0].is_locked
      (True, True, False, False)
  locked-members:
    text: A stack of members that are all locked is locked.
    check: |
      >>> lazy_stack([member.lock_() for member in members]).is_locked
      True
  environment:
    text: The variables `LAZY_LEGACY_OP`, `CAPTURE_NONTENSOR_STACK` and `LIST_TO_STACK` give the three stacking options their modes at import.
    timeout: 120
    given: |
      import os, subprocess, sys

      modes = {"LAZY_LEGACY_OP": "1", "CAPTURE_NONTENSOR_STACK": "1", "LIST_TO_STACK": "0"}
      program = "import tensordict as t; print(t.lazy_legacy(), t.capture_non_tensor_stack(), t.list_to_stack())"
    check: |
      >>> tensordict.lazy_legacy(), tensordict.capture_non_tensor_stack(), tensordict.list_to_stack()
      (False, False, True)
      >>> subprocess.run([sys.executable, "-c", program], env=os.environ | modes, capture_output=True, text=True).stdout
      'True True False\n'
  repeats-lazy:
    text: '`repeat_interleave`, and positions or a `torch.cat` that take a member twice, give a lazy stack too.'
    check: |
      >>> results = [texts.repeat_interleave(2, dim=0), texts[[0, 0, 1, 1]], torch.cat([texts[:1], texts, texts[1:]])]
      >>> [[len(row["ids"]) for row in result.tensordicts] for result in results]
      [[2, 2, 1, 1], [2, 2, 1, 1], [2, 2, 1, 1]]
  repeats-apart:
    text: It holds copies, so a write to one row changes no other row, and no member of the source.
    profile: hardened
    check: |
      >>> for result in (stack.repeat_interleave(2, dim=1), stack[:, [0, 0]], torch.cat([stack[:, :1], stack], 1)):
      ...     result[:, 0] = -1
      ...     print(result["obs"][1, :2], members[0]["obs"])
      tensor([-1., 1.]) tensor([0., 1.])
      tensor([-1., 1.]) tensor([0., 1.])
      tensor([-1., 1.]) tensor([0., 1.])
  uneven-kept:
    text: '`pad`, `masked_select`, `roll` and any `reshape` keep members that differ in keys or shapes, and give a lazy stack.'
    profile: hardened
    check: |
      >>> grid = lazy_stack([member.expand(3) for member in texts.tensordicts])
      >>> results = [tensordict.pad(texts, [0, 1]), texts.masked_select(tensor([True, True])), grid.reshape(3, 2)[0]]
      >>> [plain(result[0]) for result in results] == [{"ids": [1, 2], "score": 0.5}] * 3
      True
      >>> [plain(row) for row in texts.roll(1, 0, inplace=True).tensordicts]
      [{'ids': [3]}, {'ids': [1, 2], 'score': 0.5}]
raises:
  uneven-read:
    type: RuntimeError
    when: A key is read as one tensor, and its shape differs between members.
    call: texts.get("ids")
    control: texts[:1].get("ids")
  nested-stacks:
    type: ValueError
    when: A stack of stacks is read with `as_nested_tensor=True`.
    call: lazy_stack([texts, texts]).get("ids", as_nested_tensor=True)
    control: texts.get("ids", as_nested_tensor=True)
  padding-side:
    type: RuntimeError
    when: '`padding_side` is neither `"left"` nor `"right"`.'
    call: texts.get("ids", as_padded_tensor=True, padding_side="both")
    control: texts.get("ids", as_padded_tensor=True, padding_side="left")
  view-mixes:
    type: RuntimeError
    when: '`view` is asked for a batch size whose rows would mix members. `reshape` copies instead.'
    call: stack.view(3, 2)
    control: stack.reshape(3, 2)
  resize:
    type: RuntimeError
    when: Another batch size is assigned to the stack.
    call: stack.batch_size = [2]
    control: stack.batch_size = [2, 3]
  unlock-member:
    type: RuntimeError
    when: A member of a locked stack is unlocked.
    call: stack.lock_(); members[0].unlock_()
    control: members[0].lock_(); members[0].unlock_()
  names-differ:
    type: ValueError
    when: The names of the stack are read, and its members disagree on them.
    given: |
      def named(name):
          return dense({}, [2], names=[name])
    call: lazy_stack([named("time"), named("step")]).names
    control: lazy_stack([named("time"), named("time")]).names
  member-locked:
    type: RuntimeError
    when: A key is written, and one member is locked. No member changes.
    profile: hardened
    call: members[2].lock_(); stack["done"] = ones(2, 3)
    control: stack["done"] = ones(2, 3)
    after: |
      >>> ["done" in member for member in members]
      [False, False, False]
  list-misfit:
    type: RuntimeError
    when: One item of a written list does not fit its member. No member changes.
    profile: hardened
    call: episodes["done"] = [ones(2), ones(4)]
    control: episodes["done"] = [ones(2), ones(3)]
    mentions: [done]
    after: |
      >>> ["done" in episode for episode in episodes]
      [False, False]
examples:
  team:
    text: Agents share what they have in common, and keep the rest to themselves.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> scout = TensorDict(energy=1.0, sonar=torch.zeros(8))
      >>> team = lazy_stack([scout, TensorDict(energy=3.0, cargo=torch.zeros(2))])
      >>> team["energy"] = team["energy"] / 2
      >>> list(team.keys()), scout["energy"]
      (['energy'], tensor(0.5000))
