"""A mypy plug-in for classes under `@tensorclass`, and for `TensorDict[str, Tensor]`.

Python's types cannot say that a decorator adds a base class. Subclasses of `TensorClass` need no
plug-in. To use it, set `plugins = ["tensordict_ref.mypy_plugin"]` in mypy's configuration.
"""

from __future__ import annotations

from collections.abc import Callable

from mypy.mro import calculate_mro
from mypy.nodes import CallExpr, MemberExpr, NameExpr, TypeInfo, get_member_expr_fullname
from mypy.plugin import AnalyzeTypeContext, ClassDefContext, Plugin
from mypy.types import Instance, Type

_MODULE = "tensordict_ref._kinds.tensorclass.declare"
_SUBSCRIPTED = ("tensordict_ref._base.TensorDictBase", "tensordict_ref._kinds.dense.TensorDict")


def _is_decorated(context: ClassDefContext) -> bool:
    # Mypy has not looked at the decorators yet.
    for decorator in context.cls.decorators:
        callee = decorator.callee if isinstance(decorator, CallExpr) else decorator
        name = callee.name if isinstance(callee, NameExpr) else None
        name = get_member_expr_fullname(callee) if isinstance(callee, MemberExpr) else name
        found = name and context.api.lookup_qualified(name, callee, suppress_errors=True)
        if found and found.fullname == f"{_MODULE}.tensorclass":
            return True
    return False


def _add_base(context: ClassDefContext) -> None:
    if not _is_decorated(context):
        return
    info = context.cls.info
    found = context.api.lookup_fully_qualified_or_none(f"{_MODULE}.TensorClass")
    if found and isinstance(found.node, TypeInfo) and not info.has_base(found.node.fullname):
        bases = [base for base in info.bases if base.type.fullname != "builtins.object"]
        info.bases, info.mro = [*bases, Instance(found.node, [])], []
        calculate_mro(info)


class TensorclassPlugin(Plugin):
    def get_customize_class_mro_hook(self, fullname: str) -> Callable[[ClassDefContext], None]:
        return _add_base

    def get_type_analyze_hook(self, fullname: str) -> Callable[[AnalyzeTypeContext], Type] | None:
        found = self.lookup_fully_qualified(fullname) if fullname in _SUBSCRIPTED else None
        if not found or not isinstance(info := found.node, TypeInfo):
            return None
        return lambda context: Instance(info, [])  # The arguments are a note for readers.


def plugin(version: str) -> type[Plugin]:
    return TensorclassPlugin
