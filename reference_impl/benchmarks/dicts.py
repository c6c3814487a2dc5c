"""What a program without tensordicts would write: helpers over nested dicts, with no checks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from torch import Tensor, nn

Tree = dict[Any, Any]


def same(leaf: Tensor) -> Tensor:
    return leaf


def each(function: Callable[[Tensor], Any], tree: Tree) -> Tree:
    return {k: each(function, v) if type(v) is dict else function(v) for k, v in tree.items()}


def both(function: Callable[[Tensor, Tensor], Any], tree: Tree, other: Tree) -> Tree:
    return {
        k: both(function, v, other[k]) if type(v) is dict else function(v, other[k])
        for k, v in tree.items()
    }


def join(function: Callable[[list[Tensor]], Tensor], trees: Sequence[Tree]) -> Tree:
    return {
        k: join(function, [t[k] for t in trees])
        if type(v) is dict
        else function([t[k] for t in trees])
        for k, v in trees[0].items()
    }


def unbind(tree: Tree) -> list[Tree]:
    columns = [unbind(v) if type(v) is dict else v.unbind(0) for v in tree.values()]
    return [dict(zip(tree, row)) for row in zip(*columns)]


def merge(tree: Tree, other: Tree) -> None:
    for key, value in other.items():
        if type(value) is dict:
            merge(tree[key], value)
        else:
            tree[key] = value


def without(tree: Tree, key: str) -> Tree:
    rest = dict(tree)
    del rest[key]
    return rest


def by_path(tree: Tree, prefix: tuple[str, ...] = ()) -> Tree:
    found = {}
    for key, value in tree.items():
        if type(value) is dict:
            found.update(by_path(value, (*prefix, key)))
        else:
            found[(*prefix, key) if prefix else key] = value
    return found


def paths(tree: Tree, prefix: tuple[str, ...] = ()) -> list[Any]:
    found = []
    for key, value in tree.items():
        if type(value) is dict:
            found += paths(value, (*prefix, key))
        else:
            found.append((*prefix, key) if prefix else key)
    return found


def dotted(tree: Tree, prefix: str = "") -> Tree:
    found = {}
    for key, value in tree.items():
        if type(value) is dict:
            found.update(dotted(value, f"{prefix}{key}."))
        else:
            found[prefix + key] = value
    return found


def run_layers(layers: Sequence[tuple[nn.Module, str, str]], tree: Tree) -> Tree:
    for layer, source, target in layers:
        tree[target] = layer(tree[source])
    return tree
