"""`TensorDictSequential`: modules that run in turn on one tensordict."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from torch import nn

from .._base import TensorDictBase
from .._core import builtin
from .._core.keys import Key, Path, as_path
from .._core.node import Node
from ._dispatch import dispatch
from ._keys import DISCARD, assigned_keys
from ._module import TensorDictModule
from ._skip import is_skipped
from ._wrappers import WrapModule

Named = list[tuple[str, Any]]


class TensorDictSequential(TensorDictModule):
    """Run modules in turn, each on the tensordict that the one before it returned."""

    def __init__(
        self,
        *modules: Any,
        partial_tolerant: bool = False,
        selected_out_keys: list[Key] | None = None,
        inplace: bool | str | None = None,
    ) -> None:
        given: Any = modules
        if len(modules) == 1 and isinstance(modules[0], _CONTAINERS):
            given = modules[0]
        if isinstance(given, (Mapping, nn.ModuleDict)):
            container: Any = nn.ModuleDict({n: _as_step(m) for n, m in given.items()})
        else:
            container = nn.ModuleList([_as_step(module) for module in given])
        in_keys, out_keys = keys_of_chain(container._modules.values())
        super().__init__(container, in_keys, out_keys, inplace=inplace)
        self.partial_tolerant = partial_tolerant
        if selected_out_keys is not None:
            self.select_out_keys(*selected_out_keys)

    def select_out_keys(self, *selected_out_keys: Key) -> Self:
        """Keep only some of the outputs in the result of each call."""
        self._select(selected_out_keys)
        return self

    @dispatch(auto_batch_size=False)
    def forward(self, tensordict: Any, tensordict_out: Any = None, **kwargs: Any) -> TensorDictBase:
        """Run the modules in order."""
        if kwargs:
            raise RuntimeError(f"{self._label()} got the unknown arguments {sorted(kwargs)}.")
        if is_skipped(self, tensordict):
            return tensordict
        result = self._working_copy(tensordict, tensordict_out)
        for module in self:
            result = self._run(module, result) if self.partial_tolerant else module(result)
        return self._deliver(tensordict, result, tensordict_out)

    def _working_copy(self, tensordict: Any, tensordict_out: Any) -> Any:
        """What the modules run on: the input itself, if all that they write may stay in it."""
        direct = self.inplace is None or self.inplace is True
        if direct and tensordict_out is None and self._kept_out_keys is None:
            return tensordict
        return tensordict.copy()

    def _run(self, module: Any, tensordict: Any, **kwargs: Any) -> Any:
        if not self.partial_tolerant or _has_all(tensordict, module.in_keys):
            return module(tensordict, **kwargs)
        stack = tensordict._unwrapped()
        if isinstance(stack, builtin.LazyStackedTensorDict):
            for member in stack.tensordicts:
                result = self._run(module, member, **kwargs)
                if result is not member:
                    copy_entries(result, member, module.out_keys)
        return tensordict

    def _deliver(self, tensordict: Any, result: Any, tensordict_out: Any) -> Any:
        """Put the outputs, which are in `result`, where the caller expects them."""
        if tensordict_out is None and self.inplace is None and self._kept_out_keys is None:
            return result
        target = self._destination(tensordict) if tensordict_out is None else tensordict_out
        if target is not result:
            keys = list(self.out_keys)
            if target is tensordict and self._kept_out_keys is not None:
                # A selection drops new entries. Those that the input had get their new values.
                keys += [key for key in self._all_out_keys if _has_all(tensordict, [key])]
            copy_entries(result, target, keys)
        return target

    def select_subsequence(
        self, in_keys: Iterable[Key] | None = None, out_keys: Iterable[Key] | None = None
    ) -> Self:
        """Return a sequence of the modules that lead from some keys to others."""
        start = self.in_keys if in_keys is None else assigned_keys(in_keys, "in_keys")
        goal = self.out_keys if out_keys is None else assigned_keys(out_keys, "out_keys")
        steps = _needed(_runnable(self._steps(), set(start)), set(goal))
        if not steps:
            raise ValueError(f"No module of the sequence leads from {start} to {goal}.")
        return self._with_steps(steps)

    def _steps(self) -> Named:
        return list(self.module._modules.items())

    def _with_steps(self, steps: Named) -> Self:
        """A sequence of the same class and options."""
        named = isinstance(self.module, nn.ModuleDict)
        modules = [dict(steps)] if named else [module for _, module in steps]
        sequence = type(self)(*modules)
        sequence.partial_tolerant, sequence.inplace = self.partial_tolerant, self.inplace
        return sequence

    def __len__(self) -> int:
        return len(self._modules["module"]._modules)  # type: ignore[union-attr]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._modules["module"]._modules.values())  # type: ignore[union-attr]

    def __getitem__(self, index: int | slice | str) -> Any:
        if isinstance(index, slice):
            return self._with_steps(self._steps()[index])
        return self.module[self._place(index)]

    def __setitem__(self, index: int | str, module: Any) -> None:
        edited = self._container_copy()
        edited[self._place(index)] = _as_step(module)
        self._adopt(edited)

    def __delitem__(self, index: int | slice | str) -> None:
        edited = self._container_copy()
        if isinstance(index, slice) and isinstance(edited, nn.ModuleDict):
            for name in list(edited)[index]:
                del edited[name]
        else:
            del edited[self._place(index)]
        self._adopt(edited)

    def _place(self, index: Any) -> Any:
        """`index` as the container takes it."""
        by_name = isinstance(self.module, nn.ModuleDict) and isinstance(index, int)
        return list(self.module)[index] if by_name else index

    def _container_copy(self) -> Any:
        named = isinstance(self.module, nn.ModuleDict)
        return nn.ModuleDict(self._steps()) if named else nn.ModuleList(list(self))  # type: ignore[arg-type]

    def _adopt(self, container: Any) -> None:
        in_keys, out_keys = keys_of_chain(container._modules.values())
        kept = self._kept_out_keys
        lost = [key for key in kept or () if key not in out_keys]
        if lost:
            raise ValueError(f"No module would write {lost}. Call reset_out_keys() first.")
        self.module._modules = container._modules
        self.in_keys, self.out_keys = in_keys, out_keys
        if kept is not None:
            self.select_out_keys(*kept)


_CONTAINERS = (Mapping, Sequence, nn.ModuleDict, nn.ModuleList)


def _as_step(module: Any) -> nn.Module:
    if not TensorDictModule.is_tdmodule_compatible(module):
        return WrapModule(module)
    if isinstance(module, nn.Module):
        return module
    return WrapModule(module, in_keys=module.in_keys, out_keys=module.out_keys)


def keys_of_chain(modules: Iterable[Any]) -> tuple[list[Key], list[Key]]:
    """What the modules need from outside, and what they write, in the order of the last writes."""
    needed: dict[Key, None] = {}
    written: dict[Key, None] = {}
    for module in modules:
        for key in assigned_keys(getattr(module, "in_keys", []), "in_keys"):
            if key not in written:
                needed[key] = None
        for key in assigned_keys(getattr(module, "out_keys", []), "out_keys"):
            written.pop(key, None)
            written[key] = None
    return list(needed), list(written)


def _has_all(tensordict: Any, keys: Iterable[Key]) -> bool:
    for key in keys:
        *parents, last = as_path(key)
        parent = tensordict._find(tuple(parents))
        if not (isinstance(parent, Node) and parent._has(last)):
            return False
    return True


def copy_entries(source: Any, target: Any, keys: Iterable[Key]) -> None:
    """Store in `target` the entries of `source` at those of `keys` that it has."""
    lazy = isinstance(source, builtin.LazyStackedTensorDict) and type(target) is type(source)
    if lazy and target.stack_dim == source.stack_dim:
        # Member by member, for the outputs that only some of them have.
        for computed, member in zip(source.tensordicts, target.tensordicts, strict=True):
            copy_entries(computed, member, keys)
        return
    paths = [as_path(key) for key in keys if key != DISCARD and _has_all(source, [key])]
    for path in paths:
        depth = 1
        while depth < len(path) and _has_all(target, [path[:depth]]):
            depth += 1
        value = source._find(path[:depth])
        if depth < len(path) and _holds_others(value, path[:depth], paths):
            warnings.warn(
                f"The output lacks {path[:depth]}, so it gets all of it, with entries that are "
                "not out_keys. From 0.17 on it will get only the out_keys.",
                FutureWarning,
                stacklevel=2,
            )
        present = target._find(path[:depth])
        if isinstance(present, Node) and isinstance(value, Node) and not value._is_non_tensor:
            target.update({path[:depth]: value})
        else:
            target.set(path[:depth], value)


def _holds_others(value: Any, path: Path, wanted: list[Path]) -> bool:
    if path in wanted:
        return False
    if not isinstance(value, Node) or value._is_non_tensor:
        return True
    return any(_holds_others(child, (*path, key), wanted) for key, child in value._items())


def _runnable(steps: Named, available: set[Key]) -> Named:
    """The steps whose inputs are available when their turn comes."""
    kept = []
    for name, module in steps:
        if isinstance(module, TensorDictSequential):
            module = _narrowed(module, _runnable(module._steps(), set(available)))
        if module is not None and available.issuperset(module.in_keys):
            kept.append((name, module))
            available.update(module.out_keys)
    return kept


def _needed(steps: Named, wanted: set[Key]) -> Named:
    """The steps that write a wanted key, or an input of a later such step."""
    kept = []
    for name, module in reversed(steps):
        if isinstance(module, TensorDictSequential):
            visible = wanted.intersection(module.out_keys)
            module = _narrowed(module, _needed(module._steps(), visible))
        if module is not None and not wanted.isdisjoint(module.out_keys):
            kept.append((name, module))
            wanted.update(module.in_keys)
    return kept[::-1]


def _narrowed(sequence: TensorDictSequential, steps: Named) -> TensorDictSequential | None:
    if steps == sequence._steps():
        return sequence
    return sequence._with_steps(steps) if steps else None
