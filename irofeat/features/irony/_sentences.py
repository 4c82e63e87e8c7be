"""Where a formula stands: in which sentence, and near what."""

import numpy as np

from irofeat.arrays import Segments
from irofeat.corpus import Corpus
from irofeat.features._spans import Spans
from irofeat.utils import computed_once


class Sentences:
    """A corpus's lines, cut after each end of a sentence."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @computed_once
    def tokens(self) -> Segments:
        """Which tokens form each sentence."""
        lines = self.corpus.lines
        return lines.split(lines.shift(self.corpus.ends_sentence, 1))

    @computed_once
    def _n_words_before(self) -> np.ndarray:
        return np.append(np.int32(0), self.corpus.is_word.cumsum(dtype=np.int32))

    def n_words(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        """Count the words in each range of tokens."""
        return self._n_words_before[stops] - self._n_words_before[starts]

    def of(self, spans: Spans) -> np.ndarray:
        """Return the sentence in which each span starts."""
        return self.tokens.owner[spans.starts]

    def has_near(self, spans: Spans, others: Spans) -> np.ndarray:
        """Mark the spans with one of ``others`` beside them, at most one sentence away."""
        texts = self.corpus.segments
        rows = texts.owner[spans.starts]
        own = self.of(spans)
        starts = np.maximum(self.tokens.offsets.take(own - 1, mode="clip"), texts.offsets[rows])
        stops = np.minimum(self.tokens.offsets.take(own + 2, mode="clip"), texts.offsets[rows + 1])
        lasts = np.sort(others.stops - 1)
        has_before = lasts.searchsorted(starts) < lasts.searchsorted(spans.starts)
        has_after = others.starts.searchsorted(spans.stops) < others.starts.searchsorted(stops)
        return has_before | has_after
