"""The words of Python source: the names that it spells, and those that its syntax calls.

A word is a bare name (`select`, `__add__`), or a dotted one from the standard library or torch
(`torch.stack`, `pickle.dumps`, and `pickle.` for all of that module). Programs
and the spec's checks are read alike.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator, Mapping

CALL = "__call__"
PICKLE = "pickle."
_FOREIGN = {*sys.stdlib_module_names, "torch", "numpy"}
_TELLING = re.compile(r"(?i:tensordict)|(^|_)tds?\d*$|^td_(in|out)")
_OPERATORS: dict[type, str] = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.USub: "neg",
    ast.Invert: "invert",
    ast.Not: "bool",
    ast.Load: "getitem",
    ast.Store: "setitem",
    ast.Del: "delitem",
}
# What a comparison calls on its left operand, and on its right.
_COMPARISONS: dict[type, tuple[str, str]] = {
    ast.Eq: ("__eq__", "__eq__"),
    ast.NotEq: ("__ne__", "__ne__"),
    ast.Lt: ("__lt__", "__gt__"),
    ast.LtE: ("__le__", "__ge__"),
    ast.Gt: ("__gt__", "__lt__"),
    ast.GtE: ("__ge__", "__le__"),
    ast.In: ("", "__contains__"),
    ast.NotIn: ("", "__contains__"),
}
_AS_MAPPING = "keys __getitem__"
# What Python's and torch's own functions call on their arguments.
_PROTOCOLS = {
    function: called
    for functions, called in {
        "len": "__len__",
        "abs": "__abs__",
        "pow": "__pow__ __rpow__",
        "bool": "__bool__",
        "dict": _AS_MAPPING,
        "sum": "__iter__ __add__ __radd__",
        "reversed random.choice random.sample": "__len__ __getitem__",
        "iter list tuple set zip enumerate map filter sorted min max any all itertools": "__iter__",
        "print repr str ascii format pprint logging debug info warning error": "__repr__",
        "copy.copy": "__copy__",
        "copy.deepcopy": "__deepcopy__",
        "enter_context": "__enter__ __exit__",
        "torch.utils.data": f"__len__ __getitem__ __getitems__ {PICKLE}",
        "torch.save torch.load torch.multiprocessing torch.distributed": PICKLE,
        "multiprocessing concurrent shelve cloudpickle dill joblib": PICKLE,
        "torch.func.vmap": "torch.vmap",
    }.items()
    for function in functions.split()
}
_NEVER_OURS = (ast.Constant, ast.JoinedStr, ast.List, ast.Tuple, ast.Dict, ast.Set)
_REACH_INSIDE = (_PROTOCOLS["print"], _PROTOCOLS["sum"])  # They act on the items of a list.


def is_telling(identifier: str) -> bool:
    """Whether people would give this name to a tensordict."""
    return bool(_TELLING.search(identifier))


def imports(tree: ast.AST) -> Iterator[tuple[str, str, int]]:
    """Each name that an import binds, with the dotted path that it stands for and its line."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                root = alias.name.partition(".")[0]
                yield alias.asname or "", alias.name, node.lineno
                if not alias.asname:
                    yield root, root, node.lineno
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (f"{node.module}." if node.module else "")
            for alias in node.names:
                yield alias.asname or alias.name, module + alias.name, alias.lineno


class Reader:
    """Reads the statements of one module."""

    def __init__(self, tree: ast.AST, given: Mapping[str, str] | None = None) -> None:
        bound = [(name, path) for name, path, _ in imports(tree)]
        self._paths: dict[str, set[str]] = {}
        for name, path in [*(given or {}).items(), *bound]:
            self._paths.setdefault(name, set()).add(path)
        self._starred = [path.removesuffix("*") for path in self._paths.get("*", ())]
        self._rebound = {
            node.arg if isinstance(node, ast.arg) else node.id
            for node in ast.walk(tree)
            if isinstance(node, ast.arg)
            or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        }
        # `getattr(td, name)` may get any name that the module spells as a string.
        self._reads_strings = any(map(_looks_up_by_name, ast.walk(tree)))

    def paths(self, node: ast.AST) -> set[str]:
        """The dotted paths that an imported name, or an attribute of one, may stand for."""
        attributes = ""
        while isinstance(node, ast.Attribute):
            attributes, node = f".{node.attr}{attributes}", node.value
        if not isinstance(node, ast.Name):
            return set()
        roots = self._paths.get(node.id) or {module + node.id for module in self._starred}
        if roots and attributes and node.id in self._rebound:  # `data` may be a variable as well.
            roots = roots | {f".{node.id}"}
        return {root + attributes for root in roots}

    def words(self, tree: ast.AST) -> Iterator[tuple[str, int, ast.AST]]:
        """Each word with its line, and the expression on whose value it acts."""
        for node in ast.walk(tree):
            for words, subject in self._explicit(node):
                line = subject.end_lineno if isinstance(subject, ast.Attribute) else subject.lineno
                yield from ((word, line or 1, subject) for word in words.split())
            for words, subject in _implicit(node):
                if words in _REACH_INSIDE or not isinstance(subject, _NEVER_OURS):
                    yield from ((word, subject.lineno, subject) for word in words.split())

    def _explicit(self, node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
        match node:
            case ast.Name() | ast.Attribute() if paths := self.paths(node):
                for path in paths:
                    yield " ".join(words_of_path(path)), node
            case ast.Attribute():
                yield node.attr, node
            case ast.Call(ast.Name("map"), [ast.Name(name), values, *_]):
                yield _PROTOCOLS.get(name, ""), values
            case ast.Call(
                ast.Name("getattr" | "hasattr" | "setattr"), [_, ast.Constant(str(name)), *_]
            ):
                yield name, node
            case ast.Constant(str(name)) if self._reads_strings and name.isidentifier():
                yield f"{name} torch.{name}", node


def words_of_path(path: str) -> Iterator[str]:
    root, *rest = parts = path.split(".")
    if root not in _FOREIGN:
        yield from filter(None, parts[-1:])
        yield _PROTOCOLS.get(root, "")
        return
    for end in range(1, len(parts) + 1):
        prefix = ".".join(parts[:end])
        yield prefix if end > 1 else f"{root}."
        yield _PROTOCOLS.get(prefix, "")
    if root == "operator" and rest:
        yield f"__{rest[0].strip('_')}__"


def _looks_up_by_name(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Name("getattr"), [_, name, *_]):
            return not isinstance(name, ast.Constant)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name in ("methodcaller", "attrgetter")
    return False


def _implicit(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """The special methods that a piece of syntax calls, each with its receiver."""
    match node:
        case ast.BinOp(left, op, right) if name := _OPERATORS.get(type(op)):
            yield f"__{name}__", left
            yield "__repr__" if isinstance(left, ast.Constant) and name == "mod" else "", right
            yield f"__r{name}__", right
        case ast.AugAssign(target, op, value) if name := _OPERATORS.get(type(op)):
            yield f"__i{name}__ __{name}__", target
            yield "__getitem__" if isinstance(target, ast.Subscript) else "", target
            yield f"__r{name}__", value
        case ast.UnaryOp(op, value) if name := _OPERATORS.get(type(op)):
            yield f"__{name}__", value
        case ast.Subscript(value, _, context):
            yield f"__{_OPERATORS[type(context)]}__", value
        case ast.Compare(left, ops, others):
            for comparison, first, second in zip(ops, [left, *others], others):
                yield from zip(_COMPARISONS.get(type(comparison), ()), (first, second))
        case ast.If(test) | ast.While(test) | ast.IfExp(test) | ast.Assert(test):
            yield "__bool__", test
        case ast.BoolOp(_, values):
            yield from (("__bool__", value) for value in values)
        case ast.comprehension(_, value, tests):
            yield "__iter__", value
            yield from (("__bool__", test) for test in tests)
        case ast.For(_, value) | ast.Starred(value) | ast.YieldFrom(value):
            yield "__iter__", value
        case ast.Assign([ast.Tuple() | ast.List(), *_], value):
            yield "__iter__", value
        case ast.withitem(value):
            yield "__enter__ __exit__", value
        case ast.FormattedValue(value):
            yield "__repr__", value
        case ast.keyword(None, value):
            yield _AS_MAPPING, value
        case ast.Dict(keys, values):
            yield from ((_AS_MAPPING, value) for key, value in zip(keys, values) if key is None)
        case ast.MatchMapping():
            yield "get __len__", ast.copy_location(ast.Name("_"), node)
        case ast.Call(function, arguments):
            yield CALL, function
            name = getattr(function, "id", None) or getattr(function, "attr", "")
            yield from ((_PROTOCOLS.get(name, ""), argument) for argument in arguments)
