"""What the classifiers share: labels, predictions from probabilities, and tags."""

from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags

from irofeat.features._cross_fitting import encode_labels
from irofeat.utils._persistence import Stored


def read_labels(y: Any, n_rows: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted classes and each row's place among them, if they can train a model."""
    if y is None:
        raise ValueError("This estimator requires y to be passed, but the target y is None.")
    classes, labels = encode_labels(y)
    if len(labels) != n_rows:
        raise ValueError(f"X has {n_rows} rows, but y has {len(labels)}.")
    if len(classes) < 2:
        raise ValueError(f"y has {len(classes)} class. Pass examples of at least two.")
    return classes, labels


class TextClassifier(Stored, ClassifierMixin, BaseEstimator):
    """A classifier of texts. A subclass writes ``fit`` and ``predict_proba``."""

    classes_: np.ndarray

    def predict(self, X: Any) -> np.ndarray:
        """Return the most probable class of each row.

        Parameters
        ----------
        X : list, array, Series or DataFrame of texts, or list of dicts
            As in :meth:`fit`.

        Returns
        -------
        ndarray of shape (n_texts,)
        """
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.dict = True
        tags.input_tags.two_d_array = False
        return tags
