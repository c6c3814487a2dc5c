name: TensorDictBase.clamp
summary: Return a tensordict with every element brought between two bounds.
signature: (min=None, max=None, *, out=None)
params:
  min: {type: TensorDictBase | Tensor | float | None, text: The lower bound.}
  max: {type: TensorDictBase | Tensor | float | None, text: The upper bound.}
  out: {type: TensorDictBase | None, text: A tensordict whose leaves receive the result.}
returns: {type: Self, text: "A new tensordict, or `out`."}
see: [arithmetic, TensorDictBase.clamp_min, TensorDictBase.clamp_max]
uses: [leaves-of]
given: |
  x = tensor([[-3.0, 0.5], [4.0, 1.5]])
  td = make(leaves(x), [2])
clauses:
  bounds:
    text: An element below `min` gives `min`, and one above `max` gives `max`. Either bound may be left out. The tensordict itself is unchanged.
    check: |
      >>> plain(td.clamp(0, 1))
      {'arm': {'angle': [[0.0, 0.5], [1.0, 1.0]]}, 'pos': [0.0, 1.0]}
      >>> plain(td.clamp(min=0))["pos"], plain(td.clamp(max=1))["pos"]
      ([0.0, 4.0], [-3.0, 1.0])
  crossed:
    text: Where `min` exceeds `max`, the result is `max`.
    check: |
      >>> plain(td.clamp(2, 1))["pos"]
      [1.0, 1.0]
  operands:
    text: The bounds may be two tensordicts, or two tensors over the batch.
    check: |
      >>> assert_same(td.clamp(make(leaves(x / 2), [2]), make(leaves(x.abs() / 2), [2])), leaves(x / 2))
      >>> plain(td.clamp(tensor([0.0, 2.0]), tensor([1.0, 3.0])))["arm"]
      {'angle': [[0.0, 0.5], [3.0, 2.0]]}
  out:
    text: The result is copied into the leaves of `out`, which is returned.
    check: |
      >>> out = dense(leaves(zeros(2, 2)), [2])
      >>> pos = out.get("pos")
      >>> td.clamp(-1, 1, out=out) is out, pos
      (True, tensor([-1.,  1.]))
  aftermath:
    text: A `TensorDict` gives an unlocked result with its names and device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.clamp(0, 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.clamp(0, 1))
      True
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked().zero_().lock_()
      >>> result = td.clamp(0, 2, out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
raises:
  mixed:
    type: ValueError
    when: One bound is a tensordict and the other is a tensor or a number.
    call: td.clamp(td, 1.0)
    control: td.clamp(td, td)
  no-bound:
    type: ValueError
    when: "`out` is given, and no bound."
    call: td.clamp(out=dense(leaves(x), [2]))
    control: td.clamp(0, out=dense(leaves(x), [2]))
  out-keys:
    type: KeyError
    when: The keys of `out` are not those of the result.
    call: 'td.clamp(0, 1, out=dense({**leaves(x), "extra": x}, [2]))'
    control: td.clamp(0, 1, out=dense(leaves(x), [2]))
    mentions: extra
  out-dtype:
    type: RuntimeError
    when: A leaf of `out` has another dtype than the result.
    call: 'td.clamp(0, 1, out=dense({**leaves(x), "pos": zeros(2).double()}, [2]))'
    control: td.clamp(0, 1, out=dense(leaves(x), [2]))
    mentions: pos
  out-shape:
    type: RuntimeError
    when: A leaf of `out` has another shape than the result. Nothing is written.
    profile: hardened
    given: |
      td = make(leaves(ones(2, 2)), [2])
      out = dense(leaves(zeros(2, 3)), [2])
    call: td.clamp(0, 1, out=out)
    control: td.clamp(0, 1, out=dense(leaves(zeros(2, 2)), [2]))
    mentions: angle
    after: |
      >>> plain(out)["pos"]
      [0.0, 0.0]
samples:
  numbers: {call: "td.clamp(0.25, number)", effect: copy, values: computed, leaf: "x.clamp(0.25, number)"}
  other: {call: "td.clamp(max=other)", effect: copy, values: computed, leaf: "x.clamp(max=y)"}
examples:
  clip-gradients:
    text: Clip gradients by value.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(layer={"bias": [-7.0, 0.5, 3.0]}).clamp(-1, 1)["layer", "bias"]
      tensor([-1.0000,  0.5000,  1.0000])
---
name: torch.clamp
type: function
summary: Call `clamp` on a tensordict.
signature: (input, min=None, max=None)
params:
  input: {type: TensorDictBase, text: The tensordict.}
  min: {type: TensorDictBase | Tensor | float | None, text: The lower bound.}
  max: {type: TensorDictBase | Tensor | float | None, text: The upper bound.}
returns: {type: TensorDictBase, text: A new tensordict.}
see: [TensorDictBase.clamp]
clauses:
  method:
    text: The result is that of [[TensorDictBase.clamp]].
    check: |
      >>> td = make({"pos": tensor([-3.0, 4.0])}, [2])
      >>> plain(torch.clamp(td, 0, 1)), plain(torch.clamp(td, max=1))
      ({'pos': [0.0, 1.0]}, {'pos': [-3.0, 1.0]})
  aftermath:
    text: A `TensorDict` gives an unlocked result with its names and device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: torch.clamp(td, 0, 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: torch.clamp(td, 0, 1))
      True
samples:
  numbers:
    call: "torch.clamp(td, 0.25, number)"
    effect: copy
    values: computed
    light: yes
    leaf: "x.clamp(0.25, number)"
examples:
  bound-actions:
    text: Keep actions in range.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> torch.clamp(TensorDict(action=[-7, 3]), -1, 1)["action"]
      tensor([-1,  1])
