"""Learning, finding and counting the n-grams of one unit."""

from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from irofeat.arrays import NgramIndex, Segments, take_strings, tally
from irofeat.corpus import Corpus
from irofeat.features.lexical._ngram_streams import (
    Alphabet,
    CharacterStreams,
    TokenStreams,
    split_blocks,
)
from irofeat.utils import Stored, thread_map


class FoundNgrams(NamedTuple):
    """For a block of texts: per counted order, the id of the n-gram at each place; the cuts."""

    ids: list[np.ndarray]
    texts: Segments


class NgramCounter(Stored):
    """The known n-grams of characters or of tokens: one column each, the shortest first."""

    def __init__(
        self, unit: str, ngram_range: tuple[int, int], anchors: bool, ignored: tuple[int, ...]
    ) -> None:
        self.unit, self.anchors, self.ignored = unit, anchors, ignored
        self.low, self.high = map(int, ngram_range)

    @property
    def sizes(self) -> list[int]:
        """The number of columns of each counted order."""
        return self.index.sizes[self.low - 1 :]

    def learn(
        self, corpus: Corpus, min_count: int, only: Container[str] | None
    ) -> list[FoundNgrams]:
        """Index every n-gram seen ``min_count`` times, and return where they occur."""
        source = self._source(corpus)
        frequent = source.frequent(min_count)
        self.alphabet = Alphabet([item for item in frequent if only is None or item in only])
        source.use(self.alphabet)
        streams, cuts = zip(*thread_map(source.stream, split_blocks(corpus)), strict=True)
        n_symbols = len(self.alphabet.strings)
        self.index, found = NgramIndex.learn(streams, n_symbols, self.high, min_count)
        return [
            FoundNgrams(ids[self.low - 1 :], texts) for ids, texts in zip(found, cuts, strict=True)
        ]

    def keep(self, columns: np.ndarray) -> None:
        """Forget all but the marked columns."""
        sizes = self.index.sizes
        uncounted = np.zeros(sum(sizes[: self.low - 1]), bool)
        wanted = np.split(np.append(uncounted, columns), np.cumsum(sizes)[:-1])
        self.index, symbols = self.index.prune(wanted)
        self.alphabet = Alphabet(take_strings(self.alphabet.strings, symbols.nonzero()[0]))

    def finder(self, corpus: Corpus) -> Callable[[slice], FoundNgrams]:
        """Return a function from a slice of rows to the known n-grams in those texts."""
        source = self._source(corpus)
        source.use(self.alphabet)

        def find(rows: slice) -> FoundNgrams:
            stream, texts = source.stream(rows)
            return FoundNgrams(self.index.find(stream)[self.low - 1 :], texts)

        return find

    def terms(self) -> list[str]:
        alphabet = np.array(["", *self.alphabet.strings], object)
        join = ("" if self.unit == "char" else " ").join
        orders = range(self.low, self.high + 1)
        # By column, since a list for each term would keep the garbage collector busy.
        columns = (alphabet[self.index.symbols(order).T].tolist() for order in orders)
        return [term for parts in columns for term in map(join, zip(*parts, strict=True))]

    def locate(self, corpus: Corpus) -> sparse.csr_matrix:
        """Count, per token and column, the symbols of that n-gram which lie in the token."""
        token_at = self._source(corpus).tokens()
        found = self.finder(corpus)(slice(0, len(corpus)))
        tables = []
        for order, (ids, size) in enumerate(zip(found.ids, self.sizes, strict=True), self.low):
            starts = ids.nonzero()[0]
            tokens = token_at[starts[:, None] + np.arange(order)].ravel()
            cells = tokens[tokens >= 0], (ids[starts] - 1).repeat(order)[tokens >= 0]
            ones = np.ones(len(cells[0]), np.float32)
            tables.append(sparse.csr_matrix((ones, cells), (len(corpus.type_ids), size)))
        return sparse.hstack(tables, "csr")

    def _source(self, corpus: Corpus) -> CharacterStreams | TokenStreams:
        if self.unit == "char":
            return CharacterStreams(corpus)
        return TokenStreams(corpus, self.unit, self.anchors, self.ignored)


def count_block(
    counters: Sequence[NgramCounter], blocks: Sequence[FoundNgrams]
) -> sparse.csr_matrix:
    """Count the counters' n-grams side by side, by sorting (row, column) pairs as one integer."""
    n_rows, n_columns = len(blocks[0].texts), sum(sum(counter.sizes) for counter in counters)
    shift = n_columns.bit_length()
    dtype: type = np.int32 if (n_rows + 1) << shift < 2**31 else np.int64
    row_starts: np.ndarray = np.arange(n_rows + 1, dtype=dtype) << shift
    cells, offset = [], -1
    for counter, found in zip(counters, blocks, strict=True):
        rows = found.texts.spread(row_starts[:-1])
        for ids, size in zip(found.ids, counter.sizes, strict=True):
            cells.append((rows + ids).compress(ids > 0) + offset)
            offset += size
    distinct, counts = tally(np.concatenate(cells))
    row_offsets = distinct.searchsorted(row_starts).astype(np.int32)
    distinct &= (1 << shift) - 1
    parts = counts.astype(np.float32), distinct.astype(np.int32, copy=False), row_offsets
    return sparse.csr_matrix(parts, (n_rows, n_columns))
