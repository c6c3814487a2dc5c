from typing import Any

import tensordict

from . import dense


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    return tensordict.TensorDictParams(dense.build(data, batch_size, **options), no_convert=True)
