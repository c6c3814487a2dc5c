"""The worker's side: draw programs while running them, or run given ones."""

from __future__ import annotations

import builtins
import copy
import math
import warnings
from random import Random
from typing import Any

import numpy as np

from . import helpers
from .draws import Draw, Unsuitable
from .model import BUILD, CONTAINERS, NEW, Outcome, Step, is_sound
from .operations import OPERATIONS
from .reading import snapshot
from .steps import opening

_MAX_ROWS = 48
_MAX_DIMS = 4


class Session:
    """One program's variables, and the outcome of each step so far."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.outcomes: list[Outcome] = []
        self._names: dict[str, Any] = vars(helpers) | {"copy": copy, "np": np}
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
            if step["code"].startswith(NEW):
                self._watching = step.get("watch", False)
        except Exception as error:
            classes = [c.__name__ for c in type(error).__mro__ if c in vars(builtins).values()]
            outcome["error"] = classes[: classes.index("Exception")] or ["Exception"]
            outcome["message"] = str(error)[:200]
        present = [name for name in ("td", "out", "old", "other") if name in names]
        outcome["variables"] = {name: snapshot(names[name]) for name in present}
        self.steps.append(step)
        self.outcomes.append(outcome)


def generate(seeds: list[str], length: int, kinds: list[str]) -> list[Any]:
    """For each seed, a program of at most `length` operations, and its outcomes."""
    sessions = [_generate(Random(seed), length, kinds) for seed in seeds]
    return [[session.steps, session.outcomes] for session in sessions]


def _generate(random: Random, length: int, kinds: list[str]) -> Session:
    session, names = Session(), list(OPERATIONS)
    for step in opening(random, kinds):
        session.run(step)
    while sum(step["operation"] != BUILD for step in session.steps) < length:
        td = session.outcomes[-1]["variables"].get("td")
        if not td or td[""]["kind"] not in CONTAINERS or not is_sound(td):
            break
        if math.prod(td[""]["shape"]) > _MAX_ROWS or len(td[""]["shape"]) > _MAX_DIMS:
            break
        name = random.choice(names)
        try:
            fields: Any = {"operation": name, **OPERATIONS[name](Draw(random, td))}
        except Unsuitable:
            continue
        session.run(fields)
    return session


def replay(programs: list[list[Step]]) -> list[list[Outcome]]:
    sessions = [Session() for _ in programs]
    for session, steps in zip(sessions, programs):
        for step in steps:
            session.run(step)
    return [session.outcomes for session in sessions]
