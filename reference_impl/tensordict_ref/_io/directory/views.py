"""Tensors on a mapped file. Their views stay tied to it, in this process and in workers.

A save makes new files, so a write through an earlier mapping would reach no file. Only
`__torch_function__` sees every write, and only a subclass has one, so views are a subclass too.
"""

from __future__ import annotations

import copy
import functools
import re
from multiprocessing.reduction import ForkingPickler
from typing import Any, Self

import torch
from torch import Tensor, UntypedStorage
from torch._C import DisableTorchFunctionSubclass
from torch.multiprocessing.reductions import reduce_storage
from torch.nested._internal.nested_tensor import NestedTensor

from ..._core import builtin
from .mappings import Origin, layout_of, map_again, origin_of, with_layout

_VIEW_NAMES = """
    H T __getitem__ adjoint as_strided broadcast_to chunk diagonal dsplit expand expand_as flatten
    hsplit imag mH mT moveaxis movedim narrow permute ravel real reshape reshape_as select split
    split_with_sizes squeeze swapaxes swapdims t tensor_split transpose unbind unflatten unfold
    unsqueeze view view_as view_as_complex view_as_real vsplit
    _nested_get_values _nested_view_from_jagged
"""
_WRITING_OPERATOR = re.compile(
    "__(setitem|i(add|and|div|floordiv|lshift|mod|mul|or|pow|rshift|sub|truediv|xor))__"
)
_KEEPING_VALUES = frozenset(["detach_", "requires_grad_", "share_memory_"])


class FileTensor(Tensor):
    """A tensor whose memory may be a file. It refuses writes once a save has replaced that file."""

    _origin: Origin | None = None

    @classmethod
    def __torch_function__(
        cls, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        kwargs = kwargs or {}
        if torch.compiler.is_dynamo_compiling():
            admit_to_compiled_graphs()
            with DisableTorchFunctionSubclass():
                return func(*args, **kwargs)
        effect = _checked_effect(func, args, kwargs)
        if len(types) > 1 and not all(t is Tensor or issubclass(t, FileTensor) for t in types):
            # The other class decides, as it would beside a plain tensor.
            plain = _plain(args)
            result = func(*plain, **{name: _plain(value) for name, value in kwargs.items()})
            if args and result is plain[0]:
                return args[0]
            return _tied(result, args[0]) if args and effect == "view" else result
        with DisableTorchFunctionSubclass():
            result = func(*args, **kwargs)
            if effect == "view" or (effect == "detach" and cls is MappedView):
                return _tied(result, args[0] if args else kwargs.get("input"))
        return result

    def share_memory_(self) -> Self:
        """Return the tensor. Moving it to torch's shared memory would cut it off from its file."""
        return self if self._origin and self._origin.shared else super().share_memory_()

    def _matches_file(self) -> bool:
        """Whether mapping the path anew gives these values."""
        was_written = getattr(self.untyped_storage(), "_was_written", False)
        return self._origin is not None and self._origin.is_current() and not was_written


class MappedView(FileTensor):
    """A view of a mapped file, which prints, pickles and copies as the plain tensor it is."""

    def __repr__(self, *, tensor_contents: Any = None) -> Any:  # type: ignore[override]
        return repr(_plain(self))

    def __format__(self, format_spec: str) -> str:
        return format(_plain(self), format_spec)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self._detached().__reduce_ex__(protocol)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return copy.deepcopy(self._detached(), memo)

    def _detached(self) -> Tensor:
        data = _plain(self).detach()
        if getattr(self, "_is_param", False):
            return torch.nn.Parameter(data, self.requires_grad)
        return data.requires_grad_(self.requires_grad)


class MappedJagged(NestedTensor):
    """The same for a jagged tensor, whose own kernels write its values past any hook of theirs."""

    _origin: Origin | None = None

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if torch.compiler.is_dynamo_compiling():
            with DisableTorchFunctionSubclass():
                return func(*args, **kwargs or {})
        effect = _checked_effect(func, args, kwargs or {})
        result = super().__torch_function__(func, types, args, kwargs)
        return _tied(result, args[0]) if args and effect in ("view", "detach") else result

    @staticmethod
    def __tensor_unflatten__(*parts: Any) -> Any:
        """A compiled graph takes only inputs of the class that this gave for tracing."""
        return tie(NestedTensor.__tensor_unflatten__(*parts), None)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self._detached().__reduce_ex__(protocol)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return copy.deepcopy(self._detached(), memo)

    def _detached(self) -> Tensor:
        with DisableTorchFunctionSubclass():
            return self.detach().requires_grad_(self.requires_grad)


# A printed tensordict names the class of each leaf.
MappedView.__name__ = "Tensor"
MappedJagged.__name__ = "NestedTensor"


class _Unreachable(Tensor):
    """What a worker gets if a save replaces the file in transit. Raising then hangs a pool."""

    _origin: Origin

    @classmethod
    def __torch_function__(
        cls, func: Any, types: Any, args: tuple[Any, ...] = (), kwargs: Any = None
    ) -> Any:
        if getattr(func, "__name__", "") in ("__get__", "size", "dim", "numel"):
            with DisableTorchFunctionSubclass():
                return func(*args, **kwargs or {})
        raise RuntimeError("A save replaced the file of this tensor on its way to this process.")


def admit_to_compiled_graphs() -> None:
    """Torch 2.13 checks a graph's first run in a mode that refuses each subclass not listed."""
    from torch._functorch._aot_autograd import runtime_wrappers

    known = getattr(runtime_wrappers, "HANDLED_TYPES", None)
    if known is not None and MappedView not in known:
        ours = *FileTensor.__subclasses__(), builtin.UnbatchedTensor
        vars(runtime_wrappers)["HANDLED_TYPES"] = (*known, *ours)


# As `assume_constant_result` does, without importing the compiler: run it, and do not trace it.
admit_to_compiled_graphs._dynamo_marked_constant = True  # type: ignore[attr-defined]


def tie(data: Tensor, origin: Origin | None, cls: Any = MappedView) -> Any:
    """`data`, whose memory is that file, as a tensor that knows so."""
    view: Any = data
    if isinstance(data, NestedTensor):
        if data._is_view() and not data.requires_grad:
            view = data.detach()  # The compiler would trace it as torch's own class, and refuse it.
        view.__class__ = MappedJagged  # `as_subclass` would leave its values behind.
    else:
        view = data.as_subclass(cls)
    view._origin = origin
    return view


@functools.lru_cache(1024)
def _effect(func: Any) -> str | None:
    name = getattr(func, "__name__", "")
    if name == "__get__":  # A property.
        name = getattr(func.__self__, "__name__", "")
    name = name.partition(".")[0]  # An overload, such as `add_.Tensor`.
    if _WRITING_OPERATOR.fullmatch(name) or (name.endswith("_") and not name.endswith("__")):
        return None if name in _KEEPING_VALUES else "write"
    # `nn.Parameter` asks that `detach` keep the class of what it is given.
    return "view" if name in _VIEW_NAMES.split() else "detach" if name == "detach" else None


def _checked_effect(func: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> str | None:
    """The effect of a call, once it is sure that what the call writes would not be lost."""
    effect = _effect(func)
    if effect == "write" or kwargs.get("inplace"):
        before_write(args[0] if args else next(iter(kwargs.values())))
    if "out" in kwargs:
        before_write(kwargs["out"])
    return effect


def before_write(target: Any) -> None:
    if isinstance(target, (list, tuple)):
        for item in target:
            before_write(item)
    elif isinstance(target, (FileTensor, MappedJagged)) and (origin := target._origin):
        if origin.shared:
            origin.check_writable()
        else:
            _data(target).untyped_storage()._was_written = True  # type: ignore[attr-defined]


def check_mapped_write(func: Any, target: Any) -> None:
    """What `FileTensor` checks, for a class of tensor that only its storage ties to a file."""
    if _effect(func) == "write" and isinstance(target, Tensor) and target.layout is torch.strided:
        with DisableTorchFunctionSubclass():
            origin = origin_of(target.untyped_storage()) if torch._C._has_storage(target) else None
        if origin and origin.shared:
            origin.check_writable()


def _plain(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    return value.as_subclass(Tensor) if isinstance(value, FileTensor) else value


def _tied(result: Any, source: Any) -> Any:
    if not isinstance(source, (FileTensor, MappedJagged)) or source._origin is None:
        return result
    if type(result) in (list, tuple):
        return type(result)(_tied(item, source) for item in result)
    if type(result) is not Tensor and type(result) is not NestedTensor:
        return result
    is_view = torch._C._is_alias_of(_data(result), _data(source))  # type: ignore[attr-defined]
    return tie(result, source._origin) if is_view else result


def _data(tensor: Any) -> Tensor:
    """The tensor that has the memory."""
    return tensor._values if type(tensor) in (NestedTensor, MappedJagged) else tensor


# Left to itself, `multiprocessing` moves a storage to shared memory, and so off its file.


def send_tensor(tensor: FileTensor) -> Any:
    """How `multiprocessing` pickles a tensor on a file: by the file's name, if that is enough."""
    origin, cls = tensor._origin, type(tensor)
    if origin is None:
        return tensor.__reduce_ex__(2)
    with DisableTorchFunctionSubclass():
        if not tensor._matches_file() or tensor.is_conj() or tensor.is_neg():
            return tie, (tensor.detach().clone(), origin._replace(is_copy=True), cls)
        place = tensor.untyped_storage().nbytes(), tensor.dtype, layout_of(tensor)
        return _received_tensor, (cls, origin, *place, tensor.requires_grad)


def _send_jagged(leaf: MappedJagged) -> Any:
    """Its values travel as their storage does."""
    origin = leaf._origin
    if origin and not (origin.shared and origin.is_current()):
        origin = origin._replace(is_copy=True)
    return tie, (leaf._detached(), origin)


def _received_tensor(
    cls: Any, origin: Origin, nbytes: int, dtype: torch.dtype, layout: Any, requires_grad: bool
) -> Any:
    storage = map_again(origin, nbytes)
    if storage is None:
        shape = layout[0][:, 0].shape if isinstance(layout[0], Tensor) else layout[0]
        return tie(torch.empty((), dtype=dtype, device="cpu").expand(shape), origin, _Unreachable)
    return tie(with_layout(storage, dtype, layout), origin, cls).requires_grad_(requires_grad)


def _send_storage(storage: UntypedStorage) -> Any:
    """The same for plain tensors on a mapping, such as parameters. Other storages go to torch."""
    origin = origin_of(storage)
    if origin is None:
        return reduce_storage(storage)
    if origin.shared and origin.is_current():
        return _received_storage, (origin, storage.nbytes())
    return _as_is, (storage.clone(),)


def _received_storage(origin: Origin, nbytes: int) -> UntypedStorage:
    storage = map_again(origin, nbytes)
    if storage is None:
        raise RuntimeError(f"A save replaced {origin.path} on its way to this process.")
    return storage


def _as_is(value: Any) -> Any:
    return value


ForkingPickler.register(MappedView, send_tensor)
ForkingPickler.register(MappedJagged, _send_jagged)
ForkingPickler.register(UntypedStorage, _send_storage)
