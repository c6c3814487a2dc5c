"""The public names of the loaded backend, and their docstrings."""

from __future__ import annotations

import contextlib
import importlib
import inspect
import re
import warnings
from collections.abc import Iterator
from typing import Any

from .signature import signature_at

# A name that several of these export is spelled as in the first.
_MODULES = ("", "nn", "nn.distributions", "utils", "nn.utils", "base", "prototype", "store")
_UCXX = ("TensorDictPipe", "TensorDictServer")
_TORCH = ("torch", "torch.autograd", "torch.nn.functional")
# Special methods that belong to Python's object model, and are not operators of the API.
_PLUMBING = re.compile(
    "__(init|new|init_subclass|subclasshook|class_getitem|hash|reduce|reduce_ex|[gs]etstate"
    "|(get|set|del)attr|getattribute|dir|torch_function)__"
)


def public_objects() -> dict[str, Any]:
    """Each public name, spelled as an entry, with the object that it stands for."""
    with warnings.catch_warnings(action="ignore"):
        found = dict(_exports())
        classes = {value: name for name, value in found.items() if _is_own(value)}
        base = found.get("TensorDictBase")
        for cls, name in classes.items():
            for member in sorted(_members(cls, classes, base)):
                found[f"{name}.{member}"] = inspect.getattr_static(cls, member)
        return found | dict.fromkeys(_torch_functions(found.get("TensorDict")))


def docstrings() -> dict[str, str]:
    """Each public name, with the docstring that the backend gives it."""
    return {name: _docstring(value) for name, value in public_objects().items()}


def interface() -> dict[str, list[str]]:
    """Each public name, with its signature and its docstring."""
    with warnings.catch_warnings(action="ignore"):
        found = docstrings()
        return {name: [signature_at(f"tensordict.{name}"), text] for name, text in found.items()}


def examples() -> dict[str, str]:
    """Each docstring of a public name or of an override that holds a doctest, once."""
    objects = public_objects()
    for name, cls in list(objects.items()):
        for member in dir(cls) if _is_own(cls) else ():
            if f"TensorDictBase.{member}" in objects and hasattr(cls, "batch_dims"):
                objects.setdefault(f"{name}.{member}", inspect.getattr_static(cls, member, None))
    owners: dict[str, str] = {}
    for name, value in objects.items():
        owners.setdefault(_docstring(value), name)
    return {name: text for text, name in owners.items() if ">>>" in text}


def _exports() -> Iterator[tuple[str, Any]]:
    seen = set()
    for path in (*_MODULES, "_ucxx"):
        try:
            module = importlib.import_module(f"tensordict.{path}".rstrip("."))
        except ImportError:
            continue
        for name in _UCXX if path == "_ucxx" else getattr(module, "__all__", ()):
            private = name.startswith("_") and not name.endswith("__")
            value = getattr(module, name, module)
            if not (private or inspect.ismodule(value) or (name, id(value)) in seen):
                seen.add((name, id(value)))
                yield f"{path}.{name}".lstrip("."), value


def _is_own(value: Any) -> bool:
    package = importlib.import_module("tensordict").__name__
    return inspect.isclass(value) and f"{value.__module__}.".startswith(f"{package}.")


def _members(cls: type, public: dict[type, str], base: type | None) -> set[str]:
    """What the class and its private bases define. Every container has what the base has."""
    if cls is base:
        owners = [owner for owner in cls.__mro__ if _is_own(owner)]
    else:
        above = {o for parent in cls.__mro__[1:] if parent in public for o in parent.__mro__}
        owners = [owner for owner in cls.__mro__ if _is_own(owner) and owner not in above]
    names = {name for owner in owners for name in vars(owner)} & set(dir(cls))
    plain = {name for name in names if not name.startswith("_")}
    if cls is base:
        special = {n for n in names if re.fullmatch(r"__\w+__", n) and not _PLUMBING.fullmatch(n)}
        return plain | {name for name in special if inspect.isfunction(getattr(cls, name))}
    return plain - set(dir(base)) if hasattr(cls, "batch_dims") else plain


def _torch_functions(container: Any) -> Iterator[str]:
    """The functions of torch that the container's `__torch_function__` does not decline."""
    if not hasattr(container, "__torch_function__"):
        return
    for path in _TORCH:
        for name, function in list(vars(importlib.import_module(path)).items()):
            if not name.startswith("_") and inspect.isroutine(function):
                answer = None  # A handler that is given no arguments raises.
                with contextlib.suppress(Exception):
                    answer = container.__torch_function__(function, (container,), (), {})
                if answer is not NotImplemented:
                    yield f"{path}.{name}"


def _docstring(value: Any) -> str:
    value = getattr(value, "__func__", value)
    documented = inspect.isroutine(value) or inspect.isdatadescriptor(value) or _is_own(value)
    text = value.__doc__ if documented else None
    return inspect.cleandoc(text) if isinstance(text, str) else ""
