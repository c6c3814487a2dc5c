"""Predicates on dtypes. Each reads its last argument, so a key may come first."""

from typing import Any

import torch


def is_bool(*args: Any) -> bool:
    """Tell whether the last argument is a boolean tensor."""
    return args[-1].dtype == torch.bool


def is_floating(*args: Any) -> bool:
    """Tell whether the last argument is a floating-point tensor."""
    return args[-1].dtype.is_floating_point


def is_inexact(*args: Any) -> bool:
    """Tell whether the last argument is a floating-point or complex tensor."""
    return is_floating(*args) or args[-1].dtype.is_complex


def is_integer(*args: Any) -> bool:
    """Tell whether the last argument is an integer tensor."""
    return not (is_inexact(*args) or is_bool(*args))
