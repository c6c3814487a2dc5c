"""The worker's side: run an entry's cases as they are, and then under each fault."""

from __future__ import annotations

import contextlib
import tempfile
import warnings
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from tensordict_spec import Case, signatures

from ..checks import prelude
from ..checks.execute import Executor
from .faults import FAULTS, Aim
from .observe import Call
from .plan import Mutant
from .planting import intercepted


class Trials:
    """One entry, and what its cases do without a fault."""

    def __init__(self, request: dict[str, Any]) -> None:
        self._executor = _executor(request["scratch"])
        self._paths, self._is_class = request["paths"], request["is_class"]
        slots = signatures.parse(request["signature"] or "()")
        self._aims = [Aim(Mutant(**mutant), slots) for mutant in request["mutants"]]
        self._traces: dict[str, list[Any]] = {}
        self._exercising: dict[int, list[Case]] = defaultdict(list)
        self._possible: set[int] = set()
        self.unusable: dict[str, str] = {}
        for case in request["cases"]:
            self._survey(Case(**case))

    def _survey(self, case: Case) -> None:
        applying = set()

        def note(call: Call) -> None:
            for number, aim in enumerate(self._aims):
                if number not in applying and _applies(aim, call):
                    applying.add(number)
                if number not in self._possible and FAULTS[aim.mutant.fault].could_apply(call):
                    self._possible.add(number)

        status, traces = self._run(case, note=note)
        if status != "pass":
            self.unusable[case.id] = status
        elif traces:
            self._traces[case.id] = traces
            for number in applying:
                self._exercising[number].append(case)

    def judge(self, number: int) -> dict[str, str]:
        """The verdict on a mutant, with the case that caught it or that shows the change."""
        if number not in self._exercising:
            possible = number in self._possible or not self._traces
            return {"verdict": "unexercised" if possible else "inapplicable"}
        shown_by = ""
        for case in self._exercising[number]:
            status, traces = self._run(case, self._aims[number])
            usual = self._traces[case.id]
            if status == "pass" and (shown_by or traces == usual):
                continue
            # A run without the fault tells what fails, or varies, for some other reason.
            status_again, again = self._run(case)
            if status_again != "pass":
                continue
            if any(a == b != c for a, b, c in zip(usual, again, traces)):
                shown_by = case.id
            if status != "pass":
                return {"verdict": "caught" if shown_by else "caught-unseen", "case": case.id}
        return {"verdict": "survived" if shown_by else "no-effect", "case": shown_by}

    def _run(
        self, case: Case, aim: Aim | None = None, note: Callable[[Call], None] | None = None
    ) -> tuple[str, list[Any]]:
        traces = []

        def handle(function: Any, args: Any, kwargs: dict[str, Any], bound: bool) -> Any:
            with warnings.catch_warnings(action="ignore"):
                call = Call(function, list(args), kwargs, bound)
                # Checks also call `torch.cos` on plain tensors, to learn what to expect.
                is_ours = call.before.containers or not self._paths[0].startswith("torch.")
                _plant(aim if is_ours else None, call, early=True)
            if not is_ours:
                return function(*args, **kwargs)
            call.run()
            with warnings.catch_warnings(action="ignore"):
                call.look()
                if _plant(aim, call, early=False):
                    call.look()
                traces.append(call.trace())
                if note:
                    note(call)
            if call.error is not None:
                raise call.error
            return call.result

        with intercepted(self._paths, self._is_class, handle):
            return self._executor.run(case, 0, "")["status"], traces


def _applies(aim: Aim, call: Call) -> bool:
    fault = FAULTS[aim.mutant.fault]
    try:
        return bool(fault.applies(call, aim) if fault.early else fault.applies(call))
    except Exception:
        return False


def _plant(aim: Aim | None, call: Call, early: bool) -> bool:
    if aim is None or FAULTS[aim.mutant.fault].early != early or not _applies(aim, call):
        return False
    # If the backend refuses the alteration, that must not pass for a check that noticed it.
    with contextlib.suppress(Exception):
        FAULTS[aim.mutant.fault].alter(*((call, aim) if early else (call,)))
    return True


@cache
def _executor(scratch: str) -> Executor:
    return Executor(prelude.backend, Path(tempfile.mkdtemp(prefix="mutate-", dir=scratch)))


_current: list[Trials] = []


def begin(request: dict[str, Any]) -> dict[str, str]:
    """Take up an entry. Returns the status of each case that does not pass without a fault."""
    _current[:] = [Trials(request)]
    return _current[0].unusable


def judge(number: int) -> dict[str, str]:
    return _current[0].judge(number)
