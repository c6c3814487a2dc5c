name: TensorClass.from_tensordict
summary: Return an instance whose fields are the entries of a tensordict.
signature: (tensordict, non_tensordict=None, safe=None)
params:
  tensordict: {type: TensorDictBase, text: The entries. Each key must be a field.}
  non_tensordict: {type: "dict[str, Any] | None", text: Values of further fields that are not tensors.}
  safe:
    type: bool | None
    text: False skips the check of the class of `tensordict`.
    deprecated: {version: 0.15.0, text: Nothing replaces it.}
returns: {type: Self, text: The instance.}
see: [TensorClass, TypedTensorDict.from_tensordict]
uses: [tensorclass-names, step-class]
given: |
  td = dense({"obs": count(2, 3)}, [2], names=["env"], device="cpu")
clauses:
  wraps:
    text: The instance holds the same tensors, and has the batch size, names, device and lock of the tensordict.
    needs: [cpu]
    check: |
      >>> made = Step.from_tensordict(td.lock_())
      >>> made.obs is td["obs"], batch(made), made.names, made.device.type, made.is_locked
      (True, [2], ['env'], 'cpu', True)
  live:
    text: A field that is assigned later shows in the tensordict.
    needs: [cpu]
    check: |
      >>> Step.from_tensordict(td).reward = ones(2)
      >>> td["reward"]
      tensor([1., 1.])
  missing:
    text: A field that gets no value is None, even if it has a default.
    needs: [cpu]
    check: |
      >>> Step.from_tensordict(td).task is None
      True
  non-tensordict:
    text: The values in `non_tensordict` become fields as they are. The tensordict does not get them.
    needs: [cpu]
    check: |
      >>> made = Step.from_tensordict(td, {"task": 3, "obs": None})
      >>> made.task, made[0].task, made.obs is td["obs"], list(td.keys())
      (3, 3, True, ['obs'])
  nested:
    text: A nested tensordict becomes the tensorclass that its field is annotated with, unless it has keys that this class lacks. The source keeps its own entries.
    given: |
      class Pair(TensorClass):
          first: Step
          second: Optional[Step]
          third: Step

      td = TensorDict(first={"obs": 1}, second={"obs": 2}, third={"other": 3})
    check: |
      >>> pair = Pair.from_tensordict(td)
      >>> [type(part).__name__ for part in (pair.first, pair.second, pair.third, td["first"])]
      ['Step', 'Step', 'TensorDict', 'TensorDict']
      >>> pair.first.obs is td["first", "obs"]
      True
  lazy:
    text: A lazy stack is wrapped as it is, so its members may differ in shape.
    needs: [cpu]
    check: |
      >>> rows = tensordict.lazy_stack([TensorDict(obs=ones(1)), TensorDict(obs=ones(2))])
      >>> Step.from_tensordict(rows)[1].obs
      tensor([1., 1.])
raises:
  unknown-key:
    type: ValueError
    when: A key is not a field.
    needs: [cpu]
    call: Step.from_tensordict(td.set("speed", ones(2)))
    control: Step.from_tensordict(td.set("reward", ones(2)))
    mentions: [speed]
  given-twice:
    type: KeyError
    when: Both arguments hold a value for one field.
    needs: [cpu]
    call: 'Step.from_tensordict(td, {"obs": "none"})'
    control: 'Step.from_tensordict(td, {"task": "none"})'
    mentions: [obs]
  not-a-tensordict:
    type: RuntimeError
    when: "`tensordict` is not a `TensorDictBase`."
    needs: [cpu]
    call: 'Step.from_tensordict({"obs": ones(2)})'
    control: Step.from_tensordict(td)
warns:
  safe:
    type: DeprecationWarning
    when: "`safe` is given."
    needs: [cpu]
    call: Step.from_tensordict(td, safe=False)
    control: Step.from_tensordict(td)
samples:
  fields:
    call: type(record(td)).from_tensordict(other)
    effect: view
    values: described
    needs: [free-keys]
    ignores: [class, order]
examples:
  typed-view:
    text: Give names to the output of code that works on tensordicts.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, TensorDict
      >>> class Output(TensorClass):
      ...     logits: torch.Tensor
      ...     loss: torch.Tensor | None
      >>> out = Output.from_tensordict(TensorDict(logits=torch.tensor([0.1, 2.0])))
      >>> out.logits.argmax(), out.loss
      (tensor(1), None)
---
name: is_tensorclass
type: function
summary: Tell whether an object is a tensorclass or an instance of one.
usage: >-
  Use it where a tensorclass needs other handling than a tensordict, for instance because its brackets take no
  keys. It recognises classes made with the decorator as well as subclasses of [[TensorClass]]. To accept any
  container, use [[is_tensor_collection]].
imports: [tensordict.utils.is_tensorclass]
signature: (obj)
params:
  obj: {type: Any, text: A class or an instance.}
returns: {type: bool, text: The answer.}
see: [tensorclass, TensorClass]
uses: [tensorclass-names, step-class]
clauses:
  tensorclasses:
    text: It is true of both forms of tensorclass, of their instances, and of `NonTensorData`.
    given: |
      @tensorclass
      class Pose:
          angle: Tensor
    check: |
      >>> [tensordict.is_tensorclass(obj) for obj in (Step, step, Pose, Pose(0), tensordict.NonTensorData("a"))]
      [True, True, True, True, True]
  others:
    text: It is false of tensordicts, typed ones included, of plain dataclasses and of all else.
    given: |
      class State(TypedTensorDict):
          obs: Tensor

      @dataclass
      class Pose:
          angle: Tensor
    check: |
      >>> any(map(tensordict.is_tensorclass, (TensorDict, TensorDict(), State, State(obs=0), Pose, ones(1), None)))
      False
samples:
  plain: {call: tensordict.is_tensorclass(td), effect: reads, values: described, light: yes}
examples:
  dispatch:
    text: Tell a tensorclass from the tensordict that it converts to.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, is_tensorclass
      >>> class Pose(TensorClass):
      ...     angle: torch.Tensor
      >>> pose = Pose(torch.zeros(3))
      >>> is_tensorclass(pose), is_tensorclass(pose.to_tensordict())
      (True, False)
