"""`CudaGraphModule`: record the kernels of a function once, and launch them with one call."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils._pytree import tree_leaves

from .._core.keys import Key, as_path
from ._dispatch import dispatch
from ._graph_buffers import Arguments, Entries, cloned, fill, is_container, is_under, leaves_of
from ._keys import assigned_keys
from .probabilistic import ProbabilisticTensorDictModule, interaction_type

__all__ = ["CudaGraphModule"]


class CudaGraphModule:
    """Record a function as a CUDA graph, and replay the graph in place of later calls."""

    def __init__(
        self,
        module: Callable[..., Any],
        warmup: int = 2,
        in_keys: Sequence[Key] | None = None,
        out_keys: Sequence[Key] | None = None,
        device: torch.device | str | int | None = None,
    ) -> None:
        if not isinstance(warmup, int) or warmup < 1:
            raise ValueError(f"warmup must be an integer of at least 1, not {warmup!r}.")
        self.module = module
        self.in_keys = _keys(module, "in_keys", in_keys)
        self.out_keys = _keys(module, "out_keys", out_keys)
        if self.out_keys is None and self.in_keys is not None:
            self.out_keys = []
        self.device = device
        # The calls that have ended without an error, up to the one that records.
        self.counter = 0
        self._warmup = warmup
        self._recording: _Recording | None = None
        self._stream = torch.cuda.Stream(device) if torch.cuda.is_available() else None
        if self._stream is None:
            message = "There is no CUDA device, so each call runs the function and records nothing."
            warnings.warn(message, stacklevel=2)

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.in_keys is None:
            return self._run(None, args, kwargs)
        if self.in_keys:
            return self._dispatched(*args, **kwargs)
        return self._on_tensordict(*args, **kwargs)

    def _on_tensordict(self, tensordict: Any, *args: Any, **kwargs: Any) -> Any:
        if not is_container(tensordict):
            raise TypeError(f"Expected a tensordict, and got a {type(tensordict).__name__}.")
        return self._run(tensordict, args, kwargs)

    _dispatched = dispatch(auto_batch_size=False)(_on_tensordict)

    def _run(self, tensordict: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """One call. `tensordict` is None if the function takes tensors."""
        if tensordict is None:
            _check_detached((args, kwargs))
        if self._recording is not None:
            return self._recording.replay(tensordict, args, kwargs)
        recording = None
        if self._stream is not None and self.counter + 1 >= self._warmup:
            recording = _Recording(tensordict, args, kwargs, self.in_keys)
        # Also the call that records runs first. Capture computes nothing, and it must not see the
        # work of a first run, such as an optimizer that sets its state to zero.
        inputs = args if tensordict is None else (tensordict, *args)
        with _aside(self._stream):
            result = self.module(*inputs, **kwargs)
        if recording is not None:
            recording.capture(self.module, self._stream, self.out_keys)
            self._recording = recording
        self.counter += 1
        return result

    def state_dict(self) -> dict[str, Any]:
        """Return the state dict of the wrapped module."""
        return self.module.state_dict() if hasattr(self.module, "state_dict") else {}

    def load_state_dict(self, state_dict: Mapping[str, Any]) -> None:
        """Load a state dict into the wrapped module."""
        if hasattr(self.module, "load_state_dict"):
            self.module.load_state_dict(state_dict)

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}(module={self.module!r}, warmup={self._warmup}, "
            f"in_keys={self.in_keys}, out_keys={self.out_keys})"
        )


class _Recording:
    """A graph, with the tensors that it reads and those that it writes."""

    def __init__(
        self, tensordict: Any, args: tuple[Any, ...], kwargs: dict[str, Any], in_keys: Any
    ) -> None:
        """Check the inputs and copy them, before the function has had a chance to change them."""
        self.source = self.destination = None
        read = []
        if tensordict is not None:
            leaves = leaves_of(tensordict)
            read = [leaf for path, leaf in leaves.items() if not in_keys or is_under(path, in_keys)]
            self.source = Entries(tensordict, "The tensordict", in_keys)
            kwargs, given = _without_destination(kwargs)
            if given is not None:
                self.destination = Entries(given, "tensordict_out")
        _check_detached((read, args, kwargs))
        _check_on_gpu((read, args, kwargs))
        self.arguments = Arguments(args, kwargs)

    def capture(self, module: Callable[..., Any], stream: Any, out_keys: Any) -> None:
        args, kwargs = self.arguments.args, dict(self.arguments.kwargs)
        if self.source is not None:
            args = (self.source.node, *args)
        if self.destination is not None:
            kwargs["tensordict_out"] = self.destination.node
        self.graph = torch.cuda.CUDAGraph()
        with torch.cuda.device(stream.device), torch.cuda.graph(self.graph, stream=stream):
            self.output = module(*args, **kwargs)
        # If the function returns a tensordict that it was given: what it has written there.
        self.written = None
        for entries in (self.source, self.destination):
            if entries is not None and self.output is entries.node:
                self.written = entries.written(out_keys)
        parts = module.modules() if isinstance(module, nn.Module) else ()
        self.samplers = [part for part in parts if isinstance(part, ProbabilisticTensorDictModule)]
        self.interactions = self._interactions()

    def replay(self, tensordict: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        copies, target = [], None
        if self.source is not None:
            kwargs, target = _without_destination(kwargs)
            copies = self.source.copies_from(tensordict)
        copies += self.arguments.copies_from(args, kwargs)
        if self.samplers and self._interactions() != self.interactions:
            raise RuntimeError(
                f"The graph was captured under the interaction types {self.interactions}, and "
                "cannot replay others. Use one CudaGraphModule for each interaction type."
            )
        fill(copies)
        self.graph.replay()
        if self.written is not None:
            return _delivered(self.written, tensordict if target is None else target)
        if target is not None and is_container(self.output):
            return _delivered(leaves_of(self.output), target)
        return cloned(self.output)

    def _interactions(self) -> list[Any]:
        current = interaction_type()
        return [current or sampler.default_interaction_type for sampler in self.samplers]


def _delivered(entries: dict[Any, Any], target: Any) -> Any:
    for path, value in cloned(entries).items():
        target.set(path, value, inplace=target._locked)
    return target


def _without_destination(kwargs: dict[str, Any]) -> tuple[dict[str, Any], Any]:
    others = dict(kwargs)
    return others, others.pop("tensordict_out", None)


@contextmanager
def _aside(stream: torch.cuda.Stream | None) -> Iterator[None]:
    """Run the block on `stream`, after the work that is queued and before any that follows."""
    if stream is None:
        yield
        return
    main = torch.cuda.current_stream(stream.device)
    stream.wait_stream(main)
    try:
        with torch.cuda.stream(stream):
            yield
    finally:
        main.wait_stream(stream)


def _check_detached(inputs: Any) -> None:
    if any(isinstance(leaf, Tensor) and leaf.requires_grad for leaf in tree_leaves(inputs)):
        raise RuntimeError(
            "No gradient flows through a CUDA graph, and an argument requires one. Detach it, or "
            "let the function read it from the enclosing scope."
        )


def _check_on_gpu(inputs: Any) -> None:
    for leaf in tree_leaves(inputs):
        if isinstance(leaf, Tensor) and not leaf.is_cuda:
            raise ValueError(
                f"A CUDA graph would not see later values of an input that is on {leaf.device}."
            )


def _keys(module: Any, name: str, given: Any) -> list[Key] | None:
    """The module's own keys, or else the given ones."""
    own = getattr(module, name, None)
    if own is None:
        return None if given is None else assigned_keys(given, name)
    if given and set(map(as_path, assigned_keys(given, name))) != set(map(as_path, own)):
        raise ValueError(f"{name}={given!r} differs from the module's own, {own!r}.")
    return own
