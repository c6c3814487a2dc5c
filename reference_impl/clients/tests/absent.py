"""Some clients import large packages at the top of a file, for features that no test here uses."""

import contextlib
import sys
from importlib.machinery import ModuleSpec
from unittest.mock import MagicMock


@contextlib.contextmanager
def without(*packages):
    """In the block, importing these packages gives placeholders. Afterwards they are absent."""

    class Finder:
        @staticmethod
        def find_spec(name, path=None, target=None):
            wanted = name.partition(".")[0] in packages
            return ModuleSpec(name, Finder, is_package=True) if wanted else None

        @staticmethod
        def create_module(spec):
            return None

        @staticmethod
        def exec_module(module):
            module.__getattr__ = _placeholder

    sys.meta_path.insert(0, Finder)
    try:
        yield
    finally:
        sys.meta_path.remove(Finder)
        for name in [name for name in sys.modules if name.partition(".")[0] in packages]:
            del sys.modules[name]


def _placeholder(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return MagicMock(name=name)
