fixture: lazy-names
text: The names that build lazy stacks.
code: |
  from tensordict import LazyStackedTensorDict, lazy_stack
---
name: LazyStackedTensorDict
type: class
summary: A stack that keeps its tensordicts apart, and joins their entries when they are read.
description: The stacked tensordicts are its members. [[stacking]] has the rules for reading, writing and indexing one.
usage: >-
  You usually get one from [[lazy_stack]], whose page says when a lazy stack is the right choice. Use the class
  itself in `isinstance`, or to start an empty stack and append to it. [[TensorDictBase.contiguous]] turns it into
  an ordinary `TensorDict`.
imports: [tensordict.tensordict.LazyStackedTensorDict]
bases: [TensorDictBase]
signature: (*tensordicts, stack_dim=0, hook_out=None, hook_in=None, batch_size=None, device=None, names=None, stack_dim_name=None, strict_shape=False)
params:
  tensordicts: {type: TensorDictBase, text: The members.}
  stack_dim: {type: int, text: The batch dimension that runs over the members.}
  hook_out:
    type: Callable | None
    text: See [[LazyStackedTensorDict.hook_out]].
    deprecated: {version: "0.15", text: Nothing replaces it.}
  hook_in:
    type: Callable | None
    text: See [[LazyStackedTensorDict.hook_in]].
    deprecated: {version: "0.15", text: Nothing replaces it.}
  batch_size: {type: "Sequence[int] | None", text: "Without members, the batch size of the members to come. With members, the batch size that the stack must have."}
  device: {type: torch.device | None, text: "The device of a stack without members. Members must be on it already."}
  names: {type: "Sequence[str | None] | None", text: The dimension names.}
  stack_dim_name: {type: str | None, text: The name of the stack dimension.}
  strict_shape: {type: bool, text: Whether members of different batch sizes are refused.}
see: [lazy_stack, maybe_dense_stack, stacking]
uses: [lazy-names]
given: |
  first, second = dense({"obs": zeros(3, 4)}, [3]), dense({"obs": ones(3, 4)}, [3])
  longer = dense({"obs": ones(5, 4)}, [5])
clauses:
  members:
    text: The list `tensordicts` holds the very objects that were given.
    check: |
      >>> stack = LazyStackedTensorDict(first, second)
      >>> [member is given for member, given in zip(stack.tensordicts, [first, second], strict=True)]
      [True, True]
  stack-dim:
    text: The batch size is that of the members, with their number inserted at `stack_dim`. The attribute `stack_dim` is that position, counted from the front.
    check: |
      >>> stacks = [LazyStackedTensorDict(first, second, stack_dim=dim) for dim in (0, 1, -1, -2)]
      >>> [(stack.stack_dim, batch(stack)) for stack in stacks]
      [(0, [2, 3]), (1, [3, 2]), (1, [3, 2]), (0, [2, 3])]
  ragged:
    text: A dimension in which the members differ has size -1.
    check: |
      >>> batch(LazyStackedTensorDict(first, longer)), batch(LazyStackedTensorDict(first, longer, stack_dim=1))
      ([2, -1], [-1, 2])
  device:
    text: The device is that of the members.
    needs: [cpu]
    check: |
      >>> LazyStackedTensorDict(first.to("meta"), second.to("meta"), device="meta").device
      device(type='meta')
      >>> LazyStackedTensorDict(first, second, device="cpu").device is None
      True
  names:
    text: The dimension names are those of the members, with `stack_dim_name` inserted.
    check: |
      >>> first.names = second.names = ["time"]
      >>> LazyStackedTensorDict(first, second, stack_dim=1, stack_dim_name="env").names
      ['time', 'env']
      >>> LazyStackedTensorDict(first, second).names
      [None, 'time']
  no-members:
    text: Without members the stack has no keys. Its batch size is `batch_size` with 0 inserted at `stack_dim`, and its device is `device`.
    needs: [cpu]
    check: |
      >>> stack = LazyStackedTensorDict(batch_size=[3], stack_dim=1, device=torch.device("cpu"))
      >>> batch(stack), stack.device, list(stack.keys())
      ([3, 0], device(type='cpu'), [])
      >>> batch(LazyStackedTensorDict())
      [0]
  no-members-names:
    text: A stack without members takes its dimension names from `names`.
    check: |
      >>> LazyStackedTensorDict(names=["env"]).names
      ['env']
  no-members-all-names:
    text: There is one name for each dimension of such a stack, the stack dimension included.
    profile: hardened
    check: |
      >>> LazyStackedTensorDict(batch_size=[3], names=["env", "time"]).names
      ['env', 'time']
  from-list:
    text: The class methods `from_list` and `from_dict` make one member of each dict in a list. `batch_size` is then the batch size of a member.
    check: |
      >>> rows = [{"obs": zeros(2)}, {"obs": ones(2, 5)}]
      >>> stack = LazyStackedTensorDict.from_list(rows, batch_size=[2])
      >>> batch(stack), shapes(stack[1])
      ([2, 2], {'obs': [2, 5]})
      >>> stack = LazyStackedTensorDict.from_dict(rows, batch_size=[2], stack_dim=1, stack_dim_name="env")
      >>> stack.names, shapes(stack[:, 1])
      ([None, 'env'], {'obs': [2, 5]})
  from-numbered-dict:
    text: '`from_dict` reads a dict whose keys are `"0"`, `"1"`, ... as that list.'
    check: |
      >>> plain(LazyStackedTensorDict.from_dict({"0": {"step": 4}, "1": {"step": 9}}))
      {'step': [4, 9]}
  aftermath:
    text: The stack has the names and the device of its members, and is locked if they all are.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: tensordict.LazyStackedTensorDict(td, marked()), "names", "device", "locked")
      {'names': [None, 'env', 'time'], 'device': 'cpu', 'locked': True}
  names-ignored:
    text: '`names` names the dimensions of the stack, and so those of its members.'
    profile: hardened
    check: |
      >>> LazyStackedTensorDict(first, second, names=["env", "time"]).names, first.names
      (['env', 'time'], ['time'])
raises:
  stack-dim-range:
    type: RuntimeError
    when: '`stack_dim` is not a dimension of the stack.'
    call: LazyStackedTensorDict(first, second, stack_dim=2)
    control: LazyStackedTensorDict(first, second, stack_dim=1)
  batch-dims:
    type: RuntimeError
    when: The members differ in their number of batch dimensions.
    call: LazyStackedTensorDict(first, second[0])
    control: LazyStackedTensorDict(first[0], second[0])
  strict-shape:
    type: RuntimeError
    when: The members differ in batch size, and `strict_shape=True`.
    call: LazyStackedTensorDict(first, longer, strict_shape=True)
    control: LazyStackedTensorDict(first, second, strict_shape=True)
  batch-size:
    type: RuntimeError
    when: There are members, and `batch_size` is not the batch size of their stack.
    call: LazyStackedTensorDict(first, second, batch_size=torch.Size([3]))
    control: LazyStackedTensorDict(first, second, batch_size=torch.Size([2, 3]))
  devices:
    type: RuntimeError
    when: The members differ in device.
    needs: [cpu]
    call: LazyStackedTensorDict(first.to("cpu"), second.to("meta"))
    control: LazyStackedTensorDict(first.to("meta"), second.to("meta"))
  not-a-tensordict:
    type: TypeError
    when: A member is not a tensordict.
    profile: hardened
    call: 'LazyStackedTensorDict(first, {"obs": ones(3, 4)})'
    control: LazyStackedTensorDict(first, second)
    mentions: [dict]
  other-device:
    type: ValueError
    when: The members are not on `device`.
    profile: hardened
    needs: [cpu]
    call: LazyStackedTensorDict(first, second, device="meta")
    control: LazyStackedTensorDict(first.to("meta"), second.to("meta"), device="meta")
warns:
  hook-out:
    type: DeprecationWarning
    when: '`hook_out` is given.'
    call: LazyStackedTensorDict(first, hook_out=abs)
    control: LazyStackedTensorDict(first)
  hook-in:
    type: DeprecationWarning
    when: '`hook_in` is given.'
    call: LazyStackedTensorDict(first, hook_in=abs)
    control: LazyStackedTensorDict(first)
samples:
  of-two: {call: "LazyStackedTensorDict(td, other, stack_dim=1)", effect: view}
examples:
  episodes:
    text: Episodes of different lengths in one container.
    draw: {stack: episodes}
    code: |
      >>> import torch
      >>> from tensordict import LazyStackedTensorDict, TensorDict
      >>> short = TensorDict(reward=torch.tensor([1.0, 2.0]), batch_size=[2])
      >>> long = TensorDict(reward=torch.tensor([3.0, 4.0, 5.0]), batch_size=[3])
      >>> episodes = LazyStackedTensorDict(short, long)
      >>> episodes.batch_size
      torch.Size([2, -1])
      >>> episodes[:, 0]["reward"]
      tensor([1., 3.])
  grow-a-log:
    text: Start with no members, and append without copying.
    code: |
      >>> from tensordict import LazyStackedTensorDict, TensorDict
      >>> log = LazyStackedTensorDict(stack_dim_name="time")
      >>> for reward in (0.5, 2.0):
      ...     log.append(TensorDict(reward=reward))
      >>> log.batch_size, log["reward"]
      (torch.Size([2]), tensor([0.5000, 2.0000]))
