"""A module path that dependents import. It has no public names."""

__all__: list[str] = []
