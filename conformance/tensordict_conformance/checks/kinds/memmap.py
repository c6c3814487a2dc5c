import inspect
import tempfile
from typing import Any

import tensordict

from . import dense


def build(data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
    whole = dense.build(data, batch_size, **options)
    folder = tempfile.mkdtemp(prefix="memmap-", dir=".")
    whole.memmap(folder, copy_existing=True)
    # Older releases always unpickle, and have no parameter for it.
    asks = inspect.signature(tensordict.load_memmap).parameters.keys() & {"allow_pickle", "kwargs"}
    consent = {"allow_pickle": True} if asks else {}
    # The given tensordict keeps its device, where a new one would be on the CPU.
    return tensordict.load_memmap(folder, out=whole.clone(), **consent)
