"""Serves `tensordict.x` from `tensordict_ref.x`, so that each module is loaded once."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

from torch._functorch import apis, vmap

from .._io.pickles.paths import set_path
from .._io.pickles.upstream import stand_in

PUBLIC, OWN = "tensordict", "tensordict_ref"


class Finder:
    """A meta-path finder that is its own loader."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        package, _, rest = name.partition(".")
        real = find_spec(f"{OWN}.{rest}") if package == PUBLIC and rest else None
        if real is None:
            return None
        spec = ModuleSpec(name, cls, origin=real.origin, loader_state=real.name)  # type: ignore[arg-type]
        spec.submodule_search_locations = real.submodule_search_locations
        return spec

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        # An import gives whatever `sys.modules` holds when the loader returns.
        assert module.__spec__
        sys.modules[module.__name__] = import_module(module.__spec__.loader_state)


def _publish_vmap() -> None:
    """Put our `vmap_impl` where cloudpickle's copies of a mapped function look for torch's."""
    vmap.vmap_impl = apis.vmap_impl
    set_path(apis.vmap_impl, vmap.__name__, "vmap_impl")


def take_over() -> None:
    """Make `tensordict` and its submodules mean the reference in this process."""
    if Finder not in sys.meta_path:
        sys.meta_path.insert(0, Finder)
        stand_in()
        _publish_vmap()
    # A fresh import would bind `tensordict.tensorclass`, the module, over the function.
    own = [name for name in sys.modules if name.partition(".")[0] == OWN]
    sys.modules.update({name.replace(OWN, PUBLIC, 1): sys.modules[name] for name in own})
