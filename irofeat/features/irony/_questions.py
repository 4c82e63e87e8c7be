"""Questions that want no answer. A sentence counts once, by its formula or else by its form.

By formula
    A term of ``rhetorical_questions`` counts in a sentence that ends in a question mark. Without
    the mark, it must open its sentence, after one word at most.
By form
    A sentence that ends in a question mark counts if it

    - is exclaimed too: *?!*;
    - has a negation among its first three words: *isn't that lovely?*; or
    - is followed up by the writer, with a statement of two words or more.

    A term of ``real_question`` in the sentence (*does anyone*, *please*) rules that out.
"""

from collections.abc import Mapping

import numpy as np

from irofeat.arrays import run_starts
from irofeat.features._spans import NO_SPANS, Spans
from irofeat.features.irony._sentences import Sentences

_MAX_WORDS_BEFORE_FORMULA = 1
_MAX_WORDS_BEFORE_NEGATION = 2
_MIN_WORDS_OF_STATEMENT = 2


def rhetorical_questions(sentences: Sentences, listed: Mapping[str, Spans]) -> Spans:
    """Return the formula of each rhetorical question, or all of one that has no formula."""
    corpus = sentences.corpus
    formulas = listed.get("rhetorical_questions", NO_SPANS)
    if not len(formulas.starts) and not corpus.vocabulary.asks.any():
        return NO_SPANS
    offsets = sentences.tokens.offsets
    last_types = corpus.type_ids[offsets[1:] - 1]
    asks = corpus.vocabulary.asks[last_types]

    own = sentences.of(formulas)
    opens = sentences.n_words(offsets[own], formulas.starts) <= _MAX_WORDS_BEFORE_FORMULA
    formulas = formulas.select(asks[own] | opens)
    formulas = formulas.select(run_starts(sentences.of(formulas)))

    is_candidate = asks.copy()
    is_candidate[sentences.of(formulas)] = False
    is_candidate[sentences.of(listed.get("real_question", NO_SPANS))] = False
    questions = is_candidate.nonzero()[0]
    is_rhetorical = corpus.vocabulary.contains("!")[last_types[questions]]
    is_rhetorical |= _opens_with_negation(sentences, questions)
    is_rhetorical |= _is_followed_up(sentences, questions, asks)
    return formulas.join(_from_first_word(sentences, questions[is_rhetorical]))


def _opens_with_negation(sentences: Sentences, questions: np.ndarray) -> np.ndarray:
    negations = Spans.of_tokens(sentences.corpus.is_negation)
    own = sentences.of(negations)
    n_before = sentences.n_words(sentences.tokens.offsets[own], negations.starts)
    return np.isin(questions, own[n_before <= _MAX_WORDS_BEFORE_NEGATION], kind="table")


def _is_followed_up(sentences: Sentences, questions: np.ndarray, asks: np.ndarray) -> np.ndarray:
    offsets, rows = sentences.tokens.offsets, sentences.corpus.segments.owner
    # A batch's last sentence stands in for its own next, and is no statement.
    following = np.minimum(questions + 1, len(asks) - 1)
    starts, stops = offsets[following], offsets[following + 1]
    is_statement = ~asks[following] & (sentences.n_words(starts, stops) >= _MIN_WORDS_OF_STATEMENT)
    return is_statement & (rows[starts] == rows[starts - 1])


def _from_first_word(sentences: Sentences, chosen: np.ndarray) -> Spans:
    """Return some sentences, less what comes before their first word, such as mentions."""
    items, tokens = sentences.tokens.take(chosen)
    firsts = tokens.first(sentences.corpus.is_word[items])
    return Spans.between(items[firsts], sentences.tokens.offsets[chosen + 1]).select(firsts >= 0)
