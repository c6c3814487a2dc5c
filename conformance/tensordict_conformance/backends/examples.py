"""The plug-ins for the backends in `examples/`."""

from __future__ import annotations

import importlib
from pathlib import Path
from types import MappingProxyType
from typing import Any

from .arrays import ArrayBackend

_POINTWISE = """
    abs acos asin atan ceil cos cosh exp expm1 floor log log10 log1p log2 neg reciprocal round
    sin sinh sqrt tan tanh trunc add sub mul div pow maximum minimum
"""
_MEMBERS = """
    get set set_ keys items values __contains__ is_empty to_dict setdefault pop del_ __delitem__
    clear select exclude flatten_keys unflatten_keys clone copy lock_ unlock_ is_locked
    batch_size shape ndim batch_dims dim size numel __len__ __bool__
    __getitem__ __setitem__ __iter__ stack cat
    reshape flatten unflatten unsqueeze squeeze permute transpose expand unbind split chunk
    isnan isfinite __abs__ __neg__ __*add__ __*sub__ __*mul__ __*truediv__ __pow__ __ipow__
"""
_CHAPTERS = ("keys", "batch-size", "indexing", "indexing_laws", "reshaping", "arithmetic")
_INPLACE = "select exclude flatten_keys unflatten_keys reshape flatten unflatten"
_KEYWORDS = """
    out is_leaf non_blocking default alpha as_tensordict lock retain_none convert_tensors
    tolist_first as_list as_padded_tensor as_nested_tensor
"""
_OUTGOING = "The example leaves out what the spec is phasing out."
_SHORT = "The example leaves that keyword out."


class Numpy(ArrayBackend):
    package = "numpy_tensordict"
    edition = "0.16"
    lacks = MappingProxyType({"dense": ("holds-objects",)})
    offers = (
        *("TensorDict", "is_tensor_collection", "stack", "cat", *_CHAPTERS),
        *(f"TensorDictBase.{name}" for name in _MEMBERS.split()),
        *(f"TensorDictBase.{name}{end}" for name in _POINTWISE.split() for end in ("", "_")),
    )
    unsupported = MappingProxyType(
        {
            **{f"*({keyword}=)": _SHORT for keyword in _KEYWORDS.split()},
            **{f"TensorDictBase.{name}(inplace=)": _SHORT for name in _INPLACE.split()},
            "TensorDictBase.__?etitem__::past-batch*": _OUTGOING,
            "TensorDictBase.set_::*-parent": _OUTGOING,
            "is_tensor_collection::signature": "The package has no module `base`.",
        }
    )

    def search_path(self) -> list[Path]:
        return [Path(__file__).parent.parent / "examples"]

    def is_array(self, value: Any) -> bool:
        numpy = importlib.import_module("numpy")
        return isinstance(value, numpy.ndarray | numpy.generic)

    def from_torch(self, tensor: Any) -> Any:
        return tensor.numpy()

    def to_torch(self, array: Any) -> Any:
        return super().to_torch(importlib.import_module("numpy").asarray(array))


class Jax(Numpy):
    package = "jax_tensordict"
    lacks = MappingProxyType({"dense": ("holds-objects", "in-place")})

    def setup(self) -> None:
        importlib.import_module("jax").config.update("jax_enable_x64", True)

    def is_array(self, value: Any) -> bool:
        return isinstance(value, importlib.import_module("jax").Array)

    def from_torch(self, tensor: Any) -> Any:
        return importlib.import_module("jax.numpy").array(tensor.numpy())
