"""Functions that pad, join and group tensordicts."""

from ._ops.combining.collating import collate
from ._ops.combining.grouping import group_by
from ._ops.combining.padding import pad
from ._ops.combining.sequences import pad_sequence, unpad_sequence
from ._ops.lazy.building import dense_stack_tds
from ._ops.mapping.building import make_tensordict
from ._ops.mapping.updating import merge_tensordicts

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
