# Joining the leaves of one tensordict with one another.
family: joining-entries
members:
  - {op: stack, done: stacked, across: "[[[1.0], [3.0]], [[2.0], [4.0]]]", shown: "tensor([[0., 1.], [2., 3.]])", sample_call: "td.stack_tensors(key, inner_key, out_key=\"both\", dim=-1)", sample_call2: "td.select(key, inner_key).stack_from_tensordict(1, sorted=True)", sample_light: "no"}
  - {op: cat, done: concatenated, across: "[[1.0, 3.0], [2.0, 4.0]]", shown: "tensor([0., 1., 2., 3.])", sample_call: "td.cat_tensors(\"obs\", (\"agent\", \"pos\"), out_key=\"both\", dim=-1, keep_entries=True)", sample_call2: "td.select(key, inner_key).cat_from_tensordict(1, sorted=True)", sample_light: "yes"}
entries:
  - name: TensorDictBase.${op}_tensors
    summary: Replace some entries by one that holds them $done.
    signature: (*keys, out_key, dim=0, keep_entries=False)
    params:
      keys: {type: NestedKey, text: "The entries to join, in order."}
      out_key: {type: NestedKey, text: Where the result goes.}
      dim: {type: int, text: "The dimension for `torch.$op`, counted in the leaves."}
      keep_entries: {type: bool, text: Whether the joined entries stay.}
    returns: {type: Self, text: The tensordict itself.}
    see: ["TensorDictBase.${op}_from_tensordict"]
    needs: [free-keys]
    given: |
      td = make({"pos": tensor([[1.0], [2.0]]), "arm": {"vel": tensor([[3.0], [4.0]])}}, [2])
    clauses:
      joins:
        text: "`out_key` gets `torch.$op` of the entries along `dim`, and the entries are removed."
        check: |
          >>> td.${op}_tensors("pos", ("arm", "vel"), out_key="state", dim=1) is td
          True
          >>> td.get("state").tolist(), td.get("pos", None), td.get(("arm", "vel"), None)
          ($across, None, None)
      keep-entries:
        text: With `keep_entries=True` they stay.
        check: |
          >>> _ = td.${op}_tensors("pos", ("arm", "vel"), out_key=("arm", "all"), dim=1, keep_entries=True)
          >>> sorted(tree(td)), sorted(tree(td)["arm"])
          (['arm', 'pos'], ['all', 'vel'])
      reuses-key:
        text: "`out_key` may be one of `keys`."
        check: |
          >>> td.${op}_tensors("pos", ("arm", "vel"), out_key="pos", dim=1).get("pos").tolist()
          $across
      aftermath:
        text: A `TensorDict` keeps its names and device, and the memory of its other leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.set("pair", ones(2, 3, 1)).${op}_tensors("pair", out_key="both", dim=-1), locked=False)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
    raises:
      misfit:
        type: RuntimeError
        when: The result does not fit the batch size. No entry is removed.
        given: |
          td = make({"pos": zeros(3, 1), "vel": ones(3, 1)}, [3])
        call: td.${op}_tensors("pos", "vel", out_key="state")
        control: td.${op}_tensors("pos", "vel", out_key="state", dim=1)
        after: |
          >>> shapes(td)
          {'pos': [3, 1], 'vel': [3, 1]}
      missing:
        type: KeyError
        when: A key does not exist.
        call: td.${op}_tensors("pos", "speed", out_key="state", dim=1)
        control: td.${op}_tensors("pos", ("arm", "vel"), out_key="state", dim=1)
        mentions: speed
    samples:
      two: {call: $sample_call, effect: changes, values: computed, needs: [free-inner-keys]}
    examples:
      state:
        text: Position and velocity become one state.
        code: |
          >>> from tensordict import TensorDict
          >>> td = TensorDict(pos=[0.0, 1.0], vel=[2.0, 3.0])
          >>> td.${op}_tensors("pos", "vel", out_key="state").to_dict()
          {'state': $shown}
  - name: TensorDictBase.${op}_from_tensordict
    summary: Return all the leaves $done into one tensor.
    signature: (dim=0, *, sorted=None, out=None)
    params:
      dim: {type: int, text: "The dimension for `torch.$op`, counted in the leaves."}
      sorted: {type: "bool | list[NestedKey] | None", text: The order of the leaves.}
      out: {type: Tensor | None, text: A tensor that receives the result.}
    returns: {type: Tensor, text: "The joined leaves, or `out`."}
    see: ["TensorDictBase.${op}_tensors", TensorDictBase.pack]
    given: |
      pos, vel = tensor([[1.0], [2.0]]), tensor([[3.0], [4.0]])
      td = make({"pos": pos, "arm": {"vel": vel}}, [2])
    clauses:
      joins:
        text: The result is `torch.$op` of the leaves, nested ones too, in the order of the keys.
        check: |
          >>> leaves = list(td.values(True, True))
          >>> assert_same(td.${op}_from_tensordict(), torch.$op(leaves))
          >>> assert_same(td.${op}_from_tensordict(1), torch.$op(leaves, 1))
      sorted:
        text: "`sorted=True` orders the leaves by key, and a list of keys gives their order."
        check: |
          >>> assert_same(td.${op}_from_tensordict(sorted=True), torch.$op([vel, pos]))
          >>> assert_same(td.${op}_from_tensordict(sorted=["pos", ("arm", "vel")]), torch.$op([pos, vel]))
          >>> assert_same(td.${op}_from_tensordict(sorted=[("arm", "vel"), "pos"]), torch.$op([vel, pos]))
      out:
        text: With `out`, the values go into it.
        check: |
          >>> out = torch.$op([pos, vel]) * 0
          >>> _ = td.${op}_from_tensordict(sorted=True, out=out)
          >>> assert_same(out, torch.$op([vel, pos]))
      out-itself:
        text: With `out`, that tensor is the result.
        given: ""
        check: |
          >>> td = dense({"pos": ones(2), "vel": ones(2)}, [2])
          >>> out = torch.$op([zeros(2), zeros(2)])
          >>> td.${op}_from_tensordict(out=out) is out
          True
    raises:
      incomplete:
        type: RuntimeError
        when: The list of keys is not that of all the leaves.
        call: td.${op}_from_tensordict(sorted=["pos"])
        control: td.${op}_from_tensordict(sorted=["pos", ("arm", "vel")])
    samples:
      sorted:
        call: $sample_call2
        effect: copy
        values: computed
        needs: [free-keys, free-inner-keys]
        light: $sample_light
    examples:
      state:
        text: One tensor from position and velocity.
        code: |
          >>> from tensordict import TensorDict
          >>> TensorDict(vel=[2.0, 3.0], pos=[0.0, 1.0]).${op}_from_tensordict(sorted=True)
          $shown
