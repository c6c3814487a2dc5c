"""Results as plain data, which can be saved on one backend and compared on another."""

import re
from collections.abc import Mapping

import numpy as np
import torch
from tensordict import LazyStackedTensorDict, is_non_tensor, is_tensor_collection


def snapshot(value):
    """A copy made of dicts, tensors and strings. It keeps each container's class and layout."""
    if isinstance(value, torch.Tensor):
        if value.is_nested:
            return snapshot(value.unbind())
        return torch.empty(value.shape, dtype=value.dtype).copy_(value.detach())
    if is_tensor_collection(value):
        return _container(value)
    if isinstance(value, torch.nn.Module):
        return snapshot(dict(value.named_parameters()))
    if isinstance(value, Mapping):
        return {str(key): snapshot(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return {str(position): snapshot(item) for position, item in enumerate(value)}
    text = repr(value.tolist() if isinstance(value, np.ndarray) else value)
    return re.sub(r" at 0x\w+", "", text)


def _container(td):
    if is_non_tensor(td):
        return {"<batch size>": repr(td.batch_size), "<objects>": snapshot(td.tolist())}
    if isinstance(td, LazyStackedTensorDict):
        entries = {"<stack dim>": repr(td.stack_dim), **snapshot(td.tensordicts)}
    else:
        entries = {key: snapshot(td.get(key)) for key in list(td.keys())}
    return {
        "<class>": type(td).__name__,
        "<batch size>": repr(td.batch_size),
        "<names>": repr(td.names),
        "<device>": repr(td.device),
        "<locked>": repr(td.is_locked),
        **entries,
    }


def differences(got, expected, where=""):
    """A line for each place where two snapshots differ."""
    if isinstance(got, dict) and isinstance(expected, dict):
        for key in {**got, **expected}:
            missing = "<missing>"
            yield from differences(
                got.get(key, missing), expected.get(key, missing), f"{where}/{key}"
            )
    elif isinstance(got, torch.Tensor) and isinstance(expected, torch.Tensor):
        try:
            torch.testing.assert_close(got, expected, rtol=0, atol=0, equal_nan=True)
        except AssertionError as error:
            yield f"{where}: {' '.join(str(error).split())}"
    elif type(got) is not type(expected) or got != expected:
        yield f"{where}: got {got!s:.200}, and upstream {expected!s:.200}"
