family: apply
members:
  - op: apply
    sample_if: "yes"
    sample_if2: "yes"
    sample_if3: "yes"
    sample_if4: "yes"
    sample_if5: "yes"
    sample_if6: "yes"
    sample_if7: "yes"
    sample_if8: "yes"
    sample_if9: "no"
    sample_if10: "no"
    k: ""
    named: "no"
    unnamed: "yes"
    option: ""
    twin: named_apply
    summary: Call a function on every leaf, and return a tensordict of the results.
    call: fn(leaf, *other_leaves)
  - op: named_apply
    sample_if: "no"
    sample_if2: "no"
    sample_if3: "no"
    sample_if4: "no"
    sample_if5: "no"
    sample_if6: "no"
    sample_if7: "no"
    sample_if8: "no"
    sample_if9: "yes"
    sample_if10: "yes"
    k: "key, "
    named: "yes"
    unnamed: "no"
    option: "nested_keys=False, "
    twin: apply
    summary: Call a function on every key and its leaf, and return a tensordict of the results.
    call: fn(key, leaf, *other_leaves)
entries:
  - name: TensorDictBase.$op
    summary: $summary
    description: >-
      Do not pass the tensordict itself as `out`, or use `inplace=True`, if `fn` reads other entries
      of it. A backend may have overwritten them by then.
    signature: >-
      (fn, *others, ${option}batch_size=None, device=..., names=..., inplace=False, default=...,
      filter_empty=None, propagate_lock=False, call_on_nested=False, is_leaf=None, out=None,
      **constructor_kwargs)
    params:
      fn: {type: Callable, text: "Called as `$call`. It returns the new value, or `None` for no entry."}
      others: {type: TensorDictBase, text: Tensordicts with the same keys.}
      nested_keys: {if: $named, type: bool, text: Whether `fn` gets the whole nested key.}
      batch_size: {type: "Sequence[int] | None", text: "The batch size of the result, if `fn` changes it."}
      device: {type: DeviceType | None, text: The device of the result. By default that of the tensordict.}
      names: {type: "Sequence[str | None] | None", text: The dimension names of the result.}
      inplace: {type: bool, text: Whether to copy the results into the leaves.}
      default: {type: Any, text: What `fn` gets for an entry that one of `others` lacks.}
      filter_empty: {type: bool | None, text: Whether to drop tensordicts that end up without entries.}
      propagate_lock: {type: bool, text: Whether a locked tensordict gives a locked result.}
      call_on_nested: {type: bool, text: "Whether `fn` gets the top-level entries, whatever they are."}
      is_leaf: {type: "Callable[[type], bool] | None", text: Tells from a value's class whether `fn` gets it. By default it gets tensors.}
      out: {type: TensorDictBase | None, text: Where to put the results.}
      constructor_kwargs: {type: Any, text: Pass none.}
    returns: {type: Self | None, text: "The results, or `None` if all were filtered out."}
    see: [TensorDictBase.$twin, TensorDictBase.apply_]
    given: |
      td = make({"obs": tensor([1.0, 2.0]), "next": {"step": tensor([3, 4])}}, [2])
    clauses:
      named-option:
        if: $unnamed
        text: With `named=True`, and optionally `nested_keys`, it does what [[TensorDictBase.named_apply]] does.
        profile: downstream
        check: |
          >>> plain(td.apply(lambda key, x: x * len(key), named=True))
          {'next': {'step': [12, 16]}, 'obs': [3.0, 6.0]}
          >>> plain(td.apply(lambda key, x: x * len(key), named=True, nested_keys=True))
          {'next': {'step': [6, 8]}, 'obs': [3.0, 6.0]}
      maps:
        text: Each result is stored under the key of its leaf, in a new tensordict.
        check: |
          >>> plain(td.$op(lambda ${k}x: x * 2))
          {'next': {'step': [6, 8]}, 'obs': [2.0, 4.0]}
          >>> plain(td)
          {'next': {'step': [3, 4]}, 'obs': [1.0, 2.0]}
      last-key:
        if: $named
        text: By default `fn` gets the last string of the key.
        check: |
          >>> plain(td.named_apply(lambda key, x: -x if key == "step" else x))
          {'next': {'step': [-3, -4]}, 'obs': [1.0, 2.0]}
      nested-keys:
        if: $named
        text: With `nested_keys=True` it gets a tuple for a nested leaf, and a string at the top level.
        check: |
          >>> factors = {"obs": 10, ("next", "step"): -1}
          >>> plain(td.named_apply(lambda key, x: x * factors[key], nested_keys=True))
          {'next': {'step': [-3, -4]}, 'obs': [10.0, 20.0]}
      not-copied:
        text: What `fn` returns is stored as it is, in new nested tensordicts.
        needs: [stable-leaves]
        check: |
          >>> result = td.$op(lambda ${k}x: x)
          >>> result.get("obs") is td.get("obs"), result.get("next") is td.get("next")
          (True, False)
      class:
        text: A `TensorDict`, a lazy stack and a tensorclass give a result of their own class.
        kinds: [dense, lazy, tensorclass, typed]
        check: |
          >>> type(td.$op(lambda ${k}x: x + 1)) is type(td)
          True
      metadata:
        text: By default the batch size, names and device carry over.
        needs: [cpu]
        given: |
          td = make({"obs": zeros(2, 3)}, [2, 3], names=["env", "time"], device="cpu")
        check: |
          >>> result = td.$op(lambda ${k}x: x + 1)
          >>> batch(result), result.names, result.device
          ([2, 3], ['env', 'time'], device(type='cpu'))
      others:
        text: After the leaf, `fn` gets the entry with the same key from each of `others`, which may be of any kind.
        check: |
          >>> other = dense({"next": {"step": tensor([10, 20])}, "obs": ones(2), "spare": ones(2)}, [2])
          >>> plain(td.$op(lambda ${k}x, y, z: x * y - z, other, td))
          {'next': {'step': [27, 76]}, 'obs': [0.0, 0.0]}
      default:
        text: "`default` stands in for a leaf that one of `others` lacks, and for each leaf of a nested tensordict that it lacks."
        check: |
          >>> plain(td.$op(lambda ${k}x, y: x + y, dense({"obs": ones(2)}, [2]), default=100))
          {'next': {'step': [103, 104]}, 'obs': [2.0, 3.0]}
      batch-size:
        text: With `batch_size`, `fn` gets whole leaves, and every level of the result has that batch size and no names.
        check: |
          >>> td.names = ["env"]
          >>> result = td.$op(lambda ${k}x: x.expand(3, 2), batch_size=[3, 2])
          >>> batch(result), batch(result.get("next")), result.names, shapes(result)
          ([3, 2], [3, 2], [None, None], {'next': {'step': [3, 2]}, 'obs': [3, 2]})
      unbatched:
        text: "`fn` gets an `UnbatchedTensor` too, unless `batch_size` is given. It then keeps its data."
        given: |
          td = dense({"scale": tensordict.UnbatchedTensor(ones(3))}, [2])
        check: |
          >>> td.$op(lambda ${k}x: x * 2).get("scale").tolist()
          [2.0, 2.0, 2.0]
          >>> scale = td.$op(lambda ${k}x: x * 2, batch_size=[4]).get("scale")
          >>> scale.tolist(), scale.batch_size
          ([1.0, 1.0, 1.0], torch.Size([4]))
      device:
        text: The results are moved to `device`.
        needs: [cpu]
        check: |
          >>> result = td.$op(lambda ${k}x: x, device="meta")
          >>> result.device, result.get(("next", "step")).device
          (device(type='meta'), device(type='meta'))
      no-device:
        text: With `device=None` the result has no device, and its leaves stay where `fn` put them.
        needs: [cpu]
        given: |
          td = make({"obs": zeros(2)}, [2], device="cpu")
        check: |
          >>> result = td.$op(lambda ${k}x: x.to("meta"), device=None)
          >>> result.device, result.get("obs").device
          (None, device(type='meta'))
      names:
        text: "`names` name the dimensions of the result."
        check: |
          >>> td.$op(lambda ${k}x: x, names=["env"]).names, td.names
          (['env'], [None])
      inplace:
        text: With `inplace=True` the results are copied into the leaves, and the tensordict is returned.
        check: |
          >>> td.$op(lambda ${k}x: x * 1.5, inplace=True) is td
          True
          >>> plain(td)
          {'next': {'step': [4, 6]}, 'obs': [1.5, 3.0]}
      filters:
        text: An entry for which `fn` returns `None` is left out. If that leaves nothing, the result is `None`.
        check: |
          >>> plain(td.$op(lambda ${k}x: x if x.is_floating_point() else None))
          {'obs': [1.0, 2.0]}
          >>> td.$op(lambda ${k}x: None) is None
          True
      already-empty:
        text: By default a tensordict that was empty to begin with is kept. `filter_empty=True` drops it.
        given: |
          td = make({"obs": ones(2), "info": {}}, [2])
        check: |
          >>> plain(td.$op(lambda ${k}x: x)), plain(td.$op(lambda ${k}x: x, filter_empty=True))
          ({'info': {}, 'obs': [1.0, 1.0]}, {'obs': [1.0, 1.0]})
          >>> plain(dense({}, []).$op(lambda ${k}x: x)), dense({}, []).$op(lambda ${k}x: x, filter_empty=True)
          ({}, None)
      keep-emptied:
        text: With `filter_empty=False` every nested tensordict is kept, and the result is never `None`.
        check: |
          >>> plain(td.$op(lambda ${k}x: None, filter_empty=False))
          {'next': {}}
      non-tensor:
        text: By default `fn` does not get non-tensor data, which is kept whatever `filter_empty` is.
        given: |
          td = dense({"obs": ones(2), "task": "reach", "id": tensordict.NonTensorStack("a", "b")}, [2])
        check: |
          >>> result = td.$op(lambda ${k}x: None, filter_empty=True)
          >>> sorted(result.keys()), result["task"], list(result["id"])
          (['id', 'task'], 'reach', ['a', 'b'])
      lock:
        text: The result is unlocked, unless the tensordict is locked and `propagate_lock=True`.
        check: |
          >>> same = lambda ${k}x: x
          >>> td.$op(same, propagate_lock=True).is_locked, td.lock_().$op(same).is_locked
          (False, False)
          >>> td.$op(same, propagate_lock=True).is_locked
          True
      call-on-nested:
        text: With `call_on_nested=True`, `fn` gets nested tensordicts whole, and what it returns replaces them.
        check: |
          >>> unwrap = lambda ${k}x: x if isinstance(x, torch.Tensor) else x.get("step")
          >>> plain(td.$op(unwrap, call_on_nested=True))
          {'next': [3, 4], 'obs': [1.0, 2.0]}
      is-leaf:
        text: "`fn` gets the values whose class `is_leaf` accepts. `is_leaf_nontensor` adds non-tensor data to the tensors."
        given: |
          td = dense({"obs": ones(2), "next": {"task": "reach"}}, [2])
        check: |
          >>> seen = []
          >>> _ = td.$op(lambda ${k}x: seen.append(type(x).__name__), is_leaf=tensordict.is_leaf_nontensor)
          >>> _ = td.$op(lambda ${k}x: seen.append(type(x).__name__), is_leaf=lambda cls: True)
          >>> seen
          ['Tensor', 'NonTensorData', 'Tensor', 'TensorDict']
      out:
        text: The results replace the entries of `out`, which keeps its other entries and is returned.
        check: |
          >>> out = make({"obs": zeros(2), "next": {"step": zeros(2), "done": ones(2)}}, [2])
          >>> result = td.$op(lambda ${k}x: -x, out=out)
          >>> plain(out)
          {'next': {'done': [1.0, 1.0], 'step': [-3, -4]}, 'obs': [-1.0, -2.0]}
          >>> result is out
          True
      out-stack-dim:
        text: The `out` of a lazy stack may be stacked along another dimension.
        given: |
          td = tensordict.lazy_stack([dense({"obs": count(3) + row}, [3]) for row in (0, 10)], 0)
          out = tensordict.lazy_stack([dense({}, [2]) for _ in range(3)], 1)
        check: |
          >>> _ = td.$op(lambda ${k}x: -x, out=out)
          >>> plain(out.tensordicts[1])
          {'obs': [-1.0, -11.0]}
      ragged:
        text: The members of a lazy stack are mapped one by one, so their keys and shapes may differ.
        given: |
          td = tensordict.lazy_stack([dense({"obs": ones(1)}, []), dense({"obs": ones(2), "goal": 4}, [])])
        check: |
          >>> [plain(member) for member in td.$op(lambda ${k}x: x * 2).tensordicts]
          [{'obs': [2.0]}, {'goal': 8, 'obs': [2.0, 2.0]}]
      key-order:
        text: A `TensorDict` gives a result with its keys in the same order.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: td.$op(lambda *args: args[-1] + 1))
          True
      no-names:
        text: With `names=None` the result has no dimension names.
        given: ""
        check: |
          >>> dense({"obs": ones(2)}, [2], names=["env"]).$op(lambda ${k}x: x, names=None).names
          [None]
    raises:
      missing:
        type: KeyError
        when: One of `others` lacks an entry, and there is no `default`.
        call: 'td.$op(lambda ${k}x, y: x, dense({"obs": ones(2)}, [2]))'
        control: 'td.$op(lambda ${k}x, y: x, dense({"obs": ones(2)}, [2]), default=None)'
      shape:
        type: RuntimeError
        when: The shape of a result does not start with the batch size.
        given: |
          td = make({"obs": zeros(2, 3)}, [2, 3])
        call: "td.$op(lambda ${k}x: x[..., :1])"
        control: "td.$op(lambda ${k}x: x[..., :1], batch_size=[2, 1])"
      out-batch-size:
        type: RuntimeError
        when: "`out` does not have the given `batch_size`."
        call: "td.$op(lambda ${k}x: x, out=dense({}, []), batch_size=[2])"
        control: "td.$op(lambda ${k}x: x, out=td.clone(), batch_size=[2])"
        kinds: [dense, tensorclass, typed]
      out-device:
        type: RuntimeError
        when: "`out` does not have the given `device`."
        needs: [cpu]
        given: |
          td, out = (make({"obs": zeros(2)}, [2], device="cpu") for _ in range(2))
        call: 'td.$op(lambda ${k}x: x, out=out, device="meta")'
        control: 'td.$op(lambda ${k}x: x, out=out, device=torch.device("cpu"))'
      out-not-lazy:
        type: ValueError
        when: A lazy stack is given an `out` that is not one.
        kinds: [lazy]
        call: "td.$op(lambda ${k}x: x, out=dense({}, [2]))"
        control: "td.$op(lambda ${k}x: x, out=td.clone())"
      out-atomic:
        type: RuntimeError
        when: A result does not fit `out`, which then receives none.
        profile: hardened
        given: |
          td, out = dense({"obs": ones(2), "step": arange(2)}, [2]), dense({}, [2])
        call: "td.$op(lambda ${k}x: x if x.is_floating_point() else x[:1], out=out)"
        control: "td.$op(lambda ${k}x: x, out=out)"
        mentions: [step]
        after: |
          >>> plain(out)
          {}
      lost-rows:
        type: RuntimeError
        when: "`batch_size` does not suit non-tensor data that has one object for each row."
        profile: hardened
        given: |
          td = dense({"obs": ones(2), "id": tensordict.NonTensorStack("a", "b")}, [2])
        call: "td.$op(lambda ${k}x: x[:1], batch_size=[1])"
        control: "td.$op(lambda ${k}x: x, batch_size=[2])"
        mentions: [id]
      ignored:
        type: TypeError
        when: Further keyword arguments are given.
        profile: hardened
        call: "td.$op(lambda ${k}x: x, lock=True)"
        control: "td.$op(lambda ${k}x: x)"
        mentions: lock
      in-place-option:
        type: ValueError
        when: "`inplace=True` comes with an `out`, or with a `batch_size`, `device` or `names` that the tensordict does not have."
        profile: hardened
        needs: [cpu]
        call: 'td.$op(lambda ${k}x: -x, inplace=True, device="meta")'
        control: "td.$op(lambda ${k}x: -x, inplace=True, batch_size=[2])"
        after: |
          >>> plain(td)["obs"]
          [1.0, 2.0]
    samples:
      double: {if: $sample_if, call: "td.apply(lambda x: x * 2)", effect: copy, values: computed, leaf: x * 2}
      identity: {if: $sample_if2, call: "td.apply(lambda x: x)", effect: view}
      two: {if: $sample_if3, call: "td.apply(lambda x, y: x - y, other)", effect: copy, values: computed, leaf: x - y}
      inplace: {if: $sample_if4, call: "td.apply(lambda x: x * 2, inplace=True)", effect: writes, values: computed}
      new-batch:
        if: $sample_if5
        call: "td.apply(lambda x: x[0], batch_size=[2])"
        effect: view
        values: computed
        needs: [only-tensors]
        ignores: [names]
      filter:
        if: $sample_if6
        call: "td.apply(lambda x: x if x.shape[-1:] == (4,) else None, filter_empty=True)"
        effect: view
        values: computed
        needs: [only-tensors]
      default:
        if: $sample_if7
        call: 'td.apply(lambda x, y: x * 1 if y is None else x + y, other.exclude("obs"), default=None)'
        effect: copy
        values: computed
        needs: [free-keys, only-tensors]
      out:
        if: $sample_if8
        call: "other.apply(lambda x: x * 2, out=td)"
        effect: changes
        values: computed
        needs: [only-tensors]
      by-key:
        if: $sample_if9
        call: 'td.named_apply(lambda name, x: x * (2 if name == "pos" else 3))'
        effect: copy
        values: computed
      nested-keys:
        if: $sample_if10
        call: 'td.named_apply(lambda name, x: x * (2 if name == ("agent", "pos") else 3), nested_keys=True)'
        effect: copy
        values: computed
    examples:
      soft-update:
        if: $unnamed
        text: Move target weights a tenth of the way to the online ones.
        code: |
          >>> from tensordict import TensorDict
          >>> target = TensorDict({"critic": {"bias": [0.0, 10.0]}})
          >>> online = TensorDict({"critic": {"bias": [10.0, 20.0]}})
          >>> target.apply(lambda old, new: old.lerp(new, 0.1), online)["critic", "bias"]
          tensor([ 1., 11.])
      decay:
        if: $named
        text: Decay the weights and spare the biases.
        code: |
          >>> from tensordict import TensorDict
          >>> params = TensorDict({"head": {"weight": 2.0, "bias": 2.0}})
          >>> params.named_apply(lambda key, x: x if key == "bias" else x * 0.9).to_dict()
          {'head': {'weight': tensor(1.8000), 'bias': tensor(2.)}}
guides:
  TensorDictBase.apply:
    usage: |
      Use `apply` for an operation that tensordicts have no method for. It calls your function on each tensor, at any
      depth, and gives the results the same keys. If the function changes the leading dimensions, pass the new
      `batch_size`.

      [[TensorDictBase.named_apply]] also passes the key, and [[TensorDictBase.apply_]] writes the results into the
      tensors. [[TensorDictBase.map]] is different: it gives chunks of rows to worker processes.
    examples:
      each-tensor:
        text: One function reaches every tensor.
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> step = TensorDict(obs=[0.5, float("nan")], next={"obs": [float("nan"), 2.0]})
          >>> step.apply(torch.nan_to_num).to_dict()
          {'obs': tensor([0.5000, 0.0000]), 'next': {'obs': tensor([0., 2.])}}
      new-batch-size:
        text: This function removes the batch dimension, so the result needs a new `batch_size`.
        draw: {batch: [steps, middle]}
        code: |
          >>> from tensordict import TensorDict
          >>> steps = TensorDict(obs=[[1, 9], [2, 7], [6, 8]], batch_size=[3])
          >>> middle = steps.apply(lambda x: x.median(dim=0).values, batch_size=[])
          >>> middle["obs"]
          tensor([2, 8])
      filter-by-value:
        text: Return `None` to drop an entry.
        code: |
          >>> from tensordict import TensorDict
          >>> step = TensorDict(obs=[0.5], action=2, done=False)
          >>> list(step.apply(lambda x: x if x.is_floating_point() else None).keys())
          ['obs']
      fill-the-gaps:
        text: "`default` stands in for an entry that the second tensordict lacks."
        code: |
          >>> import torch
          >>> from tensordict import TensorDict
          >>> totals, news = TensorDict(wins=3, losses=1), TensorDict(wins=2)
          >>> totals.apply(torch.add, news, default=torch.tensor(0)).to_dict()
          {'wins': tensor(5), 'losses': tensor(1)}
  TensorDictBase.named_apply:
    usage: >-
      Use it in place of [[TensorDictBase.apply]] when what you do to a tensor depends on its key. The function gets
      only the last part of a nested key, unless you pass `nested_keys=True`.
    examples:
      whole-path:
        text: With `nested_keys=True` the function sees the whole path.
        code: |
          >>> from tensordict import TensorDict
          >>> grads = TensorDict(encoder={"weight": 1.0}, head={"weight": 1.0})
          >>> def freeze_encoder(key, grad):
          ...     return grad * 0 if key[0] == "encoder" else grad
          >>> grads.named_apply(freeze_encoder, nested_keys=True).to_dict()
          {'encoder': {'weight': tensor(0.)}, 'head': {'weight': tensor(1.)}}
