"""Transfers to ranks that do not know the structure: pickled metadata, and then the storage."""

from __future__ import annotations

import contextlib
import pkgutil
from collections.abc import Callable, Sequence
from typing import Any

import torch
import torch.distributed as dist
from torch import Tensor

from ..._core import builtin
from ..._core.aliases import Device
from ..._core.builtin import T
from ..._core.leaves import is_tensorclass
from ..._io.classes import find_class, type_name
from ..._io.consolidated.block import block_of
from ..._io.consolidated.metadata import Metadata, children
from ..._io.consolidated.rebuilding import UnknownClass, find_record, rebuild, wrapped
from .checks import are_checked, buffer, naming_the_setting
from .leaves import leaves_of
from .manifests import difference, manifest_of
from .peers import ProcessGroup


def _parcel(node: Any, device: Device = None) -> tuple[Any, Metadata, Tensor]:
    """The node in consolidated form, its metadata and its storage."""
    block = block_of(node)
    if block is None:
        node = node.consolidate(device=device)
        block = node._unwrapped()._block
    storage = block.storage
    envelope = {"_total_bytes": len(storage), "_storage_device": str(storage.device)}
    return node, block.describe(node) | envelope, storage


def _with_class(metadata: Metadata, node: Any, name: str | None) -> Metadata:
    if name is None and isinstance(node, builtin.TypedTensorDict):
        # Upstream expects the class itself here, but pickle cannot name a local one.
        cls = type(node)
        return metadata | {"cls": type_name(cls) if "<locals>" in cls.__qualname__ else cls}
    if name is None and is_tensorclass(node):
        name = f"{type(node).__module__}.{type(node).__qualname__}"
    return metadata if name is None else metadata | {"_tensorclass_type": name}


def _or_tell(prepare: Callable[[], Any], tell: Callable[[Metadata], object]) -> Any:
    """`prepare()`. If that fails, the ranks that wait for its result hear why."""
    try:
        return prepare()
    except Exception as error:
        tell({"_error": f"{type(error).__name__}: {error}"})
        raise


def _size(metadata: Metadata) -> int:
    if "cls" not in metadata:
        raise RuntimeError(f"Another rank has nothing to send. {metadata['_error']}")
    return metadata["_total_bytes"]


def _extended(storage: Tensor, size: int) -> Tensor:
    missing = size - len(storage)
    return torch.cat([storage, storage.new_zeros(missing)]) if missing else storage


def _import(name: str) -> None:
    """Make a class known, if its module can be imported. A peer is trusted to name one."""
    if find_class(name) is None:
        with contextlib.suppress(ImportError, AttributeError, ValueError):
            pkgutil.resolve_name(name.split("'")[1])


def _import_all(metadata: Metadata) -> None:
    if isinstance(metadata["cls"], str) and metadata["cls"].startswith("<class '"):
        _import(metadata["cls"])
    for _, child in children(metadata):
        _import_all(child)


def _opened(metadata: Metadata, storage: Tensor) -> Any:
    _import_all(metadata)
    node = rebuild(metadata, storage[: _size(metadata)])
    if dotted := metadata.get("_tensorclass_type"):
        name = f"<class '{dotted}'>"
        _import(name)
        with contextlib.suppress(UnknownClass):
            return wrapped(find_record(name), node)
    return node


def _broadcast(
    node: Any, src: int, group: Any, device: Device, class_hint: str | None = None
) -> Any:
    def share(metadata: Metadata | None) -> Any:
        box = [metadata]
        dist.broadcast_object_list(box, src=src, group=group)
        return box[0]

    if dist.get_rank() == src:
        node, metadata, storage = _or_tell(lambda: _parcel(node, device), share)
        share(_with_class(metadata, node, class_hint))
        dist.broadcast(storage, src=src, group=group)
        return node
    metadata = share(None)
    storage = buffer(_size(metadata), metadata["_storage_device"] if device is None else device)
    dist.broadcast(storage, src=src, group=group)
    return _opened(metadata, storage)


def _portable(node: Any) -> Any:
    """The values of `node`, in a form that pickles as one buffer where that is possible."""
    node = node._unwrapped()
    try:
        return node.consolidate()
    except NotImplementedError:
        return node._map(Tensor.detach)


def _misfit(node: Any, rows: list[Any]) -> str:
    """Why the tensordicts of the other ranks are not the rows of `node`. Empty if they are."""
    if node._batch_size[:1] != (len(rows),):
        return (
            f"The batch size {list(node._batch_size)} does not start with {len(rows)}, which is "
            "the number of other ranks."
        )
    if not are_checked() or node.is_empty():
        return ""
    for number, pair in enumerate(zip(rows, node.unbind(0))):
        theirs, mine = (manifest_of(leaves_of(row, stacked=True)) for row in pair)
        if found := difference(theirs, mine, ("the sender", f"row {number} of the receiver")):
            return found
    return ""


def broadcast(
    self: T,
    src: int,
    *,
    group: ProcessGroup | None = None,
    device: Device = None,
    _tensorclass_type: str | None = None,
) -> T:
    """Return, on every rank, the tensordict of one of them."""
    return _broadcast(self, src, group, device, _tensorclass_type)


def init_remote(
    self: T,
    dst: int | None = None,
    group: ProcessGroup | None = None,
    device: Device = None,
    use_broadcast: bool = False,
    _tensorclass_type: str | None = None,
) -> None:
    """Send the structure and the values to a rank that knows neither."""
    if use_broadcast:
        _broadcast(self, dist.get_rank(), group, device, _tensorclass_type)
        return
    if dst is None:
        raise ValueError("init_remote() needs dst, or use_broadcast=True.")
    route = None if device is None else torch.device(device)

    def tell(metadata: Metadata) -> None:
        dist.send_object_list([metadata], dst=dst, group=group, device=route)

    node, metadata, storage = _or_tell(lambda: _parcel(self), tell)
    del metadata["_storage_device"]
    tell(_with_class(metadata, node, _tensorclass_type))
    dist.send(storage, dst=dst, group=group)


def from_remote_init(
    cls: type[T],
    src: int,
    group: ProcessGroup | None = None,
    device: Device = None,
    use_broadcast: bool = False,
) -> T:
    """Return the tensordict that another rank sends with `init_remote`."""
    if use_broadcast:
        return _broadcast(None, src, group, device)
    box: list[Any] = [None]
    route = None if device is None else torch.device(device)
    dist.recv_object_list(box, src=src, group=group, device=route)
    storage = buffer(_size(box[0]), route or "cpu")
    dist.recv(storage, src=src, group=group)
    return _opened(box[0], storage)


def all_gather(self: T, *, group: ProcessGroup | None = None) -> list[Any]:
    """Return, on every rank, a list with the tensordict of each."""
    everyone: list[Any] = [None] * dist.get_world_size(group)

    def share(metadata: Metadata) -> None:
        dist.all_gather_object(everyone, metadata, group=group)

    _, metadata, storage = _or_tell(lambda: _parcel(self), share)
    del metadata["_storage_device"]
    share(metadata)
    size = max(map(_size, everyone))
    storages = [buffer(size, storage.device) for _ in everyone]
    dist.all_gather(storages, _extended(storage, size), group=group)
    return list(map(_opened, everyone, storages))


def scatter(
    self: T,
    src: int,
    tensordicts: Sequence[Any] | None = None,
    *,
    group: ProcessGroup | None = None,
    device: Device = None,
) -> T:
    """Deal a list of tensordicts out to the ranks, and return the one for this rank."""
    count = dist.get_world_size(group)

    def deal(each: list[Metadata] | None) -> Any:
        box: list[Any] = [None]
        dist.scatter_object_list(box, each, src=src, group=group)
        return box[0]

    def prepare() -> list[tuple[Any, Metadata, Tensor]]:
        if tensordicts is None or len(tensordicts) != count:
            raise ValueError(f"tensordicts must hold one tensordict for each of {count} ranks.")
        return [_parcel(node) for node in tensordicts]

    storages = None
    if dist.get_rank() == src:
        parcels = _or_tell(prepare, lambda error: deal([error] * count))
        size = max(len(storage) for _, _, storage in parcels)
        storages = [_extended(storage, size) for _, _, storage in parcels]
        metadata, device = deal([m | {"_max_bytes": size} for _, m, _ in parcels]), None
    else:
        metadata = deal(None)
        size = max(_size(metadata), metadata["_max_bytes"])
    storage = buffer(size, metadata["_storage_device"] if device is None else device)
    dist.scatter(storage, storages, src=src, group=group)
    return _opened(metadata, storage)


def gather_and_stack(self: T, dst: int, group: ProcessGroup | None = None) -> T | None:
    """Write the tensordict of each other rank into one row of the tensordict of `dst`."""
    collects, refusal = dist.get_rank() == dst, [""]
    rows: list[Any] = [None] * dist.get_world_size(group)
    if collects:
        dist.gather_object(None, rows, dst=dst, group=group)
        del rows[dist.get_rank(group)]
        refusal = [_misfit(self, rows)]
    else:
        dist.gather_object(_portable(self), dst=dst, group=group)
    if are_checked():
        with naming_the_setting():
            dist.broadcast_object_list(refusal, src=dst, group=group)
    if refusal[0]:
        raise RuntimeError(refusal[0])
    if not collects:
        return None
    if rows:
        with torch.no_grad():
            self.update(builtin.TensorDict.maybe_dense_stack(rows), inplace=True)
    return self
