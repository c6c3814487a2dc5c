fixture: tensorclass-names
text: The names that the definition of a typed container uses.
code: |
  import dataclasses
  from dataclasses import InitVar, dataclass, field
  from typing import Any, ClassVar, NotRequired, Optional

  from tensordict import TensorClass, TypedTensorDict, tensorclass
  from torch import Tensor
---
fixture: step-class
text: A tensorclass `Step`, and an instance `step` whose `reward` is None.
code: |
  from typing import Any

  class Step(tensordict.TensorClass):
      obs: torch.Tensor
      task: Any = "reach"
      reward: torch.Tensor | None = None

  step = Step(obs=count(2, 3), batch_size=[2])
