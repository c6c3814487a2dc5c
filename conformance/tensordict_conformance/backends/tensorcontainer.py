"""The plug-in for tensorcontainer, an independent library with a TensorDict of its own design.

It builds and reads containers, and says what the library does not set out to do. It mends nothing:
where a method has the spec's name and another meaning, the case fails.
"""

from __future__ import annotations

import importlib
import re
from pathlib import Path
from types import MappingProxyType
from typing import Any

from tensordict_spec import Case

from . import pypi
from .plugin import Backend

VERSION = "0.9.0"
_MEMBERS = """
    __contains__ __delitem__ __getitem__ __iter__ __len__ __setitem__ abs add apply clamp clone copy
    cpu cuda detach device dim div double exclude expand flatten_keys float half int items keys log
    long mul ndim neg numel permute pow rename reshape select shape size sqrt squeeze sub to
    transpose unsqueeze update values view
"""
# Strings in brackets, or in parentheses that are no call's.
_TUPLE_KEY = re.compile(r"""(?:[\w)\]]\[|(?<![\w)\]])\()(["'])\w+\1, *["']""")
_SHAPE = "It has `shape` in place of `batch_size`."


class TensorContainer(Backend):
    package = "tensorcontainer"
    kinds = ("dense",)
    lacks = MappingProxyType({"dense": ("holds-objects", "resizable")})
    offers = (
        "TensorDict",
        "torch.cat",
        "torch.stack",
        *(f"TensorDictBase.{name}" for name in _MEMBERS.split()),
    )
    unsupported = MappingProxyType(
        {
            "TensorDict(batch_size=)": _SHAPE,
            "TensorDictBase.batch_size": _SHAPE,
            "TensorDictBase.get": "Entries are read only with brackets.",
        }
    )

    def search_path(self) -> list[Path]:
        return [pypi.install(f"tensorcontainer=={VERSION}")]

    def declines(self, case: Case, version: str) -> str | None:
        if reason := super().declines(case, version):
            return reason
        if case.type == "signature" and case.entry != "TensorDict":
            return "There is no class TensorDictBase."
        lines = "\n".join((case.code, case.after)).splitlines()
        if case.type not in ("law", "raises", "warns"):  # The other lines are expected output.
            lines = [line for line in lines if line.startswith((">>>", "..."))]
        code = "\n".join((case.given, case.control, *lines))
        return "There are no tuple keys." if _TUPLE_KEY.search(code) else None

    def build(self, kind: str, data: dict[Any, Any], batch_size: list[int], **options: Any) -> Any:
        return _container()(data, shape=batch_size, **options)

    def children(self, value: Any) -> dict[str, Any] | None:
        return dict(value.items()) if isinstance(value, _container()) else None

    def batch_size(self, container: Any) -> list[int]:
        return list(container.shape)


def _container() -> Any:
    return importlib.import_module("tensorcontainer").TensorDict
