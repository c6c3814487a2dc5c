"""Helpers that upstream 0.16 still serves, and removes in 0.17. `exports.py` gives their paths."""

from __future__ import annotations

import functools
import importlib
import json
import operator
import warnings
from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType, ModuleType
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from .._core.keys import Key
from .._core.torch_functions import HANDLERS
from .._core.trees import nodes_of
from .._kinds.params.container import TensorDictParams
from .._kinds.tensorclass.declare import tensorclass
from .._ops.mapping.nested_keys import unravel_key
from ..nn import InteractionType, distributions

Function = Callable[..., Any]

# Keys, indices and shapes.


def is_nested_key(key: Any) -> bool:
    """Return whether this is a string, or a flat list or tuple of at least one string."""
    parts = key if isinstance(key, (list, tuple)) else [key]
    return bool(parts) and all(isinstance(part, str) for part in parts)


def is_seq_of_nested_key(seq: Any) -> bool:
    """Return whether this is a sequence of what `is_nested_key` accepts."""
    return isinstance(seq, Sequence) and all(map(is_nested_key, seq))


def unravel_keys(*keys: Any) -> Key | tuple[Key, ...]:
    """Flatten one key, or each of several."""
    return unravel_key(keys[0]) if len(keys) == 1 else tuple(map(unravel_key, keys))


def convert_ellipsis_to_idx(idx: Any, batch_size: Sequence[int]) -> Any:
    """Return the index with full slices in the place of its ellipsis."""
    parts = idx if isinstance(idx, tuple) else (idx,)
    places = [place for place, part in enumerate(parts) if part is ...]
    if not places:
        return idx
    if len(places) > 1:
        raise RuntimeError(f"An index has at most one ellipsis, and this one has {len(places)}.")
    before, after = parts[: places[0]], parts[places[0] + 1 :]
    spare = len(batch_size) - sum(map(_dims_taken, before + after))
    if spare < 0:
        raise RuntimeError(f"There are too many indices for the batch size {list(batch_size)}.")
    return (*before, *[slice(None)] * spare, *after)


def _dims_taken(part: Any) -> int:
    if isinstance(part, (Tensor, np.ndarray)) and part.dtype in (torch.bool, bool):
        return part.ndim
    return 0 if part is None or isinstance(part, bool) else 1


def infer_size_impl(shape: Sequence[int], numel: int) -> list[int]:
    """Return a shape of that many elements, with its -1 worked out."""
    return list(torch.empty(numel, device="meta").view(tuple(shape)).shape)


# Plain Python.


def int_generator(seed: int) -> int:
    """Return the number below 10,000 that follows `seed` in a fixed pseudo-random chain."""
    return int.from_bytes(np.random.default_rng(seed).bytes(8)) % 10_000


def is_namedtuple_class(cls: Any) -> bool:
    """Return whether this is the class of a named tuple."""
    return isinstance(cls, type) and issubclass(cls, tuple) and hasattr(cls, "_fields")


def is_namedtuple(obj: Any) -> bool:
    """Return whether this is a named tuple."""
    return is_namedtuple_class(type(obj))


def strtobool(val: str) -> bool:
    """Read a word such as "yes" or "off"."""
    truth = dict.fromkeys(("y", "yes", "t", "true", "on", "1"), True)
    truth |= dict.fromkeys(("n", "no", "f", "false", "off", "0"), False)
    if val.lower() not in truth:
        raise ValueError(f"{val!r} is none of {list(truth)}.")
    return truth[val.lower()]


class KeyDependentDefaultDict(dict[Any, Any]):
    """A dict that fills a missing key with `fun(key)`."""

    def __init__(self, fun: Function) -> None:
        self.fun = fun

    def __missing__(self, key: Any) -> Any:
        return self.setdefault(key, self.fun(key))


_json: ModuleType = json


def set_json_backend(backend: str) -> None:
    """Choose the library of `json_dumps`. Saved tensordicts always use `json`, which keeps NaN."""
    global _json
    if backend not in ("json", "orjson"):
        raise ValueError(f"The backend is 'json' or 'orjson', and not {backend!r}.")
    _json = importlib.import_module(backend)


def get_json_backend() -> ModuleType:
    """Return the library of `json_dumps`."""
    return _json


def json_dumps(data: Any, **kwargs: Any) -> str | bytes:
    """Return JSON: text from `json`, or bytes from `orjson`."""
    if _json is not json:
        kwargs.pop("separators", None)
    return _json.dumps(data, **kwargs)


# Decorators for the methods of a subclass.


def lock_blocked(func: Function) -> Function:
    """Have a method raise while its tensordict is locked."""

    @functools.wraps(func)
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        self._check_unlocked()
        return func(self, *args, **kwargs)

    return method


def cache(fun: Function) -> Function:
    """Have a method keep its results while its tensordict is locked, unless they are tensors."""

    @functools.wraps(fun)
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        call = fun, repr((args, kwargs))
        plain = all(isinstance(x, (str, int, float, type(None))) for x in (*args, *kwargs.values()))
        if not (self.is_locked and plain):
            return fun(self, *args, **kwargs)
        # It may have been unlocked, changed and locked again since.
        now = [x for node in nodes_of(self) for item in node._items() for x in item]
        now += [self._batch_size, self._names]
        then, results = vars(self).get("_cached_results", ([], {}))
        if len(now) != len(then) or not all(map(operator.is_, now, then)):
            results = {}
            vars(self)["_cached_results"] = now, results
        result = results[call] if call in results else fun(self, *args, **kwargs)
        return result if isinstance(result, Tensor) else results.setdefault(call, result)

    return method


def erase_cache(fun: Function) -> Function:
    """Have a method first drop what `cache` has kept."""

    @functools.wraps(fun)
    def method(self: Any, *args: Any, **kwargs: Any) -> Any:
        vars(self).pop("_cached_results", None)
        return fun(self, *args, **kwargs)

    return method


# Modules and their tensors.


def BufferLegacy(data: Tensor | None = None, *, persistent: bool = True) -> Tensor:
    """As `torch.nn.Buffer`, but the result keeps its autograd history."""
    buffer: Any = torch.empty(0) if data is None else data.view_as(data)
    buffer._is_buffer, buffer.persistent = True, persistent
    return buffer


def set_tensor(module: nn.Module, name: str, tensor: Tensor) -> None:
    """Make a tensor the parameter, the buffer or the plain attribute `name` of a module."""
    set_tensor_dict(vars(module), module, name, tensor)


def set_tensor_dict(module_dict: dict[str, Any], module: Any, name: str, tensor: Tensor) -> None:
    """As `set_tensor`, given the `__dict__` of the module."""
    parameters, buffers = module_dict["_parameters"], module_dict["_buffers"]
    home = buffers if name in buffers else module_dict
    for holder in (parameters, buffers, module_dict):
        holder.pop(name, None)
    (parameters if isinstance(tensor, nn.Parameter) else home)[name] = tensor


def implements_for_tdparam(torch_function: Function) -> Callable[[Function], Function]:
    """Have the decorated function answer a torch function when that gets a `TensorDictParams`."""

    def register(special: Function) -> Function:
        general = HANDLERS.get(torch_function, lambda *args, **kwargs: NotImplemented)

        def handler(*args: Any, **kwargs: Any) -> Any:
            given = [x for arg in args for x in (arg if isinstance(arg, (list, tuple)) else [arg])]
            has_params = any(isinstance(x, TensorDictParams) for x in given)
            return (special if has_params else general)(*args, **kwargs)

        HANDLERS[torch_function] = handler
        return special

    return register


@tensorclass
class MyDistData:
    """A tensorclass that every process can import, for tests that send one."""

    a: Tensor
    b: Tensor


# Tables. The library does not consult the read-only ones, so a write could have no effect.

TDPARAM_HANDLED_FUNCTIONS = MappingProxyType(HANDLERS)
DETERMINISTIC_REGISTER = MappingProxyType(
    {
        cls: InteractionType("mode" if cls.has_enumerate_support is True else "mean")
        for cls in vars(torch.distributions).values()
        if isinstance(cls, type) and issubclass(cls, torch.distributions.Distribution)
    }
)
distributions_maps = {
    cls.__name__.lower(): cls
    for cls in (
        distributions.AddStateIndependentNormalScale,
        distributions.Delta,
        distributions.NormalParamExtractor,
        distributions.OneHotCategorical,
    )
}
NUMPY_TO_TORCH_DTYPE_DICT = {
    np.dtype(code): getattr(torch, np.dtype(code).name) for code in "?bhiqBHIQefdFD"
}
TORCH_TO_NUMPY_DTYPE_DICT = {ours: theirs for theirs, ours in NUMPY_TO_TORCH_DTYPE_DICT.items()}
NESTED_TENSOR_ERR = "This version of torch has no nested tensors."
CONST_SQRT_2 = 2**0.5
CONST_INV_SQRT_2 = 1 / CONST_SQRT_2
CONST_INV_SQRT_2PI = (2 * np.pi) ** -0.5
CONST_LOG_INV_SQRT_2PI = float(np.log(CONST_INV_SQRT_2PI))
CONST_LOG_SQRT_2PI_E = 0.5 - CONST_LOG_INV_SQRT_2PI

# Announcing the removal of a name.


def deprecation_message(what: str, *, removal: str, replacement: str | None = None) -> str:
    """Return the text of the warning."""
    advice = f" Use {replacement} instead." if replacement else ""
    return f"{what} is deprecated and will be removed in TensorDict {removal}.{advice}"


def warn_deprecated(
    what: str, *, removal: str, replacement: str | None = None, stacklevel: int = 2
) -> None:
    """Give a `DeprecationWarning`."""
    message = deprecation_message(what, removal=removal, replacement=replacement)
    warnings.warn(message, DeprecationWarning, stacklevel=stacklevel + 1)


def warn_deprecated_env_var(
    name: str, value: str, *, removal: str, replacement: str | None = None
) -> None:
    """Give a `FutureWarning` about a value of an environment variable."""
    message = deprecation_message(f"{name}={value}", removal=removal, replacement=replacement)
    warnings.warn(message, FutureWarning, stacklevel=2)


def deprecated(what: str, *, removal: str, replacement: str | None = None) -> Function:
    """Have each call of the decorated function warn."""

    def decorate(function: Function) -> Function:
        @functools.wraps(function)
        def warning(*args: Any, **kwargs: Any) -> Any:
            warn_deprecated(what, removal=removal, replacement=replacement)
            return function(*args, **kwargs)

        return warning

    return decorate


def deprecated_attributes(
    module: str, attributes: Mapping[str, tuple[Any, str | None]], *, removal: str
) -> Callable[[str], Any]:
    """Return a `__getattr__` for a module, which warns and gives the first of a name's pair."""

    def serve(name: str) -> Any:
        if pair := attributes.get(name):
            warn_deprecated(f"{module}.{name}", removal=removal, replacement=pair[1])
            return pair[0]
        raise AttributeError(f"module {module!r} has no attribute {name!r}")

    return serve
