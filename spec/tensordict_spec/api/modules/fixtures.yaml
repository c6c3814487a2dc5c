fixture: modules
text: Short names for the module classes, and `step`, which builds a module that adds 1.
code: |
  from torch import nn
  from tensordict.nn import TensorDictModule, TensorDictModuleBase, TensorDictSequential

  def step(source, target, **options):
      return TensorDictModule(lambda x: x + 1, [source], [target], **options)

  def fork(**options):
      return TensorDictModule(lambda x: (x - 1, x + 1), ["x"], ["low", "high"], **options)
