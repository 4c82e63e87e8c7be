"""The shape of a text as a turn in a conversation: how it opens, and how long it goes on."""

import numpy as np

from irofeat.arrays import run_starts
from irofeat.corpus import Corpus
from irofeat.features._spans import Spans

# Fewer words than this are a mere reaction, and more are an account or an argument.
_MIN_WORDS, _MAX_WORDS, _MAX_SENTENCES = 4, 25, 2


def at_opening(corpus: Corpus, spans: Spans) -> Spans:
    """Keep the spans that start at their text's first word."""
    first_words = corpus.segments.first(corpus.is_word)
    return spans.select(first_words[corpus.segments.owner[spans.starts]] == spans.starts)


def one_liners(corpus: Corpus) -> Spans:
    """Return the words of each text that is short enough for a quip."""
    words, texts = corpus.is_word.nonzero()[0], corpus.segments.select(corpus.is_word)
    sentences = corpus.lines.owner + corpus.ends_sentence.cumsum(dtype=np.int32)
    is_quip = (texts.sizes >= _MIN_WORDS) & (texts.sizes <= _MAX_WORDS)
    is_quip &= texts.count(run_starts(sentences[words])) <= _MAX_SENTENCES
    return Spans.between(
        words[texts.offsets[:-1][is_quip]], words[texts.offsets[1:][is_quip] - 1] + 1
    )
