"""`tdspec fuzz`."""

from __future__ import annotations

import textwrap
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

from typer import Exit, Option

from ..fuzz.campaign import Campaign
from ..fuzz.compare import Disagreement
from ..fuzz.explanations import Explanation, read_explanations
from ..fuzz.script import program, script
from ..runner import Runner
from ..scripts import SCRIPTS
from ..terminal import printable
from . import options

FORMAT = 1


def fuzz(
    against: Annotated[str, Option(help="The backend to compare with, named as for --backend.")],
    backend: options.BackendName = "reference",
    seed: Annotated[int, Option(help="The same seed gives the same programs.")] = 0,
    operations: Annotated[int, Option(min=1, help="Compare at least this many.")] = 5000,
    explanations: Annotated[
        Path | None,
        Option(help="How --backend is known to differ, in place of its plug-in's own list."),
    ] = None,
    show: Annotated[int, Option(min=0, help="How many disagreements to shrink and print.")] = 20,
    scripts: Annotated[Path, Option(help="Where to write a script for each.")] = SCRIPTS,
    json: Annotated[Path | None, Option("--json", help="Write the findings to this file.")] = None,
) -> None:
    """Run random programs on two backends. Exits 0 if they agree, 1 if not, 2 if it cannot run."""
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
            path = scripts / f"fuzz-{seed}-{len(unexplained) + 1}-{found.step['operation']}.py"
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
