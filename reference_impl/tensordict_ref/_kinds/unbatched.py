"""A tensor that belongs to the batch as a whole."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import torch
from torch import Size, Tensor
from torch.compiler import is_dynamo_compiling

from .._core.dims import as_size
from .._core.node import BatchExempt
from .._io.directory.views import admit_to_compiled_graphs, check_mapped_write


class UnbatchedTensor(BatchExempt):
    """A tensor of any shape, which the batch operations of a tensordict pass on unchanged."""

    _batch_size = Size()

    def __new__(cls, data: Any, batch_size: Sequence[int] | None = None) -> Self:
        self = torch.as_tensor(data).as_subclass(cls)
        self._batch_size = as_size(batch_size)
        return self

    def __init__(self, data: Any, batch_size: Sequence[int] | None = None) -> None:
        pass

    @classmethod
    def __torch_function__(
        cls, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        if is_dynamo_compiling():
            admit_to_compiled_graphs()
        elif args:
            check_mapped_write(func, args[0])
        result = super().__torch_function__(func, types, args, kwargs)
        # The compiler cannot read `vars` of a tensor. Assigning anew changes no in-place result.
        if isinstance(result, cls) and (is_dynamo_compiling() or "_batch_size" not in vars(result)):
            sizes = (arg._batch_size for arg in args if isinstance(arg, cls))
            result._batch_size = next(sizes, Size())
        return result

    def _rebatched(self, batch_size: Size) -> Tensor:
        if batch_size == self._batch_size:
            return self
        if not is_dynamo_compiling():
            return type(self)(self, batch_size)
        alias: Any = self.view_as(self)  # The compiler cannot call `as_subclass` on a subclass.
        alias._batch_size = batch_size
        return alias

    @property
    def batch_size(self) -> Size:
        """The batch size of the tensordict that holds the tensor."""
        return self._batch_size

    @batch_size.setter
    def batch_size(self, batch_size: Sequence[int]) -> None:
        self._batch_size = as_size(batch_size)

    def copy(self) -> Self:
        """Return another unbatched tensor on the same memory."""
        return type(self)(self, self._batch_size)

    def item(self) -> int | float | bool:
        """Return the one element as a Python number."""
        return self.as_subclass(Tensor).item()

    def numpy(self, *, force: bool = False) -> np.ndarray:
        """Return the elements as a NumPy array."""
        return self.as_subclass(Tensor).numpy(force=force)

    def tolist(self) -> Any:
        """Return the elements in nested lists."""
        return self.as_subclass(Tensor).tolist()

    def __reduce_ex__(self, protocol: Any) -> Any:
        if vars(self).keys() - {"_batch_size"}:
            return super().__reduce_ex__(protocol)
        data = self.as_subclass(Tensor).detach().requires_grad_(self.requires_grad)
        return type(self), (data, self._batch_size)

    def __repr__(self) -> str:  # type: ignore[override]
        return f"{type(self).__name__}({self.as_subclass(Tensor)!r})"
