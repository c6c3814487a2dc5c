name: NonTensorStack
type: class
summary: An entry that holds a Python object for each batch element.
description: Storing a list of objects under a key makes one, and so does stacking [[NonTensorData]].
usage: >-
  Use it for text or objects that belong to single rows, such as prompts or file names. They then follow their
  rows when you index, shuffle or concatenate. Each object is handled in Python, so keep large numeric data in
  tensors. If all rows share one value, [[NonTensorData]] is cheaper.
imports: [tensordict.tensorclass.NonTensorStack]
bases: [LazyStackedTensorDict]
signature: (*args, **kwargs)
params:
  args: {type: Any, text: "The objects, or non-tensor data of one batch size."}
  kwargs: {type: Any, text: "The options of [[LazyStackedTensorDict]], such as `stack_dim`."}
see: [utils.LinkedList, non-tensor-data]
uses: [non-tensor-names]
given: |
  grid = NonTensorStack.from_list([["a", "b", "c"], ["d", "e", "f"]])
clauses:
  elements:
    text: Each argument is one element, whatever its class. It is not copied.
    check: |
      >>> tags = ["red", "round"]
      >>> stack = NonTensorStack(tags, 7, None)
      >>> batch(stack), stack.tolist(), stack[0].data is tags
      ([3], [['red', 'round'], 7, None], True)
  stack-dim:
    text: Arguments that have a batch size are stacked along `stack_dim`.
    check: |
      >>> NonTensorStack(NonTensorStack("a", "b"), NonTensorData("z", batch_size=[2]), stack_dim=1).tolist()
      [['a', 'z'], ['b', 'z']]
  from-list:
    text: '`from_list` makes one batch dimension of each level of lists. A tuple is one value.'
    check: |
      >>> batch(grid), batch(NonTensorStack.from_list([(1, 2), (3, 4)]))
      ([2, 3], [2])
  index:
    text: Indexing gives a stack, or a [[NonTensorData]] once no batch dimension is left.
    needs: [cpu]
    check: |
      >>> grid[:, [2, 0]].tolist(), grid[1, 2]
      ([['c', 'a'], ['f', 'd']], NonTensorData(data=f, batch_size=torch.Size([]), device=None))
  assign:
    text: An index takes one object for all the elements that it selects, or a list or a stack with one for each.
    check: |
      >>> grid[0] = "z"
      >>> grid[:, 1] = ["x", "y"]
      >>> grid[1, ::2] = NonTensorStack(1, 2)
      >>> grid.tolist()
      [['z', 'x', 'z'], [1, 'y', 2]]
  tolist:
    text: '`tolist()` gives plain lists, and `tolist(as_linked_list=True)` a [[utils.LinkedList]] that writes to the stack.'
    check: |
      >>> grid.tolist()[0][0] = "lost"
      >>> grid.tolist(as_linked_list=True)[1][0] = "kept"
      >>> grid.tolist()
      [['a', 'b', 'c'], ['kept', 'e', 'f']]
  data:
    text: If all elements hold the same value, `data` is that value.
    check: |
      >>> NonTensorStack("cat", "cat").data
      'cat'
  compare:
    text: '`==` compares two stacks element by element.'
    check: |
      >>> NonTensorStack("a", "b") == NonTensorStack("a", "c")
      tensor([ True, False])
  update:
    text: '`update` and `update_` take the objects of other non-tensor data.'
    check: |
      >>> stack = NonTensorStack("a", "b")
      >>> stack.update(NonTensorStack("c", "d")).tolist(), stack.update_(NonTensorData("e", batch_size=[2])).tolist()
      (['c', 'd'], ['e', 'e'])
  repr:
    text: It prints its objects, batch size and device.
    needs: [cpu]
    check: |
      >>> NonTensorStack("a", "b")
      NonTensorStack(
          ['a', 'b'],
          batch_size=torch.Size([2]),
          device=None)
  layout:
    text: The stack has the names and the device of its members.
    needs: [cpu]
    given: ""
    check: |
      >>> row = tensordict.NonTensorData("cat", batch_size=[2], names=["pet"], device="cpu")
      >>> stack = tensordict.NonTensorStack(row, row.clone())
      >>> stack.names, stack.device
      ([None, 'pet'], device(type='cpu'))
raises:
  data-differs:
    type: AttributeError
    when: '`data` is read, and the elements differ.'
    call: grid.data
    control: grid[:1, :1].data
examples:
  captions:
    text: One caption for each image.
    code: |
      >>> import torch
      >>> from tensordict import NonTensorStack, TensorDict
      >>> images = TensorDict(score=[0.2, 0.9], caption=NonTensorStack("a wall", "a fox"), batch_size=[2])
      >>> images[images["score"].argmax()]["caption"]
      'a fox'
  follows-its-rows:
    text: Reorder the rows, and the text moves with the numbers.
    code: |
      >>> from tensordict import NonTensorStack, TensorDict
      >>> answers = TensorDict(score=[2, 9, 5], text=NonTensorStack("no", "yes", "maybe"), batch_size=[3])
      >>> ranked = answers[answers["score"].argsort(descending=True)]
      >>> ranked.get("text").tolist()
      ['yes', 'maybe', 'no']
---
name: NonTensorStack.maybe_to_stack
summary: Return a stack in which each batch element can have a value of its own.
signature: ()
returns: {type: NonTensorStack, text: A new stack with the same values.}
see: [NonTensorDataBase.maybe_to_stack]
uses: [non-tensor-names]
given: |
  stack = torch.stack([NonTensorData("a", batch_size=[2]), NonTensorData("b", batch_size=[2])])
clauses:
  expands:
    text: Each member that stood for several elements becomes a stack. The source keeps its members.
    check: |
      >>> result = stack.maybe_to_stack()
      >>> result.tolist(), type(result[0]).__name__, type(stack[0]).__name__
      ([['a', 'a'], ['b', 'b']], 'NonTensorStack', 'NonTensorData')
  layout:
    text: The result has the names and the device of the stack.
    profile: hardened
    needs: [cpu]
    given: ""
    check: |
      >>> row = tensordict.NonTensorData("cat", batch_size=[2], names=["pet"], device="cpu")
      >>> stack = tensordict.NonTensorStack(row, row.clone()).maybe_to_stack()
      >>> stack.names, stack.device
      ([None, 'pet'], device(type='cpu'))
examples:
  either:
    text: The same call serves both forms of non-tensor data.
    code: |
      >>> from tensordict import TensorDict
      >>> td = TensorDict(task="reach", robot=["left", "right"], batch_size=[2])
      >>> [td.get(key).maybe_to_stack().tolist() for key in ("task", "robot")]
      [['reach', 'reach'], ['left', 'right']]
---
name: NonTensorStack.from_nontensordata
summary: Return a stack with a copy of the object in each batch element.
deprecated: {version: "0.15", text: "Use [[NonTensorDataBase.maybe_to_stack]], which shares the object."}
signature: (non_tensor)
params:
  non_tensor: {type: NonTensorData, text: The entry to expand.}
returns: {type: NonTensorStack | NonTensorData, text: The stack.}
uses: [non-tensor-names]
given: |
  entry = NonTensorData(["start"], batch_size=[2])
clauses:
  copies:
    text: No two elements share their object, with each other or with the source.
    check: |
      >>> stack = NonTensorStack.from_nontensordata(entry)
      >>> stack[0].data.append("stop")
      >>> stack.tolist(), entry.data
      ([['start', 'stop'], ['start']], ['start'])
  no-batch:
    text: An entry without batch dimensions gives a copy of itself.
    check: |
      >>> single = entry[0]
      >>> result = NonTensorStack.from_nontensordata(single)
      >>> type(result).__name__, result.data, result is single
      ('NonTensorData', ['start'], False)
warns:
  deprecated:
    type: DeprecationWarning
    when: It is called.
    call: NonTensorStack.from_nontensordata(entry)
    control: entry.maybe_to_stack()
examples:
  histories:
    text: An empty history for each of two chats.
    code: |
      >>> from tensordict import NonTensorData, NonTensorStack
      >>> NonTensorStack.from_nontensordata(NonTensorData([], batch_size=[2])).tolist()
      [[], []]
