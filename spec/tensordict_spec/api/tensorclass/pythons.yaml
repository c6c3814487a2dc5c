name: python-versions
type: chapter
title: Tensorclasses on newer Pythons
summary: The ways to annotate and copy a dataclass that Python has added since 3.11 work on a tensorclass too.
see: [tensorclasses, TypedTensorDict]
uses: [tensorclass-names]
clauses:
  type-alias:
    text: >-
      A field that is annotated with a `type` alias, from Python 3.12 or `typing_extensions`, acts as one annotated with
      what the alias stands for.
    profile: hardened
    check: |
      >>> from typing_extensions import TypeAliasType, TypeVar
      >>> class Pose(TensorClass["tensor_only"]):
      ...     angle: TypeAliasType("Angle", Tensor) | None
      >>> Item = TypeVar("Item")
      >>> Arm, Same = TypeAliasType("Arm", Pose), TypeAliasType("Same", Item, type_params=(Item,))
      >>> class Robot(TensorClass["autocast"]):
      ...     arm: Arm
      ...     speed: Same[Tensor]
      ...     name: TypeAliasType("Name", Same[str])
      >>> robot = Robot(arm={"angle": ones(2)}, speed=[1, 2], name=7)
      >>> type(robot.arm).__name__, robot.speed, robot.name
      ('Pose', tensor([1, 2]), '7')
  copy-replace:
    text: "`copy.replace` gives an instance with other fields, and with the same batch size, names and device."
    profile: hardened
    needs: [python-313, cpu]
    check: |
      >>> import copy
      >>> @tensorclass(frozen=True)
      ... class Step:
      ...     obs: Tensor
      ...     task: Any = None
      >>> step = Step(zeros(2), tensordict.NonTensorStack("push", "pull"), batch_size=[2], names=["env"], device="cpu")
      >>> later = copy.replace(step, obs=ones(2))
      >>> later.obs, later[1].task, batch(later), later.names, later.device.type, step.obs
      (tensor([1., 1.]), 'pull', [2], ['env'], 'cpu', tensor([0., 0.]))
      >>> stack = copy.replace(tensordict.lazy_stack([Step(ones(1)), Step(ones(3))]), task="lift")
      >>> stack[1].obs, stack[1].task
      (tensor([1., 1., 1.]), 'lift')
  forward-references:
    text: From Python 3.14, an annotation may name a class that is defined later, or never, without quotes.
    profile: hardened
    needs: [python-314]
    check: |
      >>> @tensorclass(autocast=True)
      ... class Robot:
      ...     arm: Pose
      ...     twin: Robot | None = None
      ...     notes: Undefined[int] | None = None
      ...     made: ClassVar[Undefined] = 0
      >>> class Pose(TensorClass):
      ...     angle: Tensor
      ...     parent: Pose | None = None
      ...     def __init__(self, angle: Undefined):
      ...         self.angle = angle
      >>> class State(TypedTensorDict):
      ...     obs: Undefined
      ...     goal: NotRequired[Undefined]
      >>> robot = Robot(arm={"angle": ones(2)})
      >>> type(robot.arm).__name__, [field.name for field in dataclasses.fields(robot)], Pose(ones(1)).angle, State(obs=ones(1)).obs
      ('Pose', ['arm', 'twin', 'notes'], tensor([1.]), tensor([1.]))
      >>> @dataclass
      ... class Plain:
      ...     obs: Undefined
      >>> tensordict.from_dataclass(Plain(ones(1))).obs
      tensor([1.])
  forward-references-in-modules:
    text: So may the annotations of a function under [[nn.dispatch]] or [[as_tensordict_module]].
    profile: hardened
    needs: [python-314]
    check: |
      >>> from tensordict.nn import as_tensordict_module, dispatch
      >>> @dispatch(source=["x"], dest=["y"])
      ... def double(tensordict: Undefined) -> Undefined:
      ...     return tensordict.set("y", tensordict["x"] * 2)
      >>> @as_tensordict_module(in_keys=["x"], out_keys=["y"])
      ... def triple(x: Undefined) -> Undefined:
      ...     return x * 3
      >>> double(ones(1)), triple(TensorDict(x=ones(1)))["y"]
      (tensor([2.]), tensor([3.]))
