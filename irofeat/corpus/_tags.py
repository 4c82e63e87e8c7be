"""The values of the token layers.

Plain integers, since NumPy compares an array with an ``IntEnum`` several times more slowly.
"""

from typing import NamedTuple

import numpy as np


class Kind:
    """What sort of thing a token is. ``OTHER`` covers symbols and e-mail addresses."""

    OTHER, WORD, NUMBER, HASHTAG, MENTION, URL, EMOJI, EMOTICON, PUNCTUATION = range(9)


class Pos:
    """Universal POS tags. Hashtags, mentions and URLs are ``X``; emoji and emoticons ``SYM``."""

    NAMES = tuple(
        "X ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB".split()
    )
    X, ADJ, ADP, ADV, AUX, CCONJ, DET, INTJ, NOUN = range(9)
    NUM, PART, PRON, PROPN, PUNCT, SCONJ, SYM, VERB = range(9, 17)


class Tense:
    """The tense of a verb. Past participles are ``PAST``; infinitives and gerunds ``NONE``."""

    NONE, PRESENT, PAST, FUTURE = range(4)


#: Classes finer than a tag, each with the tag that it gets unless a rule says otherwise.
FINE_CLASSES = {
    "EDGE": "X",  # before the first token of a text and after its last
    "SUBJECT": "PRON",
    "CLITIC": "PRON",
    "POSSESSIVE": "PRON",
    "PRON_MODAL": "PRON",
    "DET_PRON": "PRON",
    "DET_CLITIC": "DET",
    "MODAL": "AUX",
    "TO": "ADP",
    "ADP_VERB": "ADP",
    "NOUN_VERB": "NOUN",
    "VERB_AUX": "VERB",
    "PAST": "VERB",
    "GERUND": "VERB",  # any verb form without a tense
    "INFINITIVE": "VERB",  # a rule's verdict: no tense here
    "FINITE": "VERB",  # a rule's verdict: present tense here
}
WORD_CLASSES = {name: index for index, name in enumerate([*Pos.NAMES, *FINE_CLASSES])}

# The tag of each kind of token, whatever the engine; words get theirs from the engine.
POS_OF_KIND = np.full(9, Pos.X, np.int8)
POS_OF_KIND[[Kind.OTHER, Kind.EMOJI, Kind.EMOTICON]] = Pos.SYM
POS_OF_KIND[Kind.NUMBER] = Pos.NUM
POS_OF_KIND[Kind.PUNCTUATION] = Pos.PUNCT


class Strings(NamedTuple):
    """One string per token, as a table and an index into it. The table may hold repeats."""

    table: list[str]
    ids: np.ndarray


class Morphology(NamedTuple):
    """What an annotation engine gives for each token. ``person`` is 1, 2, 3, or 0 for none."""

    pos: np.ndarray
    tense: np.ndarray
    person: np.ndarray


class Entities(NamedTuple):
    """Each token's entity type, as a place in ``names`` from 1 or else 0, and where each starts."""

    names: list[str]
    types: np.ndarray
    starts: np.ndarray


class Parse(NamedTuple):
    """Each token's head, as a flat index, and its relation to that head."""

    heads: np.ndarray
    relations: Strings


def one_of(values: np.ndarray, *wanted: int) -> np.ndarray:
    """Return ``np.isin(values, wanted)`` for small tags, at a fraction of its cost."""
    found = values == wanted[0]
    for tag in wanted[1:]:
        found |= values == tag
    return found
