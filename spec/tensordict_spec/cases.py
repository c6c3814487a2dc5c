"""The conformance cases. They depend on the spec alone, never on a backend or a machine."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from .case import SLOW_SAMPLE, Case, is_named, matches
from .cross import Cross
from .editions import EDITIONS
from .marks import marks_of
from .model import SECTIONS, Clause, Entry, Example, Item, Promise, Signal
from .spec import Spec

_CALLS_MAKE = re.compile(r"(?<![\w.])make\(")


def cases_of(spec: Spec, entries: Iterable[str] | None = None) -> list[Case]:
    """The cases that the named entries, or all, spell out. `Cross` has their crossed cases."""
    names = spec.entries if entries is None else entries
    return [case for name in names for case in _entry_cases(spec, spec.entries[name])]


def select(
    spec: Spec,
    patterns: Sequence[str] = (),
    profiles: Sequence[str] = (),
    thorough: bool = False,
    edition: str = EDITIONS[-1],
) -> list[Case]:
    """The cases in `profiles` that match a pattern. Raises `LookupError` if one matches nothing.

    A pattern is a glob over entry names, `topic:NAME`, or a case id with or without its kind.
    It takes from the whole cross if it has an `@` or if `thorough`, and else from a fixed part.
    `edition` decides the profiles. The cases of other editions stay: `Case.is_in` tells them.
    """
    chosen: dict[str, Case] = {}
    cross = Cross(spec)
    for pattern in patterns or ["*"]:
        matched = _matching(spec, cross, pattern, thorough or "@" in pattern)
        if not matched:
            raise LookupError(f"no case matches {pattern!r}")
        chosen |= {case.id: case.at(edition) for case in matched}
    cases = [case for case in chosen.values() if not profiles or case.profile in profiles]
    if not cases:
        raise LookupError(f"the selection has no case in the profile {' or '.join(profiles)}")
    return cases


def _matching(spec: Spec, cross: Cross, pattern: str, thorough: bool) -> list[Case]:
    head, _, tail = pattern.removeprefix("tensordict.").partition("::")
    if head.startswith("topic:"):
        topic = head.removeprefix("topic:")
        names = [name for name in spec.entries if matches(spec.origins[name].topic, topic)]
    else:
        names = [name for name in spec.entries if matches(name, head)]
    return [
        case
        for name in names
        for case in (*cases_of(spec, [name]), *cross.cases(name, thorough))
        if is_named(case, tail)
    ]


def _entry_cases(spec: Spec, entry: Entry) -> Iterator[Case]:
    origin = spec.origins[entry.name]
    base = Case("", entry.name, "signature", topic=origin.topic, **marks_of([entry]))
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
                requirements = case.requirements | spec.probes(kind.needs)
                yield replace(case, id=f"{case.id}[{name}]", kind=name, requirements=requirements)


def _item_case(spec: Spec, entry: Entry, item: Item, base: Case, id: str, type: str) -> Case:
    uses = [] if isinstance(item, Example) else entry.uses + item.uses
    needs = [*entry.needs, *item.needs, *(n for name in uses for n in spec.fixtures[name].needs)]
    case = replace(
        base,
        id=id,
        type=type,
        text=item.text,
        **marks_of([item, entry]),
        traits=[need for need in needs if need in spec.traits],
        requirements=spec.probes(needs),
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


def _builds_container(case: Case) -> bool:
    return any(map(_CALLS_MAKE.search, (case.given, case.code, case.control, case.after)))
