"""The state of a pickled module: ours, which may hold a lambda, and upstream's."""

from __future__ import annotations

import copy
import functools
import io
import pickle
from collections.abc import Callable
from types import FunctionType
from typing import Any

from torch import Tensor, nn

from .states import State

# The attributes in which modules keep a plain function.
_FUNCTIONS = ("module", "func")


def with_functions_by_value(state: State) -> State:
    """The state, in which a lambda or a local function can be pickled too."""
    return state | {
        name: _ByValue(state[name]) for name in _FUNCTIONS if _is_local(state.get(name))
    }


def _is_local(function: Any) -> bool:
    if isinstance(function, functools.partial):
        return _is_local(function.func)
    return isinstance(function, FunctionType) and "<" in function.__qualname__


class _ByValue:
    """A function that `pickle` could not find again by its name."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return copy.deepcopy(self.function, memo)

    def __reduce__(self) -> tuple[Any, ...]:
        import cloudpickle

        # The outer pickle gets the layers and tensors of the closure, so that they stay tied.
        shared: list[Any] = []

        class Pickler(cloudpickle.Pickler):
            def persistent_id(self, value: Any) -> int | None:
                if not isinstance(value, (nn.Module, Tensor)):
                    return None
                shared.append(value)
                return len(shared) - 1

        file = io.BytesIO()
        Pickler(file).dump(self.function)
        return load_function, (file.getvalue(), shared)


def load_function(data: bytes, shared: list[Any]) -> Any:
    """Rebuild a function from cloudpickle's bytes, which refer to `shared` by position."""

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, position: int) -> Any:
            return shared[position]

    return Unpickler(io.BytesIO(data)).load()


class OutKeysSelect:
    """The hook with which upstream's modules drop the outputs that are not selected."""


class VmappedMethod:
    """How upstream's ensemble records whether it expands its input."""

    def __init__(self, method: Any, in_dims: Any) -> None:
        self.expands = in_dims != 0


def module_state(state: State, selecting_hook: Any) -> State:
    """The attributes of one of our modules, from its own or from upstream's."""
    state = dict(state)
    for name in _FUNCTIONS:
        if isinstance(state.get(name), _ByValue):  # `copy.copy` passes the state on as it is.
            state[name] = state[name].function
    if isinstance(state.get("module"), bytes):
        state["module"] = pickle.loads(state["module"])
    if "_log_prob_key" in state:
        _take_sampler(state)
    # A class whose body lists its keys finds an instance's as `in_keys` and `out_keys`.
    if "_in_keys" in state and ("_out_keys_apparent" in state or "_out_keys" not in state):
        state.setdefault("in_keys", state["_in_keys"])
    if "_out_keys_apparent" in state:
        _take_keys(state, selecting_hook)
    if "_kwargs" in state and "method_kwargs" in state:
        state["_argument_names"] = state.pop("_kwargs")
    if isinstance(state.get("vmapped_forward"), VmappedMethod):
        state["expand_input"] = state.pop("vmapped_forward").expands
    state.pop("_det_part", None)
    return state


def _take_sampler(state: State) -> None:
    key = state.get("_generator_key")
    state["_generator"] = state.get("_generator") if key is None else key
    state.setdefault("_warn_of_default_key", False)


def _take_keys(state: State, selecting_hook: Any) -> None:
    shown = state.pop("_out_keys_apparent")
    everything = state.pop("_complete_out_keys", state.setdefault("_out_keys", shown))
    hooks = state["_forward_hooks"]
    selecting = [number for number, hook in hooks.items() if isinstance(hook, OutKeysSelect)]
    for number in selecting:
        hooks[number] = selecting_hook
        state["_forward_hooks_with_kwargs"].pop(number, None)
    if state.pop("_select_before_return", False) or selecting:
        state |= {"_out_keys": everything, "_all_out_keys": everything, "_kept_out_keys": shown}
    state.setdefault("out_keys", shown)
