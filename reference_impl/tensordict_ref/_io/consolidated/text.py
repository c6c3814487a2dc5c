"""Metadata as JSON.

Upstream refuses fields that it does not know. So what plain JSON would lose goes in a first member
of the root object, which is also named `cls`: JSON readers keep the last member of a name.
"""

from __future__ import annotations

import json
from typing import Any

from ..files import check_metadata_size
from ..objects import from_json, is_json, to_json
from .metadata import Metadata, children
from .rebuilding import Damaged

_FORMAT = 1
_OPENING = '{"cls": '


def _plain(metadata: Metadata, path: list[str], patches: list[Any]) -> Metadata:
    """`metadata` with the fields that upstream knows. `patches` gets the rest."""
    objects = {}
    for key, entry in metadata["non_tensors"].items():
        objects[key] = entry[:3]
        if len(entry) > 3 or not is_json(entry[0]):
            try:
                patches.append([[*path, "non_tensors", key], to_json(list(entry))])
            except TypeError as error:
                raise RuntimeError(f"Cannot write {(*path, key)}. {error}") from None
    layout = dict(metadata["cls_metadata"])
    if "blank" in layout:
        patches.append([[*path, "cls_metadata", "blank"], to_json(layout.pop("blank"))])
    nested = {name: _plain(child, [*path, name], patches) for name, child in children(metadata)}
    return metadata | {"non_tensors": objects, "cls_metadata": layout} | nested


def encode(metadata: Metadata) -> bytes:
    patches: list[Any] = []
    # A reader that knows only plain JSON gets sets and bytes as text.
    text = json.dumps(_plain(metadata, [], patches), skipkeys=True, default=repr)
    if patches:
        text = f"{_OPENING}{json.dumps({'format': _FORMAT, 'exact': patches})}, {text[1:]}"
    check_metadata_size("The description of the tensordict", len(text))
    return text.encode()


def decode(data: bytes) -> Metadata:
    try:
        text = data.decode()
        metadata = json.loads(text)
        if not isinstance(metadata, dict):
            raise TypeError("not an object")
        if text.startswith(_OPENING + "{"):
            extra, _ = json.JSONDecoder().raw_decode(text, len(_OPENING))
            if extra["format"] != _FORMAT:
                raise ValueError(f"format {extra['format']!r} is not known to this version")
            for (*path, key), value in extra["exact"]:
                holder = metadata
                for name in path:
                    holder = holder[name]
                holder[key] = from_json(value)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise Damaged(f"the metadata cannot be read: {error!r}") from None
    return metadata
