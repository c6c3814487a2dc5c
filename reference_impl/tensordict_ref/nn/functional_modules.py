"""A module path that dependents import. It has no public names."""

from .._downstream.pytrees import _exclude_td_from_pytree  # noqa: F401

__all__: list[str] = []
