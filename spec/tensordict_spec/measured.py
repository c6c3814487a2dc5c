"""Version tags from runs of the suite on upstream's releases. `make matrix` writes them."""

from __future__ import annotations

from pathlib import Path
from typing import Any, TypeVar

from pydantic import Field, ValidationError

from .model import SECTIONS, Document, Entry, Model, Release, Versioned
from .source import Problem, SpecError

FILE = Path(__file__).with_name("measured.json")
Tagged = TypeVar("Tagged", bound=Versioned)


class Tags(Model):
    """For each release, the parameters and the promises that hold from it on, as words."""

    added: Release | None = None
    params: dict[Release, str] = Field({})
    promises: dict[Release, str] = Field({})


class Measured(Document):
    releases: list[Release]
    entries: dict[str, Tags]


def read_measured(path: Path) -> Measured:
    try:
        return Measured.model_validate_json(path.read_bytes())
    except OSError as error:
        raise SpecError(Problem(path, 1, f"cannot be read: {error.strerror}")) from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join([*map(str, first["loc"]), first["msg"]])
        raise SpecError(Problem(path, 1, cause)) from None


def tagged(entry: Entry, tags: Tags) -> Entry:
    """The entry with its `added` fields filled in. A written tag stays, and a stale one is idle."""
    params, promises = (
        {key: release for release, keys in by_release.items() for key in keys.split()}
        for by_release in (tags.params, tags.promises)
    )
    fields = {"params": params} | {name: promises for name in SECTIONS if name != "examples"}
    update: dict[str, Any] = {
        name: {key: _since(item, releases.get(key)) for key, item in getattr(entry, name).items()}
        for name, releases in fields.items()
    }
    return _since(entry, tags.added).model_copy(update=update)


def _since(item: Tagged, release: str | None) -> Tagged:
    return item if item.added or not release else item.model_copy(update={"added": release})
