fixture: sample-dataclass
text: A plain dataclass `Sample`, and an instance `sample`.
code: |
  import dataclasses

  @dataclasses.dataclass
  class Sample:
      obs: torch.Tensor
      reward: torch.Tensor = None

  sample = Sample(count(2, 3, 4), ones(2, 3))
---
name: from_dataclass
type: function
summary: Convert a dataclass to a tensorclass, or an instance of one to an instance of the other.
imports: [tensordict.tensorclass.from_dataclass]
signature: (obj, *, dest_cls=None, auto_batch_size=False, batch_dims=None, batch_size=None, frozen=False, autocast=False, nocast=False, inplace=False, shadow=False, tensor_only=False, device=None)
params:
  obj: {type: Any, text: A dataclass or an instance of one.}
  dest_cls: {type: type | None, text: "For an instance, the tensorclass to build. Its own options then hold."}
  auto_batch_size: {type: bool, text: "For an instance, whether the batch size is the longest that fits."}
  batch_dims: {type: int | None, text: The most batch dimensions that the result may have.}
  batch_size: {type: "Sequence[int] | None", text: "For an instance, the batch size."}
  frozen: {type: bool, text: "As in [[tensorclass]]."}
  autocast: {type: bool, text: "As in [[tensorclass]]."}
  nocast: {type: bool, text: "As in [[tensorclass]]."}
  inplace: {type: bool, text: "For a class, whether it becomes a tensorclass itself."}
  shadow: {type: bool, text: "As in [[tensorclass]]."}
  tensor_only: {type: bool, text: "As in [[tensorclass]]."}
  device: {type: torch.device | str | int | None, text: "For an instance, the device."}
returns: {type: Any, text: "A class for a class, an instance for an instance."}
see: [TensorDictBase.from_dataclass, tensorclass]
uses: [tensorclass-names, sample-dataclass]
given: |
  from tensordict import from_dataclass, is_tensorclass
clauses:
  class:
    text: A class gives a new tensorclass with the same fields and defaults, whose name ends in `_tc`. A tensorclass is returned as it is.
    check: |
      >>> cls = from_dataclass(Sample)
      >>> cls.__name__, is_tensorclass(cls), is_tensorclass(Sample), from_dataclass(cls) is cls
      ('Sample_tc', True, False, True)
      >>> row = cls(count(2), batch_size=[2])[1]
      >>> row.obs, row.reward
      (tensor(1.), None)
  inplace:
    text: With `inplace=True` the class itself becomes a tensorclass.
    check: |
      >>> from_dataclass(Sample, inplace=True) is Sample
      True
      >>> Sample(count(2), batch_size=[2])[1].obs
      tensor(1.)
  instance:
    text: An instance gives an instance of such a class, with an empty batch size and no device.
    needs: [cpu]
    check: |
      >>> made = from_dataclass(sample)
      >>> type(made).__name__, batch(made), made.device, torch.equal(made.obs, sample.obs)
      ('Sample_tc', [], None, True)
  dest-cls:
    text: With `dest_cls` the result has that class and its options.
    check: |
      >>> cls = from_dataclass(Sample, nocast=True)
      >>> made = from_dataclass(Sample(3), dest_cls=cls)
      >>> type(made) is cls, made.obs, made.is_locked
      (True, 3, False)
  batch-size:
    text: The batch size is `batch_size`, or with `auto_batch_size=True` the longest that fits, up to `batch_dims` dimensions.
    check: |
      >>> batch(from_dataclass(sample, batch_size=[2])), batch(from_dataclass(sample, auto_batch_size=True))
      ([2], [2, 3])
      >>> batch(from_dataclass(sample, auto_batch_size=True, batch_dims=1))
      [2]
  device:
    text: The tensors move to `device`.
    needs: [cpu]
    check: |
      >>> made = from_dataclass(sample, device="meta")
      >>> made.device.type, made.obs.device.type
      ('meta', 'meta')
  flags:
    text: The flags become the options of the new class.
    check: |
      >>> Stats = dataclasses.make_dataclass("Stats", [("mean", float)])
      >>> from_dataclass(Stats(tensor(2)), shadow=True, autocast=True).mean
      2.0
      >>> from_dataclass(Sample(3), nocast=True).obs, from_dataclass(sample, frozen=True).is_locked
      (3, True)
      >>> from_dataclass(Sample, tensor_only=True)((1, 2)).obs
      tensor([1, 2])
  batch-dims-alone:
    text: "`batch_dims` without `batch_size` turns `auto_batch_size` on."
    profile: hardened
    check: |
      >>> batch(from_dataclass(sample, batch_dims=1))
      [2]
  computed-field:
    text: A field declared with `init=False` keeps the value that the instance has.
    check: |
      >>> run = dataclasses.make_dataclass("Run", [("score", torch.Tensor, dataclasses.field(init=False))])()
      >>> run.score = ones(1)
      >>> from_dataclass(run).score
      tensor([1.])
raises:
  not-a-dataclass:
    type: TypeError
    when: "`obj` is neither a dataclass nor an instance of one."
    call: from_dataclass(vars(sample))
    control: from_dataclass(sample)
  two-batch-sizes:
    type: TypeError
    when: "`auto_batch_size=True` comes with `batch_size`."
    call: from_dataclass(sample, auto_batch_size=True, batch_size=[2])
    control: from_dataclass(sample, batch_size=[2])
  exclusive:
    type: TypeError
    when: For an instance, `tensor_only` comes with `autocast` or `nocast`.
    call: from_dataclass(sample, tensor_only=True, nocast=True)
    control: from_dataclass(sample, tensor_only=True)
  exclusive-flags:
    type: TypeError
    when: More than one of `autocast`, `nocast` and `tensor_only` is given.
    profile: hardened
    call: from_dataclass(Sample, autocast=True, nocast=True)
    control: from_dataclass(Sample, autocast=True)
  flag-not-of-dest:
    type: TypeError
    when: A flag is given that `dest_cls` does not have.
    profile: hardened
    call: from_dataclass(sample, dest_cls=from_dataclass(Sample), frozen=True)
    control: from_dataclass(sample, dest_cls=from_dataclass(Sample, frozen=True), frozen=True)
    mentions: frozen
examples:
  index-a-dataclass:
    text: Index all the fields of an existing dataclass at once.
    code: |
      >>> import dataclasses, torch
      >>> from tensordict import from_dataclass
      >>> @dataclasses.dataclass
      ... class Boxes:
      ...     corners: torch.Tensor
      ...     score: torch.Tensor
      >>> boxes = from_dataclass(Boxes(torch.zeros(3, 4), torch.tensor([0.9, 0.2, 0.7])), batch_size=[3])
      >>> boxes[boxes.score > 0.5]
      Boxes_tc(batch_size=[2], fields={corners: f32[4], score: f32[]})
---
name: TensorDictBase.from_dataclass
summary: Build a tensordict with one entry for each field of a dataclass instance.
signature: (dataclass, *, dest_cls=None, auto_batch_size=False, batch_dims=None, as_tensorclass=False, device=None, batch_size=None)
params:
  dataclass: {type: Any, text: "The instance. With `as_tensorclass=True`, also a class."}
  dest_cls: {type: type | None, text: "With `as_tensorclass=True`, the tensorclass to build."}
  auto_batch_size: {type: bool, text: Whether the batch size is the longest that fits.}
  batch_dims: {type: int | None, text: The most batch dimensions that the result may have.}
  as_tensorclass: {type: bool, text: "Whether to convert as [[from_dataclass]] does."}
  device: {type: torch.device | str | int | None, text: The device.}
  batch_size: {type: "Sequence[int] | None", text: The batch size.}
returns: {type: Any, text: "A `TensorDict`, or what [[from_dataclass]] gives."}
see: [from_dataclass]
uses: [sample-dataclass]
clauses:
  entries:
    text: The result holds the same tensors, with an empty batch size and no device.
    needs: [cpu]
    check: |
      >>> td = TensorDict.from_dataclass(sample)
      >>> type(td) is TensorDict, td["obs"] is sample.obs, sorted(td.keys()), batch(td), td.device
      (True, True, ['obs', 'reward'], [], None)
  converts:
    text: Nested dataclasses and dicts become tensordicts, numbers become tensors, and None is non-tensor data.
    check: |
      >>> shapes(TensorDict.from_dataclass(Sample(Sample(1), {"bonus": ones(2)})))
      {'obs': {'obs': [], 'reward': None}, 'reward': {'bonus': [2]}}
  batch-size:
    text: The batch size is `batch_size`, or with `auto_batch_size=True` the longest that fits, up to `batch_dims` dimensions.
    check: |
      >>> options = {"batch_size": [2]}, {"auto_batch_size": True}, {"auto_batch_size": True, "batch_dims": 1}
      >>> [batch(TensorDict.from_dataclass(sample, **option)) for option in options]
      [[2], [2, 3], [2]]
  device:
    text: The tensors move to `device`.
    needs: [cpu]
    check: |
      >>> td = TensorDict.from_dataclass(sample, device="meta")
      >>> td.device.type, td["obs"].device.type
      ('meta', 'meta')
  as-tensorclass:
    text: With `as_tensorclass=True` a class gives a tensorclass, and an instance gives an instance of a new one or of `dest_cls`.
    check: |
      >>> cls = TensorDict.from_dataclass(Sample, as_tensorclass=True)
      >>> made = TensorDict.from_dataclass(sample, as_tensorclass=True, dest_cls=cls, batch_size=[2])
      >>> cls.__name__, type(made) is cls, batch(made)
      ('Sample_tc', True, [2])
      >>> type(TensorDict.from_dataclass(sample, dest_cls=cls)) is TensorDict
      True
  batch-dims-alone:
    text: "`batch_dims` without `batch_size` turns `auto_batch_size` on."
    profile: hardened
    check: |
      >>> batch(TensorDict.from_dataclass(sample, batch_dims=1))
      [2]
raises:
  not-a-dataclass:
    type: TypeError
    when: "`dataclass` is not a dataclass."
    call: TensorDict.from_dataclass(vars(sample))
    control: TensorDict.from_dataclass(sample)
  class-without-defaults:
    type: TypeError
    when: Without `as_tensorclass`, the argument is a class that has a field without a default.
    call: TensorDict.from_dataclass(Sample)
    control: TensorDict.from_dataclass(Sample, as_tensorclass=True)
  two-batch-sizes:
    type: TypeError
    when: "`auto_batch_size=True` comes with `batch_size`."
    call: TensorDict.from_dataclass(sample, auto_batch_size=True, batch_size=[2])
    control: TensorDict.from_dataclass(sample, batch_size=[2])
warns:
  class-with-defaults:
    type: FutureWarning
    when: Without `as_tensorclass`, the argument is a class whose fields all have defaults. The result holds those. From 0.17 this is an error.
    given: |
      Config = dataclasses.make_dataclass("Config", [("rate", float, 0.5)])
    call: assert TensorDict.from_dataclass(Config)["rate"] == 0.5
    control: TensorDict.from_dataclass(Config())
unsampled: It takes only the fields of one class.
examples:
  metrics:
    text: A record of metrics as a tensordict.
    code: |
      >>> import dataclasses
      >>> from tensordict import TensorDict
      >>> @dataclasses.dataclass
      ... class Metrics:
      ...     loss: float
      ...     steps: int
      >>> TensorDict.from_dataclass(Metrics(0.25, 100)).to_dict()
      {'loss': tensor(0.2500), 'steps': tensor(100)}
