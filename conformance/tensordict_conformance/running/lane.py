"""Runs one case at a time, on as many workers as it has ranks, and replaces those that it loses."""

from __future__ import annotations

import time
import uuid
from dataclasses import replace
from typing import Any

from tensordict_spec import Case

from ..backends.target import Target
from ..model import network
from ..model.errors import CannotRun
from ..model.results import Identity, Result
from .process import WorkerDied, WorkerProcess

# Once a rank has failed, the others are probably waiting for it.
_GRACE = 3.0

# `module:function` and an argument. Each worker calls it with a function that runs the case and
# that argument. It returns the case's reply, with what it has to tell under "seen".
Watcher = tuple[str, Any]


class Lane:
    """One lane of a run. Even ranks run the first target and odd ranks the last."""

    def __init__(self, targets: list[Target], timeout: float, isolated: bool = False) -> None:
        self._targets = targets
        self._timeout = timeout
        self._workers: dict[int, WorkerProcess] = {}
        self._closed = False
        self._isolated = isolated
        # Cases that need a network of their own get a worker of their own.
        self._annex = None if isolated else Lane(targets, timeout, isolated=True)

    def start(self, ranks: int = 1) -> list[WorkerProcess]:
        """Launch the workers that are missing, without waiting for them."""
        if self._closed:
            raise CannotRun("the run was stopped")
        for rank in range(ranks):
            if rank in self._workers and not self._workers[rank].alive:
                self._workers[rank].identity()
                self._retire(rank)
            if rank not in self._workers:
                self._workers[rank] = WorkerProcess(self._targets[-(rank % 2)], self._isolated)
        return [self._workers[rank] for rank in range(ranks)]

    def identity(self) -> Identity:
        return self.start()[0].identity()

    def run(self, case: Case) -> Result:
        return self.watch(case, None)[0]

    def watch(self, case: Case, watcher: Watcher | None) -> tuple[Result, list[Any]]:
        """The case's result, and what the watcher saw on each rank, or None if it did not say."""
        if self._annex and network.REQUIREMENT in case.requirements:
            return self._annex.watch(case, watcher)
        workers = self.start(case.ranks)
        for worker in workers:
            worker.identity()
        started = time.monotonic()
        store = str(self._targets[0].scratch / f"group-{uuid.uuid4().hex}")
        for rank, worker in enumerate(workers):
            worker.send({"case": vars(case), "rank": rank, "store": store, "watcher": watcher})
        results, seen = self._collect(workers, max(self._timeout, case.timeout or 0))
        return replace(_merge(results), seconds=round(time.monotonic() - started, 3)), seen

    def ask(self, function: str, *arguments: Any) -> Any:
        """Call `module:function` in a worker, where the backend is loaded. JSON in, JSON out."""
        (worker,) = self.start()
        worker.identity()
        worker.send({"function": function, "arguments": arguments})
        try:
            reply = worker.receive(10 * self._timeout) or {"error": "No reply in time."}
        except WorkerDied as death:
            reply = {"error": f"{death}\n{worker.output()}"}
        if "error" in reply:
            self._retire(0)
            raise CannotRun(f"{function} failed on {worker.target.name!r}:\n{reply['error']}")
        return reply["value"]

    def _collect(
        self, workers: list[WorkerProcess], timeout: float
    ) -> tuple[list[Result], list[Any]]:
        results: dict[int, Result] = {}
        seen = [None] * len(workers)
        spent = set()
        deadline = time.monotonic() + timeout
        while len(results) < len(workers) and time.monotonic() < deadline:
            for rank in set(range(len(workers))) - set(results):
                try:
                    reply = workers[rank].receive(0.25 if len(workers) == 1 else 0.01)
                except WorkerDied as death:
                    reply = {"status": "crash", "message": str(death), "spent": True}
                if reply is None:
                    continue
                seen[rank] = reply.pop("seen", None)
                if reply.pop("spent", False):
                    spent.add(rank)
                if reply["status"] != "pass":
                    reply["output"] = workers[rank].output()
                    deadline = min(deadline, time.monotonic() + _GRACE)
                results[rank] = Result(**reply)
        blocked = any(result.status != "pass" for result in results.values())
        for rank in set(range(len(workers))) - set(results):
            why = (
                "Still running after another rank failed."
                if blocked
                else f"No result in {timeout:g} s."
            )
            results[rank] = Result("timeout", why, output=workers[rank].output())
            spent.add(rank)
        for rank in spent:
            self._retire(rank)
        return [results[rank] for rank in range(len(workers))], seen

    def _retire(self, rank: int) -> None:
        if worker := self._workers.pop(rank, None):
            worker.close()

    def close(self, patience: float = 5.0) -> None:
        self._closed = True
        if self._annex:
            self._annex.close(patience)
        for worker in list(self._workers.values()):
            worker.close(patience)


def _merge(results: list[Result]) -> Result:
    """The gravest of the ranks' results, with a message that covers every rank."""
    order = ("crash", "error", "fail", "timeout", "skipped", "unsupported", "pass")
    worst = min(results, key=lambda result: order.index(result.status))
    if len(results) == 1 or worst.status in ("pass", "skipped", "unsupported"):
        return worst
    lines = [f"rank {rank}: {r.status}. {r.message}".strip() for rank, r in enumerate(results)]
    return replace(worst, message="\n".join(lines))
