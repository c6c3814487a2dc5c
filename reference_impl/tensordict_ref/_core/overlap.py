"""Sources that share memory with the targets of a write.

A write goes leaf by leaf and member by member, so an early step can overwrite what a later one
reads. Such a source is copied first.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import Tensor, UntypedStorage, strided
from torch.compiler import is_dynamo_compiling

from .keys import Key
from .node import Node

_storage = Tensor.untyped_storage
_is_resizable = UntypedStorage.resizable


def unshared(values: Sequence[Any], targets: Sequence[Tensor] | None) -> Sequence[Any]:
    """`values`, with a copy in place of each tensor that may share memory with any of `targets`.

    None stands for targets that cannot be seen. Values that are no tensors pass unchanged.
    """
    # The compiler sees no addresses, and removes the copies that it finds needless.
    if targets is not None and not is_dynamo_compiling():
        try:
            return _unshared(values, targets)
        except RuntimeError:
            pass  # A sparse tensor has no storage, nor has one under `vmap`.
    return [value.clone() if isinstance(value, Tensor) else value for value in values]


def unshared_tensors(values: list[Tensor], targets: list[Tensor]) -> Any:
    """`unshared` outside the compiler, for values that are all tensors."""
    try:
        read = list(map(_storage, values))
        if set(map(_storage, targets)).isdisjoint(read) and all(map(_is_resizable, read)):
            return values
    except RuntimeError:
        pass
    return unshared(values, targets)


def unshared_one(value: Tensor, target: Tensor) -> Tensor:
    """`unshared` for one plain tensor of each, whose usual case costs half as much."""
    if not is_dynamo_compiling():
        try:
            read = _storage(value)
            if read is not _storage(target) and _is_resizable(read):
                return value
        except RuntimeError:
            pass
    return unshared([value], [target])[0]


def _unshared(values: Sequence[Any], targets: Sequence[Tensor]) -> Sequence[Any]:
    written = set(map(_storage, targets))
    read = [_storage(value) for value in values if isinstance(value, Tensor)]
    # Torch resizes only memory that it has allocated and has not lent to NumPy.
    if written.isdisjoint(read) and all(map(_is_resizable, read)):
        return values
    shared = written.intersection(read) | _crossing(set(read) - written, written)
    return [v.clone() if isinstance(v, Tensor) and _storage(v) in shared else v for v in values]


def _crossing(read: set[UntypedStorage], written: set[UntypedStorage]) -> set[UntypedStorage]:
    """The storages of `read` that lie, even in part, in the memory or file of a written one."""
    foreign = [storage for storage in written if not storage.resizable()]
    if not foreign:
        return set()
    files = {storage.filename for storage in foreign} - {None}
    found = {storage for storage in read if files and storage.filename in files}
    # In order of address, storages that overlap form a run.
    runs: list[list[UntypedStorage]] = []
    end = 0
    for storage in sorted([*read, *foreign], key=UntypedStorage.data_ptr):
        if storage.data_ptr() >= end:
            runs.append([])
        runs[-1].append(storage)
        end = max(end, storage.data_ptr() + storage.nbytes())
    return found.union(*[read.intersection(run) for run in runs if not written.isdisjoint(run)])


def is_same_view(target: Tensor, value: Tensor) -> bool:
    """Whether copying `value` over `target` surely changes nothing, so that no copy is needed."""
    try:
        return (
            not is_dynamo_compiling()
            and _storage(target) is _storage(value)
            and not (target.requires_grad or value.requires_grad)
            and target.dtype is value.dtype
            and (target.is_conj(), target.is_neg()) == (value.is_conj(), value.is_neg())
            and target.is_set_to(value)
        )
    except RuntimeError:
        return False


def is_expanded(tensor: Tensor) -> bool:
    """Whether several elements are one place in memory, so that torch refuses to copy into it."""
    if is_dynamo_compiling() or tensor.layout is not strided or tensor.is_nested:
        return False
    return not tensor.is_contiguous() and any(
        size > 1 and not stride for size, stride in zip(tensor.shape, tensor.stride())
    )


def any_expanded(tensors: Sequence[Tensor]) -> bool:
    """`is_expanded` for each, and quick when all are contiguous."""
    try:
        if is_dynamo_compiling() or all(map(Tensor.is_contiguous, tensors)):
            return False
    except RuntimeError:
        pass  # Some sparse tensors cannot say.
    return any(map(is_expanded, tensors))


def check_writable(key: Key, target: Tensor) -> None:
    """Raise where torch would, but before the call has written any other entry."""
    if is_expanded(target):
        raise RuntimeError(
            f"Cannot write into {key!r}: more than one element of it refers to a single memory "
            "location, as after expand(). Call clone() first."
        )


def memory_of(slots: Sequence[Sequence[Any]]) -> list[Tensor] | None:
    """The tensors that `node._write(key, ...)` changes, for slots that start with `node, key`."""
    tensors = []
    for slot in slots:
        node: Node = slot[0]
        if node._stable_leaves:
            tensors.append(node._get(slot[1]))
            continue
        for (part,) in () if node._unwrapped()._external else node._parts():
            if part._stable_leaves:
                tensors.append(part._get(slot[1]))
            elif not part._unwrapped()._external:
                return None
    return tensors


def have_in_common(first: Sequence[Any], second: Sequence[Any]) -> bool:
    """Whether one and the same object is in both."""
    if is_dynamo_compiling():  # `id` would tie the compiled code to these very objects.
        return any(one is other for one in first for other in second)
    return not set(map(id, first)).isdisjoint(map(id, second))


def has_repeats(items: Sequence[Any]) -> bool:
    """Whether one and the same object is there twice."""
    if is_dynamo_compiling():
        return any(have_in_common([item], items[:at]) for at, item in enumerate(items))
    return len(set(map(id, items))) < len(items)
