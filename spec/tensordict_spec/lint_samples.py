"""The lint rules for samples, and for the situations that they meet."""

from __future__ import annotations

import ast
import builtins
import symtable
from collections.abc import Iterator

from . import programs
from .cross import CHAPTER, Cross, names_sample
from .model import Entry, Scope
from .source import Problem
from .spec import Spec

# What the runner gives a crossed case, besides a `make_KIND` for each kind.
PROVIDED = frozenset(
    """Path TensorDict arange assert_alike assert_same batch building count dense dtypes entries
    full np ones plain plain_case rand randn shapes shares snapshot tensor tensordict torch tree
    zeros""".split()  # noqa: SIM905
)
# What a sample's program gives a situation's.
_OF_SAMPLE = {"call", "effect", "leaf_dtype", "not_kept", "on_leaf", "origin", "plain_operands"}


def sample_faults(cross: Cross, spec: Spec, entry: Entry) -> Iterator[tuple[str, tuple[str, ...]]]:
    if entry.samples and entry.unsampled:
        yield "an API name with samples is not `unsampled`", ("unsampled",)
    if not spec.relations:
        return
    if _handles_tensordicts(entry) and not (entry.samples or entry.unsampled):
        yield "it takes or gives a tensordict, so it needs `samples` or an `unsampled` reason", ()
    for key, sample in entry.samples.items():
        program = programs.sample_program(spec, sample)
        if cause := _code_fault(spec, program, {"check"}):
            yield cause, ("samples", key)
        elif not _is_called(entry, sample.call):
            yield "this sample does not call its API name", ("samples", key)
        elif "td" not in programs.words(sample.call):
            yield "this sample does not use `td`", ("samples", key)
        elif not cross.met_by(entry.name, key):
            yield "this sample fits no situation", ("samples", key)


def situation_problems(cross: Cross, spec: Spec) -> Iterator[Problem]:
    """The faults of every relation and situation."""
    samples = [(name, key) for name, entry in spec.entries.items() for key in entry.samples]
    ids = [f"{name}::{key}" for name, key in samples]
    met = {setting.name for name, key in samples for setting in cross.met_by(name, key)}
    scopes: dict[tuple[str, str], Scope] = {("relation", k): v for k, v in spec.relations.items()}
    for name, setting in cross.settings.items():
        scopes["situation", name] = setting.situation
        place = spec.places["situation", name]
        if cause := _code_fault(spec, setting.program, _OF_SAMPLE):
            yield place.problem(f"{name}: {cause}")
        elif name not in met:
            yield place.problem(f"{name}: no sample fits this situation")
    for (field, name), scope in scopes.items():
        place = spec.places[field, name]
        for word in set(scope.naming) - {*spec.operands, "leaf", "block"}:
            yield place.problem(f"{name}: {word!r} is no operand, `leaf` or `block`", "naming")
        lists = [("entries", scope.entries)]
        lists += [("refuses", globs) for globs in scope.refuses.values()]
        lists += [("hardens", globs) for globs in scope.hardens.values()]
        for step, globs in lists:
            for glob in globs:
                if not any(names_sample((glob,), id) for id in ids):
                    yield place.problem(f"{name}: {glob!r} matches no sample", step)


def _handles_tensordicts(entry: Entry) -> bool:
    """Whether one process can call it with a tensordict, or for one."""
    if entry.type not in ("method", "function") or (entry.ranks or 1) > 1:
        return False
    types = [part.type for part in (*entry.params.values(), entry.returns) if part]
    return entry.name.startswith("TensorDictBase.") or any(
        not programs.words(text).isdisjoint(("TensorDict", "TensorDictBase")) for text in types
    )


def _is_called(entry: Entry, call: str) -> bool:
    name = entry.name.rpartition(".")[2]
    if name.startswith("__") or name == "forward" or entry.type == "chapter":
        return True  # Python's syntax makes the call.
    nodes = ast.walk(ast.parse(call))
    return any(name in (getattr(node, "attr", None), getattr(node, "id", None)) for node in nodes)


def _code_fault(spec: Spec, program: str, also_known: set[str]) -> str | None:
    try:
        top = symtable.symtable(program, CHAPTER, "exec")
    except SyntaxError as error:
        return f"this is not valid Python: {error.msg}"
    defined = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    known = {*dir(builtins), *PROVIDED, *also_known, *(f"make_{kind}" for kind in spec.kinds)}
    unknown = sorted(set(_globals_read(top)) - defined - known)
    return f"nothing defines {unknown[0]!r}" if unknown else None


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _globals_read(child)
