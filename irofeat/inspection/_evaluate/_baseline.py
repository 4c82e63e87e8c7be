"""The yardstick of accuracy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline, make_union
lazy from sklearn.linear_model import LogisticRegression


def make_tfidf_baseline() -> Pipeline:
    """Build the classifier that features must beat: logistic regression on TF-IDF.

    It reads word 1-2-grams and character 2-5-grams that occur in two texts, with
    ``1 + ln(tf)`` for their counts, and balances the classes. It is made of scikit-learn's own
    parts, so it takes plain strings and removes neither irony tags nor private details.

    Returns
    -------
    Pipeline

    Examples
    --------
    >>> from irofeat import make_tfidf_baseline
    >>> texts = ["oh great, rain", "oh great, work", "the train is late", "the shop is shut"]
    >>> make_tfidf_baseline().fit(texts, [1, 1, 0, 0]).predict(["oh great"]).tolist()
    [1]
    """
    words = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
    characters = clone(words).set_params(analyzer="char_wb", ngram_range=(2, 5))
    classifier = LogisticRegression(class_weight="balanced", solver="lbfgs", max_iter=1000)
    return make_pipeline(make_union(words, characters), classifier)


class CountedBaseline:
    """The baseline for many folds of the same texts, which are cut into n-grams only once."""

    def __init__(self, texts: Sequence[str]) -> None:
        union, self._classifier = (step for _, step in make_tfidf_baseline().steps)
        self._vectorizers = [vectorizer for _, vectorizer in union.transformer_list]
        self._counts = [
            CountVectorizer(
                analyzer=vectorizer.build_analyzer(), min_df=vectorizer.min_df
            ).fit_transform(texts)
            for vectorizer in self._vectorizers
        ]

    def fit(self, train: np.ndarray, y: np.ndarray, test: np.ndarray) -> tuple[Any, Any]:
        """Return the classifier of the training rows alone, and its input for the test rows."""
        blocks = []
        for vectorizer, counts in zip(self._vectorizers, self._counts, strict=True):
            kept = counts[:, counts[train].count_nonzero(axis=0) >= vectorizer.min_df]
            weighting = TfidfTransformer(sublinear_tf=vectorizer.sublinear_tf)
            blocks.append(weighting.fit(kept[train]).transform(kept))
        values = sparse.hstack(blocks, "csr")
        return clone(self._classifier).fit(values[train], y), values[test]
