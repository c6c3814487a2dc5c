"""This topic's public names."""

from .collating import collate
from .grouping import group_by, isin, remove_duplicates
from .joining import cat, stack
from .packing import PackLayout
from .padding import pad
from .sequences import pad_sequence, unpad_sequence

__all__ = [
    "PackLayout",
    "cat",
    "collate",
    "group_by",
    "isin",
    "pad",
    "pad_sequence",
    "remove_duplicates",
    "stack",
    "unpad_sequence",
]
