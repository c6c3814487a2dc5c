family: add-scaled
members:
  - {op: addcmul, sign: "*", star: "*, ", result: "13.0, 25.0", first: first factor, second: second factor, sample_light: "no", sample_light2: "no"}
  - {op: addcdiv, sign: /, star: "", result: "4.0, 7.0", first: numerator, second: denominator, sample_light: "yes", sample_light2: "yes"}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with `value * other1 $sign other2` added to every leaf.
    signature: (other1, other2, ${star}value=1)
    params: &params
      other1: {type: TensorDictBase | Tensor, text: The $first.}
      other2: {type: TensorDictBase | Tensor, text: The $second.}
      value: {type: float, text: A further factor.}
    returns: {type: Self, text: "A new tensordict, as [[arithmetic]] describes."}
    see: [arithmetic]
    uses: [leaves-of]
    given: &given |
      x, y, z, row = count(2, 2), count(2, 2) * 3 + 1, count(2, 2) + 2, tensor([4.0, 5.0])
      td, first, second = (make(leaves(t), [2]) for t in (x, y, z))
    clauses:
      values:
        text: Each leaf `x` gives `x + value * other1 $sign other2`. Either operand is a tensordict, or a tensor over the batch. The tensordict itself is unchanged.
        check: |
          >>> assert_same(td.$op(first, second), leaves(x + y $sign z))
          >>> assert_same(td.$op(first, row, value=3), leaves(x + 3 * y $sign row[:, None]))
          >>> assert_same(td.$op(row, second), leaves(x + row[:, None] $sign z))
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(td, td + 1))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(td, td + 1))
          True
    raises:
      keys:
        type: KeyError
        when: A tensordict operand lacks one of the keys.
        call: 'td.$op(first, dense({"pos": row}, [2]))'
        control: 'td.$op(first, dense(leaves(z), [2]))'
        mentions: arm
    samples:
      other:
        call: "td.$op(other, other, value=2)"
        effect: copy
        values: computed
        leaf: "x.$op(y, y, value=2)"
        light: $sample_light
    examples:
      basic:
        text: One step that scales and adds.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(weight=[1.0, 1.0], batch_size=[2])
          >>> td.$op(TensorDict(weight=[3.0, 6.0], batch_size=[2]), torch.tensor(2.0).expand(2), value=2)["weight"].tolist()
          [$result]
  - name: TensorDictBase.${op}_
    summary: Add `value * other1 $sign other2` to every leaf, in place.
    signature: (other1, other2, *, value=1)
    params: *params
    returns: {type: Self, text: This tensordict.}
    see: [arithmetic::in-place, TensorDictBase.$op]
    uses: [leaves-of]
    given: *given
    clauses:
      values:
        text: The leaves receive what [[TensorDictBase.$op]] gives, and the tensordict is the result.
        check: |
          >>> td.${op}_(first, second).${op}_(first, row, value=3) is td
          True
          >>> assert_same(td, leaves(x + y $sign z + 3 * y $sign row[:, None]))
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.${op}_(td, td + 1))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
    samples:
      other:
        call: "td.${op}_(other, other, value=2)"
        effect: writes
        values: computed
        leaf: "x.${op}_(y, y, value=2)"
        light: $sample_light2
    examples:
      basic:
        text: Update weights where they are.
        code: |
          >>> from tensordict import TensorDict
          >>> td = TensorDict(weight=[1.0, 1.0])
          >>> _ = td.${op}_(TensorDict(weight=[3.0, 6.0]), TensorDict(weight=[2.0, 2.0]), value=2)
          >>> td["weight"].tolist()
          [$result]
  - name: torch.$op
    type: function
    summary: Call `$op` on a tensordict.
    signature: (input, tensor1, tensor2, /, *, value=1)
    params:
      input: {type: TensorDictBase, text: What is added to.}
      tensor1: {type: TensorDictBase | Tensor, text: The $first.}
      tensor2: {type: TensorDictBase | Tensor, text: The $second.}
      value: {type: float, text: A further factor.}
    returns: {type: TensorDictBase, text: A new tensordict.}
    see: [TensorDictBase.$op]
    uses: [leaves-of]
    given: *given
    clauses:
      method:
        text: The result is that of [[TensorDictBase.$op]].
        check: |
          >>> assert_same(torch.$op(td, first, second, value=3), leaves(x + 3 * y $sign z))
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.$op(td, td, td + 1))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: torch.$op(td, td, td + 1))
          True
      unscaled:
        text: Without `value`, the factor is 1.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> assert_same(torch.$op(marked(), marked(), marked() + 1), torch.$op(marked(), marked(), marked() + 1, value=1))
    samples:
      other: {call: "torch.$op(td, other, other)", effect: copy, values: computed, light: yes, leaf: "torch.$op(x, y, y)"}
    examples:
      basic:
        text: Code written for tensors takes tensordicts.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td, a, b = (TensorDict(weight=x) for x in ([1.0, 1.0], [3.0, 6.0], [2.0, 2.0]))
          >>> torch.$op(td, a, b, value=2)["weight"].tolist()
          [$result]
---
fixture: lerp-operands
text: A start `td` and an `end`, with the leaves `x` and `y`. It needs `leaves-of`.
code: |
  x, y, row = count(2, 2), count(2, 2) * 3 + 8, tensor([0.25, 2.0])
  td, end = make(leaves(x), [2]), make(leaves(y), [2])
---
name: TensorDictBase.lerp
summary: Return a tensordict that lies a fraction `weight` of the way to `end`.
signature: (end, weight)
params:
  end: {type: TensorDictBase | Tensor, text: Where a weight of 1 leads.}
  weight: {type: TensorDictBase | Tensor | float, text: How far to go.}
returns: {type: Self, text: "A new tensordict, as [[arithmetic]] describes."}
see: [arithmetic, TensorDictBase.lerp_]
uses: [leaves-of, lerp-operands]
clauses:
  values:
    text: Each leaf `x` gives `x + weight * (end - x)`. The tensordict itself is unchanged.
    check: |
      >>> assert_same(td.lerp(end, 0.25), leaves(x + 0.25 * (y - x)))
      >>> assert_same(td, leaves(x))
  operands:
    text: "`end` and `weight` may each be a tensordict, or a tensor over the batch."
    check: |
      >>> assert_same(td.lerp(end, row), leaves(x + row[:, None] * (y - x)))
      >>> assert_same(td.lerp(row, end), leaves(x + y * (row[:, None] - x)))
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.lerp(td, 0.5))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.lerp(td, 0.5))
      True
raises:
  keys:
    type: KeyError
    when: A tensordict operand lacks one of the keys.
    call: 'td.lerp(dense({"pos": row}, [2]), 0.5)'
    control: 'td.lerp(dense(leaves(y), [2]), 0.5)'
    mentions: arm
samples:
  other: {call: "td.lerp(other, number)", effect: copy, values: computed, leaf: "x.lerp(y, number)"}
examples:
  halfway:
    text: The pose halfway between two others.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(angle=[0.0, 2.0]).lerp(TensorDict(angle=[1.0, 6.0]), 0.5)["angle"]
      tensor([0.5000, 4.0000])
---
name: TensorDictBase.lerp_
summary: Move every leaf a fraction `weight` of the way to `end`, in place.
signature: (end, weight)
params:
  end: {type: TensorDictBase | Tensor, text: Where a weight of 1 leads.}
  weight: {type: TensorDictBase | Tensor | float, text: How far to go.}
returns: {type: Self, text: This tensordict.}
see: [arithmetic::in-place, TensorDictBase.lerp]
uses: [leaves-of, lerp-operands]
clauses:
  values:
    text: The leaves receive what [[TensorDictBase.lerp]] gives, and the tensordict is the result.
    check: |
      >>> td.lerp_(end, 0.25).lerp_(end, row) is td
      True
      >>> assert_same(td, leaves(x.lerp(y, 0.25).lerp(y, row[:, None])))
  aftermath:
    text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.lerp_(td, 0.5))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
samples:
  other: {call: "td.lerp_(other, number)", effect: writes, values: computed, leaf: "x.lerp_(y, number)"}
examples:
  target-network:
    text: Let a target network trail the one that is trained.
    code: |
      >>> from tensordict import TensorDict
      >>> target, online = TensorDict(weight=[0.0, 0.0]), TensorDict(weight=[10.0, 20.0])
      >>> target.lerp_(online, 0.1)["weight"]
      tensor([1., 2.])
---
name: torch.lerp
type: function
summary: Call `lerp` on a tensordict.
signature: (input, end, weight)
params:
  input: {type: TensorDictBase, text: The start.}
  end: {type: TensorDictBase | Tensor, text: Where a weight of 1 leads.}
  weight: {type: TensorDictBase | Tensor | float, text: How far to go.}
returns: {type: TensorDictBase, text: A new tensordict.}
see: [TensorDictBase.lerp]
uses: [leaves-of, lerp-operands]
clauses:
  method:
    text: The result is that of [[TensorDictBase.lerp]].
    check: |
      >>> assert_same(torch.lerp(td, end, 0.25), leaves(x + 0.25 * (y - x)))
  aftermath:
    text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: torch.lerp(td, td, 0.5))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: torch.lerp(td, td, 0.5))
      True
samples:
  other: {call: "torch.lerp(td, other, other)", effect: copy, values: computed, light: yes, leaf: "x.lerp(y, y)"}
examples:
  halfway:
    text: The pose halfway between two others.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> torch.lerp(TensorDict(angle=0.0), TensorDict(angle=6.0), 0.5)["angle"]
      tensor(3.)
