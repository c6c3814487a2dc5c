"""This topic's public names."""

from .arrow import from_arrow, to_arrow
from .readers import from_csv, from_json, from_pandas, from_parquet
from .safetensors import from_safetensors, to_safetensors

__all__ = [
    "from_arrow",
    "from_csv",
    "from_json",
    "from_pandas",
    "from_parquet",
    "from_safetensors",
    "to_arrow",
    "to_safetensors",
]
