family: losses
defaults: {beta: ""}
members:
  - {op: l1_loss, what: the absolute difference, result: "1.75"}
  - {op: mse_loss, what: the squared difference, result: "4.625"}
  - {op: smooth_l1_loss, what: "a difference that is squared near zero and absolute further out", result: "1.3125", beta: ", beta=1.0"}
entries:
  - name: torch.nn.functional.$op
    type: function
    summary: Return `$op` between each leaf of one tensordict and the same leaf of another.
    signature: (input, target, *, reduction='mean'$beta)
    params:
      input: {type: TensorDictBase, text: The predictions.}
      target: {type: TensorDictBase, text: "What they should be, under the same keys."}
      reduction: {type: str, text: '`"mean"`, `"sum"` or `"none"`.'}
      beta: {if: $beta, type: float, text: The difference at which the square gives way to the absolute value.}
    returns: {type: TensorDictBase, text: The loss for each key.}
    needs: [every-torch-function]
    uses: [leaves-of]
    given: |
      F, x, y = torch.nn.functional, count(2, 2), tensor([[0.5, 4.0], [-1.0, 3.25]])
      td, target = make(leaves(x), [2]), make(leaves(y), [2])
      expected = lambda **kw: {"pos": F.$op(x[:, 0], y[:, 0], **kw), "arm": {"angle": F.$op(x, y, **kw)}}
    clauses:
      reduced:
        text: Each leaf gives the mean of $what, or with `reduction="sum"` the sum. The result has no batch dimensions.
        check: |
          >>> assert_same(F.$op(td, target), expected())
          >>> assert_same(F.$op(td, target, reduction="sum"), expected(reduction="sum"))
          >>> batch(F.$op(td, target))
          []
      unreduced:
        text: With `reduction="none"` the leaves keep their shapes, and the result has the batch size.
        check: |
          >>> assert_same(F.$op(td, target, reduction="none"), dense(expected(reduction="none"), [2]))
      beta:
        if: $beta
        text: "`beta` is passed on to torch."
        check: |
          >>> assert_same(F.$op(td, target, beta=5.0), expected(beta=5.0))
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.nn.functional.$op(td, td))
          True
      aftermath:
        text: With `reduction="none"`, the result has the names and the device of the input.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.nn.functional.$op(td, marked(), reduction="none"), "names", "device")
          {'names': ['env', 'time'], 'device': 'cpu'}
    raises:
      keys:
        type: KeyError
        when: "`target` lacks a key of `input`."
        call: 'F.$op(td, dense({"pos": zeros(2)}, [2]))'
        control: F.$op(td, dense(leaves(y), [2]))
        mentions: arm
    samples:
      each: {call: 'torch.nn.functional.$op(td, other, reduction="none")', effect: copy, values: computed, light: yes}
    examples:
      per-key:
        text: One loss for each output of a model.
        code: |
          >>> import torch.nn.functional as F
          >>> from tensordict import TensorDict
          >>> F.$op(TensorDict(value=[0.5, 3.0]), TensorDict(value=[0.0, 0.0]))["value"].item()
          $result
