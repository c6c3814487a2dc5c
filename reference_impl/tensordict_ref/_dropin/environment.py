"""The switch for a whole environment: a `.pth` file, which Python runs at start-up."""

from __future__ import annotations

import sysconfig
from pathlib import Path

from . import SITE

# After PYTHONPATH, so that a folder which the user names still wins, and before what is installed.
_LINE = (
    "import sys; site = {site!a}; site in sys.path or sys.path.insert("
    "[*(entry.endswith('-packages') for entry in sys.path), True].index(True), site)\n"
)


def switch_file() -> Path:
    return Path(sysconfig.get_path("purelib")) / "tensordict_ref_enabled.pth"


def enable() -> str:
    switch_file().write_text(_LINE.format(site=SITE), encoding="ascii")
    return f"`import tensordict` now means the reference. Wrote {switch_file()}"


def disable() -> str:
    if not switch_file().exists():
        return "The reference is not enabled in this environment."
    switch_file().unlink()
    return f"`import tensordict` no longer means the reference. Removed {switch_file()}"
