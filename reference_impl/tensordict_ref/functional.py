"""Functions that pad, join and group tensordicts."""

from ._combining.collating import collate
from ._combining.grouping import group_by
from ._combining.padding import pad
from ._combining.sequences import pad_sequence, unpad_sequence
from ._lazy.building import dense_stack_tds
from ._mapping.dicts import make_tensordict
from ._mapping.updating import merge_tensordicts

__all__ = [
    "collate",
    "dense_stack_tds",
    "group_by",
    "make_tensordict",
    "merge_tensordicts",
    "pad",
    "pad_sequence",
    "unpad_sequence",
]
