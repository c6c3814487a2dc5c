"""Safetensors files. The tensors have dotted names, and the tree is JSON in the file's metadata."""

from __future__ import annotations

import functools
import json
import os
from typing import Any

import torch
from torch import Size, Tensor

from ..._core import builtin
from ..._core.keys import Path, as_key
from ..._core.leaves import is_tensorclass
from ..._core.node import BatchExempt, Node
from ..._core.stacks import exclusive_keys
from ..._core.values import check_depth
from ..._io.classes import find_class, type_name
from ..._io.objects import is_json
from ..._io.tables.columns import Device, nested
from ..._io.tables.files import blaming, writing
from ..._io.tables.libraries import require

_VERSION = 1
_FIELD = "tensordict"


class _UnevenStackError(TypeError, RuntimeError):
    """A lazy stack whose members make no one tensor."""


def _refusal(path: Path, reason: str) -> str:
    return f"Cannot save {repr(as_key(path)) if path else 'the data'} as safetensors: {reason}."


@functools.cache
def _is_supported(dtype: torch.dtype) -> bool:
    try:
        require("safetensors.torch").save({"": torch.empty(1, dtype=dtype, device="cpu")})
    except (KeyError, require("safetensors").SafetensorError):
        return False
    return True


def _check_members(node: Any, path: Path) -> None:
    if uneven := exclusive_keys(node):
        raise TypeError(_refusal((*path, min(uneven)), "only some members of the stack have it"))
    for key in node._keys():
        values = [part._get(key) for (part,) in node._parts()]
        if len({(v.shape, v.dtype) for v in values if isinstance(v, Tensor)}) > 1:
            reason = "its shape or dtype differs among the members of the stack"
            raise _UnevenStackError(_refusal((*path, key), reason))


class _Writer:
    def __init__(self) -> None:
        self.tensors: dict[str, Tensor] = {}
        self.storages: set[int] = set()

    def node(self, node: Any, path: Path) -> dict[str, Any]:
        inner = node._unwrapped()
        described: dict[str, Any] = {"batch_size": list(node._batch_size), "names": node._names}
        if isinstance(inner, builtin.LazyStackedTensorDict):
            _check_members(inner, path)
            described["stack_dim"] = inner.stack_dim
        if is_tensorclass(node):
            described["class"] = type_name(type(node))
        described["keys"] = {key: self.entry(value, (*path, key)) for key, value in node._items()}
        return described

    def entry(self, value: Any, path: Path) -> dict[str, Any]:
        if isinstance(value, Tensor):
            flags = {"unbatched": True} if isinstance(value, BatchExempt) else {}
            return {"tensor": self.tensor(value, path), **flags}
        if not value._is_non_tensor:
            return {"td": self.node(value, path)}
        if isinstance(value, builtin.NonTensorStack):
            raise TypeError(_refusal(path, "it is a stack of non-tensor values"))
        if not is_json(value._object):
            raise TypeError(_refusal(path, f"JSON cannot hold this {type(value._object).__name__}"))
        flags = {"metadata": True} if isinstance(value, builtin.MetaData) else {}
        return {"non_tensor": value._object, **flags}

    def tensor(self, value: Tensor, path: Path) -> str:
        if value.is_nested or value.layout != torch.strided or value.is_meta or value.is_quantized:
            raise TypeError(_refusal(path, "it is not a dense tensor with data"))
        if not _is_supported(value.dtype):
            raise TypeError(_refusal(path, f"the format has no {value.dtype}"))
        # The format keeps one name for itself, and its names are valid UTF-8.
        name = ".".join(path).encode(errors="backslashreplace").decode()
        name = "\\" + name if name == "__metadata__" else name
        if name in self.tensors:
            raise ValueError(_refusal(path, f"another key also joins to the name {name!r}"))
        value = value.as_subclass(Tensor).detach().cpu().resolve_conj().resolve_neg().contiguous()
        if value.untyped_storage().data_ptr() in self.storages:
            value = value.clone()
        self.storages.add(value.untyped_storage().data_ptr())
        self.tensors[name] = value
        return name


def to_safetensors(data: Any, path: str | os.PathLike[str]) -> None:
    """Save a tensordict or a tensorclass as a safetensors file."""
    save_file = require("safetensors.torch").save_file
    if not isinstance(data, Node) or data._is_non_tensor:
        raise TypeError(_refusal((), f"a {type(data).__name__} must be inside a tensordict"))
    writer = _Writer()
    tree = json.dumps({"version": _VERSION, "root": writer.node(data, ())})
    with writing(path) as target:
        try:
            save_file(writer.tensors, target, {_FIELD: tree})
        except require("safetensors").SafetensorError as error:
            raise OSError(f"Cannot write {path}: {error}") from error


class _Loader:
    def __init__(self, tensors: dict[str, Tensor], device: Device, source: Any) -> None:
        self.unused, self.device, self.source = tensors, device, source

    def node(self, described: Any, path: Path, in_stack: bool) -> Any:
        check_depth(path, len(path))
        size, dim = Size(described["batch_size"]), described.get("stack_dim")
        entries = {
            key: self.entry(entry, (*path, key), size, in_stack or dim is not None)
            for key, entry in described["keys"].items()
        }
        try:
            result: Any = builtin.TensorDict(entries, size, self.device, names=described["names"])
        except RuntimeError as error:
            raise ValueError(f"its metadata contradicts its tensors: {error}") from error
        if dim is not None and not in_stack and size[dim]:
            name = result.names[dim]
            result = builtin.LazyStackedTensorDict._of(
                list(result.unbind(dim)), dim % len(size), name
            )
        if "class" not in described:
            return result
        cls = find_class(described["class"])
        if not is_tensorclass(cls):
            raise RuntimeError(
                f"{self.source} holds the tensorclass {described['class']}. Import the module "
                "that defines it, and load the file again."
            )
        return cls._from_tensordict(result)

    def entry(self, entry: Any, path: Path, size: Size, in_stack: bool) -> Any:
        if "td" in entry:
            child = self.node(entry["td"], path, in_stack)
            if child._batch_size[: len(size)] != size:
                raise ValueError(f"the batch size of {as_key(path)!r} contradicts its parent's.")
            return child
        if "non_tensor" in entry:
            cls = builtin.MetaData if entry.get("metadata") else builtin.NonTensorData
            return cls(entry["non_tensor"], batch_size=size)
        if entry["tensor"] not in self.unused:
            raise ValueError(f"it lacks the tensor {entry['tensor']!r}, which its metadata names.")
        tensor = self.unused.pop(entry["tensor"])
        return builtin.UnbatchedTensor(tensor) if entry.get("unbatched") else tensor

    def root(self, text: str) -> Any:
        try:
            tree = json.loads(text)
            if tree["version"] != _VERSION:
                raise ValueError(f"its metadata has version {tree['version']!r}, not {_VERSION}.")
            result = self.node(tree["root"], (), in_stack=False)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(f"its metadata does not describe a tensordict: {error!r}") from error
        if self.unused:
            raise ValueError(f"its metadata does not name the tensors {sorted(self.unused)}.")
        return result


def from_safetensors(
    path: str | os.PathLike[str], *, device: Device = None
) -> builtin.TensorDictBase:
    """Load a safetensors file as a tensordict."""
    safetensors = require("safetensors")
    with blaming(path, safetensors.SafetensorError):
        with safetensors.safe_open(os.fspath(path), framework="pt") as file:
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            text = (file.metadata() or {}).get(_FIELD)
        if text is None:
            return builtin.TensorDict(nested(tensors.items(), "."), [], device)
        return _Loader(tensors, device, path).root(text)
