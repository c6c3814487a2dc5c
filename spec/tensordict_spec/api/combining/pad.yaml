family: pad
members:
  - {name: pad, type: function, call: "tensordict.pad(td, ", lead: "tensordict, ", takes: "yes", other: TensorDictBase.pad, shown: "tensordict.pad(episode, ", sample_if: "yes", sample_call: "tensordict.pad(td, [0, 0, 1, 0], inplace=True)", sample_if2: "no", sample_if3: "no", sample_if4: "no"}
  - {name: TensorDictBase.pad, type: method, call: "td.pad(", lead: "", takes: "no", other: pad, shown: "episode.pad(", sample_if: "no", sample_call: "td.pad([0, 0, 1, 0], inplace=True)", sample_if2: "yes", sample_if3: "yes", sample_if4: "yes"}
entries:
  - name: $name
    type: $type
    summary: Pad the batch dimensions of a tensordict with a constant.
    signature: (${lead}pad_size, value=0.0, inplace=False, safe=True)
    params:
      tensordict: {if: $takes, type: TensorDictBase, text: The tensordict or tensorclass to pad.}
      pad_size:
        type: Sequence[int]
        text: How much goes before and after each batch dimension, from the first dimension on.
      value: {type: float, text: What the new positions hold.}
      inplace: {type: bool, text: Whether the tensordict itself grows.}
      safe: {type: bool, text: "A hint: `False` lets the backend skip checking every leaf first."}
    returns: {type: Self, text: The padded tensordict.}
    see: [$other, pad_sequence]
    given: |
      td = make({"obs": ones(2, 1, 2), "next": {"reward": tensor([[1.0], [2.0]])}}, [2, 1])
    clauses:
      pads:
        text: The pairs of `pad_size` apply to the batch dimensions in order, unlike in `torch.nn.functional.pad`. Later dimensions are left alone.
        check: |
          >>> result = ${call}[1, 0, 0, 1])
          >>> batch(result), plain(result)["next"], shapes(result)["obs"]
          ([3, 2], {'reward': [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]]}, [3, 2, 2])
          >>> batch(${call}[0, 2])), batch(td)
          ([4, 1], [2, 1])
      value:
        text: The new positions hold `value`.
        check: |
          >>> plain(${call}[0, 1], value=-1.0))["next"]
          {'reward': [[1.0], [2.0], [-1.0]]}
      non-tensor:
        text: Non-tensor entries hold `None` there.
        needs: [str-stays-str]
        given: |
          td = make({"obs": ones(2), "task": "reach"}, [2])
        check: |
          >>> plain(${call}[1, 1]))["task"]
          [None, 'reach', 'reach', None]
      class:
        text: A tensorclass keeps its class, and a lazy stack becomes a `TensorDict`.
        kinds: [dense, lazy, tensorclass]
        check: |
          >>> type(${call}[0, 1])) is (type(td) if kind == "tensorclass" else TensorDict)
          True
      metadata:
        text: The result keeps the names and the device, and is not locked.
        needs: [cpu]
        given: |
          td = make({"obs": ones(2, 1)}, [2, 1], names=["env", "time"], device="cpu").lock_()
        check: |
          >>> result = ${call}[0, 1])
          >>> result.names, result.device, result.is_locked
          (['env', 'time'], device(type='cpu'), False)
      inplace:
        text: With `inplace=True` the tensordict itself gets the padded leaves and the new batch size. A lazy stack gains members.
        kinds: [dense, lazy, tensorclass]
        check: |
          >>> ${call}[1, 0, 0, 1], 9.0, inplace=True) is td
          True
          >>> batch(td), batch(td.get("next")), plain(td)["next"]
          ([3, 2], [3, 2], {'reward': [[9.0, 9.0], [1.0, 9.0], [2.0, 9.0]]})
      crops-stack:
        text: In place, a negative amount along the stack dimension of a lazy stack drops members.
        standard_from: "0.16"
        given: |
          td = tensordict.lazy_stack([TensorDict(step=tensor(n)) for n in range(3)])
        check: |
          >>> plain(${call}[-1, 0], inplace=True)), len(td.tensordicts)
          ({'step': [1, 2]}, 2)
      repeated-member:
        text: In place, a member that a lazy stack holds twice is padded once.
        standard_from: "0.16"
        given: |
          td = tensordict.lazy_stack([TensorDict(obs=ones(1), batch_size=[1])] * 2)
        check: |
          >>> plain(${call}[0, 0, 0, 1], inplace=True))
          {'obs': [[1.0, 0.0], [1.0, 0.0]]}
      unsafe:
        text: "`safe=False` gives the same result."
        check: |
          >>> assert_same(${call}[1, 1], safe=False), ${call}[1, 1]))
    raises:
      odd:
        type: RuntimeError
        when: "`pad_size` has an odd length."
        call: ${call}[1, 1, 1])
        control: ${call}[1, 1, 1, 1])
      too-long:
        type: RuntimeError
        when: "`pad_size` reaches past the batch dimensions. Nothing changes."
        kinds: [dense, lazy, tensorclass]
        call: ${call}[1] * 6, inplace=True)
        control: ${call}[1] * 4, inplace=True)
        after: |
          >>> shapes(td)
          {'next': {'reward': [2, 1]}, 'obs': [2, 1, 2]}
      locked:
        type: RuntimeError
        when: "`inplace` is true and the tensordict is locked."
        kinds: [dense, tensorclass]
        call: td.lock_(); ${call}[0, 1], inplace=True)
        control: td.lock_(); ${call}[0, 1])
      overflow:
        type: RuntimeError
        when: A leaf cannot hold `value`. The message names its key, and nothing changes.
        profile: hardened
        kinds: [dense, lazy, tensorclass]
        given: |
          td = make({"obs": ones(2), "pixels": ones(2, dtype=torch.uint8)}, [2])
        call: ${call}[0, 1], 300.0, inplace=True)
        control: ${call}[0, 1], 200.0, inplace=True)
        mentions: pixels
        after: |
          >>> batch(td), shapes(td)
          ([2], {'obs': [2], 'pixels': [2]})
    samples:
      both:
        if: $sample_if
        call: "tensordict.pad(td, listed(1, 0, 0, 2), value=3.0)"
        effect: copy
        values: computed
        needs: [only-tensors]
      inplace: {call: $sample_call, effect: changes, values: computed, needs: [only-tensors]}
      first:
        if: $sample_if2
        call: "td.pad(listed(0, 1))"
        effect: copy
        values: computed
        leaf: "torch.cat([x, x.new_zeros(1, *x.shape[1:])])"
        needs: [only-tensors]
      inplace-first:
        if: $sample_if3
        call: "td.pad([1, 1], inplace=True)"
        effect: changes
        values: computed
        needs: [only-tensors]
      crop: {if: $sample_if4, call: "td.pad([-1, 0])", effect: view, values: computed, needs: [only-tensors]}
      crop-end:
        if: $sample_if3
        call: "td.pad([0, -1])"
        effect: view
        values: computed
        light: yes
        needs: [only-tensors]
      inplace-crop:
        if: $sample_if3
        call: "td.pad([0, -1], inplace=True)"
        effect: changes
        values: computed
        needs: [only-tensors]
      inplace-crop-last:
        if: $sample_if3
        call: "td.pad([0, 0, -1, 0], inplace=True)"
        effect: changes
        values: computed
        light: yes
        needs: [only-tensors]
    examples:
      fixed-length:
        text: Bring a short episode to a fixed length.
        code: |
          >>> import tensordict
          >>> episode = tensordict.TensorDict(reward=[1.0, 2.0], valid=[True, True], batch_size=[2])
          >>> ${shown}[0, 2]).to_dict()
          {'reward': tensor([1., 2., 0., 0.]), 'valid': tensor([ True,  True, False, False])}
guides:
  pad:
    usage: >-
      Use `pad` to bring one tensordict to a fixed batch size. `pad_size` has a pair of amounts, before and after, for
      each batch dimension, starting with the first. That is the opposite order to `torch.nn.functional.pad`. To bring
      several tensordicts to one length and stack them, use [[pad_sequence]].
    examples:
      second-dimension:
        text: Leave the first dimension alone, and put one `-1` before each row.
        draw: {batch: [tokens, shifted]}
        code: |
          >>> from tensordict import TensorDict, pad
          >>> tokens = TensorDict(ids=[[5, 8], [9, 4]], batch_size=[2, 2])
          >>> shifted = pad(tokens, [0, 0, 1, 0], value=-1)
          >>> shifted["ids"]
          tensor([[-1,  5,  8],
                  [-1,  9,  4]])
