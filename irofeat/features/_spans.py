"""Stretches of tokens that each count for something."""

from typing import NamedTuple

import numpy as np

from irofeat.arrays import Segments
from irofeat.corpus import Corpus
from irofeat.lexicons import Matches


class Spans(NamedTuple):
    """Stretches of a corpus's tokens, with a value each. None crosses from one text to the next.

    Attributes
    ----------
    starts, stops : ndarray of int
        The flat index of each one's first token, and of the token after its last.
    values : ndarray of float
        What each adds to its column.

    Examples
    --------
    >>> from irofeat import Corpus, Spans
    >>> corpus = Corpus(["so very good", "so bad"])
    >>> Spans.of_runs(corpus.among({"so", "very"}), corpus.lines).totals(corpus).tolist()
    [1.0, 1.0]
    """

    starts: np.ndarray
    stops: np.ndarray
    values: np.ndarray

    @classmethod
    def of_tokens(cls, values: np.ndarray) -> Spans:
        """Return a span for each token that is marked, or has a value other than 0."""
        tokens = values.nonzero()[0]
        return cls(tokens, tokens + 1, values[tokens].astype(np.float64))

    @classmethod
    def of_matches(cls, matches: Matches, values: np.ndarray) -> Spans:
        """Return a span for each hit of a lexicon whose value is not 0."""
        spans = cls(matches.tokens, matches.tokens + matches.widths, values.astype(np.float64))
        return spans.select(values != 0)

    @classmethod
    def between(cls, starts: np.ndarray, stops: np.ndarray) -> Spans:
        """Return spans that count once each."""
        return cls(starts, stops, np.ones(len(starts)))

    @classmethod
    def of_runs(cls, mask: np.ndarray, lines: Segments, min_length: int = 1) -> Spans:
        """Return a span for each run of marked tokens within a line."""
        starts, lasts = ((mask & ~lines.shift(mask, by)).nonzero()[0] for by in (1, -1))
        return cls.between(starts, lasts + 1).select(lasts + 1 - starts >= min_length)

    @classmethod
    def around(cls, tokens: np.ndarray, parts: Segments) -> Spans:
        """Return the part, such as the clause or the text, that each of some tokens is in."""
        part = parts.owner[tokens]
        return cls.between(parts.offsets[part], parts.offsets[part + 1])

    def select(self, chosen: np.ndarray | slice) -> Spans:
        if not len(self.starts):
            return self
        return Spans(self.starts[chosen], self.stops[chosen], self.values[chosen])

    def join(self, *others: Spans) -> Spans:
        """Return these spans and the others, in reading order."""
        joined = Spans(*map(np.concatenate, zip(self, *others, strict=True)))
        return joined.select(joined.starts.argsort(kind="stable"))

    def outermost(self) -> Spans:
        """Drop the spans that start within an earlier one. Give them leftmost and longest first."""
        reached = np.maximum.accumulate(np.append(0, self.stops[:-1]))
        return self.select(self.starts >= reached[: len(self.starts)])

    def covered(self, corpus: Corpus) -> np.ndarray:
        """Mark every token of every span."""
        mask = np.zeros(len(corpus.type_ids), bool)
        if len(self.starts):
            mask[Segments(self.stops - self.starts).ranges(self.starts)] = True
        return mask

    def shares(self, corpus: Corpus) -> np.ndarray:
        """Divide each span's value among its tokens."""
        tokens = Segments(self.stops - self.starts)
        parts = tokens.spread(self.values / tokens.sizes)
        return np.bincount(tokens.ranges(self.starts), parts, len(corpus.type_ids))

    def totals(self, corpus: Corpus) -> np.ndarray:
        """Add up the values of each text's spans."""
        return np.bincount(corpus.segments.owner[self.starts], self.values, len(corpus))

    def n_marked(self, mask: np.ndarray) -> np.ndarray:
        """Count the marked tokens of each span."""
        return self.n_among(mask.nonzero()[0])

    def n_among(self, tokens: np.ndarray) -> np.ndarray:
        """Count how many of some tokens, given as rising indices, each span holds."""
        stops = np.maximum(self.stops, self.starts)
        return tokens.searchsorted(stops) - tokens.searchsorted(self.starts)

    def quote(self, corpus: Corpus) -> list[str]:
        """Return the normalised text of each span."""
        texts, rows, places = corpus.texts, corpus.segments.owner, corpus.spans
        return [
            texts[rows[start]][places[start, 0] : places[stop - 1, 1]] if start < stop else ""
            for start, stop in zip(self.starts.tolist(), self.stops.tolist(), strict=True)
        ]


NO_SPANS = Spans.of_tokens(np.zeros(0))
