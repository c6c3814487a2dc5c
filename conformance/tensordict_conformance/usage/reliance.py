"""Which promises a program relies on, given what it uses."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial

from tensordict_spec import Case

from ..model.usage import Place, Usage
from .names import CONTAINER, Names

# A name that this share of a chapter's checks use is what the chapter is about.
_DOMINANT = 0.4
# Any program may hold these without naming them.
_UNNAMED = {"TensorDict", "NonTensorData", "NonTensorStack"}
_EVERYDAY = re.compile(r"numpy\..*|torch\.(nn\b.*)?")


class Reliance:
    def __init__(self, names: Names, usage: Usage) -> None:
        self._names = names
        self._usage = usage
        self._places: dict[str, set[Place]] = defaultdict(set)
        for name, places in usage.places.items():
            for meant in {name, *(names.twins(name) if name in names.entries else ())}:
                self._places[meant] |= places
        self._chapter = cache(partial(_chapter_subjects, names))

    def kept(self, cases: Sequence[Case]) -> list[Case]:
        """The cases of the promises that the program relies on, on the kinds that it uses there."""
        promises: dict[str, list[Case]] = defaultdict(list)
        for case in cases:
            promises[case.id.partition("[")[0]].append(case)
        kept = []
        for promise, group in promises.items():
            if places := self.places(promise):
                kinds = {place.kind for place in places}
                kinds |= self._usage.kinds if "" in kinds else set()
                matched = [case for case in group if _is_on(case, kinds)]
                # Other kinds are built on the dense one, where some promises alone are checked.
                kept += matched or [case for case in group if case.kind == "dense"]
        return kept

    def places(self, promise: str, statement: str = "") -> list[Place]:
        """The lines that rely on a promise. First come those most like its failed statement."""
        entry, _, key = promise.partition("::")
        tiers = [{entry}]
        if entry in self._names.spec.entries and entry not in self._names.entries:
            subjects = self._chapter(entry)
            # A results file may hold a promise that this release of the spec does not.
            tiers = subjects.get(promise) or [tier for each in subjects.values() for tier in each]
            said = set(re.findall(r"\w+", statement))
            tiers = [
                {name for name in set().union(*tiers[:1]) if name.rpartition(".")[2] in said},
                *tiers,
            ]
        ranked = [place for names in tiers for place in sorted(self._at(names))]
        if key == "signature":
            ranked += sorted(self._usage.imported.get(entry, ()))
        return sorted(dict.fromkeys(ranked), key=lambda place: place.doubtful)

    def _at(self, names: Iterable[str]) -> set[Place]:
        return set().union(*(self._places.get(name, ()) for name in names))


def _is_on(case: Case, kinds: set[str]) -> bool:
    return case.kind in kinds if case.kind else set(case.builds) <= {"dense", *kinds}


def _chapter_subjects(names: Names, chapter: str) -> dict[str, list[set[str]]]:
    """For each promise, the names whose users rely on it, with the closest first.

    A check also uses names just to build and read values. So where most of a chapter's checks
    share a name of the chapter's topic (`save`), or one from outside the API (`torch.vmap`),
    only such names count. In any other chapter, each name counts. An entry that is linked to the
    chapter follows its rules, whichever name the check shows them on.
    """
    spec = names.spec
    checks = names.in_checks(chapter)
    linked = {name for name, entry in names.entries.items() if chapter in entry.see}
    linked |= names.entries.keys() & spec.entries[chapter].see
    topic = spec.origins[chapter].topic
    near = linked | {name for name in names.entries if spec.origins[name].topic == topic}
    counts = Counter(name for used in checks.values() for name in used)
    frequent = {name for name, count in counts.items() if count >= _DOMINANT * len(checks)}
    dominant = (frequent & near) - _UNNAMED
    if not frequent & near:
        dominant = {name for name in frequent if _is_foreign(names, name)}
    subjects = {}
    for promise, used in checks.items():
        own = used & (near | dominant) if dominant else used & names.entries.keys()
        everywhere = {CONTAINER} if "TensorDict" in own or not own | dominant else set()
        subjects[promise] = [own - _UNNAMED, own | dominant | linked | everywhere]
    return subjects


def _is_foreign(names: Names, name: str) -> bool:
    return name not in names.entries and not _EVERYDAY.fullmatch(name)
