"""Batches of texts with about as many tokens, so that little of the work is padding."""

from collections.abc import Sequence
from typing import Any

import numpy as np

# The tokens of this many texts are held at a time.
_CHUNK = 5000


def count_tokens(tokenizer: Any, texts: Sequence[str]) -> np.ndarray:
    """Return the number of tokens in each text, with the special ones."""
    counts: list[int] = []
    for start in range(0, len(texts), _CHUNK):
        # It would warn of texts that are too long for the model.
        chunk = tokenizer(texts[start : start + _CHUNK], truncation=False, verbose=False)
        counts += map(len, chunk["input_ids"])
    return np.array(counts, np.intp)


def batches_by_length(lengths: np.ndarray, batch_size: int) -> list[np.ndarray]:
    """Return each batch's rows. The longest come first, so that a lack of memory shows at once."""
    order = np.argsort(-lengths, kind="stable")
    return [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
