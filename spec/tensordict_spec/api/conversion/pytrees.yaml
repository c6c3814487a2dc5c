family: from-pytree
members:
  - {name: from_pytree, type: function, call: tensordict.from_pytree, sample_call: "tensordict.from_pytree({\"pair\": [td.get(key), td.get(\"obs\")]}, batch_size=[3, 2])"}
  - {name: TensorDictBase.from_pytree, type: method, call: tensordict.TensorDict.from_pytree, sample_call: "TensorDict.from_pytree({\"pair\": [td.get(key), td.get(\"obs\")]}, batch_size=[3, 2])"}
entries:
  - name: $name
    type: $type
    summary: Convert nested lists, tuples and dicts to a tensordict that can rebuild them.
    signature: (pytree, *, batch_size=None, auto_batch_size=False, batch_dims=None)
    params:
      pytree: {type: Any, text: "Lists, tuples and dicts whose leaves are tensors, tensordicts, numbers or arrays."}
      batch_size: {type: "Sequence[int] | None", text: The batch size of the result.}
      auto_batch_size: {type: bool, text: Whether to take the longest batch size that all leaves allow.}
      batch_dims: {type: int | None, text: The most batch dimensions that `auto_batch_size` takes.}
    returns: {type: TensorDict, text: The converted tree.}
    see: [TensorDictBase.to_pytree, from_any]
    given: |
      obs = zeros(2, 3)
      source = {"obs": obs, "hidden": [ones(2, 3, 4)]}
    clauses:
      layout:
        text: Each container becomes a tensordict that holds its class under `_pytree_type`. Items of a list or tuple are keyed by position.
        check: |
          >>> shapes($call(source))
          {'_pytree_type': <class 'dict'>, 'hidden': {'0': [2, 3, 4], '_pytree_type': <class 'list'>}, 'obs': [2, 3]}
      leaves:
        text: Tensors and tensordicts are kept as they are, and numbers and arrays become tensors.
        needs: [cpu]
        check: |
          >>> td = dense({}, [])
          >>> $call(source)["obs"] is obs, $call(td) is td, $call([3, np.ones(1)]).to_pytree()
          (True, True, [tensor(3), tensor([1.], dtype=torch.float64)])
      batch-size:
        text: The batch size is empty, or `batch_size`, or with `auto_batch_size` the longest of at most `batch_dims` dimensions.
        check: |
          >>> batch($call(source)), batch($call(source, batch_size=[2]))
          ([], [2])
          >>> batch($call(source, auto_batch_size=True)), batch($call(source, auto_batch_size=True, batch_dims=1))
          ([2, 3], [2])
      dims-ignored:
        text: "`batch_dims` without `batch_size` turns `auto_batch_size` on."
        profile: hardened
        check: |
          >>> batch($call(source, batch_dims=1))
          [2]
    raises:
      leaf-type:
        type: NotImplementedError
        when: A leaf is of another type, such as a string or `None`.
        call: $call([obs, "text"])
        control: $call([obs, 1.5])
    samples:
      round-trip: {call: $sample_call, effect: reads, light: yes, needs: [only-tensors], ignores: [class]}
    examples:
      recurrent-state:
        text: Index the state of a two-layer network, whatever its structure.
        code: |
          >>> import tensordict, torch
          >>> state = [(torch.arange(3), torch.arange(3) * 10), {"gate": torch.ones(3)}]
          >>> $call(state, batch_size=[3])[2].to_pytree()
          [(tensor(2), tensor(20)), {'gate': tensor(1.)}]
---
name: TensorDictBase.to_pytree
summary: Rebuild the pytree that this tensordict was made from.
signature: ()
returns: {type: Any, text: "The pytree, or the tensordict itself."}
see: [from_pytree]
given: |
  import collections
  Pair = collections.namedtuple("Pair", "left right")
clauses:
  rebuilds:
    text: Each container comes back in its own class, with its items in order.
    check: |
      >>> source = [Pair(1, 2), (3,), collections.OrderedDict(b=4, a=5), tensor([6, 7]).max(0), list(range(11))]
      >>> result = tensordict.from_pytree(source).to_pytree()
      >>> [type(item) is type(model) for item, model in zip(result, source)]
      [True, True, True, True, True]
      >>> result[0], list(result[2]), result[3].values, [int(x) for x in result[4]]
      (Pair(left=tensor(1), right=tensor(2)), ['b', 'a'], tensor(7), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10])
  other-keys:
    text: A dict's keys that are not strings come back too.
    check: |
      >>> tensordict.from_pytree({0: 1.0, None: 2.0}).to_pytree()
      {0: tensor(1.), None: tensor(2.)}
  default-dict:
    text: A `defaultdict` comes back without its factory.
    check: |
      >>> tensordict.from_pytree(collections.defaultdict(list, seen=1)).to_pytree()
      defaultdict(None, {'seen': tensor(1)})
  ordinary:
    text: A tensordict that was not made from a pytree is returned as it is, also inside one.
    check: |
      >>> td = make({"obs": ones(2)}, [2])
      >>> td.to_pytree() is td, plain(tensordict.from_pytree([td]).to_pytree()[0])
      (True, {'obs': [1.0, 1.0]})
  any-key:
    text: Tuple keys, the key `_pytree_type` and lists inside named tuples come back whole.
    profile: hardened
    check: |
      >>> tensordict.from_pytree({("a", "b"): 1, "_pytree_type": Pair([2], ())}).to_pytree()
      {('a', 'b'): tensor(1), '_pytree_type': Pair(left=[tensor(2)], right=())}
  nested-kept:
    text: An ordinary tensordict keeps its nested entries, names, device and lock.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> result = marked().to_pytree()
      >>> assert_same(result, marked())
      >>> result.names, result.device, result.is_locked
      (['env', 'time'], device(type='cpu'), True)
samples:
  round-trip:
    call: 'TensorDict.from_pytree({"pair": (td.get(key), [td.get("obs")])}).to_pytree()'
    effect: reads
    needs: [only-tensors]
examples:
  there-and-back:
    text: Scale every tensor of a tree.
    code: |
      >>> from tensordict import from_pytree
      >>> (from_pytree({"layers": [1.0, (2.0, 3.0)]}) * 2).to_pytree()
      {'layers': [tensor(2.), (tensor(4.), tensor(6.))]}
