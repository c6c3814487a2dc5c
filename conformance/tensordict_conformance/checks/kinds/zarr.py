from typing import Any

import tensordict
from zarr.storage import MemoryStore

from . import dense


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    # A folder takes more than twice as long, and the entries about zarr use folders.
    source, persistent = dense.build(data, batch_size, **options), tensordict.PersistentTensorDict
    return persistent.from_dict(source, MemoryStore(), device=source.device, backend="zarr")
