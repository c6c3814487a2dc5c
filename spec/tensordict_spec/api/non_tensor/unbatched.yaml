name: UnbatchedTensor
type: class
summary: A tensor of any shape, which the batch operations of a tensordict pass on unchanged.
description: It suits a lookup table or a mask that all rows share. It is experimental, and may change without a deprecation.
bases: [torch.Tensor]
signature: (data, batch_size=None)
params:
  data: {type: torch.Tensor | ArrayLike, text: The values.}
  batch_size: {type: "Sequence[int] | None", text: "See [[UnbatchedTensor.batch_size]]."}
uses: [non-tensor-names]
given: |
  table = count(5)
  td = dense({"table": UnbatchedTensor(table), "obs": zeros(2, 3)}, [2, 3])
clauses:
  shares:
    text: It shares the memory of a tensor, and converts anything else. `batch_size` does not change its shape.
    check: |
      >>> UnbatchedTensor(table).data_ptr() == table.data_ptr(), UnbatchedTensor([1, 2], batch_size=[7])
      (True, UnbatchedTensor(tensor([1, 2])))
  any-shape:
    text: A tensordict takes it whatever its shape.
    needs: [free-keys, holds-objects]
    given: |
      td = make({"obs": zeros(2)}, [2])
    check: |
      >>> td.set("table", UnbatchedTensor(count(3))).get("table")
      UnbatchedTensor(tensor([0., 1., 2.]))
  batch-operations:
    text: Indexing and shape operations give it the same shape and memory.
    check: |
      >>> results = [td[0], td[:, [0, 2]], td.reshape(6), td.unsqueeze(0), td.transpose(0, 1), td.unbind(1)[0], td.split(1)[0]]
      >>> {(tuple(result["table"].shape), result["table"].data_ptr() == table.data_ptr()) for result in results}
      {((5,), True)}
  joined:
    text: So do stacking and concatenating, and reading it from a lazy stack.
    check: |
      >>> [result["table"].shape for result in (torch.stack([td, td]), torch.cat([td, td]), tensordict.lazy_stack([td, td]))]
      [torch.Size([5]), torch.Size([5]), torch.Size([5])]
  other-operations:
    text: Arithmetic, copies and casts treat it as any tensor, and the result is unbatched again.
    check: |
      >>> (td + 1)["table"], td.to(torch.int64)["table"]
      (UnbatchedTensor(tensor([1., 2., 3., 4., 5.])), UnbatchedTensor(tensor([0, 1, 2, 3, 4])))
      >>> copy = td.clone()["table"]
      >>> type(copy).__name__, copy.data_ptr() == table.data_ptr()
      ('UnbatchedTensor', False)
  assign:
    text: Assigning at an index leaves it alone if the value lacks its key. Otherwise all of it is written, whatever the index.
    check: |
      >>> td[0] = dense({"obs": ones(3)}, [3])
      >>> td["table"].tolist()
      [0.0, 1.0, 2.0, 3.0, 4.0]
      >>> td[0] = dense({"table": UnbatchedTensor(ones(5))}, [3])
      >>> td[1]["table"].tolist()
      [1.0, 1.0, 1.0, 1.0, 1.0]
  auto-batch-size:
    text: '`auto_batch_size_` ignores it.'
    check: |
      >>> batch(dense({"table": UnbatchedTensor(table), "obs": zeros(2, 3)}, []).auto_batch_size_())
      [2, 3]
  gradient:
    text: Gradients reach the tensor that it was made from.
    profile: hardened
    check: |
      >>> weight = ones(2, requires_grad=True)
      >>> (dense({"weight": UnbatchedTensor(weight)}, [4])[0]["weight"] * 3).sum().backward()
      >>> weight.grad.tolist()
      [3.0, 3.0]
raises:
  different:
    type: RuntimeError
    when: It is read from a lazy stack whose members hold different values.
    profile: hardened
    call: tensordict.lazy_stack([td, td + 1])["table"]
    control: tensordict.lazy_stack([td, td + 0])["table"]
    mentions: table
examples:
  palette:
    text: Every row looks its colour up in the same palette.
    code: |
      >>> from tensordict import TensorDict, UnbatchedTensor
      >>> td = TensorDict(colour=[2, 0], palette=UnbatchedTensor([10, 20, 30]), batch_size=[2])
      >>> row = td[0]
      >>> row["palette"][row["colour"]].item()
      30
---
name: UnbatchedTensor.batch_size
type: property
summary: The batch size of the tensordict that holds the tensor.
returns: {type: torch.Size, text: It has no bearing on the shape.}
uses: [non-tensor-names]
clauses:
  given:
    text: It is empty unless the constructor or an assignment sets it.
    check: |
      >>> table = UnbatchedTensor(ones(5))
      >>> table.batch_size, UnbatchedTensor(ones(5), [2]).batch_size
      (torch.Size([]), torch.Size([2]))
      >>> table.batch_size = torch.Size([7])
      >>> table.batch_size, table.shape
      (torch.Size([7]), torch.Size([5]))
  follows:
    text: An entry has the batch size of its tensordict, and passes it on to the results of arithmetic.
    check: |
      >>> td = dense({"table": UnbatchedTensor(ones(5))}, [2, 3])
      >>> td["table"].batch_size, td[0]["table"].batch_size, (td["table"] * 2).batch_size
      (torch.Size([2, 3]), torch.Size([3]), torch.Size([2, 3]))
---
name: UnbatchedTensor.copy
summary: Return another unbatched tensor on the same memory.
signature: ()
returns: {type: UnbatchedTensor, text: The new object.}
uses: [non-tensor-names]
clauses:
  shallow:
    text: It is a new object with the same memory and batch size.
    check: |
      >>> table = UnbatchedTensor(ones(5), [2])
      >>> other = table.copy()
      >>> other is table, other.data_ptr() == table.data_ptr(), other.batch_size
      (False, True, torch.Size([2]))
examples:
  shared:
    text: A change to one shows in the other.
    code: |
      >>> from tensordict import UnbatchedTensor
      >>> table = UnbatchedTensor([1, 2])
      >>> _ = table.copy().zero_()
      >>> table
      UnbatchedTensor(tensor([0, 0]))
---
name: UnbatchedTensor.item
summary: Return the one element as a Python number.
signature: ()
returns: {type: int | float | bool, text: The number.}
uses: [non-tensor-names]
clauses:
  number:
    text: The batch size plays no part.
    check: |
      >>> UnbatchedTensor([7], batch_size=[3]).item()
      7
raises:
  several:
    type: RuntimeError
    when: There are several elements.
    call: UnbatchedTensor([7, 8]).item()
    control: UnbatchedTensor([7]).item()
examples:
  discount:
    text: One discount for the whole batch.
    code: |
      >>> from tensordict import TensorDict, UnbatchedTensor
      >>> TensorDict(discount=UnbatchedTensor(0.5), batch_size=[64])["discount"].item()
      0.5
---
name: UnbatchedTensor.tolist
summary: Return the elements in nested lists.
signature: ()
returns: {type: list | int | float | bool, text: The values.}
uses: [non-tensor-names]
clauses:
  shape:
    text: The lists follow the shape, not the batch size.
    check: |
      >>> UnbatchedTensor(count(2, 1), batch_size=[3]).tolist()
      [[0.0], [1.0]]
examples:
  bounds:
    text: Limits that all rows share.
    code: |
      >>> from tensordict import TensorDict, UnbatchedTensor
      >>> TensorDict(bounds=UnbatchedTensor([-1, 1]), batch_size=[64])["bounds"].tolist()
      [-1, 1]
---
name: UnbatchedTensor.numpy
summary: Return the elements as a NumPy array.
signature: (*, force=False)
params:
  force: {type: bool, text: Whether to detach the tensor and bring it to the CPU first.}
returns: {type: numpy.ndarray, text: The array.}
uses: [non-tensor-names]
needs: [cpu]
given: |
  table = UnbatchedTensor(ones(2))
clauses:
  shares:
    text: The array shares the memory of the tensor.
    check: |
      >>> table.numpy()[0] = 5
      >>> table.tolist()
      [5.0, 1.0]
  force:
    text: With `force=True` it also converts a tensor that requires a gradient.
    check: |
      >>> table.requires_grad_().numpy(force=True)
      array([1., 1.], dtype=float32)
raises:
  gradient:
    type: RuntimeError
    when: The tensor requires a gradient, and `force` is false.
    call: table.requires_grad_().numpy()
    control: table.numpy()
examples:
  edges:
    text: Bin edges for a plot.
    code: |
      >>> from tensordict import UnbatchedTensor
      >>> UnbatchedTensor([0, 5, 10]).numpy()
      array([ 0,  5, 10])
