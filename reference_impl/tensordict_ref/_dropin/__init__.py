"""Standing in for `tensordict`."""

__all__: list[str] = []
