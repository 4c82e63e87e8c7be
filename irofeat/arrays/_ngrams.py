"""N-grams as integers.

A *stream* is an array of symbol ids from 1 up, in which 0 stands for a text boundary or an
unknown symbol. An n-gram's *key* is the id of its first n - 1 symbols times the base, plus its
last symbol, and its *id* is the rank of that key among the known ones, again from 1. No known
key holds a 0, so no n-gram crosses a boundary and no mask is needed.
"""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from irofeat.arrays._numbers import run_starts
from irofeat.arrays._segments import Segments
from irofeat.utils import Stored, computed_once, thread_map

# Up to this range of keys, a plain array is used in place of a hash table (16 MB).
_DIRECT_KEYS = 2**22
_GOLDEN_RATIO = np.uint64(0x9E3779B97F4A7C15)
_SHARED_SLOT = -1


def as_stream(symbols: np.ndarray, texts: Segments) -> tuple[np.ndarray, Segments]:
    """Put a 0 after each text's symbols."""
    stream = np.zeros(len(symbols) + len(texts), np.int32)
    stream[np.arange(len(symbols)) + texts.owner] = symbols
    return stream, Segments(texts.sizes + 1)


class _KeyTable:
    """Finds the ids of keys; 0 for an unknown key."""

    def __init__(self, keys: np.ndarray, n_possible: int) -> None:
        self.keys = np.append(0, keys)
        self.direct = None
        if n_possible <= _DIRECT_KEYS:
            self.direct = np.zeros(n_possible, np.int32)
            self.direct[self.keys] = np.arange(len(self.keys))
            return
        # A hash table with one id per slot. It is so sparse that few keys lose their slot.
        self.n_bits = len(self.keys).bit_length() + 3
        self.slots = np.zeros(2**self.n_bits, np.int32)
        slots, ids = self._hash(self.keys), np.arange(len(self.keys))
        self.slots[slots] = ids
        is_overwritten = self.slots[slots] != ids
        self.slots[slots[is_overwritten]] = _SHARED_SLOT

    def _hash(self, keys: np.ndarray) -> np.ndarray:
        scattered = keys.view(np.uint64) * _GOLDEN_RATIO
        scattered >>= np.uint64(64 - self.n_bits)
        return scattered.view(np.int64)

    def __call__(self, keys: np.ndarray) -> np.ndarray:
        if self.direct is not None:
            return self.direct.take(keys)
        ids = self.slots.take(self._hash(keys))
        shared = (ids == _SHARED_SLOT).nonzero()[0]
        ids[shared] = self.keys.searchsorted(keys.take(shared), "right") - 1
        ids *= self.keys.take(ids) == keys
        return ids


class NgramIndex(Stored):
    """A set of n-grams that also holds every prefix of its members.

    Attributes
    ----------
    n_symbols : int
        The number of unigrams, whose ids are the symbols themselves.
    keys : list of ndarray
        The sorted keys of the bigrams, the trigrams, and so on.
    """

    def __init__(self, n_symbols: int, keys: Iterable[np.ndarray] = ()) -> None:
        self.n_symbols = n_symbols
        self.keys = list(keys)

    @property
    def sizes(self) -> list[int]:
        """The number of n-grams of each order."""
        return [self.n_symbols, *map(len, self.keys)]

    @classmethod
    def learn(
        cls, streams: Sequence[np.ndarray], n_symbols: int, order: int, min_count: int = 1
    ) -> tuple[NgramIndex, list[list[np.ndarray]]]:
        """Index the n-grams seen ``min_count`` times; also return :meth:`find` of each stream.

        Only prefixes that were frequent enough are extended.
        """
        index = cls(n_symbols)
        found = [[stream] for stream in streams]
        tables = []
        for _ in range(1, order):
            n_possible = (index.sizes[-1] + 1) * (n_symbols + 1)
            samples = thread_map(partial(index._sample_next, n_possible, min_count), found)
            keys = _repeated(np.concatenate(samples), min_count)
            index.keys.append(keys[(keys > n_symbols) & (keys % (n_symbols + 1) > 0)])
            tables.append(_KeyTable(index.keys[-1], n_possible))
            thread_map(partial(index._extend, tables[-1]), found)
        index._tables = tables
        return index, found

    def find(self, stream: np.ndarray) -> list[np.ndarray]:
        """Return, per order, the id of the n-gram that starts at each place, or 0."""
        found = [stream]
        for table in self._tables:
            self._extend(table, found)
        return found

    def symbols(self, order: int) -> np.ndarray:
        """Spell out the n-grams of one order, as an array of shape (n_ngrams, order)."""
        spelled = np.arange(1, self.n_symbols + 1)[:, None]
        for keys in self.keys[: order - 1]:
            prefix, last = np.divmod(keys, self.n_symbols + 1)
            spelled = np.column_stack([spelled[prefix - 1], last])
        return spelled

    def prune(self, wanted: list[np.ndarray]) -> tuple[NgramIndex, np.ndarray]:
        """Keep the wanted n-grams (a mask per order) and their parts, in the same order.

        Returns the smaller index, and the mask of the symbols that it still uses.
        """
        kept = [np.append(False, mask) for mask in wanted]
        parts = [np.divmod(keys, self.n_symbols + 1) for keys in self.keys]
        for level, (prefix, last) in reversed(list(enumerate(parts))):
            is_kept = kept[level + 1][1:]
            kept[level][prefix[is_kept]] = True
            kept[0][last[is_kept]] = True
        ranks = [mask.cumsum() for mask in kept]
        n_symbols = int(ranks[0][-1])
        keys = [
            (ranks[level][prefix] * (n_symbols + 1) + ranks[0][last])[kept[level + 1][1:]]
            for level, (prefix, last) in enumerate(parts)
        ]
        return NgramIndex(n_symbols, keys), kept[0][1:]

    @computed_once
    def _tables(self) -> list[_KeyTable]:
        return [
            _KeyTable(keys, (n_prefixes + 1) * (self.n_symbols + 1))
            for keys, n_prefixes in zip(self.keys, self.sizes, strict=False)
        ]

    def _next_keys(self, found: list[np.ndarray], dtype: type = np.int64) -> np.ndarray:
        keys = np.multiply(found[-1], self.n_symbols + 1, dtype=dtype)
        keys[: -len(found)] += found[0][len(found) :]
        return keys

    def _sample_next(self, n_possible: int, n_copies: int, found: list[np.ndarray]) -> np.ndarray:
        """Return the keys of the next order, with no more copies of each than need counting."""
        # Narrow integers sort twice as fast.
        keys = self._next_keys(found, np.int32 if n_possible < 2**31 else np.int64)
        keys.sort()
        return np.append(
            keys[:n_copies], keys[n_copies:].compress(keys[n_copies:] > keys[:-n_copies])
        )

    def _extend(self, table: _KeyTable, found: list[np.ndarray]) -> None:
        found.append(table(self._next_keys(found)))


def _repeated(keys: np.ndarray, min_count: int) -> np.ndarray:
    """Return the keys that occur ``min_count`` times, in order. Sorts ``keys`` in place."""
    keys.sort()
    later = keys[min_count - 1 :]
    frequent = later.compress(later == keys[: len(later)])
    return frequent.compress(run_starts(frequent)).astype(np.int64)
