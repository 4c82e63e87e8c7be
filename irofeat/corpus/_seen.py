"""Knowing a model's training texts again, by hashes that are saved with it.

``Corpus.copies`` cannot serve, since its numbers hold only within one batch.
"""

import re

import numpy as np

from irofeat.arrays import hash_strings
from irofeat.corpus._corpus import Corpus

_RETWEETING = r"^rt\b|(?:via )?@user:?|<url>"
_NOT_WORDS = re.compile(rf"{_RETWEETING}|#\w+|\W")
_NOT_CONTENT = re.compile(rf"{_RETWEETING}|\s")


def hash_texts(corpus: Corpus) -> np.ndarray:
    """Hash each text by its words or, if it has none, by its hashtags, emoji and punctuation."""
    texts = map(str.lower, corpus.texts)
    return hash_strings([_NOT_WORDS.sub("", text) or _NOT_CONTENT.sub("", text) for text in texts])


def are_seen(corpus: Corpus, hashes: np.ndarray) -> np.ndarray:
    """Mark the texts that are among the hashed ones."""
    # Models of format 3 hold these, and their texts are no longer there to hash again.
    by_content = hash_strings([_NOT_CONTENT.sub("", text.lower()) for text in corpus.texts])
    return np.isin(hash_texts(corpus), hashes) | np.isin(by_content, hashes)
