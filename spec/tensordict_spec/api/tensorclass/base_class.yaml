name: TensorClass
type: class
summary: The base of dataclasses whose instances have a batch size and the methods of a tensordict.
description: >-
  Derive from it and annotate the fields. The constructor of the subclass takes the fields, then the keywords
  `batch_size`, `device`, `names` and `lock`. The options are those of [[tensorclass]], given as class keywords or in brackets.
  Mypy understands only the keywords. [[tensorclasses]] says how an instance differs from a tensordict.
usage: >-
  Use a tensorclass when you know the fields in advance. You get attributes that an editor can complete, an error
  for a misspelt field, and a place for your own methods. Indexing and stacking keep the class. Use a
  [[TensorDict]] when keys come and go, as they do when modules write their outputs.
imports: [tensordict.tensorclass.TensorClass]
signature: (*args, **kwargs)
params:
  args: {type: Any, text: "The values of the fields, in the order of their declaration."}
  kwargs: {type: Any, text: Fields by name.}
  batch_size: {type: "Sequence[int] | int | None", text: The leading dimensions that all fields share. There are none by default.}
  device: {type: torch.device | str | int | None, text: The device that tensors move to. By default they stay where they are.}
  names: {type: "Sequence[str | None] | None", text: The names of the batch dimensions.}
  lock: {type: bool, text: Whether to lock the instance.}
see: [tensorclass, tensorclasses, TypedTensorDict]
uses: [tensorclass-names, step-class]
clauses:
  fields:
    text: Fields come by position or by name. A tensor is stored as it is, and the batch size is empty by default.
    needs: [cpu]
    check: |
      >>> obs = ones(3)
      >>> first = Step(obs, "push", reward=tensor(2.0))
      >>> first.obs is obs, first.task, first.reward
      (True, 'push', tensor(2.))
      >>> batch(first), first.device, first.is_locked
      ([], None, False)
  options:
    text: "`batch_size`, `names` and `lock` describe the instance, and tensors move to `device`."
    needs: [cpu]
    check: |
      >>> made = Step(zeros(2, 3), batch_size=[2, 3], names=["env", "time"], device="meta", lock=True)
      >>> batch(made), made.names, made.device.type, made.obs.device.type, made.is_locked
      ([2, 3], ['env', 'time'], 'meta', 'meta', True)
  casts:
    text: Numbers, arrays and lists of numbers become tensors. Other objects, dicts and tuples among them, come back as they went in.
    needs: [cpu]
    check: |
      >>> [Step(0, task=value).task for value in (2, np.ones(1, "float32"), [1, 2])]
      [tensor(2), tensor([1.]), tensor([1, 2])]
      >>> [Step(0, task=value).task for value in ("push", {"goal": 1}, (1, 2))]
      ['push', {'goal': 1}, (1, 2)]
  batched-scalar:
    text: If the batch size is not empty, a field annotated `int`, `float` or `bool` keeps a Python number.
    given: |
      class Run(TensorClass):
          score: Tensor
          seed: int
          rate: float | None = 0.5
    check: |
      >>> run = Run(zeros(2), seed=7, batch_size=[2])
      >>> run.seed, run[0].rate
      (7, 0.5)
  defaults:
    text: A field that is left out gets its default, or a new value from its factory. `dataclasses.fields` shows its metadata.
    given: |
      class Run(TensorClass):
          label: str = "first"
          score: Tensor = field(default_factory=lambda: zeros(2), metadata={"unit": "m"})
    check: |
      >>> Run().label, Run().score, Run().score is Run().score
      ('first', tensor([0., 0.]), False)
      >>> dataclasses.fields(Run)[1].metadata["unit"]
      'm'
  hidden-field:
    text: A field declared with `repr=False` is not printed.
    given: |
      class Run(TensorClass):
          score: Tensor
          secret: Tensor = field(repr=False)
    check: |
      >>> Run(zeros(2), ones(2), batch_size=[2])
      Run(batch_size=[2], fields={score: f32[]})
  class-variables:
    text: A `ClassVar` is no field.
    given: |
      class Run(TensorClass):
          limit: ClassVar[int] = 9
          score: Tensor
    check: |
      >>> Run(1).limit, plain(Run(1))
      (9, {'score': 1})
  post-init:
    text: "`__post_init__` runs after the constructor and on the results of operations, but not on that of `empty()`."
    given: |
      seen = []

      class Run(TensorClass):
          score: Tensor

          def __post_init__(self):
              seen.append(self.score.tolist())
    check: |
      >>> run = Run(count(2), batch_size=[2])
      >>> _ = run[1], run.empty(), run.apply(torch.neg)
      >>> seen
      [[0.0, 1.0], 1.0, [-0.0, -1.0]]
  post-init-lazy:
    text: On a lazy stack, `__post_init__` runs on each member.
    given: |
      seen = []

      class Run(TensorClass):
          score: Tensor

          def __post_init__(self):
              seen.append(len(self.score))

      runs = [Run(zeros(1)), Run(zeros(3))]
    check: |
      >>> seen.clear()
      >>> _ = tensordict.lazy_stack(runs)
      >>> seen
      [1, 3]
  init-var:
    text: An `InitVar` goes to `__post_init__` and is not stored. A rebuilt instance passes its default.
    given: |
      class Run(TensorClass):
          score: Tensor
          scale: InitVar[float] = 1.0

          def __post_init__(self, scale):
              self.score = self.score * scale
    check: |
      >>> plain(Run(ones(2), scale=3.0).clone())
      {'score': [3.0, 3.0]}
  own-init:
    text: A class may write its own `__init__`, which may call that of its base. It still takes `batch_size`.
    given: |
      class Blank(Step):
          done: Tensor = None

          def __init__(self, rows):
              super().__init__(obs=zeros(rows))
              self.done = zeros(rows, dtype=torch.bool)
    check: |
      >>> plain(Blank(2, batch_size=[2])[0])
      {'done': False, 'obs': 0.0, 'task': 'reach'}
  members:
    text: Methods, class methods and properties with setters work as in any class, also on the results of operations.
    given: |
      class Pose(TensorClass):
          radians: Tensor

          @classmethod
          def rest(cls, rows):
              return cls(zeros(rows), batch_size=[rows])

          @property
          def turns(self):
              return self.radians / 8

          @turns.setter
          def turns(self, value):
              self.radians = value * 8
    check: |
      >>> pose = Pose.rest(2)
      >>> pose.turns = tensor([1.0, 2.0])
      >>> pose.radians, pose[1].turns
      (tensor([ 8., 16.]), tensor(2.))
  overrides:
    text: A method of the class replaces the tensordict method of that name, which `super()` reaches.
    given: |
      class Loud(Step):
          def clone(self):
              return super().clone().set("task", "copy")

          def __repr__(self):
              return f"<{self.task}>"
    check: |
      >>> Loud(zeros(2)).clone()
      <copy>
  inherits:
    text: A subclass has the fields of its base, then its own, and may give an inherited field another default.
    given: |
      class Final(Step):
          task: Any = "stop"
          done: Tensor = True
    check: |
      >>> [f.name for f in dataclasses.fields(Final)]
      ['obs', 'task', 'reward', 'done']
      >>> plain(Final(0)), Step(0).task
      ({'done': True, 'obs': 0, 'task': 'stop'}, 'reach')
  generic:
    text: A tensorclass may be generic.
    given: |
      from typing import Generic, TypeVar

      T = TypeVar("T")

      class Box(TensorClass, Generic[T]):
          content: T
    check: |
      >>> Box[str]("apple").content
      'apple'
  keywords:
    text: Options go in the class statement as keywords. A subclass inherits them, and may add others.
    given: |
      class Run(TensorClass, autocast=True):
          steps: int

      class Stats(Run, shadow=True):
          mean: float
    check: |
      >>> stats = Stats(tensor(2.0), tensor(3))
      >>> stats.steps, stats.mean
      (2, 3.0)
  brackets:
    text: The flags `autocast`, `nocast`, `tensor_only`, `frozen`, `shadow` and `skip_post_init_on_rebuild` may also be listed in brackets.
    given: |
      class Rate(TensorClass["nocast"]):
          value: Any

      class Stats(TensorClass["nocast", "frozen", "shadow"]):
          mean: Any
    check: |
      >>> Rate(2).value, Rate(2).is_locked, Stats(0.5).mean, Stats(0.5).is_locked
      (2, False, 0.5, True)
  frozen-inherited:
    text: A subclass of a frozen class is frozen.
    given: |
      class Goal(TensorClass, frozen=True):
          pos: Tensor

      class Timed(Goal):
          deadline: Tensor
    check: |
      >>> Timed(0, 5).deadline = 6
      Traceback (most recent call last):
      dataclasses.FrozenInstanceError: cannot assign to field 'deadline'
  compiles:
    text: "`torch.compile` traces the constructor, reads and writes of fields, and indexing, in one graph."
    given: |
      def advance(step):
          after = Step(obs=step.obs + 1, batch_size=step.batch_size)
          after.reward = after.obs.sum(-1)
          return after[1]
    check: |
      >>> plain(torch.compile(advance, fullgraph=True, backend="eager")(step))
      {'obs': [4.0, 5.0, 6.0], 'reward': 15.0, 'task': 'reach'}
  ignored-compare:
    text: A field declared with `compare=False` counts as equal in `==` and `!=`.
    profile: hardened
    check: |
      >>> class Run(TensorClass):
      ...     score: Tensor
      ...     seconds: Tensor = field(compare=False)
      >>> bool((Run(1, 2) == Run(1, 3)).all()), bool((Run(1, 2) != Run(1, 3)).any()), bool((Run(1, 2) == Run(0, 2)).all())
      (True, False, False)
  positional-order:
    text: Positional arguments go to the fields in the order that the signature shows.
    profile: hardened
    check: |
      >>> class Run(TensorClass):
      ...     scale: Tensor = field(default=1, kw_only=True)
      ...     score: Tensor = 0
      >>> Run(5).scale, Run(5).score
      (tensor(1), tensor(5))
raises:
  missing-field:
    type: TypeError
    when: A field without a default gets no value.
    call: Step(task="push")
    control: Step(None, task="push")
    mentions: [obs]
  unknown-field:
    type: AttributeError
    when: A keyword is neither a field nor an option.
    call: Step(0, rewrd=1)
    control: Step(0, reward=1)
    mentions: [rewrd]
  too-many:
    type: TypeError
    when: There are more positional arguments than fields.
    call: Step(zeros(2), "push", None, [2])
    control: Step(zeros(2), "push", None, batch_size=[2])
  given-twice:
    type: ValueError
    when: A field comes both by position and by name.
    call: Step(0, obs=1)
    control: Step(0, reward=1)
    mentions: [obs]
  shape:
    type: RuntimeError
    when: A tensor's shape does not start with the batch size.
    call: Step(zeros(3), batch_size=[2])
    control: Step(zeros(3), batch_size=[3])
    mentions: [obs]
  unknown-flag:
    type: TypeError
    when: The brackets hold something other than flags.
    call: TensorClass["nocats"]
    control: TensorClass["nocast"]
  frozen-over-mutable:
    type: TypeError
    when: A frozen class derives from a tensorclass that is not frozen.
    call: |
      class Goal(Step, frozen=True):
          pass
    control: |
      class Goal(Step):
          pass
  ignored-init:
    type: TypeError
    when: The constructor gets a field that is declared with `init=False`.
    profile: hardened
    given: |
      class Run(TensorClass):
          score: Tensor = field(default=0, init=False)
    call: Run(score=1)
    control: assert Run().score == 0
    mentions: score
  ignored-kw-only:
    type: TypeError
    when: A field that is declared with `kw_only=True` comes by position.
    profile: hardened
    given: |
      class Run(TensorClass):
          score: Tensor = field(kw_only=True)
    call: Run(1)
    control: Run(score=1)
warns:
  scalar-cast:
    type: FutureWarning
    when: A Python number for a field annotated `int`, `float` or `bool` becomes a tensor. From 0.17 it stays a number.
    given: |
      class Run(TensorClass):
          seed: int
    call: Run(7)
    control: Run(tensor(7))
examples:
  images:
    text: Labelled images, indexed and stacked as one.
    draw: {batch: data}
    code: |
      >>> import torch
      >>> from tensordict import TensorClass
      >>> class Images(TensorClass):
      ...     pixels: torch.Tensor
      ...     label: torch.Tensor
      ...     source: str = "train"
      >>> data = Images(torch.zeros(4, 8, 8), torch.tensor([3, 1, 4, 1]), batch_size=[4])
      >>> data[data.label == 1]
      Images(batch_size=[2], fields={label: i64[], pixels: f32[8,8], source: str})
      >>> torch.stack([data[2], data[0]]).label
      tensor([4, 3])
  own-methods:
    text: A method that indexes from the end works for any batch size.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass
      >>> class Box(TensorClass):
      ...     low: torch.Tensor
      ...     high: torch.Tensor
      ...     def area(self):
      ...         return (self.high - self.low).prod(dim=-1)
      >>> boxes = Box(low=torch.zeros(2, 2), high=torch.tensor([[2.0, 3.0], [1.0, 4.0]]), batch_size=[2])
      >>> boxes.area(), boxes[0].area()
      (tensor([6., 4.]), tensor(6.))
  optional-field:
    text: A field may be `None` until you have its value.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass
      >>> class Step(TensorClass):
      ...     obs: torch.Tensor
      ...     action: torch.Tensor | None = None
      >>> steps = Step(obs=torch.zeros(2, 3), batch_size=[2])
      >>> print(steps.action)
      None
      >>> steps.action = torch.tensor([1, 0])
      >>> steps[0].action
      tensor(1)
