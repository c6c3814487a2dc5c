"""The signature case: every call that the spec's signature allows must mean the same here."""

from __future__ import annotations

import ast
import contextlib
import importlib
import inspect
import re
from collections.abc import Mapping, Sequence
from inspect import Parameter
from typing import Any

from tensordict_spec import signatures


def locate(path: str) -> tuple[Any, Any]:
    """The owner of a dotted name, and the object. Submodules are imported as needed."""
    parts = path.split(".")
    owner, value = None, importlib.import_module(parts[0])
    for depth, part in enumerate(parts[1:], 2):
        owner = value
        if inspect.ismodule(owner) and depth < len(parts):
            # Some names, such as `tensorclass`, are both a function and a module.
            try:
                value = importlib.import_module(".".join(parts[:depth]))
                continue
            except ModuleNotFoundError:
                pass
        value = getattr(owner, part)
    return owner, value


def signature_fault(paths: Sequence[str], bases: Sequence[str], signature: str | None) -> str:
    """How the object at one of the paths differs from the spec, or nothing."""
    for path in paths:
        owner, value = locate(path)
        for base in bases:
            if not issubclass(value, locate(base)[1]):
                return f"{path} does not derive from {base}."
        if signature:
            actual = _signature_of(owner, path.rpartition(".")[2], value)
            if fault := _compare(signatures.parse(signature), actual):
                return f"{fault}\nThe spec has {path}{signature}\nand this has {path}{actual}"
    return ""


def parameters_at(paths: Mapping[str, str]) -> dict[str, list[str]]:
    """The parameters of each name whose path leads somewhere. `*` means that it may take more."""
    found: dict[str, list[str]] = {}
    for name, path in paths.items():
        with contextlib.suppress(Exception):
            owner, value = locate(path)
            found[name] = ["*"] if callable(value) else []
            parameters = _signature_of(owner, path.rpartition(".")[2], value).parameters
            variadic = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
            words = ("*" if p.kind in variadic else key for key, p in parameters.items())
            found[name] = list(dict.fromkeys(words))
    return found


def signature_at(path: str) -> str:
    """The signature without annotations or addresses, or nothing if there is none."""
    with contextlib.suppress(Exception):
        owner, value = locate(path)
        signature = _signature_of(owner, path.rpartition(".")[2], value)
        return re.sub(r" at 0x[0-9a-f]+", "", str(signature))
    return ""


def _signature_of(owner: Any, name: str, value: Any) -> inspect.Signature:
    signature = inspect.signature(value)
    parameters = [p.replace(annotation=Parameter.empty) for p in signature.parameters.values()]
    takes_self = (
        inspect.isclass(owner)
        and not (inspect.ismethod(value) or inspect.isclass(value))
        and not isinstance(inspect.getattr_static(owner, name, None), staticmethod)
    )
    if takes_self and parameters and parameters[0].kind is not Parameter.VAR_POSITIONAL:
        del parameters[0]
    return inspect.Signature(parameters)


def _compare(slots: tuple[signatures.Slot, ...], actual: inspect.Signature) -> str | None:
    kinds = {parameter.kind for parameter in actual.parameters.values()}
    positional = [p for p in actual.parameters.values() if p.kind <= p.POSITIONAL_OR_KEYWORD]
    for position, slot in enumerate(slots):
        if slot.is_variadic:
            continue  # The clauses say what these take; a backend may name each one.
        found = actual.parameters.get(slot.name)
        if slot.is_positional:
            there = positional[position] if position < len(positional) else None
            if slot.kind is Parameter.POSITIONAL_ONLY:
                found = there
            if (there is not found) if there else Parameter.VAR_POSITIONAL not in kinds:
                return f"{slot.name!r} is not parameter number {position + 1}."
        by_name = found is not None and found.kind in (
            found.POSITIONAL_OR_KEYWORD,
            found.KEYWORD_ONLY,
        )
        if slot.kind is not Parameter.POSITIONAL_ONLY and not by_name:
            if Parameter.VAR_KEYWORD not in kinds:
                return f"There is no keyword {slot.name!r}."
        elif found is not None and not _same_default(slot.default, found.default):
            return f"The default of {slot.name!r} is not {slot.default}."
    return None


def _same_default(source: str | None, actual: Any) -> bool:
    """Literals must be equal. Any other default, `...` among them, only has to exist."""
    if source is None:
        return True
    try:
        expected = ast.literal_eval(source)
    except ValueError:
        expected = ...
    return actual is not Parameter.empty and (expected is ... or bool(expected == actual))
