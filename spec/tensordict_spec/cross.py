"""Crossed cases: each sample of an entry, in each situation that it fits."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, cached_property

from . import programs
from .case import SLOW_SAMPLE, Case
from .marks import marks_of
from .model import Entry, Marked, Relation, Sample, Scope, Situation
from .spec import Spec

# The chapter that holds the relations. Its cases build each situation, with no call.
CHAPTER = "situations"
_NARROW_SHARE = 2
_CORE_SHARE = 28
_SLOW_SHARE = 32
_LATER_SORTS = 2
_SMALL_FAMILY = 4
_NO_CALL = Sample.model_validate({"call": "td, other", "effect": "reads"})
_HARDENED = Marked.model_validate({"profile": "hardened"})
_BUILD_CHECK = "assert_builds()"


@dataclass(frozen=True)
class Setting:
    """A situation with its relation, and what follows from the two."""

    spec: Spec
    name: str
    relation: Relation
    situation: Situation

    @cached_property
    def program(self) -> str:
        relation = self.relation
        return programs.situation_program(self.spec, relation, self.situation, relation.check)

    @cached_property
    def builds(self) -> list[str]:
        return ["dense", *_kinds_made(self.program)]

    @cached_property
    def lacks(self) -> set[str]:
        spec, kind = self.spec, self.situation.kind
        of_kind = [trait for trait in spec.traits if kind and not spec.has_trait(kind, trait)]
        return {*of_kind, *self.relation.lacks, *self.situation.lacks}

    @cached_property
    def requirements(self) -> dict[str, str]:
        of_kinds = [need for kind in self.builds for need in self.spec.kinds[kind].needs]
        return self.spec.probes([*self.relation.needs, *self.situation.needs, *of_kinds])

    def marked(self, id: str) -> list[Marked]:
        """What decides the editions and the profile that ask this of the sample with that id."""
        for globs in (*self.relation.hardens.values(), *self.situation.hardens.values()):
            if names_sample(tuple(globs), id):
                return [_HARDENED, self.situation, self.relation]
        return [self.situation, self.relation]

    @cached_property
    def share(self) -> int | None:
        """The default run takes one in this many of its cases, besides those picked by sort."""
        relation, situation = self.relation, self.situation
        if situation.slow or not situation.core:
            return _SLOW_SHARE if situation.slow else None
        if situation.entries or situation.operands.keys() - {"other"}:
            return 1
        return _NARROW_SHARE if relation.entries or set(relation.naming) - {"leaf"} else _CORE_SHARE

    def fits(self, id: str, sample: Sample, has: set[str], needs: set[str]) -> bool:
        """Whether the sample, which has these operands and fields, meets the situation."""
        situation = self.situation
        return (
            needs.isdisjoint(self.lacks)
            and (not situation.operands or not has.isdisjoint(situation.operands))
            and (situation.only is None or "other" in has)
            and _in_scope(self.relation, id, sample, has)
            and _in_scope(situation, id, sample, has)
        )


class Cross:
    """The crossed cases of a spec."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self.settings = {
            name: Setting(spec, name, relation, situation)
            for relation in spec.relations.values()
            for name, situation in relation.situations.items()
        }

    def met_by(self, entry: str, key: str) -> list[Setting]:
        """The situations that one sample of an entry fits."""
        spec, owner = self._spec, self._spec.entries[entry]
        sample, id = owner.samples[key], f"{entry}::{key}"
        fields = [name for name in ("leaf", "block") if getattr(sample, name)]
        has, needs = {*programs.operands_of(spec, sample), *fields}, {*owner.needs, *sample.needs}
        minor = self._is_minor(entry, sample)
        leads = key == next(iter(owner.samples)) and not minor
        return [
            setting
            for setting in self.settings.values()
            if (leads if setting.situation.slow else setting.situation.core or not minor)
            and setting.fits(id, sample, has, needs)
        ]

    def ids(self, entry: str) -> set[str]:
        """The ids of all the entry's crossed cases."""
        if entry == CHAPTER:
            return {case.id for case in self._building_cases()}
        samples = self._spec.entries[entry].samples
        return {f"{entry}::{key}@{met.name}" for key in samples for met in self.met_by(entry, key)}

    def cases(self, entry: str, thorough: bool = False) -> Iterator[Case]:
        """The entry's crossed cases: all, or those of the default run."""
        if entry == CHAPTER:
            yield from self._building_cases()
        owner = self._spec.entries[entry]
        led: set[str] | None = None
        for key, sample in owner.samples.items():
            id, met = f"{entry}::{key}", self.met_by(entry, key)
            code = programs.sample_program(self._spec, sample) if met else ""
            minor = self._is_minor(entry, sample)
            for setting in met if thorough else _selection(id, met, led or set(), minor):
                yield self._case(owner, id, sample, code, setting, setting.program)
            if led is None:
                led = {setting.relation.sort for setting in met}

    def _is_minor(self, entry: str, sample: Sample) -> bool:
        """Whether the sample is light, or shares its logic with others of a large family."""
        origin = self._spec.origins[entry]
        follows = origin.members > _SMALL_FAMILY and origin.position % SLOW_SAMPLE != 0
        return sample.light or follows

    def _building_cases(self) -> Iterator[Case]:
        """A crossed case is unsupported if its situation cannot be built. These fail instead."""
        spec = self._spec
        code = programs.sample_program(spec, _NO_CALL)
        for setting in self.settings.values():
            if setting.situation.build:
                parts = (setting.relation, setting.situation, _BUILD_CHECK)
                given = programs.situation_program(spec, *parts)
                id = f"{CHAPTER}::build"
                yield self._case(spec.entries[CHAPTER], id, _NO_CALL, code, setting, given)

    def _case(
        self, entry: Entry, id: str, sample: Sample, code: str, setting: Setting, given: str
    ) -> Case:
        spec, needs = self._spec, [*entry.needs, *sample.needs]
        promise = "It can be built." if sample is _NO_CALL else setting.relation.text
        return Case(
            id=f"{id}@{setting.name}",
            entry=entry.name,
            type="crossed",
            **marks_of([sample, entry], setting.marked(id)),
            topic=spec.origins[entry.name].topic,
            text=f"{setting.situation.text} {promise}",
            traits=[need for need in needs if need in spec.traits],
            requirements=setting.requirements | spec.probes(needs),
            given=given,
            code=code,
            builds=[*setting.builds, *_kinds_made(code)],
        )


def _selection(id: str, met: list[Setting], led: set[str], is_minor: bool) -> list[Setting]:
    """What the default run takes for one sample. Later samples have no part in the choice.

    That is one situation of each sort, and a share of the core and the slow ones, all picked by a
    checksum of the case id. `led` has the sorts that the entry's first sample has met already, of
    which this one meets only a few. A minor sample takes only the shares that leave no case out.
    """
    rank = {setting.name: zlib.crc32(f"{id}@{setting.name}".encode()) for setting in met}
    ranked = sorted(met, key=lambda setting: (not setting.situation.slow, rank[setting.name]))
    of_sort = {setting.relation.sort: setting.name for setting in ranked}
    again = [sort for sort in of_sort if sort in led]
    picked = {name for sort, name in of_sort.items() if sort not in again[_LATER_SORTS:]}
    return [
        setting
        for setting in met
        if setting.name in picked
        or setting.share == 1
        or (not is_minor and setting.share and rank[setting.name] % setting.share == 0)
    ]


@cache
def _kinds_made(program: str) -> list[str]:
    return sorted(set(re.findall(r"(?<![\w.])make_(\w+)", program)))


def _in_scope(scope: Scope, id: str, sample: Sample, has: set[str]) -> bool:
    return (
        (scope.effects is None or sample.effect in scope.effects)
        and (scope.values is None or sample.values in scope.values)
        and has.issuperset(scope.naming)
        and (not scope.entries or names_sample(tuple(scope.entries), id))
        and not any(names_sample(tuple(globs), id) for globs in scope.refuses.values())
    )


def names_sample(globs: tuple[str, ...], id: str) -> bool:
    """Whether a glob matches `ENTRY::SAMPLE`. It may leave out the sample, and the class."""
    return bool(_pattern(globs).match(id))


@cache
def _pattern(globs: tuple[str, ...]) -> re.Pattern[str]:
    whole = (translate(glob if "::" in glob else f"{glob}::*") for glob in globs)
    return re.compile(rf"(?:[^:]*\.)?(?:{'|'.join(whole)})")
