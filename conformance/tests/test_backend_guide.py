"""The steps of docs/backends.md run, and print what the guide shows."""

import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

GUIDE = (Path(__file__).parents[2] / "docs" / "backends.md").read_text()
# Code for a class goes at its end. Only `TensorDictBase` is not the last class of its file.
AFTER_THE_BASE = "\n\nclass TensorDict("


def test_the_numpy_backend_is_built_step_by_step(tmp_path):
    steps = GUIDE.partition("### 1. The container")[2].partition("### The finished example")[0]
    statuses = []
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", steps):
        head = block.partition("\n")[0]
        if language == "python":
            name, _, owner = head.removeprefix("# ").partition(", in ")
            file = tmp_path / name
            if owner:
                before, mark, after = file.read_text().partition(AFTER_THE_BASE)
                block = f"{before}\n{textwrap.indent(block, '    ')}{mark}{after}"
            file.write_text(block)
            continue
        command = [sys.executable, "-B", "-m", "tensordict_conformance", *shlex.split(head)[2:]]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        statuses.append(done.returncode)
        # The counts of cases grow with the spec.
        shown, printed = (re.sub(r"\d+ more cases?", "", text) for text in (block, done.stdout))
        missing = [line for line in shown.splitlines()[1:] if line not in printed]
        assert not missing, done.stdout + done.stderr
    assert statuses == [0, 0, 1, 0]
