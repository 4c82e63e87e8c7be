"""Features of words and characters as written."""

from irofeat.features.lexical._flooding import FloodingCounter
from irofeat.features.lexical._lix import LiX
from irofeat.features.lexical._misspellings import Misspellings
from irofeat.features.lexical._ngrams import NgramFeatures
from irofeat.features.lexical._platform import PlatformCounts
from irofeat.features.lexical._punctuation import PunctuationCounts
from irofeat.features.lexical._style import StyleCounts

__all__ = [
    "FloodingCounter",
    "LiX",
    "Misspellings",
    "NgramFeatures",
    "PlatformCounts",
    "PunctuationCounts",
    "StyleCounts",
]
