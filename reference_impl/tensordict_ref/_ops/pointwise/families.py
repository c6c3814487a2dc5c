"""Factories of pointwise methods. Each also registers the torch function of that name."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from ..._core.methods import Method, S, named
from ..._core.torch_functions import twin
from ..._core.trees import locked_like
from .kernels import Kernel, compute, compute_, compute_binary

Leafwise = Callable[..., Tensor]

# Methods find their kernels here by name, because torch.compile cannot always read
# an object from a closure.
KERNELS: dict[str, Kernel] = {}


def _with_twin(method: Callable[..., Any], name: str, summary: str) -> Any:
    if hasattr(torch, name):
        twin(getattr(torch, name), name)
    return named(method, name, summary)


def unary(name: str) -> Callable[[S], S]:
    KERNELS[name] = Kernel(name)

    def method(self: S) -> S:
        return locked_like(self, compute(self, KERNELS[name]))

    return _with_twin(method, name, f"Return a tensordict with `torch.{name}` of every leaf.")


def unary_(name: str) -> Callable[[S], S]:
    name_ = f"{name}_"
    KERNELS[name_] = Kernel(name_)

    def method(self: S) -> S:
        return compute_(self, KERNELS[name_])

    return _with_twin(method, name_, f"Apply `torch.{name}` to every leaf, in place.")


def _scaled_by(alpha: float | None) -> dict[str, float]:
    return {} if alpha is None else {"alpha": alpha}


def binary(name: str, one: Leafwise | None = None, scaled: bool = False) -> Method:
    """`one` is the function for a single leaf, if that is not the tensor method of this name."""
    KERNELS[name] = Kernel(name, one)

    def method(self: S, other: Any, default: Any = None) -> S:
        return compute_binary(self, KERNELS[name], other, default)

    def with_alpha(self: S, other: Any, *, alpha: float | None = None, default: Any = None) -> S:
        return compute_binary(self, KERNELS[name], other, default, **_scaled_by(alpha))

    summary = f"Return a tensordict with `{name}` of every leaf and `other`."
    return _with_twin(with_alpha if scaled else method, name, summary)


def binary_(name: str, one: Leafwise | None = None, scaled: bool = False) -> Method:
    name_ = f"{name}_"
    KERNELS[name_] = Kernel(name_, one)

    def method(self: S, other: Any) -> S:
        return compute_(self, KERNELS[name_], other)

    def with_alpha(self: S, other: Any, alpha: float | None = None) -> S:
        return compute_(self, KERNELS[name_], other, **_scaled_by(alpha))

    summary = f"Apply `{name}` to every leaf and `other`, in place."
    return _with_twin(with_alpha if scaled else method, name_, summary)
