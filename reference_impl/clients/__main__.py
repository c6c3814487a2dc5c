"""Runs the clients' tests on upstream, and then on the reference, which must get the same results.

usage: python reference_impl/clients FOLDER [pytest argument ...]

FOLDER holds the packages of requirements.txt.
"""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tensordict_conformance.backends.pypi import install

TESTS = Path(__file__).resolve().parent / "tests"
UPSTREAM = "tensordict==0.15.7"


def run_tests(launcher: list[str], path: list[Path], arguments: list[str], **settings: str) -> int:
    inherited = os.environ.get("PYTHONPATH")
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([*map(str, path), *filter(None, [inherited])]),
        # Results must not depend on the order of a set, or on how a sum is split among threads.
        "PYTHONHASHSEED": "0",
        "OMP_NUM_THREADS": "1",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        **settings,
    }
    command = [sys.executable, *launcher, "-m", "pytest", "-q", "--disable-warnings", *arguments]
    return subprocess.run(command, cwd=TESTS, env=environment, check=False).returncode


def main(arguments: list[str]) -> int:
    if not arguments or not Path(arguments[0], "torchrl").is_dir():
        print(__doc__, file=sys.stderr)
        return 2
    path = [TESTS, Path(arguments[0]).resolve()]
    with tempfile.TemporaryDirectory() as results:
        print(f"Recording the results on {UPSTREAM}", flush=True)
        status = run_tests([], [*path, install(UPSTREAM)], arguments[1:], CLIENTS_RECORD=results)
        if status:
            return status
        print("Comparing those of the reference", flush=True)
        return run_tests(["-m", "tensordict_ref"], path, arguments[1:], CLIENTS_EXPECT=results)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
