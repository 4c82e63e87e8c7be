"""The values of the token layers."""

from typing import NamedTuple

import numpy as np

from irofeat.arrays import Strings
from irofeat.languages import Pos


class Kind:
    """What sort of thing a token is. ``OTHER`` covers symbols and e-mail addresses."""

    OTHER, WORD, NUMBER, HASHTAG, MENTION, URL, EMOJI, EMOTICON, PUNCTUATION = range(9)


# The tag of each kind of token, whatever the engine; words get theirs from the engine.
POS_OF_KIND = np.full(9, Pos.X, np.int8)
POS_OF_KIND[[Kind.OTHER, Kind.EMOJI, Kind.EMOTICON]] = Pos.SYM
POS_OF_KIND[Kind.NUMBER] = Pos.NUM
POS_OF_KIND[Kind.PUNCTUATION] = Pos.PUNCT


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
