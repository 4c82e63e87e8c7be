"""Irony and sarcasm features for scikit-learn, in English, Dutch and Italian."""

import importlib
from types import ModuleType

from irofeat.compose._author_vocabulary import AuthorVocabulary
from irofeat.compose._dask import apply_to_dask
from irofeat.compose._extract_features import extract_features
from irofeat.compose._irony_features import IronyFeatures
from irofeat.compose._per_author import PerAuthor
from irofeat.corpus import Corpus, Language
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
from irofeat.features.semantic import (
    EmotionScores,
    LanguageModelFeature,
    TransformerEmbeddings,
    Word2VecClusters,
    WordEmbeddings,
    WordNetFeatures,
)
from irofeat.features.sentiment._lexicon_categories import LexiconCategories
from irofeat.features.sentiment._lexicon_sentiment import LexiconSentiment
from irofeat.features.sentiment._polarity_contrast import PolarityContrast
from irofeat.features.sentiment._vad import VadScores
from irofeat.features.sentiment._vader import VaderScores
from irofeat.features.sentiment.clash import SentimentClash
from irofeat.features.syntactic._grammar import GrammarFeatures
from irofeat.features.syntactic._pos_counts import PosCounts
from irofeat.inspection import (
    Ablation,
    Audit,
    ClassComparison,
    Explanation,
    Importance,
    ablate,
    audit,
    compare_classes,
    describe_features,
    explain,
    feature_importance,
)
from irofeat.lexicons import Lexicon, fetch_lexicon
from irofeat.utils._caching import clear_caches
from irofeat.utils._progress import set_progress

__version__ = "0.1.0"

__all__ = [
    "Ablation",
    "Audit",
    "AuthorVocabulary",
    "BaseTextTransformer",
    "ClassComparison",
    "Congruity",
    "Corpus",
    "EmotionScores",
    "Explanation",
    "FloodingCounter",
    "GrammarFeatures",
    "Importance",
    "IronyFeatures",
    "Language",
    "LanguageModelFeature",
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
    "SentimentClash",
    "StyleCounts",
    "TransformerEmbeddings",
    "VadCongruity",
    "VadScores",
    "VaderScores",
    "Word2VecClusters",
    "WordEmbeddings",
    "WordNetFeatures",
    "ablate",
    "apply_to_dask",
    "audit",
    "clear_caches",
    "compare_classes",
    "describe_features",
    "explain",
    "extract_features",
    "feature_importance",
    "fetch_lexicon",
    "set_progress",
]


def __getattr__(name: str) -> ModuleType:
    # These import much of scikit-learn, so they wait until they are used.
    if name in ("datasets", "models", "recipes"):
        return importlib.import_module(f"irofeat.{name}")
    raise AttributeError(f"module 'irofeat' has no attribute {name!r}")
