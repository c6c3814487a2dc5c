"""Non-tensor data beside tensors that write to an archive or a consolidated file.

Such a file has no room for another value, and replacing it would cut off all that map it. So a
write that would change the data raises, and no row gets new numbers beside its old text.
"""

from __future__ import annotations

from multiprocessing.reduction import ForkingPickler
from typing import Any

from ..._core.member_objects import same_value


class Seal:
    """The keeper of non-tensor data that cannot follow its tensors into their file."""

    def __init__(self, path: str) -> None:
        self.path = path

    def check_same(self, old: Any, new: Any) -> None:
        """Raise unless each element of the non-tensor data `new` is the object `old`."""
        if not all(same_value(old, part._object) for (part,) in new._parts()):
            raise RuntimeError(
                f"Writes to these tensors reach {self.path}, and the non-tensor data in that file "
                "cannot change. Write to a clone() and save it, or map a directory with memmap()."
            )

    def check(self) -> None:
        """A write that changes nothing needs no file."""

    def __call__(self, node: Any, index: Any = ...) -> None:
        """Nothing has changed, so nothing is written."""

    def __reduce__(self) -> Any:
        # A pickle or a deep copy has tensors of its own. A worker gets the mapped ones.
        return type(None), ()


ForkingPickler.register(Seal, lambda seal: (Seal, (seal.path,)))


def seal(node: Any, path: str | None) -> None:
    """Seal the non-tensor data of a tree, or with None take its seals off."""
    keeper = None if path is None else Seal(path)

    def visit(node: Any) -> None:
        for (part,) in node._parts():
            if not part._is_non_tensor:
                for child in part._children():
                    visit(child)
            elif keeper or isinstance(part._keeper, Seal):
                part._keeper = keeper

    visit(node)
