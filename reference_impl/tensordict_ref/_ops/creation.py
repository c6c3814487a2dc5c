"""New leaves in the image of existing ones."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Size, Tensor

from .._core import builtin
from .._core.aliases import Device
from .._core.builtin import T
from .._core.dims import Names, as_names, as_size, spelled
from .._core.keys import Key, as_path
from .._core.leaves import is_tensor_collection
from .._core.methods import Method, named
from .._core.node import NO_DEFAULT, BatchExempt
from .._core.torch_functions import implements
from .._core.trees import locked_like, missing

Maker = Callable[[Tensor, Size], Tensor]
Schema = Mapping[Any, tuple[Sequence[int], torch.dtype]]


def factory(name: str, filling: str) -> Method:
    def method(
        self: T,
        *size: int | Sequence[int],
        dtype: torch.dtype | None = None,
        device: Device = NO_DEFAULT,
        requires_grad: bool = False,
        layout: torch.layout = torch.strided,
        pin_memory: bool | None = None,
        empty_lazy: bool = False,
    ) -> T:
        options = _options(dtype, device, requires_grad, layout, pin_memory)
        shape: Any = size[0] if len(size) == 1 else size
        return _with_new_leaves(
            self, lambda leaf, to: getattr(leaf, name)(to, **options), shape, device, empty_lazy
        )

    return named(method, name, f"Return a tensordict of another batch size, {filling}.")


def new_full(
    self: T,
    size: int | Sequence[int],
    fill_value: Any,
    *,
    dtype: torch.dtype | None = None,
    device: Device = NO_DEFAULT,
    requires_grad: bool = False,
    layout: torch.layout = torch.strided,
    pin_memory: bool | None = None,
    empty_lazy: bool = False,
) -> T:
    """Return a tensordict of another batch size, filled with one value."""
    options = _options(dtype, device, requires_grad, layout, pin_memory)
    return _with_new_leaves(
        self, lambda leaf, to: leaf.new_full(to, fill_value, **options), size, device, empty_lazy
    )


def new_tensor(
    self: T,
    data: Any,
    *,
    dtype: torch.dtype | None = None,
    device: Device = NO_DEFAULT,
    requires_grad: bool = False,
    pin_memory: bool | None = None,
) -> T:
    """Return a tensordict whose leaves are copies of `data`, each in the dtype of its model."""
    if not isinstance(data, Tensor) and not is_tensor_collection(data):
        # Python floats must reach a float64 leaf whole.
        data = torch.as_tensor(data, dtype=_widest(data))
    device = data.device if device is NO_DEFAULT else _as_device(device)

    def copy(leaf: Tensor, source: Tensor) -> Tensor:
        new = source.detach().to(device or source.device, dtype or leaf.dtype, copy=True)
        return (new.pin_memory() if pin_memory else new).requires_grad_(requires_grad)

    return _copied(self, data, copy, device)


def zero_(self: T) -> T:
    """Fill every tensor with zeros, in place."""
    return self._map_(Tensor.zero_)


def fill_(self: T, key: Key, value: float | bool) -> T:
    """Fill one entry with a value, in place."""
    path = as_path(key)
    owner = self._find(path[:-1])
    if owner is None or isinstance(owner, Tensor) or not owner._has(path[-1]):
        raise missing(self, key)
    for (part,) in owner._parts():
        entry = part._get(path[-1])
        if isinstance(entry, Tensor):
            part._write(path[-1], ..., value)
        else:
            entry._map_(lambda leaf: leaf.fill_(value))
    return self


def from_schema(
    cls: type[T],
    schema: Schema,
    *,
    batch_size: Sequence[int] | None = None,
    storage: str | None = None,
    device: Device = None,
    **kwargs: Any,
) -> T:
    """Allocate a tensordict of zeros from the shape and dtype of each entry."""
    return cls._adopt(_allocated(schema, as_size(batch_size), storage, device, kwargs))


def _allocated(
    schema: Schema, size: Size, storage: Any, device: Any, options: dict[str, Any]
) -> Any:
    if storage in ("redis", "dragonfly"):
        return builtin.TensorDictStore.from_schema(
            schema, batch_size=size, device=device, backend=storage, **options
        )
    if storage not in (None, "shared", "memmap", "h5", "zarr"):
        raise ValueError(
            f"Unknown storage {storage!r}: give None, "
            "'shared', 'memmap', 'h5', 'zarr', 'redis' or 'dragonfly'."
        )
    if options and storage in (None, "shared"):
        raise TypeError(f"from_schema() takes no option {sorted(options)} for storage={storage!r}.")
    if storage == "memmap" and device is not None and torch.device(device).type != "cpu":
        raise ValueError(f"Memory-mapped storage is on the CPU, and cannot be on {device}.")
    template = blank_from(schema, size)
    if storage == "memmap":
        return template.memmap_like(**options)
    if storage in ("h5", "zarr"):
        return getattr(template, f"to_{storage}")(device=device, **options)
    result = torch.zeros_like(template, device=device, memory_format=torch.contiguous_format)
    return result.share_memory_() if storage == "shared" else result


def blank_from(schema: Schema, size: Size) -> Any:
    """Zeros, with one element for each leaf, so that nothing large is allocated on the way out."""
    shapes = {
        key: torch.zeros((), dtype=dtype).expand((*size, *shape))
        for key, (shape, dtype) in schema.items()
    }
    return builtin.TensorDict(shapes, size)


def _options(dtype: Any, device: Any, grad: bool, layout: Any, pin: bool | None) -> dict[str, Any]:
    """The keywords for torch's `new_*` methods."""
    device = None if device is NO_DEFAULT else device
    return {
        "dtype": dtype,
        "device": device,
        "requires_grad": grad,
        "layout": layout,
        "pin_memory": pin,
    }


def _as_device(device: Any) -> Any:
    return device if device is None or device is NO_DEFAULT else torch.device(device)


def _with_new_leaves(
    self: T, make: Maker, size: int | Sequence[int], device: Any, empty_lazy: bool
) -> T:
    size, ndim = as_size(size), len(self._batch_size)
    # Names line up from the right, as dimensions do when they broadcast.
    names = as_names((spelled(None, len(size)) + spelled(self._names, ndim))[ndim:])
    return _resized(
        self,
        lambda leaf: make(leaf, size + leaf.shape[ndim:]),
        size,
        names,
        _as_device(device),
        empty_lazy,
    )


def _widest(data: Any) -> torch.dtype | None:
    return torch.float64 if torch.as_tensor(data).is_floating_point() else None


def _constant(value: Any, size: Size, names: Names, device: Any) -> Any:
    """Non-tensor data for another batch size. Per-row objects do not fit, and become None."""
    if isinstance(value, builtin.NonTensorStack):
        return builtin.NonTensorData(None, batch_size=size, names=names, device=device)
    return value._like({}, size, names, device)


def _resized(node: Any, make: Any, size: Size, names: Names, device: Any, empty_lazy: bool) -> Any:
    inner = node._unwrapped()
    own_device = node._device if device is NO_DEFAULT else device
    if node._is_non_tensor:
        return _constant(node, size, names, own_device)
    if (
        empty_lazy
        and isinstance(inner, builtin.LazyStackedTensorDict)
        and inner.stack_dim < len(size)
    ):
        blank = _blank(inner, size, names, own_device)
        return builtin.TensorDict.lazy_stack(
            [row.clone() for row in blank.unbind(inner.stack_dim)], inner.stack_dim
        )
    entries = {}
    for key, value in node._items():
        if isinstance(value, BatchExempt):
            entries[key] = value._rebatched(size)
        elif isinstance(value, Tensor):
            entries[key] = make(value)
        else:
            own_size, own_names = node._layout_below(value, size, names)
            entries[key] = _resized(value, make, own_size, own_names, device, empty_lazy)
    return node._like(entries, size, names, own_device)


def _blank(node: Any, size: Size, names: Names, device: Any) -> Any:
    """The nested tensordicts of `node`, with no leaves."""
    ((first,), *_) = node._parts()
    entries = {}
    for key, value in first._items():
        if not isinstance(value, Tensor) and not value._is_non_tensor and node._has(key):
            child = node._get(key)
            own_size, own_names = node._layout_below(child, size, names)
            entries[key] = _blank(child, own_size, own_names, device)
    return builtin.TensorDict._new(entries, size, names, device)


def _copied(node: Any, data: Any, copy: Callable[[Tensor, Tensor], Tensor], device: Any) -> Any:
    size = data.shape
    if node._is_non_tensor:
        return _constant(node, size, None, device)
    entries = {}
    for key, value in node._items():
        is_tensor = isinstance(value, Tensor)
        source = data if isinstance(data, Tensor) else data._get(key)
        if source is None and (is_tensor or not value._is_non_tensor):
            raise missing(data, key)
        if isinstance(value, BatchExempt):
            entries[key] = value._rebatched(size)
        elif is_tensor:
            entries[key] = copy(value, source)
        else:
            entries[key] = _copied(value, data if value._is_non_tensor else source, copy, device)
    return node._like(entries, size, None, device)


def _register_like(function: Callable[..., Tensor]) -> None:
    @implements(function)
    def like(input: Any, *args: Any, **kwargs: Any) -> Any:
        device = NO_DEFAULT if kwargs.get("device") is None else torch.device(kwargs["device"])
        result = input._map(lambda leaf: function(leaf, *args, **kwargs), device)
        return locked_like(input, result)


for _name in ("zeros", "ones", "empty", "full", "rand", "randn"):
    _register_like(getattr(torch, f"{_name}_like"))
