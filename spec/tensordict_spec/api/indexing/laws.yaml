fixture: indices
text: "`indices(shape)` is a strategy for every sort of torch index that selects something from that shape."
needs: [cpu]
code: |
  def positions_in(size):
      lists = st.lists(st.integers(-size, size - 1), min_size=2, max_size=2)
      return st.one_of(lists, lists.map(tensor), lists.map(np.array), lists.map(lambda x: tensor([x]).T))

  def masks_of(size):
      return st.integers(0, size - 1).map(lambda at: arange(size) == at)

  @st.composite
  def indices(draw, shape):
      parts = []
      for size in shape:
          ends = st.builds(slice, st.integers(-size - 1, size - 1), st.none(), st.sampled_from([1, 2]))
          parts.append(draw(st.one_of(st.integers(-size, size - 1), ends, positions_in(size), masks_of(size))))
      start = draw(st.integers(0, len(shape)))
      if draw(st.booleans()):
          parts[start : start + draw(st.integers(0, 1))] = [...]
      if draw(st.booleans()):
          parts.insert(draw(st.integers(0, len(parts))), None)
      return tuple(parts)
---
name: indexing_laws
type: chapter
title: Laws of indexing
summary: Reading and writing at any index agree with plain torch on each leaf.
see: [indexing]
uses: [batch-oracle, batch-shapes, indices]
laws:
  read:
    text: "`td[index]` holds the elements that `index` selects from a tensor."
    code: |
      @law(shape=batch_shapes().filter(all), data=st.data(), examples=30)
      def agrees(shape, data):
          index = data.draw(indices(shape))
          assert_like_torch(shape, lambda x: x[index])
  write:
    text: "`td[index] = value` changes the elements that it would change in a tensor, and no others."
    code: |
      @law(shape=batch_shapes().filter(all), data=st.data(), examples=30)
      def agrees(shape, data):
          index, td, cells = data.draw(indices(shape)), sample(shape), cells_of(shape)
          new = cells[index] + 100
          value = leaves_for(new)
          td[index] = dense(value | {"arm": dense(value["arm"], [*new.shape, 2])}, new.shape)
          cells[index] = new
          assert_moved(td, shape, lambda _: cells)
  fill:
    text: "`td[index] = number` fills those elements in every leaf."
    code: |
      @law(shape=batch_shapes().filter(all), data=st.data(), examples=12)
      def agrees(shape, data):
          index, td, cells = data.draw(indices(shape)), sample(shape), cells_of(shape)
          td[index] = cells[index] = 0
          assert_moved(td, shape, lambda _: cells)
  strings:
    text: Non-tensor data with a value for each element is read and written with the tensors.
    needs: [holds-stacks]
    code: |
      @law(shape=batch_shapes().filter(all), data=st.data(), examples=12)
      def agrees(shape, data):
          index, td, cells = data.draw(indices(shape)), sample(shape, strings=True), cells_of(shape)
          assert_moved(td[index], shape, lambda x: x[index])
          new = cells[index] + 100
          td[index] = dense({"tag": tags(new)}, new.shape)
          cells[index] = new
          assert tree(td)["tag"] == tags(cells).tolist()
