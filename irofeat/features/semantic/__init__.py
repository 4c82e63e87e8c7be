"""Features of word and text meaning."""

from irofeat.features.semantic._emotion_scores import EmotionScores
from irofeat.features.semantic._language_model import LanguageModelFeature
from irofeat.features.semantic._transformer_embeddings import TransformerEmbeddings
from irofeat.features.semantic._word2vec_clusters import Word2VecClusters
from irofeat.features.semantic._word_embeddings import WordEmbeddings
from irofeat.features.semantic._wordnet_features import WordNetFeatures

__all__ = [
    "EmotionScores",
    "LanguageModelFeature",
    "TransformerEmbeddings",
    "Word2VecClusters",
    "WordEmbeddings",
    "WordNetFeatures",
]
