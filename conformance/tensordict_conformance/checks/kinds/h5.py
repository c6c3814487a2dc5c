import uuid
from typing import Any

import tensordict

from . import dense


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    source, name = dense.build(data, batch_size, **options), f"{uuid.uuid4().hex}.h5"
    return tensordict.PersistentTensorDict.from_dict(source, name, device=source.device)
