"""Features of word and text meaning."""

from irofeat.features.semantic._language_model import LanguageModelFeature

__all__ = ["LanguageModelFeature"]
