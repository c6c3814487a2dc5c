"""This topic's public names."""

__all__: list[str] = []
