"""Threads for array work, which releases the interpreter lock."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import joblib

# Beyond this, the steps that hold the interpreter lock dominate.
_MAX_THREADS = 4


def available_threads() -> int:
    """Return how many threads may run without competing with the caller's own parallelism."""
    if threading.current_thread() is not threading.main_thread():
        return 1
    # joblib and Dask set this variable in their workers to each one's share of the cores.
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(int(limit) if limit.isdigit() else joblib.cpu_count(), _MAX_THREADS))


def thread_map[T, R](function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Apply ``function`` to each item, in order, on the cores that are ours to use."""
    if len(items) < 2 or (n_threads := available_threads()) == 1:
        return [function(item) for item in items]
    results: list[Any] = [None] * len(items)
    places = iter(range(len(items)))

    def work() -> None:
        for place in places:
            results[place] = function(items[place])

    # The caller works too: its memory is already mapped, which a new thread's is not.
    with ThreadPoolExecutor(n_threads - 1) as pool:
        helpers = [pool.submit(work) for _ in range(n_threads - 1)]
        work()
        for helper in helpers:
            helper.result()
    return results
