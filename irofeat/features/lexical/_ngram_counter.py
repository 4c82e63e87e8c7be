"""Counting the n-grams of one unit, block by block, so that the work stays in the CPU cache."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from irofeat.corpus import Corpus, Segments
from irofeat.corpus._characters import code_points
from irofeat.corpus._ngrams import NgramIndex, as_stream
from irofeat.corpus._segments import lengths, merge_tallies, tally
from irofeat.corpus._tokenize import number
from irofeat.corpus._units import tokens_as
from irofeat.corpus._vocabulary import look_up
from irofeat.utils._caching import lazy
from irofeat.utils._persistence import Stored
from irofeat.utils._threads import thread_map

_BLOCK_CHARACTERS = 2**17


class Block(NamedTuple):
    """Some texts' streams: per order, the id of the n-gram at each place; and the texts' cuts."""

    found: list[np.ndarray]
    texts: Segments


class NgramCounter(Stored):
    """The known n-grams of characters or of tokens. Column 1 is the first of the lowest order."""

    def __init__(self, unit: str, ngram_range: tuple[int, int]) -> None:
        self.unit = unit
        self.low, self.high = ngram_range
        self.alphabet: list[str] = []
        self.index = NgramIndex(0)

    def __len__(self) -> int:
        return sum(self.index.sizes[self.low - 1 :])

    def learn(
        self, corpus: Corpus, blocks: list[slice], min_count: int, only: Collection[str] | None
    ) -> list[Block]:
        """Index every n-gram seen ``min_count`` times, and return where they occur."""
        if self.unit == "char":
            texts = [corpus.texts[rows] for rows in blocks]
            codes, counts = merge_tallies(thread_map(_tally_characters, texts))
            is_kept = (counts >= min_count) & (codes != ord("\n"))
            self.alphabet = list(map(chr, codes[is_kept].tolist()))
        else:
            units = tokens_as(corpus, self.unit)
            strings, ids = number([units.table])
            counts = np.bincount(ids, np.bincount(units.ids, minlength=len(ids)), len(strings))
            frequent = (strings[index] for index in (counts >= min_count).nonzero()[0].tolist())
            self.alphabet = sorted(
                frequent if only is None else filter(only.__contains__, frequent)
            )
        streams, cuts = zip(*thread_map(self._streamer(corpus), blocks), strict=True)
        self.index, found = NgramIndex.learn(streams, len(self.alphabet), self.high, min_count)
        return list(map(Block, found, cuts))

    def finder(self, corpus: Corpus) -> "partial[Block]":
        """Return a function from a slice of rows to the known n-grams in those texts."""
        return partial(self._find, self._streamer(corpus))

    def keep(self, columns: np.ndarray) -> "NgramCounter":
        """Return a counter of the marked columns only."""
        sizes = self.index.sizes
        unused = np.zeros(sum(sizes[: self.low - 1]), bool)
        wanted = np.split(np.append(unused, columns), np.cumsum(sizes)[:-1])
        smaller = NgramCounter(self.unit, (self.low, self.high))
        smaller.index, symbols = self.index.prune(wanted)
        smaller.alphabet = [self.alphabet[index] for index in symbols.nonzero()[0].tolist()]
        return smaller

    def terms(self) -> list[str]:
        alphabet = np.array(["", *self.alphabet], object)
        join = ("" if self.unit == "char" else " ").join
        orders = range(self.low, self.high + 1)
        return [join(term) for n in orders for term in alphabet[self.index.symbols(n)].tolist()]

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        """Return how much of each column's occurrences lies on each token."""
        block = self.finder(corpus)(slice(0, len(corpus)))
        token_at = np.full(len(block.found[0]), -1)
        if self.unit == "char":
            # A stream has the texts' characters in order, with a boundary after each text.
            is_filled = code_points("".join(text.lower() + " " for text in corpus.texts)) != 32
            sizes = corpus.per_token(lengths(corpus.vocabulary.forms))
            token_at[is_filled] = np.arange(len(sizes)).repeat(sizes)
        else:
            every = np.arange(len(corpus.type_ids))
            token_at[every + corpus.segments.owner] = every
        tokens, columns, offset = [], [], 0
        for order in range(self.low, self.high + 1):
            starts = block.found[order - 1].nonzero()[0]
            tokens.append(token_at[starts[:, None] + np.arange(order)].ravel())
            columns.append((block.found[order - 1][starts] + offset - 1).repeat(order))
            offset += self.index.sizes[order - 1]
        cells = np.array([np.concatenate(tokens), np.concatenate(columns)])
        cells = cells[:, cells[0] >= 0]
        shape = len(corpus.type_ids), len(self)
        return sparse.csr_matrix((np.ones(cells.shape[1], np.float32), tuple(cells)), shape)

    def _find(self, streamer: "partial[tuple[np.ndarray, Segments]]", rows: slice) -> Block:
        stream, texts = streamer(rows)
        return Block(self.index.find(stream), texts)

    def _streamer(self, corpus: Corpus) -> "partial[tuple[np.ndarray, Segments]]":
        if self.unit == "char":
            return partial(_character_stream, self._symbol_of_code, corpus.texts)
        units = tokens_as(corpus, self.unit)
        symbols = look_up(units.table, self._symbol_of_string, 0).take(units.ids)
        return partial(_token_stream, symbols, corpus.segments)

    @lazy
    def _symbol_of_string(self) -> dict[str, int]:
        return {string: symbol for symbol, string in enumerate(self.alphabet, 1)}

    @lazy
    def _symbol_of_code(self) -> np.ndarray:
        codes = code_points("".join(self.alphabet))
        # The last cell stays 0, for every higher code point.
        symbols = np.zeros(codes.max(initial=0) + 2, np.int32)
        symbols[codes] = np.arange(1, len(codes) + 1)
        return symbols


def split_blocks(corpus: Corpus) -> list[slice]:
    return Segments(lengths(corpus.texts) + 1).blocks(_BLOCK_CHARACTERS)


def count_block(counters: Sequence[NgramCounter], blocks: Sequence[Block]) -> sparse.csr_matrix:
    """Count the counters' n-grams side by side, by sorting (row, column) pairs."""
    n_rows, n_columns = len(blocks[0].texts), sum(map(len, counters))
    shift = max(n_columns - 1, 0).bit_length()
    dtype = np.int32 if n_rows << shift < 2**31 else np.int64
    row_starts = np.arange(n_rows + 1, dtype=dtype) << shift
    cells, offset = [], -1
    for counter, (found, texts) in zip(counters, blocks, strict=True):
        rows = texts.spread(row_starts[:-1])
        for ids, size in list(zip(found, counter.index.sizes, strict=True))[counter.low - 1 :]:
            cells.append((rows + ids).compress(ids > 0) + offset)
            offset += size
    distinct, counts = tally(np.concatenate(cells))
    row_offsets = distinct.searchsorted(row_starts).astype(np.int32)
    distinct &= (1 << shift) - 1
    parts = counts.astype(np.float32), distinct.astype(np.int32, copy=False), row_offsets
    return sparse.csr_matrix(parts, (n_rows, n_columns))


def _lower_codes(texts: Sequence[str]) -> tuple[np.ndarray, Segments]:
    # Normalised texts hold no line break, so one can stand between them.
    lowered = list(map(str.lower, texts))
    return code_points("\n".join([*lowered, ""])), Segments(lengths(lowered) + 1)


def _tally_characters(texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    return tally(_lower_codes(texts)[0].copy())


def _character_stream(
    symbol_of_code: np.ndarray, texts: Sequence[str], rows: slice
) -> tuple[np.ndarray, Segments]:
    codes, cuts = _lower_codes(texts[rows])
    return symbol_of_code.take(codes, mode="clip"), cuts


def _token_stream(symbols: np.ndarray, texts: Segments, rows: slice) -> tuple[np.ndarray, Segments]:
    chosen = symbols[texts.offsets[rows.start] : texts.offsets[rows.stop]]
    return as_stream(chosen, Segments(texts.sizes[rows]))
