"""A deprecated module path that holds no public name."""

import warnings

warnings.warn(
    "tensordict.tabular is deprecated and goes in 0.17. Use the methods of TensorDict, such as "
    "from_pandas and to_csv.",
    DeprecationWarning,
    stacklevel=2,
)
