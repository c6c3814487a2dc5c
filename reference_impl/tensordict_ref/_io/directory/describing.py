"""From a tensordict to the files that stand for it. Nothing is written here."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, TypeAlias

import torch
from torch import Tensor

from ..._core import builtin
from ..._core.jagged import Rows, is_jagged, rows_of
from ..._core.keys import Path, as_key
from ..._core.leaves import is_tensorclass, itself
from ..classes import class_name, own_class, type_name
from ..objects import class_note, is_json, pickled, to_json
from . import layout
from .layout import EXTRA, META, Record, Table
from .mappings import Shape, origin_of, shape_of

CPU = torch.device("cpu")

# Builds the mapped twin of a value, given the mapped tensor for each path.
Builder: TypeAlias = Callable[[dict[str, Any]], Any]


class Description:
    """The files of a save, by their paths."""

    def __init__(self, robust: bool = True, values: bool = True, stored: bool = True) -> None:
        self.robust = robust
        self.values = values  # False if only shapes and dtypes matter.
        self.stored = stored  # False for anonymous memory, where objects need no file.
        self.documents: dict[str, bytes] = {}
        self.tensors: dict[str, Tensor] = {}

    def node(self, node: Any, folder: str, keys: Path = (), outer: int = 0) -> Builder:
        """Describe a node, whose parent has `outer` batch dimensions."""
        if folder.count("/") > layout.MAX_FOLDER_DEPTH:
            raise ValueError(f"A save nests at most {layout.MAX_FOLDER_DEPTH} folders deep.")
        if node._is_non_tensor:
            if self.stored:
                self.objects(node, folder, keys, outer)
            build: Builder = lambda mapped: node._map(lambda leaf: leaf, CPU)  # noqa: E731
        elif is_tensorclass(node):
            self.write(folder, {"_type": type_name(type(node))})
            inner = self.node(node._tensordict, folder + layout.FIELDS, keys)
            return lambda mapped: node._wrap(inner(mapped))
        elif isinstance(node._unwrapped(), builtin.LazyStackedTensorDict):
            build = self._stack(node, folder, keys)
        else:
            build = self._table(node, folder, keys)
        return functools.partial(_housed, build, folder)

    def write(self, folder: str, document: Record) -> None:
        self.documents[folder + META] = layout.serialized(folder + META, document)

    def entry(self, table: Table, key: str, value: Any, folder: str, keys: Path, ndim: int) -> Any:
        """Describe one entry of a node with `ndim` batch dimensions, and enter it in the table."""
        keys = (*keys, key)
        if not isinstance(value, Tensor):
            stem = table.add(key, {"type": _saved_class(value).__name__})
            return self.node(value, f"{folder}{stem}/", keys, ndim)
        self._check(value, keys)
        value, shape, form, finish = _stored(value)
        sizes = shape.shape if isinstance(shape, Tensor) else shape
        record = {"device": "cpu", "shape": list(sizes), "dtype": str(value.dtype)}
        stem = folder + table.add(key, record | {"is_nested": isinstance(shape, Tensor)} | form)
        if isinstance(shape, Tensor):
            self.documents[stem + layout.SHAPES] = shape.numpy().tobytes()
        self.tensors[stem + layout.DATA] = value
        return lambda mapped: finish(mapped[stem + layout.DATA])

    def _check(self, tensor: Tensor, keys: Path) -> None:
        if tensor.layout not in (torch.strided, torch.jagged):
            what = f"a tensor with the layout {tensor.layout}"
        elif tensor.is_quantized:
            what = "a quantized tensor"
        elif tensor.is_meta and self.values:
            what = "a meta tensor, which has no data"
        else:
            return
        raise NotImplementedError(f"The entry {as_key(keys)!r} cannot be mapped: it is {what}.")

    def _table(self, node: Any, folder: str, keys: Path) -> Builder:
        table, builders, size = Table(self.robust), {}, node._batch_size
        for key, value in node._items():
            builders[key] = self.entry(table, key, value, folder, keys, len(size))
        names = node._names
        header = {"shape": list(size), "device": "cpu", **_class_fields(node)}
        self.write(folder, table.document(header | ({"_names": names} if names else {})))

        def build(mapped: dict[str, Any]) -> Any:
            return node._like({k: b(mapped) for k, b in builders.items()}, size, names, CPU)

        return build

    def _stack(self, node: Any, folder: str, keys: Path) -> Builder:
        stack = node._unwrapped()
        members = enumerate(stack.tensordicts)
        builders = [self.node(member, f"{folder}{at}/", keys) for at, member in members]
        dim, name, first = stack.stack_dim, stack._stack_dim_name, stack._first
        extra: Record = {"version": layout.EXTRA_VERSION, "members": len(builders)}
        blank = None
        if not builders:
            extra |= {"shape": list(first._batch_size), "names": first._names}
            blank = first._like({}, first._batch_size, first._names, CPU)
        fields = {"stack_dim": dim, "stack_dim_name": name, EXTRA: extra}
        self.write(folder, _class_fields(stack) | fields)
        return lambda mapped: node._wrap(stack._of([b(mapped) for b in builders], dim, name, blank))

    def objects(self, node: Any, folder: str, keys: Path, outer: int) -> None:
        """Describe non-tensor data."""
        is_stack = isinstance(node, builtin.NonTensorStack)
        value = node.tolist() if is_stack else node._object
        extra: Record = {}
        if is_stack or len(node._batch_size) > outer:
            extra = {"inner_shape": list(node._batch_size[outer:]), "names": node._names}
        document: Record = {}
        what = f"the entry {as_key(keys)!r}" if keys else "the non-tensor data"
        if _fits_json(value):
            document["data"] = value
            if not is_json(value):
                extra["data"] = to_json(value)
        elif is_stack:
            document["data"] = layout.STACK_PICKLE
            self.documents[folder + layout.STACK_PICKLE] = pickled(value, what)
        else:
            content = self.documents[folder + layout.OBJECT_PICKLE] = pickled({"data": value}, what)
            if note := class_note(value, content):
                self.documents[folder + layout.CLASS_NOTE] = layout.serialized(folder, note)
        ours = {EXTRA: {"version": layout.EXTRA_VERSION, **extra}} if extra else {}
        if is_stack:
            head = _class_fields(node) | {"stack_dim": node.stack_dim, "device": None}
            self.write(folder, head | document | ours)
        else:
            # Upstream refuses an unknown field here, but carries `_metadata` along unread.
            notes = node._metadata if is_json(node._metadata) else None
            notes = (notes or {}) | ours if ours else notes
            head = {"_type": type_name(_saved_class(node))}
            self.write(folder, head | document | {"_metadata": notes, "_is_non_tensor": True})


def _stored(leaf: Any) -> tuple[Tensor, Shape, Record, Callable[[Tensor], Tensor]]:
    """What goes into a leaf's file, its sizes, its further fields, and the way back to a leaf."""
    back: Callable[[Tensor], Tensor]
    if isinstance(leaf, builtin.UnbatchedTensor):
        back = functools.partial(builtin.UnbatchedTensor, batch_size=leaf.batch_size)
        return _as_mapped(leaf.as_subclass(Tensor)), leaf.shape, {"unbatched": True}, back
    if not is_jagged(leaf):
        return leaf, shape_of(leaf), {}, itself
    values, lengths, dim = rows_of(leaf)
    step = list(values.shape[1:])
    sizes = torch.tensor([[length, *step] for length in lengths], dtype=torch.long, device=CPU)
    form = {"jagged_dim": dim, "step_shape": step}
    back = functools.partial(_jagged, lengths, dim)
    return _as_mapped(values), sizes.view(-1, values.ndim), form, back


def _as_mapped(data: Tensor) -> Tensor:
    """The memory behind a leaf. If that is a file of a save, as a tensor that knows so."""
    origin = origin_of(data.untyped_storage()) if data.is_cpu else None
    is_saved = origin is not None and origin.path.endswith(layout.DATA)
    return builtin.MemoryMappedTensor._of(data.detach(), origin) if is_saved else data


def _jagged(lengths: list[int], dim: int, values: Tensor) -> Tensor:
    return Rows(values, lengths, dim).whole()


def _housed(build: Builder, folder: str, mapped: dict[str, Any]) -> Any:
    """Build a node, and enter it under its folder's path."""
    node = mapped[folder] = build(mapped)
    return node


def _fits_json(value: Any) -> bool:
    try:
        return is_json(value, tuples=True)
    except RecursionError:  # It holds itself, which pickle can express.
        return False


def _saved_class(node: Any) -> type:
    if is_tensorclass(node) or node._is_non_tensor:
        return own_class(type(node))
    inner = node._unwrapped()
    is_plain = isinstance(inner, (builtin.TensorDict, builtin.LazyStackedTensorDict))
    return own_class(type(inner)) if is_plain else builtin.TensorDict


def _class_fields(node: Any) -> Record:
    cls = _saved_class(node)
    version = layout.FORMAT_VERSION
    return {"_type": type_name(cls), "_format_version": version, "_class": class_name(cls)}
