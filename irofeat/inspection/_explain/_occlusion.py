"""Explaining any model by what its score loses when a word is left out."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from irofeat.inspection._explain._shown_texts import ShownTexts
from irofeat.utils import progress

#: Scores texts that each stand in for the row with the given number.
type Scorer = Callable[[np.ndarray, list[str]], np.ndarray]

# A text is scored at most this often, and a very long one less, to keep within the characters.
_MAX_VARIANTS, _MIN_VARIANTS, _MAX_CHARACTERS = 200, 8, 2_000_000
_BATCH_CHARACTERS = 200_000


def leave_words_out(shown: ShownTexts, score: Scorer) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the fall in the score for each word or run of words, and each token's share."""
    runs = _runs(shown)
    falls = np.zeros(len(runs))
    sizes = np.array([len(shown.texts[row]) for row in runs["row"]], np.intp)
    whole = score(np.arange(len(shown.texts)), shown.texts)
    for _, batch in progress(runs.groupby(sizes.cumsum() // _BATCH_CHARACTERS), "Explaining"):
        rows = batch["row"].to_numpy()
        variants = list(
            map(_without, (shown.texts[row] for row in rows), batch.start, batch.end, strict=True)
        )
        falls[batch.index] = whole[rows] - score(rows, variants)
    words = [shown.texts[run.row][run.start : run.end] for run in runs.itertuples()]
    features = pd.DataFrame(
        {
            "row": runs["row"],
            "feature": words,
            "value": 1.0,
            "contribution": falls,
            "words": words,
            "group": "words",
            "meaning": "Fall in the score when this is left out",
        }
    )
    return features, np.repeat(falls / runs["size"].to_numpy(), runs["size"])


def _runs(shown: ShownTexts) -> pd.DataFrame:
    """Cut each text into single tokens or, if there are too many, equal runs of them."""
    texts = shown.segments
    affordable = [_MAX_CHARACTERS // max(len(text), 1) for text in shown.texts]
    run_sizes = -(-texts.sizes // np.clip(affordable, _MIN_VARIANTS, _MAX_VARIANTS))
    runs = texts.split(texts.position % texts.spread(run_sizes) == 0)
    first, last = runs.offsets[:-1], runs.offsets[1:] - 1
    places = {"row": texts.owner[first], "start": shown.starts[first], "end": shown.ends[last]}
    return pd.DataFrame({**places, "size": runs.sizes})


def _without(text: str, start: int, end: int) -> str:
    before, gone, after = text[:start], text[start:end], text[end:]
    # An author keeps the same number of texts, and neighbours do not fuse into a new token.
    return (before.rstrip(" ") + ("\n" * gone.count("\n") or " ") + after.lstrip(" ")).strip(" ")
