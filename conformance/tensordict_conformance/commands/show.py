"""`tdspec show`."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from typing import Annotated

from rich.console import RenderableType
from rich.padding import Padding
from rich.syntax import Syntax
from rich.text import Text
from typer import Argument, Option

from tensordict_spec import Entry, Spec, load, markup, signatures, tags
from tensordict_spec.model import SECTIONS, Example, Item, Signal, Versioned

from ..model.errors import CannotRun
from ..reports.terminal import console, printable
from . import options

_STYLES = {"text": "", "code": "cyan", "reference": "underline"}


def show(
    name: Annotated[str, Argument(help="An API name, or a case id.")],
    checks: Annotated[bool, Option("--checks", help="Print each promise's check too.")] = False,
    spec: options.ExtraSpec = None,
) -> None:
    """Print what the spec says of an API name."""
    loaded = load(spec or ())
    name, _, key = name.partition("[")[0].partition("::")
    entry = _find(loaded, name)
    if "@" in key:
        for case in options.selected(loaded, [f"{entry.name}::{key}"], None):
            code = _code(f"{case.given}\n\n{case.code}")
            console.print(Text(case.id, "bold"), _prose(case.text), code, soft_wrap=False)
        return
    if key not in ("", "signature") and not loaded.resolves(f"{entry.name}::{key}"):
        raise CannotRun(f"{entry.name} has no promise or example {key!r}")
    for block in _blocks(loaded, entry, key, checks or bool(key)):
        console.print(block, soft_wrap=False)


def _find(spec: Spec, name: str) -> Entry:
    name = name.removeprefix("tensordict.")
    owner, _, member = name.rpartition(".")
    inherited = spec.inherited(owner) if owner in spec.entries else {}
    imported = {path: entry for entry in spec.entries.values() for path in entry.imports}
    entry = spec.entries.get(name) or inherited.get(member) or imported.get(f"tensordict.{name}")
    if entry is None:
        near = [other for other in spec.entries if other.endswith(f".{member}")]
        near = near or difflib.get_close_matches(name, spec.entries)
        hint = f"; did you mean {' or '.join(near[:5])}?" if near else ""
        raise CannotRun(f"there is no API name {name!r}{hint}")
    return entry


def _prose(text: str, indent: int = 0, label: str = "") -> RenderableType:
    spans = [(content, _STYLES[style]) for style, content in markup.spans(printable(text))]
    head = (f"{printable(label)}  " if label else "", "bold")
    return Padding.indent(Text.assemble(head, *spans), indent)


def _code(code: str) -> RenderableType:
    lexer = "pycon" if code.startswith(">>>") else "python"
    shown = Syntax(printable(code.strip()), lexer, theme="ansi_dark", word_wrap=True)
    return Padding.indent(shown, 6)


def _heading(title: str) -> Text:
    return Text(f"\n{title}", "bold magenta")


def _tags(spec: Spec, tagged: Versioned, within: Entry | None = None) -> str:
    notes = [f"{tag}: {note.text}" for _, tag, note in tags.notes(tagged)]
    if tagged.added and not (within and within.added == tagged.added):
        notes.insert(0, f"{tags.added_tag(tagged.added, spec.measured)}.")
    return "".join(f" {note[0].upper()}{note[1:]}" for note in notes)


def _blocks(spec: Spec, entry: Entry, only: str, checks: bool) -> Iterator[RenderableType]:
    yield Text(printable(entry.title or f"{entry.name}{entry.signature or ''}"), "bold")
    yield _prose(entry.summary + _tags(spec, entry))
    if not only:
        for label, text in tags.announced(spec, entry.name):
            yield _prose(f"{label.capitalize()}: {text}")
        yield from _interface(spec, entry)
    if checks and entry.given:
        yield from (_heading("Given"), _code(entry.given))
    for section in SECTIONS:
        items = {k: item for k, item in getattr(entry, section).items() if only in ("", k)}
        if items:
            yield _heading(section.capitalize())
        for key, item in items.items():
            yield from _item(spec, entry, key, item, checks)
    if entry.samples and not only:
        yield _heading("Samples")
        for key, sample in entry.samples.items():
            yield from (_prose(f"({sample.effect})", 2, key), _code(sample.call))
    related = {"Bases": entry.bases, "Members": spec.members(entry.name), "See also": entry.see}
    for title, names in related.items():
        if names and not only:
            yield from (_heading(title), _prose(", ".join(names), 2))


def _interface(spec: Spec, entry: Entry) -> Iterator[RenderableType]:
    for text in filter(None, (entry.description, entry.usage)):
        yield _prose(f"\n{text}")
    if entry.params:
        yield _heading("Parameters")
    defaults = {slot.name: slot.default for slot in signatures.parse(entry.signature or "()")}
    for name, param in entry.params.items():
        default = f" = {defaults[name]}" if defaults.get(name) else ""
        yield _prose(param.text + _tags(spec, param, entry), 2, f"{name}: {param.type}{default}")
    if entry.returns:
        yield from (_heading("Returns"), _prose(entry.returns.text, 2, entry.returns.type))


def _item(spec: Spec, entry: Entry, key: str, item: Item, checks: bool) -> Iterator[RenderableType]:
    label = key + "".join(f" ({tag})" for tag in tags.edition_tags(item, entry))
    if isinstance(item, Example):
        yield from (_prose(item.text, 2, label), _code(item.code))
        return
    text = f"`{' and '.join(item.type)}`: {item.text}" if isinstance(item, Signal) else item.text
    reason = f" Not checked: {item.untestable}" if item.untestable else ""
    yield _prose(text + _tags(spec, item, entry) + reason, 2, label)
    for field in ("given", "control", "call", "after", "check", "code") if checks else ():
        if code := getattr(item, field, None):
            yield from (Padding.indent(Text(field, "dim"), 4), _code(code))
