"""Caches: per object, and per process."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any

import numpy as np


class computed_once[T](cached_property[T]):
    """A ``cached_property`` whose arrays are read-only, since transformers share them.

    Two threads may compute the same value; both get the one that was stored first.
    """

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        value = self.func(instance)
        if isinstance(value, np.ndarray):
            value.flags.writeable = False
        return instance.__dict__.setdefault(self.attrname, value)


class BoundedCache[T]:
    """A thread-safe store that forgets the least recently used values beyond its bounds."""

    def __init__(self, *, max_bytes: int, max_entries: float = float("inf")) -> None:
        self.max_bytes = max_bytes
        self.max_entries = max_entries
        self.n_bytes = 0
        self._entries: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()
        self._lock = threading.Lock()
        _CLEARERS.append(self.clear)

    def get(self, key: Hashable) -> T | None:
        with self._lock:
            entry = self._entries.get(key)
            if entry is None:
                return None
            self._entries.move_to_end(key)
            return entry[0]

    def put(self, key: Hashable, value: T, n_bytes: int) -> None:
        if n_bytes > self.max_bytes:
            return
        with self._lock:
            self.n_bytes += n_bytes - self._entries.pop(key, (None, 0))[1]
            self._entries[key] = value, n_bytes
            while self.n_bytes > self.max_bytes or len(self._entries) > self.max_entries:
                self.n_bytes -= self._entries.popitem(last=False)[1][1]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self.n_bytes = 0


_CLEARERS: list[Callable[[], None]] = []


def clear_caches() -> None:
    """Forget every analysed text: recent batches, and spaCy's and hub models' output.

    Results never depend on the caches. Clear them to free memory or to time a cold run.

    Examples
    --------
    >>> from irofeat import clear_caches
    >>> clear_caches()
    """
    for clear in _CLEARERS:
        clear()
