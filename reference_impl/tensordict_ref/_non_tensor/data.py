"""Python objects as entries: one for the whole batch, or one for each position."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

import torch
from torch import Size, Tensor

from .._core.collection import TensorCollection
from .._core.dims import Names, as_names, as_size
from .._lazy.stack import LazyStackedTensorDict


class NonTensorData(TensorCollection):
    """One object that stands for every position of a batch."""

    _is_non_tensor = True

    def __init__(
        self,
        data: Any,
        *,
        batch_size: Sequence[int] | None = None,
        device: Any = None,
        names: Sequence[str | None] | None = None,
    ) -> None:
        self._object = data
        self._batch_size = as_size(batch_size)
        self._names = as_names(names)
        self._device = None if device is None else torch.device(device)

    @classmethod
    def _new(cls, data: Any, batch_size: Size, names: Names, device: torch.device | None) -> Self:
        return cls(data, batch_size=batch_size, names=names, device=device)

    def _keys(self) -> Iterable[str]:
        return ()

    def _get(self, key: str) -> Any:
        return None

    def _like(
        self, entries: dict[str, Any], batch_size: Size, names: Names, device: torch.device | None
    ) -> Self:
        return self._new(self._object, batch_size, names, device)

    def _content(self) -> Any:
        """What `td[key]` gives for this entry."""
        return self._object

    @property
    def data(self) -> Any:
        return self._object

    def tolist(self) -> Any:
        return [row.tolist() for row in self.unbind(0)] if self._batch_size else self._object


class NonTensorStack(LazyStackedTensorDict):
    """One object for each position of a batch."""

    _is_non_tensor = True

    def __init__(self, *items: Any, **options: Any) -> None:
        members = [x if isinstance(x, TensorCollection) else NonTensorData(x) for x in items]
        super().__init__(*members, **options)

    def _content(self) -> Any:
        return self.tolist()

    def tolist(self) -> Any:
        rows = self.tensordicts if self.stack_dim == 0 else self.unbind(0)
        return [row.tolist() for row in rows]

    def _index(self, index: tuple[Any, ...], batch_size: Size, names: Names) -> Any:
        return self._reshape(lambda positions: positions[index], batch_size, names)

    def _reshape(self, function: Callable[[Tensor], Tensor], batch_size: Size, names: Names) -> Any:
        # The objects go wherever the operation takes their positions.
        positions = torch.arange(self._batch_size.numel()).reshape(self._batch_size)
        objects = _cells(self)

        def gather(where: Any) -> Any:
            return (
                NonTensorStack(*map(gather, where)) if isinstance(where, list) else objects[where]
            )

        return gather(function(positions).tolist())


def _cells(node: Any) -> list[NonTensorData]:
    if not node._batch_size:
        return [node]
    rows = node.tensordicts if isinstance(node, NonTensorStack) else node.unbind(0)
    return [cell for row in rows for cell in _cells(row)]
