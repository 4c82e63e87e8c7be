"""Input with one list of texts per row."""

from collections.abc import Hashable
from itertools import chain
from typing import Any

from irofeat.arrays import Segments, lengths
from irofeat.inputs import read_authors


class Authors:
    """All authors' ``texts`` end to end, and in ``segments`` which are whose."""

    def __init__(self, X: Any) -> None:
        timelines = read_authors(X)
        self.texts = tuple(chain.from_iterable(timelines))
        self.segments = Segments(lengths(timelines))

    @classmethod
    def of(cls, X: Any) -> Authors:
        """Return ``X`` itself if it has been read already, and else read it."""
        return X if isinstance(X, Authors) else cls(X)

    def __len__(self) -> int:
        return len(self.segments)

    def content(self) -> Hashable:
        """Return a value that is equal for batches with the same rows."""
        return self.texts, self.segments.sizes.tobytes()
