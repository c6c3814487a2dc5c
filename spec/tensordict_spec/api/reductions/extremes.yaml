# `result`, `position` and `running` are for the leaf [2, 5, 1].
family: extremes
members:
  - {op: max, what: largest, result: "5", position: "1", running: "2, 5, 5", sample_call: "td.amax(first)", sample_leaf: "x.amax(0)", sample_light: "no", sample_call2: "td.amax(last, keepdim=True)", sample_leaf2: "x.amax(1, keepdim=True)", sample_light2: "no", sample_light3: "no", sample_light4: "no", sample_call3: "td.cummax(first, return_indices=False)", sample_leaf3: "x.cummax(0).values", sample_light5: "no"}
  - {op: min, what: smallest, result: "1", position: "2", running: "2, 2, 1", sample_call: "td.amin(first)", sample_leaf: "x.amin(0)", sample_light: "yes", sample_call2: "td.amin(last, keepdim=True)", sample_leaf2: "x.amin(1, keepdim=True)", sample_light2: "yes", sample_light3: "yes", sample_light4: "yes", sample_call3: "td.cummin(first, return_indices=False)", sample_leaf3: "x.cummin(0).values", sample_light5: "yes"}
entries:
  - name: TensorDictBase.a$op
    summary: Return the $what element of every leaf.
    signature: (dim=..., keepdim=False, *, reduce=None)
    params:
      dim: {type: "int | tuple[int, ...] | None", text: The batch dimensions to reduce. By default everything is reduced.}
      keepdim: &keepdim {type: bool, text: "Whether that dimension stays, with size 1."}
      reduce: &reduce {type: bool | None, text: Whether to pool the leaves into one tensor first.}
    returns: {type: Self | Tensor, text: "A new tensordict, as [[reducing]] describes. With `reduce=True`, a tensor."}
    see: [reducing, TensorDictBase.$op]
    uses: [reduction-sample]
    given: &given |
      td, pair = make(sample(), [2, 3]), make({"a": x, "b": x * x}, [2, 3])
    clauses:
      whole:
        text: Without `dim` each leaf gives one number, and the result has no batch dimensions.
        check: |
          >>> assert_same(td.a$op(), dense(both(torch.a$op), []))
      dim:
        text: "`dim` is a batch dimension, and a negative one counts from the last of those. `keepdim=True` keeps it, with size 1."
        check: |
          >>> assert_same(td.a$op(-1), dense(both(lambda t: t.a$op(1)), [2]))
          >>> assert_same(td.a$op(0, True), dense(both(lambda t: t.a$op(0, True)), [1, 3]))
      reduce:
        text: "`reduce=True` pools all the elements, or with `dim` joins the leaves along it first."
        check: |
          >>> assert_same(td.a$op(reduce=True), torch.$op(x.$op(), deep.$op()))
          >>> assert_same(pair.a$op(1, reduce=True), torch.cat([x, x * x], 1).a$op(1))
      aftermath:
        text: A `TensorDict` gives an unlocked result on its device, with the names of the dimensions that remain. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.a$op(0))
          {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.a$op(0))
          True
      tuple-dim:
        text: A tuple reduces all its dimensions.
        profile: hardened
        check: |
          >>> assert_same(td.a$op((1, 0)), dense(both(lambda t: t.a$op((0, 1))), []))
    raises:
      dim-range:
        type: IndexError
        when: "`dim` is not a batch dimension."
        call: td.a$op(2)
        control: td.a$op(1)
    samples:
      first: {call: $sample_call, effect: copy, values: computed, leaf: $sample_leaf, light: $sample_light}
      kept: {call: $sample_call2, effect: copy, values: computed, leaf: $sample_leaf2, light: $sample_light2}
    examples:
      basic:
        text: The $what score of a batch.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(score=[2, 5, 1], batch_size=[3]).a$op(0)["score"]
          tensor($result)
  - name: TensorDictBase.$op
    summary: Return the $what element of every leaf, and along a dimension also its position.
    signature: (dim=..., keepdim=False, *, reduce=None, return_indices=True)
    params:
      dim: {type: int | None, text: The batch dimension to reduce. By default everything is reduced.}
      keepdim: *keepdim
      reduce: *reduce
      return_indices: &indices {type: bool, text: Whether to return the positions beside the values.}
    returns: {type: "Self | Tensor | tuple", text: "With `dim`, a named tuple of `values` and `indices`. Without, the values."}
    see: [reducing, TensorDictBase.a$op]
    uses: [reduction-sample]
    given: *given
    clauses:
      whole:
        text: Without `dim` each leaf gives one number, and the result has no batch dimensions.
        check: |
          >>> assert_same(td.$op(), dense(both(torch.$op), []))
      dim:
        text: Along a batch dimension the result is a named tuple of two tensordicts, `values` and `indices`.
        check: |
          >>> values, indices = result = td.$op(-1)
          >>> assert_same(result.values, dense(both(lambda t: t.$op(1).values), [2]))
          >>> assert_same(result.indices, dense(both(lambda t: t.$op(1).indices), [2]))
      values-only:
        text: "`return_indices=False` gives the values alone. `keepdim=True` keeps the dimension, with size 1."
        check: |
          >>> assert_same(td.$op(0, True, return_indices=False), dense(both(lambda t: t.a$op(0, True)), [1, 3]))
      reduce:
        text: "`reduce=True` pools all the elements. With `dim` it joins the leaves along it, and gives what `torch.$op` gives."
        check: |
          >>> assert_same(td.$op(reduce=True), torch.$op(x.$op(), deep.$op()))
          >>> assert_same(pair.$op(1, reduce=True).indices, torch.cat([x, x * x], 1).arg$op(1))
      aftermath:
        text: A `TensorDict` gives an unlocked result on its device, with the names of the dimensions that remain. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(0, return_indices=False))
          {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(0, return_indices=False))
          True
      pooled-values:
        text: With `reduce=True`, `return_indices=False` gives the values alone.
        profile: hardened
        given: |
          pair = make({"a": x, "b": x * x}, [2, 3])
        check: |
          >>> assert_same(pair.$op(1, reduce=True, return_indices=False), torch.cat([x, x * x], 1).$op(1).values)
    raises:
      dim-range:
        type: IndexError
        when: "`dim` is not a batch dimension."
        call: td.$op(2)
        control: td.$op(1)
      tuple-dim:
        type: TypeError
        when: "`dim` is a tuple of several dimensions."
        profile: hardened
        call: td.$op((1, 0))
        control: td.$op(1)
    warns:
      tuple-of-one:
        type: DeprecationWarning
        when: "`dim` is a tuple of one dimension, which release 0.17 is to refuse."
        call: td.$op((1,))
        control: td.$op(1)
    samples:
      last:
        call: "td.$op(last, return_indices=False)"
        effect: copy
        values: computed
        leaf: x.$op(1).values
        light: $sample_light3
      indices:
        call: 'tuple(getattr(td.$op(first), part) for part in ("values", "indices"))'
        effect: reads
        values: computed
        needs: [only-tensors]
        light: $sample_light4
    examples:
      basic:
        text: The $what score, and who has it.
        code: |
          >>> from tensordict import TensorDict
          >>> values, indices = TensorDict(score=[2, 5, 1], batch_size=[3]).$op(0)
          >>> values["score"], indices["score"]
          (tensor($result), tensor($position))
  - name: TensorDictBase.cum$op
    summary: Return the $what element so far along a batch dimension.
    signature: (dim, *, reduce=None, return_indices=True)
    params:
      dim: {type: int, text: The batch dimension to go along.}
      reduce: *reduce
      return_indices: *indices
    returns: {type: "tuple | Self", text: "A named tuple of `values` and `indices`, or the values alone."}
    see: [TensorDictBase.$op]
    uses: [reduction-sample]
    given: *given
    clauses:
      running:
        text: "`values` and `indices` are tensordicts with the same batch size, and hold what `torch.cum$op` gives. A negative `dim` counts from the last batch dimension."
        check: |
          >>> values, indices = result = td.cum$op(-1)
          >>> assert_same(result.values, dense(both(lambda t: t.cum$op(1).values), [2, 3]))
          >>> assert_same(result.indices, dense(both(lambda t: t.cum$op(1).indices), [2, 3]))
      values-only:
        text: "`return_indices=False` gives the values alone."
        check: |
          >>> assert_same(td.cum$op(0, return_indices=False), both(lambda t: t.cum$op(0).values))
      reduce:
        text: "`reduce=True` joins the leaves along `dim`, and gives what `torch.cum$op` gives for that tensor."
        check: |
          >>> assert_same(pair.cum$op(1, reduce=True).values, torch.cat([x, x * x], 1).cum$op(1).values)
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.cum$op(0, return_indices=False))
          True
      aftermath:
        text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.cum$op(1, return_indices=False))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
      pooled-values:
        text: With `reduce=True`, `return_indices=False` gives the values alone.
        profile: hardened
        given: |
          pair = make({"a": x, "b": x * x}, [2, 3])
        check: |
          >>> assert_same(pair.cum$op(1, reduce=True, return_indices=False), torch.cat([x, x * x], 1).cum$op(1).values)
    raises:
      dim-range:
        type: IndexError
        when: "`dim` is not a batch dimension."
        call: td.cum$op(2)
        control: td.cum$op(1)
      tuple-dim:
        type: TypeError
        when: "`dim` is a tuple of several dimensions."
        profile: hardened
        call: td.cum$op((1, 0))
        control: td.cum$op(1)
    warns:
      tuple-of-one:
        type: DeprecationWarning
        when: "`dim` is a tuple of one dimension, which release 0.17 is to refuse."
        call: td.cum$op((1,))
        control: td.cum$op(1)
    samples:
      first: {call: $sample_call3, effect: copy, values: computed, leaf: $sample_leaf3, light: $sample_light5}
    examples:
      record:
        text: The record after each attempt.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(score=[2, 5, 1], batch_size=[3]).cum$op(0).values["score"]
          tensor([$running])
