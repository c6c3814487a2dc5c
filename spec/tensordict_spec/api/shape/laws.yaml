name: reshaping_laws
type: chapter
title: Laws of the shape operations
summary: Each shape operation moves the elements of the batch as plain torch moves those of a tensor.
see: [reshaping]
uses: [batch-oracle, batch-shapes]
laws:
  reorder:
    text: Permuting, transposing and moving dimensions agree with torch, and the names follow their dimensions.
    needs: [moves-dims]
    code: |
      @law(shape=batch_shapes(), data=st.data(), examples=12)
      def agrees(shape, data):
          first, second = data.draw(dims_of(shape)), data.draw(dims_of(shape))
          order = data.draw(st.permutations(range(-len(shape), 0)))
          names = list("xyz"[: len(shape)])
          for op in (lambda x: x.permute(order), lambda x: x.transpose(first, second), lambda x: x.movedim(first, second)):
              result = op(sample(shape, names=names))
              assert_moved(result, shape, op)
              assert result.names == [names[size - 1] for size in op(zeros([1, 2, 3][: len(shape)])).shape]
  regroup:
    text: Reshaping, flattening, unflattening, squeezing and unsqueezing agree with torch.
    code: |
      @law(shape=batch_shapes(), data=st.data(), examples=12)
      def agrees(shape, data):
          dim, other = data.draw(dims_of(shape)), data.draw(st.permutations([*shape, 1]))
          td = sample(shape)
          for op in (
              lambda x: x.reshape(other),
              lambda x: x.flatten(dim),
              lambda x: x.unflatten(dim, (1, shape[dim])),
              lambda x: x.unsqueeze(0).expand(2, *shape).squeeze(),
              lambda x: x.squeeze(dim),
              lambda x: x.unsqueeze(dim),
          ):
              assert_moved(op(td), shape, op)
  cut:
    text: Splitting, chunking, unbinding and narrowing agree with torch.
    code: |
      @law(shape=batch_shapes(), size=st.integers(1, 4), data=st.data(), examples=12)
      def agrees(shape, size, data):
          dim = data.draw(dims_of(shape))
          td, start = sample(shape), data.draw(st.integers(0, shape[dim]))
          for op in (
              lambda x: x.split(size, dim),
              lambda x: x.split([start, shape[dim] - start], dim),
              lambda x: x.chunk(size, dim),
              lambda x: x.tensor_split(size, dim),
              lambda x: x.unbind(dim),
              lambda x: x.narrow(dim, start, shape[dim] - start),
          ):
              assert_moved(op(td), shape, op)
  repeat:
    text: Expanding, repeating and tiling agree with torch.
    code: |
      @law(shape=batch_shapes(), times=st.sampled_from([2, 1, 0]), data=st.data(), examples=12)
      def agrees(shape, times, data):
          dim, td = data.draw(dims_of(shape)), sample(shape)
          for op in (
              lambda x: x.expand(1, *[times if size == 1 else -1 for size in shape]),
              lambda x: x.repeat(times, *[1] * (len(shape) - 1)),
              lambda x: x.repeat_interleave(times, dim),
              lambda x: x.tile((times,)),
          ):
              assert_moved(op(td), shape, op)
  shuffle:
    text: Flipping, rolling, rotating, gathering and masking agree with torch.
    code: |
      @law(shape=batch_shapes(2), shift=st.integers(-2, 3), data=st.data(), examples=12)
      def agrees(shape, shift, data):
          dim, td = data.draw(dims_of(shape)), sample(shape)
          for op in (
              lambda x: x.flip((dim,)),
              lambda x: x.roll(shift, dim),
              lambda x: x.roll(shift),
              lambda x: x.rot90(shift, (-1, 0)),
              lambda x: x.gather(dim, cells_of(shape) * 2 % max(shape[dim], 1)),
              lambda x: x.masked_select(cells_of(shape) % 3 == shift),
          ):
              assert_moved(op(td), shape, op)
  strings:
    text: Non-tensor data with a value for each element moves as the tensors do.
    needs: [holds-stacks]
    code: |
      @law(shape=batch_shapes().filter(all), data=st.data(), examples=8)
      def agrees(shape, data):
          dim, td = data.draw(dims_of(shape)), sample(shape, strings=True)
          for op in (
              lambda x: x.movedim(dim, 0),
              lambda x: x.flatten(dim),
              lambda x: x.unsqueeze(dim),
              lambda x: x.squeeze(dim),
              lambda x: x.chunk(2, dim),
              lambda x: x.repeat_interleave(2, dim),
              lambda x: x.roll(1, dim),
          ):
              assert_moved(op(td), shape, op)
