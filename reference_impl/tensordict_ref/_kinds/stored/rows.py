"""Parts of stored tensordicts: the rows that an index needs, and views that write through."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from torch import Size, Tensor

from ..._base import TensorDictBase
from ..._core import builtin
from ..._core.dims import Names
from ..._core.index import Index, is_view, plain_index, selection, selects_all
from ..._core.keys import try_path
from ..._core.locks import lock_below
from ..._core.node import BatchExempt, Node
from ..._ops.indexing.plan import Plan
from .. import window


class External(TensorDictBase):
    """A node that reads its entries from elsewhere. What is computed from it is a `TensorDict`."""

    _stable_leaves = False
    _external = True

    def _gives_window(self, index: Index) -> bool:
        """Whether `self[index]`, for ints and slices, reads and writes in place."""
        return True

    def _window(self, index: Index, batch_size: Size, names: Names) -> Window:
        return Window(self, index, batch_size, names)

    def __getitem__(self, index: Any) -> Any:
        """Read an entry by its key, or index the batch dimensions."""
        if not try_path(index):
            size = self._batch_size
            plain, taken = plain_index(index, size)
            if taken <= len(size) and is_view(plain) and not selects_all(plain):
                layout = selection(plain, size, self._names)
                if self._gives_window(plain):
                    return self._window(plain, *layout)
        return super().__getitem__(index)

    def _indexed(self, value: Any, index: Index, size: Size, names: Names) -> Any:
        """An entry of `self[index]`. A batched tensor is given as it was read, already indexed."""
        if isinstance(value, Node):
            return value._index(index, *self._layout_below(value, size, names))
        return value._rebatched(size) if isinstance(value, BatchExempt) else value

    def _peek_at(self, key: str, index: Index) -> Any:
        """`_peek`, with a batched tensor indexed."""
        value = self._peek(key)
        return value[index] if type(value) is Tensor else value


class Window(External, window.Window):
    """Part of the batch of a stored tensordict. It holds no data, and writes go to the source."""

    def __init__(self, source: Any, index: Index, batch_size: Size, names: Names) -> None:
        super().__init__(source, index, batch_size, names)
        self._selected = batch_size
        self._nested: dict[str, Window] = {}
        self._added: set[str] = set()

    def __reduce_ex__(self, protocol: Any) -> Any:
        # What a worker of a data loader sends back is the rows, and not the way to them.
        return builtin.TensorDict, (), self.to_tensordict().__getstate__()

    def _get(self, key: str) -> Any:
        value = self._peek(key)
        return self._source._read_at(key, self._at) if type(value) is Tensor else value

    def _children(self) -> Iterable[Node]:
        return [value for _, value in self._peek_items() if isinstance(value, Window)]

    def _peek_shape(self, key: str) -> Any:
        return self._peek(key)

    def _peek(self, key: str) -> Any:
        source, layout = self._source, (self._selected, self._names)
        value = source._peek_at(key, self._at)
        if not isinstance(value, External):
            return source._indexed(value, self._at, *layout)
        if key not in self._nested or self._nested[key]._source is not value:
            self._nested[key] = value._window(self._at, *source._layout_below(value, *layout))
            lock_below(self, self._nested[key])
        return self._nested[key]

    def _put(self, key: str, value: Any) -> None:
        old = self._peek(key)
        if type(old) is Tensor and isinstance(value, Tensor):
            self._write(key, ..., value)
            return
        plan, source = Plan(creates=True), self._holding({key: value})
        plan._part(self._source, self._at, self._selected, source, ())
        plan.run()
        if old is None:
            self._added.add(key)

    def _drop(self, key: str) -> None:
        if key not in self._added:
            raise RuntimeError(
                f"Cannot remove {key!r} from part of a stored tensordict. Remove it from the whole."
            )
        self._source._drop(key)
