"""Upstream's pickles and state dicts load in drop-in mode, and our containers load on upstream."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tensordict_conformance.backends.pypi import install
from tensordict_spec.editions import RELEASES

pytestmark = pytest.mark.upstream

PROGRAM = str(Path(__file__).parent / "programs" / "checkpoints.py")
OLDEST = "0.11.0"
WRITERS = [OLDEST, *RELEASES.values()]
ENSEMBLES = {"module.ensemble", "module.ensemble-of-inputs"}
# What a release lacks, or cannot load again itself.
UNWRITABLE = {
    OLDEST: ENSEMBLES
    | {
        f"container.{name}"
        for name in ("lazy-empty", "record-frozen", "typed", "zarr", "zarr-group")
    },
    "0.15.7": ENSEMBLES,
}
# In 0.11 an `UnbatchedTensor` was no tensor, and no later release loads it.
UNREADABLE = {f"{OLDEST}/container.unbatched"}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    """For each side, the outcome of each checkpoint that it wrote, and of each that it read."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    pipes["cwd"] = tmp_path_factory.mktemp("checkpoints")
    with contextlib.ExitStack() as stack:
        sides = {}
        for release in WRITERS:
            environment = os.environ | {"PYTHONPATH": str(install(f"tensordict=={release}"))}
            ours = [] if release == OLDEST else ["reference:container.*"]
            command = [sys.executable, PROGRAM, release, *ours]
            sides[release] = stack.enter_context(
                subprocess.Popen(command, env=environment, **pipes)
            )
        command = [sys.executable, "-m", "tensordict_ref", PROGRAM, "reference"]
        command += [f"{release}:*" for release in WRITERS]
        sides["reference"] = stack.enter_context(subprocess.Popen(command, **pipes))
        written = {name: json.loads(side.stdout.readline()) for name, side in sides.items()}
        read = {name: json.loads(side.communicate("\n")[0]) for name, side in sides.items()}
    return written, read


def failures(report):
    return {name: outcome for name, outcome in report.items() if outcome != "ok"}


@pytest.mark.parametrize("side", [*WRITERS, "reference"])
def test_each_side_writes_all_that_it_can(reports, side):
    failed = failures(reports[0][side])
    assert failed.keys() == UNWRITABLE.get(side, set()), "\n".join(failed.values())


def test_the_reference_loads_upstreams_checkpoints(reports):
    written, read = reports
    expected = sum(outcome == "ok" for side in WRITERS for outcome in written[side].values())
    assert len(read["reference"]) == expected
    failed = failures(read["reference"])
    assert failed.keys() == UNREADABLE, "\n".join(failed.values())


@pytest.mark.parametrize("release", RELEASES.values())
def test_upstream_loads_our_containers(reports, release):
    written, read = reports
    assert len(read[release]) == sum(name.startswith("container.") for name in written["reference"])
    assert not failures(read[release])
