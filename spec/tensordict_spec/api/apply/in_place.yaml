name: TensorDictBase.apply_
summary: Call a function on every leaf, and copy each result into its leaf.
usage: >-
  Use `apply_` when the results must land in the existing tensors: in a slice of a buffer, in shared memory or in
  a locked tensordict. Each tensor keeps its shape and dtype. To change those, or to keep the original, use
  [[TensorDictBase.apply]].
signature: (fn, *others, **kwargs)
params:
  fn: {type: Callable, text: "Called as `fn(leaf, *other_leaves)`."}
  others: {type: TensorDictBase, text: Tensordicts with the same keys.}
  kwargs: {type: Any, text: "Options of [[TensorDictBase.apply]]."}
returns: {type: Self, text: This tensordict.}
see: [TensorDictBase.apply]
given: |
  td = make({"obs": tensor([1.0, 2.0]), "next": {"step": tensor([3, 4])}}, [2])
clauses:
  writes:
    text: Each leaf takes the values of its result, and keeps its dtype.
    check: |
      >>> td.apply_(lambda x: x + 0.5) is td
      True
      >>> plain(td)
      {'next': {'step': [3, 4]}, 'obs': [1.5, 2.5]}
  storage:
    text: The leaves stay the same tensors.
    needs: [stable-leaves]
    check: |
      >>> obs = td.get("obs")
      >>> td.apply_(torch.neg).get("obs") is obs, obs.tolist()
      (True, [-1.0, -2.0])
  locked:
    text: It works on a locked tensordict.
    check: |
      >>> plain(td.lock_().apply_(torch.neg))
      {'next': {'step': [-3, -4]}, 'obs': [-1.0, -2.0]}
  others:
    text: "`others` and `kwargs` mean what they do for `apply`."
    check: |
      >>> plain(td.apply_(torch.mul, dense({"obs": full((2,), 3.0)}, [2]), default=-1))
      {'next': {'step': [-3, -4]}, 'obs': [3.0, 6.0]}
  none:
    text: A leaf for which `fn` returns `None` stays as it is, and the tensordict is still returned.
    check: |
      >>> plain(td.apply_(lambda x: None))
      {'next': {'step': [3, 4]}, 'obs': [1.0, 2.0]}
  aftermath:
    text: A locked `TensorDict` stays locked, and keeps its names, its device and the memory of its leaves.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.apply_(lambda x: x + 1))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': True, 'shares': True}
  overlapping-results:
    text: A result may be another leaf of the tensordict. It is copied as it was before the call.
    profile: hardened
    check: |
      >>> td = make({"a": zeros(2), "b": ones(2)}, [2])
      >>> plain(td.apply_(lambda _, other: other, dense({"a": td.get("b"), "b": td.get("a")}, [2])))
      {'a': [1.0, 1.0], 'b': [0.0, 0.0]}
raises:
  shape:
    type: [ValueError, RuntimeError]
    when: A result cannot be copied into its leaf.
    needs: [stable-leaves]
    call: "td.apply_(lambda x: zeros(2, 3))"
    control: "td.apply_(lambda x: zeros(2))"
  atomic:
    type: RuntimeError
    when: One result does not fit. No leaf is written.
    profile: hardened
    call: "td.apply_(lambda x: -x if x.is_floating_point() else zeros(2, 3))"
    control: "td.apply_(lambda x: -x)"
    mentions: [step]
    after: |
      >>> plain(td)
      {'next': {'step': [3, 4]}, 'obs': [1.0, 2.0]}
samples:
  double: {call: "td.apply_(lambda x: x * 2)", effect: writes, values: computed}
  two: {call: "td.apply_(lambda x, y: x + y, other)", effect: writes, values: computed}
examples:
  clip:
    text: Clip the first rows of a buffer through a view.
    code: |
      >>> from tensordict import TensorDict
      >>> buffer = TensorDict(reward=[5.0, -3.0, 9.0], batch_size=[3])
      >>> _ = buffer[:2].apply_(lambda x: x.clamp(-1, 1))
      >>> buffer["reward"]
      tensor([ 1., -1.,  9.])
