"""The clash between what a text says and what its targets usually evoke."""

from irofeat.features.sentiment.clash._cues import WEIGHTS_FILE, probability
from irofeat.features.sentiment.clash._directed_method import MIN_CLASH
from irofeat.features.sentiment.clash._transformer import SentimentClash

__all__ = ["MIN_CLASH", "WEIGHTS_FILE", "SentimentClash", "probability"]
