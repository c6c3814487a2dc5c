"""A quick trial of the plug-in's own methods, which every case relies on."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from ...backends import ArrayBackend, scope
from .. import isolation, prelude
from ..outcome import Stop, describe
from ..signature import locate
from .boundary import converted

_DTYPES = (torch.bool, torch.uint8, torch.int32, torch.int64, torch.float32, torch.float64)


def trials(kinds: list[str]) -> dict[str, str]:
    """What was tried, each with what went wrong or with nothing."""
    backend = prelude.backend
    steps: dict[str, Callable[[], None]] = {}
    if isinstance(backend, ArrayBackend):
        steps["arrays convert each way"] = partial(_converts, backend)
        if "in-place" not in scope.lacked(backend, None):
            steps["converted arrays share memory"] = partial(_shares_memory, backend)
    steps |= {f"a {kind} container is built and read": partial(_builds, kind) for kind in kinds}
    return {title: _fault(step) for title, step in steps.items()}


def absent(paths: dict[str, list[str]]) -> list[str]:
    """The names of which the package has none of the paths."""

    def find(path: str) -> None:
        owner, _, member = path.rpartition(".")
        if owner == "tensordict.TensorDictBase":  # It may be an attribute of the instance alone.
            assert hasattr(prelude.backend.build("dense", {"pos": torch.zeros(2)}, [2]), member)
        else:
            locate(path)

    return [name for name in paths if all(_fault(partial(find, p)) for p in paths[name])]


def _fault(step: Callable[[], Any]) -> str:
    try:
        with tempfile.TemporaryDirectory() as folder, isolation.fresh_session(Path(folder)):
            step()
    except Stop as stop:
        return stop.reply["message"]
    except Exception as error:
        return describe(error)
    return ""


def _there_and_back(backend: ArrayBackend, tensor: torch.Tensor) -> torch.Tensor:
    return converted(backend, "to_torch", converted(backend, "from_torch", tensor))


def _converts(backend: ArrayBackend) -> None:
    for dtype in _DTYPES:
        grid = torch.arange(6).reshape(2, 3).to(dtype)
        for tensor in (grid, grid.T, grid[1, 2], grid[:0]):
            back = _there_and_back(backend, tensor)
            if (back.dtype, back.shape, back.tolist()) != (dtype, tensor.shape, tensor.tolist()):
                found = f"{tensor!r} of {dtype} into {back!r} of {back.dtype}"
                raise Stop("error", f"from_torch and then to_torch turn {found}.")
    if converted(backend, "is_array", [1.0]) or converted(backend, "is_array", 1.0):
        raise Stop("error", "is_array is true for a list or for a number.")


def _shares_memory(backend: ArrayBackend) -> None:
    tensor = torch.zeros(2, 3)[:, 1]
    if _there_and_back(backend, tensor).data_ptr() != tensor.data_ptr():
        advice = 'If the library cannot share memory, add "in-place" to `lacks`.'
        raise Stop("error", f"from_torch or to_torch makes a copy. {advice}")


def _builds(kind: str) -> None:
    data = {"pos": prelude.count(2, 3), "arm": {"done": torch.tensor([True, False])}}
    expected = {"arm": {"done": [True, False]}, "pos": [[0, 1, 2], [3, 4, 5]]}
    td = prelude.backend.build(kind, data, [2])
    if prelude.entries(td) is None:
        raise Stop("error", "`children` takes what `build` made for a leaf.")
    if (found := prelude.plain(td)) != expected:
        raise Stop("error", f"`children` and `leaf` read {found}, and not {expected}.")
    if (size := prelude.batch(td)) != [2]:
        raise Stop("error", f"`batch_size` gives {size!r}, and not [2].")
