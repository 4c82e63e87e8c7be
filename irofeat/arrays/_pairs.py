"""Two numbers from 0 to 2**31 as one, so that pairs can be sorted, counted and searched."""

import numpy as np


def pack_pairs(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Return one key per pair. Keys sort by ``first``, and then by ``second``."""
    return first.astype(np.int64, copy=False) << 32 | second


def unpack_pairs(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Undo :func:`pack_pairs`."""
    return keys >> 32, keys & 0xFFFFFFFF
