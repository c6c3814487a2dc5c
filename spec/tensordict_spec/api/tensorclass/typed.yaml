fixture: state-class
text: A typed tensordict `State`, and an instance `state`.
code: |
  from typing import NotRequired

  class State(tensordict.TypedTensorDict):
      pos: torch.Tensor
      mask: torch.Tensor | None = None
      speed: NotRequired[torch.Tensor]

  state = State(pos=count(2, 3), batch_size=[2])
---
name: TypedTensorDict
type: class
summary: The base of tensordicts that declare their keys as annotated fields.
description: >-
  Derive from it and annotate the fields. Unlike a [[TensorClass]], an instance is a `TensorDictBase`:
  it takes keys in brackets, and keys that it does not declare. This class is experimental.
imports: [tensordict.typedtensordict.TypedTensorDict]
bases: [TensorDictBase]
signature: (*args, **fields)
params:
  args: {type: "Mapping[str, Any]", text: At most one mapping of fields.}
  fields: {type: Any, text: Fields by name.}
  batch_size: {type: "Sequence[int] | int | None", text: The leading dimensions that all fields share. There are none by default.}
  device: {type: torch.device | str | int | None, text: The device that tensors move to. By default they stay where they are.}
  names: {type: "Sequence[str | None] | None", text: The names of the batch dimensions.}
  lock: {type: bool, text: Whether to lock the instance.}
  non_blocking: {type: bool | None, text: Whether the moves to `device` may be asynchronous.}
see: [TypedTensorDict.from_tensordict, TensorClass]
uses: [tensorclass-names, state-class]
clauses:
  fields:
    text: A field is an entry that is also read and assigned as an attribute.
    check: |
      >>> state.speed = ones(2)
      >>> state.pos is state["pos"], state["speed"], sorted({**state})
      (True, tensor([1., 1.]), ['pos', 'speed'])
  converts:
    text: Values are converted as in a `TensorDict`. The fields may also come in one mapping.
    needs: [cpu]
    check: |
      >>> made = State({"pos": {"x": 1}, "mask": "none"})
      >>> made.pos["x"], type(made.mask).__name__, batch(made), made.device
      (tensor(1), 'NonTensorData', [], None)
  options:
    text: "`batch_size`, `names` and `lock` describe the instance, and tensors move to `device`, whatever `non_blocking` is."
    needs: [cpu]
    check: |
      >>> made = State(pos=zeros(2), batch_size=[2], names=["env"], device="meta", non_blocking=True, lock=True)
      >>> batch(made), made.names, made.pos.device.type, made.is_locked
      ([2], ['env'], 'meta', True)
  optional:
    text: A field with a default or marked `NotRequired` may be left out. It then has no entry, and the attribute gives the default.
    check: |
      >>> list(state.keys()), state.mask is None
      (['pos'], True)
  further-keys:
    text: Keys that are no fields may be set later. They are not attributes.
    check: |
      >>> state["note"] = ones(2)
      >>> state[0]["note"], hasattr(state, "note")
      (tensor(1.), False)
  results:
    text: Indexing, copies, shape operations, arithmetic and stacking keep the class. `to_tensordict` does not.
    check: |
      >>> results = state[0], state.clone(), state.reshape(1, 2), state + 1, state.exclude("pos"), torch.stack([state, state])
      >>> {type(result).__name__ for result in results}, type(state.to_tensordict()).__name__
      ({'State'}, 'TensorDict')
  inherits:
    text: A subclass adds fields to those of its base. A `ClassVar` is no field.
    given: |
      class Scored(State):
          limit: ClassVar[int] = 9
          score: Tensor
    check: |
      >>> scored = Scored(pos=1, score=2)
      >>> scored.pos, scored.score, scored.limit, isinstance(scored, State)
      (tensor(1), tensor(2), 9, True)
  frozen:
    text: With the option `frozen`, in brackets or as a keyword, the constructor locks the instance. Subclasses inherit it.
    given: |
      class Goal(TypedTensorDict["frozen"]):
          pos: Tensor

      class Target(TypedTensorDict, frozen=True):
          pos: Tensor

      class Child(Goal):
          pass
    check: |
      >>> [cls(pos=0).is_locked for cls in (Goal, Target, Child, State)]
      [True, True, True, False]
  shadow:
    text: With the option `shadow` a field may hide a tensordict member.
    given: |
      class Stats(TypedTensorDict["shadow"]):
          sum: Tensor
    check: |
      >>> Stats(sum=count(2), batch_size=[2])[1].sum
      tensor(1.)
  compiles:
    text: "`torch.compile` traces the constructor and the attributes in one graph."
    check: |
      >>> advance = lambda state: State(pos=state.pos + 1, batch_size=state.batch_size)
      >>> torch.compile(advance, fullgraph=True, backend="eager")(state).pos[0]
      tensor([1., 2., 3.])
raises:
  missing-field:
    type: TypeError
    when: A required field is left out.
    call: State(speed=1)
    control: State(speed=1, pos=0)
    mentions: [pos]
  unknown-field:
    type: TypeError
    when: The constructor gets a name that is no field.
    call: State(pos=0, sped=1)
    control: State(pos=0, speed=1)
    mentions: [sped]
  unset-field:
    type: AttributeError
    when: A field that has neither an entry nor a default is read.
    call: state.speed
    control: state.mask
    mentions: [speed]
  shape:
    type: RuntimeError
    when: A field is assigned a tensor that does not fit the batch size.
    call: state.pos = ones(3)
    control: state.pos = ones(2)
  reserved-name:
    type: AttributeError
    when: Without `shadow`, a field has the name of a tensordict member.
    call: |
      class Stats(TypedTensorDict):
          mean: Tensor
    control: |
      class Stats(TypedTensorDict, shadow=True):
          mean: Tensor
    mentions: [mean]
  unknown-option:
    type: ValueError
    when: The brackets hold an unknown option.
    call: TypedTensorDict["frozn"]
    control: TypedTensorDict["frozen"]
  cast-options:
    type: TypeError
    when: The option is `autocast` or `nocast`, which only tensorclasses have.
    profile: hardened
    call: |
      class Rate(TypedTensorDict, nocast=True):
          value: Tensor
    control: |
      class Rate(TypedTensorDict, frozen=True):
          value: Tensor
warns:
  tensor-only:
    type: DeprecationWarning
    when: The option is `tensor_only`, which is not needed, and goes in 0.17.
    call: |
      class Rate(TypedTensorDict, tensor_only=True):
          value: Tensor
    control: |
      class Rate(TypedTensorDict):
          value: Tensor
examples:
  pipeline:
    text: Each stage of a pipeline adds a field to the class of the one before.
    code: |
      >>> import torch
      >>> from tensordict import TypedTensorDict
      >>> class Observed(TypedTensorDict):
      ...     obs: torch.Tensor
      >>> class Acted(Observed):
      ...     action: torch.Tensor
      >>> seen = Observed(obs=torch.tensor([[0.1, 0.9], [0.8, 0.2]]), batch_size=[2])
      >>> acted = Acted(**seen, action=seen.obs.argmax(-1), batch_size=[2])
      >>> acted.action, acted[0]["obs"]
      (tensor([1, 0]), tensor([0.1000, 0.9000]))
---
name: TypedTensorDict.from_tensordict
summary: Return an instance that reads and writes an existing tensordict.
signature: (td, *, check=True)
params:
  td: {type: TensorDictBase, text: A tensordict of any kind.}
  check: {type: bool, text: Whether every required field must be there already.}
returns: {type: Self, text: The instance.}
see: [TypedTensorDict, TensorClass.from_tensordict]
uses: [state-class]
needs: [free-keys, key-indexing]
clauses:
  live:
    text: Nothing is copied. A write through either is seen through the other, and keys that are no fields stay.
    given: |
      td = make({"pos": zeros(2), "note": ones(2)}, [2])
    check: |
      >>> view = State.from_tensordict(td)
      >>> view.speed = tensor([3.0, 4.0])
      >>> td["pos"] = tensor([1.0, 2.0])
      >>> td["speed"].tolist(), view.pos.tolist(), view["note"].tolist()
      ([3.0, 4.0], [1.0, 2.0], [1.0, 1.0])
  metadata:
    text: Batch size, names, device and lock are those of `td`.
    needs: [cpu]
    check: |
      >>> view = State.from_tensordict(dense({"pos": zeros(2)}, [2], names=["env"], device="cpu").lock_())
      >>> batch(view), view.names, view.device.type, view.is_locked
      ([2], ['env'], 'cpu', True)
  unchecked:
    text: With `check=False` required fields may be missing. Such a field is no attribute until it is set.
    check: |
      >>> view = State.from_tensordict(TensorDict(), check=False)
      >>> hasattr(view, "pos"), view.set("pos", 1).pos
      (False, tensor(1))
raises:
  missing-field:
    type: TypeError
    when: With `check=True`, a required field is missing.
    call: State.from_tensordict(TensorDict(speed=1))
    control: State.from_tensordict(TensorDict(pos=1))
    mentions: [pos]
  not-a-tensordict:
    profile: hardened
    type: TypeError
    when: "`td` is not a tensordict."
    call: 'State.from_tensordict({"pos": ones(2)})'
    control: State.from_tensordict(TensorDict(pos=ones(2)))
samples:
  fields:
    call: "type(remade(make_typed, td)).from_tensordict(other)"
    effect: view
    values: described
    ignores: [class, order]
examples:
  typed-view:
    text: Update a plain tensordict through a typed view.
    code: |
      >>> from tensordict import TensorDict, TypedTensorDict
      >>> import torch
      >>> class Counters(TypedTensorDict):
      ...     frames: torch.Tensor
      >>> log = TensorDict(frames=100)
      >>> Counters.from_tensordict(log).frames = 164
      >>> log["frames"]
      tensor(164)
