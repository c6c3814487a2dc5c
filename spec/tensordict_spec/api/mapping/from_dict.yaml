family: from-dict
members:
  - name: TensorDictBase.from_dict
    sample_call: "TensorDict.from_dict(td.to_dict(), batch_size=listed(3, 2))"
    sample_light: "yes"
    sample_call2: "TensorDict.from_dict(td.to_dict(), auto_batch_size=True, batch_dims=2)"
    sample_light2: "yes"
    summary: Build a tensordict from a nested dict, and work out its batch size if asked.
    signature: (input_dict, *, auto_batch_size=None, batch_size=None, device=None, batch_dims=None, names=None)
    source: input_dict
    call: TensorDict.from_dict
    import: TensorDict
  - name: from_dict
    sample_call: "tensordict.from_dict(td.to_dict(), batch_size=listed(3, 2))"
    sample_light: "no"
    sample_call2: "tensordict.from_dict(td.to_dict(), auto_batch_size=True, batch_dims=2)"
    sample_light2: "no"
    summary: Build a `TensorDict` from a nested dict, and work out its batch size if asked.
    signature: (d, *, auto_batch_size=None, batch_dims=None, device=None, batch_size=None, names=None)
    source: d
    call: from_dict
    import: from_dict
entries:
  - name: $name
    summary: $summary
    signature: $signature
    params:
      $source: {type: Mapping, text: The entries.}
      auto_batch_size: {type: bool | None, text: Whether to work out the batch size. By default only if `batch_dims` is given.}
      batch_size: {type: "Sequence[int] | None", text: The batch size.}
      device: {type: torch.device | str | int | None, text: Where every leaf is kept.}
      batch_dims: {type: int | None, text: The most dimensions that a worked-out batch size may have.}
      names: {type: "Sequence[str | None] | None", text: A name for each dimension of `batch_size`.}
    returns: {type: TensorDict, text: The new tensordict.}
    see: [TensorDict, TensorDictBase.to_dict, TensorDictBase.auto_batch_size_]
    given: |
      from tensordict import $import
      data = {"pos": zeros(2, 3), "arm": {"angle": ones(2, 3, 7)}, ("arm", "speed"): ones(2, 3, 7)}
    clauses:
      builds:
        text: Nested dicts and nested keys make nested tensordicts, which share the tensors. By default there is no batch dimension.
        check: |
          >>> td = $call(data)
          >>> shapes(td), batch(td), td["pos"] is data["pos"]
          ({'arm': {'angle': [2, 3, 7], 'speed': [2, 3, 7]}, 'pos': [2, 3]}, [], True)
      auto-batch-size:
        text: With `auto_batch_size=True` each tensordict gets the longest batch size that its own entries allow.
        check: |
          >>> td = $call(data, auto_batch_size=True)
          >>> batch(td), batch(td["arm"])
          ([2, 3], [2, 3, 7])
      batch-dims:
        text: "`batch_dims` limits that, and turns it on unless `auto_batch_size=False`."
        check: |
          >>> batch($call(data, batch_dims=1)), batch($call(data, batch_dims=1, auto_batch_size=False))
          ([2], [])
      batch-size:
        text: A given `batch_size` outranks `auto_batch_size`.
        check: |
          >>> batch($call(data, batch_size=[2], auto_batch_size=True))
          [2]
      names:
        text: "`names` applies to a given batch size."
        check: |
          >>> $call(data, batch_size=[2], names=["env"]).names
          ['env']
      names-worked-out:
        text: It also applies to one that is worked out.
        profile: hardened
        check: |
          >>> $call(data, batch_dims=1, names=["env"]).names
          ['env']
      device:
        text: The leaves move to `device`. Without one, the result has none.
        needs: [cpu]
        check: |
          >>> $call(data, device="meta")["arm", "angle"].device, $call(data).device
          (device(type='meta'), None)
      numbers:
        text: A Python number becomes a tensor, or non-tensor data if a batch size with dimensions is given.
        check: |
          >>> $call({"seed": 7})["seed"], $call({"seed": 7}, batch_size=[2])["seed"]
          (tensor(7), 7)
      records:
        text: A tuple becomes a nested tensordict, with a key for each position.
        check: |
          >>> plain($call({"state": (zeros(1), ones(1))}))
          {'state': {'0': [0.0], '1': [1.0]}}
      tensordict:
        text: A tensordict is returned as it is, whatever the options.
        check: |
          >>> td = TensorDict(data)
          >>> $call(td, auto_batch_size=True) is td, batch(td)
          (True, [])
      key-order:
        text: The keys come in the order of the dict, at each level.
        profile: hardened
        kinds: [dense]
        uses: [aftermath]
        given: ""
        check: |
          >>> keeps_order(lambda td: tensordict.$call(td.to_dict()))
          True
    raises:
      size-and-dims:
        type: ValueError
        when: Both `batch_size` and `batch_dims` are given.
        call: $call(data, batch_size=[2], batch_dims=1)
        control: $call(data, batch_size=[2])
      shape:
        type: RuntimeError
        when: The shape of a tensor does not start with `batch_size`.
        call: $call(data, batch_size=[3])
        control: $call(data, batch_size=[2])
    samples:
      round-trip: {call: $sample_call, effect: view, light: $sample_light, needs: [only-tensors], ignores: [class]}
      auto: {call: $sample_call2, effect: view, light: $sample_light2, needs: [only-tensors], ignores: [class]}
    examples:
      loader:
        text: A batch from a data loader.
        code: |
          >>> import torch
          >>> from tensordict import $import
          >>> sample = {"image": torch.zeros(16, 3, 8, 8), "target": {"label": torch.zeros(16)}}
          >>> $call(sample, auto_batch_size=True).batch_size
          torch.Size([16])
guides:
  from_dict:
    usage: >-
      Use it when you have a nested dict and want the batch size worked out from its tensors. If you know the batch
      size, call [[TensorDict]] directly. Pass `batch_dims` where you can, because the longest common shape may
      include dimensions that agree only by chance.
    examples:
      limit-the-batch:
        text: "`batch_dims` stops a feature dimension from joining the batch."
        code: |
          >>> import torch
          >>> from tensordict import from_dict
          >>> data = {"position": torch.zeros(16, 3), "velocity": torch.zeros(16, 3)}
          >>> from_dict(data, auto_batch_size=True).batch_size
          torch.Size([16, 3])
          >>> from_dict(data, auto_batch_size=True, batch_dims=1).batch_size
          torch.Size([16])
---
family: fromkeys
members:
  - name: TensorDictBase.fromkeys
    sample_call: "TensorDict.fromkeys(list(td.keys()), 1)"
    what: tensordict
    call: TensorDict.fromkeys
    import: TensorDict
  - name: fromkeys
    sample_call: "tensordict.fromkeys(list(td.keys()), 1)"
    what: "`TensorDict`"
    call: fromkeys
    import: fromkeys
entries:
  - name: $name
    summary: Build a $what that holds one value under each of the keys.
    signature: (keys, value=0)
    params:
      keys: {type: "list[NestedKey]", text: The keys.}
      value: {type: Any, text: What each key holds.}
    returns: {type: TensorDict, text: The new tensordict.}
    see: [TensorDict]
    given: |
      from tensordict import $import
    clauses:
      builds:
        text: The result has the keys, nested ones too, and no batch dimension. The default value is 0.
        check: |
          >>> td = $call(["pos", ("arm", "angle")])
          >>> plain(td), batch(td)
          ({'arm': {'angle': 0}, 'pos': 0}, [])
      number:
        text: A number becomes a tensor of its own for each key.
        check: |
          >>> td = $call(["wins", "losses"], 1.5)
          >>> td["wins"], shares(td["wins"], td["losses"])
          (tensor(1.5000), False)
      tensor:
        text: A tensor is shared by all the keys.
        check: |
          >>> value = ones(3)
          >>> [leaf is value for leaf in $call(["wins", "losses"], value).values()]
          [True, True]
    samples:
      keys: {call: $sample_call, effect: reads, values: computed, light: yes, needs: [only-tensors], ignores: [order]}
    examples:
      counters:
        text: A set of counters.
        code: |
          >>> from tensordict import $import
          >>> counts = $call(["frames", "episodes"])
          >>> counts["frames"] += 4
          >>> counts.to_dict()
          {'frames': tensor(4), 'episodes': tensor(0)}
---
name: make_tensordict
summary: Build a `TensorDict` from a dict, from keyword arguments, or from both.
signature: (input_dict=None, batch_size=None, device=None, auto_batch_size=None, **kwargs)
imports: [tensordict.functional.make_tensordict, tensordict.tensordict.make_tensordict]
params:
  input_dict: {type: Mapping | TensorDictBase | None, text: The entries.}
  batch_size: {type: "Sequence[int] | int | None", text: The batch size.}
  device: {type: torch.device | str | int | None, text: Where every leaf is kept.}
  auto_batch_size: {type: bool | None, text: Whether to work out the batch size.}
  kwargs: {type: Any, text: Further entries.}
returns: {type: TensorDict, text: The new tensordict.}
see: [from_dict]
given: |
  from tensordict import make_tensordict
  data = {"pos": zeros(2), "arm": {"angle": ones(2, 7)}}
clauses:
  joins:
    text: The result holds the entries of both. On a shared key `input_dict` wins.
    check: |
      >>> plain(make_tensordict({"lr": 1}, lr=2, epochs=3))
      {'epochs': 3, 'lr': 1}
  batch-size:
    text: There is no batch dimension unless `batch_size` gives one.
    check: |
      >>> batch(make_tensordict(data)), batch(make_tensordict(data, batch_size=2)["arm"])
      ([], [2])
  auto-batch-size:
    text: With `auto_batch_size=True` each tensordict gets the longest batch size that its own entries allow.
    check: |
      >>> td = make_tensordict(data, auto_batch_size=True)
      >>> batch(td), batch(td["arm"])
      ([2], [2, 7])
  device:
    text: The tensors are shared, unless they move to `device`.
    needs: [cpu]
    check: |
      >>> make_tensordict(data)["pos"] is data["pos"], make_tensordict(data, device="meta")["pos"].device
      (True, device(type='meta'))
  own-device:
    text: The result itself has that `device` too.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> tensordict.make_tensordict({"pos": zeros(2)}, device="cpu").device
      device(type='cpu')
  key-order:
    text: The keys come in the order of the dict, at each level.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: tensordict.make_tensordict(td.to_dict()))
      True
  nested:
    text: Nested dicts are converted too, and the tensors are not copied.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> data = marked().to_dict()
      >>> made = tensordict.make_tensordict(data, [2, 3])
      >>> assert_same(made, marked())
      >>> made["arm", "pos"] is data["arm"]["pos"]
      True
samples:
  entries:
    call: "tensordict.make_tensordict(dict(td.items()), batch_size=[3, 2])"
    effect: view
    light: yes
    ignores: [class]
examples:
  keywords:
    text: Name the entries and let the batch size follow.
    code: |
      >>> import torch
      >>> from tensordict import make_tensordict
      >>> make_tensordict(obs=torch.zeros(5, 3), reward=torch.zeros(5), auto_batch_size=True).batch_size
      torch.Size([5])
---
name: TensorDictBase.from_dict_instance
summary: Build a tensordict from a nested dict, with the classes that this one has nested.
signature: (input_dict, *, auto_batch_size=None, batch_size=None, device=None, batch_dims=None, names=None)
params:
  input_dict: {type: Mapping, text: The entries.}
  auto_batch_size: {type: bool | None, text: Whether to work out the batch size. By default only if `batch_dims` is given.}
  batch_size: {type: "Sequence[int] | None", text: The batch size.}
  device: {type: torch.device | str | int | None, text: Where every leaf is kept.}
  batch_dims: {type: int | None, text: The most dimensions that a worked-out batch size may have.}
  names: {type: "Sequence[str | None] | None", text: A name for each dimension of `batch_size`.}
returns: {type: TensorDictBase, text: The new tensordict.}
see: [TensorDictBase.from_dict, TensorDictBase.to_dict]
given: |
  @tensordict.tensorclass
  class Joint:
      angle: torch.Tensor

  model = TensorDict(arm={"elbow": Joint(angle=zeros(5))}, spare=zeros(5), batch_size=[5])
  data = {"arm": {"elbow": {"angle": ones(2, 3)}}, "leg": {"angle": ones(2, 3)}}
clauses:
  classes:
    text: At any depth, a dict takes the class that this tensordict has under its key. Other dicts become a `TensorDict`.
    check: |
      >>> td = model.from_dict_instance(data)
      >>> [type(value).__name__ for value in (td, td["arm", "elbow"], td["leg"])]
      ['TensorDict', 'Joint', 'TensorDict']
  values:
    text: Entries and batch size owe nothing to this tensordict.
    check: |
      >>> td = model.from_dict_instance(data)
      >>> sorted(td.keys()), batch(td), td["arm", "elbow"].angle is data["arm"]["elbow"]["angle"]
      (['arm', 'leg'], [], True)
  options:
    text: The options are those of [[TensorDictBase.from_dict]].
    needs: [cpu]
    check: |
      >>> batch(model.from_dict_instance(data, auto_batch_size=True)), batch(model.from_dict_instance(data, batch_dims=1))
      ([2, 3], [2])
      >>> td = model.from_dict_instance(data, batch_size=[2], names=["env"], device="meta")
      >>> batch(td), td.names, td["arm", "elbow"].angle.device
      ([2], ['env'], device(type='meta'))
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.from_dict_instance(td.to_dict()))
      True
  own-device:
    text: The result itself has that `device` too.
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> marked().from_dict_instance({"pos": zeros(2)}, device="cpu").device
      device(type='cpu')
raises:
  size-and-dims:
    type: ValueError
    when: Both `batch_size` and `batch_dims` are given.
    call: model.from_dict_instance(data, batch_size=[2], batch_dims=1)
    control: model.from_dict_instance(data, batch_size=[2])
samples:
  round-trip:
    call: "td.from_dict_instance(other.to_dict(), batch_size=[3, 2])"
    effect: view
    needs: [only-tensors]
    ignores: [class]
examples:
  round-trip:
    text: Get a tensorclass back after a trip through plain dicts.
    code: |
      >>> import torch
      >>> from tensordict import TensorDict, tensorclass
      >>> @tensorclass
      ... class Pose:
      ...     yaw: torch.Tensor
      >>> robot = TensorDict(pose=Pose(yaw=torch.tensor(0.25)))
      >>> robot.from_dict_instance(robot.to_dict())["pose"].yaw
      tensor(0.2500)
