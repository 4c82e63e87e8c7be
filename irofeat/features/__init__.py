"""The transformers, one a file, and their base class."""

from irofeat.features._base import BaseTextTransformer
from irofeat.features._columns import Columns, Matrix
from irofeat.features._context_base import BaseContextTransformer
from irofeat.features._frame_names import frame_names
from irofeat.features._reuse import reusing_values
from irofeat.features._spans import Spans
from irofeat.features._wrapping import (
    WrappingTransformer,
    call_for_matrix,
    lang_parameters,
    meanings_of,
)
from irofeat.features.context import Congruity, VadCongruity
from irofeat.features.irony import IronyMarkers, IronyTags
from irofeat.features.lexical import (
    FloodingCounter,
    LiX,
    Misspellings,
    NgramFeatures,
    PlatformCounts,
    PunctuationCounts,
    StyleCounts,
)
from irofeat.features.semantic import (
    EmotionScores,
    LanguageModelFeature,
    TransformerEmbeddings,
    Word2VecClusters,
    WordEmbeddings,
    WordNetFeatures,
)
from irofeat.features.sentiment import (
    LexiconCategories,
    LexiconSentiment,
    PolarityContrast,
    SentimentClash,
    VaderScores,
    VadScores,
)
from irofeat.features.syntactic import GrammarFeatures, PosCounts

__all__ = [
    "BaseContextTransformer",
    "BaseTextTransformer",
    "Columns",
    "Congruity",
    "EmotionScores",
    "FloodingCounter",
    "GrammarFeatures",
    "IronyMarkers",
    "IronyTags",
    "LanguageModelFeature",
    "LexiconCategories",
    "LexiconSentiment",
    "LiX",
    "Matrix",
    "Misspellings",
    "NgramFeatures",
    "PlatformCounts",
    "PolarityContrast",
    "PosCounts",
    "PunctuationCounts",
    "SentimentClash",
    "Spans",
    "StyleCounts",
    "TransformerEmbeddings",
    "VadCongruity",
    "VadScores",
    "VaderScores",
    "Word2VecClusters",
    "WordEmbeddings",
    "WordNetFeatures",
    "WrappingTransformer",
    "call_for_matrix",
    "frame_names",
    "lang_parameters",
    "meanings_of",
    "reusing_values",
]
