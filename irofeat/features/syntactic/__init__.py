"""Features of word classes and grammar."""

from irofeat.features.syntactic._grammar import GrammarFeatures
from irofeat.features.syntactic._pos_counts import PosCounts

__all__ = ["GrammarFeatures", "PosCounts"]
