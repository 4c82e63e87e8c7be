"""Finding the constructions that a grammar lists, such as ``"far from [ADJ]"``.

:class:`~irofeat.languages.Grammar` describes the notation. Only the lines that hold a
construction's words are read. Each of their tokens is spelled as two characters, one for its word
and one for its class, so that one regular expression finds all constructions.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex

from irofeat.arrays import Segments, enclose, one_of, run_starts
from irofeat.corpus._characters import from_code_points
from irofeat.corpus._tags import Kind
from irofeat.languages import WORD_CLASSES
lazy from irofeat.corpus._corpus import Corpus

_NEGATION = "NOT"
_EDGE = WORD_CLASSES["EDGE"]
# The characters that stand for the first class, and for a word that no construction names.
_FIRST_CLASS, _OTHER_WORD = 0x100, 0x200
_REPEATS = {"?": "?", "*": "{0,6}", "+": "{1,6}"}
_SLOT = regex.compile(r"(\[?)(!?)([^]?*+]*)([?*+]?)(]?)")
# Claps go between the words of one clause, for emphasis.
_CLAP = ord("👏")


class Found(NamedTuple):
    """The first and last token of each hit, and the token in its slot of negations, or -1."""

    firsts: np.ndarray
    lasts: np.ndarray
    negators: np.ndarray

    @property
    def spans(self) -> Segments:
        return Segments(self.lasts - self.firsts + 1)

    @property
    def tokens(self) -> np.ndarray:
        return self.spans.ranges(self.firsts) if len(self.firsts) else self.firsts


_NOTHING = Found(*np.empty((3, 0), np.intp))


def find_constructions(corpus: Corpus, constructions: tuple[str, ...]) -> Found:
    """Return the hits, which may overlap. Of two around the same word, the first listed is kept."""
    if not constructions:
        return _NOTHING
    return _compile(constructions, corpus.language.negation_words).find(corpus)


def without_marks(corpus: Corpus, rows: np.ndarray) -> tuple[np.ndarray, Segments]:
    """Lay some lines end to end, without their marks of emphasis and quotation."""
    types = corpus.vocabulary
    tokens, lines = corpus.lines.take(rows)
    is_mark = one_of(types.initials, _CLAP, *b"*_~\"'") & (types.n_letters == 0)
    is_kept = ~is_mark.take(corpus.type_ids[tokens])
    return tokens[is_kept], lines.select(is_kept)


class _Slot(NamedTuple):
    pattern: str
    #: The numbers of its words, if it asks for exactly one of them. Else it is empty.
    words: list[int]
    #: Whether it is a good place to search from: a negation, or the start of the hit.
    is_preferred: bool
    opens_hit: bool
    closes_hit: bool

    def marked(self) -> str:
        return "(?P<start>)" * self.opens_hit + self.pattern + "(?P<stop>)" * self.closes_hit


class _Constructions:
    def __init__(self, constructions: tuple[str, ...], negations: frozenset[str]) -> None:
        self.negations = negations
        #: From 2, since 0 is any other word, and 1 any other negation.
        self.words: dict[str, int] = {}
        self.has_classes = False
        parsed = list(map(self._parse, constructions))
        self.pattern = regex.compile("|".join(map(_search_pattern, parsed)))
        # A bit for each construction, on the first and the last words that it needs.
        self.bits = np.zeros((2, len(self.words) + 2), np.uint64)
        for number, slots in enumerate(parsed):
            needed = [slot.words for slot in slots if slot.words]
            self.bits[0, needed[0]] |= np.uint64(1 << number % 64)
            self.bits[1, needed[-1]] |= np.uint64(1 << number % 64)
        self.is_needed = self.bits.any(axis=0)

    def _parse(self, construction: str) -> list[_Slot]:
        bracketed = construction if "[" in construction else f"[{construction}]"
        slots = list(map(self._parse_slot, bracketed.split()))
        if not any(slot.words for slot in slots):
            raise ValueError(f"The construction {construction!r} needs a slot of words alone.")
        return slots

    def _parse_slot(self, slot: str) -> _Slot:
        opens, is_not, names, repeat, closes = _SLOT.findall(slot)[0]
        options = names.split("|") if names else []
        words, classes = self._number(options)
        pattern = f"(?:{_token_pattern(words, classes, bool(is_not))}){_REPEATS.get(repeat, '')}"
        is_fixed = bool(words) and not (classes or is_not or repeat)
        negates = is_fixed and {*options} <= {_NEGATION, *self.negations}
        if negates:
            pattern = f"(?P<negator>){pattern}"
        elif not options:
            # A gap of any words is as short as can be.
            pattern += "?"
        return _Slot(pattern, words * is_fixed, negates or bool(opens), bool(opens), bool(closes))

    def _number(self, options: list[str]) -> tuple[list[int], list[int]]:
        """Return the numbers of a slot's words, and of its classes."""
        words = [option for option in options if not option.isupper()]
        classes = [WORD_CLASSES[name] for name in options if name.isupper() and name != _NEGATION]
        self.has_classes |= any(number != _EDGE for number in classes)
        numbers = []
        if _NEGATION in options:
            words += sorted(self.negations)
            numbers.append(1)
        return numbers + [self.words.setdefault(w, len(self.words) + 2) for w in words], classes

    def find(self, corpus: Corpus) -> Found:
        words = self._words_of_types(corpus)
        rows = self._likely_lines(corpus, words)
        if not len(rows):
            return _NOTHING
        tokens, lines = without_marks(corpus, rows)
        spelled_words = enclose(words.take(corpus.type_ids[tokens]), lines, 0, 0) + _OTHER_WORD
        spelled_classes = enclose(self._classes(corpus, tokens), lines, _EDGE, _EDGE) + _FIRST_CLASS
        text = from_code_points(np.column_stack([spelled_words, spelled_classes]).ravel())
        hits = [
            (hit.start("start"), hit.start("stop") - 1, _negator(hit))
            for hit in self.pattern.finditer(text, concurrent=False)
        ]
        if not hits:
            return _NOTHING
        # No negator gives the place -1, which is the edge after the last line.
        places = np.array(hits).T // 2
        return Found(*enclose(tokens, lines, -1, -1).astype(np.intp)[places])

    def _words_of_types(self, corpus: Corpus) -> np.ndarray:
        types = corpus.vocabulary
        words = types.look_up(self.words, 0).take(types.form_ids)
        return np.maximum(words, corpus.negating_types)

    def _likely_lines(self, corpus: Corpus, words: np.ndarray) -> np.ndarray:
        """Return the lines that hold the first and the last word of some construction."""
        first, last = np.bitwise_or.reduce(self.bits.take(words[words > 0], axis=1), axis=1)
        if not first & last:
            return np.empty(0, np.intp)
        tokens = corpus.per_token(self.is_needed.take(words)).nonzero()[0]
        rows = corpus.lines.owner[tokens]
        starts = run_starts(rows).nonzero()[0]
        bits = self.bits.take(words.take(corpus.type_ids[tokens]), axis=1)
        first, last = np.bitwise_or.reduceat(bits, starts, axis=1)
        return rows[starts[(first & last) > 0]]

    def _classes(self, corpus: Corpus, tokens: np.ndarray) -> np.ndarray:
        types = corpus.type_ids[tokens]
        classes = corpus.spellings.morphology[0, types] if self.has_classes else 0
        is_aside = one_of(
            corpus.vocabulary.kinds[types], Kind.MENTION, Kind.URL, Kind.EMOJI, Kind.EMOTICON
        )
        return np.where(corpus.ends_clause[tokens] | is_aside, _EDGE, classes)


_compile = lru_cache(maxsize=64)(_Constructions)


def _search_pattern(slots: list[_Slot]) -> str:
    """Search for one slot of words, and look around from there. That is many times as fast."""
    fixed = [place for place, slot in enumerate(slots) if slot.words]
    key = max(fixed, key=lambda place: slots[place].is_preferred)
    parts = [slot.marked() for slot in slots]
    behind = "".join(parts[: key + 1])
    ahead = "".join(parts[key + 1 :])
    return f"{_one_of_words(slots[key].words)}(?<={behind})(?={ahead})"


def _one_of_words(words: list[int]) -> str:
    return f"[{''.join(chr(_OTHER_WORD + number) for number in words)}]."


def _negator(hit: regex.Match[str]) -> int:
    return hit.start("negator") if "negator" in hit.re.groupindex else -1


def _token_pattern(words: list[int], classes: list[int], is_not: bool) -> str:
    options = []
    if words:
        options.append(_one_of_words(words))
    if classes:
        options.append(f".[{''.join(chr(_FIRST_CLASS + number) for number in classes)}]")
    # Only a word's character starts a token.
    any_word = f"[^{chr(_FIRST_CLASS)}-{chr(_OTHER_WORD - 1)}]"
    if not options:
        return f"{any_word}[^{chr(_FIRST_CLASS + _EDGE)}]"
    return f"(?!{'|'.join(options)}){any_word}." if is_not else "|".join(options)
