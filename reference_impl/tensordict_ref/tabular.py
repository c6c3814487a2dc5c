"""A deprecated module path that holds no public name."""

import functools
import warnings

from ._downstream.exports import further_name

__getattr__ = functools.partial(further_name, __name__)

warnings.warn(
    "tensordict.tabular is deprecated and goes in 0.17. Use the methods of TensorDict, such as "
    "from_pandas and to_csv.",
    DeprecationWarning,
    stacklevel=2,
)
