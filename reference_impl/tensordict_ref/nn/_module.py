"""`TensorDictModule`: a function of tensors, given keys to read and keys to write."""

from __future__ import annotations

import functools
import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import torch
from torch import Tensor

from .._base import TensorDictBase
from .._core.annotations import signature_of
from .._core.keys import Key, as_path
from .._core.node import Node
from .._core.trees import descend
from .._core.values import admit, starts_with
from .._kinds.dense import TensorDict
from ._base import TensorDictModuleBase
from ._dispatch import dispatch
from ._keys import DISCARD, key_list
from ._skip import is_skipped

Keys = str | tuple[Any, ...] | Sequence[Any]


class TensorDictModule(TensorDictModuleBase):
    """Call a function with entries of a tensordict, and store its results there."""

    def __init__(
        self,
        module: Callable[..., Any],
        in_keys: Keys | Mapping[Any, Any],
        out_keys: Keys,
        *,
        out_to_in_map: bool | None = None,
        inplace: bool | str | None = True,
        method: str | None = None,
        method_kwargs: dict[str, Any] | None = None,
        strict: bool = False,
        get_kwargs: dict[str, Any] | None = None,
    ) -> None:
        super().__init__()
        if isinstance(module, type) or (method is None and not callable(module)):
            raise ValueError(f"Expected a function or a module instance, got {module!r}.")
        if inplace not in (True, False, None, "empty"):
            raise ValueError(f"inplace must be True, False, None or 'empty', not {inplace!r}.")
        self._argument_names: list[str] | None = None
        if isinstance(in_keys, Mapping):
            names, keys = list(in_keys), list(in_keys.values())
            self._argument_names, in_keys = (
                (keys, names) if out_to_in_map is False else (names, keys)
            )
        elif out_to_in_map is not None:
            warnings.warn("out_to_in_map has no effect unless in_keys is a dict.", stacklevel=2)
        self.in_keys = key_list(in_keys, "in_keys")
        self.out_keys = key_list(out_keys, "out_keys")
        if DISCARD in self.in_keys:
            warnings.warn(f"{DISCARD!r} discards an output, and is no key to read.", stacklevel=2)
        self.module: Any = module
        self.inplace = inplace
        self.method = method
        self.method_kwargs = method_kwargs or {}
        self.strict = strict
        self._get_kwargs = get_kwargs or {}

    @dispatch(auto_batch_size=False)
    def forward(
        self, tensordict: Any, *args: Any, tensordict_out: Any = None, **kwargs: Any
    ) -> TensorDictBase:
        """Read the inputs, call the function and store the outputs."""
        if args:
            raise ValueError(f"{self._label()} got {len(args)} positional arguments too many.")
        if is_skipped(self, tensordict):
            return tensordict
        inputs, options = [], self._get_kwargs
        for key in self.in_keys:
            value = tensordict.get(key, None, **options) if options else tensordict.get(key, None)
            inputs.append(value if type(value) is Tensor else self._input(tensordict, key, value))
        # Reading a submodule as an attribute first raises and catches an AttributeError.
        function: Any = self._modules.get("module")
        if function is None:
            function = self.module
        if self.method is not None:
            function = getattr(function, self.method)
        if self.method_kwargs:
            kwargs.update(self.method_kwargs)
        try:
            if self._argument_names is None:
                outputs = function(*inputs, **kwargs)
            else:
                outputs = function(**dict(zip(self._argument_names, inputs, strict=True)), **kwargs)
        except Exception as error:
            missing = [key for key, x in zip(self.in_keys, inputs, strict=True) if x is None]
            if missing and (isinstance(error, (TypeError, AttributeError)) or "None" in str(error)):
                raise self._missing(tensordict, missing) from error
            absent = f", which got None for {missing}" if missing else ""
            error.add_note(f"Raised in {self._label()}{absent}.")
            raise
        outputs = (outputs,) if isinstance(outputs, Tensor) else self._one_per_key(outputs)
        return self._store(tensordict, outputs, tensordict_out)

    def _input(self, tensordict: Any, key: Key, value: Any) -> Any:
        """What the function gets for an entry that is no plain tensor."""
        if value is None and self.strict:
            raise self._missing(tensordict, [key])
        return value._content() if isinstance(value, Node) and value._is_non_tensor else value  # type: ignore[attr-defined]

    def _one_per_key(self, outputs: Any) -> tuple[Any, ...]:
        if isinstance(outputs, tuple):
            return outputs
        keys = self.out_keys_source
        if isinstance(outputs, dict) and all(key in outputs for key in keys):
            return tuple(outputs[key] for key in keys)
        if isinstance(outputs, Node) and not outputs._is_non_tensor:
            found = tuple(outputs._find(as_path(key)) for key in keys)
            if all(value is not None for value in found):
                return found
        return () if outputs is None else (outputs,)

    def _store(self, tensordict: Any, outputs: Sequence[Any], tensordict_out: Any = None) -> Any:
        """Write one output for each out key, and return the tensordict that holds them."""
        keys = self.out_keys_source
        if len(outputs) != len(keys):
            raise RuntimeError(f"{self._label()} gave {len(outputs)} outputs for {len(keys)} keys.")
        target = self._destination(tensordict) if tensordict_out is None else tensordict_out
        if len(keys) > 1:
            _refuse_misfits(target, keys, outputs)
        for key, output in zip(keys, outputs):
            if key != DISCARD:
                target.set(key, output)
        return target

    def _destination(self, tensordict: Any) -> Any:
        if self.inplace is False:
            return TensorDict()
        return tensordict.empty() if self.inplace == "empty" else tensordict

    def _label(self) -> str:
        inner = getattr(self.module, "__name__", type(self.module).__name__)
        return f"{type(self).__name__}({inner}, in_keys={self.in_keys}, out_keys={self.out_keys})"

    def _missing(self, tensordict: Any, keys: list[Key]) -> KeyError:
        return KeyError(
            f"{self._label()} needs {keys}, and its input has only {sorted(tensordict._keys())}."
        )

    @property
    def device(self) -> torch.device:
        """The device of the first parameter."""
        _warn_deprecated("device")
        return next((p.device for p in self.parameters()), torch.device("cpu"))

    @property
    def is_functional(self) -> bool:
        """Whether the function comes from functorch's `make_functional`."""
        _warn_deprecated("is_functional")
        from torch._functorch import make_functional as legacy

        return isinstance(
            self.module, (legacy.FunctionalModule, legacy.FunctionalModuleWithBuffers)
        )

    def __getattr__(self, name: str) -> Any:
        try:
            return super().__getattr__(name)
        except AttributeError:
            if name.startswith("_") or name == "module":
                raise
        return getattr(self.module, name)

    def _shown_parts(self) -> dict[str, Any]:
        return {"module": self.module}


def _refuse_misfits(target: Node, keys: list[Key], outputs: Sequence[Any]) -> None:
    """Raise before the first write what a later one would raise."""
    for key, output in zip(keys, outputs, strict=True):
        if isinstance(output, Tensor) and key != DISCARD and not output.is_nested:
            holder = target if isinstance(key, str) else descend(target, as_path(key))[0]
            if holder._batch_size and not starts_with(output.shape, holder._batch_size):
                admit(holder, key, output)


def _warn_deprecated(name: str) -> None:
    message = f"TensorDictModule.{name} is deprecated, and goes away in 0.17."
    warnings.warn(message, DeprecationWarning, stacklevel=3)


class as_tensordict_module:
    """Decorate a function or a method so that it is called as a `TensorDictModule` is."""

    def __init__(self, *, in_keys: Keys, out_keys: Keys) -> None:
        self.in_keys = key_list(in_keys, "in_keys")
        self.out_keys = key_list(out_keys, "out_keys")

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        def on_instance(*inputs: Any, _instance: Any, **kwargs: Any) -> Any:
            return func(_instance, *inputs, **kwargs)

        is_method = next(iter(signature_of(func).parameters), None) == "self"
        module = TensorDictModule(on_instance if is_method else func, self.in_keys, self.out_keys)

        @functools.wraps(func)
        def wrapper(*args: Any, **kwargs: Any) -> Any:
            if is_method:
                return module(*args[1:], _instance=args[0], **kwargs)
            return module(*args, **kwargs)

        return wrapper
