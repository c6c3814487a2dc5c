"""The plug-in for the reference implementation."""

from .plugin import Backend


class Reference(Backend):
    package = "tensordict_ref"
