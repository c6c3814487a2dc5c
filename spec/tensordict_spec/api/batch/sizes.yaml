family: batch-rank-properties
members: [{op: batch_dims}, {op: ndim}]
entries:
  - name: TensorDictBase.$op
    type: property
    summary: The number of batch dimensions.
    returns: {type: int, text: The length of the batch size.}
    see: [TensorDictBase.batch_size]
    clauses:
      counts:
        text: Feature dimensions do not count.
        check: |
          >>> make({"obs": zeros(4, 3, 5)}, [4, 3]).$op, dense({"obs": zeros(4)}, []).$op
          (2, 0)
guides:
  TensorDictBase.ndim:
    usage: >-
      Use it to tell one sample (0) from a batch (1) or a batch of sequences (2). It is also the position of the first
      feature dimension in each tensor. [[TensorDictBase.batch_dims]] is the same number.
    examples:
      feature-shape:
        text: Cut the batch dimensions off a tensor's shape.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> rollout = TensorDict(pixels=torch.zeros(8, 10, 3, 4, 4), batch_size=[8, 10])
          >>> rollout.ndim, rollout["pixels"].shape[rollout.ndim :]
          (2, torch.Size([3, 4, 4]))
  TensorDictBase.batch_dims:
    usage: >-
      It is the same as [[TensorDictBase.ndim]], which is the name to use in code that also takes tensors.
---
family: batch-rank-methods
members: [{op: dim}, {op: ndimension}]
entries:
  - name: TensorDictBase.$op
    summary: Return the number of batch dimensions.
    signature: ()
    returns: {type: int, text: The length of the batch size.}
    see: [TensorDictBase.batch_dims]
    clauses:
      counts:
        text: Feature dimensions do not count.
        check: |
          >>> make({"obs": zeros(4, 3, 5)}, [4, 3]).$op(), dense({"obs": zeros(4)}, []).$op()
          (2, 0)
    samples:
      plain: {call: td.$op(), effect: reads, light: yes}
    examples:
      rollout:
        text: Environments and steps make two dimensions.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> TensorDict(obs=torch.zeros(8, 10, 4), batch_size=[8, 10]).$op()
          2
---
name: TensorDictBase.size
summary: Return the batch size, or the size of one batch dimension.
signature: (dim=None)
params:
  dim: {type: int | None, text: A batch dimension.}
returns: {type: torch.Size | int, text: The size.}
given: |
  td = make({"obs": zeros(2, 3, 4)}, [2, 3])
clauses:
  whole:
    text: Without `dim` the result is the batch size.
    check: |
      >>> td.size()
      torch.Size([2, 3])
  one:
    text: A negative `dim` counts from the last batch dimension.
    check: |
      >>> td.size(0), td.size(dim=-1)
      (2, 3)
raises:
  range:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: td.size(2)
    control: td.size(1)
samples:
  last: {call: td.size(last), effect: reads, light: yes}
examples:
  horizon:
    text: The length of a rollout.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=torch.zeros(8, 10, 4), batch_size=[8, 10]).size(-1)
      10
---
name: TensorDictBase.numel
summary: Return the number of elements in the batch, and at least 1.
usage: >-
  Use it to count the samples or frames in a tensordict with several batch dimensions. `len(td)` gives only the
  first. It does not count the numbers in the tensors: for memory, see [[TensorDictBase.bytes]].
signature: ()
returns: {type: int, text: The product of the batch size.}
clauses:
  product:
    text: It multiplies the batch dimensions, and no others.
    check: |
      >>> make({"obs": zeros(2, 3, 4)}, [2, 3]).numel()
      6
  at-least-one:
    text: It is 1 without batch dimensions. Unlike a tensor's, it is also 1 when a dimension has size 0.
    check: |
      >>> dense({}, []).numel(), dense({}, [0, 3]).numel()
      (1, 1)
  ragged:
    text: Where the members of a lazy stack differ in batch size, it is the sum of their counts.
    from_edition: "0.16"
    kinds: [lazy]
    check: |
      >>> even = make({"obs": zeros(3, 3)}, [3, 3])
      >>> stack = tensordict.lazy_stack([row[:n] for row, n in zip(even.unbind(0), (2, 0, 3))])
      >>> batch(stack), stack.numel(), tensordict.lazy_stack([stack, stack]).numel()
      ([3, -1], 5, 10)
samples:
  plain: {call: td.numel(), effect: reads, light: yes}
examples:
  frames:
    text: Count the frames of a rollout.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=torch.zeros(8, 10, 4), batch_size=[8, 10]).numel()
      80
---
name: TensorDictBase.__len__
summary: Return the size of the first batch dimension.
signature: ()
returns: {type: int, text: The number of rows.}
clauses:
  rows:
    text: It counts rows, not keys.
    check: |
      >>> len(make({"obs": zeros(3, 2)}, [3, 2]))
      3
  scalar:
    text: It is 0 without batch dimensions.
    needs: [scalar-batch]
    check: |
      >>> len(make({"obs": zeros(3)}, []))
      0
samples:
  plain: {call: len(td), effect: reads, light: yes}
examples:
  rows-and-keys:
    text: Rows and keys are counted apart.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> buffer = TensorDict(obs=torch.zeros(100, 4), reward=torch.zeros(100), batch_size=[100])
      >>> len(buffer), len(buffer.keys())
      (100, 2)
---
name: TensorDictBase.__bool__
summary: Refuse to give a truth value, which would be ambiguous.
signature: ()
returns: {type: NoReturn, text: It always raises.}
see: [TensorDictBase.__len__]
clauses:
  not-by-length:
    text: Unlike a dict, a tensordict without entries or rows is not false. It raises too.
    check: |
      >>> nothing = dense({}, [0])
      >>> len(nothing)
      0
      >>> bool(nothing)
      Traceback (most recent call last):
      RuntimeError: ...
raises:
  ambiguous:
    type: RuntimeError
    when: A tensordict is used as a condition, even if it holds a single boolean.
    given: |
      td = make({"done": tensor([True])}, [1])
    call: bool(td)
    control: bool(td.get("done"))
unsampled: It always raises an error.
examples:
  say-which:
    text: Ask the question that you mean.
    code: |
      >>> from tensordict import TensorDict
      >>> info = TensorDict()
      >>> bool(info)
      Traceback (most recent call last):
      RuntimeError: ...
      >>> info is not None, info.is_empty()
      (True, True)
