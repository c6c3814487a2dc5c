"""Runs notebooks that share a first cell: that cell first, and then each notebook in a fork.

It reads the jobs from standard input, and prints `passed` for each notebook that does.
"""

from __future__ import annotations

import contextlib
import gc
import json
import os
import signal
import sys
import tempfile

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

SECONDS = 900


def passes(shell: InteractiveShell, name: str, folder: str, cells: list[str]) -> bool:
    os.chdir(folder)
    with tempfile.TemporaryFile("w+") as log:
        with contextlib.redirect_stdout(log), contextlib.redirect_stderr(log):
            failing = next((cell for cell in cells if not shell.run_cell(cell).success), None)
        if failing:
            log.seek(0)
            print(f"FAILED {name}\n{failing}\n{log.read()[-2000:]}", file=sys.stderr, flush=True)
    return not failing


def main() -> None:
    jobs = json.load(sys.stdin)
    sys.path[0] = ""  # As in a kernel.
    settings = {"InteractiveShell": {"xmode": "Plain"}, "HistoryManager": {"enabled": False}}
    shell = InteractiveShell.instance(config=Config(settings), colors="nocolor")
    shell.enable_gui = lambda gui=None: None  # type: ignore[method-assign]
    name, folder, cells = jobs[0]
    if not passes(shell, name, folder, cells[:1]):
        return
    gc.freeze()
    for name, folder, cells in jobs:
        if not (child := os.fork()):
            signal.alarm(SECONDS)
            os._exit(0 if passes(shell, name, folder, cells) else 1)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status < 0:
            print(f"FAILED {name}: {signal.strsignal(-status)}", file=sys.stderr)
        print("failed" if status else "passed", flush=True)


main()
