"""This topic's public names."""

from typing import Any, TypeAlias

import torch

from .comparing import assert_allclose_td, assert_close
from .parsing import parse_tensor_dict_string
from .print_options import get_printoptions, set_printoptions
from .timing import logger, timeit

# The release of the API that is implemented. Dependents parse it to choose what to call.
__version__ = "0.15.7+ref"

DeviceType: TypeAlias = torch.device | str | int
IndexType: TypeAlias = int | slice | str | torch.Tensor | list[Any] | tuple[Any, ...] | None

__all__ = [
    "DeviceType",
    "IndexType",
    "__version__",
    "assert_allclose_td",
    "assert_close",
    "get_printoptions",
    "logger",
    "parse_tensor_dict_string",
    "set_printoptions",
    "timeit",
]
