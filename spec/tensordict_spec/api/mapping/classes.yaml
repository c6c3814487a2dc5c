name: TensorDict
type: class
summary: A mapping from keys to tensors and nested tensordicts that share a batch size.
usage: |
  Start with this container. Use it where you would pass around a dict of tensors that describe the same samples,
  steps or agents. Give `batch_size` the leading dimensions that they share, and you can index, reshape and stack
  them as one. The batch size is not inferred: without it you get a container that takes any tensor, but has no
  rows.

  For fixed fields with attribute access, use a [[TensorClass]]. For items whose shapes differ, use
  [[lazy_stack]]. [[keys]] gives the rules for keys, and [[TensorDictBase.set]] says how each sort of value is
  stored.
signature: (source=None, batch_size=None, device=None, names=None, non_blocking=None, lock=False, **kwargs)
bases: [TensorDictBase]
imports: [tensordict.tensordict.TensorDict]
params:
  source: {type: Mapping | TensorDictBase | None, text: The entries.}
  batch_size: {type: "Sequence[int] | int | None", text: The leading dimensions that every entry has.}
  device: {type: torch.device | str | int | None, text: Where every leaf is kept.}
  names: {type: "Sequence[str | None] | None", text: A name for each batch dimension.}
  non_blocking: {type: bool | None, text: Whether copies to `device` may still be running on return.}
  lock: {type: bool, text: Whether the new tensordict is locked.}
  kwargs: {type: Any, text: "The entries, in place of `source`."}
see: [TensorDictBase.from_dict, TensorDictBase.set]
clauses:
  shares:
    text: The tensors of `source` are stored as they are, in their order. The mapping itself is not kept.
    check: |
      >>> source = {"reward": ones(2), "obs": zeros(2, 3)}
      >>> td = TensorDict(source, [2])
      >>> source["late"] = ones(2)
      >>> list(td.keys()), td["obs"] is source["obs"]
      (['reward', 'obs'], True)
  keywords:
    text: Keyword arguments are entries.
    check: |
      >>> plain(TensorDict(obs=ones(2), arm={"angle": zeros(2)}, batch_size=[2]))
      {'arm': {'angle': [0.0, 0.0]}, 'obs': [1.0, 1.0]}
  defaults:
    text: Nothing is inferred from the entries. By default there is no batch dimension, no device and no lock.
    needs: [cpu]
    check: |
      >>> td = TensorDict(obs=zeros(2, 3))
      >>> td.batch_size, td.device, td.is_locked
      (torch.Size([]), None, False)
      >>> plain(TensorDict())
      {}
  batch-size:
    text: "`batch_size` is a sequence of sizes, or an integer for one dimension."
    check: |
      >>> [batch(TensorDict(obs=zeros(2, 3), batch_size=size)) for size in (2, (2, 3), torch.Size([2]))]
      [[2], [2, 3], [2]]
      >>> batch(TensorDict(batch_size=0))
      [0]
  nested:
    text: A nested dict, or a nested key, makes a tensordict with the same batch size, names and device.
    needs: [cpu]
    check: |
      >>> td = TensorDict({"arm": {"angle": ones(2, 3)}, ("leg", "knee"): ones(2)}, [2], "cpu", ["env"])
      >>> [(batch(td[key]), td[key].names, str(td[key].device)) for key in ("arm", "leg")]
      [([2], ['env'], 'cpu'), ([2], ['env'], 'cpu')]
  converts:
    text: Numbers and arrays become tensors, and other objects become non-tensor data.
    needs: [cpu]
    check: |
      >>> td = TensorDict(step=3, pos=np.ones(2, dtype="float32"), task="reach")
      >>> td.get("step"), td.get("pos"), type(td.get("task")).__name__
      (tensor(3), tensor([1., 1.]), 'NonTensorData')
  from-tensordict:
    text: A tensordict, or any other mapping, serves as `source`. Only its entries are taken.
    check: |
      >>> old = TensorDict(obs=ones(2), batch_size=[2], lock=True)
      >>> new = TensorDict(old)
      >>> new["obs"] is old["obs"], batch(new), new.is_locked
      (True, [], False)
      >>> import types
      >>> plain(TensorDict(types.MappingProxyType({"step": 1})))
      {'step': 1}
  device:
    text: With a `device`, each leaf moves there. Without one, the leaves stay where they are.
    needs: [cpu]
    check: |
      >>> TensorDict({"arm": {"angle": ones(2)}}, device="meta")["arm", "angle"].device
      device(type='meta')
      >>> [leaf.device.type for leaf in TensorDict(a=ones(2), b=ones(2, device="meta")).values()]
      ['cpu', 'meta']
  non-blocking:
    text: "`non_blocking` does not change the values."
    needs: [cpu]
    check: |
      >>> [plain(TensorDict(step=1, device="cpu", non_blocking=flag)) for flag in (None, False, True)]
      [{'step': 1}, {'step': 1}, {'step': 1}]
  synchronizes:
    text: Unless `non_blocking=True`, a leaf that moves to the CPU can be read as soon as the call returns.
    needs: [cuda, cpu]
    check: |
      >>> TensorDict(obs=ones(4096, device="cuda"), device="cpu")["obs"].sum()
      tensor(4096.)
  lock:
    text: With `lock=True` the tensordict and those nested in it are locked.
    check: |
      >>> td = TensorDict(arm={"angle": 1}, lock=True)
      >>> td.is_locked, td["arm"].is_locked
      (True, True)
raises:
  two-sources:
    type: ValueError
    when: Entries come both in `source` and as keyword arguments.
    call: 'TensorDict({"obs": 1}, reward=2)'
    control: TensorDict(obs=1, reward=2)
  not-a-mapping:
    type: ValueError
    when: "`source` is not a mapping."
    call: TensorDict([("obs", 1)])
    control: TensorDict(dict([("obs", 1)]))
  bad-batch-size:
    type: ValueError
    when: "`batch_size` is not made of integers."
    call: TensorDict(batch_size=[1.5])
    control: TensorDict(batch_size=[1])
  names-length:
    type: ValueError
    when: There is not one name for each batch dimension.
    call: TensorDict(batch_size=[2], names=["env", "time"])
    control: TensorDict(batch_size=[2, 3], names=["env", "time"])
  shape:
    type: RuntimeError
    when: The shape of an entry does not start with the batch size.
    call: TensorDict(obs=zeros(3, 2), batch_size=[2])
    control: TensorDict(obs=zeros(2, 3), batch_size=[2])
    mentions: [obs]
  key:
    type: KeyError
    when: A key is neither a string nor a tuple of strings.
    call: "TensorDict({0: ones(2)})"
    control: 'TensorDict({"0": ones(2)})'
samples:
  from-container: {call: "TensorDict(td, batch_size=listed(3, 2))", effect: view, ignores: [class, names, device], needs: [key-indexing]}
  from-entries:
    call: 'TensorDict(dict(td.items()), batch_size=[3], device="cpu", names=["env"])'
    effect: view
    ignores: [class]
  from-node: {call: 'TensorDict(wrapped=td, batch_size=listed(3), device="cpu")', effect: view, ignores: [class]}
examples:
  rollout:
    text: Four steps of two environments. An index applies to every entry.
    draw: {batch: [rollout, last]}
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(
      ...     pixels=torch.zeros(2, 4, 8, 8),
      ...     next={"reward": torch.arange(8.0).view(2, 4)},
      ...     batch_size=[2, 4],
      ... )
      >>> last = rollout[:, -1]
      >>> last["pixels"].shape, last["next", "reward"]
      (torch.Size([2, 8, 8]), tensor([3., 7.]))
  shapes-must-fit:
    text: Each tensor's shape must start with `batch_size`. What follows is free.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> images = TensorDict(pixels=torch.zeros(16, 3, 8, 8), label=torch.zeros(16), batch_size=[16])
      >>> len(images), images[0]["pixels"].shape
      (16, torch.Size([3, 8, 8]))
      >>> images["weight"] = torch.ones(15)
      Traceback (most recent call last):
      RuntimeError: batch dimension mismatch, got ...
  from-nested-dicts:
    text: Nested dicts become nested tensordicts, numbers become tensors, and strings stay strings.
    draw: {keys: config}
    code: |
      >>> from tensordict import TensorDict
      >>> config = TensorDict({"optimizer": {"lr": 0.5, "name": "sgd"}, "epochs": 3})
      >>> config["optimizer", "lr"], config["optimizer", "name"]
      (tensor(0.5000), 'sgd')
  device-names-lock:
    text: "`device` moves the tensors, `names` labels the batch dimensions, and `lock` fixes the keys."
    needs: [cpu]
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> rollout = TensorDict(
      ...     reward=torch.zeros(2, 5), batch_size=[2, 5], device="cpu", names=["env", "time"], lock=True
      ... )
      >>> rollout.device, rollout[0].names, rollout.is_locked
      (device(type='cpu'), ['time'], True)
---
name: TensorDictBase
type: class
summary: The abstract class from which every kind of tensordict derives.
usage: >-
  Use it in annotations and in `isinstance`, so that your code also takes lazy stacks, parameters and tensordicts
  in files. You never build one: build a [[TensorDict]]. A tensorclass has the same methods but is not an
  instance, so use [[is_tensor_collection]] to accept those too.
bases: [TensorCollection]
imports: [tensordict.base.TensorDictBase, tensordict.tensordict.TensorDictBase]
see: [TensorDict, is_tensor_collection]
clauses:
  instances:
    text: Every kind of container is an instance, except a tensorclass.
    check: |
      >>> isinstance(make({"obs": ones(2)}, [2]), tensordict.TensorDictBase) == (kind != "tensorclass")
      True
  mapping:
    text: A tensordict is a `MutableMapping`, so `dict(td)` and `**td` give its top-level entries.
    check: |
      >>> from collections.abc import MutableMapping
      >>> td = TensorDict(step=1)
      >>> isinstance(td, MutableMapping), dict(td), dict(**td)
      (True, {'step': tensor(1)}, {'step': tensor(1)})
  subscripted:
    text: The class and its subclasses take type arguments, as `dict` does, for use in annotations.
    check: |
      >>> import typing
      >>> hint = TensorDict[str, torch.Tensor]
      >>> typing.get_origin(hint) is TensorDict, typing.get_args(hint | None)[0] == hint, plain(hint(step=1))
      (True, True, {'step': 1})
  abstract-methods:
    text: A subclass that has an `@abstractmethod` cannot be called until a further subclass defines it.
    check: |
      >>> import abc
      >>> class Field(TensorDict):
      ...     @abc.abstractmethod
      ...     def energy(self): ...
      >>> class Flat(Field):
      ...     def energy(self): return 0
      >>> try:
      ...     Field()
      ... except TypeError as error:
      ...     print("energy" in str(error), Flat().energy())
      True 0
raises:
  abstract:
    type: TypeError
    when: The class itself is called.
    call: tensordict.TensorDictBase()
    control: TensorDict()
examples:
  annotation:
    text: A function that takes any kind of tensordict.
    code: |
      >>> from tensordict import TensorDict, TensorDictBase
      >>> def episode_return(steps: TensorDictBase) -> float:
      ...     return steps["reward"].sum().item()
      >>> episode_return(TensorDict(reward=[0.5, 2.0], batch_size=[2]))
      2.5
---
name: TensorCollection
type: class
summary: The abstract class that tensordicts and subclasses of `TensorClass` have in common.
see: [TensorDictBase, is_tensor_collection]
clauses:
  instances:
    text: Tensordicts and instances of a `TensorClass` subclass are instances. Tensors and dicts are not.
    check: |
      >>> class Step(tensordict.TensorClass):
      ...     obs: torch.Tensor
      >>> [isinstance(x, tensordict.TensorCollection) for x in (TensorDict(), Step(obs=ones(2)), ones(2), {})]
      [True, True, False, False]
raises:
  abstract:
    type: NotImplementedError
    when: The class itself is called.
    call: tensordict.TensorCollection()
    control: TensorDict()
examples:
  dispatch:
    text: Tell containers from leaves.
    code: |
      >>> from tensordict import TensorCollection, TensorDict
      >>> td = TensorDict(step=0, arm={"angle": 0.5})
      >>> [key for key, value in td.items() if isinstance(value, TensorCollection)]
      ['arm']
