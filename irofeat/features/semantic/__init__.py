"""Features of word and text meaning."""

from irofeat.features.semantic._language_model import LanguageModelFeature
from irofeat.features.semantic._word2vec_clusters import Word2VecClusters
from irofeat.features.semantic._word_embeddings import WordEmbeddings

__all__ = ["LanguageModelFeature", "Word2VecClusters", "WordEmbeddings"]
