"""How a tensordict is pickled. `_io/pickles` has the format."""

from __future__ import annotations

from typing import Any

from torch import Tensor

from ..._core import builtin
from ..._core.builtin import T
from ..._core.trees import nodes_of
from ..._io.classes import type_name
from ..._io.consolidated.block import PLAIN
from ..._io.consolidated.metadata import Metadata, children, is_record
from ..._io.consolidated.rebuilding import rebuild
from ..._io.pickles import released, states, upstream
from ..._io.pickles.states import ARGUMENTS, State


def __reduce_ex__(self: T, protocol: Any) -> Any:
    block = self._block
    if block is None or not block.holds(self) or not _is_plain(self):
        return object.__reduce_ex__(self, protocol)
    # The storage goes whole, since pickle would write it once for each leaf.
    classes = {type_name(cls): cls for cls in set(map(type, nodes_of(self))) if is_record(cls)}
    return load_consolidated, (_with_classes(block.describe(self), classes), block.storage)


def _with_classes(metadata: Metadata, classes: dict[str, type]) -> Metadata:
    """Put declared classes in the place of their names, so that the reader imports them."""
    metadata["cls"] = classes.get(metadata["cls"], metadata["cls"])
    for _, child in children(metadata) if classes else ():
        _with_classes(child, classes)
    return metadata


def __getstate__(self: T) -> State:
    inherited: Any = super(builtin.TensorCollection, self).__getstate__()
    attributes = dict(inherited or {})
    return with_arguments(self, attributes, states.take_arguments(self, attributes))


def with_arguments(node: Any, attributes: State, arguments: State) -> State:
    if upstream.is_standing_in():
        return attributes | upstream.state_of(node, arguments)
    return attributes | {ARGUMENTS: arguments}


def __setstate__(self: T, state: State) -> None:
    state = dict(state)
    if upstream.wrote(self, state):
        arguments = upstream.take_arguments(self, state)
    elif ARGUMENTS in state:
        arguments = state.pop(ARGUMENTS)
    else:
        arguments = released.take_arguments(self, state)
    getattr(super(builtin.TensorCollection, self), "__setstate__", vars(self).update)(state)
    states.restore(self, arguments)
    _follow_leaves(self)


def load_consolidated(metadata: Metadata, storage: Tensor, *classes: Any) -> builtin.TensorDictBase:
    """Rebuild a consolidated tensordict. The first release also passed its `classes`."""
    return rebuild(metadata, storage)


def _is_plain(node: Any) -> bool:
    """Whether metadata and bytes say all that there is to say of a tree."""
    inner = node._unwrapped()
    plain = (builtin.TensorDict, builtin.LazyStackedTensorDict, builtin.NonTensorStack)
    if type(inner) not in (*plain, builtin.NonTensorData, builtin.MetaData):
        return False
    if inner is not node and not is_record(type(node)):
        return False
    leaves = () if inner._has_members() else [v for _, v in inner._items() if isinstance(v, Tensor)]
    sorts = (*PLAIN, builtin.UnbatchedTensor)
    if any(leaf.requires_grad or not (type(leaf) in sorts or leaf.is_nested) for leaf in leaves):
        return False
    return all(map(_is_plain, inner._children()))


def _follow_leaves(node: Any) -> None:
    """Correct the device of an unpickled node, whose leaves `torch.load` may have put elsewhere."""
    if type(node) is not builtin.TensorDict or node._device is None:
        return
    # Nested nodes are unpickled first, so one level tells whether anything has moved.
    held = {value.device for _, value in node._items() if isinstance(value, Tensor)}
    held |= {part._device for child in node._children() for (part,) in child._parts()}
    if held <= {node._device, None}:
        return
    devices = {leaf.device for leaf in node._tensors()}
    if devices <= {node._device}:
        return
    device = devices.pop() if len(devices) == 1 else None
    for below in nodes_of(node):
        if below is node or (below._device is not None and not below._tensors()):
            below._device = device
