"""The worker's main loop: load the backend, say what was loaded, then answer requests."""

from __future__ import annotations

import faulthandler
import gc
import importlib
import json
import os
import pkgutil
import platform
import signal
import sys
import threading
import time
import traceback
from functools import partial
from importlib import metadata
from pathlib import Path
from types import ModuleType
from typing import IO, Any

from tensordict_spec import Case

from ..backends import resolve
from ..model import network
from ..model.errors import CannotRun


def _take_streams() -> tuple[IO[str], IO[str]]:
    """Keep the runner's pipes for this module, so that no print or read can disturb them."""
    requests = os.fdopen(os.dup(0), "r", encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return requests, replies


def _end_with_runner() -> None:
    """A runner that is killed cannot end a worker that hangs, so the worker watches for that."""
    runner = os.getppid()
    while os.getppid() == runner:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)


def _identify() -> dict[str, str]:
    package = importlib.import_module("tensordict")
    return {
        "package": package.__name__,
        "version": str(getattr(package, "__version__", None) or _installed(package)),
        "location": str(Path(package.__file__ or "").parent),
        "torch": importlib.import_module("torch").__version__,
        "python": platform.python_version(),
    }


def _installed(package: ModuleType) -> str:
    """The version of the distribution that lies beside the package, and of no other."""
    beside = [str(Path(package.__file__ or "").parent.parent)]
    found = metadata.distributions(name=package.__name__, path=beside)
    return next((distribution.version for distribution in found), "unknown")


def _call(function: str, arguments: list[Any]) -> dict[str, Any]:
    try:
        return {"value": pkgutil.resolve_name(function)(*arguments)}
    except Exception:
        return {"error": traceback.format_exc()}


def serve(name: str, folder: Path) -> None:
    if os.environ.pop(network.VARIABLE, None):
        network.try_to_isolate()
    requests, replies = _take_streams()
    faulthandler.enable()
    threading.Thread(target=_end_with_runner, daemon=True).start()
    pid = os.getpid()

    def reply(content: dict[str, Any]) -> None:
        if os.getpid() != pid:  # A fork made by a case has run on past its end.
            os._exit(0)
        sys.stdout.flush()
        replies.write("\n" + json.dumps({"tdspec": content}) + "\n")
        replies.flush()

    gc.disable()  # What the imports make stays to the end, so searching it for garbage is waste.
    try:
        backend = resolve(name)
        identity = _identify()
        backend.setup()
        from .execute import Executor

        executor = Executor(backend, folder)
    except CannotRun as error:
        reply({"refusal": str(error)})
        return
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        place = f"\n(at {frames[-1].filename}:{frames[-1].lineno})" if frames[-1].line else ""
        reply({"error": "".join(traceback.format_exception_only(error)).strip() + place})
        return
    gc.freeze()
    gc.enable()
    reply(identity)
    for line in requests:
        request = json.loads(line)
        if "case" in request:
            run = partial(executor.run, Case(**request["case"]), request["rank"], request["store"])
            watcher = request["watcher"]
            reply(pkgutil.resolve_name(watcher[0])(run, watcher[1]) if watcher else run())
        else:
            reply(_call(request["function"], request["arguments"]))
    backend.teardown()


if __name__ == "__main__":
    # Cases take the name `__main__` over, so the loop runs in this module's importable twin.
    from . import worker

    worker.serve(sys.argv[1], Path(sys.argv[2]))
    os._exit(0)  # Unloading torch takes longer than many runs.
