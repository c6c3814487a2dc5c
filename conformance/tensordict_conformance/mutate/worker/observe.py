"""What a caller could see of one call. It is the evidence that a fault changed behaviour."""

from __future__ import annotations

import contextlib
import enum
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import torch

from ...checks import prelude

Path = tuple[Any, ...]
_DEPTH = 8
_SCALARS = (type(None), bool, int, float, complex, str, bytes, enum.Enum, torch.dtype, torch.device)


class Content:
    """A tensor's values, which compare by how they print, so that NaN equals NaN."""

    def __init__(self, values: Any) -> None:
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Content) and repr(self) == repr(other)

    def __repr__(self) -> str:
        return repr(self.values)


class Snapshot:
    """A value as it is now: its containers and tensors by path, and facts to compare."""

    def __init__(self, value: Any) -> None:
        self.containers: dict[Path, Any] = {}
        self.leaves: dict[Path, torch.Tensor] = {}
        self.contents: dict[Path, Any] = {}
        self.facts: list[Any] = []
        self._visit(value, ())
        # The leaves are held, so no other tensor can come to have one of these addresses.
        self.storages = {storage(leaf): path for path, leaf in self.leaves.items()}
        self.storages.pop(0, None)

    def _visit(self, value: Any, path: Path) -> None:
        self.facts.append((path, type(value).__name__))
        if len(path) < _DEPTH:
            # What cannot be read, such as an object that is not built yet, counts by its type.
            with contextlib.suppress(Exception):
                for key, child in self._open(value, path).items():
                    self._visit(child, (*path, key))

    def _open(self, value: Any, path: Path) -> dict[Any, Any]:
        if isinstance(value, _SCALARS):
            self.facts.append(repr(value))
        elif isinstance(value, torch.Tensor):
            self.leaves[path] = value
            self.facts.append((value.dtype, value.device, value.requires_grad, tuple(value.shape)))
            self.contents[path] = Content(value.tolist())
            self.facts.append(self.contents[path])
        elif isinstance(value, list | tuple):
            return dict(enumerate(value))
        elif isinstance(value, dict):
            return value
        elif is_container(value):
            return self._entries(value, path)
        elif isinstance(value, torch.nn.Module):
            keys = {name: getattr(value, name, None) for name in ("in_keys", "out_keys")}
            return keys | dict(value.named_parameters())
        elif hasattr(value, "__array_interface__"):
            self.facts.append(repr(value))
        return {}

    def _entries(self, value: Any, path: Path) -> dict[Any, Any]:
        self.facts.append(prelude.backend.batch_size(value))
        # A lazy stack's own leaves are made anew at each reading, so its members stand for it.
        members = getattr(value, "tensordicts", None)
        children = dict(enumerate(members)) if members else prelude.backend.children(value)
        if children is None:
            return {"data": prelude.backend.leaf(value)}
        self.containers[path] = value
        self.facts.append((list(value.names), value.device, value.is_locked))
        return children


def is_container(value: Any) -> bool:
    return hasattr(type(value), "keys") and hasattr(value, "batch_size")


def storage(leaf: torch.Tensor) -> int:
    """The address of the tensor's memory, or 0 if it has none."""
    try:
        return leaf.untyped_storage().data_ptr()
    except RuntimeError:
        return 0


@dataclass
class Call:
    """One call from a check to the entry. `args` starts with the receiver, if `bound`."""

    function: Callable[..., Any]
    args: list[Any]
    kwargs: dict[str, Any]
    bound: bool
    result: Any = None
    error: Exception | None = None
    before: Snapshot = field(init=False)
    after: Snapshot = field(init=False)
    output: Snapshot = field(init=False)

    def __post_init__(self) -> None:
        self.given: dict[Any, Any] = dict([*enumerate(self.args), *self.kwargs.items()])
        self.before = Snapshot(self.given)

    def run(self) -> None:
        try:
            self.result = self.function(*self.args, **self.kwargs)
        except Exception as error:
            self.error = error

    def look(self) -> None:
        self.after = Snapshot(self.given)
        self.output = Snapshot(self.result)

    def trace(self) -> str:
        """A digest of the result or the error's class, the arguments now, and what they share."""
        inputs = {id(value): path for path, value in self.before.containers.items()}
        sharing = [
            [self.before.storages.get(storage(leaf)) for leaf in side.leaves.values()]
            + [inputs.get(id(value)) for value in side.containers.values()]
            for side in (self.output, self.after)
        ]
        facts = [type(self.error).__name__, self.output.facts, self.after.facts, sharing]
        return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:16]
