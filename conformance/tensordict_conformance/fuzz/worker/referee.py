"""What plain torch says a step should give. No backend takes part."""

from __future__ import annotations

import copy
import math
import warnings
from typing import Any

import torch

from ..model import Outcome, Snapshot, Step, leaves_of, same
from .helpers import ramp
from .reading import describe_tensor


class _Refused(Exception):
    """torch raises for these arguments."""


class _Leaf(torch.Tensor):
    """A tensor that also takes the calls which only a tensordict has."""

    def copy(self) -> torch.Tensor:
        return self

    to_tensordict = to_dict = copy

    def update_at_(self, other: torch.Tensor, index: Any, **_: Any) -> None:
        self[index] = other

    copy_at_ = update_at_

    def masked_select(self, mask: torch.Tensor, **_: Any) -> torch.Tensor:
        return self[mask]  # A tensordict's mask covers its first dimensions, and is not broadcast.


def verdicts(disputes: list[tuple[Step, Snapshot, list[Outcome]]]) -> list[list[bool | None]]:
    """For each step and the `td` before it, whether each outcome is the one that torch gives."""
    with warnings.catch_warnings(action="ignore"):
        return [[_agrees(step, td, side) for side in sides] for step, td, sides in disputes]


def _agrees(step: Step, td: Snapshot, outcome: Outcome) -> bool | None:
    """None if torch has no such call, or if shrinking has changed the operands."""
    other = outcome["variables"].get("other")
    try:
        expected = (_by_rows if step["referee"] == "rows" else _by_leaves)(step["twin"], td, other)
    except _Refused:
        return bool(outcome["error"])
    except (KeyError, AttributeError, NameError, TypeError):
        return None
    found = outcome["variables"]["td"]
    if outcome["error"] or leaves_of(found).keys() != leaves_of(td).keys():
        return False
    return all(
        same(value, found.get(path, {}).get(aspect))
        for path, node in expected.items()
        for aspect, value in node.items()
    )


def _by_rows(twin: str, td: Snapshot, other: Snapshot | None) -> Snapshot:
    """Run the step on the rows' numbers, and then take each leaf's rows by those numbers."""
    size = td[""]["shape"]
    operand = other and ramp(*other[""]["shape"], start=math.prod(size))
    numbers = _run(twin, ramp(*size), operand).long()
    expected: Snapshot = {"": {"shape": list(numbers.shape)}}
    for path, leaf in leaves_of(td).items():
        rest = leaf["shape"][len(size) :]
        width, pool = math.prod(rest), leaf["values"] + (other[path]["values"] if other else [])
        values = [v for n in numbers.flatten().tolist() for v in pool[n * width : (n + 1) * width]]
        expected[path] = leaf | {"shape": [*numbers.shape, *rest], "values": values}
    return expected


def _by_leaves(twin: str, td: Snapshot, other: Snapshot | None) -> Snapshot:
    return {
        path: describe_tensor(_run(twin, _tensor(leaf), other and _tensor(other[path])))
        if leaf["kind"] == "tensor"
        else leaf
        for path, leaf in leaves_of(td).items()
    }


def _tensor(leaf: dict[str, Any]) -> torch.Tensor:
    return torch.tensor(leaf["values"], dtype=getattr(torch, leaf["dtype"])).reshape(leaf["shape"])


def _run(twin: str, td: torch.Tensor, other: Any) -> torch.Tensor:
    names: dict[str, Any] = {"torch": torch, "tensordict": torch, "TensorDict": torch, "copy": copy}
    names |= {"tensor": torch.tensor, "zeros": torch.zeros}
    names |= {"td": td.as_subclass(_Leaf), "other": other}
    try:
        exec(twin, names)
    except (RuntimeError, IndexError, ValueError) as error:
        raise _Refused from error
    return names["td"].as_subclass(torch.Tensor)
