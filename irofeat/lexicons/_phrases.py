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
        # With one more cell each, for the symbol -1.
        self.opens, self.follows = np.zeros((2, n_symbols + 1), bool)
        self.opens[[phrase[0] for phrase in phrases]] = True
        self.follows[[phrase[1] for phrase in phrases]] = True

    def find(self, readings: np.ndarray, ids: np.ndarray, texts: Segments) -> np.ndarray:
        """Return (start, width, entry) rows: leftmost first, then longest.

        ``readings`` has a column per type that ``ids`` refers to, with the symbols that it
        can be read as, or -1.
        """
        starts = self.opens[readings].any(axis=0).take(ids[:-1]).nonzero()[0]
        starts = starts[self.follows[readings[:, ids[starts + 1]]].any(axis=0)]
        if not len(starts):
            return np.empty((0, 3), np.intp)
        nodes, width, found = np.zeros_like(starts), 0, []
        while len(starts):
            symbols = readings[:, ids[starts + width]]
            keys = nodes * self.base + symbols
            edges = np.minimum(self.edges.searchsorted(keys), len(self.edges) - 1)
            reading, walker = ((self.edges[edges] == keys) & (symbols >= 0)).nonzero()
            # A form and its lemma may take the same edge, which would double the walkers each step.
            walkers = pack_pairs(starts[walker], self.targets[edges[reading, walker]])
            starts, nodes = unpack_pairs(tally(walkers)[0])
            width += 1
            ends = self.entries[nodes, 0] >= 0
            entries, before, after = self.entries[nodes[ends]].T
            found.append([starts[ends] + before, width - before - after, entries, before + after])
            going_on = starts + width < texts.offsets[texts.owner[starts] + 1]
            starts, nodes = starts[going_on], nodes[going_on]
        starts, widths, entries, n_context = hits = np.concatenate(found, axis=1)
        return hits[:3].T[np.lexsort([entries, -n_context, -widths, starts])]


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
