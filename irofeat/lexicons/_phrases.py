"""Finding terms of several tokens."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from irofeat.arrays import Segments, pack_pairs, tally, unpack_pairs


class PhraseEntry(NamedTuple):
    """A phrase's entry, and how many of its first and last tokens are only its context."""

    entry: int
    n_before: int
    n_after: int


class Phrases:
    """Sequences of symbols, as a trie that all candidate places walk in step."""

    def __init__(self, phrases: dict[tuple[int, ...], PhraseEntry], n_symbols: int) -> None:
        self.base = n_symbols
        edges: dict[int, int] = {}
        ends = {}
        for phrase, entry in phrases.items():
            node = 0
            for symbol in phrase:
                node = edges.setdefault(node * self.base + symbol, len(edges) + 1)
            ends[node] = entry
        self.edges, self.targets = np.array(sorted(edges.items())).T
        self.entries = np.array([ends.get(node, (-1, 0, 0)) for node in range(len(edges) + 1)])
        self.goes_on = np.bincount(self.edges // n_symbols, minlength=len(self.entries)) > 0
        # With one more cell each, for the symbol -1.
        self.first_nodes = np.zeros(n_symbols + 1, np.intp)
        self.is_used = np.zeros(n_symbols + 1, bool)
        self.first_nodes[self.edges[self.edges < n_symbols]] = self.targets[self.edges < n_symbols]
        self.is_used[self.edges % n_symbols] = True
        self.first_bits, self.second_bits = _opening_bits(phrases, n_symbols + 1)

    def find(self, readings: np.ndarray, ids: np.ndarray, texts: Segments) -> np.ndarray:
        """Return (start, width, entry) rows: leftmost first, then longest.

        ``readings`` has a column per type that ``ids`` refers to, with the symbols that it
        can be read as, or -1.
        """
        as_first = np.bitwise_or.reduce(self.first_bits.take(readings))
        as_second = np.bitwise_or.reduce(self.second_bits.take(readings))
        shared = as_first.take(ids[:-1])
        shared &= as_second.take(ids[1:])
        starts = (shared != 0).nonzero()[0]
        if not len(starts):
            return np.empty((0, 3), np.intp)
        symbols, per_type = self._distinct_symbols(readings)
        items, options = per_type.take(ids[starts])
        starts = options.spread(starts)
        firsts = symbols[items]
        # Of a token's readings, only some open a phrase with the next token.
        opens = (self.first_bits[firsts] & as_second[ids[starts + 1]]).nonzero()[0]
        starts = starts[opens]
        nodes = self.first_nodes[firsts[opens]]
        limits = texts.offsets[texts.offsets.searchsorted(starts, "right")]
        width, found, is_alive = 1, [], nodes > 0
        while is_alive.any():
            is_alive &= starts + width < limits
            starts, nodes, limits = starts[is_alive], nodes[is_alive], limits[is_alive]
            items, options = per_type.take(ids[starts + width])
            keys = options.spread(nodes) * self.base + symbols[items]
            edges = np.minimum(self.edges.searchsorted(keys), len(self.edges) - 1)
            exists = (self.edges[edges] == keys).nonzero()[0]
            walkers, nodes = options.owner[exists], self.targets[edges[exists]]
            starts, limits, width = starts[walkers], limits[walkers], width + 1
            ends, is_alive = self.entries[nodes, 0] >= 0, self.goes_on[nodes]
            entries, before, after = self.entries[nodes[ends]].T
            found.append([starts[ends] + before, width - before - after, entries, before + after])
        starts, widths, entries, n_context = hits = np.concatenate(found, axis=1)
        return hits[:3].T[np.lexsort([entries, -n_context, -widths, starts])]

    def _distinct_symbols(self, readings: np.ndarray) -> tuple[np.ndarray, Segments]:
        """List each type's readings that some phrase holds. Most types have one or none."""
        cells = self.is_used.take(readings).ravel().nonzero()[0]
        pairs = pack_pairs(cells % readings.shape[1], readings.take(cells))
        types, symbols = unpack_pairs(tally(pairs)[0])
        return symbols, Segments(np.bincount(types, minlength=readings.shape[1]))


def _opening_bits(phrases: Iterable[tuple[int, ...]], n_symbols: int) -> np.ndarray:
    """Give each symbol bits as a phrase's first, and as its second. Two that open one share a bit.

    The one with more partners chooses the bit, so that a common word has few, and few other
    neighbours share one by chance.
    """
    firsts, seconds = np.array(list({phrase[:2] for phrase in phrases})).T
    first_chooses = np.bincount(firsts)[firsts] >= np.bincount(seconds)[seconds]
    # Each side has its own half of the bits.
    places = np.where(first_chooses, firsts % 32, 32 + seconds % 32)
    chosen = np.uint64(1) << places.astype(np.uint64)
    bits = np.zeros((2, n_symbols), np.uint64)
    np.bitwise_or.at(bits[0], firsts, chosen)
    np.bitwise_or.at(bits[1], seconds, chosen)
    return bits


def without_overlap(hits: np.ndarray) -> np.ndarray:
    """Go through the rows that ``Phrases.find`` gives, and drop those that overlap a kept one."""
    starts, stops = hits[:, 0], hits[:, 0] + hits[:, 1]
    is_kept = np.append(True, starts[1:] >= np.maximum.accumulate(stops[:-1]))
    free_from = 0
    for index in (~is_kept).nonzero()[0].tolist():
        if is_kept[index - 1]:
            free_from = stops[index - 1]
        is_kept[index] = starts[index] >= free_from
    return hits[is_kept]
