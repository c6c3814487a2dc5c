"""State dicts, in the layout of `torch.nn.Module`.

Tensors are the items. Each level's batch size, device and non-tensor data go in the `_metadata`
attribute, under the level's joined key.
"""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from typing import Any

from torch import Tensor

from ..._core.batch import is_one_object, is_resizable
from ..._core.builtin import T
from ..._core.keys import Path, as_key
from ..._core.leaves import is_record
from ..._core.node import Node
from .state_loading import DOTTED_LEAVES, DOTTED_LEVELS


def state_dict(
    self: T,
    destination: OrderedDict[str, Any] | None = None,
    prefix: str = "",
    keep_vars: bool = False,
    flatten: bool = True,
) -> OrderedDict[str, Any]:
    """Return the leaves in an `OrderedDict`, as a module gives its parameters."""
    writer = _Writer(self, prefix, keep_vars, flatten)
    writer.add(self, prefix, prefix.removesuffix("."), ())
    if destination is None:
        result: Any = writer.items
        result._metadata = writer.metadata
        return result
    result = destination
    if not hasattr(result, "_metadata"):
        result._metadata = OrderedDict()
    result._metadata.update(writer.metadata)
    result.update(writer.items)
    return result


class _Writer:
    def __init__(self, root: Node, prefix: str, keep_vars: bool, flatten: bool) -> None:
        self.root, self.prefix, self.keep_vars, self.flatten = root, prefix, keep_vars, flatten
        self.items: OrderedDict[str, Any] = OrderedDict()
        self.metadata: OrderedDict[str, dict[str, Any]] = OrderedDict()

    def add(self, node: Any, prefix: str, level: str, path: Path) -> None:
        if level in self.metadata:
            raise self._collision(level, path, is_leaf=False)
        facts = self.metadata[level] = {"batch_size": node._batch_size, "device": node._device}
        record = is_record(node)
        if node._is_non_tensor:
            content = node._content() if is_resizable(node) else node.tolist()
            fields = {"data": content, "_metadata": None, "_is_non_tensor": True}
            facts |= {"_type": type(node).__qualname__, "_non_tensor": fields}
            return
        if record:
            unset = node._unset_fields()
            facts |= {"_type": type(node).__qualname__, "_non_tensor": dict.fromkeys(unset)}
        items, keep_vars = self.items, self.keep_vars
        for key, value in node._items():
            name = prefix + key
            if is_leaf := isinstance(value, Tensor):
                if name in items:
                    raise self._collision(name, (*path, key), is_leaf=True)
                items[name] = value if keep_vars else value.detach()
            elif record and is_one_object(value):
                facts["_non_tensor"][key] = value._content()
            elif self.flatten:
                self.add(value, name + ".", name, path + (key,))
            else:
                items[name] = state_dict(value, None, "", keep_vars, False)
            if "." in key and self.flatten:
                facts.setdefault(DOTTED_LEAVES if is_leaf else DOTTED_LEVELS, []).append(key)

    def _collision(self, name: str, path: Path, is_leaf: bool) -> KeyError:
        namesakes = (
            other
            for other, other_is_leaf in _paths(self.root, ())
            if other_is_leaf == is_leaf and self.prefix + ".".join(other) == name and other != path
        )
        return KeyError(
            f"The keys {as_key(next(namesakes, ()))!r} and {as_key(path)!r} both become {name!r} "
            "in a flat state dict. Pass flatten=False."
        )


def _paths(node: Node, path: Path) -> Iterator[tuple[Path, bool]]:
    """The path of each entry, and whether it is a tensor."""
    for key, value in node._peek_items():
        yield (*path, key), not isinstance(value, Node)
        if isinstance(value, Node):
            yield from _paths(value, (*path, key))
