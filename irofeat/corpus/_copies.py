"""Which texts are copies of each other."""

import numpy as np
import regex

from irofeat.arrays import factorize_strings, lengths
from irofeat.corpus._corpus import Corpus
from irofeat.corpus._normalize import MENTION, URL

_DECORATION = regex.compile(rf"{MENTION}|{URL}|\W")
_MIN_LETTERS = 16


def exact_copies(corpus: Corpus) -> np.ndarray:
    """Number the texts so that equal ones, letter case and spacing aside, share a number."""
    return factorize_strings(text.lower().replace(" ", "") for text in corpus.texts)[1]


def near_copies(corpus: Corpus) -> np.ndarray:
    """Number the texts so that copies share a number.

    Beyond a few words, copies may also differ in emoji, punctuation, mentions and URLs.
    """
    letters = [_DECORATION.sub("", text.lower()) for text in corpus.texts]
    loose, strict = factorize_strings(letters)[1], exact_copies(corpus)
    return np.where(lengths(letters) >= _MIN_LETTERS, loose, len(corpus) + strict)
