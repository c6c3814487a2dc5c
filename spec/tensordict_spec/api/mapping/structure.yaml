name: TensorDictBase.entry_class
summary: Return the class of the entry under a key.
description: Where reading an entry is costly, as on a lazy stack or a file, this is the cheaper question.
signature: (key)
params:
  key: {type: NestedKey, text: The entry to ask about.}
returns: {type: type, text: The class of the entry.}
see: [TensorDictBase.get, default_is_leaf]
given: |
  td = make({"pos": zeros(2), "arm": {"angle": ones(2), "side": "left" if has("holds-objects") else ones(2)}}, [2])
clauses:
  tensor:
    text: A tensor gives a tensor class, at any depth.
    check: |
      >>> [issubclass(td.entry_class(key), torch.Tensor) for key in ("pos", ("arm", "angle"), "arm")]
      [True, True, False]
  as-get:
    text: The answer is the class of what [[TensorDictBase.get]] returns.
    needs: [stable-leaves, plain-values]
    check: |
      >>> [td.entry_class(key) is type(td.get(key)) for key in ("pos", ("arm", "side"))]
      [True, True]
  nested:
    text: A nested tensordict gives a tensordict class.
    check: |
      >>> issubclass(td.entry_class("arm"), tensordict.TensorDictBase)
      True
samples:
  leaf: {call: td.entry_class(key).__name__, effect: reads, values: described, light: yes}
examples:
  classes:
    text: One entry of each sort.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(obs=1.0, task="reach", next={})
      >>> [td.entry_class(key).__name__ for key in td.keys()]
      ['Tensor', 'NonTensorData', 'TensorDict']
---
name: TensorDictBase.is_empty
summary: Return whether the tensordict holds no data at any depth.
usage: >-
  Use it to ask whether there is any data, for instance after [[TensorDictBase.select]] with `strict=False`.
  `len(td)` does not tell you: it is the number of rows, whatever the keys.
signature: ()
returns: {type: bool, text: Whether there is no tensor and no non-tensor data.}
see: [TensorDictBase.filter_empty_]
clauses:
  leaves:
    text: One tensor anywhere makes it false. Empty nested tensordicts do not.
    check: |
      >>> make({"arm": {"hand": {}}}, [2]).is_empty(), make({"arm": {"hand": ones(2)}}, [2]).is_empty()
      (True, False)
  non-tensor:
    text: Non-tensor data makes it false, and so does a tensor with no elements.
    check: |
      >>> TensorDict(task="reach").is_empty(), TensorDict(obs=zeros(0)).is_empty()
      (False, False)
  lazy:
    text: A lazy stack is empty if all its members are, and is not if they share a leaf.
    check: |
      >>> [tensordict.lazy_stack([TensorDict(data), TensorDict(data)]).is_empty() for data in ({}, {"lidar": 1})]
      [True, False]
  lazy-members:
    text: Nor is it empty if only some members hold data.
    profile: hardened
    check: |
      >>> tensordict.lazy_stack([TensorDict(lidar=1), TensorDict()]).is_empty()
      False
samples:
  plain: {call: td.is_empty(), effect: reads, light: yes}
examples:
  groups:
    text: Groups alone do not count.
    code: |
      >>> from tensordict import TensorDict
      >>> log = TensorDict(train={}, test={})
      >>> log.is_empty(), log.set(("test", "loss"), 0.5).is_empty()
      (True, False)
  rows-without-data:
    text: Rows do not count as data.
    code: |
      >>> from tensordict import TensorDict
      >>> batch = TensorDict(batch_size=[8])
      >>> len(batch), batch.is_empty()
      (8, True)
---
name: TensorDictBase.depth
type: property
summary: The number of nested tensordicts above the deepest leaf.
returns: {type: int, text: The depth.}
see: [keys]
clauses:
  counts:
    text: It is 0 if every leaf is at the top level, and one more for each level below.
    check: |
      >>> make({"pos": ones(2)}, [2]).depth
      0
      >>> make({"pos": ones(2), "arm": {"hand": {"grip": ones(2)}}}, [2]).depth
      2
  empty:
    text: Nested tensordicts that hold no data do not count. Non-tensor data does.
    check: |
      >>> TensorDict().depth, TensorDict(arm={"hand": {}}).depth, TensorDict(arm={"side": "left"}).depth
      (0, 0, 1)
samples:
  read: {call: td.depth, effect: reads, needs: [only-tensors]}
examples:
  step:
    text: A step with its successor.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(obs=0.0, next={"obs": 1.0}).depth
      1
---
name: is_tensor_collection
summary: Return whether an object or a class is a tensordict or a tensorclass.
usage: >-
  Use it to tell a branch from a tensor when you walk a tensordict. Unlike `isinstance(x, TensorDictBase)`, it
  also accepts tensorclasses. It is true of the wrappers around strings and other objects too, so test
  [[is_non_tensor]] first if your data has those.
signature: (datatype)
imports: [tensordict.base.is_tensor_collection, tensordict.tensordict.is_tensor_collection]
params:
  datatype: {type: Any, text: An object or a class.}
returns: {type: bool, text: The answer.}
see: [TensorDictBase, TensorCollection]
clauses:
  containers:
    text: It is true for every kind of container, and for its class.
    check: |
      >>> td = make({"obs": ones(2)}, [2])
      >>> tensordict.is_tensor_collection(td), tensordict.is_tensor_collection(type(td))
      (True, True)
  non-tensor:
    text: It is true for the wrapper of non-tensor data.
    check: |
      >>> tensordict.is_tensor_collection(TensorDict(task="reach").get("task"))
      True
  others:
    text: It is false for everything else.
    check: |
      >>> [tensordict.is_tensor_collection(x) for x in (ones(2), torch.Tensor, {}, dict, None, "obs")]
      [False, False, False, False, False, False]
samples:
  plain: {call: tensordict.is_tensor_collection(td), effect: reads, light: yes}
examples:
  groups:
    text: Find the groups of a tensordict.
    code: |
      >>> from tensordict import TensorDict, is_tensor_collection
      >>> td = TensorDict(obs=0.0, next={"obs": 1.0})
      >>> {key: is_tensor_collection(value) for key, value in td.items()}
      {'obs': False, 'next': True}
---
name: default_is_leaf
summary: Return whether values of a class are leaves, leaving out non-tensor data.
signature: (cls)
params:
  cls: {type: type, text: The class of an entry.}
returns: {type: bool, text: The answer.}
see: [is_leaf_nontensor, TensorDictBase.keys]
clauses:
  leaves:
    text: Tensors, unbatched ones too, are leaves. So is any class that is not a container.
    check: |
      >>> [tensordict.default_is_leaf(cls) for cls in (torch.Tensor, torch.nn.Parameter, tensordict.UnbatchedTensor, str)]
      [True, True, True, True]
  containers:
    text: No kind of container is a leaf.
    check: |
      >>> tensordict.default_is_leaf(type(make({"obs": ones(2)}, [2])))
      False
  non-tensor:
    text: Non-tensor data is not a leaf.
    check: |
      >>> tensordict.default_is_leaf(tensordict.NonTensorData), tensordict.default_is_leaf(tensordict.NonTensorStack)
      (False, False)
examples:
  ask:
    text: Ask whether a key names a tensor.
    code: |
      >>> from tensordict import TensorDict, default_is_leaf
      >>> td = TensorDict(obs=1.0, task="reach")
      >>> default_is_leaf(td.entry_class("obs")), default_is_leaf(td.entry_class("task"))
      (True, False)
---
name: is_leaf_nontensor
summary: Return whether values of a class are tensors or non-tensor data.
usage: >-
  Pass it as `is_leaf` to [[TensorDictBase.keys]], [[TensorDictBase.items]], [[TensorDictBase.values]] or
  [[TensorDictBase.apply]] when you want strings and other objects as well as tensors. By default,
  `leaves_only=True` and `apply` pass over them. It takes a class: to test a value, use [[is_non_tensor]].
signature: (cls)
params:
  cls: {type: type, text: The class of an entry.}
returns: {type: bool, text: The answer.}
see: [default_is_leaf, TensorDictBase.keys]
clauses:
  leaves:
    text: Tensors, unbatched tensors and both wrappers of non-tensor data are leaves.
    check: |
      >>> from tensordict import NonTensorData, NonTensorStack, UnbatchedTensor
      >>> [tensordict.is_leaf_nontensor(cls) for cls in (torch.Tensor, UnbatchedTensor, NonTensorData, NonTensorStack)]
      [True, True, True, True]
  others:
    text: Other containers are not, and nor is a class that a tensordict never stores.
    check: |
      >>> [tensordict.is_leaf_nontensor(cls) for cls in (type(make({"obs": ones(2)}, [2])), str, dict)]
      [False, False, False]
examples:
  all-data:
    text: List strings along with tensors.
    code: |
      >>> from tensordict import TensorDict, is_leaf_nontensor
      >>> td = TensorDict(obs=1.0, info={"task": "reach"})
      >>> list(td.keys(True, True, is_leaf=is_leaf_nontensor))
      ['obs', ('info', 'task')]
