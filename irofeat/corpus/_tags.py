"""The values of the token layers."""

from typing import Any, NamedTuple

import numpy as np

from irofeat.arrays import Strings
from irofeat.languages import Pos


class Kind:
    """What sort of thing a token is.

    ``CONTACT`` is an e-mail address or a phone number, and ``OTHER`` a symbol.
    """

    OTHER, WORD, NUMBER, HASHTAG, MENTION, URL, EMOJI, EMOTICON, PUNCTUATION, CONTACT = range(10)


# The tag of each kind of token, whatever the engine; words get theirs from the engine.
POS_OF_KIND = np.full(Kind.CONTACT + 1, Pos.X, np.int8)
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


#: The tokens that tell where and how a text was posted, by the names that parameters take.
PLATFORM_KINDS = {
    "mention": Kind.MENTION,
    "url": Kind.URL,
    "hashtag": Kind.HASHTAG,
    "contact": Kind.CONTACT,
}


class TagArray(np.ndarray):
    """Integer tags that refuse to be compared with a name, which NumPy finds unequal to all."""

    def __eq__(self, other: Any) -> Any:
        return np.asarray(self) == _refuse_names(other)

    def __ne__(self, other: Any) -> Any:
        return np.asarray(self) != _refuse_names(other)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        # What is computed from tags is a plain array.
        return array[()] if return_scalar else np.asarray(array)

    def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
        if function is np.isin:
            # NumPy takes a set for one object, which equals no tag.
            wanted = list(args[1]) if isinstance(args[1], set | frozenset) else args[1]
            args = (args[0], _refuse_names(wanted), *args[2:])
        return super().__array_function__(function, types, args, kwargs)


def _refuse_names(other: Any) -> Any:
    for value in other if isinstance(other, list | tuple | set) else [other]:
        if isinstance(value, str):
            raise TypeError(
                f"Tags are integers, so none equals {value!r}. Compare with Pos.ADJ, Kind.EMOJI, "
                "Tense.PAST and the like, from irofeat.corpus; an entity type is its place in "
                "corpus.entities.names, plus 1."
            )
    return other
