"""Extracting once, for a caller that must reach the same values by several roads."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_VALUES: ContextVar[dict[Hashable, Any] | None] = ContextVar("values", default=None)


@contextmanager
def reusing_values() -> Iterator[None]:
    """Within this block, a transformer that is given the same rows again does no new work."""
    token = _VALUES.set({})
    try:
        yield
    finally:
        _VALUES.reset(token)


def reuse_or_compute(transformer: Any, batch: Any, compute: Callable[[], Any]) -> Any:
    if (known := _VALUES.get()) is None:
        return compute()
    key = id(transformer), batch.content()
    if key not in known:
        # The transformer is held too, or another could come to have its id.
        known[key] = transformer, compute()
    # Scalers may work in place.
    return known[key][1].copy()
