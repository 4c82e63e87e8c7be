"""Tokenising that reads each distinct run of non-space characters once."""

from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import regex

from irofeat.arrays import Segments, factorize_strings, lengths
from irofeat.corpus._characters import (
    FLAG_LETTER,
    PICTOGRAPH,
    SKIN_TONE,
    UNASSIGNED,
    character_classes,
    from_code_points,
)
from irofeat.corpus._chunks import Chunks
from irofeat.corpus._masked import masked_word_pattern
from irofeat.corpus._placeholders import EMAIL, MENTION, PHONE, URL
from irofeat.languages import grammar_of

_LETTER = r"[\p{L}\p{M}\p{N}]"
# Most faces must end a word, and some start one too: "note:please" and "dose=3" hold none.
# Nor do "**Edit:**", "<3.5", "<3hrs" and "C:/".
EMOTICON = rf"""
    >?[:;=]['^-]?\)+
  | >?[:;=]['^-]?(?: \(+ | [\]\[{{}}|] | (?<!\b[A-Z]:)[/\\](?!/) | D+ | [Pp] )(?!{_LETTER})
  | (?<![*_]|{_LETTER})>?[:;=]['^-]?(?: \(+ | [OoSs3d*@$](?!{_LETTER}) )
  | </?3+(?![0-9%]|[.,:][0-9]|(?:[kmhx]|hrs?|mins?|rd|k[gm])\b)
  | \^[_.-]?\^ | -[_.]{{1,9}}- | >[_.]<
  | (?<!\S)(?: [()]['-]?[:;=] | :-?[cxX<>] | ;[_-]; | \._\. | \\o/ )(?!\S)
  | (?<!{_LETTER})[8B]-[)D]\)*(?!{_LETTER})
  | (?:[xX]D+|[oO0][_.][oO]|T[_.]T)(?!{_LETTER})
"""
# The commonest tokens come first, for speed.
_TOKEN = r"""
    \#?[A-Za-z]++(?=[\n,?")]|![!\n]|\.[.\n]) | \.++ | [!?]++ | [,"]
  | {mention} | {placeholders}
  | [0-9\#*]\u20e3
  | \#(?=[0-9_]*+[\p{{L}}\p{{M}}])(?:{letter}|_)++
  | {masked_word}
  | {emoticon}
  | {elision}
  | (?:\p{{L}}\.){{2,}}+(?!{letter})
  | [0-9]++(?:[.,:/][0-9]++)++
  | {letter}++(?:(?:['&-]|_++){letter}++)*+
  | _{{3,}}+
  | {flag_letter}{{2}}
  | {pictograph}(?:{skin_tone}|[\U000E0020-\U000E007F]|\u200d{pictograph})*+
  | [^\n]
"""


class Tokens(NamedTuple):
    """The distinct tokens, each token's id, each text's range, and each chunk's first token."""

    table: list[str]
    ids: np.ndarray
    segments: Segments
    chunk_starts: np.ndarray


def tokenize(chunks: Chunks, code: str) -> Tokens:
    """Cut each distinct chunk into tokens, and lay them out in the order of the texts."""
    # Most chunks are one word or hashtag of ASCII letters, which need no regular expression.
    codes, lines = chunks.spelling
    starts = lines.offsets[:-1]
    n_others = np.add.reduceat((codes | 32) - ord("a") >= 26, starts, dtype=np.int32)
    is_whole = n_others == 1 + (codes.take(starts) == ord("#"))
    is_in_whole = lines.spread(is_whole)
    whole = from_code_points(codes.compress(is_in_whole)).split()
    others = from_code_points(_isolate_unassigned(codes.compress(~is_in_whole)))
    # Letting go of the interpreter lock for each token is slow.
    cut = _token_pattern(code).findall(others, concurrent=False)
    types, type_ids = factorize_strings(chain(whole, cut))

    # Tokens tile their chunk, so character counts tell where each chunk's tokens end.
    ends = lengths(cut).cumsum().searchsorted((lines.sizes[~is_whole] - 1).cumsum(), "right")
    pieces = Segments.from_ends(np.append(np.arange(1, len(whole) + 1), ends + len(whole)))
    place = np.where(is_whole, is_whole.cumsum(), (~is_whole).cumsum() + len(whole)) - 1
    tokens, per_chunk = pieces.take(place.take(chunks.ids))
    firsts = per_chunk.offsets[:-1].astype(np.int32)
    return Tokens(types, type_ids.take(tokens), per_chunk.merge(chunks.segments), firsts)


def _isolate_unassigned(codes: np.ndarray) -> np.ndarray:
    """Put each character that Python does not know on a line of its own, and so in a token.

    ``regex`` has its own Unicode tables, in which each release makes letters of more of them.
    """
    places = (character_classes(codes) == UNASSIGNED).nonzero()[0]
    return np.insert(codes, np.append(places, places + 1), ord("\n")) if len(places) else codes


@cache
def _token_pattern(code: str) -> regex.Pattern[str]:
    pattern = _TOKEN.format(
        mention=rf"{MENTION}(?!{_LETTER})",
        placeholders=f"{URL}|{EMAIL}|{PHONE}",
        letter=_LETTER,
        emoticon=EMOTICON,
        masked_word=masked_word_pattern(code),
        pictograph=PICTOGRAPH,
        skin_tone=SKIN_TONE,
        flag_letter=FLAG_LETTER,
        elision=grammar_of(code).elision,
    )
    return regex.compile(rf"({pattern})\n?", regex.V1 | regex.VERBOSE)
