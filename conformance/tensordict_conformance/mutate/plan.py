"""Which faults an entry gets, and which of its cases try them. This goes by the spec alone."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from tensordict_spec import Case, Entry, Spec, cases_of, signatures

KINDS = (None, "dense", "tensorclass", "typed", "params", "lazy")
# The faults that need no detail. `faults.FAULTS` has what each one does.
PLAIN_FAULTS = (
    "copy-result",
    "copy-argument",
    "share",
    "drop-names",
    "drop-lock",
    "drop-device",
    "skip-nested",
    "reorder-keys",
    "change-input",
    "swallow-error",
    "retype-error",
)
# The faults that need a rich input, which `variations.VARIATIONS` can make of a plain one.
VARIED_FAULTS = ("drop-names", "drop-lock", "drop-device", "skip-nested", "reorder-keys")
_SIBLINGS = 2
_OUTWARD_TOPICS = ("distributed", "storage", "stores", "tabular")
_REMOTE = re.compile(r"(^|_)(host|port|address|url|uri|socket|endpoint|client|pool)(_|$)")
_FILE = re.compile(r"path|file|folder|director|prefix|archive", re.IGNORECASE)


@dataclass(frozen=True)
class Mutant:
    """One fault in one entry."""

    entry: str
    fault: str
    detail: str = ""  # The parameter or the sibling.
    value: Any = None  # The changed default.

    @property
    def id(self) -> str:
        return f"{self.entry}::{self.fault}" + (f"({self.detail})" if self.detail else "")


def left_out(spec: Spec, name: str) -> str | None:
    """Why the entry gets no faults, or None."""
    return "is a chapter or a value" if spec.entries[name].type in ("chapter", "value") else None


def cases_for(spec: Spec, name: str) -> list[Case]:
    """The entry's cases on kinds in memory. The cheapest come first."""
    cases = [c for c in cases_of(spec, [name]) if c.kind in KINDS and c.type != "signature"]
    return sorted(cases, key=lambda c: (c.ranks, c.type == "law", max(1, KINDS.index(c.kind))))


def mutants_of(spec: Spec, name: str) -> list[Mutant]:
    mutants = [Mutant(name, fault) for fault in PLAIN_FAULTS]
    if _reaches_out(spec, name):
        # Any argument may help to decide what is reached, so all arrive as they were given.
        return [mutant for mutant in mutants if mutant.fault != "copy-argument"]
    siblings = [Mutant(name, "sibling", other) for other in _siblings(spec, name)]
    return [*_parameter_mutants(spec.entries[name]), *mutants, *siblings]


def literal(source: str | None) -> Any:
    """The value of a default, or `...` if it is not a literal."""
    try:
        return ast.literal_eval(source or "...")
    except ValueError:
        return ...


def _reaches_out(spec: Spec, name: str) -> bool:
    """Whether the entry uses files, servers or other processes."""
    return spec.origins[name].topic in _OUTWARD_TOPICS or any(
        _REMOTE.search(key) or _FILE.search(f"{key} {param.type}")
        for key, param in spec.entries[name].params.items()
    )


def _parameter_mutants(entry: Entry) -> Iterator[Mutant]:
    slots = {slot.name: slot for slot in signatures.parse(entry.signature or "()")}
    for name, param in entry.params.items():
        slot = slots.get(name)
        if slot is None or slot.default is not None:
            yield Mutant(entry.name, "ignore", name)
        if slot and (value := _other_default(literal(slot.default), param.type)) is not None:
            yield Mutant(entry.name, "default", name, value)


def _other_default(default: Any, type: str) -> Any:
    if isinstance(default, bool) or (default is None and type.startswith("bool")):
        return not default
    if isinstance(default, int | float):
        return default + 1
    # Any other word would be refused outright, which tells nothing of the suite.
    return "/" if default in (".", "_") else None


def _siblings(spec: Spec, name: str) -> list[str]:
    """Names that take the same calls: those that the entry points to, or else the next one."""
    entry = spec.entries[name]

    def fits(other: str) -> bool:
        found = spec.entries.get(other)
        return (
            found is not None
            and (found.type, found.signature) == (entry.type, entry.signature)
            and other.rpartition(".")[0] == name.rpartition(".")[0]
            and spec.origins[other].topic == spec.origins[name].topic
            and not (other == name or left_out(spec, other) or _reaches_out(spec, other))
        )

    if entry.type == "class":
        return []
    names = list(spec.entries)
    following = names[names.index(name) + 1 :][:2]
    return list(filter(fits, entry.see))[:_SIBLINGS] or list(filter(fits, following))[:1]
