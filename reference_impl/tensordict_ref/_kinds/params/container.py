"""A tensordict that is also an `nn.Module`."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from copy import deepcopy
from typing import Any, Self, TypeVar, cast

import torch
from torch import Tensor, nn
from torch._subclasses.fake_tensor import FakeTensor

from ..._base import TensorDictBase
from ..._core import builtin
from ..._core.blocks import on_exit
from ..._core.keys import Key, Path, try_path
from ..._core.locks import lock, unlock
from ..._core.node import Node
from ..._core.roles import leaves_by_path, refilled, restore_roles, roles_kept
from ..._core.trees import nodes_of
from ..._core.uninitialized import is_lazy
from ..wrapper import Wrapper
from .branches import watch
from .registry import ModuleState
from .view import ParamsView

F = TypeVar("F", bound=Callable[..., Any])
_TRAINABLE = (torch.float16, torch.float32, torch.float64)


def _restructuring(inherited: F) -> F:
    """The method, which may also change a tensordict that `lock=True` guards."""

    @functools.wraps(inherited)
    def method(self: TensorDictParams, *args: Any, **kwargs: Any) -> Any:
        with self._unguarded():
            return inherited(self, *args, **kwargs)

    return cast(F, method)


def _untracked(inherited: F) -> F:
    """The in-place method, hidden from autograd, which refuses writes into parameters."""
    return cast(F, torch.no_grad()(inherited))


def _rewrapping(inherited: F) -> F:
    """The method, whose result is a `TensorDictParams` again."""

    @functools.wraps(inherited)
    def method(self: TensorDictParams, *args: Any, **kwargs: Any) -> Any:
        with roles_kept(self) if kwargs.get("inplace") else nullcontext():
            result = getattr(self._tensordict, inherited.__name__)(*args, **kwargs)
        params = self if result is self._tensordict else self._rewrapped(result)
        if result._pending:
            on_exit(params, self, result._pending[1], *result._pending[2])
        return params

    return cast(F, method)


class TensorDictParams(Wrapper, TensorDictBase, ModuleState):  # type: ignore[misc]
    """A tensordict whose leaves are the parameters and buffers of a module."""

    __hash__ = object.__hash__

    def __init__(
        self,
        parameters: TensorDictBase | Mapping[Any, Any] | None = None,
        *,
        no_convert: bool = False,
        lock: bool = False,
        **kwargs: Any,
    ) -> None:
        nn.Module.__init__(self)
        self._tensordict = _content(parameters, kwargs)
        self.no_convert = no_convert
        self._get_hooks: list[Callable[[TensorDictParams, Tensor], Any]] = []
        # A guarded tensordict stays locked, and this wrapper has a lock of its own.
        self._guards = lock or self._tensordict._locked
        self._own_lock = False
        self._convert(self._tensordict)
        if lock:
            self._tensordict.lock_()

    def _wrap(self, result: Any) -> Any:
        return result

    def _rewrapped(self, result: Any) -> TensorDictParams:
        """`result`, a copy of the content, with parameters and ties where this one has them."""
        made: dict[int, Tensor] = {}
        for old, (part, key, new) in zip(self._tensors(), result._slots(), strict=True):
            if isinstance(old, nn.Parameter) and new is not old:
                trains = old.requires_grad and (new.is_floating_point() or new.is_complex())
                part._put(key, made.setdefault(id(old), nn.Parameter(new.detach(), trains)))
        params = TensorDictParams(result, no_convert=True)
        params.no_convert = self.no_convert
        params._guards = self._guards and result._locked
        params._own_lock = self._own_lock
        params._watch(nodes_of(result))
        return params

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._watch(nodes_of(self._tensordict))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # Through `memo`, so that a parameter which a module also holds elsewhere stays one.
        content = _deep_copy(self._tensordict, memo)
        memo[id(self._tensordict)] = content.lock_() if self._guards else content
        copy = memo[id(self)] = object.__new__(type(self))
        copy.__setstate__(deepcopy(self.__getstate__(), memo))
        copy._own_lock = False
        return copy

    clone = _rewrapping(TensorDictBase.clone)
    copy = _rewrapping(TensorDictBase.copy)
    to = _rewrapping(TensorDictBase.to)
    cpu = _rewrapping(TensorDictBase.cpu)
    cuda = _rewrapping(TensorDictBase.cuda)
    rename = _rewrapping(TensorDictBase.rename)

    # Writes.

    def _converted(self, leaf: Tensor) -> Tensor:
        trains = not self.no_convert and leaf.dtype in _TRAINABLE
        if trains and isinstance(leaf, builtin.MemoryMappedTensor):
            return nn.Parameter(leaf.as_subclass(Tensor))
        if isinstance(leaf, (nn.Parameter, nn.Buffer)) or type(leaf) not in (Tensor, FakeTensor):
            return leaf
        if trains:
            return nn.Parameter(leaf.detach())
        # `Buffer` detaches, which would cut the leaf off from its gradient.
        return leaf if leaf.requires_grad else nn.Buffer(leaf)

    def _convert(self, node: Node) -> None:
        made: dict[int, Tensor] = {}
        for part, key, leaf in node._slots():
            new = made.setdefault(id(leaf), self._converted(leaf))
            if new is not leaf:
                part._put(key, new)
        self._watch(nodes_of(node))

    def _convert_entry(self, holder: Any, path: Path) -> None:
        for key in path[:-1]:
            holder = holder._get(key)
            self._watch([holder])
        value = holder._get(path[-1])
        if isinstance(value, Tensor):
            holder._put(path[-1], self._converted(value))
        elif value is not None:
            self._convert(value)

    def _watch(self, branches: Iterable[Node]) -> None:
        # With `no_convert`, a tensor that is stored as it is already counts as a buffer.
        if not (self.no_convert or torch.compiler.is_dynamo_compiling()):
            for branch in branches:
                watch(self, branch)

    def _put(self, key: str, value: Any) -> None:
        if isinstance(value, Tensor):
            value = self._converted(value)
        else:
            self._convert(value)
        self._tensordict._put(key, value)

    def _write(self, key: str, index: Any, value: Any) -> None:
        with torch.no_grad():
            self._tensordict._write(key, index, value)

    def set(self, key: Key, item: Any, inplace: bool = False, **kwargs: Any) -> Self:
        """Store a value under a key."""
        with self._unguarded(), torch.set_grad_enabled(torch.is_grad_enabled() and not inplace):
            super().set(key, item, inplace, **kwargs)
        if len(path := try_path(key)) > 1:
            self._convert_entry(self._tensordict, path)
        return self

    def __setitem__(self, index: Any, value: Any) -> None:
        """Store a value under a key, or write into part of the batch."""
        if try_path(index):
            self.set(index, value)
        else:
            with torch.no_grad():
                super().__setitem__(index, value)

    def update(  # type: ignore[override]
        self,
        input_dict_or_td: Any = None,
        clone: bool = False,
        inplace: bool = False,
        **kwargs: Any,
    ) -> Self:
        """Store each entry of a mapping."""
        with self._unguarded(), torch.set_grad_enabled(torch.is_grad_enabled() and not inplace):
            super().update(input_dict_or_td, clone, inplace, **kwargs)
        self._convert(self._tensordict)
        return self

    del_ = _restructuring(TensorDictBase.del_)
    clear = _restructuring(TensorDictBase.clear)  # type: ignore[assignment]
    popitem = _restructuring(TensorDictBase.popitem)
    pop = _restructuring(TensorDictBase.pop)
    rename_key_ = _restructuring(TensorDictBase.rename_key_)
    create_nested = _restructuring(TensorDictBase.create_nested)

    set_ = _untracked(TensorDictBase.set_)
    set_at_ = _untracked(TensorDictBase.set_at_)
    update_ = _untracked(TensorDictBase.update_)
    update_at_ = _untracked(TensorDictBase.update_at_)
    apply_ = _untracked(TensorDictBase.apply_)
    fill_ = _untracked(TensorDictBase.fill_)
    zero_ = _untracked(TensorDictBase.zero_)

    @functools.wraps(TensorDictBase.apply)
    def apply(self, *args: Any, **kwargs: Any) -> Any:
        with torch.set_grad_enabled(torch.is_grad_enabled() and not kwargs.get("inplace")):
            return super().apply(*args, **kwargs)

    # Files. A parameter cannot be a `MemoryMappedTensor`.

    @functools.wraps(TensorDictBase.memmap_)
    def memmap_(self, *args: Any, **kwargs: Any) -> Any:
        if self._parameters:
            raise RuntimeError(
                f"The parameters {list(self._parameters)} cannot be memory-mapped in place. "
                "Use memmap() for a mapped copy."
            )
        return super().memmap_(*args, **kwargs)

    @functools.wraps(TensorDictBase.load_memmap_)
    def load_memmap_(self, *args: Any, **kwargs: Any) -> Any:
        if not self._parameters:
            return super().load_memmap_(*args, **kwargs)
        content = self._tensordict
        before, was_locked = leaves_by_path(content), content._locked
        with self._unguarded():
            content.load_memmap_(*args, **kwargs)
        # Copies, so that training does not write to the saved files.
        for part, key, leaf in content._slots():
            if isinstance(leaf, builtin.MemoryMappedTensor):
                part._put(key, leaf.as_subclass(Tensor).clone())
        restore_roles(content, before, refilled)
        self._convert(content)
        if not was_locked:
            unlock(content)
        return self

    # Locking.

    @property
    def _locked(self) -> bool:
        return self._own_lock if self._guards else self._tensordict._locked

    @_locked.setter
    def _locked(self, value: bool) -> None:
        self._tensordict._locked = value

    @property
    def is_locked(self) -> bool:
        """Whether the tensordict is locked."""
        return self._locked

    @is_locked.setter
    def is_locked(self, value: bool) -> None:
        if self._guards:
            self._own_lock = value
        else:
            self._tensordict.is_locked = value

    def lock_(self) -> Self:
        """Lock the tensordict and those nested in it."""
        return self._set_lock(True)

    def unlock_(self) -> Self:
        """Unlock the tensordict and those nested in it."""
        return self._set_lock(False)

    def _set_lock(self, value: bool) -> Self:
        before, self.is_locked = self._locked, value
        return on_exit(self, self, _restore_lock, before)

    @contextmanager
    def _unguarded(self) -> Iterator[None]:
        if not self._guards or self._own_lock or not self._tensordict._locked:
            yield
            return
        nodes = [self._tensordict]
        for node in nodes:
            node._locked = False
            nodes += node._children()
        try:
            yield
        finally:
            lock(self._tensordict)

    # Reads.

    def register_get_post_hook(self, hook: Callable[[TensorDictParams, Tensor], Any]) -> None:
        """Have a function see, and perhaps replace, each leaf that is read."""
        if not callable(hook):
            raise ValueError(f"A hook must be callable, and {hook!r} is not.")
        self._get_hooks.append(hook)

    def _hooked(self, value: Any) -> Any:
        if isinstance(value, Tensor):
            for hook in self._get_hooks:
                replacement = hook(self, value)
                value = value if replacement is None else replacement
        return value

    def get(self, key: Key, *args: Any, **kwargs: Any) -> Any:
        """Return the value at a key, or a default."""
        value = self._tensordict.get(key, *args, **kwargs)
        return self._hooked(value) if self._get_hooks and key in self._tensordict else value

    def __getitem__(self, index: Any) -> Any:
        """Return the value at a key, or part of the batch."""
        return self._hooked(self._tensordict[index])

    def items(self, *args: Any, **kwargs: Any) -> Any:
        """Return the keys with their values."""
        items = self._tensordict.items(*args, **kwargs)
        return [(key, self._hooked(value)) for key, value in items] if self._get_hooks else items

    def values(self, *args: Any, **kwargs: Any) -> Any:
        """Return the values."""
        values = self._tensordict.values(*args, **kwargs)
        return [self._hooked(value) for value in values] if self._get_hooks else values

    def __repr__(self) -> str:
        return f"TensorDictParams(params={self._tensordict!r})"


def _deep_copy(value: Any, memo: dict[int, Any]) -> Any:
    if isinstance(value, Tensor):
        # torch refuses to deep-copy the result of an operation.
        return deepcopy(value, memo) if is_lazy(value) or value.is_leaf else value.clone()
    if value._is_non_tensor:
        return deepcopy(value, memo)
    if isinstance(value, ParamsView) and isinstance(value._shown, TensorDictParams):
        return ParamsView(deepcopy(value._shown, memo))
    return value._by_part(
        lambda part: part._holding({key: _deep_copy(item, memo) for key, item in part._items()})
    )


def _restore_lock(source: TensorDictParams, result: Node, failed: bool, before: bool) -> None:
    source.is_locked = before


def _content(parameters: Any, entries: dict[str, Any]) -> Any:
    if parameters is not None and entries:
        raise TypeError(f"Pass `parameters` or entries by keyword, not both: {sorted(entries)}.")
    if isinstance(parameters, TensorDictParams):
        return parameters._tensordict
    if isinstance(parameters, Node):
        if isinstance(parameters._unwrapped(), builtin.LazyStackedTensorDict):
            raise RuntimeError(
                "A lazy stack builds its leaves at each read, so they cannot be parameters. "
                "Call contiguous() on it first."
            )
        return parameters
    if parameters is None or isinstance(parameters, Mapping):
        return builtin.TensorDict(parameters or entries)
    raise TypeError(f"Expected a tensordict or a dict, got {type(parameters).__name__}.")
