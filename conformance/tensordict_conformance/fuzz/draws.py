"""Random arguments that suit the present tensordict, or now and then do not."""

from __future__ import annotations

import math
from random import Random
from typing import Any, TypeVar

from .model import CONTAINERS, Snapshot

T = TypeVar("T")
_INVALID = 0.06


class Unsuitable(Exception):
    """The operation has no arguments for this tensordict."""


def spread(values: Any) -> str:
    return ", ".join(map(str, values))


class Draw:
    """Each method gives a value, or its source text."""

    def __init__(self, random: Random, td: Snapshot) -> None:
        self.random = random
        self.td = td
        self.kind: str = td[""]["kind"]
        self.size: list[int] = td[""]["shape"]
        self.ndim = len(self.size)

    def pick(self, *options: T) -> T:
        if not options:
            raise Unsuitable
        return self.random.choice(options)

    def flag(self) -> bool:
        return self.random.random() < 0.5

    def invalid(self) -> bool:
        return self.random.random() < _INVALID

    def axis(self) -> int:
        return self.pick(*range(self.ndim))

    def dim(self, extra: int = 0) -> int:
        count = self.ndim + extra
        if count and self.invalid():
            return self.pick(count, -count - 1)
        return self.pick(*range(-count, count))

    def length(self, dim: int) -> int:
        return self.size[dim] if -self.ndim <= dim < self.ndim else 1

    def order(self) -> list[int]:
        self.axis()
        return self.random.sample(range(self.ndim), self.ndim)

    def new_size(self) -> list[int]:
        """Another shape with as many elements."""
        left, size = math.prod(self.size) + self.invalid(), []
        for _ in range(self.pick(0, 1, 2)):
            size.append(self.pick(*(n for n in range(1, 7) if left % n == 0)))
            left //= size[-1]
        size.append(self.pick(left, left, -1) if left else 0)
        return self.random.sample(size, len(size))

    def names(self) -> list[str | None]:
        pool = ["p", "q", "r", "t", "u", "v", "w", None, None]
        return self.random.sample(pool, min(self.ndim + self.invalid(), len(pool)))

    def key(self, *kinds: str) -> str:
        """A key that exists, of one of these kinds if any is given."""
        if self.invalid():
            return self.pick("'absent'", "('n', 'absent')")
        paths = [p for p, node in self.td.items() if p and (not kinds or node["kind"] in kinds)]
        return _key(self.pick(*paths))

    def target(self) -> str:
        """A key to write to, which may be new unless the fields are fixed."""
        if self.kind == "tensorclass" or self.flag():
            return self.key("tensor")
        return self.pick("'x'", "'y'", "('n', 'x')", "('m', 'y')")

    def entry(self, key: str) -> str:
        """A tensor for that key."""
        known = {_key(path): node for path, node in self.td.items() if path}
        parent = self.td.get("/n", {}) if key.startswith("('n'") else {}
        shape = list(known.get(key, parent).get("shape", self.size))
        if key not in known and self.flag():
            shape.append(2)
        if shape and self.invalid():
            shape[0] += 2
        return f"ramp({spread([*shape, 'start=50'])})"

    def mask(self, *shape: int) -> str:
        bits = [int(self.flag()) for _ in range(math.prod(shape))]
        return f"torch.tensor({bits}).bool().reshape({list(shape)})"

    def positions(self, length: int) -> list[int]:
        """Distinct positions, since torch does not say which of two writes to one wins."""
        if self.invalid() or not length:
            return [length]
        return self.random.sample(range(length), self.random.randint(1, min(length, 3)))

    def index(self, advanced: bool) -> tuple[str, list[int]]:
        """An index with at most one advanced part, and the batch size that it selects."""
        count = self.random.randint(0 if self.invalid() else min(1, self.ndim), self.ndim)
        from_end = self.random.random() < 0.2
        covered = self.size[self.ndim - count :] if from_end else self.size[:count]
        special = self.pick(*range(count)) if advanced else None
        parts, size = [], []
        for position, length in enumerate(covered):
            if self.random.random() < 0.08:
                parts.append("None")
                size.append(1)
            if position == special:
                part, selected = self._advanced(length)
            elif not advanced and self.flag() and (length or self.invalid()):
                part = str(length if self.invalid() else self.pick(*range(-length, length), 0))
                selected = []
            else:
                bounds = self.pick(None, None, 0, 1), self.pick(None, None, -1, 2)
                cut = slice(*bounds, self.pick(None, None, None, 2))
                part = ":".join("" if n is None else str(n) for n in (*bounds, cut.step))
                part, selected = part.removesuffix(":"), [len(range(length)[cut])]
            parts.append(part)
            size += selected
        if from_end:
            return spread(["...", *parts]), self.size[: self.ndim - count] + size
        return spread(parts) or self.pick("...", "()"), size + self.size[count:]

    def _advanced(self, length: int) -> tuple[str, list[int]]:
        chosen = self.positions(length)
        return self.pick(
            (str(chosen), [len(chosen)]),
            (f"torch.tensor({chosen})", [len(chosen)]),
            (f"torch.tensor([{chosen}])", [1, len(chosen)]),
            (f"torch.tensor({[n in chosen for n in range(length or 1)]})", [len(chosen)]),
        )

    def like(self, size: list[int] | None = None) -> str:
        """The statement that binds `other` to a tensordict with the same entries."""
        size = list(self.size if size is None else size)
        if size and self.invalid():
            size[-1] += 2
        code = f"like({spread(['td', *size])})"
        if self.kind == "tensorclass":
            code = f"record({code})"
        elif self.kind == "lazy" and size and 0 not in size and self.flag():
            code = f"lazy({code}, {self.pick(*range(len(size)))})"
        return f"other = {code}"

    def require(self, condition: object) -> None:
        if not condition:
            raise Unsuitable

    def require_numbers(self) -> None:
        """Arithmetic is drawn for floating-point leaves, and at least one."""
        leaves = [node for node in self.td.values() if node["kind"] not in CONTAINERS]
        self.require(leaves and all(n.get("dtype", "").startswith("float") for n in leaves))


def _key(path: str) -> str:
    parts = tuple(path.split("/")[1:])
    return repr(parts if len(parts) > 1 else parts[0])
