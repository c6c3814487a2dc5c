# `result` is for [6, 3] and 2, and `reflected` for the two the other way round.
family: arithmetic-operators
defaults: {dtype: float32, point: ".0", reflected: "", augmented: "yes", tensor: row, aligned: "row[:, None]", bitwise: "no", sample_dtype: "float32", sample_call: "2 + td", sample_leaf: "2 + x", sample_dtype2: "float32"}
members:
  - {op: add, sign: +, method: add, result: "8.0, 5.0", reflected: "8.0, 5.0"}
  - {op: sub, sign: "-", method: sub, result: "4.0, 1.0", reflected: "-4.0, -1.0", sample_call: "2 - td", sample_leaf: "2 - x"}
  - {op: mul, sign: "*", method: mul, result: "12.0, 6.0", reflected: "12.0, 6.0", sample_call: "2 * td", sample_leaf: "2 * x"}
  - {op: truediv, sign: /, method: div, result: "3.0, 1.5", reflected: "0.3333, 0.6667", sample_call: "2 / td", sample_leaf: "2 / x"}
  - {op: pow, sign: "**", method: pow, result: "36.0, 9.0"}
  - {op: mod, sign: "%", method: mod, result: "0.0, 1.0", augmented: "no"}
  - {op: and, sign: "&", method: bitwise_and, result: "2, 2", reflected: "2, 2", augmented: "no", dtype: int64, point: "", tensor: tensor(3), aligned: "3", bitwise: "yes", sample_dtype: "bool", sample_call: "True & td", sample_leaf: "True & x", sample_dtype2: "bool"}
entries:
  - name: TensorDictBase.__${op}__
    summary: Return `self $sign other`, leaf by leaf.
    signature: (other, /)
    params: &params
      other: {type: TensorDictBase | Tensor | float, text: "The other operand. It meets the leaves as [[arithmetic]] describes."}
    returns: &returns {type: Self, text: A new tensordict.}
    see: [arithmetic, TensorDictBase.$method]
    uses: [leaves-of]
    given: &given |
      x = tensor([[6, -3], [1, 5]], dtype=torch.$dtype)
      y = tensor([[2, 4], [3, -2]], dtype=torch.$dtype)
      row = tensor([3, 2], dtype=torch.$dtype)
      td, other = make(leaves(x), [2]), make(leaves(y), [2])
    clauses:
      values:
        text: "`td $sign other` gives what [[TensorDictBase.$method]] gives."
        check: |
          >>> assert_same(td $sign other, leaves(x $sign y))
          >>> assert_same(td $sign $tensor, leaves(x $sign $aligned))
          >>> assert_same(td $sign 2, leaves(x $sign 2))
      tensor:
        if: $bitwise
        text: As for that method, a tensor on either side lines up with the batch dimensions.
        profile: hardened
        check: |
          >>> assert_same(td $sign row, leaves(x $sign row[:, None]))
          >>> assert_same(row $sign td, td $sign row)
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: (td $sign td, td $sign 1), dtype=torch.$dtype)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: (td $sign td, td $sign 1), dtype=torch.$dtype)
          True
    raises:
      keys:
        type: KeyError
        when: Two tensordicts have different keys.
        call: 'td $sign dense({**leaves(y), "extra": y}, [2])'
        control: td $sign dense(leaves(y), [2])
        mentions: extra
    samples:
      other:
        call: td $sign other
        effect: copy
        values: computed
        leaf: x $sign y
        dtype: $sample_dtype
        needs: [only-tensors, integers]
    examples:
      basic:
        text: A number meets every element.
        code: |
          >>> from tensordict import TensorDict
          >>> (TensorDict(score=[6$point, 3$point]) $sign 2)["score"].tolist()
          [$result]
  - name: TensorDictBase.__r${op}__
    if: $reflected
    summary: Return `other $sign self`, leaf by leaf.
    signature: (other, /)
    params: *params
    returns: *returns
    see: [arithmetic, "TensorDictBase.__${op}__"]
    uses: [leaves-of]
    given: *given
    clauses:
      values:
        text: A number or a tensor may stand on the left of `$sign`.
        check: |
          >>> assert_same(2 $sign td, leaves(2 $sign x))
          >>> assert_same($tensor $sign td, leaves($aligned $sign x))
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: (0 $sign td, 1 $sign td), dtype=torch.$dtype)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: (0 $sign td, 1 $sign td), dtype=torch.$dtype)
          True
    samples:
      number:
        call: $sample_call
        effect: copy
        values: computed
        leaf: $sample_leaf
        dtype: $sample_dtype2
        needs: [only-tensors, integers]
    examples:
      basic:
        text: A number on the left.
        code: |
          >>> from tensordict import TensorDict
          >>> (2 $sign TensorDict(score=[6$point, 3$point]))["score"].tolist()
          [$reflected]
  - name: TensorDictBase.__i${op}__
    if: $augmented
    summary: Perform `self $sign= other` on every leaf, in place.
    signature: (other, /)
    params: *params
    returns: {type: Self, text: This tensordict.}
    see: [arithmetic::in-place, "TensorDictBase.${method}_"]
    uses: [leaves-of]
    given: *given
    clauses:
      values:
        text: "`td $sign= other` acts as [[TensorDictBase.${method}_]], so the name stays bound to the same tensordict."
        check: |
          >>> before = td
          >>> td $sign= other
          >>> td is before
          True
          >>> assert_same(td, leaves(x $sign y))
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.__i${op}__(2))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
    samples:
      other: {call: "td $sign= other", effect: writes, values: computed, leaf: "x.__i${op}__(y)"}
    examples:
      basic:
        text: The tensor that was stored sees the change.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> score = torch.tensor([6.0, 3.0])
          >>> td = TensorDict(score=score)
          >>> td $sign= 2
          >>> score.tolist()
          [$result]
---
name: TensorDictBase.__rpow__
summary: Refuse `other ** self` for a base that is not a tensordict.
signature: (other, /)
params:
  other: {type: Tensor | float, text: The base.}
returns: {type: Never, text: It always raises.}
see: [TensorDictBase.__pow__]
given: |
  td = make({"bits": tensor([3.0, 4.0])}, [2])
clauses:
  tensordict-base:
    text: A tensordict can be an exponent when the base is a tensordict too.
    check: |
      >>> plain(make({"bits": full((2,), 2.0)}, [2]) ** td)
      {'bits': [8.0, 16.0]}
raises:
  number:
    type: NotImplementedError
    when: The base is a number.
    call: 2 ** td
    control: td ** 2
unsampled: It always raises an error.
examples:
  powers-of-two:
    text: Raise a number to each leaf with `apply`.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(bits=[3, 4]).apply(lambda bits: 2**bits)["bits"]
      tensor([ 8, 16])
---
family: unary-operators
members:
  - {op: abs, before: "abs(", after: ")", what: "the absolute value, as [[TensorDictBase.abs]] does", x: "-2, 3", y: "2, 3", sample_call: "abs(td)", sample_leaf: "abs(x)", sample_dtype: "float32"}
  - {op: neg, before: "-", after: "", what: "the negative, as [[TensorDictBase.neg]] does", x: "-2, 3", y: "2, -3", sample_call: "-td", sample_leaf: "-x", sample_dtype: "float32"}
  - {op: invert, before: "~", after: "", what: "the logical NOT of a boolean leaf, and the bitwise NOT of an integer one", x: "True, False", y: "False, True", sample_call: "~td", sample_leaf: "~x", sample_dtype: "bool"}
entries:
  - name: TensorDictBase.__${op}__
    summary: Return `${before}self$after`, leaf by leaf.
    signature: ()
    returns: {type: Self, text: A new tensordict.}
    see: [arithmetic]
    given: |
      flat, deep = tensor([$x]), tensor([[6, -3], [0, 5]])
      td = make({"pos": flat.clone(), "arm": {"angle": deep.clone()}}, [2], names=["env"])
    clauses:
      values:
        text: "`${before}td$after` gives $what. The result keeps the dimension names and the lock."
        check: |
          >>> _ = td.lock_()
          >>> result = ${before}td$after
          >>> assert_same(result, {"pos": ${before}flat$after, "arm": {"angle": ${before}deep$after}})
          >>> result.names, result.is_locked
          (['env'], True)
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: ${before}td$after, dtype=torch.int64)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: ${before}td$after, dtype=torch.int64)
          True
    samples:
      plain:
        call: $sample_call
        effect: copy
        values: computed
        leaf: $sample_leaf
        dtype: $sample_dtype
        needs: [integers]
    examples:
      basic:
        text: The operator reaches every leaf.
        code: |
          >>> from tensordict import TensorDict
          >>> td = TensorDict(state=[$x])
          >>> result = ${before}td$after
          >>> result["state"].tolist()
          [$y]
