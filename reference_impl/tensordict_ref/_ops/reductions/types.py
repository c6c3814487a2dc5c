"""For type checkers: what the reductions of `families.py` return, which their arguments decide."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar, overload

from torch import Tensor

from ..._core.methods import S
from .dims import Dim

S_co = TypeVar("S_co", covariant=True)
Unbound = Callable[..., Any]


class ValuesAndIndices(NamedTuple, Generic[S_co]):
    """The fields of `torch.return_types.max` and its like."""

    values: S_co
    indices: S_co


class _Reduce(Protocol[S_co]):
    @overload
    def __call__(self, *args: Any, reduce: Literal[True], **options: Any) -> Tensor: ...
    @overload
    def __call__(self, dim: Dim = ..., keepdim: bool = ..., **options: Any) -> S_co: ...


class Reduction(Protocol):
    @overload
    def __get__(self, instance: None, owner: type, /) -> Unbound: ...
    @overload
    def __get__(self, instance: S, owner: type, /) -> _Reduce[S]: ...


class _Locate(Protocol[S_co]):
    @overload
    def __call__(self, *, reduce: Literal[True]) -> Tensor: ...
    @overload
    def __call__(self, *args: Any, reduce: bool, **options: Any) -> Any: ...
    @overload
    def __call__(self, dim: None = ..., keepdim: bool = ...) -> S_co: ...
    @overload
    def __call__(self, *args: Any, return_indices: Literal[False], **options: Any) -> S_co: ...
    @overload
    def __call__(
        self, dim: int | str, keepdim: bool = ..., *, return_indices: Literal[True] = ...
    ) -> ValuesAndIndices[S_co]: ...


class ReductionWithIndices(Protocol):
    @overload
    def __get__(self, instance: None, owner: type, /) -> Unbound: ...
    @overload
    def __get__(self, instance: S, owner: type, /) -> _Locate[S]: ...


class _Quantify(Protocol[S_co]):
    @overload
    def __call__(self, dim: None = None) -> bool: ...
    @overload
    def __call__(self, dim: int) -> S_co: ...


class Quantifier(Protocol):
    @overload
    def __get__(self, instance: None, owner: type, /) -> Unbound: ...
    @overload
    def __get__(self, instance: S, owner: type, /) -> _Quantify[S]: ...
