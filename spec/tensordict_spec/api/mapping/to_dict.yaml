name: TensorDictBase.to_dict
summary: Return the entries as nested dicts.
usage: >-
  Use it where your data leaves for code that knows nothing of tensordicts: a logger, a JSON file, or a model that
  takes keywords. The batch size, names and device are lost. For one level with joined names, call
  [[TensorDictBase.flatten_keys]] first. [[from_dict]] goes the other way.
signature: (*, retain_none=True, convert_tensors=False, tolist_first=False)
params:
  retain_none: {type: bool, text: Whether fields that are `None` are kept.}
  convert_tensors: {type: 'bool | "numpy"', text: "Whether tensors become lists, or NumPy arrays."}
  tolist_first: {type: bool, text: Whether a nested tensordict becomes a list with a dict for each element.}
returns: {type: "dict[str, Any]", text: New dicts.}
see: [TensorDictBase.from_dict, TensorDictBase.to_tensordict]
given: |
  td = make({"pos": count(2), "arm": {"angle": tensor([3, 4])}}, [2])
clauses:
  nested:
    text: The tensordict and each one nested in it become a `dict`.
    check: |
      >>> data = td.to_dict()
      >>> type(data), sorted(data), data["arm"]
      (<class 'dict'>, ['arm', 'pos'], {'angle': tensor([3, 4])})
  shares:
    text: The tensors are not copied.
    needs: [stable-leaves]
    check: |
      >>> td.to_dict()["pos"] is td.get("pos")
      True
  non-tensor:
    text: Non-tensor data gives its object, or a list if there is one for each element.
    given: ""
    check: |
      >>> TensorDict(task="reach", agent=["ada", "bo"], batch_size=[2]).to_dict()
      {'task': 'reach', 'agent': ['ada', 'bo']}
  convert-tensors:
    text: With `convert_tensors=True` each tensor becomes lists, and with `"numpy"` an array.
    check: |
      >>> td.to_dict(convert_tensors=True)["arm"], td.to_dict(convert_tensors="numpy")["arm"]
      ({'angle': [3, 4]}, {'angle': array([3, 4])})
  tolist-first:
    text: With `tolist_first=True` a nested tensordict becomes a list of dicts.
    check: |
      >>> td.to_dict(convert_tensors=True, tolist_first=True)["arm"]
      [{'angle': 3}, {'angle': 4}]
  retain-none:
    text: A tensorclass's field that is `None` is kept, unless `retain_none=False`.
    given: |
      @tensordict.tensorclass
      class Joint:
          angle: torch.Tensor
          limit: torch.Tensor | None = None

      td = TensorDict(knee=Joint(angle=tensor(1)))
    check: |
      >>> td.to_dict(), td.to_dict(retain_none=False)
      ({'knee': {'angle': tensor(1), 'limit': None}}, {'knee': {'angle': tensor(1)}})
raises:
  different-keys:
    type: RuntimeError
    when: The members of a lazy stack have different keys.
    kinds: [lazy]
    call: td[0].set("lidar", ones(4)), td.to_dict()
    control: td.set("lidar", ones(2, 4)), td.to_dict()
samples:
  plain: {call: td.to_dict(), effect: reads}
  lists: {call: "td.to_dict(convert_tensors=True)", effect: reads, values: computed, needs: [eager, only-tensors]}
examples:
  plain-dicts:
    text: The tensors stay tensors, unless `convert_tensors` asks for lists or arrays.
    code: |
      >>> from tensordict import TensorDict
      >>> step = TensorDict(action=[1, 0], next={"reward": [0.5, 2.0]}, batch_size=[2])
      >>> step.to_dict()
      {'action': tensor([1, 0]), 'next': {'reward': tensor([0.5000, 2.0000])}}
      >>> step.to_dict(convert_tensors=True)
      {'action': [1, 0], 'next': {'reward': [0.5, 2.0]}}
  json:
    text: Write metrics as JSON.
    code: |
      >>> import json
      >>> from tensordict import TensorDict
      >>> metrics = TensorDict(run="ppo", eval={"returns": [10, 12]})
      >>> json.dumps(metrics.to_dict(convert_tensors=True))
      '{"run": "ppo", "eval": {"returns": [10, 12]}}'
---
name: TensorDictBase.to_tensordict
summary: Return a copy that is a plain `TensorDict` at every depth.
usage: >-
  Use it to get a plain, independent `TensorDict` from any container: a lazy stack, a tensorclass, or data in HDF5
  or Redis. It always copies the tensors. [[TensorDictBase.clone]] copies too, but keeps a lazy stack lazy and a
  tensorclass in its class.
signature: (*, retain_none=None)
params:
  retain_none: {type: bool | None, text: Whether fields that are `None` become entries.}
returns: {type: TensorDict, text: The copy.}
see: [TensorDictBase.to_dict]
given: |
  td = make({"pos": count(2, 3), "arm": {"angle": ones(2, 3)}}, [2, 3], names=["env", "time"], device="cpu")
clauses:
  dense:
    text: The result, and each tensordict nested in it, is a `TensorDict` with the same values.
    check: |
      >>> copy = td.to_tensordict()
      >>> assert_same(copy, td)
      >>> type(copy) is type(copy["arm"]) is TensorDict
      True
  copies:
    text: The tensors are copied.
    check: |
      >>> _ = td.to_tensordict()["arm", "angle"].zero_()
      >>> td.get(("arm", "angle")).sum()
      tensor(6.)
  metadata:
    text: Batch size, names and device carry over. The lock does not.
    check: |
      >>> copy = td.lock_().to_tensordict()
      >>> batch(copy), copy.names, copy.device, copy.is_locked
      ([2, 3], ['env', 'time'], device(type='cpu'), False)
  stack-name:
    text: The name of a lazy stack's own dimension is lost if its members have no names.
    given: ""
    check: |
      >>> tensordict.LazyStackedTensorDict(TensorDict(pos=0), stack_dim_name="env").to_tensordict().names
      [None]
  retain-none:
    text: A nested tensorclass is converted too. Its fields that are `None` are dropped, unless `retain_none=True`.
    given: |
      @tensordict.tensorclass
      class Joint:
          angle: torch.Tensor
          limit: torch.Tensor | None = None

      td = TensorDict(knee=Joint(angle=tensor(1)))
    check: |
      >>> dict(td.to_tensordict()["knee"]), dict(td.to_tensordict(retain_none=True)["knee"])
      ({'angle': tensor(1)}, {'angle': tensor(1), 'limit': None})
  key-order:
    text: A `TensorDict` gives a result with its keys in the same order.
    profile: hardened
    kinds: [dense]
    uses: [aftermath]
    given: ""
    check: |
      >>> keeps_order(lambda td: td.to_tensordict())
      True
  common-keys:
    text: Of a lazy stack it holds the keys that every member has. To keep the others too, call [[TensorDictBase.densify]].
    given: |
      team = tensordict.lazy_stack([dense({"energy": ones(2), "sonar": ones(2)}, [2]), dense({"energy": zeros(2)}, [2])])
    check: |
      >>> list(team.to_tensordict().keys())
      ['energy']
samples:
  plain: {call: td.to_tensordict(), effect: view, ignores: [class]}
examples:
  from-lazy:
    text: Stack once, so that later reads cost nothing.
    code: |
      >>> from tensordict import TensorDict, lazy_stack
      >>> steps = lazy_stack([TensorDict(reward=0.0), TensorDict(reward=1.0)]).to_tensordict()
      >>> steps["reward"], steps["reward"] is steps["reward"]
      (tensor([0., 1.]), True)
  from-a-tensorclass:
    text: Fields become keys, and the tensors are copies.
    draw: {memory: [pose, record]}
    code: |
      >>> import torch
      >>> from tensordict import TensorClass
      >>> class Pose(TensorClass):
      ...     angle: torch.Tensor
      >>> pose = Pose(angle=torch.zeros(2), batch_size=[2])
      >>> record = pose.to_tensordict()
      >>> record["angle"].add_(1), pose.angle
      (tensor([1., 1.]), tensor([0., 0.]))
