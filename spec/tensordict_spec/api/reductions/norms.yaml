name: TensorDictBase.norm
summary: Return the Euclidean norm of every leaf.
signature: (*, out=None, dtype=None, key_transform=None)
params:
  out: {type: TensorDictBase | None, text: A tensordict with the same keys and no batch dimensions that receives the norms.}
  dtype: {type: torch.dtype | None, text: The dtype of the norms. By default each has that of its leaf.}
  key_transform: {type: "Callable[[str], NestedKey] | None", text: Gives each entry of the result its name.}
returns: {type: Self, text: One number for each leaf.}
given: |
  td = make({"pos": tensor([3.0, -4.0]), "arm": {"angle": ones(2, 2)}}, [2])
clauses:
  values:
    text: Each norm runs over all the elements of a leaf, so the result has no batch dimensions.
    check: |
      >>> plain(td.norm()), batch(td.norm())
      ({'arm': {'angle': 2.0}, 'pos': 5.0}, [])
  dtype:
    text: "`dtype` sets the dtype of the norms."
    check: |
      >>> dtypes(td.norm(dtype=torch.float64))
      {'arm': {'angle': torch.float64}, 'pos': torch.float64}
  key-transform:
    text: "`key_transform` renames the entries at every level."
    needs: [free-keys]
    check: |
      >>> plain(td.norm(key_transform=str.upper))
      {'ARM': {'ANGLE': 2.0}, 'POS': 5.0}
  out:
    text: "`out` receives the norms."
    check: |
      >>> out = dense({"pos": zeros(()), "arm": {"angle": zeros(())}}, [])
      >>> _ = td.norm(out=out)
      >>> plain(out)
      {'arm': {'angle': 2.0}, 'pos': 5.0}
  non-tensor:
    text: An object that stands for the whole batch is kept.
    given: ""
    check: |
      >>> plain(dense({"pos": tensor([3.0, 4.0]), "task": "reach"}, [2]).norm())
      {'pos': 5.0, 'task': 'reach'}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.norm())
      True
  aftermath:
    text: A `TensorDict` gives a result with its device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.norm(), "names", "device", "shares")
      {'names': [], 'device': 'cpu', 'shares': False}
samples:
  plain: {call: td.norm(), effect: copy, values: computed}
examples:
  gradient-norms:
    text: The size of each gradient, for a log.
    code: |
      >>> from tensordict import TensorDict
      >>> grads = TensorDict(weight=[[3.0, 0.0], [0.0, 4.0]], bias=[1.0, 0.0])
      >>> grads.norm(key_transform="{}_norm".format)["weight_norm"]
      tensor(5.)
---
name: TensorDictBase.logsumexp
summary: Return the logarithm of the summed exponentials, along batch dimensions.
signature: (dim=None, keepdim=False, *, out=None)
params:
  dim: {type: "int | tuple[int, ...] | None", text: The batch dimensions to reduce. By default all of them.}
  keepdim: {type: bool, text: "Whether they stay, with size 1."}
  out: {type: TensorDictBase | None, text: A tensordict that receives the result.}
returns: {type: Self, text: "A new tensordict, or `out`."}
see: [reducing, TensorDictBase.softmax]
uses: [reduction-sample]
given: |
  td = make(sample(), [2, 3])
clauses:
  whole-batch:
    text: Without `dim` all the batch dimensions are reduced, and the features are not.
    check: |
      >>> assert_same(td.logsumexp(), dense(both(lambda t: t.logsumexp((0, 1))), []))
  dim:
    text: "`dim` is one batch dimension or several, and a negative one counts from the last of those. `keepdim=True` keeps them, with size 1."
    check: |
      >>> assert_same(td.logsumexp(-1), dense(both(lambda t: t.logsumexp(1)), [2]))
      >>> assert_same(td.logsumexp((0, 1), True), dense(both(lambda t: t.logsumexp((0, 1), True)), [1, 1]))
  stable:
    text: Large values do not overflow.
    check: |
      >>> plain(make({"logit": tensor([1000.0, 0.0])}, [2]).logsumexp())
      {'logit': 1000.0}
  out:
    text: "`out` receives the result, and is returned."
    check: |
      >>> out = dense(both(lambda t: t[0] * 0), [3])
      >>> td.logsumexp(0, out=out) is out
      True
      >>> assert_same(out, both(lambda t: t.logsumexp(0)))
  aftermath:
    text: A `TensorDict` gives an unlocked result on its device, with the names of the dimensions that remain. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.logsumexp(0))
      {'names': ['time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.logsumexp(0))
      True
  locked-out:
    text: A locked `out` receives the result, and stays locked.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> td, out = marked(), marked((2,)).zero_().lock_()
      >>> result = td.logsumexp(1, out=out)
      >>> result is out, out.is_locked, bool(out["step"].any())
      (True, True, True)
raises:
  dim-range:
    type: ValueError
    when: "`dim` is not a batch dimension."
    call: td.logsumexp(2)
    control: td.logsumexp(1)
samples:
  last: {call: td.logsumexp(last), effect: copy, values: computed, leaf: x.logsumexp(1)}
examples:
  total-probability:
    text: Add probabilities that are stored as logarithms.
    code: |
      >>> from tensordict import TensorDict
      >>> log_probs = TensorDict(hit=[0.25, 0.5], batch_size=[2]).log()
      >>> log_probs.logsumexp().exp()["hit"]
      tensor(0.7500)
---
name: TensorDictBase.softmax
summary: Return the softmax of every leaf along a batch dimension.
signature: (dim, dtype=None)
params:
  dim: {type: int, text: The batch dimension along which the results add up to 1.}
  dtype: {type: torch.dtype | None, text: The dtype in which to compute.}
returns: {type: Self, text: A new tensordict with the same batch size.}
see: [TensorDictBase.logsumexp]
uses: [reduction-sample]
given: |
  td = make(sample(), [2, 3], names=["env", "time"])
clauses:
  values:
    text: Each leaf gives `torch.softmax` along `dim`. A negative `dim` counts from the last batch dimension.
    check: |
      >>> assert_same(td.softmax(0), dense(both(lambda t: t.softmax(0)), [2, 3]))
      >>> assert_same(td.softmax(-1), both(lambda t: t.softmax(1)))
  class:
    text: The names are kept, and a lazy stack gives a lazy stack.
    check: |
      >>> td.softmax(0).names, isinstance(td.softmax(0), tensordict.LazyStackedTensorDict) == (kind == "lazy")
      (['env', 'time'], True)
  uneven-members:
    text: Along another dimension than its own, a lazy stack may have members of different shapes.
    given: |
      td = tensordict.LazyStackedTensorDict(dense({"obs": zeros(2, 1)}, [2]), dense({"obs": zeros(2, 2)}, [2]), stack_dim=0)
    check: |
      >>> plain(td.softmax(1)[1])
      {'obs': [[0.5, 0.5], [0.5, 0.5]]}
  dtype:
    text: With `dtype` each leaf is cast first.
    check: |
      >>> assert_same(td.softmax(1, torch.float64), both(lambda t: t.double().softmax(1)))
  aftermath:
    text: A `TensorDict` gives an unlocked result with its names and device, and with new leaves. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.softmax(0))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.softmax(0))
      True
raises:
  dim-range:
    type: IndexError
    when: "`dim` is not a batch dimension."
    call: td.softmax(2)
    control: td.softmax(1)
samples:
  first: {call: td.softmax(first), effect: copy, values: computed, leaf: x.softmax(0)}
examples:
  weights:
    text: Turn scores into weights over the batch.
    code: |
      >>> from tensordict import TensorDict
      >>> TensorDict(score=[1.0, 1.0, 2.0], batch_size=[3]).softmax(0)["score"]
      tensor([0.2119, 0.2119, 0.5761])
