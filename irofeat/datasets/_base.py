"""The shape that every corpus is given."""

from collections.abc import Sequence

import pandas as pd


def as_dataset(
    frame: pd.DataFrame,
    *,
    credit: str,
    terms: str,
    shuffle: bool,
    labels: Sequence[str] = ("label",),
) -> pd.DataFrame:
    """Keep only text, context and label, since a corpus's other columns tend to leak the label.

    Training files are often sorted by label or topic, which ruins ``head`` and unshuffled
    folds; ``shuffle`` puts the rows in one fixed random order.
    """
    dataset = frame.filter(["text", "context", *labels]).astype(dict.fromkeys(labels, "int64"))
    if shuffle:
        dataset = dataset.sample(frac=1, random_state=0)
    dataset = dataset.reset_index(drop=True)
    dataset.attrs = {"credit": credit, "terms": terms}
    return dataset
