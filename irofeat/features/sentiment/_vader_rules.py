"""VADER's rules, applied to all lexicon hits of a corpus at once.

The vaderSentiment package takes time quadratic in a text's length. This follows its version
3.3.2 step for step, quirks included, and takes every constant from it.
"""

import re
import string
from collections import defaultdict
from functools import cache
from heapq import heappop, heappush
from itertools import repeat
from typing import NamedTuple

import numpy as np
from vaderSentiment.vaderSentiment import BOOSTER_DICT, C_INCR, N_SCALAR, NEGATE, SPECIAL_CASES

from irofeat.arrays import Segments, lengths, lines_with, look_up
from irofeat.corpus import Corpus
from irofeat.lexicons import vader_table, vader_valences

_BOOST_BY_DISTANCE = {1: 1.0, 2: 0.95, 3: 0.9}
# The places, relative to a hit, where an idiom overrules its valence; later ones win.
_IDIOM_PLACES = [(-3, -2), (-3, -2, -1), (-2, -1), (-2, -1, 0), (-1, 0), (0, 1), (0, 1, 2)]
_BOOSTER_PLACES = [(-3, -2), (-2, -1)]
_RULE_WORDS = "no or nor kind of never so this without doubt least at very but".split()
_CONTRACTION = re.compile("n't")
_BEFORE, _AFTER = 3, 2


class _Tables:
    """VADER's words, numbered from 2: 0 is any other word and 1 another word with "n't"."""

    def __init__(self) -> None:
        valences = vader_valences()
        phrases = [word for phrase in [*SPECIAL_CASES, *BOOSTER_DICT] for word in phrase.split()]
        # Words of phrases come first, so that small tables can hold every phrase.
        idiom_words = [w for p in [*SPECIAL_CASES, *BOOSTER_DICT] if " " in p for w in p.split()]
        words = [
            "",
            " n't",
            *dict.fromkeys([*idiom_words, *phrases, *_RULE_WORDS, *NEGATE, *valences]),
        ]
        self.ids = {word: index for index, word in enumerate(words)}
        self.valence = np.array([valences.get(word, 0.0) for word in words])
        self.in_lexicon = np.array([word in valences for word in words])
        self.boost = np.array([BOOSTER_DICT.get(word, 0.0) for word in words])
        self.negates = np.array(["n't" in word for word in words])
        self.negates[[self.ids[word] for word in NEGATE]] = True
        self.n_idiom_words = len(set(idiom_words)) + 2
        self.idioms = self._phrase_tables(SPECIAL_CASES, np.nan)
        self.boosters = self._phrase_tables(BOOSTER_DICT, 0.0)
        emoji = vader_table("emoji_utf8_lexicon.txt")
        # VADER replaces emoji one character at a time, so longer keys never match.
        self.descriptions = {ord(key): f" {emoji[key]}" for key in emoji if len(key) == 1}
        self.is_emoji = np.zeros(max(self.descriptions) + 2, bool)
        self.is_emoji[list(self.descriptions)] = True

    def _phrase_tables(self, phrases: dict[str, float], fill: float) -> dict[int, np.ndarray]:
        tables = {size: np.full((self.n_idiom_words,) * size, fill) for size in (2, 3)}
        for phrase, value in phrases.items():
            if len(words := phrase.split()) > 1:
                tables[len(words)][tuple(self.ids[word] for word in words)] = value
        return tables


_tables = cache(_Tables)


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
    tables = _tables()
    chunks = corpus.chunks
    codes, lines = chunks.spelling
    starts = lines.offsets[:-1]

    def count_in_texts(character: str) -> np.ndarray:
        if character not in chunks.lines:
            return np.zeros(len(corpus))
        holders = starts.searchsorted((codes == ord(character)).nonzero()[0], "right") - 1
        per_chunk = np.bincount(holders, minlength=len(starts)).astype(np.int32).take(chunks.ids)
        places = per_chunk.nonzero()[0]
        return np.bincount(chunks.segments.owner[places], per_chunk[places], len(corpus))

    has_emoji = np.logical_or.reduceat(tables.is_emoji.take(codes, mode="clip"), starts)
    pieces, first_piece, n_pieces = _describe_emoji(chunks.table(), has_emoji, tables)
    per_chunk = Segments(n_pieces.take(chunks.ids))
    piece_ids = per_chunk.ranges(first_piece.take(chunks.ids))
    texts = per_chunk.merge(chunks.segments)
    ids, is_upper = (column.take(piece_ids) for column in _read_words(pieces, tables))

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
    marks = count_in_texts("!"), count_in_texts("?")
    return Valences(values, hits, per_chunk.owner[places], texts.sizes, *marks)


def _describe_emoji(
    chunks: list[str], has_emoji: np.ndarray, tables: _Tables
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Append the words of chunks with emoji; return where each chunk's words start, and count."""
    chosen = has_emoji.nonzero()[0]
    described = [chunks[index].translate(tables.descriptions).split() for index in chosen.tolist()]
    first, sizes = np.arange(len(chunks)), np.ones(len(chunks), np.intp)
    sizes[chosen] = lengths(described)
    first[chosen] = len(chunks) + sizes[chosen].cumsum() - sizes[chosen]
    return chunks + [word for words in described for word in words], first, sizes


def _read_words(pieces: list[str], tables: _Tables) -> tuple[np.ndarray, np.ndarray]:
    """Return each piece's id, and whether it is in capitals."""
    bare = list(map(str.strip, pieces, repeat(string.punctuation)))
    # What is left with two characters or fewer was probably an emoticon, and stays whole.
    for index in (lengths(bare) < 3).nonzero()[0].tolist():
        bare[index] = pieces[index]
    words = list(map(str.lower, bare))
    ids = look_up(words, tables.ids, 0)
    contractions = lines_with(_CONTRACTION, "\n".join(words))
    ids[contractions] = np.maximum(ids[contractions], 1)
    return ids, np.fromiter(map(str.isupper, pieces), bool, len(pieces))


def _score_hits(
    window: np.ndarray, stands_out: np.ndarray, exists: np.ndarray, tables: _Tables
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
    is_stressed = {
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
    for row in ((first_but >= 0) & (hits.sizes > 0)).nonzero()[0].tolist():
        span = slice(hits.offsets[row], hits.offsets[row + 1])
        factors = np.where(places[span] < first_but[row], 0.5, 1.5).tolist()
        scores = values[span].tolist()
        holders: dict[float, list[int]] = defaultdict(list)
        for index, score in enumerate(scores):
            heappush(holders[score], index)
            first = heappop(holders[score])
            scores[first] = score * factors[first]
            heappush(holders[scores[first]], first)
        values[span] = scores
