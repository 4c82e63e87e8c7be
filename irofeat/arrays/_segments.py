"""Array operations on a flat array that is cut into consecutive pieces."""

from typing import Any

import numpy as np
from scipy import sparse

from irofeat.arrays._numbers import ratio, run_starts, tally
from irofeat.arrays._pairs import pack_pairs, unpack_pairs
from irofeat.utils import computed_once


class Segments:
    """The cuts in a flat array: which tokens form each text, which letters each word.

    Parameters
    ----------
    sizes : ndarray of int
        The number of items in each segment, which may be zero.

    Examples
    --------
    >>> import numpy as np
    >>> from irofeat.corpus import Segments
    >>> texts = Segments(np.array([2, 0, 1]))
    >>> texts.sum(np.array([1.0, 2.0, 5.0])).tolist()
    [3.0, 0.0, 5.0]
    >>> texts.shift(np.array([7, 8, 9]), 1, fill=-1).tolist()
    [-1, 7, -1]
    """

    def __init__(self, sizes: np.ndarray) -> None:
        self.sizes = sizes
        self.offsets = np.zeros(len(sizes) + 1, np.intp)
        np.add.accumulate(sizes, out=self.offsets[1:])

    @classmethod
    def from_ends(cls, ends: np.ndarray) -> Segments:
        """Return the segments that end at these flat indices."""
        sizes = ends.copy()
        sizes[1:] -= ends[:-1]
        return cls(sizes)

    def __len__(self) -> int:
        return len(self.sizes)

    @computed_once
    def owner(self) -> np.ndarray:
        """The segment of each item."""
        return self.spread(np.arange(len(self), dtype=np.int32))

    @computed_once
    def position(self) -> np.ndarray:
        """The place of each item in its segment, from 0."""
        starts = self.offsets[:-1].astype(np.int32)
        return np.arange(self.offsets[-1], dtype=np.int32) - self.spread(starts)

    def spread(self, values: np.ndarray) -> np.ndarray:
        """Give each item the value of its segment."""
        return values.repeat(self.sizes)

    def count(self, mask: np.ndarray) -> np.ndarray:
        """Count the marked items of each segment."""
        return np.bincount(self.owner.compress(mask), minlength=len(self))

    def count_distinct(self, ids: np.ndarray) -> np.ndarray:
        """Count the different ids of each segment."""
        pairs, _ = tally(pack_pairs(self.owner, ids))
        return np.bincount(unpack_pairs(pairs)[0], minlength=len(self))

    def sum(self, values: np.ndarray) -> np.ndarray:
        """Add up the items of each segment."""
        if values.dtype == bool:
            return self.count(values)
        return np.bincount(self.owner, values, len(self)).astype(np.float64, copy=False)

    def mean(self, values: np.ndarray, mask: np.ndarray, default: float = 0.0) -> np.ndarray:
        """Average the marked items of each segment."""
        owner = self.owner[mask]
        total = np.bincount(owner, values[mask], len(self))
        return ratio(total, np.bincount(owner, minlength=len(self)), default)

    def max(self, values: np.ndarray, default: float = 0) -> np.ndarray:
        """Return the largest item of each segment, or ``default`` for an empty one."""
        out = np.full(len(self), default, values.dtype)
        filled = self.sizes > 0
        out[filled] = np.maximum.reduceat(values, self.offsets[:-1][filled])
        return out

    def first(self, mask: np.ndarray) -> np.ndarray:
        """Return the flat index of each segment's first marked item, or -1."""
        marked = mask.nonzero()[0]
        marked = marked[run_starts(self.owner[marked])]
        out = np.full(len(self), -1)
        out[self.owner[marked]] = marked
        return out

    def shift(self, values: np.ndarray, by: int, fill: Any = 0) -> np.ndarray:
        """Give each item the value ``by`` places before it (after it, if negative)."""
        out = np.empty_like(values)
        if by > 0:
            out[by:] = values[:-by]
            out[self.position < by] = fill
        else:
            out[:by] = values[-by:]
            out[by:] = fill
            out[:by][self.position[-by:] < -by] = fill
        return out

    def running_count(self, mask: np.ndarray) -> np.ndarray:
        """Count the marked items of a segment up to and including each item."""
        total = np.zeros(len(mask) + 1, np.int32)
        mask.cumsum(out=total[1:])
        return total[1:] - self.spread(total[self.offsets[:-1]])

    def split(self, starts: np.ndarray) -> Segments:
        """Cut the segments further, before each marked item. Empty segments vanish."""
        cuts = (starts | (self.position == 0)).nonzero()[0]
        return Segments.from_ends(np.append(cuts, len(starts))[1:])

    def select(self, mask: np.ndarray) -> Segments:
        """Return the cuts of ``values[mask]``."""
        return Segments(self.count(mask))

    def take(self, rows: np.ndarray) -> tuple[np.ndarray, Segments]:
        """Lay the chosen segments end to end: return their items' indices, and the new cuts."""
        taken = Segments(self.sizes.take(rows))
        return taken.ranges(self.offsets.take(rows)), taken

    def cut_out(self, rows: slice) -> tuple[slice, Segments]:
        """Return the items of some consecutive segments, and their cuts."""
        part = self if rows.stop - rows.start == len(self) else Segments(self.sizes[rows])
        return slice(self.offsets[rows.start], self.offsets[rows.stop]), part

    def ranges(self, starts: np.ndarray) -> np.ndarray:
        """Number each segment's items upward from its own start."""
        numbers = self.spread(starts - self.offsets[:-1])
        numbers += np.arange(len(numbers))
        return numbers

    def merge(self, groups: Segments) -> Segments:
        """Join the segments of each group into one."""
        return Segments.from_ends(self.offsets.take(groups.offsets[1:]))

    def histogram(self, values: np.ndarray, n_values: int) -> np.ndarray:
        """Count each of the values 0 to ``n_values - 1`` per segment, as a dense table."""
        cells = self.owner * np.intp(n_values) + values
        return np.bincount(cells, minlength=len(self) * n_values).reshape(len(self), n_values)

    def matrix(self, values: np.ndarray, n_values: int) -> sparse.csr_matrix:
        """Count each value per segment, as a sparse table."""
        ones = np.ones(len(values), np.float32)
        counts = sparse.csr_matrix((ones, values, self.offsets), (len(self), n_values), copy=True)
        counts.sum_duplicates()
        return counts

    def blocks(self, n_items: int) -> list[slice]:
        """Group consecutive segments into slices of about ``n_items`` items, at least one."""
        if self.offsets[-1] <= n_items:
            return [slice(0, len(self))]
        starts = run_starts(self.offsets[:-1] // n_items).nonzero()[0].tolist()
        return list(map(slice, starts, [*starts[1:], len(self)], strict=True))


def enclose(values: np.ndarray, texts: Segments, first: int, last: int) -> np.ndarray:
    """Put one value before each text's values, and another after them."""
    edges = texts.offsets + 2 * np.arange(len(texts) + 1)
    enclosed = np.full(edges[-1], last, np.int32)
    enclosed[edges[:-1]] = first
    is_inner = np.ones(len(enclosed), bool)
    is_inner[edges[:-1]] = is_inner[edges[1:] - 1] = False
    enclosed[is_inner] = values
    return enclosed
