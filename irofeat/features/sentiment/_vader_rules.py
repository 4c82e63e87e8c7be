"""VADER's rules, applied to all lexicon hits of a corpus at once.

The vaderSentiment package takes time quadratic in a text's length. This follows its version
3.3.2 step for step, quirks included, and takes every constant from it.
"""

from collections import defaultdict
from heapq import heappush, heappushpop
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from vaderSentiment.vaderSentiment import C_INCR, N_SCALAR

from irofeat.arrays import Segments
from irofeat.corpus import Corpus
from irofeat.features.sentiment._vader_words import VaderTables, read_words, vader_tables

_BOOST_BY_DISTANCE = {1: 1.0, 2: 0.95, 3: 0.9}
# The places, relative to a hit, where an idiom overrules its valence; later ones win.
_IDIOM_PLACES = [(-3, -2), (-3, -2, -1), (-2, -1), (-2, -1, 0), (-1, 0), (0, 1), (0, 1, 2)]
_BOOSTER_PLACES = [(-3, -2), (-2, -1)]
_BEFORE, _AFTER = 3, 2


class Valences(NamedTuple):
    """The lexicon hits of a corpus, with what the final scores need besides."""

    values: np.ndarray
    hits: Segments
    #: The space-separated chunk of the corpus that each hit lies in.
    chunks: np.ndarray
    n_words: np.ndarray
    n_exclamations: np.ndarray
    n_questions: np.ndarray


def apply_rules(corpus: Corpus) -> Valences:
    """Return the valence of each lexicon hit, after every rule."""
    tables, chunks = vader_tables(), corpus.chunks
    words = read_words(chunks, tables)
    texts, ids, is_upper = words.per_chunk.merge(chunks.segments), words.ids, words.is_upper

    places = (tables.in_lexicon & (tables.boost == 0)).take(ids).nonzero()[0]
    rows = texts.owner[places]
    around = places + np.arange(-_BEFORE, _AFTER + 1)[:, None]
    exists = (around >= texts.offsets[rows]) & (around < texts.offsets[rows + 1])
    n_upper = texts.count(is_upper)
    stands_out = (
        is_upper.take(around, mode="clip") & ((n_upper > 0) & (n_upper < texts.sizes))[rows]
    )
    values = _score_hits(ids.take(around, mode="clip") * exists, stands_out, exists, tables)

    hits = Segments(np.bincount(rows, minlength=len(texts)))
    if (is_but := ids == tables.ids["but"]).any():
        _weigh_around_but(values, hits, places, texts.first(is_but))
    marks = chunks.count("!"), chunks.count("?")
    return Valences(
        values, hits, words.per_chunk.offsets.searchsorted(places, "right") - 1, texts.sizes, *marks
    )


def _score_hits(
    window: np.ndarray, stands_out: np.ndarray, exists: np.ndarray, tables: VaderTables
) -> np.ndarray:
    """Score the hits, given the word ids from three places before each to two after."""
    if not window.size:
        return np.zeros(0)
    ids = tables.ids
    at = dict(enumerate(window, -_BEFORE))
    in_lexicon = tables.in_lexicon[window]

    def is_word(place: int, word: str, other: str | None = None) -> np.ndarray:
        found = at[place] == ids[word]
        return found if other is None else found | (at[place] == ids[other])

    listed = tables.valence[at[0]]
    value = np.where(is_word(0, "no") & in_lexicon[_BEFORE + 1], 0.0, listed)
    after_no = is_word(-1, "no") | is_word(-2, "no") | is_word(-3, "no") & is_word(-1, "or", "nor")
    value = np.where(after_no, listed * N_SCALAR, value)
    value += np.where(value > 0, C_INCR, -C_INCR) * stands_out[_BEFORE]

    after_so = is_word(-1, "so", "this")
    is_stressed: dict[int, np.ndarray | bool] = {
        1: False,
        2: is_word(-2, "never") & after_so,
        3: is_word(-3, "never") & is_word(-2, "so", "this") | after_so,
    }
    is_certain = {
        1: False,
        2: is_word(-2, "without") & is_word(-1, "doubt"),
        3: is_word(-3, "without") & (is_word(-2, "doubt") | is_word(-1, "doubt")),
    }
    counts = exists & ~in_lexicon
    for distance, damping in _BOOST_BY_DISTANCE.items():
        row, word = _BEFORE - distance, at[-distance]
        boost = tables.boost[word]
        shout = np.where(value > 0, C_INCR, -C_INCR) * (stands_out[row] & (boost != 0))
        boosted = value + (np.where(value < 0, -boost, boost) + shout) * damping
        negated = np.where(tables.negates[word] > is_certain[distance], N_SCALAR, 1.0)
        value = np.where(
            counts[row], boosted * np.where(is_stressed[distance], 1.25, negated), value
        )

    small = window * (window < tables.n_idiom_words) * counts[0]
    if small.any():
        for places in _IDIOM_PLACES:
            idiom = tables.idioms[len(places)][tuple(small[_BEFORE + place] for place in places)]
            value = np.where(np.isnan(idiom), value, idiom)
        for places in _BOOSTER_PLACES:
            value += tables.boosters[2][tuple(small[_BEFORE + place] for place in places)]

    value[is_word(-1, "least") & ~is_word(-2, "at", "very")] *= N_SCALAR
    value[is_word(0, "kind") & is_word(1, "of")] = 0.0
    return value


def _weigh_around_but(
    values: np.ndarray, hits: Segments, places: np.ndarray, first_but: np.ndarray
) -> None:
    """Halve what comes before a text's first "but", and raise what follows it by half.

    VADER rescales the *first* entry that currently equals each value, which is not always the
    entry in hand. That depends on order, so these few texts go one by one.
    """
    rows = ((first_but >= 0) & (hits.sizes > 0)).nonzero()[0]
    chosen, texts = hits.take(rows)
    factors = np.where(places[chosen] < texts.spread(first_but[rows]), 0.5, 1.5).tolist()
    scores = values[chosen].tolist()
    for start, stop in pairwise(texts.offsets.tolist()):
        holders: dict[float, list[int]] = defaultdict(list)
        for index in range(start, stop):
            score = scores[index]
            first = heappushpop(holders[score], index)
            scores[first] = score * factors[first]
            heappush(holders[scores[first]], first)
    values[chosen] = scores
