"""Annotations that may name something which is not defined yet.

From Python 3.14 on they are evaluated when they are read, which by default raises for such a name.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable
from typing import Any

if sys.version_info >= (3, 14):
    from annotationlib import Format, get_annotations

    def annotations_of(cls: type) -> dict[str, Any]:
        return get_annotations(cls, format=Format.FORWARDREF)

    def signature_of(function: Callable[..., Any]) -> inspect.Signature:
        return inspect.signature(function, annotation_format=Format.FORWARDREF)

else:
    annotations_of, signature_of = inspect.get_annotations, inspect.signature
