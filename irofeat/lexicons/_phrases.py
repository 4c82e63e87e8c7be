"""Finding terms of several tokens."""

import numpy as np

from irofeat.arrays import Segments


class Phrases:
    """Sequences of symbols, as a trie that all candidate places walk in step."""

    def __init__(self, phrases: dict[tuple[int, ...], int], n_symbols: int) -> None:
        self.base = n_symbols
        edges: dict[int, int] = {}
        ends = {}
        for phrase, entry in phrases.items():
            node = 0
            for symbol in phrase:
                node = edges.setdefault(node * self.base + symbol, len(edges) + 1)
            ends[node] = entry
        self.edges, self.targets = np.array(sorted(edges.items())).T
        self.entries = np.array([ends.get(node, -1) for node in range(len(edges) + 1)])
        # With one more cell each, for the symbol -1.
        self.opens, self.follows = np.zeros((2, n_symbols + 1), bool)
        self.opens[[phrase[0] for phrase in phrases]] = True
        self.follows[[phrase[1] for phrase in phrases]] = True

    def find(self, readings: np.ndarray, ids: np.ndarray, texts: Segments) -> np.ndarray:
        """Return (start, width, entry) rows that do not overlap: leftmost, then longest.

        ``readings`` has a column per type that ``ids`` refers to, with the symbols that it
        can be read as, or -1.
        """
        opens, follows = (mask[readings].any(axis=0) for mask in (self.opens, self.follows))
        starts = opens.take(ids[:-1]).nonzero()[0]
        starts = starts[follows[ids[starts + 1]]]
        nodes, width = np.zeros_like(starts), 0
        found: set[tuple[int, int, int]] = set()
        while len(starts):
            symbols = readings[:, ids[starts + width]]
            symbols[1:][symbols[1:] == symbols[0]] = -1
            keys = nodes * self.base + symbols
            edges = np.minimum(self.edges.searchsorted(keys), len(self.edges) - 1)
            reading, walker = ((self.edges[edges] == keys) & (symbols >= 0)).nonzero()
            starts, nodes = starts[walker], self.targets[edges[reading, walker]]
            width += 1
            ends = self.entries[nodes] >= 0
            pairs = zip(starts[ends].tolist(), self.entries[nodes[ends]].tolist(), strict=True)
            found.update((start, -width, entry) for start, entry in pairs)
            going_on = starts + width < texts.offsets[texts.owner[starts] + 1]
            starts, nodes = starts[going_on], nodes[going_on]

        kept, free_from = [], 0
        for start, minus_width, entry in sorted(found):
            if start >= free_from:
                kept.append((start, -minus_width, entry))
                free_from = start - minus_width
        return np.array(kept, np.intp).reshape(-1, 3)
