"""The primitives that a kind of container implements, and the walks over them.

Primitives take one string key, check nothing and ignore the lock. Public methods check first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, IntEnum
from typing import Any, ClassVar, Self

import torch
from torch import Size, Tensor

from . import builtin
from .dims import Names, as_names, spelled


class _NoDefault(IntEnum):
    ZERO = 0


NO_DEFAULT: Any = _NoDefault.ZERO


class BatchExempt(Tensor):
    """A leaf whose shape has nothing to do with the batch size. Batch operations pass it on."""

    def _rebatched(self, batch_size: Size) -> Tensor:
        """This leaf as an entry of a node with that batch size."""
        raise NotImplementedError


class Node:
    """One level of a tensordict. A stored value is a tensor or another node, and never None."""

    # Primitives. These three are attributes or properties, and assigning them checks nothing.
    _batch_size: Size
    _names: Names
    _device: torch.device | None

    # Non-tensor data is a node with no entries, which most methods treat as a leaf.
    _is_non_tensor: ClassVar[bool] = False
    # False if `_get` builds its tensor anew, so that changing it does not change the node.
    _stable_leaves: ClassVar[bool] = True
    # True if `_get` also builds non-tensor data anew, which must be put back after a change.
    _external: ClassVar[bool] = False
    _locked: bool = False

    def _keys(self) -> Iterable[str]:
        """The keys, in order."""
        raise NotImplementedError

    def _get(self, key: str) -> Any:
        """The value, or None if there is none."""
        raise NotImplementedError

    def _put(self, key: str, value: Any) -> None:
        """Bind `key` to a value that fits."""
        raise NotImplementedError

    def _drop(self, key: str) -> None:
        """Remove an entry that exists."""
        raise NotImplementedError

    def _write(self, key: str, index: Any, value: Any) -> None:
        """`leaf[index] = value` on the stored tensor. An index of `...` stands for all of it."""
        leaf = self._get(key)
        if index is ... and isinstance(value, Tensor) and value.ndim <= leaf.ndim:
            leaf.copy_(value)
        elif isinstance(value, Tensor) and value.dtype is not leaf.dtype:
            leaf[index] = value.to(leaf.dtype)  # With an index tensor, torch does not convert.
        else:
            leaf[index] = value

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        """The unchecked constructor of results: a new, unlocked node that owns `entries`."""
        return builtin.TensorDict._new(entries, batch_size, names, device)  # type: ignore[return-value]

    # These follow from the primitives. A kind overrides them only to be faster.

    def _has(self, key: str) -> bool:
        return key in self._keys()

    def _items(self) -> Iterable[tuple[str, Any]]:
        return [(key, self._get(key)) for key in self._keys()]

    def _copied_items(self) -> dict[str, Any]:
        """`_items` as a new dict."""
        return dict(self._items())

    def _children(self) -> Iterable[Node]:
        """The nodes that this one holds."""
        return [value for _, value in self._items() if isinstance(value, Node)]

    def _peek(self, key: str) -> Any:
        """`_get`, except that a tensor which is costly to read may be any tensor of its class."""
        inner = self._unwrapped()
        return self._get(key) if inner is self else inner._peek(key)

    def _glance(self) -> Iterable[tuple[str, Any]]:
        """`_items`, with the values that `_peek` gives."""
        return [(key, self._peek(key)) for key in self._keys()]

    def _child(self, key: str) -> Any:
        """The node under `key`, or None if a tensor or nothing is there."""
        value = self._peek(key)
        return value if isinstance(value, Node) else None

    # Hooks for kinds whose entries other processes write at the same time.

    def _in_one_step(self, call: Callable[[], Any]) -> Any:
        """`call()`, whose reads and writes others see as one. It may be called several times."""
        return call()

    def _kept(self, key: str) -> Any:
        """`_get`, or anything else that `_put` takes to bring the entry back."""
        return self._get(key)

    def _write_objects(self, key: str, index: Any, value: Node) -> bool:
        """Write `index` of non-tensor data and nothing else of it, and say so. Or do nothing."""
        return False

    # Hooks for kinds that wrap a node, or that declare their fields.

    def _unwrapped(self) -> Node:
        """The node that holds the entries and the lock: this one, unless it is a wrapper."""
        return self

    def _wrap(self, result: Any) -> Any:
        """What a caller gets in place of `result`, a new node made from the unwrapped one."""
        return result

    @classmethod
    def _adopt(cls, tensordict: Any) -> Any:
        """What a class method returns for a tensordict that it has built."""
        return tensordict

    def _check_key(self, key: str) -> None:
        """Raise if this kind cannot hold an entry under `key`."""

    def _cast(self, key: Any, value: Any) -> Any:
        """A value on its way in, before the usual conversion."""
        return value

    def _unset_fields(self) -> Iterable[str]:
        """The declared fields that are None, and so have no entry."""
        return ()

    # The hook for nodes that are made of other nodes. A lazy stack's parts are its members, and any
    # other node is its own one part. Code that works part by part never stacks a leaf, so it also
    # serves members whose keys and shapes differ.

    def _parts(self, *others: Any) -> Iterator[tuple[Any, ...]]:
        """Each part, with the matching piece of each of `others`, which share the batch size."""
        yield (self, *others)

    def _by_part(self, function: Callable[..., Any], *others: Any) -> Any:
        """`function(part, *pieces)` for each part, put together into a node like this one."""
        return function(self, *others)

    def _has_members(self) -> bool:
        """Whether the parts are other nodes."""
        for (part,) in self._parts():
            return part is not self
        return True

    # Walks.

    def _holding(self, entries: dict[str, Any]) -> Self:
        """A new node with these entries, and this one's batch size, names and device."""
        return self._like(entries, self._batch_size, self._names, self._device)

    def _map(self, function: Callable[[Tensor], Tensor], device: Any = NO_DEFAULT) -> Self:
        """A new tree with `function(leaf)` for each tensor. It must keep the batch dimensions."""

        def on_part(part: Node) -> Node:
            entries = {
                key: function(value) if isinstance(value, Tensor) else value._map(function, device)
                for key, value in part._items()
            }
            new_device = part._device if device is NO_DEFAULT else device
            return part._like(entries, part._batch_size, part._names, new_device)

        return self._by_part(on_part)

    def _map_(self, function: Callable[[Tensor], object]) -> Self:
        """Call `function`, which changes its argument in place, on each tensor."""
        for part, key, leaf in self._slots():
            function(leaf)
            if not part._stable_leaves:
                part._write(key, ..., leaf)
        return self

    def _slots(self) -> list[tuple[Node, str, Tensor]]:
        """Each stored tensor of the tree, with the part that holds it and its key there."""
        slots = []
        for (part,) in self._parts():
            for key, value in part._items():
                if isinstance(value, Tensor):
                    slots.append((part, key, value))
                else:
                    slots += value._slots()
        return slots

    def _tensors(self) -> list[Tensor]:
        """The stored tensors of the tree."""
        return [leaf for _, _, leaf in self._slots()]

    def _layout_below(self, child: Node, batch_size: Size, names: Names) -> tuple[Size, Names]:
        """The batch size and names of `child` once this node's have become the given ones."""
        ndim = len(self._batch_size)
        if len(child._batch_size) <= ndim:
            return batch_size, names
        extra = child._batch_size[ndim:]
        own = spelled(child._names, ndim + len(extra))[ndim:]
        return batch_size + extra, as_names(spelled(names, len(batch_size)) + own)


class _Unset(Enum):
    """An enum, because the compiler can read no other object from a parameter's default."""

    UNSET = 0

    def __repr__(self) -> str:
        return "..."


UNSET: Any = _Unset.UNSET
