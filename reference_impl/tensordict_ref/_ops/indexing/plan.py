"""Indexed writes, in two phases: a plan, which checks everything, and its steps."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from torch import Size, Tensor

from ..._core import builtin
from ..._core.edit import write_objects
from ..._core.index import Index, checked_selection, index_for_write, is_view, selection
from ..._core.jagged import row_writes
from ..._core.keys import Path, as_key, as_path
from ..._core.leaves import is_branch, is_non_tensor
from ..._core.node import BatchExempt, Node
from ..._core.options import list_to_stack
from ..._core.overlap import check_writable, is_expanded, memory_of, unshared
from ..._core.stacks import exclusive_keys
from ..._core.trees import holder_of, missing
from ..._core.values import NUMBERS, admit, starts_with

_SCALAR = Size()


class Plan:
    """Writes that are known to fit. Nothing changes before `run`."""

    def __init__(self, creates: bool, non_blocking: bool = False) -> None:
        self.creates = creates  # Whether top-level keys may be new. Nested ones always may.
        self.non_blocking = non_blocking
        self._new: list[tuple[Any, str, Any]] = []
        self._tensors: list[tuple[Any, str, Any, Any]] = []
        self._objects: list[tuple[Any, str, Index, Any]] = []

    def run(self) -> None:
        writes = self._tensors or self._objects
        if writes and (node := writes[0][0]._unwrapped())._external:
            node._in_one_step(self._run)
        else:
            self._run()

    def _run(self) -> None:
        if self._objects:
            write_objects(
                [w for w in self._objects if not w[0]._unwrapped()._write_objects(*w[1:])]
            )
        for node, key, value in self._new:
            node._put(key, value)
        values = unshared([write[3] for write in self._tensors], memory_of(self._tensors))
        for (node, key, index, _), value in zip(self._tensors, values):
            node._write(key, index, value)

    def rows(self, node: Any, index: Index, size: Size, value: Any, path: Path = ()) -> None:
        """Plan `node[index] = value`, where `index` selects `size` from the batch."""
        if isinstance(value, Node):
            if value._batch_size != size:
                value = fitted(value, size, path)
        elif isinstance(value, Tensor) and value.ndim:
            # It broadcasts from the right, so only a whole leaf tells which piece goes where.
            self._part(node, index, size, value, path)
            return
        for part, at, piece in node._parts_at(index, value):
            own = size if part is node else selection(at, part._batch_size, None)[0]
            self._part(part, at, own, piece, path)

    def _part(self, node: Any, index: Index, size: Size, source: Any, path: Path) -> None:
        ndim = len(node._batch_size)
        if is_branch(source) and source._has_members():
            _check_all_hold(node, source, path)
        items = source._items() if is_branch(source) else _for_each_key(node, source)
        # Into a view of its own tensor, torch converts the dtype and the device by itself.
        as_given = node._stable_leaves and not self.non_blocking and is_view(index)
        front, bare = tuple(size), index[0] if len(index) == 1 else index
        for key, value in items:
            target = node._peek_shape(key)
            if as_given and _copies_into_expanded(value, target):
                check_writable(key, target[bare])
            if as_given and _fits_exactly(value, target, front, ndim):
                self._tensors.append((node, key, bare, value))
            elif target is None:
                self._add(node, key, index, size, value, path)
            elif isinstance(target, Node):
                own = target._batch_size
                longer = size + own[ndim:] if len(own) > ndim else size
                self._node(node, key, index, target, longer, value, path)
            elif isinstance(target, BatchExempt):
                if isinstance(value, BatchExempt):
                    self._tensor(node, key, (...,), target, target.shape, value, path)
            elif target.is_nested:
                for at, row in row_writes(target, index, value):
                    self._tensor(node, key, at, target, target[at].shape, row, path)
            else:
                self._tensor(node, key, index, target, size + target.shape[ndim:], value, path)

    def _add(self, node: Any, key: str, index: Index, size: Size, value: Any, path: Path) -> None:
        if not (self.creates or path):
            raise missing(node, key)
        node._check_key(key)
        node._check_unlocked()
        self._new.append((node, key, admit(node, key, _filled(node, index, size, value))))

    def _tensor(
        self, node: Any, key: str, index: Any, target: Tensor, shape: Any, value: Any, path: Path
    ) -> None:
        if isinstance(value, Tensor):
            if value.shape != shape and not _broadcasts(value.shape, shape):
                raise RuntimeError(
                    f"A value of the shape {list(value.shape)} does not fit the shape "
                    f"{list(shape)} that the index selects from {as_key((*path, key))!r}."
                )
            # With an index tensor, torch converts neither.
            if value.dtype is not target.dtype:
                value = value.to(target.dtype)
            if value.device != target.device and not target.is_meta:
                value = value.to(target.device, non_blocking=self.non_blocking)
        elif not isinstance(value, NUMBERS):
            raise TypeError(
                f"{as_key((*path, key))!r} is a tensor, so no {type(value).__name__} can be "
                "written into it."
            )
        # torch is faster without the tuple.
        bare = index[0] if type(index) is tuple and len(index) == 1 else index
        self._tensors.append((node, key, bare, value))

    def _node(
        self, node: Any, key: str, index: Index, target: Any, size: Size, value: Any, path: Path
    ) -> None:
        path = (*path, key)
        is_object = isinstance(value, Node) and value._is_non_tensor
        if not target._is_non_tensor:
            if is_object:
                raise TypeError(f"{as_key(path)!r} is a tensordict, and takes no non-tensor data.")
            self.rows(target, index, size, value, path)
            return
        if not isinstance(value, Node):
            value = builtin.NonTensorData(value, batch_size=size)
        elif not is_object:
            raise TypeError(f"{as_key(path)!r} is non-tensor data, and takes no tensordict.")
        self._objects.append((node, key, index, fitted(value, size, path)))

    def at_key(self, node: Any, path: Path, index: Any, value: Any, above: Path = ()) -> None:
        """Plan `node[path][index] = value`. The index applies to the entry, with all its dims."""
        holder, key = node if len(path) == 1 else holder_of(node, path), path[-1]
        target = None if holder is None else holder._peek_shape(key)
        if target is None:
            raise missing(node, as_key((*above, *path)))
        above += path[:-1]
        if isinstance(target, Tensor) and target.is_nested:
            shape = target[index].shape
            self._tensor(holder, key, index, target, shape, convert(value, _SCALAR), above)
            return
        shape = target.shape if isinstance(target, Tensor) else target._batch_size
        index, taken = index_for_write(index, shape)
        if taken <= len(shape):
            size = checked_selection(index, shape)
            if isinstance(target, Tensor):
                self._tensor(holder, key, index, target, size, convert(value, _SCALAR), above)
            else:
                value = (_as_objects if target._is_non_tensor else convert)(value, size)
                self._node(holder, key, index, target, size, value, above)
        elif is_branch(target):
            self.entries(target, index, value, (*above, key))
        else:
            where = as_key((*above, key))
            raise IndexError(
                f"too many indices: {taken} for {where!r}, of the shape {list(shape)}."
            )

    def entries(self, node: Any, index: Any, source: Any, above: Path = ()) -> None:
        """Plan `at_key` for each entry of a mapping, or with any other value for each key."""
        if not isinstance(source, (Node, Mapping)):
            source = dict(_for_each_key(node, source))
        for key, value in source._items() if isinstance(source, Node) else source.items():
            path = as_path(key)
            if isinstance(value, dict) and is_branch(target := node._find(path)):
                self.entries(target, index, value, above + path)
            else:
                self.at_key(node, path, index, value, above)


def _check_all_hold(node: Node, stack: Node, path: Path) -> None:
    """Refuse a stack that would leave old values in an entry, beside the new rows of the others."""
    for key in sorted(exclusive_keys(stack)):
        if node._has(key):
            raise KeyError(
                f"Only some members of the lazy stack have {as_key((*path, key))!r}. Write them "
                "one by one, or exclude the key."
            )


def _for_each_key(node: Node, value: Any) -> list[tuple[str, Any]]:
    """`value` under each key that it can go to. Numbers and tensors pass over non-tensor data."""
    if isinstance(value, Node):
        return [(key, value) for key in node._keys()]
    # A file's `_peek` reads a whole column of text.
    look = node._peek_shape if node._unwrapped()._external else node._peek
    return [(key, value) for key in node._keys() if not is_non_tensor(look(key))]


def _as_objects(value: Any, size: Size) -> Any:
    """A value for non-tensor data, in which numbers stay numbers."""
    if isinstance(value, list) and size and list_to_stack():
        return builtin.NonTensorStack._from_rows(value, len(size))
    return value


def convert(value: Any, size: Size) -> Any:
    """A number, a tensor, or else what `value` would be stored as under that batch size."""
    if isinstance(value, (Tensor, Node)) or type(value) in NUMBERS:
        return value
    if not isinstance(value, Mapping):
        stored = admit(builtin.TensorDict._new({}, _SCALAR, None, None), "value", value)
        if isinstance(stored, Tensor):
            return stored
    return admit(builtin.TensorDict._new({}, size, None, None), "value", value)


def fitted(value: Any, size: Size, path: Path) -> Any:
    """`value` with a batch size that starts with `size`."""
    own = value._batch_size
    if starts_with(own, size):
        return value
    # A nested tensordict that has just its parent's batch size is lengthened, not repeated.
    if own and size[-len(own) :] == own and not (path and size[: len(own)] == own):
        return value.expand(size)
    try:
        return admit(
            builtin.TensorDict._new({}, size, None, None), as_key(path or ("value",)), value
        )
    except RuntimeError as error:
        if not own and not path:
            return value.expand(size)
        raise RuntimeError(
            f"A value of the batch size {list(own)} does not fit the batch size {list(size)} "
            f"that the index selects: {error}"
        ) from None


def _copies_into_expanded(value: Any, target: Any) -> bool:
    """torch fills expanded memory with one number, but copies no tensor into it."""
    has_dims = isinstance(value, Tensor) and value.ndim > 0
    return has_dims and type(target) is Tensor and is_expanded(target)


def _fits_exactly(value: Any, target: Any, front: tuple[int, ...], ndim: int) -> bool:
    """Whether both are plain tensors, and `front` in place of the batch gives the value's shape."""
    if type(value) is not Tensor or type(target) is not Tensor:
        return False
    try:
        return value.shape == front + tuple(target.shape)[ndim:]
    except RuntimeError:
        return False  # A nested tensor has no shape.


def _broadcasts(shape: Size, target: Any) -> bool:
    """torch's rule for assignment, which also drops leading sizes of 1."""
    padded = [1] * (len(shape) - len(target)) + list(target)
    return all(
        size == other or size == 1 or other == -1
        for size, other in zip(reversed(shape), reversed(padded))
    )


def _filled(node: Node, index: Index, size: Size, value: Any) -> Any:
    """A new entry for `node` with `value` at `index`, and zeros or None elsewhere."""
    batch_size = node._batch_size
    if isinstance(value, BatchExempt):
        return value._rebatched(batch_size)
    if isinstance(value, Tensor):
        leaf = value.new_zeros((*batch_size, *value.shape[len(size) :]))
        leaf[index] = value
        return leaf
    longer = batch_size + value._batch_size[len(size) :]
    if value._is_non_tensor and not value._stable_leaves:
        blank: Any = builtin.NonTensorData(None, batch_size=longer, device=node._device)
        return blank._assigned(index, value)
    entries = {key: _filled(node, index, size, item) for key, item in value._items()}
    return value._like(entries, longer, None, value._device)
