"""Filatova's reviews as sentences, which teach the detector what sincere praise is like."""

from zlib import crc32

import pandas as pd

from irofeat import datasets
from irofeat.compose import passages
from irofeat.resources import DataHome

_SENTENCES_PER_REVIEW = 2


def review_sentences(data_home: DataHome = None) -> pd.DataFrame:
    """Return sentences that readers marked as ironic, and sentences of sincere reviews."""
    reviews = datasets.fetch_filatova(data_home=data_home)
    sentences = passages(reviews["text"]).join(reviews[["label", "marked"]], on="row")
    sentences = sentences[(sentences["label"] == 0) | are_marked(sentences)]
    # An order that is as good as random, and does not depend on the other rows.
    order = sentences["text"].str.encode("utf-8").map(crc32)
    shuffled = sentences.iloc[order.argsort(kind="stable")]
    chosen = shuffled.groupby("row").head(_SENTENCES_PER_REVIEW)
    chosen.attrs = reviews.attrs
    return chosen


def are_marked(sentences: pd.DataFrame) -> pd.Series:
    """Tell of which passages more than half lies in the spans of their column ``marked``."""
    overlaps = [
        sum(max(min(end, row.end) - max(start, row.start), 0) for start, end in row.marked)
        for row in sentences.itertuples()
    ]
    return 2 * pd.Series(overlaps, sentences.index) > sentences["end"] - sentences["start"]
