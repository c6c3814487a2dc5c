"""Calling with tensors a function that takes a tensordict."""

from __future__ import annotations

import contextlib
import functools
import inspect
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .._core.annotations import signature_of
from .._core.keys import Key, as_path
from .._core.node import Node
from .._core.options import Mode
from .._core.trees import read_entry
from .._kinds.dense import TensorDict
from ._keys import DISCARD

_OFF = ("0", "false", "f", "no", "n", "off")
ENABLED = Mode(os.environ.get("DISPATCH_TDNN_MODULES", "1").lower() not in _OFF)


class dispatch:
    """Let a function that takes a tensordict be called with tensors."""

    DEFAULT_SEPARATOR = "_"
    DEFAULT_SOURCE = "in_keys"
    DEFAULT_DEST = "out_keys"

    def __new__(
        cls,
        separator: Any = DEFAULT_SEPARATOR,
        source: str | Sequence[Key] = DEFAULT_SOURCE,
        dest: str | Sequence[Key] = DEFAULT_DEST,
        auto_batch_size: bool = True,
    ) -> Any:
        if callable(separator):  # A bare `@dispatch`.
            return cls(cls.DEFAULT_SEPARATOR, source, dest, auto_batch_size)(separator)
        return super().__new__(cls)

    def __init__(
        self,
        separator: Any = DEFAULT_SEPARATOR,
        source: str | Sequence[Key] = DEFAULT_SOURCE,
        dest: str | Sequence[Key] = DEFAULT_DEST,
        auto_batch_size: bool = True,
    ) -> None:
        self.separator = separator
        self.source = source
        self.dest = dest
        self.auto_batch_size = auto_batch_size

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        signature = signature_of(func)
        names = list(signature.parameters)
        position = 1 if names[:1] == ["self"] else 0
        if names[position : position + 1] != ["tensordict"]:
            raise RuntimeError(
                f"dispatch needs a first argument named 'tensordict', and the function has {names}."
            )

        @functools.wraps(func)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            if (len(args) > position and isinstance(args[position], Node)) or not ENABLED.get():
                return func(*args, **kwargs)
            return self._call_with_tensors(func, args[:position], args[position:], kwargs)

        # `torch.export` binds its arguments to the signature, and may pass keywords alone.
        wrapper.__signature__ = _all_optional(signature)  # type: ignore[attr-defined]
        return wrapper

    def _call_with_tensors(
        self,
        func: Callable[..., Any],
        bound: tuple[Any, ...],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> Any:
        owner = bound[0] if bound else None
        in_keys = _keys_of(owner, self.source)
        if isinstance(kwargs.get("tensordict"), Node) and "tensordict" not in in_keys:
            return func(*bound, *args, **kwargs)
        entries = dict(zip(in_keys, args, strict=False))
        for key in dict.fromkeys(in_keys):
            name = self.separator.join(as_path(key))
            if name in kwargs:
                if key in entries:
                    raise RuntimeError(f"The input {name!r} is given by position and by keyword.")
                entries[key] = kwargs.pop(name)
        tensordict = TensorDict(entries)
        if self.auto_batch_size:
            tensordict.auto_batch_size_()
        result = func(*bound, tensordict, *args[len(in_keys) :], **kwargs)
        out_keys = _keys_of(owner, self.dest)
        outputs = tuple(read_entry(result, as_path(key)) for key in out_keys if key != DISCARD)
        return outputs[0] if len(outputs) == 1 else outputs

    def get_source(self, func: Callable[..., Any], self_func: Any) -> Sequence[Key]:
        """Return the input keys of a decorated method."""
        warnings.warn(
            "dispatch.get_source() is deprecated, and goes away in 0.17.",
            DeprecationWarning,
            stacklevel=2,
        )
        return _keys_of(self_func, self.source)


def _all_optional(signature: inspect.Signature) -> inspect.Signature:
    parameters = []
    for p in signature.parameters.values():
        required = p.default is p.empty and p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)
        parameters.append(p.replace(default=None) if required and p.name != "self" else p)
    return signature.replace(parameters=parameters)


def _keys_of(owner: Any, keys: str | Sequence[Key]) -> Sequence[Key]:
    if not isinstance(keys, str):
        return keys
    # A module may compute `out_keys` in a property of its own, which ignores the selection.
    kept = getattr(owner, "_kept_out_keys", None) if keys == "out_keys" else None
    return getattr(owner, keys) if kept is None else kept


@contextlib.contextmanager
def _set_dispatch_td_nn_modules(mode: bool) -> Iterator[None]:
    """Choose, within a `with` block, whether modules can be called with tensors."""
    token = ENABLED.set(mode)
    try:
        yield
    finally:
        ENABLED.restore(token)
