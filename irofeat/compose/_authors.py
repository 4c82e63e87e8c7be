"""Input with one list of texts per row."""

from itertools import chain
from typing import Any

import numpy as np

from irofeat.corpus import Segments
from irofeat.corpus._input import read_cells, read_groups
from irofeat.corpus._segments import lengths


class Authors:
    """All authors' texts end to end, and which are whose."""

    def __init__(self, X: Any) -> None:
        is_table = isinstance(X, np.ndarray) and X.ndim == 2
        cells = X.tolist() if is_table else read_cells(X, ("texts", "text", "tweets"))
        for row, cell in enumerate(cells):
            if isinstance(cell, str):
                raise TypeError(
                    f"Row {row} is a single text, but each row must be one author's list of "
                    "texts. From a frame, use df.groupby('author')['text'].agg(list)."
                )
        timelines = read_groups(cells, "text")
        self.texts = list(chain.from_iterable(timelines))
        self.segments = Segments(lengths(timelines))

    def __len__(self) -> int:
        return len(self.segments)
