# `odd` is the one value among `usual` ones that decides the answer.
family: quantifiers
members:
  - {op: all, what: every, usual: "1", odd: "0", neutral: "True", decided: "False", sample_light: "no", sample_light2: "no"}
  - {op: any, what: some, usual: "0", odd: "3", neutral: "False", decided: "True", sample_light: "yes", sample_light2: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: Tell whether $what element is true, overall or along a dimension.
    signature: (dim=None)
    params:
      dim: {type: int | None, text: The batch dimension to reduce. By default all the leaves give one answer.}
    returns: {type: bool | Self, text: "A `bool`, or with `dim` a new tensordict of boolean leaves."}
    see: [reducing, TensorDictBase.__eq__]
    given: |
      angle = full((2, 3, 1), $usual)
      angle[1, 2] = $odd
      td = make({"pos": full((2, 3), $usual), "arm": {"angle": angle}}, [2, 3], names=["env", "time"])
    clauses:
      whole:
        text: Without `dim` the answer covers all the leaves at any depth. An element is true if it is not zero.
        check: |
          >>> td.$op(), make({"pos": full((2,), $usual)}, [2]).$op()
          ($decided, $neutral)
      dim:
        text: With `dim` each leaf is reduced along that batch dimension, which leaves the batch size and the names.
        check: |
          >>> result = td.$op(-1)
          >>> plain(result), batch(result), result.names
          ({'arm': {'angle': [[$neutral], [$decided]]}, 'pos': [$neutral, $neutral]}, [2], ['env'])
      no-tensors:
        text: Non-tensor data does not count, and with no tensors the answer is `$neutral`.
        given: ""
        check: |
          >>> dense({}, [2]).$op(), dense({"task": "reach", "note": ""}, [2]).$op()
          ($neutral, $neutral)
      aftermath:
        text: A `TensorDict` gives an unlocked result on its device, with the names of the dimensions that remain. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(0))
          {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(0))
          True
    raises:
      dim-range:
        type: RuntimeError
        when: "`dim` is not a batch dimension."
        call: td.$op(2)
        control: td.$op(1)
    samples:
      whole: {call: td.$op(), effect: reads, values: computed, dtype: bool, needs: [eager, integers], light: $sample_light}
      last:
        call: td.$op(last)
        effect: copy
        values: computed
        dtype: bool
        leaf: x.$op(1)
        needs: [integers]
        light: $sample_light2
    examples:
      compare:
        text: Turn a comparison into one answer.
        code: |
          >>> from tensordict import TensorDict
          >>> (TensorDict(obs=[1, 2], goal={"pos": [3, -4]}) > 0).$op()
          $decided
guides:
  TensorDictBase.all:
    usage: >-
      A comparison of tensordicts gives a tensordict of booleans, which `if` cannot test. Write `(a == b).all()` to
      get one answer. [[TensorDictBase.any]] asks whether at least one element is true. In tests, [[assert_close]]
      allows for rounding and says which key differs.
    examples:
      each-episode:
        text: With `dim` the answer is a tensordict, which has lost that batch dimension.
        code: |
          >>> from tensordict import TensorDict
          >>> episodes = TensorDict(alive=[[True, True], [True, False]], batch_size=[2, 2])
          >>> episodes.all(dim=1)["alive"]
          tensor([ True, False])
