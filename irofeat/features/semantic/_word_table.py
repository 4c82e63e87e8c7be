"""The words that a fitted transformer knows."""

import numpy as np

from irofeat.corpus import Corpus
from irofeat.corpus._vocabulary import look_up
from irofeat.utils._caching import lazy
from irofeat.utils._persistence import Stored


class WordTable(Stored):
    """Lower-case words with a number each: a symbol, a cluster or the row of a vector."""

    def __init__(self, words: list[str], numbers: np.ndarray) -> None:
        self.words = words
        self.numbers = numbers.astype(np.int32)

    def find(self, corpus: Corpus, default: int = -1) -> np.ndarray:
        """Return each token's number."""
        return corpus.per_token(look_up(corpus.vocabulary.forms, self._by_word, default))

    @lazy
    def _by_word(self) -> dict[str, int]:
        return dict(zip(self.words, self.numbers.tolist(), strict=True))
