"""The worker's side: draw programs while running them, or run given ones."""

from __future__ import annotations

import builtins
import contextlib
import math
import warnings
from functools import cache
from random import Random
from typing import Any

import numpy as np
import torch

from ...checks.sequences.catalog import Deck, Start, published, published_calls, starts_of
from ...checks.sequences.draws import Unsuitable
from ..model import CONTAINERS, NEW, Outcome, Step, is_sound
from . import helpers
from .reading import snapshot
from .steps import PLAIN, drawn, opening, situated

_MAX_ROWS = 48
_MAX_DIMS = 4
_TRIES = 200


@cache
def _names(fixtures: str) -> dict[str, Any]:
    names = vars(helpers) | {"np": np}
    names |= {name: getattr(torch, name) for name in ("arange", "ones", "tensor", "zeros")}
    exec(fixtures, names)
    return names


class Session:
    """One program's variables, and the outcome of each step so far."""

    def __init__(self, fixtures: str) -> None:
        self.steps: list[Step] = []
        self.outcomes: list[Outcome] = []
        self._names = dict(_names(fixtures))
        self._watching = False

    def run(self, step: Step) -> None:
        names, outcome = self._names, Outcome(variables={}, error=[], message="")
        names.pop("out", None)
        names.pop("other", None)
        if not self._watching:
            names.pop("old", None)
        try:
            with warnings.catch_warnings(action="ignore"):
                exec(step.get("operand", ""), names)
                exec(step["code"], names)
            if NEW in step["code"]:
                self._watching = step.get("watch", False)
        except Exception as error:
            classes = [c.__name__ for c in type(error).__mro__ if c in vars(builtins).values()]
            outcome["error"] = classes[: classes.index("Exception")] or ["Exception"]
            outcome["message"] = str(error)[:200]
        present = [name for name in ("td", "out", "old", "other") if name in names]
        outcome["variables"] = {name: snapshot(names[name]) for name in present}
        self.steps.append(step)
        self.outcomes.append(outcome)


def generate(
    fixtures: str, seeds: list[str], length: int, kinds: list[str], ids: list[str]
) -> list[Any]:
    """For each seed, a program of at most `length` of these samples, and its outcomes."""
    wanted = set(ids)
    deck = Deck(call for call in published_calls() if call.id in wanted)
    starts = [start for start in starts_of(published(), kinds) if start.sort != "Aliasing"]
    programs = []
    for random in map(Random, seeds):
        session = _opened(fixtures, random, starts)
        _continue(session, random, deck, length)
        programs.append([session.steps, session.outcomes])
    return programs


def _opened(fixtures: str, random: Random, starts: list[Start]) -> Session:
    """A situation on a random batch size or, if it cannot be built there, on the plain case."""
    situation = [situated(random.choice(starts))] if random.random() < 0.7 else []
    for steps in (opening(random), [PLAIN]):
        session = Session(fixtures)
        for step in (*steps, *situation):
            session.run(step)
        if not session.outcomes[-1]["error"]:
            break
    return session


def _continue(session: Session, random: Random, deck: Deck, length: int) -> None:
    end = len(session.steps) + length
    for _ in range(_TRIES):
        td = session.outcomes[-1]["variables"].get("td")
        if len(session.steps) == end or not td or td[""]["kind"] not in CONTAINERS:
            return
        size = td[""]["shape"]
        if not is_sound(td) or math.prod(size) > _MAX_ROWS or len(size) > _MAX_DIMS:
            return
        with contextlib.suppress(Unsuitable):
            session.run(drawn(published(), deck.draw(random), random, td))


def replay(fixtures: str, programs: list[list[Step]]) -> list[list[Outcome]]:
    sessions = [Session(fixtures) for _ in programs]
    for session, steps in zip(sessions, programs):
        for step in steps:
            session.run(step)
    return [session.outcomes for session in sessions]
