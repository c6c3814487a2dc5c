from typing import Any

import tensordict

from . import dense


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    whole = dense.build(data, batch_size, **options)
    rows = [whole[row].clone() for row in range(batch_size[0])]
    name = (options.get("names") or [None])[0]
    return tensordict.LazyStackedTensorDict(*rows, stack_dim=0, stack_dim_name=name)
