"""From YAML files to a `Spec`. Whatever loads can be turned into cases."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from . import families, measured, signatures
from .model import (
    DOCUMENTS,
    Announcement,
    Document,
    Entry,
    Example,
    Family,
    Fixture,
    Kind,
    Relation,
    Sample,
    Situation,
    Trait,
)
from .source import Problem, Source, SpecError, read_documents
from .spec import Origin, Spec

ROOT = Path(__file__).parent
VOCABULARY = ROOT / "vocabulary"
API = ROOT / "api"


def load(paths: Iterable[Path | str] = ()) -> Spec:
    """The published spec, and the files or folders at `paths` on top of it.

    Raises `SpecError` with the faults of every file.
    """
    builder = _Builder()
    for path in _files([VOCABULARY, API, *map(Path, paths)]):
        builder.read(path)
    problems = builder.problems or [*builder.unknown_names(), *builder.unknown_entries()]
    if problems:
        raise SpecError(*sorted(set(problems)))
    found = measured.read_measured(measured.FILE)
    builder.spec.measured = found.releases
    entries, tags = builder.spec.entries, found.entries
    for name in entries.keys() & tags.keys():
        entries[name] = measured.tagged(entries[name], tags[name])
    return builder.spec


def _files(roots: list[Path]) -> Iterator[Path]:
    seen = set()
    for root in roots:
        found = sorted([*root.rglob("*.yaml"), *root.rglob("*.yml")]) if root.is_dir() else [root]
        if not found:
            raise SpecError(Problem(root, 1, "this folder holds no .yaml file"))
        for path in found:
            if path.resolve() not in seen:
                seen.add(path.resolve())
                yield path


class _Builder:
    def __init__(self) -> None:
        self.spec = Spec()
        self.problems: list[Problem] = []
        self.places = self.spec.places

    def read(self, path: Path) -> None:
        try:
            sources = read_documents(path)
        except SpecError as error:
            self.problems += error.problems
            return
        for source in sources:
            try:
                self._add(source)
            except SpecError as error:
                self.problems += error.problems

    def _add(self, source: Source) -> None:
        data = source.data()
        field = next((f for f in DOCUMENTS if isinstance(data, dict) and f in data), None)
        if field is None:
            cause = f"a document is a mapping with one of the fields {', '.join(DOCUMENTS)}"
            raise SpecError(source.problem(cause))
        document: Document = source.validate(DOCUMENTS[field], data)
        topic = source.path.resolve().parent.name
        if isinstance(document, Entry):
            self._add_entry(document, Origin(source, topic))
        elif isinstance(document, Family):
            self._claim(field, document.family, source)
            for position, entry, place in families.expand(document, source):
                origin = Origin(place, topic, document.family, position, len(document.members))
                self._add_entry(entry, origin)
        elif isinstance(document, Announcement):
            self._claim(field, document.announced, source)
            self.spec.announcements[document.announced] = document
        else:
            self._claim(field, data[field], source)
            for name in document.situations if isinstance(document, Relation) else ():
                self._claim("situation", name, source.at("situations", name))
            getattr(self.spec, f"{field}s")[data[field]] = document

    def _claim(self, field: str, name: str, source: Source) -> None:
        if first := self.places.get((field, name)):
            cause = f"{name!r} is already defined at {first.path}:{first.line}"
            raise SpecError(source.problem(cause, field))
        self.places[field, name] = source

    def _add_entry(self, entry: Entry, origin: Origin) -> None:
        self._claim("name", entry.name, origin.source)
        taken = {"signature"}
        for section, key, _ in entry.items():
            if key in taken:
                cause = f"{entry.name} already has a case with the id {key!r}"
                raise SpecError(origin.source.problem(cause, section, key))
            taken.add(key)
        if entry.signature:
            try:
                signatures.parse(entry.signature)
            except SyntaxError as error:
                cause = f"signature: {error.msg}"
                raise SpecError(origin.source.problem(cause, "signature")) from None
        self.spec.entries[entry.name] = entry
        self.spec.origins[entry.name] = origin

    def unknown_names(self) -> Iterator[Problem]:
        """Uses of a trait, requirement, kind or fixture that nothing defines."""
        spec = self.spec
        needs = spec.traits.keys() | spec.requirements.keys()
        known: dict[type, dict[str, Any]] = {
            Kind: {"lacks": spec.traits, "needs": spec.requirements},
            Fixture: {"needs": spec.requirements},
            Trait: {"without": spec.kinds},
            Example: {"needs": spec.requirements},
            Sample: {"needs": needs},
            Relation: {"lacks": spec.traits, "needs": spec.requirements, "uses": spec.fixtures},
            Situation: {"lacks": spec.traits, "needs": spec.requirements, "kind": spec.kinds}
            | dict.fromkeys(("operands", "given_operands"), spec.operands),
        }
        setting = {"needs": needs, "kinds": spec.kinds, "uses": spec.fixtures}
        for holder, source, steps in self._holders():
            for field, names in known.get(type(holder), setting).items():
                used = getattr(holder, field) or ()
                for name in [used] if isinstance(used, str) else used:
                    if name not in names:
                        cause = f"{field}: {name!r} is not one of {', '.join(sorted(names))}"
                        yield source.problem(cause, *steps, field)

    def unknown_entries(self) -> Iterator[Problem]:
        for release, announcement in self.spec.announcements.items():
            for number, change in enumerate(announcement.changes):
                for name in set(change.entries) - self.spec.entries.keys():
                    place = self.places["announced", release]
                    yield place.problem(
                        f"there is no API name {name!r}", "changes", number, "entries"
                    )

    def _holders(self) -> Iterator[tuple[Any, Source, tuple[str, ...]]]:
        for name, kind in self.spec.kinds.items():
            yield kind, self.places["kind", name], ()
        for name, fixture in self.spec.fixtures.items():
            yield fixture, self.places["fixture", name], ()
        for name, trait in self.spec.traits.items():
            yield trait, self.places["trait", name], ()
        for name, relation in self.spec.relations.items():
            yield relation, self.places["relation", name], ()
            for key, situation in relation.situations.items():
                yield situation, self.places["situation", key], ()
        for name, entry in self.spec.entries.items():
            yield entry, self.places["name", name], ()
            for key, sample in entry.samples.items():
                yield sample, self.places["name", name], ("samples", key)
            for section, key, item in entry.items():
                yield item, self.places["name", name], (section, key)
