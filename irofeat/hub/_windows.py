"""Long texts as several windows that each fit a model, and their results as one row again.

A window is a stretch of the text itself. A tokenizer's own overflow would end in a stub of a few
tokens, and would pair each piece of a text with each piece of its context.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from irofeat.arrays import Segments
from irofeat.hub._batches import count_tokens
from irofeat.hub._texts import CHARACTERS_PER_TOKEN

# Cuts go by characters, so windows are aimed below the limit, or many would be cut again.
_AIMED_FILL = 0.9


class Windows(NamedTuple):
    """The windows of some texts, in reading order. Each text has at least one."""

    texts: list[str]
    #: With the special tokens of a single text.
    n_tokens: np.ndarray
    per_text: Segments

    def shares(self) -> np.ndarray:
        """Return each window's share of the tokens of its text."""
        sizes = np.maximum(self.n_tokens, 1)
        return sizes / self.per_text.spread(self.per_text.sum(sizes))

    def mean(self, rows: np.ndarray) -> np.ndarray:
        """Average the rows of each text's windows, by their shares."""
        weighted = rows * self.shares().astype(rows.dtype)[:, None]
        return np.add.reduceat(weighted, self.per_text.offsets[:-1])

    def max(self, rows: np.ndarray) -> np.ndarray:
        """Return the largest value in each column, over each text's windows."""
        return np.maximum.reduceat(rows, self.per_text.offsets[:-1])


class _Stretch(NamedTuple):
    row: int
    start: int
    text: str


def cut_into_windows(tokenizer: Any, texts: Sequence[str], max_tokens: int | np.ndarray) -> Windows:
    """Leave whole the texts that fit, and cut the others into about equal parts that do.

    ``max_tokens`` is one number or one for each text, and counts the special tokens too.
    """
    limits = np.broadcast_to(max_tokens, len(texts)).tolist()
    n_special = tokenizer.num_special_tokens_to_add()
    pending = []
    for row, text in enumerate(texts):
        # Some tokenizers are quadratic in the length of a word, so none gets a huge text whole.
        n_parts = math.ceil(len(text) / (limits[row] * CHARACTERS_PER_TOKEN))
        pending += _divide(_Stretch(row, 0, text), n_parts)
    fitting = []
    while pending:
        counts = count_tokens(tokenizer, [stretch.text for stretch in pending]).tolist()
        too_long = []
        for stretch, count in zip(pending, counts, strict=True):
            limit = limits[stretch.row]
            if count <= limit or len(stretch.text) < 2:
                fitting.append((stretch, count))
            else:
                aim = _AIMED_FILL * max(limit - n_special, 1)
                too_long += _divide(stretch, max(math.ceil((count - n_special) / aim), 2))
        pending = too_long
    fitting.sort()
    rows = np.array([stretch.row for stretch, _ in fitting], np.intp)
    return Windows(
        [stretch.text for stretch, _ in fitting],
        np.array([count for _, count in fitting], np.intp),
        Segments(np.bincount(rows, minlength=len(texts))),
    )


def _divide(stretch: _Stretch, n_parts: int) -> list[_Stretch]:
    """Cut a stretch into parts of about one length, at spaces where there are any nearby."""
    row, start, text = stretch
    n_parts = min(n_parts, len(text))
    if n_parts < 2:
        return [stretch]
    reach = len(text) // n_parts // 2
    cuts = []
    for part in range(1, n_parts):
        aim = part * len(text) // n_parts
        space = text.rfind(" ", aim - reach, aim + 1)
        cuts.append(aim if space < 0 else space)
    parts = [
        _Stretch(row, start + first, text[first:last].strip())
        for first, last in pairwise([0, *cuts, len(text)])
    ]
    return [part for part in parts if part.text] or parts[:1]
