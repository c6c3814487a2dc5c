"""Runs cases on a backend, in parallel."""

from __future__ import annotations

import os
import tempfile
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from tensordict_spec import Case, Cross, Spec, cases_of
from tensordict_spec.editions import series

from ..backends import editions
from ..backends.known import judge, located, read_deviations
from ..backends.resolve import Fork
from ..backends.target import Target
from ..model import network
from ..model.results import Identity, Result, Run
from .lane import Lane, Watcher
from .needs import Survey

T = TypeVar("T")

DEFAULT_TIMEOUT = 60.0
# A worker takes seconds to start, which fewer cases than this do not repay.
_CASES_PER_WORKER = 150


class Runner:
    """A backend's workers. The first starts now, and loads while the caller reads the spec.

    It skips the cases that are not in `edition`, which by default follows the backend. With
    `every_edition` it runs them too, whatever the backend's version.
    """

    def __init__(
        self,
        backend: str = "reference",
        *,
        peer: str | None = None,
        device: str | None = None,
        jobs: int | None = None,
        timeout: float = DEFAULT_TIMEOUT,
        edition: str | None = None,
        every_edition: bool = False,
    ) -> None:
        self._chosen = None if edition is None else editions.known(edition)
        self._every_edition = every_edition
        self._scratch = tempfile.TemporaryDirectory(prefix="tdspec-", ignore_cleanup_errors=True)
        names = [backend, peer] if peer else [backend]
        try:
            self.targets = [Target(name, Path(self._scratch.name), device) for name in names]
        except BaseException:
            self._scratch.cleanup()
            raise
        for target in self.targets if peer else ():
            # The messages that check a transfer are each backend's own.
            target.environment["TENSORDICT_CHECK_TRANSFERS"] = "0"
        self._jobs = jobs
        self._timeout = timeout
        self._lanes = [Lane(self.targets, timeout)]
        self._lanes[0].start(len(self.targets))
        self._survey = Survey(Path(self._scratch.name), timeout)
        self._versions: list[str] = []
        self._left_out: dict[str, str] = {}
        self.deviations: Mapping[str, str] = {}
        self.default_deviations: Path | None = None  # The list in force, if the user gave none.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        for lane in self._lanes:
            lane.close(0.0 if error_type else 5.0)
        self._survey.close()
        self._scratch.cleanup()

    @property
    def target(self) -> Target:
        return self.targets[0]

    def identity(self) -> Identity:
        return self._lanes[0].identity()

    def versions(self) -> list[str]:
        """The version that each target loaded."""
        if not self._versions:
            workers = self._lanes[0].start(len(self.targets))
            self._versions = [worker.identity().version for worker in workers]
        return self._versions

    @cached_property
    def editions(self) -> list[str]:
        """The edition that each target is held to, oldest first."""
        if self._chosen:
            return [self._chosen]
        pairs = zip(self.targets, self._lanes[0].start(len(self.targets)))
        found = {editions.default_edition(t.backend, worker.identity()) for t, worker in pairs}
        return sorted(found, key=series)

    @property
    def edition(self) -> str:
        """Two backends have in common what the earlier of their editions asks."""
        return self.editions[0]

    def ask(self, function: str, *arguments: Any) -> Any:
        """Call `module:function` in a worker."""
        return self._lanes[0].ask(function, *arguments)

    def expect_deviations(self, spec: Spec, path: Path | None = None) -> None:
        """Judge results against the file at `path`, or else against the plug-in's own."""
        cross = Cross(spec)

        @cache
        def ids(entry: str) -> set[str]:
            if entry not in spec.entries:
                return set()
            return {case.id for case in cases_of(spec, [entry])} | cross.ids(entry)

        def read(file: Path | None) -> dict[str, str]:
            return (
                read_deviations(file, lambda id: id in ids(id.partition("::")[0])) if file else {}
            )

        if path or len(self.targets) == 1:
            if not path:
                self.default_deviations = self.target.backend.deviations(self.identity().version)
            self.deviations = read(located(path) if path else self.default_deviations)
            return
        # What one side is known to get wrong may or may not show in a mixed run.
        for target, worker in zip(self.targets, self._lanes[0].start(2)):
            self._left_out |= read(target.backend.deviations(worker.identity().version))

    def run_case(self, case: Case, lane: int = 0) -> Result:
        for edition in self._editions_for([case]):
            if reason := editions.left_out(case, edition):
                return Result("skipped", reason)
        for target, version in zip(self.targets, self.versions()):
            reason = target.backend.declines(case, version)
            if reason := reason or self._survey.refusal(target.backend, case, lane):
                return Result("unsupported", reason)
        if len(self.targets) > 1 and "one-backend" in case.requirements:
            return Result("skipped", "needs the same backend on every rank")
        if case.id in self._left_out:
            return Result("skipped", "is a known deviation of one of the two backends")
        # A fork cannot edit the list that it inherits, so it is not blamed for what it mends.
        inherits = self.default_deviations and isinstance(self.target.backend, Fork)
        return judge(case, self._lanes[lane].run(case), self.deviations, strict=not inherits)

    def _editions_for(self, cases: Sequence[Case]) -> list[str]:
        """Unmarked cases, such as a user's doctests, run on a version that fits no edition too."""
        is_marked = any(case.from_edition or case.until_edition for case in cases)
        return self.editions if is_marked and not self._every_edition else []

    def run(
        self, cases: Sequence[Case], on_result: Callable[[Case, Result], None] | None = None
    ) -> Run:
        """The results, in the order of `cases`."""
        results: dict[str, Result] = {}

        def run_one(case: Case, lane: int) -> None:
            results[case.id] = self.run_case(case, lane)
            if on_result:
                on_result(case, results[case.id])

        self._editions_for(cases)  # Now, while no other thread uses the first lane.
        self.spread(cases, run_one, needs_more_workers, _CASES_PER_WORKER)
        peer = self.targets[1].name if len(self.targets) > 1 else None
        run = Run(self.target.name, self.identity(), device=self.target.device, peer=peer)
        run.results = [(case, results[case.id]) for case in cases]
        return run

    def watch(self, case: Case, watcher: Watcher, lane: int = 0) -> tuple[Result, list[Any]]:
        """Run a case under a watcher, and leave its result unjudged."""
        return self._lanes[lane].watch(case, watcher)

    def spread(
        self,
        items: Sequence[T],
        work: Callable[[T, int], None],
        is_ranked: Callable[[T], bool],
        per_worker: int,
    ) -> None:
        """Call `work(item, lane)` for each item, with a thread for each lane."""
        jobs = self._jobs or min(_cores(), 1 + len(items) // per_worker)
        self._lanes += [Lane(self.targets, self._timeout) for _ in range(jobs - len(self._lanes))]
        for lane in self._lanes:
            lane.start()
        # The first lane takes all the items that need further workers, so that one set serves them.
        ranked = deque(item for item in items if is_ranked(item))
        single = deque(item for item in items if not is_ranked(item))
        self.versions()  # Now, while no other thread uses the first lane.

        def drain(lane: int) -> None:
            for waiting in (ranked, single) if lane == 0 else (single,):
                while item := _take(waiting):
                    work(item, lane)

        with ThreadPoolExecutor(jobs) as threads:
            try:
                list(threads.map(drain, range(jobs)))
            except BaseException:
                for lane in self._lanes:
                    lane.close(0.0)
                raise


def needs_more_workers(case: Case) -> bool:
    return case.ranks > 1 or network.REQUIREMENT in case.requirements


def _take(waiting: deque[T]) -> T | None:
    try:
        return waiting.popleft()
    except IndexError:
        return None


def _cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    return min(8, len(usable) if usable else os.cpu_count() or 1)
