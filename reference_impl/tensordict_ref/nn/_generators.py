"""Sampling from a chosen generator, which `torch.distributions` has no argument for."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import torch
from torch import Generator, Tensor

from .._core.keys import Key
from .._core.node import Node

WriteBack = Callable[[Generator], None]


def use_generator(generator: Generator | None) -> contextlib.AbstractContextManager[None]:
    """Lend the state of `generator` to the global generator of its device, for a block."""
    return contextlib.nullcontext() if generator is None else _lending(generator)


@contextlib.contextmanager
def _lending(generator: Generator) -> Iterator[None]:
    device = generator.device
    if device.type == "cpu":
        default = torch.default_generator
    else:
        default = torch.get_device_module(device).default_generators[device.index or 0]
    if generator is default:
        yield
        return
    saved = default.get_state()
    default.set_state(generator.get_state())
    try:
        yield
    finally:
        generator.set_state(default.get_state())
        default.set_state(saved)


def stored_generator(
    tensordict: Any, key: Key, device: torch.device
) -> tuple[Generator | None, WriteBack | None]:
    """The generator that an entry holds or seeds and, for a seed, what stores the next one."""
    stored = tensordict.get(key, None)
    if isinstance(stored, Node) and stored._is_non_tensor:
        stored = stored._content()  # type: ignore[attr-defined]
    if stored is None or isinstance(stored, Generator):
        return stored, None
    if not isinstance(stored, (int, Tensor)):
        raise TypeError(f"{key!r} must hold a generator or a seed, not a {type(stored).__name__}.")
    if isinstance(stored, Tensor) and stored.numel() != 1:
        raise ValueError(f"{key!r} must hold one seed, and has the shape {list(stored.shape)}.")

    def write_back(generator: Generator) -> None:
        seed = torch.randint(2**62, (), generator=generator, device=generator.device)
        if isinstance(stored, Tensor):
            tensordict.set(key, seed.to(stored.device).reshape(stored.shape))
        else:
            tensordict.set_non_tensor(key, int(seed))

    return Generator(device).manual_seed(int(stored)), write_back
