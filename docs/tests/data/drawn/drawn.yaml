name: drawn
type: chapter
title: Pictures
summary: An example for each sort of picture.
usage: |
  Read it for the <b>pictures</b>.

  For a turn, see [[Toy.spin]].
given: |
  first = 1
  second = 2
  third = 3
clauses:
  set-up:
    text: A check has its set-up.
    check: |
      >>> first + second
      3
examples:
  in-place:
    text: Keys before and after.
    draw: {keys: td}
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict({"obs": [1.0, 2.0], "old": 3, "done": False, "agent": {"x": 4}})
      >>> del td["done"]
      >>> td.rename_key_("old", ("agent", "y"))["obs"] *= 2
      >>> td['<img src=x onerror="alert(3)">'] = "</div><b>"
  selected:
    text: Keys of two values.
    draw: {keys: [td, part]}
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict({"obs": [1.0, 2.0], "next": {"reward": 0.5}})
      >>> part = td.select("obs")
  batch:
    text: Batch and features.
    draw: {batch: [td, "td.permute(1, 0)"]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> td = TensorDict(step=torch.arange(6).view(2, 3), pixels=torch.zeros(2, 3, 8, 8), batch_size=[2, 3])
  stack:
    text: Lazy and dense.
    draw: {stack: [lazy, dense]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> lazy = lazy_stack([TensorDict(obs=torch.zeros(4), reward=1.0) for _ in range(3)])
      >>> dense = lazy.contiguous()
  memory:
    text: A view and a copy.
    draw: {memory: [td, view, copy]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=torch.arange(4), batch_size=[4])
      >>> view, copy = td[1::2], td[[1, 3]]
  packed:
    text: Two dtypes in one block.
    draw: {memory: packed}
    code: |
      >>> from tensordict import TensorDict
      >>> packed = TensorDict(obs=[0.5, 1.5], action=2).consolidate()
  flow:
    text: Two steps.
    draw: {flow: policy}
    code: |
      >>> import torch
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> policy = TensorDictSequential(
      ...     TensorDictSequential({"encoder": TensorDictModule(torch.abs, ["obs"], ["hidden"])}),
      ...     TensorDictModule(torch.add, ["hidden", "noise"], [("agent", "action")]),
      ... )
  on-file:
    text: It needs a package.
    needs: [h5py, cuda]
    code: |
      >>> import tensordict, h5py
---
name: Wide
type: class
summary: A class with hundreds of members.
bases: [TensorDictBase]
