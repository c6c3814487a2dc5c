"""Rebuilding a tensordict of zeros from its repr."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import torch

from ..._core import builtin
from ..._core.values import check_depth
from .compact import short_dtype

_DTYPES = {value for value in vars(torch).values() if isinstance(value, torch.dtype)}
_BY_NAME = {name: dtype for dtype in _DTYPES for name in (short_dtype(dtype), str(dtype))}
_SIZES = r"\[([\d, ]*)\]"
_DEVICE = r"(\w+(?::\d+)?)"


def parse_tensor_dict_string(s: str) -> builtin.TensorDict:
    """Build a tensordict of zeros that has the structure of a printed one."""
    start = re.search(r"\w+\(\s*(batch_size=\[|fields=\{)", s)
    if start is None:
        raise ValueError("The text holds no repr of a tensordict with its batch size.")
    reader = _Reader(s, start.start())
    return reader.detailed() if start[1].startswith("fields") else reader.compact()


class _Reader:
    def __init__(self, text: str, position: int) -> None:
        self.text, self.position, self.depth = text, position, 0

    def take(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(r"\s*" + pattern).match(self.text, self.position)
        if match:
            self.position = match.end()
        return match

    def need(self, pattern: str) -> re.Match[str]:
        match = self.take(pattern)
        if match is None:
            raise self.error()
        return match

    def error(self) -> ValueError:
        start = self.text.rfind("\n", 0, self.position) + 1
        line = self.text.count("\n", 0, start) + 1
        context = self.text[max(start, self.position - 40) : self.position + 60].strip()
        return ValueError(
            f"Cannot parse line {line} near {context!r}. Only tensors and nested tensordicts that "
            "were printed with the default options, in either form, can be read."
        )

    def keys(self) -> Iterator[str]:
        """Yield each key up to the closing brace. The caller reads the value."""
        self.depth += 1
        while not self.take(r"\}"):
            key = self.need(r"(.*?): ")[1]
            check_depth(key, self.depth - 1)
            yield key
            self.take(",")
        self.depth -= 1

    def zeros(self, shape: list[int], dtype: str, device: str | None) -> torch.Tensor:
        if dtype not in _BY_NAME:
            raise self.error()
        return torch.zeros(shape, dtype=_BY_NAME[dtype], device=device)

    def compact(self) -> Any:
        head = rf"\w+\(batch_size={_SIZES}, (?:device={_DEVICE}, )?(?:stack_dim=\d+, )?fields=\{{"
        sizes, device = self.need(head).groups()
        result = self._compact_fields(_sizes(sizes), device)
        self.need(r"\)")
        return result

    def _compact_fields(self, batch_size: list[int], device: str | None) -> Any:
        entries = {}
        for key in self.keys():
            if nested := self.take(rf"(?:{_SIZES})?\{{"):
                entries[key] = self._compact_fields(batch_size + _sizes(nested[1]), device)
            else:
                dtype, sizes, own = self.need(
                    rf"(\w+){_SIZES}(?:@{_DEVICE})?(?=, |,\s|\}})"
                ).groups()
                entries[key] = self.zeros(batch_size + _sizes(sizes), dtype, own or device)
        return builtin.TensorDict(entries, batch_size, device)

    def detailed(self, name: str = r"\w+") -> Any:
        self.need(name + r"\(\s*fields=\{")
        leaf = rf"Tensor\(shape=torch\.Size\({_SIZES}\), device={_DEVICE}, dtype=([\w.]+)[^)]*\)"
        entries = {}
        for key in self.keys():
            if found := self.take(leaf):
                entries[key] = self.zeros(_sizes(found[1]), found[3], found[2])
            else:
                entries[key] = self.detailed("TensorDict")
        self.take(r",\s*exclusive_fields=\{\s*\}")
        tail = rf",\s*batch_size=torch\.Size\({_SIZES}\),\s*device={_DEVICE}[^)]*\)"
        sizes, device = self.need(tail).groups()
        return builtin.TensorDict(entries, _sizes(sizes), None if device == "None" else device)


def _sizes(text: str | None) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", text or "")]
