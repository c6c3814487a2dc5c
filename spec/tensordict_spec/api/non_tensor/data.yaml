fixture: non-tensor-names
text: The classes of non-tensor data.
code: |
  from tensordict import MetaData, NonTensorData, NonTensorDataBase, NonTensorStack, UnbatchedTensor
---
family: single-objects
members:
  - cls: NonTensorData
    summary: An entry that gives each batch element the same Python object.
    description: Storing a string or any other object under a key makes one. [[non-tensor-data]] has the rules that it follows inside a tensordict.
    per_element: "yes"
    whole: "no"
  - cls: MetaData
    summary: An entry that holds one Python object for the batch as a whole.
    description: It suits a configuration or the name of a data set, which stacking should not multiply.
    per_element: "no"
    whole: "yes"
entries:
  - name: $cls
    type: class
    summary: $summary
    description: $description
    imports: [tensordict.tensorclass.$cls]
    bases: [NonTensorDataBase]
    signature: (data, *, batch_size, device=None, names=None)
    params:
      data: {type: Any, text: The object.}
      batch_size: {type: "Sequence[int]", text: The batch size. It is empty if left out.}
      device: {type: torch.device | str | None, text: The device of the entry.}
      names: {type: "Sequence[str | None] | None", text: The names of the batch dimensions.}
    see: [NonTensorStack, non-tensor-data]
    uses: [non-tensor-names]
    given: |
      config = {"rate": 0.1}
      entry = $cls(config, batch_size=[2, 3])
    clauses:
      data:
        text: The attribute `data` is the very object. A number stays a number.
        check: |
          >>> entry.data is config, $cls(3).data
          (True, 3)
      layout:
        text: It has a batch size, names and a device. The object is not moved to that device.
        needs: [cpu]
        check: |
          >>> placed = $cls(ones(1), batch_size=[2], device="meta", names=["env"])
          >>> batch(placed), placed.names, placed.device, placed.data
          ([2], ['env'], device(type='meta'), tensor([1.]))
          >>> batch($cls("a")), $cls("a").device
          ([], None)
      unwraps:
        text: Given non-tensor data, it takes the object inside.
        check: |
          >>> $cls(NonTensorData(config)).data is config
          True
      index:
        text: Indexing changes the batch size, and keeps the class and the object.
        check: |
          >>> [(type(part) is $cls, batch(part), part.data is config) for part in (entry[0], entry[:, [0, 2]])]
          [(True, [3], True), (True, [2, 2], True)]
      tolist:
        text: '`tolist()` has the object at each position of the batch.'
        check: |
          >>> $cls("a", batch_size=[2, 1]).tolist(), $cls("a").tolist()
          ([['a'], ['a']], 'a')
      clone:
        text: '`clone()` copies the object.'
        check: |
          >>> entry.clone().data, entry.clone().data is config
          ({'rate': 0.1}, False)
      assign:
        text: Assigning `data`, or `update` from another entry, replaces the object.
        check: |
          >>> entry.data = "new"
          >>> entry.data, entry.update($cls("newer", batch_size=[2, 3])).data
          ('new', 'newer')
      repr:
        text: It prints its object, batch size and device.
        needs: [cpu]
        check: |
          >>> $cls("reach", batch_size=[2])
          $cls(data=reach, batch_size=torch.Size([2]), device=None)
      stack:
        if: $per_element
        text: Stacking gives a [[NonTensorStack]], also of equal values. The objects are not copied.
        check: |
          >>> stack = torch.stack([entry, entry])
          >>> type(stack).__name__, batch(stack), stack.tolist()[1][0][0] is config
          ('NonTensorStack', [2, 2, 3], True)
      unsqueeze:
        if: $per_element
        text: So does `unsqueeze`.
        check: |
          >>> stack = NonTensorData("a").unsqueeze(0)
          >>> type(stack).__name__, stack.tolist()
          ('NonTensorStack', ['a'])
      compare:
        if: $per_element
        text: '`==`, `!=`, `|` and `^` between two of them apply to the objects, and give a boolean tensor of the batch size.'
        check: |
          >>> on, off = NonTensorData(True, batch_size=[2]), NonTensorData(False, batch_size=[2])
          >>> [result.tolist() for result in (on == off, on != off, on | on, on ^ on)]
          [[False, False], [True, True], [True, True], [False, False]]
      compare-stack:
        if: $per_element
        text: '`==` and `!=` compare it with each element of a stack.'
        check: |
          >>> cats, pets = NonTensorData("cat", batch_size=[2]), NonTensorStack("dog", "cat")
          >>> cats == pets, cats != pets
          (tensor([False,  True]), tensor([ True, False]))
      compare-number:
        if: $per_element
        text: Comparing it with a number gives a tensordict without entries.
        check: |
          >>> result = entry == 1.0
          >>> type(result) is TensorDict, list(result.keys())
          (True, [])
      call:
        if: $per_element
        text: Calling it calls the object.
        check: |
          >>> NonTensorData(int)("ff", base=16)
          255
      stack-same:
        if: $whole
        text: Stacking entries that hold one and the same object gives a single `MetaData`.
        check: |
          >>> stacks = torch.stack([entry, MetaData(config, batch_size=[2, 3])], 1), tensordict.lazy_stack([entry, entry], 1)
          >>> [(type(stack) is MetaData, batch(stack), stack.data is config) for stack in stacks]
          [(True, [2, 2, 3], True), (True, [2, 2, 3], True)]
      stack-different:
        if: $whole
        text: Stacking different objects gives a [[NonTensorStack]], even if they are equal.
        check: |
          >>> type(torch.stack([entry, entry.clone()])).__name__
          'NonTensorStack'
      stays-single:
        if: $whole
        text: '`unsqueeze` and `expand` give a `MetaData`.'
        check: |
          >>> [(type(result) is MetaData, batch(result)) for result in (entry.unsqueeze(0), entry.expand(4, 2, 3))]
          [(True, [1, 2, 3]), (True, [4, 2, 3])]
      typed:
        if: $whole
        text: '`MetaData[cls]` is a subclass for objects of that class.'
        check: |
          >>> label = MetaData[str]("train")
          >>> isinstance(label, MetaData), label.data
          (True, 'train')
      same-object:
        text: The entry holds the given object, and not a copy.
        given: ""
        check: |
          >>> settings = {"gains": [1, 2]}
          >>> tensordict.$cls(settings, batch_size=[2]).data is settings
          True
    raises:
      locked:
        type: RuntimeError
        when: '`data` is assigned while the entry is locked.'
        call: entry.lock_().data = "new"
        control: entry.data = "new"
      partial-write:
        if: $per_element
        type: ValueError
        when: Another value is written to a part of it. Only a tensordict that holds it can put a stack in its place.
        call: entry[0] = NonTensorData("other", batch_size=[3])
        control: entry.maybe_to_stack()[0] = NonTensorData("other", batch_size=[3])
      wrong-class:
        if: $whole
        type: TypeError
        when: The object of a `MetaData[cls]` is not an instance of `cls`.
        call: MetaData[str](7)
        control: MetaData[int](7)
    examples:
      label:
        if: $per_element
        text: Brackets give the object, and `get` the entry around it.
        code: |
          >>> from tensordict import NonTensorData, TensorDict
          >>> steps = TensorDict(reward=[0.0, 1.0], seed=NonTensorData(42), batch_size=[2])
          >>> steps[1]["seed"], steps.get("seed").batch_size
          (42, torch.Size([2]))
      source:
        if: $whole
        text: The name of the data set stays one string, however many samples are stacked.
        code: |
          >>> import torch
          >>> from tensordict import MetaData, TensorDict
          >>> sample = TensorDict(label=3, origin=MetaData("digits"), file="three.png")
          >>> samples = torch.stack([sample, sample])
          >>> samples["origin"], samples["file"]
          ('digits', LinkedList(['three.png', 'three.png']))
guides:
  NonTensorData:
    usage: >-
      Build one yourself to keep a number, a list or a dict from being converted to tensors. All rows share the one
      object. For a different object in each row, use a [[NonTensorStack]]. For one that should stay single when you
      stack, use [[MetaData]].
    examples:
      one-or-each:
        text: One object for all rows, against one for each.
        code: |
          >>> from tensordict import NonTensorData, NonTensorStack, TensorDict
          >>> images = TensorDict(
          ...     origin=NonTensorData("camera"), file=NonTensorStack("a.png", "b.png"), batch_size=[2]
          ... )
          >>> images[1]["origin"], images[1]["file"]
          ('camera', 'b.png')
  MetaData:
    usage: >-
      Use it in place of [[NonTensorData]] for a value that describes the whole dataset. The two differ when you
      stack: samples that hold the same `MetaData` object give that one object, where `NonTensorData` gives a list
      with an item for each sample.
---
name: NonTensorDataBase
type: class
summary: The base of the entries that hold one Python object.
description: Build one of its subclasses, [[NonTensorData]] or [[MetaData]].
imports: [tensordict.tensorclass.NonTensorDataBase]
signature: (data, *, batch_size, device=None, names=None)
params:
  data: {type: Any, text: The object.}
  batch_size: {type: "Sequence[int]", text: The batch size. It is empty if left out.}
  device: {type: torch.device | str | None, text: The device of the entry.}
  names: {type: "Sequence[str | None] | None", text: The names of the batch dimensions.}
uses: [non-tensor-names]
clauses:
  subclasses:
    text: Both single forms are instances of it. A [[NonTensorStack]] is not.
    check: |
      >>> [isinstance(entry, NonTensorDataBase) for entry in (NonTensorData("a"), MetaData("a"), NonTensorStack("a"))]
      [True, True, False]
  holds:
    text: It holds the object, a batch size, a device and names.
    needs: [cpu]
    check: |
      >>> entry = NonTensorDataBase("reach", batch_size=[2], device="cpu", names=["env"])
      >>> entry.data, batch(entry), entry.device, entry.names
      ('reach', [2], device(type='cpu'), ['env'])
  collection:
    text: It counts as a tensorclass, and has no keys.
    check: |
      >>> entry = NonTensorData("reach")
      >>> tensordict.is_tensorclass(entry), tensordict.is_tensor_collection(entry), list(entry.keys())
      (True, True, [])
examples:
  single:
    text: Find the entries that hold one value for all rows.
    code: |
      >>> from tensordict import NonTensorDataBase, TensorDict
      >>> td = TensorDict(task="reach", robot=["left", "right"], batch_size=[2])
      >>> [key for key, entry in td.items() if isinstance(entry, NonTensorDataBase)]
      ['task']
