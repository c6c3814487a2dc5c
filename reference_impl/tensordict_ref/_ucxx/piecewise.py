"""The plain protocol: a JSON header, and then each tensor."""

from __future__ import annotations

import json
import math
from typing import Any

import torch
from torch import Size, Tensor

from .._core import builtin
from .._core.jagged import Rows, is_jagged, rows_of
from .._core.keys import Path, as_key
from .._io.consolidated import text
from .._io.consolidated.layout import as_bytes
from .._io.consolidated.rebuilding import Damaged, checked_dtype, checked_shape
from .._io.objects import is_json
from .wire import Wire, check_size

_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, RuntimeError)


def _entries(node: Any, path: Path = ()) -> list[tuple[Path, Any]]:
    found: list[tuple[Path, Any]] = []
    for key in sorted(node._keys()):
        value = node._get(key)
        is_leaf = isinstance(value, Tensor) or value._is_non_tensor
        found += [((*path, key), value)] if is_leaf else _entries(value, (*path, key))
    return found


def _described(path: Path, value: Any) -> list[Any]:
    if isinstance(value, builtin.NonTensorStack):
        rows = value.tolist()
        entry = [rows, list(value._batch_size), value.stack_dim]
    else:
        entry = [value._content()]
    if isinstance(value, builtin.MetaData) or not is_json(entry):
        raise ValueError(
            f"Cannot send {as_key(path)!r} with consolidated=False, which takes NonTensorData and "
            "NonTensorStack of what JSON holds."
        )
    return [as_key(path), *entry]


def _key(key: Any) -> Any:
    return tuple(key) if isinstance(key, list) else key


def _objects(rows: Any, size: Size, dim: int) -> Any:
    """A stack along `dim`, from nested lists that have that shape."""
    if not size:
        return builtin.NonTensorData._new(rows, size, None, None)
    if not (isinstance(rows, list) and len(rows) == size[0]):
        raise ValueError(f"the objects do not have the shape {list(size)}")
    stack = builtin.NonTensorStack(*(_objects(row, size[1:], 0) for row in rows))
    return builtin.NonTensorStack(*stack.unbind(dim), stack_dim=dim) if dim and rows else stack


class Piecewise:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire

    def pack(self, td: Any) -> tuple[bytes, list[Tensor]]:
        entries = _entries(td)
        tensors = {as_key(path): value for path, value in entries if isinstance(value, Tensor)}
        jagged = []
        for number, (key, tensor) in enumerate(tensors.items()):
            if is_jagged(tensor):
                tensor, lengths, dim = rows_of(tensor)
                tensors[key] = tensor
                jagged.append([number, lengths, dim])
            if tensor.is_nested or tensor.layout is not torch.strided:
                raise ValueError(f"Cannot send {key!r}, which is nested or sparse, leaf by leaf.")
        header = {
            "keys": list(tensors),
            "dtypes": [str(tensor.dtype) for tensor in tensors.values()],
            "shapes": [list(tensor.shape) for tensor in tensors.values()],
            "batch_size": list(td._batch_size),
            "unbatched": [
                number
                for number, tensor in enumerate(tensors.values())
                if isinstance(tensor, builtin.UnbatchedTensor)
            ],
            "non_tensors": [_described(*e) for e in entries if not isinstance(e[1], Tensor)],
        } | ({"jagged": jagged} if jagged else {})
        return json.dumps(header).encode(), [as_bytes(tensor) for tensor in tensors.values()]

    async def send(self, header: bytes, buffers: list[Tensor]) -> None:
        await self._wire.send_header(header)
        for buffer in buffers:
            await self._wire.send_buffer(buffer)

    async def recv(self, td: Any, device: torch.device | None) -> Any:
        header = text.decode(await self._wire.recv_header())
        try:
            _build(header, torch.device("meta"))
        except Damaged:
            raise
        except _MALFORMED as error:
            raise Damaged(f"the header is malformed: {error!r}") from None
        result, tensors = _build(header, device or torch.device("cpu"))
        for tensor in tensors:
            await self._wire.recv_buffer(as_bytes(tensor))
        return result


def _outline(rows: Rows) -> Tensor:
    """A plain tensor with the shape of a jagged one whose rows are all the longest."""
    shape = len(rows.lengths), max(rows.lengths, default=0), *rows.values.shape[1:]
    return rows.values.new_empty(shape).movedim(1, rows.dim)


def _build(header: dict[str, Any], device: torch.device) -> tuple[Any, list[Tensor]]:
    """The tensordict that a header describes, and its tensors, which have no values yet."""
    size = checked_shape(header.get("batch_size", []))
    dtypes = [checked_dtype(name) for name in header["dtypes"]]
    shapes = [checked_shape(shape) for shape in header["shapes"]]
    layouts = list(zip(header["keys"], shapes, dtypes, strict=True))
    check_size(sum(math.prod(shape) * dtype.itemsize for _, shape, dtype in layouts))
    tensors = [torch.empty(shape, dtype=dtype, device=device) for _, shape, dtype in layouts]
    leaves: list[Any] = list(tensors)
    for number in header.get("unbatched", ()):
        leaves[number] = builtin.UnbatchedTensor(tensors[number])
    for number, lengths, dim in header.get("jagged", ()):
        if sum(checked_shape(lengths)) != len(tensors[number]):
            raise ValueError(f"the rows of {header['keys'][number]!r} do not add up")
        # Rows on the meta device have no lengths to check.
        rows = Rows(tensors[number], lengths, dim)
        leaves[number] = _outline(rows) if device.type == "meta" else rows.whole()
    entries = dict(zip(map(_key, header["keys"]), leaves))
    for key, data, *stack in header.get("non_tensors", ()):
        if stack:
            entries[_key(key)] = _objects(data, checked_shape(stack[0]), stack[1])
        else:
            entries[_key(key)] = builtin.NonTensorData._new(data, size, None, None)
    return builtin.TensorDict(entries, size), tensors
