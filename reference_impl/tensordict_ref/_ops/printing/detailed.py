"""The detailed repr: a line for each leaf, with its whole shape, device and dtype."""

from __future__ import annotations

from textwrap import indent
from typing import Any

import torch
from torch import Size, Tensor

from ..._core.batch import leaf_shape
from ..._core.leaves import is_record, is_stack
from ..._core.options import PRINT_OPTIONS
from .outline import Entry, entries, exclusive_entries, unset_fields
from .print_options import in_order

_INDENT = "    "
_LONGEST_LIST = 50
_OF_THE_TENSOR = ("show_grad", "show_is_contiguous", "show_is_view", "show_storage_size", "plain")


def detailed(node: Any) -> str:
    if is_record(node):
        items = _lines(entries(node), "=") + [f"{key}=None" for key in unset_fields(node)]
    else:
        items = [_braces("fields", _lines(entries(node), ": "))]
    if is_stack(node):
        members = [
            f"{position} ->\n" + indent(",\n".join(_lines(own, ": ")), _INDENT)
            for position, own in exclusive_entries(node).items()
        ]
        items.append(_braces("exclusive_fields", members))
    items += _shown(
        ("show_batch_size", "batch_size", node._batch_size),
        ("show_device", "device", node._device),
        ("show_is_shared", "is_shared", node.is_shared()),
    )
    if is_stack(node):
        items.append(f"stack_dim={node.stack_dim}")
    body = ",\n".join(indent(item, _INDENT) for item in items)
    return f"{type(node).__name__}(\n{body})"


def non_tensor(node: Any) -> str:
    """Non-tensor data has one form, whatever the options."""
    name, size, device = type(node).__name__, node._batch_size, node._device
    if not is_stack(node):
        return f"{name}(data={node._content()}, batch_size={size}, device={device})"
    objects = str(node.tolist())
    if len(objects) > _LONGEST_LIST:
        objects = objects[:_LONGEST_LIST] + "..."
    body = indent(f"{objects},\nbatch_size={size},\ndevice={device}", _INDENT)
    return f"{name}(\n{body})"


def _braces(title: str, lines: list[str]) -> str:
    return f"{title}={{\n" + indent(",\n".join(lines), _INDENT) + "}"


def _lines(found: list[Entry], separator: str) -> list[str]:
    lines = [
        entry.key
        + separator
        + (_leaf(entry) if isinstance(entry.sample, Tensor) else repr(entry.child()))
        for entry in found
    ]
    return [lines[position] for position in in_order(lines)]


def _shown(*attributes: tuple[str, str, Any]) -> list[str]:
    return [f"{name}={value}" for option, name, value in attributes if PRINT_OPTIONS[option]]


def _leaf(entry: Entry) -> str:
    leaf, features = entry.sample, entry.features()
    name, shape, shared = type(leaf).__name__, leaf_shape(leaf), _is_shared(leaf)
    if entry.is_stacked:
        shape = Size([-1] if features is None else [*entry.node._batch_size, *features])
        if -1 not in shape:
            name, shared = "Tensor", False
    items = _shown(
        ("show_shape", "shape", shape),
        ("show_field_device", "device", leaf.device),
        ("show_dtype", "dtype", leaf.dtype),
        ("show_field_is_shared", "is_shared", shared),
    )
    if any(PRINT_OPTIONS[option] for option in _OF_THE_TENSOR) and -1 not in shape:
        items += _of_the_tensor(entry.node._get(entry.key))
    return f"{name}({', '.join(items)})"


def _is_shared(leaf: Tensor) -> bool | None:
    if torch.nn.parameter.is_lazy(leaf):
        return None
    return leaf.layout in (torch.strided, torch.jagged) and leaf.is_shared()


def _of_the_tensor(leaf: Tensor) -> list[str]:
    items = _shown(("show_grad", "requires_grad", leaf.requires_grad))
    if leaf.layout is not torch.strided:
        return items
    items += _shown(
        ("show_is_contiguous", "is_contiguous", leaf.is_contiguous()),
        ("show_is_view", "is_view", leaf._base is not None),
        ("show_storage_size", "storage_size", leaf.untyped_storage().nbytes()),
    )
    return (
        [*items, _statistics(leaf.detach())]
        if PRINT_OPTIONS["plain"] and not leaf.is_meta
        else items
    )


def _statistics(leaf: Tensor) -> str:
    if not leaf.numel():
        return "[]"
    if not (leaf.is_floating_point() or leaf.is_complex()):
        return f"min={leaf.min().item()}, max={leaf.max().item()}"
    spread = leaf.std().item() if leaf.numel() > 1 else float("nan")
    return f"mean={leaf.mean().item():.4g}, std={spread:.4g}"
