"""Which names each tutorial uses, by a trace of its calls while the gallery runs it."""

from __future__ import annotations

import json
import os
import re
import runpy
import shutil
import sys
import tempfile
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from tensordict_conformance.usage import tracer
from tensordict_conformance.usage.names import Names
from tensordict_conformance.usage.tracing import usage_in
from tensordict_spec import Spec

from .files import refresh
from .site import site_at

SUFFIX = ".uses.json"
_running = ExitStack()


def around_script(gallery: dict[str, Any], script: str, when: str) -> None:
    """The gallery calls this before and after it runs a script."""
    _running.close()
    if when == "before":
        source = Path(gallery["src_dir"])
        record = (source / gallery["gallery_dirs"] / script).with_suffix(SUFFIX)
        path = (source / gallery["examples_dirs"] / script).resolve()
        _running.enter_context(_recorded(site_at(source).spec, path, record))


def by_name(folder: Path) -> dict[str, list[str]]:
    """The pages of the tutorials in the gallery's folder, by the names that they use."""
    found = defaultdict(list)
    for record in sorted(folder.glob(f"*{SUFFIX}")):
        for name in json.loads(record.read_text(encoding="utf-8")):
            found[name].append(f"{folder.name}/{record.name.removesuffix(SUFFIX)}")
    return found


@contextmanager
def _recorded(spec: Spec, script: Path, record: Path) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        with _traced(Path(folder), script.parent):
            yield
        lines = (line for f in Path(folder).glob("*.jsonl") for line in f.read_text().splitlines())
        calls = [call for call in map(json.loads, lines) if _is_by(script, call)]
    words = set(re.findall(r"\w+", script.read_text(encoding="utf-8")))
    places = usage_in(Names(spec), calls).places
    # Two names may be one function, as `half` and `float16` or `+` and its reflected form.
    # The trace then has both, so the script must also spell the name, if it has a spelling.
    used = [
        name
        for name, found in places.items()
        if name in spec.entries and not all(place.doubtful for place in found)
        if (word := name.rpartition(".")[2]) in words or word.endswith("__") or word == "forward"
        if not (word.startswith("__r") and found <= places.get(name.replace("__r", "__"), set()))
    ]
    refresh(record, json.dumps(sorted(used), indent=0))


@contextmanager
def _traced(folder: Path, home: Path) -> Iterator[None]:
    """Trace this process, and those that it starts, into the folder."""
    program = shutil.copyfile(tracer.__file__, folder / "sitecustomize.py")
    settings = {"packages": ["tensordict", "tensordict_ref"], "home": str(home)}
    (folder / "settings.json").write_text(json.dumps(settings))
    inherited = os.environ["PYTHONPATH"]  # The drop-in has set it.
    os.environ["PYTHONPATH"] = os.pathsep.join([str(folder), inherited])
    runpy.run_path(str(program))["Tracer"](**settings).start()
    try:
        yield
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
        os.environ["PYTHONPATH"] = inherited


def _is_by(script: Path, call: dict[str, Any]) -> bool:
    """Whether the script made the call, or a program that it wrote. The gallery makes some too."""
    file = call["at"][-1][0] if call.get("at") else call.get("compiled", "")
    return Path(file).resolve() == script or (file.endswith(".py") and not os.path.exists(file))
