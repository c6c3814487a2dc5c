"""Pictures of an example's values. The example runs on the reference, so they cannot go stale.

They are HTML, styled by `_static/pictures.css`: they follow the theme, and wrap on a phone.
"""

from __future__ import annotations

import contextlib
import doctest
import io
import tempfile
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import torch
from sphinx.errors import ConfigError

import tensordict_ref
from tensordict_spec import Entry, Spec

from ..elements import element
from . import batch, flow, keys, memory, stack
from .parts import Drawing, Subject

# For each sort: what to note of a value, and what draws the notes.
_SORTS: dict[str, tuple[Callable[[Any], Any], Callable[[Sequence[Subject]], Drawing]]] = {
    "keys": (keys.look, keys.draw),
    "batch": (batch.look, batch.draw),
    "stack": (stack.look, stack.draw),
    "memory": (memory.look, memory.draw),
    "flow": (flow.look, flow.draw),
}
_BEFORE_AND_AFTER = ("keys", "batch")
Wishes = tuple[tuple[str, str], ...]  # Each a sort and an expression.


def pictures_html(spec: Spec, entry: Entry, key: str) -> str:
    """The figures that an example asks for. A fault names the example's file and line."""
    example = entry.examples[key]
    wishes = tuple((sort, each) for sort, listed in example.draw.items() for each in listed)
    try:
        return _figures(example.code, wishes) if wishes else ""
    except Exception as error:
        cause = f"{entry.name}::{key} cannot be drawn: {type(error).__name__}: {error}"
        problem = spec.origins[entry.name].source.problem(cause, "examples", key, "draw")
        raise ConfigError(str(problem)) from None


@cache
def _figures(code: str, wishes: Wishes) -> str:
    tensordict_ref.install()
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(action="ignore"),
        torch.random.fork_rng(devices=[]),
    ):
        torch.manual_seed(0)
        subjects = _run(code, wishes)
        return "".join(_figure(sort, _SORTS[sort][1](found)) for sort, found in subjects.items())


def _run(code: str, wishes: Wishes) -> dict[str, list[Subject]]:
    names: dict[str, Any] = {"__name__": "__main__"}
    first: dict[tuple[str, str], Any] = {}
    for statement in doctest.DocTestParser().get_examples(code):
        if not statement.options.get(doctest.SKIP):
            with contextlib.suppress(*([Exception] if statement.exc_msg else [])):
                exec(compile(statement.source, "<example>", "exec", dont_inherit=True), names)
        for sort, name in wishes:
            if sort in _BEFORE_AND_AFTER and name in names and (sort, name) not in first:
                first[sort, name] = _SORTS[sort][0](names[name])
    subjects: dict[str, list[Subject]] = {}
    for sort, expression in wishes:
        last = _SORTS[sort][0](eval(expression, names))
        before = first.get((sort, expression), last)
        subjects.setdefault(sort, []).append(Subject(expression, before, last))
    return subjects


def _figure(sort: str, drawing: Drawing) -> str:
    image = element(f"div.pic-{sort}", drawing.html, role="img", aria_label=drawing.alternative)
    return element("figure.spec-picture", image, element("figcaption", drawing.caption))
