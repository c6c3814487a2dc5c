"""Results in the terminal. What a backend printed is shown as text, never read as markup."""

from __future__ import annotations

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Mapping

from rich.console import Console
from rich.table import Table
from rich.text import Text

from tensordict_spec import Case

from ..model.devices import device_for
from ..model.results import STATUSES, WRONG, Result, Run
from .causes import Finding
from .causes.text import other_cases, sample_call

console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with control characters spelled out, so that it cannot drive the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def show_identity(run: Run) -> None:
    found = run.identity
    line = f"{run.backend}: {found.package} {found.version} from {found.location}"
    console.print(printable(f"{line} (torch {found.torch}, Python {found.python})"))


def show_finding(case: Case, result: Result, finding: Finding) -> None:
    """The case that stands for a finding, and what else the finding holds."""
    status = (result.status.upper(), "bold red")
    console.print(Text.assemble("\n", status, " ", (printable(case.id), "bold")))
    more = {"also": other_cases(finding, case.id), "resembles": finding.reason}
    console.print("\n".join(filter(None, [failure_text(case, result), labelled(more)])))


def show_finding_briefly(case: Case, result: Result, finding: Finding) -> None:
    others = len(finding.failures) - 1
    line = f"{result.status.upper()} {case.id}" + f" and {others} more like it" * bool(others)
    console.print(printable(line))


def failure_text(case: Case, result: Result) -> str:
    parts = {
        "promise": case.text,
        "call": sample_call(case),
        "at": result.source,
        "expected": result.expected,
        "actual": result.actual,
        "cause": result.message,
        "output": result.output,
        "script": result.script,
    }
    return labelled(parts)


def labelled(parts: Mapping[str, str]) -> str:
    """Each text that is not empty, beside its label."""
    return "\n".join(
        f"  {label:<10}" + textwrap.indent(printable(text.rstrip()), " " * 12).lstrip()
        for label, text in parts.items()
        if text.strip()
    )


def show_summary(run: Run) -> None:
    by_topic: dict[str, Counter[str]] = defaultdict(Counter)
    for case, result in run.results:
        by_topic[case.topic][result.status] += 1
    counts = run.counts
    statuses = [status for status in STATUSES if counts[status]]
    table = Table("topic", box=None)
    for status in statuses:
        table.add_column(status, justify="right", style="red" if status in WRONG else None)
    for topic, row in sorted(by_topic.items()):
        table.add_row(Text(printable(topic)), *(str(row[status] or "") for status in statuses))
    console.print()
    console.print(table)
    skips = Counter(result.message for _, result in run.results if result.status == "skipped")
    for reason, count in skips.items():
        console.print(printable(f"{count} skipped: {reason}"), style="yellow")
    if run.device:
        moved = sum(bool(device_for(case, run.device)) for case, _ in run.results)
        console.print(f"{moved} cases on {run.device}; the others need the host or name a device")
    totals = ", ".join(f"{counts[status]} {status}" for status in statuses)
    console.print(f"{len(run.results)} cases: {totals}", style="red" if run.wrong else "green")
