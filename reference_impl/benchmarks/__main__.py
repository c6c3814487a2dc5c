"""Time two backends side by side, and print the figures as Markdown."""

from __future__ import annotations

import argparse
import importlib
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from harness import Bench

from tensordict_conformance.model.errors import CannotRun

# Each suite is a module of this folder with a function `report(bench)`, which yields Markdown.
DEFAULT = ("operations", "footprint", "scaling", "rollout")
OPTIONAL = ("distributed", "storage", "tables")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python reference_impl/benchmarks", description=__doc__)
    option = parser.add_argument
    option("-b", "--backend", default="reference", help="as for `tdspec run` (%(default)s)")
    option("--against", default="pypi:tensordict==0.15.7", help="the other backend (%(default)s)")
    option(
        "--suite",
        action="append",
        choices=DEFAULT + OPTIONAL,
        help=f"a suite to run, repeatable ({', '.join(DEFAULT)})",
    )
    option("-s", "--select", action="append", metavar="GLOB", help="only the rows of these names")
    option("--rounds", type=int, default=15, help="turns of each backend on a row (%(default)s)")
    option("--clients", type=Path, metavar="DIR", help="a folder that holds TorchRL")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    try:
        with tempfile.TemporaryDirectory(prefix="bench-") as scratch:
            names = (options.backend, options.against)
            globs, folders = options.select or ["*"], [options.clients] if options.clients else []
            with Bench(names, Path(scratch), options.rounds, globs, folders) as bench:
                print(bench.setting(), flush=True)
                _report(bench, options.suite or DEFAULT)
    except CannotRun as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


def _report(bench: Bench, suites: Sequence[str]) -> None:
    block = None
    for suite in suites:
        bench.share_a_core(suite in DEFAULT)  # The others use threads or several processes.
        for block in importlib.import_module(suite).report(bench):
            print(f"\n{block}", flush=True)
    if block is None:
        raise CannotRun(f"no row of {', '.join(suites)} matches {', '.join(bench.globs)}")


if __name__ == "__main__":
    sys.exit(main())
