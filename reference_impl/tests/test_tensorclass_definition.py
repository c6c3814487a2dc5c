"""Ways to define a tensorclass that the spec leaves open, and that the reference supports."""

import dataclasses
import pickle
from typing import Any

import pytest
import torch
from torch import Tensor

from tensordict_ref import TensorClass, TensorDict, from_dataclass, is_tensorclass, tensorclass


@dataclasses.dataclass
class Converted:
    obs: Tensor
    label: str = "plain"

    def doubled(self):
        return self.obs * 2


from_dataclass(Converted, inplace=True)


class Early(TensorClass):
    later: "Late | None" = None
    itself: "Early | None" = None


class Late(TensorClass):
    obs: Tensor


def test_class_converted_in_place_keeps_its_methods_and_pickles():
    data = Converted(torch.arange(2), batch_size=[2])
    row = pickle.loads(pickle.dumps(data))[1]
    assert isinstance(row, Converted)
    assert is_tensorclass(row)
    assert (row.doubled(), row.label) == (2, "plain")
    assert Converted.from_tensordict(TensorDict(obs=3)).doubled() == 6


def test_annotations_may_name_classes_that_come_later():
    made = Early.from_tensordict(TensorDict(later={"obs": 1}, itself={"later": {"obs": 2}}))
    assert (type(made.later), type(made.itself), type(made.itself.later)) == (Late, Early, Late)


@pytest.mark.parametrize("options", [{}, {"slots": True}, {"frozen": True}], ids=str)
def test_decorator_takes_a_dataclass(options):
    @tensorclass(frozen="frozen" in options)
    @dataclasses.dataclass(**options)
    class Pose:
        angle: Tensor
        tags: Any = dataclasses.field(default_factory=dict)

    pose = Pose(torch.arange(2), batch_size=[2])
    assert (pose == pose.clone()).angle.tolist() == [True, True]
    assert repr(pose[0]).startswith("Pose(batch_size=[]")
    assert pose.tags == {}


def test_fields_come_from_a_plain_dataclass_base():
    @dataclasses.dataclass
    class Base:
        obs: Tensor

    class Child(Base, TensorClass):
        reward: Tensor = None

    child = Child(torch.arange(2), batch_size=[2])
    assert child[1].obs == 1
    assert type(child == child.clone()) is Child


def test_own_setattr_sees_the_fields_and_nothing_else():
    seen = []

    class Watched(TensorClass):
        obs: Tensor

        def __setattr__(self, name, value):
            seen.append(name)
            super().__setattr__(name, value)

    Watched(torch.zeros(2), batch_size=[2]).clone().obs = torch.ones(2)
    assert seen == ["obs", "obs"]


def test_error_inside_a_property_keeps_its_message():
    class Broken(TensorClass):
        obs: Tensor

        @property
        def first(self):
            return self.obs.no_such_method()

    with pytest.raises(AttributeError, match="no_such_method"):
        _ = Broken(torch.zeros(2)).first


def test_private_member_cannot_be_shadowed():
    with pytest.raises(AttributeError, match="_tensordict"):

        class Clash(TensorClass, shadow=True):
            _tensordict: Any
