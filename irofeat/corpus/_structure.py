"""The parts of a text: sentences, clauses, halves and quotations."""

import numpy as np

from irofeat.arrays import Segments, one_of
from irofeat.corpus._tags import Kind
from irofeat.languages import Pos, Tense, grammar_of
lazy from irofeat.corpus._corpus import Corpus

_CLOSED = Pos.ADP, Pos.AUX, Pos.CCONJ, Pos.DET, Pos.PART, Pos.PRON, Pos.SCONJ


def punctuation_marks(corpus: Corpus, marks: str) -> np.ndarray:
    """Mark the punctuation tokens that start with one of ``marks``."""
    vocabulary = corpus.vocabulary
    wanted = one_of(vocabulary.initials, *map(ord, marks))
    return corpus.per_token(wanted & (vocabulary.kinds == Kind.PUNCTUATION))


def finite_clauses(corpus: Corpus) -> Segments:
    """Cut the texts after each end of a clause and each conjunction."""
    ends = corpus.ends_clause | one_of(corpus.pos, Pos.CCONJ, Pos.SCONJ)
    return corpus.lines.split(corpus.lines.shift(ends, 1))


def is_emphasis_mark(corpus: Corpus) -> np.ndarray:
    """Mark the asterisks, underscores and tildes of Markdown."""
    vocabulary = corpus.vocabulary
    return corpus.per_token(one_of(vocabulary.initials, *b"*_~") & (vocabulary.n_characters == 1))


def sentence_marks(corpus: Corpus) -> np.ndarray:
    """Mark ``!``, ``?`` and full stops, but not those of *Mr.*, *J.* or a list's *1.*"""
    marks, lines = punctuation_marks(corpus, ".!?"), corpus.lines
    vocabulary, grammar = corpus.vocabulary, grammar_of(corpus.language.code)
    is_dot = (vocabulary.initials == ord(".")) & (vocabulary.n_characters == 1)
    dots = corpus.per_token(is_dot).nonzero()[0]
    dots = dots[lines.position[dots] > 0]
    if not len(dots):
        return marks
    before, after = corpus.type_ids[dots - 1], corpus.type_ids.take(dots + 1, mode="clip")
    is_initial = (vocabulary.n_characters[before] == 1) & (vocabulary.n_upper[before] == 1)
    is_numbering = (vocabulary.kinds[before] == Kind.NUMBER) & (lines.position[dots] == 1)
    # An initial opens a line, or stands by another or after a name. "plan B." ends a sentence.
    earlier = corpus.type_ids[np.maximum(dots - 2, 0)]
    is_in_name = (
        (vocabulary.n_upper[earlier] > 0) | is_dot[earlier] | (vocabulary.n_characters[after] == 1)
    )
    is_initial &= (is_in_name | (lines.position[dots] == 1)) & ~vocabulary.among(
        grammar.one_letter_words, before
    )
    may_end = vocabulary.among(grammar.final_abbreviations, before) & (
        vocabulary.n_upper[after] == 0
    )
    marks[dots] = ~(
        vocabulary.among(grammar.abbreviations, before) | is_initial | is_numbering | may_end
    )
    # The last token of a line ends its sentence, whatever it follows.
    marks[dots[lines.position.take(dots + 1, mode="wrap") == 0]] = True
    return marks


def clause_ends(corpus: Corpus) -> np.ndarray:
    marks = punctuation_marks(corpus, ",;:()[]—–-") | corpus.ends_sentence
    words = corpus.vocabulary.among(grammar_of(corpus.language.code).contrastives)
    is_separator = one_of(corpus.vocabulary.initials, *map(ord, "|•·→►"))
    return marks | corpus.per_token(words | is_separator)


def second_half(corpus: Corpus) -> np.ndarray:
    texts = corpus.segments
    return texts.running_count(corpus.is_word) > texts.spread(texts.count(corpus.is_word) // 2)


def quoted_ranges(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Return where each quotation starts and stops, with its marks.

    Double marks pair up in order. A single mark opens only before a token and closes only
    after one, so that ``the dogs' bowls`` quotes nothing.
    """
    texts = corpus.segments
    double, single = (punctuation_marks(corpus, mark).nonzero()[0] for mark in "\"'")
    if len(double) + len(single) < 2:
        return double[:0], double[:0]
    marks = Segments(np.bincount(texts.owner[double], minlength=len(texts)))
    opens = (marks.position % 2 == 0) & (marks.position + 1 < marks.spread(marks.sizes))
    pairs = [(double[opens], double[opens.nonzero()[0] + 1])]

    if len(single) > 1:
        touches_previous = corpus.touches_previous[single]
        touches_next = corpus.touches_previous[single[:-1] + 1]
        after_word = touches_previous & corpus.is_word[single - 1]
        same_text = texts.owner[single[:-1]] == texts.owner[single[1:]]
        paired = ~after_word[:-1] & touches_next & touches_previous[1:] & same_text
        pairs.append((single[:-1][paired], single[1:][paired]))
    starts, lasts = np.hstack(pairs)
    return starts, lasts + 1


def quotations(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Mark the quotation marks that open a span, and the tokens inside such spans."""
    starts, stops = quoted_ranges(corpus)
    openers = np.zeros(len(corpus.type_ids), bool)
    depth = np.zeros(len(corpus.type_ids), np.int8)
    openers[starts] = True
    depth[starts + 1] += 1
    depth[stops - 1] -= 1
    return openers, depth.cumsum(dtype=np.int8) > 0


def merge_compound_tenses(corpus: Corpus, tense: np.ndarray) -> np.ndarray:
    """Give an auxiliary and its participle one tense: past for a perfect, else the auxiliary's."""
    verbs = (one_of(corpus.pos, Pos.VERB, Pos.AUX) | (tense != Tense.NONE)).nonzero()[0]
    first, second = verbs[:-1], verbs[1:]
    clause = finite_clauses(corpus).owner
    is_pair = (tense[second] == Tense.PAST) & (clause[first] == clause[second])
    first, second = first[is_pair], second[is_pair]
    grammar = grammar_of(corpus.language.code)
    is_perfect = corpus.vocabulary.among(grammar.perfect_auxiliaries)
    is_perfect = is_perfect[corpus.type_ids[first]]
    if not grammar.perfect_auxiliaries:
        # Without a language's rules, the commoner reading has to do.
        is_perfect = corpus.pos[first] == Pos.AUX
    # A subject in between starts a new clause: "I'm sure he left".
    n_nominals = one_of(corpus.pos, Pos.NOUN, Pos.PROPN, Pos.PRON).cumsum(dtype=np.int32)
    is_passive = (corpus.pos[first] != Pos.VERB) & (n_nominals[first] == n_nominals[second])
    merged = tense.copy()
    merged[first[is_perfect]] = merged[second[is_passive & ~is_perfect]] = Tense.NONE
    return merged


def is_content(corpus: Corpus) -> np.ndarray:
    """Mark the words that are not function words."""
    function_words = grammar_of(corpus.language.code).all_function_words()
    is_function = corpus.among(function_words) if function_words else one_of(corpus.pos, *_CLOSED)
    return (corpus.kinds == Kind.WORD) & ~is_function & ~corpus.ends_clause
