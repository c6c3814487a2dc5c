"""The compact repr: a dtype and the feature dimensions for each leaf."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.leaves import is_stack
from ..._core.options import PRINT_OPTIONS
from .outline import Entry, entries, exclusive_entries, unset_fields
from .print_options import in_order

WIDTH = 80
_INDENT = "    "
_ABBREVIATIONS = {"bfloat": "bf", "float": "f", "complex": "c", "uint": "u", "int": "i"}


class Field(NamedTuple):
    """An entry as text. `fields` is None for a leaf, and `note` then describes it."""

    key: str
    note: str
    fields: list[Field] | None = None

    def inline(self) -> str:
        return f"{self.key}: {self.note}{'' if self.fields is None else _inline(self.fields)}"


def short_dtype(dtype: torch.dtype) -> str:
    name = str(dtype).removeprefix("torch.")
    for long, short in _ABBREVIATIONS.items():
        if name.startswith(long):
            return short + name.removeprefix(long)
    return name


def compact(node: Any) -> str:
    """The whole repr. A list of fields takes a line for each field unless it fits on one."""
    text = f"{type(node).__name__}({''.join(f'{item}, ' for item in header(node))}fields="
    if exclusive := exclusive_fields(node):
        between = ", exclusive_fields="
        text = _block(text, fields(node), 0, len(between + "{}")) + between
        return _block(text, exclusive, 0, 1) + ")"
    return _block(text, fields(node), 0, 1) + ")"


def header(node: Any) -> list[str]:
    items = []
    if PRINT_OPTIONS["show_batch_size"]:
        items.append(f"batch_size={_brackets(node._batch_size)}")
    if PRINT_OPTIONS["show_device"] and node._device is not None:
        items.append(f"device={node._device}")
    if is_stack(node):
        items.append(f"stack_dim={node.stack_dim}")
    return items


def fields(node: Any) -> list[Field]:
    unset = [Field(key, "None") for key in unset_fields(node)]
    return _sorted(entries(node)) + unset


def exclusive_fields(node: Any) -> list[Field]:
    members = exclusive_entries(node) if is_stack(node) else {}
    return [Field(str(position), "", _sorted(own)) for position, own in members.items()]


def _sorted(found: list[Entry]) -> list[Field]:
    described = [_field(entry) for entry in found]
    return [described[position] for position in in_order([f.inline() for f in described])]


def _field(entry: Entry) -> Field:
    sample = entry.sample
    if isinstance(sample, Tensor):
        return Field(entry.key, _leaf(entry))
    if sample._is_non_tensor:
        shown = sample._content() if type(sample) is builtin.NonTensorData else sample
        return Field(entry.key, type(shown).__name__)
    child = entry.child()
    extra = child._batch_size[len(entry.node._batch_size) :]
    name = "" if type(sample) is builtin.TensorDict else type(sample).__name__
    return Field(entry.key, name + (_brackets(extra) if extra else ""), fields(child))


def _leaf(entry: Entry) -> str:
    features = entry.features()
    text = short_dtype(entry.sample.dtype) if PRINT_OPTIONS["show_dtype"] else ""
    text += _brackets([-1] if features is None else features)
    devices = sorted({str(leaf.device) for leaf in entry.values})
    if entry.node._device is None and devices != ["cpu"]:
        text += "@" + ",".join(devices)
    return text


def _brackets(sizes: Iterable[int]) -> str:
    return f"[{','.join(map(str, sizes))}]"


def _inline(found: list[Field]) -> str:
    return f"{{{', '.join(field.inline() for field in found)}}}"


def _block(before: str, found: list[Field], depth: int, after: int) -> str:
    """`before` and then the fields in braces, leaving room for `after` more characters."""
    inline = _inline(found)
    if not found or len(before.rpartition("\n")[2]) + len(inline) + after <= WIDTH:
        return before + inline
    lines = []
    for field in found:
        start = f"{_INDENT * (depth + 1)}{field.key}: {field.note}"
        room = after + 1 if field is found[-1] else 1
        lines.append(
            start if field.fields is None else _block(start, field.fields, depth + 1, room)
        )
    return before + "{\n" + ",\n".join(lines) + "}"
