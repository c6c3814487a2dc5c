name: tensorclass
type: function
summary: Turn a class with annotated fields into a tensorclass.
usage: >-
  Use the decorator to give a class in the style of a dataclass a batch size and the methods of a tensordict,
  without changing its base classes. The result behaves as a subclass of [[TensorClass]] does, and takes the same
  options. In new code, prefer the subclass, because type checkers see the tensordict methods on it.
imports: [tensordict.tensorclass.tensorclass]
signature: (cls=None, /, *, autocast=False, frozen=False, nocast=False, shadow=False, tensor_only=False, skip_post_init_on_rebuild=False, cast_filter=None, kw_only=False)
params:
  cls: {type: type | None, text: "The class. Leave it out to get a decorator."}
  autocast: {type: bool, text: Whether a value is converted to the class that its field is annotated with.}
  frozen: {type: bool, text: Whether fields refuse assignment.}
  nocast: {type: bool, text: Whether numbers and arrays stay as they are instead of becoming tensors.}
  shadow: {type: bool, text: Whether a field may take the name of a tensordict method or property.}
  tensor_only: {type: bool, text: Whether every field must be annotated as a tensor or a tensor collection.}
  skip_post_init_on_rebuild: {type: bool, text: Whether the results of operations skip `__post_init__`.}
  cast_filter:
    type: Callable[[tuple[str, ...], Tensor], bool] | None
    text: Chooses the leaves that dtype casts change, unless the call has a filter of its own.
  kw_only: {type: bool, text: Whether the constructor takes this class's fields by keyword only.}
returns: {type: type, text: "The tensorclass, or a decorator if there is no `cls`."}
see: [TensorClass, tensorclasses, from_dataclass]
uses: [tensorclass-names]
clauses:
  decorates:
    text: With or without parentheses, the result is a dataclass whose instances have a batch size and the methods of a tensordict.
    given: |
      @tensorclass
      class Bare:
          obs: Tensor

      @tensorclass()
      class Called:
          obs: Tensor
    check: |
      >>> [cls(obs=count(2, 2), batch_size=[2])[1].obs for cls in (Bare, Called)]
      [tensor([2., 3.]), tensor([2., 3.])]
      >>> dataclasses.is_dataclass(Bare), [f.name for f in dataclasses.fields(Called)]
      (True, ['obs'])
  keeps-class:
    text: The name, the docstring, the base classes and the methods stay, and `super()` works in those.
    given: |
      class Named:
          def label(self):
              return "base"

      @tensorclass
      class Pose(Named):
          """Where the arm is."""
          angle: Tensor

          def label(self):
              return super().label() + "/pose"
    check: |
      >>> pose = Pose(angle=zeros(2), batch_size=[2])
      >>> Pose.__name__, Pose.__doc__, isinstance(pose[0], Named), pose[0].label()
      ('Pose', 'Where the arm is.', True, 'base/pose')
  inherits:
    text: A decorated subclass has the fields of its base, then its own.
    given: |
      @tensorclass
      class Pose:
          angle: Tensor

      @tensorclass
      class Motion(Pose):
          speed: Tensor
    check: |
      >>> motion = Motion(zeros(2), ones(2), batch_size=[2])[0]
      >>> type(motion) is Motion, isinstance(motion, Pose), plain(motion)
      (True, True, {'angle': 0.0, 'speed': 1.0})
  autocast:
    text: With `autocast=True` a value takes the annotated class, in the constructor and on assignment.
    given: |
      @tensorclass(autocast=True)
      class Run:
          steps: int
          label: str
          scores: Tensor
    check: |
      >>> run = Run(steps=tensor(4.0), label=7, scores=(1, 2))
      >>> run.steps, run.label, run.scores
      (4, '7', tensor([1, 2]))
      >>> run.steps = "12"
      >>> run.steps
      12
  autocast-dicts:
    text: With `autocast=True` a dict or a tensordict becomes the annotated tensorclass, and a dict the annotated tensordict.
    given: |
      @tensorclass
      class Pose:
          angle: Tensor

      @tensorclass(autocast=True)
      class Robot:
          left: Pose
          right: Pose
          extras: TensorDict
    check: |
      >>> robot = Robot({"angle": ones(2)}, dense({"angle": zeros(2)}, [2]), {"heat": ones(2)}, batch_size=[2])
      >>> [type(part).__name__ for part in (robot.left, robot.right, robot.extras)]
      ['Pose', 'Pose', 'TensorDict']
      >>> plain(robot[0])
      {'extras': {'heat': 1.0}, 'left': {'angle': 1.0}, 'right': {'angle': 0.0}}
  autocast-open:
    text: Under `autocast`, None stays None. Where the annotation is `Any` or a union, a number becomes a tensor and a list stays a list.
    given: |
      @tensorclass(autocast=True)
      class Run:
          steps: int
          score: Any
          tags: list | str
    check: |
      >>> run = Run(None, 2, [3, 4])
      >>> run.steps, run.score, run.tags
      (None, tensor(2), [3, 4])
  nocast:
    text: With `nocast=True` numbers and arrays stay what they are, and tensors are batched as usual.
    needs: [cpu]
    given: |
      @tensorclass(nocast=True)
      class Run:
          score: Tensor
          rate: Any
          bins: Any
    check: |
      >>> row = Run(count(2), 0.5, np.arange(3), batch_size=[2])[1]
      >>> row.score, row.rate, row.bins
      (tensor(1.), 0.5, array([0, 1, 2]))
  tensor-only:
    text: With `tensor_only=True` annotations may be tensors, tensor collections, and unions of those and None. Numbers and tuples become tensors, and dicts tensordicts.
    given: |
      @tensorclass(tensor_only=True)
      class Frame:
          pixels: Tensor
          crop: Tensor | None
          extras: Optional[TensorDict] = None
    check: |
      >>> frame = Frame(1.0, (4, 3), {"depth": 2})
      >>> frame.pixels, frame.crop, frame.extras["depth"]
      (tensor(1.), tensor([4, 3]), tensor(2))
  frozen:
    text: With `frozen=True` the constructor locks the instance. Operations still give new instances.
    given: |
      @tensorclass(frozen=True)
      class Goal:
          pos: Tensor
    check: |
      >>> goal = Goal(ones(2), batch_size=[2])
      >>> goal.is_locked, (goal + 1).pos
      (True, tensor([2., 2.]))
  frozen-post-init:
    text: A frozen class fills a field in `__post_init__` with `set`.
    given: |
      @tensorclass(frozen=True)
      class Goal:
          pos: Tensor
          reach: Tensor | None = None

          def __post_init__(self):
              if self.reach is None:
                  self.set("reach", self.pos.abs())
    check: |
      >>> plain(Goal(tensor([-2.0]), batch_size=[1]))
      {'pos': [-2.0], 'reach': [2.0]}
  shadow:
    text: With `shadow=True` a field hides the member whose name it has. Other operations work as before.
    given: |
      @tensorclass(shadow=True)
      class Stats:
          sum: Tensor
          size: Tensor
    check: |
      >>> stats = Stats(sum=count(2), size=ones(2), batch_size=[2])
      >>> stats.sum, stats[1].size, stats.unsqueeze(0).sum
      (tensor([0., 1.]), tensor(1.), tensor([[0., 1.]]))
  shadow-options:
    text: A field named `batch_size`, `device` or `names` takes the constructor's keyword of that name.
    needs: [cpu]
    given: |
      @tensorclass(shadow=True, nocast=True)
      class Config:
          batch_size: int
          device: str
          names: str
    check: |
      >>> config = Config(batch_size=32, device="tpu", names="short").clone()
      >>> config.batch_size, config.device, config.names
      (32, 'tpu', 'short')
  skip-post-init:
    text: With `skip_post_init_on_rebuild=True`, `__post_init__` runs where data comes in, and not on the results of operations.
    given: |
      seen = []

      @tensorclass(skip_post_init_on_rebuild=True)
      class Checked:
          obs: Tensor

          def __post_init__(self):
              seen.append(self.obs.tolist())
    check: |
      >>> first = Checked(zeros(1), batch_size=[1])
      >>> _ = first[0], first.clone(), first.to(torch.int8), first.apply(abs), torch.stack([first, first])
      >>> _ = Checked.from_tensordict(TensorDict(obs=1)), Checked.from_dict({"obs": 2})
      >>> seen
      [[0.0], 1, 2]
  cast-filter:
    text: "`cast_filter` gets each leaf's path and value. It limits `to` and the dtype methods, unless the call passes another filter or None."
    given: |
      @tensorclass(cast_filter=lambda key, value: key != ("ids",))
      class Batch:
          obs: Tensor
          ids: Tensor

      data = Batch(zeros(2), arange(2))
    check: |
      >>> dtypes(data.half()), dtypes(data.to(torch.float64))
      ({'ids': torch.int64, 'obs': torch.float16}, {'ids': torch.int64, 'obs': torch.float64})
      >>> dtypes(data.half(cast_filter=None))
      {'ids': torch.float16, 'obs': torch.float16}
      >>> dtypes(data.half(cast_filter=lambda key, value: key == ("ids",)))
      {'ids': torch.float16, 'obs': torch.float32}
  cast-filter-inherited:
    text: Subclasses inherit `cast_filter`.
    given: |
      @tensorclass(cast_filter=lambda key, value: value.is_floating_point())
      class Batch:
          ids: Tensor

      @tensorclass
      class Child(Batch):
          pass
    check: |
      >>> Child(arange(2)).half().ids.dtype
      torch.int64
  cast-filter-nested:
    text: "`cast_filter` has no say when a container that holds the instance is cast."
    given: |
      class Batch(TensorClass, cast_filter=lambda key, value: value.is_floating_point()):
          ids: Tensor

      class Child(Batch):
          pass
    check: |
      >>> dtypes(Child(arange(2)).half()), dtypes(TensorDict(inner=Child(arange(2))).half())
      ({'ids': torch.int64}, {'inner': {'ids': torch.float16}})
  kw-only:
    text: "`kw_only=True` covers the fields of that class alone: those of a subclass may come by position."
    given: |
      @tensorclass(kw_only=True)
      class Base:
          scale: Tensor = 1.0
          obs: Tensor

      @tensorclass
      class Child(Base):
          reward: Tensor
    check: |
      >>> plain(Child(5.0, obs=2.0))
      {'obs': 2.0, 'reward': 5.0, 'scale': 1.0}
raises:
  exclusive:
    type: TypeError
    when: Two of `autocast`, `nocast` and `tensor_only` are set.
    given: |
      class Pose:
          angle: Tensor
    call: tensorclass(autocast=True, nocast=True)(Pose)
    control: tensorclass(autocast=True)(Pose)
  exclusive-tensor-only:
    type: TypeError
    when: "`tensor_only` comes with `nocast`."
    given: |
      class Pose:
          angle: Tensor
    call: tensorclass(tensor_only=True, nocast=True)(Pose)
    control: tensorclass(tensor_only=True)(Pose)
  tensor-only-annotation:
    type: TypeError
    when: With `tensor_only=True`, an annotation allows something other than tensors, tensor collections and None.
    given: |
      class Run:
          steps: Tensor | int
    call: tensorclass(tensor_only=True)(Run)
    control: tensorclass(Run)
  reserved-name:
    type: AttributeError
    when: Without `shadow`, a field has the name of a tensordict method or property.
    given: |
      class Stats:
          mean: Tensor
    call: tensorclass(Stats)
    control: tensorclass(shadow=True)(Stats)
    mentions: [mean]
  frozen-assignment:
    type: AttributeError
    when: A field of a frozen class is assigned. The error is a `dataclasses.FrozenInstanceError`.
    given: |
      def goal(frozen):
          @tensorclass(frozen=frozen)
          class Goal:
              pos: Tensor
          return Goal(ones(2)).clone()
    call: goal(True).pos = zeros(2)
    control: goal(False).pos = zeros(2)
    mentions: [pos]
  kw-only-position:
    type: TypeError
    when: With `kw_only=True`, a field comes by position.
    given: |
      @tensorclass(kw_only=True)
      class Pose:
          angle: Tensor
    call: Pose(ones(2))
    control: Pose(angle=ones(2))
examples:
  transitions:
    text: A batch of transitions with a method of its own.
    code: |
      >>> import torch
      >>> from tensordict import tensorclass
      >>> @tensorclass
      ... class Transition:
      ...     reward: torch.Tensor
      ...     done: torch.Tensor
      ...     def finished(self):
      ...         return self[self.done]
      >>> data = Transition(torch.tensor([1.0, 5.0]), torch.tensor([False, True]), batch_size=[2])
      >>> data.finished().reward
      tensor([5.])
  read-only-fields:
    text: With `frozen=True` an instance is locked, so use `replace` to get a changed one.
    code: |
      >>> import torch
      >>> from tensordict import tensorclass
      >>> @tensorclass(frozen=True)
      ... class Limits:
      ...     low: torch.Tensor
      >>> limits = Limits(low=torch.zeros(2), batch_size=[2])
      >>> limits.is_locked, limits.replace(low=torch.ones(2)).low
      (True, tensor([1., 1.]))
  as-annotated:
    text: With `autocast=True`, each value is converted to its annotated class.
    code: |
      >>> import torch
      >>> from tensordict import tensorclass
      >>> @tensorclass(autocast=True)
      ... class Run:
      ...     loss: torch.Tensor
      ...     epoch: int
      >>> run = Run(loss=0.5, epoch="3")
      >>> run.loss, run.epoch
      (tensor(0.5000), 3)
