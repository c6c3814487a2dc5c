"""The migration of the first release's pickles, which name its files and hold its attributes."""

from __future__ import annotations

import sys
from typing import Any, Self

import torch

from ..._core import builtin
from ..consolidated.metadata import is_record
from ..media import reopening
from .paths import PACKAGE, SAFE, add_aliases, resolve
from .states import State, take_common

# The public classes and functions, by the module that defined them.
_PUBLIC = {
    "_batch.comparing": "assert_close",
    "_batch.parsing": "parse_tensor_dict_string",
    "_batch.print_options": "get_printoptions set_printoptions",
    "_batch.timing": "timeit",
    "_combining.collating": "collate",
    "_combining.grouping": "group_by isin remove_duplicates",
    "_combining.joining": "cat stack",
    "_combining.packing": "PackLayout",
    "_combining.padding": "pad",
    "_combining.sequences": "pad_sequence unpad_sequence",
    "_consolidated.methods": "from_consolidated",
    "_conversion.building": "from_any from_namedtuple from_struct_array from_tuple",
    "_conversion.pytrees": "from_pytree",
    "_core.collection": "TensorCollection TensorDictBase",
    "_lazy.building": "dense_stack_tds lazy_stack maybe_dense_stack",
    "_lazy.options": "capture_non_tensor_stack lazy_legacy list_to_stack "
    "set_capture_non_tensor_stack set_lazy_legacy set_list_to_stack",
    "_lazy.stack": "LazyStackedTensorDict",
    "_mapping.defaults": "get_defaults_to_none set_get_defaults_to_none",
    "_mapping.dense": "TensorDict",
    "_mapping.dicts": "from_dict fromkeys make_tensordict",
    "_mapping.leaves": "default_is_leaf is_leaf_nontensor is_tensor_collection",
    "_mapping.nested_keys": "NestedKey unravel_key unravel_key_list unravel_key_to_tuple",
    "_mapping.updating": "merge_tensordicts",
    "_math.dtypes": "is_bool is_floating is_inexact is_integer",
    "_non_tensor.data": "MetaData NonTensorData NonTensorDataBase",
    "_non_tensor.linked": "LinkedList",
    "_non_tensor.methods": "is_non_tensor",
    "_non_tensor.stack": "NonTensorStack",
    "_non_tensor.unbatched": "UnbatchedTensor",
    "_params.container": "TensorDictParams",
    "_params.reading": "from_module from_modules",
    "_shape.repeating": "expand_as_right expand_right",
    "_storage.archives": "is_memmap_archive pack_memmap refresh_archive_checksums unpack_memmap",
    "_storage.functions": "load_memmap memmap print_directory_tree save",
    "_storage.futures": "TensorDictFuture",
    "_storage.growing": "append_memmap",
    "_storage.tensor": "MemoryMappedTensor",
    "_stores.methods": "from_h5 from_zarr",
    "_stores.persistent": "PersistentTensorDict",
    "_stores.stacked": "LazyStackedTensorDictStore",
    "_stores.store": "TensorDictStore",
    "_tabular.arrow": "from_arrow to_arrow",
    "_tabular.readers": "from_csv from_json from_pandas from_parquet",
    "_tabular.safetensors": "from_safetensors to_safetensors",
    "_tensorclass.attrs": "TensorAttrs",
    "_tensorclass.declare": "TensorClass tensorclass",
    "_tensorclass.from_dataclass": "from_dataclass",
    "_tensorclass.record": "is_tensorclass",
    "_tensorclass.typed": "TypedTensorDict",
    "nn._base": "TensorDictModuleBase",
    "nn._dispatch": "dispatch",
    "nn._ensemble": "EnsembleModule functional_vmap",
    "nn._interaction": "InteractionType composite_lp_aggregate interaction_type "
    "set_composite_lp_aggregate set_interaction_type",
    "nn._module": "TensorDictModule as_tensordict_module",
    "nn._sampler": "ProbabilisticTensorDictModule",
    "nn._sampler_sequential": "ProbabilisticTensorDictSequential",
    "nn._scales": "add_custom_mapping biased_softplus expln inv_softplus mappings",
    "nn._sequential": "TensorDictSequential",
    "nn._skip": "set_skip_existing skip_existing",
    "nn._typed": "TensorClassModuleBase TensorClassModuleWrapper",
    "nn._wrappers": "TensorDictModuleWrapper WrapModule",
}
# The pickle of an unbound method, such as `TensorDict.clone`, names one of these base classes.
_METHOD_OWNERS = """
    _batch.applying.Applying _batch.copying.Copying _batch.names.DimNames _batch.sizes.Sizes
    _batch.state_dicts.StateDicts _combining.methods.CombiningMethods
    _consolidated.methods.ConsolidatedMethods _conversion.creation.Creation
    _conversion.methods.ConversionMethods _core.blocks.Blocks _distributed.pairwise.Pairwise
    _distributed.parcels.Parcels _distributed.reducing.Reducing _indexing.methods.IndexingMethods
    _indexing.reading.Reading _lazy.methods.LazyMethods _mapping.dicts.Dicts
    _mapping.entries.Entries _mapping.locking.Locking _mapping.renaming.Renaming
    _mapping.selecting.Selecting _mapping.shortcuts.Shortcuts _mapping.updating.Updating
    _mapping.views.Views _math.autograd.Autograd _math.casts.Casts _math.masks.Masks
    _math.memory.Memory _math.pointwise.Pointwise _math.reductions.Reductions
    _non_tensor.methods.NonTensorMethods _parallel.methods.ParallelMethods
    _params.methods.ParamsMethods _shape.picking.Picking _shape.regrouping.Regrouping
    _shape.reordering.Reordering _shape.repeating.Repeating _storage.methods.StorageMethods
    _stores.methods.StoresMethods _tabular.methods.TabularMethods
    _tensorclass.methods.TensorclassMethods
"""
# The private classes and functions that have a successor in `pickling`.
_PRIVATE = {
    "_consolidated.methods._unpickled": "load_consolidated",
    "_downstream.window.Window": "SubTensorDict",
    "_lazy.legacy.LegacyView": "LegacyView",
    "_storage.homes.Keeper": "entry_writer",
    "_storage.tensor._from_file": "mapped_view",
    "_storage.tensor._from_shared": "mapped_in_memory",
    "nn._base._drop_unselected": "drop_unselected",
}


def install() -> None:
    modules = [sys.modules[f"{PACKAGE}{name}"] for name in ("", ".nn", ".utils")]
    objects = {
        f"{old}.{name}": next(vars(module)[name] for module in modules if name in vars(module))
        for old, names in _PUBLIC.items()
        for name in names.split()
    }
    objects |= dict.fromkeys(_METHOD_OWNERS.split(), builtin.TensorDictBase)
    objects |= {old: resolve(f"pickling.{name}") for old, name in _PRIVATE.items()}
    objects |= {
        "_non_tensor.objects.Objects": builtin.NonTensorDataBase,
        "_stores.node.Stored": builtin.PersistentTensorDict,
        "_stores.store.OnServer": builtin.TensorDictStore,
        "_tensorclass.record.Record": resolve("TensorClass"),
        "_non_tensor.data._rebuild": lambda hint, *rest: builtin.MetaData[hint]._new(*rest),  # type: ignore[misc]
        "_non_tensor.sharing.Slot": _Fields,
        "_storage.mappings.Origin": _Fields,
        "_stores.hdf5.Hdf5": _Medium,
        "_stores.medium.Layout": _Fields,
        "_stores.rows._same": lambda value: value,
        "_stores.server.Server": _Medium,
        "_stores.stacked.StackServer": _Medium,
        "_stores.zarrs.Zarr": _Medium,
    }
    add_aliases(objects)
    safe = [resolve(path) for path in SAFE]
    torch.serialization.add_safe_globals(
        [(value, f"{PACKAGE}.{old}") for old, value in objects.items() if value in safe]
    )


class _Fields(tuple[Any, ...]):
    """The arguments of a small class."""

    def __new__(cls, *fields: Any) -> Self:
        return super().__new__(cls, fields)


class _Medium:
    """The attributes of an open file or connection."""

    def reopen(self: Any, is_stack: bool) -> Any:
        """Today's medium, which the nested tensordicts share."""
        if "opened" not in vars(self):
            self.opened = self._open(is_stack)
        return self.opened

    def _open(self: Any, is_stack: bool) -> Any:
        notes = {"layouts": self.unsaved}
        if "td_id" in vars(self):
            prefix = self.namespace.removesuffix(f":{{{self.td_id}}}:")
            place = self.label, prefix, self.td_id, self.pool_class, self.address
            dim = vars(self).get("dim", 0) if is_stack else None
            return reopening.redis_store(*place, dim, vars(self).get("allow_pickle"), notes)
        if "filename" in vars(self):
            access = self.writable, self.options, self.locking
            return reopening.hdf5_group(self.filename, self.root, *access, notes)
        return reopening.zarr_group(
            self.root, self.writable, self.options, self.allow_pickle, notes
        )


def take_arguments(node: Any, state: State) -> State:
    """Remove the release's attributes from a state, and return the arguments they stand for."""
    state.pop("_holds_children", None)
    return take_common(node, state) | _arguments(node, state)


def _arguments(node: Any, state: State) -> State:
    def take(**names: str) -> State:
        return {new: state.pop(old, None) for new, old in names.items()}

    layout = {"batch_size": "_batch_size", "names": "_names", "device": "_device"}
    match node:
        case builtin.TensorDict():
            return take(source="_data", **layout)
        case builtin.NonTensorDataBase():
            if slot := state.pop("_slot", None):
                state["_object"] = slot[0]
            return take(data="_object", metadata="_metadata", **layout)
        case builtin.LazyStackedTensorDict():
            hooks = state.pop("_hook_in", None), state.pop("_hook_out", None)
            state.pop("_ragged", None)
            members = take(tensordicts="tensordicts", stack_dim="stack_dim", blank="_blank")
            return members | take(stack_dim_name="_stack_dim_name") | {"hooks": hooks}
        case builtin.TensorDictParams():
            content = take(parameters="_tensordict", no_convert="no_convert", hooks="_get_hooks")
            return content | take(lock_content="_guards", is_locked="_own_lock")
        case builtin.Stored():
            size, names = state.pop("_layout")
            store = state.pop("_medium").reopen(
                isinstance(node, builtin.LazyStackedTensorDictStore)
            )
            place = take(key="_path", nested="_nested", device="_device")
            options = take(non_tensor_as_stack="_foreign_as_stack")
            return {"store": store, "batch_size": size, "names": names} | place | options
        case builtin.SubTensorDict():
            return take(source="_source", idx="_rows", **layout)
        case builtin.LegacyView():
            return take(source="_source", shape="_grouped", dims="_order", **layout)
    return take(tensordict="_tensordict") if is_record(type(node)) else {}
