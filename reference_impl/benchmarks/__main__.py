"""Time two backends side by side, and print the figures as Markdown."""

from __future__ import annotations

import argparse
import importlib
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness import Bench
from results import SUITES, Result, Verdict, verdict_table

from tensordict_conformance.model.errors import CannotRun

BACKENDS = ("reference", "pypi:tensordict==0.16.2")
# The others use threads or several processes.
ON_ONE_CORE = ("operations", "workloads", "scaling", "footprint", "tables")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python reference_impl/benchmarks", description=__doc__)
    option = parser.add_argument
    option("-b", "--backend", default=BACKENDS[0], help="as for `tdspec run` (%(default)s)")
    option("--against", default=BACKENDS[1], help="the other backend (%(default)s)")
    option("--suite", action="append", choices=SUITES, help="a suite to run, repeatable (all)")
    option("-s", "--select", action="append", metavar="GLOB", help="only the rows of these names")
    option("--rounds", type=int, default=15, help="turns of each backend on a row (%(default)s)")
    option("--clients", type=Path, metavar="DIR", help="a folder that holds TorchRL")
    option("--save", type=Path, metavar="DIR", help="where to keep the result of each suite")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    try:
        with tempfile.TemporaryDirectory(prefix="bench-") as scratch:
            names = (options.backend, options.against)
            globs, folders = options.select or ["*"], [options.clients] if options.clients else []
            # A trial of a few rows, or of other backends, must not replace the figures of the docs.
            keep = options.save if names == BACKENDS and not options.select else None
            with Bench(names, Path(scratch), options.rounds, globs, folders) as bench:
                _report(bench, options.suite or SUITES, keep)
    except CannotRun as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


def _report(bench: Bench, suites: Sequence[str], folder: Path | None) -> None:
    print(setting := bench.setting(), flush=True)
    results = []
    for suite in suites:
        bench.share_a_core(suite in ON_ONE_CORE)
        found = list(importlib.import_module(suite).report(bench))
        text = "\n\n".join(block for block in found if isinstance(block, str))
        if text:
            print(f"\n## {suite}\n\n{text}", flush=True)
            results.append(Result(setting, text, [x for x in found if isinstance(x, Verdict)]))
            if folder:
                results[-1].save(folder, suite)
    if not results:
        raise CannotRun(f"no row of {', '.join(suites)} matches {', '.join(bench.globs)}")
    if any(result.verdicts for result in results):
        print(f"\n## targets\n\n{verdict_table(results)}")
    if folder:
        print(f"\nSaved in {folder}. `make figures` puts the saved results in the docs.")


if __name__ == "__main__":
    sys.exit(main())
