"""Runs the whole suite on the backends of docs/matrix/, and derives the measured version tags.

Each result is kept as it comes, under a digest of its case. So a run that was stopped goes on where
it was, and after an edit of the spec only the edited cases run again. Releases before the
first edition keep their committed results, and run only when they are named.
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
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from tensordict_conformance import CannotRun
from tensordict_conformance.backends import editions, resolve
from tensordict_conformance.backends.known import judge
from tensordict_conformance.commands.options import write_json, write_text
from tensordict_conformance.model import network
from tensordict_conformance.model.results import Identity, Result, Run
from tensordict_conformance.reports import Results, read_matrix, read_results
from tensordict_conformance.reports.compact import compact_text
from tensordict_conformance.reports.files import results_of
from tensordict_conformance.reports.html import page
from tensordict_conformance.reports.reuse import NOT_KEPT, is_from, reusable
from tensordict_conformance.reports.table import Table
from tensordict_conformance.reports.versions import measured_text
from tensordict_conformance.running.runner import Runner
from tensordict_spec import Case, Spec, cases_of, load, measured, select
from tensordict_spec.editions import RELEASES

ROOT = Path(__file__).resolve().parent.parent
COMMITTED = ROOT / "docs" / "matrix"
WORK = ROOT / ".tdspec" / "matrix"
CHECKSUMS = COMMITTED / "checksums.txt"
OLDER = [f"tensordict-{version}" for version in ("0.11.0", "0.13.0", "0.14.3")]
CURRENT = {f"tensordict-{version}": edition for edition, version in RELEASES.items()}
BACKENDS = {
    "tensorcontainer-0.9.0": "tensorcontainer",
    "numpy": "numpy",
    **{name: f"pypi:{name.replace('-', '==')}" for name in (*OLDER, *CURRENT)},
    "reference": "reference",
}
SLOW_CODE = re.compile(r"spawn|Pool|num_workers|process|compile|export|\.map(_iter)?\(")


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


@cache
def harness_of(kind: str | None) -> str:
    """The code that builds a container of that kind."""
    kinds = ROOT / "conformance" / "tensordict_conformance" / "checks" / "kinds"
    return (kinds / f"{kind}.py").read_text() if kind else ""


def left_out(name: str, case: Case) -> str | None:
    """Why the matrix does not run the case on that backend."""
    if not name.startswith("tensordict-"):
        return None
    is_old = name in OLDER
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
        if not (case.ranks > 1 or case.timeout or case.type in ("law", "crossed"))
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


def wanted_on(name: str, spec: Spec) -> list[Case]:
    """Crossed cases are many: the reference meets the default selection, a release its share."""
    if name == "reference":
        return select(spec)
    if name not in CURRENT:
        return cases_of(spec)
    cases = select(spec, edition=CURRENT[name])
    return [case for case in cases if case.type != "crossed" or case.profile == "standard"]


def committed(name: str) -> Results | None:
    """A backend's file, with the checksum that each promise had when it was last brought up."""
    path = COMMITTED / f"{name}.json"
    if not path.exists():
        return None
    results, checksums = read_results(path), read_checksums()
    for id, outcome in results.cases.items():
        results.cases[id] = replace(outcome, checksum=checksums.get(outcome.promise, ""))
    return results


def read_checksums() -> dict[str, str]:
    lines = (line.split() for line in CHECKSUMS.read_text().splitlines())
    pairs = ((entry, word.split("=")) for entry, *words in lines for word in words)
    return {f"{entry}::{key}": checksum for entry, (key, checksum) in pairs}


def drop_outdated(spec: Spec) -> None:
    """Take from the committed files each result whose check has changed, or has gone."""
    cases = {case.id: case for case in cases_of(spec)}
    checksums = {id: case.checksum for id, case in cases.items()}
    for name in BACKENDS:
        if results := committed(name):
            results.cases = {
                id: outcome
                for id, outcome in results.cases.items()
                if "@" in id or outcome.checksum == checksums.get(id)
            }
            write_text(COMMITTED / f"{name}.json", compact_text(results))
    words: dict[str, dict[str, None]] = {}
    for id, case in cases.items():
        key = id.partition("::")[2].partition("[")[0]
        words.setdefault(case.entry, {})[f"{key}={checksums[id]}"] = None
    write_text(CHECKSUMS, "".join(f"{entry} {' '.join(words[entry])}\n" for entry in sorted(words)))


def taken_in(
    name: str, identity: Identity, cases: list[Case], options: argparse.Namespace
) -> dict[str, Result]:
    """What earlier runs say: those that were given, and an older release's committed one."""
    files = []
    if name in OLDER and not options.fresh and (results := committed(name)):
        files.append(results)
    edited = max(path.stat().st_mtime for path in Path(identity.location).rglob("*.py"))
    for path, results in options.given.items():
        if is_from(results, identity):
            if name == "reference" and path.stat().st_mtime < edited:
                raise CannotRun(f"{path} is older than the reference's source")
            files.append(results)
    return {id: result for results in files for id, result in reusable(results, cases).items()}


def measure(name: str, spec: Spec, options: argparse.Namespace) -> None:
    """Bring one backend's files up to date."""
    cases = wanted_on(name, spec)
    with Runner(BACKENDS[name], jobs=options.jobs, timeout=options.timeout) as runner:
        identity, edition = runner.identity(), runner.edition
        cases = [case.at(edition) for case in cases]
        sources = sorted(Path(identity.location).rglob("*.py"))
        code = digest(identity.torch, identity.python, [path.read_bytes() for path in sources])
        keys = {c.id: digest(code, c.id, c.checksum, harness_of(c.kind)) for c in cases}
        journal = WORK / f"{name}.jsonl"
        earlier = read_journal(journal)
        found = taken_in(name, identity, cases, options)
        declines = runner.target.backend.declines
        for case in cases:
            if reason := editions.left_out(case, edition):
                found[case.id] = Result("skipped", reason)
            elif reason := declines(case, identity.version):
                found[case.id] = Result("unsupported", reason)
            elif reason := left_out(name, case):
                found[case.id] = Result("skipped", reason)
            elif keys[case.id] in earlier:
                found[case.id] = earlier[keys[case.id]]
        waiting = [c for c in (quick_ones(cases) if options.quick else cases) if c.id not in found]
        print(f"{name}: {len(waiting)} of {len(cases)} cases to go", flush=True)
        paths = {entry.name: entry.paths[0] for entry in spec.entries.values() if entry.paths}
        names = runner.ask("tensordict_conformance.checks.signature:parameters_at", paths)
        runner.expect_deviations(spec)
        reasons, runner.deviations = runner.deviations, {}  # The journal holds plain results.
        lock = threading.Lock()
        with journal.open("a") as file:

            def keep(case: Case, result: Result) -> None:
                with lock:
                    found[case.id] = result
                    if result.status not in NOT_KEPT:
                        file.write("\n" + json.dumps([keys[case.id], asdict(result)]))
                        file.flush()

            runner.run(waiting, keep)
    judged = [(case, judge(case, found[case.id], reasons)) for case in cases if case.id in found]
    run = Run(BACKENDS[name], identity, judged, edition=edition)
    write_json(WORK / f"{name}.json", run.to_json())
    results = results_of(run)
    results.names = names if name.startswith("tensordict-") else {}
    if len(judged) == len(cases) or (name in OLDER and not options.fresh):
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
    files = [COMMITTED / f"{name}.json" for name in (*OLDER, *CURRENT)]
    if missing := [path.stem for path in files if not path.exists()]:
        print(f"The version tags wait for {', '.join(missing)}")
    else:
        write_text(measured.FILE, measured_text(spec, [*map(read_results, files)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help=f"Any of {', '.join(BACKENDS)}.")
    parser.add_argument("--jobs", "-j", type=int, help="Workers. Default: one a core.")
    parser.add_argument("--timeout", type=float, default=20.0, help="Seconds for a case.")
    parser.add_argument("--fresh", action="store_true", help="Forget the kept results first.")
    parser.add_argument("--quick", action="store_true", help="One kind, and no slow cases.")
    parser.add_argument(
        "--take",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="A file of `tdspec run --json`, whose cases need not run again. Repeatable.",
    )
    options = parser.parse_args()
    if unknown := set(options.names) - BACKENDS.keys():
        parser.error(f"unknown backend {min(unknown)!r}")
    options.given = {path: read_results(path) for path in options.take}
    names, spec = options.names or [name for name in BACKENDS if name not in OLDER], load()
    for name in names:
        resolve(BACKENDS[name]).search_path()  # Install it while there is a network.
    leave_the_network(spec)
    os.nice(10)
    WORK.mkdir(parents=True, exist_ok=True)
    drop_outdated(spec)
    for name in names:
        if options.fresh:
            (WORK / f"{name}.jsonl").unlink(missing_ok=True)
        measure(name, spec, options)
    write_tags(spec)
    write_text(WORK / "report.html", page(Table(read_matrix(WORK), spec)))
    print(f"The report is {WORK / 'report.html'}")


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        main()
    except CannotRun as error:
        sys.exit(f"matrix: {error}")
