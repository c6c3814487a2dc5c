"""What a program uses, going by a run of it."""

from __future__ import annotations

import itertools
import json
import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..backends.target import Target
from ..model.errors import CannotRun
from ..model.usage import Place, Usage
from . import tracer
from .modules import Module, read_module, shown
from .names import CONTAINER, Names
from .sources import usage_of
from .words import PICKLE

_PACKAGES = ("tensordict", "tensordict_ref")
_NOT_THE_PROGRAM = ("torch", *_PACKAGES)
_PICKLING = {"__getstate__", "__setstate__", "__reduce__", "__reduce_ex__"}
_FIELD_ACCESS = {"__getattr__", "__setattr__"}
# The modules in which torch implements what the program knows by other names.
_MACHINERY = {
    "torch._dynamo": ["torch.compile"],
    "torch._functorch.eager_transforms": ["torch.func", "torch.func.grad"],
    "torch._functorch.vmap": ["torch.vmap"],
    "torch.export": ["torch.export"],
    "torch.serialization": ["torch.save", "torch.load"],
    "torch.utils._pytree": ["torch.utils._pytree"],
}
# A trace shows whether these ever meet a tensordict, so a mention of them means nothing.
_OBSERVED = ("torch.compiler", "torch.utils", *itertools.chain(*_MACHINERY.values()))


@dataclass
class Trace:
    usage: Usage
    failure: str  # Why the trace may lack calls, if it may.


def trace(names: Names, command: Sequence[str], backend: str | None) -> Trace:
    """Run the command on a backend, or on whatever `tensordict` it finds by itself."""
    with tempfile.TemporaryDirectory(prefix="tdspec-", ignore_cleanup_errors=True) as scratch:
        target = Target(backend, Path(scratch)) if backend else None
        folder = Path(tempfile.mkdtemp(dir=scratch))
        shutil.copyfile(tracer.__file__, folder / "sitecustomize.py")
        packages = [*_PACKAGES, *([target.backend.package] if target else [])]
        settings = {"packages": packages, "home": os.getcwd()}
        (folder / "settings.json").write_text(json.dumps(settings))
        ahead = target.import_path if target else []
        status = _run(command, [folder, *ahead])
        records = [
            json.loads(line)
            for file in sorted(folder.glob("*.jsonl"))
            for line in file.read_text().split("\n")[:-1]
        ]
    said = f"`{shlex.join(command)}`"
    failure = next((f"{record['lost']}" for record in records if "lost" in record), "")
    if status:
        how = f"was ended by {signal.strsignal(-status)}" if status < 0 else f"exited with {status}"
        failure = f"{said} failed{f' on {backend}' if backend else ''}: it {how}"
    loaded = {Path(record["loaded"]).resolve().parent for record in records if "loaded" in record}
    for location in loaded if ahead else ():
        if not any(location.is_relative_to(folder.resolve()) for folder in ahead):
            raise CannotRun(f"{said} imported tensordict from {location}, and not from {backend}")
    if not (loaded and any("names" in record or "compiled" in record for record in records)):
        cause = (
            "made no call to tensordict"
            if loaded
            else "imported tensordict in no process that could be traced. Python's -E, -I and -S "
            "options prevent tracing, and so does a tool that resets PYTHONPATH"
        )
        raise CannotRun(failure or f"{said} {cause}")
    return Trace(usage_in(names, records), failure)


def _run(command: Sequence[str], folders: list[Path]) -> int:
    path = [*map(str, folders), *filter(None, [os.environ.get("PYTHONPATH")])]
    try:
        process = subprocess.Popen(command, env={**os.environ, "PYTHONPATH": os.pathsep.join(path)})
    except OSError as error:
        raise CannotRun(f"cannot run {command[0]}: {error.strerror}") from None
    try:
        return process.wait()
    except BaseException:
        process.terminate()
        raise


def usage_in(names: Names, records: list[dict[str, Any]]) -> Usage:
    usage = Usage(kinds={"dense"})
    files = set()
    for record in (record for record in records if "at" in record):
        (file, line), (caller, caller_line) = record["at"] or [("(a background thread)", 0)] * 2
        files |= {file, caller}
        via = f"{_in_library(caller)}:{caller_line}" if caller != file else ""
        kinds = record.get("kinds") or [""]
        usage.kinds.update(filter(None, kinds))
        for name, is_direct in _meant(names, record):
            doubtful = not (is_direct and line)
            usage.add(name, (Place(doubtful, shown(Path(file)), line, via, k) for k in kinds))
    _add_compiled(names, usage, [record for record in records if "compiled" in record])
    _add_uncalled(names, usage, files)
    return usage


def _meant(names: Names, record: dict[str, Any]) -> Iterator[tuple[str, bool]]:
    if "names" in record:
        yield from _entries(names, record["names"], record["classes"])
    for module, words in _MACHINERY.items():
        if record.get("under", "").startswith(module):
            yield from ((word, True) for word in words)


def _entries(names: Names, called: list[str], classes: list[str]) -> Iterator[tuple[str, bool]]:
    """The entries that a call uses, each with whether the call is to that entry itself."""
    if "TensorClass" in classes:
        classes = [*classes, CONTAINER]
    owners = {name for cls in classes for name in names.spelled(cls) if not names.owner(name)}
    owners |= {CONTAINER} & set(classes)
    for word in called:
        if word in _PICKLING and CONTAINER in classes:
            yield PICKLE, True
        is_about_class = word in ("__init__", "__new__", "__call__", *_FIELD_ACCESS)
        yield from ((owner, is_about_class) for owner in owners)
        prefix, _, last = word.rpartition(".")
        if prefix == "torch":
            torch_functions = (name for name in names.entries if name.startswith("torch."))
            yield from ((name, True) for name in torch_functions if name.endswith(f".{last}"))
            continue
        for name in names.spelled(last):
            owner = names.owner(name)
            if owner in owners if classes else (owner or "").rpartition(".")[2] == prefix:
                yield name, True


def _add_compiled(names: Names, usage: Usage, records: list[dict[str, Any]]) -> None:
    """Read the functions that torch compiled, as `--uses` would."""
    spans: dict[str, set[int]] = {}
    for record in records:
        if _in_library(record["compiled"]).partition(os.sep)[0] not in _NOT_THE_PROGRAM:
            first, last = record["lines"]
            spans.setdefault(record["compiled"], set()).update(range(first, last + 1))
    for module in _modules(spans):
        lines = spans[str(module.path)]
        for name, places in usage_of(names, [module]).places.items():
            usage.add(name, (place for place in places if place.line in lines))
        usage.add("torch.compile", [Place(False, *module.locate(min(lines)))])
    if spans:
        usage.notes.append("Compiled functions cannot be traced, so they were read as by --uses.")


def _add_uncalled(names: Names, usage: Usage, files: Iterable[str]) -> None:
    """From the source of the callers, take what is used without a call into the package."""
    read = usage_of(names, _modules(files))
    usage.imported = read.imported
    classes = {None, *usage.places, *read.imported} - {CONTAINER}
    for name, places in read.places.items():
        entry = names.entries.get(name)
        if entry is None and name != PICKLE and not name.startswith(_OBSERVED):
            usage.add(name, places)
        elif entry and entry.type in ("value", "property") and names.owner(name) in classes:
            usage.add(name, (place for place in places if not place.doubtful))


def _modules(files: Iterable[str]) -> list[Module]:
    paths = map(Path, sorted(files))
    return [read_module(path) for path in paths if path.suffix == ".py" and path.is_file()]


def _in_library(file: str) -> str:
    """The path from the library's top-level package."""
    path = Path(file)
    root = path.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    return str(path.relative_to(root))
