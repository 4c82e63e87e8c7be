"""A corpus as streams of characters or of tokens, a block of texts at a time."""

import numpy as np

from irofeat.corpus import Corpus, Segments
from irofeat.corpus._characters import code_points
from irofeat.corpus._ngrams import as_stream
from irofeat.corpus._segments import lengths, merge_tallies, tally
from irofeat.corpus._tokenize import number
from irofeat.corpus._vocabulary import choose, look_up
from irofeat.features.lexical._ngram_units import enclose, tokens_as
from irofeat.utils._caching import lazy
from irofeat.utils._persistence import Stored
from irofeat.utils._threads import thread_map

# Small enough for a block's arrays to stay in the processor's cache.
_BLOCK_CHARACTERS = 2**17


def split_blocks(corpus: Corpus) -> list[slice]:
    return Segments(lengths(corpus.texts) + 1).blocks(_BLOCK_CHARACTERS)


class Alphabet(Stored):
    """The known characters or tokens in sorted order, as symbols from 1."""

    def __init__(self, strings: list[str]) -> None:
        self.strings = strings

    @lazy
    def by_string(self) -> dict[str, int]:
        return {string: symbol for symbol, string in enumerate(self.strings, 1)}

    @lazy
    def by_code_point(self) -> np.ndarray:
        codes = code_points("".join(self.strings))
        # The last cell stays 0, for every higher code point.
        symbols = np.zeros(codes.max(initial=0) + 2, np.int32)
        symbols[codes] = np.arange(1, len(codes) + 1)
        return symbols


class CharacterStreams:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    def frequent(self, min_count: int) -> list[str]:
        def count(rows: slice) -> tuple[np.ndarray, np.ndarray]:
            return tally(self._codes(rows)[0].copy())

        codes, counts = merge_tallies(thread_map(count, split_blocks(self.corpus)))
        return list(map(chr, codes[(counts >= min_count) & (codes != ord("\n"))].tolist()))

    def use(self, alphabet: Alphabet) -> None:
        self.symbols = alphabet.by_code_point

    def stream(self, rows: slice) -> tuple[np.ndarray, Segments]:
        codes, texts = self._codes(rows)
        return self.symbols.take(codes, mode="clip"), texts

    def tokens(self) -> np.ndarray:
        """Return the token at each place in the stream of all texts, or -1."""
        codes, _ = self._codes(slice(None))
        sizes = self.corpus.per_token(lengths(self.corpus.vocabulary.forms))
        tokens = np.full(len(codes), -1)
        tokens[(codes != ord(" ")) & (codes != ord("\n"))] = np.arange(len(sizes)).repeat(sizes)
        return tokens

    def _codes(self, rows: slice) -> tuple[np.ndarray, Segments]:
        # Normalised texts hold no line break, so one can stand between them.
        lowered = list(map(str.lower, self.corpus.texts[rows]))
        return code_points("\n".join([*lowered, ""])), Segments(lengths(lowered) + 1)


class TokenStreams:
    def __init__(self, corpus: Corpus, unit: str, anchors: bool) -> None:
        self.corpus, self.anchors = corpus, anchors
        self.units, self.texts = tokens_as(corpus, unit, anchors)

    def frequent(self, min_count: int) -> list[str]:
        strings, ids = number([self.units.table])
        counts = np.bincount(ids, np.bincount(self.units.ids, minlength=len(ids)), len(strings))
        return sorted(filter(None, choose(strings, (counts >= min_count).nonzero()[0])))

    def use(self, alphabet: Alphabet) -> None:
        self.symbols = look_up(self.units.table, alphabet.by_string, 0)

    def stream(self, rows: slice) -> tuple[np.ndarray, Segments]:
        offsets = self.texts.offsets
        symbols = self.symbols.take(self.units.ids[offsets[rows.start] : offsets[rows.stop]])
        return as_stream(symbols, Segments(self.texts.sizes[rows]))

    def tokens(self) -> np.ndarray:
        """Return the token at each place in the stream of all texts, or -1."""
        numbers = np.arange(1, len(self.corpus.type_ids) + 1)
        if self.anchors:
            numbers = enclose(numbers, self.corpus.segments, 0, 0)
        return as_stream(numbers, self.texts)[0] - 1
