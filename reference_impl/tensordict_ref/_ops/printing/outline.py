"""What the printed forms say about an entry. Nothing here reads or stacks a tensor's data."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from torch import Tensor

from ..._core.batch import leaf_shape, merged_sizes
from ..._core.leaves import is_record
from ..._core.node import BatchExempt


class Entry:
    """One key of a node, with its value in each part of the node."""

    def __init__(self, node: Any, key: str) -> None:
        self.node, self.key = node, key
        self.parts = [part for (part,) in node._parts()]
        self.values = [part._peek(key) for part in self.parts]
        # Where the members of a stack disagree, one that is no tensor speaks for all.
        others = (value for value in self.values if not isinstance(value, Tensor))
        self.sample: Any = next(others, self.values[0])

    @property
    def is_stacked(self) -> bool:
        """Whether reading the entry would stack a tensor from each part."""
        whole = self.parts[0]._unwrapped() is self.node._unwrapped()
        return not whole and not isinstance(self.sample, BatchExempt)

    def child(self) -> Any:
        """The value, for an entry that is no tensor."""
        sorts = {getattr(value, "_is_non_tensor", None) for value in self.values}
        return self.node._get(self.key) if len(sorts) == 1 else self.sample

    def features(self) -> tuple[int, ...] | None:
        """A leaf's shape after the batch size, with -1 where parts differ. None if ranks do."""
        if isinstance(self.sample, BatchExempt):
            return self.sample.shape
        shapes = [
            leaf_shape(leaf)[len(part._batch_size) :]
            for part, leaf in zip(self.parts, self.values, strict=True)
        ]
        if len(shapes) == 1:
            return shapes[0]
        return merged_sizes(shapes) if len(set(map(len, shapes))) == 1 else None


def entries(node: Any) -> list[Entry]:
    return [Entry(node, key) for key in _printed(node, node._keys())]


def unset_fields(node: Any) -> list[str]:
    return _printed(node, node._unset_fields()) if is_record(node) else []


def _printed(node: Any, keys: Iterable[str]) -> list[str]:
    hidden = getattr(node, "_unprinted", ())
    return [key for key in keys if key not in hidden]


def exclusive_entries(stack: Any) -> dict[int, list[Entry]]:
    """For each member that has any, the entries that some other member lacks."""
    shared = set(stack._keys())
    found = {
        position: [Entry(member, key) for key in member._keys() if key not in shared]
        for position, member in enumerate(stack.tensordicts)
    }
    return {position: own for position, own in found.items() if own}
