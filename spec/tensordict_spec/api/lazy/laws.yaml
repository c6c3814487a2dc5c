fixture: lazy-twins
text: A lazy stack of a [2, 3, 2] batch with its stack dimensions chosen at will, and the tensor that it stands for.
code: |
  def twins(dims):
      def stacked(td, dims):
          if not dims:
              return td.clone()
          dim = dims[0] % len(batch(td))
          return tensordict.lazy_stack([stacked(part, dims[1:]) for part in td.unbind(dim)], dim)

      obs = count(2, 3, 2, 4)
      return stacked(dense({"arm": {"obs": obs}}, [2, 3, 2]), dims), obs

  stack_dims = st.lists(st.integers(0, 2), min_size=1, max_size=2)
  basic_items = st.sampled_from([0, -1, slice(None), slice(1, None), slice(None, None, 2)])
  basic = st.lists(basic_items, min_size=1, max_size=3).map(tuple)
  any_items = basic_items | st.sampled_from([[1, 0], tensor([0, 1]), tensor([[1], [0]])])
  mixed = st.lists(any_items, min_size=1, max_size=3).map(tuple)
---
name: lazy-and-dense
type: chapter
title: Lazy against dense
summary: Where the members agree, a lazy stack holds the same values as the dense one, whatever is done to both.
description: Each law runs on stacks along every dimension, and on stacks of stacks.
see: [stacking]
uses: [lazy-twins]
laws:
  index:
    text: Indexing a lazy stack selects what torch selects from the stacked tensor.
    code: |
      @law(dims=stack_dims, index=basic)
      def selects(dims, index):
          stack, obs = twins(dims)
          assert_same(stack[index], {"arm": {"obs": obs[index]}})
  advanced-index:
    text: So does any mixture of integers, slices, lists and tensors.
    code: |
      @law(dims=stack_dims, index=mixed, examples=60)
      def selects(dims, index):
          stack, obs = twins(dims)
          assert batch(stack[index]) == list(obs[index].shape[:-1])
          assert_same(stack[index], {"arm": {"obs": obs[index]}})
  mask:
    text: So does a mask over any run of batch dimensions.
    code: |
      @law(dims=stack_dims, start=st.integers(0, 1), width=st.integers(1, 2), every=st.integers(1, 3))
      def selects(dims, start, width, every):
          stack, obs = twins(dims)
          index = (slice(None),) * start + (count(*obs.shape[start : start + width]) % every == 0,)
          assert_same(stack[index], {"arm": {"obs": obs[index]}})
  assign:
    text: Assigning at an index changes the elements that torch changes, and no others.
    code: |
      @law(dims=stack_dims, index=basic)
      def writes(dims, index):
          stack, obs = twins(dims)
          value = -1 - obs[index]
          stack[index] = dense({"arm": {"obs": value}}, value.shape[:-1])
          obs[index] = value
          assert_same(stack, {"arm": {"obs": obs}})
  advanced-assign:
    text: So does assigning at a mixture of integers, slices, lists and tensors.
    code: |
      @law(dims=stack_dims, index=mixed, examples=40)
      def writes(dims, index):
          stack, obs = twins(dims)
          value = -1 - obs[index]
          stack[index] = dense({"arm": {"obs": value}}, value.shape[:-1])
          obs[index] = value
          assert_same(stack, {"arm": {"obs": obs}})
  shape:
    text: A shape operation arranges the elements as torch does.
    code: |
      steps = [
          ("permute", (2, 0, 1), (2, 0, 1, 3)),
          ("reshape", (6, 2), (6, 2, 4)),
          ("reshape", (4, 3), (4, 3, 4)),
          ("repeat", (2, 1, 2), (2, 1, 2, 1)),
          ("expand", (2, 2, 3, 2), (2, 2, 3, 2, 4)),
      ]
      alike = {"transpose": (0, 2), "unsqueeze": (1,), "flatten": (1, 2), "unflatten": (1, (3, 1)), "roll": (1, 1), "narrow": (1, 1, 2)}
      steps += [(name, args, args) for name, args in alike.items()]

      @law(dims=stack_dims, step=st.sampled_from(steps), examples=40)
      def arranges(dims, step):
          stack, obs = twins(dims)
          name, args, tensor_args = step
          assert_same(getattr(stack, name)(*args), {"arm": {"obs": getattr(obs, name)(*tensor_args)}})
