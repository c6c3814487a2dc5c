"""Running a function on every leaf."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from .._core import builtin
from .._core.aliases import Device
from .._core.batch import broadcasts_to, is_resizable
from .._core.builtin import T
from .._core.dims import as_size
from .._core.errors import KeyThroughLeafError, ValueRuntimeError
from .._core.keys import Key, Path
from .._core.names import set_names
from .._core.node import NO_DEFAULT, BatchExempt, Node
from .._core.overlap import check_writable, is_same_view, memory_of, unshared
from .._core.values import admit, is_ready


def apply(
    self: T,
    fn: Callable[..., Any],
    *others: Any,
    batch_size: Sequence[int] | None = None,
    device: Device = NO_DEFAULT,
    names: Sequence[str | None] | None = NO_DEFAULT,
    inplace: bool = False,
    default: Any = NO_DEFAULT,
    filter_empty: bool | None = None,
    propagate_lock: bool = False,
    call_on_nested: bool = False,
    is_leaf: Callable[[type], bool] | None = None,
    out: Any = None,
    **constructor_kwargs: Any,
) -> T | None:
    """Call a function on every leaf, and return a tensordict of the results."""
    label = None
    if constructor_kwargs:
        named = constructor_kwargs.pop("named", False)
        label = label_for(named, constructor_kwargs.pop("nested_keys", False))
    if constructor_kwargs:
        raise TypeError(f"apply() takes no option {sorted(constructor_kwargs)}.")
    walk = Application(fn, label, default, filter_empty, call_on_nested, is_leaf)
    return walk.run(self, others, batch_size, device, names, inplace, propagate_lock, out)


def apply_(self: T, fn: Callable[..., Any], *others: Any, **kwargs: Any) -> T:
    """Call a function on every leaf, and copy each result into its leaf."""
    self.apply(fn, *others, inplace=True, **kwargs)
    return self


def named_apply(
    self: T,
    fn: Callable[..., Any],
    *others: Any,
    nested_keys: bool = False,
    batch_size: Sequence[int] | None = None,
    device: Device = NO_DEFAULT,
    names: Sequence[str | None] | None = NO_DEFAULT,
    inplace: bool = False,
    default: Any = NO_DEFAULT,
    filter_empty: bool | None = None,
    propagate_lock: bool = False,
    call_on_nested: bool = False,
    is_leaf: Callable[[type], bool] | None = None,
    out: Any = None,
    **constructor_kwargs: Any,
) -> T | None:
    """Call a function on every key and its leaf, and return a tensordict of the results."""
    if constructor_kwargs:
        raise TypeError(f"named_apply() takes no option {sorted(constructor_kwargs)}.")
    label = label_for(True, nested_keys)
    walk = Application(fn, label, default, filter_empty, call_on_nested, is_leaf)
    return walk.run(self, others, batch_size, device, names, inplace, propagate_lock, out)


class Application:
    """One call of `apply`. `label` gives the key that `fn` gets, if it gets one."""

    def __init__(
        self,
        fn: Callable[..., Any],
        label: Callable[[Path, str], Key] | None,
        default: Any,
        filter_empty: bool | None,
        call_on_nested: bool,
        is_leaf: Callable[[type], bool] | None,
    ) -> None:
        self.fn, self.label, self.default, self.is_leaf = fn, label, default, is_leaf
        self.filter_empty, self.call_on_nested = filter_empty, call_on_nested
        self.batch_size: Size | None = None
        self.device: Any = NO_DEFAULT
        # In place, results wait here until all are known to fit.
        self.writes: list[tuple[Any, str, Any]] | None = None

    def run(
        self,
        node: Any,
        others: tuple[Any, ...],
        batch_size: Sequence[int] | None,
        device: Any,
        names: Sequence[str | None] | None,
        inplace: bool,
        propagate_lock: bool,
        out: Any,
    ) -> Any:
        for other in others:
            if not isinstance(other, Node):
                raise TypeError(f"Each of `others` must be a tensordict, not {type(other)}.")
        if inplace:
            _check_in_place(node, batch_size, device, names, out)
            return self._run_in_place(node, others)
        if batch_size is not None:
            self.batch_size = as_size(batch_size)
        if device is not NO_DEFAULT:
            self.device = None if device is None else torch.device(device)
        if out is not None:
            self._fit_to_out(node, out)
        result = self._build(node, others, ())
        if result is None:
            return None
        if names is not NO_DEFAULT:
            set_names(result, names)
        if out is not None:
            result = out.update(result)
        return result.lock_() if propagate_lock and node._locked else result

    def _fit_to_out(self, node: Node, out: Node) -> None:
        if self.batch_size is not None and self.batch_size != out._batch_size:
            raise RuntimeError(f"batch_size is {self.batch_size}, but out has {out._batch_size}.")
        if self.device is not NO_DEFAULT and self.device != out._device:
            raise RuntimeError(f"device is {self.device}, but out has the device {out._device}.")
        if self.batch_size is None and not is_resizable(node) and is_resizable(out):
            raise ValueError("The `out` of a lazy stack must be a LazyStackedTensorDict too.")
        self.device = out._device
        if out._batch_size != node._batch_size:
            self.batch_size = out._batch_size

    def _run_in_place(self, node: Node, others: tuple[Any, ...]) -> Node | None:
        self.writes = []
        kept = self._collect(node, others, ())
        # `fn` may return a leaf that an earlier write changes.
        values = unshared([value for _, _, value in self.writes], _written(self.writes))
        for (part, key, _), value in zip(self.writes, values):
            if isinstance(value, Tensor) and isinstance(part._get(key), Tensor):
                part._write(key, ..., value)
            else:
                part.set(key, value, inplace=True)
        return kept

    def _build(self, node: Node, others: Sequence[Any], path: Path) -> Any:
        """The result for `node`, or None if it is filtered out."""
        # A new batch size cannot be shared out among parts, so `fn` then sees whole leaves.
        if type(node) is builtin.TensorDict or self.batch_size is not None:
            result = self._build_part(path, node, others)
        else:
            result = node._by_part(
                lambda part, *pieces: self._build_part(path, part, pieces), *others
            )
        kept = self.filter_empty is False or result._keys() or _has_keys(result)
        return result if kept or self._was_empty(node) else None

    def _build_part(self, path: Path, part: Node, others: Sequence[Any]) -> Node:
        reframed = self.batch_size is not None or self.device is not NO_DEFAULT
        frame = self._frame(part) if reframed else part
        entries = self._entries(part, frame, others, path)
        return part._like(entries, frame._batch_size, frame._names, frame._device)

    def _collect(self, node: Node, others: Sequence[Any], path: Path) -> Node | None:
        """As `_build`, in place."""
        kept = self.filter_empty is False
        for part, *pieces in node._parts(*others):
            if self._entries(part, part, pieces, path):
                kept = True
        return node if kept or self._was_empty(node) else None

    def _was_empty(self, node: Node) -> bool:
        """Whether `node` is kept because it had nothing for `fn` to filter out."""
        return self.filter_empty is None and not _has_keys(node)

    def _frame(self, part: Node) -> Node:
        """A node with the batch size, names and device that the results for `part` must fit."""
        device = part._device if self.device is NO_DEFAULT else self.device
        if self.batch_size is None:
            return builtin.TensorDict._new({}, part._batch_size, part._names, device)
        return builtin.TensorDict._new({}, self.batch_size, None, device)

    def _entries(self, part: Node, frame: Node, others: Any, path: Path) -> dict[str, Any]:
        """The results for one part. In place they go to `writes`, and only their keys matter."""
        entries = {}
        result: Any
        fn, label, is_leaf, writes = self.fn, self.label, self.is_leaf, self.writes
        size, device, on_all = frame._batch_size, frame._device, self.call_on_nested
        resized = self.batch_size is not None
        for key, value in part._copied_items().items():
            is_tensor = type(value) is Tensor or not isinstance(value, Node)
            if resized and isinstance(value, BatchExempt):
                result = value
            elif on_all or (is_tensor if is_leaf is None else is_leaf(type(value))):
                if others:
                    more = self._matches(others, path, key)
                    result = fn(label(path, key), value, *more) if label else fn(value, *more)
                else:
                    result = fn(label(path, key), value) if label else fn(value)
            elif is_tensor:
                result = value
            elif value._is_non_tensor:
                result = value if writes is not None else self._carried(value, frame)
            else:
                below = self._below(others, value, path, key) if others else ()
                descend = self._build if writes is None else self._collect
                if (result := descend(value, below, path + (key,))) is not None:
                    entries[key] = result
                continue
            if result is None:
                continue
            is_new = result is not value
            if (is_new or frame is not part) and not is_ready(result, size, device):
                result = admit(frame, _whole(path, key), result)
            if writes is not None and is_new:
                _check_write(part, _whole(path, key), value, result)
                writes.append((part, key, result))
            entries[key] = result
        return entries

    def _carried(self, value: Node, frame: Node) -> Node:
        """Non-tensor data that `fn` does not see, for the result."""
        if self.batch_size is not None and is_resizable(value):
            return value._like({}, frame._batch_size, None, frame._device)
        return value._map(lambda leaf: leaf, self.device)

    def _matches(self, others: Sequence[Node], path: Path, key: str) -> list[Any]:
        values = []
        for other in others:
            value = other._get(key)
            if value is None and self.default is NO_DEFAULT:
                raise KeyError(f"One of the other tensordicts has no entry {_whole(path, key)!r}.")
            values.append(self.default if value is None else value)
        return values

    def _below(self, others: Sequence[Node], child: Node, path: Path, key: str) -> list[Node]:
        nodes = self._matches(others, path, key)
        for place, value in enumerate(nodes):
            if value is self.default:
                nodes[place] = builtin.TensorDict._new({}, child._batch_size, None, None)
            elif not isinstance(value, Node):
                raise KeyThroughLeafError(f"{_whole(path, key)!r} is a leaf in another tensordict.")
        return nodes


def _check_in_place(node: Any, batch_size: Any, device: Any, names: Any, out: Any) -> None:
    """Refuse the options that ask for another result than `node` itself."""
    asks_other = {
        "batch_size": batch_size is not None and as_size(batch_size) != node._batch_size,
        "device": device not in (NO_DEFAULT, None) and torch.device(device) != node._device,
        "names": names not in (NO_DEFAULT, None) and list(names) != node.names,
        "out": out is not None and out is not node,
    }
    if options := [name for name, differs in asks_other.items() if differs]:
        raise ValueError(f"An in-place apply cannot take {options}. Pass inplace=False.")


def _written(writes: list[tuple[Any, str, Any]]) -> list[Tensor] | None:
    return memory_of([write for write in writes if isinstance(write[0]._peek(write[1]), Tensor)])


def _has_keys(node: Node) -> bool:
    return any(list(part._keys()) for (part,) in node._parts())


def _check_write(part: Any, key: Key, old: Any, new: Any) -> None:
    if isinstance(old, Tensor) != isinstance(new, Tensor):
        part._check_unlocked()
    elif (
        isinstance(old, Tensor)
        and new.shape != old.shape
        and not broadcasts_to(new.shape, old.shape)
    ):
        raise ValueRuntimeError(
            f"A result of shape {new.shape} does not fit the entry {key!r}, "
            f"whose shape is {old.shape}."
        )
    elif isinstance(old, Tensor) and not is_same_view(old, new):
        check_writable(key, old)


def label_for(named: bool, nested_keys: bool) -> Callable[[Path, str], Key] | None:
    return (_whole if nested_keys else _last) if named else None


def _last(path: Path, key: str) -> str:
    return key


def _whole(path: Path, key: str) -> Key:
    return (*path, key) if path else key
