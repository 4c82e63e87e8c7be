"""Tokenising that reads each distinct run of non-space characters once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
import regex

from irofeat.corpus._characters import PICTOGRAPH
from irofeat.corpus._normalize import MENTION, URL
from irofeat.corpus._segments import Segments, lengths
from irofeat.corpus.languages import GRAMMARS

_LETTER = r"[\p{L}\p{M}\p{N}_]"
# A mouth that is a letter or digit must end the token: "note:please" holds no ":p".
EMOTICON = rf"""
    >?[:;=]['^-]?(?: \)+ | \(+ | [\]\[{{}}|*\\] | /(?![/\p{{L}}])
                   | (?:D+|[PpOoSs3d])(?!{_LETTER}) )
  | </?3+(?![0-9])
  | \^[_.-]?\^ | -[_.]{{1,9}}- | >[_.]<
  | (?<!\S)(?: [()]['-]?[:;=] )(?!\S)
  | (?:[xX]D+|[oO0][_.][oO]|T_T)(?!{_LETTER})
"""
_TOKEN = r"""
    [A-Za-z]++(?=[ ])
  | {mention} | {url}
  | [0-9\#*]\u20e3
  | \#{letter}++
  | {emoticon}
  | {elision}
  | (?:\p{{L}}\.){{2,}}+(?!{letter})
  | [0-9]++(?:[.,:/][0-9]++)++
  | (?<!\S)[\w.+-]{{1,64}}+@[\w-]++(?:\.[\w-]++)++
  | {letter}++(?:['&-]{letter}++)*+
  | [!?]++ | \.++
  | \p{{Regional_Indicator}}{{2}}
  | {pictograph}(?:[\p{{Emoji_Modifier}}\U000E0020-\U000E007F]|\u200d{pictograph})*+
  | [^ ]
"""
# Splitting this many texts at a time keeps the short-lived strings in the processor's cache.
_BLOCK_TEXTS = 1024


class Pieces(NamedTuple):
    """Texts cut into pieces: the distinct pieces, each piece's id, and each text's range."""

    table: list[str]
    ids: np.ndarray
    segments: Segments


def number(batches: Iterable[list[str]]) -> tuple[list[str], np.ndarray]:
    """Return the distinct strings in order of appearance, and the id of each occurrence."""
    table: dict[str, int] = defaultdict(count().__next__)
    ids = [np.fromiter(map(table.__getitem__, batch), np.int32, len(batch)) for batch in batches]
    return list(table), np.concatenate([np.empty(0, np.int32), *ids])


def split_chunks(texts: Sequence[str]) -> Pieces:
    """Split normalised texts at their spaces."""
    table, ids = number(
        " ".join(texts[start : start + _BLOCK_TEXTS]).split()
        for start in range(0, len(texts), _BLOCK_TEXTS)
    )
    spaces = np.fromiter(map(str.count, texts, repeat(" ")), np.intp, len(texts))
    return Pieces(table, ids, Segments(spaces + (lengths(texts) > 0)))


def tokenize(chunks: Pieces, code: str) -> Pieces:
    """Cut each distinct chunk into tokens, and lay them out in the order of the texts."""
    found = _token_pattern(code).findall(" ".join([*chunks.table, ""]))
    types, type_ids = number([found])
    # Tokens tile their chunk, so character counts tell where each chunk's tokens end.
    ends = lengths(found).cumsum().searchsorted(lengths(chunks.table).cumsum(), "right")
    ends[1:] -= ends[:-1].copy()
    tokens, per_chunk = Segments(ends).take(chunks.ids)
    offsets = per_chunk.offsets[chunks.segments.offsets]
    return Pieces(types, type_ids.take(tokens), Segments(offsets[1:] - offsets[:-1]))


@cache
def _token_pattern(code: str) -> regex.Pattern[str]:
    grammar = GRAMMARS.get(code)
    pattern = _TOKEN.format(
        mention=rf"{MENTION}(?!{_LETTER})",
        url=URL,
        letter=_LETTER,
        emoticon=EMOTICON,
        pictograph=PICTOGRAPH,
        elision=grammar.elision if grammar else "(?!)",
    )
    return regex.compile(pattern, regex.V1 | regex.VERBOSE)
