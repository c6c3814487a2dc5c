family: lazy-growing
members:
  - op: insert
    sample_if: "yes"
    sample_if2: "no"
    sample_if3: "no"
    summary: Add a member before position `index`.
    signature: (index, tensordict)
    at: "2, "
    indexed: "yes"
    value: The new member.
    type: TensorDictBase
    open: ""
    close: ""
    many: "no"
  - op: append
    sample_if: "no"
    sample_if2: "yes"
    sample_if3: "no"
    summary: Add a member at the end.
    signature: (tensordict)
    at: ""
    indexed: "no"
    value: The new member.
    type: TensorDictBase
    open: ""
    close: ""
    many: "no"
  - op: extend
    sample_if: "no"
    sample_if2: "no"
    sample_if3: "yes"
    summary: Add several members at the end.
    signature: (tensordict)
    at: ""
    indexed: "no"
    value: The new members, or a tensordict whose slices along the stack dimension become members.
    type: Sequence[TensorDictBase] | TensorDictBase
    open: "["
    close: "]"
    many: "yes"
entries:
  - name: LazyStackedTensorDict.$op
    summary: $summary
    signature: $signature
    params:
      index: {if: $indexed, type: int, text: "A position on the stack dimension, as for `list.insert`."}
      tensordict: {type: $type, text: $value}
    returns: {type: None, text: The stack changes in place.}
    uses: [lazy-names]
    given: |
      def member(value, length=1, **options):
          return dense({"step": full((length,), value)}, [length], **options)

      stack = lazy_stack([member(0), member(1)], 1)
      new = member(7)
    clauses:
      grows:
        text: The stack dimension grows, and the tensordict itself is the new member.
        check: |
          >>> stack.$op($at${open}new$close)
          >>> batch(stack), plain(stack), stack[:, 2] is new
          ([1, 3], {'step': [[0, 1, 7]]}, True)
      position:
        if: $indexed
        text: A negative `index` counts from the end, and one past the end appends.
        check: |
          >>> stack.insert(0, member(5))
          >>> stack.insert(-1, member(6))
          >>> stack.insert(99, member(7))
          >>> plain(stack)
          {'step': [[5, 0, 6, 1, 7]]}
      order:
        if: $many
        text: The members of a list keep their order.
        check: |
          >>> stack.extend([member(5), member(6)])
          >>> plain(stack)
          {'step': [[0, 1, 5, 6]]}
      unbinds:
        if: $many
        text: A tensordict is cut along the stack dimension, and each slice is added.
        check: |
          >>> stack.extend(dense({"step": tensor([[5, 6]])}, [1, 2]))
          >>> plain(stack)
          {'step': [[0, 1, 5, 6]]}
      ragged:
        text: Where the batch size of the stack is -1, a new member may have any size.
        check: |
          >>> ragged = lazy_stack([member(0, 2), member(1, 3)])
          >>> ragged.$op($at${open}member(2, 9)$close)
          >>> batch(ragged)
          [3, -1]
      first:
        text: The first member of a stack that had none sets the batch size.
        check: |
          >>> stack = LazyStackedTensorDict()
          >>> stack.$op($at${open}member(0, 4)$close)
          >>> batch(stack)
          [1, 4]
      layout:
        text: The stack keeps its names and its device.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> stack = tensordict.lazy_stack([marked(locked=False), marked(locked=False)], stack_dim_name="run")
          >>> stack.$op(${at}${open}marked(locked=False)${close})
          >>> stack.names, stack.device
          (['run', 'env', 'time'], device(type='cpu'))
    raises:
      not-a-tensordict:
        type: TypeError
        when: A new member is not a tensordict.
        call: stack.$op($at${open}zeros(1)$close)
        control: stack.$op($at${open}new$close)
      batch-size:
        type: ValueError
        when: The batch size of a new member does not fit.
        call: stack.$op($at${open}member(7, 2)$close)
        control: stack.$op($at${open}member(7, 1)$close)
        after: |
          >>> batch(stack)
          [1, 2]
      device:
        type: ValueError
        when: The device of a new member is not that of the stack.
        call: stack.$op($at${open}new.to("meta")$close)
        control: stack.to("meta").$op($at${open}new.to("meta")$close)
      locked:
        type: RuntimeError
        when: The stack is locked.
        call: stack.lock_().$op($at${open}new$close)
        control: stack.lock_().unlock_().$op($at${open}new$close)
      all-or-none:
        if: $many
        type: ValueError
        when: A later member of the list does not fit. None is added.
        profile: hardened
        call: stack.extend([new, member(8, 2)])
        control: stack.extend([new, member(8)])
        after: |
          >>> plain(stack)
          {'step': [[0, 1]]}
      cycle:
        type: ValueError
        when: A new member holds the stack.
        profile: hardened
        given: |
          stack = lazy_stack([dense({}, []), dense({}, [])])
        call: 'stack.$op($at${open}TensorDict({"inner": stack})$close)'
        control: 'stack.$op($at${open}TensorDict({"inner": stack.clone()})$close)'
        after: |
          >>> batch(stack)
          [2]
    samples:
      front:
        if: $sample_if
        call: |
          stack = LazyStackedTensorDict(td, stack_dim=1)
          stack.insert(0, other)
          stack
        effect: view
        needs: [unlocked, free-keys, key-indexing]
      one:
        if: $sample_if2
        call: |
          stack = LazyStackedTensorDict(td, stack_dim=0)
          stack.append(other)
          stack
        effect: view
        needs: [unlocked, free-keys, key-indexing]
      two:
        if: $sample_if3
        call: |
          stack = LazyStackedTensorDict(td, stack_dim=0)
          stack.extend(listed(other, td))
          stack
        effect: view
        needs: [unlocked, free-keys, key-indexing]
    examples:
      log:
        text: Record one more step without copying the earlier ones.
        code: |
          >>> from tensordict import TensorDict, lazy_stack
          >>> log = lazy_stack([TensorDict(loss=0.75), TensorDict(loss=0.5)])
          >>> log.$op($at${open}TensorDict(loss=0.25)$close)
          >>> log["loss"]
          tensor([0.7500, 0.5000, 0.2500])
