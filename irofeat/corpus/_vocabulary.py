"""Facts about word types, each worked out once however often the type occurs."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np
import regex

from irofeat.arrays import (
    Segments,
    are_in,
    factorize_strings,
    index_strings,
    look_up,
    one_of,
    take_strings,
)
from irofeat.corpus import _characters as characters
from irofeat.corpus._masked import MASK
from irofeat.corpus._placeholders import EMAIL, HASHTAG, MENTION, PHONE, URL
from irofeat.corpus._tags import Kind
from irofeat.corpus._tokenize import EMOTICON
from irofeat.utils import computed_once

_KIND_OF_INITIAL = np.full(characters.UNASSIGNED + 1, Kind.OTHER, np.int8)
_KIND_OF_INITIAL[[characters.UPPER, characters.LOWER, characters.CASELESS]] = Kind.WORD
_KIND_OF_INITIAL[characters.DIGIT] = Kind.NUMBER
_KIND_OF_INITIAL[characters.PUNCTUATION] = Kind.PUNCTUATION
_KIND_OF_INITIAL[characters.EMOJI] = Kind.EMOJI

_IRREGULAR = regex.compile(
    rf"""(?P<EMOTICON>{EMOTICON}) | (?P<MENTION>{MENTION}) | (?P<URL>{URL})
       | (?P<EMOJI>.\u20e3) | (?P<HASHTAG>\#.+) | (?P<CONTACT>{EMAIL}|{PHONE})""",
    regex.V1 | regex.VERBOSE,
)
_ROMAN = regex.compile(r"X{0,3}V?III|XXX[IVX]{0,4}").fullmatch


class HashtagParts(NamedTuple):
    """The distinct words in hashtags, each word's id, and which words form each type."""

    table: list[str]
    ids: np.ndarray
    segments: Segments


class Vocabulary:
    """The distinct tokens of a corpus, in their own letter case."""

    def __init__(self, types: list[str], code: str) -> None:
        self.types = types
        self.code = code

    def __len__(self) -> int:
        return len(self.types)

    @computed_once
    def forms(self) -> list[str]:
        """The types in lower case."""
        return list(map(str.lower, self.types))

    @computed_once
    def _numbered_forms(self) -> tuple[dict[str, int], np.ndarray]:
        return index_strings(self.forms)

    @computed_once
    def distinct_forms(self) -> list[str]:
        return list(self._numbered_forms[0])

    @property
    def form_ids(self) -> np.ndarray:
        """Each type's place among the distinct forms."""
        return self._numbered_forms[1]

    def look_up(self, table: Mapping[str, int], default: int = -1) -> np.ndarray:
        """Return the table's number for each of the distinct forms."""
        if len(self.distinct_forms) <= len(table):
            return look_up(self.distinct_forms, table, default)
        occurs, places = self._find(table)
        numbers = np.full(len(self.distinct_forms), default, np.int32)
        numbers[places] = np.fromiter(table.values(), np.int32)[occurs]
        return numbers

    def among(self, forms: Collection[str], types: np.ndarray | None = None) -> np.ndarray:
        """Mark the types, or the given ones, whose lower-case form is one of ``forms``."""
        if types is not None and len(types) < len(forms):
            return are_in(take_strings(self.forms, types), forms)
        if len(self.distinct_forms) <= len(forms):
            found = are_in(self.distinct_forms, forms)
        else:
            found = np.zeros(len(self.distinct_forms), bool)
            found[self._find(forms)[1]] = True
        return found.take(self.form_ids if types is None else self.form_ids[types])

    def _find(self, forms: Collection[str]) -> tuple[np.ndarray, np.ndarray]:
        """Mark those of ``forms`` that occur, and give their places among the distinct forms."""
        first_types = look_up(list(forms), self._numbered_forms[0])
        occurs = first_types >= 0
        return occurs, self.form_ids.take(first_types[occurs])

    @computed_once
    def _spelling(self) -> tuple[np.ndarray, np.ndarray, Segments]:
        codes, segments = characters.spell_strings(self.types)
        return codes, characters.character_classes(codes), segments

    @property
    def n_characters(self) -> np.ndarray:
        return self._spelling[2].sizes

    @computed_once
    def initials(self) -> np.ndarray:
        """The first code point of each type."""
        codes, _, segments = self._spelling
        return codes.take(segments.offsets[:-1])

    def _count(self, mask: np.ndarray) -> np.ndarray:
        return np.add.reduceat(mask, self._spelling[2].offsets[:-1], dtype=np.int32)

    def contains(self, character: str) -> np.ndarray:
        return self._count(self._spelling[0] == ord(character)) > 0

    @computed_once
    def n_letters(self) -> np.ndarray:
        return self._count(characters.is_letter(self._spelling[1]))

    @computed_once
    def n_upper(self) -> np.ndarray:
        return self._count(self._spelling[1] == characters.UPPER)

    @computed_once
    def n_lower(self) -> np.ndarray:
        return self._count(self._spelling[1] == characters.LOWER)

    @computed_once
    def n_case_changes(self) -> np.ndarray:
        """How often a capital and a lower-case letter stand side by side."""
        _, classes, segments = self._spelling
        is_upper, is_lower = classes == characters.UPPER, classes == characters.LOWER
        changes = np.zeros(len(classes), bool)
        changes[1:] = (is_upper[1:] & is_lower[:-1]) | (is_lower[1:] & is_upper[:-1])
        changes[segments.offsets[:-1]] = False
        return self._count(changes)

    @computed_once
    def kinds(self) -> np.ndarray:
        """The :class:`Kind` of each type."""
        codes, classes, segments = self._spelling
        kinds = _KIND_OF_INITIAL.take(classes.take(segments.offsets[:-1]))
        is_long, others = self.n_characters > 1, self.n_characters - self.n_letters
        # The first character settles most types; only the rest meet a regular expression.
        is_hashtag = (self.initials == ord("#")) & (self.n_letters > 0)
        kinds[is_hashtag] = Kind.HASHTAG
        is_laugh = ((self.initials | 32) == ord("x")) & (codes[segments.offsets[1:] - 1] == 68)
        for index in (is_long & ~is_hashtag & ((others > 0) | is_laugh)).nonzero()[0].tolist():
            if match := _IRREGULAR.fullmatch(self.types[index]):
                kinds[index] = getattr(Kind, str(match.lastgroup))
            elif self.types[index][0] == "'" and self.n_letters[index]:
                kinds[index] = Kind.WORD
        return kinds

    @computed_once
    def asks(self) -> np.ndarray:
        """Runs of marks that hold a question mark."""
        return self.contains("?") & (self.kinds == Kind.PUNCTUATION)

    @computed_once
    def is_capitals(self) -> np.ndarray:
        """Words of two or more letters, all upper case."""
        return (self.kinds == Kind.WORD) & (self.n_upper > 1) & (self.n_lower == 0)

    @computed_once
    def is_capitalized(self) -> np.ndarray:
        """Words that start with a capital and go on in lower case."""
        return (characters.character_classes(self.initials) == characters.UPPER) & (
            self.n_lower > 0
        )

    @computed_once
    def is_flooded(self) -> np.ndarray:
        """Words and hashtags with one letter three times running, Roman numerals aside."""
        codes, classes, segments = self._spelling
        seconds = (codes[2:] == codes[1:-1]).nonzero()[0] + 1
        # The first may be a capital, as in "Aaah"; the last not alone, as in "#BusinessSchool".
        before, repeated = codes[seconds - 1], codes[seconds]
        thirds = seconds[(before == repeated) | (before + 32 == repeated)] + 1
        owners = segments.offsets.searchsorted(thirds, "right") - 1
        is_inside = thirds - segments.offsets[owners] >= 2
        flooded = np.zeros(len(self), bool)
        is_letter = characters.is_letter(classes[thirds])
        flooded[owners[is_inside & is_letter]] = True
        flooded &= one_of(self.kinds, Kind.WORD, Kind.HASHTAG)
        found = flooded.nonzero()[0]
        flooded[found] = [not _ROMAN(word) for word in take_strings(self.types, found)]
        return flooded

    @computed_once
    def is_masked(self) -> np.ndarray:
        """Words with marks in the place of letters, which only swear words have: *sh\\*t*."""
        masked = (self.kinds == Kind.WORD) & (self.n_letters < self.n_characters)
        found = masked.nonzero()[0]
        masked[found] = [bool(MASK.search(word)) for word in take_strings(self.types, found)]
        return masked

    @computed_once
    def hashtag_parts(self) -> HashtagParts:
        """The lower-case words of each hashtag, cut at capitals, digits and underscores."""
        is_hashtag = self.kinds == Kind.HASHTAG
        if HASHTAG in self.types:
            is_hashtag[self.types.index(HASHTAG)] = False
        hashtags = is_hashtag.nonzero()[0]
        codes, classes, letters = self._spelling
        if not len(hashtags):
            return HashtagParts([], np.empty(0, np.int32), Segments(np.zeros(len(self), np.intp)))
        places, per_hashtag = letters.take(hashtags)
        codes, classes = codes.take(places), classes.take(places)
        is_gap = classes == characters.PUNCTUATION
        is_upper, is_digit = classes == characters.UPPER, classes == characters.DIGIT
        # Each hashtag opens with a gap, its #, so no comparison reaches into the one before.
        starts = ~is_gap
        starts[1:] &= is_gap[:-1] | (is_digit[1:] != is_digit[:-1]) | (is_upper[1:] > is_upper[:-1])
        starts[1:-1] |= is_upper[1:-1] & (classes[2:] == characters.LOWER)
        spaced = np.insert(np.where(is_gap, ord(" "), codes), starts.nonzero()[0], ord(" "))
        table, ids = factorize_strings(characters.from_code_points(spaced).lower().split())
        sizes = np.zeros(len(self), np.intp)
        sizes[hashtags] = per_hashtag.count(starts)
        return HashtagParts(table, ids, Segments(sizes))
