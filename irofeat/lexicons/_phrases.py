"""Finding terms of several tokens."""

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
        self.first_nodes, self.is_used = (
            np.zeros(n_symbols + 1, np.intp),
            np.zeros(n_symbols + 1, bool),
        )
        self.first_nodes[self.edges[self.edges < n_symbols]] = self.targets[self.edges < n_symbols]
        self.is_used[self.edges % n_symbols] = True
        self.opens, self.follows = self.first_nodes > 0, np.zeros(n_symbols + 1, bool)
        self.follows[[phrase[1] for phrase in phrases]] = True

    def find(self, readings: np.ndarray, ids: np.ndarray, texts: Segments) -> np.ndarray:
        """Return (start, width, entry) rows: leftmost first, then longest.

        ``readings`` has a column per type that ``ids`` refers to, with the symbols that it
        can be read as, or -1.
        """
        opens, follows = (
            marks.take(readings).any(axis=0).take(ids) for marks in (self.opens, self.follows)
        )
        starts = (opens[:-1] & follows[1:]).nonzero()[0]
        if not len(starts):
            return np.empty((0, 3), np.intp)
        symbols, per_type = self._distinct_symbols(readings)
        items, options = per_type.take(ids[starts])
        starts, nodes = options.spread(starts), self.first_nodes[symbols[items]]
        limits = texts.offsets[texts.owner[starts] + 1]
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
        rows, types = self.is_used[readings].nonzero()
        types, symbols = unpack_pairs(tally(pack_pairs(types, readings[rows, types]))[0])
        return symbols, Segments(np.bincount(types, minlength=readings.shape[1]))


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
