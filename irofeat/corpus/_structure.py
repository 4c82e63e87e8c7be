"""The parts of a text: clauses, halves, quotations and the reach of a negation."""

from typing import TYPE_CHECKING

import numpy as np

from irofeat.arrays import Segments, one_of
from irofeat.corpus._tags import Kind
from irofeat.languages import Pos, Tense, grammar_of

if TYPE_CHECKING:
    from irofeat.corpus._corpus import Corpus

NEGATION_REACH = 3


def punctuation_marks(corpus: "Corpus", marks: str) -> np.ndarray:
    """Mark the punctuation tokens that start with one of ``marks``."""
    vocabulary = corpus.vocabulary
    wanted = one_of(vocabulary.initials, *map(ord, marks))
    return corpus.per_token(wanted & (vocabulary.kinds == Kind.PUNCTUATION))


def finite_clauses(corpus: "Corpus") -> Segments:
    """Cut the texts after each end of a clause and each conjunction."""
    ends = corpus.ends_clause | one_of(corpus.pos, Pos.CCONJ, Pos.SCONJ)
    return corpus.segments.split(corpus.segments.shift(ends, 1))


def clause_ends(corpus: "Corpus") -> np.ndarray:
    grammar = grammar_of(corpus.language.code)
    return punctuation_marks(corpus, ".,;:!?—") | corpus.among(grammar.contrastives)


def negation_scope(texts: Segments, negations: np.ndarray, barriers: np.ndarray) -> np.ndarray:
    """Mark the few items after each negation, up to a barrier or the end of its segment."""
    reached = np.zeros(len(negations), bool)
    front = negations.nonzero()[0]
    for _ in range(NEGATION_REACH if len(front) else 0):
        front = front[front + 1 < len(negations)] + 1
        front = front[(texts.position[front] > 0) & ~barriers[front]]
        reached[front] = True
    return reached


def negated_tokens(corpus: "Corpus") -> np.ndarray:
    if not corpus.is_negation.any():
        return corpus.is_negation
    # A hashtag is an aside: "not again #happy" does not deny being happy.
    barriers = corpus.ends_clause | (corpus.kinds == Kind.HASHTAG)
    return negation_scope(corpus.segments, corpus.is_negation, barriers)


def second_half(corpus: "Corpus") -> np.ndarray:
    texts = corpus.segments
    return texts.running_count(corpus.is_word) > texts.spread(texts.count(corpus.is_word) // 2)


def quotations(corpus: "Corpus") -> tuple[np.ndarray, np.ndarray]:
    """Mark the quotation marks that open a span, and the tokens inside such spans.

    Double marks pair up in order. A single mark opens only before a token and closes only
    after one, so that ``the dogs' bowls`` quotes nothing.
    """
    texts = corpus.segments
    double = punctuation_marks(corpus, '"').nonzero()[0]
    marks = Segments(np.bincount(texts.owner[double], minlength=len(texts)))
    opens = (marks.position % 2 == 0) & (marks.position + 1 < marks.spread(marks.sizes))
    pairs = [(double[opens], double[opens.nonzero()[0] + 1])]

    single = punctuation_marks(corpus, "'").nonzero()[0]
    if len(single) > 1:
        touches_previous = corpus.spans[single, 0] == corpus.spans[single - 1, 1]
        touches_next = corpus.spans[single[:-1], 1] == corpus.spans[single[:-1] + 1, 0]
        after_word = touches_previous & corpus.is_word[single - 1]
        same_text = texts.owner[single[:-1]] == texts.owner[single[1:]]
        paired = ~after_word[:-1] & touches_next & touches_previous[1:] & same_text
        pairs.append((single[:-1][paired], single[1:][paired]))

    openers = np.zeros(len(corpus.type_ids), bool)
    depth = np.zeros(len(corpus.type_ids), np.int8)
    for starts, stops in pairs:
        openers[starts] = True
        depth[starts + 1] += 1
        depth[stops] -= 1
    return openers, depth.cumsum(dtype=np.int8) > 0


def merge_compound_tenses(corpus: "Corpus", tense: np.ndarray) -> np.ndarray:
    """Give an auxiliary and its participle one tense: past for a perfect, else the auxiliary's."""
    verbs = (one_of(corpus.pos, Pos.VERB, Pos.AUX) | (tense != Tense.NONE)).nonzero()[0]
    first, second = verbs[:-1], verbs[1:]
    clause = finite_clauses(corpus).owner
    is_pair = (tense[second] == Tense.PAST) & (clause[first] == clause[second])
    first, second = first[is_pair], second[is_pair]
    grammar = grammar_of(corpus.language.code)
    is_perfect = corpus.vocabulary.among(grammar.perfect_auxiliaries)
    is_perfect = is_perfect[corpus.type_ids[first]]
    # A subject in between starts a new clause: "I'm sure he left".
    n_nominals = one_of(corpus.pos, Pos.NOUN, Pos.PROPN, Pos.PRON).cumsum(dtype=np.int32)
    is_passive = (corpus.pos[first] != Pos.VERB) & (n_nominals[first] == n_nominals[second])
    merged = tense.copy()
    merged[first[is_perfect]] = merged[second[is_passive & ~is_perfect]] = Tense.NONE
    return merged
