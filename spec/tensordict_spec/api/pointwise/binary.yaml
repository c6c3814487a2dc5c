# One line for each function. In `formula`, x is a leaf and y its operand. `result` is for x = [6, 3] and y = [2, 4].
family: binary
defaults: {dtype: float32, keywords: ", *, default=None", keywords_: "", torch_keywords: "", default: "yes", alpha: "", number: "yes", in_place: "yes", torch: "yes", torch_in_place: "no", point: ".0", sample_leaf: "x.add(y)", sample_dtype: "float32", sample_if: "yes", sample_if2: "yes", sample_leaf2: "x.add_(y)", sample_dtype2: "float32"}
members:
  - {op: add, formula: x + y, result: "8.0, 7.0", alpha: x + 3 * y, keywords: ", *, alpha=None, default=None", torch_keywords: ", *, alpha=1", keywords_: ", *, alpha=None"}
  - {op: sub, formula: x - y, result: "4.0, -1.0", alpha: x - 3 * y, keywords: ", *, alpha=None, default=None", torch_keywords: ", *, alpha=1", keywords_: ", alpha=None", sample_leaf: "x.sub(y)", sample_leaf2: "x.sub_(y)"}
  - {op: rsub, formula: y - x, result: "-4.0, 1.0", alpha: y - 3 * x, keywords: ", *, alpha=None, default=None", torch_keywords: ", *, alpha=1", in_place: "no", sample_leaf: "torch.rsub(x, y)", sample_if: "no", sample_if2: "no"}
  - {op: mul, formula: x * y, result: "12.0, 12.0", sample_leaf: "x.mul(y)", sample_leaf2: "x.mul_(y)"}
  - {op: div, formula: x / y, result: "3.0, 0.75", sample_leaf: "x.div(y)", sample_leaf2: "x.div_(y)"}
  - {op: pow, formula: x ** y, result: "36.0, 81.0", sample_leaf: "x.pow(y)", sample_leaf2: "x.pow_(y)"}
  - {op: mod, formula: x % y, result: "0.0, 3.0", keywords: "", default: "no", in_place: "no", torch: "no", sample_leaf: "x % y", sample_if: "no", sample_if2: "no"}
  - {op: maximum, formula: "torch.maximum(x, y)", result: "6.0, 4.0", sample_leaf: "x.maximum(y)", sample_if2: "no", sample_leaf2: "x.copy_(x.maximum(y))"}
  - {op: minimum, formula: "torch.minimum(x, y)", result: "2.0, 3.0", sample_leaf: "x.minimum(y)", sample_if2: "no", sample_leaf2: "x.copy_(x.minimum(y))"}
  - {op: clamp_min, formula: "torch.clamp_min(x, y)", result: "6.0, 4.0", keywords: ", default=None", torch_in_place: "yes", sample_leaf: "x.clamp_min(y)", sample_leaf2: "x.clamp_min_(y)"}
  - {op: clamp_max, formula: "torch.clamp_max(x, y)", result: "2.0, 3.0", torch_in_place: "yes", sample_leaf: "x.clamp_max(y)", sample_leaf2: "x.clamp_max_(y)"}
  - {op: bitwise_and, formula: x & y, result: "2, 0", dtype: int64, point: "", in_place: "no", sample_leaf: "x.bitwise_and(y)", sample_dtype: "int64", sample_if: "no", sample_if2: "no", sample_dtype2: "int64"}
  - {op: logical_and, formula: "torch.logical_and(x, y)", result: "True, True", number: "no", in_place: "no", sample_leaf: "x.logical_and(y)", sample_dtype: "int64", sample_if: "no", sample_if2: "no", sample_dtype2: "int64"}
entries:
  - name: TensorDictBase.$op
    summary: Return a tensordict with `$op` of every leaf and `other`.
    signature: (other$keywords)
    params:
      other: &other
        type: TensorDictBase | Tensor | float
        text: The second operand. It meets the leaves as [[arithmetic]] describes.
      alpha:
        if: $alpha
        type: float | None
        text: A factor. With 3, the result is `$alpha`.
      default:
        if: $default
        type: Tensor | str | None
        text: How to treat a key that only one side has. `"intersection"` drops it, and a tensor takes the place of the missing leaf.
    returns: {type: Self, text: "A new tensordict, as [[arithmetic]] describes."}
    see: [arithmetic]
    uses: [leaves-of]
    given: &given |
      x = tensor([[6, -3], [0, 5]], dtype=torch.$dtype)
      y = tensor([[2, 4], [3, -2]], dtype=torch.$dtype)
      row = tensor([3, 2], dtype=torch.$dtype)
      td, other = make(leaves(x), [2]), make(leaves(y), [2])
      formula = lambda x, y: $formula
    clauses:
      values:
        text: Each leaf `x` gives `$formula`. `y` is the leaf of a tensordict under the same key, or a tensor with one value for each element of the batch. Neither operand changes.
        check: |
          >>> assert_same(td.$op(other), leaves(formula(x, y)))
          >>> assert_same(td.$op(row), leaves(formula(x, row[:, None])))
          >>> assert_same({"x": td, "y": other}, {"x": leaves(x), "y": leaves(y)})
      number:
        if: $number
        text: A number serves as `y` for every element.
        check: |
          >>> assert_same(td.$op(2), leaves(formula(x, tensor(2))))
      alpha:
        if: $alpha
        text: With `alpha=3` the result is `$alpha`.
        check: |
          >>> assert_same(td.$op(other, alpha=3), leaves($alpha))
      default:
        if: $default
        text: With `default="intersection"` the result has the keys that both sides have. With a tensor it has the keys of either, and the tensor stands for each missing leaf.
        given: |
          x, y = tensor([6, 3], dtype=torch.$dtype), tensor([4, 1], dtype=torch.$dtype)
          formula = lambda x, y: $formula
        check: |
          >>> left, right = dense({"both": x, "left": x}, [2]), dense({"both": y, "right": y}, [2])
          >>> assert_same(left.$op(right, default="intersection"), {"both": formula(x, y)})
          >>> two = tensor(2, dtype=x.dtype)
          >>> expected = {"both": formula(x, y), "left": formula(x, two), "right": formula(two, y)}
          >>> assert_same(left.$op(right, default=two), expected)
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: (td.$op(td), td.$op(td + 1)), dtype=torch.$dtype)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: (td.$op(td), td.$op(td + 1)), dtype=torch.$dtype)
          True
    raises:
      keys:
        type: KeyError
        when: A tensordict `other` has other keys, and no `default` is given.
        call: 'td.$op(dense({"pos": y[:, 0]}, [2]))'
        control: td.$op(dense(leaves(y), [2]))
        mentions: arm
    samples:
      other:
        call: td.$op(other)
        effect: copy
        values: computed
        leaf: $sample_leaf
        dtype: $sample_dtype
        needs: [integers]
      tensor: {if: $sample_if, call: 'td.$op(other.get("reward"))', effect: copy, values: computed, needs: [only-tensors]}
      number: {if: $sample_if2, call: td.$op(number), effect: copy, values: computed, leaf: x.$op(number)}
    examples:
      basic:
        text: Two tensordicts meet key by key.
        code: |
          >>> from tensordict import TensorDict
          >>> td = TensorDict(score=[6$point, 3$point], batch_size=[2])
          >>> td.$op(TensorDict(score=[2$point, 4$point], batch_size=[2]))["score"].tolist()
          [$result]
  - name: TensorDictBase.${op}_
    if: $in_place
    summary: Apply `$op` to every leaf and `other`, in place.
    signature: (other$keywords_)
    params:
      other: *other
      alpha:
        if: $alpha
        type: float | None
        text: A factor for `other`.
    returns: {type: Self, text: This tensordict.}
    see: [arithmetic::in-place, TensorDictBase.$op]
    uses: [leaves-of]
    given: *given
    clauses:
      values:
        text: Each leaf `x` becomes `$formula`, and the tensordict is the result. `y` comes from a tensordict, a tensor or a number.
        check: |
          >>> td.${op}_(other) is td
          True
          >>> assert_same(td, leaves(formula(x, y)))
          >>> assert_same(make(leaves(x), [2]).${op}_(row), leaves(formula(x, row[:, None])))
          >>> assert_same(make(leaves(x), [2]).${op}_(2), leaves(formula(x, tensor(2))))
      alpha:
        if: $alpha
        text: With `alpha=3` each leaf becomes `$alpha`.
        check: |
          >>> assert_same(td.${op}_(other, alpha=3), leaves($alpha))
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.${op}_(2))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
    raises:
      keys:
        type: KeyError
        when: A tensordict `other` lacks one of the keys. Keys that it alone has are ignored.
        call: 'td.${op}_(dense({"pos": y[:, 0]}, [2]))'
        control: 'td.${op}_(dense({**leaves(y), "extra": y}, [2]))'
        mentions: arm
    samples:
      other: {call: "td.${op}_(other)", effect: writes, values: computed, leaf: $sample_leaf2}
    examples:
      basic:
        text: The tensor that was stored sees the change.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> score = torch.tensor([6.0, 3.0])
          >>> _ = TensorDict(score=score, batch_size=[2]).${op}_(torch.tensor([2.0, 4.0]))
          >>> score.tolist()
          [$result]
  - name: torch.$op
    if: $torch
    type: function
    summary: Call `$op` on a tensordict.
    signature: (input, other, /$torch_keywords)
    params:
      input: &input {type: TensorDictBase, text: The first operand.}
      other: *other
      alpha: {if: $alpha, type: float, text: "A factor, as for the method."}
    returns: {type: TensorDictBase, text: A new tensordict.}
    see: [TensorDictBase.$op]
    uses: [leaves-of]
    given: *given
    clauses:
      method:
        text: The result is that of [[TensorDictBase.$op]], and `input` is unchanged.
        check: |
          >>> assert_same(torch.$op(td, other), leaves(formula(x, y)))
          >>> assert_same(torch.$op(td, row), leaves(formula(x, row[:, None])))
          >>> assert_same(td, leaves(x))
      alpha:
        if: $alpha
        text: "`alpha` is passed on."
        check: |
          >>> assert_same(torch.$op(td, other, alpha=3), leaves($alpha))
      aftermath:
        text: A `TensorDict` gives a result with its names, device and lock, and with new leaves. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: (torch.$op(td, td), torch.$op(td, td + 1)), dtype=torch.$dtype)
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: (torch.$op(td, td), torch.$op(td, td + 1)), dtype=torch.$dtype)
          True
    samples:
      other:
        call: "torch.$op(td, other)"
        effect: copy
        values: computed
        light: yes
        leaf: "torch.$op(x, y)"
        dtype: $sample_dtype2
        needs: [integers]
    examples:
      basic:
        text: A tensor gives one value for each element of the batch.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(score=[6$point, 3$point], batch_size=[2])
          >>> torch.$op(td, torch.tensor([2$point, 4$point]))["score"].tolist()
          [$result]
  - name: torch.${op}_
    if: $torch_in_place
    type: function
    summary: Call `${op}_` on a tensordict.
    signature: (input, other, /)
    params:
      input: *input
      other: *other
    returns: {type: TensorDictBase, text: "`input`."}
    see: ["TensorDictBase.${op}_"]
    needs: [every-torch-function]
    uses: [leaves-of]
    given: *given
    clauses:
      method:
        text: "`input` changes as under [[TensorDictBase.${op}_]], and is the result."
        check: |
          >>> torch.${op}_(td, other) is td
          True
          >>> assert_same(td, leaves(formula(x, y)))
      aftermath:
        text: A `TensorDict` keeps its names, device and lock, and the memory of its leaves.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: torch.${op}_(td, td))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
    samples:
      other: {call: "torch.${op}_(td, other)", effect: writes, values: computed, light: yes, leaf: "torch.${op}_(x, y)"}
    examples:
      basic:
        text: Bound a tensordict where it is.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> td = TensorDict(score=[6.0, 3.0], batch_size=[2])
          >>> _ = torch.${op}_(td, torch.tensor([2.0, 4.0]))
          >>> td["score"].tolist()
          [$result]
guides:
  TensorDictBase.add:
    usage: >-
      `td + other` does the same, so call `add` when you need `alpha` or `default`. Tensors are paired by key,
      whatever their order. [[TensorDictBase.add_]] and `+=` write into the existing tensors. [[arithmetic]] has the
      rules that all such operations share.
    examples:
      gradient-step:
        text: "`alpha` scales `other` first."
        code: |
          >>> from tensordict import TensorDict
          >>> params, grads = TensorDict(weight=1.0, bias=0.0), TensorDict(bias=4.0, weight=2.0)
          >>> params.add(grads, alpha=-0.25).to_dict()
          {'weight': tensor(0.5000), 'bias': tensor(-1.)}
      different-keys:
        text: "`default` says what to do with a key that one side lacks."
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> monday, tuesday = TensorDict(wins=3, draws=1), TensorDict(wins=2)
          >>> monday.add(tuesday, default="intersection").to_dict()
          {'wins': tensor(5)}
          >>> monday.add(tuesday, default=torch.tensor(0))["draws"]
          tensor(1)
