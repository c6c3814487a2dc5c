"""Runs the whole suite on each backend of docs/matrix/, and derives the measured version tags.

Each result is kept as it comes, under a digest of its case. So a run that was stopped goes on where
it was, and after an edit of the spec only the edited cases run again.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import signal
import sys
import threading
from dataclasses import asdict
from pathlib import Path

from tensordict_conformance import CannotRun
from tensordict_conformance.backends import resolve
from tensordict_conformance.checks import network
from tensordict_conformance.commands.options import write_json, write_text
from tensordict_conformance.known import judge
from tensordict_conformance.reports import read_matrix, read_results
from tensordict_conformance.reports.compact import compact_text
from tensordict_conformance.reports.files import results_of
from tensordict_conformance.reports.html import page
from tensordict_conformance.reports.table import Table
from tensordict_conformance.reports.versions import measured_text
from tensordict_conformance.results import Result, Run
from tensordict_conformance.runner import Runner
from tensordict_spec import Case, Spec, cases_of, load, measured

ROOT = Path(__file__).resolve().parent.parent
COMMITTED = ROOT / "docs" / "matrix"
WORK = ROOT / ".tdspec" / "matrix"
RELEASES = ("0.11.0", "0.13.0", "0.14.3", "0.15.7")
BACKENDS = {
    "tensorcontainer-0.9.0": "tensorcontainer",
    **{f"tensordict-{version}": f"pypi:tensordict=={version}" for version in RELEASES},
    "reference": "reference",
}
# These say more about the machine than about the backend.
NOT_KEPT = ("skipped", "timeout")
SLOW_CODE = re.compile(r"spawn|Pool|num_workers|process|compile|export|\.map(_iter)?\(")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def harness_of(case: Case) -> str:
    """The code that builds the case's container."""
    kinds = ROOT / "conformance" / "tensordict_conformance" / "checks" / "kinds"
    return (kinds / f"{case.kind}.py").read_text() if case.kind else ""


def left_out(name: str, case: Case) -> str | None:
    """Why the matrix does not run the case on that backend."""
    if not name.startswith("tensordict-"):
        return None
    is_old = name != f"tensordict-{RELEASES[-1]}"
    if "redis" in case.requirements and (is_old or case.profile != "standard"):
        return "not run, since this release may turn to Redis's default address"
    if is_old and case.kind in ("h5", "zarr"):
        return "not run on older releases, to save time"
    return None


def quick_ones(cases: list[Case]) -> list[Case]:
    """Each promise on its first kind, less those that start processes, compile or draw inputs."""
    first = {case.id.partition("[")[0]: case for case in reversed(cases)}
    return [
        case
        for case in reversed(first.values())
        if not (case.ranks > 1 or case.timeout or case.type == "law")
        and not case.requirements.keys() & {"redis", "fork", network.REQUIREMENT}
        and not SLOW_CODE.search(case.given + case.code)
    ]


def read_journal(path: Path) -> dict[str, Result]:
    lines = path.read_text().split("\n") if path.exists() else []
    kept = {}
    for line in lines:
        try:
            key, fields = json.loads(line)
            kept[key] = Result(**fields)
        except (ValueError, TypeError):
            continue  # A line that was cut short when a run was stopped. Its case runs again.
    return kept


def measure(name: str, spec: Spec, jobs: int | None, timeout: float, quick: bool) -> None:
    """Bring one backend's files up to date."""
    cases = cases_of(spec)
    with Runner(BACKENDS[name], jobs=jobs, timeout=timeout) as runner:
        identity = runner.identity()
        sources = sorted(Path(identity.location).rglob("*.py"))
        code = digest(identity.torch, identity.python, [path.read_bytes() for path in sources])
        keys = {case.id: digest(code, case, harness_of(case)) for case in cases}
        journal = WORK / f"{name}.jsonl"
        kept = read_journal(journal)
        declines = runner.target.backend.declines
        for case in cases:
            if reason := declines(case, identity.version):
                kept[keys[case.id]] = Result("unsupported", reason)
            elif reason := left_out(name, case):
                kept[keys[case.id]] = Result("skipped", reason)
        wanted = quick_ones(cases) if quick else cases
        waiting = [case for case in wanted if keys[case.id] not in kept]
        print(f"{name}: {len(waiting)} of {len(cases)} cases to go", flush=True)
        paths = {entry.name: entry.paths[0] for entry in spec.entries.values() if entry.paths}
        names = runner.ask("tensordict_conformance.checks.signature:parameters_at", paths)
        runner.expect_deviations(spec)
        reasons, runner.deviations = runner.deviations, {}  # The journal holds plain results.
        lock = threading.Lock()
        with journal.open("a") as file:

            def keep(case: Case, result: Result) -> None:
                with lock:
                    kept[keys[case.id]] = result
                    if result.status not in NOT_KEPT:
                        file.write("\n" + json.dumps([keys[case.id], asdict(result)]))
                        file.flush()

            runner.run(waiting, keep)
    judged = [(c, judge(c, kept[keys[c.id]], reasons)) for c in cases if keys[c.id] in kept]
    run = Run(BACKENDS[name], identity, judged)
    write_json(WORK / f"{name}.json", run.to_json())
    results = results_of(run)
    results.names = names if name.startswith("tensordict-") else {}
    if len(judged) == len(cases):
        write_text(COMMITTED / f"{name}.json", compact_text(results))
    print(f"{name}: {dict(run.counts)}", flush=True)


def leave_the_network(spec: Spec) -> None:
    """An old release may ignore the address that a check gives it, so let it reach no other."""
    network.try_to_isolate()
    try:
        exec(spec.requirements[network.REQUIREMENT].probe, {})
    except Exception as error:
        raise CannotRun(f"the matrix needs a network of its own: {error}") from None


def write_tags(spec: Spec) -> None:
    files = [COMMITTED / f"tensordict-{version}.json" for version in RELEASES]
    if missing := [path.stem for path in files if not path.exists()]:
        print(f"The version tags wait for {', '.join(missing)}")
    else:
        write_text(measured.FILE, measured_text(spec, [*map(read_results, files)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Any of {', '.join(BACKENDS)}. Default: all.")
    parser.add_argument("--jobs", "-j", type=int, help="Workers. Default: one a core.")
    parser.add_argument("--timeout", type=float, default=20.0, help="Seconds for a case.")
    parser.add_argument("--fresh", action="store_true", help="Forget the kept results first.")
    parser.add_argument("--quick", action="store_true", help="One kind, and no slow cases.")
    options = parser.parse_args()
    if unknown := set(options.names) - BACKENDS.keys():
        parser.error(f"unknown backend {min(unknown)!r}")
    names, spec = options.names or list(BACKENDS), load()
    for name in names:
        resolve(BACKENDS[name]).search_path()  # Install it while there is a network.
    leave_the_network(spec)
    os.nice(10)
    WORK.mkdir(parents=True, exist_ok=True)
    for name in names:
        if options.fresh:
            (WORK / f"{name}.jsonl").unlink(missing_ok=True)
        measure(name, spec, options.jobs, options.timeout, options.quick)
    write_tags(spec)
    write_text(WORK / "report.html", page(Table(read_matrix(WORK), spec)))
    print(f"The report is {WORK / 'report.html'}")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        main()
    except CannotRun as error:
        sys.exit(f"matrix: {error}")
