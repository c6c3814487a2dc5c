fixture: batch-oracle
text: >-
  `sample(shape)` builds a container whose leaves all differ from one element of the batch to the next.
  `assert_moved(result, shape, op)` checks that `result` is that sample, with its elements where `op` puts
  those of a plain tensor of that shape.
needs: [cpu]
code: |
  def tags(cells):
      if cells.ndim == 0:
          return tensordict.NonTensorData(f"#{cells}")
      return tensordict.NonTensorStack(*[tags(row) for row in cells])

  def cells_of(shape):
      return count(*shape).long()

  def leaves_for(cells):
      pair = torch.stack([cells, -cells], -1)
      return {"id": cells.clone(), "pos": pair / 2, "arm": {"angle": pair.unsqueeze(-1) * 3}}

  def sample(shape, strings=False, **options):
      cells = cells_of(shape)
      data = leaves_for(cells)
      data["arm"] = dense(data["arm"], [*shape, 2])
      return make(data | ({"tag": tags(cells)} if strings else {}), shape, **options)

  def assert_moved(result, shape, op):
      cells = op(cells_of(shape))
      if isinstance(cells, tuple):
          for piece, part in zip(result, cells, strict=True):
              assert_moved(piece, shape, lambda _: part)
          return
      assert batch(result) == list(cells.shape), f"batch size {batch(result)}, not {list(cells.shape)}"
      found = tree(result)
      found_tags = found.pop("tag", None)
      assert_same(found, leaves_for(cells))
      assert batch(result.get("arm")) == [*cells.shape, 2], f"nested batch size {batch(result.get('arm'))}"
      if found_tags is not None and cells.numel():
          found_tags = np.broadcast_to(np.array(found_tags, dtype=str), cells.shape)
          assert found_tags.tolist() == np.char.add("#", cells.numpy().astype(str)).tolist(), found_tags

  def assert_like_torch(shape, op, strings=False):
      result = op(sample(shape, strings))
      assert_moved(result, shape, op)
      if strings:
          assert all("tag" in tree(piece) for piece in (result if isinstance(result, tuple) else [result]))
---
fixture: shape-calls
text: One call of each shape operation, for a batch size of `[2, 3]`. `pieces(result)` gives any result as a tuple.
code: |
  calls = {
      "broadcast_to": lambda x: x.broadcast_to((2, 2, 3)),
      "chunk": lambda x: x.chunk(2, 1),
      "expand": lambda x: x.expand(2, 2, 3),
      "expand_as": lambda x: x.expand_as(zeros(2, 2, 3)),
      "flatten": lambda x: x.flatten(),
      "flip": lambda x: x.flip((0, 1)),
      "gather": lambda x: x.gather(1, tensor([[2, 0], [1, 1]])),
      "masked_select": lambda x: x.masked_select(count(2, 3) > 1),
      "movedim": lambda x: x.movedim(0, 1),
      "narrow": lambda x: x.narrow(1, 1, 2),
      "permute": lambda x: x.permute(1, 0),
      "repeat": lambda x: x.repeat(2, 2),
      "repeat_interleave": lambda x: x.repeat_interleave(2, 1),
      "reshape": lambda x: x.reshape(3, 2),
      "roll": lambda x: x.roll(1, 1),
      "rot90": lambda x: x.rot90(),
      "split": lambda x: x.split(2, 1),
      "squeeze": lambda x: x.unsqueeze(1).squeeze(1),
      "tensor_split": lambda x: x.tensor_split(2, 1),
      "tile": lambda x: x.tile((2,)),
      "transpose": lambda x: x.transpose(0, 1),
      "unbind": lambda x: x.unbind(1),
      "unflatten": lambda x: x.unflatten(1, (3, 1)),
      "unsqueeze": lambda x: x.unsqueeze(1),
      "view": lambda x: x.view(6),
  }

  def pieces(result):
      return result if isinstance(result, tuple) else (result,)

  def calls_where(td, test):
      return [name for name, call in calls.items() if any(test(piece) for piece in pieces(call(td)))]
---
fixture: batch-shapes
text: >-
  Strategies for laws. `batch_shapes(least)` gives batch sizes of `least` to three dimensions, with sizes
  from 0 to 3 after the first. `dims_of(shape)` gives one of their dimensions, counted from either end.
code: |
  def batch_shapes(least=1):
      rest = st.lists(st.sampled_from([2, 1, 3, 0]), min_size=least - 1, max_size=2)
      return st.builds(lambda first, rest: [first, *rest], st.sampled_from([2, 1, 3]), rest)

  def dims_of(shape):
      return st.integers(-len(shape), len(shape) - 1)
