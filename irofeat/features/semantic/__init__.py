"""Features of word and text meaning."""

__all__: list[str] = []
