"""The law over sequences of calls, as a state machine of hypothesis. It runs in a worker."""

from __future__ import annotations

import contextlib
import itertools
import re
import tempfile
import textwrap
import warnings
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from typing import Any

import hypothesis
from hypothesis import stateful
from hypothesis import strategies as st

from tensordict_spec import Spec

from .. import prelude
from ..outcome import Stop
from ..snapshots import CannotBuild
from .catalog import KINDS, Deck, Start, published, published_calls, starts_of
from .draws import Draw, Key, Unsuitable
from .sequence import Fault, Sequence, Statement, calling, namespace_for, opening, shrunk

_LENGTH = 25
_MAX_ROWS = 48
_MAX_NODES = 40
_MAX_ELEMENTS = 5000
_TRIES = 8
# Hypothesis mixes constants of the loaded modules into larger ranges, so runs would differ.
_DIGITS = st.integers(0, 99)
_TICKETS = st.tuples(_DIGITS, _DIGITS, _DIGITS).map(str)
_EFFECTS = ("reads", "view", "copy", "writes", "changes")


@dataclass
class Trial:
    """What the sequences of one run draw on, and what they have found."""

    spec: Spec
    steps: int
    counts: Counter[str] = field(default_factory=Counter)
    faults: dict[tuple[str, str], list[Fault]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        offered = prelude.backend.kinds
        self.names = namespace_for(self.spec)
        self.starts: list[Start] = starts_of(
            self.spec, [kind for kind in KINDS if offered is None or kind in offered]
        )
        calls = published_calls()
        self.decks = {
            effect: Deck(call for call in calls if call.sample.effect == effect)
            for effect in _EFFECTS
        }


class Machine(stateful.RuleBasedStateMachine):
    """Each rule takes a ticket, which seeds its choice of a handle, a sample and operands.

    A fault ends its sequence and is kept, so that one run can find many.
    """

    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self._trial = trial
        self._sequence = Sequence(trial.names)
        self._handles: list[str] = []
        self._serial = 0
        self._salts = itertools.count(trial.counts.total() * _LENGTH)

    @stateful.initialize(ticket=_TICKETS)
    def start(self, ticket: str) -> None:
        self._open(self._random(ticket))

    @stateful.rule(ticket=_TICKETS, effect=st.sampled_from(["writes", "changes"]))
    def mutate(self, ticket: str, effect: str) -> None:
        self._call(self._random(ticket), effect)

    @stateful.rule(ticket=_TICKETS, effect=st.sampled_from(["view", "copy", "reads"]))
    def derive(self, ticket: str, effect: str) -> None:
        random = self._random(ticket)
        self._call(random, effect)
        if effect != "reads" and self._handles and random.random() < 0.4:
            self._call(random, random.choice(["writes", "changes"]), self._handles[-1])

    @stateful.rule(ticket=_TICKETS)
    def change_and_observe(self, ticket: str) -> None:
        """A cache goes stale between two looks."""
        random = self._random(ticket)
        watched = self._handle(random)
        self._run(Statement("observers", f"observed({watched})"))
        self._call(random, random.choice(["writes", "changes", "changes"]))
        self._run(Statement("observers", f"observed({watched})"))

    @stateful.rule(ticket=_TICKETS)
    def take_part(self, ticket: str) -> None:
        random, new = self._random(ticket), self._variable()
        function = f"lambda td: part(td, {random.randrange(12)})"
        code = f"{new} = step({function}, 'view', td={self._handle(random)})"
        self._run(Statement("part", code), new)
        self._call(random, random.choice(["writes", "changes"]), new)

    @stateful.rule(ticket=_TICKETS, method=st.sampled_from(["lock_", "unlock_"]))
    def turn_lock(self, ticket: str, method: str) -> None:
        random = self._random(ticket)
        code = f"step(lambda td: td.{method}(), 'changes', td={self._handle(random)})"
        self._run(Statement(f"TensorDictBase.{method}::plain", code))
        self._call(random, random.choice(_EFFECTS))

    def _random(self, ticket: str) -> Random:
        """Hypothesis reuses tickets, within a sequence too, which would repeat their steps."""
        return Random(f"{next(self._salts)}/{ticket}")

    def _variable(self) -> str:
        self._serial += 1
        return f"t{self._serial}"

    def _open(self, random: Random) -> None:
        """Start from a situation. One that has no twin gives way to the next."""
        for _ in range(_TRIES):
            new = self._variable()
            self._sequence.run(opening(random.choice(self._trial.starts), new))
            if self._is_fit(self._sequence.names.get(new)):
                self._handles.append(new)
                return
        raise CannotBuild("The backend cannot build the situations and their twins.")

    def _is_fit(self, td: Any) -> bool:
        names = self._sequence.names
        try:
            names["rebuilt"](td, {})
            is_small = td.numel() <= _MAX_ROWS and len(names["nodes_of"](td)) <= _MAX_NODES
            return is_small and not td.is_empty()
        except Exception:
            return False

    def _has_grown(self, td: Any) -> bool:
        """A call that is repeated can double a leaf each time."""
        names = self._sequence.names
        parts = (part for node in names["nodes_of"](td) for part in names["parts_of"](node))
        return any(part.numel() > _MAX_ELEMENTS for part in parts)

    def _handle(self, random: Random) -> str:
        if not self._handles:
            self._open(random)
        return random.choice([self._handles[0], *self._handles[:1], *self._handles[-3:]])

    def _call(self, random: Random, effect: str, handle: str | None = None) -> None:
        handle = handle if handle and handle in self._handles else self._handle(random)
        td, new = self._sequence.names[handle], self._variable()
        try:
            size, leaves = prelude.batch(td), _leaves(td)
        except Exception:  # A change through another handle has left its members at odds.
            self._handles.remove(handle)
            return
        if self._has_grown(td):
            self._handles.remove(handle)
            return
        for _ in range(_TRIES):
            call = self._trial.decks[effect].draw(random)
            with contextlib.suppress(Unsuitable):
                if call.suits(size, leaves):
                    source = Draw(random, size, leaves, invalid=0.02).source(call)
                    break
        else:
            self._trial.counts["skipped"] += 1
            return
        if effect == "changes" and td.is_locked and random.random() < 0.8:
            source = f"with td.unlock_():\n{textwrap.indent(source, '    ')}"
        operands = {"td": handle}
        if re.search(r"\bother\b", source):
            operands["other"] = self._other(random, handle)
        if self._run(calling(call, source, operands, new), new) == "skipped" or not leaves:
            self._handles.remove(handle)

    def _other(self, random: Random, handle: str) -> str:
        """A new operand, or now and then a handle with the same dimensions."""
        td, name = self._sequence.names[handle], random.choice(self._handles)
        other = self._sequence.names[name]
        with contextlib.suppress(ValueError):  # The members of a stack may disagree on names.
            if random.random() < 0.3 and (other.shape, other.names) == (td.shape, td.names):
                return name
        return f"like({handle})"

    def _run(self, statement: Statement, variable: str | None = None) -> str | None:
        trial, sequence = self._trial, self._sequence
        if sequence.fault or trial.counts.total() >= trial.steps + trial.counts["skipped"]:
            return None
        status = sequence.run(statement)
        trial.counts[status] += 1
        if fault := sequence.fault:
            trial.faults.setdefault((statement.name.partition("::")[0], fault.sort), []).append(
                fault
            )
        elif (result := sequence.names.get(variable or "")) is not None:
            is_new = all(result is not sequence.names[name] for name in self._handles)
            if variable and is_new and self._is_fit(result):
                self._handles.append(variable)
        return status


def _leaves(td: Any) -> list[Key]:
    return sorted(key if isinstance(key, tuple) else (key,) for key in td.keys(True, True))


def check_law(steps: int, seed: int) -> None:
    """The law as a case of the suite."""
    try:
        found = explore(steps, seed, shown=1)
    except CannotBuild as error:
        raise Stop("unsupported", str(error)) from None
    for fault in found["faults"][:1]:
        raise Stop("fail", fault["message"], source=fault["steps"], frame=fault["frame"])
    assert found["counts"]["ran"] > steps / 2, f"Most calls did not run: {found['counts']}"


def explore(steps: int, seed: int | str, shown: int = 20) -> dict[str, Any]:
    """Run that many steps. Gives their counts, and a fault of each group, the first ones shrunk."""
    trial = Trial(published(), steps)
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.chdir(folder),
        warnings.catch_warnings(action="ignore"),
    ):
        for batch in range(steps):
            if (left := steps + trial.counts["skipped"] - trial.counts.total()) <= 0:
                break
            _run_machine(trial, f"{seed}/{batch}", min(40, 2 + left // (2 * _LENGTH)))
        groups = sorted(trial.faults.values(), key=len, reverse=True)
        faults = [min(group, key=lambda fault: len(fault.statements)) for group in groups]
        faults[:shown] = [shrunk(fault, trial.names) for fault in faults[:shown]]
    records = [_record(fault, len(group)) for fault, group in zip(faults, groups)]
    return {"counts": trial.counts, "faults": records}


def _run_machine(trial: Trial, seed: str, sequences: int) -> None:
    settings = hypothesis.settings(
        max_examples=sequences,
        stateful_step_count=_LENGTH,
        deadline=None,
        database=None,
        suppress_health_check=list(hypothesis.HealthCheck),
        phases=[hypothesis.Phase.generate],
    )
    factory: Any = hypothesis.seed(seed)(lambda: Machine(trial))
    stateful.run_state_machine_as_test(factory, settings=settings)


def _record(fault: Fault, count: int) -> dict[str, Any]:
    return {
        "operation": fault.statements[-1].name,
        "sort": fault.sort,
        "count": count,
        "message": fault.message,
        "steps": fault.code,
        "frame": fault.frame,
    }
