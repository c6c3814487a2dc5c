family: private-apply
members:
  - {op: _apply_nest, filter: None, summary: Do the work of `apply` or of `named_apply`., emptied: is dropped, keys: "['obs']"}
  - {op: _fast_apply, filter: "False", summary: "Do as `_apply_nest`, but keep empty results unless told otherwise.", emptied: is kept, keys: "['next', 'obs']"}
entries:
  - name: TensorDictBase.$op
    summary: $summary
    signature: (fn, *others, named=False, nested_keys=False, filter_empty=$filter, **options)
    params:
      fn: {type: Callable, text: Called on each leaf. Its results must fit the batch size and the device.}
      others: {type: TensorDictBase, text: Tensordicts whose leaves `fn` gets too.}
      named: {type: bool, text: Whether `fn` gets the key first.}
      nested_keys: {type: bool, text: Whether that is the whole nested key.}
      filter_empty: {type: bool | None, text: Whether to drop tensordicts that end up without entries.}
      options: {type: Any, text: "`batch_size`, `device`, `default`, `is_leaf`, `call_on_nested` and `out`, as for [[TensorDictBase.apply]]."}
    returns: {type: Self | None, text: "The results, or `None` if all were filtered out."}
    profile: downstream
    needs: [free-keys]
    given: |
      td = make({"obs": tensor([1.0, 2.0]), "next": {"step": tensor([3, 4])}}, [2])
    clauses:
      maps:
        text: "`fn` gets each leaf with its match in `others`, or with `default` where one has none."
        check: |
          >>> other = make({"obs": tensor([10.0, 20.0])}, [2])
          >>> plain(td.$op(lambda x, y: -x if y is None else x + y, other, default=None))
          {'next': {'step': [-3, -4]}, 'obs': [11.0, 22.0]}
      named:
        text: With `named=True` it first gets the last part of the key, or with `nested_keys=True` all of it.
        check: |
          >>> plain(td.$op(lambda key, x: x * len(key), named=True))
          {'next': {'step': [12, 16]}, 'obs': [3.0, 6.0]}
          >>> plain(td.$op(lambda key, x: x * len(key), named=True, nested_keys=True))
          {'next': {'step': [6, 8]}, 'obs': [3.0, 6.0]}
      emptied:
        text: By default a nested tensordict for which `fn` gives only `None` $emptied. With `filter_empty=True` no empty tensordict is left.
        check: |
          >>> sorted(td.$op(lambda x: x if x.is_floating_point() else None).keys())
          $keys
          >>> print(td.$op(lambda x: None, filter_empty=True))
          None
      layout:
        text: The result has the given `batch_size` and `device`.
        kinds: [dense]
        needs: [cpu]
        check: |
          >>> result = td.$op(lambda x: x[:1], batch_size=torch.Size([1]), device=torch.device("cpu"))
          >>> batch(result["next"]), result.device
          ([1], device(type='cpu'))
      ragged:
        text: That batch size may hold `-1`, for results that are nested tensors.
        kinds: [dense]
        check: |
          >>> result = td.$op(lambda x: torch.nested.nested_tensor([x, x[:1]]), batch_size=[2, -1])
          >>> batch(result), result["obs"].unbind(0)
          ([2, -1], (tensor([1., 2.]), tensor([1.])))
      leaves:
        text: "`is_leaf` and `call_on_nested` choose what `fn` is called on."
        kinds: [dense]
        check: |
          >>> seen = []
          >>> _ = td.set("task", "reach").$op(lambda key, x: seen.append(key), named=True, is_leaf=tensordict.is_leaf_nontensor)
          >>> _ = td.$op(lambda key, x: seen.append(key), named=True, call_on_nested=True)
          >>> seen
          ['obs', 'step', 'task', 'obs', 'next', 'task']
      out:
        text: "`out` gets the results, and may be the tensordict itself."
        kinds: [dense]
        check: |
          >>> td.$op(lambda x: 2 * x, out=td) is td, plain(td)
          (True, {'next': {'step': [6, 8]}, 'obs': [2.0, 4.0]})
      aftermath:
        text: A `TensorDict` gives a result with its names and device, and with new leaves. The result has no lock. It is itself unchanged.
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> aftermath(lambda td: td.$op(torch.neg))
          {'names': ['env', 'time'], 'device': 'cpu', 'locked': False, 'shares': False}
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(torch.neg))
          True
    samples:
      double: {call: "td.$op(lambda x: x * 2)", effect: copy, values: computed, light: yes}
    examples:
      shared-keys:
        text: Copy the entries that a template has too.
        code: |
          >>> from tensordict import TensorDict
          >>> step, template = TensorDict(obs=1.0, action=2), TensorDict(obs=0.0)
          >>> step.$op(lambda x, y: None if y is None else x.clone(), template, default=None).to_dict()
          {'obs': tensor(1.)}
