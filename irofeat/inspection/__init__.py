"""Tools to understand a model and its data."""

__all__: list[str] = []
