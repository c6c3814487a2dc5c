"""The paths by which pickles name classes and functions. They do not follow our files."""

from __future__ import annotations

import functools
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any, ForwardRef

import torch

PACKAGE = "tensordict_ref"
# A name that several of these have goes by the first.
_PUBLIC_MODULES = ("", ".nn", ".utils", ".pickling")
# What `torch.load` may build with `weights_only=True`. None of it opens a file or runs other code.
SAFE = (
    "LazyStackedTensorDict",
    "MetaData",
    "NonTensorData",
    "NonTensorStack",
    "TensorDict",
    "UnbatchedTensor",
    "pickling.ParamsView",
    "pickling.load_consolidated",
)
# What pickles find under a path that no file has, by module and name.
_aliases: dict[str, dict[str, Any]] = {}


def install() -> None:
    """Give each public class and function a public `__module__`, and tell torch the safe ones."""
    classes = []
    for module in (import_module(PACKAGE + path) for path in _PUBLIC_MODULES):
        for name in module.__all__:
            if _has_private_path(value := getattr(module, name)):
                is_alias = getattr(module, value.__name__, None) is value
                set_path(value, module.__name__, value.__name__ if is_alias else name)
                classes += [value] if isinstance(value, type) else []
    for cls in classes:
        _publish_methods(cls)
    torch.serialization.add_safe_globals([(resolve(path), f"{PACKAGE}.{path}") for path in SAFE])


def _has_private_path(value: Any) -> bool:
    if not isinstance(value, (type, FunctionType)):
        return False
    return value.__module__.startswith(PACKAGE) and "._" in value.__module__


def _publish_methods(cls: type) -> None:
    """A method is pickled by its name, and an unbound one by its class's path too."""
    seen: set[str] = set()
    for base in cls.__mro__:
        owner = cls if _has_private_path(base) else base
        for name, member in vars(base).items():
            method = getattr(member, "__func__", member)
            is_public = not name.startswith("_") or name.endswith("__")
            if is_public and name not in seen and _has_private_path(method):
                if vars(base).get(method.__name__) is not member:
                    method.__name__ = name
                set_path(method, owner.__module__, f"{owner.__qualname__}.{method.__name__}")
        seen.update(vars(base))


def set_path(value: Any, module: str, name: str) -> None:
    if isinstance(value, type):
        # `get_type_hints` would look for the names in a class's annotations in its new module.
        hints = vars(value).get("__annotations__", {})
        for key, hint in hints.items():
            if isinstance(hint, str):
                hints[key] = ForwardRef(hint, module=value.__module__, is_class=True)
    value.__module__, value.__qualname__ = module, name


def resolve(path: str) -> Any:
    """The object with that path within the package."""
    module, _, name = f"{PACKAGE}.{path}".rpartition(".")
    return getattr(import_module(module), name)


def add_aliases(objects: Mapping[str, Any]) -> None:
    """Let pickles find these objects by these paths within the package."""
    if _Finder not in sys.meta_path:
        sys.meta_path.append(_Finder)
    for path, value in objects.items():
        module, _, name = f"{PACKAGE}.{path}".rpartition(".")
        _aliases.setdefault(module, {})[name] = value
        if (parent := module.rpartition(".")[0]) not in ("", PACKAGE):
            _aliases.setdefault(parent, {})
    for name in _aliases.keys() & sys.modules.keys():
        _Finder.exec_module(sys.modules[name])


def _has_children(module: str) -> bool:
    return any(other.startswith(f"{module}.") for other in _aliases)


def _alias(module: str, name: str) -> Any:
    if name == "__path__" and _has_children(module):
        return []
    if name not in _aliases[module]:
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    return _aliases[module][name]


class _Finder:
    """Makes up a module that no file has, when a pickle asks for it."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, cls) if name in _aliases else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader is _Finder:
            vars(module)["__getattr__"] = functools.partial(_alias, module.__name__)
        else:  # A real module, which may have a `__getattr__` of its own.
            vars(module).update(_aliases[module.__name__] | vars(module))
            if _has_children(module.__name__):
                vars(module).setdefault("__path__", [])
