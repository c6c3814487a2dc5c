name: TensorDictBase.to_lazystack
summary: Return a lazy stack of the slices along a batch dimension.
signature: (dim=0)
params:
  dim: {type: int, text: The batch dimension that becomes the stack dimension.}
returns: {type: LazyStackedTensorDict, text: The stack.}
see: [TensorDictBase.densify, stacking]
given: |
  td = make({"obs": count(2, 3), "arm": {"angle": -count(2, 3, 1)}}, [2, 3])
clauses:
  same-values:
    text: The batch size and the values stay.
    check: |
      >>> assert_same(td.to_lazystack(), td)
      >>> assert_same(td.to_lazystack(1), td)
  dim:
    text: There is one member for each position on `dim`, which may count from the end.
    needs: [free-keys]
    check: |
      >>> [(stack.stack_dim, len(stack.tensordicts)) for stack in (td.to_lazystack(), td.to_lazystack(dim=-1))]
      [(0, 2), (1, 3)]
  views:
    text: The members are views, so a write in place reaches the source.
    needs: [views]
    check: |
      >>> _ = td.to_lazystack(1)[:, 0].get("obs").fill_(9)
      >>> td.get("obs")
      tensor([[9., 1., 2.], [9., 4., 5.]])
  names:
    text: Dimension names and device carry over.
    profile: hardened
    given: |
      td = make({"obs": count(2, 3)}, [2, 3], names=["env", "time"], device="cpu")
    check: |
      >>> stack = td.to_lazystack(1)
      >>> stack.names, stack.device
      (['env', 'time'], device(type='cpu'))
  already:
    text: A lazy stack along `dim` is the result itself.
    kinds: [lazy]
    check: |
      >>> td.to_lazystack(0) is td
      True
raises:
  dim-range:
    type: IndexError
    when: '`dim` is not a batch dimension.'
    call: td.to_lazystack(2)
    control: td.to_lazystack(1)
samples:
  first: {call: td.to_lazystack(first), effect: view}
  last: {call: td.to_lazystack(last), effect: view}
examples:
  one-row:
    text: Give one row an entry that the others lack.
    code: |
      >>> from tensordict import TensorDict
      >>> rows = TensorDict(reward=[0.0, 1.0], batch_size=[2]).to_lazystack()
      >>> rows[1]["bonus"] = 5
      >>> [sorted(row.keys()) for row in rows]
      [['reward'], ['bonus', 'reward']]
---
name: TensorDictBase.densify
summary: Replace each lazy stack with a dense tensordict, nesting tensors of unequal shapes.
signature: (layout=torch.strided)
params:
  layout: {type: torch.layout, text: "The layout of the nested tensors: `torch.strided` or `torch.jagged`."}
returns: {type: TensorDictBase, text: A tensordict without lazy stacks.}
see: [TensorDictBase.to_padded_tensor, TensorDictBase.to_lazystack]
uses: [lazy-names]
given: |
  stack = lazy_stack(
      [dense({"id": tensor(n), "ids": arange(n), "lang": "en" if has("holds-objects") else 0}, []) for n in (1, 2)],
      stack_dim_name="text"
  )
clauses:
  stacks:
    text: Values of one shape are stacked into an ordinary tensor, in a `TensorDict`.
    check: |
      >>> result = stack.densify()
      >>> type(result) is TensorDict, result["id"]
      (True, tensor([1, 2]))
  nests:
    text: Values of different shapes become a nested tensor, of the given `layout`.
    check: |
      >>> ids = stack.densify()["ids"]
      >>> ids.layout, ids.unbind()
      (torch.strided, (tensor([0]), tensor([0, 1])))
      >>> stack.densify(layout=torch.jagged)["ids"].layout
      torch.jagged
  non-tensor:
    text: Non-tensor data keeps one value for each member.
    check: |
      >>> stack.densify().get("lang").tolist()
      ['en', 'en']
  metadata:
    text: Batch size, names and device carry over. A size of -1 stays.
    needs: [cpu]
    check: |
      >>> result = stack.to("cpu").densify()
      >>> batch(result), result.names, result.device
      ([2], ['text'], device(type='cpu'))
      >>> batch(lazy_stack([dense({"obs": ones(n)}, [n]) for n in (1, 2)]).densify(torch.jagged))
      [2, -1]
  exclusive:
    text: A key that some members lack is kept. Those members count as having an empty value.
    check: |
      >>> stack[0]["boxes"] = ones(3, 4)
      >>> [list(part.shape) for part in stack.densify(torch.jagged)["boxes"].unbind()]
      [[3, 4], [0, 4]]
  inside:
    text: A lazy stack inside another tensordict is replaced in the result, and stays lazy in the source.
    check: |
      >>> outer = TensorDict(texts=stack)
      >>> type(outer.densify()["texts"]).__name__, type(outer["texts"]).__name__
      ('TensorDict', 'LazyStackedTensorDict')
  nothing-lazy:
    text: A tensordict that holds no lazy stack is the result itself.
    check: |
      >>> td = dense({"arm": {"angle": ones(2)}}, [2])
      >>> td.densify() is td
      True
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.densify())
      True
  layout:
    text: The result has the device of the stack and all its entries, nested ones too. The stack is unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> stack = tensordict.lazy_stack([marked(), marked()])
      >>> result = stack.densify()
      >>> assert_same(result, torch.stack([marked(), marked()]))
      >>> assert_same(stack, result)
      >>> result.device
      device(type='cpu')
raises:
  stack-dim:
    type: NotImplementedError
    when: Shapes differ, and the stack dimension is not 0.
    given: |
      members = [dense({"obs": ones(3, n)}, [3]) for n in (1, 2)]
    call: lazy_stack(members, 1).densify()
    control: lazy_stack(members, 0).densify()
samples:
  plain: {call: td.densify(), effect: view, ignores: [class]}
examples:
  jagged:
    text: Sentences as one jagged tensor.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> texts = lazy_stack([TensorDict(ids=[7, 8, 9]), TensorDict(ids=[3])])
      >>> texts.densify(torch.jagged)["ids"].offsets()
      tensor([0, 3, 4])
---
name: TensorDictBase.to_padded_tensor
summary: Pad each nested tensor into an ordinary one.
signature: (padding=0.0, mask_key=None)
params:
  padding: {type: float, text: The value of the added elements.}
  mask_key: {type: NestedKey | None, text: Where to store which batch elements are real.}
returns: {type: Self, text: A tensordict without nested tensors.}
see: [TensorDictBase.densify]
uses: [lazy-names]
given: |
  texts = lazy_stack([dense({"id": tensor(n), "text": {"ids": ones(n)}}, []) for n in (1, 2)]).densify(torch.jagged)
  episodes = lazy_stack([dense({"obs": ones(n, 4)}, [n]) for n in (1, 3)]).densify(torch.jagged)
clauses:
  pads:
    text: Each component is filled up with `padding` at its end, at any depth.
    check: |
      >>> texts.to_padded_tensor()["text", "ids"], texts.to_padded_tensor(padding=-1.0)["text", "ids"]
      (tensor([[1., 0.], [1., 1.]]), tensor([[ 1., -1.], [ 1.,  1.]]))
  others:
    text: Other leaves are kept as they are.
    needs: [stable-leaves]
    given: |
      td = make({"obs": ones(2)}, [2])
    check: |
      >>> td.to_padded_tensor().get("obs") is td.get("obs")
      True
  batch-size:
    text: A batch size of -1 becomes the padded size.
    check: |
      >>> batch(episodes), batch(episodes.to_padded_tensor())
      ([2, -1], [2, 3])
  mask:
    text: The entry at `mask_key` has the batch size as its shape, and is false where there is padding.
    check: |
      >>> episodes.to_padded_tensor(mask_key=("info", "real"))["info", "real"]
      tensor([[ True, False, False], [ True,  True,  True]])
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.to_padded_tensor())
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.to_padded_tensor())
      True
raises:
  mask-not-ragged:
    type: RuntimeError
    when: '`mask_key` is given, and the batch size has no -1.'
    call: texts.to_padded_tensor(mask_key="real")
    control: episodes.to_padded_tensor(mask_key="real")
samples:
  plain: {call: td.to_padded_tensor(), effect: view, needs: [only-tensors], ignores: [class]}
examples:
  episodes:
    text: Episodes of different lengths as a rectangle with a mask.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> episodes = [TensorDict(reward=[2.0], batch_size=[1]), TensorDict(reward=[1.0, 5.0], batch_size=[2])]
      >>> padded = lazy_stack(episodes).densify(torch.jagged).to_padded_tensor(mask_key="real")
      >>> padded["reward"].sum(1) / padded["real"].sum(1)
      tensor([2., 3.])
---
name: TensorDictBase.get_item_shape
summary: Return the shape of an entry, with -1 where the members of a lazy stack differ.
signature: (key)
params:
  key: {type: NestedKey, text: The entry.}
returns: {type: torch.Size, text: "Its shape, batch dimensions included."}
uses: [lazy-names]
given: |
  td = make({"pixels": zeros(2, 4, 5), "arm": {"angle": ones(2, 3)}}, [2])
clauses:
  shape:
    text: A tensor gives its shape, and a nested tensordict its batch size.
    check: |
      >>> td.get_item_shape("pixels"), td.get_item_shape(("arm", "angle")), td.get_item_shape("arm")
      (torch.Size([2, 4, 5]), torch.Size([2, 3]), torch.Size([2]))
  uneven:
    text: The entry need not be stackable. Each dimension in which the members differ has size -1.
    given: |
      stack = lazy_stack([dense({"pixels": zeros(3, n, 5)}, [3]) for n in (4, 6)], 1)
    check: |
      >>> stack.get_item_shape("pixels")
      torch.Size([3, 2, -1, 5])
  uneven-inside:
    text: So it is for a lazy stack that is nested in another tensordict.
    given: |
      stack = lazy_stack([dense({"pixels": zeros(3, n, 5)}, [3]) for n in (4, 6)], 1)
    check: |
      >>> TensorDict(cameras=stack).get_item_shape(("cameras", "pixels"))
      torch.Size([3, 2, -1, 5])
raises:
  missing:
    type: KeyError
    when: There is no entry at `key`.
    call: td.get_item_shape("sonar")
    control: td.get_item_shape("pixels")
samples:
  leaf: {call: 'tuple(td.get_item_shape("obs"))', effect: reads, light: yes}
examples:
  boxes:
    text: Each image has its own number of boxes.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, lazy_stack
      >>> images = lazy_stack([TensorDict(boxes=torch.rand(7, 4)), TensorDict(boxes=torch.rand(2, 4))])
      >>> images.get_item_shape("boxes")
      torch.Size([2, -1, 4])
