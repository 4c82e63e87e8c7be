"""Irony and sarcasm features for scikit-learn, in English, Dutch and Italian."""

from irofeat import inspection
from irofeat.compose._author_vocabulary import AuthorVocabulary
from irofeat.compose._dask import apply_to_dask
from irofeat.compose._extract_features import extract_features
from irofeat.compose._irony_features import IronyFeatures
from irofeat.compose._per_author import PerAuthor
from irofeat.corpus import Corpus, Language
from irofeat.features import semantic
from irofeat.features._base import BaseTextTransformer
from irofeat.features.context._congruity import Congruity
from irofeat.features.context._vad_congruity import VadCongruity
from irofeat.features.lexical._flooding import FloodingCounter
from irofeat.features.lexical._lix import LiX
from irofeat.features.lexical._misspellings import Misspellings
from irofeat.features.lexical._ngrams import NgramFeatures
from irofeat.features.lexical._platform import PlatformCounts
from irofeat.features.lexical._punctuation import PunctuationCounts
from irofeat.features.lexical._style import StyleCounts
from irofeat.features.semantic import *  # noqa: F403
from irofeat.features.sentiment import clash
from irofeat.features.sentiment._lexicon_categories import LexiconCategories
from irofeat.features.sentiment._lexicon_sentiment import LexiconSentiment
from irofeat.features.sentiment._polarity_contrast import PolarityContrast
from irofeat.features.sentiment._vad import VadScores
from irofeat.features.sentiment._vader import VaderScores
from irofeat.features.sentiment.clash import *  # noqa: F403
from irofeat.features.syntactic._grammar import GrammarFeatures
from irofeat.features.syntactic._pos_counts import PosCounts
from irofeat.inspection import *  # noqa: F403
from irofeat.lexicons import Lexicon, fetch_lexicon
from irofeat.utils._caching import clear_caches
from irofeat.utils._progress import set_progress

__version__ = "0.1.0"

__all__ = [
    "AuthorVocabulary",
    "BaseTextTransformer",
    "Congruity",
    "Corpus",
    "FloodingCounter",
    "GrammarFeatures",
    "IronyFeatures",
    "Language",
    "Lexicon",
    "LexiconCategories",
    "LexiconSentiment",
    "LiX",
    "Misspellings",
    "NgramFeatures",
    "PerAuthor",
    "PlatformCounts",
    "PolarityContrast",
    "PosCounts",
    "PunctuationCounts",
    "StyleCounts",
    "VadCongruity",
    "VadScores",
    "VaderScores",
    "apply_to_dask",
    "clear_caches",
    "extract_features",
    "fetch_lexicon",
    "set_progress",
]
__all__ += [*clash.__all__, *inspection.__all__, *semantic.__all__]
