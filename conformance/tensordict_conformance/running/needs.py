"""Which names and traits each case needs. Only a run on a partial backend asks."""

from __future__ import annotations

import contextlib
import hashlib
import json
import re
import tempfile
from functools import cached_property
from pathlib import Path

from tensordict_spec import Case, signatures

from ..backends import Backend, scope
from ..backends.pypi import cache_folder
from ..backends.scope import Needs
from ..backends.target import Target
from ..model import network
from .lane import Lane

_SURVEY = "tensordict_conformance.checks.partial.survey:survey"
_PARTIAL = Path(__file__).parent.parent / "checks" / "partial"
_SEEN_IN_A_RUN = {"in-place", "holds-objects", "devices", "tracks-gradients", "torch-tensors"}
# What only torch can do, and no call of a public name shows.
_SEEN_IN_THE_TEXT = {
    "compiles": re.compile(r"torch\.(compile|export|jit|fx|_dynamo)\b"),
    "maps-with-vmap": re.compile(r"\bvmap\("),
    "torch-tensors": re.compile(
        r'pytree|default_collate|DataLoader|torch\.func\b|"torch\.\w+Tensor"'
    ),
    "in-place": re.compile(r"\b(data_ptr|stride)\("),
}
_PICKLES = re.compile(r"\bpickle\.dumps?\(|\btorch\.save\(")


class Survey:
    """Watches each case once on the reference, and keeps what it needs in the user's cache."""

    def __init__(self, scratch: Path, timeout: float) -> None:
        self._scratch = scratch
        self._timeout = timeout
        self._lanes: dict[int, Lane] = {}
        self._has_news = False

    def refusal(self, backend: Backend, case: Case, lane: int) -> str | None:
        """Why the backend cannot run a case of a name that it offers, or None."""
        lacked = scope.lacked(backend, case.kind)
        if case.type == "doctest" or not (lacked or backend.offers or backend.unsupported):
            return None
        if case.type == "signature":
            slots = signatures.parse(case.signature or "()")
            keywords = [f"{case.entry}({slot.name}=)" for slot in slots]
            return scope.refusal(backend, case, Needs(keywords))
        code = "\n".join((case.given, case.code, case.control, case.after))
        traits = [trait for trait, found in _SEEN_IN_THE_TEXT.items() if found.search(code)]
        names = ["pickling"] if _PICKLES.search(code) else []
        may_matter = backend.offers or lacked & _SEEN_IN_A_RUN or _may_use(backend, code)
        is_alone = case.ranks == 1 and not {"redis", network.REQUIREMENT} & {*case.requirements}
        if may_matter and is_alone and lacked.isdisjoint([*traits, *case.traits]):
            seen = self._needs(backend, case, lane)
            names, traits = [*names, *seen.names], [*traits, *seen.traits]
        return scope.refusal(backend, case, Needs({*names}, traits))

    def _needs(self, backend: Backend, case: Case, lane: int) -> Needs:
        lacks = {kind: sorted(scope.lacked(backend, kind)) for kind in ("dense", *backend.lacks)}
        like = {"lacks": lacks, "has_names": scope.has_names(backend)}
        key = hashlib.sha256(repr((case.checksum, case.kind, like)).encode()).hexdigest()[:16]
        if key not in self._known:
            if lane not in self._lanes:
                self._lanes[lane] = Lane([Target("reference", self._scratch)], self._timeout)
            result, (seen,) = self._lanes[lane].watch(case, (_SURVEY, like))
            if seen is None or result.status == "skipped":
                return Needs()
            self._known[key], self._has_news = seen, True
        return Needs(*self._known[key])

    @cached_property
    def _file(self) -> Path:
        sources = b"".join((_PARTIAL / name).read_bytes() for name in ("survey.py", "intercept.py"))
        return cache_folder() / f"needs-{hashlib.sha256(sources).hexdigest()[:8]}.json"

    @cached_property
    def _known(self) -> dict[str, list[list[str]]]:
        with contextlib.suppress(OSError, ValueError):
            return dict(json.loads(self._file.read_text()))
        return {}

    def close(self) -> None:
        for lane in self._lanes.values():
            lane.close(0.0)
        if self._has_news:
            with contextlib.suppress(OSError):  # Without a cache, the next run is only slower.
                self._file.parent.mkdir(parents=True, exist_ok=True)
                with tempfile.NamedTemporaryFile("w", dir=self._file.parent, delete=False) as file:
                    json.dump(self._known, file)
                Path(file.name).replace(self._file)


def _may_use(backend: Backend, code: str) -> bool:
    """Whether the code may reach an `unsupported` name. Most cases need no survey for that."""
    for glob in backend.unsupported:
        *_, word = ["", *re.findall(r"\w+", glob)]
        if "::" not in glob and (word.startswith("__") or word.strip("_") in code):
            return True
    return False
