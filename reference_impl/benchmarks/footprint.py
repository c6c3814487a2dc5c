"""What the import costs, and how much memory a container takes beside its tensors."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from harness import Bench, table

from tensordict_conformance.backends.target import Target
from tensordict_conformance.model.errors import CannotRun

_IMPORT = """
import time, torch
start = time.process_time()
import tensordict, tensordict.nn
print(time.process_time() - start)
"""

CONTAINERS = {
    "empty tensordict": "TensorDict(batch_size=[32])",
    "tensordict of 10 leaves in 3 nodes": "TensorDict(d, batch_size=[32])",
    "the same, locked": "TensorDict(d, batch_size=[32]).lock_()",
    "lazy stack, without its 4 members": "lazy_stack(tds)",
    "tensorclass of 5 fields": "Record(**fields, batch_size=[32])",
    "dicts of 10 leaves in 3 nodes": "each(same, d)",
}


def report(bench: Bench) -> Iterator[str]:
    rows = []
    if bench.wants("import"):
        seconds = bench.best([partial(_import_time, target) for target in bench.targets], most=3)
        rows.append(["import, after torch (s)", *(f"{time:.2f}" for time in seconds)])
    for name, code in CONTAINERS.items():
        if bench.wants(name):
            sizes = bench.ask("stopwatch:bytes_kept", code)
            rows.append([f"{name} (bytes)", *(f"{size:,.0f}" for size in sizes)])
    if rows:
        yield table(["", *bench.labels], rows)


def _import_time(target: Target) -> float:
    # An installed package has its bytecode, so the first round may write it for the others.
    environment = {**target.environment, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-P", "-c", _IMPORT]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise CannotRun(f"{target.name!r} fails to import:\n{done.stderr.strip()}")
    return float(done.stdout.split()[-1])
