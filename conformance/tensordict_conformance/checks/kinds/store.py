from typing import Any

from ..redis_servers import redis_address
from . import dense


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    return dense.build(data, batch_size, **options).to_store(**redis_address())
