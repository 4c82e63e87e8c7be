"""Whole sentences: the shared marks of their ends, with what belongs on either side of those."""

import numpy as np

from irofeat.arrays import Segments, one_of
from irofeat.corpus._corpus import Corpus
from irofeat.corpus._structure import punctuation_marks
from irofeat.corpus._tags import Kind


def whole_sentences(corpus: Corpus) -> Segments:
    """Return which tokens form each sentence. One without a word joins its neighbour."""
    texts = corpus.segments
    starts = _starts_after_marks(corpus) | (corpus.lines.position == 0)
    stretches = texts.split(starts)
    has_words = stretches.spread(stretches.count(corpus.kinds == Kind.WORD) > 0)
    starts &= has_words
    return texts.split(starts & (texts.running_count(starts) > 1))


def _starts_after_marks(corpus: Corpus) -> np.ndarray:
    """Mark the first token after each end mark and its tail, unless the sentence runs on."""
    lines = corpus.lines
    vocabulary = corpus.vocabulary
    is_lower = corpus.per_token((vocabulary.kinds == Kind.WORD) & (vocabulary.n_upper == 0))
    is_inside = ~_may_trail(corpus, is_lower)
    after_marks = lines.split(lines.shift(corpus.ends_sentence, 1))
    starts = is_inside & (after_marks.running_count(is_inside) == 1)
    # The first stretch of a line follows no mark.
    starts &= lines.position > after_marks.position
    # As in: "Really?" he asked. Or: I love it... not.
    is_ellipsis = punctuation_marks(corpus, ".") & corpus.per_token(vocabulary.n_characters > 1)
    may_run_on = is_ellipsis | punctuation_marks(corpus, "\"')],;")
    return starts & ~(is_lower & lines.shift(may_run_on, 1))


def _may_trail(corpus: Corpus, is_lower: np.ndarray) -> np.ndarray:
    """Mark what stays with a sentence after its end: closing marks, emoji, hashtags and links."""
    lines = corpus.lines
    is_attached = (corpus.kinds == Kind.PUNCTUATION) & corpus.touches_previous
    closes = punctuation_marks(corpus, ".!?)],;") | (is_attached & ~punctuation_marks(corpus, "(["))
    # In "Late again. #NS is great", the hashtag is a word of the next sentence.
    is_aside = (corpus.kinds == Kind.HASHTAG) & ~lines.shift(is_lower, -1)
    return closes | is_aside | one_of(corpus.kinds, Kind.EMOJI, Kind.EMOTICON, Kind.URL)
