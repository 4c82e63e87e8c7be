"""Small operations on arrays of numbers."""

from collections.abc import Sequence, Sized

import numpy as np


def lengths(items: Sequence[Sized]) -> np.ndarray:
    return np.fromiter(map(len, items), np.intp, len(items))


def ratio(numerator: np.ndarray, denominator: np.ndarray, default: float = 0.0) -> np.ndarray:
    """Divide, giving ``default`` where the denominator is zero."""
    out = np.full(np.broadcast(numerator, denominator).shape, default, np.float64)
    return np.divide(numerator, denominator, out=out, where=denominator != 0)


def run_starts(values: np.ndarray) -> np.ndarray:
    """Mark the values that differ from the one before."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def tally(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct values and their counts. Sorts ``values`` in place."""
    values.sort()
    starts = run_starts(values).nonzero()[0]
    counts = np.empty(len(starts), np.int32)
    np.subtract(starts[1:], starts[:-1], out=counts[:-1], casting="unsafe")
    counts[-1:] = len(values) - starts[-1:]
    return values.take(starts), counts


def one_of(values: np.ndarray, *wanted: int) -> np.ndarray:
    """Return ``np.isin(values, wanted)`` for small tags, at a fraction of its cost."""
    values = np.asarray(values)
    found = values == wanted[0]
    for tag in wanted[1:]:
        found |= values == tag
    return found


def tree_depths(heads: np.ndarray) -> np.ndarray:
    """Count the steps from each item to its root, doubling the stride each time."""
    depths = (heads != np.arange(len(heads))).astype(np.int32)
    while (further := depths[heads]).any():
        depths, heads = depths + further, heads[heads]
    return depths


def find_in_sorted(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Return where each value is in a sorted array, or -1."""
    if not len(ordered):
        return np.full(len(values), -1)
    places = ordered.searchsorted(values).clip(max=len(ordered) - 1)
    return np.where(ordered[places] == values, places, -1)
