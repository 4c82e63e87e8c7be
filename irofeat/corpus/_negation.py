"""Which words negate, and how far that reaches."""

import re
from functools import cache, lru_cache

import numpy as np

from irofeat.arrays import Segments, one_of, take_strings
from irofeat.corpus._language import Language
from irofeat.corpus._spellings import Spellings
from irofeat.corpus._tags import Kind
from irofeat.languages import grammar_of
lazy from irofeat.corpus._corpus import Corpus

NEGATION_REACH = 3
# Claps go between the words of one clause, for emphasis.
_CLAP = ord("👏")


def negating_types(spellings: Spellings, language: Language) -> np.ndarray:
    """Mark the types that are a negation word, also if flooded or stressed: *neverrr*, *géén*."""
    words = _with_doubled_ends(language.negation_words)
    marked = spellings.vocabulary.among(words)
    if plainer := take_strings(spellings.table, spellings.plainer_ids):
        marked[spellings.plainer_types[[word in words for word in plainer]]] = True
    return marked


@lru_cache(maxsize=32)
def _with_doubled_ends(words: frozenset[str]) -> frozenset[str]:
    """Add "nott" and "neverr", which are too short a run to count as flooding."""
    return words | {word + word[-1] for word in words}


def negation_scope(
    texts: Segments, negations: np.ndarray, barriers: np.ndarray, is_light: np.ndarray | None = None
) -> np.ndarray:
    """Mark the few items after each negation, up to a barrier or the end of its segment.

    Light items use up none of the reach, unless there are many.
    """
    reached = np.zeros(len(negations), bool)
    front = negations.nonzero()[0]
    left = np.full(len(front), NEGATION_REACH)
    for _ in range(2 * NEGATION_REACH):
        following = np.minimum(front + 1, len(negations) - 1)
        goes_on = (left > 0) & (following > front) & (texts.position[following] > 0)
        goes_on &= ~barriers[following]
        if not goes_on.any():
            break
        front = following[goes_on]
        left = left[goes_on] - (1 if is_light is None else ~is_light[front])
        reached[front] = True
    return reached


def negated_tokens(corpus: Corpus) -> np.ndarray:
    if not corpus.is_negation.any():
        return corpus.is_negation
    types = corpus.vocabulary
    # A hashtag is an aside, as in "not again #happy", unless it is what is denied: "not #happy".
    is_aside = one_of(types.kinds, Kind.HASHTAG, Kind.URL, Kind.EMOJI, Kind.EMOTICON)
    # Marks of emphasis and quotation neither end the reach nor use it up.
    is_mark = one_of(types.initials, _CLAP, *b"*_~\"'") & (types.n_letters == 0)
    tokens, lines = corpus.lines.take(corpus.lines.count(corpus.is_negation).nonzero()[0])
    is_counted = ~is_mark.take(corpus.type_ids[tokens])
    tokens, lines = tokens[is_counted], lines.select(is_counted)
    negations = corpus.is_negation[tokens]
    barriers = corpus.ends_clause[tokens] | is_aside.take(corpus.type_ids[tokens])
    denied = negations[:-1].nonzero()[0] + 1
    denied_types = corpus.type_ids[tokens[denied]]
    is_hashtag = types.kinds[denied_types] == Kind.HASHTAG
    barriers[denied[is_hashtag]] = False
    _apply_idioms(corpus, tokens, lines, negations, barriers)
    negated = np.zeros(len(corpus.type_ids), bool)
    is_light = types.among(grammar_of(corpus.language.code).light_words, corpus.type_ids[tokens])
    negated[tokens[negation_scope(lines, negations, barriers, is_light)]] = True
    return negated


def _apply_idioms(
    corpus: Corpus,
    tokens: np.ndarray,
    lines: Segments,
    negations: np.ndarray,
    barriers: np.ndarray,
) -> None:
    """Raise a barrier after the last word of "no doubt", and switch off "never been so"."""
    grammar, types = grammar_of(corpus.language.code), corpus.vocabulary
    openings, last_words, idiom = _compile_idioms(grammar.negation_idioms)
    reached = negation_scope(lines, negations, barriers).nonzero()[0]
    reached_types = corpus.type_ids[tokens[reached]]
    absorbing = reached[types.among(grammar.negation_absorbers, reached_types)]
    following = absorbing + 1
    barriers[following[following < len(barriers)]] = True
    candidates = np.append(reached, negations.nonzero()[0])
    candidate_types = corpus.type_ids[tokens[candidates]]
    candidates = candidates[types.among(last_words, candidate_types)]
    before = tokens.take(candidates[:, None] - np.arange(1, NEGATION_REACH + 2), mode="clip")
    opens = types.among(openings, corpus.type_ids[before.ravel()]).reshape(before.shape)
    for last in candidates[opens.any(axis=1)].tolist():
        first = last - min(lines.position[last], NEGATION_REACH + 1)
        words = take_strings(types.forms, corpus.type_ids[tokens[first : last + 1]])
        if match := idiom.search(" ".join(words)):
            negations[last - match[0].count(" ") : last + 1] = False


@cache
def _compile_idioms(
    idioms: tuple[str, ...],
) -> tuple[frozenset[str], frozenset[str], re.Pattern[str]]:
    """Return the words that can open and end an idiom, and a pattern for words that end in one."""
    openings, last_words = (
        frozenset(word for idiom in idioms for word in idiom.split()[place].split("|"))
        for place in (0, -1)
    )
    patterns = [
        "".join(r"(?:\S+ )?" if word == "?" else f"(?:{word})(?: |$)" for word in idiom.split())
        for idiom in idioms
    ]
    return openings, last_words, re.compile(rf"(?<!\S)(?:{'|'.join(patterns) or '(?!)'})$")
