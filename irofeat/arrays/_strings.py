"""Lists of strings as tables with integer ids."""

from collections.abc import Iterable, Mapping
from itertools import count, repeat
from typing import NamedTuple

import numpy as np


class Strings(NamedTuple):
    """One string per token, as a table and an index into it. The table may hold repeats."""

    table: list[str]
    ids: np.ndarray


def factorize_strings(strings: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """Return the distinct strings in order of appearance, and the id of each occurrence."""
    table: dict[str, int] = {}
    # One look-up per string finds where it first occurred, and those places are then ranked.
    firsts = np.fromiter(map(table.setdefault, strings, count()), np.int32)
    ranks = (firsts == np.arange(len(firsts))).cumsum(dtype=np.int32) - 1
    return list(table), ranks.take(firsts)


def take_strings(strings: list[str], indices: np.ndarray) -> list[str]:
    """Return the strings at these places, as ``ndarray.take`` would."""
    return list(map(strings.__getitem__, indices.tolist()))


def look_up(strings: list[str], table: Mapping[str, int], default: int = -1) -> np.ndarray:
    """Return the table's number for each string."""
    return np.fromiter(map(table.get, strings, repeat(default)), np.int32, len(strings))
