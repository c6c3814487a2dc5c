"""`tdspec fuzz`."""

from __future__ import annotations

import textwrap
from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from ..checks.sequences.catalog import sequence_case
from ..fuzz.campaign import Campaign
from ..fuzz.compare import Disagreement
from ..fuzz.explanations import Explanation, read_explanations
from ..fuzz.script import program, script
from ..model.errors import CannotRun
from ..reports.scripts import SCRIPTS, script_for
from ..reports.terminal import printable
from ..running.runner import Runner
from . import options

FORMAT = 1
# A worker must answer in time.
_STEPS_PER_CALL = 5000


def fuzz(
    against: Annotated[
        str | None, Option(help="A backend to compare with, named as for --backend.")
    ] = None,
    backend: options.BackendName = "reference",
    seed: Annotated[int, Option(help="The same seed gives the same programs.")] = 0,
    operations: Annotated[int, Option(min=1, help="Run at least this many steps.")] = 5000,
    explanations: Annotated[
        Path | None,
        Option(help="How --backend is known to differ, in place of its plug-in's own list."),
    ] = None,
    show: Annotated[int, Option(min=0, help="How many disagreements to shrink and print.")] = 20,
    scripts: Annotated[Path, Option(help="Where to write a script for each.")] = SCRIPTS,
    json: Annotated[Path | None, Option("--json", help="Write the findings to this file.")] = None,
) -> None:
    """Run random sequences of calls. Exits 0 if all is well, 1 if not, 2 if it cannot run.

    Each call is compared with the same on a twin that is built afresh, or else on --against.
    """
    if against is None:
        if explanations:
            raise CannotRun("--explanations needs --against")
        raise Exit(_follow_law(backend, seed, operations, show, scripts, json))
    given = read_explanations(explanations) if explanations else None
    names = [backend, against]
    with Runner(backend) as first, Runner(against) as second:
        identities = [{"name": r.target.name, **asdict(r.identity())} for r in (first, second)]
        for identity in identities:
            print(printable("{name}: {package} {version} from {location}".format(**identity)))
        known = [_own(first) if given is None else given, _own(second)]
        campaign = Campaign([first, second], known)
        findings = campaign.run(seed, operations)
        unexplained: list[dict[str, Any]] = []
        for group in sorted(findings.unexplained.values(), key=len, reverse=True):
            found = min(group, key=lambda disagreement: len(disagreement.steps))
            is_shown = len(unexplained) < show
            found = campaign.shrink(found) if is_shown else found
            path = (
                scripts / f"fuzz-{seed}-{len(unexplained) + 1}-{_stem(found.step['operation'])}.py"
            )
            options.write_text(path, script(found, names))
            unexplained.append(_record(found, len(group), path))
            _show(found, unexplained[-1], names if is_shown else [])
    explained = [
        {"verdict": verdict, "reason": reason, "count": count}
        for (verdict, reason), count in findings.explained.most_common()
    ]
    print(
        f"\n{findings.operations} operations in {findings.programs} programs, seed {seed}: "
        f"{findings.explained.total()} disagreements explained, "
        f"{sum(map(len, findings.unexplained.values()))} unexplained"
    )
    if json:
        content = {"format": FORMAT, "backends": identities, "seed": seed}
        counts = {"operations": findings.operations, "programs": findings.programs}
        lists = {"explained": explained, "unexplained": unexplained}
        options.write_json(json, content | counts | lists)
    raise Exit(1 if unexplained else 0)


def _follow_law(
    backend: str, seed: int, steps: int, show: int, scripts: Path, json: Path | None
) -> int:
    """Run the law over sequences on one backend. Gives the exit status."""
    counts: Counter[str] = Counter()
    faults: dict[tuple[str, str], dict[str, Any]] = {}
    with Runner(backend) as runner:
        identity = {"name": runner.target.name, **asdict(runner.identity())}
        print(printable("{name}: {package} {version} from {location}".format(**identity)))
        for done in range(0, steps, _STEPS_PER_CALL):
            asked = min(_STEPS_PER_CALL, steps - done), f"{seed}/{done}", max(0, show - len(faults))
            found = runner.ask("tensordict_conformance.checks.sequences.machine:explore", *asked)
            counts.update(found["counts"])
            for fault in found["faults"]:
                first = faults.setdefault((_stem(fault["operation"]), fault["sort"]), fault)
                if first is not fault:
                    first["count"] += fault["count"]
                    continue
                path = scripts / f"sequence-{seed}-{len(faults)}-{_stem(fault['operation'])}.py"
                options.write_text(path, script_for(sequence_case(fault["steps"]), runner.targets))
                fault["script"] = str(path)
                lines = ["FAILS {operation}: {script}".format(**fault)]
                if len(faults) <= show:
                    details = (
                        textwrap.indent(fault[part], "    ") for part in ("steps", "message")
                    )
                    lines = ["", *lines, *details]
                print(printable("\n".join(lines)), flush=True)
    print(
        f"\n{counts.total() - counts['skipped']} steps, seed {seed}: {counts['ran']} ran, "
        f"{counts['refused']} raised as on the twin, {counts['failed']} failed "
        f"({counts['skipped']} more were skipped)"
    )
    if json:
        content = {"format": FORMAT, "backends": [identity], "seed": seed}
        options.write_json(json, content | {"steps": counts, "faults": list(faults.values())})
    return 1 if faults else 0


def _stem(operation: str) -> str:
    return operation.partition("::")[0].rpartition(".")[2]


def _own(runner: Runner) -> list[Explanation]:
    """A plug-in keeps its explanations in the folder `fuzz` of its known deviations."""
    deviations = runner.target.backend.deviations(runner.identity().version)
    is_there = deviations and (deviations / "fuzz").is_dir()
    return read_explanations(deviations / "fuzz") if deviations and is_there else []


def _record(found: Disagreement, count: int, path: Path) -> dict[str, Any]:
    return {
        "operation": found.step["operation"],
        "aspect": found.aspect,
        "count": count,
        "given": sorted(found.input_facts()),
        "sides": [
            {"shows": str(found.seen[side]), "facts": sorted(found.outcome_facts(side))}
            for side in (0, 1)
        ],
        "script": str(path),
    }


def _show(found: Disagreement, record: dict[str, Any], names: list[str]) -> None:
    """A heading, and with `names` the program and what each backend gave."""
    lines = ["DIFFERS {operation}: {aspect} ({count} times) {script}".format(**record)]
    if names:
        lines = ["", *lines, textwrap.indent(program(found), "    ")]
        lines.append(f"  given {record['given']}")
        lines += [f"  {n} {s['facts']}: {s['shows']}" for n, s in zip(names, record["sides"])]
    print(printable("\n".join(lines)))
