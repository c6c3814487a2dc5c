"""Random operands for a sample, which suit the present tensordict or now and then do not."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any, TypeVar

from .catalog import Call

T = TypeVar("T")
Key = tuple[str, ...]
_OPERAND = re.compile(
    r"(?<![\w.'])(key|inner_key|first|last|row|index|rows|mask|size|number|threads|batch_size)"
    r"\b(?![=:'])"
)
# Samples with more than this in their index keep it as it is written.
_BASIC = re.compile(r"td\[([-\d:,. ]|None|row\b)+\]( = other\[.*\])?")
_ADVANCED = re.compile(r"td\[(:, )?(index|tensor\(\[[\d, ]+\]\))\]( = other(\[.*\])?)?")


class Unsuitable(Exception):
    """The sample has no operands for this tensordict."""


def spread(values: Any) -> str:
    return ", ".join(map(str, values))


class Draw:
    """The operands of one call. Each method gives a value, or its source text."""

    def __init__(
        self, random: Random, size: list[int], leaves: Sequence[Key], invalid: float = 0.06
    ) -> None:
        self.random = random
        self.size = size
        self.ndim = len(size)
        self._leaves = leaves
        self._invalid = invalid

    def source(self, call: Call) -> str:
        """The sample with a value in place of each operand but `td` and `other`."""
        drawn: dict[str, str] = {}
        source = self._redrawn(call) if self.flag() else call.source
        return _OPERAND.sub(
            lambda found: drawn.setdefault(found[1], self._operand(found[1])), source
        )

    def _redrawn(self, call: Call) -> str:
        """The sample with another index or shape, where it spells one out."""
        source = call.source
        if (advanced := _ADVANCED.fullmatch(source)) or _BASIC.fullmatch(source):
            index = self.index(bool(advanced))[0]
            return f"td[{index}] = other[{index}]" if " = " in source else f"td[{index}]"
        if source.startswith("td.reshape("):
            return f"td.reshape({self.new_size()})" if source.endswith("])") else source
        if source.startswith("td.permute("):
            return f"td.permute({self.random.sample(range(self.ndim), self.ndim)})"
        return source

    def _operand(self, name: str) -> str:
        match name:
            case "key" | "inner_key":
                return self.key(nested=name == "inner_key")
            case "first" | "last":
                return str(self._dims[name == "last"])
            case "row":
                return str(self.positions(self._rows)[0] - self.pick(0, 0, self._rows))
            case "index":  # Samples pair it with two rows of `other`.
                pair = self._rows > 1 and not self.invalid()
                chosen = self.random.sample(range(self._rows), 2) if pair else None
                return f"torch.tensor({chosen or self.positions(self._rows)})"
            case "rows":
                return self._mask_with(2, [self._rows])
            case "mask":
                return self._mask_with(self._rows, self.size)
            case "size":
                return str(self.pick(1, 2, 2, 3))
            case "number":
                return str(self.pick(0.5, 2, 3))
        return spread(self.size) if name == "batch_size" else "0"

    @property
    def _rows(self) -> int:
        return self.size[self.axis() * 0]

    @cached_property
    def _dims(self) -> tuple[int, int]:
        """Samples that name both count on their order, and on the sizes of the plain case."""
        if self.random.random() < 0.3:
            return self.dim(), self.dim()
        self.axis()
        return self.pick(0, -self.ndim), self.pick(self.ndim - 1, -1)

    def _mask_with(self, count: int, shape: list[int]) -> str:
        """Most often with as many true elements as a sample has rows to write."""
        total = math.prod(shape)
        if count > total or self.random.random() < 0.3:
            return self.mask(*shape)
        chosen = self.random.sample(range(total), count)
        return f"torch.tensor({[int(n in chosen) for n in range(total)]}).bool().reshape({shape})"

    def key(self, nested: bool) -> str:
        """The key of a leaf: the plain case's more often than not, if it is there."""
        if self.invalid():
            return repr(("agent", "absent") if nested else "absent")
        plain = ("agent", "angle") if nested else ("reward",)
        fitting = [key for key in self._leaves if (len(key) > 1) == nested] or self._leaves
        key = plain if plain in fitting and self.random.random() < 0.6 else self.pick(*fitting)
        return repr(key if len(key) > 1 else key[0])

    def pick(self, *options: T) -> T:
        if not options:
            raise Unsuitable
        return self.random.choice(options)

    def flag(self) -> bool:
        return self.random.random() < 0.5

    def invalid(self) -> bool:
        return self.random.random() < self._invalid

    def axis(self) -> int:
        return self.pick(*range(self.ndim))

    def dim(self, extra: int = 0) -> int:
        count = self.ndim + extra
        if count and self.invalid():
            return self.pick(count, -count - 1)
        return self.pick(*range(-count, count))

    def new_size(self) -> list[int]:
        """Another shape with as many elements."""
        left, size = math.prod(self.size) + self.invalid(), []
        for _ in range(self.pick(0, 1, 2)):
            size.append(self.pick(*(n for n in range(1, 7) if left % n == 0)))
            left //= size[-1]
        size.append(self.pick(left, left, -1) if left else 0)
        return self.random.sample(size, len(size))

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
