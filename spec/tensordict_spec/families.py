"""Expansion of a family into ordinary entries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from string import Template
from typing import Any

from .model import Entry, Family
from .source import Source, SpecError


def expand(family: Family, source: Source) -> Iterator[tuple[int, Entry, Source]]:
    """Each entry of the family, with its member's position and the place of its template."""
    unmet = dict(family.guides)
    for position, entry, place in _filled(family, source):
        if guide := unmet.pop(entry.name, None):
            for key in guide.examples.keys() & entry.examples:
                cause = f"the template has an example {key!r} too"
                raise SpecError(source.problem(cause, "guides", entry.name, "examples", key))
            usage, examples = guide.usage or entry.usage, guide.examples | entry.examples
            entry = entry.model_copy(update={"usage": usage, "examples": examples})
        yield position, entry, place
    for name in unmet:
        raise SpecError(source.problem(f"this family has no {name!r}", "guides", name))


def _filled(family: Family, source: Source) -> Iterator[tuple[int, Entry, Source]]:
    for position, member in enumerate(family.members):
        values = family.defaults | member
        for number, template in enumerate(family.entries):
            place = source.at("entries", number)
            try:
                if _wanted(template, values):
                    yield position, place.validate(Entry, _fill(template, values)), place
            except KeyError as error:
                cause = f"this member has no value for ${error.args[0]}"
                raise SpecError(source.problem(cause, "members", position)) from None
            except ValueError:
                raise SpecError(place.problem("write a literal $ as $$ in a template")) from None


def _wanted(template: Any, values: Mapping[str, str]) -> bool:
    if not isinstance(template, dict) or "if" not in template:
        return True
    return _fill(template["if"], values) not in ("", "no", "false")


def _fill(template: Any, values: Mapping[str, str]) -> Any:
    if isinstance(template, str):
        return Template(template).substitute(values) if "$" in template else template
    if isinstance(template, list):
        return [_fill(item, values) for item in template if _wanted(item, values)]
    return {
        _fill(key, values): _fill(value, values)
        for key, value in template.items()
        if key != "if" and _wanted(value, values)
    }
