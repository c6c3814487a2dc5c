"""The repr, and the tree that notebooks show."""

from __future__ import annotations

from html import escape

from ..._core.builtin import T
from ..._core.options import PRINT_OPTIONS
from . import compact, detailed


def __repr__(self: T) -> str:
    """Describe the structure, without the values of the tensors."""
    if self._is_non_tensor:
        return detailed.non_tensor(self)
    return compact.compact(self) if PRINT_OPTIONS["compact"] else detailed.detailed(self)


def _repr_html_(self: T) -> str | None:
    """A tree that folds. None makes a notebook fall back on the repr."""
    if not PRINT_OPTIONS["html"]:
        return None
    if self._is_non_tensor or not PRINT_OPTIONS["compact"]:
        return f"<pre>{escape(repr(self), quote=False)}</pre>"
    notes = compact.header(self)
    if self._names is not None:
        notes.append(f"names=[{','.join(map(str, self._names))}]")
    fields = compact.fields(self)
    if exclusive := compact.exclusive_fields(self):
        fields.append(compact.Field("exclusive_fields", "", exclusive))
    title = f"<b>{escape(type(self).__name__)}</b> {_faint(', '.join(notes))}"
    return f'<div style="font-family:monospace">{_folder(title, fields)}</div>'


def _faint(text: str) -> str:
    return f'<span style="opacity:0.65">{escape(text)}</span>'


def _folder(title: str, fields: list[compact.Field]) -> str:
    rows = []
    for key, note, inner in fields:
        label = f"{escape(key)}: {_faint(note)}"
        rows.append(f"<div>{label}</div>" if inner is None else _folder(label, inner))
    body = f'<div style="margin-left:2ch">{"".join(rows)}</div>'
    return f"<details open><summary>{title}</summary>{body}</details>"
