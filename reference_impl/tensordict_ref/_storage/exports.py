"""This topic's public names."""

# Importing the module `memmap` binds its name in the package, so that must precede the function.
from ..memmap import MemoryMappedTensor
from .archives import is_memmap_archive, pack_memmap, refresh_archive_checksums, unpack_memmap
from .functions import load, load_memmap, memmap, print_directory_tree, save
from .futures import TensorDictFuture
from .growing import append_memmap
from .pickles import allow_own_names

allow_own_names()

__all__ = [
    "MemoryMappedTensor",
    "TensorDictFuture",
    "append_memmap",
    "is_memmap_archive",
    "load",
    "load_memmap",
    "memmap",
    "pack_memmap",
    "print_directory_tree",
    "refresh_archive_checksums",
    "save",
    "unpack_memmap",
]
