"""The names of classes in metadata. The library's own go by the names that upstream gives them."""

from __future__ import annotations

import sys
from typing import Any

from .._core import builtin
from .files import PathLike

UPSTREAM_MODULES = {
    "TensorDict": "tensordict._td",
    "LazyStackedTensorDict": "tensordict._lazy",
    "NonTensorData": "tensordict.tensorclass",
    "NonTensorStack": "tensordict.tensorclass",
    "MetaData": "tensordict.tensorclass",
}
_OUR_PACKAGES = ("tensordict", "tensordict_ref")


def own_class(cls: type) -> Any:
    """`cls` if a user defined it, or else the nearest class that upstream also writes."""
    is_ours = cls.__module__.partition(".")[0] in _OUR_PACKAGES
    if not is_ours or getattr(cls, "_is_tensorclass", False):
        return cls
    known = (base for base in cls.__mro__ if base.__name__ in UPSTREAM_MODULES)
    return next(known, builtin.TensorDict)


def _module(cls: type) -> str:
    is_ours = cls.__name__ in UPSTREAM_MODULES and cls is getattr(builtin, cls.__name__)
    return UPSTREAM_MODULES[cls.__name__] if is_ours else cls.__module__


def type_name(cls: type) -> str:
    """Such as `<class 'tensordict._td.TensorDict'>`."""
    return f"<class '{_module(cls)}.{cls.__qualname__}'>"


def class_name(cls: type) -> str:
    """Such as `tensordict:TensorDict`."""
    module = _module(cls)
    return f"{'tensordict' if module in UPSTREAM_MODULES.values() else module}:{cls.__qualname__}"


def find_class(name: str, preferred: Any = None) -> Any:
    """The class with this `type_name`, or None. No module is imported to find it."""
    dotted = name.removeprefix("<class '").removesuffix("'>")
    short = dotted.partition("[")[0].rpartition(".")[2]
    if dotted.startswith("tensordict.") and short in UPSTREAM_MODULES:
        return getattr(builtin, short)
    if dotted.partition(".")[0] in _OUR_PACKAGES and short == "TensorAttrs":
        return builtin.TensorAttrs
    if preferred is not None and type_name(preferred) == name:
        return preferred
    found: list[type] = []
    pending: list[type] = [builtin.TensorCollection]
    while pending:
        cls = pending.pop()
        pending += reversed(cls.__subclasses__())
        if cls.__name__ == short and type_name(cls) == name:
            found.append(cls)
    # A class that was defined twice, as in a notebook, means its latest definition.
    bound = [cls for cls in found if getattr(sys.modules.get(cls.__module__), short, None) is cls]
    return (bound or found or [None])[-1]


def unknown_class(file: PathLike, name: str) -> RuntimeError:
    return RuntimeError(
        f"{file} was saved from {name}, which is not defined here. Import the module that "
        "defines it, or call load_memmap() on the class to load it as."
    )
