"""Runs the clients' tests on upstream, and then on the reference, which must get the same results.

Further arguments go to pytest.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tensordict_conformance.backends.pypi import install

TESTS = Path(__file__).resolve().parent / "tests"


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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path, help="holds the packages of requirements.txt")
    parser.add_argument("--upstream", default="0.15.7", help="the release of tensordict")
    parser.add_argument("--torchrl", type=Path, help="a folder with another release of TorchRL")
    options, arguments = parser.parse_known_args()
    folders = [folder.resolve() for folder in (options.torchrl, options.folder) if folder]
    for folder in folders:
        if not (folder / "torchrl").is_dir():
            parser.error(f"{folder} holds no torchrl")
    path, upstream = [TESTS, *folders], f"tensordict=={options.upstream}"
    with tempfile.TemporaryDirectory() as results:
        print(f"Recording the results on {upstream}", flush=True)
        status = run_tests([], [*path, install(upstream)], arguments, CLIENTS_RECORD=results)
        if status:
            return status
        print("Comparing those of the reference", flush=True)
        return run_tests(["-m", "tensordict_ref"], path, arguments, CLIENTS_EXPECT=results)


if __name__ == "__main__":
    sys.exit(main())
