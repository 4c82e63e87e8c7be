"""Features of polarity and affect."""

from irofeat.features.sentiment._expressions import Modifiers, find_praise, spans_by_category
from irofeat.features.sentiment._lexicon_categories import LexiconCategories
from irofeat.features.sentiment._lexicon_sentiment import LexiconSentiment
from irofeat.features.sentiment._polarity_contrast import PolarityContrast
from irofeat.features.sentiment._vad import VadScores, mark_vad, mean_vad, norms_note
from irofeat.features.sentiment._vader import VaderScores
from irofeat.features.sentiment.clash import SentimentClash

__all__ = [
    "LexiconCategories",
    "LexiconSentiment",
    "Modifiers",
    "PolarityContrast",
    "SentimentClash",
    "VadScores",
    "VaderScores",
    "find_praise",
    "mark_vad",
    "mean_vad",
    "norms_note",
    "spans_by_category",
]
