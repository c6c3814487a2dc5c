"""Which cases a run on another device moves there."""

from __future__ import annotations

import re

from tensordict_spec import Case

# A check that names a device is about devices, and the others here need host memory.
_HOST_BOUND = re.compile(
    r"device|\b(cpu|cuda|is_cpu|is_cuda|np)\b|numpy|memmap|MemoryMapped|share_memory|is_shared"
    r"|pin_memory|manual_seed|Generator|num_workers"
)


def device_for(case: Case, device: str | None) -> str | None:
    """The default device of the case in a run on `device`, or None if it stays as written."""
    code = "\n".join((case.given, case.code, case.control, case.after))
    stays = "cpu" in case.requirements or case.ranks > 1 or _HOST_BOUND.search(code)
    return None if stays else device
