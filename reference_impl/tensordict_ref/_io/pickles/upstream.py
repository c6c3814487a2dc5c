"""Upstream's pickles. We read them, and write its containers' own while we stand in for it."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any

import torch

from ..._core import builtin
from ..._core.values import as_object
from ..classes import UPSTREAM_MODULES
from ..consolidated.metadata import is_record
from . import modules, upstream_files
from .modules import module_state as module_state
from .paths import SAFE, add_aliases, resolve, set_path
from .states import ARGUMENTS, State

# From a path of ours to upstream's.
_PATHS = {
    **{name: f"{module}.{name}" for name, module in UPSTREAM_MODULES.items()},
    "MemoryMappedTensor": "tensordict.memmap.MemoryMappedTensor",
    "PersistentTensorDict": "tensordict.persistent.PersistentTensorDict",
    "TensorDictParams": "tensordict.nn.params.TensorDictParams",
    "UnbatchedTensor": "tensordict._unbatched.UnbatchedTensor",
    "pickling.SubTensorDict": "tensordict._td._SubTensorDict",
    "pickling.load_consolidated": "tensordict._reductions._rebuild_tensordict_files_consolidated",
}
# What stands for the private classes that upstream's pickles name.
_HELPERS = {
    "tensordict.nn.common._OutKeysSelect": modules.OutKeysSelect,
    "tensordict.nn.ensemble._VmappedMethod": modules.VmappedMethod,
    "tensordict.persistent._H5Backend": upstream_files.H5Backend,
    "tensordict.persistent._ZarrBackend": upstream_files.ZarrBackend,
}
# Upstream's own attributes, of which a state may hold any.
_ATTRIBUTES = """
    __lock_parents_weakrefs _batch_size _cache _consolidated _device _empty_stack_names _hook_in
    _hook_out _is_locked _is_memmap _is_shared _is_vmapped _last_op _last_op_queue _leaf_counts
    _lock_content _locked_schema _locked_tensordicts _get_post_hook _memmap_prefix _param_td
    _source _td_dim_name _td_dim_names _tensordict hook_in hook_out idx no_convert non_tensordict
    stack_dim tensordict tensordicts
""".split()  # noqa: SIM905


class _LockedSchema(tuple[Any, ...]):
    """A cache that upstream pickles with a locked tensordict, and that is dropped here."""


def _make_td(cls: Any, state: State) -> Any:
    """The function that upstream's pickles call."""
    if not isinstance(cls, type) or not issubclass(cls, builtin.TensorCollection):
        raise TypeError(f"The pickle asks for a tensordict of the class {cls!r}.")
    node = cls.__new__(cls)
    node.__setstate__(state)
    return node


def stand_in() -> None:
    """Take upstream's paths. In a process that also has upstream, they would displace its own."""
    objects = {path: resolve(ours) for ours, path in _PATHS.items()}
    objects |= _HELPERS
    add_aliases({path.removeprefix("tensordict."): value for path, value in objects.items()})
    upstream_files.stand_in()
    for path, value in objects.items():
        set_path(value, *path.rsplit(".", 1))
    safe = {_PATHS[ours]: resolve(ours) for ours in SAFE if ours in _PATHS}
    safe["tensordict._reductions._make_td"] = _make_td
    safe["tensordict.utils._LockedSchema"] = _LockedSchema
    torch.serialization.add_safe_globals([(value, path) for path, value in safe.items()])


def is_standing_in() -> bool:
    return builtin.TensorDict.__module__ == UPSTREAM_MODULES["TensorDict"]


# Reading.


def wrote(node: Any, state: State) -> bool:
    """Whether the state has upstream's form."""
    if isinstance(node, builtin.PersistentTensorDict):
        return "_nested_tensordicts" in state
    if ARGUMENTS in state:
        return "non_tensordict" in state
    if is_record(type(node)):
        return "non_tensordict" in state or "_source" in state
    if isinstance(node, builtin.SubTensorDict):
        return "idx" in state
    if isinstance(node, builtin.NonTensorDataBase):
        return "non_tensordict" in state
    if isinstance(node, (builtin.TensorDict, builtin.LazyStackedTensorDict)):
        return "_td_dim_names" in state or "_is_locked" in state
    return "_param_td" in state


def take_arguments(node: Any, state: State) -> State:
    """Remove upstream's attributes from a state, and return the arguments that they stand for."""
    own = {name: state.pop(name) for name in _ATTRIBUTES if name in state}
    match node:
        case builtin.PersistentTensorDict():
            own |= {name: state.pop(name) for name in upstream_files.ATTRIBUTES if name in state}
            return upstream_files.take_arguments(own, state.pop(ARGUMENTS, None))
        case builtin.TensorDictParams():
            state["_parameters"], state["_buffers"] = {}, {}
            return {
                "parameters": own["_param_td"],
                "no_convert": own["no_convert"],
                "lock_content": own["_lock_content"],
                "is_locked": bool(own.get("_is_locked")),
                "hooks": own["_get_post_hook"],
            }
        case builtin.NonTensorDataBase():
            fields, inner = own["non_tensordict"], own["tensordict"]
            layout = {"batch_size": inner._batch_size, "names": inner._names}
            data = {"data": fields["data"], "metadata": fields.get("_metadata")}
            return data | layout | {"device": inner._device} | state.pop(ARGUMENTS, {})
        case builtin.TensorDict():
            layout = {"batch_size": own["_batch_size"], "names": own.get("_td_dim_names")}
            arguments = {"source": dict(own["_tensordict"]), "device": own["_device"], **layout}
        case builtin.LazyStackedTensorDict():
            arguments = _stack_arguments(node, own) | state.pop("_ours", {})
        case builtin.SubTensorDict():
            return {"source": own["_source"], "idx": own["idx"]}
        case builtin.TypedTensorDict() if "_source" in own:
            return {"tensordict": own["_source"]}
        case _:
            inner = own["tensordict"]
            for key, value in own["non_tensordict"].items():
                if value is not None:
                    inner._put(key, as_object(inner, value))
            return {"tensordict": inner}
    if own.get("_is_memmap") or own.get("_is_shared"):
        arguments["backing"] = "memmap" if own.get("_is_memmap") else "shared"
    if prefix := own.get("_memmap_prefix"):
        arguments["folder"] = os.fspath(prefix), os.path.abspath(prefix)
    return arguments | {"lock": own.get("_is_locked")}


def _stack_arguments(node: Any, own: State) -> State:
    dim, blank = own["stack_dim"], None
    if not own["tensordicts"]:
        size, device = own["_batch_size"], own.get("_device")
        layout = size[:dim] + size[dim + 1 :], own.get("_empty_stack_names"), device
        kind: Any = builtin.NonTensorData if node._is_non_tensor else builtin.TensorDict
        blank = kind._new(None if node._is_non_tensor else {}, *layout)
    return {
        "tensordicts": own["tensordicts"],
        "stack_dim": dim,
        "stack_dim_name": own.get("_td_dim_name"),
        "blank": blank,
        "hooks": (own.get("_hook_in"), own.get("_hook_out")),
    }


# Writing.


def state_of(node: Any, given: State) -> State:
    """These arguments in upstream's form, or in ours for a kind that it cannot load."""
    match node:
        case builtin.TensorDict():
            state = {
                "_tensordict": given["source"],
                "_batch_size": given["batch_size"],
                "_td_dim_names": _listed(given["names"]),
                "_device": given["device"],
            }
        case builtin.LazyStackedTensorDict():
            state = {
                "tensordicts": node.tensordicts,
                "stack_dim": given["stack_dim"],
                "_td_dim_name": given["stack_dim_name"],
                "_batch_size": node._batch_size,
                "_hook_in": given["hooks"][0],
                "_hook_out": given["hooks"][1],
            }
            if (blank := given["blank"]) is not None:
                state |= {"_device": blank._device, "_empty_stack_names": _listed(blank._names)}
            if ours := {name: given[name] for name in ("writer", "position") if name in given}:
                state["_ours"] = ours
        case builtin.NonTensorDataBase():
            layout = [given.pop(name) for name in ("batch_size", "names", "device")]
            fields = {"data": given.pop("data"), "_metadata": given.pop("metadata")}
            return {
                "tensordict": builtin.TensorDict._new({}, *layout),
                "non_tensordict": fields | {"_is_non_tensor": True},
                ARGUMENTS: given,  # Upstream ignores the rest.
            }
        case builtin.TensorDictParams():
            parameters, buffers = dict(node._parameters), dict(node._buffers)
            return {
                "_param_td": given["parameters"],
                "no_convert": given["no_convert"],
                "_lock_content": given["lock_content"],
                "_is_locked": given["is_locked"],
                "_get_post_hook": given["hooks"],
                "_parameters": parameters,
                "_buffers": buffers,
                "_leaf_counts": (len(parameters), len(buffers)),
            }
        case builtin.PersistentTensorDict():
            return upstream_files.state_of(node, given)
        case builtin.SubTensorDict():
            return {"_source": node._source, "idx": given["idx"], "_batch_size": node._batch_size}
        case builtin.TypedTensorDict():
            return {"_source": given["tensordict"]}
        case _ if is_record(type(node)):
            unset = dict.fromkeys(node._unset_fields())
            return {"tensordict": given["tensordict"], "non_tensordict": unset}
        case _:
            return {ARGUMENTS: given}
    state["_is_locked"] = given.get("lock", None if node._has_members() else False)
    if "backing" in given:
        state[f"_is_{given['backing']}"] = True
    if "folder" in given:
        state["_memmap_prefix"] = Path(given["folder"][1])
    return state


def _listed(names: Any) -> list[str | None] | None:
    return None if names is None else list(names)
