"""The words that a fitted transformer knows."""

import numpy as np
from scipy import sparse

from irofeat.arrays import Segments, look_up
from irofeat.corpus import Corpus
from irofeat.utils import Stored, computed_once


class WordTable(Stored):
    """Lower-case words with a number each: a cluster, or the row of a vector."""

    def __init__(self, words: list[str], numbers: np.ndarray) -> None:
        self.words = words
        self.numbers = numbers.astype(np.int32)

    def find(self, corpus: Corpus) -> np.ndarray:
        """Return each token's number, or -1."""
        return corpus.per_token(look_up(corpus.vocabulary.forms, self._by_word))

    def count(self, corpus: Corpus, n_numbers: int) -> sparse.csr_matrix:
        """Count each number per text."""
        numbers = self.find(corpus)
        is_known = numbers >= 0
        return corpus.segments.select(is_known).matrix(numbers[is_known], n_numbers)

    def locate(self, corpus: Corpus, n_numbers: int) -> sparse.csr_matrix:
        """Mark each token's number, in a table of shape (n_tokens, n_numbers)."""
        numbers = self.find(corpus)
        is_known = numbers >= 0
        return Segments(is_known.astype(np.intp)).matrix(numbers[is_known], n_numbers)

    @computed_once
    def _by_word(self) -> dict[str, int]:
        return dict(zip(self.words, self.numbers.tolist(), strict=True))
