"""What pickles name beside the public API. These paths and arguments stay, so that pickles load."""

from ._io.media.reopening import hdf5_group, redis_store, zarr_group
from ._io.pickles.modules import load_function
from ._kinds.lazy.legacy import LegacyView
from ._kinds.mapped_tensor import mapped_in_memory, mapped_view
from ._kinds.params.view import ParamsView
from ._kinds.sub_tensordict import SubTensorDict
from ._ops.copying.pickling import load_consolidated
from ._ops.storage.attaching import entry_writer
from .nn._base import _drop_unselected as drop_unselected

__all__ = [
    "LegacyView",
    "ParamsView",
    "SubTensorDict",
    "drop_unselected",
    "entry_writer",
    "hdf5_group",
    "load_consolidated",
    "load_function",
    "mapped_in_memory",
    "mapped_view",
    "redis_store",
    "zarr_group",
]
