"""The state of a pickled container: its constructor's arguments, and a subclass's attributes.

The names of the arguments are a stored format. The attributes of our own classes are not.
"""

from __future__ import annotations

from typing import Any, TypeAlias

from ..._core import builtin
from ..._core.dims import as_names
from ..._core.locks import lock
from ..consolidated.metadata import is_record
from ..media.medium import Layout

State: TypeAlias = dict[str, Any]

# The key of the arguments in a state. Each other key is an attribute.
ARGUMENTS = "__tensordict__"
_LAYOUT = ("_batch_size", "_names", "_device")
# Open blocks and a locked parent's hold are weak references, and belong to one object.
# The last two are there on a tensordict that is nested in a `TensorDictParams`.
_TRANSIENT: tuple[str, ...]
_TRANSIENT = ("_pending", "_open", "_holders", "_block", "_stream", "set", "update", "_fast_set")
_TRANSIENT += ("_cached_results", "_consolidated")  # Only dependents set these.
# Any kind may have these attributes. Each is an argument of that name, if it is set.
_COMMON = {"_locked": "lock", "_locked_itself": "lock", "_backing": "backing", "_home": "folder"}
# Those by which non-tensor data reaches its file.
_SAVED = {"_keeper": "writer", "_position": "position"}
_NOT_OWNED = frozenset([*_TRANSIENT, *_COMMON, *_SAVED])
_RESTORED = {name: attribute for attribute, name in (_COMMON | _SAVED).items() if name != "lock"}


def take_common(node: Any, attributes: State) -> State:
    """Remove the attributes that no one kind owns, and return them as arguments."""
    if _NOT_OWNED.isdisjoint(attributes):
        return {}
    for name in _TRANSIENT:
        attributes.pop(name, None)
    names = _COMMON | _SAVED if node._is_non_tensor else _COMMON
    found = {names[name]: attributes.pop(name) for name in names if name in attributes}
    return {name: value for name, value in found.items() if value not in (None, False)}


def take_arguments(node: Any, attributes: State) -> State:
    """Remove our own from the attributes of `node`, and return the arguments that restore them."""
    arguments, own = _describe(node)
    for name in own:
        attributes.pop(name, None)
    return take_common(node, attributes) | arguments


def _describe(node: Any) -> tuple[State, tuple[str, ...]]:
    """The arguments of a built-in kind, and the attributes that follow from them."""
    own: tuple[str, ...]
    match node:
        case builtin.TensorDict():
            return {"source": node._data, **_layout(node)}, ("_data", *_LAYOUT)
        case builtin.NonTensorDataBase():
            arguments = {"data": node._object, "metadata": node._metadata, **_layout(node)}
            if node._slot is not None:
                arguments["shared"] = node._slot
            if (hint := vars(type(node)).get("_expected", object)) is not object:
                arguments["type"] = hint  # As in `MetaData[str]`.
            return arguments, ("_object", "_metadata", "_slot", *_LAYOUT)
        case builtin.LazyStackedTensorDict():
            column = getattr(node, "_column", None)  # Objects that have no members yet.
            arguments = {
                **({"objects": column} if column else {"tensordicts": node.tensordicts}),
                "stack_dim": node.stack_dim,
                "stack_dim_name": node._stack_dim_name,
                "blank": None if column or node.tensordicts else node._blank,
                "hooks": (node._hook_in, node._hook_out),
            }
            own = ("tensordicts", "stack_dim", "_stack_dim_name", "_blank", "_ragged", "_column")
            return arguments, (*own, "_hook_in", "_hook_out")
        case builtin.TensorDictParams():
            arguments = {
                "parameters": node._tensordict,
                "no_convert": node.no_convert,
                "lock_content": node._guards,
                "is_locked": node._own_lock,
                "hooks": node._get_hooks,
            }
            return arguments, ("_tensordict", "no_convert", "_guards", "_own_lock", "_get_hooks")
        case builtin.Stored():
            arguments = {
                "store": node._medium,
                "key": node._path,
                "nested": node._nested,
                "non_tensor_as_stack": node._foreign_as_stack,
            }
            own = ("_medium", "_path", "_nested", "_foreign_as_stack", "_layout", "_device")
            return arguments | _layout(node), own
        case builtin.SubTensorDict():
            return {"source": node._source, "idx": node._at}, ("_source", "_at", *_LAYOUT)
        case builtin.LegacyView():
            arguments = {"source": node._source, "shape": node._grouped, "dims": node._order}
            return arguments | {"names": node._names}, ("_source", "_grouped", "_order", *_LAYOUT)
        case builtin.ParamsView():
            return {"source": node._shown}, ("_shown", "_views")
    if is_record(type(node)):
        return {"tensordict": node._tensordict}, ("_tensordict",)
    return {}, ()


def _layout(node: Any) -> State:
    return {"batch_size": node._batch_size, "names": node._names, "device": node._device}


def restore(node: Any, arguments: State) -> None:
    """Fill a blank node. The values were checked when they were first stored."""
    _construct(node, arguments)
    for name in _RESTORED.keys() & arguments.keys():
        vars(node)[_RESTORED[name]] = arguments[name]
    if arguments.get("lock"):
        lock(node)


def _construct(node: Any, given: State) -> None:
    match node:
        case builtin.TensorDict():
            vars(node)["_data"] = given["source"]
            _set_layout(node, given)
        case builtin.NonTensorDataBase():
            if "type" in given:
                node.__class__ = builtin.MetaData[given["type"]]  # type: ignore[misc]
            node._object, node._metadata = given["data"], given["metadata"]
            _set_layout(node, given)
            if given.get("shared"):
                node._move_to(given["shared"])
        case builtin.LazyStackedTensorDict():
            name = given["stack_dim_name"]
            if "objects" in given:
                made = builtin.NonTensorStack._of_column(given["objects"])
                vars(node).update(vars(made), _stack_dim_name=name)
            else:
                node._hold(list(given["tensordicts"]), given["stack_dim"], name, given["blank"])
            node._hook_in, node._hook_out = given["hooks"]
        case builtin.TensorDictParams():
            vars(node).update(
                _tensordict=given["parameters"],
                no_convert=given["no_convert"],
                _guards=given["lock_content"],
                _own_lock=given["is_locked"],
                _get_hooks=given["hooks"],
            )
        case builtin.Stored():
            layout = Layout(given["batch_size"], given["names"])
            node._attach(given["store"], given["key"], layout, given["device"])
            node._nested, node._foreign_as_stack = given["nested"], given["non_tensor_as_stack"]
        case builtin.SubTensorDict():
            builtin.SubTensorDict.__init__(node, given["source"], given["idx"])
        case builtin.LegacyView():
            view = given["source"], given["shape"], given["dims"], given["names"]
            builtin.LegacyView.__init__(node, *view)
        case builtin.ParamsView():
            builtin.ParamsView.__init__(node, given["source"])
        case _ if is_record(type(node)):
            vars(node)["_tensordict"] = given["tensordict"]


def _set_layout(node: Any, given: State) -> None:
    names = None if given["names"] is None else as_names(given["names"])
    vars(node).update(_batch_size=given["batch_size"], _names=names, _device=given["device"])
