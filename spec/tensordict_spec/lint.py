"""The rules that an entry must meet beyond loading."""

from __future__ import annotations

import ast
import builtins
import doctest
import re
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from . import markup, signatures
from .cases import cases_of
from .cross import Cross
from .editions import EDITIONS
from .lint_samples import sample_faults, situation_problems
from .lint_set_ups import set_up_faults
from .model import Entry, Example, Promise, Signal
from .source import Problem
from .spec import Spec

Steps = tuple[str, ...]
Fault = tuple[str, Steps]
_DOCTESTS = {("clauses", "check"), ("examples", "code"), ("raises", "after"), ("warns", "after")}
_CODE = ("given", "check", "call", "control", "after", "code")


def lint(spec: Spec, names: Iterable[str] | None = None) -> list[Problem]:
    """The faults of the named entries, or of all, and those of the situations."""
    cross = Cross(spec)
    samples = partial(sample_faults, cross)
    rules = (_shape, _code, _signals, _references, _runs_somewhere, set_up_faults, samples)
    problems = [
        spec.origins[name].source.problem(f"{name}: {cause}", *steps)
        for name in (spec.entries if names is None else names)
        for rule in rules
        for cause, steps in rule(spec, spec.entries[name])
    ]
    return sorted([*problems, *situation_problems(cross, spec)])


def _shape(spec: Spec, entry: Entry) -> Iterator[Fault]:
    if not (entry.clauses or entry.laws):
        yield "an API name needs a clause or a law", ()
    if entry.type == "chapter" and not entry.title:
        yield "a chapter needs a title", ()
    if entry.is_callable and not entry.examples:
        yield "a callable needs an example", ()
    if entry.type in ("method", "function") and not (entry.signature and entry.returns):
        yield "a function or method needs `signature` and `returns`", ()
    slots = signatures.parse(entry.signature or "()")
    declared = [slot.name for slot in slots]
    for name in declared:
        if name not in entry.params:
            yield f"the parameter {name!r} is not described", ("signature",)
    if not any(slot.is_variadic for slot in slots):  # `*args` and `**kwargs` take further ones.
        for name in entry.params.keys() - declared:
            yield f"the parameter {name!r} is not in the signature", ("params", name)


def _snippets(entry: Entry) -> Iterator[tuple[str, Steps]]:
    if entry.given:
        yield entry.given, ("given",)
    for section, key, item in entry.items():
        for field in _CODE:
            if code := getattr(item, field, None):
                yield code, (section, key, field)


def _code(spec: Spec, entry: Entry) -> Iterator[Fault]:
    fixtures = entry.uses + [
        name for *_, item in entry.items() for name in getattr(item, "uses", ())
    ]
    checks = []
    for code, steps in [*_snippets(entry), *((spec.fixtures[f].code, ("uses",)) for f in fixtures)]:
        is_doctest = (steps[0], steps[-1]) in _DOCTESTS
        try:
            examples = doctest.DocTestParser().get_examples(code) if is_doctest else []
            tree = ast.parse("".join(e.source for e in examples) if is_doctest else code)
        except (SyntaxError, ValueError) as error:
            yield f"this is not valid Python: {error}", steps
            return
        if is_doctest and not any(e.want for e in examples) and not _asserts(tree):
            yield "this doctest expects no output and asserts nothing", steps
        if any(doctest.SKIP in e.options for e in examples):
            yield "a doctest in the spec may not skip a line; use `needs`", steps
        if steps[0] == "examples":
            if not any("import" in e.source and "tensordict" in e.source for e in examples):
                yield "an example must import tensordict", steps
        else:
            checks.append(tree)
    for name in _unused_parameters(entry, checks):
        yield f"no check passes the parameter {name!r}", ("params", name)


def _asserts(tree: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Assert)
        or (isinstance(node, ast.Call) and _called_name(node.func).startswith("assert"))
        for node in ast.walk(tree)
    )


def _called_name(function: ast.expr) -> str:
    return getattr(function, "attr", None) or getattr(function, "id", "")


def _unused_parameters(entry: Entry, checks: list[ast.Module]) -> list[str]:
    name = entry.name.rpartition(".")[2]
    if name.startswith("__"):
        return []  # The syntax of an operator always supplies its operands.
    slots = signatures.parse(entry.signature or "()")
    positional = [slot.name for slot in slots if slot.is_positional]
    star = {slot.kind.name: slot.name for slot in slots if slot.is_variadic}
    named = {slot.name for slot in slots if not slot.is_variadic}
    further = [name for name in entry.params if star and name not in {*named, *star.values()}]
    used: set[str | None] = set()
    # A base class's constructor is reached through the classes that derive from it.
    classes = [node for tree in checks for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    callees = {name, *(cls.name for cls in classes if name in map(_called_name, cls.bases))}
    calls = (call for tree in checks for callee in callees for call in _calls(tree, callee))
    for args, keywords in calls:
        starred = any(isinstance(arg, ast.Starred) for arg in args)
        used.update(positional[: len(args)])
        if starred or len(args) > len(positional):
            used.add(star.get("VAR_POSITIONAL"))
            used.update(further if "VAR_POSITIONAL" in star else ())
        used.update(k.arg for k in keywords if k.arg in further)
        used.update(k.arg if k.arg in named else star.get("VAR_KEYWORD") for k in keywords)
    return [name for name in (*(slot.name for slot in slots), *further) if name not in used]


def _calls(tree: ast.AST, name: str) -> Iterator[tuple[list[Any], list[ast.keyword]]]:
    """The arguments of each use of `name` as a function, a decorator or a base class."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _called_name(node.func) == name:
            yield node.args, node.keywords
        if isinstance(node, ast.ClassDef) and name in map(_called_name, node.bases):
            yield [], node.keywords
        if name in map(_called_name, getattr(node, "decorator_list", ())):
            yield [node], []


def _signals(spec: Spec, entry: Entry) -> Iterator[Fault]:
    """A misspelt class would fail every backend."""
    for section, key, item in entry.items():
        if isinstance(item, Signal) and not item.untestable:
            code = [entry.given, item.given, item.call]
            code += [spec.fixtures[name].code for name in entry.uses + item.uses]
            defined = {*dir(builtins), *re.findall(r"\w+", " ".join(filter(None, code)))}
            for name in item.type:
                first, *rest = name.split(".")
                if not all(map(str.isidentifier, rest)) or not (rest or first in defined):
                    yield f"{name!r} is not the name of a class", (section, key, "type")


def _prose(entry: Entry) -> Iterator[tuple[str, Steps]]:
    yield entry.summary, ("summary",)
    yield entry.description or "", ("description",)
    yield entry.usage or "", ("usage",)
    if entry.returns:
        yield f"{entry.returns.type} {entry.returns.text}", ("returns",)
    for name, param in entry.params.items():
        yield f"{param.type} {param.text}", ("params", name)
    for section, key, item in entry.items():
        yield item.text, (section, key)


def _references(spec: Spec, entry: Entry) -> Iterator[Fault]:
    found = [(target, steps) for text, steps in _prose(entry) for target in markup.references(text)]
    found += [(target, (field,)) for field in ("see", "bases") for target in getattr(entry, field)]
    for target, steps in found:
        # Names in torch are checked by the docs build, which can import it.
        if not spec.resolves(target) and not (target.startswith("torch.") and "::" not in target):
            yield f"the reference {target!r} leads nowhere", steps


def _runs_somewhere(spec: Spec, entry: Entry) -> Iterator[Fault]:
    cases = {case.id.partition("[")[0]: case for case in cases_of(spec, [entry.name])}
    for section, key, item in entry.items():
        untestable = isinstance(item, Promise) and item.untestable
        case = cases.get(f"{entry.name}::{key}")
        if case and not any(map(case.is_in, EDITIONS)):
            yield "its edition marks and its API name's leave it in no edition", (section, key)
        if not case and not untestable and not isinstance(item, Example):
            yield "no kind has all that this check needs", (section, key)
