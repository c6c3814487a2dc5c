"""Which edition of the spec a backend is held to."""

from __future__ import annotations

from tensordict_spec import EDITIONS, Case
from tensordict_spec.editions import checked, edition_of, series

from ..model.errors import CannotRun
from ..model.results import Identity
from . import Backend

OUTSIDE = "is not in edition"


def known(edition: str) -> str:
    try:
        return checked(edition)
    except ValueError as error:
        raise CannotRun(str(error)) from None


def default_edition(backend: Backend, identity: Identity) -> str:
    """The plug-in's edition, or else that of the version. Without either, the oldest."""
    if backend.edition:
        return known(backend.edition)
    found = edition_of(identity.version)
    # A package of another name numbers its releases in its own way.
    if not found and identity.package == "tensordict":
        raise CannotRun(
            f"tensordict {identity.version} fits no edition of the spec: "
            f"choose one of {', '.join(EDITIONS)} with --edition"
        )
    return found or EDITIONS[0]


def announcement(edition: str, version: str) -> str:
    """A line for the top of a report, for an edition that the user did not choose."""
    if series(version) == series(edition):
        return f"Edition {edition}."
    choices = ", ".join(EDITIONS)
    return f"Edition {edition}, by default for version {version}. --edition takes {choices}."


def left_out(case: Case, edition: str) -> str | None:
    """Why a run of that edition skips the case."""
    return None if case.is_in(edition) else f"{OUTSIDE} {edition}"
