"""What a partial backend offers and lacks, held against what a case needs.

A need is a trait (`devices`), an API name (`TensorDictBase.lock_`) or a keyword of one
(`stack(out=)`).
"""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from tensordict_spec import Case
from tensordict_spec.case import matches

from ..model.missing import reason_for
from .arrays import TORCH_ONLY, ArrayBackend
from .plugin import Backend

NAMES = "TensorDictBase.names"
# The suite builds and reads containers with these, so a plug-in need not list them.
_BASICS = {
    "TensorDict",
    "TensorDictBase",
    "TensorDictBase.batch_size",
    "TensorDictBase.get",
    "TensorDictBase.keys",
    "is_tensor_collection",
}


class Needs(NamedTuple):
    names: Collection[str] = ()
    traits: Collection[str] = ()


def lacked(backend: Backend, kind: str | None) -> set[str]:
    """The traits that the backend lacks on that kind. Without a kind, a check uses `dense`."""
    always = TORCH_ONLY if isinstance(backend, ArrayBackend) else ()
    return {*backend.lacks.get(kind or "dense", ()), *always}


def ruled_out(backend: Backend, name: str) -> str | None:
    """The plug-in's reason, if it lists the name or the keyword as `unsupported`."""
    return next((why for glob, why in backend.unsupported.items() if matches(name, glob)), None)


def is_listed(backend: Backend, name: str) -> bool:
    """Whether `offers` has the name, or one of its cases."""
    if backend.offers is None or name in _BASICS:
        return True
    return any(matches(name, glob.partition("::")[0]) for glob in backend.offers)


def has_names(backend: Backend) -> bool:
    """Whether the backend's batch dimensions can have names."""
    return is_listed(backend, NAMES) and not ruled_out(backend, NAMES)


def is_adapted(backend: Backend) -> bool:
    """Whether a worker converts arrays for the backend, or spares it names or devices."""
    lacks_devices = any("devices" in lacked(backend, kind) for kind in (None, *backend.lacks))
    return lacks_devices or not has_names(backend)


def refusal(backend: Backend, case: Case, needs: Needs) -> str | None:
    """Why the backend cannot run a case with these needs, or None."""
    if traits := sorted(lacked(backend, case.kind).intersection([*case.traits, *needs.traits])):
        return f"The backend's {case.kind or 'dense'} kind lacks {traits[0]}."
    for name in sorted(needs.names):
        if reason := ruled_out(backend, name):
            return f"Needs `{name.removeprefix('TensorDictBase.')}`. {reason}"
    missing = [name for name in needs.names if "(" not in name and not is_listed(backend, name)]
    return reason_for(missing) if missing else None
