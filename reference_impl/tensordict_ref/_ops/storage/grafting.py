"""Makes an existing tensordict hold the leaves of another, and keeps its own nodes."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from ..._core import builtin
from ..._core.leaves import is_branch
from ..._core.values import starts_with


def check_replaceable(node: Any) -> None:
    """Raise if some leaves of the tree are not tensors that it holds, and so cannot be swapped."""
    for (part,) in node._parts():
        if not part._stable_leaves:
            raise RuntimeError(
                f"A {type(part).__name__} cannot be mapped in place. Call memmap() for a copy."
            )
        for child in part._children():
            check_replaceable(child)


def plan_graft(target: Any, source: Any, resize: bool) -> list[Callable[[], object]]:
    """The steps of `graft`, none of which can fail."""
    steps: list[Callable[[], object]] = []
    _plan(target, source, resize, steps)
    return steps


def graft(target: Any, source: Any, resize: bool) -> None:
    """Give `target` the entries of `source`, whatever its lock. With `resize`, its layout too."""
    for step in plan_graft(target, source, resize):
        step()


def _is_stack(node: Any) -> bool:
    return isinstance(node._unwrapped(), builtin.LazyStackedTensorDict)


def _is_twin(old: Any, new: Any) -> bool:
    """Whether the node `old` can stay in the place of `new`."""
    if not (is_branch(old) and is_branch(new)) or _is_stack(old) != _is_stack(new):
        return False
    if _is_stack(old) and old._unwrapped().stack_dim != new._unwrapped().stack_dim:
        return False
    return type(old) is type(new) or not (
        builtin.is_tensorclass(old) or builtin.is_tensorclass(new)
    )


def _kept(old: Any, new: Any, steps: list[Callable[[], object]]) -> Any:
    if not _is_twin(old, new):
        return new
    _plan(old, new, True, steps)
    return old


def _plan(target: Any, source: Any, resize: bool, steps: list[Callable[[], object]]) -> None:
    inner, given = target._unwrapped(), source._unwrapped()
    state = {"_home": given._home}
    if inner._is_non_tensor:
        steps.append(functools.partial(vars(inner).update, vars(given)))
    elif _is_stack(inner) and _is_stack(given) and inner.stack_dim == given.stack_dim:
        # A member that is stacked twice can take only one of its places.
        olds = {id(old): at for at, old in reversed(list(enumerate(inner.tensordicts)))}
        reusable = {at: inner.tensordicts[at] for at in olds.values()}
        members = [_kept(reusable.get(at), new, steps) for at, new in enumerate(given.tensordicts)]
        steps.append(
            lambda: inner._hold(members, given.stack_dim, given._stack_dim_name, given._blank)
        )
    else:
        size = source._batch_size
        if resize and not _is_stack(inner):
            state |= {"_batch_size": size, "_names": source._names, "_device": source._device}
        elif not starts_with(size, target._batch_size):
            raise RuntimeError(
                f"The saved batch size {list(size)} does not fit {list(target._batch_size)}."
            )
        elif size == target._batch_size and source._names:
            state["_names"] = source._names
        for part, piece in target._parts(source):
            for key in piece._keys():
                target._check_key(key)
            entries = {key: _kept(part._child(key), new, steps) for key, new in piece._items()}
            steps.append(functools.partial(_refill, part, entries))
    steps += [functools.partial(setattr, inner, name, value) for name, value in state.items()]


def _refill(node: Any, entries: dict[str, Any]) -> None:
    for key in [key for key in node._keys() if key not in entries]:
        node._drop(key)
    for key, value in entries.items():
        node._put(key, value)
