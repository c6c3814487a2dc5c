"""Writes to a tensordict that is nested in a `TensorDictParams`, as in `params["head"].set(...)`.

It is a plain `TensorDict`, often the caller's own, so `set` and `update` are replaced on the
object and not in its class.
"""

from __future__ import annotations

import weakref
from typing import Any

from ..._core import builtin
from ..._core.keys import as_path
from ..._core.node import Node


def watch(params: builtin.TensorDictParams, branch: Node) -> None:
    """Have `params` convert what is stored in `branch`, for as long as it holds it."""
    if type(branch) is builtin.TensorDict and branch is not params._tensordict:
        writes = _Writes(params, branch)
        # Brackets would pass `set` by on their fast path.
        vars(branch).update(set=writes.set, update=writes.update, _fast_set=Node()._fast_set)


class _Writes:
    def __init__(self, params: builtin.TensorDictParams, branch: builtin.TensorDict) -> None:
        self.params, self.branch = weakref.ref(params), weakref.ref(branch)

    def set(self, key: Any, *args: Any, **kwargs: Any) -> Any:
        branch: Any = self.branch()
        builtin.TensorDict.set(branch, key, *args, **kwargs)
        if (params := self.params()) is not None and _holds(params._tensordict, branch):
            params._convert_entry(branch, as_path(key))
        return branch

    def update(self, /, *args: Any, **kwargs: Any) -> Any:
        branch: Any = self.branch()
        builtin.TensorDict.update(branch, *args, **kwargs)
        if (params := self.params()) is not None and _holds(params._tensordict, branch):
            params._convert(branch)
        return branch


def _holds(node: Node, branch: Node) -> bool:
    children = node._children()
    return any(child is branch for child in children) or any(_holds(c, branch) for c in children)
