"""A program as a user of upstream writes it. A line that is marked `# error` has a mistake."""

from collections.abc import Mapping
from typing import Any, assert_type

import tensordict
import torch
from tensordict import LazyStackedTensorDict, NonTensorData, TensorClass, TensorDict, TensorDictBase
from tensordict.base import TensorCollection
from tensordict.nn import (
    InteractionType,
    ProbabilisticTensorDictModule,
    ProbabilisticTensorDictSequential,
    TensorDictModule,
    TensorDictModuleBase,
    TensorDictParams,
    set_interaction_type,
)
from tensordict.nn.distributions import NormalParamExtractor
from tensordict.tensorclass import tensorclass
from tensordict.utils import NestedKey, expand_as_right
from torch import Size, Tensor


class Step(TensorClass):
    obs: Tensor
    extras: TensorDict
    task: str = "reach"


@tensorclass
class Goal:
    place: Tensor


class Scale(TensorDictModuleBase):
    def __init__(self, key: NestedKey) -> None:
        super().__init__()
        self.in_keys, self.out_keys = [key], [key]

    def forward(self, td: TensorDictBase) -> TensorDictBase:
        return td.set(self.in_keys[0], td.get(self.in_keys[0]) * 2)


def total(leaves: Mapping[str, Tensor]) -> float:
    return sum(float(leaf.sum()) for leaf in leaves.values())


params = TensorDictParams(TensorDict(weight=torch.ones(2)))
print(params.get(("head", "bias"), None), list(params.parameters()), params.state_dict())
td = TensorDict({"obs": torch.randn(4, 3), ("next", "done"): torch.zeros(4)}, batch_size=[4])
assert_type(td[:2].clone().to("cpu").exp() * 2, TensorDict)
assert_type(td.select("obs").unbind(0)[0], TensorDict)
assert_type(td.batch_size, Size)
assert_type(td.sum(reduce=True), Tensor)
assert_type(tensordict.stack([td, td]), TensorDict)
assert_type(tensordict.lazy_stack([td, td]), LazyStackedTensorDict)
assert_type(tensordict.from_dict({"obs": [1, 2]}), TensorDict)
assert_type(tensordict.utils.expand_right(torch.ones(4), [4, 3]), Tensor)
assert_type(expand_as_right(torch.ones(4), td), Tensor)
assert_type(tensordict.__version__, str)
total(td.flatten_keys())
for key, value in td.items(include_nested=True, leaves_only=True):
    td[key] = value + 1
assert_type(td.update({"reward": torch.ones(4)}, inplace=True), TensorDict)
td.pop(("next", "done"), None)
assert_type(td.setdefault("done", torch.zeros(4)), Any)
assert_type(next(iter(td)), TensorDict)
assert_type(td == td, TensorDict)
assert_type(td != 0, TensorDict)
print(sorted(td.keys(True, leaves_only=True), key=str), ("next", "done") in td)
with td.unlock_() as unlocked:
    unlocked["label"] = NonTensorData("left")

step = Step(torch.ones(4, 3), TensorDict(batch_size=[4]), batch_size=[4])
collection: TensorCollection = step
assert_type(step[0].obs, Tensor)
assert_type(step.reshape(2, 2).task, str)
assert_type(Goal(torch.ones(2)).place, Tensor)

head = torch.nn.Sequential(torch.nn.Linear(3, 4), NormalParamExtractor())
actor = ProbabilisticTensorDictSequential(
    Scale("obs"),
    TensorDictModule(head, in_keys=["obs"], out_keys=["loc", "scale"]),
    ProbabilisticTensorDictModule(
        ["loc", "scale"], ["action"], distribution_class=torch.distributions.Normal
    ),
)
assert_type(TensorDict.from_module(actor, as_module=True), TensorDictParams)
with set_interaction_type(InteractionType.RANDOM), TensorDict.from_module(actor).to_module(actor):
    assert_type(Scale("obs").forward(actor(td)), TensorDictBase)
keys: list[NestedKey] = tensordict.nn.TensorDictSequential(actor).in_keys


def mistakes() -> None:
    td.no_such_method()  # error
    td.unsqueeze("first")  # error
    print(step.rewrd)  # error
    Step(torch.ones(1), extras=3)  # error
    TensorDictModule(head, in_keys=["obs"])  # error
    tensordict.no_such_function()  # error
