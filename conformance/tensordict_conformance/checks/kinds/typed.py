from typing import Any

import tensordict

from . import dense
from .records import record_class


def _define(name: str, body: dict[str, Any]) -> type:
    return type(tensordict.TypedTensorDict)(name, (tensordict.TypedTensorDict,), body)


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    source = dense.build(data, batch_size, **options)
    fields = tuple(key for key in source.keys() if key.isidentifier())  # noqa: SIM118
    return record_class(_define, fields).from_tensordict(source)
