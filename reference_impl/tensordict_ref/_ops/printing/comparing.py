"""Asserting that two tensordicts are close."""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor

from ..._core.keys import Key, Path, try_path
from ..._core.leaves import is_stack
from ..._core.node import Node


def assert_close(
    actual: Any,
    expected: Any,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = True,
    intersection: bool = False,
    msg: str = "",
    prefix: Key = (),
) -> bool:
    """Check that two tensordicts have the same keys, and tensors that are close."""
    if not isinstance(actual, Node) or not isinstance(expected, Node):
        raise TypeError(f"Expected two tensordicts, and got {type(actual)} and {type(expected)}.")
    actual, expected = actual._unwrapped(), expected._unwrapped()
    path, options = try_path(prefix), (rtol, atol, equal_nan, intersection, msg)
    if _stacked_alike(actual, expected):
        for left, right in zip(actual.tensordicts, expected.tensordicts, strict=True):
            assert_close(left, right, *options, path)
        return True
    if not intersection and (odd := set(actual._keys()) ^ set(expected._keys())):
        keys = [(*path, key) for key in sorted(odd)]
        raise KeyError(f"The keys {keys} are in only one of the tensordicts. {msg}".rstrip())
    for key in actual._keys():
        left, right, here = actual._get(key), expected._get(key), (*path, key)
        if right is None or any(isinstance(v, Node) and v._is_non_tensor for v in (left, right)):
            continue
        if isinstance(left, Tensor) != isinstance(right, Tensor):
            raise AssertionError(f"key {here} is a tensor in only one of the tensordicts")
        if isinstance(left, Tensor):
            _compare(left, right, here, msg, rtol=rtol, atol=atol, equal_nan=equal_nan)
        else:
            assert_close(left, right, *options, here)
    return True


assert_allclose_td = assert_close


def _stacked_alike(left: Any, right: Any) -> bool:
    return (
        is_stack(left)
        and is_stack(right)
        and (left.stack_dim, len(left.tensordicts)) == (right.stack_dim, len(right.tensordicts))
    )


def _compare(left: Tensor, right: Tensor, path: Path, msg: str, **tolerances: Any) -> None:
    if left.is_nested and right.is_nested:
        for rows in zip(left.unbind(), right.unbind(), strict=True):
            _compare(*rows, path, msg, **tolerances)
        return
    try:
        torch.testing.assert_close(left, right, **tolerances)
    except AssertionError as mismatch:
        wide = torch.complex128 if left.is_complex() or right.is_complex() else torch.float64
        try:
            difference = left.detach().cpu().to(wide) - right.detach().cpu().to(wide)
        except RuntimeError as error:
            raise RuntimeError(f"key {path} cannot be compared: {error}") from None
        root = difference.abs().square().mean().sqrt().item()
        note = f",\t{msg}" if msg else ""
        message = f"key {path} does not match, got mse = {root:.4f}{note}\n{mismatch}"
        raise AssertionError(message) from None
