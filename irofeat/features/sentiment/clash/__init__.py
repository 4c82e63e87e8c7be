"""The clash between what a text says and what its targets usually evoke."""

from irofeat.features.sentiment.clash._transformer import SentimentClash

__all__ = ["SentimentClash"]
