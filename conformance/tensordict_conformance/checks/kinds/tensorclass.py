from typing import Any

import tensordict

from . import dense
from .records import record_class


def _define(name: str, body: dict[str, Any]) -> type:
    return tensordict.tensorclass(type(name, (), body))


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    source = dense.build(data, batch_size, **options)
    return record_class(_define, tuple(source.keys())).from_tensordict(source)
