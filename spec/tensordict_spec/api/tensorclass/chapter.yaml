name: tensorclasses
type: chapter
title: Tensorclasses
summary: How an instance of a tensorclass differs from a tensordict.
description: >-
  An instance keeps its fields in a tensordict, and has that tensordict's methods. Their pages hold for it
  too, except as this chapter says. Declare a class with [[TensorClass]] or [[tensorclass]]. If you need keys
  in brackets or keys that are not declared, use a [[TypedTensorDict]].
see: [TensorClass, tensorclass, TypedTensorDict]
uses: [tensorclass-names, step-class]
clauses:
  no-tensordict:
    text: An instance is a tensor collection, and no `TensorDictBase`.
    check: |
      >>> tensordict.is_tensor_collection(step), isinstance(step, tensordict.TensorDictBase)
      (True, False)
  attributes:
    text: Fields are read and assigned as attributes, or with `get` and `set`.
    check: |
      >>> step.reward = ones(2)
      >>> step.reward += 1
      >>> step.set("obs", zeros(2)) is step, step.obs, step.get("reward") is step.reward, step.reward
      (True, tensor([0., 0.]), True, tensor([2., 2.]))
  set-casts:
    text: "`set` treats a value as the constructor does. With `inplace=True` it writes into the field's tensor."
    check: |
      >>> obs = step.obs
      >>> _ = step.set("task", {"goal": 1}).set("obs", ones(2, 3), inplace=True)
      >>> step.task, step.obs is obs, obs.sum()
      ({'goal': 1}, True, tensor(6.))
  objects:
    text: An attribute and `get` give the object in a non-tensor field, and a list if the rows differ. `items` gives the `NonTensorData`.
    check: |
      >>> step.task, step.get("task"), type(dict(step.items())["task"]).__name__
      ('reach', 'reach', 'NonTensorData')
      >>> list(torch.stack([Step(0, "push"), Step(1, "pull")]).task)
      ['push', 'pull']
  nested-get:
    text: With a nested key, `get` asks the field for the rest of it. A tensordict there answers with its `NonTensorData`.
    check: |
      >>> Step(Step(0)).get(("obs", "task")), type(Step(TensorDict(task="push")).get(("obs", "task"))).__name__
      ('reach', 'NonTensorData')
  object-at:
    text: "`get_at` on a non-tensor field gives the object of that row."
    check: |
      >>> step.get_at("task", 0)
      'reach'
  none-fields:
    text: A field that is None is not among the keys. `get` gives None for it, and the default only for a key that is no field.
    check: |
      >>> sorted(step.keys()), step.reward, step.get("reward", 5), step.get("speed", 5), step.get("speed")
      (['obs', 'task'], None, None, 5, None)
  clearing:
    text: Assigning None, `del`, `del_` and `pop` all leave the field None.
    check: |
      >>> steps = [step.clone() for _ in range(4)]
      >>> steps[0].obs = None
      >>> del steps[1].obs
      >>> _ = steps[2].del_("obs").del_("obs"), steps[3].pop("obs")
      >>> [(each.obs, list(each.keys())) for each in steps] == [(None, ["task"])] * 4
      True
  results:
    text: What would give a tensordict gives an instance of the same class, with the same objects and None fields.
    check: |
      >>> results = [step[0], step.clone(), step.reshape(1, 2), step * 2, step.apply(abs), *step.unbind(0), *step]
      >>> {(type(result).__name__, result.task, result.reward) for result in results}
      {('Step', 'reach', None)}
  torch-functions:
    text: So do the torch functions.
    check: |
      >>> results = torch.stack([step, step]), torch.cat([step, step]), torch.clone(step), torch.unsqueeze(step, 0)
      >>> [(type(result).__name__, batch(result)) for result in results]
      [('Step', [2, 2]), ('Step', [4]), ('Step', [2]), ('Step', [1, 2])]
  compares:
    text: "`==` compares element by element, as on a tensordict."
    check: |
      >>> equal = Step(tensor([1, 2]), None) == Step(tensor([1, 3]), None)
      >>> type(equal).__name__, equal.obs
      ('Step', tensor([ True, False]))
  select:
    text: "`select`, `exclude` and `empty` leave the other fields None. `select(as_tensordict=True)` gives a `TensorDict`."
    check: |
      >>> step.select("obs").task, step.exclude("obs").obs, step.empty().obs
      (None, None, None)
      >>> chosen = step.select("obs", as_tensordict=True)
      >>> type(chosen) is TensorDict, list(chosen.keys()), chosen["obs"] is step.obs
      (True, ['obs'], True)
  update:
    text: "`update` clears a field for a None in a dict. The None fields of another instance change nothing."
    check: |
      >>> step.update({"reward": ones(2)}).update(Step(zeros(2), batch_size=[2])).reward
      tensor([1., 1.])
      >>> sorted(step.update({"reward": None}).keys())
      ['obs', 'task']
  update-in-place:
    text: "`update_` takes fields as keywords too, and its `inplace` has no effect."
    check: |
      >>> obs = step.obs
      >>> step.update_(obs=ones(2, 3), inplace=False).obs is obs, obs.sum()
      (True, tensor(6.))
  writes-rows:
    text: Assignment to an index takes an instance or a tensordict. A None field that gets a row is zero elsewhere.
    check: |
      >>> step[0] = Step(ones(3), "push", tensor(5.0))
      >>> step[1] = TensorDict(obs=zeros(3))
      >>> step.obs.tolist(), step.reward, list(step.task)
      ([[1.0, 1.0, 1.0], [0.0, 0.0, 0.0]], tensor([5., 0.]), ['push', 'reach'])
  nests:
    text: An instance may be a field of another or an entry of a tensordict. It keeps its class there, and nested keys reach into it.
    given: |
      class Episode(TensorClass):
          last: Step

      td = TensorDict(episode=Episode(step, batch_size=[2]), batch_size=[2])
    check: |
      >>> td["episode"].last is step, type(td[0]["episode"].last).__name__
      (True, 'Step')
      >>> td["episode", "last", "reward"] = ones(2)
      >>> step.reward, td["episode"].get(("last", "task"))
      (tensor([1., 1.]), 'reach')
  update-nested:
    text: In `update`, a dict for a field that is annotated with a tensorclass becomes an instance of it.
    given: |
      class Episode(TensorClass):
          last: Step | None = None
    check: |
      >>> type(Episode().update({"last": {"obs": 1}}).last).__name__
      'Step'
  lazy:
    text: A lazy stack of instances is an instance, whose rows may differ in shape.
    check: |
      >>> rows = tensordict.lazy_stack([Step(ones(1)), Step(ones(2))])
      >>> type(rows).__name__, type(rows[1]).__name__, rows[1].obs, rows.stack_dim
      ('Step', 'Step', tensor([1., 1.]), 0)
  from-dict:
    text: "`from_dict` builds an instance. A nested dict becomes the annotated tensorclass, and a missing field whose default is None is None."
    given: |
      class Episode(TensorClass):
          last: Step
    check: |
      >>> episode = Episode.from_dict({"last": {"obs": ones(2, 3)}}, batch_size=[2])
      >>> type(episode.last).__name__, batch(episode), episode.last.reward
      ('Step', [2], None)
  to-tensordict:
    text: "`to_tensordict` copies the fields into a `TensorDict`, those that are None only with `retain_none=True`."
    check: |
      >>> td = step.to_tensordict()
      >>> type(td) is TensorDict, sorted(td.keys()), shares(td["obs"], step.obs)
      (True, ['obs', 'task'], False)
      >>> shapes(step.to_tensordict(retain_none=True))
      {'obs': [2, 3], 'reward': None, 'task': 'reach'}
  state-dict:
    text: A state dict holds the tensors, and carries the other fields in its metadata.
    check: |
      >>> state = step.state_dict()
      >>> list(state), state._metadata[""]["_non_tensor"]["task"]
      (['obs'], 'reach')
      >>> assert_same(Step(zeros(2, 3), "rest", batch_size=[2]).load_state_dict(state), step)
  prints:
    text: An instance prints under its class's name, with the None fields last.
    check: |
      >>> step
      Step(batch_size=[2], fields={obs: f32[3], task: str, reward: None})
  pickles:
    text: Pickling and copying keep the class, the fields and the lock. Only `copy.copy` shares the tensors.
    kinds: [tensorclass]
    given: |
      import copy, pickle

      data = make({"obs": count(2), "task": "reach"}, [2])
    check: |
      >>> for twin in pickle.loads(pickle.dumps(data)), copy.deepcopy(data), copy.copy(data):
      ...     print(type(twin) is type(data), plain(twin), shares(twin.obs, data.obs))
      True {'obs': [0.0, 1.0], 'task': 'reach'} False
      True {'obs': [0.0, 1.0], 'task': 'reach'} False
      True {'obs': [0.0, 1.0], 'task': 'reach'} True
      >>> pickle.loads(pickle.dumps(data.lock_())).is_locked
      True
  private-tensordict:
    text: "`_tensordict` is the tensordict that holds the fields, and `_from_tensordict` wraps one."
    profile: downstream
    check: |
      >>> inner = step._tensordict
      >>> type(inner) is TensorDict, inner["obs"] is step.obs, Step._from_tensordict(inner)._tensordict is inner
      (True, True, True)
      >>> Step._from_tensordict(inner.empty()).obs is None
      True
  from-dict-default:
    text: In `from_dict` and the other conversions of Python data, a field that is left out gets its default, in nested classes too. One that is given as None stays None.
    profile: hardened
    check: |
      >>> class Arm(TensorClass):
      ...     angle: Tensor
      ...     side: str = "left"
      >>> class Robot(TensorClass):
      ...     arm: Arm
      ...     name: str = "rob"
      >>> data = {"arm": {"angle": 1}}
      >>> [(robot.name, robot.arm.side) for robot in (Robot.from_dict(data), Robot.from_any(data), Robot.from_list([data])[0])]
      [('rob', 'left'), ('rob', 'left'), ('rob', 'left')]
      >>> Robot.from_dict({**data, "name": None}).name is None
      True
  tensor-only-mapping:
    text: In a `tensor_only` class any mapping becomes a tensordict, as a dict does.
    check: |
      >>> from collections import UserDict
      >>> class Mesh(TensorClass, tensor_only=True):
      ...     extra: TensorDict
      >>> type(Mesh(UserDict(area=ones(2))).extra) is TensorDict
      True
  ragged-close:
    text: "[[assert_close]] compares lazy stacks of instances row by row, so their shapes may differ."
    check: |
      >>> class Path(TensorClass):
      ...     points: Tensor
      >>> paths = lambda: tensordict.lazy_stack([Path(ones(1)), Path(ones(2))])
      >>> tensordict.assert_close(paths(), paths())
      True
raises:
  key-in-brackets:
    type: ValueError
    when: Brackets hold a key.
    call: step["obs"]
    control: step[0]
    mentions: [obs]
  key-assigned-in-brackets:
    type: ValueError
    when: A key in brackets is assigned.
    call: step["obs"] = ones(2)
    control: step.obs = ones(2)
  unknown-attribute:
    type: AttributeError
    when: An attribute that is neither a field nor a member is read.
    call: step.rewrd
    control: step.reward
    mentions: [rewrd]
  unknown-assignment:
    type: AttributeError
    when: An attribute that is no field is assigned.
    call: step.rewrd = ones(2)
    control: step.reward = ones(2)
    mentions: [rewrd]
  unknown-set:
    type: AttributeError
    when: "`set` gets a key that is no field."
    call: step.set("rewrd", ones(2))
    control: step.set("reward", ones(2))
    mentions: [rewrd]
  unknown-update:
    type: ValueError
    when: "`update` gets a dict with a key that is no field."
    call: 'step.update({"reward": ones(2), "speed": ones(2)})'
    control: 'step.update({"reward": ones(2)})'
    mentions: [speed]
    after: |
      >>> step.reward is None
      True
  unknown-rename:
    type: AttributeError
    when: "`rename_keys` gets a destination that is no field."
    call: 'step.rename_keys({"obs": "speed"})'
    control: 'step.rename_keys({"obs": "reward"})'
    mentions: [speed]
  unknown-result:
    type: ValueError
    when: The result of a method would have a key that is no field.
    call: Step(TensorDict(pos=1)).flatten_keys()
    control: Step(1).flatten_keys()
    mentions: [obs.pos]
  shape:
    type: RuntimeError
    when: A field is assigned a tensor that does not fit the batch size.
    call: step.obs = ones(3)
    control: step.obs = ones(2)
    after: |
      >>> step.obs.shape
      torch.Size([2, 3])
  locked:
    type: RuntimeError
    when: A field of a locked instance is assigned, even None.
    call: step.lock_().obs = None
    control: step.lock_().set_("obs", ones(2, 3))
    mentions: [locked]
  locked-inplace:
    type: RuntimeError
    when: "`set` is called on a locked instance, even with `inplace=True`."
    call: step.lock_().set("obs", ones(2, 3), inplace=True)
    control: step.set("obs", ones(2, 3), inplace=True)
  itself:
    type: ValueError
    when: A field is set to the instance itself.
    call: step.task = step
    control: step.task = step.clone()
  other-class:
    type: ValueError
    when: An instance of a class with other fields is assigned to an index.
    given: |
      class Glance(TensorClass):
          obs: Tensor
    call: step[0] = Glance(ones(3))
    control: step[0] = Step(ones(3))
  unknown-update-atomic:
    profile: hardened
    type: RuntimeError
    when: "`update` gets a value that does not fit. No field is cleared or written."
    call: 'step.update({"task": None, "reward": ones(2), "obs": ones(3)})'
    control: 'step.update({"task": None, "reward": ones(2), "obs": ones(2)})'
    after: |
      >>> shapes(step)
      {'obs': [2, 3], 'task': 'reach'}
warns:
  foreign-key:
    type: DeprecationWarning
    when: "`update` gets a tensordict with a key that is no field. The key is written, until 0.17."
    call: step.update(TensorDict(speed=ones(2), batch_size=[2]))
    control: step.update(TensorDict(reward=ones(2), batch_size=[2]))
  key-through-leaf:
    type: FutureWarning
    when: Without a default, `get` gets a nested key that goes on below a tensor. It returns None, and from 0.17 raises.
    call: assert step.get(("obs", "pos")) is None
    control: assert step.get(("obs", "pos"), 5) == 5
