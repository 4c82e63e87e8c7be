"""Where the tokens of an analysis stand in the texts as they were written."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, pairwise, product
from operator import itemgetter

import numpy as np
import regex

from irofeat.arrays import Segments, factorize_strings, lengths, run_starts, take_strings
from irofeat.corpus._characters import code_points
from irofeat.corpus._cleaning import clean_characters
from irofeat.corpus._corpus import Corpus
from irofeat.corpus._language import Language
from irofeat.corpus._placeholders import MASKS

# What str.split cuts at. The last of them is the ideographic space.
_SPACES = [code for code in range(0x3001) if chr(code).isspace()]
# What normalising reads as one character.
_UNIT = regex.compile(r"&(?:amp;)?#?\w{1,31};|\\u[0-9a-fA-F]{4}|\\[nr]|\X")
# How many pieces and tokens to pass over to agree again, the likeliest first. Normalising drops
# and joins pieces far more often than it adds tokens.
_SKIPS = sorted(product(range(60), range(8)), key=lambda skip: skip[0] + 2 * skip[1])[1:]
# Nearby, two that agree go before one.
_TRIES = [(*skip, 2) for skip in _SKIPS[:8]] + [(*skip, 1) for skip in _SKIPS]

type Piece = tuple[str, int, int]


class WrittenTokens:
    """Texts cut into pieces that hold all their characters but the spaces.

    Unlike a :class:`Corpus`, it keeps irony tags, and knows where names and addresses stood.
    ``keys`` are the pieces as normalised; ``starts`` and ``ends`` point into the texts.
    """

    def __init__(self, texts: Sequence[str], code: str) -> None:
        joined = " ".join(texts)
        distinct, ids = factorize_strings(joined.split())
        tokenized = Corpus(distinct, Language(code, irony_tags=())).tokens()
        cuts = list(map(_cut, distinct, tokenized, strict=True))
        keys, starts, ends = (list(map(itemgetter(i), chain.from_iterable(cuts))) for i in range(3))
        pieces, chunks = Segments(lengths(cuts)).take(ids)

        is_filled = ~np.isin(code_points(f" {joined}"), _SPACES)
        places = (is_filled[1:] & ~is_filled[:-1]).nonzero()[0]
        characters = Segments(lengths(texts) + 1).offsets
        per_text = Segments.from_ends(places.searchsorted(characters[1:]))
        offsets = chunks.spread(places - per_text.spread(characters[:-1]))
        self.keys = take_strings(keys, pieces)
        self.starts, self.ends = (offsets + np.array(a, np.intp)[pieces] for a in (starts, ends))
        self.segments = chunks.merge(per_text)

    def of_row(self, row: int) -> slice:
        return slice(*self.segments.offsets[row : row + 2])

    def pair_with(self, corpus: Corpus) -> np.ndarray:
        """Return (piece, token) rows for a corpus of the same texts. Empty ones have none."""
        bounds, found = pairwise(self.segments.offsets.tolist()), []
        for row, (theirs, (first, last)) in enumerate(zip(corpus.tokens(), bounds, strict=True)):
            if first < last:
                found += [(row, *stretch) for stretch in _stretches(self.keys[first:last], theirs)]
        table = np.array(found, np.intp).reshape(-1, 5)
        rows, starts, stops, their_starts, their_stops = table[table[:, 4] > table[:, 3]].T
        # Tokens that were added share the piece beside them.
        sizes = np.array([np.maximum(stops - starts, 1), their_stops - their_starts])
        starts = self.segments.offsets[rows] + np.minimum(starts, self.segments.sizes[rows] - 1)
        firsts = np.array([starts, corpus.segments.offsets[rows] + their_starts])
        steps = Segments(sizes.max(axis=0))
        scaled = steps.position * sizes[:, steps.owner] // steps.spread(steps.sizes)
        return (firsts[:, steps.owner] + scaled).T


def written_places(corpus: Corpus, texts: Sequence[str], rows: np.ndarray) -> np.ndarray:
    """Return where each token starts and ends in the written texts, for the chosen rows only."""
    places = np.zeros((2, len(corpus.type_ids)), np.int64)
    if not len(rows):
        return places
    chosen = set(rows.tolist())
    needed = [text if row in chosen else "" for row, text in enumerate(texts)]
    written = WrittenTokens(needed, corpus.language.code)
    pieces, tokens = written.pair_with(corpus).T
    is_first = run_starts(tokens)
    is_last = run_starts(tokens[::-1])[::-1]
    places[:, tokens[is_first]] = written.starts[pieces[is_first]], written.ends[pieces[is_last]]
    return places


def _stretches(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Cut two lists, which differ only here and there, into stretches that answer to each other."""
    if ours == theirs:
        yield 0, len(ours), 0, len(theirs)
        return
    i = j = 0
    while j < len(theirs):
        start, their_start = i, j
        while i < len(ours) and j < len(theirs) and ours[i] == theirs[j]:
            i, j = i + 1, j + 1
        if i == start:
            agree = (
                (i + a, j + b)
                for a, b, size in _TRIES
                if ours[i + a : i + a + size] == theirs[j + b : j + b + size]
            )
            i, j = next(agree, (i + 1, j + 1))
            i, j = min(i, len(ours)), min(j, len(theirs))
        yield start, i, their_start, j


def _cut(chunk: str, tokens: list[str]) -> list[Piece]:
    """Cut a chunk into its tokens, given as normalised."""
    if len(tokens) < 2 and "<" not in chunk:
        return [("".join(tokens), 0, len(chunk))]
    if "".join(tokens) == chunk:
        ends = list(accumulate(map(len, tokens)))
        return list(zip(tokens, [0, *ends], ends, strict=False))
    units = _UNIT.findall(chunk)
    cleaned = list(map(_clean_unit, units))
    # Where each cleaned character starts in the chunk.
    starts = accumulate(map(len, units), initial=0)
    places = [start for start, unit in zip(starts, [*cleaned, "."], strict=True) for _ in unit]
    places[0] = 0
    found = ((key, places[a], places[b]) for key, a, b in _find_tokens("".join(cleaned), tokens))
    return [piece for piece in found if piece[1] < piece[2]] or [("", 0, len(chunk))]


@lru_cache(maxsize=4096)
def _clean_unit(unit: str) -> str:
    return clean_characters([unit])[0]


def _find_tokens(chunk: str, tokens: list[str]) -> Iterator[Piece]:
    """Find the tokens that are spelled as in the chunk. The others get what lies between."""
    last: list[Piece] = []
    limit, tokens = len(chunk), list(tokens)
    # From the end first, so that the "great" of "@great,great" is not sought in the name.
    while tokens and tokens[-1] not in MASKS and chunk.endswith(tokens[-1], 0, limit):
        last.append((tokens[-1], limit - len(tokens[-1]), limit))
        limit -= len(tokens.pop())
    end, lost = 0, ""
    for token in tokens:
        start = -1 if token in MASKS else chunk.find(token, end + bool(lost), limit)
        if start < 0:
            lost += token
        else:
            yield from [(lost, end, start), (token, start, start + len(token))]
            end, lost = start + len(token), ""
    yield from [(lost, end, limit), *reversed(last)]
