"""Which cases a run on another device moves there."""

from __future__ import annotations

from tensordict_spec import Case


def device_for(case: Case, device: str | None) -> str | None:
    """The default device of the case in a run on `device`, or None if it stays as written."""
    # The situations of crossed cases are built with NumPy, and many of them name the CPU.
    stays = "cpu" in case.requirements or case.ranks > 1 or case.type == "crossed"
    return None if stays else device
