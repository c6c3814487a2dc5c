from typing import Any

import tensordict


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    return tensordict.TensorDict(data, batch_size=batch_size, **options)
