"""Where the tokens of an analysis stand in the texts as they were written."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, product

import numpy as np
import regex

from irofeat.arrays import Segments, factorize_strings, lengths
from irofeat.corpus import MASKS, Corpus, Language, clean_characters

_CHUNK = re.compile(r"\S+")
# What normalising reads as one character.
_UNIT = regex.compile(r"&(?:amp;)?#?\w{1,31};|\\u[0-9a-fA-F]{4}|\\[nr]|\X")
# How many pieces and tokens to pass over to agree again, the likeliest first. Normalising drops
# and joins pieces far more often than it adds tokens.
_SKIPS = sorted(product(range(60), range(8)), key=lambda skip: skip[0] + 2 * skip[1])[1:]
# Nearby, two that agree go before one.
_TRIES = [(*skip, 2) for skip in _SKIPS[:8]] + [(*skip, 1) for skip in _SKIPS]

Piece = tuple[str, int, int]


class WrittenTokens:
    """Texts cut into pieces that hold all their characters but the spaces.

    Unlike a :class:`Corpus`, it keeps irony tags, and knows where names and addresses stood.
    ``keys`` are the pieces as normalised; ``starts`` and ``ends`` point into the texts.
    """

    def __init__(self, texts: Sequence[str], code: str) -> None:
        found = [list(_CHUNK.finditer(text)) for text in texts]
        distinct, ids = factorize_strings(chunk[0] for row in found for chunk in row)
        tokenized = Corpus(distinct, Language(code, irony_tags=())).tokens()
        cuts = [list(_cut(*pair)) for pair in zip(distinct, tokenized, strict=True)]
        pieces = [piece for chunk in ids.tolist() for piece in cuts[chunk]]
        chunks = Segments(lengths(cuts)[ids])
        offsets = chunks.spread(np.array([c.start() for row in found for c in row], np.intp))
        self.keys = [key for key, _, _ in pieces]
        self.starts = offsets + np.array([start for _, start, _ in pieces], np.intp)
        self.ends = offsets + np.array([end for _, _, end in pieces], np.intp)
        self.segments = chunks.merge(Segments(lengths(found)))

    def of_row(self, row: int) -> slice:
        return slice(*self.segments.offsets[row : row + 2])

    def pair_with(self, corpus: Corpus) -> np.ndarray:
        """Return (piece, token) rows for a corpus of the same texts, with every token in order."""
        pairs = [np.empty((0, 2), np.intp)]
        for row, theirs in enumerate(corpus.tokens()):
            ours = self.keys[self.of_row(row)]
            offsets = self.segments.offsets[row], corpus.segments.offsets[row]
            for start, stop, their_start, their_stop in _stretches(ours, theirs):
                if their_stop > their_start:
                    sizes = max(stop - start, 1), their_stop - their_start
                    steps = np.arange(max(sizes))[:, None] * sizes // max(sizes)
                    pairs.append(steps + np.add(offsets, (min(start, len(ours) - 1), their_start)))
        return np.concatenate(pairs)


def _stretches(ours: list[str], theirs: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Cut two lists, which differ only here and there, into stretches that answer to each other."""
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


def _cut(chunk: str, tokens: list[str]) -> Iterator[Piece]:
    """Cut a chunk into its tokens, given as normalised."""
    if "".join(tokens) == chunk:
        ends = list(accumulate(map(len, tokens)))
        yield from zip(tokens, [0, *ends], ends, strict=False)
        return
    units = _UNIT.findall(chunk)
    cleaned = clean_characters(units)
    # Where each cleaned character starts in the chunk.
    places = np.repeat([0, *accumulate(map(len, units))], [*map(len, cleaned), 1]).tolist()
    places[0] = 0
    for key, start, end in _find_tokens("".join(cleaned), tokens):
        if places[start] < places[end]:
            yield key, places[start], places[end]
    if len(places) == 1:
        yield "", 0, len(chunk)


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
