"""The table of faults. Each alters a call's arguments before it runs, or its outcome afterwards."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch

from tensordict_spec.signatures import Slot

from ...checks.signature import locate
from ..plan import Mutant, literal
from .observe import Call, Path, storage


class PlantedError(Exception):
    """Takes the place of the error that the backend raised."""


@dataclass(frozen=True)
class Fault:
    """`applies` judges a call that ran without the fault, and `alter` plants it."""

    applies: Callable[..., Any]
    alter: Callable[..., None]
    early: bool = False  # It acts before the call, and both functions also take the mutant's aim.
    # If this holds of a call and the fault applies to none, the cases lack the right input.
    could_apply: Callable[[Call], Any] = lambda call: False


@dataclass(frozen=True)
class Aim:
    """A mutant, with the parameters of its entry."""

    mutant: Mutant
    slots: Sequence[Slot]

    @property
    def default(self) -> Any:
        return next((literal(s.default) for s in self.slots if s.name == self.mutant.detail), ...)

    def place(self, call: Call) -> int | str | None:
        """The position or keyword at which the call gives the parameter, if it does."""
        name = self.mutant.detail
        positional = [slot.name for slot in self.slots if slot.is_positional]
        place = positional.index(name) + call.bound if name in positional else None
        return name if name in call.given else place if place in call.given else None


def _gives_parameter(call: Call, aim: Aim) -> bool:
    place = aim.place(call)
    if place is None or isinstance(call.given[place], os.PathLike):
        return False
    value, default = call.given[place], aim.default
    if default is ...:
        return isinstance(place, str) or place == len(call.args) - 1
    return not (type(value) is type(default) and value == default)


def _ignore(call: Call, aim: Aim) -> None:
    place = aim.place(call)
    if isinstance(place, str):
        del call.kwargs[place]
    elif aim.default is ...:
        call.args.pop()
    elif place is not None:
        call.args[place] = aim.default


def _change_default(call: Call, aim: Aim) -> None:
    call.kwargs[aim.mutant.detail] = aim.mutant.value


def _call_sibling(call: Call, aim: Aim) -> None:
    name = aim.mutant.detail
    if not call.bound:
        call.function = locate(name if name.startswith("torch.") else f"tensordict.{name}")[1]
        return

    def sibling(receiver: Any, *args: Any, **kwargs: Any) -> Any:
        member = getattr(receiver, name.rpartition(".")[2])
        return member(*args, **kwargs) if callable(member) else member

    call.function = sibling


def _copied(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_copied, value))
    if type(value) is dict:
        return {key: _copied(item) for key, item in value.items()}
    if not hasattr(value, "clone") or isinstance(value, type):
        return value
    if isinstance(value, torch.nn.Parameter):
        return torch.nn.Parameter(value.detach().clone(), value.requires_grad)
    return value.clone().lock_() if getattr(value, "is_locked", False) else value.clone()


def _result_shares(call: Call) -> bool:
    return bool(call.output.storages.keys() & call.before.storages.keys())


def _copy_result(call: Call) -> None:
    call.result = _copied(call.result)


def _keeps_argument(call: Call, aim: Aim) -> bool:
    """Whether the receiver has come to hold the memory of another argument."""
    if not hasattr(call, "after"):  # Only the call itself can tell.
        return call.bound
    own = {storage(leaf) for path, leaf in call.before.leaves.items() if path[0] == 0}
    held = {storage(leaf) for path, leaf in call.after.leaves.items() if path[0] == 0}
    return call.bound and bool((held - own) & call.before.storages.keys())


def _copy_arguments(call: Call, aim: Aim) -> None:
    call.args[1:], call.kwargs = _copied(call.args[1:]), _copied(call.kwargs)


def _counterparts(call: Call) -> list[tuple[Path, torch.Tensor, Path]]:
    """Each leaf of the result, with its path and that of its like in the first argument."""
    return [
        (path, leaf, (0, *path))
        for path, leaf in call.output.leaves.items()
        if (0, *path) in call.before.contents and _is_plain(leaf)
        if call.before.leaves[0, *path].shape == leaf.shape
        if call.before.leaves[0, *path].dtype == leaf.dtype
    ]


def _is_plain(leaf: torch.Tensor) -> bool:
    """A subclass may be backed by a file, which no fault writes to."""
    return type(leaf) in (torch.Tensor, torch.nn.Parameter) and bool(storage(leaf))


def _copies(call: Call) -> list[tuple[torch.Tensor, torch.Tensor]]:
    return [
        (leaf, call.before.leaves[source])
        for path, leaf, source in _counterparts(call)
        if storage(leaf) not in call.before.storages
        and call.output.contents.get(path) == call.before.contents[source]
    ]


def _share(call: Call) -> None:
    for leaf, source in _copies(call):
        leaf.data = source.data


def _products(call: Call) -> list[Any]:
    """The outermost containers in the result or, if there is none, the receiver that changed."""
    if call.error:
        return []
    if call.result is None:
        changed = (0,) in call.after.containers and call.before.facts != call.after.facts
        return [call.args[0]] if call.bound and changed else []
    found = call.output.containers
    return [
        value
        for path, value in found.items()
        if not any(path[:n] in found for n in range(len(path)))
    ]


def _on_products(has: Callable[[Any], Any], drop: Callable[[Any], Any]) -> Fault:
    def alter(call: Call) -> None:
        for product in filter(has, _products(call)):
            drop(product)

    return Fault(lambda call: any(map(has, _products(call))), alter, could_apply=_products)


def _nested(call: Call) -> list[Path]:
    """The keys of the result's nested leaves. They leave out the numbers of a stack's members."""
    keys = (tuple(k for k in path if isinstance(k, str)) for path in call.output.leaves)
    return [key for key in dict.fromkeys(keys) if len(key) > 1] if _gives_container(call) else []


def _gives_container(call: Call) -> bool:
    return () in call.output.containers


def _skip_nested(call: Call) -> None:
    """Nested leaves keep the values that they had or, where that says nothing, go missing."""
    nested = _nested(call)
    changed = [
        (leaf, call.before.contents[source])
        for path, leaf, source in _counterparts(call)
        if tuple(k for k in path if isinstance(k, str)) in nested
        and call.output.contents.get(path) != call.before.contents[source]
    ]
    for leaf, content in changed:
        leaf.data.copy_(torch.tensor(content.values, dtype=leaf.dtype))
    if not changed and not _is_input(call, call.result):
        with _unlocked(call.result):
            call.result.exclude(*nested, inplace=True)


def _is_input(call: Call, value: Any) -> bool:
    return any(value is container for container in call.before.containers.values())


@contextlib.contextmanager
def _unlocked(container: Any) -> Any:
    locked = container.is_locked
    container.unlock_()
    try:
        yield
    finally:
        if locked:
            container.lock_()


def _has_order(call: Call) -> bool:
    is_new = _gives_container(call) and not _is_input(call, call.result)
    return (is_new or type(call.result) is dict) and len(list(call.result.keys())) > 1


def _reorder(call: Call) -> None:
    if type(call.result) is dict:
        call.result = dict(reversed(call.result.items()))
        return
    with _unlocked(call.result):
        first = next(iter(call.result.keys()))
        value = call.result.get(first)
        call.result.del_(first)
        call.result.set(first, value)


def _spared(call: Call) -> list[torch.Tensor]:
    """The leaves of the first argument, if the call left them alone and built new ones."""
    if not _products(call) or not call.output.leaves or _result_shares(call):
        return []
    if call.before.facts != call.after.facts:
        return []
    return [leaf for path, leaf in call.after.leaves.items() if path[0] == 0 and _is_plain(leaf)]


def _change_input(call: Call) -> None:
    for leaf in _spared(call):
        leaf.data.copy_(leaf.data == 0)  # No value is its own negation.


def _swallow(call: Call) -> None:
    call.error = None


def _retype(call: Call) -> None:
    call.error = PlantedError(str(call.error))


FAULTS = {
    "ignore": Fault(_gives_parameter, _ignore, early=True, could_apply=lambda call: True),
    "default": Fault(
        lambda call, aim: aim.place(call) is None,
        _change_default,
        early=True,
        could_apply=lambda call: True,
    ),
    "sibling": Fault(lambda call, aim: True, _call_sibling, early=True),
    "copy-argument": Fault(_keeps_argument, _copy_arguments, early=True),
    "copy-result": Fault(_result_shares, _copy_result),
    "share": Fault(_copies, _share),
    "drop-names": _on_products(lambda td: any(td.names), lambda td: setattr(td, "names", None)),
    "drop-lock": _on_products(lambda td: td.is_locked, lambda td: td.unlock_()),
    "drop-device": _on_products(lambda td: td.device is not None, lambda td: td.clear_device_()),
    "skip-nested": Fault(_nested, _skip_nested, could_apply=_gives_container),
    "reorder-keys": Fault(
        _has_order,
        _reorder,
        could_apply=lambda call: _gives_container(call) and not _is_input(call, call.result),
    ),
    "change-input": Fault(_spared, _change_input),
    "swallow-error": Fault(lambda call: call.error is not None, _swallow),
    "retype-error": Fault(lambda call: call.error is not None, _retype),
}
