"""Ways of writing a word that hold it at a distance."""

import numpy as np

from irofeat.arrays import Segments, one_of
from irofeat.corpus import (
    Corpus,
    Kind,
    Pos,
    is_emphasis_mark,
    load_dictionary,
    punctuation_marks,
    quoted_ranges,
)
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.lexicons import Matches

_MAX_QUOTED_TOKENS = _MAX_STRESSED_TOKENS = 3
_MIN_SPACED_LETTERS = 4
# "sUrE" changes case at each letter; "McDonald" and "LeBron" do so less often than this.
_MIN_CASE_CHANGES, _MIN_CHANGING_SHARE = 3, 0.65


def scare_quotes(corpus: Corpus) -> Spans:
    """Find a few quoted words within a sentence, other than a title, name, letter or speech."""
    lines, types = corpus.lines, corpus.vocabulary
    starts, stops = quoted_ranges(corpus)
    if not len(starts):
        return NO_SPANS
    inner = Spans.between(starts + 1, stops - 1).join()
    n_tokens = inner.stops - inner.starts
    is_short = n_tokens <= _MAX_QUOTED_TOKENS
    is_name = corpus.per_token(types.is_capitalized)[inner.starts]
    # American usage puts a full stop inside the marks even of one word.
    is_speech = inner.n_marked(corpus.ends_sentence) > (n_tokens == 2)
    is_speech |= lines.shift(punctuation_marks(corpus, ":"), 2)[inner.starts]
    is_letter = (types.n_characters[corpus.type_ids[inner.starts]] == 1) & (n_tokens == 1)
    n_words = inner.n_marked(corpus.is_word)
    is_part = n_words < lines.count(corpus.is_word)[lines.owner[inner.starts]]
    inner = inner.select(is_short & (n_words > 0) & is_part & ~(is_name | is_letter | is_speech))
    return Spans.between(inner.starts - 1, inner.stops + 1).outermost()


def can_be_doubted(corpus: Corpus, quotes: Spans) -> np.ndarray:
    """Mark the quotations of one known word, or of a few with an adjective: *"big twists"*.

    Unknown words are mostly names or mentions, and other phrases titles or speech.
    """
    inner = Segments(quotes.stops - quotes.starts)
    tokens = inner.ranges(quotes.starts)
    is_word = corpus.is_word[tokens]
    is_unknown = is_word & ~_are_listed(corpus, corpus.type_ids[tokens])
    describes = inner.count(corpus.pos[tokens] == Pos.ADJ) > 0
    return (inner.count(is_unknown) == 0) & (describes | (inner.count(is_word) == 1))


def alternating_case(corpus: Corpus) -> Spans:
    """Find the runs of words written as in *sUrE tHiNg*."""
    types = corpus.vocabulary
    changes = types.n_case_changes
    alternates = (changes >= _MIN_CASE_CHANGES) & (types.kinds == Kind.WORD)
    alternates &= changes >= _MIN_CHANGING_SHARE * (types.n_letters - 1)
    # Codes and the like alternate too, so a word must be one.
    alternates[alternates] = _are_listed(corpus, alternates.nonzero()[0])
    if not alternates.any():
        return NO_SPANS
    may_join = corpus.per_token(alternates | ((changes > 0) & ~types.is_capitalized))
    runs = Spans.of_runs(may_join, corpus.lines)
    return runs.select(runs.n_marked(corpus.per_token(alternates)) > 0)


def spaced_letters(corpus: Corpus) -> Spans:
    """Find words written as in *s u r e*."""
    types = corpus.vocabulary
    is_letter = corpus.per_token((types.kinds == Kind.WORD) & (types.n_characters == 1))
    return Spans.of_runs(is_letter, corpus.lines, _MIN_SPACED_LETTERS)


def stressed_words(corpus: Corpus, is_intensifier: np.ndarray, evaluations: Matches) -> Spans:
    """Find a few words between emphasis marks, or in capitals within a lower-case text."""
    spans = _in_capitals(corpus, is_intensifier, evaluations).join(_between_marks(corpus))
    return spans.select(spans.stops - spans.starts <= _MAX_STRESSED_TOKENS + 2).outermost()


def _in_capitals(corpus: Corpus, is_intensifier: np.ndarray, evaluations: Matches) -> Spans:
    types, texts = corpus.vocabulary, corpus.segments
    is_capitals = corpus.per_token(types.is_capitals)
    if not is_capitals.any():
        return NO_SPANS
    runs = Spans.of_runs(is_capitals, corpus.lines)
    # Capitals stress nothing if they are an acronym, or how the whole text is written.
    is_word = types.is_capitals.copy()
    is_word[is_word] = _are_listed(corpus, is_word.nonzero()[0])
    # Of two-letter words, most in capitals are acronyms too: US, IT, PM.
    is_telling = corpus.per_token(is_word & (types.n_letters > 2))
    # Word lists hold names such as NATO too, as nouns. A noun that evaluates, LOVE, is no name.
    may_be_name = one_of(corpus.pos, Pos.NOUN, Pos.PROPN)
    may_be_name[evaluations.tokens] = False
    is_telling &= ~may_be_name
    is_telling |= corpus.is_negation | is_intensifier
    is_rare = 2 * texts.count(is_capitals) < texts.count(corpus.is_word)
    is_stressed = runs.n_marked(is_telling) > 0
    return runs.select(is_stressed & is_rare[texts.owner[runs.starts]])


def _between_marks(corpus: Corpus) -> Spans:
    lines = corpus.lines
    is_mark = is_emphasis_mark(corpus) | corpus.per_token(corpus.vocabulary.among({"✨"}))
    if not is_mark.any():
        return NO_SPANS
    words = Spans.of_runs(corpus.is_word, lines)
    is_enclosed = lines.shift(is_mark, 1)[words.starts] & lines.shift(is_mark, -1)[words.stops - 1]
    words = words.select(is_enclosed)
    if len(words.starts):
        # In "2 * 3 * 4" and "f*ck th*s" the marks do not hug the words from outside.
        touches = np.append(corpus.touches_previous[1:], False)
        is_within = corpus.is_word[words.starts - 2] & touches[words.starts - 2]
        words = words.select(touches[words.starts - 1] & touches[words.stops - 1] & ~is_within)
    return Spans.between(words.starts - 1, words.stops + 1)


def _are_listed(corpus: Corpus, types: np.ndarray) -> np.ndarray:
    return corpus.vocabulary.among(load_dictionary(corpus.language.code).words, types)
