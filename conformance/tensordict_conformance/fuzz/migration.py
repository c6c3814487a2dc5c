"""Explanations of format 1, which named operations of the fuzzer's own, in terms of samples."""

from __future__ import annotations

from typing import Any

_SAME_NAME = """
    build get keys items to_dict set_ setdefault set_non_tensor del_ pop rename_key_ update_ replace
    create_nested filter_empty_ split_keys copy_ get_at set_at_ update_at_ gather masked_select
    masked_fill_ where reshape flatten unflatten squeeze unsqueeze permute transpose movedim expand
    narrow unbind split chunk tensor_split pad flip roll repeat tile repeat_interleave stack cat
    apply apply_ named_apply zero_ fill_ zeros_like clone copy to_tensordict load_state_dict
    new_zeros contiguous detach empty names rename refine_names auto_batch_size_ lock_ unlock_
"""
_UNARY = "abs neg sign floor ceil round trunc"
_BASIC = "position element slice column nothing"


def _each(form: str, names: str) -> str:
    return " ".join(form.format(name) for name in names.split())


_RENAMED = {
    "lazy_stack": "situations::lazy*",
    "from_tensordict": "situations::tensorclass*",
    "contains": "__contains__ keys::contains",
    "set": _each("set::{}", "replace new inner node dict text"),
    "set-inplace": "set::inplace",
    "select": _each("select::{}", "two node-and-part lenient none"),
    "exclude": _each("exclude::{}", "two node-and-part none"),
    "select-inplace": "select::inplace",
    "exclude-inplace": "exclude::inplace",
    "flatten_keys": "flatten_keys::dots",
    "unflatten_keys": "unflatten_keys::round-trip unflatten_keys::new-level",
    "update": _each("update::{}", "replace cloned inplace"),
    "update-dict": "update::dict update::keywords",
    "getitem": _each("__getitem__::{}", f"{_BASIC} steps past-the-end new-dims new-last new-dim-*"),
    "getitem-advanced": _each(
        "__getitem__::{}",
        "index index-last index-and-position position-and-index repeats empty-list grid *columns",
    ),
    "getitem-mask": _each("__getitem__::{}", "*mask* rows*"),
    "getitem-tensors": _each("__getitem__::{}", "pairs outer index-apart"),
    "setitem": _each(
        "__setitem__::{}",
        f"{_BASIC} whole ellipsis new-dim broadcast *index index-last "
        "pairs grid outer rows columns",
    ),
    "setitem-mask": "__setitem__::mask",
    "setitem-dict": "__setitem__::dict",
    "setitem-number": "__setitem__::number",
    "iter": "__iter__",
    "unary": _UNARY,
    "unary_": _each("{}_", _UNARY),
    "operator": _each("__{}__", "add sub mul truediv"),
    "operator_": _each("__i{}__", "add sub mul"),
    "comparison": _each("__{}__", "eq ne lt ge"),
    "binary": _each("{0}::other {0}::number", "add mul clamp_min clamp_max"),
    "binary_": "add_ sub_ mul_",
    "broadcast": "mul::tensor",
    "reduce": _each("{0}::first {0}::kept", "sum mean nansum amax amin"),
    "reduce-features": "sum::features mean::features",
    "reduce-all": "sum::whole mean::whole",
    "any-all-dim": "any::last all::last",
    "any-all": "any::whole all::whole",
    "cast": "float double int bool to::dtype",
    "to-device": "to::device",
    "deepcopy": "__deepcopy__",
    "sizes": "dim numel is_empty",
    "batch_size": "batch_size::shorten",
    "lock-nested": "lock_ unlock_",
}
OPERATIONS = {name: [name] for name in _SAME_NAME.split()}
OPERATIONS |= {name: globs.split() for name, globs in _RENAMED.items()}


def migrated(names: Any) -> Any:
    """The globs over samples that stand for these operations."""
    if not isinstance(names, list):
        return names
    for name in names:
        if not isinstance(name, str) or name not in OPERATIONS:
            raise ValueError(f"{name!r} is not an operation")
    return [glob for name in names for glob in OPERATIONS[name]]
