"""A corpus as streams of characters or of tokens, a block of texts at a time."""

from typing import Any

import numpy as np
import pandas as pd

from irofeat.arrays import (
    Segments,
    Strings,
    as_stream,
    enclose,
    factorize_strings,
    lengths,
    look_up,
    one_of,
    take_strings,
)
from irofeat.corpus import Corpus, code_points, spell_lines
from irofeat.features.lexical._ngram_units import UNITS
from irofeat.utils import Stored, computed_once

# Small enough for a block's arrays to stay in the processor's cache.
_BLOCK_CHUNKS = 32_000


def split_blocks(corpus: Corpus) -> list[slice]:
    return Segments(corpus.chunks.segments.sizes + 1).blocks(_BLOCK_CHUNKS)


class Alphabet(Stored):
    """The known characters or tokens in sorted order, as symbols from 1."""

    def __init__(self, strings: list[str]) -> None:
        self.strings = strings

    @computed_once
    def by_string(self) -> dict[str, int]:
        return {string: symbol for symbol, string in enumerate(self.strings, 1)}

    @computed_once
    def by_code_point(self) -> np.ndarray:
        codes = code_points("".join(self.strings))
        # The last cell stays 0, for every higher code point.
        symbols = np.zeros(codes.max(initial=0) + 2, np.int32)
        symbols[codes] = np.arange(1, len(codes) + 1)
        return symbols


class CharacterStreams:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.chunks = corpus, corpus.chunks
        self.codes, self.lines = spell_lines(self.chunks.lines.lower())
        self.codes = self.codes.copy()
        self.codes[self.lines.offsets[1:] - 1] = ord(" ")

    def frequent(self, min_count: int) -> list[str]:
        """Return all characters: they are few, and rare ones form no frequent n-gram."""
        return list(map(chr, np.sort(pd.unique(self.codes)).tolist()))

    def use(self, alphabet: Alphabet) -> None:
        self.symbols = alphabet.by_code_point.take(self.codes, mode="clip")

    def stream(self, rows: slice) -> tuple[np.ndarray, Segments]:
        places, texts = self._places(rows)
        stream = self.symbols.take(places)
        # The space after a text's last chunk becomes its boundary.
        stream[texts.offsets[1:][texts.sizes > 0] - 1] = 0
        return stream, texts

    def tokens(self) -> np.ndarray:
        """Return the token at each place in the stream of all texts, or -1."""
        codes = self.codes.take(self._places(slice(0, len(self.corpus)))[0])
        sizes = self.corpus.per_token(lengths(self.corpus.vocabulary.forms))
        tokens = np.full(len(codes), -1)
        tokens[codes != ord(" ")] = np.arange(len(sizes)).repeat(sizes)
        return tokens

    def _places(self, rows: slice) -> tuple[np.ndarray, Segments]:
        items, texts = self.chunks.segments.cut_out(rows)
        places, per_chunk = self.lines.take(self.chunks.ids[items])
        return places, per_chunk.merge(texts)


class TokenStreams:
    def __init__(self, corpus: Corpus, unit: str, anchors: bool, ignored: tuple[int, ...]) -> None:
        self.corpus, self.anchors, self.may_repeat = corpus, anchors, unit != "form"
        self.kept: Any = slice(None)
        self.kept_per_text = corpus.segments
        if ignored:
            self.kept = ~one_of(corpus.kinds, *ignored)
            self.kept_per_text = corpus.segments.select(self.kept)
        (table, ids), self.texts = UNITS[unit](corpus), self.kept_per_text
        self.units = Strings(table, ids[self.kept])
        if anchors:
            ids = enclose(self.units.ids, self.texts, len(table), len(table) + 1)
            self.units, self.texts = (
                Strings([*table, "<s>", "</s>"], ids),
                Segments(self.texts.sizes + 2),
            )

    def frequent(self, min_count: int) -> list[str]:
        strings = self.units.table
        counts = np.bincount(self.units.ids, minlength=len(strings))
        if self.may_repeat:
            strings, ids = factorize_strings(strings)
            counts = np.bincount(ids, counts, len(strings)).astype(np.int64)
        return sorted(filter(None, take_strings(strings, (counts >= min_count).nonzero()[0])))

    def use(self, alphabet: Alphabet) -> None:
        self.symbols = look_up(self.units.table, alphabet.by_string, 0)

    def stream(self, rows: slice) -> tuple[np.ndarray, Segments]:
        items, texts = self.texts.cut_out(rows)
        return as_stream(self.symbols.take(self.units.ids[items]), texts)

    def tokens(self) -> np.ndarray:
        """Return the token at each place in the stream of all texts, or -1."""
        numbers = np.arange(1, len(self.corpus.type_ids) + 1)[self.kept]
        if self.anchors:
            numbers = enclose(numbers, self.kept_per_text, 0, 0)
        return as_stream(numbers, self.texts)[0] - 1
