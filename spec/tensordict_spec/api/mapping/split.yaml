name: TensorDictBase.split_keys
summary: Return one tensordict for each set of keys, and one for the entries that are left.
usage: >-
  Use it to deal entries out into groups, such as inputs and targets, or parameters with and without weight decay.
  You get one more result than you give groups: the last holds what is left. For a single group,
  [[TensorDictBase.select]] is enough. To cut along rows, use [[TensorDictBase.split]].
signature: (*key_sets, inplace=False, default=NO_DEFAULT, strict=True, reproduce_struct=False)
params:
  key_sets: {type: "list[NestedKey] | dict[NestedKey, NestedKey] | Callable", text: What each result takes.}
  inplace: {type: bool, text: Whether the entries leave this tensordict.}
  default: {type: Any, text: "With `strict=False`, what a result holds under a missing key."}
  strict: {type: bool, text: Whether a missing key is an error.}
  reproduce_struct: {type: bool, text: Whether each result has all the nested tensordicts.}
returns: {type: "tuple[Self, ...]", text: One more tensordict than there are sets.}
see: [TensorDictBase.separates, TensorDictBase.select]
needs: [free-keys]
given: |
  td = make({"pos": zeros(2, 3), "done": zeros(2), "arm": {"angle": ones(2, 3)}}, [2])
clauses:
  splits:
    text: A list takes its keys. The last result holds the rest, without empty nested tensordicts. The tensordict is not changed.
    check: |
      >>> [shapes(part) for part in td.split_keys([("arm", "angle")], ["pos"])]
      [{'arm': {'angle': [2, 3]}}, {'pos': [2, 3]}, {'done': [2]}]
      >>> len(td.keys(True, True))
      3
  shares:
    text: The results share the tensors, and have the same batch size.
    needs: [stable-leaves]
    check: |
      >>> taken, rest = td.split_keys(["pos"])
      >>> shares(taken.get("pos"), td.get("pos")), shares(rest.get("done"), td.get("done")), batch(taken)
      (True, True, [2])
  renames:
    text: A dict takes its keys, and stores each under the key that it maps to.
    check: |
      >>> shapes(td.split_keys({("arm", "angle"): "angle", "pos": ("base", "pos")})[0])
      {'angle': [2, 3], 'base': {'pos': [2, 3]}}
  predicate:
    text: A function takes the tensors that are still there and for which it is true.
    check: |
      >>> [shapes(part) for part in td.split_keys(["pos"], lambda key, leaf: leaf.ndim == 2)]
      [{'pos': [2, 3]}, {'arm': {'angle': [2, 3]}}, {'done': [2]}]
  predicate-calls:
    text: It is called once for each tensor, with the key as a tuple. It never sees non-tensor data, which stays in the rest.
    check: |
      >>> seen = []
      >>> _, rest = td.set("task", "reach").split_keys(lambda key, leaf: not seen.append(key))
      >>> sorted(seen), list(rest.keys())
      ([('arm', 'angle'), ('done',), ('pos',)], ['task'])
  inplace:
    text: With `inplace=True` the last result is the tensordict, which has lost what was taken.
    check: |
      >>> td.split_keys(["pos", ("arm", "angle")], inplace=True)[-1] is td, shapes(td)
      (True, {'done': [2]})
  lenient:
    text: With `strict=False` a missing key gets `default`, or is passed over if that is `None` or left out.
    check: |
      >>> for options in ({"default": count(2)}, {"default": None}, {}):
      ...     print(plain(td.split_keys(["reward"], strict=False, **options)[0]))
      {'reward': [0.0, 1.0]}
      {}
      {}
  reproduce-struct:
    text: With `reproduce_struct=True` each result has every nested tensordict, even if empty. Non-tensor data goes to one result only.
    kinds: [dense]
    check: |
      >>> [sorted(part.keys(True), key=str) for part in td.set("task", "reach").split_keys(["pos"], [("arm", "angle")], reproduce_struct=True)]
      [['arm', 'pos'], [('arm', 'angle'), 'arm'], ['arm', 'done', 'task']]
  aftermath:
    text: A `TensorDict` gives a result with its names and device, and with leaves that share its memory. The result has no lock. It is itself unchanged.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> aftermath(lambda td: td.split_keys(["step"]))
      {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': True}
raises:
  missing:
    type: KeyError
    when: A key is missing and `strict` is true, whatever `default` is.
    call: td.split_keys(["reward"], default=zeros(2))
    control: td.split_keys(["reward"], default=zeros(2), strict=False)
  taken:
    type: KeyError
    when: An earlier set has taken the key.
    call: td.split_keys(["pos"], ["pos"])
    control: td.split_keys(["pos"], ["done"])
  default-shape:
    type: RuntimeError
    when: "`default` is needed, and its shape does not start with the batch size."
    call: td.split_keys(["reward"], default=zeros(3), strict=False)
    control: td.split_keys(["pos"], default=zeros(3), strict=False)
  locked:
    type: RuntimeError
    when: The tensordict is locked, and `inplace=True`.
    call: td.lock_().split_keys(["pos"], inplace=True)
    control: td.lock_().split_keys(["pos"])
  atomic:
    type: KeyError
    when: With `inplace=True`, a later key is missing. The earlier ones stay.
    profile: hardened
    call: td.split_keys(["pos"], ["reward"], inplace=True)
    control: td.split_keys(["pos"], ["done"], inplace=True)
    after: |
      >>> len(td.keys(True, True))
      3
samples:
  two: {call: "td.split_keys([key], [inner_key])", effect: view, needs: [free-inner-keys]}
  inplace: {call: "td.split_keys([key, inner_key], inplace=True)[0]", effect: changes, needs: [free-inner-keys]}
  listed: {call: "td.split_keys(listed(key, inner_key))", effect: view, needs: [free-inner-keys]}
examples:
  inputs-and-targets:
    text: Two lists of keys give three tensordicts.
    draw: {keys: [sample, inputs, targets]}
    code: |
      >>> from tensordict import TensorDict
      >>> sample = TensorDict(image=[0.5], depth=[2.0], label=3, index=17)
      >>> inputs, targets, rest = sample.split_keys(["image", "depth"], ["label"])
      >>> list(inputs.keys()), list(targets.keys()), list(rest.keys())
      (['image', 'depth'], ['label'], ['index'])
  weight-decay:
    text: Decay the matrices, and not the biases.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict
      >>> params = TensorDict(head={"weight": torch.ones(2, 4), "bias": torch.ones(2)})
      >>> decayed, others = params.split_keys(lambda key, leaf: leaf.ndim > 1)
      >>> list(decayed.keys(True, True)), list(others.keys(True, True))
      ([('head', 'weight')], [('head', 'bias')])
---
name: TensorDictBase.separates
summary: Move the given keys out into a new tensordict, and return that.
signature: (*keys, default=NO_DEFAULT, strict=True, filter_empty=True)
params:
  keys: {type: NestedKey, text: The keys to move out.}
  default: {type: Any, text: What the result holds under a missing key.}
  strict: {type: bool, text: Whether a missing key is an error when there is no `default`.}
  filter_empty: {type: bool, text: Whether nested tensordicts that end up empty are removed.}
returns: {type: Self, text: The entries that were moved.}
see: [TensorDictBase.split_keys, TensorDictBase.pop]
needs: [free-keys]
given: |
  td = make({"pos": zeros(2), "done": zeros(2), "arm": {"angle": ones(2)}}, [2])
clauses:
  moves:
    text: The result holds the entries under the same keys, with the same batch size. The tensordict keeps the rest.
    check: |
      >>> taken = td.separates("pos", ("arm", "angle"))
      >>> shapes(taken), batch(taken), shapes(td)
      ({'arm': {'angle': [2]}, 'pos': [2]}, [2], {'done': [2]})
  shares:
    text: The tensors are not copied.
    needs: [stable-leaves]
    check: |
      >>> shares(td.get("pos"), td.separates("pos").get("pos"))
      True
  keep-empty:
    text: With `filter_empty=False` a nested tensordict stays when its last entry leaves.
    check: |
      >>> _ = td.separates(("arm", "angle"), filter_empty=False)
      >>> shapes(td)
      {'arm': {}, 'done': [2], 'pos': [2]}
  default:
    text: A missing key gets `default`.
    check: |
      >>> plain(td.separates("reward", default=count(2)))
      {'reward': [0.0, 1.0]}
  none:
    text: It gets a `None` entry if `default` is `None`, or with `strict=False` and no `default`.
    kinds: [dense]
    check: |
      >>> [td.separates("reward", **options).to_dict() for options in ({"default": None}, {"strict": False})]
      [{'reward': None}, {'reward': None}]
  layout:
    text: The result has the names and the device of the tensordict.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> taken = marked(locked=False).separates("step")
      >>> taken.names, taken.device
      (['env', 'time'], device(type='cpu'))
raises:
  missing:
    type: KeyError
    when: A key is missing, `strict` is true and there is no `default`.
    call: td.separates("reward")
    control: td.separates("reward", strict=False)
  locked:
    type: RuntimeError
    when: The tensordict is locked.
    call: td.lock_().separates("pos")
    control: td.separates("pos")
  atomic:
    type: KeyError
    when: A later key is missing. The earlier ones stay.
    profile: hardened
    call: td.separates("pos", "reward")
    control: td.separates("pos", "done")
    after: |
      >>> len(td.keys(True, True))
      3
  default-shape:
    type: RuntimeError
    when: "`default` is needed and does not fit the batch size. No entry leaves."
    profile: hardened
    kinds: [dense]
    call: td.separates("pos", "reward", default=0)
    control: td.separates("pos", "reward", default=zeros(2))
    after: |
      >>> "pos" in td
      True
samples:
  two: {call: "td.separates(key, inner_key)", effect: changes, needs: [free-inner-keys]}
  listed: {call: "td.separates(*listed(key, inner_key))", effect: changes, needs: [free-inner-keys]}
examples:
  targets:
    text: Part the targets from the inputs.
    code: |
      >>> from tensordict import TensorDict
      >>> sample = TensorDict(image=[0.2, 0.9], label=[0, 1], box=[4, 7], batch_size=[2])
      >>> targets = sample.separates("label", "box")
      >>> list(sample.keys()), list(targets.keys())
      (['image'], ['label', 'box'])
