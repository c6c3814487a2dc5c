"""Writing that leaves unchanged files alone, since Sphinx goes by their times."""

from __future__ import annotations

from pathlib import Path


def refresh(path: Path, text: str) -> bool:
    """Make the file hold `text`. Returns whether it had to be written."""
    if path.exists() and path.read_text(encoding="utf-8") == text:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return True
