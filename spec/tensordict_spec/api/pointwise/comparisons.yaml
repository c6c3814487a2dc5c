# `result` is for [1, 2, 3] and 2. `foreign` is the answer for an operand of an unknown type.
family: comparisons
defaults: {refuses: "yes", equality: "no", reflected: "no", or_raises: ", or raises `TypeError`", what: a boolean leaf, foreign: "False", sample_dtype: "float32", sample_if: "yes"}
members:
  - {op: eq, sign: "==", result: "False, True, False", refuses: "no", equality: "yes", or_raises: ""}
  - {op: ne, sign: "!=", result: "True, False, True", refuses: "no", equality: "yes", or_raises: "", foreign: "True"}
  - {op: lt, sign: "<", result: "True, False, False"}
  - {op: le, sign: "<=", result: "True, True, False"}
  - {op: gt, sign: ">", result: "False, False, True"}
  - {op: ge, sign: ">=", result: "False, True, True"}
  - {op: or, sign: "|", result: "3, 2, 3", reflected: "yes", what: "the bitwise OR, which for booleans is the logical one", sample_dtype: "bool", sample_if: "no"}
  - {op: xor, sign: "^", result: "3, 0, 1", reflected: "yes", foreign: "True", what: "the bitwise XOR, which for booleans is the logical one", sample_dtype: "bool", sample_if: "no"}
entries:
  - name: TensorDictBase.__${op}__
    summary: Return `self $sign other`, leaf by leaf.
    signature: (other, /)
    params: &params
      other: {type: TensorDictBase | dict | Tensor | np.ndarray | float, text: "The other operand. It meets the leaves as [[arithmetic]] describes."}
    returns: {type: Self | bool, text: "A new tensordict, or from `==` and `!=` a `bool` for an operand of another type."}
    see: [arithmetic, TensorDictBase.all, TensorDictBase.any]
    uses: [leaves-of]
    given: &given |
      x, y, row = tensor([[6, 2], [1, 3]]), tensor([[6, 4], [0, 5]]), tensor([2, 3])
      td = make(leaves(x), [2], names=["env"])
    clauses:
      values:
        text: Each leaf gives $what. The operand is a tensordict or a dict with the same keys, a tensor with one value for each element of the batch, or a number.
        check: |
          >>> assert_same(td $sign make(leaves(y), [2]), leaves(x $sign y))
          >>> assert_same(td $sign leaves(y), leaves(x $sign y))
          >>> assert_same(td $sign row, leaves(x $sign row[:, None]))
          >>> assert_same(td $sign 2, leaves(x $sign 2))
      metadata:
        text: The result is not locked. It has dimension names only if the operand is a tensor with dimensions.
        check: |
          >>> _ = td.lock_()
          >>> (td $sign 2).is_locked, (td $sign 2).names, (dense(leaves(x), [2], names=["env"]) $sign row).names
          (False, [None], ['env'])
      foreign:
        text: An operand of any other type gives `$foreign`$or_raises.
        check: |
          >>> def answer(operand):
          ...     try:
          ...         return td $sign operand
          ...     except TypeError:
          ...         return $foreign if "$refuses" == "yes" else "refused"
          >>> answer(None), answer("text")
          ($foreign, $foreign)
      non-tensor:
        if: $equality
        text: Non-tensor data under the same key is compared for each element of the batch.
        needs: [holds-stacks, str-stays-str]
        check: |
          >>> sides = lambda *rows: make({"pos": zeros(2), "side": tensordict.NonTensorStack(*rows)}, [2])
          >>> (sides("left", "right") $sign sides("left", "left")).get("side").tolist() == ["left" $sign "left", "right" $sign "left"]
          True
      aftermath:
        text: With a number, a `TensorDict` gives an unlocked result on its device, without names and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td $sign 0, dtype=torch.int64)
          {'names': [None, None], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td $sign 0, dtype=torch.int64)
          True
      array:
        text: A NumPy array of numbers acts as the tensor with its values.
        profile: hardened
        needs: [cpu]
        check: |
          >>> assert_same(td $sign np.array([3, 2])[::-1], leaves(x $sign row[:, None]))
      tensor-and-object:
        if: $equality
        text: A tensor and non-tensor data under one key are equal only where the data is the same numbers.
        profile: hardened
        given: ""
        check: |
          >>> boxed = lambda value: dense({"a": tensordict.NonTensorData(value)}, [])
          >>> pair, nothing = dense({"a": tensor([1, 2])}, []), dense({"a": zeros(0)}, [])
          >>> (pair $sign boxed((1, 3)))["a"].tolist() == [1 $sign 1, 2 $sign 3]
          True
          >>> (boxed("text") $sign pair)["a"].tolist() == [1 $sign "text"] * 2, (nothing $sign boxed(()))["a"].tolist()
          (True, [])
    raises:
      keys:
        type: KeyError
        when: The operand has other keys.
        call: 'td $sign dense({**leaves(y), "extra": y}, [2])'
        control: td $sign dense(leaves(y), [2])
        mentions: extra
      foreign-warning:
        if: $refuses
        type: TypeError
        when: The operand has another type.
        profile: hardened
        call: td $sign None
        control: td $sign 2
    samples:
      other:
        call: td $sign other
        effect: copy
        values: computed
        leaf: x $sign y
        dtype: $sample_dtype
        needs: [only-tensors, integers]
      number:
        if: $sample_if
        call: td $sign number
        effect: copy
        values: computed
        leaf: x $sign number
        needs: [only-tensors]
    examples:
      basic:
        text: A number meets every element.
        code: |
          >>> from tensordict import TensorDict
          >>> (TensorDict(step=[1, 2, 3]) $sign 2)["step"].tolist()
          [$result]
  - name: TensorDictBase.__r${op}__
    if: $reflected
    summary: Return `other $sign self`, leaf by leaf.
    signature: (other, /)
    params: *params
    returns: {type: Self, text: A new tensordict.}
    see: ["TensorDictBase.__${op}__"]
    uses: [leaves-of]
    given: *given
    clauses:
      values:
        text: A number or a tensor may stand on the left of `$sign`.
        check: |
          >>> assert_same(2 $sign td, leaves(2 $sign x))
          >>> assert_same(row $sign td, leaves(row[:, None] $sign x))
      aftermath:
        text: With a number, a `TensorDict` gives an unlocked result on its device, without names and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: 0 $sign td, dtype=torch.int64)
          {'names': [None, None], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: 0 $sign td, dtype=torch.int64)
          True
    samples:
      number:
        call: True $sign td
        effect: copy
        values: computed
        dtype: bool
        leaf: True $sign x
        needs: [only-tensors, integers]
    examples:
      basic:
        text: A number on the left.
        code: |
          >>> from tensordict import TensorDict
          >>> (2 $sign TensorDict(step=[1, 2, 3]))["step"].tolist()
          [$result]
