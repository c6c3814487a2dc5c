"""Tensordict modules as `torch.fx` graphs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from torch import fx, nn

from .._core.keys import Key, Path, as_key, as_path
from ..nn._base import TensorDictModuleBase
from ..nn._keys import DISCARD
from ..nn._module import TensorDictModule
from ..nn._sequential import TensorDictSequential

__all__ = ["TDGraphModule", "symbolic_trace"]

Written = dict[Path, Any]


class TDGraphModule(nn.Module):
    """A graph that reads entries of a tensordict, and the keys under which its outputs go."""

    def __init__(self, graph_module: fx.GraphModule, out_keys: Sequence[Key]) -> None:
        super().__init__()
        self.graph_module = graph_module
        self.out_keys = list(out_keys)

    @property
    def graph(self) -> fx.Graph:
        return self.graph_module.graph

    @property
    def code(self) -> str:
        return self.graph_module.code

    def recompile(self) -> Any:
        """Make an edit of `graph` take effect."""
        return self.graph_module.recompile()

    def forward(self, tensordict: Any, tensordict_out: Any = None) -> Any:
        outputs = self.graph_module(tensordict)
        pairs = zip(
            self.out_keys, outputs if isinstance(outputs, tuple) else [outputs], strict=True
        )
        target = tensordict if tensordict_out is None else tensordict_out
        for key, output in pairs:
            if key != DISCARD:
                target.set(key, output)
        return target


def symbolic_trace(td_module: TensorDictModuleBase) -> TDGraphModule:
    """Turn a tensordict module, or a sequence of them, into one `torch.fx` graph."""
    _check_traceable(td_module)
    root = _Root(td_module)
    return TDGraphModule(fx.symbolic_trace(root), root.out_keys)


def _check_traceable(module: Any) -> None:
    forward = getattr(type(module), "forward", None)
    if forward is TensorDictSequential.forward:
        for step in module:
            _check_traceable(step)
    elif forward is not TensorDictModule.forward:
        raise TypeError(
            "symbolic_trace takes a TensorDictModule or a TensorDictSequential of them, with no "
            f"forward method of its own, and {type(module).__name__} is neither."
        )
    elif not isinstance(module.module, nn.Module):
        raise RuntimeError(f"Cannot trace {module._label()}, which wraps no torch.nn.Module.")


class _Root(nn.Module):
    """Runs the modules on proxies, with a dict in place of what they write to the tensordict."""

    def __init__(self, module: TensorDictModuleBase) -> None:
        super().__init__()
        self.module = module
        self.out_keys = [key for key in module.out_keys if key != DISCARD]

    def forward(self, tensordict: Any) -> Any:
        written = _run(self.module, tensordict, {})
        return tuple(written[as_path(key)] for key in self.out_keys)


def _run(module: Any, source: Any, before: Written) -> Written:
    """All that is written once `module` has run."""
    written = dict(before)
    if isinstance(module, TensorDictSequential):
        for step in module:
            written = _run(step, source, written)
    else:
        outputs = _outputs(module, [_read(key, source, before) for key in module.in_keys])
        written.update(zip(map(as_path, module.out_keys_source), outputs, strict=True))
    return before | {path: written[path] for path in map(as_path, module.out_keys)}


def _outputs(module: TensorDictModule, inputs: list[Any]) -> tuple[Any, ...]:
    """One proxy for each out key."""
    function = module.module if module.method is None else getattr(module.module, module.method)
    if module._argument_names is None:
        outputs = function(*inputs, **module.method_kwargs)
    else:
        named = dict(zip(module._argument_names, inputs, strict=True))
        outputs = function(**named, **module.method_kwargs)
    count = len(module.out_keys_source)
    if isinstance(outputs, fx.Proxy) and count > 1:  # A layer of torch stays one node.
        return tuple(outputs[place] for place in range(count))  # type: ignore[index]
    outputs = module._one_per_key(outputs)
    if len(outputs) != count:
        raise RuntimeError(f"{module._label()} gave {len(outputs)} outputs for {count} keys.")
    return outputs


def _read(key: Key, source: Any, written: Written) -> Any:
    path = as_path(key)
    for other in written:
        if other != path and other[: len(path)] == path:
            raise RuntimeError(f"Cannot trace a read of {key!r} after a write to {other!r} in it.")
    for depth in range(len(path), 0, -1):
        if path[:depth] in written:
            value = written[path[:depth]]
            return value[as_key(path[depth:])] if path[depth:] else value
    return source[key]
