"""The clash between what a text says and what its targets usually evoke."""

__all__: list[str] = []
