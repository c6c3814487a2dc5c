"""The JSON Schema of a spec document. `schema.json` is its published copy."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from .model import DOCUMENTS

PUBLISHED = Path(__file__).with_name("schema.json")


class _ForEditors(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> dict[str, Any]:
        # The loader reads every scalar as text, but an editor types `0.13` and `yes` first.
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def dict_schema(self, schema: Any) -> dict[str, Any]:
        found = super().dict_schema(schema)
        return found | {"additionalProperties": False} if "patternProperties" in found else found

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    models = [(model, "validation") for model in DOCUMENTS.values()]
    references, shared = models_json_schema(models, schema_generator=_ForEditors)  # type: ignore[arg-type]
    schema = {
        "$schema": _ForEditors.schema_dialect,
        "title": "A document of the TensorDict specification",
        "anyOf": list(references.values()),
    }
    return json.dumps(schema | shared, indent=1) + "\n"
