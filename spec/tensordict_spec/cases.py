"""The conformance cases. They depend on the spec alone, never on a backend or a machine."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase

from .model import SECTIONS, Clause, Entry, Example, Item, Promise, Signal
from .spec import Spec

# On a slow kind, one family member in this many runs, and the first law of each entry.
SLOW_SAMPLE = 8
_CALLS_MAKE = re.compile(r"(?<![\w.])make\(")


@dataclass(frozen=True)
class Case:
    """All that a worker needs to run one check on one kind."""

    id: str
    entry: str
    type: str
    profile: str = "standard"
    topic: str = ""
    text: str = ""
    kind: str | None = None
    traits: Sequence[str] = ()
    requirements: dict[str, str] = field(default_factory=dict)  # Name to probe.
    ranks: int = 1
    timeout: float | None = None
    given: str = ""
    # A doctest for a clause or an example, Python for a law, the call for `raises` and `warns`.
    code: str = ""
    control: str = ""
    after: str = ""
    classes: Sequence[str] = ()  # Of the error or warning; in a signature case, the bases.
    mentions: Sequence[str] = ()
    paths: Sequence[str] = ()
    signature: str | None = None


def cases_of(spec: Spec, entries: Iterable[str] | None = None) -> list[Case]:
    """The cases of the named entries, or of all."""
    names = spec.entries if entries is None else entries
    return [case for name in names for case in _entry_cases(spec, spec.entries[name])]


def select(spec: Spec, patterns: Sequence[str] = (), profiles: Sequence[str] = ()) -> list[Case]:
    """The cases in `profiles` that match a pattern. Raises `LookupError` if one matches nothing.

    A pattern is a glob over entry names, `topic:NAME`, or a case id with or without its kind.
    """
    chosen = {} if patterns else {case.id: case for case in cases_of(spec)}
    for pattern in patterns:
        matched = _matching(spec, pattern)
        if not matched:
            raise LookupError(f"no case matches {pattern!r}")
        chosen |= {case.id: case for case in matched}
    cases = [case for case in chosen.values() if not profiles or case.profile in profiles]
    if not cases:
        raise LookupError(f"the selection has no case in the profile {' or '.join(profiles)}")
    return cases


def matches(text: str, pattern: str) -> bool:
    """Glob matching with `*` and `?`. Brackets are literal, as they hold the kind in an id."""
    return fnmatchcase(text, pattern.replace("[", "[[]"))


def _matching(spec: Spec, pattern: str) -> list[Case]:
    head, _, tail = pattern.removeprefix("tensordict.").partition("::")
    if head.startswith("topic:"):
        topic = head.removeprefix("topic:")
        names = [name for name in spec.entries if matches(spec.origins[name].topic, topic)]
    else:
        names = [name for name in spec.entries if matches(name, head)]
    return [
        case
        for case in cases_of(spec, names)
        if matches(rest := case.id.partition("::")[2], tail or "*")
        or matches(rest.partition("[")[0], tail)
    ]


def _entry_cases(spec: Spec, entry: Entry) -> Iterator[Case]:
    origin = spec.origins[entry.name]
    base = Case("", entry.name, "signature", entry.profile or "standard", origin.topic)
    if entry.paths:
        yield replace(
            base,
            id=f"{entry.name}::signature",
            text="The name is offered under each of its paths, with its parameters and bases.",
            paths=entry.paths,
            signature=entry.signature,
            classes=[b if b.startswith("torch.") else f"tensordict.{b}" for b in entry.bases],
        )
    for section, key, item in entry.items():
        if isinstance(item, Promise) and item.untestable:
            continue
        case = _item_case(spec, entry, item, base, f"{entry.name}::{key}", SECTIONS[section])
        if isinstance(item, Example) or not _builds_container(case):
            yield case
            continue
        sampled = origin.position % SLOW_SAMPLE == 0 and (
            section != "laws" or key == next(iter(entry.laws))
        )
        for name in item.kinds or entry.kinds or spec.kinds:
            kind = spec.kinds[name]
            if (sampled or not kind.slow) and all(spec.has_trait(name, t) for t in case.traits):
                requirements = case.requirements | _probes(spec, kind.needs)
                yield replace(case, id=f"{case.id}[{name}]", kind=name, requirements=requirements)


def _item_case(spec: Spec, entry: Entry, item: Item, base: Case, id: str, type: str) -> Case:
    needs = [*entry.needs, *item.needs]
    case = replace(
        base,
        id=id,
        type=type,
        text=item.text,
        profile=item.profile or base.profile,
        traits=[need for need in needs if need in spec.traits],
        requirements=_probes(spec, needs),
        ranks=item.ranks or entry.ranks or 1,
        timeout=item.timeout or entry.timeout,
        given="" if isinstance(item, Example) else _set_up(spec, entry, item),
    )
    if isinstance(item, Signal):
        return replace(
            case,
            code=item.call or "",
            control=item.control or "",
            after=item.after or "",
            classes=item.type,
            mentions=item.mentions,
        )
    return replace(case, code=(item.check if isinstance(item, Clause) else item.code) or "")


def _set_up(spec: Spec, entry: Entry, promise: Promise) -> str:
    fixtures = [spec.fixtures[name].code for name in dict.fromkeys(entry.uses + promise.uses)]
    given = entry.given if promise.given is None else promise.given
    return "\n\n".join(filter(None, [*fixtures, (given or "").strip()]))


def _probes(spec: Spec, needs: Iterable[str]) -> dict[str, str]:
    return {name: spec.requirements[name].probe for name in needs if name in spec.requirements}


def _builds_container(case: Case) -> bool:
    return any(map(_CALLS_MAKE.search, (case.given, case.code, case.control, case.after)))
