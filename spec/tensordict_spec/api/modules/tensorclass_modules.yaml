fixture: typed-modules
text: Three tensorclasses, and `Move`, a module from one to another.
code: |
  from tensordict import TensorClass, TensorClassModuleBase, TensorClassModuleWrapper

  class Body(TensorClass):
      position: torch.Tensor
      speed: torch.Tensor

  class Scene(TensorClass):
      body: Body
      dt: torch.Tensor

  class Target(TensorClass):
      goal: torch.Tensor

  class Move(TensorClassModuleBase[Scene, Target]):
      def __init__(self):
          super().__init__()
          self.offset = torch.nn.Parameter(zeros(()), requires_grad=False)

      def forward(self, x):
          assert type(x) is Scene and type(x.body) is Body
          return Target(x.body.position + x.body.speed * x.dt + self.offset, batch_size=x.batch_size)

  scene = Scene(Body(count(2), ones(2), batch_size=[2]), full((2,), 0.5), batch_size=[2])
  td = TensorDict({"body": {"position": count(2), "speed": ones(2)}, "dt": full((2,), 0.5)}, [2])
---
name: TensorClassModuleBase
type: class
summary: The base of modules that take one tensorclass and return another.
description: Derive from `TensorClassModuleBase[Input, Output]`. A type checker then knows the fields on both sides.
imports: [tensordict.nn.TensorClassModuleBase, tensordict.nn.tensorclass_module.TensorClassModuleBase]
bases: [torch.nn.Module]
uses: [typed-modules]
clauses:
  types:
    text: The two classes in the brackets become `input_type` and `output_type`, which subclasses inherit.
    check: |
      >>> class Faster(Move): ...
      >>> Move().input_type is Scene, Faster().output_type is Target
      (True, True)
  tensor:
    text: Either may be `torch.Tensor`.
    check: |
      >>> class Norm(TensorClassModuleBase[Target, torch.Tensor]):
      ...     def forward(self, x):
      ...         return x.goal.norm()
      >>> Norm.output_type is torch.Tensor, Norm()(Target(tensor([3.0, 4.0])))
      (True, tensor(5.))
  no-brackets:
    text: A subclass without brackets has neither attribute.
    check: |
      >>> class Bare(TensorClassModuleBase):
      ...     def forward(self, x):
      ...         return x
      >>> hasattr(Bare(), "input_type"), hasattr(Bare(), "output_type")
      (False, False)
raises:
  abstract:
    type: TypeError
    when: A class that does not define `forward` is instantiated.
    call: TensorClassModuleBase()
    control: Move()
examples:
  typed-policy:
    text: A policy with a typed input and output.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, TensorClassModuleBase
      >>> class State(TensorClass):
      ...     angle: torch.Tensor
      >>> class Command(TensorClass):
      ...     torque: torch.Tensor
      >>> class Spring(TensorClassModuleBase[State, Command]):
      ...     def forward(self, x: State) -> Command:
      ...         return Command(torque=-2 * x.angle, batch_size=x.batch_size)
      >>> Spring()(State(angle=torch.tensor([0.5, -1.0]), batch_size=[2])).torque
      tensor([-1.,  2.])
---
name: TensorClassModuleBase.forward
summary: Compute the output from the input.
signature: (x)
params:
  x: {type: InputClass, text: The input.}
returns: {type: OutputClass, text: The output.}
uses: [typed-modules]
clauses:
  called:
    text: Subclasses define it. Calling the module calls it, and converts nothing.
    check: |
      >>> type(Move()(scene)) is Target, Move().forward(scene).goal
      (True, tensor([0.5000, 1.5000]))
examples:
  to-tensor:
    text: A module that reduces a tensorclass to a tensor.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, TensorClassModuleBase
      >>> class Box(TensorClass):
      ...     width: torch.Tensor
      ...     height: torch.Tensor
      >>> class Area(TensorClassModuleBase[Box, torch.Tensor]):
      ...     def forward(self, x):
      ...         return x.width * x.height
      >>> Area()(Box(torch.tensor(2.0), torch.tensor(3.0)))
      tensor(6.)
---
name: TensorClassModuleBase.as_td_module
summary: Return this module as one that takes and returns a tensordict.
signature: ()
returns: {type: TensorClassModuleWrapper, text: "A [[TensorClassModuleWrapper]] of the module."}
uses: [typed-modules]
given: |
  def module_of(base):
      class Module(base):
          def forward(self, x):
              return x

      return Module()
clauses:
  wraps:
    text: The wrapper calls this very module.
    check: |
      >>> move = Move()
      >>> wrapper = move.as_td_module()
      >>> move.offset += 10
      >>> type(wrapper) is TensorClassModuleWrapper, plain(wrapper(td))
      (True, {'goal': [10.5, 11.5]})
raises:
  not-a-tensorclass:
    type: ValueError
    when: The input or the output type is not a tensorclass.
    call: module_of(TensorClassModuleBase[Target, torch.Tensor]).as_td_module()
    control: module_of(TensorClassModuleBase[Target, Target]).as_td_module()
  no-types:
    type: ValueError
    when: The subclass gave no types in brackets.
    call: module_of(TensorClassModuleBase).as_td_module()
    control: module_of(TensorClassModuleBase[Target, Target]).as_td_module()
examples:
  keys:
    text: The fields become keys.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, TensorClassModuleBase
      >>> class State(TensorClass):
      ...     angle: torch.Tensor
      >>> class Command(TensorClass):
      ...     torque: torch.Tensor
      >>> class Spring(TensorClassModuleBase[State, Command]):
      ...     def forward(self, x):
      ...         return Command(torque=-2 * x.angle, batch_size=x.batch_size)
      >>> policy = Spring().as_td_module()
      >>> policy.in_keys, policy.out_keys
      (['angle'], ['torque'])
---
name: TensorClassModuleWrapper
type: class
summary: Let a module of tensorclasses take and return a tensordict.
imports: [tensordict.nn.TensorClassModuleWrapper, tensordict.nn.tensorclass_module.TensorClassModuleWrapper]
bases: [nn.TensorDictModuleBase]
signature: (module)
params:
  module: {type: TensorClassModuleBase, text: A module whose two types are tensorclasses.}
uses: [typed-modules]
clauses:
  keys:
    text: Its keys are the fields of the two classes, nested where a field is a tensorclass.
    check: |
      >>> wrapper = TensorClassModuleWrapper(Move())
      >>> wrapper.in_keys, wrapper.out_keys
      ([('body', 'position'), ('body', 'speed'), 'dt'], ['goal'])
  parameters:
    text: The module's parameters are its own.
    check: |
      >>> list(TensorClassModuleWrapper(Move()).state_dict())
      ['tc_module.offset']
  in-sequence:
    text: In a sequence, the modules after it see its outputs alone.
    check: |
      >>> from tensordict.nn import TensorDictModule, TensorDictSequential
      >>> plain(TensorDictSequential(TensorClassModuleWrapper(Move()), TensorDictModule(torch.neg, ["goal"], ["away"]))(td))
      {'away': [-0.5, -1.5], 'goal': [0.5, 1.5]}
examples:
  untyped-batch:
    text: Feed a typed module from a plain batch.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, TensorClassModuleBase, TensorClassModuleWrapper, TensorDict
      >>> class Signal(TensorClass):
      ...     level: torch.Tensor
      >>> class Halve(TensorClassModuleBase[Signal, Signal]):
      ...     def forward(self, x):
      ...         return Signal(x.level / 2, batch_size=x.batch_size)
      >>> TensorClassModuleWrapper(Halve())(TensorDict(level=[2.0, 6.0], time=[0, 1], batch_size=[2])).to_dict()
      {'level': tensor([1., 3.])}
---
name: TensorClassModuleWrapper.forward
summary: Call the module on the input's fields, and return its output's.
signature: (tensordict, *args, **kwargs)
params:
  tensordict: {type: TensorDictBase, text: "The input. Tensors may take its place, as [[nn.dispatch]] describes."}
  args: {type: Any, text: Pass none.}
  kwargs: {type: Any, text: "Only `tensordict_out`, a tensordict that receives the fields."}
returns: {type: TensorDict, text: The fields of the output.}
uses: [typed-modules]
given: |
  wrapper = Move().as_td_module()
clauses:
  new-result:
    text: The result is a new `TensorDict` with the output's fields and batch size. The input does not change.
    check: |
      >>> result = wrapper.forward(td)
      >>> type(result) is TensorDict, batch(result), plain(result), "goal" in td
      (True, [2], {'goal': [0.5, 1.5]}, False)
  other-entries:
    text: Entries that are no fields of the input class are ignored.
    check: |
      >>> plain(wrapper(td.set("note", zeros(2))))
      {'goal': [0.5, 1.5]}
  tensors:
    text: Called with tensors, it returns tensors.
    check: |
      >>> wrapper(body_position=tensor(1.0), body_speed=tensor(2.0), dt=tensor(3.0))
      tensor(7.)
  ignored-keyword:
    text: "`tensordict_out` receives the output's fields, and is returned."
    profile: hardened
    check: |
      >>> out = TensorDict()
      >>> wrapper.forward(td, tensordict_out=out) is out, plain(out)
      (True, {'goal': [0.5, 1.5]})
raises:
  missing:
    type: KeyError
    profile: hardened
    when: The module fails for lack of a field. The message names the key and the module.
    call: wrapper(td.exclude(("body", "speed")))
    control: wrapper(td)
    mentions: [speed, Move]
  ignored-positional:
    type: TypeError
    when: Any other argument is given.
    profile: hardened
    call: wrapper.forward(td, 1)
    control: wrapper.forward(td)
unsampled: It takes only the fields of one class.
examples:
  merge:
    text: Put the outputs back into the batch.
    code: |
      >>> import torch
      >>> from tensordict import TensorClass, TensorClassModuleBase, TensorDict
      >>> class Reading(TensorClass):
      ...     celsius: torch.Tensor
      >>> class Absolute(TensorClass):
      ...     kelvin: torch.Tensor
      >>> class Convert(TensorClassModuleBase[Reading, Absolute]):
      ...     def forward(self, x):
      ...         return Absolute(x.celsius + 273)
      >>> data = TensorDict(celsius=20)
      >>> data.update(Convert().as_td_module()(data)).to_dict()
      {'celsius': tensor(20), 'kelvin': tensor(293)}
