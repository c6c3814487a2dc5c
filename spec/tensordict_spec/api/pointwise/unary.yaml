# One line for each function. `x` and `y` are the input and the result of its examples.
family: unary
defaults: {in_place: "yes", torch_in_place: "yes", extra: "7.0"}
members:
  - {op: abs, what: the absolute value, x: "-2.0, 3.0", y: "2.0, 3.0"}
  - {op: acos, what: the arc cosine, x: "1.0, 0.0", y: "0.0, 1.5708"}
  - {op: asin, what: the arc sine, x: "0.0, 1.0", y: "0.0, 1.5708"}
  - {op: atan, what: the arc tangent, x: "0.0, 1.0", y: "0.0, 0.7854"}
  - {op: ceil, what: the nearest whole number not below it, x: "-1.7, 1.2", y: "-1.0, 2.0"}
  - {op: cos, what: the cosine, x: "0.0, 1.0", y: "1.0, 0.5403"}
  - {op: cosh, what: the hyperbolic cosine, x: "0.0, 1.0", y: "1.0, 1.5431"}
  - {op: erf, what: the error function, x: "0.0, 1.0", y: "0.0, 0.8427"}
  - {op: erfc, what: one minus the error function, x: "0.0, 1.0", y: "1.0, 0.1573"}
  - {op: exp, what: the exponential, x: "0.0, 2.0", y: "1.0, 7.3891"}
  - {op: expm1, what: the exponential minus one, x: "0.0, 2.0", y: "0.0, 6.3891"}
  - {op: floor, what: the nearest whole number not above it, x: "-1.2, 1.7", y: "-2.0, 1.0"}
  - {op: frac, what: the signed fractional part, x: "-1.25, 2.5", y: "-0.25, 0.5"}
  - {op: lgamma, what: the logarithm of the absolute gamma function, x: "1.0, 4.0", y: "0.0, 1.7918", torch_in_place: "no"}
  - {op: log, what: the natural logarithm, x: "1.0, 10.0", y: "0.0, 2.3026"}
  - {op: log10, what: the logarithm to base 10, x: "1.0, 100.0", y: "0.0, 2.0"}
  - {op: log1p, what: the natural logarithm of one plus it, x: "0.0, 9.0", y: "0.0, 2.3026"}
  - {op: log2, what: the logarithm to base 2, x: "1.0, 8.0", y: "0.0, 3.0"}
  - {op: neg, what: the negative, x: "-2.0, 3.0", y: "2.0, -3.0"}
  - {op: reciprocal, what: one divided by it, x: "4.0, -0.5", y: "0.25, -2.0"}
  - {op: round, what: "the nearest whole number, or the even one in a tie", x: "1.7, 2.5", y: "2.0, 2.0"}
  - {op: sigmoid, what: the logistic function, x: "0.0, 2.0", y: "0.5, 0.8808"}
  - {op: sign, what: "its sign, as -1, 0 or 1", x: "-2.5, 3.0", y: "-1.0, 1.0", torch_in_place: "no"}
  - {op: sin, what: the sine, x: "0.0, 1.0", y: "0.0, 0.8415"}
  - {op: sinh, what: the hyperbolic sine, x: "0.0, 1.0", y: "0.0, 1.1752"}
  - {op: sqrt, what: the square root, x: "4.0, 9.0", y: "2.0, 3.0"}
  - {op: tan, what: the tangent, x: "0.0, 1.0", y: "0.0, 1.5574"}
  - {op: tanh, what: the hyperbolic tangent, x: "0.0, 1.0", y: "0.0, 0.7616"}
  - {op: trunc, what: the whole part, x: "-1.7, 1.7", y: "-1.0, 1.0"}
  - {op: isfinite, what: whether it is neither infinite nor NaN, x: "1.0, torch.inf, torch.nan", y: "True, False, False", in_place: "no", torch_in_place: "no"}
  - {op: isnan, what: whether it is NaN, x: "torch.inf, torch.nan", y: "False, True", in_place: "no", torch_in_place: "no"}
  - {op: isneginf, what: whether it is minus infinity, x: "-torch.inf, torch.inf", y: "True, False", in_place: "no", torch_in_place: "no"}
  - {op: isposinf, what: whether it is plus infinity, x: "-torch.inf, torch.inf", y: "False, True", in_place: "no", torch_in_place: "no"}
  - {op: isreal, what: whether its imaginary part is zero, x: "1.0, 2j", y: "True, False", in_place: "no", torch_in_place: "no", extra: 7j}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with `torch.$op` of every leaf.
    signature: ()
    returns: {type: Self, text: "A new tensordict, as [[arithmetic]] describes."}
    see: [arithmetic, torch.$op]
    uses: [leaves-of]
    given: &given |
      x = tensor([[-2.5, -0.6, 0.25, torch.inf, -torch.inf], [0.75, 1.5, 3.7, torch.nan, $extra]])
      td = make(leaves(x), [2])
    clauses:
      values:
        text: Each element of each leaf, at any depth, gives $what. The tensordict itself is unchanged.
        check: |
          >>> assert_same(td.$op(), leaves(torch.$op(x)))
          >>> assert_same(td, leaves(x))
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op())
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op())
          True
    samples:
      plain: {call: td.$op(), effect: copy, values: computed, leaf: x.$op()}
    examples:
      basic:
        text: One call covers the nested entries too.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(arm={"angle": torch.tensor([$x])})
          >>> td.$op()["arm", "angle"].tolist()
          [$y]
  - name: TensorDictBase.${op}_
    if: $in_place
    summary: Apply `torch.$op` to every leaf, in place.
    signature: ()
    returns: {type: Self, text: This tensordict.}
    see: [arithmetic::in-place, TensorDictBase.$op]
    uses: [leaves-of]
    given: *given
    clauses:
      values:
        text: The leaves receive what [[TensorDictBase.$op]] gives, and the tensordict is the result.
        check: |
          >>> td.${op}_() is td
          True
          >>> assert_same(td, leaves(torch.$op(x)))
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.${op}_())
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
    samples:
      plain: {call: "td.${op}_()", effect: writes, values: computed, leaf: "x.${op}_()"}
    examples:
      basic:
        text: The tensor that was stored sees the change.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> angle = torch.tensor([$x])
          >>> _ = TensorDict(angle=angle).${op}_()
          >>> angle.tolist()
          [$y]
  - name: torch.$op
    type: function
    summary: Call `$op` on a tensordict.
    signature: (input)
    params: &params
      input: {type: TensorDictBase, text: The tensordict.}
    returns: {type: TensorDictBase, text: A new tensordict.}
    see: [TensorDictBase.$op]
    uses: [leaves-of]
    given: *given
    clauses:
      method:
        text: The result is that of [[TensorDictBase.$op]], and `input` is unchanged.
        check: |
          >>> assert_same(torch.$op(td), leaves(torch.$op(x)))
          >>> assert_same(td, leaves(x))
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.$op(td))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.$op(td))
          True
    samples:
      plain: {call: torch.$op(td), effect: copy, values: computed, light: yes, leaf: torch.$op(x)}
    examples:
      basic:
        text: Code written for tensors takes a tensordict.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> torch.$op(TensorDict(angle=torch.tensor([$x])))["angle"].tolist()
          [$y]
  - name: torch.${op}_
    if: $torch_in_place
    type: function
    summary: Call `${op}_` on a tensordict.
    signature: (input)
    params: *params
    returns: {type: TensorDictBase, text: "`input`."}
    see: ["TensorDictBase.${op}_"]
    needs: [every-torch-function]
    uses: [leaves-of]
    given: *given
    clauses:
      method:
        text: "`input` changes as under [[TensorDictBase.${op}_]], and is the result."
        check: |
          >>> torch.${op}_(td) is td
          True
          >>> assert_same(td, leaves(torch.$op(x)))
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.${op}_(td))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
    samples:
      plain: {call: "torch.${op}_(td)", effect: writes, values: computed, light: yes, leaf: "torch.${op}_(x)"}
    examples:
      basic:
        text: Change a tensordict where it is.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(angle=torch.tensor([$x]))
          >>> _ = torch.${op}_(td)
          >>> td["angle"].tolist()
          [$y]
