"""A mypy plug-in that shows the tensordict methods on classes under `@tensorclass`.

Python's types cannot say that a decorator adds a base class. Subclasses of `TensorClass` need no
plug-in. To use it, set `plugins = ["tensordict_ref.mypy_plugin"]` in mypy's configuration.
"""

from __future__ import annotations

from collections.abc import Callable

from mypy.mro import calculate_mro
from mypy.nodes import TypeInfo
from mypy.plugin import ClassDefContext, Plugin
from mypy.types import Instance

_MODULE = "tensordict_ref._tensorclass.declare"


def _add_base(context: ClassDefContext) -> None:
    info = context.cls.info
    found = context.api.lookup_fully_qualified_or_none(f"{_MODULE}.TensorClass")
    if found and isinstance(found.node, TypeInfo) and not info.has_base(found.node.fullname):
        bases = [base for base in info.bases if base.type.fullname != "builtins.object"]
        info.bases, info.mro = [*bases, Instance(found.node, [])], []
        calculate_mro(info)


class TensorclassPlugin(Plugin):
    def get_customize_class_mro_hook(
        self, fullname: str
    ) -> Callable[[ClassDefContext], None] | None:
        return _add_base if fullname == f"{_MODULE}.tensorclass" else None


def plugin(version: str) -> type[Plugin]:
    return TensorclassPlugin
