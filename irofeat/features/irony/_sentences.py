"""Where a formula stands: in which sentence, and near what."""

import numpy as np

from irofeat.arrays import Segments
from irofeat.corpus import Corpus
from irofeat.features._spans import Spans
from irofeat.utils import computed_once

_MAX_WORDS_OF_SHORT = 4


class Sentences:
    """A corpus's lines, cut right after each end mark, which is then a sentence's last token.

    The rules for questions read that token. ``whole_sentences`` would not do, since it keeps emoji,
    hashtags and closing marks after the end mark, and runs on in *"Really?" he asked*.
    """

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

    def is_short(self, spans: Spans) -> np.ndarray:
        """Mark the spans whose sentence is too short to have a subject of its own."""
        own, offsets = self.of(spans), self.tokens.offsets
        return self.n_words(offsets[own], offsets[own + 1]) <= _MAX_WORDS_OF_SHORT

    def has_near(self, spans: Spans, others: Spans, reach: np.ndarray | int = 1) -> np.ndarray:
        """Mark the spans with one of ``others`` beside them, at most ``reach`` sentences away."""
        texts = self.corpus.segments
        rows = texts.owner[spans.starts]
        own = self.of(spans)
        offsets = self.tokens.offsets
        starts = np.maximum(offsets.take(own - reach, mode="clip"), texts.offsets[rows])
        stops = np.minimum(offsets.take(own + reach + 1, mode="clip"), texts.offsets[rows + 1])
        lasts = np.sort(others.stops - 1)
        has_before = lasts.searchsorted(starts) < lasts.searchsorted(spans.starts)
        has_after = others.starts.searchsorted(spans.stops) < others.starts.searchsorted(stops)
        return has_before | has_after
